/* One pass each over the globals, the constants and the nodes. */
#include "verify/survey.h"

#include "verify/module/triple.h"

bool global_is_structor_list(const Module *m, const Global *global) {
    return global->kind == GLOBAL_VARIABLE &&
           text_starts_with(name_text(m, global->name), "llvm.") &&
           text_is_among(name_text(m, global->name), "llvm.global_ctors llvm.global_dtors");
}

bool global_is_used_list(const Module *m, const Global *global) {
    return global->kind == GLOBAL_VARIABLE &&
           text_starts_with(name_text(m, global->name), "llvm.") &&
           text_is_among(name_text(m, global->name), "llvm.used llvm.compiler.used");
}

static void survey_globals(Survey *survey, const Module *m) {
    survey->is_restricted = memory_zeroed(m->globals.count, sizeof(bool));
    survey->is_misdeclared = memory_zeroed(m->globals.count, sizeof(bool));
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *global = &m->globals.items[i];
        if (global->kind != GLOBAL_FUNCTION) {
            survey->is_restricted[i] =
                global_is_structor_list(m, global) || global_is_used_list(m, global);
            continue;
        }
        survey->is_restricted[i] = global->flags & GLOBAL_RESERVED_NAME;
        if (!global->intrinsic.id || global->flags & GLOBAL_RETIRED)
            continue;
        survey->is_misdeclared[i] =
            intrinsic_match(m, global->intrinsic, global->value_type, NULL).fault != SIGNATURE_FITS;
        survey->has_probes |= global->intrinsic.id == INTRINSIC_PSEUDOPROBE;
        survey->has_provenance |= intrinsic_is_provenance(global->intrinsic.id);
    }
}

static bool is_entry_block_address(const Module *m, const Constant *address) {
    const Global *function = value_function(m, constant_operand(m, address, 0));
    return function &&
           constant_operand(m, address, 1).id == value_make(VALUE_BLOCK, function->blocks.first).id;
}

static bool names_no_function(const Module *m, const Constant *equivalent) {
    const Global *global = value_global(m, constant_operand(m, equivalent, 0));
    return global && global->kind != GLOBAL_BROKEN &&
           type_kind(m, global->value_type) != TYPE_FUNCTION;
}

static bool has_computed_deactivation(const Module *m, const Constant *ptrauth) {
    enum { DEACTIVATION_SYMBOL = 4 };
    if (constant_operand_count(ptrauth) <= DEACTIVATION_SYMBOL)
        return false;
    Value symbol = constant_operand(m, ptrauth, DEACTIVATION_SYMBOL);
    return value_constant(m, symbol) && !constant_is_zero(m, symbol);
}

static bool is_culprit(const Module *m, const Constant *constant) {
    switch (constant->kind) {
    case CONST_UNKNOWN_PROVENANCE:
        return true;
    case CONST_BLOCKADDRESS:
        return is_entry_block_address(m, constant);
    case CONST_DSO_LOCAL_EQUIVALENT:
        return names_no_function(m, constant);
    case CONST_PTRAUTH:
        return has_computed_deactivation(m, constant);
    default:
        return false;
    }
}

static Value find_culprit(const Survey *survey, const Module *m, uint32_t index) {
    const Constant *constant = &m->constants.items[index];
    if (is_culprit(m, constant))
        return value_make(VALUE_CONSTANT, index);
    for (uint32_t i = 0; i < constant_operand_count(constant); i++) {
        Value culprit = survey_culprit(survey, constant_operand(m, constant, i));
        if (culprit.id)
            return culprit;
    }
    return NO_VALUE;
}

static void survey_constants(Survey *survey, const Module *m) {
    survey->culprits = memory_zeroed(m->constants.count, sizeof(Value));
    for (uint32_t i = 1; i < m->constants.count; i++) {
        survey->culprits[i] = find_culprit(survey, m, i);
        survey->has_intrinsic_in_constant |= value_function(m, survey->culprits[i]) != NULL;
        survey->has_provenance |= m->constants.items[i].kind == CONST_UNKNOWN_PROVENANCE;
    }
}

/* The next node on the way to the subprogram, or none. */
static Value step_outward(const Module *m, const Node *node) {
    Value inlined_at =
        node->kind == MD_LOCATION ? node_operand(m, node, DI_LOCATION_INLINED_AT) : NO_VALUE;
    if (inlined_at.id)
        return md_node_of(m, inlined_at, MD_LOCATION) ? inlined_at : NO_VALUE;
    _Static_assert((int)DI_LEXICAL_BLOCK_SCOPE == (int)DI_BLOCK_FILE_SCOPE,
                   "both kinds of block are read alike");
    Value scope = node_operand(
        m, node, node->kind == MD_LOCATION ? DI_LOCATION_SCOPE : DI_LEXICAL_BLOCK_SCOPE);
    return md_node_of(m, scope, MD_LOCATION) ? NO_VALUE : scope;
}

static bool lies_in_subprogram(const Node *node) {
    return node->kind == MD_LOCATION || node->kind == MD_LEXICAL_BLOCK ||
           node->kind == MD_BLOCK_FILE;
}

static void survey_scopes(Survey *survey, const Module *m) {
    uint32_t *found = survey->subprograms = memory_zeroed(m->nodes.count, sizeof *found);
    bool *is_met = memory_zeroed(m->nodes.count, sizeof *is_met);
    IndexVector path = {0};
    for (uint32_t i = 1; i < m->nodes.count; i++) {
        Value at = value_make(VALUE_NODE, i);
        const Node *node = &m->nodes.items[i];
        for (; node && lies_in_subprogram(node) && !is_met[value_index(at)];
             node = value_node(m, at)) {
            is_met[value_index(at)] = true;
            vector_push(&path, value_index(at));
            at = step_outward(m, node);
        }
        if (node && node->kind == MD_SUBPROGRAM)
            found[value_index(at)] = at.id;
        while (path.count)
            found[vector_pop(&path)] = node ? found[value_index(at)] : 0;
    }
    vector_free(&path);
    free(is_met);
}

static void survey_units(Survey *survey, const Module *m) {
    const NamedMetadata *units = named_metadata_find(m, TEXT("llvm.dbg.cu"));
    survey->lists_only_units = survey->is_whole;
    for (uint32_t i = 0; units && i < units->nodes.count; i++) {
        *map_at(&survey->listed_units, units->nodes.items[i].id) = true;
        survey->lists_only_units &= md_node_of(m, units->nodes.items[i], MD_UNIT) != NULL;
    }
}

static bool module_flag_is_on(const Module *m, const char *key) {
    Value flag = module_flag(m, key);
    return constant_is_integer(m, flag) && !constant_is_zero(m, flag);
}

Survey survey_build(const Module *m, bool is_whole) {
    Survey survey = {
        .is_whole = is_whole,
        .forbids_physical_pointers = dialect_has(m->dialect, FEATURE_LOGICAL_POINTER_FLAG) &&
                                     module_flag_is_on(m, "require-logical-pointer"),
        .refuses_packed_lanes = !dialect_has(m->dialect, FEATURE_GEP_INTO_PACKED_LANES),
        .is_for_amd_gpu = triple_is_amd_gpu(m),
        .has_semantic_interposition = module_flag_is_on(m, "SemanticInterposition"),
    };
    survey_globals(&survey, m);
    survey_constants(&survey, m);
    survey_scopes(&survey, m);
    survey_units(&survey, m);
    return survey;
}

bool survey_is_interposable(const Survey *survey, const Global *global) {
    if (global->linkage == LINKAGE_LINKONCE || global->linkage == LINKAGE_WEAK ||
        global->linkage == LINKAGE_COMMON || global->linkage == LINKAGE_EXTERN_WEAK)
        return true;
    return survey->has_semantic_interposition && !(global->flags & GLOBAL_DSO_LOCAL);
}

void survey_free(Survey *survey) {
    free(survey->culprits);
    free(survey->is_restricted);
    free(survey->is_misdeclared);
    free(survey->subprograms);
    map_free(&survey->listed_units);
}
