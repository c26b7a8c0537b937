/* The names that the vector function ABI gives to the variants of a function: _ZGV, an instruction
 * set, M or N for the mask, the lanes, a letter for each parameter, `_`, the scalar name, and
 * perhaps the real name in parentheses. */
#include "verify/attributes/attributes.h"
#include "verify/checks.h"

/* What follows the letter of a linear parameter: `s` and the parameter that holds its step, or the
 * step itself, with `n` if it is negative and nothing if it is 1. */
static bool take_step(Text *name) {
    uint64_t number;
    if (text_consume(name, "s"))
        return text_take_number(name, INT32_MAX, &number);
    text_consume(name, "n");
    text_take_number(name, INT32_MAX, &number);
    return true;
}

/* A vector, uniform or linear parameter, and perhaps its alignment. */
static bool take_parameter(Text *name) {
    uint64_t align;
    if (!text_consume_any(name, "vu") && !(text_consume_any(name, "lRLU") && take_step(name)))
        return false;
    return !text_consume(name, "a") ||
           (text_take_number(name, UINT32_MAX, &align) && is_power_of_two(align));
}

static bool is_scalable_lane(const Module *m, TypeId type) {
    return type_is_pointer(m, type) || type.id == ID_I8 || type.id == ID_I16 || type.id == ID_I32 ||
           type.id == ID_I64 || type.id == TYPE_HALF || type.id == TYPE_BFLOAT ||
           type.id == TYPE_FLOAT || type.id == TYPE_DOUBLE;
}

static bool is_scalable_result(const Module *m, TypeId type) {
    const Type *result = type_get(m, type);
    if (result->kind != TYPE_STRUCT || result->flags & (TYPE_NAMED | TYPE_PACKED))
        return is_scalable_lane(m, type);
    for (uint32_t i = 0; i < result->members.count; i++)
        if (!is_scalable_lane(m, type_member(m, result, i)))
            return false;
    return result->members.count;
}

/* With `x` for the lanes, their number follows from the types of the vectors, so there must be one.
 */
static bool take_parameters(const Module *m, Text *name, const Type *function, bool is_scalable) {
    bool has_result = function->element.id != TYPE_VOID, has_vector = has_result;
    uint32_t count = 0;
    for (; !text_consume(name, "_"); count++) {
        bool is_vector = text_starts_with(*name, "v");
        if (count == function->members.count || !take_parameter(name) ||
            (is_scalable && is_vector && !is_scalable_lane(m, type_member(m, function, count))))
            return false;
        has_vector |= is_vector;
    }
    if (is_scalable && (!has_vector || (has_result && !is_scalable_result(m, function->element))))
        return false;
    return count && count == function->members.count;
}

bool is_vector_variant(const Module *m, Text name, bool may_return_struct, const Type *function) {
    uint64_t lanes;
    if (!text_consume(&name, "_ZGV") || !name.size)
        return false;
    bool has_scalable_set =
        text_starts_with(name, "s") || text_starts_with(name, "r"); /* SVE, RVV */
    bool needs_real_name = text_consume(&name, "_LLVM_");
    if (!needs_real_name)
        name = text_drop(name, 1);
    if (!text_consume_any(&name, "MN"))
        return false;
    bool is_scalable = has_scalable_set && text_consume(&name, "x");
    if (!is_scalable && !(text_take_number(&name, UINT32_MAX, &lanes) && lanes))
        return false;
    if (is_scalable && !may_return_struct && type_kind(m, function->element) == TYPE_STRUCT)
        return false;
    if (!take_parameters(m, &name, function, is_scalable) || !text_split(&name, '(').size)
        return false;
    return name.bytes ? name.size > 1 && text_ends_with(name, ")") : !needs_real_name;
}
