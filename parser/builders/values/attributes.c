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

void build_type_attribute(Parser *p, Token word, TypeAt type) {
    Attr attr = {.kind = word.row, .type = type.id};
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

static bool may_be_on(Parser *p, AttrKind kind, Loc loc, unsigned position) {
    if (attribute_may_be_on(kind, position))
        return position != ON_RESULT || validate_result_attribute(VALIDATOR(p), kind, loc);
    report_attribute_position(VALIDATOR(p), kind, show_token(p, loc), loc, position);
    return false;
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

/* Leaves Parser.written for the caller. */
static AttrSetId take_function_attributes(Parser *p, bool may_align) {
    uint32_t kept = 0;
    Effects legacy = EFFECTS_ALL, effects;
    for (uint32_t i = 0; i < p->attrs.count; i++) {
        AttrKind kind = p->attrs.items[i].kind;
        if (attr_legacy_effects(kind, &effects))
            legacy &= effects;
        else if (kind != ATTR_GROUP && ((kind == ATTR_ALIGN && may_align) ||
                                        may_be_on(p, kind, p->attr_locs.items[i], ON_FUNCTION)))
            p->attrs.items[kept++] = p->attrs.items[i];
    }
    if (legacy != EFFECTS_ALL) /* a keyword has left a free slot for it */
        p->attrs.items[kept++] = (Attr){.kind = ATTR_MEMORY, .number = legacy};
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
