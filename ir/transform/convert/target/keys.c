/* Applies the KEY rows of keys.def to the triple, attributes, operand bundles and module flags. */
#include "ir/transform/convert/target/keys.h"

#include "ir/transform/convert/target/target.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct {
    KeyKind kind;
    Arch arch;
    const char *names, *values;
    Releases releases;
    KeyAction action;
    const char *new_name;
} KeyRow;

static const KeyRow key_rows[] = {
#define KEY(kind, arch, names, values, releases, action, new_name)                                 \
    {KEY_##kind, ARCH_##arch, names, values, releases, KEY_##action, new_name},
#include "ir/transform/convert/target/keys.def"
};

static bool row_applies(const Converter *c, const KeyRow *row) {
    if (row->kind == KEY_APPLE_FUNCTION && c->m->target.os != OS_DARWIN)
        return false;
    return row->action != KEY_KEEP && row_is_for(row->arch, c->m->target.arch) &&
           !target_has(c, row->releases) && source_may_be_in(c, release_set_of(row->releases));
}

static bool row_matches(const KeyRow *row, Text name, Text value) {
    return text_is_among(name, row->names) && (!row->values || text_is_among(value, row->values));
}

static void refuse_key(Converter *c, const KeyRow *row, const char *kind, Text name, Text value,
                       Loc loc) {
    Buffer key = {0}, releases = {0};
    buffer_format(&key, "\"%.*s\"", (int)name.size, name.bytes);
    if (row->values)
        buffer_format(&key, "=\"%.*s\"", (int)value.size, value.bytes);
    release_set_describe(&releases, release_set_of(row->releases));
    refuse_with(c, range_token(loc), "%s %s has no equivalent in LLVM %u; it needs %s", kind,
                buffer_string(&key), c->to, buffer_string(&releases));
    buffer_free(&key);
    buffer_free(&releases);
}

/* The triple */

static Text without_version(Text part) {
    while (part.size &&
           (isdigit((unsigned char)part.bytes[part.size - 1]) || part.bytes[part.size - 1] == '.'))
        part.size--;
    return part;
}

static Text convert_triple_part(Converter *c, Text part) {
    for (const KeyRow *row = key_rows; row < key_rows + COUNT_OF(key_rows); row++) {
        if (row->kind != KEY_TRIPLE || !row_applies(c, row) ||
            !(text_is_among(part, row->names) || text_is_among(without_version(part), row->names)))
            continue;
        if (row->action == KEY_REFUSE) {
            refuse_key(c, row, "the triple's part", part, TEXT(""), c->m->triple_loc);
            break;
        }
        note_change_of(c, STEP_TRIPLE_PART, row->names, c->m->triple_loc);
        return text_of(row->new_name);
    }
    return part;
}

void convert_triple_keys(Converter *c) {
    Text old = string_get(c->m, c->m->triple);
    Buffer triple = {0};
    for (Text rest = old; old.size && rest.bytes;) {
        buffer_add_text(&triple, convert_triple_part(c, text_split(&rest, '-')));
        buffer_add(&triple, rest.bytes ? "-" : "");
    }
    if (!text_equal(old, buffer_text(&triple)))
        module_set_triple(c->m, buffer_text(&triple));
    buffer_free(&triple);
}

/* Attributes */

typedef struct {
    AttrSetId set;
    Span changes;
} ConvertedKeys;

/* The rows that apply to one kind of holder. */
typedef struct {
    const KeyRow *rows[COUNT_OF(key_rows)];
    size_t count;
    Map by_set; /* a place in `converted`, from 1 */
    VECTOR(ConvertedKeys) converted;
} KeyRows;

/* `kinds` has a bit for each KeyKind. */
static KeyRows select_rows(const Converter *c, unsigned kinds) {
    KeyRows selection = {0};
    for (const KeyRow *row = key_rows; row < key_rows + COUNT_OF(key_rows); row++)
        if (kinds >> row->kind & 1 && row_applies(c, row))
            selection.rows[selection.count++] = row;
    return selection;
}

static const KeyRow *find_row(const KeyRows *selection, Text name, Text value) {
    for (size_t i = 0; i < selection->count; i++)
        if (row_matches(selection->rows[i], name, value))
            return selection->rows[i];
    return NULL;
}

static AttrSetId convert_attribute(Converter *c, const KeyRows *selection, AttrSetId set, Attr attr,
                                   Loc loc) {
    Module *m = c->m;
    Text name = string_get(m, attr.key), value = string_get(m, attr.text);
    const KeyRow *row = find_row(selection, name, value);
    if (!row || text_is_among(value, "false none"))
        return set;
    if (row->action == KEY_REFUSE) {
        refuse_key(c, row, "the attribute", name, value, loc);
        return set;
    }
    note_change_of(c, row->new_name ? STEP_RENAMED_STRING : STEP_DROPPED_STRING, row->names, loc);
    set = attr_set_remove(m, set, attr);
    if (!row->new_name)
        return set;
    if (row->new_name[0] == '+')
        return attr_set_with_feature(m, set, row->new_name);
    return attr_set_add(m, set, attr_from_strings(m, row->new_name, TEXT("")));
}

/* A set is refused once, at its first holder. A change is counted for every holder. */
static AttrListId convert_list(Converter *c, KeyRows *selection, AttrListId list, Loc loc) {
    Module *m = c->m;
    AttrSetId old = attr_list_get(m, list)->function, set = old;
    if (!selection->count || !attr_set_get(m, old)->attrs.count)
        return list;
    uint32_t *place = map_at(&selection->by_set, old.id);
    if (*place) {
        set = selection->converted.items[*place - 1].set;
        repeat_changes(c, selection->converted.items[*place - 1].changes, loc);
    } else {
        uint32_t first = c->noted.count;
        FOR_SPAN (i, attr_set_get(m, old)->attrs)
            if (m->attrs.items[i].kind == ATTR_STRING)
                set = convert_attribute(c, selection, set, m->attrs.items[i], loc);
        vector_push(&selection->converted, (ConvertedKeys){set, changes_since(c, first)});
        *place = selection->converted.count;
    }
    return set.id == old.id ? list : attr_list_with_function(m, list, set);
}

static void convert_attribute_keys(Converter *c) {
    Module *m = c->m;
    KeyRows definitions =
        select_rows(c, 1U << KEY_FUNCTION | 1U << KEY_APPLE_FUNCTION | 1U << KEY_INTERFACE);
    KeyRows others = select_rows(c, 1U << KEY_INTERFACE);
    FOR_FUNCTIONS (function, m)
        function->attrs = convert_list(c, function->blocks.count ? &definitions : &others,
                                       function->attrs, function->loc);
    for (uint32_t i = 1; others.count && i < m->insts.count; i++) {
        const Inst *inst = &m->insts.items[i];
        if (!opcode_is_call(inst->opcode))
            continue;
        Call *call = &m->calls.items[inst->call];
        call->attrs = convert_list(c, &others, call->attrs, inst->loc);
    }
    map_free(&definitions.by_set);
    map_free(&others.by_set);
    vector_free(&definitions.converted);
    vector_free(&others.converted);
}

/* Bundles and flags */

static void check_bundle_keys(Converter *c) {
    const Module *m = c->m;
    KeyRows selection = select_rows(c, 1U << KEY_BUNDLE);
    for (uint32_t i = 1; m->bundles.count && selection.count && i < m->insts.count; i++) {
        if (!opcode_is_call(m->insts.items[i].opcode))
            continue;
        FOR_SPAN (at, inst_call(m, &m->insts.items[i])->bundles) {
            Text tag = string_get(m, m->bundles.items[at].tag);
            const KeyRow *row = find_row(&selection, tag, TEXT(""));
            if (row)
                refuse_key(c, row, "the operand bundle", tag, TEXT(""), m->bundles.items[at].loc);
        }
    }
}

static bool uses_regcall(Module *m) {
    bool found = false;
    FOR_FUNCTIONS (function, m)
        found |= function->convention == CC_X86_REGCALL;
    for (uint32_t i = 0; i < m->calls.count; i++)
        found |= m->calls.items[i].convention == CC_X86_REGCALL;
    return found;
}

/* The types of the module's own functions are already hashed. A sanitizer or gcov adds a
 * constructor, and hashes its type as the flags say. */
static bool may_gain_kcfi_type(Module *m) {
    bool is_instrumented = named_metadata_find(m, TEXT("llvm.gcov"));
    FOR_FUNCTIONS (function, m) {
        AttrSetId set = global_attrs(m, function);
        is_instrumented |= attr_set_has(m, set, ATTR_SANITIZE_ADDRESS) ||
                           attr_set_has(m, set, ATTR_SANITIZE_HWADDRESS) ||
                           attr_set_has(m, set, ATTR_SANITIZE_MEMORY) ||
                           attr_set_has(m, set, ATTR_SANITIZE_THREAD);
    }
    return is_instrumented;
}

static bool flag_is(Module *m, const char *key, unsigned number) {
    return module_flag(m, key).id == constant_integer(m, I32, number).id;
}

static bool has_other_guard_mechanism(Module *m) {
    enum { WITH_CHECKS = 2, CHECK = 1, DISPATCH = 2 };
    return flag_is(m, "cfguard", WITH_CHECKS) &&
           !flag_is(m, "cfguard-mechanism", triple_is_x86_64(&m->target) ? DISPATCH : CHECK);
}

/* A bit for each kind of flag that matters to this module. */
static unsigned flag_kinds(Module *m) {
    unsigned kinds = 1U << KEY_FLAG;
    if (global_find(m, TEXT("llvm.global_ctors")).id ||
        global_find(m, TEXT("llvm.global_dtors")).id)
        kinds |= 1U << KEY_CONSTRUCTOR_FLAG;
    if (module_flag_is_on(m, "RegCallv4") && uses_regcall(m))
        kinds |= 1U << KEY_REGCALL_FLAG;
    if (module_flag_is_on(m, "kcfi") && may_gain_kcfi_type(m))
        kinds |= 1U << KEY_KCFI_FLAG;
    if (module_flag_is_on(m, "cfguard-mechanism") && has_other_guard_mechanism(m))
        kinds |= 1U << KEY_GUARD_FLAG;
    return kinds;
}

/* A flag's string, or its number in decimal. */
static Text flag_text(const Module *m, Value value, Buffer *digits) {
    if (!constant_is_integer(m, value))
        return md_text(m, value);
    digits->size = 0;
    buffer_format(digits, "%" PRIu64, constant_unsigned(m, value));
    return buffer_text(digits);
}

static void convert_flag_keys(Converter *c) {
    Module *m = c->m;
    KeyRows selection = select_rows(c, flag_kinds(m));
    Buffer digits = {0};
    const NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    for (uint32_t i = 0; flags && i < flags->nodes.count;) {
        const Node *flag = value_node(m, flags->nodes.items[i]);
        Text name = md_text(m, node_operand(m, flag, MODULE_FLAG_KEY));
        Value value = node_operand(m, flag, MODULE_FLAG_VALUE);
        bool is_off = constant_is_integer(m, value) && constant_is_zero(m, value);
        Text text = flag_text(m, value, &digits);
        const KeyRow *row = is_off ? NULL : find_row(&selection, name, text);
        if (row && row->action == KEY_DROP) {
            note_change_of(c, STEP_DROPPED_FLAG, row->names, flag->loc);
            module_flag_remove(m, row->names);
            continue;
        }
        if (row)
            refuse_key(c, row, "the module flag", name, text, flag->loc);
        i++;
    }
    buffer_free(&digits);
}

void convert_keys(Converter *c) {
    convert_attribute_keys(c);
    check_bundle_keys(c);
    convert_flag_keys(c);
}
