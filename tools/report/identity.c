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

static void step_down(Identifier *walk, const Source *source) {
    Text rest = text_drop(source_whole(source), walk->line_end);
    walk->line_start = walk->line_end;
    walk->line_end += (Loc)text_split(&rest, '\n').size + 1;
    walk->line.size = 0;
    if (walk->leaves_function)
        walk->function.size = 0;
    Text line = text_trim(current_line(walk, source));
    walk->leaves_function = text_starts_with(line, "}");
    if (text_starts_with(line, "define ") || text_starts_with(line, "define\t")) {
        set_part(&walk->function, first_global_name(line));
        walk->leaves_function = text_ends_with(line, "}");
    }
}

void identity_add(Buffer *out, Identifier *walk, const Source *source,
                  const Diagnostic *diagnostic) {
    if (diagnostic->at.loc < walk->line_start)
        identifier_free(walk);
    while (walk->line_end <= diagnostic->at.loc && walk->line_end <= source->size)
        step_down(walk, source);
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
    *walk = (Identifier){0};
}
