/* Counts the changes that the printer makes by itself, so that these too are listed. */
#include "ir/transform/convert/converter.h"

static bool float_is_rewritten(const Converter *c, const Constant *constant) {
    Buffer before = {0}, after = {0};
    TypeKind kind = type_kind(c->m, constant->type);
    float_print(&before, kind, constant_float_bits(c->m, constant), c->m->release);
    float_print(&after, kind, constant_float_bits(c->m, constant), c->to);
    bool differs = !text_equal(buffer_text(&before), buffer_text(&after));
    buffer_free(&before);
    buffer_free(&after);
    return differs;
}

/* STEP_COUNT if the constant is spelt as before. */
static Step spelling_step_of(const Converter *c, const Constant *constant) {
    if (constant->kind == CONST_FLOAT || constant->kind == CONST_WIDE_FLOAT) {
        bool is_rewritten = c->applies[STEP_FLOAT_LITERAL] && float_is_rewritten(c, constant);
        return is_rewritten ? STEP_FLOAT_LITERAL : STEP_COUNT;
    }
    return constant->kind == CONST_SPLAT && c->applies[STEP_SPLAT] ? STEP_SPLAT : STEP_COUNT;
}

void note_spellings(Converter *c) {
    const Module *m = c->m;
    if (!c->changes)
        return;
    for (uint32_t i = 1; i < m->constants.count; i++) {
        Step step = spelling_step_of(c, &m->constants.items[i]);
        Loc loc;
        if (step != STEP_COUNT && constant_first_use(c, i, &loc))
            note_change(c, step, loc);
    }
    for (uint32_t i = 0; c->applies[STEP_ASM_BLOCK] && i < m->assembly.count; i++)
        note_change(c, STEP_ASM_BLOCK, m->assembly.items[i].loc);
}
