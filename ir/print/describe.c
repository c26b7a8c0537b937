/* Short texts of types, values and attributes, for use in messages. */
#include "ir/print/describe.h"
#include "ir/print/printer.h"

static Printer start(const Module *m) {
    enum { ENOUGH = 200 };
    return (Printer){.m = m, .release = m->release, .limit = ENOUGH};
}

static const char *finish(Diagnostics *diagnostics, Printer *p) {
    const char *words = diagnostics_fragment(diagnostics, buffer_text(&p->out));
    buffer_free(&p->out);
    return words;
}

const char *describe_type(Diagnostics *diagnostics, const Module *m, TypeId type) {
    Printer p = start(m);
    print_type(&p, type);
    return finish(diagnostics, &p);
}

const char *describe_name(Diagnostics *diagnostics, const Module *m, char sigil, Name name) {
    Printer p = start(m);
    put_char(&p, sigil);
    if (name.id & NAME_NUMBERED)
        put_number(&p, name.id & ~NAME_NUMBERED);
    else
        print_identifier(&p, name_text(m, name));
    return finish(diagnostics, &p);
}

const char *describe_value(Diagnostics *diagnostics, const Module *m, Value value) {
    Printer p = start(m);
    print_value(&p, value);
    return finish(diagnostics, &p);
}

const char *describe_attribute(Diagnostics *diagnostics, const Module *m, const Attr *attr) {
    Printer p = start(m);
    print_attribute(&p, attr, ATTRS_INLINE);
    return finish(diagnostics, &p);
}

const char *describe_effects(Diagnostics *diagnostics, const Module *m, Effects effects) {
    return describe_attribute(diagnostics, m, &(Attr){.kind = ATTR_MEMORY, .number = effects});
}

const char *describe_convention(Diagnostics *diagnostics, const Module *m, uint32_t convention) {
    Printer p = start(m);
    print_convention(&p, convention);
    const char *words = finish(diagnostics, &p);
    return diagnostics_fragment(diagnostics, text_of(*words ? words + 1 : "ccc"));
}
