/* describe man|bash|zsh|fish|rules|words: writes the manual page, a shell's completions,
 * docs/rules.md or the words that an editor highlights, from the tables of commands, options, rules
 * and the language. */
#include "ir/language/opcode.h"
#include "lexer/keywords.h"
#include "tools/report/presenter.h"

#include <ctype.h>
#include <stdio.h>

/* With `from` replaced by `to`. */
static void put_replacing(const char *text, char from, const char *to) {
    for (; *text; text++)
        if (*text == from)
            fputs(to, stdout);
        else
            putchar(*text);
}

static void put_rule_names(void) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        printf("%s%s", rule ? " " : "", rule_name(rule));
}

/* Whether the argument is one of some words, which put_choices writes with spaces between them. */
static bool has_choices(const OptionInfo *info) {
    return info->takes == TAKES_CHOICE || info->takes == TAKES_RULES;
}

static void put_choices(const OptionInfo *info) {
    if (info->takes == TAKES_RULES)
        put_rule_names();
    else
        put_replacing(info->argument, '|', " ");
}

/* -Werror=RULES is spelt as -Werror is, so a list of names has only the latter. */
static bool is_second_form(const OptionInfo *info) {
    return info->traits & ONE_DASH && info->argument;
}

static void put_takers(Option option) {
    for (Command command = 0; command < COMMAND_COUNT; command++)
        if (command_takes(command, option))
            printf(" %s", command_table[command].name);
}

/* A plain dash would be set as a hyphen, which cannot be pasted into a shell. */
static void put_man_text(const char *text) {
    put_replacing(text, '-', "\\-");
}

static void put_man_option(Option option) {
    const OptionInfo *info = &option_table[option];
    Buffer spelling = {0};
    option_spell(&spelling, option);
    fputs(".TP\n.B ", stdout);
    put_man_text(buffer_string(&spelling));
    putchar('\n');
    put_man_text(info->summary);
    fputs(".\nFor:", stdout);
    put_takers(option);
    puts(info->traits & IN_CONFIG ? " \\&.llvetrc" : "");
    buffer_free(&spelling);
}

static void write_man(void) {
    puts(".TH LLVET 1 \"\" \"llvet " LLVET_VERSION "\"\n"
         ".SH NAME\n"
         "llvet \\- parse, verify and print textual LLVM IR\n"
         ".SH SYNOPSIS\n"
         ".B llvet\n"
         "[\\fICOMMAND\\fR] [\\fIOPTION\\fR...] \\fIPATH\\fR...\n"
         ".SH DESCRIPTION\n"
         "llvet gives LLVM's verdict on .ll files, and shows every mistake at its line.\n"
         "A PATH is a file, a directory to search for *.ll, or \\- for standard input.\n"
         "The default command is check.\n"
         ".SH COMMANDS");
    for (const CommandInfo *info = command_table; info < command_table + COMMAND_COUNT; info++) {
        printf(".TP\n\\fB%s\\fR %s\n", info->name, info->operands);
        put_man_text(info->summary);
        puts(".");
    }
    puts(".SH OPTIONS");
    for (Option option = 0; option < OPTION_COUNT; option++)
        put_man_option(option);
    puts(
        ".SH EXIT STATUS\n"
        ".TP\n0\nNo error and no difference.\n"
        ".TP\n1\nThe input has an error or passes a limit, or a difference was found.\n"
        ".TP\n2\nWrong usage, a file that cannot be read or written, no memory left, or no file "
        "found.\n"
        ".SH FILES\n"
        "The nearest\n.I .llvetrc\nabove a file holds default options, one on each line.\n"
        "A path in it is relative to that file.\n"
        ".SH COMMENTS\n"
        "\"; llvet: ignore[RULES]\" silences warnings on its line or, on a line of its own, on the "
        "next.\n"
        "ignore\\-file does so everywhere, and expect requires a diagnostic.");
}

static void put_bash_words(Command command) {
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_table[option];
        if (command_takes(command, option) && !is_second_form(info))
            printf(" %s%s", option_dashes(option), info->name);
    }
}

static void put_bash_choices(void) {
    puts("  case $before in");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_table[option];
        if (!has_choices(info))
            continue;
        printf("    %s%s) %swords='", option_dashes(option), info->name,
               info->traits & ONE_DASH ? "((joined)) && " : "");
        put_choices(info);
        puts("' ;;");
    }
    fputs("    explain) words='", stdout);
    put_rule_names();
    puts("' ;;\n  esac");
}

/* In the completions `check` comes last, since it is also what any other first word means. */
static const char *command_pattern(Command command) {
    return command == COMMAND_CHECK ? "*" : command_table[command].name;
}

static void write_bash(void) {
    puts("_llvet() {\n"
         "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} words= "
         "joined=0\n"
         "  [[ $word == = ]] && word= joined=1\n"
         "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]} joined=1");
    put_bash_choices();
    puts("  [[ $word == -* ]] && case ${COMP_WORDS[1]} in");
    for (Command command = COMMAND_COUNT; command--;) {
        printf("    %s) words='", command_pattern(command));
        put_bash_words(command);
        puts("' ;;");
    }
    fputs("  esac\n  ((COMP_CWORD == 1)) && words+=' --version", stdout);
    for (Command command = 0; command < COMMAND_COUNT; command++)
        printf(" %s", command_table[command].name);
    puts("'\n"
         "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "}\n"
         "complete -o default -F _llvet llvet");
}

static void put_zsh_argument(const OptionInfo *info) {
    if (info->takes == TAKES_RULES) {
        fputs(":rule:_sequence compadd - $rules", stdout);
    } else if (info->takes == TAKES_CHOICE) {
        fputs(":value:(", stdout);
        put_choices(info);
        putchar(')');
    } else if (info->takes == TAKES_FILE) {
        fputs(":path:_files", stdout);
    } else if (info->argument) {
        printf(":%s:", info->argument);
    }
}

/* `joint` says how an argument follows the name. */
static void put_zsh_spelling(const OptionInfo *info, const char *dashes, const char *name,
                             const char *joint) {
    printf(" \\\n    '*%s%s%s[", dashes, name, info->argument ? joint : "");
    put_replacing(info->summary, '\'', "'\\''");
    putchar(']');
    put_zsh_argument(info);
    putchar('\'');
}

static void put_zsh_command(Command command) {
    printf("  %s) _arguments", command_pattern(command));
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_table[option];
        if (!command_takes(command, option))
            continue;
        put_zsh_spelling(info, option_dashes(option), info->name,
                         info->traits & ONE_DASH ? "=-" : "=");
        if (info->letter)
            put_zsh_spelling(info, "-", (char[]){info->letter, '\0'}, "+");
    }
    puts(command == COMMAND_EXPLAIN ? " \":rule:($rules)\" ;;" : " '*:file:_files' ;;");
}

static void write_zsh(void) {
    fputs("#compdef llvet\nlocal -a rules=(", stdout);
    put_rule_names();
    fputs(")\nlocal -a subcommands=(", stdout);
    for (Command command = 0; command < COMMAND_COUNT; command++)
        printf("%s%s", command ? " " : "", command_table[command].name);
    puts(")\n"
         "if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n"
         "  _alternative 'files:file:_files' \"commands:command:($subcommands)\"\n"
         "  return\n"
         "fi\n"
         "if ((${subcommands[(Ie)$words[2]]})); then\n"
         "  shift words\n"
         "  ((CURRENT--))\n"
         "fi\n"
         "case $words[1] in");
    for (Command command = COMMAND_COUNT; command--;)
        put_zsh_command(command);
    puts("esac");
}

static void put_fish_summary(const char *summary) {
    fputs(" -d '", stdout);
    put_replacing(summary, '\'', "\\'");
    puts("'");
}

static void put_fish_option(Option option) {
    const OptionInfo *info = &option_table[option];
    fputs("complete -c llvet -n '__fish_seen_subcommand_from", stdout);
    put_takers(option);
    printf("' %s %s", info->traits & ONE_DASH ? "-o" : "-l", info->name);
    if (info->letter)
        printf(" -s %c", info->letter);
    if (info->argument)
        fputs(info->takes == TAKES_FILE ? " -r" : " -x", stdout);
    if (has_choices(info)) {
        fputs(" -a '", stdout);
        put_choices(info);
        putchar('\'');
    }
    put_fish_summary(info->summary);
}

static void write_fish(void) {
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        printf("complete -c llvet -n __fish_use_subcommand -a %s", command_table[command].name);
        put_fish_summary(command_table[command].summary);
    }
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (option_table[option].commands && !is_second_form(&option_table[option]))
            put_fish_option(option);
    fputs("complete -c llvet -n '__fish_seen_subcommand_from explain' -x -a '", stdout);
    put_rule_names();
    puts("'");
}

static void put_lines(char mark, Text lines) {
    while (lines.size) {
        Text line = text_split(&lines, '\n');
        printf("%c%.*s\n", mark, (int)line.size, line.bytes);
    }
}

/* As a diff from the wrong version to the right one. */
static void put_example(Text wrong, Text right) {
    size_t head = 0, tail = 0, shorter = wrong.size < right.size ? wrong.size : right.size;
    for (size_t i = 0; i < shorter && wrong.bytes[i] == right.bytes[i]; i++)
        head = wrong.bytes[i] == '\n' ? i + 1 : head;
    for (size_t i = 1;
         head + i < shorter && wrong.bytes[wrong.size - i] == right.bytes[right.size - i]; i++)
        tail = wrong.bytes[wrong.size - i] == '\n' ? i - 1 : tail;
    puts("\n```diff");
    put_lines('-', (Text){wrong.bytes + head, wrong.size - head - tail});
    put_lines('+', (Text){right.bytes + head, right.size - head - tail});
    puts("```");
}

static void write_rules(void) {
    puts("# Rules\n\n<!-- Written by `make docs` from ir/diagnostics/rules.def. -->\n\n"
         "An error means that LLVM refuses the file. A warning is llvet's own: LLVM takes the "
         "file, but it is\n"
         "surely a mistake. Each example gives the lines that are wrong (`-`) and right "
         "(`+`);\n`llvet explain RULE` shows both as whole modules.");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        Buffer wrong = {0}, right = {0};
        printf("\n### %s\n(%s) %s\n", rule_name(rule), rule_level_name(rule), rule_summary(rule));
        if (rule_example(rule, false, &wrong) && rule_example(rule, true, &right))
            put_example(buffer_text(&wrong), buffer_text(&right));
        buffer_free(&wrong);
        buffer_free(&right);
    }
}

static const char *highlight_of(const Keyword *word) {
    for (uint32_t opcode = OP_BROKEN + 1; opcode < OPCODE_COUNT; opcode++)
        if (strcmp(word->spelling, opcode_table[opcode].spelling) == 0)
            return "opcodes";
    switch (word->kind) {
    case TOKEN_TYPE:
        return "types";
    case TOKEN_ATTRIBUTE:
    case TOKEN_TYPE_ATTRIBUTE:
    case TOKEN_NUMBER_ATTRIBUTE:
    case TOKEN_FLAG:
    case TOKEN_LINKAGE:
    case TOKEN_VISIBILITY:
    case TOKEN_DLL_STORAGE:
    case TOKEN_UNNAMED_ADDR:
    case TOKEN_CONVENTION:
    case TOKEN_ORDERING:
        return "modifiers";
    default:
        return isupper((unsigned char)*word->spelling) ? "constants" : "keywords";
    }
}

/* A line for each word of any release: its class, and its spelling. */
static void write_words(void) {
    const Keywords *keywords = keywords_get();
    for (const Keyword *word = keywords->entries + 1; word <= keywords->entries + keywords->count;
         word++)
        if (word->space != SPACE_FIELD)
            printf("%s %s\n",
                   word->space == SPACE_PLAIN  ? highlight_of(word)
                   : word->space == SPACE_NODE ? "nodes"
                                               : "records",
                   word->spelling);
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*write)(void);
    } outputs[] = {{"man", write_man},   {"bash", write_bash},   {"zsh", write_zsh},
                   {"fish", write_fish}, {"rules", write_rules}, {"words", write_words}};
    for (size_t i = 0; count == 2 && i < COUNT_OF(outputs); i++)
        if (!strcmp(words[1], outputs[i].name)) {
            outputs[i].write();
            return fflush(stdout) ? EXIT_TROUBLE : EXIT_CLEAN;
        }
    fputs("usage: describe man|bash|zsh|fish|rules|words\n", stderr);
    return EXIT_TROUBLE;
}
