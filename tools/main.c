/* Picks the command, gathers its files and runs it. */
#include "ir/diagnostics/nearest.h"
#include "ir/support/parallel.h"
#include "tools/cli/output.h"
#include "tools/cli/paths.h"
#include "tools/commands/commands.h"
#include "tools/report/terminal.h"

#include <gmp.h>
#include <jansson.h>

static void exit_out_of_memory(void) {
    write_stderr(TEXT("llvet: out of memory\n"));
    system_exit(EXIT_TROUBLE);
}

static void *allocate(size_t size) {
    return memory_allocate(size, 1);
}

static void *resize(void *memory, size_t old_size, size_t size) {
    (void)old_size;
    return memory_resize(memory, size, 1);
}

/* Of the commands that work on files. */
static Status (*const runners[COMMAND_COUNT])(const Inputs *) = {
    [COMMAND_CHECK] = run_check,
    [COMMAND_PRINT] = run_print,
    [COMMAND_ROUNDTRIP] = run_roundtrip,
    [COMMAND_DIFF] = run_diff,
    [COMMAND_FMT] = run_fmt,
    [COMMAND_PROBES] = run_probes,
    [COMMAND_RELEASES] = run_releases,
    [COMMAND_PASSES] = run_passes,
    [COMMAND_CFG] = run_cfg,
};

static Status run_on_files(Inputs *inputs, int count, char **paths) {
    bool may_search = command_table[inputs->command].most == ANY_NUMBER;
    int dashes = 0;
    for (int i = 0; i < count; i++)
        dashes += strcmp(paths[i], "-") == 0;
    if (dashes > 1) {
        say("standard input can be read only once");
        return EXIT_TROUBLE;
    }
    if (count == 1 && !dashes && path_is_folder(*paths))
        inputs->tree = *paths;
    if (!count)
        inputs_add(inputs, "-", may_search);
    for (int i = 0; i < count; i++)
        inputs_add(inputs, paths[i], may_search);
    if (may_search && count > 1)
        inputs_drop_repeats(inputs);
    inputs_report_links(inputs);
    if (!inputs->files.count && !inputs->status && !inputs->has_excluded)
        inputs_trouble(inputs, NULL, "found no .ll file");
    return runners[inputs->command](inputs);
}

static void write_help(void (*write)(Text), Command topic) {
    Buffer help = {0};
    options_help(&help, topic);
    write(buffer_text(&help));
    buffer_free(&help);
}

typedef VECTOR(char *) Paths;

static void add_path(void *paths, char *path) {
    vector_push((Paths *)paths, path);
}

/* `topic` is the command, or COMMAND_COUNT if it was not named. */
static Status run_command(Inputs *inputs, Command topic, int count, char **operands) {
    const CommandInfo *info = &command_table[inputs->command];
    if (inputs->settings.has[OPTION_HELP]) {
        write_help(write_stdout, topic);
        return EXIT_CLEAN;
    }
    if (count < info->least || count > info->most) {
        say("%s is given %d operand%s; usage: llvet %s [OPTION...] %s", info->name, count,
            plural((uint32_t)count), info->name, info->operands);
        return EXIT_TROUBLE;
    }
    if (inputs->command == COMMAND_EXPLAIN)
        return run_explain(count ? *operands : NULL);
    if (inputs->command == COMMAND_SERVER)
        return run_server(inputs);
    if (!count && system_is_terminal(STANDARD_INPUT)) {
        write_help(write_stderr, topic);
        return EXIT_TROUBLE;
    }
    Paths paths = {0};
    for (int i = 0; i < count; i++) {
        system_respell_path(operands[i]);
        if (info->most == ANY_NUMBER)
            system_expand_operand(operands[i], add_path, &paths);
        else
            add_path(&paths, string_copy(text_of(operands[i])));
    }
    Status status = run_on_files(inputs, (int)paths.count, paths.items);
    while (paths.count)
        free(vector_pop(&paths));
    vector_free(&paths);
    return status;
}

/* A first word that is no command is a path, unless it looks like neither an option nor a file. */
static bool is_misspelt_command(const char *word) {
    if (*word == '-' || strpbrk(word, "./\\*?") || path_exists(word))
        return false;
    Nearest nearest = nearest_start(text_of(word));
    for (Command command = 0; command < COMMAND_COUNT; command++)
        nearest_offer(&nearest, text_of(command_table[command].name));
    if (nearest.best.size)
        say("'%s' is neither a command nor a file; did you mean '%s'?", word, nearest.best.bytes);
    else
        say("'%s' is neither a command nor a file; 'llvet --help' lists the commands", word);
    return true;
}

/* Returns COMMAND_COUNT if the first word names none. */
static Command find_command(int count, char **words) {
    for (Command command = 0; count > 1 && command < COMMAND_COUNT; command++)
        if (strcmp(words[1], command_table[command].name) == 0)
            return command;
    return COMMAND_COUNT;
}

static Status run_words(int count, char **words) {
    if (count == 2 && strcmp(words[1], "--version") == 0) {
        write_stdout(TEXT("llvet " LLVET_VERSION "\n"));
        return EXIT_CLEAN;
    }
    Command topic = find_command(count, words), command = COMMAND_CHECK;
    if (topic != COMMAND_COUNT) {
        command = topic;
        count--;
        words++;
    } else if (count > 1 && is_misspelt_command(words[1])) {
        return EXIT_TROUBLE;
    }
    GivenList given = {0};
    Buffer problem = {0};
    Status status = EXIT_TROUBLE;
    int first = options_read(command, false, count, words, &given, &problem);
    if (first < 0) {
        say("%s", buffer_string(&problem));
    } else {
        Inputs inputs = inputs_start(command, &given);
        status = run_command(&inputs, topic, count - first, words + first);
        inputs_free(&inputs);
    }
    vector_free(&given);
    buffer_free(&problem);
    return status;
}

typedef struct {
    int count;
    char **words;
    Status status;
} Invocation;

static void invoke(void *context) {
    Invocation *invocation = context;
    invocation->status = run_words(invocation->count, invocation->words);
}

int main(int count, char **words) {
    system_start(&count, &words);
    memory_on_exhaustion(exit_out_of_memory);
    mp_set_memory_functions(allocate, resize, NULL);
    json_set_alloc_funcs(allocate, free);
    Invocation invocation = {count, words, EXIT_TROUBLE};
    if (system_stack_holds(PARALLEL_STACK_SIZE) || !parallel_on_large_stack(invoke, &invocation))
        invoke(&invocation);
    return (int)invocation.status;
}
