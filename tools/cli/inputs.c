/* Gathers the files of a run, searching folders for them. */
#include "tools/cli/inputs.h"

#include "ir/support/hash.h"
#include "tools/cli/paths.h"
#include "tools/report/terminal.h"

#include <fts.h>
#include <sys/stat.h>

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
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    bool is_new = true;
    for (uint32_t i = 0; !file && i < inputs->notices.count; i++)
        is_new &= !text_is(buffer_text(&message), inputs->notices.items[i].message);
    if (is_new) {
        say("%s", buffer_string(&message));
        notices_add(&inputs->notices, NOTICE_TROUBLE, file, buffer_text(&message));
    }
    inputs->status = EXIT_TROUBLE;
    buffer_free(&message);
}

static Placement place(Inputs *inputs, const char *path) {
    Placement placement = configs_place(inputs->configs, path);
    if (placement.problem)
        inputs_trouble(inputs, NULL, "%s", placement.problem);
    return placement;
}

/* Returns whether the file is excluded. */
static bool add_file(Inputs *inputs, const char *name, bool is_stdin, bool may_exclude) {
    Placement placement = place(inputs, name);
    bool is_excluded = may_exclude && placement.is_excluded;
    if (placement.settings && !is_excluded)
        vector_push(&inputs->files,
                    (Input){string_copy(text_of(name)), is_stdin, placement.settings});
    return is_excluded;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Links are followed, and each folder is searched once however many lead to it. */
static bool wants_folder(Inputs *inputs, const FTSENT *entry, Map *searched) {
    enum { INODE_BITS = 44 };
    const struct stat *status = entry->fts_statp;
    bool is_hidden = entry->fts_level && *entry->fts_name == '.';
    return !is_hidden && !configs_place(inputs->configs, entry->fts_path).is_excluded &&
           !(*map_at(searched, status->st_ino ^ (uint64_t)status->st_dev << INODE_BITS))++;
}

/* One that cannot be examined counts too, so that reading it gives the reason. */
static bool is_module_file(const FTSENT *entry) {
    return text_ends_with(text_of(entry->fts_name), ".ll") &&
           (entry->fts_info == FTS_F || entry->fts_info == FTS_NS || entry->fts_info == FTS_SLNONE);
}

static void search_folder(Inputs *inputs, const char *path) {
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    Map searched = {0};
    if (!walk)
        memory_exhausted();
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D && !wants_folder(inputs, entry, &searched))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            inputs_trouble(inputs, entry->fts_path, "cannot search %s: %s", entry->fts_path,
                           strerror(entry->fts_errno));
        else if (is_module_file(entry))
            add_file(inputs, entry->fts_path, false, true);
    }
    fts_close(walk);
    map_free(&searched);
}

void inputs_add(Inputs *inputs, const char *path, bool may_search) {
    const char *stdin_name = inputs->settings.stdin_name;
    start_configs(inputs);
    if (strcmp(path, "-") == 0)
        add_file(inputs, stdin_name ? stdin_name : "<stdin>", true, false);
    else if (may_search && path_is_folder(path))
        search_folder(inputs, path);
    else
        inputs->has_excluded |= add_file(inputs, path, false, may_search);
}

const Settings *inputs_run_settings(const Inputs *inputs) {
    return inputs->files.count ? inputs->files.items->settings : &inputs->settings;
}

void inputs_free(Inputs *inputs) {
    for (uint32_t i = 0; i < inputs->files.count; i++)
        free(inputs->files.items[i].name);
    vector_free(&inputs->files);
    notices_free(&inputs->notices);
    if (inputs->configs)
        configs_free(inputs->configs);
}
