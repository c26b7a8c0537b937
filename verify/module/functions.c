/* A function's header:
 * - only intrinsics take and return tokens, metadata and x86_amx;
 * - the signature is one that the calling convention allows;
 * - on x86, its features allow the vectors that it passes;
 * - a personality needs a body. */
#include "verify/attributes/attributes.h"
#include "verify/checks.h"

static SourceRange param_place(const Module *m, const Global *function, uint32_t index) {
    return index < function->arguments.count
               ? range_operand(m->arguments.items[function->arguments.first + index].loc)
               : range_token(function->loc);
}

static bool is_for_intrinsics(Verifier *v, TypeId type) {
    if (type.id == TYPE_X86_AMX)
        return !release_allows(v, FEATURE_AMX_ANYWHERE);
    return type.id == TYPE_METADATA || type_has_trait(v->m, type, TRAIT_TOKEN_LIKE);
}

static void check_signature(Verifier *v, const Global *function) {
    const Module *m = v->m;
    const Type *type = type_get(m, function->value_type);
    if (is_for_intrinsics(v, type->element))
        report(v, function->loc, RULE_FUNCTION, "%s returns %s, which only an intrinsic can",
               show_global(v, function), show_type(v, type->element));
    for (uint32_t i = 0; i < type->members.count; i++)
        if (is_for_intrinsics(v, type_member(m, type, i)))
            report_at(v, param_place(m, function, i), RULE_FUNCTION,
                      "%s takes %s, which only an intrinsic can", show_global(v, function),
                      show_type(v, type_member(m, type, i)));
}

static bool is_wide_vector(const Module *m, TypeId type) {
    enum { WIDE_BITS = 512 };
    return type_kind(m, type) == TYPE_VECTOR && !(type_get(m, type)->flags & TYPE_SCALABLE) &&
           type_primitive_bits(m, type) >= WIDE_BITS;
}

static void check_wide_vectors(Verifier *v, const Global *function) {
    const Module *m = v->m;
    const Type *type = type_get(m, function->value_type);
    bool passes_one = is_wide_vector(m, type->element);
    for (uint32_t i = 0; i < type->members.count; i++)
        passes_one |= is_wide_vector(m, type_member(m, type, i));
    const Attr *features =
        passes_one ? attr_set_find_string(m, global_attrs(m, function), "target-features") : NULL;
    if (features && text_contains(string_get(m, features->text), "+avx512f") &&
        text_contains(string_get(m, features->text), "-evex512") &&
        release_allows(v, FEATURE_EVEX512_RULE))
        report(v, function->loc, RULE_FUNCTION,
               "%s passes a vector of 512 bits or more, but its features have \"-evex512\"",
               show_global(v, function));
}

enum { NO_VARARG = 1, NO_SRET = 2, NO_STACK_ARGUMENTS = 4, NO_RESULT = 8 };

static unsigned convention_limits(uint32_t convention) {
    switch (convention) {
    case CC_AMDGPU_KERNEL:
    case CC_AMDGPU_CS_CHAIN:
    case CC_AMDGPU_CS_CHAIN_PRESERVE:
        return NO_VARARG | NO_SRET | NO_STACK_ARGUMENTS | NO_RESULT;
    case CC_SPIR_KERNEL:
        return NO_VARARG | NO_SRET | NO_RESULT;
    case CC_AMDGPU_VS:
    case CC_AMDGPU_HS:
    case CC_AMDGPU_GS:
    case CC_AMDGPU_PS:
    case CC_AMDGPU_CS:
        return NO_VARARG | NO_SRET | NO_STACK_ARGUMENTS;
    case CC_FAST:
    case CC_COLD:
    case CC_INTEL_OCL_BI:
    case CC_PTX_KERNEL:
    case CC_PTX_DEVICE:
    case CC_AMDGPU_GFX_WHOLE_WAVE:
        return NO_VARARG;
    default:
        return 0;
    }
}

static void refuse(Verifier *v, const Global *function, SourceRange place, const char *fault) {
    report_at(v, place, RULE_CALLING_CONVENTION, "%s has the convention %s, which %s",
              show_global(v, function), show_convention(v, function->convention), fault);
}

static void check_convention_param(Verifier *v, const Global *function, uint32_t index,
                                   unsigned limits) {
    const Module *m = v->m;
    AttrSetId set = attr_list_param(m, function->attrs, index);
    TypeId type = type_member(m, type_get(m, function->value_type), index);
    bool is_on_stack = attr_set_has(m, set, ATTR_BYVAL) ||
                       attr_set_has(m, set, ATTR_PREALLOCATED) ||
                       attr_set_has(m, set, ATTR_INALLOCA) ||
                       (attr_set_has(m, set, ATTR_BYREF) && module_knows_layout(m) &&
                        type_get(m, type)->count == m->layout.alloca_space);
    SourceRange place = param_place(m, function, index);
    if (limits & NO_SRET && attr_set_has(m, set, ATTR_SRET))
        refuse(v, function, place, "does not allow 'sret'");
    else if (release_allows(v, FEATURE_STACK_ARGUMENTS_ANYWHERE))
        return;
    else if (limits & NO_STACK_ARGUMENTS && is_on_stack)
        refuse(v, function, place,
               "passes nothing on the stack (byval, inalloca, preallocated or byref)");
    else if (!index && function->convention == CC_X86_INTR && !attr_set_has(m, set, ATTR_BYVAL))
        refuse(v, function, place, "needs 'byval' on the first parameter");
}

static void check_convention(Verifier *v, const Global *function) {
    const Module *m = v->m;
    const Type *type = type_get(m, function->value_type);
    unsigned limits = convention_limits(function->convention);
    if (limits & NO_RESULT && type->element.id != TYPE_VOID)
        refuse(v, function, range_token(function->loc), "needs the result type void");
    if (limits & NO_VARARG && type->flags & TYPE_VARARG)
        refuse(v, function, range_token(function->loc), "does not allow '...'");
    if (function->convention == CC_AMDGPU_GFX_WHOLE_WAVE &&
        (!type->members.count || type_member(m, type, 0).id != ID_I1 ||
         attr_set_has(m, attr_list_param(m, function->attrs, 0), ATTR_INREG)))
        refuse(v, function, range_token(function->loc),
               "needs a first parameter of type i1 that is not 'inreg'");
    for (uint32_t i = 0; i < type->members.count; i++)
        check_convention_param(v, function, i, limits);
}

/* LLVM does not look into a ptrauth constant here. */
static void check_header_constant(Verifier *v, const Global *function, Value value,
                                  const char *word) {
    Value restricted = restricted_operand(v->module_info, value);
    if (restricted.id && !constant_is(v->m, restricted, CONST_PTRAUTH))
        check_restricted_use(v, value, range_word(function->loc, word), false);
}

void check_function(Verifier *v, const Global *function) {
    bool is_intrinsic = function->flags & GLOBAL_RESERVED_NAME,
         has_body = !global_is_declaration(function);
    AttrOwner owner = {.function = function,
                       .attrs = function->attrs,
                       .type = function->value_type,
                       .loc = function->start_loc,
                       .is_intrinsic = is_intrinsic};
    /* A known intrinsic has LLVM's own attributes, whatever was written. */
    if (!function->intrinsic.id || function->attrs.id == function->written_attrs.id)
        check_attribute_list(v, &owner);
    check_header_constant(v, function, function->prefix, "prefix");
    check_header_constant(v, function, function->prologue, "prologue");
    check_header_constant(v, function, function->personality, "personality");
    if (!is_intrinsic) {
        check_signature(v, function);
        check_declared_effects(v, function);
    }
    if (v->m->target.arch == ARCH_X86)
        check_wide_vectors(v, function);
    if (function->convention && convention_is_known(v, function->convention))
        check_convention(v, function);
    if (!has_body && function->personality.id && !(function->flags & BODY_BROKEN))
        report_at(v, range_word(function->loc, "personality"), RULE_FUNCTION,
                  "%s has a personality but no body", show_global(v, function));
    if (has_body)
        check_body(v, function);
}
