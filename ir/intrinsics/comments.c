/* Spells the comments that the table's `comment=LABEL,SPELLER` words ask for. */
#include "ir/intrinsics/intrinsic.h"

/* What each speller calls the numbers from 0 up, with `|` between. */
static const struct {
    const char *speller, *meanings;
} spellers[] = {
    {"EvictPolicyType", "L2::evict_normal|L2::evict_last"},
    {"FPRoundingMode", "rz|rn|rp|rm"},
    {"MBarrierLayout", "v0|v1"},
    {"MemScope", "cta|cluster|gpu|sys"},
    {"TMAReductionOp", "add|min|max|inc|dec|and|or|xor"},
    {"TMAValidateDataPattern", "disabled|per_16bytes::80000000|per_16bytes::8000|per_16bytes::80|"
                               "per_16bytes::8|per_element::ff"},
    {"Tcgen05CollectorUsageOp", "discard|lastuse|fill|use"},
    {"Tcgen05MMACollectorBBuffer", "b0|b1|b2|b3"},
    {"Tcgen05MMAKind", "f16|tf32|f8f6f4|i8|ti16"},
    {"TensormapElemType",
     "u8|u16|u32|s32|u64|s64|f16|f32|f32.ftz|f64|bf16|tf32|tf32.ftz|b4x16|b4x16_p64|b6x16_p32"},
    {"TensormapFillMode", "Zero fill|OOB-NaN fill"},
    {"TensormapInterleaveLayout", "No interleave|16B interleave|32B interleave"},
    {"TensormapSwizzleAtomicity", "16B|32B|32B + 8B flip|64B"},
    {"TensormapSwizzleMode",
     "No swizzling|32B swizzling|64B swizzling|128B swizzling|96B swizzling"},
};

static void add_meaning(Buffer *out, Text speller, uint64_t number) {
    for (size_t i = 0; i < COUNT_OF(spellers); i++) {
        if (!text_is(speller, spellers[i].speller))
            continue;
        Text rest = text_of(spellers[i].meanings);
        for (uint64_t at = 0; rest.bytes; at++) {
            Text meaning = text_split(&rest, '|');
            if (at == number)
                buffer_add_text(out, meaning);
        }
    }
}

bool intrinsic_has_comments(IntrinsicId intrinsic, unsigned release) {
    return intrinsic.id &&
           text_contains(intrinsic_attribute_words(intrinsic, release), ":comment=");
}

bool intrinsic_argument_comment(const Module *m, const Inst *call, uint32_t argument,
                                unsigned release, Buffer *out) {
    Value value = call_argument(m, call, argument);
    Text speller, label;
    if (!constant_is_integer(m, value) ||
        !intrinsic_parameter_word((IntrinsicId){inst_intrinsic(m, call)}, release, argument,
                                  "comment=", &speller))
        return false;
    label = text_split(&speller, ',');
    if (!label.size)
        return false;
    buffer_add(out, "/* ");
    buffer_add_text(out, label);
    buffer_add_char(out, '=');
    add_meaning(out, speller, constant_unsigned(m, value));
    buffer_add(out, " */ ");
    return true;
}
