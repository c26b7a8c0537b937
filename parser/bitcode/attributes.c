/* Attribute groups, each a set for one position, and the lists that are made of them. */
#include "parser/bitcode/reader.h"

#include <inttypes.h>

static StrId take_terminated(Reader *r) {
    uint32_t size = 0;
    while (size < operands_left(r) && r->operands.items[r->taken + size])
        size++;
    StrId string = take_string(r, size);
    take(r);
    return string;
}

static uint32_t denormal_decode(uint64_t code) {
    enum { MASK = (1 << DENORMAL_CODE_BITS) - 1 };
    return denormal_mode(code & MASK, code >> DENORMAL_CODE_BITS & MASK);
}

static uint32_t capture_decode(Reader *r, uint64_t bits) {
    if ((bits & CAPTURE_ADDRESS) == (CAPTURE_ADDRESS ^ CAPTURE_ADDRESS_IS_NULL) ||
        (bits & CAPTURE_PROVENANCE) == (CAPTURE_PROVENANCE ^ CAPTURE_READ_PROVENANCE))
        reader_damaged(r, "a component of 'captures' is out of range");
    return in_range(r, bits, 1 << CAPTURE_BITS, "a component of 'captures'");
}

static void take_number(Reader *r, Attr *attr) {
    uint64_t number = take(r);
    Effects effects;
    switch (attr_table[attr->kind].argument) {
    case ARGUMENT_OPTIONAL_BYTES:
        attr->number = number == UINT64_MAX ? 0 : number;
        break;
    case ARGUMENT_ALLOC_SIZE:
    case ARGUMENT_VSCALE:
        attr->pair[0] = (uint32_t)(number >> 32);
        attr->pair[1] = (uint32_t)number;
        break;
    case ARGUMENT_CAPTURES:
        attr->pair[0] = capture_decode(r, number >> CAPTURE_BITS);
        attr->pair[1] = capture_decode(r, number % (1 << CAPTURE_BITS));
        break;
    case ARGUMENT_DENORMAL:
        attr->pair[0] = denormal_decode(in_range(r, number, UINT8_MAX + 1, "a denormal mode"));
        attr->pair[1] = denormal_decode(number >> 2 * DENORMAL_CODE_BITS);
        break;
    case ARGUMENT_MEMORY: {
        Releases readers = effects_decode(number, r->m->release, &effects);
        if (!releases_include(readers, r->m->release))
            reader_refuse(r, readers, "this encoding of 'memory'");
        attr->number = effects;
        break;
    }
    case ARGUMENT_UWTABLE:
        attr->number = in_range(r, number - 1, UWTABLE_ASYNC, "the kind of 'uwtable'") + 1;
        break;
    case ARGUMENT_FPCLASS:
        attr->number = in_range(r, number - 1, FPCLASS_ALL, "the mask of 'nofpclass'") + 1;
        break;
    case ARGUMENT_ALLOC_KIND:
        attr->number = in_range(r, number, ALLOC_KIND_ALIGNED << 1, "the mask of 'allockind'");
        break;
    default:
        attr->number = number;
    }
}

static Value take_ranges(Reader *r) {
    uint32_t count = 2 * take_below(r, operands_left(r), "the number of ranges");
    if (take_integer_type(r).id != ID_I64)
        reader_damaged(r, "the ranges of 'initializes' do not have 64 bits");
    r->parts.count = 0;
    vector_extend(&r->parts, count);
    for (uint32_t i = 0; i < count; i += 2)
        take_bounds(r, I64, r->parts.items + i);
    return constant_aggregate(r->m, type_array(r->m, I64, count), r->parts.items, count);
}

static bool may_be_held(AttrKind kind, uint64_t held) {
    switch (attr_table[kind].argument) {
    case ARGUMENT_NONE:
        return held == HELD_BARE;
    case ARGUMENT_TYPE:
        return held == HELD_BARE || held == HELD_NO_TYPE || held == HELD_TYPE;
    case ARGUMENT_RANGE:
        return held == HELD_RANGE;
    case ARGUMENT_RANGES:
        return held == HELD_RANGES;
    default:
        return held == HELD_NUMBER ||
               (held == HELD_BARE && (kind == ATTR_UWTABLE || kind == ATTR_DEAD_ON_RETURN));
    }
}

static Attr take_attribute(Reader *r) {
    uint64_t held = take(r);
    Attr attr = {.kind = ATTR_STRING, .number = 0};
    if (held == HELD_KEY || held == HELD_KEY_AND_TEXT) {
        attr.key = take_terminated(r);
        if (held == HELD_KEY_AND_TEXT)
            attr.text = take_terminated(r);
        return attr;
    }
    uint64_t code = take(r);
    if (code >= BC_CODE_LIMIT || !r->attr_kinds[code])
        reader_refuse(r, (Releases)EXTENSION, "the attribute %" PRIu64, code);
    attr.kind = r->attr_kinds[code] - 1U;
    if (!may_be_held(attr.kind, held))
        reader_refuse(r, (Releases)EXTENSION, "this form of '%s'", attr_table[attr.kind].spelling);
    if (held == HELD_NUMBER) {
        take_number(r, &attr);
    } else if (held == HELD_TYPE) {
        attr.type = take_type(r);
    } else if (held == HELD_RANGE) {
        attr.type = take_integer_type(r);
        take_bounds(r, attr.type, attr.bounds);
    } else if (held == HELD_RANGES) {
        attr.ranges = take_ranges(r);
    } else if (attr.kind == ATTR_UWTABLE) {
        attr.number = UWTABLE_ASYNC;
    } else if (attr.kind == ATTR_NOCAPTURE &&
               release_has(r->m->release, FEATURE_CAPTURES_IN_EFFECT)) {
        attr.kind = ATTR_CAPTURES;
    } else {
        r->has_untyped_attributes |= attr_table[attr.kind].argument == ARGUMENT_TYPE;
    }
    /* A module can hold these in a release whose bitcode cannot. */
    Feature form = held == HELD_TYPE ? typed_attribute_feature(attr.kind)
                   : attr.kind == ATTR_UWTABLE && held == HELD_NUMBER ? FEATURE_UWTABLE_KIND
                                                                      : FEATURE_COUNT;
    if (form != FEATURE_COUNT && !release_has(r->m->release, form))
        reader_refuse(r, feature_releases(form), "this form of '%s'",
                      attr_table[attr.kind].spelling);
    return attr;
}

static unsigned legacy_keyword(AttrKind kind) {
    for (unsigned i = 0; i < LEGACY_KEYWORD_COUNT; i++)
        if (attr_legacy_keywords[i] == kind)
            return 1U << i;
    return 0;
}

void read_attribute_group(Reader *r) {
    if (r->code != BC_GROUPS_ENTRY)
        reader_refuse_record(r);
    uint64_t id = take(r);
    uint32_t position = take_below(r, GROUP_OF_FUNCTION + UINT64_C(1), "a group's position");
    unsigned keywords = 0;
    for (r->attrs.count = 0; operands_left(r);) {
        Attr attr = take_attribute(r);
        unsigned keyword = position == GROUP_OF_FUNCTION ? legacy_keyword(attr.kind) : 0;
        keywords |= keyword;
        if (!keyword)
            vector_push(&r->attrs, attr);
    }
    if (keywords) {
        Effects effects = effects_of_keywords(keywords);
        bool are_kept = keywords != effects_to_keywords(effects) &&
                        !release_has(r->m->release, FEATURE_MEMORY_ATTRIBUTE);
        vector_push(&r->attrs, (Attr){.kind = ATTR_MEMORY,
                                      .number = effects | (are_kept ? keywords << 16 : 0)});
    }
    AttrGroupRecord group = {position, attr_set_intern(r->m, r->attrs.items, r->attrs.count)};
    vector_push(&r->group_sets, group);
    *map_at(&r->groups, id) = r->group_sets.count;
}

void read_attribute_list(Reader *r) {
    if (r->code != BC_LISTS_ENTRY)
        reader_refuse_record(r);
    /* The function's position wraps around, and comes first. */
    enum { FUNCTION, RESULT, FIRST_PARAM };
    r->sets.count = 0;
    vector_extend(&r->sets, FIRST_PARAM);
    while (operands_left(r)) {
        uint32_t index = map_get(&r->groups, take(r));
        AttrGroupRecord group =
            r->group_sets.items[in_range(r, index - 1, r->group_sets.count, "a group's id")];
        uint32_t slot = group.position + 1;
        if (slot >= r->sets.count) {
            spend(r, slot - r->sets.count);
            vector_extend(&r->sets, slot + 1);
        }
        AttrSetId *set = &r->sets.items[slot];
        if (set->id) {
            spend(r, (uint64_t)attr_set_get(r->m, *set)->attrs.count +
                         attr_set_get(r->m, group.set)->attrs.count);
            group.set = attr_sets_merge(r->m, (AttrSetId[]){*set, group.set}, 2);
        }
        *set = group.set;
    }
    AttrListId list =
        attr_list_intern(r->m, (AttrListParts){.function = r->sets.items[FUNCTION],
                                               .result = r->sets.items[RESULT],
                                               .params = r->sets.items + FIRST_PARAM,
                                               .param_count = r->sets.count - FIRST_PARAM});
    vector_push(&r->lists, list);
}

AttrListId take_list_id(Reader *r) {
    uint32_t id = take_below(r, r->lists.count + 1, "an attribute list's id");
    return id ? r->lists.items[id - 1] : (AttrListId){0};
}

AttrListId with_attribute_types(Reader *r, AttrListId list, const TypeId *types, uint32_t count) {
    static const AttrKind kinds[] = {ATTR_BYVAL, ATTR_SRET, ATTR_INALLOCA};
    Module *m = r->m;
    if (attr_list_get(m, list)->params.count > count)
        reader_damaged(r, "it has attributes for a parameter that does not exist");
    for (uint32_t i = 0; r->has_untyped_attributes && i < count; i++)
        for (size_t k = 0; k < COUNT_OF(kinds); k++) {
            AttrSetId set = attr_list_param(m, list, i);
            const Attr *attr = attr_set_find(m, set, kinds[k]);
            if (!attr || attr->type.id)
                continue;
            spend(r, (uint64_t)count + attr_set_get(m, set)->attrs.count);
            Attr typed = {.kind = kinds[k], .type = type_pointee(m, types[i])};
            list = attr_list_with_param(m, list, i, attr_set_add(m, set, typed));
        }
    return list;
}
