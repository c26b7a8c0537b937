/* A call of a known intrinsic whose types fit its signature, as the special rules see it. Arguments
 * are counted from 0 here, and from 1 in messages. */
#ifndef VERIFY_INTRINSICS_SITE_H
#define VERIFY_INTRINSICS_SITE_H

#include "verify/checks.h"

typedef struct {
    Verifier *v;
    const Module *m;
    const Inst *inst;
    uint32_t row, count;
    Text name; /* after `llvm.`, without suffixes */
} IntrinsicCall;

enum { WHOLE_CALL = -1 };

static inline IntrinsicCall site_of(Verifier *v, const Inst *call) {
    uint32_t row = inst_intrinsic(v->m, call);
    return (IntrinsicCall){v,
                           v->m,
                           call,
                           row,
                           inst_call(v->m, call)->argument_count,
                           intrinsic_name((IntrinsicId){row})};
}

/* Unless `holds`, reports "argument N of NAME ..." or "this call of NAME ...". Returns `holds`. */
bool site_require(const IntrinsicCall *s, bool holds, int argument, const char *format, ...)
    PRINTF_LIKE(4);

/* None past the last. */
static inline Value site_value(const IntrinsicCall *s, int argument) {
    return (uint32_t)argument < s->count ? call_argument(s->m, s->inst, (uint32_t)argument)
                                         : NO_VALUE;
}

/* With WHOLE_CALL, of the result. */
static inline TypeId site_type(const IntrinsicCall *s, int argument) {
    return argument == WHOLE_CALL ? s->inst->type : value_type(s->m, site_value(s, argument));
}

static inline const Type *site_record(const IntrinsicCall *s, int argument) {
    return type_get(s->m, site_type(s, argument));
}

static inline TypeId site_lane(const IntrinsicCall *s, int argument) {
    return type_scalar(s->m, site_type(s, argument));
}

static inline bool site_is_literal(const IntrinsicCall *s, int argument) {
    return constant_is_integer(s->m, site_value(s, argument));
}

/* 0 if it is no literal. */
static inline uint64_t site_number(const IntrinsicCall *s, int argument) {
    return site_is_literal(s, argument) ? constant_unsigned(s->m, site_value(s, argument)) : 0;
}

/* The argument without its casts. */
static inline Value site_object(const IntrinsicCall *s, int argument) {
    return value_strip_casts(s->m, site_value(s, argument));
}

static inline Value site_metadata(const IntrinsicCall *s, int argument) {
    return md_unwrap(s->m, site_value(s, argument));
}

bool site_require_at_most(const IntrinsicCall *s, int argument, uint64_t most);
static inline bool site_require_flag(const IntrinsicCall *s, int argument) {
    return site_require_at_most(s, argument, 1);
}
bool site_require_one_string(const IntrinsicCall *s, int argument);
/* A metadata string that is one of the words of `choices`. */
bool site_require_word(const IntrinsicCall *s, int argument, const char *choices);
bool site_require_same_shape(const IntrinsicCall *s, int argument, int other);
bool site_require_element_type(const IntrinsicCall *s, int argument);
bool site_require_alloca(const IntrinsicCall *s, int argument);

/* Each passes over the intrinsics of the others. */
void check_arithmetic_intrinsic(const IntrinsicCall *s);
void check_vector_intrinsic(const IntrinsicCall *s);
void check_runtime_intrinsic(const IntrinsicCall *s);
void check_coroutine_intrinsic(const IntrinsicCall *s);
void check_frame_intrinsic(const IntrinsicCall *s);
void check_collector_intrinsic(const IntrinsicCall *s);
void check_target_intrinsic(const IntrinsicCall *s);
/* Each of these is only for its own intrinsics. */
void check_speculative_load(const IntrinsicCall *s);
void check_sparse_intrinsic(const IntrinsicCall *s);
/* `operation` is the name after `amdgcn.`. */
void check_amdgpu_intrinsic(const IntrinsicCall *s, Text operation);

/* The rule under which a fault is reported: probes and provenance have their own. */
Rule intrinsic_rule(const Global *intrinsic, Rule for_probe);

/* For a type that does not fit the intrinsic's signature. */
void report_signature(Verifier *v, const Global *intrinsic, const Inst *call, Rule rule);
/* The same, for the outcome of any match. */
Diagnostic *report_mismatch(Verifier *v, const Global *intrinsic, const Inst *call, Rule rule,
                            SignatureMatch match);

#endif
