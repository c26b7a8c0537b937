/* A module in memory is held to the same rules as one that is read from text. */
#include "ir/print/print.h"
#include "test/runner/suites.h"
#include "tools/convert.h"
#include "tools/load.h"

static VECTOR(Case) cases;
static VECTOR(Source) sources;

static void add_case(Case test) {
    vector_push(&cases, test);
}

/* Returns NULL if the parser reports an error. */
static Module *parse_as(const Source *source, unsigned release) {
    Diagnostics diagnostics = {0};
    Module *m = load_module(
        source, &(LoadOptions){.parse = {.release = release, .threads = 1}, .stage = STAGE_PARSE},
        &diagnostics);
    if (diagnostics_count(&diagnostics, SEVERITY_ERROR)) {
        module_free(m);
        m = NULL;
    }
    diagnostics_free(&diagnostics);
    return m;
}

/* Returns the first error's message, which the caller frees, or NULL. */
static char *first_error_of(Diagnostics *diagnostics) {
    char *message = NULL;
    for (uint32_t i = 0; !message && i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].severity == SEVERITY_ERROR)
            message = string_copy(text_of(diagnostics->list.items[i].message));
    diagnostics_free(diagnostics);
    return message;
}

static char *error_in_text(Text text, unsigned release) {
    Checked *checked = check_text_opting(text, release, false);
    char *message = first_error_of(&checked->diagnostics);
    checked->diagnostics = (Diagnostics){0};
    checked_free(checked);
    return message;
}

/* Frees the module. */
static char *error_in_memory(Module *m, unsigned release) {
    Diagnostics diagnostics = {0};
    check_module_as(m, release, &(RuleSet){0}, 1, &diagnostics);
    module_free(m);
    return first_error_of(&diagnostics);
}

static bool append_piece(void *buffer, Text piece) {
    buffer_add_text(buffer, piece);
    return true;
}

/* If the check in memory accepts what the release refuses as text, the two must differ only in
 * spelling: the release reads the module's print. The check may refuse what the release reads as
 * text only if the module was parsed, and so upgraded, by another release. */
static void compare_checks(const Case *test, const Source *source, unsigned parsed_as,
                           unsigned release) {
    Module *m = parse_as(source, parsed_as);
    Buffer printed = {0};
    print_module(m, release, 1, append_piece, &printed);
    char *in_memory = error_in_memory(m, release);
    char *in_text = error_in_text(in_memory ? test->text : buffer_text(&printed), release);
    ck_assert_msg(in_memory || !in_text,
                  "%s:%u: parsed as %u and checked as %u, this is missed: %s", test->path,
                  test->first_line, parsed_as, release, in_text);
    ck_assert_msg(!in_memory || in_text || parsed_as != release, "%s:%u: false alarm for %u: %s",
                  test->path, test->first_line, release, in_memory);
    free(in_memory);
    free(in_text);
    buffer_free(&printed);
}

START_TEST(checks_in_memory_and_of_text_agree) {
    const Case *test = &cases.items[_i];
    Buffer text = {0};
    buffer_add_text(&text, test->text);
    Source source = source_from_buffer(test->path, text);
    unsigned oldest = RELEASE_ANY, newest = RELEASE_ANY;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++) {
        Module *m = parse_as(&source, release);
        if (!m)
            continue;
        oldest = oldest ? oldest : release;
        newest = release;
        module_free(m);
    }
    for (unsigned release = RELEASE_OLDEST; oldest && release <= RELEASE_NEWEST; release++) {
        compare_checks(test, &source, oldest, release);
        if (newest != oldest)
            compare_checks(test, &source, newest, release);
    }
    source_free(&source);
}
END_TEST

static const char valid_module[] = "@g = global { i32, i8 } { i32 1, i8 2 }\n"
                                   "@a = alias i8, ptr @g\n"
                                   "define i32 @f(i32 %x, ptr %p) {\n"
                                   "  %sum = add i32 %x, 1\n"
                                   "  %field = getelementptr { i32, i8 }, ptr %p, i32 0, i32 1\n"
                                   "  %byte = load i8, ptr %field\n"
                                   "  %result = call i32 @f(i32 %sum, ptr %p)\n"
                                   "  br label %next\n"
                                   "next:\n"
                                   "  %joined = phi i32 [ %result, %0 ]\n"
                                   "  ret i32 %joined\n"
                                   "}\n"
                                   "declare void @h(i32)\n"
                                   "!named = !{!0}\n"
                                   "!0 = !DIBasicType(name: \"int\")\n";

static Global *global_named(Module *m, const char *name) {
    return &m->globals.items[value_index(global_find(m, text_of(name)))];
}

static Inst *first_inst(Module *m, Opcode opcode) {
    Inst *inst = m->insts.items + 1;
    while (inst->opcode != opcode)
        inst++;
    return inst;
}

static Value *operand_of(Module *m, Opcode opcode, uint32_t index) {
    return &m->operands.items[first_inst(m, opcode)->operands.first + index];
}

static void set_initializer(Module *m, Value value) {
    global_named(m, "g")->value = value;
    global_named(m, "g")->value_type = value_type(m, value);
}

static void set_param_attribute(Module *m, Attr attr) {
    AttrSetId set = attr_set_add(m, (AttrSetId){0}, attr);
    global_named(m, "h")->attrs = attr_list_with_params(m, (AttrListId){0}, &set, 1);
}

static void set_node(Module *m, NodeKind kind, uint32_t field, Value value) {
    Value fields[NODE_MAX_FIELDS] = {0};
    fields[field] = value;
    node_define(m, m->named_metadata.items->nodes.items[0], kind, fields, field + 1);
}

static Value expression(Module *m, Opcode opcode, TypeId type, Value operand) {
    return constant_with_operands(
        m, (Constant){.kind = CONST_EXPR, .opcode = (uint8_t)opcode, .type = type}, &operand, 1);
}

/* Each row is a part of the expected message, and an edit that makes `m` invalid. */
/* clang-format off */
#define MISTAKES(ROW)                                                                              \
    ROW("void cannot be the element", set_initializer(m, constant_zero(m, type_array(m, TYPE_OF(TYPE_VOID), 2)))) \
    ROW("has 0 elements", set_initializer(m, constant_zero(m, type_vector(m, I8, 0, false))))      \
    ROW("too narrow", set_initializer(m, constant_simple(m, CONST_UNDEF, type_integer(m, 0))))     \
    ROW("this element has type i32", set_initializer(m, constant_aggregate(m, type_array(m, I64, 1), &one, 1))) \
    ROW("has 1 element", set_initializer(m, constant_aggregate(m, type_array(m, I32, 2), &one, 1))) \
    ROW("this splat repeats", set_initializer(m, constant_splat(m, type_vector(m, I8, 2, false), one))) \
    ROW("does not suit its type", set_initializer(m, constant_splat(m, I32, one)))                 \
    ROW("cannot cast i32 to i64", set_initializer(m, expression(m, OP_TRUNC, I64, one)))           \
    ROW("is an instruction", set_initializer(m, expression(m, OP_FREEZE, I32, one)))               \
    ROW("has type i32, expected { i32, i8 }", global_named(m, "g")->value = one)                   \
    ROW("the target of this alias", global_named(m, "a")->value = one)                             \
    ROW("this global does not exist", global_named(m, "a")->value = value_make(VALUE_GLOBAL, 0))                 \
    ROW("differ from its type", global_named(m, "h")->arguments.count = 0)                         \
    ROW("not an attribute of a parameter", set_param_attribute(m, (Attr){.kind = ATTR_NOINLINE}))  \
    ROW("power of two", set_param_attribute(m, (Attr){.kind = ATTR_ALIGN, .number = 3}))           \
    ROW("has type i64, expected i32", first_inst(m, OP_ADD)->type = I64)                           \
    ROW("does not take the flag 'exact'", first_inst(m, OP_ADD)->flags = FLAG_EXACT)               \
    ROW("number of operands", first_inst(m, OP_ADD)->operands.count = 1)                           \
    ROW("an operand is missing", *operand_of(m, OP_ADD, 0) = NO_VALUE)                             \
    ROW("another function", *operand_of(m, OP_ADD, 0) = value_make(VALUE_ARGUMENT, global_named(m, "h")->arguments.first)) \
    ROW("past the end", *operand_of(m, OP_GETELEMENTPTR, 2) = constant_integer(m, I32, 2))         \
    ROW("lacks an ordering", first_inst(m, OP_LOAD)->flags = FLAG_ATOMIC)                          \
    ROW("needs a function type", m->calls.items[first_inst(m, OP_CALL)->call].function_type = I32) \
    ROW("differ from its arguments", m->calls.items[first_inst(m, OP_CALL)->call].argument_count = 3) \
    ROW("expected a block", *operand_of(m, OP_BR, 0) = one)                                        \
    ROW("has type i8, expected i32", *operand_of(m, OP_PHI, 0) = constant_integer(m, I8, 1))       \
    ROW("exactly one terminator", vector_last(&m->blocks).insts.count = 1)                         \
    ROW("'name:' is given", set_node(m, MD_BASIC_TYPE, DI_BASIC_TYPE_NAME, one))                   \
    ROW("'encoding:' is given", set_node(m, MD_BASIC_TYPE, DI_BASIC_TYPE_ENCODING, md_from_number(m, 256))) \
    ROW("'scope:' is given", set_node(m, MD_LOCATION, DI_LOCATION_LINE, md_from_number(m, 1)))     \
    ROW("'line:' on !DIBasicType needs LLVM 23", set_node(m, MD_BASIC_TYPE, DI_BASIC_TYPE_LINE, md_from_number(m, 1))) \
    ROW("needs LLVM 23", global_named(m, "f")->preferred_align = 1)                                \
    ROW("cannot hold a local", set_node(m, MD_TUPLE, 0, inst_value(m, first_inst(m, OP_ADD))))
/* clang-format on */

#define MESSAGE(message, edit) message,
static const char *const mistakes[] = {MISTAKES(MESSAGE)};

/* NOLINTNEXTLINE(readability-function-cognitive-complexity): one branch for each row */
static void make_mistake(Module *m, int mistake) {
    Value one = constant_integer(m, I32, 1);
#define EDIT(message, edit)                                                                        \
    if (!mistake--)                                                                                \
        (edit);
    MISTAKES(EDIT)
}

START_TEST(a_wrongly_built_module_is_refused) {
    Buffer text = {0};
    buffer_add(&text, valid_module);
    Source source = source_from_buffer("valid.ll", text);
    ck_assert_pstr_eq(error_in_memory(parse_as(&source, RELEASE_DEFAULT), RELEASE_DEFAULT), NULL);
    Module *m = parse_as(&source, RELEASE_DEFAULT);
    make_mistake(m, _i);
    char *error = error_in_memory(m, RELEASE_DEFAULT);
    ck_assert_msg(error && strstr(error, mistakes[_i]), "expected '%s', found: %s", mistakes[_i],
                  error ? error : "no error");
    free(error);
    source_free(&source);
}
END_TEST

static const char valid_typed_module[] = "@g = global i32 1\n"
                                         "define void @f(i32* %p, i8* %bytes) {\n"
                                         "  %slot = alloca i32\n"
                                         "  %next = getelementptr i32, i32* %p, i32 1\n"
                                         "  %word = load i32, i32* %p\n"
                                         "  store i32 0, i32* %p\n"
                                         "  %old = atomicrmw add i32* %p, i32 1 monotonic\n"
                                         "  call void @h(i32* %p)\n"
                                         "  ret void\n"
                                         "}\n"
                                         "declare void @h(i32*)\n";

static void set_effects(Module *m, Effects effects) {
    AttrSetId set = attr_set_add(m, (AttrSetId){0}, (Attr){.kind = ATTR_MEMORY, .number = effects});
    global_named(m, "h")->attrs = attr_list_with_function(m, (AttrListId){0}, set);
}

/* clang-format off */
#define TYPED_MISTAKES(ROW)                                                                        \
    ROW("load needs a pointer to i32", *operand_of(m, OP_LOAD, 0) = bytes)                         \
    ROW("store needs a pointer to i32", *operand_of(m, OP_STORE, 1) = bytes)                       \
    ROW("atomicrmw needs a pointer to i32", *operand_of(m, OP_ATOMICRMW, 0) = bytes)               \
    ROW("getelementptr needs a pointer to i32", *operand_of(m, OP_GETELEMENTPTR, 0) = bytes)       \
    ROW("call needs a pointer to void (i32*)", *operand_of(m, OP_CALL, 0) = bytes)                 \
    ROW("has type i32*, expected i8*", first_inst(m, OP_ALLOCA)->element_type = I8)                \
    ROW("the global needs a pointer to i8", set_initializer(m, constant_zero(m, I8)))              \
    ROW("names the type i8", set_param_attribute(m, (Attr){.kind = ATTR_BYVAL, .type = I8}))       \
    ROW("'ptr' needs LLVM 15", *operand_of(m, OP_LOAD, 0) = constant_zero(m, PTR))                 \
    ROW("void cannot be pointed to", *operand_of(m, OP_LOAD, 0) = constant_zero(m, type_typed_pointer(m, TYPE_OF(TYPE_VOID), 0))) \
    ROW("'poison' needs LLVM 12", *operand_of(m, OP_STORE, 0) = constant_simple(m, CONST_POISON, I32)) \
    ROW("an alignment on atomicrmw", first_inst(m, OP_ATOMICRMW)->align = align_from_bytes(16))    \
    ROW("'memory(...)' needs LLVM 16", set_effects(m, effects_with(EFFECTS_ALL, MEMLOC_ARGMEM, ACCESS_READ)))
/* clang-format on */

static const char *const typed_mistakes[] = {TYPED_MISTAKES(MESSAGE)};

/* NOLINTNEXTLINE(readability-function-cognitive-complexity): one branch for each row */
static void make_typed_mistake(Module *m, int mistake) {
    Value bytes = value_make(VALUE_ARGUMENT, global_named(m, "f")->arguments.first + 1);
    TYPED_MISTAKES(EDIT)
}

START_TEST(a_wrongly_built_module_with_typed_pointers_is_refused) {
    Buffer text = {0};
    buffer_add(&text, valid_typed_module);
    Source source = source_from_buffer("valid.ll", text);
    ck_assert_pstr_eq(error_in_memory(parse_as(&source, RELEASE_OLDEST), RELEASE_OLDEST), NULL);
    Module *m = parse_as(&source, RELEASE_OLDEST);
    make_typed_mistake(m, _i);
    char *error = error_in_memory(m, RELEASE_OLDEST);
    ck_assert_msg(error && strstr(error, typed_mistakes[_i]), "expected '%s', found: %s",
                  typed_mistakes[_i], error ? error : "no error");
    free(error);
    source_free(&source);
}
END_TEST

void add_validation_tests(Suite *suite) {
    static glob_t files[2];
    files[0] = find_files(CHECK_CASES);
    files[1] = find_files(PRINT_CASES);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (size_t k = 0; k < files[i].gl_pathc; k++) {
            vector_push(&sources, read_file(files[i].gl_pathv[k]));
            split_cases(&vector_last(&sources), add_case);
        }
    }
    add_loop(suite, checks_in_memory_and_of_text_agree, cases.count);
    add_loop(suite, a_wrongly_built_module_is_refused, COUNT_OF(mistakes));
    add_loop(suite, a_wrongly_built_module_with_typed_pointers_is_refused,
             COUNT_OF(typed_mistakes));
}
