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
    ACTION_REWRITTEN, /* keeps its meaning in another form */
    ACTION_DROPPED,   /* was a promise or a hint, or a detail of debug info */
    ACTION_WIDENED,   /* now promises less */
    ACTION_EXPANDED,  /* is done by other instructions or types */
    ACTION_REFUSED,
} Action;

/* Which table a step's row is in. */
typedef enum {
    TABLE_ANY, /* none: the step looks at the module in every conversion */
    TABLE_EACH,
    TABLE_FEATURE,
    TABLE_RULE,
    TABLE_ATTRIBUTE,
    TABLE_FLAG,
    TABLE_OPCODE,
    TABLE_TYPE,
    TABLE_WORD,
    TABLE_NODE,
    TABLE_FIELD,
    TABLE_KIND,
    TABLE_MISSING,   /* the intrinsic's */
    TABLE_SIGNATURE, /* the same, but the step looks at the signature in every conversion */
} StepTable;

/* The row of TABLE_EACH. */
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
    StepTable table;
    uint32_t row;
    uint32_t group;     /* the Vocabulary of a word, or the NodeKind of a field */
    uint32_t intrinsic; /* of a row of calls.def */
    const char *what, *becomes;
} StepInfo;

extern const StepInfo step_table[STEP_COUNT];

/* ALWAYS for a step that has no single row. */
Releases step_releases(Step step);
bool step_applies(Step step, unsigned release);
/* The step for this row, or else `fallback`. */
Step step_for(StepTable table, uint32_t row, Step fallback);

const char *action_name(Action action);
/* Appends the thing that the step deals with. `subject` says which row of a family, or is NULL. */
void step_describe(Buffer *out, Step step, const char *subject);

#endif
