/* Finds where an attribute of a function or call was written, which may be in a group, and reports
 * there. */
#include "verify/attributes/attributes.h"

/* The start of the first of the owner's groups that holds a keyword or, with `key`, a string; else
 * that of the owner. */
static Loc find_anchor(const Module *m, const AttrOwner *owner, AttrKind kind, const char *key) {
    FOR_SPAN (i, attr_list_get(m, owner->attrs)->written) {
        WrittenEffect written = m->written_effects.items[i];
        if (written.kind != ATTR_GROUP)
            continue;
        const AttrGroup *group = &m->attr_groups.items[written.value];
        if (key ? attr_set_find_string(m, group->set, key) != NULL
                : attr_set_has(m, group->set, kind))
            return group->loc;
    }
    return owner->loc;
}

Place attr_place(const Verifier *v, const AttrOwner *owner, AttrKind kind) {
    return place_word(find_anchor(v->m, owner, kind, NULL), attr_table[kind].spelling);
}

Place string_attr_place(const Verifier *v, const AttrOwner *owner, StringKey key) {
    return place_word(find_anchor(v->m, owner, ATTR_STRING, key.name), key.token);
}

static Diagnostic *report_use(Verifier *v, const AttrOwner *owner, Place place, const char *format,
                              va_list arguments) {
    Diagnostic *finding =
        diagnostics_add_list(&v->diagnostics, place, RULE_ATTRIBUTE, format, arguments);
    if (place.loc != owner->loc)
        diagnostic_note(finding, owner->loc, "the attributes are used here");
    return finding;
}

Diagnostic *report_attr(Verifier *v, const AttrOwner *owner, AttrKind kind, const char *format,
                        ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = report_use(v, owner, attr_place(v, owner, kind), format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *report_string_attr(Verifier *v, const AttrOwner *owner, StringKey key,
                               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = report_use(v, owner, string_attr_place(v, owner, key), format, arguments);
    va_end(arguments);
    return finding;
}
