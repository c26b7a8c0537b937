#include "tools/cli/options.h"
#include "ir/findings/nearest.h"
#include "tools/report/terminal.h"

#include <getopt.h>
#include <sched.h>

#define FOR(command) (1U << COMMAND_##command)
enum {
    FOR_ALL = (1 << COMMAND_COUNT) - 1,
    FOR_READERS = FOR_ALL & ~(FOR(EXPLAIN) | FOR(SERVER)),
    FOR_LINTERS = FOR(CHECK) | FOR(ROUNDTRIP) | FOR(PASSES) | FOR(CFG),
    FOR_WALKERS = FOR(CHECK) | FOR(ROUNDTRIP) | FOR(FMT) | FOR(RELEASES) | FOR(DIFF),
    FIRST_LONG = 256, /* what getopt_long returns for option 0 */
    MOST_JOBS = 1024,
};

const CommandInfo command_table[COMMAND_COUNT] = {
#define COMMAND(id, ...) {__VA_ARGS__},
#define OPTION(...)
#include "tools/cli/options.def"
};

const OptionInfo option_table[OPTION_COUNT] = {
#define COMMAND(...)
#define OPTION(id, name, letter, argument, commands, in_config, summary)                           \
    {name, argument, summary, commands, letter, in_config},
#include "tools/cli/options.def"
};

static int choice_index(Option option, const char *argument) {
    Text rest = text_of(option_table[option].argument);
    for (int index = 0; rest.bytes; index++)
        if (text_is(text_split(&rest, '|'), argument))
            return index;
    return -1;
}

static bool add_rules(const char *list, RuleSet *rules, const char *context) {
    for (Text rest = text_of(list); rest.bytes;) {
        Text pattern = text_split(&rest, ',');
        if (rules_match(pattern, rules))
            continue;
        Text nearest = rule_nearest(pattern);
        say("%sno rule matches '%.*s'; %s%.*s%s", context, (int)pattern.size, pattern.bytes,
            nearest.size ? "did you mean '" : "'llvet explain' lists them", (int)nearest.size,
            nearest.size ? nearest.bytes : "", nearest.size ? "'?" : "");
        return false;
    }
    return true;
}

static bool argument_is_valid(Given given, const char *context) {
    const OptionInfo *info = &option_table[given.option];
    uint64_t number;
    if (given.option == OPTION_SELECT || given.option == OPTION_IGNORE)
        return add_rules(given.argument, &(RuleSet){0}, context);
    bool is_number = given.option == OPTION_MAX_ERRORS || given.option == OPTION_JOBS;
    bool is_choice =
        given.option == OPTION_WERROR || (info->argument && strchr(info->argument, '|'));
    if (is_number ? text_to_number(text_of(given.argument), UINT32_MAX, &number) &&
                        (number || given.option != OPTION_JOBS)
                  : !is_choice || choice_index(given.option, given.argument) >= 0)
        return true;
    say("%s%s%s is given '%s', expected %s", context, info->name ? "--" : "-W",
        info->name ? info->name : "", given.argument,
        !is_number                    ? info->argument
        : given.option == OPTION_JOBS ? "a number from 1"
                                      : "a number");
    return false;
}

static void report_unknown(Command command, const char *context, const char *word) {
    Text written = text_of(word);
    bool is_long = text_consume(&written, "--");
    Nearest nearest = nearest_start(text_split(&written, '='));
    for (Option option = 0; is_long && option < OPTION_COUNT; option++)
        if (option_table[option].name)
            nearest_offer(&nearest, text_of(option_table[option].name));
    if (nearest.best.size)
        say("%sunknown option '%s'; did you mean '--%s'?", context, word, nearest.best.bytes);
    else
        say("%sunknown option '%s'; 'llvet %s --help' lists the options", context, word,
            command_table[command].name);
}

/* Returns OPTION_COUNT after a message. */
static Option identify(int code, Command command, const char *config, const char *context,
                       const char *word) {
    Option option = code >= FIRST_LONG ? (Option)(code - FIRST_LONG) : 0;
    while (code < FIRST_LONG && option < OPTION_COUNT && option_table[option].letter != code)
        option++;
    if (option == OPTION_WERROR && strcmp(optarg, option_table[OPTION_WALL].argument) == 0)
        option = OPTION_WALL; /* the two share a letter */
    if (code == ':')
        say("%s'%s' needs an argument", context, word);
    else if (option == OPTION_COUNT)
        report_unknown(command, context,
                       optopt > 0 && optopt < FIRST_LONG ? (char[]){'-', (char)optopt, '\0'}
                                                         : word);
    else if (config ? !option_table[option].in_config
                    : !(option_table[option].commands >> command & 1))
        say("%s--%s is no option %s %s", context,
            option_table[option].name ? option_table[option].name : "Werror", config ? "for" : "of",
            config ? "this file" : command_table[command].name);
    else
        return option;
    return OPTION_COUNT;
}

int options_read(Command command, const char *config, int count, char **words, GivenList *given) {
    struct option names[OPTION_COUNT + 1] = {0}, *next = names;
    Buffer letters = {0}, context = {0};
    buffer_add(&letters, ":");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_table[option];
        if (info->name)
            *next++ =
                (struct option){info->name, info->argument != NULL, NULL, FIRST_LONG + (int)option};
        if (info->letter)
            buffer_format(&letters, "%c%s", info->letter, info->argument ? ":" : "");
    }
    if (config)
        buffer_format(&context, "%s: ", config);
    bool whole = true;
    optind = 0;
    for (int code;
         whole && (code = getopt_long(count, words, buffer_string(&letters), names, NULL)) != -1;) {
        Given one = {identify(code, command, config, buffer_string(&context), words[optind - 1]),
                     optarg};
        whole = one.option != OPTION_COUNT && argument_is_valid(one, buffer_string(&context));
        vector_push(given, one);
    }
    buffer_free(&letters);
    buffer_free(&context);
    return whole ? optind : -1;
}

/* A pattern turns nothing on, so that a later release's new warning surprises nobody. */
static void opt_in_by_name(const char *list, RuleSet *opted) {
    for (Text rest = text_of(list); rest.bytes;) {
        Text name = text_trim(text_split(&rest, ','));
        for (Rule rule = 0; rule < RULE_COUNT; rule++)
            opted->has[rule] |= text_is(name, rule_name(rule));
    }
}

static void apply(Settings *settings, Given given) {
    settings->has[given.option] = true;
    settings->argument[given.option] = given.argument;
    switch (given.option) {
    case OPTION_FORMAT:
        settings->format = (Format)choice_index(given.option, given.argument);
        break;
    case OPTION_COLOR:
        settings->color = (ColorChoice)choice_index(given.option, given.argument);
        break;
    case OPTION_LLVM:
        settings->dialect.release =
            (uint8_t)(RELEASE_OLDEST + choice_index(given.option, given.argument));
        break;
    case OPTION_WALL:
        for (Rule rule = 0; rule < RULE_COUNT; rule++)
            settings->opted.has[rule] = true;
        break;
    case OPTION_SELECT:
        opt_in_by_name(given.argument, &settings->opted);
        add_rules(given.argument, &settings->selected, "");
        break;
    case OPTION_IGNORE:
        add_rules(given.argument, &settings->ignored, "");
        break;
    case OPTION_MAX_ERRORS:
    case OPTION_JOBS:
        *(given.option == OPTION_JOBS ? &settings->jobs : &settings->max_errors) =
            (unsigned)strtoul(given.argument, NULL, 10);
        break;
    case OPTION_OUTPUT:
    case OPTION_STDIN_FILENAME:
        *(given.option == OPTION_OUTPUT ? &settings->output : &settings->stdin_name) =
            given.argument;
        break;
    default:
        break;
    }
}

Settings settings_make(const GivenList *config, const GivenList *given) {
    enum { DEFAULT_MAX_ERRORS = 50 };
    Settings settings = {.max_errors = DEFAULT_MAX_ERRORS, .jobs = 1};
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        settings.jobs = (unsigned)CPU_COUNT(&cores);
    for (uint32_t i = 0; config && i < config->count; i++)
        apply(&settings, config->items[i]);
    /* --select on the command line starts the choice of rules afresh. */
    for (uint32_t i = 0; given && i < given->count; i++)
        if (given->items[i].option == OPTION_SELECT)
            settings.selected = settings.ignored = (RuleSet){0};
    for (uint32_t i = 0; given && i < given->count; i++)
        apply(&settings, given->items[i]);
    settings.jobs = settings.jobs < MOST_JOBS ? settings.jobs : MOST_JOBS;
    return settings;
}

void option_spell(Buffer *out, Option option) {
    const OptionInfo *info = &option_table[option];
    if (info->letter)
        buffer_format(out, "-%c%s", info->letter, info->name ? ", " : info->argument);
    if (info->name)
        buffer_format(out, "--%s%s%s", info->name, info->argument ? "=" : "",
                      info->argument ? info->argument : "");
}

void options_help(FILE *stream, Command command) {
    if (command == COMMAND_COUNT) {
        fputs("llvet checks, prints and compares LLVM IR (.ll files).\n\nusage: llvet COMMAND "
              "[OPTION...] [PATH...]\n       llvet PATH...     the same as llvet check\n       "
              "llvet --version\n\ncommands:\n",
              stream);
        for (const CommandInfo *info = command_table; info < command_table + COMMAND_COUNT; info++)
            fprintf(stream, "  %-9s %-12s  %s\n", info->name, info->operands, info->summary);
        fputs("\nA PATH is a file, a folder to search for *.ll, or - for standard input.\nExit "
              "status: 0 clean, 1 errors or differences, 2 wrong usage or a file that cannot be "
              "used.\n'llvet COMMAND --help' lists a command's options.\n",
              stream);
        return;
    }
    fprintf(stream, "usage: llvet %s [OPTION...] %s\n  %s\n\noptions:\n",
            command_table[command].name, command_table[command].operands,
            command_table[command].summary);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        Buffer spelling = {0};
        option_spell(&spelling, option);
        if (option_table[option].commands >> command & 1)
            fprintf(stream, "  %s\n      %s\n", buffer_string(&spelling),
                    option_table[option].summary);
        buffer_free(&spelling);
    }
}
