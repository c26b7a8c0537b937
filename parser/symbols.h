/* Tables from a name or number to a 32-bit entry, in which an absent one reads as 0. A name is
 * already a small number, its StrId, so a look-up is an index and hashes nothing. */
#ifndef PARSER_SYMBOLS_H
#define PARSER_SYMBOLS_H

#include "ir/handles.h"
#include "ir/support/hash.h"

typedef struct {
    uint32_t id; /* a StrId, or the number */
    bool numbered;
} Symbol;

static inline Name symbol_name(Symbol symbol) {
    return symbol.numbered ? name_from_number(symbol.id) : (Name){symbol.id};
}

static inline uint64_t symbol_key(Symbol symbol) {
    return (uint64_t)symbol.numbered << 32 | symbol.id;
}

typedef struct {
    IndexVector dense[2]; /* by Symbol.numbered */
    Map sparse;           /* the numbers from `dense_limit` up, so that `!4000000000` is cheap */
    uint32_t dense_limit;
} SymbolTable;

uint32_t *symbol_table_add(SymbolTable *table, Symbol symbol);
void symbol_table_clear(SymbolTable *table);
void symbol_table_free(SymbolTable *table);

/* The pointer holds until the next call. */
static inline uint32_t *symbol_entry(SymbolTable *table, Symbol symbol) {
    IndexVector *dense = &table->dense[symbol.numbered];
    return symbol.id < dense->count ? &dense->items[symbol.id] : symbol_table_add(table, symbol);
}

#endif
