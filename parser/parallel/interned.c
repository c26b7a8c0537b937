/* A record's parts are interned before it is, so one pass in order meets them translated. */
#include "parser/parallel/merge.h"

void merge_strings(Module *m, Worker *w) {
    enum { LOOK_AHEAD = 8 };
    Module *own = w->p->m;
    const IndexVector *hashes = &w->string_hashes;
    const Text *texts = own->strings.items + w->to_main.strings.count;
    hash_reserve(&m->string_index, m->string_index.count + hashes->count);
    for (uint32_t i = 0; i < hashes->count; i++) {
        if (i + LOOK_AHEAD < hashes->count)
            hash_prefetch(&m->string_index, hashes->items[i + LOOK_AHEAD]);
        vector_push(&w->to_main.strings, string_intern_hashed(m, texts[i], hashes->items[i]).id);
    }
    (void)vector_append(&m->owned_strings, own->owned_strings.items, own->owned_strings.count);
    own->owned_strings.count = 0;
}

/* It is never a named struct: those are all in the prologue. */
static TypeId merge_type(Module *m, Worker *w, const Type *type) {
    const Translation *t = &w->to_main;
    TypeVector *members = &w->p->type_ids;
    uint32_t count = type->members.count, small = (uint32_t)type->count;
    uint32_t integers = type->kind == TYPE_TARGET ? small : 0;
    members->count = 0;
    for (uint32_t i = 0; i < count + integers; i++) {
        TypeId member = type_member(w->p->m, type, i);
        vector_push(members, i < count ? translate_type(t, member) : member);
    }
    TypeId element = translate_type(t, type->element);
    switch (type->kind) {
    case TYPE_INTEGER:
        return type_integer(m, small);
    case TYPE_BYTE:
        return type_byte(m, small);
    case TYPE_POINTER:
        return type_typed_pointer(m, element, small);
    case TYPE_VECTOR:
        return type_vector(m, element, small, type->flags & TYPE_SCALABLE);
    case TYPE_ARRAY:
        return type_array(m, element, type->count);
    case TYPE_STRUCT:
        return type_struct(m, members->items, count, type->flags & TYPE_PACKED);
    case TYPE_FUNCTION:
        return type_function(m, element, members->items, count, type->flags & TYPE_VARARG);
    default:
        return type_target(m, translate_string(t, name_string(type->name)), members->items, count,
                           integers);
    }
}

void merge_types(Module *m, Worker *w) {
    IndexVector *map = &w->to_main.types;
    while (map->count < w->p->m->types.count) {
        TypeId type = merge_type(m, w, &w->p->m->types.items[map->count]);
        vector_push(map, type.id);
    }
}

static Value merge_constant(Module *m, Worker *w, const Constant *constant) {
    const Translation *t = &w->to_main;
    const Module *own = w->p->m;
    TypeId type = translate_type(t, constant->type);
    switch (constant->kind) {
    case CONST_INT:
        return constant_integer(m, type, (int64_t)constant->bits);
    case CONST_FLOAT:
        return constant_float(m, type, constant_float_bits(own, constant));
    case CONST_WIDE_INT:
    case CONST_WIDE_FLOAT:
        return constant_from_limbs(m, constant->kind, type,
                                   own->limbs.items + constant->limbs.first, constant->limbs.count);
    case CONST_BYTES:
        return constant_bytes(m, type, translate_string(t, constant->bytes));
    default:
        break;
    }
    uint32_t count = constant_operand_count(constant);
    if (!count)
        return constant_simple(m, constant->kind, type);
    ValueVector *operands = &w->p->values;
    for (uint32_t i = 0; i < count; i++)
        vector_push(operands, translate_value(t, constant_operand(own, constant, i)));
    operands->count = 0;
    Constant shape = *constant;
    shape.type = type;
    shape.element_type = translate_type(t, constant->element_type);
    return constant_with_operands(m, shape, operands->items, count);
}

void merge_constants(Module *m, Worker *w) {
    IndexVector *map = &w->to_main.constants;
    while (map->count < w->p->m->constants.count) {
        Value constant = merge_constant(m, w, &w->p->m->constants.items[map->count]);
        vector_push(map, value_index(constant));
    }
}

static Attr translate_attr(const Translation *t, Attr attr) {
    if (attr.kind == ATTR_STRING) {
        attr.key = translate_string(t, attr.key);
        attr.text = translate_string(t, attr.text);
        return attr;
    }
    attr.type = translate_type(t, attr.type);
    if (attr_table[attr.kind].argument == ARGUMENT_RANGE) {
        attr.bounds[0] = translate_value(t, attr.bounds[0]);
        attr.bounds[1] = translate_value(t, attr.bounds[1]);
    } else if (attr_table[attr.kind].argument == ARGUMENT_RANGES) {
        attr.ranges = translate_value(t, attr.ranges);
    }
    return attr;
}

static void merge_attr_sets(Module *m, Worker *w) {
    Parser *p = w->p;
    IndexVector *map = &w->to_main.attr_sets;
    while (map->count < p->m->attr_sets.count) {
        FOR_SPAN (i, p->m->attr_sets.items[map->count].attrs)
            vector_push(&p->attrs, translate_attr(&w->to_main, p->m->attrs.items[i]));
        vector_push(map, attr_set_intern(m, p->attrs.items, p->attrs.count).id);
        p->attrs.count = 0;
    }
}

/* Onto the worker's scratch stack. */
static void gather_written(Worker *w, Span written) {
    FOR_SPAN (i, written) {
        WrittenEffect effect = w->p->m->written_effects.items[i];
        if (effect.kind == ATTR_GROUP)
            effect.value = w->to_main.attr_groups.items[effect.value];
        vector_push(&w->p->written, effect);
    }
}

static void merge_attr_groups(Parser *main, Worker *w) {
    Module *m = main->m;
    Parser *p = w->p;
    IndexVector *map = &w->to_main.attr_groups;
    while (map->count < p->m->attr_groups.count) {
        const AttrGroup *own = &p->m->attr_groups.items[map->count];
        uint32_t *entry = symbol_entry(&main->scope.groups, (Symbol){own->number, true});
        if (!*entry) {
            vector_push(&m->attr_groups, (AttrGroup){.number = own->number, .loc = own->loc});
            *entry = m->attr_groups.count;
        }
        vector_push(map, *entry - 1);
    }
    for (uint32_t i = 0; i < p->scope.defined_groups.count; i++) {
        uint32_t index = p->scope.defined_groups.items[i];
        AttrGroup group = p->m->attr_groups.items[index];
        gather_written(w, group.written);
        group.written = vector_append(&m->written_effects, p->written.items, p->written.count);
        p->written.count = 0;
        group.set = translate_attr_set(&w->to_main, group.set);
        m->attr_groups.items[map->items[index]] = group;
    }
}

static void merge_attr_lists(Module *m, Worker *w) {
    Parser *p = w->p;
    Translation *t = &w->to_main;
    while (t->attr_lists.count < p->m->attr_lists.count) {
        const AttrList *own = &p->m->attr_lists.items[t->attr_lists.count];
        FOR_SPAN (i, own->params)
            vector_push(&p->param_attrs, translate_attr_set(t, p->m->param_attrs.items[i]));
        gather_written(w, own->written);
        AttrListParts parts = {.function = translate_attr_set(t, own->function),
                               .result = translate_attr_set(t, own->result),
                               .params = p->param_attrs.items,
                               .param_count = p->param_attrs.count,
                               .written = p->written.items,
                               .written_count = p->written.count};
        vector_push(&t->attr_lists, attr_list_intern(m, parts).id);
        p->param_attrs.count = p->written.count = 0;
    }
}

void merge_attributes(Parser *main, Worker *w) {
    merge_attr_sets(main->m, w);
    merge_attr_groups(main, w);
    merge_attr_lists(main->m, w);
}
