/* Where a diagnostic points. The module keeps one offset for each entity and operand, and no more,
 * so that a clean file pays nothing for carets. A check names what it means from such an anchor,
 * and lexer/locate.h turns that into a range. */
#ifndef IR_DIAGNOSTICS_SOURCE_RANGE_H
#define IR_DIAGNOSTICS_SOURCE_RANGE_H

#include "ir/support/source.h"

typedef enum {
    RANGE_TOKEN,   /* the token at the anchor */
    RANGE_OPERAND, /* a type and value, as in `ptr noundef %p`: to the next `,` or `)` */
    RANGE_VALUE,   /* the last token of that operand: `%p` */
    RANGE_OPCODE,  /* the first word of an instruction, past any `%name =` */
    RANGE_WORD,    /* the first token on the anchor's line, from the anchor on, spelt `word` */
    RANGE_FIELD,   /* the label `word:` of the node that starts at the anchor */
    RANGE_EXACT,   /* the bytes from `loc` to `end`; every place is this once it is located */
} RangeKind;

/* If what is aimed at is not there, a diagnostic or note falls back on the token at the anchor. */
typedef struct {
    Loc loc, end;
    RangeKind kind;
    const char *word, *synonym; /* these outlive the diagnostic; `synonym` may be NULL */
} SourceRange;

static inline SourceRange range_token(Loc loc) {
    return (SourceRange){.loc = loc, .kind = RANGE_TOKEN};
}

static inline SourceRange range_operand(Loc loc) {
    return (SourceRange){.loc = loc, .kind = RANGE_OPERAND};
}

static inline SourceRange range_value(Loc operand) {
    return (SourceRange){.loc = operand, .kind = RANGE_VALUE};
}

static inline SourceRange range_opcode(Loc instruction) {
    return (SourceRange){.loc = instruction, .kind = RANGE_OPCODE};
}

static inline SourceRange range_word(Loc from, const char *word) {
    return (SourceRange){.loc = from, .kind = RANGE_WORD, .word = word};
}

static inline SourceRange range_field(Loc node, const char *label) {
    return (SourceRange){.loc = node, .kind = RANGE_FIELD, .word = label};
}

static inline SourceRange range_between(Loc start, Loc end) {
    return (SourceRange){.loc = start, .end = end, .kind = RANGE_EXACT};
}

#endif
