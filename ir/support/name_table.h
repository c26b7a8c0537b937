/* A map from C strings to pointers, in which an absent name reads as NULL. A zeroed one is empty.
 */
#ifndef IR_SUPPORT_NAME_TABLE_H
#define IR_SUPPORT_NAME_TABLE_H

#include "ir/support/hash.h"

typedef struct {
    char *name;
    void *value;
} NameTableEntry;

typedef struct {
    HashIndex index;
    VECTOR(NameTableEntry) entries;
} NameTable;

/* The value of `name`, which is copied if it is new. The pointer holds until the next addition. */
void **name_table_at(NameTable *table, const char *name);
/* Calls `release`, unless that is NULL, with each value. */
void name_table_free(NameTable *table, void (*release)(void *value));

#endif
