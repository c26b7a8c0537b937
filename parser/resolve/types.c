/* Named structs at the end of the file: the undefined, those that contain themselves, and whatever
 * uses one that had an error. */
#include "parser/builders/values/literals.h"
#include "parser/resolve/finish.h"
#include "parser/resolve/fragment.h"

static void report_undefined_type(Parser *p, const Type *type) {
    Diagnostic *diagnostic = parser_report(p, type->loc, RULE_UNDEFINED_NAME,
                                           "the type %s is not defined", show_token(p, type->loc));
    Nearest nearest = nearest_start(name_text(p->m, type->name));
    if (may_suggest(p, SEARCH_TYPES))
        for (uint32_t i = 0; i < p->scope.defined_structs.count; i++)
            nearest_offer(&nearest,
                          name_text(p->m, type_get(p->m, p->scope.defined_structs.items[i])->name));
    if (!suggest(p, diagnostic, "%", &nearest))
        diagnostic_help(
            diagnostic,
            "define it as '%s = type { ... }'; if it is a value, its type must come before it",
            show_token(p, type->loc));
}

void finish_types(Parser *p) {
    Module *m = p->m;
    if (p->scope.is_fragment)
        finish_fragment(p);
    bool *known = memory_zeroed(m->types.count, sizeof *known);
    for (uint32_t i = 0; i < p->scope.defined_structs.count; i++)
        known[p->scope.defined_structs.items[i].id] = true;
    for (uint32_t i = 0; i < p->scope.broken_structs.count; i++)
        known[p->scope.broken_structs.items[i].id] = true;
    for (uint32_t id = 0; id < m->types.count; id++) {
        if (known[id] || !(m->types.items[id].flags & TYPE_NAMED))
            continue;
        if (!p->scope.is_truncated && !p->scope.is_fragment &&
            !map_get(&p->scope.misread_types, m->types.items[id].loc))
            report_undefined_type(p, &m->types.items[id]);
        if (p->scope.is_fragment)
            m->types.items[id].flags |= TYPE_UNKNOWN;
        vector_push(&p->scope.broken_structs, (TypeId){id});
    }
    free(known);
    validate_struct_cycles(VALIDATOR(p), &p->scope.defined_structs, &p->scope.broken_structs);
    /* What was said of a struct without a body only repeats an error about that struct. */
    if (!p->scope.broken_structs.count || !diagnostics_count(p->diagnostics, SEVERITY_ERROR))
        diagnostics_merge(p->diagnostics, &p->scope.about_opaque);
    for (uint32_t i = 0; i < p->scope.broken_structs.count; i++) {
        Type *type = &m->types.items[p->scope.broken_structs.items[i].id];
        type->flags |= TYPE_OPAQUE;
        type->members.count = 0;
        type->traits = TRAIT_BROKEN;
    }
}

static bool inst_uses_broken_type(const Module *m, const Inst *inst) {
    bool has_element = inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR;
    bool broken =
        type_is_broken(m, inst->type) || (has_element && type_is_broken(m, inst->element_type));
    FOR_SPAN (i, inst->operands)
        broken |= type_is_broken(m, value_type(m, m->operands.items[i]));
    return broken;
}

void break_users_of_broken_types(Parser *p) {
    Module *m = p->m;
    if (p->scope.is_fragment) /* they stay, and the verifier passes over them */
        return;
    for (uint32_t i = 1; p->scope.broken_structs.count && i < m->globals.count; i++) {
        Global *global = &m->globals.items[i];
        if (global->kind == GLOBAL_VARIABLE && type_is_broken(m, global->value_type)) {
            global->value_type = I8;
            global->value = global->value.id ? broken_value(I8) : NO_VALUE;
        }
        FOR_SPAN (at, global->insts) {
            Inst *inst = &m->insts.items[at];
            if (!inst_uses_broken_type(m, inst))
                continue;
            global->flags |= opcode_is_terminator(inst->opcode) ? BODY_BROKEN : 0;
            *inst = (Inst){
                .opcode = OP_BROKEN, .type = inst->type, .name = inst->name, .loc = inst->loc};
        }
    }
}
