/* Aliases and ifuncs:
 * - an alias refers to a global or an expression, available_externally if it is itself;
 * - it leads only to definitions, not through an alias that may be replaced, and never back;
 * - an ifunc's resolver is a defined function that returns a pointer. */
#include "verify/checks.h"

enum { UNSEEN, OPEN, CLOSED };

typedef struct {
    Value value;
    uint32_t next;       /* of its parts */
    const Global *alias; /* whose aliasee it is part of */
} Frame;

typedef struct {
    Map states;   /* by Value */
    Map resolved; /* by alias: the Value at the end of its chain */
    VECTOR(Frame) stack;
} AliasWalk;

static bool is_defined_for_linker(const Global *global) {
    return global->flags & BODY_BROKEN ||
           (!global_is_declaration(global) && global->linkage != LINKAGE_AVAILABLE_EXTERNALLY);
}

static void check_alias_target(Verifier *v, const Global *alias, const Global *target) {
    const char *fault = NULL;
    if (target->kind == GLOBAL_BROKEN)
        return;
    if (alias->linkage != LINKAGE_AVAILABLE_EXTERNALLY && !is_defined_for_linker(target))
        fault = "which is not defined in this module";
    else if (target->kind == GLOBAL_ALIAS &&
             global_is_interposable(target, v->module_info->has_semantic_interposition))
        fault = "an alias that the linker may replace";
    if (fault)
        diagnostic_note(report_at(v, range_operand(alias->value_loc), RULE_GLOBAL,
                                  "the alias %s leads to %s, %s", show_global(v, alias),
                                  show_global(v, target), fault),
                        target->loc, "%s is here", show_global(v, target));
}

/* What an alias or constant refers to; none past the last. */
static Value part_of(const Module *m, Value value, uint32_t index) {
    const Constant *constant = value_constant(m, value);
    if (constant)
        return index < constant_operand_count(constant) ? constant_operand(m, constant, index)
                                                        : NO_VALUE;
    return index ? NO_VALUE : value_global(m, value)->value;
}

static void visit(Verifier *v, AliasWalk *walk, Value value, const Global *user) {
    const Global *global = value_global(v->m, value);
    if (global ? global->kind != GLOBAL_ALIAS : value_kind(value) != VALUE_CONSTANT)
        return;
    uint32_t *state = map_at(&walk->states, value.id);
    if (*state == OPEN)
        report_at(v, range_operand(user->value_loc), RULE_GLOBAL,
                  "the alias %s leads back to itself", show_global(v, user));
    if (*state != UNSEEN)
        return;
    *state = OPEN;
    vector_push(&walk->stack, (Frame){value, 0, global ? global : user});
}

/* Through casts, and through the aliases that have been walked. */
static Value resolve(const Module *m, const AliasWalk *walk, Value value) {
    Value target = value_strip_casts(m, value), end = {map_get(&walk->resolved, target.id)};
    return end.id ? end : target;
}

static void walk_alias(Verifier *v, AliasWalk *walk, const Global *alias) {
    const Module *m = v->m;
    visit(v, walk, global_value(m, alias), alias);
    while (walk->stack.count) {
        Frame frame = vector_last(&walk->stack);
        Value part = part_of(m, frame.value, vector_last(&walk->stack).next++);
        if (value_global(m, part))
            check_alias_target(v, frame.alias, value_global(m, part));
        if (part.id) {
            visit(v, walk, part, frame.alias);
            continue;
        }
        walk->stack.count--;
        *map_at(&walk->states, frame.value.id) = CLOSED;
        if (value_global(m, frame.value)) {
            Value end = resolve(m, walk, frame.alias->value);
            *map_at(&walk->resolved, frame.value.id) = end.id;
        }
    }
}

static void check_aliasee(Verifier *v, const Global *alias) {
    const Global *target = value_global(v->m, alias->value);
    const char *wanted = NULL;
    if (!target && !constant_is(v->m, alias->value, CONST_EXPR))
        wanted = "a global or an expression";
    else if (alias->linkage == LINKAGE_AVAILABLE_EXTERNALLY &&
             (!target || target->linkage != alias->linkage))
        wanted = "a global that is available_externally like itself";
    else if (alias->linkage == LINKAGE_AVAILABLE_EXTERNALLY)
        require_feature_at(v, FEATURE_AVAILABLE_EXTERNALLY_ALIAS, alias->loc);
    if (wanted)
        report_at(v, range_operand(alias->value_loc), RULE_GLOBAL,
                  "the alias %s refers to %s, expected %s", show_global(v, alias),
                  show_value(v, alias->value), wanted);
}

static bool resolves_to(const Module *m, const Type *resolver, const Global *ifunc) {
    return !resolver->members.count && !(resolver->flags & TYPE_VARARG) &&
           type_pointee(m, resolver->element).id == ifunc->value_type.id &&
           !type_address_space(m, resolver->element);
}

static void check_resolver(Verifier *v, const AliasWalk *walk, const Global *ifunc) {
    const Module *m = v->m;
    Value end = resolve(m, walk, ifunc->value);
    const Global *resolver = value_function(m, end);
    const char *fault = NULL;
    TypeId given = type_pointee(m, value_type(m, ifunc->value));
    if (release_allows(v, FEATURE_ANY_RESOLVER))
        return;
    if (!resolver)
        fault = value_is_broken(m, end) ? NULL : "is not a function";
    else if (!is_defined_for_linker(resolver) && !release_allows(v, FEATURE_DECLARED_RESOLVER))
        fault = "is not defined in this module";
    else if (type_address_space(m, resolver->type) !=
                 type_address_space(m, value_type(m, ifunc->value)) &&
             !release_allows(v, FEATURE_RESOLVER_IN_OTHER_SPACE))
        fault = "is in another address space";
    else if (given.id && !resolves_to(m, type_get(m, given), ifunc))
        fault = "must take nothing, and return a pointer to the ifunc's type";
    else if (!given.id && !type_is_pointer(m, type_get(m, resolver->value_type)->element) &&
             release_allows(v, FEATURE_RESOLVER_RESULT_RULE))
        fault = "does not return a pointer";
    if (fault)
        report_at(v, range_operand(ifunc->value_loc), RULE_GLOBAL,
                  "the resolver of the ifunc %s, %s, %s", show_global(v, ifunc),
                  show_value(v, value_strip_casts(m, ifunc->value)), fault);
}

void check_aliases(Verifier *v) {
    const Module *m = v->m;
    AliasWalk walk = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (global->kind == GLOBAL_ALIAS && !value_is_broken(m, global->value)) {
            check_aliasee(v, global);
            walk_alias(v, &walk, global);
        }
    }
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].kind == GLOBAL_IFUNC)
            check_resolver(v, &walk, &m->globals.items[i]);
    map_free(&walk.states);
    map_free(&walk.resolved);
    vector_free(&walk.stack);
}
