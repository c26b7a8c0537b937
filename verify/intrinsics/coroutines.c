/* Special rules of the coroutine intrinsics. */
#include "verify/intrinsics/site.h"

#include <limits.h>

/* LLVM stores an array of plain numbers of the machine's sizes in another way, and then does not
 * take it for an array here. */
static bool is_array_of_numbers(const Module *m, Value value) {
    const Type *type = type_get(m, value_type(m, value));
    if (type->kind != TYPE_ARRAY)
        return false;
    uint64_t bits = type_primitive_bits(m, type->element);
    bool is_number = type_is_integer(m, type->element) || type_is_float(type->element);
    if (!is_number || bits < CHAR_BIT || bits > sizeof(uint64_t) * CHAR_BIT || bits & (bits - 1))
        return false;
    const Constant *array = value_constant(m, value);
    for (uint32_t i = 0; i < type->count; i++) {
        Value element = constant_operand(m, array, i);
        if (constant_is_undefined(m, element) || constant_is(m, element, CONST_EXPR))
            return false;
    }
    return true;
}

static bool is_table_of_parts(const IntrinsicCall *s, const Global *info) {
    const Module *m = s->m;
    return info && info->flags & GLOBAL_CONSTANT &&
           !(info->flags & GLOBAL_EXTERNALLY_INITIALIZED) &&
           constant_is(m, info->value, CONST_AGGREGATE) &&
           !global_is_interposable(info, s->v->module_info->has_semantic_interposition) &&
           type_is_aggregate(m, info->value_type) && !is_array_of_numbers(m, info->value);
}

static void check_id(const IntrinsicCall *s) {
    enum { ALIGNMENT, PROMISE, COROUTINE, INFO };
    const Module *m = s->m;
    bool has_info = !constant_is_zero(m, site_object(s, INFO));
    site_require(s, !has_info || is_table_of_parts(s, value_global(m, site_object(s, INFO))), INFO,
                 "must be null or a constant global that holds a struct or array");
    if (release_allows(s->v, FEATURE_UNCHECKED_CORO_OPERANDS))
        return;
    Value promise = site_value(s, PROMISE), coroutine = site_object(s, COROUTINE);
    site_require(s, site_is_literal(s, ALIGNMENT), ALIGNMENT, "must be a literal alignment");
    site_require(s, constant_is_zero(m, promise) || value_is_inst(m, promise, OP_ALLOCA), PROMISE,
                 "must be null or an alloca");
    if (constant_is_zero(m, coroutine))
        site_require(s, !has_info, COROUTINE, "cannot be null once the last argument is set");
    else
        site_require(s, value_function(m, coroutine), COROUTINE, "must be null or a function");
}

static void check_begin(const IntrinsicCall *s) {
    const Inst *origin = value_inst(s->m, site_value(s, 0));
    IntrinsicId id = {origin ? inst_intrinsic(s->m, origin) : INTRINSIC_NONE};
    if (!release_allows(s->v, FEATURE_UNCHECKED_CORO_OPERANDS))
        site_require(s, text_starts_with(intrinsic_name(id), "coro.id"), 0,
                     "must be the token of llvm.coro.id");
}

void check_coroutine_intrinsic(const IntrinsicCall *s) {
    if (s->row == INTRINSIC_CORO_ID)
        check_id(s);
    else if (s->row == INTRINSIC_CORO_BEGIN || s->row == INTRINSIC_CORO_BEGIN_CUSTOM_ABI)
        check_begin(s);
}
