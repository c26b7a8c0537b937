/* Metadata attached to instructions: where each kind may stand, and the shape of its node. */
#include "verify/metadata/metadata.h"

typedef struct {
    Verifier *v;
    const Module *m;
    const Inst *inst;
    const Attachment *attachment;
    const Node *node;
} Use;

static const char *kind_name(const Use *use) {
    return show_text(use->v, attachment_kind_name(use->m, use->attachment->kind));
}

static bool require_place(const Use *use, bool holds, const char *wanted) {
    if (!holds)
        report(use->v, use->attachment->loc, RULE_METADATA, "!%s stands on %s, but is only for %s",
               kind_name(use), show_opcode(use->inst), wanted);
    return holds;
}

static bool require_shape(const Use *use, bool holds, const char *wanted) {
    if (!holds)
        diagnostic_note(report(use->v, use->node->loc, RULE_METADATA,
                               "this node is used as !%s, which takes %s", kind_name(use), wanted),
                        use->attachment->loc, "it is attached here");
    return holds;
}

static bool is_pointer_load(const Use *use) {
    return use->inst->opcode == OP_LOAD && type_is_pointer(use->m, use->inst->type);
}

static bool accesses_memory(const Inst *inst) {
    return inst->opcode == OP_LOAD || inst->opcode == OP_STORE || inst->opcode == OP_ATOMICRMW ||
           inst->opcode == OP_CMPXCHG;
}

static bool is_one_integer(const Use *use, TypeId type) {
    return node_size(use->node) == 1 && node_has_integer(use->m, use->node, 0) &&
           value_type(use->m, node_operand(use->m, use->node, 0)).id == type.id;
}

static void check_align(const Use *use) {
    if (!require_place(use, is_pointer_load(use), "a load of a pointer") ||
        !require_shape(use, is_one_integer(use, I64), "one i64"))
        return;
    uint64_t bytes = node_integer(use->m, use->node, 0);
    require_shape(use, bytes && !(bytes & (bytes - 1)) && bytes <= (uint64_t)1 << 32,
                  "a power of two up to 2^32");
}

static void check_fpmath(const Use *use) {
    const Module *m = use->m;
    const Constant *accuracy =
        node_size(use->node) == 1 ? value_constant(m, node_operand(m, use->node, 0)) : NULL;
    enum { FLOAT_INFINITY = 0x7F800000 };
    require_place(use,
                  follows_llvm_23(use->v) ? type_holds_floats(m, use->inst->type)
                                          : type_is_float(type_scalar(m, use->inst->type)),
                  "a floating-point result");
    require_shape(use,
                  accuracy && accuracy->kind == CONST_FLOAT && accuracy->type.id == TYPE_FLOAT &&
                      accuracy->bits && accuracy->bits < FLOAT_INFINITY,
                  "one positive, finite float");
}

static bool all_operands(const Module *m, const Node *node, bool (*fits)(const Module *, Value)) {
    for (uint32_t i = 0; i < node_size(node); i++)
        if (!fits(m, node_operand(m, node, i)))
            return false;
    return true;
}

static bool is_string(const Module *m, Value value) {
    (void)m;
    return md_is_string(value);
}

static bool is_annotation(const Module *m, Value value) {
    return md_is_string(value) ||
           (md_node_of(m, value, MD_TUPLE) && all_operands(m, value_node(m, value), is_string));
}

static bool is_access_group(const Module *m, Value value) {
    return md_node(m, value) && value_node(m, value)->flags & NODE_DISTINCT &&
           !value_node(m, value)->operands.count;
}

static bool is_mmra_tag(const Module *m, Value value) {
    return md_node_of(m, value, MD_TUPLE) && value_node(m, value)->operands.count == 2 &&
           all_operands(m, value_node(m, value), is_string);
}

static bool is_capture_word(const Module *m, Value value) {
    const Word *word = word_find(WORDS_CAPTURE, md_text(m, value));
    return word && word->value;
}

static bool is_callee_type(const Module *m, Value value) {
    const Node *node = md_node(m, value);
    uint32_t name = !dialect_is_newest(m->dialect);
    return node && node_size(node) == name + 1 &&
           (!name || (node_has_integer(m, node, 0) && !node_integer(m, node, 0))) &&
           text_ends_with(md_text(m, node_operand(m, node, name)), ".generalized");
}

static bool is_function_or_null(const Module *m, Value value) {
    return !value.id || value_function(m, value);
}

static Effects call_effects(const Module *m, const Inst *call) {
    Effects effects = attr_set_effects(m, attr_list_get(m, inst_call(m, call)->attrs)->function);
    return call_callee(m, call)
               ? effects & attr_set_effects(m, global_attrs(m, call_callee(m, call)))
               : effects;
}

static bool is_hint_list(const Module *m, const Node *hints) {
    Map keys = {0};
    bool fits = hints && node_size(hints) % 2 == 0;
    for (uint32_t i = 0; fits && i < node_size(hints); i += 2)
        fits = md_is_string(node_operand(m, hints, i)) &&
               !(*map_at(&keys, node_operand(m, hints, i).id))++ &&
               (md_is_string(node_operand(m, hints, i + 1)) || node_has_integer(m, hints, i + 1));
    map_free(&keys);
    return fits;
}

static void check_cache_hint(const Use *use) {
    const Module *m = use->m;
    const Inst *inst = use->inst;
    uint32_t first = opcode_is_call(inst->opcode),
             count = first ? inst_call(m, inst)->argument_count : inst->operands.count;
    bool fits = node_size(use->node) % 2 == 0;
    for (uint32_t i = 0; fits && i < node_size(use->node); i += 2)
        fits = node_has_integer(m, use->node, i) && node_integer(m, use->node, i) < count &&
               (!i || node_integer(m, use->node, i) > node_integer(m, use->node, i - 2)) &&
               type_is_pointer(
                   m, operand_type(m, inst, first + (uint32_t)node_integer(m, use->node, i))) &&
               is_hint_list(m, node_child(m, use->node, i + 1));
    if (require_place(use,
                      accesses_memory(inst) || (inst_intrinsic(m, inst) && call_effects(m, inst)),
                      "memory accesses and intrinsics that make them"))
        require_shape(use, fits,
                      "pairs of a pointer operand's number, rising, and a node of keys and values");
}

static void check_llvm_23_kind(const Use *use) {
    const Module *m = use->m;
    const Inst *inst = use->inst;
    switch (use->attachment->kind) {
    case ATTACH_NOUNDEF:
        require_place(use, inst->opcode == OP_LOAD, "a load");
        require_shape(use, !node_size(use->node), "an empty node");
        break;
    case ATTACH_INVARIANT_LOAD:
        require_place(use,
                      inst->opcode == OP_LOAD ||
                          (inst_intrinsic(m, inst) &&
                           !(call_effects(m, inst) & effects_everywhere(ACCESS_WRITE))),
                      "loads and intrinsics that do not write");
        break;
    case ATTACH_MEMPROF:
        require_place(use, attachment_find(m, inst->attachments, ATTACH_CALLSITE),
                      "a call that also has !callsite");
        break;
    case ATTACH_NOFPCLASS:
        require_place(use, inst->opcode == OP_LOAD && type_holds_floats(m, inst->type),
                      "a load of a floating-point type");
        require_shape(use,
                      is_one_integer(use, I32) && node_integer(m, use->node, 0) - 1 < FPCLASS_ALL,
                      "one i32 from 1 to 1023");
        break;
    case ATTACH_INLINE_HISTORY:
        require_place(use, opcode_is_call(inst->opcode), "calls");
        require_shape(use, all_operands(m, use->node, is_function_or_null), "functions or null");
        break;
    case ATTACH_MEM_CACHE_HINT:
        check_cache_hint(use);
        break;
    default:
        break;
    }
}

static void check_call_kind(const Use *use) {
    const Module *m = use->m;
    const Node *node = use->node;
    require_place(use, opcode_is_call(use->inst->opcode), "calls");
    if (use->attachment->kind == ATTACH_MEMPROF)
        check_memprof(use->v, node);
    else if (use->attachment->kind == ATTACH_CALLSITE)
        check_call_stack(use->v, node);
    else if (use->attachment->kind == ATTACH_CALLEE_TYPE)
        require_shape(use, all_operands(m, node, is_callee_type),
                      follows_llvm_23(use->v) ? "nodes like !{!\"NAME.generalized\"}"
                                              : "nodes like !{i64 0, !\"NAME.generalized\"}");
    else
        require_shape(use,
                      node_size(node) == 2 && md_is_string(node_operand(m, node, 0)) &&
                          node_has_integer(m, node, 1),
                      "a string and an integer");
}

/* The kinds that are so common that their nodes are checked once. */
static void check_shared_node(const Use *use) {
    uint32_t kind = use->attachment->kind;
    Memo memo = memo_start(use->v, MEMO_ATTACHMENT, kind == ATTACH_TBAA,
                           value_index(use->attachment->node));
    if (memo.has_passed)
        return;
    if (kind == ATTACH_TBAA)
        check_tbaa_tag(use->v, use->node);
    else
        check_scope_list(use->v, use->node);
    memo_finish(use->v, memo);
}

static void check_attachment(const Use *use) {
    const Module *m = use->m;
    const Inst *inst = use->inst;
    const Node *node = use->node;
    switch (use->attachment->kind) {
    case ATTACH_TBAA:
        if (require_place(
                use, accesses_memory(inst) || inst->opcode == OP_CALL || inst->opcode == OP_VA_ARG,
                "memory accesses and calls"))
            check_shared_node(use);
        break;
    case ATTACH_ALIAS_SCOPE:
    case ATTACH_NOALIAS:
        check_shared_node(use);
        break;
    case ATTACH_PROF:
        check_profile(use->v, inst, use->attachment);
        break;
    case ATTACH_FPMATH:
        check_fpmath(use);
        break;
    case ATTACH_RANGE:
        if (require_place(use,
                          inst->opcode == OP_LOAD || inst->opcode == OP_CALL ||
                              inst->opcode == OP_INVOKE,
                          "load, call and invoke"))
            check_ranges(use->v, node, type_scalar(m, inst->type), ATTACH_RANGE);
        break;
    case ATTACH_NOALIAS_ADDRSPACE:
        if (require_place(use, accesses_memory(inst) || inst->opcode == OP_CALL,
                          "memory accesses and calls"))
            check_ranges(use->v, node, I32, ATTACH_NOALIAS_ADDRSPACE);
        break;
    case ATTACH_INVARIANT_GROUP:
        require_place(use, inst->opcode == OP_LOAD || inst->opcode == OP_STORE, "load and store");
        break;
    case ATTACH_NONNULL:
    case ATTACH_NOFREE:
        if (use->attachment->kind == ATTACH_NONNULL
                ? require_place(use, is_pointer_load(use), "a load of a pointer")
                : require_place(use, inst->opcode == OP_INTTOPTR, "inttoptr"))
            require_shape(use, !node_size(node), "an empty node");
        break;
    case ATTACH_DEREFERENCEABLE:
    case ATTACH_DEREFERENCEABLE_OR_NULL:
        if (require_place(use,
                          type_is_pointer(m, inst->type) &&
                              (inst->opcode == OP_LOAD || inst->opcode == OP_INTTOPTR),
                          "a load or inttoptr that gives a pointer"))
            require_shape(use, is_one_integer(use, I64), "one i64");
        break;
    case ATTACH_ALIGN:
        check_align(use);
        break;
    case ATTACH_ACCESS_GROUP:
        require_shape(use,
                      is_access_group(m, use->attachment->node) ||
                          all_operands(m, node, is_access_group),
                      "a group, 'distinct !{}', or a list of groups");
        break;
    case ATTACH_ANNOTATION:
        require_shape(
            use, node->kind == MD_TUPLE && node_size(node) && all_operands(m, node, is_annotation),
            "one or more strings or tuples of strings");
        break;
    case ATTACH_MMRA:
        require_place(use,
                      accesses_memory(inst) || inst->opcode == OP_FENCE ||
                          (opcode_is_call(inst->opcode) && call_effects(m, inst)),
                      "what touches memory");
        require_shape(use,
                      node->kind == MD_TUPLE && (is_mmra_tag(m, use->attachment->node) ||
                                                 all_operands(m, node, is_mmra_tag)),
                      "a pair of strings, or a list of pairs");
        break;
    case ATTACH_CAPTURES:
        require_place(use, inst->opcode == OP_STORE && type_is_pointer(m, operand_type(m, inst, 0)),
                      "a store of a pointer");
        require_shape(
            use, node_size(node) && all_operands(m, node, is_capture_word),
            "some of \"address\", \"address_is_null\", \"provenance\" and \"read_provenance\"");
        break;
    case ATTACH_MEMPROF:
    case ATTACH_CALLSITE:
    case ATTACH_CALLEE_TYPE:
    case ATTACH_ALLOC_TOKEN:
        check_call_kind(use);
        break;
    case ATTACH_ASSIGN_ID:
        use->v->uses.debug_info = true;
        break;
    default:
        break;
    }
}

void check_attachments(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    FOR_SPAN (i, inst->attachments) {
        const Attachment *attachment = &m->attachments.items[i];
        Use use = {v, m, inst, attachment, value_node(m, attachment->node)};
        if (!use.node || use.node->flags & NODE_TAINTED)
            continue;
        check_attachment(&use);
        /* Only !llvm.loop may lead to the locations in a loop's node. */
        v->saw_suspect_node |=
            attachment->kind != ATTACH_LOOP && node_child(m, use.node, 0) == use.node;
        if (follows_llvm_23(v))
            check_llvm_23_kind(&use);
    }
}
