/* debug-pitfall: debug info that llvm-as accepts, but that makes opt strip all of it, or llc crash.
 * Each case was found by running those tools. */
#include "verify/lint/ub/checker.h"
#include "verify/metadata/metadata.h"

static Diagnostic *report_crash(Verifier *v, const Node *node, const char *fault,
                                const char *help) {
    return diagnostic_help(report(v, node->loc, RULE_DEBUG_PITFALL,
                                  "this !%s %s, which can make llc crash",
                                  node_table[node->kind].spelling, fault),
                           "%s", help);
}

static void check_imports(Verifier *v, const Node *unit) {
    const Module *m = v->m;
    const Node *list = md_node_of(m, node_operand(m, unit, DI_UNIT_IMPORTS), MD_TUPLE);
    for (uint32_t i = 0; list && i < list->operands.count; i++) {
        const Node *import = md_node_of(m, node_operand(m, list, i), MD_IMPORT);
        Diagnostic *diagnostic = NULL;
        if (import && !node_operand(m, import, DI_IMPORT_ENTITY).id)
            diagnostic = report_crash(v, import, "has no 'entity:'",
                                      "name what is imported, or remove the import");
        else if (import &&
                 md_node_of(m, node_operand(m, import, DI_IMPORT_SCOPE), MD_LEXICAL_BLOCK) &&
                 !release_has(m->release, FEATURE_LOCAL_IMPORTS_IN_UNIT))
            diagnostic =
                report_crash(v, import, "is local to a block but listed by the compile unit",
                             "move it to the 'retainedNodes:' of its subprogram");
        diagnostic_note(diagnostic, unit->loc, "the compile unit lists it here");
    }
}

static bool emits_debug_info(const Module *m, const Node *unit) {
    return unit && node_number(m, unit, DI_UNIT_EMISSION_KIND);
}

/* opt merges the types that have one identifier, and cannot then tell which unit has the method. */
static void check_method(Verifier *v, const Node *subprogram) {
    const Module *m = v->m;
    const Node *type =
        md_node_of(m, node_operand(m, subprogram, DI_SUBPROGRAM_SCOPE), MD_COMPOSITE_TYPE);
    if (!type || !md_text(m, node_operand(m, type, DI_COMPOSITE_TYPE_IDENTIFIER)).size ||
        node_operand(m, subprogram, DI_SUBPROGRAM_DECLARATION).id ||
        !release_has(m->release, FEATURE_METHOD_NEEDS_DECLARATION))
        return;
    Diagnostic *diagnostic =
        report(v, subprogram->loc, RULE_DEBUG_PITFALL,
               "this method is defined inside a type with an 'identifier:', and has no "
               "'declaration:', so opt strips all debug info");
    diagnostic_note(diagnostic, type->loc, "the type is defined here");
    diagnostic_help(diagnostic, "declare the method among the type's 'elements:', and name that "
                                "node as its 'declaration:'");
}

static void check_declared_variables(Verifier *v, const Global *function) {
    const Module *m = v->m;
    FOR_SPAN (i, function->insts) {
        const Inst *record = &m->insts.items[i];
        const Node *variable =
            record->opcode == OP_DBG_DECLARE
                ? md_node_of(m, inst_operand(m, record, RECORD_VARIABLE), MD_LOCAL_VARIABLE)
                : NULL;
        if (variable && !node_operand(m, variable, DI_LOCAL_VARIABLE_TYPE).id)
            diagnostic_note(report_crash(v, variable, "has no 'type:'", "give the variable a type"),
                            record->loc, "the variable is declared here");
    }
}

static void check_described_function(Verifier *v, const Global *function) {
    const Module *m = v->m;
    const Node *subprogram =
        md_node_of(m, global_attachment(m, function, ATTACH_DBG), MD_SUBPROGRAM);
    if (!subprogram || !function->blocks.count)
        return;
    check_method(v, subprogram);
    if (!emits_debug_info(m,
                          md_node_of(m, node_operand(m, subprogram, DI_SUBPROGRAM_UNIT), MD_UNIT)))
        return;
    if (!node_operand(m, subprogram, DI_SUBPROGRAM_TYPE).id)
        diagnostic_note(report_crash(v, subprogram, "has no 'type:'",
                                     "add 'type: !DISubroutineType(types: !{})'"),
                        function->loc, "it describes this function");
    check_declared_variables(v, function);
}

void check_debug_pitfalls(Verifier *v) {
    const Module *m = v->m;
    const Map *units = &v->module_info->listed_units;
    if (!rule_is_on(v, RULE_DEBUG_PITFALL) || !module_flag_is_on(m, "Debug Info Version"))
        return;
    for (uint32_t i = 0; i < units->entries.count; i++) {
        const Node *unit = md_node_of(m, (Value){(uint32_t)units->entries.items[i].key}, MD_UNIT);
        if (emits_debug_info(m, unit))
            check_imports(v, unit);
    }
    for (uint32_t i = 0; i < m->global_order.count; i++)
        check_described_function(v, value_global(m, m->global_order.items[i]));
}
