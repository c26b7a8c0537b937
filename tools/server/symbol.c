/* Finds definitions through the outline, and searches the entities for other occurrences. */
#include "tools/server/symbol.h"

static const Entity *find_entity(Document *document, Namespace ns, Spelling name) {
    const Outline *outline = document_outline(document);
    return outline_find(outline, &document->source, ns, name);
}

static Spelling name_at(const Source *source, Loc loc) {
    return spelling_of(source, cursor_start_tolerant(source, loc).current.token);
}

bool symbol_definition(Document *document, ScopedSymbol symbol, Occurrence *definition) {
    const Entity *entity = symbol.ns == NAMESPACE_LOCAL
                               ? symbol.function
                               : find_entity(document, symbol.ns, symbol.name);
    if (!entity)
        return false;
    for (EntityWalk walk = walk_start(&document->source, entity); walk_next(&walk);) {
        *definition = walk.occurrence;
        if (definition->ns == symbol.ns && definition->defines &&
            spelling_equal(definition->name, symbol.name))
            return true;
    }
    return false;
}

/* If the user has not typed a value's type yet, as in `ret %x`, the value looks like a type. */
static bool lacks_its_type(Document *document, ScopedSymbol local) {
    Occurrence definition;
    return local.function->opening == TOKEN_DEFINE &&
           !find_entity(document, NAMESPACE_TYPE, local.name) &&
           symbol_definition(document, local, &definition);
}

ScopedSymbol symbol_of(Document *document, const EntityWalk *walk) {
    const Occurrence *occurrence = &walk->occurrence;
    ScopedSymbol local = {NAMESPACE_LOCAL, occurrence->name, walk->entity};
    if (occurrence->ns == NAMESPACE_TYPE && lacks_its_type(document, local))
        return local;
    if (occurrence->ns != NAMESPACE_LOCAL)
        return (ScopedSymbol){occurrence->ns, occurrence->name, NULL};
    if (occurrence->owner)
        local.function =
            find_entity(document, NAMESPACE_GLOBAL, name_at(walk->source, occurrence->owner));
    return local.function ? local : (ScopedSymbol){.ns = NAMESPACE_NONE};
}

ScopedSymbol symbol_at(Document *document, Loc loc, Occurrence *occurrence) {
    const Entity *entity = outline_at(document_outline(document), loc);
    EntityWalk walk = walk_start(&document->source, entity);
    if (!walk_to(&walk, loc))
        return (ScopedSymbol){.ns = NAMESPACE_NONE};
    *occurrence = walk.occurrence;
    return symbol_of(document, &walk);
}

typedef struct {
    const Source *source;
    ScopedSymbol symbol;
    bool includes_higher;
    bool takes_types;  /* see lacks_its_type */
    Spelling function; /* the name of a local's function, if it has one */
    Buffer needle;     /* an entity with an occurrence contains this, unless it uses escapes */
} OccurrenceSearch;

static bool may_contain(const OccurrenceSearch *search, const Entity *entity) {
    Text text = range_text(search->source, entity_range(entity));
    if (search->symbol.ns == NAMESPACE_LOCAL)
        return entity == search->symbol.function || entity->opening == TOKEN_USELISTORDER_BB ||
               text_contains(text, "blockaddress");
    Text needle = buffer_text(&search->needle);
    return search->includes_higher ||
           system_memmem(text.bytes, text.size, needle.bytes, needle.size) ||
           (!search->symbol.name.is_number && memchr(text.bytes, '\\', text.size));
}

static bool is_in_scope(const OccurrenceSearch *search, const EntityWalk *walk) {
    const Occurrence *occurrence = &walk->occurrence;
    const Entity *function = search->symbol.function;
    if (occurrence->ns != search->symbol.ns)
        return occurrence->ns == NAMESPACE_TYPE && search->takes_types && walk->entity == function;
    if (!occurrence->owner)
        return !function || walk->entity == function;
    return function->ns &&
           spelling_equal(name_at(search->source, occurrence->owner), search->function);
}

static bool name_matches(const OccurrenceSearch *search, Spelling name) {
    if (search->includes_higher)
        return name.is_number && name.number >= search->symbol.name.number;
    return spelling_equal(name, search->symbol.name);
}

static Occurrences find_occurrences(Document *document, ScopedSymbol symbol, bool includes_higher) {
    const Outline *outline = document_outline(document);
    OccurrenceSearch search = {&document->source, symbol, includes_higher,
                               .takes_types = symbol.function && !includes_higher &&
                                              lacks_its_type(document, symbol)};
    if (symbol.function && symbol.function->ns)
        search.function = name_at(search.source, symbol.function->name);
    Occurrences found = {0};
    spelling_add(&search.needle, symbol.name);
    for (uint32_t i = 0; i < outline->count; i++) {
        if (!may_contain(&search, &outline->items[i]))
            continue;
        for (EntityWalk walk = walk_start(search.source, &outline->items[i]); walk_next(&walk);)
            if (is_in_scope(&search, &walk) && name_matches(&search, walk.occurrence.name))
                vector_push(&found, walk.occurrence);
    }
    buffer_free(&search.needle);
    return found;
}

Occurrences symbol_occurrences(Document *document, ScopedSymbol symbol) {
    return find_occurrences(document, symbol, false);
}

Occurrences symbol_and_higher_occurrences(Document *document, ScopedSymbol symbol) {
    return find_occurrences(document, symbol, true);
}

const Global *entity_global(Document *document, const Entity *entity) {
    const Module *m = document_module(document);
    for (uint32_t i = 1; entity->ns == NAMESPACE_GLOBAL && i < m->globals.count; i++)
        if (m->globals.items[i].loc == entity->name && m->globals.items[i].kind != GLOBAL_BROKEN)
            return &m->globals.items[i];
    return NULL;
}

void function_visit_locals(const Global *function, void (*visit)(void *context, Value local),
                           void *context) {
    FOR_SPAN (i, function->arguments)
        visit(context, value_make(VALUE_ARGUMENT, i));
    FOR_SPAN (i, function->blocks)
        visit(context, value_make(VALUE_BLOCK, i));
    FOR_SPAN (i, function->insts)
        visit(context, value_make(VALUE_INST, i));
}

typedef struct {
    const Module *m;
    Name name;
    Value found;
} LocalLookup;

static void match_name(void *context, Value local) {
    LocalLookup *lookup = context;
    if (!lookup->found.id && value_name(lookup->m, local).id == lookup->name.id)
        lookup->found = local;
}

Value local_value(Document *document, ScopedSymbol local) {
    const Global *function = entity_global(document, local.function);
    LocalLookup lookup = {document_module(document), name_from_number(local.name.number), NO_VALUE};
    if (!local.name.is_number) {
        Buffer plain = {0};
        spelling_add(&plain, local.name);
        lookup.name = name_from_string(string_find(lookup.m, buffer_text(&plain)));
        buffer_free(&plain);
    }
    if (function && lookup.name.id)
        function_visit_locals(function, match_name, &lookup);
    return lookup.found;
}
