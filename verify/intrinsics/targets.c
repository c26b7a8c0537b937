/* Special rules of the intrinsics of particular targets. */
#include "verify/intrinsics/site.h"

enum { LAST_CACHE_LEVEL = 3, REGISTER_COUNT_STEP = 8 };

void check_target_intrinsic(const Site *s) {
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
        site_require(s, site_number(s, 0) % REGISTER_COUNT_STEP == 0, 0, "must be a multiple of %d",
                     REGISTER_COUNT_STEP);
        break;
    default:
        if (text_consume(&operation, "amdgcn."))
            check_amdgpu_intrinsic(s, operation);
    }
}
