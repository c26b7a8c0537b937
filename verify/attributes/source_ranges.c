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

SourceRange attr_range(const Verifier *v, const AttrOwner *owner, AttrKind kind) {
    return range_word(find_anchor(v->m, owner, kind, NULL), attr_table[kind].spelling);
}

SourceRange string_attr_range(const Verifier *v, const AttrOwner *owner, StringKey key) {
    return range_word(find_anchor(v->m, owner, ATTR_STRING, key.name), key.token);
}

static Diagnostic *note_use(const AttrOwner *owner, Diagnostic *diagnostic) {
    if (diagnostic->at.loc != owner->loc)
        diagnostic_note(diagnostic, owner->loc, "the attributes are used here");
    return diagnostic;
}

Diagnostic *report_attr(Verifier *v, const AttrOwner *owner, AttrKind kind, const char *format,
                        ...) {
    SourceRange at = attr_range(v, owner, kind);
    return note_use(owner, ADD_FORMATTED(&v->diagnostics, at, RULE_ATTRIBUTE, format));
}

Diagnostic *report_string_attr(Verifier *v, const AttrOwner *owner, StringKey key,
                               const char *format, ...) {
    SourceRange at = string_attr_range(v, owner, key);
    return note_use(owner, ADD_FORMATTED(&v->diagnostics, at, RULE_ATTRIBUTE, format));
}
