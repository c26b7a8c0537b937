"""Tests each document request, on a valid text and on the same text with errors."""
import pathlib
import resource
import subprocess
import unittest

from client import Client, ResponseError

SAMPLE = pathlib.Path(__file__).with_name("sample.ll").read_text(encoding="utf-8")
BROKEN = (SAMPLE.replace("entry:\n", "entry:\n  %half = call i32 @missing(i32 1,\n")
          .replace("$shared = ", '@open = global [2 x i8] c"a\n$shared = ')
          .replace("  ret i32 %sum\n}", "  ret i32 %sum"))
REQUEST_FAILED = -32803


class Case(unittest.TestCase):
    def setUp(self):
        self.client = Client()
        self.addCleanup(self.client.finish)

    def documents(self):
        return self.client.open(SAMPLE, "valid.ll"), self.client.open(BROKEN, "broken.ll")


class Navigation(Case):
    def test_sample(self):
        valid, broken = self.documents()
        self.assertEqual([found for found in valid.diagnostics() if found["severity"] == 1], [])
        self.assertEqual([found["code"] for found in broken.diagnostics()].count("syntax"), 3)

    def test_definition(self):
        for document in self.documents():
            for use, definition in [
                    ("ptr |%start", "noundef |%start"), ("%i, %limit|", "i32 |%limit)"), ("[ %n|ext", "|%next ="),
                    ("0, |%entry", "|entry:"), ("@count, |%again", "|again:  "), ("preds = |%again", "|again:  "),
                    ("load |%pair", "|%pair = type"), ("%pair |%pair", "|%pair = load"), ("add |%word", "|%word ="),
                    ("i32 |@numbered(i32 %i", "define i32 |@numbered"), ("(|$shared", "|$shared ="),
                    ("}, |comdat", "|$shared ="), ("|#0 !dbg", "attributes |#0"), ("inlinedAt: |!6", "|!6 ="),
                    ("%0, |%1", "%0, |i32)"), ("%4, |%2", "|%3 ="), ("[ |%4", "|mul"), ("label |%5", "\n|5:")]:
                found = document.request("definition", use)
                self.assertEqual(found["uri"], document.uri)
                self.assertEqual(document.offset(found["range"]["start"]), document.find(definition), use)
            for nothing in "|target", "Every |kind", "|argmem", "|line: 10":
                self.assertIsNone(document.request("definition", nothing))

    def test_odd_spellings(self):
        document = self.client.open('@ab = global ptr @"\\61b", !x ! 007 !7 = !{}\n'
                                    'define void @f(i8 %x) { br label %"a b" "a b": ret %x }')
        for use, definition in ('|@"', "|@ab"), ("|! 007", "|!7"), ('|%"a b"', '|"a b":'), ("ret |%x", "i8 |%x"):
            self.assertEqual(document.offset(document.request("definition", use)["range"]["start"]),
                             document.find(definition))
            self.assertEqual(len(document.request("documentHighlight", definition)), 2)

    def test_references(self):
        for document in self.documents():
            for at, uses in [("|%i = phi", 2), ("|%i = alloca", 0), ("|again:  ", 4), ("|%pair = type", 3),
                             ("|%pair = load", 1), ("|@count(", 1), ("|$shared =", 2), ("|#0 =", 1), ("|!1 =", 3)]:
                for with_definition in False, True:
                    found = document.request("references", at, context={"includeDeclaration": with_definition})
                    self.assertEqual(len(found), uses + with_definition, at)

    def test_highlight(self):
        for document in self.documents():
            self.assertEqual([(document.cut(mark["range"]), mark["kind"])
                              for mark in document.request("documentHighlight", "label |%end")], [("%end", 2), ("end", 3)])
            self.assertEqual(document.request("documentHighlight", "|target"), [])


class Rename(Case):
    def renamed(self, text, at, name):
        document = self.client.open(text)
        document.apply(document.request("rename", at, newName=name))
        return document.text

    def assert_valid(self, text, *flags):
        run = subprocess.run([self.client.program, "check", *flags, "-"], input=text.encode(), capture_output=True,
                             check=False)
        self.assertEqual(run.returncode, 0, run.stdout.decode())

    def test_prepare(self):
        document = self.client.open(SAMPLE)
        found = document.request("prepareRename", '@"é|')
        self.assertEqual((document.cut(found["range"]), found["placeholder"]), ('@"é😀"', "é😀"))
        self.assertIsNone(document.request("prepareRename", "|target"))

    def test_placeholder_changes_nothing(self):
        document = self.client.open('@"a\\FF" = global i8 0\n')
        edit = document.request("rename", 0, newName=document.request("prepareRename", 0)["placeholder"])
        self.assertEqual(edit["changes"][document.uri], [])

    def test_each_kind(self):
        for text in SAMPLE, BROKEN:
            for at, name, changes in [
                    ("|%limit", "most", {"%limit": "%most"}),
                    ("|%limit", "%limit", {}),
                    ("|%limit", "a b", {"%limit": '%"a b"'}),
                    ("|%limit", '%"a\\22"', {"%limit": '%"a\\22"'}),
                    ("|again:  ", "%loop", {"again": "loop"}),
                    ("|%pair = load", "p", {"%pair = load": "%p = load", "%pair, 0": "%p, 0"}),
                    ("|%word", "first", {"%word": "%first"}),
                    ("|@count", "tally", {"@count": "@tally"}),
                    ("|@shared", "own", {"@shared": "@own", "}, comdat": "}, comdat($shared)"}),
                    ("|$shared", "group", {"$shared": "$group", "}, comdat": "}, comdat($group)"}),
                    ("|#0", "#12", {"#0": "#12"}),
                    ("|!6", "60", {"!6": "!60"}),
                    ("|!notes", "!re marks", {"!notes": "!re\\20marks"})]:
                expected = text
                for old, new in changes.items():
                    expected = expected.replace(old, new)
                self.assertEqual(self.renamed(text, at, name), expected)

    def test_numbers(self):
        for at, written in [("i32 |%0", "(i32 %x, i32)"), ("|%1", "i32 %x)"), ("%4, |%2", "{\nx:\n  %2 ="),
                            ("|%3", "%x = add"), ("|%4", "%x = mul"), ("\n|5:", "\nx:"), ("|%6", "%x = phi")]:
            text = self.renamed(SAMPLE, at, "x")
            self.assertIn(written, text)
            self.assertNotIn("%6", text)
            self.assert_valid(text)
        self.assertIn("; preds = %1\n", self.renamed(SAMPLE, "i32 |%0", "x"))

    def test_number_after_a_gap(self):
        text = "define i8 @f() { %7 = add i8 1, 1 add i8 %7, 2 %20 = add i8 %8, 3 br label %21 ret i8 %20 }"
        self.assertEqual(self.renamed(text, "|%7", "x"),
                         "define i8 @f() { %x = add i8 1, 1 add i8 %x, 2 %19 = add i8 %1, 3 br label %20 ret i8 %19 }")
        self.assertIn("br label %x x: ret", self.renamed(text, "|%21", "x"))

    def test_numbered_global(self):
        text = self.renamed("@0 = global ptr @1\n@1 = global ptr @0\n", "|@0", "x")
        self.assertEqual(text, "@x = global ptr @0\n@0 = global ptr @x\n")
        self.assert_valid(text, "--llvm=16")

    def test_refusals(self):
        for document in self.documents():
            for at, name, why in [
                    ("|%limit", "next", "%next is taken"), ("|%limit", '"\\65nd"', "%end is taken"),
                    ("|@count", "other", "taken"), ("|%word", "pair", "taken"), ("|!6", "!7", "taken"),
                    ("|!6", "x", "number"), ("|%limit", "9", "not a number"), ("|%limit", "", "empty"),
                    ("|%limit", "a\0", "NUL"), ("|target", "x", "no name"), ("|@count", "llvm.trap", "cause an error")]:
                with self.assertRaises(ResponseError) as refusal:
                    document.request("rename", at, newName=name)
                self.assertEqual(refusal.exception.code, REQUEST_FAILED)
                self.assertIn(why, refusal.exception.message)


class Hover(Case):
    def hover(self, document, at):
        found = document.request("hover", at)
        return found and found["contents"]["value"]

    def test_sample(self):
        chain = "; step.h:2:14 in step\n; inlined at count.c:12:5 in count"
        node = "!7 = !DILocation(line: 2, column: 14, scope: !5, inlinedAt: !6)\n"
        for document in self.documents():
            for at, expected in [
                    ("i1 |%done", "%done = icmp eq i32 %next, %limit\n; type: i1"),
                    ("ptr |%start", "ptr noundef %start\n; parameter 1\n; type: ptr"),
                    ("[ |%4", "mul i32 %3, 2\n; type: i32"),
                    ("(|@count", 'define i32 @count(ptr noundef %start, i32 %limit) nounwind "note"="```" !dbg !4'),
                    ("|@shared", "@shared = global %pair { i8 1, i64 2 }, comdat\n; type: ptr\n"
                                 "; size 16 bytes, alignment 8"),
                    ("|#0", 'attributes #0 = { nounwind "note"="```" }'),
                    ("file: |!8", '!8 = !DIFile(filename: "step.h", directory: "/src")'),
                    ("!dbg |!7", node + chain), ("|!dbg !7", node + chain),
                    ("load |%pair", "%pair = type { i8, i64 }\n; size 16 bytes, alignment 8"),
                    ("add |%word", "%word = type i32\n; size 4 bytes, alignment 4"),
                    ("alloca |[3", "[3 x <4 x i16>]\n; size 24 bytes, alignment 8"),
                    ("|0x3FB", "; value: 0.10000000149011612"),
                    ("i64 |77, i64 1, i32", "; block probe 1 of count, factor 50%"),
                    ("|call i32 @numbered", "; direct-call probe 2 of count, factor 100%"),
                    ("|target", None), ("Every |kind", None)]:
                self.assertEqual(self.hover(document, at), expected)
            self.assertTrue(self.hover(document, "!dbg |!4").endswith("\n; count.c:10"))

    def test_layout_of_triple(self):
        document = self.client.open('target triple = "i686-pc-linux-gnu"\n%pair = type { ptr, double }\n')
        self.assertIn("size 12 bytes, alignment 4", self.hover(document, "|%pair"))

    def test_types(self):
        for written, facts in [("<{ i8, i32 }>", "size 5 bytes, alignment 1"), ("i1", "size 1 byte, alignment 1"),
                               ("{ ptr addrspace(1), i24 }", "size 16 bytes, alignment 8"), ("label", "has no size"),
                               ("<vscale x 2 x float>", "size vscale x 8 bytes, alignment 8")]:
            document = self.client.open(f"declare void @f({written})")
            self.assertEqual(self.hover(document, "@f(|" + written[0]) if written[0] in "<{" else
                             self.hover(document, "(" + written[0] + "|"), f"{written}\n; {facts}")

    def test_floats(self):
        for written, value in [
                ("double 0x400921FB54442D18", "3.141592653589793"), ("half 0xH3C00", "1"), ("bfloat 0xRC2C8", "-100"),
                ("double 0xFFF0000000000000", "-inf"), ("double 0x7FF8000000000000", "nan"),
                ("x86_fp80 0xK4000C000000000000000", "3"), ("fp128 0xL00000000000000003FFE000000000000", "0.5"),
                ("ppc_fp128 0xM3FF00000000000003C30000000000000", "1 + 8.673617379884035e-19"),
                ("float f0x3DCCCCCD", "0.1"), ("double 0x0000000000000001", "4.9406564584124654e-324")]:
            self.assertEqual(self.hover(self.client.open("@g = global " + written), "0|x"), "; value: " + value)

    def test_float_after_a_narrower_one(self):
        document = self.client.open("@a = global half 1.5\n@b = global double 0x3FF8000000000000\n"
                                    "@c = global double 0x0000000000000001\n")
        self.assertEqual(self.hover(document, "|0x3FF8"), "; value: 1.5")
        self.assertEqual(self.hover(document, "|0x0000"), "; value: 4.9406564584124654e-324")

    def test_undeclared_intrinsic(self):
        document = self.client.open("define void @f() {\n  call i8 @llvm.ctlz.i8(")
        self.assertEqual(self.hover(document, "|@llvm"), "T0 @llvm.ctlz(T0, i1); T0: any int")

    def test_markdown(self):
        client = Client({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
        self.assertEqual(client.open(SAMPLE).request("hover", "|#0")["contents"],
                         {"kind": "markdown", "value": '````llvm\nattributes #0 = { nounwind "note"="```" }\n````'})
        client.finish()


class Structure(Case):
    def test_symbols(self):
        for document in self.documents():
            symbols = {symbol["name"]: symbol for symbol in document.request("documentSymbol")}
            self.assertEqual([symbols[name]["kind"] for name in ("%pair", "$shared", "@other", "@count", "#0", "!notes")],
                             [23, 3, 13, 12, 7, 18])
            self.assertNotIn("!0", symbols)
            self.assertEqual([block["name"] for block in symbols["@count"]["children"]], ["entry", "again", "end"])
            self.assertEqual([block["name"] for block in symbols["@numbered"]["children"]], ["5"])
            self.assertEqual(document.cut(symbols["@count"]["selectionRange"]), "@count")
            self.assertEqual(document.cut(symbols["%word"]["range"]), "%word = type i32")

    def test_flat_symbols(self):
        client = Client({})
        document = client.open("@g = global i8 0\n")
        self.assertEqual(document.request("documentSymbol"),
                         [{"name": "@g", "kind": 13, "location": {"uri": document.uri, "range": document.range(0, 16)}}])
        client.finish()

    def test_folding(self):
        for document in self.documents():
            folds = {fold["startLine"]: fold["endLine"] for fold in document.request("foldingRange")}
            for marks in [("|define i32 @numbered", "%6\n|}"), ("|again:  ", "|br i1"), ("|!0 =", "|!11 =")]:
                first, last = (document.position(document.find(mark))["line"] for mark in marks)
                self.assertEqual(folds[first], last)

    def tokens(self, document, method="full", **params):
        data = document.request("semanticTokens/" + method, **params)["data"]
        kinds = self.client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        line = column = 0
        for at in range(0, len(data), 5):
            down, right, length, kind, defines = data[at:at + 5]
            line, column = line + down, right + (0 if down else column)
            text = document.cut({"start": {"line": line, "character": column},
                                 "end": {"line": line, "character": column + length}})
            yield text, kinds[kind] + "*" * defines

    def test_semantic_tokens(self):
        for document in self.documents():
            self.assertLessEqual({
                (SAMPLE.splitlines()[0], "comment"), ('@"é😀"', "variable*"), ("@count", "function"), ("#0", "decorator"),
                ("%limit", "parameter"), ("again", "label*"), ("%entry", "label"), ("$shared", "namespace"),
                ("!7", "macro"), ("line:", "property"), ("DW_LANG_C11", "enumMember"), ("noundef", "modifier"),
                ('"count.c"', "string")}, set(self.tokens(document)))
            line = document.range(document.find("|%first"), document.find("%pair, 0|"))
            self.assertEqual(list(self.tokens(document, "range", range=line)),
                             [("%first", "variable*"), ("extractvalue", "keyword"), ("%pair", "type"),
                              ("%pair", "variable"), ("0", "number")])


class Formatting(Case):
    def formatted(self, text):
        document = self.client.open(text)
        document.apply(document.request("formatting", options={"tabSize": 8, "insertSpaces": False}))
        return document.text

    def assert_equals_fmt(self, text, *flags):
        run = subprocess.run([self.client.program, "fmt", *flags, "-"], input=text.encode(), capture_output=True,
                             check=True)
        self.assertEqual(self.formatted(text), run.stdout.decode())

    def test_equals_fmt(self):
        for text in (SAMPLE.replace(", ", " ,").replace("\n  ", "\n").rstrip(), "@g=global i8 0\r\n@h=global i8 0\r\n",
                     '@g=global i8 0 ; \t\x1b\u202e\ufffe\r@h=global i8 0,section"a\nb"align 1 \n ',
                     "*** IR Dump After InstCombinePass on f ***\ndefine void @f( ) #0 {\nret  void\n}",
                     "@g=global ptr @missing ; llvet: expect[undefined-name]\n"):
            self.assert_equals_fmt(text)
        self.assertEqual(self.client.open(SAMPLE).request("formatting"), [])

    def test_equals_fmt_in_lit_tests(self):
        config = pathlib.Path(".llvetrc")
        config.write_text("--lit\n")
        self.addCleanup(config.unlink)
        for text in ("; RUN: split-file %s %t\n; RUN: llvm-as %t/a.ll\n;--- b.txt\n@b=global i8 0\n;--- a.ll\n@a=global i8 0\n",
                     "; RUN: not llvm-as %s\n@g=global ptr @missing\n", "; RUN: llvm-as %s\n@g=global i8 0\n",
                     "; RUN: sed s/=g/=g/ %s | llvm-as\n@g=global i8 0\n"):
            self.assert_equals_fmt(text)

    def test_needs_no_locale(self):
        """A server that can open no file cannot load a locale either."""
        server = self.client.process.pid
        limits = resource.prlimit(server, resource.RLIMIT_NOFILE)
        resource.prlimit(server, resource.RLIMIT_NOFILE, (3, limits[1]))
        formatted = self.formatted('@s=global [6 x i8] c"é😀" ; ü\n')
        resource.prlimit(server, resource.RLIMIT_NOFILE, limits)  # LeakSanitizer opens files at exit.
        self.assertEqual(formatted, '@s = global [6 x i8] c"é😀" ; ü\n')

    def test_errors(self):
        self.assertEqual(self.formatted("define i8 @f( ) {\n%a=add i8 %no,1\n%b=add  ]\n%c=add i8 1,1\n}\n@g=global i8 0\n"),
                         "define i8 @f() {\n  %a = add i8 %no, 1\n%b=add  ]\n%c=add i8 1,1\n}\n@g = global i8 0\n")

    def test_range(self):
        document = self.client.open("@a=global i8 0\n@b=global i8 0\n")
        document.apply(document.request("rangeFormatting", range=document.range(15, 18)))
        self.assertEqual(document.text, "@a=global i8 0\n@b = global i8 0\n")


class Completion(Case):
    def complete(self, typed, after="  ret i32 %sum"):
        document = self.client.open(SAMPLE.replace(after, typed + "\n" + after))
        found = document.request("completion", typed + "|\n" + after)
        self.is_cut = found["isIncomplete"]
        for item in found["items"][:3]:
            self.assertTrue(item["label"].startswith(document.cut(item["textEdit"]["range"])))
            self.assertEqual(item["textEdit"]["newText"], item["label"])
        return {item["label"]: item.get("detail") for item in found["items"]}

    def test_names(self):
        self.assertEqual(set(self.complete("%x = add i32 %")),
                         set("%start %limit %entry %pair %first %again %i %next %done %end %x %sum %word".split()))
        self.assertEqual(self.complete("br label %en").keys(), {"%entry", "%end"})
        self.assertEqual(self.complete("load i8, ptr @sh"), {"@shared": "@shared = global %pair { i8 1, i64 2 }, comdat"})
        self.assertEqual(self.complete("@x = global i8 0, comdat($", "@other").keys(), {"$shared"})
        self.assertLessEqual({"#0", "#dbg_value"}, self.complete("#").keys())
        self.assertLessEqual({"!dbg", "!DILocation", "!11"}, self.complete("unreachable, !").keys())

    def test_keywords(self):
        self.assertEqual(self.complete("%x = getel").keys(), {"getelementptr"})
        self.assertIn("i32", self.complete("%x = add i"))
        self.assertIn("inlinedAt:", self.complete("!20 = !DILocation(inl", "!11 ="))

    def test_intrinsics(self):
        self.assertEqual(self.complete("call void @llvm.memcp")["@llvm.memcpy"],
                         "void @llvm.memcpy(T0, T1, T2, i1); T0: any pointer, T1: any pointer, T2: any int")
        self.assertFalse(self.is_cut)
        self.assertEqual(self.complete("call void @llvm.sadd.w"), {
            "@llvm.sadd.with.overflow": "{ T0, i1 in each lane of T0 } @llvm.sadd.with.overflow(T0, T0); T0: any int"})
        self.assertEqual(self.complete("@llvm.x86.sse.max.ss")["@llvm.x86.sse.max.ss"],
                         "<4 x float> @llvm.x86.sse.max.ss(<4 x float>, <4 x float>)")
        self.assertLessEqual({"@count", "@llvm.trap"}, self.complete("call void @").keys())
        self.assertTrue(self.is_cut)

    def test_none_in_comments_and_strings(self):
        self.assertEqual(self.complete("; see %"), {})
        self.assertEqual(self.complete('call void asm "mov %'), {})


unittest.main()
