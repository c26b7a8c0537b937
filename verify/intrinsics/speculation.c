/* The rules of llvm.speculative.load, and of the oracle functions that give it its size. */
#include "verify/intrinsics/site.h"

#include <limits.h>

enum { SIZE_ARGUMENT = 2, FIRST_FORWARDED };

static bool is_oracle(const Module *m, const Global *function) {
    return function && attr_set_find_string(m, global_attrs(m, function), "oracle-function");
}

static void check_loaded_type(const IntrinsicCall *s) {
    const Module *m = s->m;
    const Type *type = site_record(s, WHOLE_CALL), *lane = type_get(m, site_lane(s, WHOLE_CALL));
    if (!site_require(s, type->kind == TYPE_BYTE || type->kind == TYPE_VECTOR, WHOLE_CALL,
                      "must return a byte type or a vector"))
        return;
    uint64_t bits = lane->kind == TYPE_POINTER
                        ? type->count * data_layout_pointer(&m->layout, (uint32_t)lane->count)->bits
                        : type_primitive_bits(m, site_type(s, WHOLE_CALL));
    site_require(s, bits >= CHAR_BIT && !(bits & (bits - 1)), WHOLE_CALL,
                 "must return a type whose size in bytes is a power of two");
}

static void check_oracle(const IntrinsicCall *s, const Global *oracle) {
    const Module *m = s->m;
    const Type *type = type_get(m, oracle->value_type);
    AttrSetId attrs = global_attrs(m, oracle);
    Effects allowed = effects_with(0, MEMLOC_ARGMEM, ACCESS_READ);
    site_require(s, is_oracle(m, oracle), SIZE_ARGUMENT,
                 "must have the attribute \"oracle-function\"");
    site_require(
        s,
        attr_set_has(m, attrs, ATTR_NOUNWIND) && attr_set_has(m, attrs, ATTR_NOSYNC) &&
            attr_set_has(m, attrs, ATTR_WILLRETURN) && !(attr_set_effects(m, attrs) & ~allowed),
        SIZE_ARGUMENT, "must be nounwind, nosync and willreturn, and at most memory(argmem: read)");
    if (!site_require(s, type->element.id == ID_I64 && !(type->flags & TYPE_VARARG), SIZE_ARGUMENT,
                      "must return i64, and cannot be variadic") ||
        !site_require(s, type->members.count == s->count - FIRST_FORWARDED, WHOLE_CALL,
                      "must pass one argument for each parameter of its oracle function"))
        return;
    for (int i = FIRST_FORWARDED; i < (int)s->count; i++)
        site_require(s,
                     site_type(s, i).id == type_member(m, type, (uint32_t)i - FIRST_FORWARDED).id,
                     i, "differs in type from that parameter of the oracle function");
}

void check_speculative_load(const IntrinsicCall *s) {
    check_loaded_type(s);
    if (!site_require(s, s->count > SIZE_ARGUMENT, WHOLE_CALL,
                      "needs a third argument: an i64 size or an oracle function"))
        return;
    const Global *oracle = value_function(s->m, site_value(s, SIZE_ARGUMENT));
    if (oracle)
        check_oracle(s, oracle);
    else if (site_require(s, site_type(s, SIZE_ARGUMENT).id == ID_I64, SIZE_ARGUMENT,
                          "must be an i64 size or an oracle function"))
        site_require(s, s->count == FIRST_FORWARDED, FIRST_FORWARDED,
                     "is not allowed after an i64 size");
}

/* `at` is where the use is reported; a use inside a constant has no position of its own. */
static void refuse_oracle_use(Verifier *v, const bool *oracles, Value used, const Loc *at) {
    if (value_kind(used) != VALUE_GLOBAL || !oracles[value_index(used)] ||
        release_allows(v, FEATURE_UNCHECKED_ORACLE))
        return;
    const Global *oracle = value_global(v->m, used);
    report(v, at ? *at : oracle->loc, RULE_INTRINSIC,
           "the oracle function %s can be used only as argument 3 of llvm.speculative.load",
           show_global(v, oracle));
}

static void check_oracle_uses(Verifier *v, const bool *oracles) {
    const Module *m = v->m;
    for (uint32_t i = 1; i < m->insts.count; i++) {
        const Inst *inst = &m->insts.items[i];
        bool is_load = inst_intrinsic(m, inst) == INTRINSIC_SPECULATIVE_LOAD;
        for (uint32_t at = 0; !opcode_is_record(inst->opcode) && at < inst->operands.count; at++) {
            Loc loc = inst_operand_loc(m, inst, at);
            if (!is_load || at != SIZE_ARGUMENT + 1)
                refuse_oracle_use(v, oracles, inst_operand(m, inst, at), &loc);
        }
    }
    for (uint32_t i = 1; i < m->constants.count; i++) {
        const Constant *constant = &m->constants.items[i];
        for (uint32_t at = 0;
             constant->kind != CONST_BLOCKADDRESS && at < constant_operand_count(constant); at++)
            refuse_oracle_use(v, oracles, constant_operand(m, constant, at), NULL);
    }
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *global = &m->globals.items[i];
        for (size_t at = 0; at < GLOBAL_OPERAND_COUNT; at++)
            refuse_oracle_use(v, oracles, global->operands[at], &global->loc);
    }
}

void check_oracle_functions(Verifier *v) {
    const Module *m = v->m;
    bool *oracles = NULL;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *function = &m->globals.items[i];
        if (function->kind != GLOBAL_FUNCTION || !is_oracle(m, function))
            continue;
        oracles = oracles ? oracles : memory_zeroed(m->globals.count, sizeof *oracles);
        oracles[i] = true;
        if (function->linkage != LINKAGE_INTERNAL && function->linkage != LINKAGE_PRIVATE &&
            !release_allows(v, FEATURE_UNCHECKED_ORACLE))
            report(v, function->loc, RULE_INTRINSIC,
                   "the oracle function %s must have internal or private linkage",
                   show_global(v, function));
    }
    if (oracles)
        check_oracle_uses(v, oracles);
    free(oracles);
}
