/* Metadata attached to instructions. `kind_rules` says where each kind is allowed and what shape
 * its node has; the kinds with a language of their own are checked in the files beside this one. */
#include "ir/validate/validate.h"
#include "verify/metadata/metadata.h"

/* Where a kind is allowed. */

static bool is_load(const Module *m, const Inst *inst) {
    (void)m;
    return inst->opcode == OP_LOAD;
}

static bool is_inttoptr(const Module *m, const Inst *inst) {
    (void)m;
    return inst->opcode == OP_INTTOPTR;
}

static bool is_any_call(const Module *m, const Inst *inst) {
    (void)m;
    return opcode_is_call(inst->opcode);
}

static bool is_load_or_store(const Module *m, const Inst *inst) {
    return is_load(m, inst) || inst->opcode == OP_STORE;
}

static bool is_access(const Module *m, const Inst *inst) {
    return is_load_or_store(m, inst) || inst->opcode == OP_ATOMICRMW || inst->opcode == OP_CMPXCHG;
}

static bool is_access_or_call(const Module *m, const Inst *inst) {
    return is_access(m, inst) || inst->opcode == OP_CALL;
}

static bool takes_tbaa(const Module *m, const Inst *inst) {
    return is_access_or_call(m, inst) || inst->opcode == OP_VA_ARG;
}

static bool takes_range(const Module *m, const Inst *inst) {
    return is_load(m, inst) || inst->opcode == OP_CALL || inst->opcode == OP_INVOKE;
}

static bool is_pointer_load(const Module *m, const Inst *inst) {
    return is_load(m, inst) && type_is_pointer(m, inst->type);
}

static bool is_float_load(const Module *m, const Inst *inst) {
    return is_load(m, inst) && type_holds_floats(m, inst->type);
}

static bool is_pointer_store(const Module *m, const Inst *inst) {
    return inst->opcode == OP_STORE && type_is_pointer(m, operand_type(m, inst, 0));
}

static bool makes_pointer(const Module *m, const Inst *inst) {
    return (is_load(m, inst) || is_inttoptr(m, inst)) && type_is_pointer(m, inst->type);
}

static bool is_scalar_inttoptr(const Module *m, const Inst *inst) {
    return is_inttoptr(m, inst) && type_is_pointer(m, inst->type);
}

static bool gives_floats(const Module *m, const Inst *inst) {
    return type_holds_floats(m, inst->type);
}

static Effects call_effects(const Module *m, const Inst *call) {
    Effects effects = attr_set_effects(m, attr_list_get(m, inst_call(m, call)->attrs)->function);
    const Global *callee = call_callee(m, call);
    return callee ? effects & attr_set_effects(m, global_attrs(m, callee)) : effects;
}

static bool touches_memory(const Module *m, const Inst *inst) {
    return is_access(m, inst) || inst->opcode == OP_FENCE ||
           (is_any_call(m, inst) && call_effects(m, inst));
}

static bool takes_cache_hint(const Module *m, const Inst *inst) {
    if (is_any_call(m, inst))
        return inst_intrinsic(m, inst) && call_effects(m, inst);
    return touches_memory(m, inst) || inst->opcode == OP_VA_ARG;
}

static bool only_reads(const Module *m, const Inst *inst) {
    return is_load(m, inst) ||
           (inst_intrinsic(m, inst) && !(call_effects(m, inst) & effects_everywhere(ACCESS_WRITE)));
}

/* The shapes of nodes. */

static bool all_operands(Verifier *v, const Node *node, bool (*fits)(Verifier *, Value)) {
    for (uint32_t i = 0; i < node_size(node); i++)
        if (!fits(v, node_operand(v->m, node, i)))
            return false;
    return true;
}

static bool is_empty(Verifier *v, const Node *node) {
    (void)v;
    return !node_size(node);
}

static bool is_nonnull(Verifier *v, const Node *node) {
    return is_empty(v, node) || !release_allows(v, FEATURE_EMPTY_NONNULL_RULE);
}

static bool is_one_i64(Verifier *v, const Node *node) {
    return node_is_one_integer(v->m, node, I64);
}

static bool is_alignment(Verifier *v, const Node *node) {
    uint64_t bytes = is_one_i64(v, node) ? node_integer(v->m, node, 0) : 0;
    return is_power_of_two(bytes) && bytes <= MOST_ALIGN_BYTES &&
           (bytes <= OLD_MOST_ALIGN_BYTES || release_allows(v, FEATURE_HUGE_ALIGNMENT));
}

static bool is_float_classes(Verifier *v, const Node *node) {
    uint64_t classes = node_is_one_integer(v->m, node, I32) ? node_integer(v->m, node, 0) : 0;
    return classes && classes <= FPCLASS_ALL;
}

static bool is_accuracy(Verifier *v, const Node *node) {
    enum { FLOAT_INFINITY = 0x7F800000 }; /* the bits of every positive, finite float are less */
    const Constant *accuracy =
        node_size(node) == 1 ? value_constant(v->m, node_operand(v->m, node, 0)) : NULL;
    return accuracy && accuracy->kind == CONST_FLOAT && accuracy->type.id == TYPE_FLOAT &&
           accuracy->bits && accuracy->bits < FLOAT_INFINITY;
}

static uint32_t compute_only_strings(Verifier *v, const Node *node, uint32_t detail) {
    (void)detail;
    FOR_SPAN (i, node->operands)
        if (!md_is_string(v->m->node_operands.items[i]))
            return false;
    return true;
}

static bool is_string_tuple(Verifier *v, Value value) {
    const Node *tuple = md_node_of(v->m, value, MD_TUPLE);
    return tuple && cached_result(v, CACHE_ONLY_STRINGS, tuple, 0, compute_only_strings);
}

static bool is_annotation(Verifier *v, Value value) {
    return md_is_string(value) ||
           (is_string_tuple(v, value) && release_allows(v, FEATURE_ANNOTATION_OF_TUPLES));
}

static bool is_annotation_list(Verifier *v, const Node *node) {
    return node->kind == MD_TUPLE && node_size(node) && all_operands(v, node, is_annotation);
}

static bool is_group_node(const Node *node) {
    return node && node->flags & NODE_DISTINCT && !node->operands.count;
}

static bool is_access_group(Verifier *v, Value value) {
    return is_group_node(md_node(v->m, value));
}

static bool is_access_groups(Verifier *v, const Node *node) {
    return is_group_node(node) || all_operands(v, node, is_access_group);
}

static bool is_string_pair(Verifier *v, const Node *node) {
    return node && node_size(node) == 2 && compute_only_strings(v, node, 0);
}

static bool is_mmra_tag(Verifier *v, Value value) {
    return is_string_pair(v, md_node_of(v->m, value, MD_TUPLE));
}

static bool is_mmra(Verifier *v, const Node *node) {
    return node->kind == MD_TUPLE &&
           (is_string_pair(v, node) || all_operands(v, node, is_mmra_tag));
}

static bool is_capture_word(Verifier *v, Value value) {
    const Word *word = word_find(WORDS_CAPTURE, md_text(v->m, value));
    return word && word->value;
}

static bool is_captures(Verifier *v, const Node *node) {
    return node_size(node) && all_operands(v, node, is_capture_word);
}

static bool is_alloc_token(Verifier *v, const Node *node) {
    bool names_function = node_size(node) == 3 && md_is_string(node_operand(v->m, node, 2));
    if (names_function)
        require_feature_at(v, FEATURE_ALLOC_TOKEN_FUNCTION, node->loc);
    return (node_size(node) == 2 || names_function) && md_is_string(node_operand(v->m, node, 0)) &&
           node_has_integer(v->m, node, 1);
}

static bool is_function_or_null(Verifier *v, Value value) {
    return !value.id || value_function(v->m, value_strip_casts_and_aliases(v->m, value));
}

static bool is_inline_history(Verifier *v, const Node *node) {
    return all_operands(v, node, is_function_or_null);
}

static bool ends_in_type_name(const Module *m, const Node *entry, uint32_t size) {
    return entry && node_size(entry) == size &&
           text_ends_with(md_text(m, node_operand(m, entry, size - 1)), ".generalized");
}

static bool is_callee_type(Verifier *v, Value value) {
    const Module *m = v->m;
    const Node *entry = md_node(m, value);
    if (ends_in_type_name(m, entry, 1))
        return release_accepts(v, FEATURE_CALLEE_TYPE_WITHOUT_OFFSET, range_token(entry->loc));
    if (entry && node_size(entry) == 1 && md_is_string(node_operand(m, entry, 0))) {
        require_feature_at(v, FEATURE_ANY_CALLEE_TYPE_NAME, entry->loc);
        return true;
    }
    return ends_in_type_name(m, entry, 2) && node_has_integer(m, entry, 0) &&
           !node_integer(m, entry, 0) && release_allows(v, FEATURE_CALLEE_TYPE_WITH_OFFSET);
}

static bool is_callee_types(Verifier *v, const Node *node) {
    return all_operands(v, node, is_callee_type);
}

typedef struct {
    bool (*is_allowed_on)(const Module *, const Inst *); /* NULL if on any */
    const char *places;
    bool (*has_shape)(Verifier *, const Node *); /* NULL if it has any, or a check of its own */
    const char *shape;
} KindRule;

static const KindRule kind_rules[ATTACH_KNOWN_COUNT] = {
    [ATTACH_TBAA] = {takes_tbaa, "memory accesses and calls", NULL, NULL},
    [ATTACH_FPMATH] = {gives_floats, "a floating-point result", is_accuracy,
                       "one positive, finite float"},
    [ATTACH_RANGE] = {takes_range, "load, call and invoke", NULL, NULL},
    [ATTACH_INVARIANT_LOAD] = {only_reads, "loads and intrinsics that do not write", NULL, NULL},
    [ATTACH_NONNULL] = {is_pointer_load, "a load of a pointer", is_nonnull, "an empty node"},
    [ATTACH_DEREFERENCEABLE] = {makes_pointer, "a load or inttoptr that gives a pointer",
                                is_one_i64, "one i64"},
    [ATTACH_DEREFERENCEABLE_OR_NULL] = {makes_pointer, "a load or inttoptr that gives a pointer",
                                        is_one_i64, "one i64"},
    [ATTACH_INVARIANT_GROUP] = {is_load_or_store, "load and store", NULL, NULL},
    [ATTACH_ALIGN] = {is_pointer_load, "a load of a pointer", is_alignment,
                      "a power of two up to 2^32, as one i64"},
    [ATTACH_ACCESS_GROUP] = {NULL, NULL, is_access_groups,
                             "a group, 'distinct !{}', or a list of groups"},
    [ATTACH_NOUNDEF] = {is_load, "a load", is_empty, "an empty node"},
    [ATTACH_ANNOTATION] = {NULL, NULL, is_annotation_list,
                           "one or more strings or tuples of strings"},
    [ATTACH_MEMPROF] = {is_any_call, "calls", NULL, NULL},
    [ATTACH_CALLSITE] = {is_any_call, "calls", NULL, NULL},
    [ATTACH_MMRA] = {touches_memory, "what touches memory", is_mmra,
                     "a pair of strings, or a list of pairs"},
    [ATTACH_NOALIAS_ADDRSPACE] = {is_access_or_call, "memory accesses and calls", NULL, NULL},
    [ATTACH_CALLEE_TYPE] =
        {is_any_call, "calls", is_callee_types,
         "nodes like !{i64 0, !\"NAME.generalized\"}, from LLVM 23 on without the 'i64 0'"},
    [ATTACH_NOFREE] = {is_scalar_inttoptr, "an inttoptr that gives a pointer", is_empty,
                       "an empty node"},
    [ATTACH_NOFREEOBJ] = {is_scalar_inttoptr, "an inttoptr that gives a pointer", is_empty,
                          "an empty node"},
    [ATTACH_CAPTURES] =
        {is_pointer_store, "a store of a pointer", is_captures,
         "some of \"address\", \"address_is_null\", \"provenance\" and \"read_provenance\""},
    [ATTACH_ALLOC_TOKEN] = {is_any_call, "calls", is_alloc_token, "a string and an integer"},
    [ATTACH_NOFPCLASS] = {is_float_load, "a load of a floating-point type", is_float_classes,
                          "one i32 from 1 to 1023"},
    [ATTACH_INLINE_HISTORY] = {is_any_call, "calls", is_inline_history, "functions or null"},
    [ATTACH_MEM_CACHE_HINT] = {takes_cache_hint, "memory accesses and intrinsics that make them",
                               NULL, NULL},
};

typedef struct {
    Verifier *v;
    const Module *m;
    const Inst *inst;
    const Attachment *attachment;
    const Node *node;
} AttachmentUse;

static const char *kind_name(const AttachmentUse *use) {
    return show_text(use->v, attachment_kind_name(use->m, use->attachment->kind));
}

static void report_place(const AttachmentUse *use, const char *wanted) {
    report(use->v, use->attachment->loc, RULE_METADATA, "!%s is attached to %s, but is only for %s",
           kind_name(use), show_opcode(use->inst), wanted);
}

static void report_shape(const AttachmentUse *use, const char *wanted) {
    diagnostic_note(report(use->v, use->node->loc, RULE_METADATA,
                           "this node is used as !%s, which takes %s", kind_name(use), wanted),
                    use->attachment->loc, "it is attached here");
}

static uint32_t compute_hint_list(Verifier *v, const Node *hints, uint32_t detail) {
    (void)detail;
    const Module *m = v->m;
    Map keys = {0};
    bool fits = node_size(hints) % 2 == 0;
    for (uint32_t i = 0; fits && i < node_size(hints); i += 2) {
        Value key = node_operand(m, hints, i), value = node_operand(m, hints, i + 1);
        bool is_repeat = (*map_at(&keys, key.id))++;
        fits = md_is_string(key) && !is_repeat &&
               (md_is_string(value) || constant_is_integer(m, value));
    }
    map_free(&keys);
    return fits;
}

/* A call's operands are counted from its first argument. */
static bool is_pointer_operand(const Module *m, const Inst *inst, uint64_t number) {
    bool is_call = opcode_is_call(inst->opcode);
    uint32_t count = is_call ? inst_call(m, inst)->argument_count : inst->operands.count;
    return number < count && type_is_pointer(m, operand_type(m, inst, is_call + (uint32_t)number));
}

static bool is_cache_hint(const AttachmentUse *use) {
    const Module *m = use->m;
    const Node *node = use->node;
    uint64_t least = 0;
    for (uint32_t i = 0; i < node_size(node); i += 2) {
        const Node *hints = node_child(m, node, i + 1);
        if (!node_has_integer(m, node, i) || node_integer(m, node, i) < least ||
            !is_pointer_operand(m, use->inst, node_integer(m, node, i)) || !hints ||
            !cached_result(use->v, CACHE_CACHE_HINTS, hints, 0, compute_hint_list))
            return false;
        least = node_integer(m, node, i) + 1;
    }
    return true;
}

/* What a row of kind_rules cannot say. */
static void check_own_rules(const AttachmentUse *use) {
    Verifier *v = use->v;
    const Module *m = use->m;
    const Inst *inst = use->inst;
    switch (use->attachment->kind) {
    case ATTACH_TBAA:
        check_tbaa_tag(v, use->node);
        break;
    case ATTACH_TBAA_STRUCT:
        if (release_allows(v, FEATURE_TBAA_STRUCT_RULE) && check_tbaa_struct(v, use->node) &&
            !takes_tbaa(m, inst))
            report_place(use, kind_rules[ATTACH_TBAA].places);
        break;
    case ATTACH_ALIAS_SCOPE:
    case ATTACH_NOALIAS:
        check_scope_list(v, use->node);
        break;
    case ATTACH_PROF:
        check_profile(v, inst, use->attachment);
        break;
    case ATTACH_DEREFERENCEABLE:
    case ATTACH_DEREFERENCEABLE_OR_NULL:
        if (inst->opcode == OP_INTTOPTR)
            require_feature_at(v, FEATURE_DEREFERENCEABLE_CAST, use->attachment->loc);
        break;
    case ATTACH_FPMATH:
        if (!type_is_float(type_scalar(m, inst->type)))
            require_feature_at(v, FEATURE_FPMATH_ON_AGGREGATE, use->attachment->loc);
        break;
    case ATTACH_RANGE:
        if (type_kind(m, inst->type) == TYPE_VECTOR)
            require_feature_at(v, FEATURE_RANGE_ON_VECTOR, use->attachment->loc);
        check_ranges(v, use->node, type_scalar(m, inst->type), ATTACH_RANGE);
        break;
    case ATTACH_NOALIAS_ADDRSPACE:
        check_ranges(v, use->node, I32, ATTACH_NOALIAS_ADDRSPACE);
        break;
    case ATTACH_MEMPROF:
        if (release_allows(v, FEATURE_MEMPROF_NEEDS_CALLSITE) &&
            !attachment_find(m, inst->attachments, ATTACH_CALLSITE))
            report_place(use, "a call that also has !callsite");
        check_memprof(v, use->node);
        break;
    case ATTACH_CALLSITE:
        check_call_stack(v, use->node);
        break;
    case ATTACH_MEM_CACHE_HINT:
        if (!is_cache_hint(use))
            report_shape(
                use, "pairs of a pointer operand's number, rising, and a node of keys and values");
        break;
    case ATTACH_ASSIGN_ID:
        v->uses.debug_info = true;
        break;
    default:
        break;
    }
}

static bool kind_is_checked(Verifier *v, uint32_t kind) {
    switch (kind) {
    case ATTACH_NOUNDEF:
        return release_allows(v, FEATURE_NOUNDEF_RULE);
    case ATTACH_INVARIANT_LOAD:
        return release_allows(v, FEATURE_INVARIANT_LOAD_RULE);
    case ATTACH_PROF:
        return release_allows(v, FEATURE_BRANCH_WEIGHT_RULES);
    case ATTACH_INVARIANT_GROUP:
        return release_allows(v, FEATURE_ALIAS_SCOPE_RULES);
    case ATTACH_ACCESS_GROUP:
        return release_allows(v, FEATURE_ACCESS_GROUP_RULE);
    default:
        return kind < ATTACH_KNOWN_COUNT && release_is_among(v, attachment_kind_releases(kind));
    }
}

static uint32_t compute_shape(Verifier *v, const Node *node, uint32_t kind) {
    return kind_rules[kind].has_shape(v, node);
}

static void check_attachment(const AttachmentUse *use) {
    uint32_t kind = use->attachment->kind;
    const KindRule *rule = &kind_rules[kind];
    if (rule->is_allowed_on && !rule->is_allowed_on(use->m, use->inst))
        report_place(use, rule->places);
    else if (rule->has_shape && !cached_result(use->v, CACHE_SHAPE, use->node, kind, compute_shape))
        report_shape(use, rule->shape);
    else
        check_own_rules(use);
}

static void check_custom_attachment(const AttachmentUse *use) {
    enum { LARGEST_FILL_SIZE = 3 };
    const Module *m = use->m;
    if (text_is(attachment_kind_name(m, use->attachment->kind), "amdgpu.cfs") &&
        release_allows(use->v, FEATURE_CACHE_FILL_SIZE_RULE) &&
        (!node_is_one_integer(m, use->node, I32) ||
         node_integer(m, use->node, 0) > LARGEST_FILL_SIZE))
        report_shape(use, "one i32 from 0 to 3");
}

void check_attachments(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    FOR_SPAN (i, inst->attachments) {
        const Attachment *attachment = &m->attachments.items[i];
        AttachmentUse use = {v, m, inst, attachment, value_node(m, attachment->node)};
        if (!use.node || use.node->flags & NODE_TAINTED)
            continue;
        start_subject(v);
        if (attachment->kind >= ATTACH_KNOWN_COUNT)
            check_custom_attachment(&use);
        else if (kind_is_checked(v, attachment->kind))
            check_attachment(&use);
        v->saw_suspect_node |=
            attachment->kind != ATTACH_LOOP && node_may_hold_locations(m, use.node);
    }
}
