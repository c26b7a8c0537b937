/* Resolves mentions by the outline, and searches the entities that may hold more of them. */
#include "tools/server/symbol.h"

static const Entity *find_entity(Document *document, Realm realm, Spelling name) {
    const Outline *outline = document_outline(document);
    return outline_find(outline, &document->source, realm, name);
}

static Spelling name_at(const Source *source, Loc loc) {
    return spelling_of(source, lexemes_start(source, loc).current.token);
}

bool symbol_definition(Document *document, Symbol symbol, Mention *definition) {
    const Entity *entity = symbol.realm == REALM_LOCAL
                               ? symbol.function
                               : find_entity(document, symbol.realm, symbol.name);
    if (!entity)
        return false;
    for (Walk walk = walk_start(&document->source, entity); walk_next(&walk);) {
        *definition = walk.mention;
        if (definition->realm == symbol.realm && definition->defines &&
            spelling_equal(definition->name, symbol.name))
            return true;
    }
    return false;
}

/* A value whose type is not typed yet, as in `ret %x`, stands where a type would. */
static bool lacks_its_type(Document *document, Symbol local) {
    Mention definition;
    return local.function->opening == TOKEN_DEFINE &&
           !find_entity(document, REALM_TYPE, local.name) &&
           symbol_definition(document, local, &definition);
}

Symbol symbol_of(Document *document, const Walk *walk) {
    const Mention *mention = &walk->mention;
    Symbol local = {REALM_LOCAL, mention->name, walk->entity};
    if (mention->realm == REALM_TYPE && lacks_its_type(document, local))
        return local;
    if (mention->realm != REALM_LOCAL)
        return (Symbol){mention->realm, mention->name, NULL};
    if (mention->owner)
        local.function = find_entity(document, REALM_GLOBAL, name_at(walk->source, mention->owner));
    return local.function ? local : (Symbol){.realm = REALM_NONE};
}

Symbol symbol_at(Document *document, Loc loc, Mention *mention) {
    const Entity *entity = outline_at(document_outline(document), loc);
    Walk walk = walk_start(&document->source, entity);
    if (!walk_to(&walk, loc))
        return (Symbol){.realm = REALM_NONE};
    *mention = walk.mention;
    return symbol_of(document, &walk);
}

typedef struct {
    const Source *source;
    Symbol symbol;
    bool goes_onward;
    bool takes_types; /* see lacks_its_type */
    Buffer clue;      /* what an entity with a mention holds, unless it uses escapes */
} Search;

static bool may_hold(const Search *search, const Entity *entity) {
    Text text = range_text(search->source, entity_range(entity));
    if (search->symbol.realm == REALM_LOCAL)
        return entity == search->symbol.function || entity->opening == TOKEN_USELISTORDER_BB ||
               text_contains(text, "blockaddress");
    Text clue = buffer_text(&search->clue);
    return search->goes_onward || memmem(text.bytes, text.size, clue.bytes, clue.size) ||
           (!search->symbol.name.is_number && memchr(text.bytes, '\\', text.size));
}

static bool is_in_scope(const Search *search, const Walk *walk) {
    const Mention *mention = &walk->mention;
    const Entity *function = search->symbol.function;
    if (mention->realm != search->symbol.realm)
        return mention->realm == REALM_TYPE && search->takes_types && walk->entity == function;
    if (!mention->owner)
        return !function || walk->entity == function;
    return function->realm && spelling_equal(name_at(search->source, mention->owner),
                                             name_at(search->source, function->name));
}

static bool is_sought(const Search *search, Spelling name) {
    if (search->goes_onward)
        return name.is_number && name.number >= search->symbol.name.number;
    return spelling_equal(name, search->symbol.name);
}

static Mentions find_mentions(Document *document, Symbol symbol, bool goes_onward) {
    const Outline *outline = document_outline(document);
    Search search = {&document->source, symbol, goes_onward,
                     .takes_types =
                         symbol.function && !goes_onward && lacks_its_type(document, symbol)};
    Mentions found = {0};
    spelling_add(&search.clue, symbol.name);
    for (uint32_t i = 0; i < outline->count; i++) {
        if (!may_hold(&search, &outline->items[i]))
            continue;
        for (Walk walk = walk_start(search.source, &outline->items[i]); walk_next(&walk);)
            if (is_in_scope(&search, &walk) && is_sought(&search, walk.mention.name))
                vector_push(&found, walk.mention);
    }
    buffer_free(&search.clue);
    return found;
}

Mentions symbol_mentions(Document *document, Symbol symbol) {
    return find_mentions(document, symbol, false);
}

Mentions symbol_mentions_onward(Document *document, Symbol symbol) {
    return find_mentions(document, symbol, true);
}

const Global *entity_global(Document *document, const Entity *entity) {
    const Module *m = document_module(document);
    for (uint32_t i = 1; entity->realm == REALM_GLOBAL && i < m->globals.count; i++)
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
} Lookup;

static void match_name(void *context, Value local) {
    Lookup *lookup = context;
    if (!lookup->found.id && value_name(lookup->m, local).id == lookup->name.id)
        lookup->found = local;
}

Value local_value(Document *document, Symbol local) {
    const Global *function = entity_global(document, local.function);
    Lookup lookup = {document_module(document), name_from_number(local.name.number), NO_VALUE};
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
