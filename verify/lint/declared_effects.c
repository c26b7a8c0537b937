/* Works out what memory(...), `readonly` and `readnone` allow. docs/memory-effects.md lists what is
 * exempt, and why. */
#include "verify/lint/declared_effects.h"

#include "ir/analysis/parameters.h"
#include "ir/analysis/pointers.h"

bool function_restricts_memory(const Module *m, const Global *function) {
    for (uint32_t i = 0; i < attr_list_get(m, function->attrs)->params.count; i++)
        if (parameter_allows(m, attr_list_param(m, function->attrs, i)) != ACCESS_READWRITE)
            return true;
    return attr_set_has(m, global_attrs(m, function), ATTR_MEMORY);
}

/* After `%p == @g`, the optimiser may write @g where it meant %p. */
static void find_compared_globals(DeclaredEffects *declared) {
    const Module *m = declared->v->m;
    Span insts = declared->v->function->insts;
    bool *is_seen = memory_zeroed(insts.count, sizeof *is_seen);
    ValueVector work = {0};
    FOR_SPAN (i, insts)
        if (m->insts.items[i].opcode == OP_ICMP)
            vector_append(&work, m->operands.items + m->insts.items[i].operands.first, 2U);
    while (work.count) {
        Value value = pointer_strip_constant(m, vector_pop(&work));
        const Inst *inst = value_inst(m, value);
        if (value_kind(value) == VALUE_GLOBAL)
            *map_at(&declared->compared, value.id) = true;
        if (!inst || is_seen[value_index(value) - insts.first])
            continue;
        is_seen[value_index(value) - insts.first] = true;
        for (uint32_t i = 0; i < inst->operands.count; i++)
            if (operand_leads_to_object(m, inst, i))
                vector_push(&work, inst_operand(m, inst, i));
    }
    vector_free(&work);
    free(is_seen);
}

DeclaredEffects declared_effects_start(Verifier *v) {
    DeclaredEffects declared = {v,
                                .effects = attr_set_effects(v->m, global_attrs(v->m, v->function))};
    if (declared.effects != EFFECTS_ALL && effects_at(declared.effects, MEMLOC_ARGMEM))
        find_compared_globals(&declared);
    return declared;
}

void declared_effects_free(DeclaredEffects *declared) {
    map_free(&declared->compared);
}

/* Reading back what may be written is no contradiction. */
static unsigned with_reading_back(unsigned access) {
    return access & ACCESS_WRITE ? ACCESS_READWRITE : access;
}

unsigned parameter_allows(const Module *m, AttrSetId attrs) {
    if (attr_set_has(m, attrs, ATTR_READNONE))
        return ACCESS_NONE;
    return attr_set_has(m, attrs, ATTR_READONLY) ? ACCESS_READ : ACCESS_READWRITE;
}

unsigned argmem_allows(Effects effects) {
    return with_reading_back(effects_at(effects, MEMLOC_ARGMEM));
}

unsigned global_allows(const Module *m, Effects effects, const Global *global) {
    bool is_instrumentation = text_starts_with(name_text(m, global->name), "__");
    if (global->kind != GLOBAL_VARIABLE || global->flags & GLOBAL_CONSTANT || is_instrumentation)
        return ACCESS_READWRITE;
    /* Any global might be errno. */
    return with_reading_back(effects_at(effects, MEMLOC_OTHER) |
                             effects_at(effects, MEMLOC_ERRNOMEM));
}

AllowedAccess declared_effects_allow(const DeclaredEffects *declared, Value root) {
    const Module *m = declared->v->m;
    AllowedAccess allowed = {ACCESS_READWRITE, ACCESS_READWRITE};
    if (value_kind(root) == VALUE_ARGUMENT) {
        AttrSetId attrs = parameter_attrs(m, declared->v->function, root);
        if (!attrs_pass_a_copy(m, attrs))
            allowed = (AllowedAccess){(uint8_t)parameter_allows(m, attrs),
                                      (uint8_t)argmem_allows(declared->effects)};
    } else if (value_kind(root) == VALUE_GLOBAL) {
        unsigned access = global_allows(m, declared->effects, value_global(m, root));
        if (map_get(&declared->compared, root.id))
            access |= argmem_allows(declared->effects);
        allowed.by_effects = (uint8_t)access;
    }
    return allowed;
}

/* The last one counts. */
Loc effects_loc(const Module *m, AttrListId attrs, Loc otherwise) {
    Span written = attr_list_get(m, attrs)->written;
    for (uint32_t i = written.count; i-- > 0;) {
        WrittenEffect item = m->written_effects.items[written.first + i];
        if (item.kind != ATTR_GROUP)
            return item.loc;
        Span group = m->attr_groups.items[item.value].written;
        if (group.count)
            return m->written_effects.items[group.first + group.count - 1].loc;
    }
    return otherwise;
}

const char *parameter_access_attr(const Module *m, AttrSetId attrs) {
    return attr_set_has(m, attrs, ATTR_READNONE) ? "readnone" : "readonly";
}

void report_forbidden_access(const DeclaredEffects *declared, const Inst *inst, uint32_t operand,
                             unsigned access, Value root, bool is_by_parameter) {
    Verifier *v = declared->v;
    const Module *m = v->m;
    Rule rule = forbidden_access_rule(access, is_by_parameter);
    if (is_by_parameter) {
        const char *attribute = parameter_access_attr(m, parameter_attrs(m, v->function, root));
        Diagnostic *diagnostic =
            report_operand(v, inst, operand, rule, "this %s through %s, which is '%s'",
                           access_verb(access), show_value(v, root), attribute);
        diagnostic_note_at(diagnostic, range_word(value_loc(m, root), attribute),
                           "the attribute is here");
        return;
    }
    Diagnostic *diagnostic = report_operand(
        v, inst, operand, rule, "this %s %s %s, but %s is %s", access_verb(access),
        value_kind(root) == VALUE_GLOBAL ? "the global" : "argmem through", show_value(v, root),
        show_global(v, v->function), describe_effects(&v->diagnostics, m, declared->effects));
    diagnostic_note(diagnostic, effects_loc(m, v->function->attrs, v->function->loc),
                    "the attribute is here");
}
