#include "verify/survey.h"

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

static bool names_wrong_global(const Module *m, const Constant *constant) {
    const Global *global = value_global(m, constant_operand(m, constant, 0));
    if (!global || global->kind == GLOBAL_BROKEN)
        return false;
    if (constant->kind == CONST_DSO_LOCAL_EQUIVALENT)
        return type_kind(m, global->value_type) != TYPE_FUNCTION;
    return constant_operand(m, constant, 1).id == value_make(VALUE_BLOCK, global->blocks.first).id;
}

static Value find_culprit(const Survey *survey, const Module *m, uint32_t index) {
    const Constant *constant = &m->constants.items[index];
    bool names_global =
        constant->kind == CONST_BLOCKADDRESS || constant->kind == CONST_DSO_LOCAL_EQUIVALENT;
    if (constant->kind == CONST_UNKNOWN_PROVENANCE ||
        (names_global && names_wrong_global(m, constant)))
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

Survey survey_build(const Module *m, bool is_whole) {
    Survey survey = {.is_whole = is_whole};
    survey_globals(&survey, m);
    survey_constants(&survey, m);
    survey_scopes(&survey, m);
    const NamedMetadata *units = named_metadata_find(m, TEXT("llvm.dbg.cu"));
    survey.lists_only_units = is_whole;
    for (uint32_t i = 0; units && i < units->nodes.count; i++) {
        *map_at(&survey.listed_units, units->nodes.items[i].id) = true;
        survey.lists_only_units &= md_node_of(m, units->nodes.items[i], MD_UNIT) != NULL;
    }
    Value logical =
        dialect_is_newest(m->dialect) ? module_flag(m, "require-logical-pointer") : NO_VALUE;
    survey.forbids_physical_pointers =
        constant_is_integer(m, logical) && !constant_is_zero(m, logical);
    return survey;
}

void survey_free(Survey *survey) {
    free(survey->culprits);
    free(survey->is_restricted);
    free(survey->is_misdeclared);
    free(survey->subprograms);
    map_free(&survey->listed_units);
}
