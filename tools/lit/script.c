/* Reads lit's keywords, and splits RUN lines into commands. Syntax that is not listed here makes
 * the test one to skip. */
#include "tools/lit/script.h"

#include <ctype.h>

/* What a word may hold outside quotes, besides letters and digits. No shell expands these. */
#define PLAIN_PUNCTUATION "%+,-./:=@^_"
/* lit's names for paths, and those of LLVM's own lit.cfg.py that expand to a tool or a path. */
#define SUBSTITUTIONS "s S p t T llc_dwarf gold llvmshlibdir shlibext ptxas"

#define UNMODELLED_SHELL "a RUN line has shell syntax that llvet does not model"
#define UNMODELLED_SUBSTITUTION "a RUN line has a substitution that llvet does not model"

static void free_command(ShellCommand *command) {
    while (command->words.count)
        free(vector_pop(&command->words));
    vector_free(&command->words);
    free(command->input);
    free(command->output);
    free(command->errors);
}

static char take_char(Text *rest) {
    char c = *rest->bytes;
    *rest = text_drop(*rest, 1);
    return c;
}

/* Within double quotes, lit's own shell and bash agree only in the absence of expansions, and on a
 * backslash before an ordinary character. */
static bool take_quoted(Text *rest, char quote, Buffer *word) {
    Text inside = text_split(rest, quote);
    buffer_add_text(word, inside);
    if (!rest->bytes) {
        *rest = TEXT("");
        return false;
    }
    return quote == '\'' || !(text_contains(inside, "$") || text_contains(inside, "`") ||
                              text_contains(inside, "\\\\") || text_ends_with(inside, "\\"));
}

static char *take_word(Script *script, Text *rest) {
    Buffer word = {0};
    *rest = text_trim(*rest);
    bool is_modelled = false;
    while (rest->size && !(*rest->bytes && strchr(" \t|&<>", *rest->bytes))) {
        char c = take_char(rest);
        if (c == '\'' || c == '"') {
            is_modelled = take_quoted(rest, c, &word);
        } else {
            is_modelled = isalnum((unsigned char)c) || (c && strchr(PLAIN_PUNCTUATION, c));
            buffer_add_char(&word, c);
        }
        if (!is_modelled)
            break;
    }
    if (!is_modelled)
        script->why_skipped = UNMODELLED_SHELL;
    return buffer_string(&word);
}

static void take_file(Script *script, Text *rest, char **file) {
    if (*file)
        script->why_skipped = UNMODELLED_SHELL;
    free(*file);
    *file = take_word(script, rest);
}

static bool take_redirection(Script *script, Text *rest, ShellCommand *command) {
    if (text_consume(rest, "2>&1"))
        return true;
    if (text_consume(rest, "2>")) {
        take_file(script, rest, &command->errors);
    } else if (text_consume(rest, "<")) {
        take_file(script, rest, &command->input);
    } else if (text_consume(rest, ">")) {
        command->appends = text_consume(rest, ">");
        take_file(script, rest, &command->output);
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

/* lit replaces a prefix, so a longer name such as %shlib may be anything. Only %t takes a suffix.
 */
static bool substitutions_are_known(Text rest) {
    for (text_split(&rest, '%'); rest.bytes; text_split(&rest, '%')) {
        if (text_consume(&rest, "%"))
            continue;
        text_consume(&rest, "/");
        Text name = {rest.bytes, 0};
        while (name.size < rest.size &&
               (isalnum((unsigned char)rest.bytes[name.size]) || rest.bytes[name.size] == '_'))
            name.size++;
        bool is_literal = rest.size && (isdigit((unsigned char)*rest.bytes) || *rest.bytes == ' ');
        bool is_temporary =
            name.size > 1 && *name.bytes == 't' && !isalpha((unsigned char)name.bytes[1]);
        if (!is_literal && !is_temporary && !text_is_among(name, SUBSTITUTIONS))
            return false;
    }
    return true;
}

static void split_commands(Script *script, Text rest, uint32_t line) {
    ShellCommand command = {.line = line};
    if (!substitutions_are_known(rest))
        script->why_skipped = UNMODELLED_SUBSTITUTION;
    while (!script->why_skipped && (rest = text_trim(rest)).size) {
        if (take_redirection(script, &rest, &command))
            continue;
        command.is_piped = command.words.count && text_consume(&rest, "|");
        if (command.is_piped || (command.words.count && text_consume(&rest, "&&"))) {
            end_command(script, &command);
        } else {
            char *word = take_word(script, &rest);
            vector_push(&command.words, word);
        }
    }
    end_command(script, &command);
}

/* Takes the text before `mark`, and the mark. Returns false, and takes nothing, if there is none.
 */
static bool take_until(Text *rest, const char *mark, Text *before) {
    const char *found = system_memmem(rest->bytes, rest->size, mark, strlen(mark));
    if (!found)
        return false;
    *before = (Text){rest->bytes, (size_t)(found - rest->bytes)};
    *rest = text_drop(*rest, before->size + strlen(mark));
    return true;
}

/* Whether a condition holds in some configurations and not in others, as far as its text shows. */
static bool depends_on_features(Text condition) {
    return !text_contains(condition, "true") && !text_contains(condition, "false") &&
           !text_contains(condition, "={{.*}} ") && !text_ends_with(condition, "={{.*}}");
}

/* Reads both outcomes of one `%if CONDITION %{ A %} %else %{ B %}`. Any more of that syntax stays
 * in the line, where it is an unknown substitution. */
static void split_branches(Script *script, Text line, uint32_t number) {
    Text rest = line, head, condition, branches[2] = {TEXT(""), TEXT("")};
    if (!take_until(&rest, "%if ", &head) || !take_until(&rest, "%{", &condition) ||
        !take_until(&rest, "%}", &branches[0]) || !depends_on_features(condition)) {
        split_commands(script, line, number);
        return;
    }
    Text other = text_trim(rest);
    if (text_consume(&other, "%else %{") && take_until(&other, "%}", &branches[1]))
        rest = other;
    for (size_t i = 0; i < COUNT_OF(branches); i++) {
        Buffer chosen = {0};
        buffer_add_text(&chosen, head);
        buffer_add_text(&chosen, branches[i]);
        buffer_add_text(&chosen, rest);
        split_commands(script, buffer_text(&chosen), number);
        buffer_free(&chosen);
    }
}

typedef enum { RUN, XFAIL, UNSUPPORTED, REQUIRES, END, KEYWORD_COUNT } LitKeyword;

/* A condition on features leaves some configuration in which the test must pass. */
static void read_conditions(Script *script, LitKeyword keyword, Text list) {
    while (list.bytes) {
        Text condition = text_trim(text_split(&list, ','));
        if (keyword != REQUIRES && text_is_among(condition, "* true"))
            script->is_expected_to_fail = true;
        else if (!depends_on_features(condition))
            script->why_skipped = "it has a condition that llvet does not model";
    }
}

/* lit takes the first keyword that appears anywhere in a line. */
static LitKeyword take_keyword(Text *line) {
    static const char *const spellings[KEYWORD_COUNT] = {
        "RUN:", "XFAIL:", "UNSUPPORTED:", "REQUIRES:", "END."};
    for (; line->size; take_char(line))
        for (LitKeyword keyword = RUN;
             isupper((unsigned char)*line->bytes) && keyword < KEYWORD_COUNT; keyword++)
            if (text_consume(line, spellings[keyword]))
                return keyword;
    return KEYWORD_COUNT;
}

Script script_read(const Source *test) {
    Script script = {0};
    Buffer joined = {0}; /* the lines that a backslash continues, with their leading blanks */
    Text rest = source_whole(test);
    if (!text_contains(rest, "RUN:"))
        return script;
    for (uint32_t number = 1; rest.bytes; number++) {
        Text line = text_split(&rest, '\n');
        LitKeyword keyword = take_keyword(&line);
        Text value = text_trim(line);
        if (keyword == END && !value.size)
            break;
        if (keyword == XFAIL || keyword == UNSUPPORTED || keyword == REQUIRES)
            read_conditions(&script, keyword, value);
        if (keyword != RUN)
            continue;
        script.has_run_lines = true;
        buffer_add_text(&joined,
                        (Text){line.bytes, (size_t)(value.bytes - line.bytes) + value.size});
        if (text_ends_with(value, "\\")) {
            joined.size--;
            continue;
        }
        split_branches(&script, buffer_text(&joined), number);
        joined.size = 0;
    }
    if (joined.size)
        script.why_skipped = UNMODELLED_SHELL;
    buffer_free(&joined);
    return script;
}

void script_free(Script *script) {
    for (uint32_t i = 0; i < script->commands.count; i++)
        free_command(&script->commands.items[i]);
    vector_free(&script->commands);
}
