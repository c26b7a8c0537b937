/* Vector predication, for releases that lack an intrinsic or cannot compile it. The mask and the
 * length become one mask, which only matters where a lane could trap or shows in the result. */
#include "ir/transform/convert/calls/rewrites.h"

static uint32_t argument_count(const ConvertedCall *site) {
    return inst_call(site->m, site_inst(site))->argument_count;
}

static Value enabled_lanes(const ConvertedCall *site, uint32_t mask_index) {
    Value mask = site_argument(site, mask_index);
    Value numbers = lane_numbers(site, value_type(site->m, mask));
    Value length = emit_splat(site->b, value_type(site->m, numbers),
                              site_argument(site, argument_count(site) - 1));
    Value is_within = emit_compare(site->b, ICMP_ULT, numbers, length);
    return emit_select(site->b, is_within, mask, constant_zero(site->m, value_type(site->m, mask)));
}

static bool drop_predicate(const ConvertedCall *site, const Replacement *row) {
    Module *m = site->m;
    TypeId type = inst_call(m, site_inst(site))->function_type;
    Value operands[3];
    uint32_t count = 0;
    if (row->kind == REPLACEMENT_INSTRUCTION)
        return replace_by_instruction(site, row);
    for (uint32_t i = 0; i < argument_count(site); i++)
        if (replacement_keeps(m, row, type, i))
            operands[count++] = site_argument(site, i);
    /* A flag could be a variable. Without the flag, less is poison. */
    if (count == 2 && value_type(m, operands[1]).id == ID_I1 &&
        !constant_is_integer(m, operands[1]))
        operands[1] = constant_zero(m, I1);
    return site_replace(site, emit_intrinsic(site, row->new, site->result, operands, count));
}

static bool divide(const ConvertedCall *site, Text operation) {
    Value one = constant_of_lanes(site->m, site->result, 1);
    Value divisor = emit_select(site->b, enabled_lanes(site, 2), site_argument(site, 1), one);
    return site_replace(site, combine_as(site, operation, site_argument(site, 0), divisor));
}

static bool access_memory(const ConvertedCall *site, uint32_t masked) {
    Module *m = site->m;
    uint32_t stores = site->result.id == TYPE_VOID;
    const Attr *align = attr_set_find(
        m, attr_list_param(m, inst_call(m, site_inst(site))->attrs, stores), ATTR_ALIGN);
    MaskedAccess access = {masked, site->result, stores ? site_argument(site, 0) : NO_VALUE,
                           site_argument(site, stores), align ? align->number : 1};
    Value call = emit_masked_access(site, access, enabled_lanes(site, stores + 1));
    return site_replace(site, stores ? NO_VALUE : call);
}

/* What a lane that is switched off must hold. A minimum or a bitwise `and` or `or` is not changed
 * by seeing the start value again. */
static Value neutral_lane(const ConvertedCall *site, Text operation) {
    Module *m = site->m;
    FloatBits bits;
    if (text_is_among(operation, "add xor mul"))
        return constant_integer(m, site->result, text_is(operation, "mul"));
    if (!text_is_among(operation, "fadd fmul"))
        return site_argument(site, 0);
    float_parse(text_is(operation, "fadd") ? TEXT("-0.0") : TEXT("1.0"), type_kind(m, site->result),
                RELEASE_NEWEST, &bits);
    return constant_float(m, site->result, bits);
}

static bool reduce(const ConvertedCall *site) {
    Module *m = site->m;
    Text operation = reduction_operation(site->intrinsic);
    Value start = site_argument(site, 0), vector = site_argument(site, 1);
    if (*operation.bytes == 'f' ? !type_is_float(site->result) : !type_is_integer(m, site->result))
        return false;
    Buffer name = {0};
    buffer_format(&name, "llvm.vector.reduce.%.*s", (int)operation.size, operation.bytes);
    uint32_t plain = intrinsic_find(buffer_text(&name), RELEASE_NEWEST).id;
    buffer_free(&name);
    Value neutral = emit_splat(site->b, value_type(m, vector), neutral_lane(site, operation));
    vector = emit_select(site->b, enabled_lanes(site, 2), vector, neutral);
    if (text_is_among(operation, "fadd fmul"))
        return site_replace(site,
                            emit_intrinsic(site, plain, site->result, (Value[]){start, vector}, 2));
    Value reduced = emit_intrinsic(site, plain, site->result, &vector, 1);
    return site_replace(site, combine_as(site, operation, start, reduced));
}

bool expand_predicated(const ConvertedCall *site, uint32_t unused) {
    const Replacement *row = replacement_of(site->intrinsic, RELEASE_NEWEST);
    Text operation = intrinsic_name(site->intrinsic);
    (void)unused;
    if (!text_consume(&operation, "vp."))
        return false;
    if (row)
        return drop_predicate(site, row);
    if (text_is_among(operation, "sdiv udiv srem urem"))
        return type_is_integer(site->m, type_scalar(site->m, site->result)) &&
               divide(site, operation);
    switch (site->intrinsic.id) {
    case INTRINSIC_VP_MERGE:
        return site_replace(site, emit_select(site->b, enabled_lanes(site, 0),
                                              site_argument(site, 1), site_argument(site, 2)));
    case INTRINSIC_VP_LOAD:
        return access_memory(site, INTRINSIC_MASKED_LOAD);
    case INTRINSIC_VP_STORE:
        return access_memory(site, INTRINSIC_MASKED_STORE);
    case INTRINSIC_VP_GATHER:
        return access_memory(site, INTRINSIC_MASKED_GATHER);
    case INTRINSIC_VP_SCATTER:
        return access_memory(site, INTRINSIC_MASKED_SCATTER);
    default:
        return text_starts_with(operation, "reduce.") && reduce(site);
    }
}
