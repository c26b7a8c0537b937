/* Special rules of the vector and matrix intrinsics. */
#include "verify/intrinsics/site.h"

enum { MOST_STRIDE_BITS = 64, LEAST_STEP_BITS = 8 };

static uint64_t lanes(const IntrinsicCall *s, int argument) {
    return site_record(s, argument)->count;
}

static bool is_scalable(const IntrinsicCall *s, int argument) {
    return site_record(s, argument)->flags & TYPE_SCALABLE;
}

static bool require_same_lane(const IntrinsicCall *s, int argument, int other) {
    return site_require(s, site_lane(s, argument).id == site_lane(s, other).id, argument,
                        "must have the same lane type as %s",
                        other == WHOLE_CALL ? "the result" : "the other vector");
}

static void check_subvector(const IntrinsicCall *s, int whole, int part, int index) {
    uint64_t at = site_number(s, index);
    if (!require_same_lane(s, part == WHOLE_CALL ? whole : part,
                           part == WHOLE_CALL ? part : whole) ||
        !release_allows(s->v, FEATURE_SUBVECTOR_INDEX_RULE) ||
        !site_require(s, at % lanes(s, part) == 0, index,
                      "must be a multiple of the number of lanes in the subvector"))
        return;
    if (is_scalable(s, part) && !is_scalable(s, whole))
        site_require(s, release_allows(s->v, FEATURE_SCALABLE_PART_OF_FIXED_VECTOR), whole,
                     "is a fixed vector, and so cannot have a scalable subvector");
    else if (is_scalable(s, whole) == is_scalable(s, part))
        site_require(s, at < lanes(s, whole) && at + lanes(s, part) <= lanes(s, whole), index,
                     "puts the subvector past the end of the vector");
}

/* The number of lanes that the result is sure to have. */
static int64_t least_lanes(const IntrinsicCall *s) {
    const Attr *vscale = attr_set_find(s->m, global_attrs(s->m, s->v->function), ATTR_VSCALE_RANGE);
    return (int64_t)(lanes(s, WHOLE_CALL) *
                     (vscale && is_scalable(s, WHOLE_CALL) ? vscale->pair[0] : 1));
}

static void check_splice(const IntrinsicCall *s) {
    int64_t most = least_lanes(s),
            offset = site_is_literal(s, 2) ? constant_signed(s->m, site_value(s, 2)) : 0;
    if (s->row != INTRINSIC_VECTOR_SPLICE_LEFT && s->row != INTRINSIC_VECTOR_SPLICE_RIGHT)
        site_require(s, -most <= offset && offset < most, 2,
                     "is beyond the lanes that the vector is sure to have");
    else if (!release_allows(s->v, FEATURE_UNBOUNDED_SPLICE))
        site_require_at_most(s, 2, (uint64_t)most - (s->row == INTRINSIC_VECTOR_SPLICE_LEFT));
}

/* The form up to LLVM 21. Later a call keeps it only if its alignment cannot be an attribute. */
static void check_older_masked_access(const IntrinsicCall *s) {
    enum { OLDER_COUNT = 4 };
    bool has_value = s->row == INTRINSIC_MASKED_STORE || s->row == INTRINSIC_MASKED_SCATTER;
    bool takes_zero = s->row == INTRINSIC_MASKED_GATHER || s->row == INTRINSIC_MASKED_SCATTER;
    int alignment = has_value ? 2 : 1;
    if (s->count != OLDER_COUNT || !site_is_literal(s, alignment))
        return;
    uint64_t bytes = site_number(s, alignment);
    Feature rule = takes_zero ? FEATURE_GATHER_ALIGNMENT_RULE : FEATURE_MASKED_ALIGNMENT_RULE;
    site_require(s, (bytes ? !(bytes & (bytes - 1)) : takes_zero) || !release_allows(s->v, rule),
                 alignment, "is an alignment, and must be a power of two");
}

static void check_masked_pointee(const IntrinsicCall *s) {
    int pointer = s->row == INTRINSIC_MASKED_STORE;
    TypeId pointee = type_pointee(s->m, site_type(s, pointer));
    site_require(s, !pointee.id || pointee.id == site_type(s, pointer ? 0 : WHOLE_CALL).id, pointer,
                 "must point to the type of the vector");
}

static void check_matrix_size(const IntrinsicCall *s, int matrix, int rows, int columns) {
    TypeId lane = site_lane(s, matrix);
    if (!site_is_literal(s, rows) || !site_is_literal(s, columns) ||
        !site_require(
            s, !is_scalable(s, matrix) && (type_is_integer(s->m, lane) || type_is_float(lane)),
            matrix, "needs a fixed vector of numbers as its matrix"))
        return;
    site_require(s, lanes(s, matrix) == site_number(s, rows) * site_number(s, columns), matrix,
                 "needs a vector with a lane for each row and column (arguments %d and %d)",
                 rows + 1, columns + 1);
}

static void check_matrix_access(const IntrinsicCall *s, int matrix, int stride) {
    check_matrix_size(s, matrix, stride + 2, stride + 3);
    site_require(s,
                 site_record(s, stride)->count <= MOST_STRIDE_BITS ||
                     release_allows(s->v, FEATURE_WIDE_MATRIX_STRIDE),
                 stride, "must be at most %d bits wide", MOST_STRIDE_BITS);
    site_require(
        s, !site_is_literal(s, stride) || site_number(s, stride) >= site_number(s, stride + 2),
        stride, "is the stride, and must be at least the number of rows");
}

static void check_reduction(const IntrinsicCall *s, Text operation) {
    int vector = (int)s->count - 1;
    TypeId lane = site_lane(s, vector);
    if (text_is_among(operation, "fadd fmul fmax fmin"))
        site_require(s, type_is_float(lane), vector, "must be a floating-point vector");
    else if (operation.bytes[0] != 'f')
        site_require(s, type_is_integer(s->m, lane), vector, "must be a vector of integers");
}

static void check_partial_reduction(const IntrinsicCall *s) {
    bool is_vector = site_record(s, 0)->kind == TYPE_VECTOR;
    site_require(s,
                 is_vector == (site_record(s, 1)->kind == TYPE_VECTOR) &&
                     (!is_vector || lanes(s, 1) % lanes(s, 0) == 0),
                 1, "must have a whole multiple of the lanes of the first");
}

static void check_match(const IntrinsicCall *s) {
    site_require(s, type_is_integer(s->m, site_lane(s, 0)), 0, "must be a vector of integers");
    site_require(s, !is_scalable(s, 1), 1, "must be a fixed vector");
    require_same_lane(s, 1, 0);
}

static void check_repeat(const IntrinsicCall *s) {
    site_require(s, !is_scalable(s, 0), 0, "must be a fixed vector");
    site_require(s, is_scalable(s, WHOLE_CALL), WHOLE_CALL, "must give a scalable vector");
    site_require(s, lanes(s, 0) == lanes(s, WHOLE_CALL), 0,
                 "must have as many lanes as the result has for each vscale");
    require_same_lane(s, 0, WHOLE_CALL);
}

void check_vector_intrinsic(const IntrinsicCall *s) {
    Text operation = s->name;
    switch (s->row) {
    case INTRINSIC_MASKED_LOAD:
    case INTRINSIC_MASKED_STORE:
    case INTRINSIC_MASKED_GATHER:
    case INTRINSIC_MASKED_SCATTER:
        check_older_masked_access(s);
        check_masked_pointee(s);
        break;
    case INTRINSIC_EXPERIMENTAL_VECTOR_INSERT:
    case INTRINSIC_VECTOR_INSERT:
        check_subvector(s, 0, 1, 2);
        break;
    case INTRINSIC_EXPERIMENTAL_VECTOR_EXTRACT:
    case INTRINSIC_VECTOR_EXTRACT:
        check_subvector(s, 0, WHOLE_CALL, 1);
        break;
    case INTRINSIC_EXPERIMENTAL_VECTOR_SPLICE:
    case INTRINSIC_VECTOR_SPLICE:
    case INTRINSIC_VECTOR_SPLICE_LEFT:
    case INTRINSIC_VECTOR_SPLICE_RIGHT:
        check_splice(s);
        break;
    case INTRINSIC_EXPERIMENTAL_VP_SPLICE:
        if (!release_allows(s->v, FEATURE_UNCHECKED_VP_SPLICE))
            check_splice(s);
        break;
    case INTRINSIC_EXPERIMENTAL_VECTOR_PARTIAL_REDUCE_ADD:
    case INTRINSIC_VECTOR_PARTIAL_REDUCE_ADD:
    case INTRINSIC_VECTOR_PARTIAL_REDUCE_FADD:
        check_partial_reduction(s);
        break;
    case INTRINSIC_VECTOR_REPEAT:
        check_repeat(s);
        break;
    case INTRINSIC_SPECULATIVE_LOAD:
        check_speculative_load(s);
        break;
    case INTRINSIC_MASK_BEFOREFIRST:
    case INTRINSIC_GET_ACTIVE_LANE_MASK:
        site_require(s,
                     site_record(s, WHOLE_CALL)->kind == TYPE_VECTOR &&
                         site_lane(s, WHOLE_CALL).id == ID_I1,
                     WHOLE_CALL, "must give a vector of i1");
        break;
    case INTRINSIC_EXPERIMENTAL_GET_VECTOR_LENGTH:
        site_require(s, !site_is_literal(s, 1) || constant_signed(s->m, site_value(s, 1)) > 0, 1,
                     "must be positive");
        break;
    case INTRINSIC_EXPERIMENTAL_STEPVECTOR:
    case INTRINSIC_STEPVECTOR:
        site_require(s,
                     type_is_integer(s->m, site_lane(s, WHOLE_CALL)) &&
                         type_get(s->m, site_lane(s, WHOLE_CALL))->count >= LEAST_STEP_BITS,
                     WHOLE_CALL, "must give integers of at least %d bits", LEAST_STEP_BITS);
        break;
    case INTRINSIC_EXPERIMENTAL_VECTOR_MATCH:
        check_match(s);
        break;
    case INTRINSIC_MATRIX_MULTIPLY:
        if (!release_allows(s->v, FEATURE_UNCHECKED_MATRIX_FACTORS)) {
            check_matrix_size(s, 0, 2, 3);
            check_matrix_size(s, 1, 3, 4);
        }
        if (!release_allows(s->v, FEATURE_MATRIX_RULES))
            break;
        check_matrix_size(s, WHOLE_CALL, 2, 4);
        require_same_lane(s, 0, WHOLE_CALL);
        require_same_lane(s, 1, WHOLE_CALL);
        break;
    case INTRINSIC_MATRIX_TRANSPOSE:
        if (release_allows(s->v, FEATURE_MATRIX_RULES))
            check_matrix_size(s, 0, 1, 2);
        break;
    case INTRINSIC_MATRIX_COLUMN_MAJOR_LOAD:
        check_matrix_access(s, WHOLE_CALL, 1);
        break;
    case INTRINSIC_MATRIX_COLUMN_MAJOR_STORE:
        check_matrix_access(s, 0, 2);
        break;
    default:
        if (text_consume(&operation, "vector.reduce.") &&
            release_allows(s->v, FEATURE_REDUCTION_RULE))
            check_reduction(s, operation);
    }
}
