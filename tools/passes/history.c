/* Finds the record of a function by its name. */
#include "tools/passes/history.h"

#include <ctype.h>

Record *history_record(History *history, Text name) {
    HashProbe probe = hash_probe(&history->index, hash_bytes(name.bytes, name.size, 0));
    for (uint32_t id; (id = hash_next(&probe));)
        if (text_equal(buffer_text(&history->records.items[id - 1]->name), name))
            return history->records.items[id - 1];
    Record *record = memory_zeroed(1, sizeof *record);
    buffer_add_text(&record->name, name);
    vector_push(&history->records, record);
    hash_insert(&history->index, &probe, history->records.count);
    return record;
}

void record_clear(Record *record) {
    buffer_free(&record->text);
    buffer_free(&record->running);
    buffer_free(&record->loop_passes);
    map_free(&record->probes);
    known_free(&record->known);
    *record = (Record){.name = record->name};
}

void history_free(History *history) {
    for (uint32_t i = 0; i < history->records.count; i++) {
        Record *record = history->records.items[i];
        record_clear(record);
        buffer_free(&record->name);
        free(record);
    }
    vector_free(&history->records);
    hash_free(&history->index);
    *history = (History){0};
}

static Text without_digits(Text text) {
    while (text.size && isdigit((unsigned char)*text.bytes))
        text = text_drop(text, 1);
    return text;
}

bool dumps_are_alike(Text a, Text b) {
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
