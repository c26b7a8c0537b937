/* The names within a function.
 *
 * The table is never cleared: an entry counts only if its value lies in the current function. A use
 * that does not meet a definition of its type waits as a Forward until the end of the body, when
 * all that is needed to explain it is known. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"
#include "parser/resolve/fragment.h"

#include <inttypes.h>

void locals_forget(Parser *p) {
    BodyState *body = &p->body;
    body->first[VALUE_ARGUMENT] = body->first[VALUE_INST] = body->first[VALUE_BLOCK] = UINT32_MAX;
    body->first[VALUE_NONE] = UINT32_MAX;
    body->is_open = false;
    body->forwards.count = 0;
}

void locals_open(Parser *p) {
    BodyState *body = &p->body;
    body->first[VALUE_ARGUMENT] = p->m->arguments.count;
    body->first[VALUE_INST] = p->m->insts.count;
    body->first[VALUE_BLOCK] = p->m->blocks.count;
    body->next_number = 0;
}

static Value defer_use(Parser *p, Symbol symbol, TypeId type, Loc loc) {
    if (!type.id)
        return broken_value(type);
    if (!p->body.is_open) {
        diagnostic_help(parser_fail(p, loc, RULE_UNDEFINED_NAME,
                                    "%s names a local value, but is outside any function body",
                                    show_token(p, loc)),
                        "a global is named with '@'");
        return broken_value(type);
    }
    Forward forward = {.symbol = symbol, .type = type, .loc = loc, .user = p->m->insts.count};
    vector_push(&p->body.forwards, forward);
    return value_make(VALUE_FORWARD, p->body.forwards.count - 1);
}

/* A select can have the type label, and in older releases so can a parameter. */
static bool is_label_but_no_block(TypeId type, Value value) {
    return type.id == TYPE_LABEL && value_kind(value) != VALUE_BLOCK;
}

Value any_local(Parser *p, TypeId type, const Token *name) {
    Symbol symbol = literal_symbol(p, *name);
    Value value = local_find(p, symbol);
    if (!value.id || value_type(p->m, value).id != type.id || !type.id ||
        is_label_but_no_block(type, value))
        return defer_use(p, symbol, type, name->loc);
    return value;
}

static const char *describe_number_holder(const Parser *p, Value holder) {
    bool is_unnamed = holder.id == p->body.last_unnamed.id;
    if (is_unnamed && value_kind(holder) == VALUE_INST)
        return "the unnamed result of this instruction";
    const Block *block = value_block(p->m, holder);
    bool lacks_label =
        block && block->insts.count && block->loc == p->m->insts.items[block->insts.first].loc;
    return lacks_label ? "the block that starts here without a label" : "this definition";
}

NEVER_INLINE static void report_number(Parser *p, Token name, Symbol symbol) {
    Diagnostic *diagnostic = parser_fail(
        p, name.loc, RULE_NUMBERING, "found the number %u, expected %" PRIu64 " or a higher one",
        symbol.id, p->body.next_number);
    Value holder = local_find(p, symbol);
    diagnostic_help(diagnostic, "unnamed parameters, blocks and results share one rising sequence; "
                                "names such as %%x avoid the counting");
    if (!holder.id)
        return;
    diagnostic_note(diagnostic, value_loc(p->m, holder), "%s has taken %%%u",
                    describe_number_holder(p, holder), symbol.id);
}

static void check_fresh_name(Parser *p, Token name, Symbol symbol) {
    enum { LONGEST_NAME = 1024 };
    Value earlier = local_find(p, symbol);
    if (earlier.id && !value_is_broken(p->m, earlier)) {
        Diagnostic *diagnostic =
            parser_fail(p, name.loc, RULE_REDEFINITION, "%s is defined twice in this function",
                        describe_name(p->diagnostics, p->m, '%', symbol_name(symbol)));
        diagnostic_note(diagnostic, value_loc(p->m, earlier), "the first definition");
        diagnostic_help(diagnostic,
                        "each value and block is defined once; give this one a new name, "
                        "or keep what changes in an alloca");
    } else if (name.length > LONGEST_NAME &&
               string_get(p->m, (StrId){symbol.id}).size > LONGEST_NAME) {
        parser_fail(p, name.loc, RULE_LIMIT,
                    "this local name is longer than LLVM's limit of %d bytes", LONGEST_NAME);
    }
}

Name local_define_any(Parser *p, Token name, Value value) {
    BodyState *body = &p->body;
    Symbol symbol = name.kind ? literal_symbol(p, name) : (Symbol){0};
    if (!name.kind)
        body->last_unnamed = value;
    if (!symbol.numbered && !symbol.id)
        symbol = (Symbol){(uint32_t)body->next_number, true};
    else if (!symbol.numbered)
        check_fresh_name(p, name, symbol);
    else if (symbol.id < body->next_number && !p->statement.failed)
        report_number(p, name, symbol);
    else if (symbol.id > body->next_number && !(body->is_open && body->had_syntax_error))
        require_feature(p, FEATURE_NUMBER_GAP, name.loc);
    if (symbol.numbered)
        body->next_number = (uint64_t)symbol.id + 1;
    *symbol_entry(&body->locals, symbol) = value.id;
    return symbol_name(symbol);
}

static void suggest_local(Parser *p, Diagnostic *diagnostic, const Forward *use) {
    Module *m = p->m;
    Text written = string_get(m, (StrId){use->symbol.id});
    bool is_label = use->type.id == TYPE_LABEL;
    const uint32_t ends[] = {[VALUE_ARGUMENT] = m->arguments.count,
                             [VALUE_INST] = m->insts.count,
                             [VALUE_BLOCK] = m->blocks.count};
    if (!is_label && global_find(m, written).id) {
        diagnostic_help(diagnostic, "did you mean the global '@%s'?", show_text(p, written));
        fixit_replace(diagnostic, GUESS, range_between(use->loc, use->loc + 1), "@");
        return;
    }
    if (!may_suggest(p, SEARCH_LOCALS))
        return;
    Nearest nearest = nearest_start(written);
    for (ValueKind kind = VALUE_ARGUMENT; kind <= VALUE_BLOCK; kind++)
        if ((kind == VALUE_BLOCK) == is_label)
            for (uint32_t i = p->body.first[kind]; i < ends[kind]; i++)
                nearest_offer(&nearest, name_text(m, value_name(m, value_make(kind, i))));
    suggest(p, diagnostic, "%", &nearest);
}

static void report_undefined(Parser *p, const Forward *use) {
    Diagnostic *diagnostic =
        parser_report(p, use->loc, RULE_UNDEFINED_NAME, "this function has no %s %s",
                      use->type.id == TYPE_LABEL ? "block" : "value", show_token(p, use->loc));
    if (!use->symbol.numbered)
        suggest_local(p, diagnostic, use);
    else if (use->type.id == TYPE_LABEL && !release_has(p->m->release, FEATURE_NUMBERED_LABEL))
        diagnostic_help(diagnostic,
                        "to LLVM %u a label such as '1:' is a name; a block gets a number by "
                        "having no label",
                        p->m->release);
}

static void advise_on_mismatch(Parser *p, Diagnostic *diagnostic, const Forward *use, Value value) {
    const Inst *inst =
        value_kind(value) == VALUE_INST ? &p->m->insts.items[value_index(value)] : NULL;
    const char *name = show_token(p, use->loc), *wanted = show_type(p, use->type);
    bool is_address = inst && (inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR) &&
                      type_kind(p->m, inst->type) == TYPE_POINTER;
    bool is_pointer = type_kind(p->m, value_type(p->m, value)) == TYPE_POINTER;
    bool wants_pointer = type_kind(p->m, use->type) == TYPE_POINTER;
    if (is_address && !wants_pointer)
        diagnostic_help(
            diagnostic, "%s gives an address; get what is stored there with 'load %s, %s %s'",
            opcode_table[inst->opcode].spelling, wanted, show_type(p, inst->type), name);
    else if (is_pointer && !wants_pointer)
        diagnostic_help(
            diagnostic,
            "write its type as '%s' to use the address, or load the %s that it points to",
            show_type(p, value_type(p->m, value)), wanted);
    else if (wants_pointer && !is_pointer)
        diagnostic_help(
            diagnostic,
            "a value has no address: write its own type, or store it in an alloca and use that");
    else
        diagnostic_help(
            diagnostic,
            "nothing is converted implicitly: correct one of the two types, or add a cast");
}

static void report_mismatch(Parser *p, const Forward *use, Value value) {
    const char *name = show_token(p, use->loc), *wanted = show_type(p, use->type);
    TypeId type = value_type(p->m, value);
    Diagnostic *diagnostic;
    if (value_kind(value) == VALUE_BLOCK)
        diagnostic =
            parser_report(p, use->loc, RULE_TYPE_MISMATCH,
                          "%s is a block, but is used as a value of type %s", name, wanted);
    else if (use->type.id == TYPE_LABEL)
        diagnostic = parser_report(p, use->loc, RULE_TYPE_MISMATCH,
                                   "%s is a value of type %s, but is used as a block", name,
                                   show_type(p, type));
    else
        diagnostic =
            parser_report(p, use->loc, RULE_TYPE_MISMATCH, "%s has type %s, but is used as %s",
                          name, show_type(p, type), wanted);
    diagnostic_note(diagnostic, value_loc(p->m, value), "%s is defined here", name);
    if (type.id != TYPE_LABEL && use->type.id != TYPE_LABEL)
        advise_on_mismatch(p, diagnostic, use, value);
}

/* A mismatch says nothing new if the definition's own operands are at fault, since its type is then
 * in doubt. `suspects` holds the instructions with a faulty use. */
static void report_faults(Parser *p, const Map *suspects) {
    Map reported = {0};
    bool has_reported = false;
    for (uint32_t i = 0; i < p->body.forwards.count; i++) {
        const Forward *use = &p->body.forwards.items[i];
        Value value = local_find(p, use->symbol);
        if (value_kind(use->resolved) != VALUE_BROKEN || use->is_in_doubt ||
            (value.id && !value_type(p->m, value).id) || value_is_broken(p->m, value))
            continue;
        bool in_doubt = value_kind(value) == VALUE_INST && map_get(suspects, value_index(value));
        if ((in_doubt && has_reported) || (*map_at(&reported, symbol_key(use->symbol)))++)
            continue;
        has_reported = true;
        if (value.id)
            report_mismatch(p, use, value);
        else if (!p->scope.is_truncated)
            report_undefined(p, use);
    }
    map_free(&reported);
}

static void resolve_values(const Parser *p, Value *values, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        if (value_kind(values[i]) == VALUE_FORWARD)
            values[i] = p->body.forwards.items[value_index(values[i])].resolved;
}

static bool needs_block(const Module *m, const Forward *use) {
    Opcode opcode = use->user < m->insts.count ? m->insts.items[use->user].opcode : OP_BROKEN;
    return opcode == OP_PHI || opcode_is_terminator(opcode);
}

void locals_close(Parser *p) {
    Module *m = p->m;
    BodyState *body = &p->body;
    Map suspects = {0};
    for (uint32_t i = 0; i < body->forwards.count; i++) {
        Forward *use = &body->forwards.items[i];
        use->resolved = local_find(p, use->symbol);
        if (p->scope.is_fragment)
            fragment_infer_type(p, use->resolved, use->type);
        if (value_type(m, use->resolved).id != use->type.id ||
            (is_label_but_no_block(use->type, use->resolved) && needs_block(m, use))) {
            use->resolved = broken_value(use->type);
            body->is_broken |= use->type.id == TYPE_LABEL && use->user < m->insts.count &&
                               opcode_is_terminator(m->insts.items[use->user].opcode);
            *map_at(&suspects, use->user) = true;
        }
    }
    if (suspects.entries.count)
        report_faults(p, &suspects);
    map_free(&suspects);
    if (body->forwards.count) {
        resolve_values(p, m->operands.items, body->first_operand, m->operands.count);
        resolve_values(p, m->node_operands.items, body->first_node_operand, m->node_operands.count);
        for (uint32_t i = body->first_directive; i < m->use_list_orders.count; i++)
            resolve_values(p, &m->use_list_orders.items[i].value, 0, 1);
    }
}
