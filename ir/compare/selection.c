/* Matches the names of functions against the pattern of --function. */
#include "ir/compare/compare.h"

#include <fnmatch.h>

void name_spell(Buffer *out, const Module *m, Name name) {
    if (name.id & NAME_NUMBERED)
        buffer_add_unsigned(out, name.id & ~NAME_NUMBERED);
    else
        buffer_add_text(out, name_text(m, name));
}

/* The names of Objective-C, MSVC and C++ hold brackets, question marks and stars of their own. */
bool glob_matches(const char *glob, const char *spelling) {
    return strcmp(glob, spelling) == 0 || fnmatch(glob, spelling, 0) == 0;
}

bool any_spelling(Text name, bool (*test)(void *context, const char *spelling), void *context) {
    Buffer copy = {0};
    buffer_add_text(&copy, name);
    bool is_found = test(context, buffer_string(&copy));
    copy.size = 0;
    if (!is_found && demangle(&copy, name)) {
        is_found = test(context, buffer_string(&copy));
        copy.size = strcspn(buffer_string(&copy), "("); /* the name without its parameters */
        is_found = is_found || test(context, buffer_string(&copy));
    }
    buffer_free(&copy);
    return is_found;
}

static bool matches(void *glob, const char *spelling) {
    return glob_matches(*(const char **)glob, spelling);
}

bool glob_selects(const char *glob, Text name) {
    if (!glob)
        return true;
    glob += *glob == '@';
    return any_spelling(name, matches, (void *)&glob);
}

bool glob_selects_function(const char *glob, const Module *m, const Global *global) {
    if (!glob)
        return true;
    Buffer name = {0};
    name_spell(&name, m, global->name);
    bool is_selected = global->kind == GLOBAL_FUNCTION && glob_selects(glob, buffer_text(&name));
    buffer_free(&name);
    return is_selected;
}

bool glob_selects_any(const char *glob, const Module *m) {
    for (uint32_t i = 0; i < m->global_order.count; i++)
        if (glob_selects_function(glob, m, value_global(m, m->global_order.items[i])))
            return true;
    return !glob;
}
