/* Finds the function and the instruction at a diagnostic's offset. */
#include "tools/check/checker.h"

#include "ir/compare/compare.h"

/* Every diagnostic has its own copy, so one huge name must not be repeated whole. */
enum { LONGEST_NAME = 8192 };

/* NULL in the header and at a label. A statement with a syntax error may have left no instruction,
 * so that error must be on the line where the instruction starts. */
static const Inst *inst_at(const Module *m, const Global *function, const Diagnostic *diagnostic) {
    Loc loc = diagnostic->at.loc;
    const Inst *insts = m->insts.items + function->insts.first;
    const Block *blocks = m->blocks.items + function->blocks.first;
    uint32_t inst = LOWER_BOUND(i, function->insts.count, insts[i].loc <= loc),
             block = LOWER_BOUND(i, function->blocks.count, blocks[i].loc <= loc);
    if (!inst || loc >= function->end_loc || (block && blocks[block - 1].loc > insts[inst - 1].loc))
        return NULL;
    Loc start = insts[inst - 1].loc;
    if (diagnostic->rule == RULE_SYNTAX && memchr(m->source->bytes + start, '\n', loc - start))
        return NULL;
    return &insts[inst - 1];
}

static void set_origin(const Module *m, const Global *function, Diagnostic *diagnostic) {
    ProgramOrigin *origin = &diagnostic->origin;
    Buffer number = {0};
    bool is_numbered = function->name.id & NAME_NUMBERED;
    if (is_numbered)
        name_spell(&number, m, function->name);
    origin->function = string_clip(
        is_numbered ? buffer_text(&number) : name_text(m, function->name), LONGEST_NAME);
    buffer_free(&number);
    const Inst *inst = inst_at(m, function, diagnostic);
    DebugPosition position = inst ? debug_position(m, inst->dbg) : (DebugPosition){0};
    if (position.file.size && position.line) {
        origin->file = string_clip(position.file, LONGEST_NAME);
        origin->line = position.line;
        origin->column = position.column;
    }
}

static int by_start(const void *left, const void *right) {
    Loc a = (*(const Global *const *)left)->start_loc,
        b = (*(const Global *const *)right)->start_loc;
    return COMPARE(a, b);
}

void diagnostics_find_origins(const Module *m, Diagnostics *diagnostics) {
    VECTOR(const Global *) definitions = {0};
    for (uint32_t i = 1; diagnostics->list.count && i < m->globals.count; i++)
        if (m->globals.items[i].kind == GLOBAL_FUNCTION && m->globals.items[i].end_loc)
            vector_push(&definitions, &m->globals.items[i]);
    if (!definitions.count)
        return;
    vector_sort(&definitions, by_start);
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *diagnostic = &diagnostics->list.items[i];
        Loc loc = diagnostic->at.loc;
        uint32_t next = LOWER_BOUND(k, definitions.count, definitions.items[k]->start_loc <= loc);
        if (next && loc <= definitions.items[next - 1]->end_loc && !diagnostic->origin.function)
            set_origin(m, definitions.items[next - 1], diagnostic);
    }
    vector_free(&definitions);
}
