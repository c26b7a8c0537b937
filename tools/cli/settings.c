/* Folds lists of options, whose arguments are known to be valid, into settings. */
#include "tools/cli/settings.h"

#include "ir/system/system.h"

#include <fnmatch.h>

enum { DEFAULT_MAX_ERRORS = 50, MOST_JOBS = 1024 };

static void add_rules(const char *list, RuleSet *rules) {
    for (Text rest = text_of(list); rest.bytes;)
        rules_match(text_split(&rest, ','), rules);
}

static void add_all_rules(RuleSet *rules) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        rules->has[rule] = true;
}

/* A pattern turns nothing on, so that a later release's new warning surprises nobody. */
static void opt_in_by_name(const char *list, RuleSet *opted) {
    for (Text rest = text_of(list); rest.bytes;) {
        Text name = text_trim(text_split(&rest, ','));
        for (Rule rule = 0; rule < RULE_COUNT; rule++)
            opted->has[rule] |= text_is(name, rule_name(rule));
    }
}

static unsigned number_of(Given given) {
    uint64_t number = 0;
    text_to_number(text_of(given.argument), UINT32_MAX, &number);
    return (unsigned)number;
}

static void apply(Settings *settings, Given given) {
    switch (given.option) {
    case OPTION_FORMAT:
        settings->format = (Format)option_choice(given);
        break;
    case OPTION_COLOR:
        settings->color = (ColorChoice)option_choice(given);
        break;
    case OPTION_LLVM:
        settings->release = RELEASE_OLDEST + (unsigned)option_choice(given);
        break;
    case OPTION_WALL:
        add_all_rules(&settings->opted);
        break;
    case OPTION_WERROR:
        add_all_rules(&settings->failing);
        break;
    case OPTION_WERROR_RULES:
        /* It narrows a plain -Werror before it, and adds to its own kind. */
        if (settings->has[OPTION_WERROR])
            settings->failing = (RuleSet){0};
        settings->has[OPTION_WERROR] = false;
        add_rules(given.argument, &settings->failing);
        break;
    case OPTION_SELECT:
        opt_in_by_name(given.argument, &settings->opted);
        add_rules(given.argument, &settings->selected);
        break;
    case OPTION_IGNORE:
        add_rules(given.argument, &settings->ignored);
        break;
    case OPTION_MAX_ERRORS:
        settings->max_errors = number_of(given);
        break;
    case OPTION_JOBS:
        settings->jobs = number_of(given);
        break;
    case OPTION_OUTPUT:
        settings->output = given.argument;
        break;
    case OPTION_STDIN_FILENAME:
        settings->stdin_name = given.argument;
        break;
    default:
        break;
    }
    settings->has[given.option] = true;
    settings->argument[given.option] = given.argument;
}

static bool is_among(Option option, const GivenList *list) {
    for (uint32_t i = 0; list && i < list->count; i++)
        if (list->items[i].option == option)
            return true;
    return false;
}

Settings settings_make(const GivenList *config, const GivenList *given) {
    Settings settings = {
        .max_errors = DEFAULT_MAX_ERRORS, .jobs = system_cores(), .config = config, .given = given};
    for (uint32_t i = 0; config && i < config->count; i++)
        apply(&settings, config->items[i]);
    /* An option that says "only these" on the command line starts its choice afresh. */
    if (is_among(OPTION_SELECT, given))
        settings.selected = settings.ignored = (RuleSet){0};
    if (is_among(OPTION_WERROR_RULES, given))
        settings.failing = (RuleSet){0};
    for (uint32_t i = 0; given && i < given->count; i++)
        apply(&settings, given->items[i]);
    settings.jobs = MIN(settings.jobs, MOST_JOBS);
    return settings;
}

bool settings_show_warning(const Settings *settings, Rule rule) {
    return (!settings->has[OPTION_SELECT] || settings->selected.has[rule]) &&
           !settings->ignored.has[rule];
}

bool settings_fail_on(const Settings *settings, const Diagnostic *diagnostic) {
    return diagnostic->severity == SEVERITY_ERROR || settings->failing.has[diagnostic->rule];
}

static void gather_from_list(KnownIntrinsics *known, const GivenList *list) {
    for (uint32_t i = 0; list && i < list->count; i++) {
        if (list->items[i].option != OPTION_KNOWN_INTRINSICS)
            continue;
        for (Text rest = text_of(list->items[i].argument); rest.bytes;) {
            Text glob = text_trim(text_split(&rest, ','));
            text_consume(&glob, "@");
            glob_index_add(&known->index, glob, known->globs.count);
            vector_push(&known->globs, glob);
        }
    }
}

KnownIntrinsics known_intrinsics_gather(const Settings *settings) {
    KnownIntrinsics known = {0};
    gather_from_list(&known, settings->config);
    gather_from_list(&known, settings->given);
    return known;
}

bool known_intrinsics_cover(const KnownIntrinsics *known, Text name) {
    IndexVector candidates = glob_index_find(&known->index, name);
    char *string = string_copy(name);
    bool is_known = false;
    while (candidates.count && !is_known) {
        char *pattern = string_copy(known->globs.items[vector_pop(&candidates)]);
        is_known = fnmatch(pattern, string, 0) == 0;
        free(pattern);
    }
    free(string);
    vector_free(&candidates);
    return is_known;
}

void known_intrinsics_free(KnownIntrinsics *known) {
    vector_free(&known->globs);
    glob_index_free(&known->index);
}
