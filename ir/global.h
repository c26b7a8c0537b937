/* Variables, functions, aliases and ifuncs, and comdats. */
#ifndef IR_GLOBAL_H
#define IR_GLOBAL_H

#include "ir/handles.h"

typedef enum {
    GLOBAL_BROKEN, /* undefined, or its definition had an error; only name, type and loc hold */
    GLOBAL_VARIABLE,
    GLOBAL_FUNCTION,
    GLOBAL_ALIAS,
    GLOBAL_IFUNC,
    GLOBAL_REMOVED, /* by an upgrade or a lowering; nothing refers to it */
} GlobalKind;

enum {
    GLOBAL_DSO_LOCAL = 1 << 0, /* written, or implied by linkage or visibility */
    GLOBAL_CONSTANT = 1 << 1,
    GLOBAL_EXTERNALLY_INITIALIZED = 1 << 2,
    GLOBAL_NO_SANITIZE_ADDRESS = 1 << 3,
    GLOBAL_NO_SANITIZE_HWADDRESS = 1 << 4,
    GLOBAL_SANITIZE_MEMTAG = 1 << 5,
    GLOBAL_SANITIZE_ADDRESS_DYNINIT = 1 << 6,
    /* A function named llvm.*, whether or not the table knows it. */
    GLOBAL_RESERVED_NAME = 1 << 7,
    /* An intrinsic that is called but not declared; `loc` is its first call. */
    GLOBAL_IMPLICIT = 1 << 8,
    /* A retired intrinsic that LLVM would expand, kept as written. */
    GLOBAL_RETIRED = 1 << 9,
    /* A function whose control flow is unknown after an error: a block may be empty or lack its
     * terminator, and a successor may be VALUE_BROKEN. */
    BODY_BROKEN = 1 << 10,
    /* An intrinsic whose name, as it was written, the release that reads it takes for an outside
     * function. */
    GLOBAL_NOT_IN_RELEASE = 1 << 11,
};

enum { TLS_GENERAL = 1 };

typedef struct {
    uint8_t kind;
    uint8_t linkage, visibility, dll_storage, tls_model, unnamed_addr, code_model; /* words.def */
    Align align, preferred_align;
    uint32_t flags;
    Name name;
    TypeId type; /* the pointer */
    TypeId value_type;
    StrId section, partition;
    ComdatId comdat;
    Value value;      /* initializer, aliasee or resolver; may be VALUE_BROKEN */
    AttrListId attrs; /* a variable has a function set only */
    Span attachments; /* in Module.attachments, !dbg included */
    Loc loc;          /* the name in its definition, or if it has none its first mention */
    Loc start_loc;    /* the first token of its definition */
    Loc value_loc;

    /* Functions only. A declaration has arguments too, but no blocks. */
    uint32_t convention;
    IntrinsicId intrinsic;
    AttrListId written_attrs; /* differs from `attrs` on an intrinsic, which gets its own */
    StrId gc;
    Value prefix, prologue, personality; /* each may be VALUE_BROKEN */
    Span arguments, blocks, insts;
} Global;

typedef struct {
    StrId name;
    uint8_t selection; /* COMDAT_* */
    bool defined;
    Loc loc;
} Comdat;

#endif
