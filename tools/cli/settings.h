/* What the options of a .llvetrc and of the command line come to, for one file. */
#ifndef TOOLS_CLI_SETTINGS_H
#define TOOLS_CLI_SETTINGS_H

#include "ir/language/release.h"
#include "ir/support/glob_index.h"
#include "tools/cli/options.h"

/* In the order of the option's choices. */
typedef enum { FORMAT_FULL, FORMAT_SHORT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB } Format;
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct Baseline Baseline;

typedef struct {
    bool has[OPTION_COUNT];
    const char *argument[OPTION_COUNT]; /* the last that each was given, or NULL */
    Format format;
    ColorChoice color;
    unsigned max_errors, jobs;
    unsigned release; /* from --llvm, or RELEASE_ANY */
    RuleSet selected, ignored;
    RuleSet opted;   /* the opt-in rules that are on */
    RuleSet failing; /* the warnings that fail the run */
    const char *output, *stdin_name;
    const Baseline *baseline;        /* or NULL */
    const GivenList *config, *given; /* for the options that add up; either may be NULL */
} Settings;

/* The defaults, then `config`, then `given`. The lists must outlive the result, and either may be
 * NULL. This reads no file, so there is no baseline: config.h gives whole settings. */
Settings settings_make(const GivenList *config, const GivenList *given);
/* Whether --select and --ignore let a warning through. */
bool settings_show_warning(const Settings *settings, Rule rule);
/* Whether a diagnostic that is shown fails the run. */
bool settings_fail_on(const Settings *settings, const Diagnostic *diagnostic);

/* The patterns of --known-intrinsics. */
typedef struct {
    VECTOR(Text) globs;
    GlobIndex index;
} KnownIntrinsics;

KnownIntrinsics known_intrinsics_gather(const Settings *settings);
/* The name is given without its @. */
bool known_intrinsics_cover(const KnownIntrinsics *known, Text name);
void known_intrinsics_free(KnownIntrinsics *known);

#endif
