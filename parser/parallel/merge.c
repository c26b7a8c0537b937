/* The names that chunks share: of globals, comdats, nodes, attachments and named metadata. */
#include "parser/parallel/merge.h"

#include "parser/builders/builders.h"

static uint32_t *main_entry(Parser *main, const Worker *w, const Global *own) {
    return scope_global_entry(&main->scope, main->m,
                              symbol_of(translate_name(&w->to_main, own->name)));
}

static const Global *defined_global(const Worker *w, uint32_t position) {
    return value_global(w->p->m, w->p->m->global_order.items[position]);
}

static bool global_uses_agree(Parser *main, const Worker *w) {
    const Module *own = w->p->m;
    for (uint32_t i = w->to_main.globals.count; i < own->globals.count; i++) {
        const Global *global = &own->globals.items[i];
        const Global *known = value_global(main->m, (Value){*main_entry(main, w, global)});
        if (known && known->type.id != translate_type(&w->to_main, global->type).id)
            return false;
    }
    return true;
}

static bool global_definitions_agree(Parser *main, const Worker *w) {
    for (uint32_t i = 0; i < w->p->m->global_order.count; i++) {
        const Global *global = defined_global(w, i);
        const Global *known = value_global(main->m, (Value){*main_entry(main, w, global)});
        if (known && !(known->flags & GLOBAL_PENDING))
            return false;
        /* The worker has not seen every number before it, and so counts from too low a one. */
        Symbol symbol = symbol_of(global->name);
        if (symbol.numbered && symbol.id < main->scope.next_global_number)
            return false;
    }
    return true;
}

static bool comdats_agree(Parser *main, const Worker *w) {
    for (uint32_t i = 0; i < w->p->scope.defined_comdats.count; i++) {
        StrId name = w->p->m->comdats.items[w->p->scope.defined_comdats.items[i]].name;
        Symbol symbol = {translate_string(&w->to_main, name).id, false};
        if (main->m->comdats.items[*symbol_entry(&main->scope.comdats, symbol)].defined)
            return false;
    }
    return true;
}

static bool nodes_agree(Parser *main, const Worker *w) {
    for (uint32_t i = 1; i < w->p->m->nodes.count; i++) {
        const Node *own = &w->p->m->nodes.items[i];
        if (!own->is_numbered || own->flags & NODE_PENDING)
            continue;
        Value slot = {*symbol_entry(&main->scope.nodes, (Symbol){own->number, true})};
        if (slot.id && !(value_node(main->m, slot)->flags & NODE_PENDING))
            return false;
    }
    return true;
}

static void merge_global_slots(Parser *main, Worker *w) {
    Translation *t = &w->to_main;
    while (t->globals.count < w->p->m->globals.count) {
        const Global *own = &w->p->m->globals.items[t->globals.count];
        uint32_t *entry = main_entry(main, w, own);
        if (!*entry) {
            Global slot = {.flags = GLOBAL_PENDING | (own->flags & GLOBAL_RESERVED_NAME),
                           .name = translate_name(t, own->name),
                           .type = translate_type(t, own->type),
                           .loc = own->loc};
            *entry = module_append_global(main->m, &slot).id;
        }
        vector_push(&t->globals, value_index((Value){*entry}));
    }
}

static Global translate_global(const Translation *t, Global global) {
    global.name = translate_name(t, global.name);
    global.type = translate_type(t, global.type);
    global.value_type = translate_type(t, global.value_type);
    global.section = translate_string(t, global.section);
    global.partition = translate_string(t, global.partition);
    global.gc = translate_string(t, global.gc);
    global.comdat.id = t->comdats.items[global.comdat.id];
    global.attrs = translate_attr_list(t, global.attrs);
    global.written_attrs = translate_attr_list(t, global.written_attrs);
    for (unsigned i = 0; i < GLOBAL_OPERAND_COUNT; i++)
        global.operands[i] = translate_value(t, global.operands[i]);
    global.attachments = translate_span(global.attachments, t->attachments);
    global.arguments = translate_span(global.arguments, t->arguments);
    global.blocks = translate_span(global.blocks, t->blocks);
    global.insts = translate_span(global.insts, t->insts);
    return global;
}

static void merge_global_definitions(Parser *main, const Worker *w) {
    const Module *own = w->p->m;
    for (uint32_t i = 0; i < own->global_order.count; i++) {
        Value slot = translate_value(&w->to_main, own->global_order.items[i]);
        Global global = translate_global(&w->to_main, *defined_global(w, i));
        main->m->globals.items[value_index(slot)] = global;
        vector_push(&main->m->global_order, slot);
        if (symbol_of(global.name).numbered)
            main->scope.next_global_number = (uint64_t)symbol_of(global.name).id + 1;
    }
}

static void merge_comdats(Parser *main, Worker *w) {
    const Module *own = w->p->m;
    Translation *t = &w->to_main;
    while (t->comdats.count < own->comdats.count) {
        Comdat comdat = own->comdats.items[t->comdats.count];
        vector_push(&t->comdats,
                    comdat_reference(main, translate_string(t, comdat.name), comdat.loc).id);
    }
    for (uint32_t i = 0; i < w->p->scope.defined_comdats.count; i++) {
        uint32_t index = w->p->scope.defined_comdats.items[i];
        Comdat comdat = own->comdats.items[index];
        comdat.name = translate_string(t, comdat.name);
        main->m->comdats.items[t->comdats.items[index]] = comdat;
    }
}

static void merge_attachment_kinds(Module *m, Worker *w) {
    const Module *own = w->p->m;
    Translation *t = &w->to_main;
    while (t->custom_kinds.count < own->custom_kinds.count) {
        StrId name = translate_string(t, own->custom_kinds.items[t->custom_kinds.count]);
        vector_push(&t->custom_kinds, attachment_kind_intern(m, name) - ATTACH_KNOWN_COUNT);
    }
}

/* Its operands follow, with copy_chunk. */
static Node node_to_copy(const Translation *t, Node node) {
    node.operands.first += t->node_operands;
    return node;
}

static Value merge_numbered_node(Parser *main, const Worker *w, const Node *own) {
    Module *m = main->m;
    uint32_t *entry = symbol_entry(&main->scope.nodes, (Symbol){own->number, true});
    bool is_defined = !(own->flags & NODE_PENDING);
    if (!*entry) {
        vector_push(&m->nodes, is_defined ? node_to_copy(&w->to_main, *own) : *own);
        *entry = value_make(VALUE_NODE, m->nodes.count - 1).id;
        main->scope.pending_nodes += !is_defined;
    } else if (is_defined) {
        m->nodes.items[value_index((Value){*entry})] = node_to_copy(&w->to_main, *own);
        main->scope.pending_nodes--;
    }
    return (Value){*entry};
}

static Value merge_inline_node(Module *m, Worker *w, const Node *own) {
    if (own->flags & (NODE_LOCAL | NODE_DISTINCT)) {
        vector_push(&m->nodes, node_to_copy(&w->to_main, *own));
        return value_make(VALUE_NODE, m->nodes.count - 1);
    }
    ValueVector *operands = &w->p->values;
    vector_reserve(operands, 1);
    FOR_SPAN (i, own->operands)
        vector_push(operands, translate_value(&w->to_main, w->p->m->node_operands.items[i]));
    operands->count = 0;
    return node_intern(m, own->kind, operands->items, own->operands.count, own->loc);
}

static void merge_nodes(Parser *main, Worker *w) {
    const Module *own = w->p->m;
    const ModuleScope *scope = &w->p->scope;
    IndexVector *map = &w->to_main.nodes;
    map->count = 0;
    vector_push(map, 0);
    for (uint32_t i = 1; i < own->nodes.count; i++) {
        const Node *node = &own->nodes.items[i];
        Value slot = node->is_numbered ? merge_numbered_node(main, w, node)
                                       : merge_inline_node(main->m, w, node);
        vector_push(map, value_index(slot));
    }
    for (uint32_t i = 0; i < scope->node_arguments.count; i++)
        vector_push(&main->scope.node_arguments,
                    translate_value(&w->to_main, scope->node_arguments.items[i]));
}

static void merge_named_metadata(Module *m, const Worker *w) {
    const Translation *t = &w->to_main;
    for (uint32_t i = 0; i < w->p->m->named_metadata.count; i++) {
        const NamedMetadata *own = &w->p->m->named_metadata.items[i];
        NamedMetadata *named = named_metadata_intern(m, translate_string(t, own->name), own->loc);
        for (uint32_t k = 0; k < own->nodes.count; k++)
            vector_push(&named->nodes, translate_value(t, own->nodes.items[k]));
    }
}

bool merge_chunk(Parser *main, Worker *w) {
    merge_strings(main->m, w);
    merge_types(main->m, w);
    if (!global_uses_agree(main, w) || !global_definitions_agree(main, w) ||
        !comdats_agree(main, w) || !nodes_agree(main, w))
        return false;
    copy_claim(main->m, w);
    merge_global_slots(main, w);
    merge_comdats(main, w);
    merge_constants(main->m, w);
    merge_attributes(main, w);
    merge_attachment_kinds(main->m, w);
    merge_nodes(main, w);
    merge_named_metadata(main->m, w);
    merge_global_definitions(main, w);
    copy_chunk(main->m, w);
    main->scope.past_header_lines = true;
    main->m->built_otherwise |= w->p->m->built_otherwise;
    diagnostics_merge(main->diagnostics, &w->diagnostics);
    return true;
}
