/* Variables, aliases, ifuncs, and functions with their blocks. */
#include "ir/print/printer.h"

static void print_word_if(Printer *p, bool condition, const char *word) {
    if (condition) {
        put_char(p, ' ');
        put(p, word);
    }
}

static void print_setting(Printer *p, Vocabulary vocabulary, unsigned value) {
    if (value)
        print_word_if(p, true, word_spelling(vocabulary, value));
}

static void print_string_if(Printer *p, const char *before, StrId string) {
    if (string.id) {
        put(p, before);
        print_quoted(p, string_get(p->m, string));
    }
}

static void print_linkage(Printer *p, const Global *global) {
    bool is_implied =
        global_is_local(global) || (global->visibility && global->linkage != LINKAGE_EXTERN_WEAK);
    print_setting(p, WORDS_LINKAGE, global->linkage);
    print_word_if(p, global->flags & GLOBAL_DSO_LOCAL && !is_implied, "dso_local");
    print_setting(p, WORDS_VISIBILITY, global->visibility);
    if (global->kind != GLOBAL_IFUNC)
        print_setting(p, WORDS_DLL_STORAGE, global->dll_storage);
}

static void print_definition_head(Printer *p, const Global *global) {
    print_value(p, global_value(p->m, global));
    put(p, " =");
    print_word_if(p, !global->value.id && global->linkage == LINKAGE_EXTERNAL, "external");
    print_linkage(p, global);
    if (global->kind == GLOBAL_IFUNC)
        return;
    print_word_if(p, global->tls_model, "thread_local");
    if (global->tls_model > TLS_GENERAL)
        buffer_format(&p->out, "(%s)", word_spelling(WORDS_TLS_MODEL, global->tls_model));
    print_setting(p, WORDS_UNNAMED_ADDR, global->unnamed_addr);
}

static void print_comdat(Printer *p, const Global *global) {
    if (!global->comdat.id)
        return;
    StrId name = p->m->comdats.items[global->comdat.id].name;
    put(p, global->kind == GLOBAL_VARIABLE ? ", comdat" : " comdat");
    if (name.id != global->name.id) {
        put(p, "($");
        print_identifier(p, string_get(p->m, name));
        put_char(p, ')');
    }
}

static void print_variable(Printer *p, const Global *global) {
    print_definition_head(p, global);
    if (type_address_space(p->m, global->type))
        put_wrapped(p, " addrspace(", type_get(p->m, global->type)->count, ")");
    print_word_if(p, global->flags & GLOBAL_EXTERNALLY_INITIALIZED, "externally_initialized");
    put(p, global->flags & GLOBAL_CONSTANT ? " constant " : " global ");
    if (global->value.id)
        print_typed(p, global->value);
    else
        print_type(p, global->value_type);
    print_string_if(p, ", section ", global->section);
    print_string_if(p, ", partition ", global->partition);
    if (global->code_model)
        buffer_format(&p->out, ", code_model \"%s\"",
                      word_spelling(WORDS_CODE_MODEL, global->code_model));
    put(p, global->flags & GLOBAL_NO_SANITIZE_ADDRESS ? ", no_sanitize_address" : "");
    put(p, global->flags & GLOBAL_NO_SANITIZE_HWADDRESS ? ", no_sanitize_hwaddress" : "");
    put(p, global->flags & GLOBAL_SANITIZE_MEMTAG ? ", sanitize_memtag" : "");
    put(p, global->flags & GLOBAL_SANITIZE_ADDRESS_DYNINIT ? ", sanitize_address_dyninit" : "");
    print_comdat(p, global);
    if (global->align)
        put_wrapped(p, ", align ", align_bytes(global->align), "");
    print_attachments(p, global->attachments, ", ");
    print_group_reference(p, attr_list_get(p->m, global->attrs));
    put_char(p, '\n');
}

static void print_indirect_symbol(Printer *p, const Global *global) {
    const Constant *target = value_constant(p->m, global->value);
    print_definition_head(p, global);
    put(p, global->kind == GLOBAL_ALIAS ? " alias " : " ifunc ");
    print_type(p, global->value_type);
    put(p, ", ");
    (target && opcode_types_aliasee(target->opcode) ? print_value : print_typed)(p, global->value);
    print_string_if(p, ", partition ", global->partition);
    print_attachments(p, global->attachments, ", ");
    put_char(p, '\n');
}

static void print_parameters(Printer *p, const Global *function) {
    const Type *type = type_get(p->m, function->value_type);
    bool has_numbers = printer_has(p, FEATURE_NUMBERED_PARAMETER);
    put_char(p, '(');
    for (uint32_t i = 0; i < type->members.count; i++) {
        put_comma(p, i);
        print_type(p, type_member(p->m, type, i));
        print_attribute_set(p, attr_list_param(p->m, function->attrs, i), ATTRS_INLINE);
        Value argument = value_make(VALUE_ARGUMENT, function->arguments.first + i);
        if (function->blocks.count && (has_numbers || name_string(value_name(p->m, argument)).id)) {
            put_char(p, ' ');
            print_value(p, argument);
        }
    }
    print_parameters_end(p, type);
}

static void print_data_if(Printer *p, const char *before, Value value) {
    if (value.id) {
        put(p, before);
        print_typed(p, value);
    }
}

static void print_function_comments(Printer *p, const Global *function, AttrSetId set) {
    if (set.id && p->m->attrs.items[attr_set_get(p->m, set)->attrs.first].kind != ATTR_STRING) {
        put(p, "; Function Attrs:");
        print_attribute_set(p, set, ATTRS_IN_COMMENT);
        put_char(p, '\n');
    }
    if (function->flags & GLOBAL_RESERVED_NAME && !function->intrinsic.id &&
        printer_has(p, FEATURE_PRINTED_UNKNOWN_INTRINSIC))
        put(p, "; Unknown intrinsic\n");
}

static void print_function_header(Printer *p, const Global *function) {
    const AttrList *attrs = attr_list_get(p->m, function->attrs);
    put_char(p, '\n');
    if (!p->m->is_fragment)
        print_function_comments(p, function, attrs->function);
    put(p, function->blocks.count ? "define" : "declare");
    if (!function->blocks.count)
        print_attachments(p, function->attachments, " ");
    print_linkage(p, function);
    print_convention(p, function->convention);
    print_attribute_set(p, attrs->result, ATTRS_INLINE);
    put_char(p, ' ');
    print_type(p, type_get(p->m, function->value_type)->element);
    put_char(p, ' ');
    print_value(p, global_value(p->m, function));
    print_parameters(p, function);
    print_setting(p, WORDS_UNNAMED_ADDR, function->unnamed_addr);
    if ((type_address_space(p->m, function->type) || p->m->layout.program_space) &&
        printer_has(p, FEATURE_FUNCTION_ADDRESS_SPACE))
        put_wrapped(p, " addrspace(", type_get(p->m, function->type)->count, ")");
    print_group_reference(p, attrs);
    print_string_if(p, " section ", function->section);
    print_string_if(p, " partition ", function->partition);
    print_comdat(p, function);
    if (function->align)
        put_wrapped(p, " align ", align_bytes(function->align), "");
    if (function->preferred_align)
        put_wrapped(p, " prefalign(", align_bytes(function->preferred_align), ")");
    print_string_if(p, " gc ", function->gc);
    print_data_if(p, " prefix ", function->prefix);
    print_data_if(p, " prologue ", function->prologue);
    print_data_if(p, " personality ", function->personality);
}

/* LLVM lists a block's uses newest first, unless a uselistorder directive has sorted them. */
static void print_predecessors(Printer *p, const Cfg *cfg, uint32_t block) {
    Span edges = cfg->blocks.items[block].predecessors;
    uint32_t first = cfg->function->blocks.first;
    uint32_t sorted =
        map_get(&p->numbering->block_orders, value_make(VALUE_BLOCK, first + block).id);
    Span ages = sorted ? p->numbering->use_orders.items[sorted - 1] : (Span){0};
    bool is_sorted = sorted && ages.count >= edges.count;
    const char *before = "; preds = %";
    for (uint32_t i = 0; i < (is_sorted ? ages.count : edges.count); i++) {
        uint32_t age = is_sorted ? p->numbering->use_ages.items[ages.first + i] : i;
        if (age >= edges.count) /* the use by a blockaddress */
            continue;
        put(p, before);
        print_bare_name(
            p,
            value_make(VALUE_BLOCK, first + cfg->edges.items[edges.first + edges.count - 1 - age]));
        before = ", %";
    }
    put(p, edges.count ? "" : "; No predecessors!");
}

static void print_label(Printer *p, const Cfg *cfg, uint32_t block) {
    enum { COMMENT_COLUMN = 50 };
    Value value = value_make(VALUE_BLOCK, cfg->function->blocks.first + block);
    bool has_name = name_string(value_name(p->m, value)).id,
         is_comment = !has_name && !printer_has(p, FEATURE_NUMBERED_LABEL);
    /* Where a number is only a comment, LLVM leaves it out if nothing refers to it. */
    bool is_shown = !is_comment || !block || cfg->blocks.items[block].predecessors.count ||
                    map_get(&p->numbering->addressed_blocks, value.id);
    put(p, is_shown ? "\n" : "");
    if (!block && !has_name)
        return;
    size_t start = p->out.size;
    if (is_shown) {
        put(p, is_comment ? "; <label>:" : "");
        print_bare_name(p, value);
        put_char(p, ':');
    }
    if (block) {
        size_t width = p->out.size - start;
        buffer_repeat(&p->out, ' ', width < COMMENT_COLUMN ? COMMENT_COLUMN - width : 1);
        print_predecessors(p, cfg, block);
    }
    put_char(p, '\n');
}

static void print_function(Printer *p, const Global *function) {
    print_function_header(p, function);
    if (function->blocks.count) {
        print_attachments(p, function->attachments, " ");
        put(p, " {");
        cfg_build_edges(&p->cfg, p->m, function);
        for (uint32_t block = 0; block < function->blocks.count; block++) {
            print_label(p, &p->cfg, block);
            FOR_SPAN (i, p->m->blocks.items[function->blocks.first + block].insts)
                print_instruction(p, function, &p->m->insts.items[i]);
            printer_may_spill(p);
        }
        put_char(p, '}');
    }
    put_char(p, '\n');
}

void print_global(Printer *p, const Global *global) {
    if (global->kind == GLOBAL_FUNCTION)
        print_function(p, global);
    else if (global->kind == GLOBAL_VARIABLE)
        print_variable(p, global);
    else
        print_indirect_symbol(p, global);
}
