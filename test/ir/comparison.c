/* What `diff` and `roundtrip` see, and what they pass over. */
#include "ir/compare/compare.h"
#include "ir/print/print.h"
#include "test/runner/suites.h"
#include "tools/commands/commands.h"

#define BODY(lines) "define void @f(ptr %p, i32 %x) {\n" lines "\nret void\n}\n"
#define NAMED(nodes) "!n = !{!0}\n" nodes

static const struct {
    const char *a, *b;
    const char *difference; /* part of the one message, or NULL if there is none */
} pairs[] = {
    {BODY("%a = add i32 %x, 1"), BODY("%other = add i32 %x, 1 ; a comment"), NULL},
    {"source_filename = \"a\"\n@a = global i8 1\n@b = global i8 2",
     "@b = global i8 2\n@a = global i8 1", NULL},
    {"@0 = global i8 1\n@1 = global i8 2\n@p = global ptr @1",
     "@0 = global i8 2\n@1 = global i8 1\n@p = global ptr @0", NULL},
    {"declare void @f() #3\nattributes #3 = { cold }", "declare void @f() cold", NULL},
    {NAMED("!0 = !{!1}\n!1 = distinct !{!1}"), NAMED("!0 = !{!7}\n!7 = distinct !{!7}"), NULL},
    {"@g = global [2 x i8] c\"ab\"", "@g = global [2 x i8] c\"ac\"", "initializer"},
    {"@g = global i128 18446744073709551616", "@g = global i128 36893488147419103232",
     "initializer"},
    {"@g = global i8 0, align 1", "@g = global i8 0, align 2", "alignment"},
    {"@g = global i8 0", "@g = constant i8 0", "keywords"},
    {"@g = global i8 0", "@g = weak global i8 0", "linkage"},
    {"$g = comdat any\n@g = global i8 0, comdat", "$g = comdat largest\n@g = global i8 0, comdat",
     "comdat"},
    {"@g = global i8 0", "", "only in one"},
    {"%T = type { i8 }\n@g = external global %T", "%T = type { i9 }\n@g = external global %T",
     "the type %T"},
    {"declare void @f(i8 range(i8 0, 2))", "declare void @f(i8 range(i8 0, 3))", "attributes"},
    {"declare noundef i8 @f()", "declare i8 @f()", "noundef on the result"},
    {"declare void @f(ptr initializes((0, 1)))", "declare void @f(ptr initializes((0, 2)))",
     "initializes((0, 2)) on parameter 1"},
    {"declare void @f() \"a\" \"b\" \"c\" \"d\" \"e\" \"f\" \"g\" \"h\" \"i\"", "declare void @f()",
     "and 1 more"},
    {"@g = global i8 0, !mine !{}", "@g = global i8 0", "!mine"},
    {"module asm \"a\"", "module asm \"b\"", "module asm"},
    {NAMED("!0 = !{}"), "", "!n is only in one"},
    {NAMED("!0 = !{}"), "!n = !{}", "lists other nodes"},
    {NAMED("!0 = !{null}"), NAMED("!0 = !{null, null}"), "length"},
    {BODY("call void %p()"), BODY("call fastcc void %p()"), "calling convention"},
    {BODY("call void %p()"), BODY("call void (...) %p()"), "function type"},
    {BODY("%a = add i32 %x, 1"), BODY("%a = sub i32 %x, 1"), "opcode"},
    {BODY("%a = alloca i8"), BODY("%a = alloca i1"), "type"},
    {BODY("%a = icmp eq i32 %x, 1"), BODY("%a = icmp ne i32 %x, 1"), "predicate"},
    {"target triple = \"a\"", "target triple = \"b\"", "triple"},
    {BODY("%a = add nsw i32 %x, 1"), BODY("%a = add i32 %x, 1"), "flags"},
    {BODY("%a = sub i32 %x, 1"), BODY("%a = sub i32 1, %x"), "operands"},
    {BODY("store volatile i8 0, ptr %p"), BODY("store i8 0, ptr %p"), "flags"},
    {BODY("store i8 0, ptr %p"), BODY("store i8 0, ptr %p, align 4"), "alignment"},
    {BODY("store i8 0, ptr %p"), BODY("store i8 0, ptr %p, ptr_provenance ptr %p"),
     "number of operands"},
    {BODY("store i8 0, ptr %p"), BODY("store i8 0, ptr %p, !mine !{}"), "!mine"},
    {BODY("fence acquire"), BODY("fence syncscope(\"a\") acquire"), "scope"},
    {BODY("call void %p()"), BODY("call void %p() cold"), "attributes"},
    {BODY("call void %p() [ \"a\"() ]"), BODY("call void %p() [ \"b\"() ]"), "bundles"},
    {BODY("%a = add i32 %x, 1\n%b = mul i32 %a, 2"),
     BODY("%a = add i32 %x, 1\nfence acquire\n%b = mul i32 %a, 2"), "only in one"},
    {NAMED("!0 = !{!1, !1}\n!1 = distinct !{}"),
     NAMED("!0 = !{!1, !2}\n!1 = distinct !{}\n!2 = distinct !{}"), "operand 2"},
    {NAMED("!0 = !DIBasicType(size: 8)"), NAMED("!0 = !DIBasicType(size: 16)"), "'size:'"},
    {"^0 = flags: 1", "^0 = flags: 2", "summary"},
};

START_TEST(differences_are_found) {
    Checked *a = check_text(text_of(pairs[_i].a), RELEASE_ANY),
            *b = check_text(text_of(pairs[_i].b), RELEASE_ANY);
    ck_assert(!diagnostics_count(&a->diagnostics, SEVERITY_ERROR) &&
              !diagnostics_count(&b->diagnostics, SEVERITY_ERROR));
    for (int is_swapped = 0; is_swapped < 2; is_swapped++) {
        Differences found =
            modules_compare((is_swapped ? b : a)->module, (is_swapped ? a : b)->module, false);
        ck_assert_uint_eq(found.list.count, pairs[_i].difference != NULL);
        ck_assert(!found.list.count || strstr(found.list.items->message, pairs[_i].difference));
        differences_free(&found);
    }
    checked_free(a);
    checked_free(b);
}
END_TEST

/* Its output is stable from one print to the next, so only a comparison of structure can tell. */
static void print_without_nsw(const Module *m, Buffer *out) {
    print_module_to_buffer(m, out);
    char *flag = strstr(buffer_string(out), "nsw");
    if (flag)
        memset(flag, ' ', strlen("nsw"));
}

START_TEST(a_round_trip_fails_if_the_printer_drops_a_flag) {
    Checked *checked = check_text(TEXT(BODY("%a = add nsw i32 %x, 1")), RELEASE_ANY);
    roundtrip_module(checked->module, print_module_to_buffer, &checked->diagnostics);
    ck_assert_uint_eq(checked->diagnostics.list.count, 0);
    roundtrip_module(checked->module, print_without_nsw, &checked->diagnostics);
    ck_assert_uint_eq(checked->diagnostics.list.count, 1);
    ck_assert(checked->diagnostics.list.items->rule == RULE_ROUNDTRIP &&
              strstr(checked->diagnostics.list.items->message, "flags"));
    checked_free(checked);
}
END_TEST

void add_comparison_tests(Suite *suite) {
    add_loop(suite, differences_are_found, COUNT_OF(pairs));
    add_loop(suite, a_round_trip_fails_if_the_printer_drops_a_flag, 1);
}
