/* Spells out the notation of the intrinsic table; see ir/intrinsics/intrinsic.h. */
#include "tools/server/features/signature.h"

#include "ir/print/printer.h"

#include <ctype.h>

typedef struct {
    Module *m;
    Printer p;
    Buffer legend; /* what each overloaded type may be */
    unsigned overloads;
} Speller;

static void spell_overload(Speller *speller, Text word) {
    static const char *const parts[] = {"any", "scalar", "vector", "int", "float", "pointer"};
    buffer_format(&speller->p.out, "T%u", speller->overloads);
    buffer_format(&speller->legend, "%s T%u:", speller->overloads ? "," : ";", speller->overloads);
    speller->overloads++;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_consume(&word, parts[i]))
            buffer_format(&speller->legend, " %s", parts[i]);
}

/* A word with a width in it is spelt as in a mangled name, and the others as in the IR. */
static void spell_fixed(Speller *speller, Text word) {
    if (word.size && isdigit((unsigned char)word.bytes[word.size - 1]))
        print_type(&speller->p, signature_fixed_type(speller->m, word));
    else
        buffer_add_text(&speller->p.out, word);
}

static void spell_word(Speller *speller, Text word) {
    static const struct {
        const char *word, *phrase;
    } derived[] = {{"same", ""},         {"wide", "widened "},         {"narrow", "narrowed "},
                   {"lane", "lane of "}, {"bits", "integers like "},   {"part", "part of "},
                   {"split", "split "},  {"like", " in each lane of "}};
    if (text_starts_with(word, "any")) {
        spell_overload(speller, word);
        return;
    }
    if (text_starts_with(word, "pointers")) {
        spell_overload(speller, TEXT("anyvectorpointer"));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(derived); i++) {
        Text rest = word;
        uint64_t base;
        if (!text_consume(&rest, derived[i].word) || !text_take_number(&rest, UINT32_MAX, &base))
            continue;
        if (text_starts_with(word, "like") && text_consume(&rest, "/")) {
            spell_word(speller, rest);
            rest.size = 0;
        }
        buffer_format(&speller->p.out, "%sT%u%.*s", derived[i].phrase, (unsigned)base,
                      (int)rest.size, rest.bytes);
        return;
    }
    spell_fixed(speller, word);
}

static void spell_list(Speller *speller, Text words) {
    for (bool is_later = false; words.bytes && words.size; is_later = true) {
        put_comma(&speller->p, is_later);
        spell_word(speller, text_split(&words, ' '));
    }
}

void add_intrinsic_signature(Buffer *out, Module *m, IntrinsicId intrinsic, unsigned release) {
    Speller speller = {m, .p = {.m = m, .release = release, .out = *out}};
    Printer *p = &speller.p;
    Text parameters = intrinsic_signature(intrinsic, release);
    Text results = text_trim(text_split(&parameters, ':'));
    bool is_struct = text_contains(results, " ");
    put(p, is_struct ? "{ " : "");
    spell_list(&speller, results);
    put(p, is_struct ? " } @llvm." : " @llvm.");
    buffer_add_text(&p->out, intrinsic_name(intrinsic));
    put(p, "(");
    spell_list(&speller, text_trim(parameters));
    put(p, ")");
    buffer_add_text(&p->out, buffer_text(&speller.legend));
    buffer_free(&speller.legend);
    *out = p->out;
}
