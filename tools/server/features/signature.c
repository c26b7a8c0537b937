/* Writes an intrinsic's signature for people to read. ir/intrinsics/intrinsic.h describes the
 * notation that it comes from. */
#include "tools/server/features/features.h"

#include "ir/print/printer.h"

#include <ctype.h>

typedef struct {
    Module *m;
    Printer p;
    Buffer legend; /* what each overloaded type may be */
    unsigned overloads;
} SignatureWriter;

static void write_overload(SignatureWriter *writer, Text word) {
    static const char *const parts[] = {"any", "scalar", "vector", "int", "float", "pointer"};
    buffer_format(&writer->p.out, "T%u", writer->overloads);
    buffer_format(&writer->legend, "%s T%u:", writer->overloads ? "," : ";", writer->overloads);
    writer->overloads++;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_consume(&word, parts[i]))
            buffer_format(&writer->legend, " %s", parts[i]);
}

/* A type with a width is written as in a mangled name, and any other type as in the IR. */
static void write_fixed(SignatureWriter *writer, Text word) {
    if (word.size &&
        (isdigit((unsigned char)word.bytes[word.size - 1]) || text_contains(word, "/")))
        print_type(&writer->p, signature_fixed_type(writer->m, word));
    else
        buffer_add_text(&writer->p.out, word);
}

static void write_word(SignatureWriter *writer, Text word) {
    static const struct {
        const char *word, *phrase;
    } derived[] = {{"same", ""},         {"wide", "widened "},         {"narrow", "narrowed "},
                   {"lane", "lane of "}, {"bits", "integers like "},   {"part", "part of "},
                   {"split", "split "},  {"like", " in each lane of "}};
    if (*word.bytes == 'p' && (text_contains(word, "/same") || text_contains(word, "/lane"))) {
        text_split(&word, '/');
        put(&writer->p, "pointer to ");
    }
    if (text_starts_with(word, "any")) {
        write_overload(writer, word);
        return;
    }
    if (text_starts_with(word, "pointers")) {
        write_overload(writer, TEXT("anyvectorpointer"));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(derived); i++) {
        Text rest = word;
        uint64_t base;
        if (!text_consume(&rest, derived[i].word) || !text_take_number(&rest, UINT32_MAX, &base))
            continue;
        if (text_starts_with(word, "like") && text_consume(&rest, "/")) {
            write_word(writer, rest);
            rest.size = 0;
        }
        buffer_format(&writer->p.out, "%sT%u%.*s", derived[i].phrase, (unsigned)base,
                      (int)rest.size, rest.bytes);
        return;
    }
    write_fixed(writer, word);
}

static void write_list(SignatureWriter *writer, Text words) {
    for (bool is_later = false; words.bytes && words.size; is_later = true) {
        put_comma(&writer->p, is_later);
        write_word(writer, text_split(&words, ' '));
    }
}

void add_intrinsic_signature(Buffer *out, Module *m, IntrinsicId intrinsic, unsigned release) {
    SignatureWriter writer = {m, .p = {.m = m, .release = release, .out = *out}};
    Printer *p = &writer.p;
    Text parameters = intrinsic_signature(intrinsic, release);
    Text results = text_trim(text_split(&parameters, ':'));
    bool is_struct = text_contains(results, " ");
    put(p, is_struct ? "{ " : "");
    write_list(&writer, results);
    put(p, is_struct ? " } @llvm." : " @llvm.");
    buffer_add_text(&p->out, intrinsic_name(intrinsic));
    put(p, "(");
    write_list(&writer, text_trim(parameters));
    put(p, ")");
    buffer_add_text(&p->out, buffer_text(&writer.legend));
    buffer_free(&writer.legend);
    *out = p->out;
}
