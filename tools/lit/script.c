/* Reads lit's keywords, expands what a test defines itself, and splits lines as lit's shell does.
 */
#include "tools/lit/script.h"

#include "tools/cli/paths.h"

#include <ctype.h>

/* Bounds on what DEFINE lines can make of a short test. */
enum { LONGEST_LINE = 64 * 1024, MOST_DEFINITIONS = 256 };

typedef struct {
    char *name, *value; /* the name is with its %{ and } */
} Definition;

typedef struct {
    Script script;
    VECTOR(Definition) definitions;
} Reader;

static void free_command(ShellCommand *command) {
    while (command->words.count)
        free(vector_pop(&command->words));
    vector_free(&command->words);
    free(command->input);
    free(command->output);
}

static char take_char(Text *rest) {
    char c = *rest->bytes;
    *rest = text_drop(*rest, 1);
    return c;
}

/* Within double quotes, a backslash escapes only a quote and itself. */
static void take_quoted(Text *rest, char quote, Buffer *word) {
    while (rest->size && *rest->bytes != quote) {
        if (quote == '"' && (text_starts_with(*rest, "\\\"") || text_starts_with(*rest, "\\\\")))
            take_char(rest);
        buffer_add_char(word, take_char(rest));
    }
    if (rest->size)
        take_char(rest);
}

static char *take_word(Text *rest) {
    Buffer word = {0};
    *rest = text_trim(*rest);
    while (rest->size && !(*rest->bytes && strchr(" \t|&;<>", *rest->bytes))) {
        char c = take_char(rest);
        if (c == '\'' || c == '"')
            take_quoted(rest, c, &word);
        else if (c == '\\' && rest->size)
            buffer_add_char(&word, take_char(rest));
        else
            buffer_add_char(&word, c);
    }
    return buffer_string(&word);
}

static void take_file(Text *rest, char **file) {
    free(*file);
    *file = take_word(rest);
}

static bool take_redirection(Text *rest, ShellCommand *command) {
    if (text_consume(rest, "2>&") || text_consume(rest, "2>>") || text_consume(rest, "2>") ||
        text_consume(rest, "1>&")) {
        free(take_word(rest));
    } else if (text_consume(rest, "<")) {
        take_file(rest, &command->input);
    } else if (text_consume(rest, "&>") || text_consume(rest, "1>") || text_consume(rest, ">")) {
        command->appends = text_consume(rest, ">");
        text_consume(rest, "&");
        take_file(rest, &command->output);
    } else {
        return false;
    }
    return true;
}

static void end_command(Script *script, ShellCommand *command) {
    if (command->words.count)
        vector_push(&script->commands, *command);
    else
        free_command(command);
    *command = (ShellCommand){.line = command->line};
}

static void split_commands(Script *script, Text rest, uint32_t line) {
    ShellCommand command = {.line = line};
    uint32_t pipeline = script->commands.count;
    while ((rest = text_trim(rest)).size) {
        if (take_redirection(&rest, &command))
            continue;
        bool is_caught = text_consume(&rest, "||");
        if (is_caught || text_consume(&rest, "&") || text_consume(&rest, ";")) {
            end_command(script, &command);
            for (; pipeline < script->commands.count; pipeline++)
                script->commands.items[pipeline].is_caught = is_caught;
        } else if (text_consume(&rest, "|&") || text_consume(&rest, "|")) {
            command.is_piped = true;
            end_command(script, &command);
        } else {
            char *word = take_word(&rest);
            vector_push(&command.words, word);
        }
    }
    end_command(script, &command);
}

/* Appends the line as it is if every `%if CONDITION %{ A %} %else %{ B %}` holds, or none. */
static void choose_branches(Buffer *out, Text rest, bool holds) {
    uint32_t depth = 0, dropped_at = 0; /* the depth of the outermost branch not taken, or 0 */
    while (rest.size) {
        bool is_if = text_consume(&rest, "%if ");
        if (is_if || text_consume(&rest, "%else")) {
            while (rest.size && !text_consume(&rest, "%{"))
                take_char(&rest);
            depth++;
            if (!dropped_at && is_if != holds)
                dropped_at = depth;
        } else if (depth && text_consume(&rest, "%}")) {
            if (dropped_at == depth--)
                dropped_at = 0;
        } else {
            text_consume(&rest, text_starts_with(rest, "%%") ? "%" : "");
            char c = take_char(&rest);
            if (!dropped_at)
                buffer_add_char(out, c);
        }
    }
}

/* lit applies the latest definition first, so that one may use those before it. */
static void expand_definitions(const Reader *reader, Buffer *line) {
    for (uint32_t i = reader->definitions.count; i--;) {
        Definition definition = reader->definitions.items[i];
        if (!text_contains(buffer_text(line), definition.name))
            continue;
        Buffer expanded = {0};
        for (Text rest = buffer_text(line); rest.size;) {
            if (expanded.size < LONGEST_LINE && text_consume(&rest, definition.name))
                buffer_add(&expanded, definition.value);
            else
                buffer_add_char(&expanded, take_char(&rest));
        }
        buffer_free(line);
        *line = expanded;
    }
}

static void read_run(Reader *reader, Buffer *line, uint32_t number) {
    reader->script.has_run_lines = true;
    expand_definitions(reader, line);
    Buffer taken = {0}, other = {0};
    choose_branches(&taken, buffer_text(line), true);
    choose_branches(&other, buffer_text(line), false);
    split_commands(&reader->script, buffer_text(&taken), number);
    if (!text_equal(buffer_text(&taken), buffer_text(&other)))
        split_commands(&reader->script, buffer_text(&other), number);
    buffer_free(&taken);
    buffer_free(&other);
}

static void read_definition(Reader *reader, Text value) {
    Text name = text_trim(text_split(&value, '='));
    if (!value.bytes || !text_starts_with(name, "%{") || !text_ends_with(name, "}"))
        return;
    uint32_t i = 0;
    while (i < reader->definitions.count && !text_is(name, reader->definitions.items[i].name))
        i++;
    if (i == MOST_DEFINITIONS)
        return;
    if (i == reader->definitions.count)
        vector_push(&reader->definitions, (Definition){.name = string_copy(name)});
    free(reader->definitions.items[i].value);
    reader->definitions.items[i].value = string_copy(text_trim(value));
}

static bool lists_every_target(Text list) {
    while (list.bytes)
        if (text_is(text_trim(text_split(&list, ',')), "*"))
            return true;
    return false;
}

typedef enum { RUN, DEFINE, XFAIL, END, KEYWORD_COUNT } Keyword;

/* lit takes the first keyword that stands anywhere in a line. REDEFINE: ends in DEFINE:. */
static Keyword take_keyword(Text *line) {
    static const char *const spellings[KEYWORD_COUNT] = {"RUN:", "DEFINE:", "XFAIL:", "END."};
    for (; line->size; take_char(line))
        for (Keyword keyword = RUN; isupper((unsigned char)*line->bytes) && keyword < KEYWORD_COUNT;
             keyword++)
            if (text_consume(line, spellings[keyword]))
                return keyword;
    return KEYWORD_COUNT;
}

Script script_read(const Source *test) {
    Reader reader = {0};
    Buffer joined = {0}; /* the lines that a backslash continues */
    Text rest = source_whole(test);
    if (!text_contains(rest, "RUN:"))
        return reader.script;
    for (uint32_t number = 1; rest.bytes; number++) {
        Text line = text_split(&rest, '\n');
        Keyword keyword = take_keyword(&line);
        line = text_trim(line);
        if (keyword == END && !line.size)
            break;
        if (keyword == XFAIL)
            reader.script.is_expected_to_fail |= lists_every_target(line);
        if (keyword != RUN && keyword != DEFINE)
            continue;
        buffer_add_text(&joined, line);
        if (text_ends_with(line, "\\")) {
            joined.bytes[joined.size - 1] = ' ';
            continue;
        }
        if (keyword == RUN)
            read_run(&reader, &joined, number);
        else
            read_definition(&reader, buffer_text(&joined));
        joined.size = 0;
    }
    for (uint32_t i = 0; i < reader.definitions.count; i++) {
        free(reader.definitions.items[i].name);
        free(reader.definitions.items[i].value);
    }
    vector_free(&reader.definitions);
    buffer_free(&joined);
    return reader.script;
}

void script_free(Script *script) {
    for (uint32_t i = 0; i < script->commands.count; i++)
        free_command(&script->commands.items[i]);
    vector_free(&script->commands);
}
