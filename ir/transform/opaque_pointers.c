/* Makes the pointers of a typed module opaque. */
#include "ir/transform/opaque_pointers.h"

#include "ir/builder.h"
#include "ir/intrinsics/intrinsic.h"

/* Attributes */

const Attr *pointee_attribute(const Module *m, AttrSetId set) {
    FOR_SPAN (i, attr_set_get(m, set)->attrs) {
        const Attr *attr = &m->attrs.items[i];
        if (attr->kind == ATTR_STRING)
            break;
        if (attr_table[attr->kind].argument == ARGUMENT_TYPE)
            return attr;
    }
    return NULL;
}

int element_typed_argument(uint32_t intrinsic) {
    switch (intrinsic) {
    case INTRINSIC_PRESERVE_ARRAY_ACCESS_INDEX:
    case INTRINSIC_PRESERVE_STRUCT_ACCESS_INDEX:
    case INTRINSIC_AARCH64_LDAXR:
    case INTRINSIC_AARCH64_LDXR:
    case INTRINSIC_ARM_LDAEX:
    case INTRINSIC_ARM_LDREX:
        return 0;
    case INTRINSIC_AARCH64_STLXR:
    case INTRINSIC_AARCH64_STXR:
    case INTRINSIC_ARM_STLEX:
    case INTRINSIC_ARM_STREX:
        return 1;
    case INTRINSIC_EXPERIMENTAL_GC_STATEPOINT:
        return 2;
    default:
        return -1;
    }
}

static bool add_element_type(Module *m, Value call, AttrListId original, uint32_t index) {
    Call *record = call_to_edit(m, call);
    AttrSetId set = attr_list_param(m, record->attrs, index);
    if (index >= record->argument_count || attr_set_has(m, set, ATTR_ELEMENTTYPE))
        return false;
    TypeId pointee = type_pointee(m, value_type(m, call_argument(m, value_inst(m, call), index)));
    if (!pointee.id)
        return false;
    set = attr_set_add(m, set, (Attr){.kind = ATTR_ELEMENTTYPE, .type = pointee});
    record->attrs = attr_list_change_param(m, original, record->attrs, index, set);
    return true;
}

bool add_element_types(Module *m, Value call) {
    Value callee = inst_operand(m, value_inst(m, call), 0);
    AttrListId original = call_to_edit(m, call)->attrs;
    if (!constant_is(m, callee, CONST_INLINE_ASM)) {
        int index = element_typed_argument(inst_intrinsic(m, value_inst(m, call)));
        return index >= 0 && add_element_type(m, call, original, (uint32_t)index);
    }
    bool has_changed = false;
    Text rest = md_text(m, constant_operand(m, value_constant(m, callee), 1));
    for (uint32_t index = 0; rest.size;) {
        Text constraint = text_split(&rest, ',');
        bool is_input = !text_consume_any(&constraint, "=~!");
        bool is_indirect = text_starts_with(constraint, "*");
        if (is_indirect)
            has_changed |= add_element_type(m, call, original, index);
        index += is_input || is_indirect;
    }
    return has_changed;
}

/* Casts */

static bool differ_in_pointee_only(const Module *m, TypeId from, TypeId to) {
    return type_is_pointer(m, type_scalar(m, from)) && type_is_pointer(m, type_scalar(m, to)) &&
           type_same_shape(m, from, to);
}

void fold_pointer_casts(Edit *edit) {
    const Module *m = edit->m;
    for (uint32_t i = 1; i < m->insts.count; i++) {
        const Inst *cast = &m->insts.items[i];
        if (cast->opcode != OP_BITCAST ||
            !differ_in_pointee_only(m, operand_type(m, cast, 0), cast->type))
            continue;
        edit_replace_uses(edit, inst_value(m, cast), inst_operand(m, cast, 0));
        edit_remove(edit, inst_value(m, cast));
    }
}

/* With typed pointers, a getelementptr of zeros is a common way to write a cast. */
static bool is_constant_pointer_cast(const Module *m, const Constant *constant) {
    if (constant->kind != CONST_EXPR || constant->detail ||
        (constant->opcode != OP_BITCAST && constant->opcode != OP_GETELEMENTPTR))
        return false;
    for (uint32_t i = 1; i < constant->operands.count; i++)
        if (!constant_is_zero(m, constant_operand(m, constant, i)))
            return false;
    return differ_in_pointee_only(m, value_type(m, constant_operand(m, constant, 0)),
                                  constant->type);
}

/* Intrinsics */

StrId available_intrinsic_name(Module *m, IntrinsicId intrinsic, unsigned release, TypeId type) {
    bool is_ambiguous;
    StrId base = intrinsic_mangled_name(m, intrinsic, release, type, &is_ambiguous), name = base;
    Buffer numbered = {0};
    /* Structs without a name mangle alike, and then a number tells the functions apart. That
     * of the type is seldom taken. */
    for (uint32_t number = type.id; is_ambiguous; number++) {
        numbered.size = 0;
        buffer_add_text(&numbered, string_get(m, base));
        buffer_format(&numbered, ".%u", number);
        name = string_intern_copy(m, buffer_text(&numbered));
        const Global *holder = value_function(m, global_find(m, string_get(m, name)));
        if (!global_find(m, string_get(m, name)).id || (holder && holder->value_type.id == type.id))
            break;
    }
    buffer_free(&numbered);
    Value holder = global_find(m, string_get(m, name));
    bool is_free = !name.id || !holder.id ||
                   (value_function(m, holder) && value_global(m, holder)->value_type.id == type.id);
    return is_free ? name : (StrId){0};
}

/* A number after an ambiguous name may be any. */
static bool needs_new_name(Module *m, const Global *function, unsigned release) {
    bool is_ambiguous;
    StrId name = intrinsic_mangled_name(m, function->intrinsic, release, function->value_type,
                                        &is_ambiguous);
    Text wanted = string_get(m, name), own = name_text(m, function->name);
    if (!is_ambiguous || own.size <= wanted.size + 1)
        return name.id != function->name.id;
    uint64_t number;
    return !text_equal((Text){own.bytes, wanted.size}, wanted) ||
           !text_to_number(text_drop(own, wanted.size + 1), UINT32_MAX, &number);
}

void rename_intrinsics(Edit *edit, unsigned release) {
    Module *m = edit->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value function = m->global_order.items[i];
        Global old = *value_global(m, function);
        StrId name = old.intrinsic.id && needs_new_name(m, &old, release)
                         ? available_intrinsic_name(m, old.intrinsic, release, old.value_type)
                         : (StrId){0};
        if (!name.id || name.id == old.name.id)
            continue;
        Value holder = global_find(m, string_get(m, name));
        if (holder.id) {
            edit_replace_uses(edit, function, holder);
            edit_remove_global(edit, function);
        } else {
            global_rename(m, function, name);
        }
    }
}

void remove_pointee_types(Module *m) {
    Edit edit = {.m = m};
    for (uint32_t i = 1; i < m->insts.count; i++)
        if (opcode_is_call(m->insts.items[i].opcode))
            add_element_types(m, value_make(VALUE_INST, i));
    fold_pointer_casts(&edit);
    for (uint32_t i = 1; i < m->constants.count; i++)
        if (is_constant_pointer_cast(m, &m->constants.items[i]))
            edit_replace_uses(&edit, value_make(VALUE_CONSTANT, i),
                              constant_operand(m, &m->constants.items[i], 0));
    for (TypeId type = {m->types.count}; --type.id;)
        if (type_pointee(m, type).id)
            edit_replace_type(&edit, type, type_pointer(m, type_address_space(m, type)));
    m->has_typed_pointers = false;
    edit_commit(&edit);
    rename_intrinsics(&edit, m->release);
    edit_commit(&edit);
}
