/* Writes the tables of types and attributes. */
#include "ir/bitcode/writer.h"

/* Types. Each follows its parts, except that a named struct may be used while it waits for them. */

static TypeId type_part_at(const Module *m, TypeId id, uint32_t index) {
    const Type *type = type_get(m, id);
    if (index < type->members.count)
        return type_member(m, type, index);
    return index == type->members.count ? type->element : NO_TYPE;
}

#define TYPE_IS_WAITING UINT32_MAX

static void visit_type(Writer *w, TypeId type) {
    vector_push(&w->type_visits, (Visit){{type.id}, 0});
    if (type_get(w->m, type)->flags & TYPE_NAMED)
        w->types.ids.items[type.id] = TYPE_IS_WAITING;
}

uint32_t number_type(Writer *w, TypeId root) {
    vector_extend(&w->types.ids, w->m->types.count);
    uint32_t *ids = w->types.ids.items;
    for (visit_type(w, root); w->type_visits.count;) {
        Visit *visit = &vector_last(&w->type_visits);
        TypeId type = {visit->item.id}, part = type_part_at(w->m, type, visit->next++);
        if (part.id) {
            if (!ids[part.id])
                visit_type(w, part);
            continue;
        }
        w->type_visits.count--;
        if (ids[type.id] == TYPE_IS_WAITING)
            ids[type.id] = 0;
        id_in(&w->types, type.id);
    }
    return ids[root.id] - 1;
}

static void put_members(Writer *w, const Type *type) {
    FOR_SPAN (i, type->members)
        put_type(w, w->m->type_members.items[i]);
}

/* Returns the record's code. */
static unsigned put_type_operands(Writer *w, const Type *type) {
    switch (type->kind) {
    case TYPE_INTEGER:
    case TYPE_BYTE:
        put_operand(w, type->count);
        return type->kind == TYPE_BYTE ? BC_TYPES_BYTE : BC_TYPES_INTEGER;
    case TYPE_POINTER:
        if (type->element.id)
            put_type(w, type->element);
        put_operand(w, type->count);
        return type->element.id ? BC_TYPES_TYPED_POINTER : BC_TYPES_POINTER;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        put_operand(w, type->count);
        put_type(w, type->element);
        if (type->flags & TYPE_SCALABLE)
            put_operand(w, true);
        return type->kind == TYPE_ARRAY ? BC_TYPES_ARRAY : BC_TYPES_VECTOR;
    case TYPE_STRUCT:
        put_operand(w, (type->flags & TYPE_PACKED) != 0);
        put_members(w, type);
        return type->flags & TYPE_OPAQUE  ? BC_TYPES_OPAQUE_STRUCT
               : type->flags & TYPE_NAMED ? BC_TYPES_NAMED_STRUCT
                                          : BC_TYPES_STRUCT;
    case TYPE_FUNCTION:
        put_operand(w, (type->flags & TYPE_VARARG) != 0);
        put_type(w, type->element);
        put_members(w, type);
        return BC_TYPES_FUNCTION;
    case TYPE_TARGET:
        put_operand(w, type->members.count);
        put_members(w, type);
        for (uint32_t i = 0; i < type->count; i++)
            put_operand(w, type_member(w->m, type, type->members.count + i).id);
        return BC_TYPES_TARGET;
    default:
        return simple_type_codes[type->kind];
    }
}

void write_types(Writer *w) {
    BlockMark mark = begin_block(w, BC_TYPES);
    put_operand(w, w->types.order.count);
    write_record(w, BC_TYPES_COUNT);
    for (uint32_t i = 0; i < w->types.order.count; i++) {
        const Type *type = &w->m->types.items[w->types.order.items[i]];
        if (name_string(type->name).id)
            write_text_record(w, BC_TYPES_NAME, name_text(w->m, type->name));
        write_record(w, put_type_operands(w, type));
    }
    end_block(w, mark);
}

/* Attributes */

static void put_held(Writer *w, unsigned held, AttrKind kind) {
    put_operand(w, held);
    put_operand(w, attr_codes[kind]);
}

static void put_terminated(Writer *w, StrId string) {
    Text text = string_get(w->m, string);
    if (memchr(text.bytes, 0, text.size))
        writer_refuse(w, "a string attribute with a zero byte");
    put_characters(w, text);
    put_operand(w, 0);
}

static uint64_t denormal_encode(uint32_t mode) {
    return denormal_of_results(mode) | denormal_of_inputs(mode) << DENORMAL_CODE_BITS;
}

static uint64_t attribute_number(const Attr *attr, unsigned release) {
    switch (attr_table[attr->kind].argument) {
    case ARGUMENT_OPTIONAL_BYTES:
        return attr->number ? attr->number : UINT64_MAX;
    case ARGUMENT_ALLOC_SIZE:
    case ARGUMENT_VSCALE:
        return pair_key(attr->pair[0], attr->pair[1]);
    case ARGUMENT_CAPTURES:
        return attr->pair[0] << CAPTURE_BITS | attr->pair[1];
    case ARGUMENT_DENORMAL:
        return denormal_encode(attr->pair[0]) | denormal_encode(attr->pair[1])
                                                    << 2 * DENORMAL_CODE_BITS;
    case ARGUMENT_MEMORY:
        return effects_encode((Effects)attr->number, release);
    default:
        return attr->number;
    }
}

/* Whether the release has no place for its argument, if it has one. */
static bool is_bare(const Attr *attr, unsigned release) {
    AttrArgument argument = attr_table[attr->kind].argument;
    if (argument == ARGUMENT_TYPE)
        return !release_has(release, typed_attribute_feature(attr->kind));
    if (argument == ARGUMENT_UWTABLE)
        return !release_has(release, FEATURE_UWTABLE_KIND);
    if (argument == ARGUMENT_OPTIONAL_BYTES)
        return !release_has(release, FEATURE_DEAD_ON_RETURN_SIZE);
    return argument == ARGUMENT_NONE;
}

static void put_effect_keywords(Writer *w, const Attr *attr) {
    unsigned written = (unsigned)(attr->number >> 16);
    unsigned keywords = written ? written : effects_to_keywords((Effects)attr->number);
    for (unsigned i = 0; i < LEGACY_KEYWORD_COUNT; i++)
        if (keywords >> i & 1)
            put_held(w, HELD_BARE, attr_legacy_keywords[i]);
}

static void put_ranges(Writer *w, Value ranges) {
    uint64_t count = type_get(w->m, value_type(w->m, ranges))->count;
    put_operand(w, count / 2);
    put_operand(w, type_get(w->m, I64)->count);
    for (uint64_t i = 0; i < count; i++)
        put_operand(w, signed_encode(constant_signed(w->m, constant_element(w->m, ranges, i))));
}

static void put_attribute(Writer *w, const Attr *attr) {
    unsigned release = w->m->release;
    if (attr->kind == ATTR_STRING) {
        put_operand(w, attr->text.id ? HELD_KEY_AND_TEXT : HELD_KEY);
        put_terminated(w, attr->key);
        if (attr->text.id)
            put_terminated(w, attr->text);
    } else if (attr->kind == ATTR_MEMORY && !release_has(release, FEATURE_MEMORY_ATTRIBUTE)) {
        put_effect_keywords(w, attr);
    } else if (is_bare(attr, release)) {
        put_held(w, HELD_BARE, attr->kind);
    } else if (attr_table[attr->kind].argument == ARGUMENT_TYPE) {
        put_held(w, HELD_TYPE, attr->kind);
        put_type(w, attr->type);
    } else if (attr_table[attr->kind].argument == ARGUMENT_RANGE) {
        put_held(w, HELD_RANGE, attr->kind);
        put_bounds(w, attr->bounds);
    } else if (attr_table[attr->kind].argument == ARGUMENT_RANGES) {
        put_held(w, HELD_RANGES, attr->kind);
        put_ranges(w, attr->ranges);
    } else {
        put_held(w, HELD_NUMBER, attr->kind);
        put_operand(w, attribute_number(attr, release));
    }
}

/* Writes the group if it is new, and adds its id to `list`. */
static void use_group(Writer *w, Map *groups, AttrSetId set, uint32_t position, IndexVector *list) {
    enum { HEAD_SIZE = 2 };
    if (!set.id)
        return;
    uint32_t *id = map_at(groups, pair_key(set.id, position));
    if (!*id) {
        put_operand(w, groups->entries.count);
        put_operand(w, position);
        FOR_SPAN (i, attr_set_get(w->m, set)->attrs)
            put_attribute(w, &w->m->attrs.items[i]);
        if (w->record.count == HEAD_SIZE) { /* memory effects that need no keyword */
            w->record.count = 0;
            return;
        }
        *id = groups->entries.count;
        write_record(w, BC_GROUPS_ENTRY);
    }
    vector_push(list, *id);
}

void write_attributes(Writer *w) {
    Map groups = {0};
    IndexVector lists = {0}; /* the groups of each, and then 0 */
    BlockMark mark = begin_block(w, BC_GROUPS);
    for (uint32_t i = 0; i < w->lists.order.count; i++) {
        AttrListId id = {w->lists.order.items[i]};
        const AttrList *list = attr_list_get(w->m, id);
        use_group(w, &groups, list->function, GROUP_OF_FUNCTION, &lists);
        use_group(w, &groups, list->result, GROUP_OF_RESULT, &lists);
        for (uint32_t k = 0; k < list->params.count; k++)
            use_group(w, &groups, attr_list_param(w->m, id, k), GROUP_OF_FIRST_PARAM + k, &lists);
        vector_push(&lists, 0);
    }
    end_block(w, mark);
    mark = begin_block(w, BC_LISTS);
    for (uint32_t i = 0; i < lists.count; i++) {
        if (lists.items[i])
            put_operand(w, lists.items[i]);
        else
            write_record(w, BC_LISTS_ENTRY);
    }
    end_block(w, mark);
    vector_free(&lists);
    map_free(&groups);
}
