/* The part of parallel parsing that touches nothing shared. */
#include "parser/parallel/worker.h"

static void map_to_itself(IndexVector *map, uint32_t count) {
    while (map->count < count) {
        uint32_t index = map->count;
        vector_push(map, index);
    }
}

static void translate_prologue(Translation *t, const Module *m) {
    map_to_itself(&t->strings, m->strings.count);
    map_to_itself(&t->types, m->types.count);
    map_to_itself(&t->constants, m->constants.count);
    map_to_itself(&t->globals, m->globals.count);
    map_to_itself(&t->comdats, m->comdats.count);
    map_to_itself(&t->attr_sets, m->attr_sets.count);
    map_to_itself(&t->attr_lists, m->attr_lists.count);
    map_to_itself(&t->attr_groups, m->attr_groups.count);
    map_to_itself(&t->custom_kinds, m->custom_kinds.count);
}

static bool has_errors(const Worker *w) {
    return diagnostics_count(&w->diagnostics, SEVERITY_ERROR) ||
           w->p->scope.about_opaque.list.count;
}

Worker *worker_create(const Source *source, const ParseOptions *options, Loc prologue_end) {
    Worker *w = memory_zeroed(1, sizeof *w);
    w->p = parser_create(source, options, &w->diagnostics);
    if (parser_try(w->p, 0, prologue_end) != prologue_end || has_errors(w)) {
        worker_free(w);
        return NULL;
    }
    w->type_name_changes = w->p->scope.type_name_changes;
    translate_prologue(&w->to_main, w->p->m);
    return w;
}

void worker_free(Worker *w) {
    if (!w)
        return;
    Translation *t = &w->to_main;
    IndexVector *vectors[] = {&t->strings,     &t->types,        &t->constants,    &t->globals,
                              &t->comdats,     &t->nodes,        &t->attr_sets,    &t->attr_lists,
                              &t->attr_groups, &t->custom_kinds, &w->string_hashes};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        vector_free(vectors[i]);
    module_free(w->p->m);
    parser_free(w->p);
    diagnostics_free(&w->diagnostics);
    free(w);
}

static void clear_bodies(Parser *p) {
    Module *m = p->m;
    /* The table of locals tells stale entries by their low index, which is no longer so. */
    if (m->arguments.count > 1 || m->blocks.count > 1)
        symbol_table_clear(&p->body.locals);
    m->arguments.count = m->blocks.count = m->insts.count = m->calls.count = 1;
    m->operands.count = m->operand_locs.count = m->bundles.count = m->attachments.count = 0;
    m->global_order.count = m->summary.count = m->summary_items.count = 0;
}

static void clear_nodes(Parser *p) {
    Module *m = p->m;
    ModuleScope *scope = &p->scope;
    scope->node_arguments.count = scope->pending_nodes = 0;
    m->nodes.count = 1;
    m->node_operands.count = 0;
    hash_free(&m->node_index);
    while (m->named_metadata.count)
        free(vector_pop(&m->named_metadata).nodes.items);
    map_free(&m->named_metadata_by_name);
}

/* A number that grows with each construct that the merge does not model. They are rare, and their
 * meaning depends on the text before them. */
static uint64_t count_unmodelled(const Parser *p) {
    const Module *m = p->m;
    uint64_t count = m->assembly.count ? vector_last(&m->assembly).code.size : 0;
    for (uint32_t i = 0; i + 1 < m->assembly.count; i++)
        count += m->assembly.items[i].code.size;
    return count + m->assembly.count + m->use_list_orders.count + p->scope.block_references.count;
}

static void prepare_merge(Worker *w) {
    const Module *m = w->p->m;
    w->string_hashes.count = 0;
    for (uint32_t i = w->to_main.strings.count; i < m->strings.count; i++) {
        Text text = m->strings.items[i];
        vector_push(&w->string_hashes, hash_bytes(text.bytes, text.size, 0));
    }
}

static Loc parse_with_node_table(Parser *p, Loc start, Loc halt, SymbolTable *nodes) {
    SymbolTable own = p->scope.nodes;
    nodes->dense_limit = own.dense_limit;
    p->scope.nodes = *nodes;
    Loc end = parser_try(p, start, halt);
    *nodes = p->scope.nodes;
    p->scope.nodes = own;
    for (uint32_t i = 1; i < p->m->nodes.count; i++)
        if (p->m->nodes.items[i].is_numbered)
            *symbol_entry(nodes, (Symbol){p->m->nodes.items[i].number, true}) = 0;
    return end;
}

bool worker_read(Worker *w, Loc start, Loc end, SymbolTable *nodes) {
    Parser *p = w->p;
    clear_bodies(p);
    clear_nodes(p);
    diagnostics_free(&w->diagnostics);
    stream_start(&p->stream, p->m->source, p->stream.lexer.release);
    p->scope.defined_comdats.count = p->scope.defined_groups.count = 0;
    uint64_t unmodelled = count_unmodelled(p);
    if (parse_with_node_table(p, start, end, nodes) != end || has_errors(w) ||
        stream_has_skipped(&p->stream, end) || count_unmodelled(p) != unmodelled ||
        !scope_suits_workers(&p->scope, w->type_name_changes))
        return false;
    prepare_merge(w);
    return true;
}
