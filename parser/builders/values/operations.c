/* What instructions and constant expressions share: flags, predicates and indices. */
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

/* The flags that LLVM reads one by one, in the order of the table, and each at most once. */
enum { FIXED_ORDER = FLAG_REASSOC - 1 };

static uint32_t flag_mask(const Parser *p, Token word) {
    if (word.kind == TOKEN_FLAG)
        return word.row == NO_ROW ? FLAG_FAST : 1U << word.row;
    uint32_t bit = 0;
    while (!text_is(literal_text(p, word), flag_table[bit].spelling))
        bit++;
    return 1U << bit;
}

/* Fast-math flags come in any order and may repeat, but come before `nneg`. */
static bool may_follow(uint32_t earlier, uint32_t flag) {
    if (flag & FLAG_FAST)
        return !(earlier & FLAG_NNEG);
    return !(earlier & flag) && !(flag & FIXED_ORDER && earlier > flag);
}

Flags build_flag(Parser *p, Flags flags, Token word) {
    uint32_t mask = flag_mask(p, word);
    if (!may_follow(flags.mask, mask))
        flags.irregular |= mask;
    flags.mask |= mask;
    return flags;
}

Flags build_attribute_flag(Parser *p, Token opcode, Token attribute) {
    if (attribute.row == ATTR_NONNULL)
        return (Flags){.mask = FLAG_NONNULL};
    report_foreign_flag(VALIDATOR(p), opcode.row, opcode.loc, attr_table[attribute.row].spelling);
    return NO_FLAGS;
}

uint32_t flags_for(Parser *p, Opcode opcode, Loc loc, Flags flags) {
    uint32_t mask = validate_flags(VALIDATOR(p), opcode, loc, flags.mask);
    if (flags.irregular && mask == flags.mask && opcode != OP_GETELEMENTPTR) {
        const char *flag = first_flag_spelling(flags.irregular);
        parser_report_at(p, range_word(loc, flag), RULE_INSTRUCTION,
                         "the flag '%s' is repeated, or must come earlier", flag);
    }
    return mask & FLAG_INBOUNDS ? mask & ~(uint32_t)FLAG_NUSW : mask;
}

uint8_t predicate_for(Parser *p, Token opcode, Token predicate) {
    Vocabulary vocabulary = opcode.row == OP_ICMP ? WORDS_ICMP : WORDS_FCMP;
    const Word *word = literal_word(p, predicate, vocabulary, RULE_INSTRUCTION);
    return word ? (uint8_t)word->value : 0;
}

uint32_t push_index(Parser *p, Token index) {
    uint64_t number;
    Value value = literal_unsigned(p, index, UINT32_MAX, "the index", &number)
                      ? constant_integer(p->m, I32, (int64_t)number)
                      : broken_value(I32);
    return push_operand(p,
                        (Operand){.value = value, .type = I32, .loc = index.loc, .is_bare = true});
}
