/* What is done to a module once its text has been read, in order. */
#include "parser/resolve/finish.h"

#include "ir/transform/upgrade/upgrade.h"

/* As a call's argument, `!{i32 0}` means `i32 0`, and `!{null}` for `!{}`. */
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

/* Older releases work out an alignment that is not written only when they need it. */
static void finish_alignments(Parser *p) {
    Module *m = p->m;
    for (uint32_t i = 1; p->scope.late_header_lines && i < m->types.count; i++)
        m->types.items[i].traits &= TRAIT_BROKEN;
    types_measure_all(m);
    for (uint32_t i = 1; i < m->insts.count; i++) {
        Inst *inst = &m->insts.items[i];
        if (inst->opcode == OP_CMPXCHG || inst->opcode == OP_ATOMICRMW ||
            (inst->align && inst->detail == ALIGN_IMPLIED))
            inst->align = MAX(inst_implied_align(m, inst), inst->align);
    }
}

static void warn_if_empty(Parser *p) {
    const Source *source = p->m->source;
    if (strspn(source->bytes, " \t\r\n") == source->size)
        diagnostic_help(
            parser_report(p, 0, RULE_EMPTY_INPUT, "the input is empty"),
            "LLVM reads this as a module with nothing in it; did the program that writes it fail?");
}

void finish_module(Parser *p, unsigned threads) {
    Module *m = p->m;
    m->is_fragment = p->scope.is_fragment;
    p->diagnostics->differing = 0;
    warn_if_empty(p);
    if (p->scope.has_broken_summary) /* the entries refer to each other */
        m->summary.count = 0;
    finish_types(p);
    finish_names(p);
    if (!release_has(m->release, FEATURE_ALIGN_ALWAYS_PRINTED))
        finish_alignments(p);
    if (p->scope.is_verbatim) {
        finish_attribute_groups(p);
        return;
    }
    refuse_builtin_functions(m, p->diagnostics);
    finish_attribute_groups(p);
    validate_debug_format(m, p->diagnostics);
    simplify_node_arguments(p);
    upgrade_new_module(m, threads, p->diagnostics, p->scope.budget.most_searches);
    break_users_of_broken_types(p);
    if (m->is_fragment || diagnostics_count(p->diagnostics, SEVERITY_ERROR))
        nodes_taint(m);
}
