/* Compiles a sed script with libc's regular expressions, and applies it to the lines of a variant.
 */
#include "tools/lit/sed.h"

#include <ctype.h>
#include <regex.h>

enum { GROUP_COUNT = 10, MOST_COMMANDS = 256 };

typedef struct {
    enum { ANY_LINE, NUMBERED_LINE, LAST_LINE, MATCHING_LINE } kind;
    uint64_t number;
    regex_t *pattern;
} Address;

typedef struct {
    Address from, to;
    bool is_negated, is_in_range;
    char verb;
    regex_t *pattern;
    Text replacement;
    uint64_t first_match; /* that is replaced, from 1 */
    bool is_global, prints;
} SedCommand;

typedef struct {
    SedCall call;
    Text rest; /* of the script */
    VECTOR(SedCommand) commands;
    VECTOR(regex_t *) patterns;
} Sed;

/* Takes the text up to the next `delimiter` that no backslash escapes. */
static bool take_delimited(Text *rest, char delimiter, Text *part) {
    size_t size = 0;
    while (size < rest->size && rest->bytes[size] != delimiter)
        size += rest->bytes[size] == '\\' ? 2 : 1;
    if (size >= rest->size)
        return false;
    *part = (Text){rest->bytes, size};
    *rest = text_drop(*rest, size + 1);
    return true;
}

static char unescaped(char c) {
    if (c == 'n')
        return '\n';
    if (c == 't')
        return '\t';
    return c;
}

/* libc's matcher can take exponential time over a back-reference, and builds a counted repeat by
 * copying, so a test could stall the run with either. */
static bool is_affordable(Text pattern, bool is_extended) {
    enum { LONGEST_PATTERN = 1024, MOST_COPIES = 256 };
    uint64_t copies = 1;
    for (Text rest = pattern; rest.size && copies <= MOST_COPIES;) {
        bool is_escaped = rest.size > 1 && text_consume(&rest, "\\");
        char c = *rest.bytes;
        rest = text_drop(rest, 1);
        if (is_escaped && isdigit((unsigned char)c))
            return false;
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

/* Returns NULL if it cannot. An empty pattern stands for the last one. */
static regex_t *compile(Sed *sed, Text written, char delimiter, int flags) {
    if (!written.size)
        return sed->patterns.count ? vector_last(&sed->patterns) : NULL;
    Buffer text = {0};
    for (size_t i = 0; i < written.size; i++) {
        char c = written.bytes[i];
        if (c == '\\') {
            c = written.bytes[++i];
            if (c != delimiter && unescaped(c) == c)
                buffer_add_char(&text, '\\');
            c = unescaped(c);
        }
        buffer_add_char(&text, c);
    }
    regex_t *pattern = memory_allocate(1, sizeof *pattern);
    flags |= sed->call.is_extended ? REG_EXTENDED : 0;
    bool is_compiled = is_affordable(buffer_text(&text), sed->call.is_extended) &&
                       regcomp(pattern, buffer_string(&text), flags) == 0;
    buffer_free(&text);
    if (!is_compiled) {
        free(pattern);
        return NULL;
    }
    vector_push(&sed->patterns, pattern);
    return pattern;
}

static bool read_address(Sed *sed, Address *address) {
    Text written;
    if (text_take_number(&sed->rest, UINT32_MAX, &address->number)) {
        address->kind = NUMBERED_LINE;
    } else if (text_consume(&sed->rest, "$")) {
        address->kind = LAST_LINE;
    } else if (text_consume(&sed->rest, "/")) {
        address->kind = MATCHING_LINE;
        return take_delimited(&sed->rest, '/', &written) &&
               (address->pattern = compile(sed, written, '/', 0));
    }
    return true;
}

static bool read_substitution(Sed *sed, SedCommand *command) {
    if (!sed->rest.size)
        return false;
    char delimiter = *sed->rest.bytes;
    Text written, *rest = &sed->rest;
    *rest = text_drop(*rest, 1);
    if (!take_delimited(rest, delimiter, &written) ||
        !take_delimited(rest, delimiter, &command->replacement))
        return false;
    int flags = 0;
    uint64_t number;
    command->first_match = 1;
    for (;;) {
        if (text_consume(rest, "g"))
            command->is_global = true;
        else if (text_consume(rest, "p"))
            command->prints = true;
        else if (text_consume(rest, "I") || text_consume(rest, "i"))
            flags = REG_ICASE;
        else if (text_take_number(rest, UINT32_MAX, &number))
            command->first_match = number;
        else
            break;
    }
    return (command->pattern = compile(sed, written, delimiter, flags));
}

static void skip_any(Text *rest, const char *characters) {
    while (rest->size && strchr(characters, *rest->bytes))
        *rest = text_drop(*rest, 1);
}

static bool read_command(Sed *sed) {
    SedCommand command = {0};
    Text *rest = &sed->rest;
    if (!read_address(sed, &command.from) ||
        (text_consume(rest, ",") && !read_address(sed, &command.to)))
        return false;
    skip_any(rest, " ");
    command.is_negated = text_consume(rest, "!");
    skip_any(rest, " ");
    if (!rest->size || !strchr("sdp", *rest->bytes))
        return false;
    command.verb = *rest->bytes;
    *rest = text_drop(*rest, 1);
    if (command.verb == 's' && !read_substitution(sed, &command))
        return false;
    vector_push(&sed->commands, command);
    skip_any(rest, " ");
    return (!rest->size || strchr(";\n", *rest->bytes)) && sed->commands.count <= MOST_COMMANDS;
}

static bool find_match(const regex_t *pattern, Buffer *line, size_t from, regmatch_t *groups) {
    groups[0] = (regmatch_t){(regoff_t)from, (regoff_t)line->size};
    return regexec(pattern, buffer_string(line), GROUP_COUNT, groups,
                   REG_STARTEND | (from ? REG_NOTBOL : 0)) == 0;
}

/* The line that is being worked on. */
typedef struct {
    Buffer text;
    uint32_t number;
    bool is_last;
} Line;

static bool address_matches(const Address *address, Line *line) {
    regmatch_t groups[GROUP_COUNT];
    switch (address->kind) {
    case NUMBERED_LINE:
        return line->number == address->number;
    case LAST_LINE:
        return line->is_last;
    case MATCHING_LINE:
        return find_match(address->pattern, &line->text, 0, groups);
    default:
        return true;
    }
}

static bool is_addressed(SedCommand *command, Line *line) {
    const Address *to = &command->to;
    bool starts_before_first = command->from.kind == NUMBERED_LINE && !command->from.number;
    bool was_in_range = command->is_in_range || (starts_before_first && line->number == 1);
    if (!was_in_range && !address_matches(&command->from, line))
        return false;
    if (to->kind == NUMBERED_LINE)
        command->is_in_range = line->number < to->number;
    else if (to->kind != ANY_LINE)
        command->is_in_range = !was_in_range || !address_matches(to, line);
    return true;
}

static void add_replacement(Buffer *out, Text replacement, const char *line,
                            const regmatch_t *groups, size_t most_bytes) {
    for (size_t i = 0; i < replacement.size && out->size <= most_bytes; i++) {
        char c = replacement.bytes[i];
        int group = c == '&' ? 0 : -1;
        if (c == '\\') {
            c = unescaped(replacement.bytes[++i]);
            group = isdigit((unsigned char)c) ? c - '0' : -1;
        }
        if (group < 0)
            buffer_add_char(out, c);
        else if (groups[group].rm_so >= 0)
            buffer_add_text(out, (Text){line + groups[group].rm_so,
                                        (size_t)(groups[group].rm_eo - groups[group].rm_so)});
    }
}

/* Returns whether it replaced anything. It stops once the line is longer than `most_bytes`. */
static bool substitute(const SedCommand *command, Buffer *line, size_t most_bytes) {
    Buffer result = {0};
    regmatch_t groups[GROUP_COUNT];
    size_t copied = 0, last_end = SIZE_MAX;
    uint64_t matches = 0;
    for (size_t from = 0; from <= line->size && result.size <= most_bytes &&
                          find_match(command->pattern, line, from, groups);) {
        size_t start = (size_t)groups->rm_so, end = (size_t)groups->rm_eo;
        bool is_echo = end == last_end; /* an empty match right after another */
        last_end = end;
        from = end + (end == start);
        if (is_echo || ++matches < command->first_match)
            continue;
        buffer_add_text(&result, (Text){line->bytes + copied, start - copied});
        add_replacement(&result, command->replacement, line->bytes, groups, most_bytes);
        copied = end;
        if (!command->is_global)
            break;
    }
    if (!matches || matches < command->first_match)
        return false;
    buffer_add_text(&result, text_drop(buffer_text(line), copied));
    buffer_free(line);
    *line = result;
    return true;
}

static bool edit_line(Sed *sed, Line *line, uint32_t origin, VariantBuilder *output) {
    /* Each command may multiply the line, and the next one then searches all of it. */
    enum { MOST_GROWTH = 4, SPARE_BYTES = 16 * 1024 };
    size_t most_bytes = MOST_GROWTH * line->text.size + SPARE_BYTES;
    for (uint32_t i = 0; i < sed->commands.count; i++) {
        SedCommand *command = &sed->commands.items[i];
        if (is_addressed(command, line) == command->is_negated)
            continue;
        if (command->verb == 'd')
            return true;
        if (command->verb == 'p' ||
            (substitute(command, &line->text, most_bytes) && command->prints))
            variant_add_line(output, buffer_text(&line->text), origin);
        if (line->text.size > most_bytes ||
            output->text.size + line->text.size > sed->call.most_bytes)
            return false;
    }
    if (!sed->call.is_quiet)
        variant_add_line(output, buffer_text(&line->text), origin);
    return true;
}

bool sed_apply(SedCall call, const Variant *input, VariantBuilder *output) {
    Sed sed = {call, .rest = call.script};
    bool is_followed = true;
    for (skip_any(&sed.rest, " ;\n"); is_followed && sed.rest.size; skip_any(&sed.rest, " ;\n"))
        is_followed = read_command(&sed);
    Line line = {0};
    uint32_t count = variant_line_count(input);
    for (line.number = 1; is_followed && line.number <= count; line.number++) {
        line.text.size = 0;
        buffer_add_text(&line.text, variant_line(input, line.number));
        line.is_last = line.number == count;
        is_followed = edit_line(&sed, &line, variant_origin(input, line.number), output);
    }
    buffer_free(&line.text);
    for (uint32_t i = 0; i < sed.patterns.count; i++) {
        regfree(sed.patterns.items[i]);
        free(sed.patterns.items[i]);
    }
    vector_free(&sed.patterns);
    vector_free(&sed.commands);
    return is_followed;
}
