/* What the C library needs of its callers: libc-string, libc-free and libc-setjmp. */
#include "verify/lint/ub/checker.h"

#include "ir/analysis/pointers.h"

static bool lacks_final_zero(UbChecker *ub, AbstractValue pointer, const void *context) {
    (void)context;
    if (!absint_constant_bytes(&ub->fa, pointer).size)
        return false;
    const Global *constant = value_global(ub->m, pointer.base);
    return pointer.number >= program_global(ub->fa.program, constant)->string_end;
}

void check_string(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    if (!all_alternatives(ub, pre->av, lacks_final_zero, NULL))
        return;
    Value constant = first_alternative(ub, pre->av).base;
    Diagnostic *diagnostic =
        ub_report_operand(ub, inst, pre->operand, RULE_LIBC_STRING,
                          "%s reads a string up to a zero, but %s does not end in one",
                          show_accessor(ub, inst), show_value(ub->v, constant));
    note_origin(ub, note_object(ub, diagnostic, constant), inst, pre);
    diagnostic_help(diagnostic, "add \\00 to the constant, and 1 to the length in its type");
}

static bool is_not_from_heap(UbChecker *ub, AbstractValue pointer, const void *context) {
    (void)context;
    const Global *global = pointer.kind == AV_BASED ? value_global(ub->m, pointer.base) : NULL;
    return global ? global->kind == GLOBAL_VARIABLE && !global_is_declaration(global)
                  : absint_is_in_frame(&ub->fa, pointer);
}

void check_freed(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    if (!all_alternatives(ub, pre->av, is_not_from_heap, NULL))
        return;
    Value object = first_alternative(ub, pre->av).base;
    Diagnostic *diagnostic = ub_report_operand(ub, inst, pre->operand, RULE_LIBC_FREE,
                                               "%s frees %s, which is not from malloc",
                                               show_accessor(ub, inst), show_value(ub->v, object));
    note_origin(ub, note_object(ub, diagnostic, object), inst, pre);
    diagnostic_help(diagnostic, "free only what malloc or a similar function returned");
}

/* Whether the first `)` from the call's last operand on is the one that ends its arguments. */
static bool ends_plainly(const Module *m, const Inst *call) {
    uint32_t count = inst_call(m, call)->argument_count;
    if (!count)
        return true;
    Value last = call_argument(m, call, count - 1);
    FOR_SPAN (i, attr_set_get(m, argument_attrs(m, call, count - 1))->attrs)
        if (m->attrs.items[i].kind != ATTR_NOUNDEF && m->attrs.items[i].kind != ATTR_NONNULL)
            return false;
    return constant_is_integer(m, last) ||
           (value_kind(last) != VALUE_CONSTANT && type_is_plain_pointer(m, value_type(m, last)));
}

void check_setjmp(UbChecker *ub, const Inst *call) {
    const Module *m = ub->m;
    const Global *callee = value_global(m, absint_operand(&ub->fa, call, 0).base);
    /* Part of a module does not show the attribute groups. */
    if (call_has(m, call, callee, ATTR_RETURNS_TWICE) || !ub->v->module_info->is_whole)
        return;
    Diagnostic *diagnostic =
        ub_report(ub, range_token(inst_operand_loc(m, call, 0)), RULE_LIBC_SETJMP,
                  "%s can return twice, but neither it nor this call is 'returns_twice'",
                  show_global(ub->v, callee));
    diagnostic_help(note_object(ub, diagnostic, global_value(m, callee)),
                    "add 'returns_twice' to the declaration or the call");
    if (ends_plainly(m, call))
        fix_edit(diagnostic_fix(diagnostic, "add 'returns_twice' to the call"), SPLICE_AFTER,
                 range_word(inst_operand_loc(m, call, inst_call(m, call)->argument_count), ")"),
                 " returns_twice");
}
