/* The attribute rules that functions and calls share. */
#ifndef VERIFY_MODULE_ATTRIBUTES_H
#define VERIFY_MODULE_ATTRIBUTES_H

#include "verify/verifier.h"

/* A function, or a call whose arguments fit its type. */
typedef struct {
    const Global *function;
    const Inst *call;
    AttrListId attrs;
    TypeId type;
    Loc loc; /* the first token */
    bool is_intrinsic, is_asm;
} AttrOwner;

void check_attribute_list(Verifier *v, const AttrOwner *owner);
void check_function_attributes(Verifier *v, const AttrOwner *owner);

/* On the call or, as LLVM has it, on the function that it calls. NULL if on neither. */
const Attr *call_param_attr(const Module *m, const Inst *call, uint32_t index, AttrKind kind);
bool call_has_attr(const Module *m, const Inst *call, AttrKind kind);

#endif
