/* The `target datalayout` string. */
#ifndef IR_LAYOUT_DATA_LAYOUT_H
#define IR_LAYOUT_DATA_LAYOUT_H

#include "ir/diagnostics/diagnostic.h"
#include "ir/handles.h"

typedef struct {
    uint32_t address_space, bits, index_bits;
    Align abi_align, preferred_align;
    bool non_integral;
    StrId name; /* for addrspace("name") */
} PointerLayout;

typedef struct {
    uint32_t bits;
    Align abi_align, preferred_align;
} ScalarLayout;

typedef VECTOR(ScalarLayout) ScalarLayouts;

typedef struct {
    uint32_t program_space, alloca_space, global_space;
    Align aggregate_abi_align, aggregate_preferred_align;
    bool is_big_endian, vectors_align_like_elements;
    VECTOR(PointerLayout) pointers;          /* in the order of their address spaces */
    ScalarLayouts integers, floats, vectors; /* in the order of their sizes */
} DataLayout;

/* Sets Module.layout from `text`, whose opening quote is at `loc`; what it leaves out gets
 * LLVM's default. `diagnostics` may be NULL if `text` is empty. */
void data_layout_parse(Module *m, Text text, Loc loc, Diagnostics *diagnostics);
void data_layout_free(DataLayout *layout);
const PointerLayout *data_layout_pointer(const DataLayout *layout, uint32_t address_space);
/* The smallest entry of at least this size, or else the largest. NULL if the list is empty. */
const ScalarLayout *scalar_layout_for(const ScalarLayouts *list, uint64_t bits);

#endif
