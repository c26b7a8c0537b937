/* The clauses of variables, aliases, ifuncs and function headers. They gather in Parser.header. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

/* The order of the clauses that have one. */
enum {
    RANK_LINKAGE = 1,
    RANK_PREEMPTION,
    RANK_VISIBILITY,
    RANK_DLL_STORAGE,
    RANK_THREAD_LOCAL,
    RANK_UNNAMED_ADDR,
    RANK_ADDRESS_SPACE,
    RANK_EXTERNALLY_INITIALIZED,
    RANK_ATTRIBUTES,
    RANK_SECTION,
    RANK_PARTITION,
    RANK_COMDAT,
    RANK_ALIGN,
    RANK_PREFALIGN,
    RANK_GC,
    RANK_PREFIX,
    RANK_PROLOGUE,
    RANK_PERSONALITY,
};

static Global *record_of(Parser *p) {
    p->header_is_dirty = true;
    return &p->header.record;
}

void build_modifier(Parser *p, Token word) {
    Global *record = record_of(p);
    unsigned rank;
    switch (word.kind) {
    case TOKEN_LINKAGE:
    case TOKEN_WEAK:
        rank = RANK_LINKAGE;
        record->linkage = (uint8_t)word_at(word.row)->value;
        p->header.linkage = word;
        break;
    case TOKEN_DSO_LOCAL:
    case TOKEN_DSO_PREEMPTABLE:
        rank = RANK_PREEMPTION;
        record->flags |= word.kind == TOKEN_DSO_LOCAL ? GLOBAL_DSO_LOCAL : 0;
        break;
    case TOKEN_VISIBILITY:
        rank = RANK_VISIBILITY;
        record->visibility = (uint8_t)word_at(word.row)->value;
        break;
    case TOKEN_DLL_STORAGE:
        rank = RANK_DLL_STORAGE;
        record->dll_storage = (uint8_t)word_at(word.row)->value;
        break;
    case TOKEN_UNNAMED_ADDR:
        rank = RANK_UNNAMED_ADDR;
        record->unnamed_addr = (uint8_t)word_at(word.row)->value;
        break;
    case TOKEN_ADDRSPACE:
        rank = RANK_ADDRESS_SPACE;
        p->header.space = word;
        break;
    default:
        rank = RANK_EXTERNALLY_INITIALIZED;
        record->flags |= GLOBAL_EXTERNALLY_INITIALIZED;
    }
    p->statement.failed |= !clause_in_order(p, word, rank);
}

void build_thread_local(Parser *p, Token keyword, Token model) {
    const Word *word = model.kind ? literal_word(p, model, WORDS_TLS_MODEL, RULE_GLOBAL) : NULL;
    clause_in_order(p, keyword, RANK_THREAD_LOCAL);
    record_of(p)->tls_model = word ? (uint8_t)word->value : TLS_GENERAL;
}

/* The grammar has read one token past the type, and would take a string there for an attribute. */
static void report_no_initializer(Parser *p, Token keyword, TypeAt type) {
    Diagnostic *diagnostic =
        parser_fail(p, keyword.loc, RULE_GLOBAL, "this variable has no initializer");
    Token next = p->next[-1];
    if (next.kind != TOKEN_STRING) {
        diagnostic_help(diagnostic, "add a value after the type, such as 'zeroinitializer', or "
                                    "declare it with the linkage 'external'");
    } else if (type_kind(p->m, type.id) == TYPE_ARRAY) {
        diagnostic_help(diagnostic, "a string constant starts with 'c', as in c\"text\"");
        fixit_insert(diagnostic, SURE, SPLICE_BEFORE, range_token(next.loc), "c");
    } else {
        diagnostic_help(diagnostic, "a string is an array of bytes, as in [3 x i8] c\"hi\\00\"");
    }
}

static void set_initializer(Parser *p, Token keyword, TypeAt type, Token initializer) {
    Global *record = record_of(p);
    bool is_external = p->header.linkage.kind && (record->linkage == LINKAGE_EXTERNAL ||
                                                  record->linkage == LINKAGE_EXTERN_WEAK);
    if (is_external && initializer.kind) {
        diagnostic_help(
            parser_fail(p, initializer.loc, RULE_GLOBAL,
                        "a variable marked '%s' is defined elsewhere, and has no initializer",
                        show_token(p, p->header.linkage.loc)),
            "remove either the initializer or that word");
    } else if (initializer.kind) {
        Operand operand = build_operand(p, type, initializer);
        require_constant(p, operand, "an initializer");
        record->value = operand.value;
        record->value_loc = initializer.loc;
    } else if (!is_external) {
        report_no_initializer(p, keyword, type);
    }
}

void build_variable(Parser *p, Token keyword, TypeAt type, Token initializer) {
    Global *record = record_of(p);
    record->kind = GLOBAL_VARIABLE;
    record->flags |= keyword.kind == TOKEN_CONSTANT ? GLOBAL_CONSTANT : 0;
    record->value_type = type.id;
    record->type =
        type_pointer_to(p->m, type.id, p->header.space.kind ? (uint32_t)p->header.space.number : 0);
    if (!type.id.id || validate_type_role(VALIDATOR(p), type, ROLE_VARIABLE))
        set_initializer(p, keyword, type, initializer);
}

Operand build_untyped_aliasee(Parser *p, Token expression) {
    Value value = {expression.parts[0]};
    if (!opcode_types_aliasee(expression.row) && !p->statement.failed)
        parser_fail(p, expression.loc, RULE_SYNTAX, "found '%s', expected a type",
                    show_token(p, expression.loc));
    return (Operand){.value = value, .type = value_type(p->m, value), .loc = expression.loc};
}

void build_indirect_symbol(Parser *p, Token keyword, TypeAt type, Operand target) {
    Global *record = record_of(p);
    const char *kind_name = token_spelling(keyword.kind);
    record->kind = keyword.kind == TOKEN_ALIAS ? GLOBAL_ALIAS : GLOBAL_IFUNC;
    record->value_type = type.id;
    record->type = type_pointer_to(p->m, type.id, type_address_space(p->m, target.type));
    record->value = target.value;
    record->value_loc = target.loc;
    if (p->statement.rank >= RANK_ADDRESS_SPACE)
        parser_fail(p, p->statement.last_clause.loc, RULE_SYNTAX, "an %s does not take '%s'",
                    kind_name, show_token(p, p->statement.last_clause.loc));
    else
        validate_indirect_symbol(VALIDATOR(p), record->kind, type, target);
}

/* The clauses that are a word and at most one argument. A variable takes them in any order. */
static const struct {
    uint8_t token, rank; /* the rank in a function header */
    uint32_t flag;
} properties[] = {
    {TOKEN_SECTION, RANK_SECTION, 0},
    {TOKEN_PARTITION, RANK_PARTITION, 0},
    {TOKEN_COMDAT, RANK_COMDAT, 0},
    {TOKEN_PREFALIGN, RANK_PREFALIGN, 0},
    {TOKEN_GC, RANK_GC, 0},
    {TOKEN_COMMA_ALIGN, 0, 0},
    {TOKEN_CODE_MODEL, 0, 0},
    {TOKEN_NO_SANITIZE_ADDRESS, 0, GLOBAL_NO_SANITIZE_ADDRESS},
    {TOKEN_NO_SANITIZE_HWADDRESS, 0, GLOBAL_NO_SANITIZE_HWADDRESS},
    {TOKEN_SANITIZE_ADDRESS_DYNINIT, 0, GLOBAL_SANITIZE_ADDRESS_DYNINIT},
    {TOKEN_SANITIZE_MEMTAG, 0, GLOBAL_SANITIZE_MEMTAG},
};

static void set_code_model(Parser *p, Token keyword, Token name) {
    Text text = string_get(p->m, literal_string(p, name));
    const Word *word = text_word(p, text, name.loc, WORDS_CODE_MODEL, RULE_GLOBAL);
    require_feature(p, FEATURE_CODE_MODEL, keyword.loc);
    record_of(p)->code_model = word ? (uint8_t)word->value : 0;
}

static void set_property(Parser *p, Token keyword, Token argument) {
    Global *record = record_of(p);
    switch (keyword.kind) {
    case TOKEN_SECTION:
        record->section = literal_string(p, argument);
        break;
    case TOKEN_PARTITION:
        record->partition = literal_string(p, argument);
        break;
    case TOKEN_GC:
        record->gc = literal_string(p, argument);
        break;
    case TOKEN_COMDAT:
        p->header.own_comdat = argument.kind ? NO_TOKEN : keyword;
        if (argument.kind)
            record->comdat =
                comdat_reference(p, (StrId){literal_symbol(p, argument).id}, argument.loc);
        break;
    case TOKEN_COMMA_ALIGN:
        record->align = literal_align(p, argument);
        break;
    case TOKEN_PREFALIGN:
        if (require_feature(p, FEATURE_PREFALIGN, keyword.loc))
            record->preferred_align = literal_align(p, argument);
        break;
    case TOKEN_CODE_MODEL:
        set_code_model(p, keyword, argument);
        break;
    default:
        break;
    }
}

void build_property(Parser *p, Token keyword, Token argument) {
    size_t row = 0;
    while (properties[row].token != keyword.kind)
        row++;
    Global *record = record_of(p);
    if (record->kind == GLOBAL_FUNCTION)
        clause_in_order(p, keyword, properties[row].rank);
    else if (record->kind != GLOBAL_VARIABLE && keyword.kind != TOKEN_PARTITION)
        parser_fail(p, keyword.loc, RULE_GLOBAL, "an alias or ifunc does not take '%s'",
                    show_token(p, keyword.loc));
    if (properties[row].flag || keyword.kind == TOKEN_PARTITION)
        require_feature(p, properties[row].flag ? FEATURE_GLOBAL_SANITIZERS : FEATURE_PARTITION,
                        keyword.loc);
    record->flags |= properties[row].flag;
    set_property(p, keyword, argument);
}

void build_global_attachment(Parser *p, Token kind, Operand node) {
    if (validate_global_attachment(VALIDATOR(p), p->header.record.kind, kind.loc))
        push_attachment(p, kind, node);
}

static void resolve_own_comdat(Parser *p, Token name) {
    Symbol symbol = literal_symbol(p, name);
    if (symbol.numbered || !symbol.id)
        diagnostic_help(
            parser_report(p, p->header.own_comdat.loc, RULE_GLOBAL,
                          "a bare 'comdat' takes the global's name, but this one has none"),
            "write 'comdat($name)'");
    else
        record_of(p)->comdat = comdat_reference(p, (StrId){symbol.id}, p->header.own_comdat.loc);
}

static Value define_from_header(Parser *p, Token name, Loc start) {
    Global *record = record_of(p);
    if (p->header.own_comdat.kind)
        resolve_own_comdat(p, name);
    if (global_is_local(record) ||
        (record->visibility != VISIBILITY_DEFAULT && record->linkage != LINKAGE_EXTERN_WEAK))
        record->flags |= GLOBAL_DSO_LOCAL;
    record->start_loc = start;
    record->attrs = record->written_attrs = take_attribute_list(p, true);
    record->attachments = take_attachments(p, true);
    return global_define(p, name, *record);
}

void build_global(Parser *p, Token name) {
    define_from_header(p, name, name.loc);
}

uint32_t build_convention(Parser *p, Token word, Token number) {
    enum { LEAST_VLEN = 32, DEFAULT_VLEN = 128, GREATEST_VLEN = 65536, CONVENTION_MASK = 1023 };
    if (word.kind == TOKEN_CONVENTION)
        return word_at(word.row)->value;
    uint64_t value = DEFAULT_VLEN;
    if (number.kind && !literal_unsigned(p, number, UINT32_MAX, "the number", &value))
        return CC_C;
    if (word.kind == TOKEN_CC)
        return value & CONVENTION_MASK;
    if (value >= LEAST_VLEN && value <= GREATEST_VLEN && !(value & (value - 1)))
        return CC_RISCV_VLS + (uint32_t)__builtin_ctzll(value / LEAST_VLEN);
    parser_fail(p, number.loc, RULE_CALLING_CONVENTION,
                "riscv_vls_cc is given %s, expected a power of two from %d to %d",
                show_token(p, number.loc), LEAST_VLEN, GREATEST_VLEN);
    return CC_C;
}

void build_function_name(Parser *p, uint32_t convention, TypeAt result, Token name) {
    Global *record = record_of(p);
    record->kind = GLOBAL_FUNCTION;
    record->convention = convention;
    p->header.name = name;
    p->header.result = result;
    p->statement.result_attrs = take_attributes(p, ON_RESULT);
    locals_open(p);
}

void build_parameter(Parser *p, TypeAt type, Token name) {
    if (p->statement.has_bare_attribute)
        fill_bare_attributes(p, type.id);
    if (p->m->has_typed_pointers && name.form & FORM_NUMBERED)
        require_feature(p, FEATURE_NUMBERED_PARAMETER, name.loc);
    AttrSetId attrs = take_attributes(p, ON_PARAM);
    vector_push(&p->param_attrs, attrs);
    push_type(p, type);
    Name given = local_define(p, &name, module_append_argument(p->m, type.id, type.loc));
    vector_last(&p->m->arguments).name = given;
}

void build_ellipsis(Parser *p, Token ellipsis) {
    p->statement.ellipsis = ellipsis;
}

void build_header_attribute(Parser *p) {
    if (!p->attrs.count) /* it was faulty */
        return;
    Attr attr = vector_last(&p->attrs);
    Token clause = {.loc = vector_last(&p->attr_locs)};
    if (p->statement.rank <= RANK_ATTRIBUTES) {
        p->statement.rank = RANK_ATTRIBUTES;
        p->statement.last_clause = clause;
    } else if (clause_in_order(p, clause, attr.kind == ATTR_ALIGN ? RANK_ALIGN : RANK_ATTRIBUTES)) {
        /* The later field of the header, over which an attribute wins. */
        record_of(p)->align = align_from_bytes(attr.number);
        p->attrs.count--;
        p->attr_locs.count--;
    }
}

void build_function_data(Parser *p, Token keyword, Operand value) {
    Global *record = record_of(p);
    unsigned index = keyword.kind - TOKEN_PREFIX;
    Value *fields[] = {&record->prefix, &record->prologue, &record->personality};
    clause_in_order(p, keyword, RANK_PREFIX + index);
    if (require_constant(p, value, "this part of a function header"))
        *fields[index] = value.value;
}

Value define_function(Parser *p, Token keyword) {
    Global *record = record_of(p);
    Token space = p->header.space;
    p->body.is_vararg = p->statement.ellipsis.kind;
    record->value_type = build_function_type(p, p->header.result, 0, p->body.is_vararg).id;
    uint32_t number = space.kind ? (uint32_t)space.number : p->m->layout.program_space;
    if (space.kind)
        require_feature(p, FEATURE_FUNCTION_ADDRESS_SPACE, space.loc);
    else if (number && !release_has(p->m->release, FEATURE_FUNCTION_ADDRESS_SPACE))
        number = 0;
    record->type = type_pointer_to(p->m, record->value_type, number);
    record->arguments = (Span){p->body.first[VALUE_ARGUMENT],
                               p->m->arguments.count - p->body.first[VALUE_ARGUMENT]};
    return define_from_header(p, p->header.name, keyword.loc);
}

void build_declaration(Parser *p, Token keyword) {
    define_function(p, keyword);
    locals_forget(p);
}
