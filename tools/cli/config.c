/* Finds and reads .llvetrc files, and remembers which one governs each folder. */
#include "tools/cli/config.h"

#include "ir/support/name_table.h"
#include "ir/system/system.h"
#include "tools/check/baseline.h"
#include "tools/cli/paths.h"

#include <fnmatch.h>

/* One .llvetrc, or the lack of any. */
typedef struct {
    VECTOR(char *) strings; /* what `given` points into */
    GivenList given;        /* those that it inherits, and then its own */
    GlobIndex globs;        /* of --include and --exclude, by their places in `given` */
    Buffer problem;
    /* These wait until a file needs them, so that a baseline that governs nothing is not read. */
    bool is_settled;
    Settings settings;
    Buffer baseline_problem;
} Config;

typedef struct {
    char *real;
    Config *config;
} Folder;

struct Configs {
    Command command;
    const GivenList *given;
    GlobIndex globs; /* as in a Config */
    bool reads_none;
    char *tree; /* a real path, or NULL */
    Config none;
    VECTOR(Config *) all;
    NameTable baselines; /* by path */
    NameTable folders;   /* as they were spelt, and by their real paths */
};

static char *keep(Config *config, char *string) {
    vector_push(&config->strings, string);
    return string;
}

static void anchor(Config *config, Given *given, const char *folder) {
    given->folder = folder;
    if (option_table[given->option].takes != TAKES_FILE || path_is_absolute(given->argument) ||
        !*given->argument)
        return;
    Buffer path = {0};
    buffer_format(&path, "%s/%s", folder, given->argument);
    given->argument = keep(config, buffer_string(&path));
}

/* A line is an option, with its argument after `=` or a space. */
static bool read_line(Command command, Config *config, Text line, Buffer *problem) {
    if (!line.size || *line.bytes == '#')
        return true;
    size_t end = 0;
    while (end < line.size && !strchr(" \t=", line.bytes[end]))
        end++;
    bool is_split = end < line.size && line.bytes[end] != '=';
    char *words[] = {"llvet", NULL, NULL, NULL};
    int count = 1;
    words[count++] = keep(config, string_copy((Text){line.bytes, is_split ? end : line.size}));
    if (is_split)
        words[count++] = keep(config, string_copy(text_trim(text_drop(line, end))));
    int operands = options_read(command, true, count, words, &config->given, problem);
    if (operands >= 0 && operands < count)
        buffer_format(problem, "found '%s', expected an option", words[operands]);
    return operands == count;
}

/* A line ends in LF, CRLF or CR. */
static Text take_line(Text *rest) {
    Text line = {rest->bytes, 0};
    while (line.size < rest->size && line.bytes[line.size] != '\r' && line.bytes[line.size] != '\n')
        line.size++;
    *rest = text_drop(*rest, line.size);
    text_consume(rest, "\r");
    text_consume(rest, "\n");
    return line;
}

/* A symbolic link may lead to an unrelated file, whose text must stay out of the log. */
static void read_lines(Command command, Config *config, const Source *source) {
    Text rest = source_whole(source);
    Buffer problem = {0};
    text_consume(&rest, UTF8_BYTE_ORDER_MARK);
    for (unsigned number = 1; rest.size && !problem.size; number++)
        if (!read_line(command, config, text_trim(take_line(&rest)), &problem))
            buffer_format(&config->problem, "%s:%u: %s", source->name, number,
                          path_is_link(source->name)
                              ? "this line of the link's target is not a valid option"
                              : buffer_string(&problem));
    buffer_free(&problem);
}

/* The caller frees it. */
static char *pattern_of(const Given *given) {
    char *spelling = string_copy(text_of(given->argument));
    system_respell_path(spelling);
    Text glob = text_of(spelling);
    text_consume(&glob, "./");
    char *pattern = string_copy((Text){glob.bytes, glob.size - text_ends_with(glob, "/")});
    free(spelling);
    return pattern;
}

static void index_globs(GlobIndex *index, const GivenList *list) {
    for (uint32_t i = 0; list && i < list->count; i++) {
        if (list->items[i].option != OPTION_INCLUDE && list->items[i].option != OPTION_EXCLUDE)
            continue;
        char *pattern = pattern_of(&list->items[i]);
        glob_index_add(index, text_of(pattern), i);
        free(pattern);
    }
}

static const Folder *find_folder(Configs *configs, Text spelling);

static Config *config_above(Configs *configs, const char *folder) {
    return path_is_root(folder) ? &configs->none
                                : find_folder(configs, path_folder(folder))->config;
}

static void inherit(Config *config, const Config *parent) {
    GivenList own = config->given;
    config->given = (GivenList){0};
    (void)vector_append(&config->given, parent->given.items, parent->given.count);
    (void)vector_append(&config->given, own.items, own.count);
    vector_free(&own);
    if (!config->problem.size)
        buffer_add_text(&config->problem, buffer_text(&parent->problem));
}

/* `folder` is a real path, and outlives the result. */
static Config *load_config(Configs *configs, const char *folder) {
    Buffer path = {0};
    buffer_format(&path, "%s/" CONFIG_NAME, folder);
    if (!path_exists(buffer_string(&path))) {
        buffer_free(&path);
        return config_above(configs, folder);
    }
    Config *config = memory_zeroed(1, sizeof *config);
    vector_push(&configs->all, config);
    Source source;
    int error = source_read_file(&source, path.bytes, 1);
    if (error)
        buffer_format(&config->problem, "cannot read %s: %s", path.bytes, system_error(error));
    else
        read_lines(configs->command, config, &source);
    source_free(&source);
    buffer_free(&path);

    bool inherits = false;
    for (uint32_t i = 0; i < config->given.count; i++) {
        anchor(config, &config->given.items[i], folder);
        inherits |= config->given.items[i].option == OPTION_INHERIT;
    }
    if (inherits)
        inherit(config, config_above(configs, folder));
    index_globs(&config->globs, &config->given);
    return config;
}

static const Folder *find_folder(Configs *configs, Text spelling) {
    char *name = string_copy(spelling);
    Folder *folder = *name_table_at(&configs->folders, name);
    if (!folder) {
        folder = memory_allocate(1, sizeof *folder);
        *folder = (Folder){path_real(spelling), &configs->none};
        *name_table_at(&configs->folders, name) = folder;
        folder->config = text_is(spelling, folder->real)
                             ? load_config(configs, folder->real)
                             : find_folder(configs, text_of(folder->real))->config;
    }
    free(name);
    return folder;
}

static const Baseline *find_baseline(Configs *configs, const char *path, Buffer *problem) {
    void **baseline = name_table_at(&configs->baselines, path);
    if (!*baseline)
        *baseline = baseline_read(path, configs->tree, problem);
    return *baseline;
}

static void resolve_settings(Configs *configs, Config *config) {
    Settings *settings = &config->settings;
    config->is_settled = true;
    *settings = settings_make(&config->given, configs->given);
    const char *path = settings->argument[OPTION_BASELINE];
    if (path && *path && command_takes(configs->command, OPTION_BASELINE) &&
        !settings->has[OPTION_WRITE_BASELINE])
        settings->baseline = find_baseline(configs, path, &config->baseline_problem);
}

/* A pattern may match from any part of the path on. An exclusion that matches a directory covers
 * everything in it. */
static bool glob_covers(const Given *given, const char *path) {
    int flags = system_pattern_flags() | (given->option == OPTION_EXCLUDE ? FNM_LEADING_DIR : 0);
    char *pattern = pattern_of(given);
    bool covers = fnmatch(pattern, path, flags) == 0;
    for (const char *slash = path; !covers && (slash = strchr(slash, '/'));)
        covers = fnmatch(pattern, ++slash, flags) == 0;
    free(pattern);
    return covers;
}

/* The first such option whose pattern matches, or NULL. The patterns of a .llvetrc see the path
 * from that file's directory on. */
static const Given *find_match(const GivenList *list, const GlobIndex *globs, Option option,
                               const Folder *folder, const char *path) {
    if (!globs->globs.count)
        return NULL;
    char *real = folder ? string_format("%s/%s", folder->real, path_last_name(path)) : NULL;
    bool is_in_config = real && list->items->folder;
    IndexVector candidates = glob_index_find(globs, text_of(is_in_config ? real : path));
    const Given *first = NULL;
    while (candidates.count) {
        const Given *given = &list->items[vector_pop(&candidates)];
        if (given->option == option && (!first || given < first) &&
            glob_covers(given, is_in_config ? real + strlen(given->folder) : path))
            first = given;
    }
    vector_free(&candidates);
    free(real);
    return first;
}

Placement configs_place(Configs *configs, const char *path) {
    const Folder *folder = configs->reads_none ? NULL : find_folder(configs, path_folder(path));
    Config *config = folder ? folder->config : &configs->none;
    const Given *exclusion =
        find_match(configs->given, &configs->globs, OPTION_EXCLUDE, folder, path);
    if (!exclusion)
        exclusion = find_match(&config->given, &config->globs, OPTION_EXCLUDE, folder, path);
    Placement placement = {
        .is_excluded = exclusion != NULL,
        .is_included = find_match(configs->given, &configs->globs, OPTION_INCLUDE, folder, path) ||
                       find_match(&config->given, &config->globs, OPTION_INCLUDE, folder, path),
        .excluded_in = exclusion ? exclusion->folder : NULL};
    if (!config->is_settled)
        resolve_settings(configs, config);
    if (config->problem.size)
        placement.problem = buffer_string(&config->problem);
    else if (config->baseline_problem.size)
        placement.problem = buffer_string(&config->baseline_problem);
    else
        placement.settings = &config->settings;
    return placement;
}

Configs *configs_start(Command command, const GivenList *given) {
    Configs *configs = memory_allocate(1, sizeof *configs);
    *configs = (Configs){.command = command,
                         .given = given,
                         .reads_none = settings_make(NULL, given).has[OPTION_NO_CONFIG]};
    index_globs(&configs->globs, given);
    return configs;
}

void configs_set_tree(Configs *configs, const char *folder) {
    free(configs->tree);
    configs->tree = path_real(text_of(folder));
}

static void free_folder(void *item) {
    Folder *folder = item;
    free(folder->real);
    free(folder);
}

static void free_baseline(void *baseline) {
    if (baseline)
        baseline_free(baseline);
}

static void free_config(Config *config) {
    while (config->strings.count)
        free(vector_pop(&config->strings));
    vector_free(&config->strings);
    vector_free(&config->given);
    glob_index_free(&config->globs);
    buffer_free(&config->problem);
    buffer_free(&config->baseline_problem);
}

void configs_free(Configs *configs) {
    free_config(&configs->none);
    for (uint32_t i = 0; i < configs->all.count; i++) {
        free_config(configs->all.items[i]);
        free(configs->all.items[i]);
    }
    glob_index_free(&configs->globs);
    vector_free(&configs->all);
    name_table_free(&configs->baselines, free_baseline);
    name_table_free(&configs->folders, free_folder);
    free(configs->tree);
    free(configs);
}
