/* Works on lines, since LLVM starts each entity on a line of its own and indents each body. */
#include "tools/passes/recognize.h"

#include "tools/passes/log.h"

typedef struct {
    uint32_t banners, functions;
    Text banner; /* the first */
    bool has_other_entity;
} Contents;

/* Stops at the first line that no dump of functions would hold. */
static Contents contents_of(Text rest) {
    Contents contents = {0};
    bool is_in_body = false;
    while (rest.bytes && !contents.has_other_entity) {
        Text line = text_split(&rest, '\n'), code = text_trim(line);
        if (banner_read(line).kind) {
            if (!contents.banners++)
                contents.banner = line;
        } else if (is_in_body) {
            is_in_body = !text_starts_with(code, "}");
        } else if (text_starts_with(code, "define ") && text_ends_with(code, "{")) {
            contents.functions++;
            is_in_body = true;
        } else if (code.size && !text_starts_with(code, ";")) {
            contents.has_other_entity = !contents.banners || !text_starts_with(code, "declare ");
        }
    }
    return contents;
}

static void comment_out(Source *source, Text line) {
    size_t offset = (size_t)(line.bytes - source->bytes);
    Buffer text = {0};
    buffer_add_text(&text, (Text){source->bytes, offset});
    buffer_add(&text, "; ");
    buffer_add_text(&text, text_drop(source_whole(source), offset));
    const char *name = source->name;
    source_free(source);
    *source = source_from_text(name, buffer_text(&text));
    buffer_free(&text);
}

static bool is_dump(Contents contents) {
    return !contents.has_other_entity && contents.banners <= 1 &&
           (contents.functions == 1 || (contents.functions && contents.banners));
}

bool recognize_dump(Source *source) {
    Contents contents = contents_of(source_whole(source));
    if (contents.banners == 1 && *contents.banner.bytes == '*')
        comment_out(source, contents.banner);
    return is_dump(contents);
}

typedef struct {
    uint32_t count;
    Text first;
} Banners;

static Banners find_banners(const Source *source, uint32_t most) {
    static const char mark[] = "*** IR ";
    Banners banners = {0};
    const char *end = source->bytes + source->size;
    for (const char *at = source->bytes;
         banners.count < most &&
         (at = system_memmem(at, (size_t)(end - at), mark, strlen(mark)));) {
        const char *newline = system_memrchr(source->bytes, '\n', (size_t)(at - source->bytes)),
                   *start = newline ? newline + 1 : source->bytes;
        Text line = text_split(&(Text){start, (size_t)(end - start)}, '\n');
        if (banner_read(line).kind && !banners.count++)
            banners.first = line;
        at = line.bytes + line.size;
    }
    return banners;
}

bool recognize_long_log(const Source *source) {
    /* A few dumps under banners that are comments could still make a valid module. */
    enum { MANY = 32, OPENING = 4096 };
    Source opening = {.bytes = source->bytes, .size = MIN(source->size, OPENING)};
    return find_banners(&opening, 1).count && find_banners(source, MANY).count == MANY;
}

bool recognize_log(const Source *source) {
    Banners banners = find_banners(source, 2);
    if (banners.count != 1)
        return banners.count;
    /* A whole module under a comment is a module, whose errors are wanted. */
    return *banners.first.bytes != ';' || is_dump(contents_of(source_whole(source)));
}

void report_log(const Source *source, Diagnostics *diagnostics) {
    Text banner = text_trim(find_banners(source, 1).first);
    Loc start = (Loc)(banner.bytes - source->bytes);
    diagnostics_free(diagnostics);
    *diagnostics = (Diagnostics){0};
    diagnostic_help(diagnostics_add_at(diagnostics, range_between(start, start + (Loc)banner.size),
                                       RULE_PASS_LOG,
                                       "this is a log of LLVM's passes, not a module; "
                                       "'llvet passes' reads it"),
                    "run 'llvet passes %s' to find the pass that broke the IR or lost a probe",
                    source->name);
}
