/* The command line and .llvetrc, read into settings. */
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include "ir/language/release.h"

#include <stdio.h>

#define LLVET_VERSION "0.1.0"

typedef enum { EXIT_CLEAN, EXIT_FINDINGS, EXIT_TROUBLE } Status;

static inline Status status_worst(Status a, Status b) {
    return a > b ? a : b;
}

typedef enum {
#define COMMAND(id, ...) COMMAND_##id,
#define OPTION(...)
#include "tools/cli/options.def"
    COMMAND_COUNT
} Command;

typedef enum {
#define COMMAND(...)
#define OPTION(id, ...) OPTION_##id,
#include "tools/cli/options.def"
    OPTION_COUNT
} Option;

typedef struct {
    const char *name, *operands, *summary;
} CommandInfo;

typedef struct {
    const char *name, *argument, *summary;
    unsigned commands; /* a bit for each */
    char letter;
    bool in_config;
} OptionInfo;

extern const CommandInfo command_table[COMMAND_COUNT];
extern const OptionInfo option_table[OPTION_COUNT];

/* In the order of the option's choices. */
typedef enum { FORMAT_FULL, FORMAT_SHORT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB } Format;
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

/* One option as given. */
typedef struct {
    Option option;
    const char *argument;
} Given;

typedef VECTOR(Given) GivenList;

typedef struct {
    bool has[OPTION_COUNT];
    const char *argument[OPTION_COUNT]; /* the last that each was given, or NULL */
    Format format;
    ColorChoice color;
    unsigned max_errors, jobs;
    Dialect dialect;
    RuleSet selected, ignored;
    RuleSet opted; /* the opt-in rules that are on */
    const char *output, *stdin_name;
} Settings;

/* Reads the options after `words[0]`, and moves the operands to the end. Returns the place of the
 * first operand; or -1 after a message, which names `config` unless that is NULL. */
int options_read(Command command, const char *config, int count, char **words, GivenList *given);
/* The defaults, then `config`, then `given`. Either list may be NULL. */
Settings settings_make(const GivenList *config, const GivenList *given);
/* As `--name=ARGUMENT` or `-j N`. */
void option_spell(Buffer *out, Option option);
/* With COMMAND_COUNT, of the whole program. */
void options_help(FILE *stream, Command command);

#endif
