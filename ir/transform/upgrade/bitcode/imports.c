/* An import within a function moves from its unit's list to its subprogram's 'retainedNodes:'. */
#include "ir/transform/upgrade/upgrade.h"

typedef struct {
    Module *m;
    Map subprograms; /* for scope_subprogram */
    Map places;      /* by subprogram: its index in `lists`, plus 1 */
    Map moved;       /* by import */
    VECTOR(ValueVector) lists;
} Mover;

static void retain(Mover *mover, Value subprogram, Value import) {
    const Module *m = mover->m;
    uint32_t *place = map_at(&mover->places, subprogram.id);
    if (!*place) {
        Value old = node_operand(m, value_node(m, subprogram), DI_SUBPROGRAM_RETAINED_NODES);
        const Node *tuple = md_node_of(m, old, MD_TUPLE);
        ValueVector list = {0};
        for (uint32_t i = 0; tuple && i < tuple->operands.count; i++)
            vector_push(&list, node_operand(m, tuple, i));
        vector_push(&mover->lists, list);
        *place = mover->lists.count;
    }
    if (!(*map_at(&mover->moved, import.id))++)
        vector_push(&mover->lists.items[*place - 1], import);
}

static void move_imports_of(Mover *mover, Value unit) {
    Module *m = mover->m;
    const Node *tuple =
        md_node_of(m, node_operand(m, value_node(m, unit), DI_UNIT_IMPORTS), MD_TUPLE);
    ValueVector kept = {0};
    vector_reserve(&kept, 1);
    for (uint32_t i = 0; tuple && i < tuple->operands.count; i++) {
        Value item = node_operand(m, tuple, i);
        const Node *import = md_node_of(m, item, MD_IMPORT);
        Value subprogram =
            import ? scope_subprogram(m, &mover->subprograms, node_scope(m, import)) : NO_VALUE;
        if (subprogram.id)
            retain(mover, subprogram, item);
        else
            vector_push(&kept, item);
    }
    if (tuple && kept.count < tuple->operands.count)
        node_set_operand(m, unit, DI_UNIT_IMPORTS,
                         node_intern(m, MD_TUPLE, kept.items, kept.count, tuple->loc));
    vector_free(&kept);
}

void upgrade_imports_of_bitcode(Module *m) {
    const NamedMetadata *units = named_metadata_find(m, TEXT("llvm.dbg.cu"));
    if (!units || !release_has(m->release, FEATURE_IMPORTS_RETAINED))
        return;
    Mover mover = {.m = m};
    for (uint32_t i = 0; i < units->nodes.count; i++)
        if (md_node_of(m, units->nodes.items[i], MD_UNIT))
            move_imports_of(&mover, units->nodes.items[i]);
    for (uint32_t i = 0; i < mover.lists.count; i++) {
        Value subprogram = {(uint32_t)mover.places.entries.items[i].key};
        ValueVector *list = &mover.lists.items[i];
        node_set_operand(
            m, subprogram, DI_SUBPROGRAM_RETAINED_NODES,
            node_intern(m, MD_TUPLE, list->items, list->count, value_loc(m, subprogram)));
        vector_free(list);
    }
    vector_free(&mover.lists);
    map_free(&mover.subprograms);
    map_free(&mover.places);
    map_free(&mover.moved);
}
