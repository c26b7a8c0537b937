/* Keeps a fix from renumbering values. It walks a function backwards, so that at each instruction
 * it knows whether the next number is written or implied. */
#include "parser/advice/advice.h"

/* What a definition does to the sequence of numbers. */
typedef enum { NUMBER_NONE, NUMBER_WRITTEN, NUMBER_IMPLIED } NumberUse;

static NumberUse numbering_of(const Parser *p, const Inst *inst) {
    TokenCursor at = cursor_start(p->m->source, inst->loc);
    Token first = at.current.token;
    bool is_named = first.kind == TOKEN_LOCAL && at.ahead[0].token.kind == TOKEN_EQUALS;
    if (is_named && first.form & FORM_NUMBERED)
        return NUMBER_WRITTEN;
    /* A syntax error hides the rest of its line, which may hold more instructions. */
    if (inst->opcode == OP_BROKEN && p->body.had_syntax_error)
        return NUMBER_IMPLIED;
    /* A broken instruction has no type, and may turn out to have a result. */
    return (is_named && first.length) || inst->type.id == TYPE_VOID ? NUMBER_NONE : NUMBER_IMPLIED;
}

static NumberUse numbering_of_block(const Parser *p, const Block *block) {
    Token label = lexeme_at(p->m->source, block->loc).token;
    if (label.kind == TOKEN_LABEL && label.form & FORM_NUMBERED)
        return NUMBER_WRITTEN;
    return label.kind == TOKEN_LABEL && label.length ? NUMBER_NONE : NUMBER_IMPLIED;
}

void confirm_dropped_numbers(Parser *p, Span blocks) {
    const Module *m = p->m;
    Diagnostic *diagnostics = p->diagnostics->list.items;
    Map removals = {0};
    for (uint32_t i = p->diagnostics->list.count; i-- && diagnostics[i].at.loc > p->body.loc;)
        if (diagnostics[i].rule == RULE_INSTRUCTION && diagnostics[i].fixes.count &&
            m->source->bytes[diagnostics[i].at.loc] == '%')
            *map_at(&removals, diagnostics[i].at.loc) = i + 1;
    NumberUse next = NUMBER_NONE;
    for (uint32_t b = blocks.count; removals.entries.count && b--;) {
        const Block *block = &m->blocks.items[blocks.first + b];
        for (uint32_t i = block->insts.count; i--;) {
            const Inst *inst = &m->insts.items[block->insts.first + i];
            uint32_t removal = map_get(&removals, inst->loc);
            if (removal && next != NUMBER_IMPLIED)
                diagnostics[removal - 1].fixes.items[0].is_guess = false;
            NumberUse own = numbering_of(p, inst);
            next = own == NUMBER_NONE ? next : own;
        }
        NumberUse own = numbering_of_block(p, block);
        next = own == NUMBER_NONE ? next : own;
    }
    map_free(&removals);
}
