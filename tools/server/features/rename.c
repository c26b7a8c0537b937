/* Renames a symbol, unless the renamed text would have a new error. When a numbered local or global
 * gets a name, the higher numbers move down, because older releases allow no gap in the numbering
 * and an unnamed value always takes the next number. */
#include "tools/server/features/features.h"

#include "ir/print/printer.h"
#include "lexer/locate.h"
#include "tools/server/symbol.h"

typedef struct {
    Range range;
    Buffer text;
} RenameEdit;

typedef struct {
    Request *request;
    Document *document;
    ScopedSymbol symbol;
    Buffer name; /* the new name as it is written, without its sigil */
    VECTOR(RenameEdit) edits;
} Renaming;

static bool is_only_numbered(Namespace ns) {
    return ns == NAMESPACE_GROUP || ns == NAMESPACE_NODE || ns == NAMESPACE_SUMMARY;
}

json_t *handle_prepare_rename(Request *request) {
    Occurrence occurrence;
    ScopedSymbol symbol = symbol_at(request->document, request->range.start, &occurrence);
    if (!symbol.ns)
        return NULL;
    Buffer name = {0};
    if (!symbol.name.is_number && text_contains(symbol.name.text, "\\")) /* It may not be UTF-8. */
        buffer_format(&name, "\"%.*s\"", (int)symbol.name.text.size, symbol.name.text.bytes);
    else
        spelling_add(&name, symbol.name);
    json_t *result = json_pack("{soso}", "range", json_range(request->document, occurrence.range),
                               "placeholder", json_from_text(buffer_text(&name)));
    buffer_free(&name);
    return result;
}

/* The sigil and the quotes are optional. */
static bool read_new_name(Renaming *renaming, Text given) {
    Namespace ns = renaming->symbol.ns;
    text_consume(&given, (char[]){namespace_sigils[ns], '\0'});
    uint64_t number;
    bool is_number = text_to_number(given, UINT32_MAX, &number);
    const char *problem = NULL;
    Printer p = {0};
    if (given.size > 1 && text_starts_with(given, "\"") && text_ends_with(given, "\""))
        spelling_add(&renaming->name, (Spelling){.text = {given.bytes + 1, given.size - 2}});
    else
        buffer_add_text(&renaming->name, given);
    Text plain = buffer_text(&renaming->name);
    if (!plain.size || memchr(plain.bytes, '\0', plain.size))
        problem = "a name cannot be empty, or hold a NUL";
    else if (is_only_numbered(ns) != is_number)
        problem = is_number ? "expected a name, not a number" : "this can only be given a number";
    else if (is_number)
        put_number(&p, number);
    else if (ns == NAMESPACE_NAMED_METADATA)
        print_metadata_name(&p, plain);
    else
        print_identifier(&p, plain);
    Text written = buffer_text(&p.out);
    text_consume(&written, "!");
    renaming->name.size = 0;
    buffer_add_text(&renaming->name, written);
    buffer_free(&p.out);
    if (problem)
        request_fail(renaming->request, ERROR_REQUEST_FAILED, "%s", problem);
    return !problem;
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

/* A name that is used but not defined counts too, because its uses would change their meaning. */
static bool is_taken(Renaming *renaming) {
    ScopedSymbol other = renaming->symbol;
    other.name = new_spelling(renaming);
    Occurrences occurrences = symbol_occurrences(renaming->document, other);
    bool is_found = false;
    for (uint32_t i = 0; i < occurrences.count; i++)
        is_found |= occurrences.items[i].form != OCCURS_IN_COMMENT;
    vector_free(&occurrences);
    return is_found;
}

static Buffer *replace(Renaming *renaming, Range range) {
    vector_push(&renaming->edits, (RenameEdit){.range = range});
    return &vector_last(&renaming->edits).text;
}

static void rewrite(Renaming *renaming, const Occurrence *occurrence, const char *name) {
    Buffer *out = replace(renaming, occurrence->range);
    if (occurrence->form == OCCURS_AS_LABEL)
        buffer_add(out, name);
    else if (occurrence->form == OCCURS_AS_COMDAT)
        buffer_format(out, "comdat($%s)", name);
    else
        buffer_format(out, "%c%s", namespace_sigils[renaming->symbol.ns], name);
}

/* A bare `comdat` would follow its global to the new name, so the old one is written out. */
static void keep_comdat(Renaming *renaming, const Occurrence *definition) {
    const Source *source = renaming->request->source;
    const Entity *entity = outline_at(&renaming->document->outline, definition->range.start);
    Text old_name = text_drop(range_text(source, definition->range), strlen("@"));
    for (EntityWalk walk = walk_start(source, entity); walk_next(&walk);)
        if (walk.occurrence.ns && walk.occurrence.form == OCCURS_AS_COMDAT)
            buffer_format(replace(renaming, walk.occurrence.range), "comdat($%.*s)",
                          (int)old_name.size, old_name.bytes);
}

/* Writes out the definition of an implicitly numbered local. */
static void write_definition(Renaming *renaming, Value local) {
    const TextBuffer *buffer = &renaming->document->buffer;
    const Source *source = renaming->request->source;
    const char *name = buffer_string(&renaming->name);
    Loc loc = value_loc(document_module(renaming->document), local);
    if (value_kind(local) == VALUE_ARGUMENT) {
        SourceRange parameter = range_operand(loc);
        range_locate(source, &parameter);
        buffer_format(replace(renaming, (Range){parameter.end, parameter.end}), " %%%s", name);
    } else if (value_kind(local) == VALUE_INST) {
        buffer_format(replace(renaming, (Range){loc, loc}), "%%%s = ", name);
    } else {
        Range line = text_buffer_line(buffer, text_buffer_line_of(buffer, loc));
        if (text_trim(range_text(source, (Range){line.start, loc})).size)
            buffer_format(replace(renaming, (Range){loc, loc}), "%s: ", name);
        else
            buffer_format(replace(renaming, (Range){line.start, line.start}), "%s:%s", name,
                          source->bytes[line.end] == '\r' ? "\r\n" : "\n");
    }
}

typedef struct {
    const Module *m;
    uint32_t number, next_free; /* one more than the highest number below `number` */
} NumberGap;

static void narrow_gap(void *context, Value local) {
    NumberGap *gap = context;
    uint32_t id = value_name(gap->m, local).id, number = id & ~NAME_NUMBERED;
    if (id & NAME_NUMBERED && number < gap->number)
        gap->next_free = MAX(gap->next_free, number + 1);
}

/* Returns how many numbers are skipped right before the symbol's number. */
static uint32_t gap_before(Renaming *renaming) {
    const Entity *entity = renaming->symbol.function;
    const Global *function = entity ? entity_global(renaming->document, entity) : NULL;
    if (!function)
        return 0;
    NumberGap gap = {document_module(renaming->document), renaming->symbol.name.number, 0};
    function_visit_locals(function, narrow_gap, &gap);
    return gap.number - gap.next_free;
}

static void renumber_later_values(Renaming *renaming) {
    Occurrences occurrences = symbol_and_higher_occurrences(renaming->document, renaming->symbol);
    uint32_t freed = renaming->symbol.name.number, next_written = UINT32_MAX;
    uint32_t gap = gap_before(renaming);
    for (uint32_t i = 0; i < occurrences.count; i++)
        if (occurrences.items[i].defines && occurrences.items[i].name.number > freed)
            next_written = MIN(next_written, occurrences.items[i].name.number);
    Buffer digits = {0};
    for (uint32_t i = 0; i < occurrences.count; i++) {
        uint32_t number = occurrences.items[i].name.number;
        if (number == freed)
            continue;
        digits.size = 0;
        buffer_add_unsigned(&digits, number - 1 - (number < next_written ? gap : 0));
        rewrite(renaming, &occurrences.items[i], buffer_string(&digits));
    }
    buffer_free(&digits);
    vector_free(&occurrences);
}

static int compare_edits(const void *first, const void *second) {
    Range a = ((const RenameEdit *)first)->range, b = ((const RenameEdit *)second)->range;
    return a.start != b.start ? COMPARE(a.start, b.start) : COMPARE(a.end, b.end);
}

static void plan(Renaming *renaming) {
    ScopedSymbol symbol = renaming->symbol;
    Occurrences occurrences = symbol_occurrences(renaming->document, symbol);
    for (uint32_t i = 0; i < occurrences.count; i++)
        rewrite(renaming, &occurrences.items[i], buffer_string(&renaming->name));
    vector_free(&occurrences);
    Occurrence definition;
    bool is_explicit = symbol_definition(renaming->document, symbol, &definition);
    Value implicit = !is_explicit && symbol.function && symbol.name.is_number
                         ? local_value(renaming->document, symbol)
                         : NO_VALUE;
    if (implicit.id)
        write_definition(renaming, implicit);
    if (is_explicit && symbol.ns == NAMESPACE_GLOBAL)
        keep_comdat(renaming, &definition);
    bool is_counted = symbol.ns == NAMESPACE_LOCAL || symbol.ns == NAMESPACE_GLOBAL;
    if (is_counted && symbol.name.is_number && (is_explicit || implicit.id))
        renumber_later_values(renaming);
    vector_sort(&renaming->edits, compare_edits);
}

static Buffer renamed_text(const Renaming *renaming) {
    const Source *source = renaming->request->source;
    Buffer text = {0};
    Loc done = 0;
    for (uint32_t i = 0; i < renaming->edits.count; i++) {
        const RenameEdit *edit = &renaming->edits.items[i];
        buffer_add_text(&text, range_text(source, (Range){done, MAX(done, edit->range.start)}));
        buffer_add_text(&text, buffer_text(&edit->text));
        done = MAX(done, edit->range.end);
    }
    buffer_add_text(&text, text_drop(source_whole(source), done));
    return text;
}

/* Returns the first error in `after` whose rule has more errors than in `before`, or NULL. */
static const Diagnostic *first_new_error(const Diagnostics *before, const Diagnostics *after) {
    uint32_t allowed[RULE_COUNT] = {0};
    for (uint32_t i = 0; i < before->list.count; i++)
        allowed[before->list.items[i].rule] += before->list.items[i].severity == SEVERITY_ERROR;
    for (uint32_t i = 0; i < after->list.count; i++) {
        const Diagnostic *diagnostic = &after->list.items[i];
        if (diagnostic->severity == SEVERITY_ERROR && !allowed[diagnostic->rule]--)
            return diagnostic;
    }
    return NULL;
}

static bool result_is_valid(Renaming *renaming) {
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
                                namespace_sigils[renaming->symbol.ns],
                                buffer_string(&renaming->name));
        plan(renaming);
        if (!result_is_valid(renaming))
            return NULL;
    }
    json_t *list = json_array();
    for (uint32_t i = 0; i < renaming->edits.count; i++) {
        const RenameEdit *edit = &renaming->edits.items[i];
        json_array_append_new(
            list, json_text_edit(renaming->document, edit->range, buffer_text(&edit->text)));
    }
    return json_workspace_edit(renaming->request, list);
}

json_t *handle_rename(Request *request) {
    Occurrence occurrence;
    Text given;
    if (!read_text(json_object_get(request->params, "newName"), &given))
        return request_fail(request, ERROR_INVALID_PARAMS, "expected a newName");
    Renaming renaming = {request, request->document,
                         .symbol = symbol_at(request->document, request->range.start, &occurrence)};
    if (!renaming.symbol.ns)
        return request_fail(request, ERROR_REQUEST_FAILED, "there is no name here");
    json_t *result = rename_to(&renaming, given);
    while (renaming.edits.count)
        buffer_free(&vector_pop(&renaming.edits).text);
    vector_free(&renaming.edits);
    buffer_free(&renaming.name);
    return result;
}
