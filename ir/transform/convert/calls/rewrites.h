/* The functions that calls.def names, and what they work with. */
#ifndef IR_TRANSFORM_CONVERT_CALLS_REWRITES_H
#define IR_TRANSFORM_CONVERT_CALLS_REWRITES_H

#include "ir/intrinsics/replacement.h"
#include "ir/transform/convert/converter.h"

/* A call that fits a signature that some release gives its intrinsic. */
typedef struct {
    const Builder *b; /* before the call */
    Converter *c;
    Module *m;
    Value call;
    IntrinsicId intrinsic;
    TypeId result;
} ConvertedCall;

/* Returns false if it cannot do this call. `detail` is the row's number. */
typedef bool Rewrite(const ConvertedCall *site, uint32_t detail);

/* reshaping.c: the call stays, with another name or other arguments. */
Rewrite rename_call, add_lifetime_size, add_alignment, reshape_coro_end, move_vp_flag,
    resize_xray_event, merge_splice, recast_lanes, fit_added_arguments;
/* replacements.c: by the rows of ir/intrinsics/replacement.def, forwards and backwards. */
Rewrite apply_replacement, undo_replacement;
/* arithmetic.c, library.c, vectors.c and masks.c: the call is replaced by other instructions. */
Rewrite expand_three_way, expand_carryless, expand_bit_gather, expand_masked_division,
    expand_extreme, expand_sincos, expand_modf, expand_half_conversion, call_math_library,
    expand_high_product, answer_constantly, drop_call;
Rewrite expand_interleave, expand_deinterleave, expand_reduction, expand_partial_reduction,
    expand_first_lane, expand_last_active, expand_splat, expand_number_reduction;
Rewrite expand_before_first, expand_repeat, expand_speculative_load, expand_packed_access;

Rewrite expand_vector_length, expand_extreme_reduction;
/* integers.c, floats.c, lanes.c, predicated.c and memory.c */
Rewrite expand_integer_extreme, expand_absolute, expand_saturating, expand_fixed_point,
    expand_with_overflow, expand_funnel_shift;
Rewrite expand_class_test, expand_saturating_cast, expand_rounding_to_integer, expand_round,
    round_in_current_mode, widen_exponent, expand_constrained_multiply_add, fit_rounding_argument;
Rewrite expand_lane_reduction, expand_steps, expand_reverse, expand_splice,
    expand_subvector_extract, expand_subvector_insert, expand_lane_mask, expand_predicated;
Rewrite pass_argument, drop_last_arguments, fit_annotation, answer_if_constant, expand_pointer_mask,
    expand_inline_memory, expand_arithmetic_fence, call_objc_runtime, expand_barrier_reduction;
/* coroutines.c */
Rewrite expand_is_in_ramp, call_suspend_wrapper;

/* No expansion writes instructions for more bits or lanes than this. */
enum { MOST_EXPANDED = 1 << 10 };

/* 0 if the vector is scalable or very long. */
static inline uint32_t fixed_lanes(const Module *m, TypeId vector) {
    const Type *type = type_get(m, vector);
    return type->flags & TYPE_SCALABLE || type->count > MOST_EXPANDED ? 0 : (uint32_t)type->count;
}

static inline uint64_t lane_bits(const Module *m, TypeId type) {
    return type_primitive_bits(m, type_scalar(m, type));
}

static inline const Inst *site_inst(const ConvertedCall *site) {
    return value_inst(site->m, site->call);
}

static inline Value site_argument(const ConvertedCall *site, uint32_t index) {
    return call_argument(site->m, site_inst(site), index);
}

static inline bool site_replace(const ConvertedCall *site, Value value) {
    replace_inst(site->b, value);
    return true;
}

/* An operand that is used twice must be the same both times, which undef need not be. */
Value frozen_argument(const ConvertedCall *site, uint32_t index);
Value frozen_number(const ConvertedCall *site, uint32_t index); /* for a floating-point one */
/* Whether the function that holds the call is 'strictfp'. */
bool is_strict(const ConvertedCall *site);
Value pair_of(const Builder *b, TypeId type, Value first, Value second);
Value poison_like(Module *m, Value value);
/* The highest or lowest integer, in each lane of `type`. */
Value integer_limit(Module *m, TypeId type, bool is_signed, bool is_highest);
/* Takes the lanes of `picks`, which it frees. */
Value shuffle(const ConvertedCall *site, Value left, Value right, ValueVector *picks);
/* 0, 1, 2 and so on, as i32 in the shape of `vector`. */
Value lane_numbers(const ConvertedCall *site, TypeId vector);
/* The last part of a reduction's name, and that operation or a binary opcode on two values. */
Text reduction_operation(IntrinsicId intrinsic);
Value combine_as(const ConvertedCall *site, Text operation, Value left, Value right);
/* The same value, of which the optimiser then knows nothing. */
Value through_volatile_slot(const Builder *b, Value value);
bool replace_by_instruction(const ConvertedCall *site, const Replacement *row);

/* Every release takes this as the alignment argument of a masked access. To promise less is safe.
 */
#define MOST_MASKED_ALIGNMENT (UINT64_C(1) << 29)

typedef struct {
    uint32_t intrinsic;
    TypeId result;
    Value stored, pointer; /* the first is none for a load */
    uint64_t alignment;
} MaskedAccess;

/* A load gives zero in the other lanes. */
Value emit_masked_access(const ConvertedCall *site, MaskedAccess access, Value mask);

/* Flips all but the sign of a negative number's bits. That orders floats as signed integers, with
 * -0 below +0, and doing it again restores them. */
Value flip_negative(const ConvertedCall *site, Value bits);
/* library.c: whether call_math_library knows the operation, which may also be a frem. */
bool has_library_function(const ConvertedCall *site);
/* The same, for the functions in a list that spaces separate. */
bool library_function_is_among(const ConvertedCall *site, const char *names);
/* funclets.c: gives the pad of the funclet that `b` is in, or none. False if it is in several. */
bool find_funclet(Converter *c, const Builder *b, Value *pad);

/* declarations.c */

/* Under the name and with the attributes that the new release gives it. None if that release does
 * not have the intrinsic with this type. */
Value declare_intrinsic(Converter *c, IntrinsicId intrinsic, TypeId function_type, Loc loc);
/* Gives a declaration whose type fits the new release that release's name and attributes. */
void adopt_intrinsic(Converter *c, Value function, IntrinsicId intrinsic);
/* For an intrinsic that some release has with these types, and at most four arguments. If the new
 * release lacks it, convert_emitted_intrinsics must follow. */
Value emit_intrinsic(const ConvertedCall *site, uint32_t intrinsic, TypeId result,
                     const Value *arguments, uint32_t count);
/* calls.c: rewrites the calls of intrinsics that were declared from this index in Module.globals
 * on, and that the release lacks. */
void convert_emitted_intrinsics(Converter *c, uint32_t first);

#endif
