/* Gives each function named llvm.* its row, its attributes and today's name. As in LLVM, a
 * declaration that is renamed or made anew goes to the end of the module. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/print/describe.h"
#include "parser/upgrade/rewrites.h"
#include "parser/upgrade/upgrade.h"

typedef struct {
    Module *m;
    Diagnostics *diagnostics;
    Edit edit;
    /* The calls of each global, newest first, as lists through the instructions. Made when needed.
     */
    uint32_t *last_call, *earlier_call, known_globals;
    Map declared; /* by name without suffixes, and type */
    uint32_t unique_suffix;
} Upgrader;

static Global *record_of(const Upgrader *u, Value global) {
    return &u->m->globals.items[value_index(global)];
}

static uint32_t newest_call(Upgrader *u, Value function) {
    const Module *m = u->m;
    if (!u->last_call) {
        u->known_globals = m->globals.count;
        u->last_call = memory_zeroed(m->globals.count, sizeof *u->last_call);
        u->earlier_call = memory_zeroed(m->insts.count, sizeof *u->earlier_call);
        for (uint32_t i = 1; i < m->insts.count; i++) {
            Value callee = opcode_is_call(m->insts.items[i].opcode)
                               ? inst_operand(m, &m->insts.items[i], 0)
                               : NO_VALUE;
            if (value_kind(callee) == VALUE_GLOBAL) {
                u->earlier_call[i] = u->last_call[value_index(callee)];
                u->last_call[value_index(callee)] = i;
            }
        }
    }
    return value_index(function) < u->known_globals ? u->last_call[value_index(function)] : 0;
}

static bool fits(const Module *m, IntrinsicId row, TypeId type) {
    return row.id && !intrinsic_match(m, row, type, NULL).fault;
}

static bool is_retired(Text name, bool is_in_table) {
    static const struct {
        const char *prefix;
        bool is_in_table;
    } families[] = {
#define RETIRED(prefix) {"llvm." prefix, false},
#define RESHAPED(prefix) {"llvm." prefix, true},
#include "ir/intrinsics/retired.def"
    };
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (families[i].is_in_table == is_in_table && text_starts_with(name, families[i].prefix))
            return true;
    return false;
}

/* The row that a function of this name and type is held to. It is LLVM 22's, unless only another
 * that the dialect reads has this type. */
static IntrinsicId choose_row(const Module *m, Text name, TypeId type) {
    IntrinsicId row = intrinsic_find(name, intrinsic_upgrade_release(m));
    if (intrinsic_fits_in(m, row, intrinsic_upgrade_release(m), type))
        return row;
    IntrinsicId other = intrinsic_find(name, dialect_release(m->dialect));
    if (!other.id && m->dialect.release == RELEASE_ANY)
        other = intrinsic_find(name, RELEASE_NEVER);
    return !row.id || fits(m, other, type) ? other : row;
}

/* For a function whose type fits `row`. */
static void check_release(Upgrader *u, Text name, IntrinsicId row, TypeId type, Loc loc) {
    const Module *m = u->m;
    unsigned release = m->dialect.release ? m->dialect.release : RELEASE_DEFAULT;
    if (intrinsic_is_provenance(row.id) || intrinsic_fits_in(m, row, release, type))
        return;
    Releases releases = SINCE((uint8_t)intrinsic_form_release(m, row, type));
    while (intrinsic_fits_in(m, row, releases.first - 1U, type))
        releases.first--;
    IntrinsicId own = intrinsic_find(name, m->dialect.release);
    const char *shown = diagnostics_fragment(u->diagnostics, name);
    if (m->dialect.release == RELEASE_ANY)
        dialect_report(m->dialect, releases, u->diagnostics, loc, shown, NULL);
    else if (own.id && !intrinsic_fits_in(m, own, release, type))
        diagnostics_add(u->diagnostics, loc, RULE_LLVM_VERSION,
                        "this signature of %s needs LLVM %d", shown, releases.first);
    else if (!own.id)
        diagnostics_add(u->diagnostics, loc, RULE_UNKNOWN_INTRINSIC,
                        "%s needs LLVM %d; LLVM %d takes it for an external function", shown,
                        releases.first, m->dialect.release);
}

/* The unused declaration that an old lifetime marker leaves behind. */
static bool is_leftover(const Module *m, IntrinsicId row, TypeId type) {
    return (row.id == INTRINSIC_LIFETIME_START || row.id == INTRINSIC_LIFETIME_END) &&
           type_get(m, type)->members.count == 1 &&
           type_member(m, type_get(m, type), 0).id == ID_I64;
}

static StrId wanted_name(Upgrader *u, IntrinsicId row, TypeId type) {
    Buffer name = {0};
    if (intrinsic_match(u->m, row, type, &name).fault)
        buffer_format(&name, "llvm.%s.i64", intrinsic_name(row).bytes);
    StrId string = string_intern_copy(u->m, buffer_text(&name));
    buffer_free(&name);
    return string;
}

static StrId unused_name(Upgrader *u, StrId base, const char *suffix) {
    Buffer name = {0};
    do {
        name.size = 0;
        buffer_add_text(&name, string_get(u->m, base));
        buffer_format(&name, suffix, u->unique_suffix++);
    } while (global_find(u->m, buffer_text(&name)).id);
    StrId string = string_intern_copy(u->m, buffer_text(&name));
    buffer_free(&name);
    return string;
}

/* The function of this name and type, if there is one. Anything else makes way. */
static Value claim_name(Upgrader *u, StrId name, TypeId type) {
    Value holder = global_find(u->m, string_get(u->m, name));
    if (!holder.id ||
        (value_function(u->m, holder) && record_of(u, holder)->value_type.id == type.id))
        return holder;
    global_rename(u->m, holder, unused_name(u, name, ".renamed%.0u"));
    return NO_VALUE;
}

static void adopt_row(Upgrader *u, Value function, IntrinsicId row) {
    Global *record = record_of(u, function);
    record->intrinsic = row;
    if (fits(u->m, row, record->value_type))
        record->attrs = intrinsic_attributes_in(
            u->m, row, intrinsic_form_release(u->m, row, record->value_type), record->value_type);
}

static Value add_declaration(Upgrader *u, StrId name, TypeId type, IntrinsicId row, Global like) {
    Module *m = u->m;
    Global record = {.kind = GLOBAL_FUNCTION,
                     .flags = GLOBAL_RESERVED_NAME | (like.flags & GLOBAL_IMPLICIT),
                     .type = like.type,
                     .value_type = type,
                     .loc = like.loc,
                     .start_loc = like.loc,
                     .convention = like.convention,
                     .arguments = {m->arguments.count, type_get(m, type)->members.count}};
    for (uint32_t i = 0; i < record.arguments.count; i++)
        vector_push(&m->arguments,
                    (Argument){.type = type_member(m, type_get(m, type), i), .loc = like.loc});
    vector_push(&m->globals, record);
    Value function = global_value(m, &vector_last(&m->globals));
    global_rename(m, function, name);
    vector_push(&m->global_order, function);
    adopt_row(u, function, row);
    return function;
}

/* Structs without a name mangle alike, so a number tells such functions apart. */
static bool mangles_ambiguously(const Upgrader *u, StrId name) {
    Text text = string_get(u->m, name);
    return text_contains(text, ".s_s") && !text_contains(text, ".s_st");
}

/* The declaration for calls of this name and type. If the type is wrong, the verifier says so. */
static Value declare(Upgrader *u, Text name, TypeId type, Global like) {
    StrId written = string_intern_copy(u->m, name);
    uint64_t key = (uint64_t)written.id << 32 | type.id;
    Value function = {map_get(&u->declared, key)};
    if (function.id && record_of(u, function)->kind == GLOBAL_FUNCTION)
        return function;
    IntrinsicId row = choose_row(u->m, name, type);
    StrId wanted =
        fits(u->m, row, type) || is_leftover(u->m, row, type) ? wanted_name(u, row, type) : written;
    function = claim_name(u, wanted, type);
    if (!function.id)
        function = add_declaration(u, wanted, type, row, like);
    *map_at(&u->declared, key) = function.id;
    return function;
}

static Value declare_rewritten(Upgrader *u, const Rewritten *call, const TypeId *types, Global like,
                               TypeId *type) {
    Buffer name = {0};
    buffer_format(&name, "llvm.%s", call->name);
    *type = type_function(u->m, call->result, types, call->count, false);
    Value function = declare(u, buffer_text(&name), *type, like);
    buffer_free(&name);
    return function;
}

static void store_call(Upgrader *u, const Rewritten *call, Global like) {
    Module *m = u->m;
    const Inst *inst = value_inst(m, call->inst);
    Call *record = &m->calls.items[inst->call];
    TypeId types[MOST_REWRITTEN_ARGUMENTS];
    ValueVector operands = {0};
    VECTOR(Loc) locs = {0};
    for (uint32_t i = 0; i < call->count; i++)
        types[i] = value_type(m, call->arguments[i]);
    vector_push(&operands, declare_rewritten(u, call, types, like, &record->function_type));
    vector_push(&locs, inst_operand_loc(m, inst, 0));
    (void)vector_append(&operands, call->arguments, call->count);
    (void)vector_append(&locs, call->locs, call->count);
    for (uint32_t i = 1 + record->argument_count; i < inst->operands.count; i++) {
        vector_push(&operands, inst_operand(m, inst, i));
        vector_push(&locs, inst_operand_loc(m, inst, i));
    }
    FOR_SPAN (i, record->bundles)
        m->bundles.items[i].operands.first += call->count - record->argument_count;
    record->argument_count = call->count;
    m->insts.items[value_index(call->inst)].type = call->result;
    record->attrs = attr_list_with_params(m, record->attrs, call->attrs, call->count);
    edit_set_operands(m, call->inst, operands.items, locs.items, operands.count);
    vector_free(&operands);
    vector_free(&locs);
}

/* Returns false if the call is itself at fault, which is then for the verifier. */
static bool rewrite_call(Upgrader *u, const Rewrite *row, Value inst, TypeId type, Global like) {
    const Module *m = u->m;
    const Inst *record = value_inst(m, inst);
    const Call *old = inst_call(m, record);
    Rewritten call = {&u->edit,
                      inst,
                      row->new_name ? row->new_name : row->old_name,
                      record->type,
                      old->argument_count,
                      {{0}},
                      {{0}},
                      {0}};
    if (old->function_type.id != type.id || call.count != type_get(m, type)->members.count ||
        (record->opcode != OP_CALL && row->rewrite))
        return false;
    for (uint32_t i = 0; i < MOST_REWRITTEN_ARGUMENTS; i++)
        call.locs[i] = inst_operand_loc(m, record, i < call.count ? i + 1 : 0);
    for (uint32_t i = 0; i < call.count; i++) {
        call.arguments[i] = call_argument(m, record, i);
        call.attrs[i] = attr_list_param(m, old->attrs, i);
        if (value_type(m, call.arguments[i]).id != type_member(m, type_get(m, type), i).id)
            return false;
    }
    if (row->rewrite)
        row->rewrite(&call, row->place);
    if (call.name)
        store_call(u, &call, like);
    return true;
}

/* What the declaration becomes; none if it only goes. */
static Value rewrite_declaration(Upgrader *u, const Rewrite *row, Global old) {
    Module *m = u->m;
    Type type = *type_get(m, old.value_type);
    Rewritten call = {.edit = &u->edit,
                      .name = row->new_name ? row->new_name : row->old_name,
                      .result = type.element,
                      .count = type.members.count};
    TypeId types[MOST_REWRITTEN_ARGUMENTS], unused;
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = constant_zero(m, type_member(m, &type, i));
    if (row->rewrite)
        row->rewrite(&call, row->place);
    for (uint32_t i = 0; i < call.count; i++)
        types[i] = value_type(m, call.arguments[i]);
    return call.name ? declare_rewritten(u, &call, types, old, &unused) : NO_VALUE;
}

static void rewrite_function(Upgrader *u, const Rewrite *row, Value function) {
    Global old = *record_of(u, function);
    bool has_stray_calls = false;
    global_rename(u->m, function, (StrId){0});
    old.convention = CC_C;
    Value successor = rewrite_declaration(u, row, old);
    for (uint32_t at = newest_call(u, function); at; at = u->earlier_call[at]) {
        TypeId type = row->typed == AS_CALLED
                          ? inst_call(u->m, &u->m->insts.items[at])->function_type
                          : old.value_type;
        const Rewrite *own = type.id == old.value_type.id
                                 ? row
                                 : rewrite_find(u->m, name_text(u->m, old.name), type);
        has_stray_calls |= !own || !rewrite_call(u, own, value_make(VALUE_INST, at), type, old);
    }
    if (has_stray_calls) {
        /* It keeps its name for the messages about those calls, and its successor makes way. */
        claim_name(u, name_string(old.name), NO_TYPE);
        global_rename(u->m, function, name_string(old.name));
        record_of(u, function)->flags |= GLOBAL_RETIRED;
        return;
    }
    edit_replace_uses(&u->edit, function,
                      successor.id ? successor : constant_simple(u->m, CONST_POISON, old.type));
    edit_remove_global(&u->edit, function);
}

/* An intrinsic with several results once could return a named struct. Each call now gives a
 * literal one, from which the old is put together. */
static void rebuild_struct(Upgrader *u, Value call, TypeId named) {
    Module *m = u->m;
    Value whole = constant_simple(m, CONST_POISON, named);
    Value result = edit_insert_after(&u->edit, call, (Inst){0}, NULL, 0), last = result;
    Inst moved = *value_inst(m, call);
    moved.type = type_get(m, inst_call(m, &moved)->function_type)->element;
    moved.name = (Name){0};
    moved.flags &= FLAG_FAST;
    m->insts.items[value_index(result)] = moved;
    m->insts.items[value_index(call)].operands = (Span){0, 0};
    for (uint32_t i = 0; i < type_get(m, named)->members.count; i++) {
        Value index = constant_integer(m, I32, i);
        Inst extract = {
            .opcode = OP_EXTRACTVALUE, .type = type_member_at(m, named, i), .dbg = moved.dbg};
        last = edit_insert_after(&u->edit, last, extract, (Value[]){result, index}, 2);
        whole = last = edit_insert_after(
            &u->edit, last, (Inst){.opcode = OP_INSERTVALUE, .type = named, .dbg = moved.dbg},
            (Value[]){whole, last, index}, 3);
    }
    edit_replace_uses(&u->edit, call, whole);
    edit_remove(&u->edit, call);
}

static bool rewrite_struct_result(Upgrader *u, Value function, IntrinsicId row) {
    Module *m = u->m;
    Global old = *record_of(u, function);
    Type type = *type_get(m, old.value_type), result = *type_get(m, type.element);
    if (result.kind != TYPE_STRUCT || !result.flags || result.members.count < 2)
        return false;
    TypeVector parts = {0};
    (void)vector_append(&parts, m->type_members.items + result.members.first, result.members.count);
    (void)vector_append(&parts, m->type_members.items + type.members.first, type.members.count);
    TypeId literal = type_struct(m, parts.items, result.members.count, false);
    literal = type_function(m, literal, parts.items + result.members.count, type.members.count,
                            type.flags & TYPE_VARARG);
    vector_free(&parts);
    if (!fits(m, row, literal))
        return false;
    global_rename(m, function, (StrId){0});
    edit_replace_uses(&u->edit, function, declare(u, name_text(m, old.name), literal, old));
    for (uint32_t at = newest_call(u, function); at; at = u->earlier_call[at]) {
        Call *call = &m->calls.items[m->insts.items[at].call];
        if (m->insts.items[at].opcode == OP_CALL && call->function_type.id == old.value_type.id) {
            call->function_type = literal;
            rebuild_struct(u, value_make(VALUE_INST, at), type.element);
        }
    }
    edit_remove_global(&u->edit, function);
    return true;
}

static void remangle(Upgrader *u, Value function, IntrinsicId row) {
    Global old = *record_of(u, function);
    StrId wanted = wanted_name(u, row, old.value_type);
    if (wanted.id == old.name.id || intrinsic_releases(row).first == RELEASE_NEVER ||
        mangles_ambiguously(u, wanted))
        return;
    Value successor = claim_name(u, wanted, old.value_type);
    edit_replace_uses(&u->edit, function,
                      successor.id ? successor
                                   : add_declaration(u, wanted, old.value_type, row, old));
    edit_remove_global(&u->edit, function);
}

static void upgrade_function(Upgrader *u, Value function) {
    Module *m = u->m;
    Global *record = record_of(u, function);
    Text name = name_text(m, record->name);
    TypeId type = record->value_type;
    IntrinsicId row = choose_row(m, name, type);
    const Rewrite *rewrite = record->blocks.count ? NULL : rewrite_find(m, name, type);
    if (record->blocks.count) {
        record->intrinsic = row;
    } else if (rewrite) {
        rewrite_function(u, rewrite, function);
    } else if (fits(m, row, type)) {
        check_release(u, name, row, type, record->loc);
        adopt_row(u, function, row);
        remangle(u, function, row);
    } else if (is_retired(name, row.id)) {
        record->flags |= GLOBAL_RETIRED;
    } else if (!row.id || !rewrite_struct_result(u, function, row)) {
        record_of(u, function)->intrinsic = row;
    }
}

static void report_undeclared(Upgrader *u, Global slot, Loc loc, const char *why) {
    const char *name = describe_name(u->diagnostics, u->m, '@', slot.name);
    Diagnostic *finding = diagnostics_add(u->diagnostics, loc, RULE_UNDEFINED_NAME,
                                          "%s is not declared, and %s", name, why);
    Text nearest = intrinsic_nearest(name_text(u->m, slot.name), intrinsic_upgrade_release(u->m));
    if (nearest.size && !intrinsic_find(name_text(u->m, slot.name), RELEASE_DEFAULT).id)
        diagnostic_help(finding, "did you mean 'llvm.%s'?",
                        diagnostics_fragment(u->diagnostics, nearest));
}

static bool is_too_new(const Module *m, Text name, IntrinsicId row) {
    return m->dialect.release && !dialect_has(m->dialect, FEATURE_UNDECLARED_UNKNOWN) &&
           !dialect_reads(m->dialect, intrinsic_releases(row)) &&
           !intrinsic_find(name, m->dialect.release).id;
}

static void declare_for_call(Upgrader *u, Global slot, Value call) {
    Module *m = u->m;
    Text name = name_text(m, slot.name);
    const Inst *inst = value_inst(m, call);
    TypeId type = inst_call(m, inst)->function_type;
    uint32_t callee = inst->operands.first;
    slot.loc = inst_operand_loc(m, inst, 0);
    const Rewrite *rewrite = rewrite_find(m, name, type);
    if (rewrite && text_starts_with(name, "llvm.lifetime."))
        rewrite_declaration(u, rewrite,
                            (Global){.type = slot.type, .value_type = type, .loc = slot.loc});
    if (rewrite && rewrite_call(u, rewrite, call, type, slot))
        return;
    IntrinsicId row = choose_row(m, name, type);
    bool retired = rewrite || (!fits(m, row, type) && is_retired(name, row.id));
    if (fits(m, row, type) && is_too_new(m, name, row))
        diagnostics_add(u->diagnostics, slot.loc, RULE_LLVM_VERSION,
                        "%s is not declared, and is an intrinsic only since LLVM %d",
                        diagnostics_fragment(u->diagnostics, name), intrinsic_releases(row).first);
    else if (fits(m, row, type))
        check_release(u, name, row, type, slot.loc);
    Value function = declare(u, name, type, slot);
    m->operands.items[callee] = function;
    if (retired) {
        record_of(u, function)->intrinsic = (IntrinsicId){0};
        record_of(u, function)->flags |= GLOBAL_RETIRED;
    }
}

static bool may_be_undeclared(const Module *m, Text name, TypeId type) {
    return choose_row(m, name, type).id || rewrite_find(m, name, type) || is_retired(name, false);
}

static uint32_t mention_count(const Module *m, Map *mentions, Value global) {
    if (!mentions->entries.count) {
        const ValueVector *pools[] = {&m->operands, &m->constant_operands, &m->node_operands};
        *map_at(mentions, 0) = 1;
        for (size_t pool = 0; pool < COUNT_OF(pools); pool++)
            for (uint32_t i = 0; i < pools[pool]->count; i++)
                if (value_kind(pools[pool]->items[i]) == VALUE_GLOBAL &&
                    value_global(m, pools[pool]->items[i])->flags & GLOBAL_IMPLICIT)
                    ++*map_at(mentions, pools[pool]->items[i].id);
    }
    return map_get(mentions, global.id);
}

static void declare_implicit(Upgrader *u, Value slot, Map *mentions) {
    Module *m = u->m;
    Global record = *record_of(u, slot);
    uint32_t calls = 0, first = 0;
    for (uint32_t at = newest_call(u, slot); at; at = u->earlier_call[at], calls++)
        first = at;
    if (first && !may_be_undeclared(m, name_text(m, record.name),
                                    inst_call(m, &m->insts.items[first])->function_type)) {
        report_undeclared(u, record, record.loc, "is no intrinsic that LLVM knows");
    } else if (!first || calls != mention_count(m, mentions, slot)) {
        /* After another error, the call may be one that was too broken to count. */
        if (!diagnostics_count(u->diagnostics, SEVERITY_ERROR))
            report_undeclared(u, record, record.loc,
                              "without a declaration an intrinsic can only be called");
    } else {
        dialect_require(m->dialect, FEATURE_UNDECLARED_INTRINSIC, u->diagnostics,
                        place_token(record.loc));
        edit_remove_global(&u->edit, slot);
        for (uint32_t at = newest_call(u, slot); at; at = u->earlier_call[at])
            declare_for_call(u, record, value_make(VALUE_INST, at));
    }
}

static int by_name(const void *left, const void *right, void *module) {
    Text a = name_text(module, value_name(module, *(const Value *)left)),
         b = name_text(module, value_name(module, *(const Value *)right));
    int order = memcmp(a.bytes, b.bytes, a.size < b.size ? a.size : b.size);
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static void declare_all_implicit(Upgrader *u) {
    ValueVector slots = {0};
    Map mentions = {0};
    for (uint32_t i = 1; i < u->m->globals.count; i++)
        if (u->m->globals.items[i].flags & GLOBAL_IMPLICIT)
            vector_push(&slots, value_make(VALUE_GLOBAL, i));
    if (slots.count) {
        qsort_r(slots.items, slots.count, sizeof *slots.items, by_name, u->m);
        mention_count(u->m, &mentions, NO_VALUE);
    }
    /* No slot keeps a name that a declaration will need. */
    for (uint32_t i = 0; i < slots.count; i++)
        if (global_find(u->m, name_text(u->m, record_of(u, slots.items[i])->name)).id ==
            slots.items[i].id)
            u->m->global_by_name.items[record_of(u, slots.items[i])->name.id] = NO_VALUE;
    for (uint32_t i = 0; i < slots.count; i++)
        declare_implicit(u, slots.items[i], &mentions);
    vector_free(&slots);
    map_free(&mentions);
}

void upgrade_intrinsics(Module *m, Diagnostics *diagnostics) {
    Upgrader u = {.m = m, .diagnostics = diagnostics, .edit = {.m = m}};
    uint32_t written = m->global_order.count;
    declare_all_implicit(&u);
    for (uint32_t i = 0; i < written; i++) {
        const Global *function = value_function(m, m->global_order.items[i]);
        if (function && function->flags & GLOBAL_RESERVED_NAME)
            upgrade_function(&u, m->global_order.items[i]);
    }
    edit_commit(&u.edit);
    free(u.last_call);
    free(u.earlier_call);
    map_free(&u.declared);
}
