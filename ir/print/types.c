/* Types. The recursion follows their nesting, which the parser limits. */
#include "ir/print/printer.h"

static void print_members(Printer *p, const Type *type) {
    for (uint32_t i = 0; i < type->members.count && !printer_is_full(p); i++) {
        put_comma(p, i || type->kind == TYPE_TARGET);
        print_type(p, type_member(p->m, type, i));
    }
}

void print_parameters_end(Printer *p, const Type *function) {
    if (function->flags & TYPE_VARARG)
        put(p, function->members.count ? ", ..." : "...");
    put_char(p, ')');
}

void print_struct_body(Printer *p, const Type *type) {
    if (type->flags & TYPE_OPAQUE) {
        put(p, "opaque");
        return;
    }
    put(p, type->flags & TYPE_PACKED ? "<{" : "{");
    put(p, type->members.count ? " " : "");
    print_members(p, type);
    put(p, type->members.count ? " " : "");
    put(p, type->flags & TYPE_PACKED ? "}>" : "}");
}

static void print_struct_name(Printer *p, TypeId id, Name name) {
    put_char(p, '%');
    if (name_string(name).id)
        print_identifier(p, name_text(p->m, name));
    else
        put_number(p, p->numbering ? p->numbering->types[id.id] : name.id & ~NAME_NUMBERED);
}

static void print_compound(Printer *p, TypeId id, const Type *type) {
    switch (type->kind) {
    case TYPE_POINTER:
        print_type(p, type->element);
        if (type->count)
            put_wrapped(p, " addrspace(", type->count, ")");
        put_char(p, '*');
        break;
    case TYPE_VECTOR:
        put_wrapped(p, type->flags & TYPE_SCALABLE ? "<vscale x " : "<", type->count, " x ");
        print_type(p, type->element);
        put_char(p, '>');
        break;
    case TYPE_ARRAY:
        put_wrapped(p, "[", type->count, " x ");
        print_type(p, type->element);
        put_char(p, ']');
        break;
    case TYPE_STRUCT:
        if (type->flags & TYPE_NAMED)
            print_struct_name(p, id, type->name);
        else
            print_struct_body(p, type);
        break;
    case TYPE_FUNCTION:
        print_type(p, type->element);
        put(p, " (");
        print_members(p, type);
        print_parameters_end(p, type);
        break;
    default:
        put(p, "target(");
        print_quoted(p, name_text(p->m, type->name));
        print_members(p, type);
        for (uint32_t i = 0; i < type->count; i++)
            put_wrapped(p, ", ", type_member(p->m, type, type->members.count + i).id, "");
        put_char(p, ')');
    }
}

void print_any_type(Printer *p, TypeId id) {
    const Type *type = type_get(p->m, id);
    if (type->kind == TYPE_INTEGER || type->kind == TYPE_BYTE) {
        put_char(p, type->kind == TYPE_INTEGER ? 'i' : 'b');
        put_number(p, type->count);
    } else if (type->kind < TYPE_INTEGER) {
        put(p, type_kind_spelling(type->kind));
    } else if (type->kind == TYPE_POINTER && !type->element.id) {
        put_wrapped(p, "ptr addrspace(", type->count, ")");
    } else if (!printer_is_full(p)) {
        print_compound(p, id, type);
        printer_may_spill(p);
    }
}
