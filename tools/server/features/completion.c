/* Completes the word before the cursor. Its sigil determines the candidates. */
#include "tools/server/features/features.h"

#include "ir/support/utf8.h"
#include "tools/server/text/occurrences.h"

/* A truncated list is marked incomplete, so that the client asks again as the word grows. */
enum { MAX_ITEMS = 1000, MAX_DETAIL_SIZE = 120 };

#define TARGET_PREFIXES                                                                            \
    "aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 "   \
    "xcore"

/* The protocol's CompletionItemKind. */
typedef enum {
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_CLASS = 7,
    ITEM_KEYWORD = 14,
    ITEM_REFERENCE = 18,
    ITEM_STRUCT = 22,
} CompletionItemKind;

typedef struct {
    Request *request;
    Range typed; /* with its sigil */
    char sigil;  /* or NUL */
    Text prefix; /* without the sigil */
    json_t *items, *labels;
    bool is_incomplete;
} Completion;

static bool is_wanted(Completion *completion, Text word) {
    text_consume(&word, "\"");
    Text prefix = completion->prefix;
    if (word.size < prefix.size || memcmp(word.bytes, prefix.bytes, prefix.size) != 0)
        return false;
    completion->is_incomplete |= json_array_size(completion->items) >= MAX_ITEMS;
    return !completion->is_incomplete;
}

/* `word` has no sigil. Returns the new item, or NULL if none was added. */
static json_t *offer(Completion *completion, Text word, const char *suffix,
                     CompletionItemKind kind) {
    if (!is_wanted(completion, word))
        return NULL;
    if (!(completion->request->client->completion_kinds >> kind & 1))
        kind = ITEM_CLASS;
    Buffer label = {0};
    if (completion->sigil)
        buffer_add_char(&label, completion->sigil);
    buffer_add_text(&label, word);
    buffer_add(&label, suffix);
    json_t *item = NULL;
    if (!json_object_getn(completion->labels, label.bytes, label.size)) {
        json_object_setn_new_nocheck(completion->labels, label.bytes, label.size, json_true());
        item = json_pack(
            "{sosiso}", "label", json_from_text(buffer_text(&label)), "kind", kind, "textEdit",
            json_text_edit(completion->request->document, completion->typed, buffer_text(&label)));
        json_array_append_new(completion->items, item);
    }
    buffer_free(&label);
    return item;
}

/* The item's detail is the start of the line that defines the name. */
static void offer_name(Completion *completion, Range name, CompletionItemKind kind) {
    const Request *request = completion->request;
    json_t *item = offer(completion, range_text(request->source, name), "", kind);
    if (!item)
        return;
    const TextBuffer *buffer = &request->document->buffer;
    Text line = text_trim(range_text(
        request->source, text_buffer_line(buffer, text_buffer_line_of(buffer, name.start))));
    line.size = utf8_character_start(line, MIN(line.size, MAX_DETAIL_SIZE));
    json_object_set_new(item, "detail", json_from_text(line));
}

static Range without_sigil(Range name) {
    return (Range){name.start + 1, name.end};
}

static void offer_locals(Completion *completion, const Entity *function) {
    for (EntityWalk walk = walk_start(completion->request->source, function); walk_next(&walk);) {
        const Occurrence *occurrence = &walk.occurrence;
        if (occurrence->ns != NAMESPACE_LOCAL || !occurrence->defines ||
            occurrence->range.start == completion->typed.start)
            continue;
        if (occurrence->form == OCCURS_AS_LABEL)
            offer_name(completion, occurrence->range, ITEM_REFERENCE);
        else
            offer_name(completion, without_sigil(occurrence->range), ITEM_VARIABLE);
    }
}

static CompletionItemKind kind_of(const Entity *entity) {
    if (entity->ns == NAMESPACE_GLOBAL)
        return entity_is_function(entity) ? ITEM_FUNCTION : ITEM_VARIABLE;
    return entity->ns == NAMESPACE_TYPE ? ITEM_STRUCT : ITEM_REFERENCE;
}

static void offer_entities(Completion *completion, const Outline *outline) {
    const Source *source = completion->request->source;
    for (uint32_t i = 0; i < outline->count && !completion->is_incomplete; i++) {
        const Entity *entity = &outline->items[i];
        if (namespace_sigils[entity->ns] == completion->sigil &&
            entity->name != completion->typed.start &&
            is_wanted(completion, text_drop(source_whole(source), entity->name + 1)))
            offer_name(completion, without_sigil(lexeme_range(entity_name(source, entity))),
                       kind_of(entity));
    }
}

static unsigned release_of(const Completion *completion) {
    return document_module(completion->request->document)->release;
}

static void offer_keywords(Completion *completion, KeywordSpace space) {
    const Keywords *keywords = keywords_get();
    unsigned release = release_of(completion);
    for (uint32_t i = 1; i <= keywords->count; i++) {
        const Keyword *keyword = &keywords->entries[i];
        if (keyword->length && keyword->space == space &&
            releases_include(keyword->releases, release))
            offer(completion, (Text){keyword->spelling, keyword->length},
                  space == SPACE_FIELD ? ":" : "",
                  space == SPACE_FIELD ? ITEM_FIELD : ITEM_KEYWORD);
    }
}

/* The lexer knows the integer types by their form, so its table lacks them. */
static void offer_words(Completion *completion, const Entity *entity) {
    if (entity->ns == NAMESPACE_NODE)
        offer_keywords(completion, SPACE_FIELD);
    for (Text rest = TEXT("i1 i8 i16 i32 i64 i128"); rest.bytes;)
        offer(completion, text_split(&rest, ' '), "", ITEM_KEYWORD);
    offer_keywords(completion, SPACE_PLAIN);
}

static void offer_attachments(Completion *completion) {
    const Module *m = document_module(completion->request->document);
    for (uint32_t kind = 0; kind < ATTACH_KNOWN_COUNT; kind++)
        if (attachment_kind_is_known(kind, m->release))
            offer(completion, attachment_kind_name(m, kind), "", ITEM_KEYWORD);
}

/* There are thousands of target intrinsics, so they are listed after the generic ones. */
static void offer_intrinsics(Completion *completion, bool are_generic) {
    Module *m = document_module(completion->request->document);
    unsigned release = m->release;
    Buffer text = {0};
    for (IntrinsicId each = {1}; each.id < INTRINSIC_COUNT && !completion->is_incomplete;
         each.id++) {
        Text name = intrinsic_name(each), rest = name;
        if (!intrinsic_exists(each, release) ||
            text_is_among(text_split(&rest, '.'), TARGET_PREFIXES) == are_generic)
            continue;
        text.size = 0;
        buffer_add(&text, "llvm.");
        buffer_add_text(&text, name);
        json_t *item = offer(completion, buffer_text(&text), "", ITEM_FUNCTION);
        if (!item)
            continue;
        text.size = 0;
        add_intrinsic_signature(&text, m, each, release);
        json_object_set_new(item, "detail", json_from_text(buffer_text(&text)));
    }
    buffer_free(&text);
}

static void read_word(Completion *completion) {
    const char *bytes = completion->request->source->bytes;
    Loc end = completion->request->range.start, start = end;
    while (start && is_name_character(bytes[start - 1]))
        start--;
    if (start && memchr(namespace_sigils + 1, bytes[start - 1], NAMESPACE_COUNT - 1))
        completion->sigil = bytes[--start];
    else if (start < end && bytes[start] == '$')
        completion->sigil = '$';
    completion->typed = (Range){start, end};
    completion->prefix = text_drop(range_text(completion->request->source, completion->typed),
                                   completion->sigil ? 1 : 0);
}

static bool is_in_string_or_comment(const Source *source, const Entity *entity, Loc loc) {
    TokenCursor at = cursor_start_tolerant(source, entity->start);
    while (at.current.token.kind != TOKEN_END && at.current.end <= loc)
        cursor_advance(&at);
    Token before = at.previous.token;
    if (at.current.token.loc < loc ||
        (before.kind == TOKEN_INVALID && before.row == LEX_OPEN_STRING && at.previous.end == loc))
        return true;
    while (loc > at.previous.end && !strchr(";\n\r", source->bytes[loc - 1]))
        loc--;
    return loc > at.previous.end && source->bytes[loc - 1] == ';';
}

static void offer_all(Completion *completion, const Outline *outline, const Entity *entity) {
    if (completion->sigil == '%' && entity_is_function(entity))
        offer_locals(completion, entity);
    if (completion->sigil == '#')
        offer_keywords(completion, SPACE_RECORD);
    if (completion->sigil == '!') {
        offer_attachments(completion);
        offer_keywords(completion, SPACE_NODE);
    }
    if (completion->sigil)
        offer_entities(completion, outline);
    else
        offer_words(completion, entity);
    if (completion->sigil == '@') {
        offer_intrinsics(completion, true);
        offer_intrinsics(completion, false);
    }
}

json_t *handle_completion(Request *request) {
    const Outline *outline = document_outline(request->document);
    Completion completion = {request, .items = json_array(), .labels = json_object()};
    read_word(&completion);
    const Entity *entity = outline_at(outline, completion.typed.start);
    if (!is_in_string_or_comment(request->source, entity, completion.typed.start))
        offer_all(&completion, outline, entity);
    json_decref(completion.labels);
    return json_pack("{sbso}", "isIncomplete", completion.is_incomplete, "items", completion.items);
}
