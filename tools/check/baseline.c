/* Reads, applies and writes baselines. */
#include "tools/check/baseline.h"

#include "ir/support/hash.h"
#include "ir/system/system.h"
#include "tools/cli/paths.h"
#include "tools/report/identity.h"

#define HEADING "llvet baseline version "
#define ROOT_LABEL "root "

/* Version 1 has no subjects. */
enum { VERSION = 2, PARTS_WITHOUT_SUBJECT = 3 };

/* A key is a path, a tab and the key of an identity. */
typedef struct {
    size_t start, size; /* in `keys` */
    uint32_t count;
} BaselineEntry;

struct Baseline {
    char *root;
    bool has_subjects;
    Buffer keys;
    VECTOR(BaselineEntry) entries;
    HashIndex index;
};

/* Returns the entry's number from 1; or 0, with `probe` where it would go. */
static uint32_t find_entry(const Baseline *baseline, Text key, HashProbe *probe) {
    *probe = hash_probe(&baseline->index, hash_bytes(key.bytes, key.size, 0));
    for (uint32_t id; (id = hash_next(probe));) {
        BaselineEntry entry = baseline->entries.items[id - 1];
        if (text_equal(key, (Text){baseline->keys.bytes + entry.start, entry.size}))
            return id;
    }
    return 0;
}

static void add_key(Buffer *out, Text path, Text identity) {
    buffer_add_text(out, path);
    buffer_add_char(out, '\t');
    identity_add_key(out, identity);
}

static bool read_entry(Baseline *baseline, Text line) {
    Text identity = line, path = text_split(&identity, '\t');
    unsigned parts = 0;
    for (Text rest = identity; rest.bytes; text_split(&rest, '\t'))
        parts++;
    if (parts != PARTS_WITHOUT_SUBJECT + (unsigned)baseline->has_subjects)
        return false;
    size_t start = baseline->keys.size;
    add_key(&baseline->keys, path, identity);
    Text key = text_drop(buffer_text(&baseline->keys), start);
    HashProbe probe;
    uint32_t id = find_entry(baseline, key, &probe);
    if (id) {
        baseline->entries.items[id - 1].count++;
        baseline->keys.size = start;
    } else {
        vector_push(&baseline->entries, (BaselineEntry){start, key.size, 1});
        hash_insert(&baseline->index, &probe, baseline->entries.count);
    }
    return true;
}

/* Undoes add_as_ascii. */
static void add_unescaped(Buffer *out, Text text) {
    enum { HEX = 16, DIGITS = 2 };
    while (text.size) {
        bool is_escape = text.size >= strlen("\\xNN") && text_consume(&text, "\\x");
        if (is_escape)
            buffer_add_char(out,
                            (char)strtol((char[]){text.bytes[0], text.bytes[1], 0}, NULL, HEX));
        else
            buffer_add_char(out, *text.bytes);
        text = text_drop(text, is_escape ? DIGITS : 1);
    }
}

/* A folder that is checked alone, and is neither in the recorded one nor around it, is taken for
 * the same tree in a new place. */
static char *find_root(const char *path, Text recorded, const char *tree) {
    Buffer spelling = {0};
    buffer_add_text(&spelling, path_folder(path));
    buffer_add_char(&spelling, '/');
    size_t start = spelling.size;
    add_unescaped(&spelling, recorded);
    bool is_on_other_drive = system_root_size(buffer_string(&spelling) + start);
    char *root = path_real(text_drop(buffer_text(&spelling), is_on_other_drive ? start : 0));
    buffer_free(&spelling);
    bool is_own_folder = text_is(recorded, ".");
    if (!tree || is_own_folder || path_is_within(tree, root) || path_is_within(root, tree))
        return root;
    free(root);
    return string_copy(text_of(tree));
}

/* Git may have turned the line ends into CRLF. */
static Text take_line(Text *rest) {
    return text_chomp(text_split(rest, '\n'));
}

static bool take_heading(Text *rest, uint64_t *version) {
    text_consume(rest, UTF8_BYTE_ORDER_MARK);
    Text heading = text_trim(take_line(rest));
    return text_consume(&heading, HEADING) && text_to_number(heading, UINT32_MAX, version);
}

bool baseline_is_at(const char *path) {
    Source source;
    if (source_read_file(&source, path, 1))
        return false;
    Text text = source_whole(&source);
    uint64_t version;
    bool is_baseline = take_heading(&text, &version);
    source_free(&source);
    return is_baseline;
}

static bool read_text(Baseline *baseline, const Source *source, const char *tree, Buffer *problem) {
    Text rest = source_whole(source);
    uint64_t version;
    if (!take_heading(&rest, &version)) {
        buffer_format(problem, "%s:1: this is no baseline; --write-baseline makes one",
                      source->name);
        return false;
    }
    if (!version || version > VERSION) {
        buffer_format(problem, "%s:1: the baseline has version %u, and this llvet reads 1 to %d",
                      source->name, (unsigned)version, VERSION);
        return false;
    }
    baseline->has_subjects = version > 1;
    Text root = take_line(&rest);
    if (!text_consume(&root, ROOT_LABEL)) {
        buffer_format(problem, "%s:2: expected '" ROOT_LABEL "FOLDER'", source->name);
        return false;
    }
    while (baseline->has_subjects && text_ends_with(root, " "))
        root.size--;
    baseline->root = find_root(source->name, root, tree);
    for (unsigned lines_read = 2; rest.bytes; lines_read++) {
        Text line = take_line(&rest);
        if (text_trim(line).size && !read_entry(baseline, line)) {
            buffer_format(
                problem, "%s:%u: expected a path, a rule, a function%s, with tabs between them",
                source->name, lines_read + 1,
                baseline->has_subjects ? ", a line of IR and a subject" : " and a line of IR");
            return false;
        }
    }
    return true;
}

Baseline *baseline_read(const char *path, const char *tree, Buffer *problem) {
    Source source;
    int error = source_read_file(&source, path, 1);
    if (error) {
        buffer_format(problem, "cannot read %s: %s", path, system_error(error));
        return NULL;
    }
    Baseline *baseline = memory_zeroed(1, sizeof *baseline);
    bool is_whole = read_text(baseline, &source, tree, problem);
    source_free(&source);
    if (is_whole)
        return baseline;
    baseline_free(baseline);
    return NULL;
}

void baseline_free(Baseline *baseline) {
    free(baseline->root);
    buffer_free(&baseline->keys);
    vector_free(&baseline->entries);
    hash_free(&baseline->index);
    free(baseline);
}

static void add_path(Buffer *out, const char *folder, const char *real) {
    Buffer relative = {0};
    path_add_relative(&relative, folder, real);
    add_as_ascii(out, buffer_text(&relative));
    buffer_free(&relative);
}

static Buffer recorded_name(const char *root, const Source *source) {
    Buffer name = {0};
    /* A link goes by its own name. Any other may have been typed in another letter case. */
    char *real = path_is_link(source->name) ? path_in_real_folder(source->name)
                                            : path_real(text_of(source->name));
    add_path(&name, root, real);
    free(real);
    return name;
}

typedef struct {
    const Baseline *baseline;
    const Source *source;
    Buffer name, identity, key;
    Identifier identifier;
    Map used; /* by entry */
} BaselineMatcher;

static bool is_recorded(void *context, const Diagnostic *diagnostic) {
    BaselineMatcher *matcher = context;
    matcher->identity.size = matcher->key.size = 0;
    identity_add(&matcher->identity, &matcher->identifier, matcher->source, diagnostic);
    if (matcher->baseline->has_subjects)
        identity_add_subject(&matcher->identity, &matcher->identifier, matcher->source, diagnostic);
    add_key(&matcher->key, buffer_text(&matcher->name), buffer_text(&matcher->identity));
    HashProbe probe;
    uint32_t id = find_entry(matcher->baseline, buffer_text(&matcher->key), &probe);
    return id && (*map_at(&matcher->used, id))++ < matcher->baseline->entries.items[id - 1].count;
}

void baseline_hide(const Baseline *baseline, const Source *source, Diagnostics *diagnostics) {
    if (!diagnostics->list.count)
        return;
    BaselineMatcher matcher = {baseline, source, .name = recorded_name(baseline->root, source)};
    diagnostics_drop(diagnostics, is_recorded, &matcher);
    buffer_free(&matcher.name);
    buffer_free(&matcher.identity);
    buffer_free(&matcher.key);
    identifier_free(&matcher.identifier);
    map_free(&matcher.used);
}

char *baseline_root(const char *path, const char *tree) {
    return path_real(tree ? text_of(tree) : path_folder(path));
}

void baseline_add_entries(Buffer *entries, const char *root, const Source *source,
                          const Diagnostics *diagnostics) {
    if (!diagnostics->list.count)
        return;
    Buffer name = recorded_name(root, source);
    Identifier identifier = {0};
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        buffer_format(entries, "%s\t", buffer_string(&name));
        identity_add(entries, &identifier, source, &diagnostics->list.items[i]);
        identity_add_subject(entries, &identifier, source, &diagnostics->list.items[i]);
        buffer_add_char(entries, '\n');
    }
    identifier_free(&identifier);
    buffer_free(&name);
}

static int by_bytes(const void *left, const void *right) {
    return text_compare(*(const Text *)left, *(const Text *)right);
}

void baseline_compose(Buffer *out, const char *path, const char *root, Text entries) {
    char *folder = path_real(path_folder(path));
    buffer_format(out, HEADING "%d\n" ROOT_LABEL, VERSION);
    add_path(out, folder, root);
    /* Spaces at the end of the line are ignored, so a slash protects those of the name. */
    buffer_add(out, text_ends_with(buffer_text(out), " ") ? "/\n" : "\n");
    free(folder);
    VECTOR(Text) lines = {0};
    while (entries.size)
        vector_push(&lines, text_split(&entries, '\n'));
    vector_sort(&lines, by_bytes);
    for (uint32_t i = 0; i < lines.count; i++) {
        buffer_add_text(out, lines.items[i]);
        buffer_add_char(out, '\n');
    }
    vector_free(&lines);
}
