/* The attribute rules that functions and calls share. */
#ifndef VERIFY_ATTRIBUTES_ATTRIBUTES_H
#define VERIFY_ATTRIBUTES_ATTRIBUTES_H

#include "verify/verifier.h"

/* The largest alignment of what a call passes, where it is not 4 GiB. */
enum { OLD_LARGEST_PASSED_ALIGN = 1 << 14 };

/* A function, or a call whose arguments fit its type. */
typedef struct {
    const Global *function;
    const Inst *call;
    AttrListId attrs;
    TypeId type;
    Loc loc; /* the first token */
    bool is_intrinsic, is_asm;
} AttrOwner;

/* The key of a string attribute, and the token that spells it. */
typedef struct {
    const char *name, *token;
} StringKey;

/* clang-format off */
#define STRING_KEY(name) {name, "\"" name "\""}
/* clang-format on */

void check_attribute_list(Verifier *v, const AttrOwner *owner);
/* Its parts for the function or call as a whole. The strings are checked in two steps: by the set
 * alone, and against the owner's type. */
void check_function_attributes(Verifier *v, const AttrOwner *owner);
void check_string_values(Verifier *v, const AttrOwner *owner);
void check_string_uses(Verifier *v, const AttrOwner *owner);
/* Its part for the strings of a parameter or result, which start at `loc`. */
void check_value_strings(Verifier *v, AttrSetId set, Loc loc);

/* These report at an attribute of the owner as a whole. If it is written in a group they report
 * there, so that the diagnostics of all who use the group fold into one. */
Diagnostic *report_attr(Verifier *v, const AttrOwner *owner, AttrKind kind, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *report_string_attr(Verifier *v, const AttrOwner *owner, StringKey key,
                               const char *format, ...) PRINTF_LIKE(4);
SourceRange attr_range(const Verifier *v, const AttrOwner *owner, AttrKind kind);
SourceRange string_attr_range(const Verifier *v, const AttrOwner *owner, StringKey key);

static inline AttrSetId owner_attrs(const Verifier *v, const AttrOwner *owner) {
    return attr_list_get(v->m, owner->attrs)->function;
}

/* Whether the key is among the few strings that LLVM lists with its keyword attributes. */
bool is_builtin_string_attr(Verifier *v, Text key);
/* Whether it is a "vector-function-abi-variant" for a function of this type. */
bool is_vector_variant(const Module *m, Text name, bool may_return_struct, const Type *function);

/* The function that a call names, if the call has its type. To LLVM any other call is indirect. */
static inline const Global *call_matching_callee(const Module *m, const Inst *call) {
    const Global *callee = call_callee(m, call);
    return callee && callee->value_type.id == inst_call(m, call)->function_type.id ? callee : NULL;
}

/* On the call or, as LLVM has it, on the function that it calls. NULL if on neither. */
const Attr *call_param_attr(const Module *m, const Inst *call, uint32_t index, AttrKind kind);
bool call_has_attr(const Module *m, const Inst *call, AttrKind kind);

#endif
