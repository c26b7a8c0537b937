#include "tools/cli/inputs.h"
#include "ir/support/hash.h"
#include "tools/report/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <fts.h>
#include <search.h>
#include <sys/stat.h>
#include <unistd.h>

struct Config {
    size_t folder_size; /* of the real path of its folder */
    VECTOR(char *) words;
    GivenList given;
    Settings settings;
    bool is_broken;
};

/* A folder as it was spelt, or by its real path. */
typedef struct {
    char *spelling, *real;
    const Config *config; /* or NULL */
} Folder;

static char *copy_of(Text text) {
    Buffer copy = {0};
    buffer_add_text(&copy, text);
    return buffer_string(&copy);
}

/* A line is an option, with its argument after `=` or a space. */
static bool read_config_line(Inputs *inputs, Config *config, Text line, const char *where) {
    line = text_trim(line);
    if (!line.size || *line.bytes == '#')
        return true;
    size_t end = 0;
    while (end < line.size && !strchr(" \t=", line.bytes[end]))
        end++;
    bool is_split = end < line.size && line.bytes[end] != '=';
    char *words[] = {"llvet", copy_of((Text){line.bytes, is_split ? end : line.size}),
                     is_split ? copy_of(text_trim(text_drop(line, end))) : NULL, NULL};
    (void)vector_append(&config->words, words + 1, 2);
    int count = 2 + is_split,
        operands = options_read(inputs->command, where, count, words, &config->given);
    if (operands >= 0 && operands < count)
        say("%s: found '%s', expected an option", where, words[operands]);
    return operands == count;
}

static void read_config(Inputs *inputs, Config *config, const Source *source) {
    Text rest = {source->bytes, source->size};
    text_consume(&rest, "\xEF\xBB\xBF");
    for (unsigned number = 1; rest.bytes && !config->is_broken; number++) {
        Buffer where = {0};
        buffer_format(&where, "%s:%u", source->name, number);
        config->is_broken =
            !read_config_line(inputs, config, text_split(&rest, '\n'), buffer_string(&where));
        buffer_free(&where);
    }
    if (!config->is_broken)
        config->settings = settings_make(&config->given, inputs->given);
}

static const Config *load_config(Inputs *inputs, const char *folder) {
    Buffer path = {0};
    buffer_format(&path, "%s/.llvetrc", folder);
    int fd = open(buffer_string(&path), O_RDONLY | O_CLOEXEC);
    Config *config = NULL;
    if (fd >= 0 || (errno != ENOENT && errno != ENOTDIR && access(path.bytes, F_OK) == 0)) {
        Source source;
        int error = fd < 0 ? EACCES : source_read(&source, path.bytes, fd);
        config = memory_zeroed(1, sizeof *config);
        *config = (Config){.folder_size = strlen(folder), .is_broken = error};
        vector_push(&inputs->configs, config);
        if (error) {
            say("cannot read %s: %s", path.bytes, strerror(error));
        } else {
            read_config(inputs, config, &source);
            source_free(&source);
        }
        inputs->status = config->is_broken ? EXIT_TROUBLE : inputs->status;
    }
    if (fd >= 0)
        close(fd);
    buffer_free(&path);
    return config;
}

static int by_spelling(const void *a, const void *b) {
    return strcmp(((const Folder *)a)->spelling, ((const Folder *)b)->spelling);
}

/* Of the folder that holds `path`. The root is spelt as an empty text. */
static const Folder *folder_above(Inputs *inputs, const char *path) {
    const char *slash = strrchr(path, '/');
    Folder key = {.spelling = copy_of(slash ? (Text){path, (size_t)(slash - path)} : TEXT("."))};
    Folder **known = tfind(&key, &inputs->config_by_folder, by_spelling);
    if (known) {
        free(key.spelling);
        return *known;
    }
    key.real = *key.spelling ? realpath(key.spelling, NULL) : copy_of(TEXT(""));
    if (!key.real) { /* as --stdin-filename may name one that does not exist */
        key.config =
            strcmp(key.spelling, ".") != 0 ? folder_above(inputs, key.spelling)->config : NULL;
    } else if (strcmp(key.real, key.spelling) != 0) {
        Buffer inside = {0};
        buffer_format(&inside, "%s/", strcmp(key.real, "/") == 0 ? "" : key.real);
        key.config = folder_above(inputs, buffer_string(&inside))->config;
        buffer_free(&inside);
    } else if (!(key.config = load_config(inputs, key.real)) && *key.real) {
        key.config = folder_above(inputs, key.real)->config;
    }
    Folder *folder = memcpy(memory_allocate(1, sizeof key), &key, sizeof key);
    if (!tsearch(folder, &inputs->config_by_folder, by_spelling))
        memory_exhausted();
    return folder;
}

/* A pattern may match from any part of the path on, and a match with a folder covers all in it. */
static bool is_excluded_by(const GivenList *given, const char *path) {
    bool found = false;
    for (uint32_t i = 0; i < given->count && !found; i++) {
        if (given->items[i].option != OPTION_EXCLUDE)
            continue;
        Text glob = text_of(given->items[i].argument);
        text_consume(&glob, "./");
        char *pattern = copy_of((Text){glob.bytes, glob.size - text_ends_with(glob, "/")});
        for (const char *tail = path; tail && !found;
             tail = (tail = strchr(tail, '/')) ? tail + 1 : NULL)
            found = fnmatch(pattern, tail, FNM_LEADING_DIR) == 0;
        free(pattern);
    }
    return found;
}

typedef struct {
    const Settings *settings; /* NULL if its .llvetrc is at fault */
    bool is_excluded;
} Placement;

/* The patterns of a .llvetrc see the path from that file's folder on. */
static Placement place(Inputs *inputs, const char *path) {
    const Folder *folder =
        inputs->settings.has[OPTION_NO_CONFIG] ? NULL : folder_above(inputs, path);
    const Config *config = folder ? folder->config : NULL;
    Placement placement = {!config             ? &inputs->settings
                           : config->is_broken ? NULL
                                               : &config->settings,
                           is_excluded_by(inputs->given, path)};
    if (config && config->settings.has[OPTION_EXCLUDE] && folder->real) {
        Buffer relative = {0};
        buffer_format(&relative, "%s/%s", folder->real + config->folder_size, basename(path));
        placement.is_excluded |= is_excluded_by(&config->given, buffer_string(&relative));
        buffer_free(&relative);
    }
    return placement;
}

static bool add_file(Inputs *inputs, const char *name, bool is_stdin, bool may_exclude) {
    Placement placement = place(inputs, name);
    if (placement.settings && !(may_exclude && placement.is_excluded))
        vector_push(&inputs->files, (Input){copy_of(text_of(name)), is_stdin, placement.settings});
    return may_exclude && placement.is_excluded;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Links are followed, and each folder is searched once however many lead to it. */
static void search_folder(Inputs *inputs, const char *path) {
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    Map searched = {0};
    if (!walk)
        memory_exhausted();
    for (FTSENT *entry; (entry = fts_read(walk));) {
        bool is_module = text_ends_with(text_of(entry->fts_name), ".ll");
        if (entry->fts_info == FTS_D) {
            uint64_t identity = entry->fts_statp->st_ino ^ (uint64_t)entry->fts_statp->st_dev << 44;
            if ((entry->fts_level && *entry->fts_name == '.') ||
                place(inputs, entry->fts_path).is_excluded || (*map_at(&searched, identity))++)
                fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
            say("cannot search %s: %s", entry->fts_path, strerror(entry->fts_errno));
            inputs->status = EXIT_TROUBLE;
        } else if (is_module && (entry->fts_info == FTS_F || entry->fts_info == FTS_NS ||
                                 entry->fts_info == FTS_SLNONE)) {
            add_file(inputs, entry->fts_path, false, true);
        }
    }
    fts_close(walk);
    map_free(&searched);
}

void inputs_add(Inputs *inputs, const char *path, bool may_search) {
    struct stat status;
    const char *stdin_name = inputs->settings.stdin_name;
    if (strcmp(path, "-") == 0)
        add_file(inputs, stdin_name ? stdin_name : "<stdin>", true, false);
    else if (may_search && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        search_folder(inputs, path);
    else
        inputs->has_excluded |= add_file(inputs, path, false, may_search);
}

static void free_folder(void *folder) {
    free(((Folder *)folder)->spelling);
    free(((Folder *)folder)->real);
    free(folder);
}

void inputs_free(Inputs *inputs) {
    for (uint32_t i = 0; i < inputs->files.count; i++)
        free(inputs->files.items[i].name);
    for (uint32_t i = 0; i < inputs->configs.count; i++) {
        Config *config = inputs->configs.items[i];
        while (config->words.count)
            free(vector_pop(&config->words));
        vector_free(&config->words);
        vector_free(&config->given);
        free(config);
    }
    vector_free(&inputs->files);
    vector_free(&inputs->configs);
    tdestroy(inputs->config_by_folder, free_folder);
}
