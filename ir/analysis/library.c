/* Looks a name up in library.def, and decides whether a call means that function. */
#include "ir/analysis/library.h"

#include "ir/analysis/parameters.h"

static const LibraryFunction functions[] = {
#define LIBRARY(name, role, parameters) {name, LIBRARY_##role, parameters},
#include "ir/analysis/library.def"
#undef LIBRARY
};

static int compare_name(const void *key, const void *row) {
    return text_compare(*(const Text *)key, text_of(((const LibraryFunction *)row)->name));
}

const LibraryFunction *library_find(Text name) {
    if (!name.size)
        return NULL;
    return bsearch(&name, functions, COUNT_OF(functions), sizeof *functions, compare_name);
}

bool library_changes_state(const LibraryFunction *function) {
    char first = function->parameters[0];
    switch (function->role) {
    case LIBRARY_PRINT:
        return first != PARAM_WRITTEN && first != PARAM_MAYBE_WRITTEN;
    case LIBRARY_SCAN:
        return first != PARAM_STRING;
    case LIBRARY_STATEFUL:
    case LIBRARY_ALLOCATE:
    case LIBRARY_REALLOCATE:
        return true;
    default:
        return false;
    }
}

bool library_allows_builtin(const Module *m, const Global *caller, const Inst *call,
                            const Global *callee) {
    if (attr_set_has(m, call_attrs(m, call), ATTR_BUILTIN))
        return true;
    if (call_has(m, call, callee, ATTR_NOBUILTIN))
        return false;
    AttrSetId sets[] = {global_attrs(m, caller), call_attrs(m, call)};
    for (size_t set = 0; set < COUNT_OF(sets); set++) {
        FOR_SPAN (i, attr_set_get(m, sets[set])->attrs) {
            const Attr *attr = &m->attrs.items[i];
            Text key = attr->kind == ATTR_STRING ? string_get(m, attr->key) : TEXT("");
            if (text_consume(&key, "no-builtin") &&
                (text_is(key, "s") ||
                 (text_consume(&key, "-") && text_equal(key, name_text(m, callee->name)))))
                return false;
        }
    }
    return true;
}

static bool has_library_parameters(const Module *m, const Type *type,
                                   const LibraryFunction *library) {
    uint32_t fixed = (uint32_t)strlen(library->parameters);
    if (type->members.count <= fixed)
        return type->members.count == fixed;
    /* On Windows, clang adds the frame's address to the arguments of setjmp. */
    if (library->role == LIBRARY_RETURNS_TWICE)
        return m->target.normalized_os == OS_WINDOWS;
    if ((library->role != LIBRARY_PRINT && library->role != LIBRARY_SCAN) ||
        type->flags & TYPE_VARARG)
        return false;
    for (uint32_t i = 0; i < fixed; i++) {
        char letter = library->parameters[i];
        bool is_pointer = type_is_pointer(m, type_member(m, type, i));
        if (is_pointer != (letter != PARAM_INTEGER))
            return false;
    }
    return true;
}

bool library_is_called(const Module *m, const Global *caller, const Inst *call,
                       const Global *callee, const LibraryFunction *library) {
    const Type *declared = type_get(m, callee->value_type);
    bool has_no_prototype = !declared->members.count && declared->flags & TYPE_VARARG;
    return (has_no_prototype || has_library_parameters(m, declared, library)) &&
           has_library_parameters(m, type_get(m, inst_call(m, call)->function_type), library) &&
           library_allows_builtin(m, caller, call, callee);
}
