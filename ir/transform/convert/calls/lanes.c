/* The reductions and shuffles of fixed vectors, for releases that lack their intrinsics. */
#include "ir/transform/convert/calls/rewrites.h"

/* `count` lanes from `first` on, in steps of `step`. Those past both vectors are poison. */
static Value take_lanes(const ConvertedCall *site, Value left, Value right, int64_t first,
                        int64_t step, uint32_t count) {
    Module *m = site->m;
    int64_t limit = (int64_t)type_get(m, value_type(m, left))->count * (right.id ? 2 : 1);
    ValueVector picks = {0};
    for (int64_t lane = first; picks.count < count; lane += step)
        vector_push(&picks, 0 <= lane && lane < limit ? constant_integer(m, I32, lane)
                                                      : constant_simple(m, CONST_POISON, I32));
    return shuffle(site, left, right.id ? right : poison_like(m, left), &picks);
}

Value combine_as(const ConvertedCall *site, Text operation, Value left, Value right) {
    static const struct {
        const char *name;
        uint32_t intrinsic;
    } calls[] = {{"smax", INTRINSIC_SMAX},        {"smin", INTRINSIC_SMIN},
                 {"umax", INTRINSIC_UMAX},        {"umin", INTRINSIC_UMIN},
                 {"fmax", INTRINSIC_MAXNUM},      {"fmin", INTRINSIC_MINNUM},
                 {"fmaximum", INTRINSIC_MAXIMUM}, {"fminimum", INTRINSIC_MINIMUM}};
    TypeId type = value_type(site->m, left);
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (text_is(operation, calls[i].name))
            return emit_intrinsic(site, calls[i].intrinsic, type, (Value[]){left, right}, 2);
    Opcode opcode = OP_BROKEN + 1;
    while (!text_is(operation, opcode_table[opcode].spelling))
        opcode++;
    Value result = emit_binary(site->b, opcode, left, right);
    if (type_is_float(type_scalar(site->m, type)))
        inst_to_edit(site->m, result)->flags = site_inst(site)->flags & FLAG_FAST;
    return result;
}

Text reduction_operation(IntrinsicId intrinsic) {
    Text name = intrinsic_name(intrinsic), operation = name;
    while (name.size)
        operation = text_split(&name, '.');
    return operation;
}

/* A sum or product of floats has a start value, and keeps its order unless it may be reassociated.
 * Its oldest form ignores that value where all fast-math flags are set. */
bool expand_lane_reduction(const ConvertedCall *site, uint32_t is_oldest_form) {
    Module *m = site->m;
    Text operation = reduction_operation(site->intrinsic);
    uint32_t count = inst_call(m, site_inst(site))->argument_count, flags = site_inst(site)->flags;
    Value vector = site_argument(site, count - 1);
    Value result = count > 1 ? site_argument(site, 0) : NO_VALUE;
    uint32_t lanes = fixed_lanes(m, value_type(m, vector));
    if (!lanes || type_scalar(m, value_type(m, vector)).id != site->result.id ||
        text_ends_with(operation, "umnum") ||
        (*operation.bytes == 'f' ? !type_is_float(site->result)
                                 : !type_is_integer(m, site->result)))
        return false;
    if (is_oldest_form && (flags & FLAG_FAST) == FLAG_FAST)
        result = NO_VALUE;
    if (result.id && value_type(m, result).id != site->result.id)
        return false;
    while ((count == 1 || flags & FLAG_REASSOC) && lanes > 2 && lanes % 2 == 0) {
        lanes /= 2;
        Value low = take_lanes(site, vector, NO_VALUE, 0, 1, lanes);
        vector =
            combine_as(site, operation, low, take_lanes(site, vector, NO_VALUE, lanes, 1, lanes));
    }
    for (uint32_t i = 0; i < lanes; i++) {
        Value lane = emit_extract(site->b, vector, i);
        result = result.id ? combine_as(site, operation, result, lane) : lane;
    }
    return site_replace(site, result);
}

bool expand_steps(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    TypeId lane = type_scalar(m, site->result);
    ValueVector numbers = {0};
    (void)unused;
    if (!fixed_lanes(m, site->result) || !type_is_integer(m, lane))
        return false;
    while (numbers.count < fixed_lanes(m, site->result)) {
        Value number = constant_integer(m, lane, numbers.count);
        vector_push(&numbers, number);
    }
    site_replace(site, constant_aggregate(m, site->result, numbers.items, numbers.count));
    vector_free(&numbers);
    return true;
}

bool expand_reverse(const ConvertedCall *site, uint32_t unused) {
    uint32_t lanes = fixed_lanes(site->m, site->result);
    (void)unused;
    return lanes && site_replace(site, take_lanes(site, site_argument(site, 0), NO_VALUE, lanes - 1,
                                                  -1, lanes));
}

bool expand_splice(const ConvertedCall *site, uint32_t is_right) {
    uint32_t lanes = fixed_lanes(site->m, site->result);
    Value offset = site_argument(site, 2);
    if (!lanes || !constant_is_integer(site->m, offset))
        return false;
    int64_t first = constant_signed(site->m, offset);
    first = is_right ? lanes - first : first < 0 ? lanes + first : first;
    return site_replace(
        site, take_lanes(site, site_argument(site, 0), site_argument(site, 1), first, 1, lanes));
}

/* Whether two vectors are fixed and have one lane type, and the last argument is a place in them.
 */
static bool is_fixed_part(const ConvertedCall *site, TypeId whole, TypeId part, Value index) {
    const Module *m = site->m;
    return fixed_lanes(m, whole) && fixed_lanes(m, part) && constant_is_integer(m, index) &&
           constant_unsigned(m, index) < fixed_lanes(m, whole) &&
           type_scalar(m, whole).id == type_scalar(m, part).id;
}

bool expand_subvector_extract(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    Value whole = site_argument(site, 0), index = site_argument(site, 1);
    (void)unused;
    return is_fixed_part(site, value_type(m, whole), site->result, index) &&
           site_replace(site, take_lanes(site, whole, NO_VALUE, constant_signed(m, index), 1,
                                         fixed_lanes(m, site->result)));
}

bool expand_subvector_insert(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    Value part = site_argument(site, 1), index = site_argument(site, 2);
    (void)unused;
    if (!is_fixed_part(site, site->result, value_type(m, part), index))
        return false;
    uint32_t lanes = fixed_lanes(m, site->result), size = fixed_lanes(m, value_type(m, part));
    uint32_t first = (uint32_t)constant_unsigned(m, index);
    ValueVector picks = {0};
    for (uint32_t i = 0; i < lanes; i++)
        vector_push(&picks, constant_integer(m, I32, i - first < size ? lanes + i - first : i));
    part = take_lanes(site, part, NO_VALUE, 0, 1, lanes);
    return site_replace(site, shuffle(site, site_argument(site, 0), part, &picks));
}
