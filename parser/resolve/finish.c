/* What is done to a module once its text has been read, in order. */
#include "parser/resolve/finish.h"

#include "ir/intrinsics/statepoint.h"
#include "parser/resolve/groups.h"
#include "parser/resolve/release.h"
#include "parser/upgrade/upgrade.h"

/* The verifier would say the same, but an intrinsic's written attributes never reach it. */
static void refuse_builtin_functions(Parser *p) {
    const Module *m = p->m;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *function = &m->globals.items[i];
        if (function->flags & GLOBAL_RESERVED_NAME &&
            attr_set_has(m, global_attrs(m, function), ATTR_BUILTIN))
            complain_at(p, place_word(function->start_loc, "builtin"), RULE_ATTRIBUTE,
                        "'builtin' is for calls, not for functions");
    }
}

static bool is_debug_intrinsic(const Module *m, const Global *function) {
    static const char *const names[] = {"llvm.dbg.declare", "llvm.dbg.value", "llvm.dbg.assign"};
    for (size_t i = 0; function && function->flags & GLOBAL_RESERVED_NAME && i < COUNT_OF(names);
         i++)
        if (text_is(name_text(m, function->name), names[i]))
            return true;
    return false;
}

static void check_one_debug_format(Parser *p) {
    const Module *m = p->m;
    bool any = false;
    for (uint32_t i = 1; p->scope.first_record && !any && i < m->globals.count; i++)
        any = is_debug_intrinsic(m, &m->globals.items[i]);
    for (uint32_t i = 1; any && i < m->insts.count; i++) {
        const Inst *inst = &m->insts.items[i];
        if (inst->opcode != OP_CALL ||
            !is_debug_intrinsic(m, value_global(m, inst_operand(m, inst, 0))))
            continue;
        Diagnostic *finding = complain(p, inst_operand_loc(m, inst, 0), RULE_SYNTAX,
                                       "this module has both llvm.dbg.* calls and debug records, "
                                       "but may use only one of the two");
        diagnostic_note(finding, p->scope.first_record - 1, "the first debug record");
        diagnostic_help(finding, "write this call as a #dbg_ record too");
        return;
    }
}

/* As a call's argument, `!{i32 0}` stands for `i32 0`, and `!{null}` for `!{}`. */
static Value simplest_argument(Module *m, Value argument) {
    const Node *tuple = md_node_of(m, argument, MD_TUPLE);
    if (!tuple || tuple->operands.count != 1)
        return argument;
    Value only = node_operand(m, tuple, 0);
    if (only.id && !value_is_constant(only))
        return argument;
    return node_intern(m, only.id ? MD_VALUE : MD_TUPLE, &only, only.id ? 1 : 0, tuple->loc);
}

static void simplify_node_arguments(Parser *p) {
    Module *m = p->m;
    bool any = false;
    for (uint32_t i = 0; !any && i < p->scope.node_arguments.count; i++)
        any = simplest_argument(m, p->scope.node_arguments.items[i]).id !=
              p->scope.node_arguments.items[i].id;
    for (uint32_t i = 1; any && i < m->insts.count; i++)
        if (opcode_is_call(m->insts.items[i].opcode))
            FOR_SPAN (at, m->insts.items[i].operands)
                m->operands.items[at] = simplest_argument(m, m->operands.items[at]);
}

static void warn_if_empty(Parser *p) {
    const Source *source = p->m->source;
    if (strspn(source->bytes, " \t\r\n") == source->size)
        diagnostic_help(
            complain(p, 0, RULE_EMPTY_INPUT, "the input is empty"),
            "LLVM reads this as a module with nothing in it; did the program that writes it fail?");
}

void finish_module(Parser *p, unsigned threads) {
    Module *m = p->m;
    m->is_fragment = p->scope.is_fragment;
    warn_if_empty(p);
    if (p->scope.has_broken_summary) /* the entries refer to each other */
        m->summary.count = 0;
    finish_types(p);
    finish_names(p);
    refuse_builtin_functions(p);
    finish_attribute_groups(p);
    check_one_debug_format(p);
    simplify_node_arguments(p);
    settle_release(m, p->diagnostics);
    upgrade_intrinsics(m, p->diagnostics, p->scope.budget.most_searches);
    upgrade_module(m);
    nodes_unique(m, threads);
    statepoints_index(m);
    types_measure_all(m);
    break_users_of_broken_types(p);
    if (m->is_fragment || diagnostics_count(p->diagnostics, SEVERITY_ERROR))
        nodes_taint(m);
}
