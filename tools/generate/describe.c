/* describe man|bash|zsh|fish|rules: writes the manual page, a shell's completions or docs/rules.md
 * from the tables of commands, options and rules. */
#include "tools/report/explanations.h"
#include "tools/report/formats.h"

static bool takes(Command command, Option option) {
    return option_table[option].commands >> command & 1;
}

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

/* Whether the argument is one of some words, which are then written with spaces between them. */
static bool has_choices(const OptionInfo *info) {
    return info->argument &&
           (strchr(info->argument, '|') || !strcmp(info->argument, "RULES") || info->letter == 'W');
}

static void put_choices(const OptionInfo *info) {
    if (!strcmp(info->argument, "RULES"))
        put_rule_names();
    else
        put_replacing(info->argument, '|', " ");
}

static void write_man(void) {
    puts(".TH LLVET 1 \"\" \"llvet " LLVET_VERSION
         "\"\n.SH NAME\nllvet \\- parse, verify and print textual LLVM IR\n.SH SYNOPSIS\n"
         ".B llvet\n[\\fICOMMAND\\fR] [\\fIOPTION\\fR...] \\fIPATH\\fR...\n.SH DESCRIPTION\n"
         "llvet gives LLVM's verdict on .ll files, and shows every mistake at its line.\n"
         "A PATH is a file, a folder to search for *.ll, or \\- for standard input.\nThe default "
         "command is check.\n.SH COMMANDS");
    for (Command command = 0; command < COMMAND_COUNT; command++)
        printf(".TP\n\\fB%s\\fR %s\n%s\n", command_table[command].name,
               command_table[command].operands, command_table[command].summary);
    puts(".SH OPTIONS");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        Buffer spelling = {0};
        option_spell(&spelling, option);
        fputs(".TP\n.B ", stdout);
        put_replacing(buffer_string(&spelling), '-', "\\-");
        printf("\n%s.\nFor:", option_table[option].summary);
        for (Command command = 0; command < COMMAND_COUNT; command++)
            if (takes(command, option))
                printf(" %s", command_table[command].name);
        puts(".");
        buffer_free(&spelling);
    }
    puts(".SH EXIT STATUS\n.TP\n0\nNo error and no difference.\n.TP\n1\nThe input has an error or "
         "passes a limit, or a difference was found.\n"
         ".TP\n2\nWrong usage, a file that cannot be read or written, no memory left, or no file "
         "found.\n"
         ".SH FILES\nThe nearest\n.I .llvetrc\nabove a file holds default options, one on each "
         "line.\n"
         ".SH COMMENTS\n\"; llvet: ignore[RULES]\" silences warnings on its line or, standing "
         "alone, on the next.\n"
         "ignore\\-file does so everywhere, and expect requires a finding.");
}

static void put_bash_words(Command command) {
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_table[option];
        if (takes(command, option) && info->name)
            printf(" --%s", info->name);
        else if (takes(command, option))
            printf(" -%c%s", info->letter, info->argument);
    }
}

static void write_bash(void) {
    puts("_llvet() {\n  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} "
         "words=\n"
         "  [[ $word == = ]] && word=\n  [[ $before == = ]] && "
         "before=${COMP_WORDS[COMP_CWORD-2]}\n  case $before in");
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (has_choices(&option_table[option]) && option_table[option].name) {
            printf("    --%s) words='", option_table[option].name);
            put_choices(&option_table[option]);
            puts("' ;;");
        }
    fputs("    explain) words='", stdout);
    put_rule_names();
    puts("' ;;\n  esac\n  [[ $word == -* ]] && case ${COMP_WORDS[1]} in");
    for (Command command = COMMAND_COUNT; command--;) {
        printf("    %s) words='", command == COMMAND_CHECK ? "*" : command_table[command].name);
        put_bash_words(command);
        puts("' ;;");
    }
    fputs("  esac\n  ((COMP_CWORD == 1)) && words+=' --version", stdout);
    for (Command command = 0; command < COMMAND_COUNT; command++)
        printf(" %s", command_table[command].name);
    puts("'\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\ncomplete -o "
         "default -F _llvet llvet");
}

static void put_zsh_option(const OptionInfo *info) {
    if (info->name)
        printf(" \\\n    '*--%s%s[%s]", info->name, info->argument ? "=" : "", info->summary);
    else
        printf(" \\\n    '-%c-[%s]", info->letter, info->summary);
    if (has_choices(info)) {
        fputs(":value:(", stdout);
        put_choices(info);
        putchar(')');
    } else if (info->argument) {
        fputs(strcmp(info->argument, "N") ? ":path:_files" : ":number:", stdout);
    }
    putchar('\'');
}

static void write_zsh(void) {
    fputs("#compdef llvet\nif ((CURRENT == 2)); then\n  _alternative 'files:file:_files' "
          "'commands:command:(",
          stdout);
    for (Command command = 0; command < COMMAND_COUNT; command++)
        printf("%s%s", command ? " " : "", command_table[command].name);
    puts(")'\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (Command command = COMMAND_COUNT; command--;) {
        printf("  %s) _arguments", command == COMMAND_CHECK ? "*" : command_table[command].name);
        for (Option option = 0; option < OPTION_COUNT; option++)
            if (takes(command, option))
                put_zsh_option(&option_table[option]);
        fputs(command == COMMAND_EXPLAIN ? " ':rule:(" : " '*:file:_files' ;;\n", stdout);
        if (command == COMMAND_EXPLAIN) {
            put_rule_names();
            puts(")' ;;");
        }
    }
    puts("esac");
}

static void put_fish_option(Option option) {
    const OptionInfo *info = &option_table[option];
    fputs("complete -c llvet -n '__fish_seen_subcommand_from", stdout);
    for (Command command = 0; command < COMMAND_COUNT; command++)
        if (takes(command, option))
            printf(" %s", command_table[command].name);
    printf("' -d '%s'%s", info->summary, has_choices(info) ? " -x" : info->argument ? " -r" : "");
    if (info->name)
        printf(" -l %s", info->name);
    if (info->letter)
        printf(" -s %c", info->letter);
    if (has_choices(info)) {
        fputs(" -a '", stdout);
        put_choices(info);
        putchar('\'');
    }
    putchar('\n');
}

static void write_fish(void) {
    for (Command command = 0; command < COMMAND_COUNT; command++)
        printf("complete -c llvet -n __fish_use_subcommand -a %s -d '%s'\n",
               command_table[command].name, command_table[command].summary);
    for (Option option = 0; option < OPTION_COUNT; option++)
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
    puts("# Rules\n\n<!-- Written by `make docs` from ir/findings/rules.def. -->\n\n"
         "An error means that LLVM refuses the file. A warning is llvet's own: LLVM takes the "
         "file, but it is\n"
         "surely a mistake. Each example gives the lines that are wrong (`-`) and right "
         "(`+`);\n`llvet explain RULE` shows both as whole modules.");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        Buffer wrong = {0}, right = {0};
        printf("\n### %s\n(%s) %s\n", rule_name(rule), severity_name(rule_severity(rule)),
               rule_summary(rule));
        if (rule_example(rule, false, &wrong) && rule_example(rule, true, &right))
            put_example(buffer_text(&wrong), buffer_text(&right));
        buffer_free(&wrong);
        buffer_free(&right);
    }
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*write)(void);
    } outputs[] = {{"man", write_man},
                   {"bash", write_bash},
                   {"zsh", write_zsh},
                   {"fish", write_fish},
                   {"rules", write_rules}};
    for (size_t i = 0; count == 2 && i < COUNT_OF(outputs); i++)
        if (!strcmp(words[1], outputs[i].name)) {
            outputs[i].write();
            return fflush(stdout) ? EXIT_TROUBLE : EXIT_CLEAN;
        }
    fputs("usage: describe man|bash|zsh|fish|rules\n", stderr);
    return EXIT_TROUBLE;
}
