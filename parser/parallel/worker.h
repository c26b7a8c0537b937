/* A worker reads chunks into a module of its own, with the ordinary parser.
 *
 * It reads the prologue first, and so knows the data layout and the types by the same handles as
 * the main module. What it interns stays from one chunk to the next, so that each string or type
 * is merged once. Bodies and nodes are cleared after each, which keeps its arrays in the cache. */
#ifndef PARSER_PARALLEL_WORKER_H
#define PARSER_PARALLEL_WORKER_H

#include "parser/reader.h"

/* How the worker's handles become the main module's. */
typedef struct {
    /* By the worker's index: the main module's. What lies past the end is not merged yet. */
    IndexVector strings, types, constants, globals, comdats, nodes;
    IndexVector attr_sets, attr_lists, attr_groups, custom_kinds;
    /* What to add to an index of the arrays that are copied whole. */
    uint32_t arguments, blocks, insts, operands, calls, bundles, attachments, node_operands;
    uint32_t summary, summary_items;
} Translation;

typedef struct {
    Parser *p;
    Diagnostics diagnostics;    /* of the chunk being parsed */
    uint32_t type_name_changes; /* after the prologue */
    Translation to_main;
    IndexVector string_hashes; /* of those that are not merged yet, to keep the merge short */
} Worker;

/* NULL if the prologue has an error, or does not end where it seemed to. */
Worker *worker_create(const Source *source, const ParseOptions *options, Loc prologue_end);
void worker_free(Worker *w);

/* Returns whether the chunk ends at `end`, has no error, and holds only what the merge models. If
 * not, the worker is fit only to be freed. `nodes` is a table without entries, and is left so. It
 * grows as large as the main parser's, so the workers of a thread share it. */
bool worker_read(Worker *w, Loc start, Loc end, SymbolTable *nodes);

/* Whether what workers assume is still true: the prologue, which had that many changes, holds all
 * named types and header lines, and a name stands for one global. */
static inline bool scope_suits_workers(const ModuleScope *scope, uint32_t type_name_changes) {
    return scope->type_name_changes == type_name_changes && !scope->late_header_lines &&
           !scope->has_duplicate_globals;
}

static inline Symbol symbol_of(Name name) {
    return (Symbol){name.id & ~NAME_NUMBERED, name.id & NAME_NUMBERED};
}

static inline StrId translate_string(const Translation *t, StrId string) {
    return (StrId){t->strings.items[string.id]};
}

static inline Name translate_name(const Translation *t, Name name) {
    return name.id & NAME_NUMBERED ? name : (Name){t->strings.items[name.id]};
}

static inline TypeId translate_type(const Translation *t, TypeId type) {
    return (TypeId){t->types.items[type.id]};
}

static inline AttrSetId translate_attr_set(const Translation *t, AttrSetId set) {
    return (AttrSetId){t->attr_sets.items[set.id]};
}

static inline AttrListId translate_attr_list(const Translation *t, AttrListId list) {
    return (AttrListId){t->attr_lists.items[list.id]};
}

/* An empty span keeps its start where that is 0, which some readers take for "none". */
static inline Span translate_span(Span span, uint32_t shift) {
    return span.first || span.count ? (Span){span.first + shift, span.count} : span;
}

/* NULL if the index of such a value is only shifted. */
static inline const IndexVector *translation_map(const Translation *t, ValueKind kind) {
    switch (kind) {
    case VALUE_CONSTANT:
    case VALUE_BIG_NUMBER:
        return &t->constants;
    case VALUE_GLOBAL:
        return &t->globals;
    case VALUE_NODE:
        return &t->nodes;
    case VALUE_STRING:
        return &t->strings;
    default:
        return NULL;
    }
}

static inline uint32_t translation_shift(const Translation *t, ValueKind kind) {
    switch (kind) {
    case VALUE_ARGUMENT:
        return t->arguments;
    case VALUE_INST:
        return t->insts;
    case VALUE_BLOCK:
        return t->blocks;
    default:
        return 0;
    }
}

static inline Value translate_value(const Translation *t, Value value) {
    ValueKind kind = value_kind(value);
    if (kind == VALUE_NODE) /* by far the commonest */
        return value_make(kind, t->nodes.items[value_index(value)]);
    const IndexVector *map = translation_map(t, kind);
    uint32_t index = value_index(value);
    return value_make(kind, map ? map->items[index] : index + translation_shift(t, kind));
}

#endif
