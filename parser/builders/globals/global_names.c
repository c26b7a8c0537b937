/* The names of globals and comdats. A name gets its slot at its first mention, and its definition
 * fills that slot. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

#include <inttypes.h>

/* The pointer holds until the next call. */
static uint32_t *entry_of(Parser *p, Symbol symbol) {
    return scope_global_entry(&p->scope, p->m, symbol);
}

static Global *record_of(Parser *p, Value global) {
    return &p->m->globals.items[value_index(global)];
}

static Value add_slot(Parser *p, Symbol symbol, TypeId type, Loc loc) {
    Global slot = {.flags = GLOBAL_PENDING, .name = symbol_name(symbol), .type = type, .loc = loc};
    if (text_starts_with(name_text(p->m, slot.name), "llvm."))
        slot.flags |= GLOBAL_RESERVED_NAME;
    p->scope.has_duplicate_globals |= *entry_of(p, symbol) != 0;
    return module_append_global(p->m, &slot);
}

void report_global_mismatch(Parser *p, Value global, TypeId used_as, Loc loc) {
    uint32_t *disputed = map_at(&p->scope.disputed, global.id);
    const Global *record = record_of(p, global);
    if (*disputed || record->kind == GLOBAL_BROKEN)
        return;
    *disputed = true;
    const char *name = describe_value(p->diagnostics, p->m, global);
    Diagnostic *diagnostic =
        parser_report(p, loc, RULE_TYPE_MISMATCH, "%s has type %s, but is used as %s", name,
                      show_type(p, record->type), show_type(p, used_as));
    diagnostic_note(diagnostic, record->loc, "%s is defined here", name);
    if (type_address_space(p->m, record->type) == type_address_space(p->m, used_as))
        diagnostic_help(diagnostic,
                        "correct one of the two types, or write 'bitcast (%s %s to %s)'",
                        show_type(p, record->type), name, show_type(p, used_as));
}

static Value reference_with_other_type(Parser *p, Value first, Symbol symbol, TypeId type,
                                       Loc loc) {
    if (!record_of(p, first)->type.id && record_of(p, first)->flags & GLOBAL_PENDING) {
        record_of(p, first)->type = type;
        return first;
    }
    if (!(record_of(p, first)->flags & GLOBAL_PENDING)) {
        report_global_mismatch(p, first, type, loc);
        return broken_value(type);
    }
    /* Only the definition can tell which use is wrong, so each type gets a slot until then. */
    uint32_t *variant = map_at(&p->scope.global_variants, pair_key(first.id, type.id));
    if (!*variant)
        *variant = add_slot(p, symbol, type, loc).id;
    return (Value){*variant};
}

static void report_not_address(Parser *p, TypeId type, Token name) {
    const char *shown = show_token(p, name.loc),
               *pointer = p->m->has_typed_pointers ? "a pointer" : "'ptr'";
    Diagnostic *diagnostic =
        parser_fail(p, name.loc, RULE_TYPE_MISMATCH, "%s is an address, but is used as %s", shown,
                    show_type(p, type));
    Symbol symbol = literal_symbol(p, name);
    if (p->body.is_open && !*entry_of(p, symbol) && local_find(p, symbol).id) {
        diagnostic_help(diagnostic, "did you mean the local '%%%s'?", shown + 1);
        fixit_replace(diagnostic, GUESS, range_between(name.loc, name.loc + 1), "%%");
    } else if (p->body.is_open) {
        diagnostic_help(diagnostic, "a global's type is %s; load from it to get its value",
                        pointer);
    } else {
        diagnostic_help(
            diagnostic,
            "a global's type is %s; an initializer can hold its address, but not its value",
            pointer);
    }
}

Value global_reference(Parser *p, TypeId type, Token name) {
    if (type_kind(p->m, type) != TYPE_POINTER) {
        report_not_address(p, type, name);
        return broken_value(type);
    }
    Symbol symbol = literal_symbol(p, name);
    uint32_t *entry = entry_of(p, symbol);
    if (!*entry)
        *entry = add_slot(p, symbol, type, name.loc).id;
    Value global = {*entry};
    if (record_of(p, global)->type.id == type.id)
        return global;
    return reference_with_other_type(p, global, symbol, type, name.loc);
}

Value untyped_global_reference(Parser *p, Token name) {
    Symbol symbol = literal_symbol(p, name);
    uint32_t *entry = entry_of(p, symbol);
    if (!*entry)
        *entry = add_slot(p, symbol, NO_TYPE, name.loc).id;
    return (Value){*entry};
}

/* A global with an empty name takes the next number. */
static Symbol definition_symbol(Parser *p, Token name) {
    Symbol symbol = literal_symbol(p, name);
    if (!symbol.numbered && !symbol.id)
        symbol = (Symbol){(uint32_t)p->scope.next_global_number, true};
    if (!symbol.numbered)
        return symbol;
    if (symbol.id < p->scope.next_global_number)
        diagnostic_help(parser_fail(p, name.loc, RULE_NUMBERING,
                                    "found @%u, expected @%" PRIu64 " or a higher number",
                                    symbol.id, p->scope.next_global_number),
                        "numbered globals and functions share one rising sequence");
    else if (symbol.id > p->scope.next_global_number && !p->scope.is_fragment)
        require_feature(p, FEATURE_GLOBAL_NUMBER_GAP, name.loc);
    p->scope.next_global_number = (uint64_t)symbol.id + 1;
    return symbol;
}

/* The slot that the uses with this type have got, or a new one. It takes over the name. */
static Value claim_slot(Parser *p, Symbol symbol, TypeId type, Loc loc) {
    Value first = {*entry_of(p, symbol)}, slot = first;
    if (first.id && type.id && record_of(p, first)->type.id &&
        record_of(p, first)->type.id != type.id)
        slot.id = map_get(&p->scope.global_variants, pair_key(first.id, type.id));
    if (!slot.id)
        slot = add_slot(p, symbol, type, loc);
    *entry_of(p, symbol) = slot.id;
    return slot;
}

static bool is_written_as_declaration(const Parser *p, const Global *global) {
    if (global->kind == GLOBAL_VARIABLE)
        return !global->value.id;
    return text_starts_with(text_drop(source_whole(p->m->source), global->start_loc), "declare");
}

static void report_redefinition(Parser *p, Token name, const Global *earlier, const Global *later) {
    Diagnostic *diagnostic =
        parser_fail(p, name.loc, RULE_REDEFINITION, "%s is defined twice", show_token(p, name.loc));
    diagnostic_note(diagnostic, earlier->loc, "the first definition or declaration");
    if (is_written_as_declaration(p, earlier) || is_written_as_declaration(p, later))
        diagnostic_help(diagnostic,
                        "a name is declared or defined once, and can be used above that "
                        "line; delete the extra declaration");
}

Value global_define(Parser *p, Token name, Global record) {
    bool had_failed = p->statement.failed;
    Symbol symbol = definition_symbol(p, name);
    Value earlier = {*entry_of(p, symbol)}, slot;
    if (earlier.id && !(record_of(p, earlier)->flags & GLOBAL_PENDING)) {
        if (!symbol.numbered && !had_failed)
            report_redefinition(p, name, record_of(p, earlier), &record);
        p->statement.failed = true;
        slot = add_slot(p, symbol, record.type, name.loc);
    } else {
        slot = claim_slot(p, symbol, p->statement.failed ? NO_TYPE : record.type, name.loc);
    }
    Global *target = record_of(p, slot);
    if (p->statement.failed) {
        *target = (Global){.name = target->name, .type = target->type, .loc = name.loc};
        return slot;
    }
    if (record.kind == GLOBAL_FUNCTION)
        record.flags |= target->flags & GLOBAL_RESERVED_NAME;
    record.name = target->name;
    record.loc = name.loc;
    *target = record;
    vector_push(&p->m->global_order, slot);
    return slot;
}

void define_broken_global(Parser *p, Token name, Loc statement) {
    Symbol symbol = literal_symbol(p, name);
    Value slot = {*entry_of(p, symbol)};
    if (slot.id && !(record_of(p, slot)->flags & GLOBAL_PENDING) &&
        record_of(p, slot)->loc < statement)
        return;
    slot = claim_slot(p, symbol, NO_TYPE, name.loc);
    Global *record = record_of(p, slot);
    *record = (Global){.name = record->name, .type = record->type, .loc = name.loc};
    ValueVector *order = &p->m->global_order;
    order->count -= order->count && vector_last(order).id == slot.id;
}

Value global_named(Parser *p, Name name) {
    bool numbered = name.id & NAME_NUMBERED;
    return (Value){*entry_of(p, (Symbol){name.id & ~NAME_NUMBERED, numbered})};
}

ComdatId comdat_reference(Parser *p, StrId name, Loc loc) {
    uint32_t *entry = symbol_entry(&p->scope.comdats, (Symbol){name.id, false});
    if (!*entry) {
        *entry = p->m->comdats.count;
        vector_push(&p->m->comdats, (Comdat){.name = name, .loc = loc});
    }
    return (ComdatId){*entry};
}

void build_comdat(Parser *p, Token name, Token selection) {
    ComdatId id = comdat_reference(p, (StrId){literal_symbol(p, name).id}, name.loc);
    const Word *word =
        selection.kind ? literal_word(p, selection, WORDS_COMDAT, RULE_GLOBAL) : NULL;
    Comdat *comdat = &p->m->comdats.items[id.id];
    vector_push(&p->scope.defined_comdats, id.id);
    if (!comdat->defined)
        *comdat = (Comdat){comdat->name, word ? (uint8_t)word->value : COMDAT_ANY, true, name.loc};
    else if (selection.kind)
        diagnostic_note(parser_report(p, name.loc, RULE_REDEFINITION,
                                      "the comdat %s is defined twice", show_token(p, name.loc)),
                        comdat->loc, "the first definition");
}
