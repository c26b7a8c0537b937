/* Newer intrinsics that are written with a vector of lane numbers, which scalable vectors have too.
 */
#include "ir/transform/convert/calls/rewrites.h"

#include <limits.h>

Value lane_numbers(const ConvertedCall *site, TypeId vector) {
    IntrinsicId current = {INTRINSIC_STEPVECTOR};
    uint32_t intrinsic = intrinsic_exists(current, site->c->to) ? INTRINSIC_STEPVECTOR
                                                                : INTRINSIC_EXPERIMENTAL_STEPVECTOR;
    return emit_intrinsic(site, intrinsic, type_like(site->m, vector, I32), NULL, 0);
}

static Value splat_like(const ConvertedCall *site, Value vector, Value lane) {
    return emit_splat(site->b, value_type(site->m, vector), lane);
}

bool expand_before_first(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    (void)unused;
    if (type_scalar(site->m, site->result).id != ID_I1)
        return false;
    Value numbers = lane_numbers(site, site->result);
    Value none = splat_like(site, numbers, constant_integer(site->m, I32, -1));
    Value active = emit_select(b, site_argument(site, 0), numbers, none);
    Value first = emit_intrinsic(site, INTRINSIC_VECTOR_REDUCE_UMIN, I32, &active, 1);
    return site_replace(site, emit_compare(b, ICMP_ULT, numbers, splat_like(site, numbers, first)));
}

/* Each lane of the result chooses the lane of the argument that has its number, modulo the length.
 */
bool expand_repeat(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    Module *m = site->m;
    Value part = site_argument(site, 0);
    uint32_t lanes = fixed_lanes(m, value_type(m, part));
    (void)unused;
    if (!lanes || type_scalar(m, value_type(m, part)).id != type_scalar(m, site->result).id)
        return false;
    Value numbers = lane_numbers(site, site->result);
    Value length = splat_like(site, numbers, constant_integer(m, I32, lanes));
    Value sources = emit_binary(b, OP_UREM, numbers, length);
    Value whole = emit_splat(b, site->result, emit_extract(b, part, 0));
    for (uint32_t i = 1; i < lanes; i++) {
        Value number = splat_like(site, numbers, constant_integer(m, I32, i));
        Value is_chosen = emit_compare(b, ICMP_EQ, sources, number);
        Value lane = emit_splat(b, site->result, emit_extract(b, part, i));
        whole = emit_select(b, is_chosen, lane, whole);
    }
    return site_replace(site, whole);
}

enum { POINTER_ARGUMENT, FROM_END_ARGUMENT, SIZE_ARGUMENT };

/* The number of bytes that may be read: an argument, or what the oracle function says. */
static Value accessible_bytes(const ConvertedCall *site) {
    Module *m = site->m;
    Value size = site_argument(site, SIZE_ARGUMENT);
    if (!value_function(m, size))
        return size;
    ValueVector forwarded = {0};
    for (uint32_t i = SIZE_ARGUMENT + 1; i < inst_call(m, site_inst(site))->argument_count; i++)
        vector_push(&forwarded, site_argument(site, i));
    Value call = emit_call(site->b, size, forwarded.items, forwarded.count);
    Call *record = &m->calls.items[value_inst(m, call)->call];
    const Global *oracle = value_global(m, size);
    AttrListId original = record->attrs;
    /* The parameters' attributes may decide how the arguments are passed. */
    for (uint32_t i = 0; i < forwarded.count; i++)
        record->attrs = attr_list_change_param(m, original, record->attrs, i,
                                               attr_list_param(m, oracle->attrs, i));
    record->convention = oracle->convention;
    vector_free(&forwarded);
    return call;
}

Value emit_masked_access(const ConvertedCall *site, MaskedAccess access, Value mask) {
    Module *m = site->m;
    Value arguments[4];
    uint32_t count = 0;
    if (access.stored.id)
        arguments[count++] = access.stored;
    arguments[count++] = access.pointer;
    if (!release_has(site->c->to, FEATURE_MASKED_ALIGN_ATTRIBUTE))
        arguments[count++] =
            constant_integer(m, I32, (int64_t)MIN(access.alignment, MOST_MASKED_ALIGNMENT));
    arguments[count++] = mask;
    if (!access.stored.id)
        arguments[count++] = constant_zero(m, access.result);
    return emit_intrinsic(site, access.intrinsic, access.result, arguments, count);
}

/* A masked load of the accessible bytes. The others were poison, and so may be zero. Pointers are
 * loaded whole, so that they keep their provenance. */
bool expand_speculative_load(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    Module *m = site->m;
    TypeId loaded = site->result, lane = type_scalar(m, loaded);
    uint64_t lanes = type_primitive_bits(m, loaded) / CHAR_BIT, lane_bytes = 1;
    bool is_scalable = type_get(m, loaded)->flags & TYPE_SCALABLE;
    (void)unused;
    if (type_is_pointer(m, lane) && type_measure(m, lane)) {
        lanes = type_get(m, loaded)->count;
        lane_bytes = type_alloc_size(m, lane);
    }
    /* A release that does not know the intrinsic has not checked the call. */
    if (!intrinsic_exists(site->intrinsic, m->release) || lanes > INT32_MAX)
        return false;
    if (!type_is_pointer(m, lane))
        loaded = type_vector(m, type_integer(m, CHAR_BIT), (uint32_t)lanes, is_scalable);
    Value count = accessible_bytes(site);
    if (lane_bytes > 1)
        count = emit_binary(b, OP_UDIV, count, constant_integer(m, I64, (int64_t)lane_bytes));
    count = emit_cast(b, OP_TRUNC, count, I32);
    bool is_from_end = !constant_is_zero(m, site_argument(site, FROM_END_ARGUMENT));
    if (is_from_end) {
        Value all = constant_integer(m, I32, (int64_t)lanes);
        if (is_scalable)
            all = emit_binary(b, OP_MUL, emit_intrinsic(site, INTRINSIC_VSCALE, I32, NULL, 0), all);
        count = emit_binary(b, OP_SUB, all, count);
    }
    Value numbers = lane_numbers(site, loaded);
    Value mask = emit_compare(b, is_from_end ? ICMP_UGE : ICMP_ULT, numbers,
                              splat_like(site, numbers, count));
    MaskedAccess load = {INTRINSIC_MASKED_LOAD, loaded, NO_VALUE,
                         site_argument(site, POINTER_ARGUMENT), 1};
    return site_replace(
        site, emit_cast(b, OP_BITCAST, emit_masked_access(site, load, mask), site->result));
}

/* The sum must not wrap. The first release that has this intrinsic takes the bound for the last
 * active lane, and not for the one after it. */
bool expand_lane_mask(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    Module *m = site->m;
    Value base = frozen_argument(site, 0), bound = frozen_argument(site, 1);
    TypeId type = value_type(m, base);
    bool is_inclusive = intrinsic_exists(site->intrinsic, m->release) &&
                        !release_has(m->release, FEATURE_EXCLUSIVE_LANE_BOUND);
    (void)unused;
    if (!type_is_integer(m, type) || type_kind(m, site->result) != TYPE_VECTOR ||
        type_scalar(m, site->result).id != ID_I1)
        return false;
    unsigned below = is_inclusive ? ICMP_ULE : ICMP_ULT;
    TypeId wide = lane_bits(m, type) > lane_bits(m, I32) ? type : I32;
    Value left = emit_cast(b, OP_ZEXT, emit_binary(b, OP_SUB, bound, base), wide);
    Value numbers = lane_numbers(site, site->result);
    numbers = emit_cast(b, OP_ZEXT, numbers, type_like(m, site->result, wide));
    Value mask = emit_compare(b, below, numbers, splat_like(site, numbers, left));
    Value is_any = emit_splat(b, site->result, emit_compare(b, below, base, bound));
    return site_replace(site, emit_binary(b, OP_AND, is_any, mask));
}

/* The address of an enabled lane is the pointer plus the number of enabled lanes before it. */
bool expand_packed_access(const ConvertedCall *site, uint32_t stores) {
    const Builder *b = site->b;
    Module *m = site->m;
    Value data = site_argument(site, stores ? 0 : 2), pointer = site_argument(site, stores);
    TypeId type = value_type(m, data), lane = type_scalar(m, type);
    uint32_t lanes = fixed_lanes(m, type);
    if (!lanes || lane_bits(m, type) % CHAR_BIT)
        return false;
    Value mask = frozen_argument(site, stores + 1), count = constant_zero(m, I32);
    Value offsets = constant_zero(m, type_like(m, type, I32));
    for (uint32_t i = 1; i < lanes; i++) {
        count =
            emit_binary(b, OP_ADD, count, emit_cast(b, OP_ZEXT, emit_extract(b, mask, i - 1), I32));
        offsets = emit_insert(b, offsets, count, i);
    }
    Inst gep = {.opcode = OP_GETELEMENTPTR,
                .type = type_like(m, type, value_type(m, pointer)),
                .element_type = lane};
    MaskedAccess access = {stores ? INTRINSIC_MASKED_SCATTER : INTRINSIC_MASKED_GATHER,
                           site->result, stores ? data : NO_VALUE,
                           emit(b, gep, (Value[]){pointer, offsets}, 2), 1};
    Value loaded = emit_masked_access(site, access, mask);
    return site_replace(site, stores ? NO_VALUE : emit_select(b, mask, loaded, data));
}
