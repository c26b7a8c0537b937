/* The functions that calls.def names, and what they work with. */
#ifndef IR_TRANSFORM_CONVERT_CALLS_REWRITES_H
#define IR_TRANSFORM_CONVERT_CALLS_REWRITES_H

#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/convert/builder.h"

/* A call that fits a signature that some release gives its intrinsic. */
typedef struct {
    const Builder *b; /* before the call */
    Module *m;
    IntrinsicId intrinsic;
    TypeId result;
} Site;

/* Returns false if it cannot do this call. `detail` is the row's number. */
typedef bool Rewrite(const Site *site, uint32_t detail);

/* reshaping.c: the call stays, with another name or other arguments. */
Rewrite rename_call, add_lifetime_size, add_alignment, reshape_coro_end, move_vp_flag,
    resize_xray_event, merge_splice, recast_lanes;
/* arithmetic.c, library.c and vectors.c: the call goes. */
Rewrite expand_three_way, expand_carryless, expand_bit_gather, expand_masked_division,
    expand_extreme_number, expand_sincos, expand_modf, expand_half_conversion, call_math_library,
    allow_check, drop_call;
Rewrite expand_interleave, expand_deinterleave, expand_reduction, expand_partial_reduction,
    expand_first_lane, expand_last_active, expand_splat;

/* No expansion writes instructions for more bits or lanes than this. */
enum { MOST_EXPANDED = 1 << 10 };

static inline const Inst *site_inst(const Site *site) {
    return value_inst(site->m, site->b->before);
}

static inline Value site_argument(const Site *site, uint32_t index) {
    return call_argument(site->m, site_inst(site), index);
}

static inline bool site_replace(const Site *site, Value value) {
    replace_inst(site->b, value);
    return true;
}

/* declarations.c */

/* Under the name and with the attributes that the new release gives it. None if that release does
 * not have the intrinsic with this type. */
Value declare_intrinsic(Converter *c, IntrinsicId intrinsic, TypeId function_type, Loc loc);
/* Gives a declaration whose type fits the new release that release's name and attributes. */
void adopt_intrinsic(Converter *c, Value function, IntrinsicId intrinsic);
/* For an intrinsic that every release has, with at most three arguments. */
Value emit_intrinsic(const Builder *b, uint32_t intrinsic, TypeId result, const Value *arguments,
                     uint32_t count);

#endif
