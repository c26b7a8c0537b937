/* The module flag "riscv-isa". A back end ignores a whole ISA string if it does not know one
 * extension or version in it, and then marks the object file as needing no extension. */
#include "ir/transform/convert/target/target.h"

#include <ctype.h>

static Text without_last_digits(Text text) {
    while (text.size && isdigit((unsigned char)text.bytes[text.size - 1]))
        text.size--;
    return text;
}

/* `zve32x` of `zve32x1p0`. */
static Text extension_name(Text extension) {
    Text name = without_last_digits(extension);
    if (name.size < extension.size && text_ends_with(name, "p"))
        name = without_last_digits((Text){name.bytes, name.size - 1});
    return name;
}

/* Empty if the release lacks it. */
static Text convert_extension(const BackEnd *back_end, Text extension, unsigned release) {
    Text name = extension_name(extension);
    if (back_end_row_is_in(back_end_find(&back_end->versions, extension), release))
        return extension;
    FOR_ROWS (row, back_end->versions)
        if (back_end_row_is_in(row, release) &&
            text_equal(name, extension_name(text_of(row->name))))
            return name.size == extension.size ? extension : text_of(row->name);
    bool is_known = back_end_row_is_in(back_end_find(&back_end->features, name), release);
    return is_known ? extension : TEXT("");
}

static Value convert_isa_string(Converter *c, const BackEnd *back_end, Value string) {
    Text rest = md_text(c->m, string);
    if (!rest.size)
        return string;
    Buffer isa = {0};
    buffer_add_text(&isa, text_split(&rest, '_'));
    while (rest.size) {
        Text extension = convert_extension(back_end, text_split(&rest, '_'), c->to);
        buffer_add(&isa, extension.size ? "_" : "");
        buffer_add_text(&isa, extension);
    }
    string = md_string(c->m, buffer_text(&isa));
    buffer_free(&isa);
    return string;
}

void convert_riscv_isa(Converter *c, const BackEnd *back_end) {
    Module *m = c->m;
    const Node *list = value_node(m, module_flag(m, "riscv-isa"));
    if (!list || list->kind != MD_TUPLE || !c->applies[STEP_RISCV_ISA])
        return;
    ValueVector strings = {0};
    bool has_changed = false;
    for (uint32_t i = 0; i < list->operands.count; i++) {
        Value old = node_operand(m, list, i), new = convert_isa_string(c, back_end, old);
        has_changed |= old.id != new.id;
        vector_push(&strings, new);
    }
    if (has_changed) {
        Loc loc = list->loc;
        note_change(c, STEP_RISCV_ISA, loc);
        module_flag_set(m, "riscv-isa", node_intern(m, MD_TUPLE, strings.items, strings.count, loc),
                        loc);
    }
    vector_free(&strings);
}
