/* Writes the file: the module's header lines and globals, and the order of all blocks. */
#include "ir/bitcode/write.h"
#include "ir/bitcode/writer.h"
#include "ir/transform/lower_provenance.h"

#include <stdio.h>

void writer_refuse(Writer *w, const char *what) {
    w->has_failed = true;
    Diagnostic *error =
        diagnostics_add(w->diagnostics, w->loc, RULE_BITCODE, "bitcode cannot hold %s", what);
    if (strstr(what, "provenance"))
        diagnostic_help(error, "add --lower-provenance, which writes this module as stock IR");
}

static void put_table_string(Writer *w, StrId string) {
    Text text = string_get(w->m, string);
    /* A comdat mostly has the name of its function. */
    uint32_t *end = text.size ? map_at(&w->string_ends, string.id) : &(uint32_t){0};
    if (text.size && !*end) {
        buffer_add_text(&w->string_table, text);
        *end = (uint32_t)w->string_table.size;
    }
    put_operand(w, *end - text.size);
    put_operand(w, text.size);
}

/* Each of these writes what a global names if it is new, and returns its id plus 1, or 0. */

static uint32_t use_string(Writer *w, IdTable *table, unsigned code, StrId string) {
    uint32_t known = table->order.count, id = string.id ? id_in(table, string.id) + 1 : 0;
    if (id > known)
        write_text_record(w, code, string_get(w->m, string));
    return id;
}

static uint32_t use_comdat(Writer *w, ComdatId comdat) {
    uint32_t known = w->comdats.order.count, id = comdat.id ? id_in(&w->comdats, comdat.id) + 1 : 0;
    if (id > known) {
        put_table_string(w, w->m->comdats.items[comdat.id].name);
        put_operand(w, w->m->comdats.items[comdat.id].selection + 1U);
        write_record(w, BC_MODULE_COMDAT);
    }
    return id;
}

#define PUT_ALL(w, ...)                                                                            \
    (void)vector_append(&(w)->record, ((uint64_t[]){__VA_ARGS__}),                                 \
                        (uint32_t)COUNT_OF(((uint64_t[]){__VA_ARGS__})))

static uint32_t optional_id(const Writer *w, Value value) {
    return value.id ? value_id(w, value) + 1 : 0;
}

static void write_global(Writer *w, const Global *global) {
    enum { SHORT_VARIABLE = 8 };
    uint32_t section = use_string(w, &w->sections, BC_MODULE_SECTION, global->section);
    uint32_t gc = use_string(w, &w->collectors, BC_MODULE_GC, global->gc);
    uint32_t comdat = use_comdat(w, global->comdat), flags = global->flags;
    uint32_t space = type_address_space(w->m, global->type);
    bool is_local = flags & GLOBAL_DSO_LOCAL;
    if (w->m->has_typed_pointers) /* LLVM 15 takes the kind of pointers from the type table */
        number_type(w, global->type);
    put_table_string(w, name_string(global->name));
    put_type(w, global->value_type);
    if (global->kind == GLOBAL_VARIABLE) {
        PUT_ALL(w,
                (uint64_t)space << VARIABLE_SPACE_SHIFT | VARIABLE_EXPLICIT_TYPE |
                    (flags & GLOBAL_CONSTANT ? VARIABLE_CONSTANT : 0U),
                optional_id(w, global->value), global->linkage, global->align, section,
                global->visibility, global->tls_model, global->unnamed_addr,
                (flags & GLOBAL_EXTERNALLY_INITIALIZED) != 0, global->dll_storage, comdat);
        put_attribute_list(w, global_attrs(w->m, global).id ? global->attrs : (AttrListId){0});
        put_operand(w, is_local && !global_is_local(global));
        put_table_string(w, global->partition);
        PUT_ALL(w, flags / SANITIZER_UNIT & SANITIZER_MASK, global->code_model);
        trim_record(w, SHORT_VARIABLE);
        write_record(w, BC_MODULE_VARIABLE);
    } else if (global->kind == GLOBAL_FUNCTION) {
        PUT_ALL(w, global->convention, !global->blocks.count, global->linkage);
        put_attribute_list(w, global->attrs);
        PUT_ALL(w, global->align, section, global->visibility, gc, global->unnamed_addr,
                optional_id(w, global->prologue), global->dll_storage, comdat,
                optional_id(w, global->prefix), optional_id(w, global->personality), is_local);
        uint32_t least = w->record.count + (space != w->m->layout.program_space);
        put_operand(w, space);
        put_table_string(w, global->partition);
        put_operand(w, global->preferred_align);
        trim_record(w, least);
        write_record(w, BC_MODULE_FUNCTION);
    } else {
        PUT_ALL(w, space, value_id(w, global->value), global->linkage, global->visibility);
        if (global->kind == GLOBAL_ALIAS)
            PUT_ALL(w, global->dll_storage, global->tls_model, global->unnamed_addr);
        put_operand(w, is_local);
        if (global->partition.id)
            put_table_string(w, global->partition);
        write_record(w, global->kind == GLOBAL_ALIAS ? BC_MODULE_ALIAS : BC_MODULE_IFUNC);
    }
}

static void number_globals(Writer *w) {
    const Module *m = w->m;
    vector_extend(&w->value_ids[VALUE_GLOBAL], m->globals.count);
    vector_extend(&w->value_ids[VALUE_ARGUMENT], m->arguments.count);
    vector_extend(&w->value_ids[VALUE_INST], m->insts.count);
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        number_value(w, m->global_order.items[i]);
        w->loc = global->loc;
        for (size_t k = 0; k < GLOBAL_OPERAND_COUNT; k++)
            use_constant(w, global->operands[k]);
    }
}

/* Takes what has been written, which ends with a block, and starts again. */
static Buffer take_written(Writer *w) {
    Buffer bytes = w->out.bytes;
    w->out.bytes = (Buffer){0};
    return bytes;
}

static void write_contents(Writer *w) {
    const Module *m = w->m;
    id_in(&w->sync_scopes, string_intern(w->m, TEXT("singlethread")).id);
    id_in(&w->sync_scopes, 0);
    number_globals(w);
    number_metadata(w);
    number_constants(w);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        write_global(w, value_global(m, m->global_order.items[i]));
    write_constants(w);
    w->literals.count = 0;
    write_module_metadata(w);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        if (value_global(m, m->global_order.items[i])->blocks.count)
            write_body(w, value_global(m, m->global_order.items[i]));
}

static void write_assembly_key(Writer *w, const char *key, StrId value) {
    if (!value.id)
        return;
    put_characters(w, (Text){key, strlen(key) + 1});
    write_text_record(w, BC_MODULE_ASM_PROPERTY, string_get(w->m, value));
}

static void write_header_lines(Writer *w) {
    const Module *m = w->m;
    put_operand(w, MODULE_VERSION_STRING_TABLE);
    write_record(w, BC_MODULE_VERSION);
    if (m->triple.id)
        write_text_record(w, BC_MODULE_TRIPLE, string_get(m, m->triple));
    if (m->layout_string.id)
        write_text_record(w, BC_MODULE_LAYOUT, string_get(m, m->layout_string));
    write_text_record(w, BC_MODULE_SOURCE_FILENAME,
                      m->has_source_filename ? string_get(m, m->source_filename)
                                             : text_of(m->source->name));
    for (uint32_t i = 0; i < m->assembly.count; i++) {
        write_assembly_key(w, "target_features", m->assembly.items[i].features);
        write_assembly_key(w, "target_cpu", m->assembly.items[i].cpu);
        write_text_record(w, BC_MODULE_ASM, buffer_text(&m->assembly.items[i].code));
    }
}

static void write_string_list(Writer *w, BitcodeBlock id, unsigned code, const IdTable *table) {
    if (!table->order.count)
        return;
    BlockMark mark = begin_block(w, id);
    for (uint32_t i = 0; i < table->order.count; i++)
        write_text_record(w, code, w->m->strings.items[table->order.items[i]]);
    end_block(w, mark);
}

static void write_identification(Writer *w) {
    char producer[sizeof "LLVM255.0.0"];
    snprintf(producer, sizeof producer, "LLVM%u.0.0", (uint8_t)w->m->release);
    BlockMark mark = begin_block(w, BC_IDENTIFICATION);
    write_text_record(w, BC_IDENTIFICATION_PRODUCER, text_of(producer));
    put_operand(w, 0);
    write_record(w, BC_IDENTIFICATION_EPOCH);
    end_block(w, mark);
}

static void write_file(Writer *w, Text attributes, Text contents) {
    write_magic(w);
    write_identification(w);
    BlockMark mark = begin_block(w, BC_MODULE);
    write_header_lines(w);
    write_block_info(w);
    write_types(w);
    write_words(w, attributes);
    write_attachment_kinds(w);
    write_string_list(w, BC_BUNDLE_TAGS, BC_BUNDLE_TAGS_ENTRY, &w->bundle_tags);
    write_string_list(w, BC_SYNC_SCOPES, BC_SYNC_SCOPES_ENTRY, &w->sync_scopes);
    write_words(w, contents);
    end_block(w, mark);
    /* LLVM takes an empty table for none. */
    if (!w->string_table.size)
        buffer_add_char(&w->string_table, 0);
    mark = begin_block(w, BC_STRINGS);
    write_blob_record(w, BC_STRINGS_BLOB, buffer_text(&w->string_table));
    end_block(w, mark);
}

static void writer_free(Writer *w) {
    IdTable *tables[] = {&w->types,       &w->lists,   &w->sections,
                         &w->collectors,  &w->comdats, &w->bundle_tags,
                         &w->sync_scopes, &w->kinds,   &w->strings};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        vector_free(&tables[i]->ids);
        vector_free(&tables[i]->order);
    }
    for (size_t i = 0; i < COUNT_OF(w->value_ids); i++)
        vector_free(&w->value_ids[i]);
    void *arrays[] = {w->record.items,        w->string_table.bytes,  w->kind_locs.items,
                      w->literals.items,      w->compounds.items,     w->node_places,
                      w->visits.items,        w->type_visits.items,   w->node_visits.items,
                      w->uniqued_nodes.items, w->distinct_nodes.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    map_free(&w->string_ends);
    map_free(&w->splats);
    map_free(&w->md_values);
    free(w);
}

bool bitcode_write(Module *m, Buffer *out, Diagnostics *diagnostics) {
    Writer *w = memory_zeroed(1, sizeof *w);
    w->m = m;
    w->diagnostics = diagnostics;
    vector_reserve(&w->record, 1);
    abbreviations_index(w);
    write_contents(w);
    if (!w->has_failed && m->release_origin != RELEASE_NAMED && module_has_provenance(m)) {
        w->loc = 0;
        writer_refuse(w, "the intrinsics of the provenance extension");
    }
    Buffer contents = take_written(w);
    write_attributes(w);
    Buffer attributes = take_written(w);
    write_file(w, buffer_text(&attributes), buffer_text(&contents));
    *out = take_written(w);
    bool is_written = !w->has_failed;
    buffer_free(&attributes);
    buffer_free(&contents);
    writer_free(w);
    return is_written;
}
