/* Compiles a sed script with libc's regular expressions, and applies it to the lines of a variant.
 */
#include "tools/lit/sed.h"

#include "ir/system/system.h"

#include <ctype.h>

enum { MOST_COMMANDS = 256 };

/* The characters that may follow a backslash, besides the delimiter. */
#define PATTERN_ESCAPES "\\.*[]^$(){}+?|sSwWb"
#define REPLACEMENT_ESCAPES "\\&n123456789"
/* None of these has a meaning in a pattern or a replacement. */
#define DELIMITERS "/,:#@!=~"

typedef struct {
    regex_t *pattern;
    Text replacement;
    bool deletes, is_global;
    bool repeats; /* the pattern may match any number of bytes */
} SedCommand;

typedef struct {
    SedCall call;
    Text rest; /* of the script */
    VECTOR(SedCommand) commands;
} Sed;

/* Takes the text up to the next `delimiter` that no backslash escapes. Returns false if there is
 * none, or if a backslash precedes anything but that or one of `escapes`. */
static bool take_delimited(Text *rest, char delimiter, const char *escapes, Text *part) {
    size_t size = 0;
    for (; size < rest->size && rest->bytes[size] != delimiter; size++) {
        if (rest->bytes[size] != '\\')
            continue;
        if (++size == rest->size ||
            (rest->bytes[size] != delimiter && !strchr(escapes, rest->bytes[size])))
            return false;
    }
    if (size >= rest->size)
        return false;
    *part = (Text){rest->bytes, size};
    *rest = text_drop(*rest, size + 1);
    return true;
}

/* libc's matcher builds a counted repeat by copying, so a test could stall the run with one. */
static bool is_affordable(Text pattern, bool is_extended) {
    enum { LONGEST_PATTERN = 1024, MOST_COPIES = 256 };
    uint64_t copies = 1;
    for (Text rest = pattern; rest.size && copies <= MOST_COPIES;) {
        bool is_escaped = rest.size > 1 && text_consume(&rest, "\\");
        char c = *rest.bytes;
        rest = text_drop(rest, 1);
        if (c == '+' && is_escaped != is_extended)
            copies *= 2;
        if (c != '{' || is_escaped == is_extended)
            continue;
        uint64_t least = 0, most = 0;
        text_take_number(&rest, UINT32_MAX, &least);
        if (text_consume(&rest, ","))
            text_take_number(&rest, UINT32_MAX, &most);
        copies *= 1 + (most > least ? most : least);
    }
    return copies <= MOST_COPIES && pattern.size <= LONGEST_PATTERN;
}

/* Returns NULL if the pattern is not modelled. An empty one would repeat the last that matched. */
static regex_t *take_pattern(Sed *sed, char delimiter) {
    Text written;
    if (!take_delimited(&sed->rest, delimiter, PATTERN_ESCAPES, &written) || !written.size)
        return NULL;
    Buffer text = {0};
    for (size_t i = 0; i < written.size; i++) {
        if (written.bytes[i] == '\\' && written.bytes[++i] != delimiter)
            buffer_add_char(&text, '\\');
        buffer_add_char(&text, written.bytes[i]);
    }
    regex_t *pattern = memory_allocate(1, sizeof *pattern);
    bool is_compiled = is_affordable(buffer_text(&text), sed->call.is_extended) &&
                       system_regex_compile(pattern, buffer_string(&text), sed->call.is_extended);
    buffer_free(&text);
    if (is_compiled)
        return pattern;
    free(pattern);
    return NULL;
}

static void skip_any(Text *rest, const char *characters) {
    while (rest->size && strchr(characters, *rest->bytes))
        *rest = text_drop(*rest, 1);
}

static bool read_command(Sed *sed) {
    Text *rest = &sed->rest;
    bool substitutes = text_consume(rest, "s");
    if (!rest->size || !strchr(substitutes ? DELIMITERS : "/", *rest->bytes))
        return false;
    char delimiter = *rest->bytes;
    *rest = text_drop(*rest, 1);
    const char *start = rest->bytes;
    SedCommand command = {.pattern = take_pattern(sed, delimiter), .deletes = !substitutes};
    if (!command.pattern)
        return false;
    for (const char *at = start; at < rest->bytes; at++)
        command.repeats |= *at == '*' || *at == '+' || *at == '{';
    bool is_whole = substitutes
                        ? take_delimited(rest, delimiter, REPLACEMENT_ESCAPES, &command.replacement)
                        : text_consume(rest, "d");
    command.is_global = substitutes && text_consume(rest, "g");
    vector_push(&sed->commands, command);
    skip_any(rest, " ");
    return is_whole && (!rest->size || strchr(";\n", *rest->bytes)) &&
           sed->commands.count <= MOST_COMMANDS;
}

static bool find_match(const regex_t *pattern, Buffer *line, size_t from, regmatch_t *groups) {
    return system_regex_search(pattern, (Text){buffer_string(line), line->size}, from, groups);
}

static void add_replacement(Buffer *out, Text replacement, const char *line,
                            const regmatch_t *groups, size_t most_bytes) {
    for (size_t i = 0; i < replacement.size && out->size <= most_bytes; i++) {
        char c = replacement.bytes[i];
        int group = c == '&' ? 0 : -1;
        if (c == '\\') {
            c = replacement.bytes[++i];
            if (c == 'n')
                c = '\n';
            group = isdigit((unsigned char)c) ? c - '0' : -1;
        }
        if (group < 0)
            buffer_add_char(out, c);
        else if (groups[group].rm_so >= 0)
            buffer_add_text(out, (Text){line + groups[group].rm_so,
                                        (size_t)(groups[group].rm_eo - groups[group].rm_so)});
    }
}

/* It stops once the line is longer than `most_bytes`. */
static void substitute(const SedCommand *command, Buffer *line, size_t most_bytes) {
    Buffer result = {0};
    regmatch_t groups[REGEX_GROUPS];
    size_t copied = 0, last_end = SIZE_MAX;
    for (size_t from = 0; from <= line->size && result.size <= most_bytes &&
                          find_match(command->pattern, line, from, groups);) {
        size_t start = (size_t)groups->rm_so, end = (size_t)groups->rm_eo;
        bool is_echo = end == last_end; /* an empty match right after another */
        last_end = end;
        from = end + (end == start);
        if (is_echo)
            continue;
        buffer_add_text(&result, (Text){line->bytes + copied, start - copied});
        add_replacement(&result, command->replacement, line->bytes, groups, most_bytes);
        copied = end;
        if (!command->is_global)
            break;
    }
    if (last_end == SIZE_MAX)
        return;
    buffer_add_text(&result, text_drop(buffer_text(line), copied));
    buffer_free(line);
    *line = result;
}

static bool edit_line(const Sed *sed, Buffer *line, uint32_t origin, VariantBuilder *output) {
    /* Each command may multiply the line, and the next one then searches all of it. */
    enum { MOST_GROWTH = 4, SPARE_BYTES = 16 * 1024 };
    /* libc's matcher may read the rest of the line from each of its bytes. */
    enum { LONGEST_FOR_REPEATS = 4096 };
    size_t most_bytes = MOST_GROWTH * line->size + SPARE_BYTES;
    for (uint32_t i = 0; i < sed->commands.count; i++) {
        const SedCommand *command = &sed->commands.items[i];
        regmatch_t groups[REGEX_GROUPS];
        if (command->repeats && line->size > LONGEST_FOR_REPEATS)
            return false;
        if (!command->deletes)
            substitute(command, line, most_bytes);
        else if (find_match(command->pattern, line, 0, groups))
            return true;
        if (line->size > most_bytes || output->text.size + line->size > sed->call.most_bytes)
            return false;
    }
    variant_add_line(output, buffer_text(line), origin);
    return true;
}

bool sed_apply(SedCall call, const Variant *input, VariantBuilder *output) {
    Sed sed = {call, .rest = call.script};
    bool is_modelled = true;
    for (skip_any(&sed.rest, " ;\n"); is_modelled && sed.rest.size; skip_any(&sed.rest, " ;\n"))
        is_modelled = read_command(&sed);
    Buffer line = {0};
    for (uint32_t number = 1; is_modelled && number <= variant_line_count(input); number++) {
        line.size = 0;
        buffer_add_text(&line, variant_line(input, number));
        is_modelled = edit_line(&sed, &line, variant_origin(input, number), output);
    }
    buffer_free(&line);
    for (uint32_t i = 0; i < sed.commands.count; i++) {
        regfree(sed.commands.items[i].pattern);
        free(sed.commands.items[i].pattern);
    }
    vector_free(&sed.commands);
    return is_modelled;
}
