/* The lines that belong to the module as a whole, and use-list order directives. */
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

void finish_entity(Parser *p) {
    p->scope.past_header_lines = true;
    statement_reset(p);
}

static bool is_about_layout(void *context, const Diagnostic *diagnostic) {
    (void)context;
    return diagnostic->rule == RULE_DATA_LAYOUT || diagnostic->rule == RULE_LLVM_VERSION;
}

/* Newer releases read only the last of several layouts, and no definition between them. */
static void forget_layout_diagnostics(Parser *p) {
    Diagnostics *all = p->diagnostics;
    uint32_t first = all->list.count;
    while (first && all->list.items[first - 1].at.loc > p->m->layout_loc)
        first--;
    diagnostics_drop_from(all, first, is_about_layout, NULL);
    /* At a definition with an error, a run on trial may already have stopped for the requirement.
     */
    for (uint32_t i = first; i < all->list.count; i++)
        if (all->list.items[i].severity == SEVERITY_ERROR)
            return;
    if (all->requirement.at.loc > p->m->layout_loc)
        requirement_free(&all->requirement);
}

/* Of the address spaces that share a name, the lowest has it. */
static void index_address_spaces(Parser *p) {
    const DataLayout *layout = &p->m->layout;
    map_free(&p->scope.address_spaces);
    for (uint32_t i = layout->pointers.count; i--;)
        if (layout->pointers.items[i].name.id)
            *map_at(&p->scope.address_spaces, layout->pointers.items[i].name.id) =
                layout->pointers.items[i].address_space + 1;
}

void set_data_layout(Parser *p, StrId text, Loc loc) {
    Module *m = p->m;
    m->layout_string = text;
    data_layout_free(&m->layout);
    m->layout = (DataLayout){0};
    data_layout_parse(m, string_get(m, text), loc, p->diagnostics);
    index_address_spaces(p);
    if (m->layout.program_space)
        m->built_otherwise |=
            ALL_RELEASES & ~release_set_of(feature_releases(FEATURE_FUNCTION_ADDRESS_SPACE));
}

void build_header_line(Parser *p, Token first, Token which, Token string) {
    Module *m = p->m;
    StrId text = literal_string(p, string);
    bool is_misplaced =
        p->scope.past_header_lines &&
        !release_admits(m, FEATURE_LATE_TARGET, p->diagnostics, range_token(first.loc));
    p->scope.late_header_lines += p->scope.past_header_lines && !is_misplaced;
    if (is_misplaced)
        diagnostic_help(
            parser_report(p, first.loc, RULE_SYNTAX,
                          "found '%s' after a definition, but it must come before all of them",
                          token_spelling(first.kind)),
            "move this line to the top of the file");
    if (which.kind == TOKEN_TRIPLE) {
        m->triple = text;
        m->triple_loc = first.loc;
        if (p->scope.default_layout.id)
            m->layout_loc = first.loc;
    } else if (which.kind == TOKEN_SOURCE_FILENAME) {
        m->source_filename = text;
        m->has_source_filename = true;
    } else if (!is_misplaced && !p->scope.ignores_own_layout) {
        if (m->layout_string.id && release_has(m->release, FEATURE_ONLY_LAST_LAYOUT))
            forget_layout_diagnostics(p);
        m->layout_loc = first.loc;
        set_data_layout(p, text.id ? text : p->scope.default_layout, string.loc);
    }
}

/* An older release adds none to a string that is empty or has one. */
static bool gains_newline(Parser *p, Text text, Loc loc) {
    bool needs_one = text.size && !text_ends_with(text, "\n");
    return needs_one || p->header.is_asm_block ||
           !release_admits(p->m, FEATURE_ASM_OWN_NEWLINE, p->diagnostics, range_token(loc));
}

void build_module_asm(Parser *p, Token keyword, Token line) {
    Module *m = p->m;
    ModuleAsm keys = p->header.assembly;
    keys.loc = keyword.loc;
    if (!m->assembly.count || vector_last(&m->assembly).features.id != keys.features.id ||
        vector_last(&m->assembly).cpu.id != keys.cpu.id)
        vector_push(&m->assembly, keys);
    Buffer *code = &vector_last(&m->assembly).code;
    Text text = string_get(m, literal_string(p, line));
    buffer_add_text(code, text);
    if (gains_newline(p, text, line.loc))
        buffer_add_char(code, '\n');
}

void build_further_module_asm(Parser *p, Token line) {
    require_feature(p, FEATURE_MODULE_ASM_BLOCK, line.loc);
    p->header_is_dirty = p->header.is_asm_block = true;
    build_module_asm(p, line, line);
}

void build_module_asm_key(Parser *p, Token key, Token value) {
    Text name = key.form & FORM_NUMBERED ? TEXT("") : literal_text(p, key);
    p->header_is_dirty = p->header.is_asm_block = true;
    if (!require_feature(p, FEATURE_MODULE_ASM_BLOCK, key.loc))
        return;
    if (text_is(name, "target_features"))
        p->header.assembly.features = literal_string(p, value);
    else if (text_is(name, "target_cpu"))
        p->header.assembly.cpu = literal_string(p, value);
    else
        parser_report(p, key.loc, RULE_SYNTAX,
                      "found '%s', expected 'target_features:' or 'target_cpu:'",
                      show_token(p, key.loc));
}

/* Reads the indexes into `written`. LLVM does not look for repeats: it takes any indexes within the
 * range whose sum is that of a permutation, unless they are 0, 1, 2 and so on. */
static bool read_indexes(Parser *p, const Token *tokens, uint32_t count, uint32_t *written) {
    uint64_t sum = 0, wanted_sum = 0;
    bool changes = false, *seen = memory_zeroed(count, sizeof *seen);
    const Token *stray = NULL, *repeat = NULL;
    for (uint32_t i = 0; i < count && !stray; i++) {
        uint64_t index;
        if (!literal_fits(p, tokens[i], count - 1, &index)) {
            stray = &tokens[i];
            break;
        }
        if (seen[index] && !repeat)
            repeat = &tokens[i];
        seen[index] = true;
        written[i] = (uint32_t)index;
        changes |= index != i;
        sum += index;
        wanted_sum += i;
    }
    free(seen);
    if (!stray && sum != wanted_sum)
        stray = repeat;
    if (stray)
        parser_report(p, stray->loc, RULE_USE_LIST_ORDER,
                      "found the index %s, expected each of 0 to %u exactly once",
                      show_token(p, stray->loc), count - 1);
    else if (!changes)
        parser_report(p, tokens->loc, RULE_USE_LIST_ORDER,
                      "these indexes leave the order as it is, but a directive must change it");
    return !stray && changes;
}

/* Turns indexes into a permutation, in which equal ones keep their order. */
static void rank_indexes(uint32_t *indexes, uint32_t count) {
    uint32_t *next_rank = memory_zeroed(count + 1, sizeof *next_rank);
    for (uint32_t i = 0; i < count; i++)
        next_rank[indexes[i] + 1]++;
    for (uint32_t i = 0; i < count; i++)
        next_rank[i + 1] += next_rank[i];
    for (uint32_t i = 0; i < count; i++)
        indexes[i] = next_rank[indexes[i]]++;
    free(next_rank);
}

/* Appends the indexes to the module's, unless they are at fault. */
static bool take_indexes(Parser *p, uint32_t mark, Span *indexes) {
    uint32_t count = p->tokens.count - mark, *written = memory_allocate(count, sizeof *written);
    bool is_valid = read_indexes(p, p->tokens.items + mark, count, written);
    if (is_valid) {
        rank_indexes(written, count);
        *indexes = vector_append(&p->m->use_list_indexes, written, count);
    }
    free(written);
    return is_valid;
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
        parser_report(p, function.loc, RULE_USE_LIST_ORDER,
                      "%s is not a function whose body is above this directive",
                      show_token(p, function.loc));
    } else if (label.form & FORM_NUMBERED) {
        parser_report(p, label.loc, RULE_USE_LIST_ORDER,
                      "found %s, but uselistorder_bb needs a named block",
                      show_token(p, label.loc));
    } else if (take_indexes(p, mark, &order.indexes)) {
        BlockReference reference = {global, literal_symbol(p, label), label.loc, true,
                                    p->m->use_list_orders.count};
        vector_push(&p->scope.block_references, reference);
        vector_push(&p->m->use_list_orders, order);
    }
}
