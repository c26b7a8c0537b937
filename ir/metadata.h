/* Metadata nodes. Every operand and field is a Value: none, a node, a string, a number, or a
 * constant or local that is used as metadata. Once parsed, nodes that are not distinct are unique.
 */
#ifndef IR_METADATA_H
#define IR_METADATA_H

#include "ir/language/release.h"
#include "ir/support/hash.h"

typedef enum {
    MD_BROKEN,     /* undefined, or its definition had an error */
    MD_TUPLE,      /* !{...} */
    MD_VALUE,      /* the argument `metadata i32 %x`: that one value. No node to LLVM */
    MD_ARG_LIST,   /* !DIArgList(...): constants and locals. No node to LLVM */
    MD_EXPRESSION, /* !DIExpression(...): numbers */
#define MD_NODE(id, ...) MD_##id,
#define MD_FIELD(...)
#include "ir/language/md_fields.def"
    NODE_KIND_COUNT
} NodeKind;

/* Each field's index among its node's operands, such as DI_LOCATION_LINE. */
enum {
#define MD_NODE(id, ...) DI_##id##_BEFORE_FIRST = -1,
#define MD_FIELD(node, id, ...) DI_##node##_##id,
#define MD_END(id) DI_##id##_FIELD_COUNT,
#include "ir/language/md_fields.def"
};

enum { NODE_MAX_FIELDS = 32 };

/* What a field takes, and how it is held. */
typedef enum {
    /* A number, or none for zero. */
    FIELD_BOOL,
    FIELD_U3,
    FIELD_U8,
    FIELD_U16,
    FIELD_U32,
    FIELD_U64,
    FIELD_I32, /* sign-extended to 64 bits */
    FIELD_FLAGS,
    FIELD_SP_FLAGS,
    FIELD_TAG,
    FIELD_ATE,
    FIELD_LANG,
    FIELD_LNAME,
    FIELD_DIALECT,
    FIELD_CC,
    FIELD_VIRTUALITY,
    FIELD_MACINFO,
    FIELD_EMISSION,
    FIELD_NAME_TABLE,
    FIELD_CHECKSUM,
    FIELD_FIXED_POINT,
    FIELD_SIZE, /* or other metadata; or zero, if bitcode states that */
    /* A number, zero too, or none if absent. */
    FIELD_MAYBE_U32,
    FIELD_ENUM_KIND,
    FIELD_BOUND, /* signed; or other metadata */
    /* A string. */
    FIELD_STRING,       /* none if empty */
    FIELD_NAME,         /* not empty */
    FIELD_MAYBE_STRING, /* an empty one is kept */
    /* Any metadata. */
    FIELD_NODE,
    FIELD_NONNULL,
    FIELD_EXPRESSION_BOUND, /* a number N is held as !DIExpression(DW_OP_consts, N) */
    FIELD_REST,             /* {...}: this operand and all that follow */
    /* An integer constant: i64 if the value fits that as a signed number, else the widest type. */
    FIELD_ANY_INTEGER,
} FieldKind;

typedef enum { PRESENCE_OPTIONAL, PRESENCE_REQUIRED } FieldPresence;

typedef enum {
    SHOWN_IF_SET, /* if it differs from its default */
    SHOWN_ALWAYS,
    SHOWN_NEVER,
    SHOWN_OWN, /* by a rule of the printer's that looks at other fields */
} FieldShown;

typedef struct {
    const char *spelling;
    uint8_t spelling_size;
    uint8_t node, kind, presence, shown, rank;
    uint8_t default_number;
    Releases releases;
} FieldInfo;

typedef struct {
    const char *spelling; /* without the `!`; NULL if it has none */
    const FieldInfo *fields;
    uint32_t field_count;
    Releases releases;
} NodeInfo;

extern const NodeInfo node_table[NODE_KIND_COUNT];

/* Writes the indexes of the fields that may hold a node in `release`, in the order in which LLVM
 * numbers what they hold. Returns how many there are. */
uint32_t node_numbering_order(NodeKind kind, unsigned release, uint8_t indexes[NODE_MAX_FIELDS]);

/* The Vocabulary of a field that takes words, else VOCABULARY_COUNT. */
unsigned field_vocabulary(FieldKind kind);

enum {
    NODE_DISTINCT = 1 << 0,
    NODE_LOCAL = 1 << 1,   /* an MD_VALUE or MD_ARG_LIST that holds a local; not uniqued */
    NODE_TAINTED = 1 << 2, /* is broken, or leads to something that is: not to be verified */
    NODE_MERGED = 1 << 3,  /* no longer used: it was merged with an equal node, or removed */
};

typedef struct {
    uint8_t kind, flags;
    bool is_numbered; /* the text defines it as `!number = ...`, not inline */
    uint32_t number;
    /* In Module.node_operands. A specialised node stops after its last field that is not none. */
    Span operands;
    Loc loc; /* its `!12`, or where it is first written inline; if undefined, its first mention */
} Node;

/* Whether it is printed where it is used, and so has no number. */
static inline bool node_is_inline(const Node *node) {
    return node->kind >= MD_VALUE && node->kind <= MD_EXPRESSION;
}

static inline bool node_is_type(const Node *node) {
    return node->kind == MD_BASIC_TYPE || node->kind == MD_FIXED_POINT_TYPE ||
           node->kind == MD_STRING_TYPE || node->kind == MD_DERIVED_TYPE ||
           node->kind == MD_SUBRANGE_TYPE || node->kind == MD_COMPOSITE_TYPE ||
           node->kind == MD_SUBROUTINE_TYPE;
}

/* The operands of a module flag, and the behaviours by which a linker merges two of them. */
enum { MODULE_FLAG_BEHAVIOUR, MODULE_FLAG_KEY, MODULE_FLAG_VALUE, MODULE_FLAG_SIZE };

typedef enum {
    BEHAVIOUR_ERROR = 1,
    BEHAVIOUR_WARNING,
    BEHAVIOUR_REQUIRE,
    BEHAVIOUR_OVERRIDE,
    BEHAVIOUR_APPEND,
    BEHAVIOUR_APPEND_UNIQUE,
    BEHAVIOUR_MAX,
    BEHAVIOUR_MIN,
} FlagBehaviour;

typedef enum {
#define MD_KIND(id, ...) ATTACH_##id,
#include "ir/language/md_kinds.def"
#undef MD_KIND
    ATTACH_KNOWN_COUNT
} AttachmentKind;

/* Each owner's attachments are in printing order, which is by kind unless attachments_order_for
 * has met a kind that its release lacks. Only a global can have two of one kind. */
typedef struct {
    uint32_t kind; /* an AttachmentKind, or that count plus an index in Module.custom_kinds */
    Value node;
    Loc loc;
} Attachment;

typedef struct {
    StrId name;
    ValueVector nodes;
    Loc loc;
} NamedMetadata;

/* A slot for a node that is yet to be defined. */
Value node_reserve(Module *m, Loc loc);
/* Fills or replaces the contents of a slot. Here and below, `operands` must not point into the
 * module. */
void node_define(Module *m, Value node, NodeKind kind, const Value *operands, uint32_t count);
/* A node that is not distinct. Before nodes_unique has run, it may still equal a numbered one. */
Value node_intern(Module *m, NodeKind kind, const Value *operands, uint32_t count, Loc loc);
/* Changes a node for all its users. It may then equal another, until nodes_unique runs. */
void node_set_operand(Module *m, Value node, uint32_t field, Value operand);

/* A field's number as a Value; zero too is a VALUE_NUMBER. */
Value md_from_number(Module *m, uint64_t number);

/* The 'scope:' of a node, or of the variable of a !DIGlobalVariableExpression; else none. */
Value node_scope(const Module *m, const Node *node);
/* The subprogram that a scope is or lies in, or none. `known` keeps the answer for each block, so
 * each is passed once, even in a cycle. */
Value scope_subprogram(const Module *m, Map *known, Value scope);

/* Whether a TBAA tag has the oldest form, that of a scalar type. */
bool tbaa_tag_is_scalar(const Module *m, const Node *tag);
/* Whether a !tbaa.struct has an offset, a size and a node or null for each field, in order. */
bool tbaa_struct_is_well_formed(const Module *m, const Node *fields);

/* A loop hint that is either on or off, such as "llvm.loop.vectorize.enable". */
typedef struct {
    Text stem;    /* its name up to "enable" or "disable"; empty if the node is no such hint */
    bool enables; /* by its name alone */
} LoopSwitch;

LoopSwitch loop_switch_of(const Module *m, const Node *node);

/* The source range of a field's name within its node, or else of the node. */
SourceRange node_field_range(const Node *node, unsigned field);

/* Merges equal nodes as LLVM does, and redirects every reference in the module. */
void nodes_unique(Module *m, unsigned threads);
/* Sets NODE_TAINTED. Only a module with errors needs it. */
void nodes_taint(Module *m);

uint32_t attachment_kind_intern(Module *m, StrId name);
Text attachment_kind_name(const Module *m, uint32_t kind);
Releases attachment_kind_releases(AttachmentKind kind);
/* False for a custom kind, and for one that only a later release gives a meaning. */
bool attachment_kind_is_known(uint32_t kind, unsigned release);
/* A comparator for qsort: by kind, and then by location. */
int attachment_compare(const void *left, const void *right);
/* Orders the attachments of every owner as `release` prints them. */
void attachments_order_for(Module *m, unsigned release);
/* The first of that kind, or NULL. */
const Attachment *attachment_find(const Module *m, Span attachments, AttachmentKind kind);

/* NULL if there is none. */
NamedMetadata *named_metadata_find(const Module *m, Text name);
/* Adds it at the end if there is none. The pointer holds until the next addition. */
NamedMetadata *named_metadata_intern(Module *m, StrId name, Loc loc);

/* Empty unless `scope`, which may be NULL, is a local scope with a file. */
Text scope_file_name(const Module *m, const Node *scope);

/* What a !DILocation says of the user's source. */
typedef struct {
    Text file; /* empty if it is not known */
    uint32_t line, column;
} DebugPosition;

/* All zeros unless `location` is a !DILocation. */
DebugPosition debug_position(const Module *m, Value location);

#endif
