/* Gives each call of an undeclared intrinsic the declaration that its type asks for. LLVM takes the
 * names in sorted order, and the calls of each from the last to the first. */
#include "parser/upgrade/undeclared.h"
#include "ir/findings/nearest.h"
#include "ir/print/describe.h"
#include "parser/upgrade/rewriter.h"
#include "parser/upgrade/verdict.h"

static void report_undeclared(Upgrader *u, const Global *slot, const char *why) {
    Text name = name_text(u->m, slot->name);
    unsigned release = intrinsic_upgrade_release(u->m);
    Diagnostic *finding = diagnostics_add(
        u->diagnostics, slot->loc, RULE_UNDEFINED_NAME, "%s is not declared, and %s",
        describe_name(u->diagnostics, u->m, '@', slot->name), why);
    if (intrinsic_find(name, release).id || !u->searches_left)
        return;
    u->searches_left--;
    Text nearest = intrinsic_nearest(name, release);
    if (nearest.size) {
        const char *meant = diagnostics_fragment(u->diagnostics, nearest);
        diagnostic_help(finding, "did you mean 'llvm.%s'?", meant);
        intrinsic_offer_guess(finding, slot->loc, name, nearest);
    }
}

/* For a name that the release takes for an outside function. */
static void report_unknown(Upgrader *u, const Global *slot) {
    Text name = name_text(u->m, slot->name);
    unsigned first = intrinsic_name_releases(name).first;
    if (first > dialect_release(u->m->dialect))
        diagnostics_add(u->diagnostics, slot->loc, RULE_LLVM_VERSION,
                        "%s is not declared, and is an intrinsic only since LLVM %u",
                        diagnostics_fragment(u->diagnostics, name), first);
    else
        report_undeclared(u, slot, "is no intrinsic that LLVM knows");
}

/* Without --llvm, a name that only the alternate release knows is evidence for it. */
static void leave_evidence(Upgrader *u, const Written *written, Loc loc) {
    Dialect dialect = u->m->dialect;
    if (dialect_is_open(dialect) && dialect_release(dialect) != RELEASE_DEFAULT &&
        intrinsic_name_releases(written->name).first > RELEASE_DEFAULT && !written->rewrite)
        dialect_report(dialect, intrinsic_name_releases(written->name), u->diagnostics, loc,
                       diagnostics_fragment(u->diagnostics, written->name), NULL);
}

static TypeId called_type(const Module *m, uint32_t call) {
    return inst_call(m, &m->insts.items[call])->function_type;
}

static void declare_for_call(Upgrader *u, Global slot, const Written *written, Value call) {
    Module *m = u->m;
    const Inst inst = *value_inst(m, call);
    slot.loc = inst_operand_loc(m, &inst, 0);
    slot.value_type = written->type;
    if (written->rewrite && text_starts_with(written->name, "llvm.lifetime."))
        rewrite_declaration(u, written->rewrite, &slot);
    if (written->rewrite && rewrite_call(u, written->rewrite, call, &slot))
        return;
    TypeId plain =
        inst.opcode == OP_CALL ? with_plain_result(m, written->intrinsic, written->type) : NO_TYPE;
    bool is_reassembled = plain.id && !type_suits(m, written->intrinsic, written->type);
    Value function =
        declaration_for(u, written->name, is_reassembled ? plain : written->type, &slot);
    m->operands.items[inst.operands.first] = function;
    if (is_reassembled)
        rewrite_struct_call(u, call, plain);
    if (written->is_foreign)
        record_of(u, function)->flags |= GLOBAL_NOT_IN_RELEASE;
    if (written->rewrite || written->is_retired) {
        record_of(u, function)->intrinsic = (IntrinsicId){0};
        record_of(u, function)->flags |= GLOBAL_RETIRED;
    }
}

static void declare_for_calls(Upgrader *u, Value slot) {
    Global record = *record_of(u, slot);
    Written written = {.type = NO_TYPE};
    edit_remove_global(&u->edit, slot);
    for (uint32_t at = first_call(u, slot); at; at = u->next_call[at]) {
        if (written.type.id != called_type(u->m, at).id) {
            written = written_intrinsic(u->m, name_text(u->m, record.name), called_type(u->m, at));
            if (form_is_in_doubt(u->m, &written))
                report_form(u, &written, inst_operand_loc(u->m, &u->m->insts.items[at], 0));
        }
        declare_for_call(u, record, &written, value_make(VALUE_INST, at));
    }
}

static bool is_known(const Module *m, const Written *written) {
    if (dialect_has(m->dialect, FEATURE_UNDECLARED_UNKNOWN))
        return true;
    return (written->intrinsic.id && !written->is_foreign) || written->rewrite ||
           written->is_retired;
}

/* For a release that wants them: the declarations that are missing, and the first error about one.
 * Its fix adds them all, since they go to one place. */
typedef struct {
    Buffer text;
    uint32_t first_error;
} Missing;

static void note_missing(Upgrader *u, Missing *missing, Name name, TypeId type) {
    const Module *m = u->m;
    const Type *function = type_get(m, type);
    if (!missing->text.size)
        missing->first_error = u->diagnostics->list.count - 1;
    buffer_format(&missing->text, "declare %s %s(",
                  describe_type(u->diagnostics, m, function->element),
                  describe_name(u->diagnostics, m, '@', name));
    for (uint32_t i = 0; i < function->members.count; i++)
        buffer_format(&missing->text, "%s%s", i ? ", " : "",
                      describe_type(u->diagnostics, m, type_member(m, function, i)));
    if (function->flags & TYPE_VARARG)
        buffer_add(&missing->text, function->members.count ? ", ..." : "...");
    buffer_add(&missing->text, ")\n");
}

static void offer_missing(Upgrader *u, Missing *missing) {
    const Source *source = u->m->source;
    if (missing->text.size)
        fix_edit(diagnostic_fix(&u->diagnostics->list.items[missing->first_error],
                                "declare the intrinsics that are called"),
                 SPLICE_REPLACE, place_range(source->size, source->size), "%s%s",
                 text_ends_with(source_whole(source), "\n") ? "" : "\n",
                 buffer_string(&missing->text));
    buffer_free(&missing->text);
}

/* `mentions` is how many operands name the slot. */
static void resolve_slot(Upgrader *u, Value slot, uint32_t mentions, bool had_errors,
                         Missing *missing) {
    Module *m = u->m;
    Global record = *record_of(u, slot);
    uint32_t calls = 0, first = 0;
    for (uint32_t at = first_call(u, slot); at; at = u->next_call[at]) {
        first = at;
        calls++;
    }
    Written written = {.type = NO_TYPE};
    if (calls)
        written = written_intrinsic(m, name_text(m, record.name), called_type(m, first));
    if (calls && !is_known(m, &written)) {
        report_unknown(u, &record);
    } else if (calls != mentions || (!calls && had_errors)) {
        /* After another error, the call may be one that was too broken to count. */
        if (!had_errors)
            report_undeclared(u, &record, "without a declaration an intrinsic can only be called");
    } else {
        bool may_stay_undeclared = dialect_require(m->dialect, FEATURE_UNDECLARED_INTRINSIC,
                                                   u->diagnostics, place_token(record.loc));
        if (calls && !may_stay_undeclared)
            note_missing(u, missing, record.name, called_type(m, first));
        if (calls)
            leave_evidence(u, &written, record.loc);
        declare_for_calls(u, slot);
    }
}

static bool is_slot(const Module *m, Value value) {
    const Global *global = value_global(m, value);
    return global && global->flags & GLOBAL_IMPLICIT;
}

/* A mention in metadata is no use to LLVM, which drops it: see print/upgrades/undeclared.ll. */
static void drop_mentions_in_metadata(Module *m) {
    for (uint32_t i = 1; i < m->nodes.count; i++) {
        Node *node = &m->nodes.items[i];
        FOR_SPAN (at, node->operands) {
            Value *operand = &m->node_operands.items[at];
            if (!is_slot(m, *operand))
                continue;
            bool wraps = node_is_inline(node);
            *operand = wraps ? constant_simple(m, CONST_POISON, value_type(m, *operand)) : NO_VALUE;
            node->flags |= wraps ? 0 : NODE_DISTINCT;
        }
    }
}

static void count_mention(const Module *m, Map *mentions, Value value) {
    if (is_slot(m, value))
        ++*map_at(mentions, value.id);
}

static void count_mentions(Module *m, Map *mentions) {
    for (uint32_t i = 1; i < m->insts.count; i++) {
        FOR_SPAN (at, m->insts.items[i].operands) {
            Value *operand = &m->operands.items[at];
            if (is_slot(m, *operand) && opcode_is_record(m->insts.items[i].opcode))
                *operand = constant_simple(m, CONST_POISON, value_type(m, *operand));
            count_mention(m, mentions, *operand);
        }
    }
    for (uint32_t i = 0; i < m->constant_operands.count; i++)
        count_mention(m, mentions, m->constant_operands.items[i]);
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *global = &m->globals.items[i];
        const Value held[] = {global->value, global->prefix, global->prologue, global->personality};
        for (size_t at = 0; at < COUNT_OF(held); at++)
            count_mention(m, mentions, held[at]);
    }
    for (uint32_t i = 0; i < m->use_list_orders.count; i++)
        count_mention(m, mentions, m->use_list_orders.items[i].value);
}

static int by_name(const void *left, const void *right, void *module) {
    Text a = name_text(module, value_name(module, *(const Value *)left)),
         b = name_text(module, value_name(module, *(const Value *)right));
    int order = memcmp(a.bytes, b.bytes, a.size < b.size ? a.size : b.size);
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

void declare_undeclared(Upgrader *u) {
    Module *m = u->m;
    ValueVector slots = {0};
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].flags & GLOBAL_IMPLICIT)
            vector_push(&slots, value_make(VALUE_GLOBAL, i));
    if (!slots.count)
        return;
    Map mentions = {0};
    Missing missing = {0};
    bool had_errors = diagnostics_count(u->diagnostics, SEVERITY_ERROR);
    drop_mentions_in_metadata(m);
    count_mentions(m, &mentions);
    qsort_r(slots.items, slots.count, sizeof *slots.items, by_name, m);
    /* No slot keeps a name that a declaration will need. */
    for (uint32_t i = 0; i < slots.count; i++) {
        Name name = record_of(u, slots.items[i])->name;
        if (global_find(m, name_text(m, name)).id == slots.items[i].id)
            m->global_by_name.items[name.id] = NO_VALUE;
    }
    for (uint32_t i = 0; i < slots.count; i++)
        resolve_slot(u, slots.items[i], map_get(&mentions, slots.items[i].id), had_errors,
                     &missing);
    offer_missing(u, &missing);
    vector_free(&slots);
    map_free(&mentions);
}
