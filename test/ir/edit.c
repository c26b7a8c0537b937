/* Building and editing modules. Each result must pass the verifier and print as the expected text.
 */
#include "ir/builder.h"
#include "ir/intrinsics/statepoint.h"
#include "ir/print/print.h"
#include "ir/uses.h"
#include "test/runner/suites.h"
#include "verify/verify.h"

static Checked *checked;
static Module *m;
static Edit edit;

static Checked *load_valid(const char *text) {
    Checked *loaded = check_text(text_of(text), RELEASE_DEFAULT);
    ck_assert_msg(!diagnostics_count(&loaded->diagnostics, SEVERITY_ERROR), "invalid: %s", text);
    return loaded;
}

static void start(const char *text) {
    checked = load_valid(text);
    m = checked->module;
    edit = (Edit){.m = m};
}

/* Commits, and compares the module and the sizes of its arrays with those of a text. */
static void commit_and_expect(const char *text) {
    edit_commit(&edit);
    Checked *expected = load_valid(text);
    Buffer actual_text = {0}, expected_text = {0};
    print_module_to_buffer(m, &actual_text);
    print_module_to_buffer(expected->module, &expected_text);
    ck_assert_str_eq(buffer_string(&actual_text), buffer_string(&expected_text));
    ck_assert_uint_eq(m->insts.count, expected->module->insts.count);
    ck_assert_uint_eq(m->blocks.count, expected->module->blocks.count);
    ck_assert_uint_eq(m->calls.count, expected->module->calls.count);
    verify_module(m, &(RuleSet){0}, 1, &checked->diagnostics);
    ck_assert_uint_eq(diagnostics_count(&checked->diagnostics, SEVERITY_ERROR), 0);
    buffer_free(&actual_text);
    buffer_free(&expected_text);
    checked_free(expected);
}

static Name name(const char *text) {
    return name_from_string(string_intern(m, text_of(text)));
}

static Value global(const char *text) {
    return global_find(m, text_of(text));
}

static Value local(const char *text) {
    for (ValueKind kind = VALUE_ARGUMENT; kind <= VALUE_BLOCK; kind++) {
        uint32_t count = kind == VALUE_ARGUMENT ? m->arguments.count
                         : kind == VALUE_INST   ? m->insts.count
                                                : m->blocks.count;
        for (uint32_t i = 1; i < count; i++)
            if (value_name(m, value_make(kind, i)).id == name(text).id)
                return value_make(kind, i);
    }
    ck_abort_msg("there is no %%%s", text);
    return NO_VALUE;
}

static Value terminator(const char *block) {
    return inst_value(m, block_terminator(m, value_block(m, local(block))));
}

static Value initializer(const char *text) {
    return value_global(m, global(text))->value;
}

static void emit_terminator(const Builder *b, Opcode opcode, Value operand) {
    emit(b, (Inst){.opcode = opcode, .type = TYPE_OF(TYPE_VOID)}, &operand, 1);
}

START_TEST(a_function_is_built_from_nothing) {
    start("");
    Value variable = add_global(m, (Global){.kind = GLOBAL_VARIABLE,
                                            .name = name("g"),
                                            .type = PTR,
                                            .value_type = I32,
                                            .value = constant_integer(m, I32, 7)});
    Value function = declare_function(m, name_string(name("f")),
                                      type_function(m, I32, (TypeId[]){I32}, 1, false), 0);
    Value argument = value_make(VALUE_ARGUMENT, value_global(m, function)->arguments.first);
    Value exit = edit_insert_block(&edit, function, name("exit"));
    Value entry = edit_insert_block(&edit, function, name("entry"));
    Builder b = builder_at(&edit, function, entry);
    Value loaded = emit(&b, (Inst){.opcode = OP_LOAD, .align = align_from_bytes(4), .type = I32},
                        &variable, 1);
    emit_terminator(&b, OP_BR, exit);
    b = builder_at(&edit, function, exit);
    Value sum = emit_binary(&b, OP_ADD, argument, loaded);
    emit_alloca(&b, I8, align_from_bytes(1));
    emit_terminator(&b, OP_RET, emit_call(&b, function, &sum, 1));
    commit_and_expect("@g = global i32 7\n"
                      "define i32 @f(i32 %0) {\n"
                      "entry:\n %1 = alloca i8\n %2 = load i32, ptr @g\n br label %exit\n"
                      "exit:\n %3 = add i32 %0, %2\n %4 = call i32 @f(i32 %3)\n ret i32 %4\n}");
    checked_free(checked);
}
END_TEST

START_TEST(instructions_are_replaced_and_removed) {
    start("define i32 @f(i32 %x) {\n"
          " %a = mul i32 %x, 2\n %b = add i32 %a, 1\n %c = sub i32 %a, %b\n ret i32 %c\n}");
    Builder b = builder_at(&edit, global("f"), local("a"));
    replace_inst(&b, emit_binary(&b, OP_SHL, local("x"), constant_integer(m, I32, 1)));
    edit_remove(&edit, local("b"));
    commit_and_expect("define i32 @f(i32 %x) {\n"
                      " %a = shl i32 %x, 1\n %c = sub i32 %a, poison\n ret i32 %c\n}");
    checked_free(checked);
}
END_TEST

START_TEST(removing_a_block_repairs_phis_and_block_addresses) {
    start("@gone = global ptr blockaddress(@f, %left)\n@kept = global ptr blockaddress(@f, %join)\n"
          "define i32 @f(i1 %c) {\n"
          "entry:\n br i1 %c, label %left, label %join\n"
          "left:\n %l = add i32 1, 2\n br i1 %c, label %join, label %only\n"
          "only:\n %o = phi i32 [%l, %left]\n ret i32 %o\n"
          "join:\n %p = phi i32 [%l, %left], [0, %entry]\n ret i32 %p\n}");
    Builder b = builder_at(&edit, global("f"), terminator("entry"));
    emit_terminator(&b, OP_BR, local("join"));
    replace_inst(&b, NO_VALUE);
    edit_remove_block(&edit, local("left"));
    commit_and_expect(
        "@gone = global ptr inttoptr (i32 1 to ptr)\n@kept = global ptr blockaddress(@f, %join)\n"
        "define i32 @f(i1 %c) {\nentry:\n br label %join\nonly:\n ret i32 poison\n"
        "join:\n %p = phi i32 [0, %entry]\n ret i32 %p\n}");
    Value address = constant_like(m, *value_constant(m, initializer("kept")),
                                  (Value[]){global("f"), local("join")}, 2);
    ck_assert_uint_eq(address.id, initializer("kept").id);
    checked_free(checked);
}
END_TEST

START_TEST(a_phi_keeps_one_entry_for_each_edge) {
    start("define i32 @f(i1 %c) {\nentry:\n br label %old\n"
          "old:\n br i1 %c, label %join, label %join\n"
          "join:\n %p = phi i32 [1, %old], [1, %old]\n ret i32 %p\n}");
    Builder b = builder_at(&edit, global("f"), edit_insert_block(&edit, local("old"), name("new")));
    emit_terminator(&b, OP_BR, local("join"));
    edit_replace_uses(&edit, local("old"), b.before);
    edit_remove_block(&edit, local("old"));
    commit_and_expect("define i32 @f(i1 %c) {\nentry:\n br label %new\nnew:\n br label %join\n"
                      "join:\n %p = phi i32 [1, %new]\n ret i32 %p\n}");
    checked_free(checked);
}
END_TEST

START_TEST(a_removed_function_leaves_nothing_behind) {
    start("@table = global [3 x ptr] [ptr @dead, ptr @live, ptr no_cfi @dead]\n"
          "define void @dead(i64 %x) !note !0 {\n"
          " call void @live(i8 99) [\"tag\"(i64 %x)], !note !1\n ret void, !note !2\n}\n"
          "define void @live(i8 %y) {\n ret void, !note !2\n}\n"
          "!0 = !{!\"dead\", !2}\n!1 = distinct !{!1, i8 99}\n!2 = !{!\"shared\"}\n");
    Value dead = global("dead"), number = constant_integer(m, I8, 99);
    Value text = value_make(VALUE_STRING, name("dead").id);
    edit_remove_global(&edit, dead);
    commit_and_expect("@table = global [3 x ptr] [ptr poison, ptr @live, ptr poison]\n"
                      "define void @live(i8 %y) {\n ret void, !note !0\n}\n!0 = !{!\"shared\"}\n");
    ck_assert_uint_eq(global("dead").id, 0);
    ck_assert_uint_eq(m->arguments.count, 2);
    const ValueVector *arrays[] = {&m->operands, &m->constant_operands, &m->node_operands};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        for (uint32_t at = 0; at < arrays[i]->count; at++) {
            uint32_t id = arrays[i]->items[at].id;
            ck_assert(id != dead.id && id != number.id && id != text.id);
        }
    uint32_t attachments = 0;
    for (uint32_t i = 0; i < m->attachments.count; i++)
        attachments += m->attachments.items[i].node.id != 0;
    ck_assert_uint_eq(attachments, 1);
    for (uint32_t i = 0; i < m->bundles.count; i++)
        ck_assert_uint_eq(m->bundles.items[i].tag.id, 0);
    checked_free(checked);
}
END_TEST

START_TEST(a_rewritten_call_keeps_its_attributes_and_bundles) {
    start("declare i8 @old(i8, ptr, i16)\ndeclare i8 @new(ptr, i64, i16)\n"
          "define void @f(ptr %p) personality ptr null {\n"
          " %r = invoke zeroext i8 @old(i8 signext 1, ptr nonnull %p, i16 noundef 2) cold\n"
          "  [\"a\"(i32 3, i32 4), \"b\"(ptr %p)] to label %next unwind label %pad\n"
          "next:\n ret void\npad:\n %e = landingpad i8 cleanup\n ret void\n}");
    Value call = local("r");
    call_remove_argument(m, call, 0);
    call_add_bundle(m, call, name_string(name("c")), (Value[]){constant_integer(m, I8, 6)}, 1);
    call_insert_argument(m, call, 1, constant_integer(m, I64, 5));
    call_remove_bundle(m, call, 0);
    call_set_callee(m, call, global("new"));
    commit_and_expect("declare i8 @old(i8, ptr, i16)\ndeclare i8 @new(ptr, i64, i16)\n"
                      "define void @f(ptr %p) personality ptr null {\n"
                      " %r = invoke zeroext i8 @new(ptr nonnull %p, i64 5, i16 noundef 2) cold\n"
                      "  [\"b\"(ptr %p), \"c\"(i8 6)] to label %next unwind label %pad\n"
                      "next:\n ret void\npad:\n %e = landingpad i8 cleanup\n ret void\n}");
    checked_free(checked);
}
END_TEST

START_TEST(constants_and_nodes_that_become_equal_share_a_handle) {
    start("@a = global i8 0\n@b = global i8 0\n"
          "@x = global {i64} {i64 ptrtoint (ptr @a to i64)}\n"
          "@y = global {i64} {i64 ptrtoint (ptr @b to i64)}\n"
          "@v = global <2 x ptr> <ptr @a, ptr @b>\n"
          "!list = !{!0, !1}\n!0 = !{ptr @a}\n!1 = !{ptr @b}\n");
    edit_replace_uses(&edit, global("a"), global("b"));
    edit_remove_global(&edit, global("a"));
    commit_and_expect(
        "@b = global i8 0\n@x = global {i64} {i64 ptrtoint (ptr @b to i64)}\n"
        "@y = global {i64} {i64 ptrtoint (ptr @b to i64)}\n"
        "@v = global <2 x ptr> <ptr @b, ptr @b>\n!list = !{!0, !0}\n!0 = !{ptr @b}\n");
    ck_assert_uint_eq(initializer("x").id, initializer("y").id);
    ck_assert_uint_eq(initializer("v").id,
                      constant_splat(m, value_type(m, initializer("v")), global("b")).id);
    checked_free(checked);
}
END_TEST

/* Windows has no numbered arguments in a format. */
#define EVERY_WIDTH(n) n, n, n, n, n, n, n, n, n, n, n, n, n, n

START_TEST(types_that_become_equal_share_a_handle) {
    static const char format[] =
        "%%s = type {i8, [2 x i%d]}\n@s = global %%s {i8 1, [2 x i%d] [i%d 2, i%d 3]}\n"
        "@x = global [2 x i%d] zeroinitializer\n@y = global [2 x i200] zeroinitializer\n"
        "define range(i%d 0, 9) i%d @f(i%d %%n, ptr byval([2 x i%d]) %%p) {\n"
        " %%slot = alloca i%d, align 4\n"
        " %%r = call i%d @f(i%d 5, ptr byval([2 x i%d]) %%slot)\n ret i%d %%r\n}";
    Buffer before = {0}, after = {0};
    buffer_format(&before, format, EVERY_WIDTH(100));
    buffer_format(&after, format, EVERY_WIDTH(200));
    start(buffer_string(&before));
    edit_replace_type(&edit, type_integer(m, 100), type_integer(m, 200));
    commit_and_expect(buffer_string(&after));
    TypeId array = type_array(m, type_integer(m, 200), 2);
    ck_assert_uint_eq(value_global(m, global("x"))->value_type.id, array.id);
    ck_assert_uint_eq(initializer("x").id, initializer("y").id);
    ck_assert_uint_eq(type_alloc_size(m, value_global(m, global("s"))->value_type), 60);
    checked_free(checked);
    buffer_free(&before);
    buffer_free(&after);
}
END_TEST

START_TEST(a_landing_pad_still_leads_to_its_statepoint) {
    start("declare void @g()\ndefine void @f() gc \"statepoint-example\" personality ptr null {\n"
          " %unused = add i32 1, 2\n"
          " %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(\n"
          "  i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0)\n"
          "  to label %next unwind label %pad\n"
          "next:\n ret void\npad:\n %e = landingpad token cleanup\n ret void\n}");
    edit_remove(&edit, local("unused"));
    edit_commit(&edit);
    ck_assert_ptr_eq(statepoint_of(m, local("e")), value_inst(m, local("t")));
    checked_free(checked);
}
END_TEST

static void count_use_of_g(Use use, void *count) {
    *(unsigned *)count += use.operand->id == global("g").id;
}

START_TEST(uses_are_visited_and_counted) {
    static const struct {
        unsigned where, count;
    } expected[] = {{USES_IN_INSTS, 3}, {USES_IN_GLOBALS, 2},     {USES_IN_CONSTANTS, 1},
                    {USES_IN_NODES, 1}, {USES_IN_ATTACHMENTS, 0}, {USES_ANYWHERE, 7}};
    start("@g = global ptr @g\n@h = global {ptr} {ptr @g}\n"
          "define i1 @f() prefix ptr @g {\n"
          " %a = load ptr, ptr @g\n %b = icmp eq ptr %a, %a\n %c = icmp eq ptr @g, @g\n ret i1 "
          "%b\n}\n"
          "!list = !{!0}\n!0 = !{ptr @g}\n");
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        unsigned count = 0;
        module_visit_uses(m, expected[i].where, count_use_of_g, &count);
        ck_assert_uint_eq(count, expected[i].count);
    }
    uint32_t *counts = count_uses_of_insts(m, value_global(m, global("f"))->insts);
    ck_assert_mem_eq(counts, ((uint32_t[]){2, 1, 0, 0}), 4 * sizeof *counts);
    free(counts);
    checked_free(checked);
}
END_TEST

void add_edit_tests(Suite *suite) {
    add_loop(suite, a_function_is_built_from_nothing, 1);
    add_loop(suite, instructions_are_replaced_and_removed, 1);
    add_loop(suite, removing_a_block_repairs_phis_and_block_addresses, 1);
    add_loop(suite, a_phi_keeps_one_entry_for_each_edge, 1);
    add_loop(suite, a_removed_function_leaves_nothing_behind, 1);
    add_loop(suite, a_rewritten_call_keeps_its_attributes_and_bundles, 1);
    add_loop(suite, constants_and_nodes_that_become_equal_share_a_handle, 1);
    add_loop(suite, types_that_become_equal_share_a_handle, 1);
    add_loop(suite, a_landing_pad_still_leads_to_its_statepoint, 1);
    add_loop(suite, uses_are_visited_and_counted, 1);
}
