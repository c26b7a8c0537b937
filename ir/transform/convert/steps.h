/* The table of conversion steps, and which releases each applies to. */
#ifndef IR_TRANSFORM_CONVERT_STEPS_H
#define IR_TRANSFORM_CONVERT_STEPS_H

#include "ir/language/release.h"

typedef enum {
#define HEADING(text)
#define STEP(id, ...) STEP_##id,
#include "ir/transform/convert/steps.def"
    STEP_COUNT
} Step;

typedef enum {
    ACTION_RESPELT,  /* says the same in other words */
    ACTION_DROPPED,  /* was a promise or a hint, or a detail of debug info */
    ACTION_WIDENED,  /* now promises less */
    ACTION_EXPANDED, /* is done by other instructions or types */
    ACTION_REFUSED,
} Action;

/* Which table a step's row is in. */
typedef enum {
    TIE_ANY, /* none: the step looks at the module in every conversion */
    TIE_EACH,
    TIE_FEATURE,
    TIE_RULE,
    TIE_ATTRIBUTE,
    TIE_FLAG,
    TIE_OPCODE,
    TIE_TYPE,
    TIE_WORD,
    TIE_NODE,
    TIE_FIELD,
    TIE_KIND,
    TIE_MISSING, /* the intrinsic's */
    TIE_MISFIT,  /* the same, but the step looks at the signature in every conversion */
} Tie;

/* The row of TIE_EACH. */
typedef enum {
    EACH_ATTRIBUTES,
    EACH_FLAGS,
    EACH_EXPRESSIONS,
    EACH_CONVENTIONS,
    EACH_ATOMIC_OPERATIONS,
    EACH_LAYOUTS,
    EACH_FIELDS,
    EACH_DWARF_NAMES,
    EACH_DEBUG_WORDS,
    EACH_OPERATIONS,
    EACH_KINDS,
} Family;

typedef struct {
    Action action;
    Tie tie;
    uint32_t row;
    uint32_t group;     /* the Vocabulary of a word, or the NodeKind of a field */
    uint32_t intrinsic; /* of a row of calls.def */
    const char *what, *becomes;
} StepInfo;

extern const StepInfo step_table[STEP_COUNT];

/* ALWAYS for a step that has no single row. */
Releases step_releases(Step step);
bool step_applies(Step step, unsigned release);
/* The step that is tied to this row, or else `fallback`. */
Step step_for(Tie tie, uint32_t row, Step fallback);

const char *action_name(Action action);
/* Appends the thing that the step deals with. `subject` says which row of a family, or is NULL. */
void step_describe(Buffer *out, Step step, const char *subject);

#endif
