/* The tables of commands and options, and the reading of words into options. Nothing here prints.
 */
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include "ir/diagnostics/diagnostic.h"

#define LLVET_VERSION "0.1.0"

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

enum { ANY_NUMBER = INT32_MAX };

/* The traits, which options.def explains. */
enum { IN_CONFIG = 1, ONE_DASH = 2 };

typedef struct {
    const char *name, *operands;
    int least, most;
    const char *summary;
} CommandInfo;

typedef enum {
    TAKES_NONE,
    TAKES_CHOICE,
    TAKES_NUMBER,
    TAKES_POSITIVE,
    TAKES_RULES,
    TAKES_FILE,
    TAKES_TEXT,
} Takes;

typedef struct {
    const char *name;
    char letter;
    Takes takes;
    const char *argument;
    unsigned commands; /* a bit for each */
    unsigned traits;
    const char *summary;
} OptionInfo;

extern const CommandInfo command_table[COMMAND_COUNT];
extern const OptionInfo option_table[OPTION_COUNT];

static inline bool command_takes(Command command, Option option) {
    return option_table[option].commands >> command & 1;
}

static inline const char *option_dashes(Option option) {
    return option_table[option].traits & ONE_DASH ? "-" : "--";
}

/* One option as given. */
typedef struct {
    Option option;
    const char *argument;
    const char *folder; /* the real path of the folder of its .llvetrc, or NULL */
} Given;

typedef VECTOR(Given) GivenList;

/* Reads the options after `words[0]`, and moves the operands to the end. Returns the place of the
 * first operand; or -1, with the reason in `problem`. Only one thread may call it at a time. */
int options_read(Command command, bool in_config, int count, char **words, GivenList *given,
                 Buffer *problem);
/* The place of an argument among the option's choices, or -1. */
int option_choice(Given given);
/* As `--name=ARGUMENT` or `-j, --jobs=N`. */
void option_spell(Buffer *out, Option option);
/* With COMMAND_COUNT, of the whole program. */
void options_help(Buffer *out, Command command);

/* The program's exit statuses. */
typedef enum { EXIT_CLEAN, EXIT_DIAGNOSTICS, EXIT_TROUBLE } Status;

static inline Status status_worst(Status a, Status b) {
    return a > b ? a : b;
}

#endif
