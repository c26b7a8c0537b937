/* Variables, functions, aliases and ifuncs, and comdats. */
#ifndef IR_GLOBAL_H
#define IR_GLOBAL_H

#include "ir/handles.h"
#include "ir/language/words.h"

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
    GLOBAL_SANITIZER_FLAGS = GLOBAL_NO_SANITIZE_ADDRESS | GLOBAL_NO_SANITIZE_HWADDRESS |
                             GLOBAL_SANITIZE_MEMTAG | GLOBAL_SANITIZE_ADDRESS_DYNINIT,
    /* A function named llvm.*, whether or not the table knows it. */
    GLOBAL_RESERVED_NAME = 1 << 7,
    /* An intrinsic that is called but not declared; `loc` is its first call. */
    GLOBAL_IMPLICIT = 1 << 8,
    /* A removed intrinsic that LLVM would expand, kept as written. */
    GLOBAL_REMOVED_INTRINSIC = 1 << 9,
    /* A function whose control flow is unknown after an error: a block may be empty or lack its
     * terminator, and a successor may be VALUE_BROKEN. */
    BODY_BROKEN = 1 << 10,
};

enum { TLS_GENERAL = 1, GLOBAL_OPERAND_COUNT = 4 };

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
    union { /* each may be VALUE_BROKEN */
        struct {
            Value value;                         /* initializer, aliasee or resolver */
            Value personality, prefix, prologue; /* of a function */
        };
        Value operands[GLOBAL_OPERAND_COUNT];
    };
    AttrListId attrs; /* a variable has a function set only */
    Span attachments; /* in Module.attachments, !dbg included */
    Loc loc;          /* the name in its definition, or if it has none its first mention */
    Loc start_loc;    /* the first token of its definition */
    Loc value_loc;
    Loc end_loc; /* the closing brace of a body, or 0 */

    /* Functions only. A declaration has arguments too, but no blocks. */
    uint32_t convention;
    IntrinsicId intrinsic;
    AttrListId written_attrs; /* differs from `attrs` on an intrinsic, which gets its own */
    StrId gc;
    Span arguments, blocks, insts;
} Global;

/* Whether the linker may replace the global with a definition that behaves differently. The second
 * argument is the module flag "SemanticInterposition". */
static inline bool global_is_interposable(const Global *global, bool has_semantic_interposition) {
    return global->linkage == LINKAGE_LINKONCE || global->linkage == LINKAGE_WEAK ||
           global->linkage == LINKAGE_COMMON || global->linkage == LINKAGE_EXTERN_WEAK ||
           (has_semantic_interposition && !(global->flags & GLOBAL_DSO_LOCAL));
}

typedef struct {
    StrId name;
    uint8_t selection; /* COMDAT_* */
    bool defined;
    Loc loc;
} Comdat;

#endif
