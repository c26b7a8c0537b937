/* Special rules of the intrinsics of particular targets. */
#include "verify/attributes/attributes.h"
#include "verify/intrinsics/site.h"

#include <inttypes.h>

enum { LAST_CACHE_LEVEL = 3, TENSOR_MAP_BYTES = 128 };

static void check_vector_configuration(const IntrinsicCall *s) {
    enum { LAST_WIDTH = 3, RESERVED_MULTIPLIER = 4, LAST_MULTIPLIER = 7 };
    int multiplier = (int)s->count - 1, width = multiplier - 1;
    TypeId result = site_type(s, WHOLE_CALL);
    bool has_type = result.id == ID_I32 || result.id == ID_I64;
    bool has_multiplier = site_number(s, multiplier) != RESERVED_MULTIPLIER &&
                          site_number(s, multiplier) <= LAST_MULTIPLIER;
    if ((has_type && has_multiplier && site_number(s, width) <= LAST_WIDTH) ||
        release_allows(s->v, FEATURE_UNCHECKED_VECTOR_CONFIGURATION))
        return;
    site_require(s, has_type, WHOLE_CALL, "must return i32 or i64");
    site_require_at_most(s, width, LAST_WIDTH);
    site_require(s, has_multiplier, multiplier, "is a reserved LMUL, expected 0 to 3 or 5 to 7");
}

/* A signed range takes at least the sign bit. */
static void check_saturation_width(const IntrinsicCall *s) {
    uint64_t least = s->row == INTRINSIC_RISCV_SATI;
    uint64_t most = type_primitive_bits(s->m, site_lane(s, 0)) - 1 + least;
    site_require(
        s, !site_is_literal(s, 1) || (least <= site_number(s, 1) && site_number(s, 1) <= most), 1,
        "is out of range, expected %" PRIu64 " to %" PRIu64, least, most);
}

/* Later releases give the bounds as a range on the parameter. */
static void check_register_count(const IntrinsicCall *s) {
    enum { STEP = 8, LEAST = 24, MOST = 256 };
    uint64_t count = site_number(s, 0);
    if (site_is_literal(s, 0) &&
        site_require(s, count % STEP == 0, 0, "must be a multiple of %d", STEP))
        site_require(s,
                     (LEAST <= count && count <= MOST) ||
                         !release_allows(s->v, FEATURE_REGISTER_COUNT_RULE),
                     0, "is out of range, expected %d to %d", LEAST, MOST);
}

void check_target_intrinsic(const IntrinsicCall *s) {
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
        site_require_flag(s, 1);
        site_require_at_most(s, 2, LAST_CACHE_LEVEL);
        site_require_flag(s, 3);
        site_require_flag(s, 4);
        break;
    case INTRINSIC_AARCH64_RANGE_PREFETCH:
        site_require_flag(s, 1);
        site_require_flag(s, 2);
        break;
    case INTRINSIC_NVVM_SETMAXNREG_INC_SYNC_ALIGNED_U32:
    case INTRINSIC_NVVM_SETMAXNREG_DEC_SYNC_ALIGNED_U32:
        check_register_count(s);
        break;
    case INTRINSIC_NVVM_SPCOMPRESS:
    case INTRINSIC_NVVM_SPDECOMPRESS:
        check_sparse_intrinsic(s);
        break;
    case INTRINSIC_RISCV_VSETVLI:
    case INTRINSIC_RISCV_VSETVLIMAX:
        check_vector_configuration(s);
        break;
    case INTRINSIC_RISCV_SATI:
    case INTRINSIC_RISCV_USATI:
        check_saturation_width(s);
        break;
    case INTRINSIC_NVVM_FENCE_PROXY_TENSORMAP_GENERIC_ACQUIRE_CLUSTER:
    case INTRINSIC_NVVM_FENCE_PROXY_TENSORMAP_GENERIC_ACQUIRE_CTA:
    case INTRINSIC_NVVM_FENCE_PROXY_TENSORMAP_GENERIC_ACQUIRE_GPU:
    case INTRINSIC_NVVM_FENCE_PROXY_TENSORMAP_GENERIC_ACQUIRE_SYS:
        /* Later releases say this with a range on the parameter. */
        site_require(s,
                     call_param_attr(s->m, s->inst, 1, ATTR_RANGE) || !site_is_literal(s, 1) ||
                         site_number(s, 1) == TENSOR_MAP_BYTES,
                     1, "must be %d", TENSOR_MAP_BYTES);
        break;
    default:
        if (text_consume(&operation, "amdgcn."))
            check_amdgpu_intrinsic(s, operation);
    }
}
