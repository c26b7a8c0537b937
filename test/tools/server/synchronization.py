"""The server follows every change exactly, or else offers no edit until it has the whole text again."""
import itertools
import json
import random
import unittest

from client import EDITOR, Client, ResponseError, frame

TEXT = "@g=global i8 300\n"
NEW_VERSIONS = itertools.count(10, 10)
REQUEST_FAILED = -32803


def change(start, end, text, line=0):
    return {"range": {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}},
            "text": text}


class Surrogates(unittest.TestCase):
    def setUp(self):
        self.client = Client()
        self.addCleanup(self.client.finish)

    def test_later_edits_land_on_the_right_line(self):
        document = self.client.open(TEXT)
        document.send([document.splice(0, 0, "; \ud83d\n")])
        document.apply(document.request("rename", "|@g", newName="h"))
        self.assertEqual(document.text, "; \ud83d\n@h=global i8 300\n")

    def test_formatting_keeps_them(self):
        rest = " ; \ud800\0 \0D800 \\u0000 \\\ud800 \\ud800 😀\udfff\n"
        document = self.client.open("@g=global i8 0" + rest)
        document.apply(document.request("formatting"))
        self.assertEqual(document.text, "@g = global i8 0" + rest)

    def test_new_name(self):
        document = self.client.open(TEXT)
        document.apply(document.request("rename", "|@g", newName="\ud800"))
        self.assertEqual(document.text, '@"\\EF\\BF\\BD"=global i8 300\n')

    def test_pairs_are_split_and_joined(self):
        rng, start, units = random.Random(1), '@g=global i8 0, section "', b""
        document = self.client.open(start + '"\n')
        for _ in range(300):
            first = rng.randint(0, len(units) // 2)
            last = min(first + rng.randint(0, 2), len(units) // 2)
            text = "".join(rng.choices(["\ud83d", "\ude00", "\udbff", "😀", "한", "a"], k=rng.randint(0, 2)))
            units = units[:2 * first] + text.encode("utf-16-le", "surrogatepass") + units[2 * last:]
            document.send([change(len(start) + first, len(start) + last, text)])
            expected = units.decode("utf-16-le", "surrogatepass")
            [edit] = document.request("formatting")
            self.assertEqual(edit["newText"], f'@g = global i8 0, section "{expected}"')
            self.assertEqual(edit["range"]["end"]["character"], len(start) + len(units) // 2 + 1)

    def test_two_halves_become_four_bytes(self):
        start = '@s = global [4 x i8] c"'
        for first, second, offset in ("\ud83d", "\ude00", 1), ("\ude00", "\ud83d", 0):
            document = self.client.open(start + first + '"')
            self.assertEqual(len(document.diagnostics()), 1)
            document.send([change(len(start) + offset, len(start) + offset, second)])
            self.assertEqual(document.diagnostics(), [])


class LostChanges(unittest.TestCase):
    def setUp(self):
        self.client = Client({**EDITOR, "general": {"positionEncodings": ["utf-8"]}})
        self.addCleanup(self.client.finish)
        self.document = self.client.open(TEXT)

    def message(self, changes, **identifier):
        params = {"textDocument": {"uri": self.document.uri, "version": 1, **identifier}, "contentChanges": changes}
        return {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}

    def assert_out_of_sync(self):
        document = self.document
        document.version = next(NEW_VERSIONS)  # so that no diagnostics of an earlier state are taken for these
        document.send([change(0, 0, " ")])
        while "id" in (message := self.client.read()) or message["params"].get("version") != document.version:
            pass
        [diagnostic] = message["params"]["diagnostics"]
        self.assertIn("lost track", diagnostic["message"])
        for method in "rename", "prepareRename", "formatting", "rangeFormatting":
            with self.assertRaises(ResponseError) as refusal:
                document.request(method, 0, range=document.range(0, 5), newName="h")
            self.assertEqual(refusal.exception.code, REQUEST_FAILED)
        for method in "codeAction", "completion":
            self.assertEqual(document.request(method, 1, range=document.range(0, 5)), [])

    def assert_in_sync(self):
        self.assertEqual([edit["newText"] for edit in self.document.request("formatting")], ["@g = global i8 300"])

    def test_each_way_to_lose_one(self):
        good = self.message([change(0, 0, "\n")])
        body = json.dumps(good).encode()
        for data in [*map(frame, [
                self.message(None), self.message([{}]), self.message([7]), self.message([change(0, 0, None)]),
                self.message([change(2, 1, "")]), self.message([change(0, 0, "", 9)]), self.message([change(-1, 0, "")]),
                self.message([change(0, 0, "é"), change(1, 1, "x")]), self.message([], version=0),
                self.message([], uri=None), {**good, "params": None}, {**good, "jsonrpc": "1.0"}, {**good, "id": 0},
                {**good, "method": None}, {"method": "textDocument/didOpen"},
                {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": self.document.uri}}},
                body[:-1], body.replace(b"\\n", b"\xff"), b"[%s]" % body]),
                body, b"Content-Length: x\r\n\r\n" + body, b"Content-Length: 5\r\n\r\n" + body]:
            with self.subTest(data):
                self.document = self.client.open(TEXT)
                self.assert_in_sync()
                self.client.write(data)
                self.assert_out_of_sync()

    def test_each_way_to_recover(self):
        item = {"uri": self.document.uri, "text": TEXT}
        for method, params in [("didOpen", {"textDocument": item}), ("didSave", {"textDocument": item, "text": TEXT}),
                               ("didChange", {"textDocument": item, "contentChanges": [{}, {"text": TEXT}]})]:
            self.client.write(frame(self.message([{}])))
            self.client.notify("textDocument/didSave", {"textDocument": item})
            self.assert_out_of_sync()
            item["version"] = next(NEW_VERSIONS)
            self.client.notify("textDocument/" + method, params)
            self.assert_in_sync()

    def test_loss_keeps_its_place_among_waiting_messages(self):
        whole = frame(self.message([{"text": TEXT}]))
        self.client.write(whole + frame(b"{") + whole)
        self.assertIn("error", self.client.response())
        self.assert_in_sync()
        self.client.write(whole + whole + frame(b"{"))
        self.assert_out_of_sync()

    def test_other_documents_stay_in_sync(self):
        self.client.open(TEXT, "other.ll").send([{}])
        self.assert_in_sync()


unittest.main()
