/* A module: the arrays that hold all of its parts, and the short ways to read them.
 *
 * Slot 0 of each array that a handle indexes is unused or empty. Pointers from the accessors hold
 * only until something is added. A module that is no longer changed can be read by many threads.
 *
 * A module with errors is still safe to walk: what could not be built is OP_BROKEN, GLOBAL_BROKEN,
 * MD_BROKEN or VALUE_BROKEN, and has been reported. */
#ifndef IR_MODULE_H
#define IR_MODULE_H

#include "ir/attribute.h"
#include "ir/constant.h"
#include "ir/global.h"
#include "ir/inst.h"
#include "ir/layout/data_layout.h"
#include "ir/layout/measure.h"
#include "ir/metadata.h"
#include "ir/summary.h"
#include "ir/target/triple.h"
#include "ir/type.h"

/* Neighbouring `module asm` lines with the same keys. */
typedef struct {
    StrId features, cpu;
    Buffer code; /* each line ends in a newline */
    Loc loc;     /* its first `module` */
} ModuleAsm;

/* From -1 up. Most integers in code are among these, and are found without hashing. */
enum { SMALL_INTEGER_COUNT = 66 };

struct Module {
    const Source *source; /* outlives the module: strings are slices of it */
    unsigned release;     /* whose rules it was built by, and is verified by */
    ReleaseOrigin release_origin;
    /* The releases that would have built some part of it otherwise, such as a target type that only
     * they know. Any error may be absent there. */
    ReleaseSet built_otherwise;
    /* It is part of a module: what it names and does not define is unknown, and marked as broken.
     */
    bool is_fragment;
    /* An upgrade has dropped a lifetime.start that named no alloca outright, as LLVM 22 does. The
     * markers that remain may then call a slot dead that the text keeps alive. */
    bool has_lost_lifetime_start;
    bool is_finished;        /* see module_finish */
    bool has_typed_pointers; /* each pointer has a pointee type; otherwise none has */

    StrId source_filename, triple, layout_string;
    bool has_source_filename;
    Loc triple_loc, layout_loc; /* the lines that set them */
    Triple target;              /* `triple`, as the module's release reads it */
    DataLayout layout;
    VECTOR(ModuleAsm) assembly;

    VECTOR(Text) strings; /* string 0 is the empty one */
    VECTOR(char *) owned_strings;
    VECTOR(Type) types;
    TypeVector type_members;
    VECTOR(uint64_t) member_offsets; /* beside `type_members`; see type_member_offset */
    VECTOR(Constant) constants;
    ValueVector constant_operands;
    VECTOR(uint64_t) limbs;

    VECTOR(Attr) attrs;
    VECTOR(AttrSet) attr_sets;
    VECTOR(AttrList) attr_lists;
    VECTOR(AttrSetId) param_attrs;
    VECTOR(AttrGroup) attr_groups;
    VECTOR(WrittenEffect) written_effects;

    VECTOR(Global) globals;     /* in the order of first mention */
    ValueVector global_order;   /* those that are neither broken nor removed, as they are printed */
    ValueVector global_by_name; /* by StrId; see global_find */
    VECTOR(Comdat) comdats;

    /* Each function's part of these is one run, and so is each block's part of `insts`. */
    VECTOR(Argument) arguments;
    VECTOR(Block) blocks;
    VECTOR(Inst) insts;
    ValueVector operands;
    VECTOR(Loc)
    operand_locs; /* where each operand starts: at its type, if it is written with one */
    VECTOR(Call) calls;
    VECTOR(Bundle) bundles;
    VECTOR(UseListOrder) use_list_orders;
    IndexVector use_list_indexes;
    Map invoke_by_pad; /* the statepoint that unwinds to each landing pad; see statepoint.h */

    VECTOR(Node) nodes;
    ValueVector node_operands;
    VECTOR(Attachment) attachments;
    bool has_reordered_attachments; /* attachments may be out of the order of their kinds */
    VECTOR(StrId) custom_kinds;
    VECTOR(NamedMetadata) named_metadata;

    VECTOR(SummaryEntry) summary;
    VECTOR(SummaryItem) summary_items;

    /* For interning. */
    HashIndex string_index, type_index, constant_index, attr_set_index, attr_list_index, node_index;
    Map attr_set_edits; /* by a large set and an attribute to add or remove: the result */
    Value small_integers[ID_I64 - ID_I1 + 1][SMALL_INTEGER_COUNT]; /* by type and number; or none */
    Map kind_by_name, named_metadata_by_name;
};

Module *module_create(const Source *source, unsigned release, ReleaseOrigin origin);

/* Whether the module may hold what these releases read. */
static inline bool module_supports(const Module *m, Releases releases) {
    return releases_include(releases, m->release) ||
           (releases.first == RELEASE_NEVER && m->release_origin != RELEASE_NAMED);
}

/* `m` may be NULL. */
void module_free(Module *m);

/* Strings. `text` must outlive the module, unless it is copied. */
StrId string_intern(Module *m, Text text);
StrId string_intern_hashed(Module *m, Text text, uint32_t hash);
StrId string_intern_copy(Module *m, Text text);
/* Says that strings with these hashes will soon be interned. */
void strings_prefetch(const Module *m, const uint32_t *hashes, uint32_t count);
/* None if the module has no such string. */
StrId string_find(const Module *m, Text text);

static inline Text string_get(const Module *m, StrId string) {
    return m->strings.items[string.id];
}

/* Empty for a number. */
static inline Text name_text(const Module *m, Name name) {
    return string_get(m, name_string(name));
}

/* Types */

static inline const Type *type_get(const Module *m, TypeId type) {
    return &m->types.items[type.id];
}

static inline TypeKind type_kind(const Module *m, TypeId type) {
    return (TypeKind)type_get(m, type)->kind;
}

static inline TypeId type_member(const Module *m, const Type *type, uint32_t index) {
    return m->type_members.items[type->members.first + index];
}

/* The lane type of a vector, else the type itself. */
static inline TypeId type_scalar(const Module *m, TypeId type) {
    return type_kind(m, type) == TYPE_VECTOR ? type_get(m, type)->element : type;
}

static inline bool type_is_pointer(const Module *m, TypeId type) {
    return type_kind(m, type) == TYPE_POINTER;
}

/* The type of the address of a `pointee`: typed or opaque, as the module's pointers are. */
static inline TypeId type_pointer_to(Module *m, TypeId pointee, uint32_t address_space) {
    if (m->has_typed_pointers)
        return type_typed_pointer(m, pointee, address_space);
    return address_space ? type_pointer(m, address_space) : PTR;
}

/* None for an opaque pointer, and for a type that is no pointer. */
static inline TypeId type_pointee(const Module *m, TypeId type) {
    return type_is_pointer(m, type) ? type_get(m, type)->element : NO_TYPE;
}

/* 0 for a type that is neither a pointer nor a vector of pointers. */
static inline uint32_t type_address_space(const Module *m, TypeId type) {
    const Type *scalar = type_get(m, type_scalar(m, type));
    return scalar->kind == TYPE_POINTER ? (uint32_t)scalar->count : 0;
}

/* Whether they are the same type, or pointers into the same address space. */
static inline bool types_agree_but_for_pointee(const Module *m, TypeId a, TypeId b) {
    return a.id == b.id || (type_is_pointer(m, a) && type_is_pointer(m, b) &&
                            type_get(m, a)->count == type_get(m, b)->count);
}

static inline bool type_is_integer(const Module *m, TypeId type) {
    return type_kind(m, type) == TYPE_INTEGER;
}

static inline bool type_is_float(TypeId type) {
    return type.id >= TYPE_HALF && type.id <= TYPE_PPC_FP128;
}

static inline bool type_is_number_or_pointer(const Module *m, TypeId type) {
    return type_is_integer(m, type) || type_is_float(type) || type_is_pointer(m, type);
}

static inline bool type_is_aggregate(const Module *m, TypeId type) {
    return type_kind(m, type) == TYPE_ARRAY || type_kind(m, type) == TYPE_STRUCT;
}

/* Whether a value can have this type. */
static inline bool type_is_first_class(const Module *m, TypeId type) {
    return type.id != TYPE_VOID && type_kind(m, type) != TYPE_FUNCTION &&
           !(type_get(m, type)->flags & TYPE_OPAQUE);
}

static inline bool type_has_trait(const Module *m, TypeId type, unsigned trait) {
    return type_get(m, type)->traits & trait;
}

static inline bool type_is_broken(const Module *m, TypeId type) {
    return type_has_trait(m, type, TRAIT_BROKEN);
}

/* Values. Each of these returns NULL if the value is of another kind. */

static inline const Constant *value_constant(const Module *m, Value value) {
    return value_kind(value) == VALUE_CONSTANT ? &m->constants.items[value_index(value)] : NULL;
}

static inline const Global *value_global(const Module *m, Value value) {
    return value_kind(value) == VALUE_GLOBAL ? &m->globals.items[value_index(value)] : NULL;
}

static inline const Inst *value_inst(const Module *m, Value value) {
    return value_kind(value) == VALUE_INST ? &m->insts.items[value_index(value)] : NULL;
}

static inline const Block *value_block(const Module *m, Value value) {
    return value_kind(value) == VALUE_BLOCK ? &m->blocks.items[value_index(value)] : NULL;
}

static inline const Node *value_node(const Module *m, Value value) {
    return value_kind(value) == VALUE_NODE ? &m->nodes.items[value_index(value)] : NULL;
}

static inline const Global *value_function(const Module *m, Value value) {
    const Global *global = value_global(m, value);
    return global && global->kind == GLOBAL_FUNCTION ? global : NULL;
}

static inline TypeId value_type(const Module *m, Value value) {
    uint32_t index = value_index(value);
    switch (value_kind(value)) {
    case VALUE_CONSTANT:
        return m->constants.items[index].type;
    case VALUE_GLOBAL:
        return m->globals.items[index].type;
    case VALUE_ARGUMENT:
        return m->arguments.items[index].type;
    case VALUE_INST:
        return m->insts.items[index].type;
    case VALUE_BLOCK:
        return TYPE_OF(TYPE_LABEL);
    case VALUE_BROKEN:
        return (TypeId){index};
    case VALUE_NODE:
    case VALUE_STRING:
        return TYPE_OF(TYPE_METADATA);
    default:
        return NO_TYPE;
    }
}

/* Whether an error has been reported for this value, or for metadata that it leads to. */
static inline bool value_is_broken(const Module *m, Value value) {
    switch (value_kind(value)) {
    case VALUE_GLOBAL:
        return value_global(m, value)->kind == GLOBAL_BROKEN;
    case VALUE_INST:
        return value_inst(m, value)->opcode == OP_BROKEN;
    case VALUE_NODE:
        return value_node(m, value)->flags & NODE_TAINTED;
    default:
        return value_kind(value) == VALUE_BROKEN;
    }
}

/* Where a global, local or node is defined; 0 for other values. */
Loc value_loc(const Module *m, Value value);
/* A comparator of Values for qsort_r. */
int value_compare_locs(const void *a, const void *b, void *module);
/* The name of a global or local; none for other values. */
Name value_name(const Module *m, Value value);

/* Constants */

static inline bool constant_is(const Module *m, Value value, ConstantKind kind) {
    return value_kind(value) == VALUE_CONSTANT && value_constant(m, value)->kind == kind;
}

static inline bool constant_is_undefined(const Module *m, Value value) {
    return constant_is(m, value, CONST_UNDEF) || constant_is(m, value, CONST_POISON);
}

static inline uint32_t constant_operand_count(const Constant *constant) {
    return constant->kind >= CONST_AGGREGATE ? constant->operands.count : 0;
}

static inline Value constant_operand(const Module *m, const Constant *constant, uint32_t index) {
    return m->constant_operands.items[constant->operands.first + index];
}

/* Attributes */

static inline const AttrSet *attr_set_get(const Module *m, AttrSetId set) {
    return &m->attr_sets.items[set.id];
}

static inline bool attr_set_has(const Module *m, AttrSetId set, AttrKind kind) {
    return attr_set_get(m, set)->present[kind / 64] >> kind % 64 & 1;
}

static inline const AttrList *attr_list_get(const Module *m, AttrListId list) {
    return &m->attr_lists.items[list.id];
}

static inline AttrSetId attr_list_param(const Module *m, AttrListId list, uint32_t index) {
    Span params = attr_list_get(m, list)->params;
    return index < params.count ? m->param_attrs.items[params.first + index] : (AttrSetId){0};
}

/* Globals */

/* None if no global has this name. */
Value global_find(const Module *m, Text name);
/* Gives `global` a name that no other has, and frees its old one. */
void global_rename(Module *m, Value global, StrId name);

static inline Value global_value(const Module *m, const Global *global) {
    return value_make(VALUE_GLOBAL, (uint32_t)(global - m->globals.items));
}

static inline bool global_is_declaration(const Global *global) {
    return global->kind == GLOBAL_FUNCTION ? !global->blocks.count : !global->value.id;
}

static inline bool global_is_local(const Global *global) {
    return global->linkage == LINKAGE_INTERNAL || global->linkage == LINKAGE_PRIVATE;
}

static inline AttrSetId global_attrs(const Module *m, const Global *global) {
    return attr_list_get(m, global->attrs)->function;
}

/* The node attached as `kind`, or none. */
static inline Value global_attachment(const Module *m, const Global *global, AttachmentKind kind) {
    const Attachment *attachment = attachment_find(m, global->attachments, kind);
    return attachment ? attachment->node : NO_VALUE;
}

/* Instructions */

static inline Value inst_value(const Module *m, const Inst *inst) {
    return value_make(VALUE_INST, (uint32_t)(inst - m->insts.items));
}

static inline Value inst_operand(const Module *m, const Inst *inst, uint32_t index) {
    return m->operands.items[inst->operands.first + index];
}

static inline TypeId operand_type(const Module *m, const Inst *inst, uint32_t index) {
    return value_type(m, inst_operand(m, inst, index));
}

static inline bool value_is_inst(const Module *m, Value value, Opcode opcode) {
    return value_kind(value) == VALUE_INST && value_inst(m, value)->opcode == opcode;
}

static inline Loc inst_operand_loc(const Module *m, const Inst *inst, uint32_t index) {
    return m->operand_locs.items[inst->operands.first + index];
}

/* How many of its last operands are successors; 0 if it is no terminator. */
uint32_t inst_successor_count(const Module *m, const Inst *inst);

static inline const Call *inst_call(const Module *m, const Inst *inst) {
    return &m->calls.items[inst->call];
}

/* The function that a call names directly, whatever its type, or NULL. */
static inline const Global *call_callee(const Module *m, const Inst *inst) {
    return value_function(m, inst_operand(m, inst, 0));
}

static inline Value call_argument(const Module *m, const Inst *inst, uint32_t index) {
    return inst_operand(m, inst, index + 1);
}

/* The row of the intrinsic that any instruction calls, or 0. */
static inline uint32_t inst_intrinsic(const Module *m, const Inst *inst) {
    const Global *callee = opcode_is_call(inst->opcode) ? call_callee(m, inst) : NULL;
    return callee ? callee->intrinsic.id : 0;
}

/* The call that gives `value`, if it calls this intrinsic; else NULL. */
static inline const Inst *value_intrinsic_call(const Module *m, Value value, uint32_t intrinsic) {
    const Inst *inst = value_inst(m, value);
    return inst && inst_intrinsic(m, inst) == intrinsic ? inst : NULL;
}

/* The llvm.dbg.* function that a record_was_call calls. */
Value debug_call_callee(const Module *m, const Inst *record);

/* The first with that tag, or NULL. */
const Bundle *call_bundle(const Module *m, const Inst *inst, const char *tag);

static inline const Inst *block_terminator(const Module *m, const Block *block) {
    return &m->insts.items[block->insts.first + block->insts.count - 1];
}

/* Its first instruction that is neither a phi nor a debug record; NULL only in a broken body. */
const Inst *block_first_after_phis(const Module *m, const Block *block);

/* An instruction or a constant expression, seen alike. The opcode of any other value is OP_BROKEN.
 */
typedef struct {
    Opcode opcode;
    const Value *operands;
    uint32_t count;
} Computation;

Computation value_computation(const Module *m, Value value);
/* Through bitcasts, address space casts and getelementptrs of zeros, as instructions or constants.
 */
Value value_strip_casts(const Module *m, Value value);

/* Metadata */

/* None past the last. */
static inline Value node_operand(const Module *m, const Node *node, uint32_t index) {
    return index < node->operands.count ? m->node_operands.items[node->operands.first + index]
                                        : NO_VALUE;
}

static inline bool md_is_number(Value value) {
    return value_kind(value) == VALUE_NUMBER || value_kind(value) == VALUE_BIG_NUMBER;
}

/* 0 if it is no number. */
static inline uint64_t md_number(const Module *m, Value value) {
    if (value_kind(value) == VALUE_BIG_NUMBER)
        return m->constants.items[value_index(value)].bits;
    return value_kind(value) == VALUE_NUMBER ? value_index(value) : 0;
}

static inline uint64_t node_number(const Module *m, const Node *node, uint32_t field) {
    return md_number(m, node_operand(m, node, field));
}

static inline Value md_string(Module *m, Text text) {
    return value_make(VALUE_STRING, string_intern_copy(m, text).id);
}

/* Empty if it is no string. */
static inline Text md_text(const Module *m, Value value) {
    return string_get(m, (StrId){value_kind(value) == VALUE_STRING ? value_index(value) : 0});
}

/* NULL unless `value` is a node of this kind. */
static inline const Node *md_node_of(const Module *m, Value value, NodeKind kind) {
    const Node *node = value_node(m, value);
    return node && node->kind == kind ? node : NULL;
}

/* NULL unless `value` is what LLVM calls a node: no wrapped value and no argument list. */
static inline const Node *md_node(const Module *m, Value value) {
    const Node *node = value_node(m, value);
    return node && node->kind != MD_VALUE && node->kind != MD_ARG_LIST ? node : NULL;
}

static inline bool md_is_block(const Module *m, Value scope) {
    return md_node_of(m, scope, MD_LEXICAL_BLOCK) || md_node_of(m, scope, MD_BLOCK_FILE);
}

/* What an argument of type metadata holds: a node, a string, or the value that it wraps. */
static inline Value md_unwrap(const Module *m, Value value) {
    const Node *wrapper = md_node_of(m, value, MD_VALUE);
    return wrapper ? node_operand(m, wrapper, 0) : value;
}

/* The dump of a function does not say what the data layout is, and nothing may depend on it then.
 */
static inline bool module_knows_layout(const Module *m) {
    return !m->is_fragment || m->layout_string.id;
}

/* The value of the first module flag with this key, or none. */
Value module_flag(const Module *m, const char *key);
bool module_flag_is_on(const Module *m, const char *key);

#endif
