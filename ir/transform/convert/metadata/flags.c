/* The module flags whose behaviours or values an older release does not know. A linker refuses to
 * merge flags of one key and different behaviours, so each gets the one that the release's own
 * front ends give it. */
#include "ir/transform/convert/converter.h"

static void set_part(Converter *c, Step step, Value *flag, uint32_t part, Value value) {
    Module *m = c->m;
    const Node *node = value_node(m, *flag);
    Value parts[MODULE_FLAG_SIZE];
    for (uint32_t i = 0; i < MODULE_FLAG_SIZE; i++)
        parts[i] = i == part ? value : node_operand(m, node, i);
    note_change(c, step, node->loc);
    *flag = node_intern(m, MD_TUPLE, parts, MODULE_FLAG_SIZE, node->loc);
}

static void convert_behaviour(Converter *c, Value *flag, Text key, uint64_t old) {
    Step step = STEP_MIN_BEHAVIOUR;
    FlagBehaviour new = BEHAVIOUR_ERROR;
    if (old == BEHAVIOUR_MIN && text_is(key, "PIC Level")) {
        step = STEP_PIC_BEHAVIOUR;
        new = BEHAVIOUR_MAX;
    } else if (old == BEHAVIOUR_MAX && text_is(key, "Dwarf Version")) {
        step = STEP_DWARF_BEHAVIOUR;
        new = BEHAVIOUR_WARNING;
    } else if (old != BEHAVIOUR_MIN) {
        return;
    } else if (text_starts_with(key, "cf-protection-")) {
        new = BEHAVIOUR_OVERRIDE;
    }
    if (c->applies[step])
        set_part(c, step, flag, MODULE_FLAG_BEHAVIOUR, constant_integer(c->m, I32, new));
}

/* An older release finds no summary in a tuple with these fields, and then crashes. */
static void drop_partial_profile(Converter *c, Value *flag, Value summary) {
    Module *m = c->m;
    Node fields = *value_node(m, summary);
    ValueVector kept = {0};
    FOR_SPAN (i, fields.operands) {
        const Node *field = value_node(m, m->node_operands.items[i]);
        if (!field || !text_is_among(md_text(m, node_operand(m, field, 0)),
                                     "IsPartialProfile PartialProfileRatio"))
            vector_push(&kept, m->node_operands.items[i]);
    }
    if (kept.count < fields.operands.count)
        set_part(c, STEP_PARTIAL_PROFILE, flag, MODULE_FLAG_VALUE,
                 node_intern(m, MD_TUPLE, kept.items, kept.count, fields.loc));
    vector_free(&kept);
}

void convert_module_flags(Converter *c) {
    enum { LAST_COMPLETE_DWARF = 4 };
    Module *m = c->m;
    NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
        Value *flag = &flags->nodes.items[i];
        Node node = *value_node(m, *flag);
        Text key = md_text(m, node_operand(m, &node, MODULE_FLAG_KEY));
        Value value = node_operand(m, &node, MODULE_FLAG_VALUE);
        Value behaviour = node_operand(m, &node, MODULE_FLAG_BEHAVIOUR);
        /* A fragment's flag is not verified if it is unknown, or leads to something that is. */
        if (node.operands.count != MODULE_FLAG_SIZE || !constant_is_integer(m, behaviour))
            continue;
        convert_behaviour(c, flag, key, constant_unsigned(m, behaviour));
        if (text_is(key, "Dwarf Version") && step_is_needed(c, STEP_DWARF_5) &&
            constant_is_integer(m, value) && constant_unsigned(m, value) > LAST_COMPLETE_DWARF)
            set_part(c, STEP_DWARF_5, flag, MODULE_FLAG_VALUE,
                     constant_integer(m, I32, LAST_COMPLETE_DWARF));
        if (text_is(key, "ProfileSummary") && c->applies[STEP_PARTIAL_PROFILE] &&
            md_node_of(m, value, MD_TUPLE))
            drop_partial_profile(c, flag, value);
    }
}
