/* The examples of the rules, written out from their rows. */
#include "tools/report/presenter.h"

#define FUNCTION(params, line) "define void @f(" params ") {\n  " line "\n  ret void\n}\n"
#define DIAMOND(then, line)                                                                        \
    "define void @f(i1 %c) {\nentry:\n  br i1 %c, label %then, label %join\nthen:\n" then          \
    "  br label %join\njoin:\n  " line "\n  ret void\n}\n"
#define UNIT                                                                                       \
    "!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"a.c\", "          \
    "directory: \"\"))\n"
#define GUID_OF_F "-3706093650706652785"
#define DESCRIPTOR "!llvm.pseudo_probe_desc = !{!0}\n!0 = !{i64 " GUID_OF_F ", i64 0, !\"f\"}\n"
#define PROBE(rest) FUNCTION("", "call void @llvm.pseudoprobe(i64 " GUID_OF_F ", " rest) DESCRIPTOR
#define DECLARED(attachment, rest)                                                                 \
    "define void @f(ptr %p) " attachment "{\n  %d = call ptr @llvm.noalias.decl(" rest             \
    "\n  ret void\n}\n!0 = !{!1}\n!1 = distinct !{!1, !2}\n!2 = distinct !{!2}\n"
#define RESTRICT(rest) DECLARED("", rest)
#define TAGGED(attachment, middle)                                                                 \
    DECLARED(attachment,                                                                           \
             "ptr null, i64 0, metadata !0)\n  %q = call ptr @llvm.noalias(ptr %p, " middle        \
             ", metadata !0)")

static const struct {
    const char *summary, *example;
} explanations[RULE_COUNT] = {
#define RULE(id, name, severity, summary, example) {summary, example},
#include "ir/diagnostics/rules.def"
#undef RULE
};

const char *rule_summary(Rule rule) {
    return explanations[rule].summary;
}

bool rule_example(Rule rule, bool is_right, Buffer *out) {
    if (!explanations[rule].example)
        return false;
    for (Text rest = text_of(explanations[rule].example); rest.bytes;) {
        buffer_add_text(out, text_split(&rest, '`'));
        if (!rest.bytes)
            break;
        Text right = text_split(&rest, '`'), wrong = text_split(&right, '|');
        buffer_add_text(out, is_right ? right : wrong);
    }
    return true;
}
