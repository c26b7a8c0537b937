/* A function's body: opens and closes its blocks, and appends its instructions. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

void open_body(Parser *p, Token keyword, Token brace) {
    Module *m = p->m;
    BodyState *body = &p->body;
    body->function = define_function(p, keyword);
    body->is_open = true;
    body->is_broken = body->has_hidden_blocks = body->had_syntax_error = false;
    body->block_state = BLOCK_CLOSED;
    body->first_operand = m->operands.count;
    body->first_node_operand = m->node_operands.count;
    body->first_directive = m->use_list_orders.count;
    body->loc = brace.loc;
    p->scope.past_header_lines = true;
    statement_reset(p);
}

static bool has_blocks(const Parser *p) {
    return p->m->blocks.count > p->body.first[VALUE_BLOCK];
}

static void report_no_terminator(Parser *p, const Block *block) {
    Module *m = p->m;
    const char *name = describe_name(p->diagnostics, m, '%', block->name);
    Diagnostic *diagnostic;
    if (block->insts.count) {
        diagnostic = parser_report_at(p, range_opcode(vector_last(&m->insts).loc), RULE_TERMINATOR,
                                      "the block %s ends here without a terminator", name);
    } else {
        diagnostic = parser_report(p, block->loc, RULE_TERMINATOR,
                                   "the block %s is empty, and so has no terminator", name);
    }
    diagnostic_help(
        diagnostic,
        "control never falls through: end the block with 'br', 'ret', 'switch' or 'unreachable'");
}

/* The block under way is over, whether or not it has had its terminator. */
static void abandon_block(Parser *p) {
    BodyState *body = &p->body;
    if (body->block_state == BLOCK_OPEN)
        report_no_terminator(p, &vector_last(&p->m->blocks));
    body->is_broken |= body->block_state == BLOCK_OPEN || body->block_state == BLOCK_UNSURE;
}

NEVER_INLINE static void open_block(Parser *p, Token label, Loc loc) {
    Module *m = p->m;
    BodyState *body = &p->body;
    if (body->block_state == BLOCKS_DONE)
        parser_report(
            p, loc, RULE_USE_LIST_ORDER,
            "found more code after a uselistorder directive, which must end its function");
    body->has_hidden_blocks |= !label.kind && has_blocks(p);
    body->block_state = BLOCK_OPEN;
    Name name = local_define(p, &label, module_append_block(m, loc));
    vector_last(&m->blocks).name = name;
}

void build_label(Parser *p, Token label) {
    abandon_block(p);
    /* To older releases the digits are a name, which only %"1" refers to. */
    if (p->m->has_typed_pointers && label.form & FORM_NUMBERED &&
        !release_has(p->m->release, FEATURE_NUMBERED_LABEL)) {
        p->m->built_otherwise |= release_set_of(feature_releases(FEATURE_NUMBERED_LABEL));
        label.form = 0;
        label.length = (uint32_t)strcspn(p->m->source->bytes + label.loc, ":");
    }
    open_block(p, label, label.loc);
    p->body.is_broken |= p->statement.failed;
    p->statement.failed = false;
}

void end_blocks(Parser *p, Loc loc) {
    BodyState *body = &p->body;
    abandon_block(p);
    if (!has_blocks(p)) {
        if (!body->had_syntax_error)
            diagnostic_help(
                parser_report(p, loc, RULE_TERMINATOR, "this function's body has no block"),
                "add at least a 'ret', or write 'declare' and no braces");
        open_block(p, NO_TOKEN, loc);
        body->is_broken = true;
    }
    body->block_state = BLOCKS_DONE;
}

/* A block with no label is a mistake only if nothing branches to it: old compilers wrote the number
 * of such a block in a comment. */
static void warn_of_hidden_blocks(Parser *p, Span blocks) {
    Module *m = p->m;
    bool *named = memory_zeroed(blocks.count, sizeof *named);
    for (uint32_t i = p->body.first_operand; i < m->operands.count; i++)
        if (value_kind(m->operands.items[i]) == VALUE_BLOCK)
            named[value_index(m->operands.items[i]) - blocks.first] = true;
    for (uint32_t i = 1; i < blocks.count; i++) {
        const Block *block = &m->blocks.items[blocks.first + i];
        if (named[i] || block->loc != m->insts.items[block->insts.first].loc)
            continue;
        Diagnostic *diagnostic = parser_report(
            p, block->loc, RULE_CODE_AFTER_TERMINATOR,
            "this instruction follows a terminator, so it starts a new block that nothing reaches");
        diagnostic_note(diagnostic, m->insts.items[block->insts.first - 1].loc,
                        "the block before ends here");
        diagnostic_help(diagnostic, "move it above the terminator, delete it, or give it a label");
    }
    free(named);
}

void close_body(Parser *p, Loc brace) {
    Module *m = p->m;
    BodyState *body = &p->body;
    end_blocks(p, brace);
    locals_close(p);
    Span blocks = {body->first[VALUE_BLOCK], m->blocks.count - body->first[VALUE_BLOCK]};
    confirm_dropped_numbers(p, blocks);
    if (body->has_hidden_blocks && !body->is_broken)
        warn_of_hidden_blocks(p, blocks);
    Global *function = &m->globals.items[value_index(body->function)];
    if (function->kind == GLOBAL_FUNCTION) {
        function->blocks = blocks;
        function->end_loc = brace;
        function->insts = (Span){body->first[VALUE_INST], m->insts.count - body->first[VALUE_INST]};
        function->flags |= body->is_broken ? BODY_BROKEN : 0;
    }
    locals_forget(p);
}

ALWAYS_INLINE Inst *append_instruction(Parser *p, Loc loc) {
    Module *m = p->m;
    if (p->body.block_state == BLOCK_CLOSED || p->body.block_state == BLOCKS_DONE)
        open_block(p, NO_TOKEN, loc);
    vector_last(&m->blocks).insts.count++;
    Inst *inst = module_append_inst(m, &p->inst);
    inst->loc = loc;
    return inst;
}

static void break_instruction(Parser *p, Inst *inst) {
    p->body.is_broken |= opcode_is_terminator(inst->opcode);
    *inst = (Inst){.opcode = OP_BROKEN, .name = inst->name, .loc = inst->loc};
}

NEVER_INLINE static void report_named_void(Parser *p, const Inst *inst, Token name) {
    const char *shown = show_token(p, name.loc);
    Diagnostic *diagnostic = parser_fail(p, name.loc, RULE_INSTRUCTION,
                                         "this %s gives no value, so it cannot be named %s",
                                         opcode_table[inst->opcode].spelling, shown);
    diagnostic_help(diagnostic, "remove '%s ='", shown);
    Loc end = end_of_token(p, end_of_token(p, name.loc)); /* of the `=` */
    /* For a number, confirm_dropped_numbers decides. */
    fixit_remove(diagnostic, name.form & FORM_NUMBERED ? GUESS : SURE, range_between(name.loc, end),
                 shown);
}

static void name_instruction(Parser *p, Inst *inst, const Token *name) {
    bool is_void = inst->type.id == TYPE_VOID;
    if (is_void && name->kind && !p->statement.failed)
        report_named_void(p, inst, *name);
    if (name->kind || !(is_void || p->statement.failed))
        inst->name = local_define(p, name, value_make(VALUE_INST, p->m->insts.count - 1));
}

void finish_instruction(Parser *p, const Token *name) {
    p->inst.operands.count = p->m->operands.count - p->inst.operands.first;
    if (p->attachments.count)
        p->inst.attachments = take_attachments(p, false);
    Inst *inst = append_instruction(p, name->kind ? name->loc : p->inst.loc);
    p->body.block_state = opcode_is_terminator(inst->opcode) ? BLOCK_CLOSED : BLOCK_OPEN;
    name_instruction(p, inst, name);
    if (p->statement.failed)
        break_instruction(p, inst);
    statement_reset(p);
}

void build_broken_statement(Parser *p, Token name, Loc loc, BlockProgress state_after) {
    Module *m = p->m;
    BodyState *body = &p->body;
    statement_reset(p);
    p->statement.failed = true;
    if (m->insts.count > body->first[VALUE_INST] && vector_last(&m->insts).loc >= loc) {
        /* It seemed complete before the error. */
        break_instruction(p, &vector_last(&m->insts));
    } else {
        Inst *inst = append_instruction(p, loc);
        body->block_state = state_after;
        body->is_broken |= state_after == BLOCK_CLOSED;
        if (name.kind)
            inst->name = local_define(p, &name, inst_value(m, inst));
    }
    statement_reset(p);
}

void build_broken_label(Parser *p, Token word) {
    statement_reset(p);
    word.kind = TOKEN_LABEL;
    /* Within a block, a lone word is more likely a misspelt `unreachable`. */
    if (p->body.block_state == BLOCK_CLOSED && !local_find(p, literal_symbol(p, word)).id)
        build_label(p, word);
    build_broken_statement(p, NO_TOKEN, word.loc + 1, BLOCK_UNSURE);
}

void build_attachment(Parser *p, Token kind, Operand node) {
    if (kind.length == strlen("dbg") && text_is(literal_text(p, kind), "dbg") &&
        !operand_is_broken(node))
        p->inst.dbg = node.value;
    else
        push_attachment(p, kind, node);
}

void build_record(Parser *p, Token opcode, uint32_t mark) {
    if (opcode.row == NO_ROW) {
        diagnostic_help(parser_fail(p, opcode.loc, RULE_SYNTAX, "%s is no kind of debug record",
                                    show_token(p, opcode.loc)),
                        "the kinds are #dbg_value, #dbg_declare, #dbg_declare_value, #dbg_assign "
                        "and #dbg_label");
        opcode.row = OP_DBG_VALUE;
    } else {
        validate_debug_record(VALIDATOR(p), opcode.row, opcode.loc, p->operands.items + mark,
                              p->operands.count - mark);
    }
    open_instruction(p, opcode, NO_FLAGS, TYPE_OF(TYPE_VOID));
    p->inst.dbg = vector_pop(&p->operands).value;
    add_operands(p, mark);
    finish_instruction(p, &no_token);
}
