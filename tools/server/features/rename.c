/* Renames a symbol. The renamed text is checked first, and must have no new error.
 *
 * When a numbered local or global gets a name, the higher numbers move down. Older releases allow
 * no gap, and in all of them a value that is not written takes the next number. */
#include "tools/server/features/features.h"

#include "ir/print/printer.h"
#include "lexer/locate.h"
#include "tools/server/symbol.h"

#include <sys/param.h>

typedef struct {
    Range range;
    Buffer text;
} Replacement;

typedef struct {
    Request *request;
    Document *document;
    Symbol symbol;
    Buffer name; /* the new one as it is written, without its sigil */
    VECTOR(Replacement) replacements;
} Renaming;

static bool is_only_numbered(Realm realm) {
    return realm == REALM_GROUP || realm == REALM_NODE || realm == REALM_SUMMARY;
}

json_t *answer_prepare_rename(Request *request) {
    Mention mention;
    Symbol symbol = symbol_at(request->document, request->range.start, &mention);
    if (!symbol.realm)
        return NULL;
    Buffer name = {0};
    spelling_add(&name, symbol.name);
    json_t *result = json_pack("{soso}", "range", json_range(request->document, mention.range),
                               "placeholder", json_from_text(buffer_text(&name)));
    buffer_free(&name);
    return result;
}

/* The user may give the sigil or not, and a name in quotes or as it is. */
static bool read_new_name(Renaming *renaming, Text given) {
    Realm realm = renaming->symbol.realm;
    text_consume(&given, (char[]){realm_sigils[realm], '\0'});
    uint64_t number;
    bool is_number = text_to_number(given, UINT32_MAX, &number);
    const char *fault = NULL;
    Printer p = {0};
    if (given.size > 1 && text_starts_with(given, "\"") && text_ends_with(given, "\""))
        spelling_add(&renaming->name, (Spelling){.text = {given.bytes + 1, given.size - 2}});
    else
        buffer_add_text(&renaming->name, given);
    Text plain = buffer_text(&renaming->name);
    if (!plain.size || memchr(plain.bytes, '\0', plain.size))
        fault = "a name cannot be empty, or hold a NUL";
    else if (is_only_numbered(realm) != is_number)
        fault = is_number ? "expected a name, not a number" : "this can only be given a number";
    else if (is_number)
        put_number(&p, number);
    else if (realm == REALM_NAMED_METADATA)
        print_metadata_name(&p, plain);
    else
        print_identifier(&p, plain);
    Text written = buffer_text(&p.out);
    text_consume(&written, "!");
    renaming->name.size = 0;
    buffer_add_text(&renaming->name, written);
    buffer_free(&p.out);
    if (fault)
        request_fail(renaming->request, ERROR_REQUEST_FAILED, "%s", fault);
    return !fault;
}

static Spelling new_spelling(const Renaming *renaming) {
    Text name = buffer_text(&renaming->name);
    uint64_t number;
    if (text_to_number(name, UINT32_MAX, &number))
        return spelling_of_number((uint32_t)number);
    if (text_consume(&name, "\""))
        name.size--;
    return (Spelling){.text = name};
}

/* A name that is only used counts too, for its uses would come to mean something else. */
static bool is_taken(Renaming *renaming) {
    Symbol other = renaming->symbol;
    other.name = new_spelling(renaming);
    Mentions mentions = symbol_mentions(renaming->document, other);
    bool is_found = false;
    for (uint32_t i = 0; i < mentions.count; i++)
        is_found |= mentions.items[i].writing != WRITTEN_IN_COMMENT;
    vector_free(&mentions);
    return is_found;
}

static Buffer *replace(Renaming *renaming, Range range) {
    vector_push(&renaming->replacements, (Replacement){.range = range});
    return &vector_last(&renaming->replacements).text;
}

static void rewrite(Renaming *renaming, const Mention *mention, const char *name) {
    Buffer *out = replace(renaming, mention->range);
    if (mention->writing == WRITTEN_AS_LABEL)
        buffer_add(out, name);
    else if (mention->writing == WRITTEN_AS_COMDAT)
        buffer_format(out, "comdat($%s)", name);
    else
        buffer_format(out, "%c%s", realm_sigils[renaming->symbol.realm], name);
}

/* A bare `comdat` would follow its global to the new name, so the old one is written out. */
static void keep_comdat(Renaming *renaming, const Mention *definition) {
    const Source *source = renaming->request->source;
    const Entity *entity = outline_at(&renaming->document->outline, definition->range.start);
    Text old_name = text_drop(range_text(source, definition->range), strlen("@"));
    for (Walk walk = walk_start(source, entity); walk_next(&walk);)
        if (walk.mention.realm && walk.mention.writing == WRITTEN_AS_COMDAT)
            buffer_format(replace(renaming, walk.mention.range), "comdat($%.*s)",
                          (int)old_name.size, old_name.bytes);
}

/* Gives a definition to a local that has its number from its place alone. */
static void write_definition(Renaming *renaming, Value local) {
    const Sheet *sheet = &renaming->document->sheet;
    const Source *source = renaming->request->source;
    const char *name = buffer_string(&renaming->name);
    Loc loc = value_loc(document_module(renaming->document), local);
    if (value_kind(local) == VALUE_ARGUMENT) {
        Place parameter = place_operand(loc);
        place_locate(source, &parameter);
        buffer_format(replace(renaming, (Range){parameter.end, parameter.end}), " %%%s", name);
    } else if (value_kind(local) == VALUE_INST) {
        buffer_format(replace(renaming, (Range){loc, loc}), "%%%s = ", name);
    } else {
        Range line = sheet_line(sheet, sheet_line_of(sheet, loc));
        if (text_trim(range_text(source, (Range){line.start, loc})).size)
            buffer_format(replace(renaming, (Range){loc, loc}), "%s: ", name);
        else
            buffer_format(replace(renaming, (Range){line.start, line.start}), "%s:%s", name,
                          source->bytes[line.end] == '\r' ? "\r\n" : "\n");
    }
}

typedef struct {
    const Module *m;
    uint32_t number, next_free; /* the first that follows all those below `number` */
} Gap;

static void narrow_gap(void *context, Value local) {
    Gap *gap = context;
    uint32_t id = value_name(gap->m, local).id, number = id & ~NAME_NUMBERED;
    if (id & NAME_NUMBERED && number < gap->number)
        gap->next_free = MAX(gap->next_free, number + 1);
}

/* How many numbers are skipped right before that of the symbol. */
static uint32_t gap_before(Renaming *renaming) {
    const Entity *entity = renaming->symbol.function;
    const Global *function = entity ? entity_global(renaming->document, entity) : NULL;
    if (!function)
        return 0;
    Gap gap = {document_module(renaming->document), renaming->symbol.name.number, 0};
    function_visit_locals(function, narrow_gap, &gap);
    return gap.number - gap.next_free;
}

static void close_ranks(Renaming *renaming) {
    Mentions mentions = symbol_mentions_onward(renaming->document, renaming->symbol);
    uint32_t freed = renaming->symbol.name.number, next_written = UINT32_MAX;
    uint32_t gap = gap_before(renaming);
    for (uint32_t i = 0; i < mentions.count; i++)
        if (mentions.items[i].defines && mentions.items[i].name.number > freed)
            next_written = MIN(next_written, mentions.items[i].name.number);
    Buffer digits = {0};
    for (uint32_t i = 0; i < mentions.count; i++) {
        uint32_t number = mentions.items[i].name.number;
        if (number == freed)
            continue;
        digits.size = 0;
        buffer_add_unsigned(&digits, number - 1 - (number < next_written ? gap : 0));
        rewrite(renaming, &mentions.items[i], buffer_string(&digits));
    }
    buffer_free(&digits);
    vector_free(&mentions);
}

static int compare_replacements(const void *first, const void *second) {
    Range a = ((const Replacement *)first)->range, b = ((const Replacement *)second)->range;
    if (a.start != b.start)
        return a.start < b.start ? -1 : 1;
    return (a.end > b.end) - (a.end < b.end);
}

static void plan(Renaming *renaming) {
    Symbol symbol = renaming->symbol;
    Mentions mentions = symbol_mentions(renaming->document, symbol);
    for (uint32_t i = 0; i < mentions.count; i++)
        rewrite(renaming, &mentions.items[i], buffer_string(&renaming->name));
    vector_free(&mentions);
    Mention definition;
    bool is_written = symbol_definition(renaming->document, symbol, &definition);
    Value unwritten = !is_written && symbol.function && symbol.name.is_number
                          ? local_value(renaming->document, symbol)
                          : NO_VALUE;
    if (unwritten.id)
        write_definition(renaming, unwritten);
    if (is_written && symbol.realm == REALM_GLOBAL)
        keep_comdat(renaming, &definition);
    bool is_counted = symbol.realm == REALM_LOCAL || symbol.realm == REALM_GLOBAL;
    if (is_counted && symbol.name.is_number && (is_written || unwritten.id))
        close_ranks(renaming);
    if (renaming->replacements.count)
        qsort(renaming->replacements.items, renaming->replacements.count, sizeof(Replacement),
              compare_replacements);
}

static Buffer renamed_text(const Renaming *renaming) {
    const Source *source = renaming->request->source;
    Buffer text = {0};
    Loc done = 0;
    for (uint32_t i = 0; i < renaming->replacements.count; i++) {
        const Replacement *replacement = &renaming->replacements.items[i];
        buffer_add_text(&text,
                        range_text(source, (Range){done, MAX(done, replacement->range.start)}));
        buffer_add_text(&text, buffer_text(&replacement->text));
        done = MAX(done, replacement->range.end);
    }
    buffer_add_text(&text, text_drop(source_whole(source), done));
    return text;
}

/* The first error in `after` of a rule that has more of them than in `before`, or NULL. */
static const Diagnostic *first_new_error(const Diagnostics *before, const Diagnostics *after) {
    uint32_t allowed[RULE_COUNT] = {0};
    for (uint32_t i = 0; i < before->list.count; i++)
        allowed[before->list.items[i].rule] += before->list.items[i].severity == SEVERITY_ERROR;
    for (uint32_t i = 0; i < after->list.count; i++) {
        const Diagnostic *finding = &after->list.items[i];
        if (finding->severity == SEVERITY_ERROR && !allowed[finding->rule]--)
            return finding;
    }
    return NULL;
}

static bool result_is_sound(Renaming *renaming) {
    Request *request = renaming->request;
    Buffer text = renamed_text(renaming);
    if (text.size > SOURCE_SIZE_LIMIT) {
        buffer_free(&text);
        request_fail(request, ERROR_REQUEST_FAILED, "the renamed text would be too large");
        return false;
    }
    Source renamed = source_from_buffer(request->source->name, text);
    Diagnostics before = {0}, after = {0};
    module_free(document_load(renaming->document, &renamed, &after));
    if (diagnostics_count(&after, SEVERITY_ERROR))
        module_free(document_load(renaming->document, request->source, &before));
    const Diagnostic *error = first_new_error(&before, &after);
    if (error)
        request_fail(request, ERROR_REQUEST_FAILED, "this would cause an error: %s",
                     error->message);
    diagnostics_free(&before);
    diagnostics_free(&after);
    source_free(&renamed);
    return !request->error;
}

static json_t *rename_to(Renaming *renaming, Text given) {
    if (!read_new_name(renaming, given))
        return NULL;
    if (!spelling_equal(new_spelling(renaming), renaming->symbol.name)) {
        if (is_taken(renaming))
            return request_fail(renaming->request, ERROR_REQUEST_FAILED, "%c%s is taken",
                                realm_sigils[renaming->symbol.realm],
                                buffer_string(&renaming->name));
        plan(renaming);
        if (!result_is_sound(renaming))
            return NULL;
    }
    json_t *edits = json_array();
    for (uint32_t i = 0; i < renaming->replacements.count; i++) {
        const Replacement *replacement = &renaming->replacements.items[i];
        json_array_append_new(edits, json_text_edit(renaming->document, replacement->range,
                                                    buffer_text(&replacement->text)));
    }
    return json_workspace_edit(renaming->request, edits);
}

json_t *answer_rename(Request *request) {
    Mention mention;
    Text given;
    if (!read_text(json_object_get(request->params, "newName"), &given))
        return request_fail(request, ERROR_INVALID_PARAMS, "expected a newName");
    Renaming renaming = {request, request->document,
                         .symbol = symbol_at(request->document, request->range.start, &mention)};
    if (!renaming.symbol.realm)
        return request_fail(request, ERROR_REQUEST_FAILED, "there is no name here");
    json_t *result = rename_to(&renaming, given);
    while (renaming.replacements.count)
        buffer_free(&vector_pop(&renaming.replacements).text);
    vector_free(&renaming.replacements);
    buffer_free(&renaming.name);
    return result;
}
