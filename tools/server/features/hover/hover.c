/* A hover is one piece of IR: the definition as the user wrote it, and facts in comments below. */
#include "tools/server/features/features.h"

#include "lexer/locate.h"
#include "tools/server/features/hover/facts.h"
#include "tools/server/features/signature.h"
#include "tools/server/symbol.h"

#include <sys/param.h>

enum { LONGEST_QUOTE = 4000, LEAST_FENCE = 3 };

typedef struct {
    Document *document;
    const Source *source;
    Module *m;
    Buffer out;
} Hover;

/* Appends as much as fits. */
static void add_clipped(Hover *hover, Text text) {
    size_t room = LONGEST_QUOTE - MIN(hover->out.size, LONGEST_QUOTE);
    buffer_add_text(&hover->out, (Text){text.bytes, MIN(text.size, room)});
    if (room && text.size > room)
        buffer_add(&hover->out, " ...");
}

static void quote(Hover *hover, Range range) {
    add_clipped(hover, text_trim(range_text(hover->source, range)));
    buffer_add(&hover->out, "\n");
}

static void quote_line_from(Hover *hover, Loc loc) {
    const Sheet *sheet = &hover->document->sheet;
    quote(hover, (Range){loc, MAX(loc, sheet_line(sheet, sheet_line_of(sheet, loc)).end)});
}

static const Entity *find_entity(Hover *hover, Realm realm, Spelling name) {
    return outline_find(&hover->document->outline, hover->source, realm, name);
}

/* What stands between the braces of an attribute group, or else the mention itself. */
static Text group_contents(Hover *hover, const Mention *mention) {
    const Entity *group = find_entity(hover, REALM_GROUP, mention->name);
    Text rest = range_text(hover->source, group ? entity_range(group) : mention->range);
    text_split(&rest, '{');
    if (!rest.bytes)
        return range_text(hover->source, mention->range);
    rest.size -= text_ends_with(rest, "}");
    return text_trim(rest);
}

static void quote_header(Hover *hover, const Entity *function) {
    Loc done = function->start, end = done;
    for (Walk walk = walk_start(hover->source, function);
         hover->out.size < LONGEST_QUOTE && walk_next(&walk) && walk.in_header;) {
        end = walk.lexeme.end;
        if (walk.mention.realm != REALM_GROUP)
            continue;
        add_clipped(hover, range_text(hover->source, (Range){done, walk.mention.range.start}));
        add_clipped(hover, group_contents(hover, &walk.mention));
        done = end;
    }
    add_clipped(hover, range_text(hover->source, (Range){done, end}));
    buffer_add(&hover->out, "\n");
}

static void describe_local(Hover *hover, Symbol symbol) {
    Mention definition;
    bool is_written = symbol_definition(hover->document, symbol, &definition);
    Value value = local_value(hover->document, symbol);
    if (value_kind(value) == VALUE_ARGUMENT) {
        Place parameter = place_operand(value_loc(hover->m, value));
        place_locate(hover->source, &parameter);
        quote(hover, place_as_range(parameter));
        buffer_format(&hover->out, "; parameter %u\n",
                      value_index(value) + 1 -
                          entity_global(hover->document, symbol.function)->arguments.first);
    } else if (is_written || value.id) {
        quote_line_from(hover, is_written ? definition.range.start : value_loc(hover->m, value));
    }
    add_type(&hover->out, hover->m, "; type: ", value_type(hover->m, value));
}

/* An intrinsic need not be declared. */
static void describe_undeclared(Hover *hover, Spelling name) {
    unsigned release = dialect_release(hover->m->dialect);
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

/* A name for a type other than a struct is gone from the module, but its definition can be read. */
static void describe_named_type(Hover *hover, const Entity *entity) {
    Lexemes at = lexemes_start(hover->source, entity->start);
    TypeId type = type_read(hover->m, &at);
    if (!type.id) {
        at = lexemes_start(hover->source, at.ahead[0].end);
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

static void describe_symbol(Hover *hover, Symbol symbol) {
    if (symbol.realm == REALM_LOCAL) {
        describe_local(hover, symbol);
        return;
    }
    const Entity *entity = find_entity(hover, symbol.realm, symbol.name);
    if (!entity) {
        if (symbol.realm == REALM_GLOBAL)
            describe_undeclared(hover, symbol.name);
    } else if (entity_is_function(entity)) {
        quote_header(hover, entity);
    } else {
        quote(hover, entity_range(entity));
        if (symbol.realm == REALM_GLOBAL)
            describe_variable(hover, entity);
        if (symbol.realm == REALM_TYPE)
            describe_named_type(hover, entity);
        if (symbol.realm == REALM_NODE)
            add_source_place(&hover->out, hover->m, numbered_node(hover->m, symbol.name.number));
    }
}

/* The last instruction that starts at or before `loc` on its line, or NULL. */
static const Inst *instruction_at(Hover *hover, const Entity *entity, Loc loc) {
    const Sheet *sheet = &hover->document->sheet;
    const Global *function =
        entity->opening == TOKEN_DEFINE ? entity_global(hover->document, entity) : NULL;
    if (!function)
        return NULL;
    Loc first = sheet_line(sheet, sheet_line_of(sheet, loc)).start;
    const Inst *found = NULL;
    FOR_SPAN (i, function->insts)
        if (hover->m->insts.items[i].loc >= first && hover->m->insts.items[i].loc <= loc)
            found = &hover->m->insts.items[i];
    return found;
}

static TypeId last_float_type(const Source *source, const Entity *entity, Loc loc) {
    TypeId type = NO_TYPE;
    for (Lexemes at = lexemes_start(source, entity->start); at.current.token.loc < loc;
         lexemes_advance(&at))
        if (at.current.token.kind == TOKEN_TYPE && type_is_float(TYPE_OF(at.current.token.row)))
            type = TYPE_OF(at.current.token.row);
    return type;
}

/* For a token that is no name. Returns the text that the hover is about. */
static Range describe_token(Hover *hover, const Walk *walk, const Inst *inst) {
    Range range = lexeme_range(walk->lexeme);
    Lexemes at = lexemes_start(hover->source, range.start);
    Token token = at.current.token, next = at.ahead[0].token;
    if (token.kind == TOKEN_FLOAT) {
        add_float_value(&hover->out, range_text(hover->source, range),
                        last_float_type(hover->source, walk->entity, range.start));
    } else if (token.kind == TOKEN_MD_NAME && next.kind == TOKEN_MD_NUMBER) {
        describe_symbol(hover, (Symbol){REALM_NODE, spelling_of(hover->source, next), NULL});
    } else if (inst && text_is_among(range_text(hover->source, range), "!dbg !DILocation")) {
        add_source_place(&hover->out, hover->m, inst->dbg);
    } else {
        TypeId type = type_read(hover->m, &at);
        add_type(&hover->out, hover->m, "", type);
        add_size(&hover->out, hover->m, type);
        if (type.id)
            range.end = at.previous.end;
    }
    return range;
}

/* The fence is longer than any run of backquotes in the text, which so stays text. */
static json_t *json_markdown(Text code) {
    size_t fence = LEAST_FENCE;
    for (size_t i = 0, run = 0; i < code.size; i++) {
        run = code.bytes[i] == '`' ? run + 1 : 0;
        fence = MAX(fence, run + 1);
    }
    Buffer text = {0};
    for (size_t i = 0; i < fence; i++)
        buffer_add_char(&text, '`');
    buffer_add(&text, "llvm\n");
    buffer_add_text(&text, code);
    for (size_t i = 0; i < fence; i++)
        buffer_add_char(&text, '`');
    json_t *contents =
        json_pack("{ssso}", "kind", "markdown", "value", json_from_text(buffer_text(&text)));
    buffer_free(&text);
    return contents;
}

static json_t *json_contents(const Client *client, Text code) {
    if (client->reads_markdown)
        return json_markdown(code);
    code.size -= strlen("\n");
    return json_pack("{ssso}", "kind", "plaintext", "value", json_from_text(code));
}

json_t *answer_hover(Request *request) {
    Document *document = request->document;
    const Entity *entity = outline_at(document_outline(document), request->range.start);
    Walk walk = walk_start(request->source, entity);
    if (!walk_to(&walk, request->range.start))
        return NULL;
    Hover hover = {document, request->source, .m = document_module(document)};
    Symbol symbol = symbol_of(document, &walk);
    const Inst *inst = instruction_at(&hover, entity, walk.lexeme.token.loc);
    Range range = walk.mention.range;
    if (symbol.realm)
        describe_symbol(&hover, symbol);
    else
        range = describe_token(&hover, &walk, inst);
    if (inst && symbol.realm != REALM_LOCAL)
        add_probe(&hover.out, hover.m, inst);
    json_t *result = NULL;
    if (hover.out.size)
        result =
            json_pack("{soso}", "contents", json_contents(request->client, buffer_text(&hover.out)),
                      "range", json_range(document, range));
    buffer_free(&hover.out);
    return result;
}
