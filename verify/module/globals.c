/* Rules for all globals (linkage, visibility, DLL storage, comdats), for variables and the special
 * arrays among them, and for the constants that may not stand just anywhere. */
#include "verify/checks.h"

static const char *linkage_name(const Global *global) {
    return word_spelling(WORDS_LINKAGE, global->linkage);
}

static Diagnostic *report_linkage(Verifier *v, const Global *global, const char *what,
                                  const char *reason) {
    return report_at(v, place_word(global->start_loc, linkage_name(global)), RULE_GLOBAL,
                     "the %s %s has %s linkage, %s", what, show_global(v, global),
                     linkage_name(global), reason);
}

bool global_is_interposable(const Module *m, const Global *global) {
    if (global->linkage == LINKAGE_LINKONCE || global->linkage == LINKAGE_WEAK ||
        global->linkage == LINKAGE_COMMON || global->linkage == LINKAGE_EXTERN_WEAK)
        return true;
    Value semantic =
        global->flags & GLOBAL_DSO_LOCAL ? NO_VALUE : module_flag(m, "SemanticInterposition");
    return constant_is_integer(m, semantic) && !constant_is_zero(m, semantic);
}

static void check_linkage(Verifier *v, const Global *global) {
    static const char *const sorts[] = {[GLOBAL_VARIABLE] = "variable",
                                        [GLOBAL_FUNCTION] = "function",
                                        [GLOBAL_ALIAS] = "alias",
                                        [GLOBAL_IFUNC] = "ifunc"};
    const char *sort = sorts[global->kind];
    unsigned linkage = global->linkage;
    bool is_declaration = global_is_declaration(global) && !(global->flags & BODY_BROKEN);
    if (global->kind != GLOBAL_VARIABLE &&
        (linkage == LINKAGE_APPENDING || linkage == LINKAGE_COMMON))
        report_linkage(v, global, sort, "which only a variable can have");
    else if (is_declaration && linkage != LINKAGE_EXTERNAL && linkage != LINKAGE_EXTERN_WEAK)
        diagnostic_help(
            report_linkage(v, global, "declaration", "expected external or extern_weak"),
            "remove the linkage, or give it a definition");
    else if (!global_is_declaration(global) && linkage == LINKAGE_EXTERN_WEAK)
        diagnostic_help(report_linkage(v, global, sort, "which is for declarations"),
                        "a definition says 'weak'");
    else if (global->kind == GLOBAL_IFUNC && linkage == LINKAGE_AVAILABLE_EXTERNALLY)
        report_linkage(v, global, sort, "which no ifunc can have");
    else if (linkage == LINKAGE_APPENDING && type_kind(v->m, global->value_type) != TYPE_ARRAY)
        report_linkage(v, global, sort, "which only an array can have");
    else if (global_is_local(global) && global->visibility)
        diagnostic_help(report_linkage(v, global, sort, "and so cannot have a visibility"),
                        "remove '%s'", word_spelling(WORDS_VISIBILITY, global->visibility));
}

static void check_dll_storage(Verifier *v, const Global *global) {
    const char *word = word_spelling(WORDS_DLL_STORAGE, global->dll_storage), *clash = NULL;
    bool imports = global->dll_storage == DLL_IMPORT;
    if (global_is_local(global))
        clash = linkage_name(global);
    else if (global->visibility == VISIBILITY_HIDDEN || (imports && global->visibility))
        clash = word_spelling(WORDS_VISIBILITY, global->visibility);
    else if (imports && global->flags & GLOBAL_DSO_LOCAL)
        clash = "dso_local";
    else if (imports && !global_is_declaration(global) &&
             global->linkage != LINKAGE_AVAILABLE_EXTERNALLY)
        clash = "defined here";
    if (clash)
        report_at(v, place_word(global->start_loc, word), RULE_GLOBAL,
                  "%s is %s, and so cannot be %s", show_global(v, global), clash, word);
}

static void check_comdat_member(Verifier *v, const Global *global) {
    if (global->flags & BODY_BROKEN)
        return;
    if (global_is_declaration(global) || global->linkage == LINKAGE_AVAILABLE_EXTERNALLY ||
        global->linkage == LINKAGE_COMMON)
        report_at(v, place_word(global->loc, "comdat"), RULE_GLOBAL,
                  "%s is %s, and so cannot be in a comdat", show_global(v, global),
                  global_is_declaration(global) ? "a declaration" : linkage_name(global));
}

static bool target_is_coff(const Module *m) {
    Text triple = string_get(m, m->triple);
    if (text_ends_with(triple, "elf") || text_ends_with(triple, "macho") ||
        text_ends_with(triple, "xcoff"))
        return false;
    return text_ends_with(triple, "coff") || text_contains(triple, "-windows") ||
           text_contains(triple, "-win32") || text_contains(triple, "-uefi");
}

void check_comdats(Verifier *v) {
    const Module *m = v->m;
    if (!target_is_coff(m))
        return;
    for (uint32_t i = 1; i < m->comdats.count; i++) {
        const Global *key =
            value_global(m, global_find(m, string_get(m, m->comdats.items[i].name)));
        if (key && key->linkage == LINKAGE_PRIVATE)
            diagnostic_help(report_linkage(v, key, "comdat key", "which COFF does not allow"),
                            "write 'internal'");
    }
}

static void check_structor_list(Verifier *v, const Global *list, const Type *array) {
    const Module *m = v->m;
    const Type *entry = type_get(m, array->element);
    bool fits = entry->kind == TYPE_STRUCT && entry->members.count == 3 &&
                type_member(m, entry, 0).id == ID_I32 &&
                type_is_pointer(m, type_member(m, entry, 1)) &&
                type_get(m, type_member(m, entry, 1))->count == m->layout.program_space &&
                type_is_pointer(m, type_member(m, entry, 2));
    if (!fits) {
        diagnostic_help(report(v, list->loc, RULE_GLOBAL,
                               "the entries of %s have type %s, expected { i32, ptr, ptr }",
                               show_global(v, list), show_type(v, array->element)),
                        "an entry is a priority, a function, and associated data or null");
        return;
    }
    const Constant *entries = follows_llvm_23(v) ? value_constant(m, list->value) : NULL;
    for (uint32_t i = 0; entries && i < constant_operand_count(entries); i++) {
        Value item = constant_operand(m, entries, i);
        if (constant_is(m, item, CONST_AGGREGATE) &&
            constant_is(m, constant_operand(m, value_constant(m, item), 1), CONST_PTRAUTH))
            report(v, list->value_loc, RULE_GLOBAL,
                   "entry %u of %s is a ptrauth constant, which LLVM 23 does not allow", i + 1,
                   show_global(v, list));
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
        report(v, list->value_loc, RULE_GLOBAL, "%s is %s, expected a list of globals",
               show_global(v, list), show_value(v, list->value));
        return;
    }
    const Constant *entries = value_constant(m, list->value);
    for (uint32_t i = 0; i < constant_operand_count(entries); i++) {
        Value entry = value_strip_casts(m, constant_operand(m, entries, i));
        const Global *global = value_global(m, entry);
        if (!value_is_broken(m, entry) &&
            (!global || global->kind == GLOBAL_IFUNC || !name_string(global->name).id))
            report(v, list->value_loc, RULE_GLOBAL,
                   "%s holds %s, expected a variable, function or alias with a name",
                   show_global(v, list), show_value(v, entry));
    }
}

static void check_special_array(Verifier *v, const Global *list) {
    const Type *array = type_get(v->m, list->value_type);
    if (list->value.id && list->linkage != LINKAGE_APPENDING)
        report_linkage(v, list, "special array", "expected appending");
    else if (array->kind == TYPE_ARRAY && global_is_structor_list(v->m, list))
        check_structor_list(v, list, array);
    else if (array->kind == TYPE_ARRAY)
        check_used_list(v, list, array);
}

static void check_variable_type(Verifier *v, const Global *variable) {
    const Module *m = v->m;
    TypeId type = variable->value_type;
    uint32_t index_bits =
        data_layout_pointer(&m->layout, (uint32_t)type_get(m, variable->type)->count)->index_bits;
    const char *fault = NULL;
    if (type_has_trait(m, type, TRAIT_HOLDS_SCALABLE))
        fault = "whose size is not fixed";
    else if (type_has_trait(m, type, TRAIT_NOT_GLOBAL))
        fault = "which is or holds a target type that cannot be global";
    else if (variable->value.id && !type_has_trait(m, type, TRAIT_SIZED))
        fault = "which has no size, and so no initializer";
    else if (follows_llvm_23(v) && index_bits < 64 && type_has_trait(m, type, TRAIT_SIZED) &&
             type_alloc_size(m, type) >> index_bits)
        fault = "which is too large for its address space";
    if (fault)
        report(v, variable->loc, RULE_GLOBAL, "the variable %s has type %s, %s",
               show_global(v, variable), show_type(v, type), fault);
}

static void check_variable(Verifier *v, const Global *variable) {
    const Module *m = v->m;
    check_variable_type(v, variable);
    if (variable->linkage == LINKAGE_COMMON && variable->flags & GLOBAL_CONSTANT)
        report_linkage(v, variable, "constant", "which is for variables that can change");
    else if (variable->linkage == LINKAGE_COMMON && variable->value.id &&
             !value_is_broken(m, variable->value) && !constant_is_zero(m, variable->value))
        report_linkage(v, variable, "variable", "and so must start as zero");
    if (survey_culprit(v->survey, global_value(m, variable)).id)
        check_special_array(v, variable);
}

static void report_intrinsic_address(Verifier *v, const Global *intrinsic, Loc loc) {
    Rule rule = intrinsic->intrinsic.id == INTRINSIC_PSEUDOPROBE   ? RULE_PROBE_ADDRESS_TAKEN
                : intrinsic_is_provenance(intrinsic->intrinsic.id) ? RULE_PROV_SIGNATURE
                                                                   : RULE_INTRINSIC;
    diagnostic_help(report(v, loc, rule,
                           "this takes the address of the intrinsic %s, which can only be called",
                           show_global(v, intrinsic)),
                    "define a function that calls it, and use that")
        ->at.aim = AIM_OPERAND;
}

void check_restricted_use(Verifier *v, Value value, Loc loc) {
    const Module *m = v->m;
    Value culprit = survey_culprit(v->survey, value);
    const Constant *constant = value_constant(m, culprit);
    if (value_function(m, culprit))
        report_intrinsic_address(v, value_global(m, culprit), loc);
    else if (!constant)
        report(v, loc, RULE_GLOBAL, "%s is for the linker alone, and cannot be referred to",
               show_value(v, culprit));
    else if (constant->kind == CONST_UNKNOWN_PROVENANCE)
        diagnostic_help(
            report(v, loc, RULE_PROV_UNKNOWN_CONSTANT,
                   "unknown_provenance stands in a constant, but it has no bits to store"),
            "write null or poison");
    else if (constant->kind == CONST_BLOCKADDRESS)
        report(v, loc, RULE_CONSTANT,
               "this takes the address of the entry block of %s, which nothing may jump to",
               show_value(v, constant_operand(m, constant, 0)));
    else
        report(v, loc, RULE_CONSTANT, "dso_local_equivalent names %s, expected a function",
               show_value(v, constant_operand(m, constant, 0)));
}

void check_global(Verifier *v, const Global *global) {
    if (type_has_trait(v->m, global->value_type, TRAIT_BROKEN))
        return;
    check_linkage(v, global);
    if (global->dll_storage)
        check_dll_storage(v, global);
    if (global->comdat.id)
        check_comdat_member(v, global);
    const Value held[] = {global->value, global->prefix, global->prologue, global->personality};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        if (survey_culprit(v->survey, held[i]).id)
            check_restricted_use(v, held[i], i ? global->loc : global->value_loc);
    check_global_attachments(v, global);
    if (global->kind == GLOBAL_VARIABLE)
        check_variable(v, global);
    else if (global->kind == GLOBAL_FUNCTION)
        check_function(v, global);
}
