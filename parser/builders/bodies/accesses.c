/* alloca, and the instructions that access memory, with their clauses and default alignments. */
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

#include <inttypes.h>

enum {
    RANK_COUNT = 1,
    RANK_SCOPE,
    RANK_ORDERING,
    RANK_FAILURE_ORDERING,
    RANK_PROVENANCE,
    RANK_ALIGN,
    RANK_ADDRESS_SPACE,
};

static const char *opcode_name(const Parser *p) {
    return opcode_table[p->inst.opcode].spelling;
}

void build_alloca(Parser *p, Token opcode, Flags flags, TypeAt type) {
    open_instruction(p, opcode, flags, type_pointer_to(p->m, type.id, 0));
    p->inst.element_type = type.id;
    p->statement.accessed = type;
    validate_type_role(VALIDATOR(p), type, ROLE_ALLOCATED);
}

void build_alloca_count(Parser *p, Operand count) {
    if (clause_in_order(p, (Token){.loc = count.loc}, RANK_COUNT))
        add_operand(p, count);
}

void build_alloca_space(Parser *p, Token space) {
    clause_in_order(p, space, RANK_ADDRESS_SPACE);
    p->inst.type = type_pointer_to(p->m, p->inst.element_type, (uint32_t)space.number);
}

/* For an instruction that states no alignment. */
NEVER_INLINE static void imply_align(Parser *p) {
    TypeAt type = p->statement.accessed;
    if (!release_has(p->m->release, FEATURE_ALIGN_ALWAYS_PRINTED)) {
        /* The type or the data layout may come further down: see finish_alignments. */
        p->inst.align = align_from_bytes(1);
        if (p->inst.opcode != OP_CMPXCHG && p->inst.opcode != OP_ATOMICRMW)
            p->inst.detail = ALIGN_IMPLIED;
        return;
    }
    if (!type_measure(p->m, type.id) ||
        align_bytes(implied_align(p->m, p->inst.opcode, type.id)) > OLD_MOST_ALIGN_BYTES)
        p->m->built_otherwise |=
            ALL_RELEASES & ~release_set_of(feature_releases(FEATURE_ALIGN_ALWAYS_PRINTED));
    if (!validate_sized(VALIDATOR(p), type, opcode_name(p)) ||
        (p->scope.is_verbatim && !p->m->layout_string.id))
        return;
    Align align = p->inst.align = implied_align(p->m, p->inst.opcode, type.id);
    bool is_old_limit =
        align_bytes(align) > OLD_MOST_ALIGN_BYTES &&
        !release_query(p->m, feature_releases(FEATURE_HUGE_ALIGNMENT), p->diagnostics);
    uint64_t limit = is_old_limit ? OLD_MOST_ALIGN_BYTES : MOST_ALIGN_BYTES;
    if (align_bytes(align) > limit)
        diagnostic_help(parser_fail(p, type.loc, RULE_INSTRUCTION,
                                    "%s is aligned to %" PRIu64 " bytes, but the limit is %" PRIu64,
                                    show_type(p, type.id), align_bytes(align), limit),
                        "state a smaller alignment with ', align N'");
}

void finish_alloca(Parser *p) {
    if (p->m->operands.count == p->inst.operands.first) {
        if (!p->scope.one.id)
            p->scope.one = constant_integer(p->m, I32, 1);
        add_operand(p, (Operand){.value = p->scope.one, .loc = p->inst.loc});
    }
    if (!p->inst.align && !p->statement.failed)
        imply_align(p);
}

void build_load(Parser *p, Token opcode, Flags flags, TypeAt type, Operand address) {
    open_instruction(p, opcode, flags, type.id);
    p->statement.accessed = type;
    validate_result_type(VALIDATOR(p), OP_LOAD, type);
    add_operand(p, address);
}

void build_store(Parser *p, Token opcode, Flags flags, Operand value, Operand address) {
    open_instruction(p, opcode, flags, TYPE_OF(TYPE_VOID));
    p->statement.accessed = (TypeAt){value.type, value.loc};
    add_operand(p, value);
    add_operand(p, address);
}

void build_cmpxchg(Parser *p, Token opcode, Flags flags, Operand address, Operand expected,
                   Operand replacement) {
    open_instruction(p, opcode, flags, type_struct(p->m, (TypeId[]){expected.type, I1}, 2, false));
    p->statement.accessed = (TypeAt){expected.type, expected.loc};
    add_operand(p, address);
    add_operand(p, expected);
    add_operand(p, replacement);
}

void build_atomicrmw(Parser *p, Token opcode, Flags flags, Token operation, Operand address,
                     Operand value) {
    const Word *word = literal_word(p, operation, WORDS_RMW, RULE_ATOMIC);
    open_instruction(p, opcode, flags, value.type);
    p->statement.accessed = (TypeAt){value.type, value.loc};
    p->statement.failed |= !word;
    p->inst.detail = word ? (uint8_t)word->value : 0;
    add_operand(p, address);
    add_operand(p, value);
}

static bool is_load_or_store(const Parser *p) {
    return p->inst.opcode == OP_LOAD || p->inst.opcode == OP_STORE;
}

static void report_provenance_position(Parser *p, Loc loc) {
    diagnostic_help(parser_fail(p, loc, RULE_PROV_POSITION, "ptr_provenance is out of place"),
                    "it comes once, after the address and any ordering, and before 'align'");
}

/* Whether a part of the ordering may appear here. */
static bool admit_atomicity(Parser *p, Token word, unsigned rank) {
    if (p->statement.failed)
        return false;
    if (is_load_or_store(p) && !(p->inst.flags & FLAG_ATOMIC))
        diagnostic_help(parser_fail(p, word.loc, RULE_ATOMIC,
                                    "found '%s' on a %s that is not atomic",
                                    show_token(p, word.loc), opcode_name(p)),
                        "write '%s atomic', or remove the ordering", opcode_name(p));
    else if (p->statement.rank == RANK_PROVENANCE)
        report_provenance_position(p, p->statement.last_clause.loc);
    else
        p->statement.failed = !clause_in_order(p, word, rank);
    return !p->statement.failed;
}

void build_sync_scope(Parser *p, Token keyword, Token scope) {
    if (admit_atomicity(p, keyword, RANK_SCOPE))
        p->inst.sync_scope = literal_string(p, scope);
}

void build_ordering(Parser *p, Token ordering) {
    enum { ORDERING_MASK = 0xF }; /* the width of the two fields */
    bool is_second = p->inst.opcode == OP_CMPXCHG && p->inst.ordering;
    unsigned value = word_at(ordering.row)->value;
    if (!admit_atomicity(p, ordering, is_second ? RANK_FAILURE_ORDERING : RANK_ORDERING))
        return;
    if (is_second)
        p->inst.failure_ordering = value & ORDERING_MASK;
    else
        p->inst.ordering = value & ORDERING_MASK;
}

void build_provenance(Parser *p, Token keyword, Operand provenance) {
    if (!require_feature(p, FEATURE_PTR_PROVENANCE, keyword.loc))
        return;
    if (!is_load_or_store(p)) {
        diagnostic_help(parser_fail(p, keyword.loc, RULE_PROV_POSITION,
                                    "found ptr_provenance on %s, but only load and store take it",
                                    opcode_name(p)),
                        "pass it the result of llvm.experimental.ptr.provenance as its address");
    } else if (p->statement.rank >= RANK_PROVENANCE) {
        report_provenance_position(p, keyword.loc);
    } else {
        clause_in_order(p, keyword, RANK_PROVENANCE);
        add_operand(p, provenance);
    }
}

void build_access_align(Parser *p, Token keyword, Token bytes) {
    /* On an access LLVM takes a repeat, and keeps the last. */
    if (p->inst.opcode == OP_FENCE)
        parser_fail(p, keyword.loc, RULE_ATOMIC, "a fence has no alignment");
    else if (p->statement.rank != RANK_ALIGN || p->inst.opcode == OP_ALLOCA)
        clause_in_order(p, keyword, RANK_ALIGN);
    if (p->inst.opcode == OP_CMPXCHG || p->inst.opcode == OP_ATOMICRMW)
        require_feature(p, FEATURE_ATOMIC_ALIGN, keyword.loc);
    p->inst.align = literal_align(p, bytes);
    p->statement.failed |= !p->inst.align;
}

void finish_access(Parser *p) {
    bool is_atomic = !is_load_or_store(p) || p->inst.flags & FLAG_ATOMIC;
    if (!p->statement.failed && (!is_atomic || validate_atomicity(VALIDATOR(p), &p->inst)) &&
        !p->inst.align && p->inst.opcode != OP_FENCE)
        imply_align(p);
}
