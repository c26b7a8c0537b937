/* Special rules of the intrinsics for garbage collection and deoptimisation. */
#include "ir/intrinsics/statepoint.h"
#include "verify/attributes/attributes.h"
#include "verify/intrinsics/site.h"

/* The arguments of a statepoint. */
enum { PATCH_BYTES = 1, WRAPPED, WRAPPED_COUNT, STATEPOINT_FLAGS, FIRST_WRAPPED };
enum { ALL_STATEPOINT_FLAGS = 3, TRAILING_ZEROS = 2 };
/* And of llvm.experimental.gc.relocate. */
enum { BASE_INDEX = 1, DERIVED_INDEX };

static void require_collector(const IntrinsicCall *s) {
    site_require(s, s->v->function->gc.id, WHOLE_CALL,
                 "is in a function that names no collector with 'gc'");
}

static void check_gcroot(const IntrinsicCall *s) {
    require_collector(s);
    if (!site_require_alloca(s, 0) ||
        !site_require(s, value_is_constant(site_value(s, 1)), 1, "must be a constant"))
        return;
    site_require(s,
                 type_is_pointer(s->m, value_inst(s->m, site_object(s, 0))->element_type) ||
                     !constant_is_zero(s->m, site_value(s, 1)),
                 1, "cannot be null, since the alloca holds no pointer");
}

/* The type of the function that a statepoint wraps, or NULL. */
static const Type *wrapped_type(const Module *m, const Inst *statepoint) {
    const Attr *attr = call_param_attr(m, statepoint, WRAPPED, ATTR_ELEMENTTYPE);
    TypeId type = attr ? attr->type : NO_TYPE;
    if (!release_has(m->release, FEATURE_INTRINSIC_ELEMENTTYPE))
        type = type_pointee(m, value_type(m, call_argument(m, statepoint, WRAPPED)));
    return type_kind(m, type) == TYPE_FUNCTION ? type_get(m, type) : NULL;
}

static void check_wrapped_arguments(const IntrinsicCall *s, const Type *target) {
    const Module *m = s->m;
    for (uint32_t i = 0; i < target->members.count; i++) {
        int argument = (int)(FIRST_WRAPPED + i);
        site_require(s, site_type(s, argument).id == type_member(m, target, i).id, argument,
                     "has another type than that parameter of the wrapped function");
        site_require(s,
                     !(target->flags & TYPE_VARARG) ||
                         !call_param_attr(m, s->inst, (uint32_t)argument, ATTR_SRET),
                     argument, "cannot be 'sret', since the wrapped function is variadic");
    }
}

/* Two lists follow the wrapped arguments, each after its length, and then the live values. Returns
 * the index of the first of those, or 0 if the lists are malformed. */
static uint64_t first_live_argument(const IntrinsicCall *s) {
    uint64_t at = FIRST_WRAPPED + MIN(site_number(s, WRAPPED_COUNT), s->count);
    for (unsigned list = 0; list < TRAILING_ZEROS; list++) {
        if (at >= s->count || !site_is_literal(s, (int)at) || site_number(s, (int)at) >= s->count)
            return 0;
        at += 1 + site_number(s, (int)at);
    }
    return at <= s->count ? at : 0;
}

static bool check_trailing_arguments(const IntrinsicCall *s, uint64_t wrapped) {
    if (release_allows(s->v, FEATURE_STATEPOINT_LISTS))
        return site_require(
            s, first_live_argument(s), WHOLE_CALL,
            "must have two lists after the wrapped arguments, each after its length");
    if (!site_require(s, s->count == FIRST_WRAPPED + wrapped + TRAILING_ZEROS, WHOLE_CALL,
                      "must end in the wrapped arguments and two zeros"))
        return false;
    for (int i = (int)s->count - TRAILING_ZEROS; i < (int)s->count; i++)
        site_require(s, site_is_literal(s, i) && !site_number(s, i), i,
                     "must be 0: such values go in operand bundles");
    return true;
}

static void check_statepoint(const IntrinsicCall *s) {
    const Module *m = s->m;
    const Type *target = wrapped_type(m, s->inst);
    Effects effects = attr_set_effects(m, attr_list_get(m, inst_call(m, s->inst)->attrs)->function);
    bool writes = effects & effects_everywhere(ACCESS_WRITE);
    uint64_t count = site_number(s, WRAPPED_COUNT);
    site_require(s, writes && effects_with(effects, MEMLOC_ARGMEM, 0), WHOLE_CALL,
                 "must be free to read and write all memory");
    site_require_at_most(s, PATCH_BYTES, INT32_MAX);
    site_require_at_most(s, STATEPOINT_FLAGS, ALL_STATEPOINT_FLAGS);
    if (!site_require(s, target, WRAPPED,
                      release_allows(s->v, FEATURE_INTRINSIC_ELEMENTTYPE)
                          ? "needs 'elementtype' with the type of the function"
                          : "must be a pointer to a function"))
        return;
    bool is_variadic = target->flags & TYPE_VARARG;
    if (site_require(
            s, is_variadic ? count >= target->members.count : count == target->members.count,
            WRAPPED_COUNT, "must be the number of arguments that the wrapped function takes") &&
        site_require(s, !is_variadic || target->element.id == TYPE_VOID, WRAPPED,
                     "is variadic, and so must return void") &&
        check_trailing_arguments(s, count))
        check_wrapped_arguments(s, target);
}

/* NULL if there is nothing more to check. */
static const Inst *require_statepoint(const IntrinsicCall *s) {
    const Inst *statepoint = statepoint_of(s->m, site_value(s, 0));
    bool is_result = s->row == INTRINSIC_EXPERIMENTAL_GC_RESULT;
    if (constant_is_undefined(s->m, site_value(s, 0)) &&
        release_allows(s->v,
                       is_result ? FEATURE_UNDEFINED_GC_RESULT : FEATURE_UNDEFINED_RELOCATION))
        return NULL;
    return site_require(s, statepoint, 0, "must be the token of a statepoint") &&
                   inst_fits_intrinsic(s->v, statepoint)
               ? statepoint
               : NULL;
}

static void check_gc_result(const IntrinsicCall *s) {
    const Inst *statepoint = require_statepoint(s);
    const Type *target = statepoint ? wrapped_type(s->m, statepoint) : NULL;
    site_require(s, !target || target->element.id == s->inst->type.id, WHOLE_CALL,
                 "gives another type than the wrapped function returns");
}

/* Two of LLVM's own collectors manage only the pointers of one address space. */
static bool is_managed(const IntrinsicCall *s, TypeId type) {
    enum { MANAGED_SPACE = 1 };
    TypeId lane = type_scalar(s->m, type);
    bool is_picky =
        text_is_among(string_get(s->m, s->v->function->gc), "statepoint-example coreclr");
    return type_is_pointer(s->m, lane) &&
           (!is_picky || type_get(s->m, lane)->count == MANAGED_SPACE ||
            !release_allows(s->v, FEATURE_MANAGED_POINTER_RULE));
}

static TypeId relocated_type(const IntrinsicCall *s, int index) {
    return value_type(s->m, statepoint_relocated(s->m, s->inst, (uint32_t)index));
}

static void check_relocate(const IntrinsicCall *s) {
    const Module *m = s->m;
    if (!site_require(s, type_is_pointer(m, site_lane(s, WHOLE_CALL)), WHOLE_CALL,
                      "must give a pointer or a vector of them") ||
        !require_statepoint(s))
        return;
    const Inst *pad = value_inst(m, site_value(s, 0));
    if (pad->opcode == OP_LANDINGPAD && s->v->has_cfg)
        site_require(
            s,
            s->v->cfg.blocks.items[cfg_block_of(&s->v->cfg, site_value(s, 0))].predecessors.count ==
                1,
            0, "is a landing pad that more than one invoke shares");
    for (int i = BASE_INDEX; i <= DERIVED_INDEX; i++)
        if (!site_is_literal(s, i) ||
            !site_require(s, type_is_pointer(m, type_scalar(m, relocated_type(s, i))), i,
                          "must pick a pointer among the statepoint's live values") ||
            !site_require(s, is_managed(s, relocated_type(s, i)), i,
                          "must pick a pointer in address space 1, which the collector manages"))
            return;
    TypeId derived = relocated_type(s, DERIVED_INDEX);
    site_require(s,
                 type_address_space(m, derived) == type_address_space(m, s->inst->type) &&
                     (type_kind(m, derived) == TYPE_VECTOR) ==
                         (site_record(s, WHOLE_CALL)->kind == TYPE_VECTOR),
                 WHOLE_CALL, "gives another kind of pointer than it relocates");
}

static void check_deoptimize(const IntrinsicCall *s) {
    const Inst *next = inst_next(s->v, s->inst);
    site_require(s, call_bundle(s->m, s->inst, "deopt"), WHOLE_CALL, "lacks the bundle \"deopt\"");
    if (s->row == INTRINSIC_EXPERIMENTAL_GUARD || !next || !inst_is_whole(s->v, next))
        return;
    site_require(s,
                 s->inst->type.id == type_get(s->m, s->v->function->value_type)->element.id &&
                     next->opcode == OP_RET &&
                     (!next->operands.count ||
                      inst_operand(s->m, next, 0).id == inst_value(s->m, s->inst).id),
                 WHOLE_CALL, "must be followed by a ret of its result");
}

void check_collector_intrinsic(const IntrinsicCall *s) {
    switch (s->row) {
    case INTRINSIC_GCROOT:
        check_gcroot(s);
        break;
    case INTRINSIC_GCREAD:
    case INTRINSIC_GCWRITE:
        require_collector(s);
        break;
    case INTRINSIC_EXPERIMENTAL_GC_STATEPOINT:
        require_collector(s);
        check_statepoint(s);
        break;
    case INTRINSIC_EXPERIMENTAL_GC_RESULT:
        require_collector(s);
        check_gc_result(s);
        break;
    case INTRINSIC_EXPERIMENTAL_GC_RELOCATE:
        check_relocate(s);
        break;
    case INTRINSIC_EXPERIMENTAL_GC_GET_POINTER_BASE:
        site_require(s, site_type(s, 0).id == s->inst->type.id, 0,
                     "must have the type of the result");
        break;
    case INTRINSIC_EXPERIMENTAL_GUARD:
    case INTRINSIC_EXPERIMENTAL_DEOPTIMIZE:
        check_deoptimize(s);
        break;
    case INTRINSIC_EXPERIMENTAL_PATCHPOINT:
        site_require(s,
                     inst_call(s->m, s->inst)->convention != CC_ANYREG ||
                         !type_is_aggregate(s->m, s->inst->type),
                     WHOLE_CALL, "is anyregcc, and so cannot give an aggregate");
        break;
    default:
        break;
    }
}
