/* Works out the identities of diagnostics. Any change to their form needs a new baseline version.
 */
#include "tools/report/identity.h"

#include <md5.h>

/* Stands for a part that is empty, since editors strip a tab from the end of a line. */
#define NO_PART "-"

void add_as_ascii(Buffer *out, Text text) {
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (isprint(byte))
            buffer_add_char(out, (char)byte);
        else
            buffer_format(out, "\\x%02X", byte);
    }
}

Text first_global_name(Text text) {
    size_t at = 0, size = 0;
    while (at < text.size && text.bytes[at] != '@' && text.bytes[at] != '\n')
        at++;
    Text name = text_drop(text, at);
    if (text_consume(&name, "@\""))
        return text_split(&name, '"');
    if (text_consume(&name, "@"))
        while (size < name.size && is_name_character(name.bytes[size]))
            size++;
    return (Text){name.bytes, size};
}

/* Each run of blanks becomes one space. A long text ends in a digest of its rest, since a line may
 * hold megabytes and many diagnostics. */
static void set_part(Buffer *part, Text text) {
    enum { MOST_SHOWN = 200 };
    size_t at = 0;
    part->size = 0;
    text = text_trim(text);
    for (size_t shown = 0; at < text.size && shown < MOST_SHOWN; at++) {
        if (!isblank((unsigned char)text.bytes[at])) {
            add_as_ascii(part, (Text){text.bytes + at, 1});
            shown++;
        } else if (!text_ends_with(buffer_text(part), " ")) {
            buffer_add_char(part, ' ');
        }
    }
    if (at < text.size) {
        MD5_CTX digest;
        char hex[MD5_DIGEST_STRING_LENGTH];
        MD5Init(&digest);
        for (; at < text.size; at++)
            if (!isblank((unsigned char)text.bytes[at]))
                MD5Update(&digest, (const uint8_t *)text.bytes + at, 1);
        buffer_format(part, "...%s", MD5End(&digest, hex));
    }
}

static Text current_line(const Identifier *walk, const Source *source) {
    return (Text){source->bytes + walk->line_start, walk->line_end - 1 - walk->line_start};
}

/* Notes where each function starts and ends, down to the line of `loc`. */
static void find_functions(Identifier *walk, const Source *source, Loc loc) {
    while (walk->scanned_to <= loc && walk->scanned_to <= source->size) {
        Loc start = walk->scanned_to;
        Text rest = text_drop(source_whole(source), start), line = text_split(&rest, '\n');
        walk->scanned_to += (Loc)line.size + 1;
        line = text_trim(line);
        bool ends = text_starts_with(line, "}");
        if (text_starts_with(line, "define ") || text_starts_with(line, "define\t")) {
            vector_push(&walk->regions, (FunctionRegion){start, first_global_name(line)});
            ends = text_ends_with(line, "}");
        }
        if (ends)
            vector_push(&walk->regions, (FunctionRegion){walk->scanned_to, TEXT("")});
    }
}

static void move_to_line(Identifier *walk, const Source *source, Loc loc) {
    const char *newline = system_memrchr(source->bytes, '\n', loc);
    Text rest = text_drop(source_whole(source), loc);
    walk->line_start = newline ? (Loc)(newline + 1 - source->bytes) : 0;
    walk->line_end = loc + (Loc)text_split(&rest, '\n').size + 1;
    walk->line.size = 0;
    find_functions(walk, source, loc);
    uint32_t region = LOWER_BOUND(i, walk->regions.count, walk->regions.items[i].start <= loc);
    if (region != walk->region)
        set_part(&walk->function, region ? walk->regions.items[region - 1].name : TEXT(""));
    walk->region = region;
}

void identity_add(Buffer *out, Identifier *walk, const Source *source,
                  const Diagnostic *diagnostic) {
    Loc loc = MIN(diagnostic->at.loc, source->size);
    if (loc < walk->line_start || loc >= walk->line_end)
        move_to_line(walk, source, loc);
    if (!walk->line.size)
        set_part(&walk->line, current_line(walk, source));
    if (!walk->line.size)
        buffer_add(&walk->line, NO_PART);
    buffer_format(out, "%s\t%s%s\t%s", rule_name(diagnostic->rule),
                  walk->function.size ? "@" : NO_PART, buffer_string(&walk->function),
                  buffer_string(&walk->line));
}

static int by_bytes(const void *left, const void *right) {
    const Text *a = left, *b = right;
    int order = memcmp(a->bytes, b->bytes, MIN(a->size, b->size));
    return order ? order : COMPARE(a->size, b->size);
}

/* They are sorted, and none repeats another or the covered text, so that a message can be reworded
 * around them. */
static void add_quoted(Buffer *out, const char *quoted, Text covered) {
    VECTOR(Text) parts = {0};
    for (Text rest = text_of(quoted); rest.size;) {
        Text part = text_trim(text_split(&rest, '\n'));
        if (part.size && !text_equal(part, covered))
            vector_push(&parts, part);
    }
    vector_sort(&parts, by_bytes);
    for (uint32_t i = 0; i < parts.count; i++) {
        if (i && text_equal(parts.items[i], parts.items[i - 1]))
            continue;
        buffer_add(out, " | ");
        add_as_ascii(out, parts.items[i]);
    }
    vector_free(&parts);
}

/* The position tells equal operands apart. It counts no blanks, since `fmt` moves them. */
void identity_add_subject(Buffer *out, Identifier *walk, const Source *source,
                          const Diagnostic *diagnostic) {
    enum { MOST_SHOWN = 40 };
    SourceRange range = diagnostic->at;
    if (walk->counted_to < walk->line_start || walk->counted_to > range.loc) {
        walk->counted_to = walk->line_start;
        walk->nonblanks = 0;
    }
    for (; walk->counted_to < range.loc; walk->counted_to++)
        walk->nonblanks += !isspace((unsigned char)source->bytes[walk->counted_to]);
    buffer_format(out, "\t%u:", walk->nonblanks + 1);
    unsigned shown = 0;
    for (Loc at = range.loc; at < range.end && at < walk->line_end - 1 && shown < MOST_SHOWN;
         at++) {
        if (isspace((unsigned char)source->bytes[at]))
            continue;
        if (shown++ && isspace((unsigned char)source->bytes[at - 1]))
            buffer_add_char(out, ' ');
        add_as_ascii(out, (Text){source->bytes + at, 1});
    }
    if (diagnostic->quoted)
        add_quoted(out, diagnostic->quoted,
                   (Text){source->bytes + range.loc, range.end - range.loc});
}

void identity_add_key(Buffer *out, Text identity) {
    while (identity.bytes)
        buffer_add_text(out, text_split(&identity, ' '));
}

void identifier_free(Identifier *walk) {
    buffer_free(&walk->function);
    buffer_free(&walk->line);
    vector_free(&walk->regions);
    *walk = (Identifier){0};
}
