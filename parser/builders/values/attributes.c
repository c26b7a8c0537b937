/* Gathers attributes into sets, lists and groups. */
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

void push_attribute(Parser *p, Token word, Attr attr) {
    vector_push(&p->attrs, attr);
    vector_push(&p->attr_locs, word.loc);
}

void build_attribute(Parser *p, Token word) {
    Attr attr = {.kind = word.row};
    Effects effects;
    if (attr_legacy_effects(word.row, &effects))
        vector_push(&p->written,
                    (WrittenEffect){.kind = (uint8_t)word.row, .value = effects, .loc = word.loc});
    else if (word.row == ATTR_UWTABLE)
        attr.number = UWTABLE_ASYNC;
    else if (word.row == ATTR_NOCAPTURE && release_has(p->m->release, FEATURE_CAPTURES_IN_EFFECT))
        attr.kind = ATTR_CAPTURES;
    push_attribute(p, word, attr);
}

void build_string_attribute(Parser *p, Token key, Token text) {
    Attr attr = {.kind = ATTR_STRING, .key = literal_string(p, key), .number = 0};
    if (text.kind)
        attr.text = literal_string(p, text);
    push_attribute(p, key, attr);
}

/* The attributes that older releases write without a type. */
static const struct {
    AttrKind kind;
    Feature bare, typed;
} once_bare[] = {{ATTR_BYVAL, FEATURE_BARE_BYVAL, FEATURE_BYVAL_TYPE},
                 {ATTR_SRET, FEATURE_BARE_SRET, FEATURE_SRET_TYPE},
                 {ATTR_INALLOCA, FEATURE_BARE_INALLOCA, FEATURE_INALLOCA_TYPE}};

void build_bare_type_attribute(Parser *p, Token word) {
    size_t row = 0;
    while (row < COUNT_OF(once_bare) && once_bare[row].kind != word.row)
        row++;
    if (row == COUNT_OF(once_bare)) {
        parser_report(p, word.loc, RULE_SYNTAX, "%s has no type, expected one in parentheses",
                      attr_table[word.row].spelling);
    } else if (require_feature(p, once_bare[row].bare, word.loc)) {
        bool has_both_forms = release_has(p->m->release, once_bare[row].typed);
        push_attribute(p, word,
                       (Attr){.kind = word.row, .number = has_both_forms ? ATTR_WRITTEN_BARE : 0});
        p->statement.has_bare_attribute = true;
    }
}

void fill_bare_attributes(Parser *p, TypeId pointer) {
    TypeId pointee = type_pointee(p->m, pointer);
    p->statement.has_bare_attribute = false;
    for (uint32_t i = 0; i < p->attrs.count; i++) {
        Attr *attr = &p->attrs.items[i];
        /* The verifier reports a parameter that is no pointer. */
        if (attr->kind < ATTR_WORD_COUNT && attr_table[attr->kind].argument == ARGUMENT_TYPE &&
            !attr->type.id)
            attr->type = pointee.id ? pointee : I8;
    }
}

void build_type_attribute(Parser *p, Token word, TypeAt type) {
    Attr attr = {.kind = word.row, .type = type.id};
    for (size_t row = 0; p->m->has_typed_pointers && row < COUNT_OF(once_bare); row++)
        if (once_bare[row].kind == word.row)
            require_feature(p, once_bare[row].typed, word.loc);
    if (type.id.id && validate_attribute_argument(VALIDATOR(p), attr, type.loc))
        push_attribute(p, word, attr);
}

static uint32_t group_index(Parser *p, Token group) {
    uint32_t *entry = symbol_entry(&p->scope.groups, literal_symbol(p, group));
    if (!*entry) {
        vector_push(&p->m->attr_groups,
                    (AttrGroup){.number = (uint32_t)group.number, .loc = group.loc});
        *entry = p->m->attr_groups.count;
    }
    return *entry - 1;
}

void build_group_reference(Parser *p, Token group) {
    vector_push(
        &p->written,
        (WrittenEffect){.kind = ATTR_GROUP, .value = group_index(p, group), .loc = group.loc});
    push_attribute(p, group, (Attr){.kind = ATTR_GROUP});
}

NEVER_INLINE static bool check_position(Parser *p, AttrKind kind, Loc loc, unsigned position) {
    if (attribute_may_be_on(kind, position)) {
        if (position == ON_RESULT)
            return validate_result_attribute(VALIDATOR(p), kind, loc);
        return !p->m->has_typed_pointers || position != ON_PARAM ||
               validate_parameter_attribute(VALIDATOR(p), kind, loc);
    }
    report_attribute_position(VALIDATOR(p), kind, show_token(p, loc), loc, position);
    return false;
}

static inline bool may_be_on(Parser *p, AttrKind kind, Loc loc, unsigned position) {
    return (position != ON_RESULT && !p->m->has_typed_pointers &&
            attribute_may_be_on(kind, position)) ||
           check_position(p, kind, loc, position);
}

static AttrSetId intern_gathered(Parser *p, uint32_t count) {
    Attr *attrs = p->attrs.items;
    p->attrs.count = p->attr_locs.count = 0;
    if (count != 1 || attrs->kind == ATTR_STRING ||
        attr_table[attrs->kind].argument != ARGUMENT_NONE)
        return attr_set_intern(p->m, attrs, count);
    AttrSetId *single = &p->scope.single_attrs[attrs->kind];
    if (!single->id)
        *single = attr_set_intern(p->m, attrs, 1);
    return *single;
}

AttrSetId take_attributes(Parser *p, unsigned position) {
    if (!p->attrs.count)
        return (AttrSetId){0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->attrs.count; i++)
        if (may_be_on(p, p->attrs.items[i].kind, p->attr_locs.items[i], position))
            p->attrs.items[kept++] = p->attrs.items[i];
    p->written.count = 0;
    return intern_gathered(p, kept);
}

/* For a release that prints the keywords for memory effects as they are written. */
static unsigned gathered_keywords(const Parser *p) {
    unsigned keywords = 0;
    for (uint32_t i = 0; i < p->attrs.count; i++)
        for (unsigned row = 0; row < LEGACY_KEYWORD_COUNT; row++)
            keywords |= (unsigned)(p->attrs.items[i].kind == attr_legacy_keywords[row]) << row;
    return keywords;
}

/* Leaves Parser.written for the caller. */
static AttrSetId take_function_attributes(Parser *p, bool may_align) {
    uint32_t kept = 0;
    Effects legacy = EFFECTS_ALL, effects;
    unsigned keywords = p->attrs.count > 1 && !release_has(p->m->release, FEATURE_MEMORY_ATTRIBUTE)
                            ? gathered_keywords(p)
                            : 0;
    for (uint32_t i = 0; i < p->attrs.count; i++) {
        AttrKind kind = p->attrs.items[i].kind;
        if (attr_legacy_effects(kind, &effects))
            legacy &= effects;
        else if (kind != ATTR_GROUP && ((kind == ATTR_ALIGN && may_align) ||
                                        may_be_on(p, kind, p->attr_locs.items[i], ON_FUNCTION)))
            p->attrs.items[kept++] = p->attrs.items[i];
    }
    if (legacy != EFFECTS_ALL) /* a keyword has left a free slot for it */
        p->attrs.items[kept++] =
            keywords ? attr_from_keywords(keywords) : (Attr){.kind = ATTR_MEMORY, .number = legacy};
    return intern_gathered(p, kept);
}

AttrListId take_attribute_list(Parser *p, bool may_align) {
    AttrListParts parts = {.function = take_function_attributes(p, may_align),
                           .result = p->statement.result_attrs,
                           .params = p->param_attrs.items,
                           .param_count = p->param_attrs.count,
                           .written = p->written.items,
                           .written_count = p->written.count};
    p->written.count = p->param_attrs.count = 0;
    return attr_list_intern(p->m, parts);
}

static AttrGroup *define_group(Parser *p, Token name) {
    uint32_t index = group_index(p, name);
    AttrGroup *group = &p->m->attr_groups.items[index];
    vector_push(&p->scope.defined_groups, index);
    group->defined = true;
    group->loc = name.loc;
    return group;
}

void build_attribute_group(Parser *p, Token name) {
    if (!p->attrs.count && !p->statement.failed)
        diagnostic_help(parser_report(p, name.loc, RULE_ATTRIBUTE, "the group %s has no attributes",
                                      show_token(p, name.loc)),
                        "delete it, and the references to it");
    AttrGroup *group = define_group(p, name);
    group->set = take_function_attributes(p, true);
    group->written = vector_append(&p->m->written_effects, p->written.items, p->written.count);
}

void define_broken_group(Parser *p, Token name) {
    define_group(p, name);
}
