/* Passes move lines and renumber values, so a diagnostic is identified by its rule and its message
 * without digits. It is new if a function has more of that kind than before. */
#include "tools/passes/history.h"

#include <ctype.h>

static uint64_t hash_without_digits(Text text, uint64_t salt) {
    Buffer letters = {0};
    for (size_t i = 0; i < text.size; i++)
        if (!isdigit((unsigned char)text.bytes[i]))
            buffer_add_char(&letters, text.bytes[i]);
    uint64_t hash = hash_bytes(buffer_string(&letters), letters.size, salt);
    buffer_free(&letters);
    return hash;
}

static uint64_t kind_of(const Diagnostic *diagnostic) {
    return hash_without_digits(text_of(diagnostic->message), diagnostic->rule);
}

/* Hashes the kind and the rest of the line, to tell which of several diagnostics is the new one. */
static uint64_t fingerprint_of(const Source *source, const Diagnostic *diagnostic) {
    enum { MOST_BYTES = 200 };
    Text rest = {source->bytes + diagnostic->at.loc,
                 MIN(source->size - diagnostic->at.loc, MOST_BYTES)};
    return (uint64_t)1 << 32 | hash_without_digits(text_split(&rest, '\n'), kind_of(diagnostic));
}

static uint32_t count_known(const KnownDiagnostics *known, uint64_t key) {
    uint32_t in_module = map_get(&known->in_module, key), alone = map_get(&known->alone, key);
    return MAX(in_module, alone);
}

void known_update(KnownDiagnostics *known, bool is_in_module, const Source *source,
                  DiagnosticList *diagnostics) {
    Map now = {0}, reported = {0};
    for (uint32_t i = 0; i < diagnostics->count; i++)
        ++*map_at(&now, kind_of(&diagnostics->items[i]));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < diagnostics->count; i++) {
        uint64_t kind = kind_of(&diagnostics->items[i]),
                 fingerprint = fingerprint_of(source, &diagnostics->items[i]);
        bool is_unseen = ++*map_at(&now, fingerprint) > count_known(known, fingerprint);
        if (is_unseen &&
            count_known(known, kind) + map_get(&reported, kind) < map_get(&now, kind)) {
            ++*map_at(&reported, kind);
            diagnostics->items[kept++] = diagnostics->items[i];
        }
    }
    diagnostics->count = kept;
    map_free(&reported);
    map_free(&known->alone);
    if (is_in_module)
        map_free(&known->in_module);
    *(is_in_module ? &known->in_module : &known->alone) = now;
}

static void known_free(KnownDiagnostics *known) {
    map_free(&known->in_module);
    map_free(&known->alone);
}

FunctionRecord *history_record(History *history, Text name) {
    HashProbe probe = hash_probe(&history->index, hash_bytes(name.bytes, name.size, 0));
    for (uint32_t id; (id = hash_next(&probe));)
        if (text_equal(buffer_text(&history->records.items[id - 1]->name), name))
            return history->records.items[id - 1];
    FunctionRecord *record = memory_zeroed(1, sizeof *record);
    buffer_add_text(&record->name, name);
    vector_push(&history->records, record);
    hash_insert(&history->index, &probe, history->records.count);
    return record;
}

FunctionRecord *history_record_unescaped(History *history, Text name) {
    Buffer escaped = {0};
    for (size_t i = 0; i < name.size; i++) {
        unsigned char byte = (unsigned char)name.bytes[i];
        if (byte == '\\')
            buffer_add(&escaped, "\\\\");
        else
            buffer_format(&escaped, byte == '"' || byte < ' ' || byte > '~' ? "\\%02X" : "%c",
                          byte);
    }
    FunctionRecord *record = history_record(history, buffer_text(&escaped));
    buffer_free(&escaped);
    return record;
}

void record_clear(FunctionRecord *record) {
    buffer_free(&record->text);
    buffer_free(&record->running);
    buffer_free(&record->loop_passes);
    map_free(&record->probes);
    vector_free(&record->calls);
    known_free(&record->known);
    *record = (FunctionRecord){.name = record->name};
}

void history_free(History *history) {
    for (uint32_t i = 0; i < history->records.count; i++) {
        FunctionRecord *record = history->records.items[i];
        record_clear(record);
        buffer_free(&record->name);
        free(record);
    }
    vector_free(&history->records);
    vector_free(&history->live);
    hash_free(&history->index);
    *history = (History){0};
}

static Text without_digits(Text text) {
    while (text.size && isdigit((unsigned char)*text.bytes))
        text = text_drop(text, 1);
    return text;
}

bool dumps_are_equivalent(Text a, Text b) {
    if (text_equal(a, b))
        return true;
    bool is_quoted = false;
    while (a.size && b.size && *a.bytes == *b.bytes) {
        char same = *a.bytes;
        a = text_drop(a, 1);
        b = text_drop(b, 1);
        is_quoted ^= same == '"';
        if (is_quoted)
            continue;
        if (same == '!' || same == '#') {
            a = without_digits(a);
            b = without_digits(b);
        } else if (same == ';' && text_starts_with(a, " preds = ")) {
            text_split(&a, '\n');
            text_split(&b, '\n');
        }
    }
    return !a.size && !b.size;
}
