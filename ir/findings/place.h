/* Where a finding points. The module keeps one offset for each entity and operand, and no more, so
 * that a clean file pays nothing for carets. A check names what it means from such an anchor, and
 * lexer/locate.h, the one reader of the source for this purpose, turns that into a range. */
#ifndef IR_FINDINGS_PLACE_H
#define IR_FINDINGS_PLACE_H

#include "ir/support/source.h"

typedef enum {
    AIM_TOKEN,   /* the token at the anchor */
    AIM_OPERAND, /* a type and value, as in `ptr noundef %p`: to the next `,` or `)` */
    AIM_VALUE,   /* the last token of that operand: `%p` */
    AIM_OPCODE,  /* the first word of an instruction, past any `%name =` */
    AIM_WORD,    /* the first token on the anchor's line, from the anchor on, spelt `word` */
    AIM_FIELD,   /* the label `word:` of the node that starts at the anchor */
    AIM_EXACT,   /* the bytes from `loc` to `end`; every place is this once it is located */
} Aim;

/* If what is aimed at is not there, a finding or note falls back on the token at the anchor. */
typedef struct {
    Loc loc, end;
    Aim aim;
    const char *word, *synonym; /* these outlive the finding; `synonym` may be NULL */
} Place;

static inline Place place_token(Loc loc) {
    return (Place){.loc = loc, .aim = AIM_TOKEN};
}

static inline Place place_operand(Loc loc) {
    return (Place){.loc = loc, .aim = AIM_OPERAND};
}

static inline Place place_value(Loc operand) {
    return (Place){.loc = operand, .aim = AIM_VALUE};
}

static inline Place place_opcode(Loc instruction) {
    return (Place){.loc = instruction, .aim = AIM_OPCODE};
}

static inline Place place_word(Loc from, const char *word) {
    return (Place){.loc = from, .aim = AIM_WORD, .word = word};
}

static inline Place place_field(Loc node, const char *label) {
    return (Place){.loc = node, .aim = AIM_FIELD, .word = label};
}

static inline Place place_range(Loc start, Loc end) {
    return (Place){.loc = start, .end = end, .aim = AIM_EXACT};
}

#endif
