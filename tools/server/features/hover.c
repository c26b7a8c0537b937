/* A hover is one piece of IR: the definition as the user wrote it, with details in comments. */
#include "tools/server/features/features.h"

#include "ir/support/utf8.h"
#include "lexer/locate.h"
#include "tools/server/symbol.h"

enum { MAX_HOVER_SIZE = 4000, MIN_FENCE = 3 };

typedef struct {
    Document *document;
    const Source *source;
    Module *m;
    Buffer out;
} Hover;

/* Appends as much as fits. */
static void add_clipped(Hover *hover, Text text) {
    size_t available = MAX_HOVER_SIZE - MIN(hover->out.size, MAX_HOVER_SIZE);
    buffer_add_text(&hover->out,
                    (Text){text.bytes, utf8_character_start(text, MIN(text.size, available))});
    if (available && text.size > available)
        buffer_add(&hover->out, " ...");
}

static void quote(Hover *hover, Range range) {
    add_clipped(hover, text_trim(range_text(hover->source, range)));
    buffer_add(&hover->out, "\n");
}

static void quote_line_from(Hover *hover, Loc loc) {
    const TextBuffer *buffer = &hover->document->buffer;
    quote(hover,
          (Range){loc, MAX(loc, text_buffer_line(buffer, text_buffer_line_of(buffer, loc)).end)});
}

static const Entity *find_entity(Hover *hover, Namespace ns, Spelling name) {
    return outline_find(&hover->document->outline, hover->source, ns, name);
}

/* Returns the text between the braces of an attribute group, or else the occurrence itself. */
static Text group_contents(Hover *hover, const Occurrence *occurrence) {
    const Entity *group = find_entity(hover, NAMESPACE_GROUP, occurrence->name);
    Text rest = range_text(hover->source, group ? entity_range(group) : occurrence->range);
    text_split(&rest, '{');
    if (!rest.bytes)
        return range_text(hover->source, occurrence->range);
    rest.size -= text_ends_with(rest, "}");
    return text_trim(rest);
}

static void quote_header(Hover *hover, const Entity *function) {
    Loc done = function->start, end = done;
    for (EntityWalk walk = walk_start(hover->source, function);
         hover->out.size < MAX_HOVER_SIZE && walk_next(&walk) && walk.in_header;) {
        end = walk.lexeme.end;
        if (walk.occurrence.ns != NAMESPACE_GROUP)
            continue;
        add_clipped(hover, range_text(hover->source, (Range){done, walk.occurrence.range.start}));
        add_clipped(hover, group_contents(hover, &walk.occurrence));
        done = end;
    }
    add_clipped(hover, range_text(hover->source, (Range){done, end}));
    buffer_add(&hover->out, "\n");
}

static void describe_local(Hover *hover, ScopedSymbol symbol) {
    Occurrence definition;
    bool is_explicit = symbol_definition(hover->document, symbol, &definition);
    Value value = local_value(hover->document, symbol);
    if (value_kind(value) == VALUE_ARGUMENT) {
        SourceRange parameter = range_operand(value_loc(hover->m, value));
        range_locate(hover->source, &parameter);
        quote(hover, range_as_json(parameter));
        buffer_format(&hover->out, "; parameter %u\n",
                      value_index(value) + 1 -
                          entity_global(hover->document, symbol.function)->arguments.first);
    } else if (is_explicit || value.id) {
        quote_line_from(hover, is_explicit ? definition.range.start : value_loc(hover->m, value));
    }
    add_type(&hover->out, hover->m, "; type: ", value_type(hover->m, value));
}

/* An intrinsic need not be declared. */
static void describe_undeclared(Hover *hover, Spelling name) {
    unsigned release = hover->m->release;
    IntrinsicId intrinsic = name.is_number ? (IntrinsicId){0} : intrinsic_find(name.text, release);
    if (!intrinsic.id)
        return;
    add_intrinsic_signature(&hover->out, hover->m, intrinsic, release);
    buffer_add(&hover->out, "\n");
}

static void describe_variable(Hover *hover, const Entity *entity) {
    const Global *global = entity_global(hover->document, entity);
    if (global)
        add_type(&hover->out, hover->m, "; type: ", global->type);
    if (global && global->kind == GLOBAL_VARIABLE)
        add_size(&hover->out, hover->m, global->value_type);
}

/* The module keeps only the names of structs, so any other type is read from its definition. */
static void describe_named_type(Hover *hover, const Entity *entity) {
    TokenCursor at = cursor_start_tolerant(hover->source, entity->start);
    TypeId type = type_read(hover->m, &at);
    if (!type.id) {
        at = cursor_start_tolerant(hover->source, at.ahead[0].end);
        type = type_read(hover->m, &at);
    }
    add_size(&hover->out, hover->m, type);
}

static Value numbered_node(const Module *m, uint32_t number) {
    for (uint32_t i = 1; i < m->nodes.count; i++)
        if (m->nodes.items[i].is_numbered && m->nodes.items[i].number == number)
            return value_make(VALUE_NODE, i);
    return NO_VALUE;
}

static void describe_symbol(Hover *hover, ScopedSymbol symbol) {
    if (symbol.ns == NAMESPACE_LOCAL) {
        describe_local(hover, symbol);
        return;
    }
    const Entity *entity = find_entity(hover, symbol.ns, symbol.name);
    if (!entity) {
        if (symbol.ns == NAMESPACE_GLOBAL)
            describe_undeclared(hover, symbol.name);
    } else if (entity_is_function(entity)) {
        quote_header(hover, entity);
    } else {
        quote(hover, entity_range(entity));
        if (symbol.ns == NAMESPACE_GLOBAL)
            describe_variable(hover, entity);
        if (symbol.ns == NAMESPACE_TYPE)
            describe_named_type(hover, entity);
        if (symbol.ns == NAMESPACE_NODE)
            add_debug_location(&hover->out, hover->m, numbered_node(hover->m, symbol.name.number));
    }
}

/* Returns the last instruction that starts at or before `loc` on its line, or NULL. */
static const Inst *instruction_at(Hover *hover, const Entity *entity, Loc loc) {
    const TextBuffer *buffer = &hover->document->buffer;
    const Global *function =
        entity->opening == TOKEN_DEFINE ? entity_global(hover->document, entity) : NULL;
    if (!function)
        return NULL;
    Loc first = text_buffer_line(buffer, text_buffer_line_of(buffer, loc)).start;
    const Inst *found = NULL;
    FOR_SPAN (i, function->insts)
        if (hover->m->insts.items[i].loc >= first && hover->m->insts.items[i].loc <= loc)
            found = &hover->m->insts.items[i];
    return found;
}

static TypeId last_float_type(const Source *source, const Entity *entity, Loc loc) {
    TypeId type = NO_TYPE;
    for (TokenCursor at = cursor_start_tolerant(source, entity->start); at.current.token.loc < loc;
         cursor_advance(&at))
        if (at.current.token.kind == TOKEN_TYPE && type_is_float(TYPE_OF(at.current.token.row)))
            type = TYPE_OF(at.current.token.row);
    return type;
}

/* Describes a token that is not a name. Returns the range that the hover is about. */
static Range describe_token(Hover *hover, const EntityWalk *walk, const Inst *inst) {
    Range range = lexeme_range(walk->lexeme);
    TokenCursor at = cursor_start_tolerant(hover->source, range.start);
    Token token = at.current.token, next = at.ahead[0].token;
    if (token.kind == TOKEN_FLOAT) {
        add_float_value(&hover->out, range_text(hover->source, range),
                        last_float_type(hover->source, walk->entity, range.start));
    } else if (token.kind == TOKEN_MD_NAME && next.kind == TOKEN_MD_NUMBER) {
        describe_symbol(hover,
                        (ScopedSymbol){NAMESPACE_NODE, spelling_of(hover->source, next), NULL});
    } else if (inst && text_is_among(range_text(hover->source, range), "!dbg !DILocation")) {
        add_debug_location(&hover->out, hover->m, inst->dbg);
    } else {
        TypeId type = type_read(hover->m, &at);
        add_type(&hover->out, hover->m, "", type);
        add_size(&hover->out, hover->m, type);
        if (type.id)
            range.end = at.previous.end;
    }
    return range;
}

/* The fence is longer than any run of backquotes in the text, so the text cannot close it. */
static json_t *json_markdown(Text code) {
    size_t fence = MIN_FENCE;
    for (size_t i = 0, run = 0; i < code.size; i++) {
        run = code.bytes[i] == '`' ? run + 1 : 0;
        fence = MAX(fence, run + 1);
    }
    Buffer text = {0};
    buffer_repeat(&text, '`', fence);
    buffer_add(&text, "llvm\n");
    buffer_add_text(&text, code);
    buffer_repeat(&text, '`', fence);
    json_t *contents =
        json_pack("{ssso}", "kind", "markdown", "value", json_from_text(buffer_text(&text)));
    buffer_free(&text);
    return contents;
}

static json_t *json_contents(const ClientCapabilities *client, Text code) {
    if (client->markup_kind && strcmp(client->markup_kind, "markdown") == 0)
        return json_markdown(code);
    code.size -= strlen("\n");
    if (!client->markup_kind)
        return json_pack("{ssso}", "language", "llvm", "value", json_from_text(code));
    return json_pack("{ssso}", "kind", "plaintext", "value", json_from_text(code));
}

json_t *handle_hover(Request *request) {
    Document *document = request->document;
    const Entity *entity = outline_at(document_outline(document), request->range.start);
    EntityWalk walk = walk_start(request->source, entity);
    if (!walk_to(&walk, request->range.start))
        return NULL;
    Hover hover = {document, request->source, .m = document_module(document)};
    ScopedSymbol symbol = symbol_of(document, &walk);
    const Inst *inst = instruction_at(&hover, entity, walk.lexeme.token.loc);
    Range range = walk.occurrence.range;
    if (symbol.ns)
        describe_symbol(&hover, symbol);
    else
        range = describe_token(&hover, &walk, inst);
    if (inst && symbol.ns != NAMESPACE_LOCAL)
        add_probe(&hover.out, hover.m, inst);
    json_t *result = NULL;
    if (hover.out.size)
        result =
            json_pack("{soso}", "contents", json_contents(request->client, buffer_text(&hover.out)),
                      "range", json_range(document, range));
    buffer_free(&hover.out);
    return result;
}
