/* Globals, comdats, nodes and blocks at the end of the file: reports those that were named but
 * never defined, and finds the blocks that are named from outside their function. */
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"
#include "parser/resolve/finish.h"
#include "parser/resolve/fragment.h"

/* In a fragment, or a file that ends early, names are missing as a matter of course. */
static bool expects_definitions(const Parser *p) {
    return !p->scope.is_truncated && !p->scope.is_fragment;
}

static void report_undefined_global(Parser *p, const Global *global) {
    const Module *m = p->m;
    Diagnostic *diagnostic = parser_report(p, global->loc, RULE_UNDEFINED_NAME, "%s is not defined",
                                           show_token(p, global->loc));
    Nearest nearest = nearest_start(name_text(m, global->name));
    if (may_suggest(p, SEARCH_GLOBALS))
        for (uint32_t i = 0; i < m->global_order.count; i++)
            nearest_offer(&nearest, name_text(m, value_name(m, m->global_order.items[i])));
    if (!suggest(p, diagnostic, "@", &nearest))
        diagnostic_help(
            diagnostic,
            "define it; or, if it is in another module, add a 'declare' or an 'external global'");
}

static void finish_global(Parser *p, Global *slot) {
    Value owner = global_named(p, slot->name);
    const Global *named = value_global(p->m, owner);
    bool is_undefined = named == slot || !named;
    if (!is_undefined && !(named->flags & GLOBAL_PENDING))
        report_global_mismatch(p, owner, slot->type, slot->loc);
    else if (is_undefined && slot->flags & GLOBAL_RESERVED_NAME && expects_definitions(p))
        slot->flags |= GLOBAL_IMPLICIT;
    else if (is_undefined && expects_definitions(p))
        report_undefined_global(p, slot);
}

/* `blocks` is keyed by function and name, and holds only the functions that a reference names. */
static Value find_block(Parser *p, Map *blocks, const BlockReference *reference) {
    const Global *function = value_global(p->m, reference->function);
    if (function->kind == GLOBAL_BROKEN)
        return p->scope.is_fragment ? fragment_unknown_block(p, reference->label) : NO_VALUE;
    const char *name = describe_value(p->diagnostics, p->m, reference->function);
    if (!function->blocks.count) {
        parser_report(p, reference->loc, RULE_CONSTANT,
                      "%s has no blocks, since it is not a function with a body", name);
        return NO_VALUE;
    }
    if (!(*map_at(blocks, pair_key(reference->function.id, 0)))++)
        FOR_SPAN (i, function->blocks)
            *map_at(blocks, pair_key(reference->function.id, p->m->blocks.items[i].name.id)) =
                value_make(VALUE_BLOCK, i).id;
    Name label = symbol_name(reference->label);
    Value block = {label.id ? map_get(blocks, pair_key(reference->function.id, label.id)) : 0};
    if (!block.id && !(function->flags & BODY_BROKEN))
        parser_report(p, reference->loc, RULE_UNDEFINED_NAME, "%s has no block %s", name,
                      show_token(p, reference->loc));
    return block;
}

static void check_blockaddress_type(Parser *p, const BlockReference *reference) {
    TypeId written = p->m->constants.items[reference->user].type,
           own = blockaddress_type(p->m, value_global(p->m, reference->function));
    if (written.id != own.id)
        parser_report(p, reference->loc, RULE_TYPE_MISMATCH,
                      "the address of this block has type %s, but is used as %s", show_type(p, own),
                      show_type(p, written))
            ->differing |= release_set_of(feature_releases(FEATURE_TYPED_POINTERS));
}

static void resolve_block_references(Parser *p) {
    Module *m = p->m;
    Map blocks = {0};
    for (uint32_t i = 0; i < p->scope.block_references.count; i++) {
        const BlockReference *reference = &p->scope.block_references.items[i];
        Value *user = reference->in_directive
                          ? &m->use_list_orders.items[reference->user].value
                          : &m->constant_operands
                                 .items[m->constants.items[reference->user].operands.first + 1];
        if (!reference->in_directive && value_kind(*user) == VALUE_BROKEN)
            continue;
        Value block = find_block(p, &blocks, reference);
        if (block.id && !reference->in_directive)
            check_blockaddress_type(p, reference);
        *user = block.id ? block : broken_value(TYPE_OF(TYPE_LABEL));
    }
    map_free(&blocks);
}

void finish_names(Parser *p) {
    Module *m = p->m;
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].flags & GLOBAL_PENDING)
            finish_global(p, &m->globals.items[i]);
    for (uint32_t i = 1; i < m->globals.count; i++)
        m->globals.items[i].flags &= ~(uint32_t)GLOBAL_PENDING;
    for (uint32_t i = 1; i < m->comdats.count && expects_definitions(p); i++) {
        const Comdat *comdat = &m->comdats.items[i];
        const char *name =
            comdat->defined ? NULL
                            : describe_name(p->diagnostics, m, '$', name_from_string(comdat->name));
        if (name)
            diagnostic_help(parser_report(p, comdat->loc, RULE_UNDEFINED_NAME,
                                          "the comdat %s is not defined", name),
                            "add '%s = comdat any'", name);
    }
    for (uint32_t i = 1; p->scope.pending_nodes && i < m->nodes.count; i++) {
        Node *node = &m->nodes.items[i];
        if (node->flags & NODE_PENDING && expects_definitions(p))
            diagnostic_help(
                parser_report(p, node->loc, RULE_UNDEFINED_NAME,
                              "the metadata node %s is not defined", show_token(p, node->loc)),
                "add a line '%s = ...', or correct the number", show_token(p, node->loc));
        node->flags &= (uint8_t)~NODE_PENDING;
    }
    resolve_block_references(p);
}
