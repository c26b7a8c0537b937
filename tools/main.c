/* Picks the command, gathers its files and runs it. */
#include "ir/findings/nearest.h"
#include "tools/cli/output.h"
#include "tools/commands/commands.h"
#include "tools/report/terminal.h"

#include <gmp.h>
#include <jansson.h>
#include <signal.h>
#include <unistd.h>

static void exit_out_of_memory(void) {
    write_stderr(TEXT("llvet: out of memory\n"));
    _exit(EXIT_TROUBLE);
}

static void *allocate(size_t size) {
    return memory_allocate(size, 1);
}

static void *resize(void *memory, size_t old_size, size_t size) {
    (void)old_size;
    return memory_resize(memory, size, 1);
}

enum { ANY_NUMBER = INT32_MAX };

static const struct {
    Status (*run)(const Inputs *);
    int least, most; /* operands */
} runners[COMMAND_COUNT] = {
    [COMMAND_CHECK] = {run_check, 0, ANY_NUMBER},
    [COMMAND_PRINT] = {run_print, 0, 1},
    [COMMAND_ROUNDTRIP] = {run_roundtrip, 0, ANY_NUMBER},
    [COMMAND_DIFF] = {run_diff, 2, 2},
    [COMMAND_FMT] = {run_fmt, 0, ANY_NUMBER},
    [COMMAND_PROBES] = {run_probes, 0, 2},
    [COMMAND_RELEASES] = {run_releases, 0, ANY_NUMBER},
    [COMMAND_PASSES] = {run_passes, 0, 1},
    [COMMAND_CFG] = {run_cfg, 0, 1},
    [COMMAND_SERVER] = {NULL, 0, 0},
    [COMMAND_EXPLAIN] = {NULL, 0, 1},
};

static Status run_on_files(Inputs *inputs, int count, char **paths) {
    bool may_search = runners[inputs->command].most == ANY_NUMBER;
    int dashes = 0;
    for (int i = 0; i < count; i++)
        dashes += strcmp(paths[i], "-") == 0;
    if (dashes > 1) {
        say("standard input can be read only once");
        return EXIT_TROUBLE;
    }
    for (int i = 0; i < (count ? count : 1); i++)
        inputs_add(inputs, count ? paths[i] : "-", may_search);
    if (!inputs->files.count && !inputs->status && !inputs->has_excluded) {
        say("found no .ll file");
        inputs->status = EXIT_TROUBLE;
    }
    return runners[inputs->command].run(inputs);
}

/* Output to a terminal or a file goes through write_stdout; only help and version use stdio. */
static Status flushed(void) {
    return fflush(stdout) == 0 ? EXIT_CLEAN : EXIT_TROUBLE;
}

static Status run_command(Command command, bool is_named, int count, char **words,
                          GivenList *given) {
    int first = options_read(command, NULL, count, words, given);
    if (first < 0)
        return EXIT_TROUBLE;
    Inputs inputs = {.command = command, .given = given, .settings = settings_make(NULL, given)};
    int operands = count - first;
    if (inputs.settings.has[OPTION_HELP]) {
        options_help(stdout, is_named ? command : COMMAND_COUNT);
        return flushed();
    }
    if (operands < runners[command].least || operands > runners[command].most) {
        say("%s is given %d operand%s; usage: llvet %s [OPTION...] %s", command_table[command].name,
            operands, operands == 1 ? "" : "s", command_table[command].name,
            command_table[command].operands);
        return EXIT_TROUBLE;
    }
    if (command == COMMAND_EXPLAIN)
        return run_explain(operands ? words[first] : NULL);
    if (command == COMMAND_SERVER)
        return run_server();
    if (!operands && isatty(STDIN_FILENO)) {
        options_help(stderr, is_named ? command : COMMAND_COUNT);
        return EXIT_TROUBLE;
    }
    Status status = run_on_files(&inputs, operands, words + first);
    inputs_free(&inputs);
    return status;
}

/* A first word that is no command is a path, unless it looks like neither an option nor a file. */
static bool is_misspelt_command(const char *word) {
    if (*word == '-' || strpbrk(word, "./") || access(word, F_OK) == 0)
        return false;
    Nearest nearest = nearest_start(text_of(word));
    for (Command command = 0; command < COMMAND_COUNT; command++)
        nearest_offer(&nearest, text_of(command_table[command].name));
    say(nearest.best.size
            ? "'%s' is neither a command nor a file; did you mean '%s'?"
            : "'%s' is neither a command nor a file; 'llvet --help' lists the commands",
        word, nearest.best.bytes);
    return true;
}

int main(int count, char **words) {
    /* Both become a failed write, which is reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    memory_on_exhaustion(exit_out_of_memory);
    mp_set_memory_functions(allocate, resize, NULL);
    json_set_alloc_funcs(allocate, free);
    if (count == 2 && strcmp(words[1], "--version") == 0) {
        puts("llvet " LLVET_VERSION);
        return (int)flushed();
    }
    Command command = 0;
    while (command < COMMAND_COUNT &&
           (count < 2 || strcmp(words[1], command_table[command].name) != 0))
        command++;
    bool is_named = command < COMMAND_COUNT;
    if (!is_named && count > 1 && is_misspelt_command(words[1]))
        return EXIT_TROUBLE;
    GivenList given = {0};
    Status status = run_command(is_named ? command : COMMAND_CHECK, is_named, count - is_named,
                                words + is_named, &given);
    vector_free(&given);
    return (int)status;
}
