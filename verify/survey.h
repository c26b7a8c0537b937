/* Facts about the whole module that are worked out once, before the checks share them. */
#ifndef VERIFY_SURVEY_H
#define VERIFY_SURVEY_H

#include "ir/intrinsics/intrinsic.h"
#include "ir/module.h"

typedef struct {
    bool is_whole;         /* the parser found no error, and the module is no fragment */
    bool lists_only_units; /* in !llvm.dbg.cu */
    bool has_probes, has_provenance;
    bool has_intrinsic_in_constant;
    /* What the module flags, the triple and the release ask of every instruction or global. */
    bool forbids_physical_pointers, refuses_packed_lanes, is_for_amd_gpu,
        has_semantic_interposition;
    /* By constant: see survey_culprit. */
    Value *culprits;
    /* By global. */
    bool *is_restricted, *is_misdeclared;
    /* By node. For a local scope: its subprogram. For a location: the subprogram of the outermost
     * place of inlining. 0 if the way there is broken or circular. */
    uint32_t *subprograms;
    Map listed_units; /* by Value: the members of !llvm.dbg.cu */
} Survey;

Survey survey_build(const Module *m, bool is_whole);
void survey_free(Survey *survey);

/* What in a constant or global cannot stand just anywhere, or none: an intrinsic, a special array
 * such as @llvm.used, unknown_provenance, or a constant that names the wrong sort of global. */
static inline Value survey_culprit(const Survey *survey, Value value) {
    if (value_kind(value) == VALUE_CONSTANT)
        return survey->culprits[value_index(value)];
    return value_kind(value) == VALUE_GLOBAL && survey->is_restricted[value_index(value)]
               ? value
               : NO_VALUE;
}

static inline Value survey_subprogram(const Survey *survey, Value node) {
    return (Value){value_kind(node) == VALUE_NODE ? survey->subprograms[value_index(node)] : 0};
}

/* Whether the linker may put another definition in the place of a global. */
bool survey_is_interposable(const Survey *survey, const Global *global);

bool global_is_structor_list(const Module *m, const Global *global);
bool global_is_used_list(const Module *m, const Global *global);

#endif
