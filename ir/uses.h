/* Visits and counts the uses of values. A module keeps no use lists, so each of these is a pass. */
#ifndef IR_USES_H
#define IR_USES_H

#include "ir/module.h"

typedef struct {
    Value *operand;
    Value user; /* none for named metadata and for a use-list order */
    Loc loc;    /* 0 in a constant, which has no location */
} Use;

typedef void UseVisitor(Use use, void *context);

enum {
    USES_IN_INSTS = 1 << 0,
    USES_IN_GLOBALS = 1 << 1,
    USES_IN_CONSTANTS =
        1 << 2, /* a visitor must not change these, because constants are interned */
    USES_IN_NODES = 1 << 3,
    USES_IN_ATTACHMENTS = 1 << 4, /* including !dbg and named metadata */
    USES_IN_LIST_ORDERS = 1 << 5,
    USES_ANYWHERE = (1 << 6) - 1,
};

/* These are inlined so that the visitor is too. */
#define USES_INLINE static inline __attribute__((always_inline))

USES_INLINE void visit_attachments(const Module *m, Span attachments, Value user, UseVisitor *visit,
                                   void *context) {
    FOR_SPAN (i, attachments)
        visit((Use){&m->attachments.items[i].node, user, m->attachments.items[i].loc}, context);
}

/* Visits the uses that one instruction, global, constant or node makes, as far as `where` selects
 * them. An operand may be none. The visitor must not add to the array that holds the operand. */
USES_INLINE void value_visit_operands(const Module *m, Value user, unsigned where,
                                      UseVisitor *visit, void *context) {
    uint32_t index = value_index(user);
    if (value_kind(user) == VALUE_INST) {
        Inst *inst = &m->insts.items[index];
        if (where & USES_IN_INSTS)
            FOR_SPAN (i, inst->operands)
                visit((Use){&m->operands.items[i], user, m->operand_locs.items[i]}, context);
        if (where & USES_IN_ATTACHMENTS) {
            visit((Use){&inst->dbg, user, inst->loc}, context);
            visit_attachments(m, inst->attachments, user, visit, context);
        }
    } else if (value_kind(user) == VALUE_GLOBAL) {
        Global *global = &m->globals.items[index];
        for (unsigned i = 0; where & USES_IN_GLOBALS && i < GLOBAL_OPERAND_COUNT; i++)
            visit((Use){&global->operands[i], user, i ? global->loc : global->value_loc}, context);
        if (where & USES_IN_ATTACHMENTS)
            visit_attachments(m, global->attachments, user, visit, context);
    } else if (value_kind(user) == VALUE_NODE && where & USES_IN_NODES) {
        FOR_SPAN (i, m->nodes.items[index].operands)
            visit((Use){&m->node_operands.items[i], user, m->nodes.items[index].loc}, context);
    } else if (value_kind(user) == VALUE_CONSTANT && where & USES_IN_CONSTANTS &&
               constant_operand_count(&m->constants.items[index])) {
        FOR_SPAN (i, m->constants.items[index].operands)
            visit((Use){&m->constant_operands.items[i], user, 0}, context);
    }
}

/* The same for the whole module, in no particular order. */
USES_INLINE void module_visit_uses(const Module *m, unsigned where, UseVisitor *visit,
                                   void *context) {
    for (uint32_t i = 1; where & (USES_IN_INSTS | USES_IN_ATTACHMENTS) && i < m->insts.count; i++)
        value_visit_operands(m, value_make(VALUE_INST, i), where, visit, context);
    for (uint32_t i = 1; i < m->globals.count; i++)
        value_visit_operands(m, value_make(VALUE_GLOBAL, i), where, visit, context);
    for (uint32_t i = 1; where & USES_IN_CONSTANTS && i < m->constants.count; i++)
        value_visit_operands(m, value_make(VALUE_CONSTANT, i), where, visit, context);
    for (uint32_t i = 1; where & USES_IN_NODES && i < m->nodes.count; i++)
        value_visit_operands(m, value_make(VALUE_NODE, i), where, visit, context);
    for (uint32_t i = 0; where & USES_IN_ATTACHMENTS && i < m->named_metadata.count; i++) {
        const NamedMetadata *named = &m->named_metadata.items[i];
        for (uint32_t at = 0; at < named->nodes.count; at++)
            visit((Use){&named->nodes.items[at], NO_VALUE, named->loc}, context);
    }
    for (uint32_t i = 0; where & USES_IN_LIST_ORDERS && i < m->use_list_orders.count; i++) {
        UseListOrder *order = &m->use_list_orders.items[i];
        visit((Use){&order->value, NO_VALUE, order->loc}, context);
    }
}

/* For each of `insts`, such as those of a function, counts its uses by the others. A debug record
 * is not a use. The caller frees the result, which is indexed from the start of the span. */
static inline uint32_t *count_uses_of_insts(const Module *m, Span insts) {
    uint32_t *counts = memory_zeroed(insts.count, sizeof *counts);
    FOR_SPAN (user, insts)
        FOR_SPAN (i, m->insts.items[user].operands) {
            uint32_t used = value_index(m->operands.items[i]) - insts.first;
            if (value_kind(m->operands.items[i]) == VALUE_INST && used < insts.count &&
                !opcode_is_record(m->insts.items[user].opcode))
                counts[used]++;
        }
    return counts;
}

#endif
