/* Reads words into options with getopt_long, checks their arguments, and writes --help. */
#include "tools/cli/options.h"

#include "ir/diagnostics/nearest.h"
#include "ir/system/system.h"

#include <getopt.h>

#define FOR(command) (1U << COMMAND_##command)
enum {
    FOR_ALL = (1 << COMMAND_COUNT) - 1,
    FOR_READERS = FOR_ALL & ~(FOR(EXPLAIN) | FOR(SERVER)),
    FOR_CHECKERS = FOR(CHECK) | FOR(ROUNDTRIP),
    FOR_LINTERS = FOR_CHECKERS | FOR(PASSES) | FOR(CFG),
    FOR_WALKERS = FOR_CHECKERS | FOR(FMT) | FOR(RELEASES) | FOR(DIFF),
    FIRST_LONG = 256, /* what getopt_long returns for option 0 */
};

const CommandInfo command_table[COMMAND_COUNT] = {
#define COMMAND(id, ...) {__VA_ARGS__},
#define OPTION(...)
#include "tools/cli/options.def"
};

const OptionInfo option_table[OPTION_COUNT] = {
#define COMMAND(...)
#define OPTION(id, name, letter, takes, ...) {name, letter, TAKES_##takes, __VA_ARGS__},
#include "tools/cli/options.def"
};

int option_choice(Given given) {
    Text rest = text_of(option_table[given.option].argument);
    for (int index = 0; rest.bytes; index++)
        if (text_is(text_split(&rest, '|'), given.argument))
            return index;
    return -1;
}

static bool rules_are_known(const char *list, Buffer *problem) {
    for (Text rest = text_of(list); rest.bytes;) {
        Text pattern = text_split(&rest, ',');
        if (rules_match(pattern, &(RuleSet){0}))
            continue;
        Text nearest = rule_nearest(pattern);
        buffer_format(problem, "no rule matches '%.*s'; ", (int)pattern.size, pattern.bytes);
        if (nearest.size)
            buffer_format(problem, "did you mean '%s'?", nearest.bytes);
        else
            buffer_add(problem, "'llvet explain' lists them");
        return false;
    }
    return true;
}

static bool is_number_from(uint64_t least, const char *argument) {
    uint64_t number;
    return text_to_number(text_of(argument), UINT32_MAX, &number) && number >= least;
}

static bool argument_is_valid(Given given, Buffer *problem) {
    const OptionInfo *info = &option_table[given.option];
    const char *expected = NULL;
    if (info->takes == TAKES_RULES)
        return rules_are_known(given.argument, problem);
    if (info->takes == TAKES_CHOICE && option_choice(given) < 0)
        expected = info->argument;
    else if (info->takes == TAKES_NUMBER && !is_number_from(0, given.argument))
        expected = "a number";
    else if (info->takes == TAKES_POSITIVE && !is_number_from(1, given.argument))
        expected = "a number from 1";
    if (expected)
        buffer_format(problem, "--%s is given '%s', expected %s", info->name, given.argument,
                      expected);
    return !expected;
}

static void report_unknown(Command command, Text word, Buffer *problem) {
    Text name = word;
    bool has_name = text_consume(&name, "--") || text_starts_with(name, "-W");
    text_consume(&name, "-");
    Nearest nearest = nearest_start(text_split(&name, '='));
    Option best = OPTION_COUNT;
    for (Option option = 0; has_name && option < OPTION_COUNT; option++)
        if (nearest_offer(&nearest, text_of(option_table[option].name)))
            best = option;
    buffer_format(problem, "unknown option '%.*s'; ", (int)word.size, word.bytes);
    if (best < OPTION_COUNT)
        buffer_format(problem, "did you mean '%s%s'?", option_dashes(best), nearest.best.bytes);
    else
        buffer_format(problem, "'llvet %s --help' lists the options", command_table[command].name);
}

/* `word` follows -W. */
static Given find_one_dash(const char *word) {
    Text argument = text_of(word), name = text_split(&argument, '=');
    Option option = 0;
    for (; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_table[option];
        if (info->traits & ONE_DASH && text_is(name, info->name + strlen("W")) &&
            (info->takes == TAKES_NONE) == !argument.bytes)
            break;
    }
    return (Given){.option = option, .argument = argument.bytes};
}

/* What getopt_long has just returned. The option is OPTION_COUNT if there is none such. */
static Given find_option(int code) {
    if (code == 'W')
        return find_one_dash(optarg);
    Option option = code >= FIRST_LONG ? (Option)(code - FIRST_LONG) : 0;
    while (code < FIRST_LONG && option < OPTION_COUNT && option_table[option].letter != code)
        option++;
    if (option < OPTION_COUNT && option_table[option].takes == TAKES_FILE)
        system_respell_path(optarg);
    return (Given){.option = option, .argument = optarg};
}

/* `word` is the last that getopt_long has left behind. */
static void report_refused(Command command, int code, const char *word, Buffer *problem) {
    if (code == ':') {
        buffer_format(problem, "'%s' needs an argument", word);
        return;
    }
    Buffer written = {0};
    if (code == 'W')
        buffer_format(&written, "-W%s", optarg);
    else if (optopt > 0 && optopt < FIRST_LONG)
        buffer_format(&written, "-%c", optopt);
    else
        buffer_add(&written, word);
    report_unknown(command, buffer_text(&written), problem);
    buffer_free(&written);
}

static bool is_in_place(Command command, bool in_config, Option option, Buffer *problem) {
    if (in_config ? option_table[option].traits & IN_CONFIG : command_takes(command, option))
        return true;
    buffer_format(problem, "%s%s is no option %s %s", option_dashes(option),
                  option_table[option].name, in_config ? "for" : "of",
                  in_config ? "this file" : command_table[command].name);
    return false;
}

typedef VECTOR(struct option) LongNames;

static void add_long_name(LongNames *names, const char *name, Option option) {
    int has_argument = option_table[option].takes == TAKES_NONE ? no_argument : required_argument;
    vector_push(names, (struct option){name, has_argument, NULL, FIRST_LONG + (int)option});
}

int options_read(Command command, bool in_config, int count, char **words, GivenList *given,
                 Buffer *problem) {
    LongNames names = {0};
    Buffer letters = {0};
    buffer_add(&letters, ":W:");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_table[option];
        if (!(info->traits & ONE_DASH))
            add_long_name(&names, info->name, option);
        if (info->letter)
            buffer_format(&letters, "%c%s", info->letter, info->argument ? ":" : "");
    }
    vector_push(&names, (struct option){0});

    bool is_whole = true;
    optind = 0;
    for (int code; is_whole && (code = getopt_long(count, words, buffer_string(&letters),
                                                   names.items, NULL)) != -1;) {
        Given one = find_option(code);
        if (one.option == OPTION_COUNT)
            report_refused(command, code, words[optind - 1], problem);
        is_whole = one.option != OPTION_COUNT &&
                   is_in_place(command, in_config, one.option, problem) &&
                   argument_is_valid(one, problem);
        if (is_whole)
            vector_push(given, one);
    }
    vector_free(&names);
    buffer_free(&letters);
    return is_whole ? optind : -1;
}

void option_spell(Buffer *out, Option option) {
    const OptionInfo *info = &option_table[option];
    if (info->letter)
        buffer_format(out, "-%c, ", info->letter);
    buffer_format(out, "%s%s", option_dashes(option), info->name);
    if (info->argument)
        buffer_format(out, "=%s", info->argument);
}

static void add_program_help(Buffer *out) {
    buffer_add(out, "llvet checks, prints and compares LLVM IR (.ll files).\n\n"
                    "usage: llvet COMMAND [OPTION...] [PATH...]\n"
                    "       llvet PATH...     the same as llvet check\n"
                    "       llvet --version\n\n"
                    "commands:\n");
    for (const CommandInfo *info = command_table; info < command_table + COMMAND_COUNT; info++)
        buffer_format(out, "  %-9s %-12s  %s\n", info->name, info->operands, info->summary);
    buffer_add(out, "\nA PATH is a file, a directory to search for *.ll, or - for standard input.\n"
                    "Exit status: 0 clean, 1 errors or differences, 2 wrong usage or a file that "
                    "cannot be used.\n"
                    "'llvet COMMAND --help' lists a command's options.\n");
}

void options_help(Buffer *out, Command command) {
    if (command == COMMAND_COUNT) {
        add_program_help(out);
        return;
    }
    const CommandInfo *info = &command_table[command];
    buffer_format(out, "usage: llvet %s [OPTION...] %s\n  %s\n\noptions:\n", info->name,
                  info->operands, info->summary);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (!command_takes(command, option))
            continue;
        buffer_add(out, "  ");
        option_spell(out, option);
        buffer_format(out, "\n      %s\n", option_table[option].summary);
    }
}
