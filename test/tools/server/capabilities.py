"""The server uses an optional part of the protocol only if the client has declared it."""
import unittest

from client import Client, frame

TEXT = "%t = type { i8 }\n@g = global i8 300\ndefine void @f() {\nentry:\n  ret void\n}\n"
ALL_KINDS = {"valueSet": list(range(1, 27))}


class Capabilities(unittest.TestCase):
    def open(self, text=TEXT, **text_document):
        client = Client({"textDocument": text_document})
        self.addCleanup(client.finish)
        return client.open(text)

    def test_rename(self):
        self.assertIs(self.open().client.capabilities["renameProvider"], True)
        self.assertEqual(self.open(rename={"prepareSupport": True}).client.capabilities["renameProvider"],
                         {"prepareProvider": True})

    def test_code_actions(self):
        def literals(*kinds):
            return {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": kinds}}}

        always = {"title", "diagnostics", "edit"}
        for declared, keys in [({}, set()), (literals(), always), (literals("quickfix"), always | {"kind"}),
                               ({**literals(), "isPreferredSupport": True}, always | {"isPreferred"})]:
            document = self.open(codeAction=declared)
            self.assertEqual(bool(document.client.capabilities["codeActionProvider"]), bool(keys))
            actions = document.request("codeAction", range=document.range(0, len(TEXT)))
            self.assertEqual({key for action in actions for key in action}, keys)

    def test_symbol_kinds(self):
        for declared, kinds in ({}, (5, 8)), ({"valueSet": [5, 23, 99]}, (23, 8)), (ALL_KINDS, (23, 20)):
            document = self.open(documentSymbol={"hierarchicalDocumentSymbolSupport": True, "symbolKind": declared})
            struct, _, function = document.request("documentSymbol")
            self.assertEqual((struct["kind"], function["children"][0]["kind"]), kinds)

    def test_completion_kinds(self):
        for declared, kind in ({}, 7), (ALL_KINDS, 22):
            document = self.open(TEXT + "@h = global %", completion={"completionItemKind": declared})
            [item] = document.request("completion", "global %|")["items"]
            self.assertEqual(item["kind"], kind)

    def test_markup_kinds(self):
        for kinds, key, value in [([], "language", "llvm"), (["html", "plaintext", "markdown"], "kind", "plaintext"),
                                  (["markdown", "plaintext"], "kind", "markdown")]:
            self.assertEqual(self.open(hover={"contentFormat": kinds}).request("hover", "|@g")["contents"][key], value)

    def test_notes_without_related_information(self):
        [diagnostic] = self.open("@g = global i8 0\n@g = global i8 1\n").diagnostics()
        self.assertNotIn("relatedInformation", diagnostic)
        self.assertIn("\nline 1: ", diagnostic["message"])

    def test_watched_files(self):
        client = Client({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        request = client.read()
        self.assertEqual(request["method"], "client/registerCapability")
        [registration] = request["params"]["registrations"]
        self.assertEqual((registration["method"], registration["registerOptions"]),
                         ("workspace/didChangeWatchedFiles", {"watchers": [{"globPattern": "**/.llvetrc"}]}))
        client.write(frame({"id": request["id"], "result": None}))
        client.finish()
        client = Client({})
        client.finish()
        self.assertEqual(client.notifications, [])


unittest.main()
