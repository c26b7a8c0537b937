/* The module block: its header lines, comdats and globals, and the order of the blocks within it.
 */
#include "parser/bitcode/reader.h"

#include <inttypes.h>

/* An offset and a size in the string table. */
static StrId take_table_string(Reader *r) {
    uint64_t offset = take_or_zero(r), size = take_or_zero(r);
    if (!size)
        return (StrId){0};
    if (offset > r->string_table.size || size > r->string_table.size - offset)
        reader_damaged(r, r->string_table.size ? "a name is outside the string table"
                                               : "the file ends before its string table");
    spend(r, size / 64);
    return string_intern(r->m, (Text){r->string_table.bytes + offset, (size_t)size});
}

static void name_global(Reader *r, Value global, StrId name) {
    Module *m = r->m;
    if (name.id < m->global_by_name.count && m->global_by_name.items[name.id].id)
        reader_damaged(r, "it gives a name for the second time");
    require_plain_name(r, name);
    global_rename(m, global, name);
    Global *record = global_to_edit(m, global);
    record->flags &= ~(uint32_t)GLOBAL_RESERVED_NAME;
    if (record->kind == GLOBAL_FUNCTION && text_starts_with(string_get(m, name), "llvm."))
        record->flags |= GLOBAL_RESERVED_NAME;
}

static void read_comdat(Reader *r) {
    bool has_table = r->version == MODULE_VERSION_STRING_TABLE;
    Comdat comdat = {.defined = true, .loc = here(r)};
    if (has_table)
        comdat.name = take_table_string(r);
    comdat.selection = (uint8_t)in_range(r, take(r) - 1, COMDAT_SAMESIZE + 1, "a selection kind");
    if (!has_table)
        comdat.name = take_string(r, take(r));
    if (!claim_name(r, comdat.name, SCOPE_OF_COMDATS).id)
        reader_refuse(r, (Releases)EXTENSION, "a comdat without a name");
    vector_push(&r->m->comdats, comdat);
}

/* The parts of a global's record. Those at its end may be missing. */

/* The id of a value plus 1, or 0. */
static Value take_later_constant(Reader *r) {
    uint32_t id = in_range(r, take_or_zero(r), VECTOR_LIMIT, "a value's id");
    return id ? value_make(VALUE_FORWARD, id - 1) : NO_VALUE;
}

static StrId take_listed(Reader *r, const StrId *list, uint32_t count, const char *what) {
    uint32_t id = in_range(r, take_or_zero(r), count + 1, what);
    return id ? list[id - 1] : (StrId){0};
}

/* Zig writes the first codes of four linkages. They imply a comdat if the record ends before that
 * field, and llvet does not model that. */
static uint8_t take_linkage(Reader *r, const Global *global) {
    enum { FIELDS_UP_TO_COMDAT = 10 };
    static const uint8_t renumbered[] = {[1] = LINKAGE_WEAK,
                                         [4] = LINKAGE_LINKONCE,
                                         [10] = LINKAGE_WEAK_ODR,
                                         [11] = LINKAGE_LINKONCE_ODR};
    uint64_t code = operands_left(r) ? r->operands.items[r->taken] : 0;
    uint32_t needed = global->kind == GLOBAL_FUNCTION   ? FIELDS_UP_TO_COMDAT
                      : global->kind == GLOBAL_VARIABLE ? FIELDS_UP_TO_COMDAT - 1
                                                        : 1;
    if (code >= COUNT_OF(renumbered) || !renumbered[code] || operands_left(r) < needed)
        return take_word(r, WORDS_LINKAGE);
    return renumbered[take(r)];
}

static void take_placement(Reader *r, Global *global) {
    global->align = take_align(r);
    global->section = take_listed(r, r->sections.items, r->sections.count, "a section's id");
    global->visibility = take_word(r, WORDS_VISIBILITY);
}

static void take_thread_local(Reader *r, Global *global) {
    global->tls_model = (uint8_t)in_range(r, take_or_zero(r), TLS_LOCALEXEC + 1, "a TLS model");
    global->unnamed_addr = take_word(r, WORDS_UNNAMED_ADDR);
}

static ComdatId take_comdat(Reader *r) {
    return (ComdatId){in_range(r, take_or_zero(r), r->m->comdats.count, "a comdat's id")};
}

static uint32_t take_flag(Reader *r, uint32_t flag) {
    return take_or_zero(r) ? flag : 0;
}

static void take_variable(Reader *r, Global *global) {
    uint64_t bits = take(r);
    if (!(bits & VARIABLE_EXPLICIT_TYPE))
        reader_refuse(r, (Releases)EXTENSION, "a variable without the type of its value");
    global->type = type_pointer_to(
        r->m, global->value_type,
        in_range(r, bits >> VARIABLE_SPACE_SHIFT, TYPE_MAX_ADDRESS_SPACE + 1, "an address space"));
    global->flags |= bits & VARIABLE_CONSTANT ? GLOBAL_CONSTANT : 0;
    global->value = take_later_constant(r);
    global->linkage = take_linkage(r, global);
    take_placement(r, global);
    take_thread_local(r, global);
    global->flags |= take_flag(r, GLOBAL_EXTERNALLY_INITIALIZED);
    global->dll_storage = take_word(r, WORDS_DLL_STORAGE);
    global->comdat = take_comdat(r);
    if (operands_left(r)) {
        AttrSetId set = attr_list_get(r->m, take_list_id(r))->function;
        global->attrs = attr_list_intern(r->m, (AttrListParts){.function = set});
    }
    global->flags |= take_flag(r, GLOBAL_DSO_LOCAL);
    global->partition = take_table_string(r);
    global->flags |=
        in_range(r, take_or_zero(r), SANITIZER_MASK + 1, "a sanitizer's flag") * SANITIZER_UNIT;
    global->code_model = take_word(r, WORDS_CODE_MODEL);
}

static void take_function(Reader *r, Global *global) {
    Module *m = r->m;
    Type type = *type_get(m, global->value_type);
    if (type.kind != TYPE_FUNCTION)
        reader_damaged(r, "a function has no function type");
    global->convention = take_below(r, CALL_CONVENTION_MASK + 1, "a calling convention");
    if (!take(r))
        vector_push(&r->bodies, value_make(VALUE_GLOBAL, m->globals.count));
    global->linkage = take_linkage(r, global);
    spend(r, type.members.count);
    global->attrs = with_attribute_types(
        r, take_list_id(r), m->type_members.items + type.members.first, type.members.count);
    take_placement(r, global);
    global->gc = take_listed(r, r->collectors.items, r->collectors.count, "a collector's id");
    global->unnamed_addr = take_word(r, WORDS_UNNAMED_ADDR);
    global->prologue = take_later_constant(r);
    global->dll_storage = take_word(r, WORDS_DLL_STORAGE);
    global->comdat = take_comdat(r);
    global->prefix = take_later_constant(r);
    global->personality = take_later_constant(r);
    global->flags |= take_flag(r, GLOBAL_DSO_LOCAL);
    uint32_t space =
        release_has(m->release, FEATURE_FUNCTION_ADDRESS_SPACE) ? m->layout.program_space : 0;
    if (operands_left(r))
        space = take_address_space(r);
    global->type = type_pointer_to(m, global->value_type, space);
    global->partition = take_table_string(r);
    global->preferred_align = operands_left(r) ? take_align(r) : 0;
    global->arguments = (Span){m->arguments.count, type.members.count};
    for (uint32_t i = 0; i < type.members.count; i++)
        module_append_argument(m, type_member(m, &type, i), here(r));
}

static void take_indirect_symbol(Reader *r, Global *global) {
    global->type = type_pointer_to(r->m, global->value_type, take_address_space(r));
    global->value = value_make(VALUE_FORWARD, take_below(r, VECTOR_LIMIT, "a value's id"));
    global->linkage = take_linkage(r, global);
    global->visibility = take_word(r, WORDS_VISIBILITY);
    if (global->kind == GLOBAL_ALIAS) {
        global->dll_storage = take_word(r, WORDS_DLL_STORAGE);
        take_thread_local(r, global);
    }
    global->flags |= take_flag(r, GLOBAL_DSO_LOCAL);
    global->partition = take_table_string(r);
}

static void read_global(Reader *r, GlobalKind kind, void (*take_rest)(Reader *, Global *)) {
    Loc loc = here(r);
    StrId name = r->version == MODULE_VERSION_STRING_TABLE ? take_table_string(r) : (StrId){0};
    Global global = {.kind = (uint8_t)kind, .loc = loc, .start_loc = loc, .value_loc = loc};
    global.value_type = take_type(r);
    take_rest(r, &global);
    if (global_is_local(&global)) /* as LLVM reads it */
        global.visibility = VISIBILITY_DEFAULT;
    if (global_is_local(&global) ||
        (global.visibility != VISIBILITY_DEFAULT && global.linkage != LINKAGE_EXTERN_WEAK))
        global.flags |= GLOBAL_DSO_LOCAL;
    global.written_attrs = global.attrs;
    Value value = module_append_global(r->m, &global);
    vector_push(&r->m->global_order, value);
    name_global(r, value, name);
    define_value(r, value, global.type);
}

static void read_layout(Reader *r) {
    Module *m = r->m;
    if (r->values.count)
        reader_damaged(r, "the data layout follows a global");
    m->layout_string = take_string(r, operands_left(r));
    m->layout_loc = here(r);
    data_layout_free(&m->layout);
    m->layout = (DataLayout){0};
    data_layout_parse(m, string_get(m, m->layout_string), here(r), &r->found);
    require_valid(r, true);
}

static void read_assembly(Reader *r) {
    Text code = take_text(r, operands_left(r));
    ModuleAsm block = r->next_asm;
    r->next_asm = (ModuleAsm){0};
    if (!code.size)
        return;
    block.loc = here(r);
    buffer_add_text(&block.code, code);
    if (!text_ends_with(code, "\n"))
        buffer_add_char(&block.code, '\n');
    vector_push(&r->m->assembly, block);
}

static void read_assembly_property(Reader *r) {
    Text value = take_text(r, operands_left(r)), key = text_split(&value, '\0');
    bool is_cpu = text_is(key, "target_cpu");
    if (!value.bytes || (!is_cpu && !text_is(key, "target_features")))
        reader_refuse(r, (Releases)EXTENSION, "this key of 'module asm'");
    *(is_cpu ? &r->next_asm.cpu : &r->next_asm.features) = string_intern_copy(r->m, value);
}

static void read_module_record(Reader *r) {
    Module *m = r->m;
    StrId string;
    switch (r->code) {
    case BC_MODULE_VERSION:
        r->version = take(r);
        if (r->version != MODULE_VERSION_RELATIVE && r->version != MODULE_VERSION_STRING_TABLE)
            reader_refuse(r, (Releases)EXTENSION, "version %" PRIu64 " of the module", r->version);
        break;
    case BC_MODULE_TRIPLE:
        m->triple = take_string(r, operands_left(r));
        m->triple_loc = here(r);
        break;
    case BC_MODULE_LAYOUT:
        read_layout(r);
        break;
    case BC_MODULE_SOURCE_FILENAME:
        m->source_filename = take_string(r, operands_left(r));
        m->has_source_filename = true;
        break;
    case BC_MODULE_ASM:
        read_assembly(r);
        break;
    case BC_MODULE_ASM_PROPERTY:
        read_assembly_property(r);
        break;
    case BC_MODULE_SECTION:
        string = take_string(r, operands_left(r));
        vector_push(&r->sections, string);
        break;
    case BC_MODULE_GC:
        string = take_string(r, operands_left(r));
        vector_push(&r->collectors, string);
        break;
    case BC_MODULE_COMDAT:
        read_comdat(r);
        break;
    case BC_MODULE_VARIABLE:
        read_global(r, GLOBAL_VARIABLE, take_variable);
        break;
    case BC_MODULE_FUNCTION:
        read_global(r, GLOBAL_FUNCTION, take_function);
        break;
    case BC_MODULE_ALIAS:
    case BC_MODULE_IFUNC:
        read_global(r, r->code == BC_MODULE_ALIAS ? GLOBAL_ALIAS : GLOBAL_IFUNC,
                    take_indirect_symbol);
        break;
    case BC_MODULE_NAMES_OFFSET: /* these four follow from the rest */
    case BC_MODULE_METADATA_COUNT:
    case BC_MODULE_HASH:
    case BC_MODULE_GUIDS:
        take_all(r);
        break;
    default:
        reader_refuse_record(r);
    }
}

/* With a string table, this block only says where each body is. */
static void read_global_name(Reader *r) {
    if (r->code != BC_NAMES_VALUE && r->code != BC_NAMES_FUNCTION)
        reader_refuse_record(r);
    Value global = r->values.items[take_below(r, r->values.count, "a value's id")].value;
    if (value_kind(global) != VALUE_GLOBAL)
        reader_damaged(r, "it names a value that is no global");
    if (r->code == BC_NAMES_FUNCTION)
        take(r);
    if (r->version != MODULE_VERSION_STRING_TABLE)
        name_global(r, global, take_string(r, operands_left(r)));
}

static void read_bundle_tag(Reader *r) {
    if (r->code != BC_BUNDLE_TAGS_ENTRY)
        reader_refuse_record(r);
    StrId tag = take_string(r, operands_left(r));
    vector_push(&r->bundle_tags, tag);
}

static void read_sync_scope(Reader *r) {
    if (r->code != BC_SYNC_SCOPES_ENTRY)
        reader_refuse_record(r);
    StrId name = take_string(r, operands_left(r));
    vector_push(&r->sync_scopes, name);
}

static void read_inner_block(Reader *r, BitcodeBlock id) {
    static RecordHandler *const by_record[BC_BLOCK_LIMIT] = {
        [BC_GROUPS] = read_attribute_group, [BC_LISTS] = read_attribute_list,
        [BC_KINDS] = read_attachment_kind,  [BC_NAMES] = read_global_name,
        [BC_BUNDLE_TAGS] = read_bundle_tag, [BC_SYNC_SCOPES] = read_sync_scope};
    static RecordHandler *const whole[BC_BLOCK_LIMIT] = {[BC_INFO] = stream_read_info,
                                                         [BC_TYPES] = read_types,
                                                         [BC_CONSTANTS] = read_constants,
                                                         [BC_METADATA] = read_metadata,
                                                         [BC_BODY] = read_body};
    if (by_record[id]) {
        stream_read_block(r, id, by_record[id], NULL);
    } else if (whole[id]) {
        whole[id](r);
    } else if (id == BC_THIN_SUMMARY || id == BC_MODULE_PATHS || id == BC_FULL_SUMMARY ||
               id == BC_USE_LISTS) {
        *(id == BC_USE_LISTS ? &r->info->has_use_list_orders : &r->info->has_summary) = true;
        stream_skip_block(r);
    } else {
        reader_damaged(r, "the %s block is out of place", bitcode_block_name(id));
    }
}

static void resolve_global(Reader *r, Global *global) {
    r->stream.entry = (uint64_t)global->loc * 8;
    for (size_t i = 0; i < GLOBAL_OPERAND_COUNT; i++)
        if (global->operands[i].id)
            global->operands[i] = r->values
                                      .items[in_range(r, value_index(global->operands[i]),
                                                      r->values.count, "a value's id")]
                                      .value;
}

void read_module(Reader *r) {
    stream_read_block(r, BC_MODULE, read_module_record, read_inner_block);
    if (!r->version)
        reader_refuse(r, (Releases)EXTENSION, "a module without a version");
    if (r->bodies_read < r->bodies.count)
        reader_damaged(r, "the body of a function is missing");
    for (uint32_t i = 1; i < r->m->globals.count; i++)
        resolve_global(r, &r->m->globals.items[i]);
    resolve_block_addresses(r);
}
