"""Tests diagnostics, settings and code actions."""
import os
import pathlib
import unittest

from client import EDITOR, Client

TYPO = "define i32 @f(i32 %count) {\n  ret i32 %cuont\n}\n"
MISSPELT = "; llvet: ignore[sintax]\n@g = global i8 0\n"
MISCALLED = "declare fastcc void @g()\ndefine void @f() {\n  call void @g()\n  ret void\n}\n"
WARNS = "@g = global i8 300\n"


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


class Diagnostics(unittest.TestCase):
    def setUp(self):
        self.client = Client()
        self.addCleanup(self.client.finish)

    def in_directory(self, config, text):
        directory = self.id() + " é"
        os.makedirs(directory, exist_ok=True)
        pathlib.Path(directory, ".llvetrc").write_text(config)
        return self.client.open(text, directory + "/a.ll")

    def actions(self, document, at, **context):
        offset = document.find(at)
        return document.request("codeAction", range=document.range(offset, offset), context={"diagnostics": [], **context})

    def test_follow_changes(self):
        document = self.client.open(TYPO)
        [diagnostic] = document.assert_equals_check()
        self.assertEqual(document.cut(diagnostic["range"]), "%cuont")
        document.replace("%cuont", "%count")
        self.assertEqual(document.diagnostics(), [])
        document.text = WARNS
        document.send([{"text": WARNS}])
        self.assertEqual(document.assert_equals_check()[0]["severity"], 2)
        document.close()
        self.assertEqual(document.diagnostics(), [])

    def test_notes(self):
        document = self.client.open("@g = global i8 0\n@g = global i8 1\n")
        [note] = document.assert_equals_check()[0]["relatedInformation"]
        self.assertEqual(note["location"], {"uri": document.uri, "range": document.range(0, 2)})

    def test_columns(self):
        text = '@"é😀" = global ptr @missing\r\n; x\r@h = global ptr @gone\n'
        for offered, column in ([], 20), (["utf-32", "utf-8"], 23):
            client = Client({**EDITOR, "general": {"positionEncodings": offered}})
            document = client.open(text)
            self.assertEqual([found["range"]["start"] for found in document.assert_equals_check()],
                             [{"line": 0, "character": column}, {"line": 2, "character": 16}])
            document.replace("@missing", "null")
            self.assertEqual(len(document.assert_equals_check()), 1)
            client.finish()

    def test_comments(self):
        document = self.client.open("@g = global ptr @missing ; llvet: expect[undefined-name]\n")
        self.assertEqual(document.assert_equals_check(), [])

    def test_config_is_read_again(self):
        document = self.in_directory("--ignore=*\n", WARNS)
        self.assertEqual(document.assert_equals_check(), [])
        config = pathlib.Path(document.path).with_name(".llvetrc")
        config.write_text("")
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": document.uri}})
        self.assertEqual(len(document.assert_equals_check()), 1)
        config.write_text("--exclude=a.ll\n")
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertEqual(document.diagnostics(), [])

    def test_no_config(self):
        path = self.in_directory("--ignore=*\n", WARNS).path
        client = Client(flags=["--no-config"])
        self.assertEqual(len(client.open(WARNS, path).diagnostics()), 1)
        client.finish()

    def test_typed_pointers(self):
        document = self.in_directory("--llvm=14\n", "@g = external global i32 (i8*, ...)*\n@h = global i8* @g\n")
        self.assertEqual(codes(document.assert_equals_check()), ["type-mismatch"])
        self.assertIn("i32 (i8*, ...)*\n; size 8 bytes", document.request("hover", "global |i32")["contents"]["value"])

    def test_bad_config(self):
        document = self.in_directory("--nonsense\n", TYPO)
        self.assertIn(".llvetrc", self.client.notification("window/showMessage")["message"])
        self.assertEqual(codes(document.diagnostics()), ["undefined-name"])

    def test_max_errors(self):
        text = "".join(f"@g{i} = global ptr @missing{i}\n" for i in range(60))
        self.assertEqual(len(self.client.open(text).assert_equals_check()), 50)
        self.assertEqual(len(self.in_directory("--max-errors=0\n", text).assert_equals_check()), 60)

    def test_lit(self):
        document = self.in_directory("--lit\n", "; RUN: not llvm-as %s\n" + TYPO)
        self.assertEqual(document.assert_equals_check(), [])

    def test_guess(self):
        document = self.client.open(MISSPELT)
        self.assertEqual(self.actions(document, "|@g"), [])
        self.assertEqual(self.actions(document, "|;", only=["refactor"]), [])
        action = self.actions(document, "|;", only=["quickfix"])[0]
        self.assertEqual((action["kind"], action["isPreferred"]), ("quickfix", False))
        self.assertEqual(action["diagnostics"], document.diagnostics())
        document.apply(action["edit"])
        self.assertEqual(document.text, MISSPELT.replace("sintax", "syntax"))

    def test_fix(self):
        document = self.client.open(MISCALLED)
        action = self.actions(document, "|call")[0]
        self.assertTrue(action["isPreferred"])
        document.apply(action["edit"])
        self.assertEqual(document.diagnostics(), [])

    def test_ignore(self):
        for where, left in ("on this line", 1), ("in the whole file", 0):
            document = self.client.open("@g = global i8 300 ; why\r\n@h = global i8 300\r\n")
            [action] = [action for action in self.actions(document, "|@g") if action["title"].endswith(where)]
            document.apply(action["edit"])
            self.assertEqual(len(document.assert_equals_check()), left)

    def test_no_comment_within_a_string(self):
        document = self.client.open('@g = global i8 300, section "a\nb"\n')
        self.assertEqual([action for action in self.actions(document, "|@g") if "ignore" in action["title"]], [])

    def test_versioned_edits(self):
        client = Client({**EDITOR, "workspace": {"workspaceEdit": {"documentChanges": True}}})
        document = client.open(MISCALLED)
        [change] = self.actions(document, "|call")[0]["edit"]["documentChanges"]
        self.assertEqual(change["textDocument"], {"uri": document.uri, "version": 1})
        client.finish()


unittest.main()
