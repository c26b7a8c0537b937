/* One pass each over the globals, the constants and the nodes. */
#include "verify/module_info.h"

#include "ir/support/parallel.h"

#include <stdatomic.h>

bool global_is_structor_list(const Module *m, const Global *global) {
    return global->kind == GLOBAL_VARIABLE &&
           text_starts_with(name_text(m, global->name), "llvm.") &&
           text_is_among(name_text(m, global->name), "llvm.global_ctors llvm.global_dtors");
}

static bool global_is_used_list(const Module *m, const Global *global) {
    return global->kind == GLOBAL_VARIABLE &&
           text_starts_with(name_text(m, global->name), "llvm.") &&
           text_is_among(name_text(m, global->name), "llvm.used llvm.compiler.used");
}

static void module_info_globals(ModuleInfo *module_info, const Module *m) {
    module_info->is_restricted = memory_zeroed(m->globals.count, sizeof(bool));
    module_info->is_misdeclared = memory_zeroed(m->globals.count, sizeof(bool));
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *global = &m->globals.items[i];
        if (global->kind != GLOBAL_FUNCTION) {
            module_info->is_restricted[i] =
                global_is_structor_list(m, global) || global_is_used_list(m, global);
            continue;
        }
        module_info->is_restricted[i] = global->flags & GLOBAL_RESERVED_NAME;
        if (!global->intrinsic.id || global->flags & GLOBAL_REMOVED_INTRINSIC)
            continue;
        module_info->is_misdeclared[i] =
            intrinsic_match(m, global->intrinsic, global->value_type, NULL).fault != SIGNATURE_FITS;
        module_info->has_probes |= global->intrinsic.id == INTRINSIC_PSEUDOPROBE;
        module_info->has_provenance |= intrinsic_is_provenance(global->intrinsic.id);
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

static bool is_restricted_constant(const Module *m, const Constant *constant) {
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

static Value find_restricted_operand(const ModuleInfo *module_info, const Module *m,
                                     uint32_t index) {
    const Constant *constant = &m->constants.items[index];
    if (is_restricted_constant(m, constant))
        return value_make(VALUE_CONSTANT, index);
    for (uint32_t i = 0; i < constant_operand_count(constant); i++) {
        Value restricted = restricted_operand(module_info, constant_operand(m, constant, i));
        if (restricted.id)
            return restricted;
    }
    return NO_VALUE;
}

static void module_info_constants(ModuleInfo *module_info, const Module *m) {
    module_info->restricted_operands = memory_zeroed(m->constants.count, sizeof(Value));
    for (uint32_t i = 1; i < m->constants.count; i++) {
        module_info->restricted_operands[i] = find_restricted_operand(module_info, m, i);
        module_info->has_intrinsic_in_constant |=
            value_function(m, module_info->restricted_operands[i]) != NULL;
        module_info->has_provenance |= m->constants.items[i].kind == CONST_UNKNOWN_PROVENANCE;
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

/* Follows the way outward to its end, or to a node whose subprogram is known. A cycle is found by
 * Brent's method. The result is VALUE_BROKEN if there is no subprogram. */
static Value find_subprogram(const ModuleInfo *module_info, const Module *m, Value at) {
    Value marked = NO_VALUE;
    for (uint32_t steps = 1; value_kind(at) == VALUE_NODE && at.id != marked.id; steps++) {
        const Node *node = value_node(m, at);
        Value known = {module_info->subprograms[value_index(at)]};
        if (known.id || node->kind == MD_SUBPROGRAM)
            return known.id ? known : at;
        if (!lies_in_subprogram(node))
            break;
        marked = IS_POWER_OF_2(steps) ? at : marked;
        at = step_outward(m, node);
    }
    return value_make(VALUE_BROKEN, 0);
}

/* Threads may meet at a node, and then store the same value. */
static void module_info_scopes(ModuleInfo *module_info, const Module *m, Span nodes) {
    _Atomic uint32_t *found = module_info->subprograms;
    FOR_SPAN (i, nodes) {
        Value at = value_make(VALUE_NODE, i);
        const Node *node = &m->nodes.items[i];
        if (node->kind == MD_SUBPROGRAM)
            atomic_store_explicit(&found[i], at.id, memory_order_relaxed);
        if (!lies_in_subprogram(node))
            continue;
        Value subprogram = find_subprogram(module_info, m, at);
        for (; node && lies_in_subprogram(node) && !found[value_index(at)];
             node = value_node(m, at)) {
            atomic_store_explicit(&found[value_index(at)], subprogram.id, memory_order_relaxed);
            at = step_outward(m, node);
        }
    }
}

/* The scope that a scope lies in, or 0 at the end of the chain. */
static uint32_t parent_scope(const Module *m, uint32_t index) {
    static const uint8_t places[NODE_KIND_COUNT] = {
    /* each is one more than the field's place */
#define PARENT(kind) [MD_##kind] = (DI_##kind##_SCOPE + 1)
        PARENT(BASIC_TYPE),    PARENT(FIXED_POINT_TYPE), PARENT(DERIVED_TYPE),
        PARENT(SUBRANGE_TYPE), PARENT(COMPOSITE_TYPE),   PARENT(SUBPROGRAM),
        PARENT(LEXICAL_BLOCK), PARENT(BLOCK_FILE),       PARENT(NAMESPACE),
        PARENT(COMMON_BLOCK),  PARENT(MODULE),
#undef PARENT
    };
    const Node *node = &m->nodes.items[index];
    Value scope = places[node->kind] ? node_operand(m, node, places[node->kind] - 1U) : NO_VALUE;
    return value_kind(scope) == VALUE_NODE ? value_index(scope) : 0;
}

static void module_info_scope_cycles(ModuleInfo *module_info, const Module *m) {
    bool *is_in_cycle = module_info->is_in_scope_cycle =
        memory_zeroed(m->nodes.count, sizeof(bool));
    uint32_t *walk_of = memory_zeroed(m->nodes.count, sizeof *walk_of); /* the first to get there */
    for (uint32_t start = 1; start < m->nodes.count; start++) {
        uint32_t at = start;
        for (; at && !walk_of[at]; at = parent_scope(m, at))
            walk_of[at] = start;
        for (; walk_of[at] == start && !is_in_cycle[at]; at = parent_scope(m, at))
            is_in_cycle[at] = true;
    }
    free(walk_of);
}

static void module_info_units(ModuleInfo *module_info, const Module *m) {
    const NamedMetadata *units = named_metadata_find(m, TEXT("llvm.dbg.cu"));
    module_info->lists_only_units = module_info->is_whole;
    for (uint32_t i = 0; units && i < units->nodes.count; i++) {
        *map_at(&module_info->listed_units, units->nodes.items[i].id) = true;
        module_info->lists_only_units &= md_node_of(m, units->nodes.items[i], MD_UNIT) != NULL;
    }
}

enum { TASK_CYCLES, TASK_GLOBALS, FIRST_SCOPE_TASK, NODES_PER_TASK = 1 << 14 };

typedef struct {
    ModuleInfo *module_info;
    const Module *m;
} InfoTasks;

static void run_task(void *context, unsigned worker, uint32_t task) {
    const InfoTasks *tasks = context;
    const Module *m = tasks->m;
    (void)worker;
    if (task >= FIRST_SCOPE_TASK) {
        module_info_scopes(tasks->module_info, m,
                           task_span(task - FIRST_SCOPE_TASK, NODES_PER_TASK, m->nodes.count));
    } else if (task == TASK_GLOBALS) {
        module_info_globals(tasks->module_info, m);
        module_info_constants(tasks->module_info, m);
        module_info_units(tasks->module_info, m);
    } else if (!release_has(m->release, FEATURE_CIRCULAR_SCOPE)) {
        module_info_scope_cycles(tasks->module_info, m);
    }
}

ModuleInfo module_info_build(const Module *m, bool is_whole, unsigned threads) {
    ModuleInfo module_info = {
        .is_whole = is_whole,
        .forbids_physical_pointers = module_flag_is_on(m, "require-logical-pointer"),
        .refuses_packed_lanes = !release_has(m->release, FEATURE_GEP_INTO_PACKED_LANES),
        .is_for_amd_gpu = m->target.arch == ARCH_AMDGPU || m->target.arch == ARCH_R600,
        .has_semantic_interposition = module_flag_is_on(m, "SemanticInterposition") &&
                                      release_has(m->release, FEATURE_INTERPOSITION_FLAG_RULE),
        .subprograms = parallel_zeroed_table(threads, m->nodes.count, sizeof(uint32_t)),
    };
    uint32_t scope_tasks = DIVIDE_UP(m->nodes.count, NODES_PER_TASK);
    parallel_run(MIN(threads, scope_tasks), FIRST_SCOPE_TASK + scope_tasks, run_task,
                 &(InfoTasks){&module_info, m});
    return module_info;
}

void module_info_free(ModuleInfo *module_info) {
    free(module_info->restricted_operands);
    free(module_info->is_restricted);
    free(module_info->is_misdeclared);
    free(module_info->subprograms);
    free(module_info->is_in_scope_cycle);
    map_free(&module_info->listed_units);
}
