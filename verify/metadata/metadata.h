/* What the checks of metadata share. */
#ifndef VERIFY_METADATA_METADATA_H
#define VERIFY_METADATA_METADATA_H

#include "verify/checks.h"
#include "verify/metadata/node_cache.h"

/* A fault in a node's shape is reported at the node, however many use it. Returns `holds`. */
bool node_require(Verifier *v, bool holds, const Node *node, const char *format, ...)
    PRINTF_LIKE(4);

static inline bool md_is_string(Value value) {
    return value_kind(value) == VALUE_STRING;
}

static inline const Node *node_child(const Module *m, const Node *node, uint32_t index) {
    return md_node(m, node_operand(m, node, index));
}

static inline bool node_has_integer(const Module *m, const Node *node, uint32_t index) {
    return constant_is_integer(m, node_operand(m, node, index));
}

static inline uint64_t node_integer(const Module *m, const Node *node, uint32_t index) {
    return constant_unsigned(m, node_operand(m, node, index));
}

/* For a node that is used where a tuple is expected. To LLVM an expression has no operands, and any
 * other node of debug info has its fields whether or not they are set. */
static inline uint32_t node_size(const Node *node) {
    if (node->kind == MD_EXPRESSION)
        return 0;
    return node->kind > MD_EXPRESSION ? node_table[node->kind].field_count : node->operands.count;
}

static inline bool node_is_one_integer(const Module *m, const Node *node, TypeId type) {
    return node_size(node) == 1 && node_has_integer(m, node, 0) &&
           value_type(m, node_operand(m, node, 0)).id == type.id;
}

/* The nodes that hold locations by right, as long as only !dbg and !llvm.loop lead to them: a
 * location, and a loop's own node, which refers to itself. */
static inline bool node_may_hold_locations(const Module *m, const Node *node) {
    return node->kind == MD_LOCATION || node_child(m, node, 0) == node;
}

/* The operands of #dbg_value and #dbg_declare, and the three more of #dbg_assign. */
enum {
    RECORD_VALUE,
    RECORD_VARIABLE,
    RECORD_EXPRESSION,
    RECORD_ASSIGN_ID,
    RECORD_ADDRESS,
    RECORD_ADDRESS_EXPRESSION
};

Value value_strip_casts_and_aliases(const Module *m, Value value);

void check_scope_list(Verifier *v, const Node *list);
void check_tbaa_tag(Verifier *v, const Node *tag);
/* Returns whether one of its fields has a tag. */
bool check_tbaa_struct(Verifier *v, const Node *fields);
/* Pairs of bounds of type `type`. */
void check_ranges(Verifier *v, const Node *node, TypeId type, AttachmentKind kind);
void check_profile(Verifier *v, const Inst *inst, const Attachment *attachment);
void check_entry_count(Verifier *v, const Node *node);
void check_call_stack(Verifier *v, const Node *stack);
void check_memprof(Verifier *v, const Node *node);
void check_debug_node(Verifier *v, const Node *node);
/* That a fragment in the expression lies within the variable, and is not all of it. */
void check_fragment(Verifier *v, const Node *variable, const Node *expression, Loc loc);

/* Returns whether the fields of a debug info node refer to what md_fields.def allows. */
bool check_references(Verifier *v, const Node *node);
bool md_is_debug_type(const Module *m, Value value);
/* What a value is, as in "a !DIFile" or "null". */
const char *show_sort(Verifier *v, Value value);

#endif
