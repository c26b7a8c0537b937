/* Finds and adds the entries of a table of names. */
#include "ir/support/name_table.h"

#include "ir/support/text.h"

void **name_table_at(NameTable *table, const char *name) {
    HashProbe probe = hash_probe(&table->index, hash_bytes(name, strlen(name), 0));
    for (uint32_t id; (id = hash_next(&probe));)
        if (strcmp(table->entries.items[id - 1].name, name) == 0)
            return &table->entries.items[id - 1].value;
    vector_push(&table->entries, (NameTableEntry){string_copy(text_of(name)), NULL});
    hash_insert(&table->index, &probe, table->entries.count);
    return &vector_last(&table->entries).value;
}

void name_table_free(NameTable *table, void (*release)(void *value)) {
    for (uint32_t i = 0; i < table->entries.count; i++) {
        free(table->entries.items[i].name);
        if (release)
            release(table->entries.items[i].value);
    }
    vector_free(&table->entries);
    hash_free(&table->index);
}
