/* Special rules of the integer, floating-point and constrained floating-point intrinsics. */
#include "verify/intrinsics/site.h"

#define STATIC_ROUNDINGS                                                                           \
    "round.tonearest round.tonearestaway round.downward round.upward round.towardzero"
#define FLOAT_PREDICATES "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une"

enum { BYTE_PAIR_BITS = 16 };

static uint64_t lane_bits(const IntrinsicCall *s, int argument) {
    return type_primitive_bits(s->m, site_lane(s, argument));
}

static void check_lane_widths(const IntrinsicCall *s, bool narrows) {
    uint64_t from = lane_bits(s, 0), to = lane_bits(s, WHOLE_CALL);
    site_require(s, narrows ? from > to : from < to, 0, "must have %s lanes than the result",
                 narrows ? "wider" : "narrower");
}

static void check_constrained(const IntrinsicCall *s, Text operation) {
    int last = (int)s->count - 1;
    bool compares = text_starts_with(operation, "fcmp");
    site_require_word(s, last, "fpexcept.ignore fpexcept.maytrap fpexcept.strict");
    if (site_type(s, last - 1).id == TYPE_METADATA)
        site_require_word(s, last - 1,
                          compares ? FLOAT_PREDICATES : "round.dynamic " STATIC_ROUNDINGS);
    if (text_is_among(operation, "lrint llrint lround llround"))
        site_require(s,
                     site_record(s, 0)->kind != TYPE_VECTOR &&
                         site_record(s, WHOLE_CALL)->kind != TYPE_VECTOR,
                     WHOLE_CALL, "cannot work on vectors");
    else if (text_is_among(operation, "fptosi fptoui sitofp uitofp fptrunc fpext"))
        site_require_same_shape(s, 0, WHOLE_CALL);
    if (text_is_among(operation, "fptrunc fpext"))
        check_lane_widths(s, text_is(operation, "fptrunc"));
}

static void check_predicated(const IntrinsicCall *s, Text operation) {
    static const struct {
        const char *name;
        TypeKind from, to; /* TYPE_FLOAT stands for every floating-point type */
        int widens;
    } casts[] = {
        {"trunc", TYPE_INTEGER, TYPE_INTEGER, -1},  {"zext", TYPE_INTEGER, TYPE_INTEGER, 1},
        {"sext", TYPE_INTEGER, TYPE_INTEGER, 1},    {"fptrunc", TYPE_FLOAT, TYPE_FLOAT, -1},
        {"fpext", TYPE_FLOAT, TYPE_FLOAT, 1},       {"fptoui", TYPE_FLOAT, TYPE_INTEGER, 0},
        {"fptosi", TYPE_FLOAT, TYPE_INTEGER, 0},    {"uitofp", TYPE_INTEGER, TYPE_FLOAT, 0},
        {"sitofp", TYPE_INTEGER, TYPE_FLOAT, 0},    {"ptrtoint", TYPE_POINTER, TYPE_INTEGER, 0},
        {"inttoptr", TYPE_INTEGER, TYPE_POINTER, 0}};
    for (size_t i = 0; i < COUNT_OF(casts); i++) {
        if (!text_is(operation, casts[i].name) || !site_require_same_shape(s, 0, WHOLE_CALL))
            continue;
        TypeId from = site_lane(s, 0), to = site_lane(s, WHOLE_CALL);
        bool fits = (type_is_float(from) ? TYPE_FLOAT : type_kind(s->m, from)) == casts[i].from &&
                    (type_is_float(to) ? TYPE_FLOAT : type_kind(s->m, to)) == casts[i].to;
        if (site_require(s, fits, WHOLE_CALL, "has lane types that %s does not convert between",
                         casts[i].name) &&
            casts[i].widens)
            check_lane_widths(s, casts[i].widens < 0);
    }
}

/* The scale leaves room for a sign. */
static void check_fixed_point(const IntrinsicCall *s) {
    bool is_signed = text_starts_with(s->name, "s");
    if (site_require(s, type_is_integer(s->m, site_lane(s, 0)), 0,
                     "must be an integer or a vector of them"))
        site_require_at_most(s, 2, lane_bits(s, 0) - is_signed);
}

static void check_arbitrary_float(const IntrinsicCall *s, int integer) {
    if (!site_require_same_shape(s, 0, WHOLE_CALL))
        return;
    if (text_is(md_text(s->m, site_metadata(s, 1)), "Float8E5M3FNU"))
        require_feature_at(s->v, FEATURE_UNSIGNED_FLOAT8, inst_operand_loc(s->m, s->inst, 2));
    else if (!site_require_word(s, 1,
                                "Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN Float8E4M3FNUZ "
                                "Float8E4M3B11FNUZ "
                                "Float8E3M4 Float8E8M0FNU Float6E3M2FN Float6E2M3FN Float4E2M1FN"))
        return;
    unsigned bits = (unsigned)(md_text(s->m, site_metadata(s, 1)).bytes[sizeof "Float" - 1] - '0');
    site_require(s, lane_bits(s, integer) == bits, integer, "must use i%u, the width of its format",
                 bits);
}

static void check_rounding_to_integer(const IntrinsicCall *s, Feature on_vectors) {
    if (site_require_same_shape(s, 0, WHOLE_CALL) && site_record(s, 0)->kind == TYPE_VECTOR)
        site_require(s, release_allows(s->v, on_vectors), 0, "is a vector, which needs LLVM %d",
                     feature_releases(on_vectors).first);
}

static void check_pointer_mask(const IntrinsicCall *s) {
    const Module *m = s->m;
    if (release_allows(s->v, FEATURE_UNCHECKED_POINTER_MASK) ||
        !site_require(s, type_is_pointer(m, site_lane(s, 0)), 0,
                      "must be a pointer or a vector of them") ||
        !site_require_same_shape(s, 1, 0))
        return;
    uint32_t bits =
        data_layout_pointer(&m->layout, (uint32_t)type_get(m, site_lane(s, 0))->count)->index_bits;
    site_require(s, lane_bits(s, 1) == bits || !module_knows_layout(m), 1,
                 "must be i%u, as wide as an index of that pointer", bits);
}

void check_arithmetic_intrinsic(const IntrinsicCall *s) {
    Text operation = s->name;
    switch (s->row) {
    case INTRINSIC_BSWAP:
        site_require(s,
                     lane_bits(s, 0) % BYTE_PAIR_BITS == 0 ||
                         !release_allows(s->v, FEATURE_BSWAP_WIDTH_RULE),
                     0, "must be an even number of bytes wide");
        break;
    case INTRINSIC_UCMP:
    case INTRINSIC_SCMP:
        site_require(s, lane_bits(s, WHOLE_CALL) >= 2, WHOLE_CALL, "must give at least 2 bits");
        site_require_same_shape(s, 0, WHOLE_CALL);
        break;
    case INTRINSIC_SMUL_FIX:
    case INTRINSIC_SMUL_FIX_SAT:
    case INTRINSIC_UMUL_FIX:
    case INTRINSIC_UMUL_FIX_SAT:
    case INTRINSIC_SDIV_FIX:
    case INTRINSIC_SDIV_FIX_SAT:
    case INTRINSIC_UDIV_FIX:
    case INTRINSIC_UDIV_FIX_SAT:
        check_fixed_point(s);
        break;
    case INTRINSIC_LRINT:
    case INTRINSIC_LLRINT:
        check_rounding_to_integer(s, FEATURE_VECTOR_LRINT);
        break;
    case INTRINSIC_LROUND:
    case INTRINSIC_LLROUND:
        check_rounding_to_integer(s, FEATURE_VECTOR_LROUND);
        break;
    case INTRINSIC_IS_FPCLASS:
    case INTRINSIC_VP_IS_FPCLASS:
        site_require_at_most(s, 1, FPCLASS_ALL);
        break;
    case INTRINSIC_FPTRUNC_ROUND:
        site_require_word(s, 1, STATIC_ROUNDINGS);
        break;
    case INTRINSIC_CONVERT_TO_ARBITRARY_FP:
        check_arbitrary_float(s, WHOLE_CALL);
        site_require_word(s, 2, STATIC_ROUNDINGS);
        break;
    case INTRINSIC_CONVERT_FROM_ARBITRARY_FP:
        check_arbitrary_float(s, 0);
        break;
    case INTRINSIC_PTRMASK:
        check_pointer_mask(s);
        break;
    case INTRINSIC_VP_FCMP:
        site_require_word(s, 2, FLOAT_PREDICATES);
        break;
    case INTRINSIC_VP_ICMP:
        site_require_word(s, 2, "eq ne ugt uge ult ule sgt sge slt sle");
        break;
    default:
        if (text_consume(&operation, "experimental.constrained."))
            check_constrained(s, operation);
        else if (text_consume(&operation, "vp."))
            check_predicated(s, operation);
    }
}
