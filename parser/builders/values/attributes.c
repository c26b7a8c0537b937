/* Gathers attributes into sets, lists and groups. */
#include "parser/builders/values/attributes.h"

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
    else if (word.row == ATTR_NOCAPTURE)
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
    if (type.id.id == TYPE_VOID)
        fail(p, type.loc, RULE_INVALID_TYPE, "found void, but %s needs the type of a value",
             attr_table[word.row].spelling);
    else if (type.id.id)
        push_attribute(p, word, (Attr){.kind = word.row, .type = type.id});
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

static bool is_about_memory(AttrKind kind) {
    Effects unused;
    return attr_legacy_effects(kind, &unused) || kind == ATTR_MEMORY || kind == ATTR_WRITABLE ||
           kind == ATTR_INITIALIZES || kind == ATTR_CAPTURES;
}

static void report_position(Parser *p, AttrKind kind, Loc loc, unsigned position) {
    static const char *const places[] = {
        [ON_FUNCTION] = "a function", [ON_PARAM] = "a parameter", [ON_RESULT] = "a result"};
    unsigned allowed = kind == ATTR_GROUP ? ON_FUNCTION : attr_table[kind].positions;
    Diagnostic *finding =
        complain(p, loc, is_about_memory(kind) ? RULE_MEM_POSITION : RULE_ATTRIBUTE,
                 "'%s' is not an attribute of %s", show_token(p, loc), places[position]);
    if (allowed & ON_FUNCTION)
        diagnostic_help(finding, "it describes a function, and goes after the parameter list");
    else if (allowed & ON_RESULT)
        diagnostic_help(finding, "it goes after a parameter's type, or before the result's type");
    else
        diagnostic_help(finding, "it describes a parameter, and goes after that one's type");
}

static bool may_stand(Parser *p, AttrKind kind, Loc loc, unsigned position) {
    if (kind == ATTR_ALIGNSTACK && position == ON_RESULT)
        return require_feature(p, FEATURE_ALIGNSTACK_RESULT, loc);
    if (kind == ATTR_STRING || (kind != ATTR_GROUP && attr_table[kind].positions & position))
        return true;
    if (kind == ATTR_ELEMENTTYPE && position == ON_RESULT)
        return require_feature(p, FEATURE_ELEMENTTYPE_RESULT, loc);
    report_position(p, kind, loc, position);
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
        if (may_stand(p, p->attrs.items[i].kind, p->attr_locs.items[i], position))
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
                                        may_stand(p, kind, p->attr_locs.items[i], ON_FUNCTION)))
            p->attrs.items[kept++] = p->attrs.items[i];
    }
    if (legacy != EFFECTS_ALL) /* a keyword has left room for it */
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
        diagnostic_help(complain(p, name.loc, RULE_ATTRIBUTE, "the group %s has no attributes",
                                 show_token(p, name.loc)),
                        "delete it, and the references to it");
    AttrGroup *group = define_group(p, name);
    group->set = take_function_attributes(p, true);
    group->written = vector_append(&p->m->written_effects, p->written.items, p->written.count);
}

void define_broken_group(Parser *p, Token name) {
    define_group(p, name);
}
