/* Facts about the whole module that are worked out once, before the checks share them. */
#ifndef VERIFY_MODULE_INFO_H
#define VERIFY_MODULE_INFO_H

#include "ir/intrinsics/intrinsic.h"

typedef struct {
    bool is_whole;         /* the parser found no error, and the module is no fragment */
    bool lists_only_units; /* in !llvm.dbg.cu */
    bool has_probes, has_provenance;
    bool has_intrinsic_in_constant;
    /* What the module flags, the triple and the release ask of every instruction or global. */
    bool forbids_physical_pointers, refuses_packed_lanes, is_for_amd_gpu,
        has_semantic_interposition;
    /* By constant: see restricted_operand. */
    Value *restricted_operands;
    /* By global. */
    bool *is_restricted, *is_misdeclared;
    /* By node. For a local scope: its subprogram. For a location: the subprogram of the outermost
     * place of inlining. 0 if the way there is broken or circular. */
    _Atomic uint32_t *subprograms;
    /* By node: whether it is a scope within itself. NULL for a release that allows that. */
    bool *is_in_scope_cycle;
    Map listed_units; /* by Value: the members of !llvm.dbg.cu */
} ModuleInfo;

ModuleInfo module_info_build(const Module *m, bool is_whole, unsigned threads);
void module_info_free(ModuleInfo *module_info);

/* What in a constant or global is allowed only in some places, or none: an intrinsic, a special
 * array such as @llvm.used, unknown_provenance, or a constant that names the wrong sort of global.
 */
static inline Value restricted_operand(const ModuleInfo *module_info, Value value) {
    if (value_kind(value) == VALUE_CONSTANT)
        return module_info->restricted_operands[value_index(value)];
    return value_kind(value) == VALUE_GLOBAL && module_info->is_restricted[value_index(value)]
               ? value
               : NO_VALUE;
}

static inline Value module_info_subprogram(const ModuleInfo *module_info, Value node) {
    Value found = {value_kind(node) == VALUE_NODE ? module_info->subprograms[value_index(node)]
                                                  : 0};
    return value_kind(found) == VALUE_NODE ? found : NO_VALUE;
}

bool global_is_structor_list(const Module *m, const Global *global);

#endif
