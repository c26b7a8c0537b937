/* The rules for types, and how all rules report their errors. */
#include "ir/validate/validate.h"

#include "ir/layout/target_types.h"

Diagnostic *validator_fail(const Validator *v, SourceRange at, Rule rule, const char *format, ...) {
    *v->failed = true;
    return ADD_FORMATTED(v->diagnostics, at, rule, format);
}

Diagnostic *validator_fail_on_type(const Validator *v, TypeId type, SourceRange at, Rule rule,
                                   const char *format, ...) {
    *v->failed = true;
    bool unsized = !type_measure(v->m, type) && type_is_aggregate(v->m, type);
    Diagnostic *diagnostic =
        ADD_FORMATTED(unsized ? v->about_opaque : v->diagnostics, at, rule, format);
    if (type_get(v->m, type)->flags & TYPE_OPAQUE)
        diagnostic_help(
            diagnostic,
            "%s has no body at this point; define it further up, as '%s = type { ... }'",
            validator_show(v, type), validator_show(v, type));
    return diagnostic;
}

bool type_has_values(const Validator *v, TypeId type) {
    return type_is_first_class(v->m, type) ||
           (type_get(v->m, type)->flags & TYPE_OPAQUE &&
            release_query(v->m, feature_releases(FEATURE_OPAQUE_VALUE), v->about_opaque));
}

static bool type_suits_role(const Validator *v, TypeId type, TypeRole role) {
    const Module *m = v->m;
    TypeKind kind = type_kind(m, type);
    switch (role) {
    case ROLE_MEMBER:
        return kind > TYPE_TOKEN && kind != TYPE_FUNCTION;
    case ROLE_LANE:
        return (kind >= TYPE_HALF && kind <= TYPE_POINTER) ||
               (kind == TYPE_TARGET &&
                text_is(name_text(m, type_get(m, type)->name), "llvm.test.vectorelement"));
    case ROLE_PARAMETER:
        return kind == TYPE_LABEL
                   ? release_query(m, feature_releases(FEATURE_LABEL_ARGUMENT), v->diagnostics)
                   : type_has_values(v, type);
    case ROLE_RESULT:
        return kind != TYPE_FUNCTION && kind != TYPE_LABEL && kind != TYPE_METADATA;
    case ROLE_NAMED:
        return kind != TYPE_VOID;
    default:
        if (kind == TYPE_X86_AMX)
            return release_query(m, feature_releases(FEATURE_AMX_ANYWHERE), v->diagnostics);
        return kind > TYPE_X86_AMX && (kind != TYPE_FUNCTION || role == ROLE_POINTEE);
    }
}

bool validate_type_role(const Validator *v, TypeAt type, TypeRole role) {
    static const char *const roles[] = {
        [ROLE_MEMBER] = "a member of a struct",
        [ROLE_ELEMENT] = "the element of an array",
        [ROLE_LANE] = "the element of a vector, which holds integers, floats or pointers",
        [ROLE_PARAMETER] = "the type of a parameter",
        [ROLE_RESULT] = "the result of a function",
        [ROLE_NAMED] = "given a name",
        [ROLE_ALLOCATED] = "allocated by alloca",
        [ROLE_VARIABLE] = "the type of a global variable",
        [ROLE_POINTEE] = "pointed to",
    };
    if (type.id.id && type_suits_role(v, type.id, role))
        return role != ROLE_MEMBER || !(type_get(v->m, type.id)->flags & TYPE_SCALABLE) ||
               validate_feature(v, FEATURE_SCALABLE_MEMBER, type.loc);
    *v->failed = true;
    if (!type.id.id)
        return false;
    Diagnostic *diagnostic =
        validator_fail_on_type(v, type.id, range_token(type.loc), RULE_INVALID_TYPE,
                               "%s cannot be %s", validator_show(v, type.id), roles[role]);
    if (type_kind(v->m, type.id) == TYPE_FUNCTION)
        diagnostic_help(diagnostic, "%s for the address of a function",
                        v->m->has_typed_pointers ? "add '*'" : "use 'ptr'");
    else if ((role == ROLE_ALLOCATED || role == ROLE_VARIABLE) && !v->m->has_typed_pointers)
        diagnostic_help(diagnostic,
                        "write the type of the stored value, which is 'ptr' for any address");
    return false;
}

bool validate_sized(const Validator *v, TypeAt type, const char *what) {
    if (type.id.id && type_measure(v->m, type.id))
        return true;
    *v->failed = true;
    if (type.id.id)
        validator_fail_on_type(v, type.id, range_token(type.loc), RULE_INVALID_TYPE,
                               "%s has no size, but %s needs one", validator_show(v, type.id),
                               what);
    return false;
}

bool validate_width(const Validator *v, TypeKind kind, uint64_t bits, Loc loc) {
    if (bits > TYPE_MAX_BITS && bits <= TYPE_OLD_MAX_BITS && kind == TYPE_INTEGER &&
        release_query(v->m, feature_releases(FEATURE_HUGE_INTEGER), v->diagnostics))
        return true;
    if (bits < 1 || bits > TYPE_MAX_BITS)
        return !validator_fail(v, range_token(loc), RULE_INVALID_TYPE,
                               "this type is too %s, expected a width from 1 to %d bits",
                               bits ? "wide" : "narrow", TYPE_MAX_BITS);
    return kind == TYPE_INTEGER || validate_feature(v, FEATURE_BYTE_TYPE, loc);
}

bool validate_array(const Validator *v, TypeAt element, Loc loc) {
    return validate_type_role(v, element, ROLE_ELEMENT) &&
           (!(type_get(v->m, element.id)->flags & TYPE_SCALABLE) ||
            validate_feature(v, FEATURE_SCALABLE_ARRAY, loc));
}

bool validate_vector(const Validator *v, TypeAt element, uint64_t lanes, Loc lanes_loc) {
    if (!validate_type_role(v, element, ROLE_LANE))
        return false;
    if (type_kind(v->m, element.id) == TYPE_TARGET)
        validate_feature(v, FEATURE_TARGET_LANES, element.loc);
    return lanes || !validator_fail(v, range_token(lanes_loc), RULE_INVALID_TYPE,
                                    "the vector has 0 elements, expected at least one");
}

bool require_pointee(const Module *m, Diagnostics *diagnostics, TypeAt pointer, TypeId pointee,
                     const char *user) {
    TypeId found = type_pointee(m, type_scalar(m, pointer.id));
    if (!found.id || found.id == pointee.id || type_is_broken(m, found))
        return true;
    Diagnostic *error = diagnostics_add_at(
        diagnostics, range_operand(pointer.loc), RULE_TYPE_MISMATCH,
        "this has type %s, but %s needs a pointer to %s", describe_type(diagnostics, m, pointer.id),
        user, describe_type(diagnostics, m, pointee));
    error->differing |= release_set_of(feature_releases(FEATURE_OPAQUE_POINTERS));
    diagnostic_help(error, "correct one of the two types, or convert the pointer with 'bitcast'");
    return false;
}

bool validate_target_type(const Validator *v, TypeAt type) {
    validate_feature(v, FEATURE_TARGET_TYPE, type.loc);
    const char *wanted = target_type_fault(v->m, type.id);
    return !wanted || !validator_fail(v, range_token(type.loc), RULE_INVALID_TYPE,
                                      "found %s, expected %s", validator_show(v, type.id), wanted);
}

typedef struct {
    TypeId type;
    uint32_t next_part;
} CycleSearchStep;

typedef VECTOR(CycleSearchStep) CycleSearch;

enum { UNSEEN, ON_PATH, DONE };

/* The path has just come back to a type on it. The last named struct on it closes the cycle. */
static void report_cycle(const Validator *v, const CycleSearch *path, TypeVector *refused) {
    uint32_t at = path->count - 1;
    while (!(type_get(v->m, path->items[at].type)->flags & TYPE_NAMED))
        at--;
    TypeId type = path->items[at].type;
    if (!validate_feature(v, FEATURE_RECURSIVE_STRUCT, type_get(v->m, type)->loc))
        vector_push(refused, type);
}

void validate_struct_cycles(const Validator *v, const TypeVector *structs, TypeVector *refused) {
    uint8_t *state = memory_zeroed(v->m->types.count, 1);
    CycleSearch path = {0};
    for (uint32_t i = 0; i < structs->count; i++) {
        TypeId next = structs->items[i];
        do {
            if (!next.id) {
                state[vector_pop(&path).type.id] = DONE;
            } else if (state[next.id] == ON_PATH) {
                report_cycle(v, &path, refused);
            } else if (state[next.id] == UNSEEN) {
                state[next.id] = ON_PATH;
                vector_push(&path, (CycleSearchStep){next, 0});
            }
            if (path.count)
                next =
                    type_contained(v->m, vector_last(&path).type, vector_last(&path).next_part++);
        } while (path.count);
    }
    vector_free(&path);
    free(state);
}
