/* Special rules of the intrinsics for AMD's GPUs. */
#include "verify/attributes/attributes.h"
#include "verify/intrinsics/site.h"

enum { SPACE_GLOBAL = 1, SPACE_CONSTANT = 4, LAST_RESERVED_SPACE = 9 };

static bool is_inreg(const IntrinsicCall *s, int argument) {
    return call_param_attr(s->m, s->inst, (uint32_t)argument, ATTR_INREG);
}

static bool is_chain_convention(uint32_t convention) {
    return convention == CC_AMDGPU_CS_CHAIN || convention == CC_AMDGPU_CS_CHAIN_PRESERVE;
}

static bool is_unreachable(const Module *m, const Inst *inst) {
    return inst->opcode == OP_UNREACHABLE || inst->opcode == OP_BROKEN ||
           inst_intrinsic(m, inst) == INTRINSIC_AMDGCN_UNREACHABLE;
}

static bool can_chain(Verifier *v, uint32_t convention) {
    static const uint32_t graphics[] = {CC_AMDGPU_ES, CC_AMDGPU_GS, CC_AMDGPU_HS, CC_AMDGPU_LS,
                                        CC_AMDGPU_VS};
    for (size_t i = 0; i < COUNT_OF(graphics); i++)
        if (convention == graphics[i])
            return release_allows(v, FEATURE_CHAIN_FROM_GRAPHICS);
    return convention == CC_AMDGPU_CS || is_chain_convention(convention);
}

static void check_chain(const IntrinsicCall *s) {
    enum { SCALARS = 2, VECTORS, FLAGS };
    const Inst *next = inst_next(s->v, s->inst);
    site_require(s, can_chain(s->v, s->v->function->convention), WHOLE_CALL,
                 "is in a function whose calling convention cannot chain");
    if (!release_allows(s->v, FEATURE_UNCHECKED_CHAIN_REGISTERS)) {
        site_require(s, is_inreg(s, SCALARS), SCALARS,
                     "is for scalar registers, and must be 'inreg'");
        site_require(s, !is_inreg(s, VECTORS), VECTORS,
                     "is for vector registers, and cannot be 'inreg'");
    }
    if (!release_allows(s->v, FEATURE_UNCHECKED_CHAIN_FLAGS))
        site_require_flag(s, FLAGS);
    site_require(
        s, (next && is_unreachable(s->m, next)) || release_allows(s->v, FEATURE_CODE_AFTER_CHAIN),
        WHOLE_CALL, "must be followed by unreachable");
}

static bool require_parameter(const IntrinsicCall *s, int argument, bool wants_inreg) {
    const Global *function = s->v->function;
    Value value = site_value(s, argument);
    bool fits = value_kind(value) == VALUE_ARGUMENT &&
                attr_set_has(s->m,
                             attr_list_param(s->m, function->attrs,
                                             value_index(value) - function->arguments.first),
                             ATTR_INREG) == wants_inreg;
    return site_require(s, fits, argument, "must be a parameter of this function that is %s'inreg'",
                        wants_inreg ? "" : "not ");
}

static void check_whole_wave_call(const IntrinsicCall *s) {
    const Global *callee = value_function(s->m, site_value(s, 0));
    if (!site_require(s, callee && callee->convention == CC_AMDGPU_GFX_WHOLE_WAVE, 0,
                      "must name an amdgpu_gfx_whole_wave function"))
        return;
    const Type *type = type_get(s->m, callee->value_type);
    if (!site_require(s, type->members.count == s->count, WHOLE_CALL,
                      "must pass every argument of the function but its first"))
        return;
    for (uint32_t i = 1; i < s->count; i++)
        site_require(
            s,
            site_type(s, (int)i).id == type_member(s->m, type, i).id &&
                is_inreg(s, (int)i) ==
                    attr_set_has(s->m, attr_list_param(s->m, callee->attrs, i), ATTR_INREG),
            (int)i, "differs in type or 'inreg' from that parameter of the function");
}

/* A matrix of small floats, packed into i32 words. */
static void check_packed_matrix(const IntrinsicCall *s, int matrix, int format,
                                unsigned words_per_bit) {
    enum { NARROW = 4, MIDDLE = 6, WIDE = 8 };
    static const uint8_t bits_by_format[] = {WIDE, WIDE, MIDDLE, MIDDLE, NARROW};
    const Type *type = site_record(s, matrix);
    uint64_t bits = type->count / words_per_bit;
    bool is_packed = type->kind == TYPE_VECTOR && type->element.id == ID_I32 &&
                     type->count % words_per_bit == 0 &&
                     (bits == NARROW || bits == MIDDLE || bits == WIDE);
    if (site_require_at_most(s, format, COUNT_OF(bits_by_format) - 1) &&
        site_require(s, is_packed, matrix, "must be a vector of %u, %u or %u i32",
                     NARROW * words_per_bit, MIDDLE * words_per_bit, WIDE * words_per_bit))
        site_require(s, bits >= bits_by_format[site_number(s, format)], matrix,
                     "is too short for the format in argument %d", format + 1);
}

/* LLVM takes any ordering here. */
static void check_cooperative_atomic(const IntrinsicCall *s) {
    site_require(s, site_record(s, 0)->count <= SPACE_GLOBAL, 0,
                 "must be a flat or global pointer");
    site_require_one_string(s, (int)s->count - 1);
}

static void check_data_prefetch(const IntrinsicCall *s) {
    uint64_t space = site_record(s, 0)->count;
    site_require(s, space <= SPACE_GLOBAL || space == SPACE_CONSTANT || space > LAST_RESERVED_SPACE,
                 0, "must be a flat, global or constant pointer");
}

static bool loads_to_lds(Text operation) {
    return text_ends_with(operation, ".load.lds") || text_ends_with(operation, ".load.async.lds") ||
           text_is_among(operation, "load.to.lds load.async.to.lds");
}

static void check_lds_size(const IntrinsicCall *s) {
    enum { SIZE = 2 };
    static const uint64_t sizes[] = {1, 2, 4, 12, 16};
    bool fits = release_allows(s->v, FEATURE_UNCHECKED_LDS_SIZE) || !site_is_literal(s, SIZE);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        fits |= site_number(s, SIZE) == sizes[i];
    site_require(s, fits, SIZE, "is a size in bytes, and must be 1, 2, 4, 12 or 16");
}

static void check_branching_kill(const IntrinsicCall *s) {
    const Module *m = s->m;
    if (!site_require(s, inst_successor_count(m, s->inst) == 2, WHOLE_CALL,
                      "must have exactly one indirect target"))
        return;
    const Block *target = value_block(m, inst_operand(m, s->inst, s->inst->operands.count - 1));
    if (!target || !target->insts.count)
        return;
    const Inst *first = &m->insts.items[target->insts.first];
    if (first->opcode != OP_PHI || release_allows(s->v, FEATURE_PHI_IN_KILL_TARGET))
        first = block_first_after_phis(m, target); /* which also passes over debug records */
    site_require(s, !first || is_unreachable(m, first), WHOLE_CALL,
                 "must have an indirect target that is unreachable");
}

void check_amdgpu_intrinsic(const IntrinsicCall *s, Text operation) {
    switch (s->row) {
    case INTRINSIC_AMDGCN_CS_CHAIN:
        check_chain(s);
        break;
    case INTRINSIC_AMDGCN_SET_INACTIVE_CHAIN_ARG:
        site_require(s, is_chain_convention(s->v->function->convention), WHOLE_CALL,
                     "is in a function that is not amdgpu_cs_chain or amdgpu_cs_chain_preserve");
        site_require(s, !is_inreg(s, 1), 1, "cannot be 'inreg'");
        require_parameter(s, 1, false);
        break;
    case INTRINSIC_AMDGCN_INIT_EXEC_FROM_INPUT:
        if (!release_allows(s->v, FEATURE_UNCHECKED_EXEC_INPUT))
            require_parameter(s, 0, true);
        break;
    case INTRINSIC_AMDGCN_CALL_WHOLE_WAVE:
        check_whole_wave_call(s);
        break;
    case INTRINSIC_AMDGCN_S_PREFETCH_DATA:
        check_data_prefetch(s);
        break;
    case INTRINSIC_AMDGCN_AV_LOAD_B128:
    case INTRINSIC_AMDGCN_AV_STORE_B128:
        site_require_one_string(s, (int)s->count - 1);
        break;
    case INTRINSIC_AMDGCN_KILL:
        if (s->inst->opcode == OP_CALLBR)
            check_branching_kill(s);
        break;
    default:
        if (text_starts_with(operation, "mfma.scale.")) {
            check_packed_matrix(s, 0, 3, 1);
            check_packed_matrix(s, 1, 4, 1);
        } else if (text_starts_with(operation, "wmma.") && text_ends_with(operation, ".f8f6f4")) {
            check_packed_matrix(s, 1, 0, 2);
            check_packed_matrix(s, 3, 2, 2);
        } else if (text_starts_with(operation, "cooperative.atomic.")) {
            check_cooperative_atomic(s);
        } else if (loads_to_lds(operation)) {
            check_lds_size(s);
        }
    }
}
