/* Gathers the files of a run, searching folders for them. */
#include "tools/cli/inputs.h"

#include "ir/system/system.h"
#include "tools/cli/paths.h"
#include "tools/report/terminal.h"

Inputs inputs_start(Command command, const GivenList *given) {
    return (Inputs){.command = command, .given = given, .settings = settings_make(NULL, given)};
}

static void start_configs(Inputs *inputs) {
    if (inputs->configs)
        return;
    inputs->configs = configs_start(inputs->command, inputs->given);
    if (inputs->tree)
        configs_set_tree(inputs->configs, inputs->tree);
}

void inputs_trouble(Inputs *inputs, const char *file, const char *format, ...) {
    char *message = FORMATTED(format);
    uint32_t before = inputs->said.entries.count;
    name_table_at(&inputs->said, message);
    if (file || inputs->said.entries.count > before) {
        say("%s", message);
        notices_add(&inputs->notices, NOTICE_TROUBLE, file, text_of(message));
    }
    inputs->status = EXIT_TROUBLE;
    free(message);
}

static Placement place(Inputs *inputs, const char *path) {
    Placement placement = configs_place(inputs->configs, path);
    if (placement.problem)
        inputs_trouble(inputs, NULL, "%s", placement.problem);
    return placement;
}

/* Says what the run leaves out, which is no failure. Frees the message. */
static void report_omission(Inputs *inputs, const char *file, char *message) {
    say("%s", message);
    notices_add(&inputs->notices, NOTICE_CUT, file, text_of(message));
    free(message);
}

void inputs_report_links(Inputs *inputs) {
    if (!inputs->links)
        return;
    report_omission(
        inputs, NULL,
        string_format("left out %u symbolic link%s; name a link as an operand to follow it",
                      inputs->links, plural(inputs->links)));
}

/* For a path that the user has named. */
static void report_exclusion(Inputs *inputs, const char *path) {
    const char *directory = configs_place(inputs->configs, path).excluded_in;
    if (directory)
        report_omission(inputs, path,
                        string_format("%s is excluded by %s/" CONFIG_NAME, path, directory));
}

/* What becomes of a file that is excluded. */
typedef enum { EXCLUDED_IS_TAKEN, EXCLUDED_IS_DROPPED, EXCLUDED_IS_COPIED } ExclusionPolicy;

/* Returns whether the file is excluded. */
static bool add_file(Inputs *inputs, const char *name, bool is_stdin, ExclusionPolicy policy) {
    Placement placement = place(inputs, name);
    bool is_excluded = policy != EXCLUDED_IS_TAKEN && placement.is_excluded;
    if (placement.settings && (!is_excluded || policy == EXCLUDED_IS_COPIED))
        vector_push(&inputs->files,
                    (Input){string_copy(text_of(name)), is_stdin, placement.settings, is_excluded});
    return is_excluded;
}

/* The standard output of `fmt FILE` may be meant to replace the file. */
static ExclusionPolicy policy_for_operand(const Inputs *inputs) {
    const bool *has = inputs->settings.has;
    bool is_filter = inputs->command == COMMAND_FMT && !has[OPTION_WRITE] && !has[OPTION_CHECK] &&
                     !has[OPTION_DIFF];
    return is_filter ? EXCLUDED_IS_COPIED : EXCLUDED_IS_DROPPED;
}

typedef struct {
    char *name;
    FileKind kind;
} FolderEntry;

typedef VECTOR(FolderEntry) FolderEntries;

static void add_entry(void *entries, const char *name, FileKind kind) {
    vector_push((FolderEntries *)entries, (FolderEntry){string_copy(text_of(name)), kind});
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

static bool is_excluded(Inputs *inputs, const char *path) {
    return configs_place(inputs->configs, path).is_excluded;
}

static bool wants_directory(Inputs *inputs, const char *path) {
    return *path_last_name(path) != '.' && !is_excluded(inputs, path);
}

static bool has_wanted_name(Inputs *inputs, const char *path) {
    return path_names_ir(path) || configs_place(inputs->configs, path).is_included;
}

/* Whether the search would have taken it, if it were not a link. */
static bool wants_link(Inputs *inputs, const char *path) {
    if (path_is_folder(path))
        return wants_directory(inputs, path);
    return has_wanted_name(inputs, path) && !is_excluded(inputs, path);
}

/* Only `folder` itself may be a link. */
static void search_directory(Inputs *inputs, const char *folder) {
    FolderEntries entries = {0};
    int error = system_list_folder(folder, add_entry, &entries);
    if (error)
        inputs_trouble(inputs, folder, "cannot search %s: %s", folder, system_error(error));
    vector_sort(&entries, by_name);
    const char *slash = text_ends_with(text_of(folder), "/") ? "" : "/";
    for (uint32_t i = 0; i < entries.count; i++) {
        FolderEntry entry = entries.items[i];
        char *path = string_format("%s%s%s", folder, slash, entry.name);
        if (entry.kind == FILE_IS_FOLDER && wants_directory(inputs, path))
            search_directory(inputs, path);
        else if (entry.kind == FILE_IS_LINK)
            inputs->links += wants_link(inputs, path);
        else if (entry.kind == FILE_IS_REGULAR && has_wanted_name(inputs, path))
            add_file(inputs, path, false, EXCLUDED_IS_DROPPED);
        free(path);
        free(entry.name);
    }
    vector_free(&entries);
}

void inputs_add(Inputs *inputs, const char *path, bool may_search) {
    const char *stdin_name = inputs->settings.stdin_name;
    start_configs(inputs);
    if (strcmp(path, "-") == 0) {
        add_file(inputs, stdin_name ? stdin_name : "<stdin>", true, EXCLUDED_IS_TAKEN);
        return;
    }
    if (may_search)
        report_exclusion(inputs, path);
    if (!may_search || !path_is_folder(path))
        inputs->has_excluded |= add_file(
            inputs, path, false, may_search ? policy_for_operand(inputs) : EXCLUDED_IS_TAKEN);
    else if (!is_excluded(inputs, path))
        search_directory(inputs, path);
}

static bool is_repeat(NameTable *seen, const char *path) {
    char *real = path_real(text_of(path));
    uint32_t before = seen->entries.count;
    name_table_at(seen, real);
    free(real);
    return seen->entries.count == before;
}

void inputs_drop_repeats(Inputs *inputs) {
    NameTable seen = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < inputs->files.count; i++) {
        Input input = inputs->files.items[i];
        if (!input.is_stdin && is_repeat(&seen, input.name))
            free(input.name);
        else
            inputs->files.items[kept++] = input;
    }
    inputs->files.count = kept;
    name_table_free(&seen, NULL);
}

const Settings *inputs_run_settings(const Inputs *inputs) {
    return inputs->files.count ? inputs->files.items->settings : &inputs->settings;
}

void inputs_free(Inputs *inputs) {
    for (uint32_t i = 0; i < inputs->files.count; i++)
        free(inputs->files.items[i].name);
    vector_free(&inputs->files);
    notices_free(&inputs->notices);
    name_table_free(&inputs->said, NULL);
    if (inputs->configs)
        configs_free(inputs->configs);
}
