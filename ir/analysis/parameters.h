/* The attributes that bear on a parameter, an argument or a call. */
#ifndef IR_ANALYSIS_PARAMETERS_H
#define IR_ANALYSIS_PARAMETERS_H

#include "ir/module.h"

/* Counted from 0. */
static inline uint32_t parameter_index(const Global *function, Value parameter) {
    return value_index(parameter) - function->arguments.first;
}

static inline Value parameter_at(const Global *function, uint32_t index) {
    return value_make(VALUE_ARGUMENT, function->arguments.first + index);
}

static inline AttrSetId parameter_attrs(const Module *m, const Global *function, Value parameter) {
    return attr_list_param(m, function->attrs, parameter_index(function, parameter));
}

/* Those written on the call, without the callee's. */
static inline AttrSetId argument_attrs(const Module *m, const Inst *call, uint32_t index) {
    return attr_list_param(m, inst_call(m, call)->attrs, index);
}

static inline AttrSetId call_attrs(const Module *m, const Inst *call) {
    return attr_list_get(m, inst_call(m, call)->attrs)->function;
}

static inline bool function_has(const Module *m, const Global *function, AttrKind kind) {
    return attr_set_has(m, global_attrs(m, function), kind);
}

/* Whether the call or its callee, which may be NULL, has the attribute. */
static inline bool call_has(const Module *m, const Inst *call, const Global *callee,
                            AttrKind kind) {
    return attr_set_has(m, call_attrs(m, call), kind) || (callee && function_has(m, callee, kind));
}

/* Whether the callee gets memory of its own rather than the caller's pointer. */
static inline bool attrs_pass_a_copy(const Module *m, AttrSetId attrs) {
    return attr_set_has(m, attrs, ATTR_BYVAL) || attr_set_has(m, attrs, ATTR_INALLOCA) ||
           attr_set_has(m, attrs, ATTR_PREALLOCATED);
}

#endif
