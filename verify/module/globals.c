/* Hands each global to the rules of its sort, and holds those of all globals and of variables:
 * - the linkage suits the sort, whether it is a definition, and the visibility;
 * - DLL storage suits the linkage and the visibility;
 * - only definitions are in comdats, and under COFF no comdat's key is private;
 * - a variable's type has a fixed size that fits its address space;
 * - a common variable can change, and starts as zero. */
#include "verify/checks.h"

static const char *linkage_name(const Global *global) {
    return word_spelling(WORDS_LINKAGE, global->linkage);
}

static Diagnostic *report_linkage(Verifier *v, const Global *global, const char *what,
                                  const char *reason) {
    return report_at(v, range_word(global->start_loc, linkage_name(global)), RULE_GLOBAL,
                     "the %s %s has %s linkage, %s", what, show_global(v, global),
                     linkage_name(global), reason);
}

static void offer_no_visibility(Diagnostic *diagnostic, const Global *global) {
    const char *word = word_spelling(WORDS_VISIBILITY, global->visibility);
    Loc start = global->kind == GLOBAL_FUNCTION ? global->start_loc : global->loc;
    diagnostic_help(diagnostic, "remove '%s'", word);
    fix_remove(diagnostic_fix(diagnostic, "remove '%s'", word), range_word(start, word));
}

static void check_linkage(Verifier *v, const Global *global) {
    static const char *const sorts[] = {[GLOBAL_VARIABLE] = "variable",
                                        [GLOBAL_FUNCTION] = "function",
                                        [GLOBAL_ALIAS] = "alias",
                                        [GLOBAL_IFUNC] = "ifunc"};
    const char *sort = sorts[global->kind];
    unsigned linkage = global->linkage;
    bool is_declaration = global_is_declaration(global) && !(global->flags & BODY_BROKEN);
    if (global->kind == GLOBAL_IFUNC && linkage != LINKAGE_APPENDING && !global_is_local(global) &&
        release_allows(v, FEATURE_DECLARED_RESOLVER))
        return;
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
        offer_no_visibility(report_linkage(v, global, sort, "and so cannot have a visibility"),
                            global);
}

static void check_dll_storage(Verifier *v, const Global *global) {
    const char *word = word_spelling(WORDS_DLL_STORAGE, global->dll_storage), *clash = NULL;
    bool imports = global->dll_storage == DLL_IMPORT;
    if (!imports && release_allows(v, FEATURE_DLL_STORAGE_ON_HIDDEN))
        return;
    if (global_is_local(global) || (imports && global->linkage == LINKAGE_EXTERN_WEAK &&
                                    !release_allows(v, FEATURE_WEAK_DLL_IMPORT)))
        clash = linkage_name(global);
    else if (global->visibility == VISIBILITY_HIDDEN || (imports && global->visibility))
        clash = word_spelling(WORDS_VISIBILITY, global->visibility);
    else if (imports && global->flags & GLOBAL_DSO_LOCAL)
        clash = "dso_local";
    else if (imports && !global_is_declaration(global) &&
             global->linkage != LINKAGE_AVAILABLE_EXTERNALLY)
        clash = "defined here";
    if (clash)
        report_at(v, range_word(global->start_loc, word), RULE_GLOBAL,
                  "%s is %s, and so cannot be %s", show_global(v, global), clash, word);
}

static void check_comdat_member(Verifier *v, const Global *global) {
    if (global->flags & BODY_BROKEN)
        return;
    if (global_is_declaration(global) || global->linkage == LINKAGE_AVAILABLE_EXTERNALLY ||
        global->linkage == LINKAGE_COMMON)
        report_at(v, range_word(global->loc, "comdat"), RULE_GLOBAL,
                  "%s is %s, and so cannot be in a comdat", show_global(v, global),
                  global_is_declaration(global) ? "a declaration" : linkage_name(global));
}

void check_comdats(Verifier *v) {
    const Module *m = v->m;
    v->diagnostics.differing = ALL_RELEASES; /* each reads triples in its own way */
    bool is_normalized = release_has(m->release, FEATURE_NORMALISED_TRIPLE);
    if ((is_normalized ? m->target.normalized_format : m->target.format) != OBJECT_COFF &&
        release_has(m->release, FEATURE_PRIVATE_COMDAT_KEY))
        return;
    for (uint32_t i = 1; i < m->comdats.count; i++) {
        const Global *key =
            value_global(m, global_find(m, string_get(m, m->comdats.items[i].name)));
        if (key && key->linkage == LINKAGE_PRIVATE)
            diagnostic_help(report_linkage(v, key, "comdat key",
                                           release_has(m->release, FEATURE_PRIVATE_COMDAT_KEY)
                                               ? "which COFF does not allow"
                                               : "which this release does not allow"),
                            "write 'internal'");
    }
}

static bool exceeds_address_space(const Module *m, const Global *variable) {
    enum { SIZE_BITS = 64 };
    uint32_t space = (uint32_t)type_get(m, variable->type)->count;
    uint32_t index_bits = data_layout_pointer(&m->layout, space)->index_bits;
    return index_bits < SIZE_BITS && type_has_trait(m, variable->value_type, TRAIT_SIZED) &&
           type_alloc_size(m, variable->value_type) >> index_bits;
}

static void check_variable_type(Verifier *v, const Global *variable) {
    const Module *m = v->m;
    TypeId type = variable->value_type;
    const char *fault = NULL;
    if (type_has_trait(m, type, TRAIT_HOLDS_SCALABLE))
        fault = "whose size is not fixed";
    else if (type_has_trait(m, type, TRAIT_NOT_GLOBAL) &&
             (type_kind(m, type) == TYPE_TARGET ||
              !release_allows(v, FEATURE_NESTED_TARGET_GLOBAL)))
        fault = "which is or holds a target type that cannot be global";
    else if (variable->value.id && !type_has_trait(m, type, TRAIT_SIZED) &&
             !release_allows(v, FEATURE_UNSIZED_INITIALIZER))
        fault = "which has no size, and so no initializer";
    else if (exceeds_address_space(m, variable) && !release_allows(v, FEATURE_OVERSIZED_GLOBAL))
        fault = "which is too large for its address space";
    if (fault)
        report(v, variable->loc, RULE_GLOBAL, "the variable %s has type %s, %s",
               show_global(v, variable), show_type(v, type), fault);
}

static void check_variable(Verifier *v, const Global *variable) {
    const Module *m = v->m;
    check_variable_type(v, variable);
    if (v->module_info->is_for_amd_gpu &&
        type_get(m, variable->type)->count == AMDGPU_REGISTER_SPACE)
        require_feature_at(v, FEATURE_AMDGPU_REGISTER_GLOBAL, variable->loc);
    if (variable->flags & GLOBAL_SANITIZE_MEMTAG && string_get(m, variable->section).size &&
        release_allows(v, FEATURE_TAGGED_SECTION_RULE))
        report_at(v, range_word(variable->loc, "sanitize_memtag"), RULE_GLOBAL,
                  "%s has a section, and so cannot be sanitize_memtag", show_global(v, variable));
    if (variable->linkage == LINKAGE_COMMON && variable->flags & GLOBAL_CONSTANT)
        report_linkage(v, variable, "constant", "which is for variables that can change");
    else if (variable->linkage == LINKAGE_COMMON && variable->value.id &&
             !value_is_broken(m, variable->value) && !constant_is_zero(m, variable->value))
        report_linkage(v, variable, "variable", "and so must start as zero");
    if (restricted_operand(v->module_info, global_value(m, variable)).id)
        check_special_array(v, variable);
}

void check_global(Verifier *v, const Global *global) {
    if (type_has_trait(v->m, global->value_type, TRAIT_BROKEN))
        return;
    start_subject(v);
    check_linkage(v, global);
    if (global->dll_storage)
        check_dll_storage(v, global);
    if (global->comdat.id)
        check_comdat_member(v, global);
    if (restricted_operand(v->module_info, global->value).id)
        check_restricted_use(v, global->value, range_operand(global->value_loc), false);
    check_global_attachments(v, global);
    if (global->kind == GLOBAL_VARIABLE)
        check_variable(v, global);
    else if (global->kind == GLOBAL_FUNCTION)
        check_function(v, global);
}
