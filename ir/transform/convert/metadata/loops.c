/* The loop hints that are either on or off: by an i1 in older releases, and by name in newer ones.
 */
#include "ir/transform/convert/converter.h"

/* `operand` may be none. */
static void rewrite_hint(Converter *c, Step step, Value hint, LoopSwitch spelling, Value operand) {
    Buffer name = {0};
    buffer_add_text(&name, spelling.stem);
    buffer_add(&name, spelling.enables ? "enable" : "disable");
    Value parts[] = {md_string(c->m, buffer_text(&name)), operand};
    buffer_free(&name);
    node_define(c->m, hint, MD_TUPLE, parts, operand.id ? 2 : 1);
    note_change(c, step, value_loc(c->m, hint));
    c->has_equal_nodes = true;
}

void convert_loop_hints(Converter *c) {
    Module *m = c->m;
    bool goes_down = step_is_needed(c, STEP_BARE_LOOP_HINT);
    if (!goes_down && !step_is_needed(c, STEP_LOOP_HINT_OPERAND))
        return;
    for (uint32_t i = 1; i < m->nodes.count; i++) {
        const Node *node = &m->nodes.items[i];
        LoopSwitch hint = loop_switch_of(m, node);
        if (!hint.stem.size || node->flags & NODE_MERGED)
            continue;
        Value operand = node_operand(m, node, 1);
        if (goes_down && !operand.id)
            rewrite_hint(c, STEP_BARE_LOOP_HINT, value_make(VALUE_NODE, i),
                         (LoopSwitch){hint.stem, true}, constant_integer(m, I1, hint.enables));
        else if (!goes_down && hint.enables && constant_is_integer(m, operand))
            rewrite_hint(c, STEP_LOOP_HINT_OPERAND, value_make(VALUE_NODE, i),
                         (LoopSwitch){hint.stem, !constant_is_zero(m, operand)}, NO_VALUE);
    }
}
