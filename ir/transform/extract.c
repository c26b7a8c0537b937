/* Marks what the selected functions lead to, and removes everything else. The lists of the module,
 * such as @llvm.used and a compile unit's enums, keep nothing alive: they lose the entries that are
 * about something which is gone. Linkages change as they do in llvm-extract. */
#include "ir/transform/extract.h"

#include "ir/builder.h"
#include "ir/uses.h"

typedef enum { UNUSED, USED, DEFINED, SELECTED } Need; /* only a global goes past USED */

/* A list that was taken from a compile unit until it is known which entries are needed. */
typedef struct {
    Value unit, list;
    uint32_t field;
} UnitList;

typedef struct {
    Module *m;
    Edit edit;
    Map needs;           /* by Value */
    Map seen_histories;  /* by Value */
    bool *holds_label;   /* by constant: it contains the address of a selected function's block */
    ValueVector pending; /* marked, but not yet followed */
    VECTOR(UnitList) unit_lists;
    bool has_inline_asm;
} Extractor;

bool global_can_be_extracted(const Module *m, const Global *global) {
    return global->kind != GLOBAL_VARIABLE && !global_is_declaration(global) &&
           type_kind(m, global->value_type) == TYPE_FUNCTION;
}

/* Marking */

static Need need_of(const Extractor *x, Value value) {
    return (Need)map_get(&x->needs, value.id);
}

/* A table for computed gotos must go on taking its addresses, and annotations are read by LLVM. */
static bool needs_initializer(const Extractor *x, const Global *variable) {
    return variable->kind == GLOBAL_VARIABLE &&
           ((value_constant(x->m, variable->value) &&
             x->holds_label[value_index(variable->value)]) ||
            text_is(string_get(x->m, variable->section), "llvm.metadata"));
}

/* The function that gives llvm.speculative.load its size must be defined, and local. */
static bool is_oracle(const Module *m, const Global *global) {
    return global->kind == GLOBAL_FUNCTION && !release_has(m->release, FEATURE_UNCHECKED_ORACLE) &&
           attr_set_find_string(m, global_attrs(m, global), "oracle-function");
}

static void mark(Extractor *x, Value value, Need need) {
    const Global *global = value_global(x->m, value);
    if (!value.id || value_is_local(value) || md_is_number(value))
        return;
    if (global &&
        (global_is_declaration(global) || needs_initializer(x, global) || is_oracle(x->m, global)))
        need = MAX(need, DEFINED); /* it stays as it is */
    uint32_t *known = map_at(&x->needs, value.id);
    if (*known >= need)
        return;
    *known = need;
    if (!global || need >= DEFINED)
        vector_push(&x->pending, value);
}

static void mark_use(Use use, void *context) {
    mark(context, *use.operand, USED);
}

/* Some intrinsics look into the definition of a global that they are given. A fragment has only
 * their names. */
static void mark_inspected_arguments(Extractor *x, const Inst *call) {
    const Module *m = x->m;
    const Global *callee = value_global(m, inst_operand(m, call, 0));
    Text name = callee ? name_text(m, callee->name) : TEXT("");
    GlobalKind inspected = GLOBAL_VARIABLE;
    if (text_is(name, "llvm.localrecover"))
        inspected = GLOBAL_FUNCTION;
    else if (!text_starts_with(name, "llvm.coro.id") && !text_starts_with(name, "llvm.instrprof."))
        return;
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++) {
        Value argument = value_strip_casts(m, call_argument(m, call, i));
        if (value_global(m, argument) && value_global(m, argument)->kind == inspected)
            mark(x, argument, DEFINED);
    }
}

/* The list takes only functions, and an alias of another type would be declared as a variable. */
static void mark_inlined_aliases(Extractor *x, Value history) {
    const Module *m = x->m;
    if ((*map_at(&x->seen_histories, history.id))++)
        return;
    FOR_SPAN (i, value_node(m, history)->operands) {
        Value inlined = value_strip_casts(m, m->node_operands.items[i]);
        const Global *global = value_global(m, inlined);
        if (global && global->kind == GLOBAL_ALIAS &&
            type_kind(m, global->value_type) != TYPE_FUNCTION)
            mark(x, inlined, DEFINED);
    }
}

static void follow_global(Extractor *x, const Global *global) {
    const Module *m = x->m;
    if (global->kind == GLOBAL_ALIAS || global->kind == GLOBAL_IFUNC)
        mark(x, global->value, DEFINED);
    FOR_SPAN (i, global->insts) {
        const Inst *inst = &m->insts.items[i];
        value_visit_operands(m, inst_value(m, inst), USES_ANYWHERE, mark_use, x);
        if (opcode_is_call(inst->opcode))
            mark_inspected_arguments(x, inst);
        const Attachment *history = attachment_find(m, inst->attachments, ATTACH_INLINE_HISTORY);
        if (history)
            mark_inlined_aliases(x, history->node);
    }
}

/* The mark DEFINED passes through the constants of an aliasee. */
static void follow_constant(Extractor *x, const Constant *constant, Need need) {
    x->has_inline_asm |= constant->kind == CONST_INLINE_ASM;
    for (uint32_t i = 0; i < constant_operand_count(constant); i++)
        mark(x, constant_operand(x->m, constant, i),
             constant->kind == CONST_BLOCKADDRESS ? DEFINED : need);
}

static void detach_unit_lists(Extractor *x, Value unit) {
    for (uint32_t field = DI_UNIT_ENUMS; field <= DI_UNIT_MACROS; field++) {
        Value list = node_operand(x->m, value_node(x->m, unit), field);
        if (!md_node_of(x->m, list, MD_TUPLE))
            continue;
        vector_push(&x->unit_lists, (UnitList){unit, list, field});
        node_set_operand(x->m, unit, field, NO_VALUE);
    }
}

static void follow_pending(Extractor *x) {
    const Module *m = x->m;
    while (x->pending.count) {
        Value value = vector_pop(&x->pending);
        if (md_node_of(m, value, MD_UNIT))
            detach_unit_lists(x, value);
        if (value_global(m, value))
            follow_global(x, value_global(m, value));
        if (value_constant(m, value))
            follow_constant(x, value_constant(m, value), need_of(x, value));
        value_visit_operands(m, value, USES_ANYWHERE & ~USES_IN_CONSTANTS, mark_use, x);
    }
}

static void find_labels(Extractor *x) {
    const Module *m = x->m;
    for (uint32_t id = 1; id < m->constants.count; id++) {
        const Constant *constant = &m->constants.items[id];
        for (uint32_t i = 0; i < constant_operand_count(constant); i++) {
            Value part = constant_operand(m, constant, i);
            x->holds_label[id] |= value_constant(m, part) ? x->holds_label[value_index(part)]
                                                          : constant->kind == CONST_BLOCKADDRESS &&
                                                                need_of(x, part) == SELECTED;
        }
    }
}

/* Lists */

typedef bool EntryTest(Extractor *x, Value entry);

/* Drops the entries that fail the test, and marks the others. */
static void filter_entries(Extractor *x, ValueVector *entries, EntryTest *is_needed) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entries->count; i++)
        if (is_needed(x, entries->items[i]))
            entries->items[kept++] = entries->items[i];
    entries->count = kept;
    for (uint32_t i = 0; i < kept; i++)
        mark(x, entries->items[i], USED);
}

/* None if no entry is left. */
static Value filter_tuple(Extractor *x, Value tuple, EntryTest *is_needed) {
    Module *m = x->m;
    Node old = *value_node(m, tuple);
    ValueVector entries = {0};
    (void)vector_append(&entries, m->node_operands.items + old.operands.first, old.operands.count);
    filter_entries(x, &entries, is_needed);
    if (entries.count < old.operands.count)
        tuple = node_intern(m, MD_TUPLE, entries.items, entries.count, old.loc);
    tuple = entries.count ? tuple : NO_VALUE;
    vector_free(&entries);
    return tuple;
}

/* An entry of @llvm.used, @llvm.global_ctors and their like is about the first global in it. */
static bool is_about_definition(Extractor *x, Value entry) {
    const Module *m = x->m;
    const Constant *fields = value_constant(m, entry);
    uint32_t count = constant_is(m, entry, CONST_AGGREGATE) ? fields->operands.count : 0;
    Value subject = value_strip_casts(m, entry);
    for (uint32_t i = 0; i < count && !value_global(m, subject); i++)
        subject = value_strip_casts(m, constant_operand(m, fields, i));
    return value_global(m, subject) && need_of(x, subject) >= DEFINED;
}

static void filter_special_array(Extractor *x, Value global) {
    Module *m = x->m;
    Global *array = global_to_edit(m, global);
    if (array->linkage != LINKAGE_APPENDING || need_of(x, global) ||
        !text_starts_with(name_text(m, array->name), "llvm.") ||
        !constant_is(m, array->value, CONST_AGGREGATE) ||
        type_kind(m, array->value_type) != TYPE_ARRAY)
        return;
    Span old = value_constant(m, array->value)->operands;
    ValueVector entries = {0};
    (void)vector_append(&entries, m->constant_operands.items + old.first, old.count);
    filter_entries(x, &entries, is_about_definition);
    if (entries.count) {
        array->value_type = type_array(m, type_get(m, array->value_type)->element, entries.count);
        array->type = type_pointer_to(m, array->value_type, type_address_space(m, array->type));
        array->value = constant_aggregate(m, array->value_type, entries.items, entries.count);
        *map_at(&x->needs, global.id) = DEFINED;
        vector_push(&x->pending, global);
    }
    vector_free(&entries);
}

static bool is_used(Extractor *x, Value entry) {
    return need_of(x, entry);
}

static bool names_no_unused_global(Extractor *x, Value entry) {
    const Node *tuple = md_node_of(x->m, entry, MD_TUPLE);
    for (uint32_t i = 0; tuple && i < tuple->operands.count; i++) {
        Value operand = value_strip_casts(x->m, node_operand(x->m, tuple, i));
        if (value_global(x->m, operand) && !need_of(x, operand))
            return false;
    }
    return true;
}

/* A block's probe holds the GUID, and an inlined call's probe leads to the name. */
static bool describes_used_probes(Extractor *x, Value entry) {
    enum { GUID, HASH, NAME };
    const Node *descriptor = value_node(x->m, entry);
    return descriptor && (need_of(x, node_operand(x->m, descriptor, GUID)) ||
                          need_of(x, node_operand(x->m, descriptor, NAME)));
}

/* Only the unit lists a function's static variables and imports, up to some release. */
static bool is_used_or_local(Extractor *x, Value entry) {
    const Module *m = x->m;
    Value scope = value_node(m, entry) ? node_scope(m, value_node(m, entry)) : NO_VALUE;
    bool is_local = md_is_block(m, scope) || md_node_of(m, scope, MD_SUBPROGRAM);
    return need_of(x, entry) || (is_local && need_of(x, scope));
}

static void filter_call_graph(Extractor *x, Value *flag) {
    Module *m = x->m;
    const Node *old = md_node_of(m, *flag, MD_TUPLE);
    if (!old || !text_is(md_text(m, node_operand(m, old, MODULE_FLAG_KEY)), "CG Profile") ||
        !md_node_of(m, node_operand(m, old, MODULE_FLAG_VALUE), MD_TUPLE))
        return;
    Loc loc = old->loc;
    Value parts[MODULE_FLAG_SIZE];
    for (uint32_t i = 0; i < MODULE_FLAG_SIZE; i++)
        parts[i] = node_operand(m, old, i);
    Value edges = filter_tuple(x, parts[MODULE_FLAG_VALUE], names_no_unused_global);
    parts[MODULE_FLAG_VALUE] = edges.id ? edges : node_intern(m, MD_TUPLE, parts, 0, loc);
    *flag = node_intern(m, MD_TUPLE, parts, MODULE_FLAG_SIZE, loc);
}

static bool is_anything(Extractor *x, Value entry) {
    (void)x;
    return entry.id;
}

static void filter_named_metadata(Extractor *x, NamedMetadata *list, EntryTest *is_needed) {
    bool had_entries = list->nodes.count;
    filter_entries(x, &list->nodes, is_needed);
    if (had_entries && !list->nodes.count)
        edit_remove_named_metadata(&x->edit, list);
}

static void filter_metadata(Extractor *x) {
    Module *m = x->m;
    NamedMetadata *units = named_metadata_find(m, TEXT("llvm.dbg.cu"));
    for (uint32_t i = 0; i < m->named_metadata.count; i++) {
        NamedMetadata *list = &m->named_metadata.items[i];
        Text name = string_get(m, list->name);
        bool is_flags = text_is(name, "llvm.module.flags");
        for (uint32_t k = 0; is_flags && k < list->nodes.count; k++)
            filter_call_graph(x, &list->nodes.items[k]);
        if (text_is(name, "llvm.pseudo_probe_desc"))
            filter_named_metadata(x, list, describes_used_probes);
        else if (list != units)
            filter_named_metadata(x, list, is_flags ? is_anything : names_no_unused_global);
    }
    follow_pending(x);
    Map filtered = {0}; /* units may share a list */
    for (uint32_t i = 0; i < x->unit_lists.count; i++) {
        UnitList taken = x->unit_lists.items[i];
        uint32_t *known = map_at(&filtered, taken.list.id);
        if (!*known)
            *known = filter_tuple(x, taken.list, is_used_or_local).id + 1;
        node_set_operand(m, taken.unit, taken.field, (Value){*known - 1});
        follow_pending(x);
    }
    map_free(&filtered);
    if (units)
        filter_named_metadata(x, units, is_used);
}

/* Globals */

static void make_external(Global *global) {
    if (global_is_local(global))
        global->visibility = VISIBILITY_HIDDEN;
    global->linkage = LINKAGE_EXTERNAL;
}

/* So that the optimiser does not delete it for having no caller. */
static void make_lasting(Global *global) {
    if (global_is_local(global))
        make_external(global);
    else if (global->linkage == LINKAGE_LINKONCE)
        global->linkage = LINKAGE_WEAK;
    else if (global->linkage == LINKAGE_LINKONCE_ODR)
        global->linkage = LINKAGE_WEAK_ODR;
}

/* An alias is called as its aliasee is. */
static void declare_indirect_symbol(Module *m, Global *symbol) {
    const Type *type = type_get(m, symbol->value_type);
    const Global *aliasee = value_function(m, value_strip_casts(m, symbol->value));
    if (type->kind != TYPE_FUNCTION) {
        symbol->kind = GLOBAL_VARIABLE;
        return;
    }
    if (symbol->kind == GLOBAL_ALIAS && aliasee &&
        aliasee->value_type.id == symbol->value_type.id) {
        symbol->convention = aliasee->convention;
        symbol->attrs = symbol->written_attrs = aliasee->attrs;
    }
    symbol->kind = GLOBAL_FUNCTION;
    symbol->tls_model = 0;
    symbol->arguments = (Span){m->arguments.count, type->members.count};
    for (uint32_t i = 0; i < type->members.count; i++)
        module_append_argument(m, type_member(m, type, i), symbol->loc);
}

static void make_declaration(Extractor *x, Value value) {
    Global *global = global_to_edit(x->m, value);
    edit_remove_body(&x->edit, value);
    if (global->kind == GLOBAL_ALIAS || global->kind == GLOBAL_IFUNC)
        declare_indirect_symbol(x->m, global);
    make_external(global);
    global->comdat = (ComdatId){0};
    global->attachments.count = 0;
    memset(global->operands, 0, sizeof global->operands);
}

/* COFF cannot have a comdat without the definition that it is named after. */
static void leave_keyless_comdat(const Extractor *x, Global *global) {
    const Module *m = x->m;
    Value key = global_find(m, string_get(m, m->comdats.items[global->comdat.id].name));
    if (key.id && need_of(x, key) < DEFINED)
        global->comdat = (ComdatId){0};
}

/* What stands for a value that nothing uses any more. */
static Value no_use(Module *m) {
    return constant_simple(m, CONST_POISON, TYPE_OF(TYPE_VOID));
}

static void cut_globals(Extractor *x) {
    Module *m = x->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value value = m->global_order.items[i];
        Global *global = global_to_edit(m, value);
        if (global->comdat.id)
            leave_keyless_comdat(x, global);
        if (need_of(x, value) == USED)
            make_declaration(x, value);
        else if (need_of(x, value) == SELECTED && !is_oracle(m, global))
            make_lasting(global);
    }
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value value = m->global_order.items[i];
        /* A record that was a call does not name its callee. */
        if (need_of(x, value) || text_starts_with(name_text(m, value_name(m, value)), "llvm.dbg."))
            continue;
        edit_replace_uses(&x->edit, value, no_use(m));
        edit_remove_body(&x->edit, value);
        edit_remove_global(&x->edit, value);
    }
}

/* So that a later conversion does not refuse what is no longer there. An attribute may hold an
 * array of i64. */
static void cut_constants(Extractor *x) {
    Module *m = x->m;
    for (uint32_t i = 1; i < m->constants.count; i++) {
        Value value = value_make(VALUE_CONSTANT, i);
        const Constant *constant = value_constant(m, value);
        bool is_numbers = constant->kind == CONST_AGGREGATE;
        for (uint32_t k = 0; is_numbers && k < constant->operands.count; k++)
            is_numbers = constant_is_integer(m, constant_operand(m, constant, k));
        if (constant->kind >= CONST_AGGREGATE && !is_numbers && !need_of(x, value))
            edit_replace_uses(&x->edit, value, no_use(m));
    }
}

/* The other orders count uses that are gone. */
static void keep_block_orders(Extractor *x) {
    Module *m = x->m;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < m->use_list_orders.count; i++)
        if (value_block(m, m->use_list_orders.items[i].value))
            m->use_list_orders.items[kept++] = m->use_list_orders.items[i];
    m->use_list_orders.count = kept;
}

void extract_functions(Module *m, const ValueVector *selected) {
    Extractor x = {.m = m, .edit = {.m = m}};
    x.holds_label = memory_zeroed(m->constants.count, sizeof *x.holds_label);
    for (uint32_t i = 0; i < selected->count; i++)
        mark(&x, selected->items[i], SELECTED);
    find_labels(&x);
    follow_pending(&x);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        filter_special_array(&x, m->global_order.items[i]);
    follow_pending(&x);
    filter_metadata(&x);
    cut_globals(&x);
    cut_constants(&x);
    keep_block_orders(&x);
    m->summary.count = m->summary_items.count = 0;
    while (m->assembly.count && !x.has_inline_asm) /* which may use its macros and labels */
        buffer_free(&vector_pop(&m->assembly).code);
    edit_release_all_nodes(&x.edit);
    edit_commit(&x.edit);
    map_free(&x.needs);
    map_free(&x.seen_histories);
    free(x.holds_label);
    vector_free(&x.pending);
    vector_free(&x.unit_lists);
}
