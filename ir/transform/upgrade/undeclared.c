/* Gives each call of an undeclared intrinsic the declaration that its type asks for. LLVM takes the
 * names in sorted order, and the calls of each from the last to the first. */
#include "ir/print/describe.h"
#include "ir/transform/upgrade/rewrites.h"
#include "ir/uses.h"

static void report_undeclared(Upgrader *u, const Global *slot, const char *why) {
    Text name = name_text(u->m, slot->name);
    unsigned release = u->m->release;
    Diagnostic *diagnostic = diagnostics_add(
        u->diagnostics, slot->loc, RULE_UNDEFINED_NAME, "%s is not declared, and %s",
        describe_name(u->diagnostics, u->m, '@', slot->name), why);
    if (intrinsic_find(name, release).id || !u->searches_left)
        return;
    u->searches_left--;
    Text nearest = intrinsic_nearest(name, release);
    if (nearest.size) {
        const char *meant = diagnostics_fragment(u->diagnostics, nearest);
        diagnostic_help(diagnostic, "did you mean 'llvm.%s'?", meant);
        intrinsic_offer_guess(diagnostic, slot->loc, name, nearest);
    }
}

/* For a name that the release takes for an external function. */
static void report_unknown(Upgrader *u, const Global *slot) {
    Text name = name_text(u->m, slot->name);
    unsigned first = intrinsic_name_releases(name).first;
    if (first > u->m->release)
        diagnostics_add(u->diagnostics, slot->loc, RULE_LLVM_VERSION,
                        "%s is not declared, and is an intrinsic only since LLVM %u",
                        diagnostics_fragment(u->diagnostics, name), first);
    else
        report_undeclared(u, slot, "is no intrinsic that LLVM knows");
}

static TypeId called_type(const Module *m, uint32_t call) {
    return inst_call(m, &m->insts.items[call])->function_type;
}

static void declare_for_call(Upgrader *u, Global slot, const IntrinsicForm *written, Value call) {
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
    if (written->intrinsic.id && !type_suits(m, written->intrinsic, written->type))
        m->built_otherwise |= releases_that_differ(m, written);
    Value function =
        declaration_for(u, written->name, is_reassembled ? plain : written->type, &slot);
    set_operand(m, call, 0, function);
    if (is_reassembled)
        rewrite_struct_call(u, call, function);
    if (written->rewrite || written->is_removed) {
        global_to_edit(u->m, function)->intrinsic = (IntrinsicId){0};
        global_to_edit(u->m, function)->flags |= GLOBAL_REMOVED_INTRINSIC;
    }
}

static void declare_for_calls(Upgrader *u, Value slot) {
    Global record = *global_to_edit(u->m, slot);
    IntrinsicForm written = {.type = NO_TYPE};
    edit_remove_global(&u->edit, slot);
    for (uint32_t at = first_call(u, slot); at; at = u->next_call[at]) {
        if (written.type.id != called_type(u->m, at).id)
            written = intrinsic_form(u->m, name_text(u->m, record.name), called_type(u->m, at));
        declare_for_call(u, record, &written, value_make(VALUE_INST, at));
    }
}

static bool is_known(const Module *m, const IntrinsicForm *written) {
    if (release_has(m->release, FEATURE_UNDECLARED_UNKNOWN))
        return true;
    return written->intrinsic.id || written->rewrite || written->is_removed;
}

static bool is_outdated(Module *m, const IntrinsicForm *written) {
    return !type_suits(m, written->intrinsic, written->type) &&
           (written->rewrite || written->is_removed ||
            with_plain_result(m, written->intrinsic, written->type).id);
}

/* Some releases declare a name only once, and some declare no outdated form. */
static void check_undeclared_calls(Upgrader *u, Value slot) {
    Module *m = u->m;
    const Global record = *global_to_edit(m, slot);
    TypeId previous = NO_TYPE;
    for (uint32_t at = first_call(u, slot); at; at = u->next_call[at]) {
        TypeId type = called_type(m, at);
        if (type.id == previous.id)
            continue;
        if (previous.id && !release_require(m, FEATURE_UNDECLARED_OVERLOADS, u->diagnostics,
                                            range_token(record.loc)))
            return;
        previous = type;
        if (!release_has(m->release, FEATURE_UNDECLARED_NOT_UPGRADED))
            continue;
        IntrinsicForm written = intrinsic_form(m, name_text(m, record.name), type);
        if (is_outdated(m, &written)) {
            diagnostics_add(
                u->diagnostics, record.loc, RULE_LLVM_VERSION,
                "%s is not declared, and LLVM %u upgrades this outdated intrinsic only if it is",
                describe_name(u->diagnostics, m, '@', record.name), m->release)
                ->differing = ~release_set_of(feature_releases(FEATURE_UNDECLARED_NOT_UPGRADED));
            return;
        }
    }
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
    size_t start = missing->text.size;
    if (!start)
        missing->first_error = u->diagnostics->list.count - 1;
    buffer_format(&missing->text, "declare %s %s(",
                  describe_type(u->diagnostics, m, function->element),
                  describe_name(u->diagnostics, m, '@', name));
    for (uint32_t i = 0; i < function->members.count; i++)
        buffer_format(&missing->text, "%s%s", i ? ", " : "",
                      describe_type(u->diagnostics, m, type_member(m, function, i)));
    /* A long name or type is clipped, and would declare something else. */
    if (text_contains(text_drop(buffer_text(&missing->text), start), "...")) {
        missing->text.size = start;
        return;
    }
    if (function->flags & TYPE_VARARG)
        buffer_add(&missing->text, function->members.count ? ", ..." : "...");
    buffer_add(&missing->text, ")\n");
}

static void offer_missing(Upgrader *u, Missing *missing) {
    const Source *source = u->m->source;
    if (missing->text.size)
        fix_edit(diagnostic_fix(&u->diagnostics->list.items[missing->first_error],
                                "declare the intrinsics that are called"),
                 SPLICE_REPLACE, range_between(source->size, source->size), "%s%s",
                 text_ends_with(source_whole(source), "\n") ? "" : "\n",
                 buffer_string(&missing->text));
    buffer_free(&missing->text);
}

/* `mentions` is how many operands name the slot. */
static void resolve_slot(Upgrader *u, Value slot, uint32_t mentions, bool had_errors,
                         Missing *missing) {
    Module *m = u->m;
    Global record = *global_to_edit(u->m, slot);
    uint32_t calls = 0, first = 0;
    for (uint32_t at = first_call(u, slot); at; at = u->next_call[at]) {
        first = at;
        calls++;
    }
    IntrinsicForm written = {.type = NO_TYPE};
    if (calls)
        written = intrinsic_form(m, name_text(m, record.name), called_type(m, first));
    if (calls && !is_known(m, &written)) {
        report_unknown(u, &record);
        vector_last(&u->diagnostics->list).differing =
            releases_that_differ(m, &written) |
            release_set_of(feature_releases(FEATURE_UNDECLARED_UNKNOWN));
    } else if (calls != mentions || (!calls && had_errors)) {
        /* After another error, the call may be one that was too broken to count. */
        if (!had_errors)
            report_undeclared(u, &record, "without a declaration an intrinsic can only be called");
    } else {
        bool may_stay_undeclared = release_require(m, FEATURE_UNDECLARED_INTRINSIC, u->diagnostics,
                                                   range_token(record.loc));
        if (calls && !may_stay_undeclared)
            note_missing(u, missing, record.name, called_type(m, first));
        else
            check_undeclared_calls(u, slot);
        if (calls)
            declare_for_calls(u, slot);
    }
}

typedef struct {
    Module *m;
    Map counts; /* by Value */
} Mentions;

/* LLVM does not count a mention in metadata, and drops it: see print/upgrades/undeclared.ll. */
static void count_mention(Use use, void *context) {
    Mentions *mentions = context;
    Module *m = mentions->m;
    const Global *slot = value_global(m, *use.operand);
    if (!slot || !(slot->flags & GLOBAL_IMPLICIT))
        return;
    const Node *node = value_node(m, use.user);
    const Inst *inst = value_inst(m, use.user);
    if (node && !node_is_inline(node)) {
        *use.operand = NO_VALUE;
        m->nodes.items[value_index(use.user)].flags |= NODE_DISTINCT;
    } else if (node || (inst && opcode_is_record(inst->opcode))) {
        *use.operand = constant_simple(m, CONST_POISON, slot->type);
    } else {
        ++*map_at(&mentions->counts, use.operand->id);
    }
}

static int by_name(const void *left, const void *right, void *module) {
    Text a = name_text(module, value_name(module, *(const Value *)left)),
         b = name_text(module, value_name(module, *(const Value *)right));
    return text_compare(a, b);
}

void declare_undeclared(Upgrader *u) {
    Module *m = u->m;
    ValueVector slots = {0};
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].flags & GLOBAL_IMPLICIT)
            vector_push(&slots, value_make(VALUE_GLOBAL, i));
    if (!slots.count)
        return;
    Mentions mentions = {.m = m};
    Missing missing = {0};
    bool had_errors = diagnostics_count(u->diagnostics, SEVERITY_ERROR);
    module_visit_uses(m, USES_ANYWHERE & ~USES_IN_ATTACHMENTS, count_mention, &mentions);
    sort_items_with(slots.items, slots.count, sizeof *slots.items, by_name, m);
    /* No slot keeps a name that a declaration will need. */
    for (uint32_t i = 0; i < slots.count; i++) {
        Name name = global_to_edit(u->m, slots.items[i])->name;
        if (global_find(m, name_text(m, name)).id == slots.items[i].id)
            m->global_by_name.items[name.id] = NO_VALUE;
    }
    for (uint32_t i = 0; i < slots.count; i++)
        resolve_slot(u, slots.items[i], map_get(&mentions.counts, slots.items[i].id), had_errors,
                     &missing);
    offer_missing(u, &missing);
    vector_free(&slots);
    map_free(&mentions.counts);
}
