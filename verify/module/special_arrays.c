/* The arrays that LLVM itself reads, which are all 'appending':
 * - @llvm.global_ctors and @llvm.global_dtors hold a priority, a function and data for each entry;
 * - @llvm.used and @llvm.compiler.used hold globals that have names. */
#include "verify/checks.h"

enum { STRUCTOR_PRIORITY, STRUCTOR_FUNCTION, STRUCTOR_DATA, STRUCTOR_FIELDS };

static bool is_structor_function(const Module *m, TypeId type) {
    const Type *pointee = type_get(m, type_pointee(m, type));
    uint32_t space =
        release_has(m->release, FEATURE_FUNCTION_ADDRESS_SPACE) ? m->layout.program_space : 0;
    return type_is_pointer(m, type) && type_address_space(m, type) == space &&
           (!m->has_typed_pointers ||
            (pointee->kind == TYPE_FUNCTION && pointee->element.id == TYPE_VOID &&
             !pointee->members.count && !pointee->flags));
}

static bool is_structor_type(Verifier *v, const Type *entry) {
    const Module *m = v->m;
    if (entry->kind != TYPE_STRUCT || entry->members.count < STRUCTOR_DATA ||
        entry->members.count > STRUCTOR_FIELDS ||
        type_member(m, entry, STRUCTOR_PRIORITY).id != ID_I32 ||
        !is_structor_function(m, type_member(m, entry, STRUCTOR_FUNCTION)))
        return false;
    if (entry->members.count == STRUCTOR_DATA)
        return release_allows(v, FEATURE_SHORT_STRUCTOR);
    TypeId data = type_member(m, entry, STRUCTOR_DATA);
    return type_is_pointer(m, data) &&
           (!type_pointee(m, data).id || type_pointee(m, data).id == ID_I8);
}

static void check_structor_list(Verifier *v, const Global *list, const Type *array) {
    const Module *m = v->m;
    if (!is_structor_type(v, type_get(m, array->element))) {
        diagnostic_help(report(v, list->loc, RULE_GLOBAL,
                               "the entries of %s have type %s, expected { i32, %s }",
                               show_global(v, list), show_type(v, array->element),
                               m->has_typed_pointers ? "void ()*, i8*" : "ptr, ptr"),
                        "an entry is a priority, a function, and associated data or null");
        return;
    }
    const Constant *entries = value_constant(m, list->value);
    if (!entries || release_allows(v, FEATURE_SIGNED_STRUCTOR))
        return;
    for (uint32_t i = 0; i < constant_operand_count(entries); i++) {
        Value item = constant_operand(m, entries, i);
        if (constant_is(m, item, CONST_AGGREGATE) &&
            constant_is(m, constant_operand(m, value_constant(m, item), STRUCTOR_FUNCTION),
                        CONST_PTRAUTH))
            report_at(v, range_operand(list->value_loc), RULE_GLOBAL,
                      "entry %u of %s is a ptrauth constant, which LLVM %u does not allow", i + 1,
                      show_global(v, list), m->release);
    }
}

static void check_used_list(Verifier *v, const Global *list, const Type *array) {
    const Module *m = v->m;
    if (!type_is_pointer(m, array->element)) {
        report(v, list->loc, RULE_GLOBAL, "the entries of %s have type %s, expected pointers",
               show_global(v, list), show_type(v, array->element));
        return;
    }
    if (!list->value.id || value_is_broken(m, list->value))
        return;
    if (!constant_is(m, list->value, CONST_AGGREGATE)) {
        report_at(v, range_operand(list->value_loc), RULE_GLOBAL,
                  "%s is %s, expected a list of globals", show_global(v, list),
                  show_value(v, list->value));
        return;
    }
    const Constant *entries = value_constant(m, list->value);
    for (uint32_t i = 0; i < constant_operand_count(entries); i++) {
        Value entry = value_strip_casts(m, constant_operand(m, entries, i));
        const Global *global = value_global(m, entry);
        if (!value_is_broken(m, entry) &&
            (!global || global->kind == GLOBAL_IFUNC || !name_string(global->name).id))
            report_at(v, range_operand(list->value_loc), RULE_GLOBAL,
                      "%s holds %s, expected a variable, function or alias with a name",
                      show_global(v, list), show_value(v, entry));
    }
}

void check_special_array(Verifier *v, const Global *list) {
    const Type *array = type_get(v->m, list->value_type);
    const char *linkage = word_spelling(WORDS_LINKAGE, list->linkage);
    if (list->value.id && list->linkage != LINKAGE_APPENDING)
        report_at(v, range_word(list->start_loc, linkage), RULE_GLOBAL,
                  "the special array %s has %s linkage, expected appending", show_global(v, list),
                  linkage);
    else if (array->kind == TYPE_ARRAY && global_is_structor_list(v->m, list))
        check_structor_list(v, list, array);
    else if (array->kind == TYPE_ARRAY)
        check_used_list(v, list, array);
}
