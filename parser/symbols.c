/* Grows and empties the tables of names. */
#include "parser/symbols.h"

#include <sys/param.h>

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
