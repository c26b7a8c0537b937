/* Special rules of the intrinsics of particular targets. */
#include "verify/intrinsics/site.h"
#include "verify/module/attributes.h"

static bool is_inreg(const Site *s, int argument) {
    return call_param_attr(s->m, s->inst, (uint32_t)argument, ATTR_INREG);
}

static bool is_chain_convention(uint32_t convention) {
    return convention == CC_AMDGPU_CS_CHAIN || convention == CC_AMDGPU_CS_CHAIN_PRESERVE;
}

static void require_unreachable_next(const Site *s) {
    const Inst *next = s->inst->opcode == OP_CALL ? inst_next(s->v, s->inst) : NULL;
    if (next && inst_intrinsic(s->m, next) == INTRINSIC_AMDGCN_UNREACHABLE)
        next = inst_next(s->v, next);
    site_require(s, next && (next->opcode == OP_UNREACHABLE || next->opcode == OP_BROKEN),
                 WHOLE_CALL, "must be followed by unreachable");
}

static void check_chain(const Site *s) {
    static const uint8_t shaders[] = {CC_AMDGPU_CS, CC_AMDGPU_ES, CC_AMDGPU_GS,
                                      CC_AMDGPU_HS, CC_AMDGPU_LS, CC_AMDGPU_VS};
    uint32_t convention = s->v->function->convention;
    site_require(s,
                 is_chain_convention(convention) ||
                     (convention <= UINT8_MAX && memchr(shaders, (int)convention, sizeof shaders)),
                 WHOLE_CALL, "is in a function whose calling convention cannot chain");
    site_require(s, is_inreg(s, 2), 2, "is for scalar registers, and must be 'inreg'");
    site_require(s, !is_inreg(s, 3), 3, "is for vector registers, and cannot be 'inreg'");
    require_unreachable_next(s);
}

static bool require_parameter(const Site *s, int argument, bool wants_inreg) {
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

static void check_whole_wave_call(const Site *s) {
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

/* Formats 0 and 1 take 8 bits for each number, 2 and 3 take 6, and 4 takes 4. */
static void check_packed_matrix(const Site *s, int matrix, int format, uint64_t words_per_bit) {
    const Type *type = site_record(s, matrix);
    uint64_t code = site_number(s, format), bits = type->count / words_per_bit;
    bool is_packed = type->kind == TYPE_VECTOR && type->element.id == ID_I32 &&
                     type->count % words_per_bit == 0 && (bits == 4 || bits == 6 || bits == 8);
    if (site_require_at_most(s, format, 4) &&
        site_require(s, is_packed, matrix, "must be a vector of %u, %u or %u i32",
                     4 * (unsigned)words_per_bit, 6 * (unsigned)words_per_bit,
                     8 * (unsigned)words_per_bit))
        site_require(s, bits >= 8 - code / 2 * 2, matrix,
                     "is too short for the format in argument %d", format + 1);
}

static void check_cooperative_atomic(const Site *s, bool is_load) {
    enum { RELAXED = 0, ACQUIRE = 2, RELEASE = 3, SEQ_CST = 5 };
    int last = (int)s->count - 1;
    uint64_t ordering = site_number(s, last - 1);
    const Node *scope = md_node(s->m, site_metadata(s, last));
    site_require(s, site_record(s, 0)->count <= 1, 0, "must be a flat or global pointer");
    site_require(s,
                 ordering <= RELAXED + 1 || ordering == SEQ_CST ||
                     ordering == (is_load ? ACQUIRE : RELEASE),
                 last - 1, "is no ordering that a %s can have", is_load ? "load" : "store");
    site_require(s,
                 scope && scope->operands.count == 1 &&
                     value_kind(node_operand(s->m, scope, 0)) == VALUE_STRING,
                 last, "must be a node that holds one string");
}

static void check_amdgcn(const Site *s, Text operation) {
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
        require_parameter(s, 0, true);
        break;
    case INTRINSIC_AMDGCN_CALL_WHOLE_WAVE:
        check_whole_wave_call(s);
        break;
    case INTRINSIC_AMDGCN_S_PREFETCH_DATA:
        site_require(s,
                     site_record(s, 0)->count <= 1 || site_record(s, 0)->count == 4 ||
                         site_record(s, 0)->count > 9,
                     0, "must be a flat, global or constant pointer");
        break;
    case INTRINSIC_AMDGCN_KILL:
        if (s->inst->opcode == OP_CALLBR &&
            site_require(s, inst_successor_count(s->m, s->inst) == 2, WHOLE_CALL,
                         "must have exactly one indirect target")) {
            const Inst *first = block_first_after_phis(
                s->m, value_block(s->m, inst_operand(s->m, s->inst, s->inst->operands.count - 1)));
            site_require(s,
                         !first || first->opcode == OP_UNREACHABLE ||
                             inst_intrinsic(s->m, first) == INTRINSIC_AMDGCN_UNREACHABLE,
                         WHOLE_CALL, "must have an indirect target that is unreachable");
        }
        break;
    default:
        if (text_starts_with(operation, "mfma.scale.")) {
            check_packed_matrix(s, 0, 3, 1);
            check_packed_matrix(s, 1, 4, 1);
        } else if (text_starts_with(operation, "wmma.") && text_ends_with(operation, ".f8f6f4")) {
            check_packed_matrix(s, 1, 0, 2);
            check_packed_matrix(s, 3, 2, 2);
        } else if (text_consume(&operation, "cooperative.atomic.")) {
            check_cooperative_atomic(s, text_starts_with(operation, "load"));
        }
    }
}

void check_target_intrinsic(const Site *s) {
    Text operation = s->name;
    switch (s->row) {
    case INTRINSIC_AARCH64_LDAXR:
    case INTRINSIC_AARCH64_LDXR:
    case INTRINSIC_ARM_LDAEX:
    case INTRINSIC_ARM_LDREX:
        site_require_element_type(s, 0);
        break;
    case INTRINSIC_AARCH64_STLXR:
    case INTRINSIC_AARCH64_STXR:
    case INTRINSIC_ARM_STLEX:
    case INTRINSIC_ARM_STREX:
        site_require_element_type(s, 1);
        break;
    case INTRINSIC_AARCH64_PREFETCH:
    case INTRINSIC_AARCH64_RANGE_PREFETCH:
        for (int i = 1; i <= (s->row == INTRINSIC_AARCH64_PREFETCH ? 4 : 2); i++)
            site_require_at_most(s, i, s->row == INTRINSIC_AARCH64_PREFETCH && i == 2 ? 3 : 1);
        break;
    case INTRINSIC_NVVM_SETMAXNREG_INC_SYNC_ALIGNED_U32:
    case INTRINSIC_NVVM_SETMAXNREG_DEC_SYNC_ALIGNED_U32:
        site_require(s, site_number(s, 0) % 8 == 0, 0, "must be a multiple of 8");
        break;
    default:
        if (text_consume(&operation, "amdgcn."))
            check_amdgcn(s, operation);
    }
}
