/* What the fields of debug info nodes may refer to: the classes that md_fields.def names, and the
 * check of a node against its rows. */
#include "verify/metadata/metadata.h"

/* A class is a set of node kinds, and two more bits. */
#define KIND(id) ((uint64_t)1 << MD_##id)
#define A_CONSTANT ((uint64_t)1 << NODE_KIND_COUNT)
#define A_STRING (A_CONSTANT << 1)
#define VALUE_TYPES                                                                                \
    (KIND(BASIC_TYPE) | KIND(FIXED_POINT_TYPE) | KIND(STRING_TYPE) | KIND(DERIVED_TYPE) |          \
     KIND(SUBRANGE_TYPE) | KIND(COMPOSITE_TYPE))
#define TYPES (VALUE_TYPES | KIND(SUBROUTINE_TYPE))
#define LOCAL_SCOPES (KIND(SUBPROGRAM) | KIND(LEXICAL_BLOCK) | KIND(BLOCK_FILE))
#define COMPUTED (KIND(LOCAL_VARIABLE) | KIND(GLOBAL_VARIABLE) | KIND(EXPRESSION))
#define NOT_ENTITIES                                                                               \
    (KIND(TUPLE) | KIND(EXPRESSION) | KIND(LOCATION) | KIND(GLOBAL_EXPRESSION) | KIND(MACRO) |     \
     KIND(MACRO_FILE) | KIND(ARG_LIST) | KIND(LAYER) | KIND(LAYER_LIST))

/* Each is the set, and what a message calls it. */
#define CLASS_ANYTHING UINT64_MAX, "a node"
#define CLASS_NUMBER A_CONSTANT, "a number"
#define CLASS_COMPUTED COMPUTED, "a variable or a !DIExpression"
#define CLASS_BOUND COMPUTED | A_CONSTANT, "a number, a variable or a !DIExpression"
#define CLASS_MEMBER_BOUND                                                                         \
    COMPUTED | A_CONSTANT | KIND(DERIVED_TYPE), "a number, a variable, a member or a "             \
                                                "!DIExpression"
#define CLASS_TYPE TYPES, "a type"
#define CLASS_VALUE_TYPE VALUE_TYPES, "a type other than !DISubroutineType"
#define CLASS_TYPE_OR_SUBPROGRAM TYPES | KIND(SUBPROGRAM), "a type or a !DISubprogram"
#define CLASS_SCOPE                                                                                \
    TYPES | LOCAL_SCOPES | KIND(FILE) | KIND(UNIT) | KIND(NAMESPACE) | KIND(COMMON_BLOCK) |        \
        KIND(MODULE),                                                                              \
        "a scope"
#define CLASS_LOCAL_SCOPE LOCAL_SCOPES, "a !DISubprogram or a lexical block"
#define CLASS_ENTITY (A_CONSTANT - 1) & ~NOT_ENTITIES, "a debug info entity"
#define CLASS_TEMPLATE_PARAMETER                                                                   \
    KIND(TYPE_PARAMETER) | KIND(VALUE_PARAMETER), "a template parameter"
#define CLASS_MACRO KIND(MACRO) | KIND(MACRO_FILE), "a !DIMacro or !DIMacroFile"
#define CLASS_LOCATION KIND(LOCATION), "a !DILocation"
#define CLASS_LAYER_LIST KIND(LAYER_LIST), "a !DILayerLocList"
#define CLASS_EXPRESSION KIND(EXPRESSION), "a !DIExpression"
#define CLASS_FILE KIND(FILE), "a !DIFile"
#define CLASS_UNIT KIND(UNIT), "a !DICompileUnit"
#define CLASS_IMPORT KIND(IMPORT), "a !DIImportedEntity"
#define CLASS_SUBPROGRAM KIND(SUBPROGRAM), "a !DISubprogram"
#define CLASS_DERIVED_TYPE KIND(DERIVED_TYPE), "a !DIDerivedType"
#define CLASS_COMPOSITE_TYPE KIND(COMPOSITE_TYPE), "a !DICompositeType"
#define CLASS_SUBROUTINE_TYPE KIND(SUBROUTINE_TYPE), "a !DISubroutineType"
#define CLASS_GLOBAL_VARIABLE KIND(GLOBAL_VARIABLE), "a !DIGlobalVariable"
#define CLASS_GLOBAL_EXPRESSION KIND(GLOBAL_EXPRESSION), "a !DIGlobalVariableExpression"

typedef enum { HOLDS_OPTIONAL, HOLDS_REQUIRED, HOLDS_LIST, HOLDS_LIST_WITH_NULLS } Holding;

typedef struct {
    uint64_t kinds;
    const char *wanted;
    Holding holding;
} Reference;

/* clang-format off */
#define FREE {0, NULL, HOLDS_OPTIONAL}
#define ONE(class) {CLASS_##class, HOLDS_REQUIRED}
#define MAYBE(class) {CLASS_##class, HOLDS_OPTIONAL}
#define LIST(class) {CLASS_##class, HOLDS_LIST}
#define SPARSE_LIST(class) {CLASS_##class, HOLDS_LIST_WITH_NULLS}
/* clang-format on */

static const Reference references[NODE_KIND_COUNT][NODE_MAX_FIELDS] = {
#define MD_NODE(...)
#define MD_FIELD(node, id, spelling, kind, presence, initial, shown, rank, refers, slot, ...)      \
    [MD_##node][DI_##node##_##id] = refers,
#include "ir/language/md_fields.def"
};

static uint64_t sort_of(const Module *m, Value value) {
    if (value_kind(value) == VALUE_NODE)
        return (uint64_t)1 << value_node(m, value)->kind;
    if (!value.id)
        return 0;
    return md_is_string(value) ? A_STRING : A_CONSTANT;
}

bool md_is_debug_type(const Module *m, Value value) {
    return sort_of(m, value) & TYPES;
}

const char *show_sort(Verifier *v, Value value) {
    const Node *node = md_node(v->m, value);
    if (!value.id)
        return "null";
    if (!node)
        return md_is_string(value) ? "a string" : "a plain value";
    if (node->kind == MD_TUPLE)
        return "a tuple";
    Buffer words = {0};
    buffer_format(&words, "a !%s", node_table[node->kind].spelling);
    const char *shown = show_text(v, buffer_text(&words));
    buffer_free(&words);
    return shown;
}

static bool refuse(Verifier *v, const Node *node, uint32_t field, const char *verb, Value found,
                   const char *wanted) {
    const NodeInfo *info = &node_table[node->kind];
    Diagnostic *diagnostic =
        report_at(v, node_field_range(node, field), RULE_DEBUG_INFO,
                  "the '%s:' of this !%s %s %s, expected %s", info->fields[field].spelling,
                  info->spelling, verb, show_sort(v, found), wanted);
    if (value_node(v->m, found))
        diagnostic_note(diagnostic, value_loc(v->m, found), "that node is here");
    return false;
}

/* The place of the first item that a field cannot list, or the list's size. `row` counts the fields
 * of `references` from its start. */
static uint32_t find_misfit(Verifier *v, const Node *list, uint32_t row) {
    const Reference *reference = &references[row / NODE_MAX_FIELDS][row % NODE_MAX_FIELDS];
    uint32_t at = 0;
    for (; at < list->operands.count; at++) {
        Value item = node_operand(v->m, list, at);
        if (!(sort_of(v->m, item) & reference->kinds) &&
            (item.id || reference->holding == HOLDS_LIST))
            break;
    }
    return at;
}

static bool is_unchecked(Verifier *v, const Node *node, uint32_t field) {
    if (node->kind == MD_LOCAL_VARIABLE && field == DI_LOCAL_VARIABLE_TYPE)
        return md_is_debug_type(v->m, node_operand(v->m, node, field)) &&
               release_allows(v, FEATURE_SUBROUTINE_VARIABLE);
    return node->kind == MD_SUBRANGE_TYPE &&
           (field == DI_SUBRANGE_TYPE_SCOPE || field == DI_SUBRANGE_TYPE_FILE) &&
           !release_allows(v, FEATURE_SUBRANGE_TYPE_PLACE_RULE);
}

/* For a list, and for a field that does not fit its row. */
NEVER_INLINE static bool check_reference(Verifier *v, const Node *node, uint32_t field,
                                         const Reference *reference) {
    const Module *m = v->m;
    Value value = node_operand(m, node, field);
    if (reference->holding < HOLDS_LIST)
        return is_unchecked(v, node, field) ||
               refuse(v, node, field, "is", value, reference->wanted);
    const Node *list = md_node_of(m, value, MD_TUPLE);
    if (!list)
        return refuse(v, node, field, "is", value, "a tuple, !{...}");
    uint32_t misfit = cached_result(v, CACHE_LIST_MISFIT, list,
                                    node->kind * NODE_MAX_FIELDS + field, find_misfit);
    if (misfit == list->operands.count)
        return true;
    bool is_null_element = node->kind == MD_COMPOSITE_TYPE && field == DI_COMPOSITE_TYPE_ELEMENTS &&
                           !node_operand(m, list, misfit).id;
    return (is_null_element && release_allows(v, FEATURE_NULL_ELEMENT)) ||
           refuse(v, node, field, "lists", node_operand(m, list, misfit), reference->wanted);
}

bool check_references(Verifier *v, const Node *node) {
    const Module *m = v->m;
    const Reference *rows = references[node->kind];
    const Value *values = m->node_operands.items + node->operands.first;
    uint32_t stored = node->operands.count, count = node_table[node->kind].field_count;
    bool fits = true;
    for (uint32_t field = 0; field < count; field++) {
        if (!rows[field].kinds)
            continue;
        Value value = field < stored ? values[field] : NO_VALUE;
        bool plainly_fits =
            value.id ? rows[field].holding < HOLDS_LIST && sort_of(m, value) & rows[field].kinds
                     : rows[field].holding != HOLDS_REQUIRED;
        if (!plainly_fits)
            fits &= check_reference(v, node, field, &rows[field]);
    }
    return fits;
}
