/* Intrinsics. A release takes one that it does not know for an external function, so each is either
 * known to it with its signature, or is rewritten by a row of calls.def, or is refused. */
#include "ir/intrinsics/removed.h"
#include "ir/transform/convert/calls/rewrites.h"

typedef struct {
    Step step;
    Rewrite *rewrite;
    uint32_t detail;
} CallRow;

static const CallRow call_rows[] = {
#define CALL(id, intrinsic, action, row, rewrite, detail, becomes)                                 \
    {STEP_CALL_##id, rewrite, detail},
#include "ir/transform/convert/calls/calls.def"
};

/* Each of these covers many intrinsics, and is tried after the rows of the one that is called. */
static const CallRow general_rows[] = {{STEP_X86_LANES, recast_lanes, 0},
                                       {STEP_REPLACED_INTRINSIC, apply_replacement, 0},
                                       {STEP_REPLACING_INTRINSIC, undo_replacement, 0},
                                       {STEP_ADDED_ARGUMENTS, fit_added_arguments, 0},
                                       {STEP_PREDICATED, expand_predicated, 0},
                                       {STEP_OBJC_RUNTIME, call_objc_runtime, 0}};

/* A declaration that the release does not read unchanged. */
typedef struct {
    bool is_foreign, is_refused, is_called;
    bool has_known_form; /* its type is one that some release gives the intrinsic */
    IntrinsicId intrinsic;
    Name name;
} CalleePlan;

typedef struct {
    Converter *c;
    CalleePlan *plans; /* by global */
    uint32_t count;
    bool restores; /* this pass handles the intrinsics whose older form the parser upgrades */
} Planner;

/* NULL unless `value` is such a declaration. */
static CalleePlan *plan_of(const Planner *p, Value value) {
    bool is_planned = value_kind(value) == VALUE_GLOBAL && value_index(value) < p->count &&
                      p->plans[value_index(value)].is_foreign;
    return is_planned ? &p->plans[value_index(value)] : NULL;
}

/* The module may have been read by a release that does not know the name. Of the intrinsics that
 * others take it for, the longest name counts. */
static IntrinsicId identify(const Module *m, const Global *function) {
    IntrinsicId found = function->intrinsic;
    for (unsigned release = RELEASE_OLDEST; !function->intrinsic.id && release <= RELEASE_NEWEST;
         release++) {
        IntrinsicId other = intrinsic_find(name_text(m, function->name), release);
        if (other.id && (!found.id || intrinsic_name(other).size > intrinsic_name(found).size))
            found = other;
    }
    return found;
}

/* The releases that have the intrinsic with this type. `first` is 0 if none does. */
static Releases releases_with_form(const Module *m, IntrinsicId intrinsic, TypeId type) {
    Releases releases = {0, 0};
    for (uint8_t release = RELEASE_OLDEST; intrinsic.id && release <= RELEASE_NEWEST; release++)
        if (intrinsic_fits_in(m, intrinsic, release, type))
            releases = (Releases){releases.first ? releases.first : release, release};
    return releases;
}

/* The parser upgrades the older form of an intrinsic whose row names a feature. */
static bool has_upgraded_form(const Converter *c, IntrinsicId intrinsic) {
    for (const CallRow *row = call_rows; row < call_rows + COUNT_OF(call_rows); row++)
        if (step_table[row->step].intrinsic == intrinsic.id &&
            step_table[row->step].table == TABLE_FEATURE)
            return c->applies[row->step];
    return false;
}

static bool suits_word(const Module *m, Text word, TypeId type) {
    TypeId lane = type_scalar(m, type);
    if (!text_starts_with(word, "any") || text_ends_with(word, "pointer"))
        return true;
    return (!text_contains(word, "vector") || lane.id != type.id) &&
           (!text_ends_with(word, "float") || type_is_float(lane)) &&
           (!text_ends_with(word, "int") || type_is_integer(m, lane));
}

/* LLVM mostly takes any type for `anyfloat` and similar words, and fails later. Such a call has no
 * meaning that a rewrite could keep. */
static bool has_proper_form(const Module *m, IntrinsicId intrinsic, TypeId function_type) {
    Releases releases = releases_with_form(m, intrinsic, function_type);
    if (!releases.first)
        return false;
    const Type *type = type_get(m, function_type);
    Text params = intrinsic_signature(intrinsic, releases.last);
    Text results = text_trim(text_split(&params, ':'));
    bool has_several = text_contains(results, " "), is_proper = true;
    for (uint32_t i = 0; results.size; i++)
        is_proper &= suits_word(m, text_split(&results, ' '),
                                has_several ? type_member_at(m, type->element, i) : type->element);
    params = text_trim(params);
    for (uint32_t i = 0; params.size && i < type->members.count; i++)
        is_proper &= suits_word(m, text_split(&params, ' '), type_member(m, type, i));
    return is_proper;
}

/* LLVM 16 and 17 look for the signature of any llvm.* that returns such a struct, and crash. */
static void check_external_function(Converter *c, const Global *function) {
    const Type *result = type_get(c->m, type_get(c->m, function->value_type)->element);
    if (c->applies[STEP_OUTSIDE_STRUCT] && result->kind == TYPE_STRUCT && result->flags)
        refuse(c, STEP_OUTSIDE_STRUCT, range_token(function->loc));
}

static void plan_function(Planner *p, Value value) {
    Converter *c = p->c;
    Module *m = c->m;
    const Global *function = value_global(m, value);
    IntrinsicId intrinsic = identify(m, function);
    if (has_upgraded_form(c, intrinsic) != p->restores)
        return;
    if (!intrinsic.id && !(function->flags & GLOBAL_REMOVED_INTRINSIC)) {
        check_external_function(c, function);
        return;
    }
    if (intrinsic.id && intrinsic_fits_in(m, intrinsic, c->to, function->value_type)) {
        if (!(function->flags & GLOBAL_REMOVED_INTRINSIC) || m->release != c->to)
            adopt_intrinsic(c, value, intrinsic);
        return;
    }
    /* The release then upgrades the calls by itself. */
    Text name = name_text(m, function->name);
    const RemovedIntrinsic *removed = removed_intrinsic_find(name, c->to);
    if (removed && removed_intrinsic_admits(m, removed, name, function->value_type)) {
        m->globals.items[value_index(value)].intrinsic = (IntrinsicId){0};
        m->globals.items[value_index(value)].flags |= GLOBAL_REMOVED_INTRINSIC;
        return;
    }
    p->plans[value_index(value)] =
        (CalleePlan){.is_foreign = true,
                     .has_known_form = has_proper_form(m, intrinsic, function->value_type),
                     .intrinsic = intrinsic,
                     .name = function->name};
}

static void refuse_use(Converter *c, CalleePlan *plan, Value function, Loc loc) {
    const Module *m = c->m;
    const char *name = diagnostics_fragment(
        c->diagnostics, plan->name.id ? name_text(m, plan->name) : intrinsic_name(plan->intrinsic));
    Releases releases =
        releases_with_form(m, plan->intrinsic, value_global(m, function)->value_type);
    bool is_known = plan->intrinsic.id && intrinsic_exists(plan->intrinsic, c->to);
    const char *prefix = is_known ? "this signature of " : "";
    plan->is_refused = true;
    if (releases.first > c->to)
        refuse_with(c, range_value(loc), "%s%s needs LLVM %u, and has no equivalent in LLVM %u",
                    prefix, name, releases.first, c->to);
    else if (releases.first && releases.last < c->to)
        refuse_with(c, range_value(loc),
                    "%s%s was last read by LLVM %u, and has no equivalent in LLVM %u", prefix, name,
                    releases.last, c->to);
    else
        refuse_with(c, range_value(loc),
                    "%s%s is no intrinsic of LLVM %u, and has no equivalent there", prefix, name,
                    c->to);
}

static bool rewrite_call(Converter *c, const Builder *b, const CalleePlan *plan) {
    Inst inst = *value_inst(b->m, b->before);
    ConvertedCall site = {b, c, b->m, b->before, plan->intrinsic, inst.type};
    if (!plan->has_known_form ||
        inst_call(b->m, &inst)->function_type.id != call_callee(b->m, &inst)->value_type.id)
        return false;
    for (const CallRow *row = call_rows; row < call_rows + COUNT_OF(call_rows); row++) {
        const StepInfo *info = &step_table[row->step];
        /* An invoke ends its block, and so cannot be replaced by other instructions. */
        bool may_do = inst.opcode == OP_CALL || row->rewrite == rename_call ||
                      row->rewrite == call_suspend_wrapper;
        if (info->intrinsic == plan->intrinsic.id && c->applies[row->step] && may_do &&
            row->rewrite(&site, row->detail)) {
            if (plan->name.id) /* otherwise it is part of another change */
                note_change(c, row->step, inst.loc);
            return true;
        }
    }
    for (size_t i = 0; inst.opcode == OP_CALL && i < COUNT_OF(general_rows); i++) {
        if (general_rows[i].rewrite(&site, 0)) {
            note_change(c, general_rows[i].step, inst.loc);
            return true;
        }
    }
    return false;
}

static void convert_call(const Builder *b, void *context) {
    const Inst *inst = value_inst(b->m, b->before);
    if (!opcode_is_call(inst->opcode))
        return;
    Value callee = inst_operand(b->m, inst, 0);
    Loc loc = inst_operand_loc(b->m, inst, 0);
    CalleePlan *plan = plan_of(context, callee);
    if (!plan)
        return;
    plan->is_called = true;
    Converter *c = ((const Planner *)context)->c;
    if (!rewrite_call(c, b, plan))
        refuse_use(c, plan, callee, loc);
}

/* A bundle can name an intrinsic without calling it. */
static void refuse_addresses(const Planner *p) {
    const Module *m = p->c->m;
    for (uint32_t i = 0; i < m->operands.count; i++) {
        CalleePlan *plan = plan_of(p, m->operands.items[i]);
        if (plan && !plan->is_refused)
            refuse_use(p->c, plan, m->operands.items[i], m->operand_locs.items[i]);
    }
}

static void remove_declaration(const Planner *p, Value function) {
    Converter *c = p->c;
    const CalleePlan *plan = plan_of(p, function);
    const Global *record = value_global(c->m, function);
    if (plan->is_refused) {
        c->m->globals.items[value_index(function)].attrs =
            (AttrListId){0}; /* so that its attributes raise no more errors */
        return;
    }
    /* LLVM 22's upgrade leaves a declaration that fits no release, and that nobody wrote. */
    if (!plan->is_called && plan->has_known_form && plan->name.id)
        note_change(c, STEP_UNUSED_INTRINSIC, record->loc);
    edit_remove_global(&c->edit, function);
}

/* The declaration of a scope tells a pass that copies a loop's body to copy the scope too. Without
 * it, the promise would hold across iterations. */
static void drop_declared_scopes(Converter *c) {
    Module *m = c->m;
    for (Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (!attachment_find(m, inst->attachments, ATTACH_NOALIAS))
            continue;
        Span old = inst->attachments;
        inst->attachments = (Span){m->attachments.count, old.count - 1};
        FOR_SPAN (i, old) {
            Attachment kept = m->attachments.items[i];
            if (kept.kind != ATTACH_NOALIAS)
                vector_push(&m->attachments, kept);
        }
        inst->attachments.count = m->attachments.count - inst->attachments.first;
        note_change(c, STEP_DECLARED_SCOPE, inst->loc);
    }
}

/* For the declarations from index `first` in Module.globals on. */
static void convert_calls(Converter *c, uint32_t first, bool restores) {
    Module *m = c->m;
    Planner p = {c, memory_zeroed(m->globals.count, sizeof(CalleePlan)), m->globals.count,
                 restores};
    ValueVector foreign = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value function = m->global_order.items[i];
        const Global *record = value_function(m, function);
        if (record && record->flags & GLOBAL_RESERVED_NAME && !record->blocks.count &&
            value_index(function) >= first)
            plan_function(&p, function);
        if (plan_of(&p, function))
            vector_push(&foreign, function);
    }
    if (foreign.count) {
        each_inst(&c->edit, convert_call, &p);
        refuse_addresses(&p);
    }
    bool has_lost_scopes = false;
    for (uint32_t i = 0; i < foreign.count; i++) {
        const CalleePlan *plan = plan_of(&p, foreign.items[i]);
        has_lost_scopes |=
            plan->is_called && plan->intrinsic.id == INTRINSIC_EXPERIMENTAL_NOALIAS_SCOPE_DECL;
        remove_declaration(&p, foreign.items[i]);
    }
    if (has_lost_scopes)
        drop_declared_scopes(c);
    vector_free(&foreign);
    free(p.plans);
}

/* No expansion leads back to its own intrinsic, so this ends. */
void convert_emitted_intrinsics(Converter *c, uint32_t first) {
    while (c->missing.entries.count) {
        map_free(&c->missing);
        c->missing = (Map){0};
        commit(c);
        uint32_t next = c->m->globals.count;
        convert_calls(c, first, false);
        first = next;
    }
}

void convert_intrinsics(Converter *c) {
    uint32_t first = c->m->globals.count;
    convert_calls(c, 0, false);
    convert_emitted_intrinsics(c, first);
}

void restore_older_calls(Converter *c) {
    convert_calls(c, 0, true);
}
