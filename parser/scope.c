/* Starts and frees the tables of a module's names. */
#include "parser/scope.h"

enum {
    LEAST_DENSE = 1024,
    /* What all searches for near names may cost together, so that it grows in line with the text.
     */
    LEAST_SEARCH_WORK = 8 * 1000 * 1000,
    SEARCH_WORK_PER_BYTE = 8,
};

uint32_t dense_limit_for(const Source *source) {
    /* No definition is much shorter than this, so numbers without gaps stay below the limit. */
    enum { SHORTEST_DEFINITION = 8 };
    return MIN(source->size / SHORTEST_DEFINITION + LEAST_DENSE, VECTOR_LIMIT);
}

void scope_start(ModuleScope *scope, const Source *source, uint32_t errors_shown) {
    *scope = (ModuleScope){0};
    scope->budget.work_left = LEAST_SEARCH_WORK + (uint64_t)SEARCH_WORK_PER_BYTE * source->size;
    scope->budget.most_searches = errors_shown ? errors_shown : UINT32_MAX;
    scope->nodes.dense_limit = scope->numbered_globals.dense_limit = dense_limit_for(source);
    scope->groups.dense_limit = scope->type_names.dense_limit = LEAST_DENSE;
}

void scope_free(ModuleScope *scope) {
    SymbolTable *tables[] = {&scope->type_names, &scope->nodes, &scope->comdats, &scope->groups,
                             &scope->numbered_globals};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        symbol_table_free(tables[i]);
    map_free(&scope->global_variants);
    map_free(&scope->disputed);
    map_free(&scope->misread_types);
    map_free(&scope->written_names);
    map_free(&scope->address_spaces);
    map_free(&scope->fragment_types);
    vector_free(&scope->type_depths);
    vector_free(&scope->defined_structs);
    vector_free(&scope->broken_structs);
    vector_free(&scope->defined_comdats);
    vector_free(&scope->defined_groups);
    vector_free(&scope->node_arguments);
    vector_free(&scope->block_references);
    diagnostics_free(&scope->about_opaque);
}

uint32_t *symbol_table_add(SymbolTable *table, Symbol symbol) {
    enum { STEP = 256 };
    if (symbol.numbered && symbol.id >= table->dense_limit)
        return map_at(&table->sparse, symbol.id);
    IndexVector *dense = &table->dense[symbol.numbered];
    uint32_t count = symbol.numbered ? MIN(symbol.id + STEP, table->dense_limit) : symbol.id + STEP;
    vector_extend(dense, count);
    return &dense->items[symbol.id];
}

void symbol_table_clear(SymbolTable *table) {
    table->dense[0].count = table->dense[1].count = 0;
    map_free(&table->sparse);
}

void symbol_table_free(SymbolTable *table) {
    vector_free(&table->dense[0]);
    vector_free(&table->dense[1]);
    map_free(&table->sparse);
}
