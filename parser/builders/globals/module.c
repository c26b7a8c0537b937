/* The lines that belong to the module as a whole, and use-list order directives. */
#include "parser/builders/globals/module.h"

#include "parser/builders/bodies/body.h"
#include "parser/builders/globals/global_names.h"
#include "parser/builders/values/literals.h"

void finish_entity(Parser *p) {
    p->scope.past_header_lines = true;
    statement_reset(p);
}

void build_header_line(Parser *p, Token first, Token which, Token string) {
    Module *m = p->m;
    StrId text = literal_string(p, string);
    if (p->scope.past_header_lines)
        diagnostic_help(
            complain(p, first.loc, RULE_SYNTAX,
                     "found '%s' after a definition, but it must come before all of them",
                     token_spelling(first.kind)),
            "move this line to the top of the file");
    if (which.kind == TOKEN_TRIPLE) {
        m->triple = text;
        m->triple_loc = first.loc;
    } else if (which.kind == TOKEN_SOURCE_FILENAME) {
        m->source_filename = text;
        m->has_source_filename = true;
    } else if (!p->scope.past_header_lines) {
        m->layout_string = text;
        m->layout_loc = first.loc;
        data_layout_free(&m->layout);
        m->layout = (DataLayout){0};
        data_layout_parse(m, string_get(m, text), string.loc, p->diagnostics);
    }
}

void build_module_asm(Parser *p, Token keyword, Token line) {
    Module *m = p->m;
    ModuleAsm keys = p->header.assembly;
    keys.loc = keyword.loc;
    if (!m->assembly.count || vector_last(&m->assembly).features.id != keys.features.id ||
        vector_last(&m->assembly).cpu.id != keys.cpu.id)
        vector_push(&m->assembly, keys);
    Buffer *code = &vector_last(&m->assembly).code;
    buffer_add_text(code, string_get(m, literal_string(p, line)));
    if (code->size && code->bytes[code->size - 1] != '\n')
        buffer_add_char(code, '\n');
}

void build_further_module_asm(Parser *p, Token line) {
    require_feature(p, FEATURE_MODULE_ASM_BLOCK, line.loc);
    build_module_asm(p, line, line);
}

void build_module_asm_key(Parser *p, Token key, Token value) {
    Text name = key.form & FORM_NUMBERED ? TEXT("") : literal_text(p, key);
    p->header_is_dirty = true;
    if (!require_feature(p, FEATURE_MODULE_ASM_BLOCK, key.loc))
        return;
    if (text_is(name, "target_features"))
        p->header.assembly.features = literal_string(p, value);
    else if (text_is(name, "target_cpu"))
        p->header.assembly.cpu = literal_string(p, value);
    else
        complain(p, key.loc, RULE_SYNTAX,
                 "found '%s', expected 'target_features:' or 'target_cpu:'",
                 show_token(p, key.loc));
}

/* Appends the indexes to the module's, if they are a permutation that changes something. */
static bool take_indexes(Parser *p, uint32_t mark, Span *indexes) {
    IndexVector *all = &p->m->use_list_indexes;
    *indexes = (Span){all->count, p->tokens.count - mark};
    bool *seen = memory_zeroed(indexes->count, sizeof *seen), changes = false, whole = true;
    for (uint32_t i = 0; whole && i < indexes->count; i++) {
        Token token = p->tokens.items[mark + i];
        uint64_t index = token.form ? UINT64_MAX : token.number;
        whole = index < indexes->count && !seen[index];
        if (!whole) {
            complain(p, token.loc, RULE_USE_LIST_ORDER,
                     "found the index %s, expected each of 0 to %u exactly once",
                     show_token(p, token.loc), indexes->count - 1);
            break;
        }
        seen[index] = true;
        changes |= index != i;
        vector_push(all, (uint32_t)index);
    }
    if (whole && !changes)
        complain(p, p->tokens.items[mark].loc, RULE_USE_LIST_ORDER,
                 "these indexes leave the order as it is, but a directive must change it");
    free(seen);
    return whole && changes;
}

void build_use_list_order(Parser *p, Token keyword, Operand value, uint32_t mark) {
    UseListOrder order = {.value = value.value, .loc = keyword.loc};
    if (p->body.is_open) {
        order.function = p->body.function;
        end_blocks(p, keyword.loc);
    }
    if (take_indexes(p, mark, &order.indexes) && !operand_is_broken(value))
        vector_push(&p->m->use_list_orders, order);
    statement_reset(p);
}

void build_block_use_list_order(Parser *p, Token keyword, Token function, Token label,
                                uint32_t mark) {
    UseListOrder order = {.value = broken_value(TYPE_OF(TYPE_LABEL)), .loc = keyword.loc};
    Value global = global_named(p, symbol_name(literal_symbol(p, function)));
    const Global *record = value_global(p->m, global);
    require_feature(p, FEATURE_USELISTORDER_BB, keyword.loc);
    if (record && record->kind == GLOBAL_BROKEN && !(record->flags & GLOBAL_PENDING))
        return;
    if (!record || !record->blocks.count) {
        complain(p, function.loc, RULE_USE_LIST_ORDER,
                 "%s is not a function whose body stands above this directive",
                 show_token(p, function.loc));
    } else if (label.form & FORM_NUMBERED) {
        complain(p, label.loc, RULE_USE_LIST_ORDER,
                 "found %s, but uselistorder_bb needs a named block", show_token(p, label.loc));
    } else if (take_indexes(p, mark, &order.indexes)) {
        BlockReference reference = {global, literal_symbol(p, label), label.loc, true,
                                    p->m->use_list_orders.count};
        vector_push(&p->scope.block_references, reference);
        vector_push(&p->m->use_list_orders, order);
    }
}
