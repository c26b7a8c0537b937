/* mem-argmem-no-pointer: `argmem` covers only what pointer parameters point to. On a function that
 * takes its addresses as integers, memory(argmem: ...) means memory(none). */
#include "verify/lint/ub/checker.h"

static bool has_only_argmem(const Module *m, const Global *function) {
    Effects effects = attr_set_effects(m, global_attrs(m, function));
    return effects && !effects_with(effects, MEMLOC_ARGMEM, ACCESS_NONE);
}

/* An aggregate or a target type may hold a pointer. */
static bool takes_only_numbers(const Module *m, const Global *function) {
    const Type *type = type_get(m, function->value_type);
    for (uint32_t i = 0; i < type->members.count; i++) {
        TypeId scalar = type_scalar(m, type_member(m, type, i));
        if (!type_is_integer(m, scalar) && !type_is_float(scalar))
            return false;
    }
    return !(type->flags & TYPE_VARARG);
}

static bool has_empty_argmem(const UbChecker *ub, const Global *function) {
    return rule_is_on(ub->v, RULE_MEM_ARGMEM_NO_POINTER) && has_only_argmem(ub->m, function) &&
           takes_only_numbers(ub->m, function);
}

static Diagnostic *report_argmem(UbChecker *ub, const Global *function, SourceRange at) {
    const Module *m = ub->m;
    Effects effects = attr_set_effects(m, global_attrs(m, function));
    Diagnostic *diagnostic =
        ub_report(ub, at, RULE_MEM_ARGMEM_NO_POINTER,
                  "%s has no pointer parameter, so '%s' lets it access no memory",
                  show_global(ub->v, function), describe_effects(&ub->v->diagnostics, m, effects));
    diagnostic_note(diagnostic, effects_loc(m, function->attrs, function->loc),
                    "the attribute is here");
    const char *pointers = m->has_typed_pointers ? "pointers" : "'ptr'",
               *wider = describe_effects(&ub->v->diagnostics, m,
                                         effects_everywhere(effects_at(effects, MEMLOC_ARGMEM)));
    if (!*wider) /* no keyword says that any access is allowed */
        return diagnostic_help(diagnostic, "pass addresses as %s, or remove the attribute",
                               pointers);
    return diagnostic_help(diagnostic, "pass addresses as %s, or write '%s'", pointers, wider);
}

void check_argmem_declarations(UbChecker *ub) {
    const Module *m = ub->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *function = value_function(m, m->global_order.items[i]);
        if (function && global_is_declaration(function) && has_empty_argmem(ub, function) &&
            !(function->flags & (GLOBAL_RESERVED_NAME | BODY_BROKEN)))
            report_argmem(ub, function, range_token(function->loc));
    }
}

static bool is_from_integer(UbChecker *ub, AbstractValue pointer, const void *context) {
    (void)context;
    return pointer.kind == AV_BASED && value_is_inst(ub->m, pointer.base, OP_INTTOPTR);
}

/* Then the integer may be the address of the function's own slot, which needs no attribute. */
static bool exposes_own_slot(const UbChecker *ub) {
    FOR_SPAN (i, ub->fa.function->insts) {
        const Inst *inst = &ub->m->insts.items[i];
        if (inst->opcode == OP_PTRTOINT && absint_runs(&ub->fa, inst) &&
            absint_is_in_frame(&ub->fa, first_alternative(ub, absint_operand(&ub->fa, inst, 0))))
            return true;
    }
    return false;
}

void check_argmem_access(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    const Module *m = ub->m;
    const Global *function = ub->fa.function;
    Value address = pointer_strip_constant(m, inst_operand(m, inst, pre->operand));
    if ((value_computation(m, address).opcode != OP_INTTOPTR &&
         !all_alternatives(ub, pre->av, is_from_integer, NULL)) ||
        (*map_at(&ub->reported, global_value(m, function).id))++ ||
        !has_empty_argmem(ub, function) || exposes_own_slot(ub))
        return;
    diagnostic_note_at(report_argmem(ub, function, range_token(function->loc)),
                       operand_range(m, inst, pre->operand),
                       "%s %s memory through a pointer that is made from an integer",
                       show_accessor(ub, inst), access_verb(pre->access));
}
