"""Tests the server's lifecycle and each protocol error. The server must still respond after every error."""
import os
import subprocess
import unittest

from client import Client, ResponseError, frame

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, CANCELLED, REQUEST_FAILED = -32002, -32800, -32803
SIZE_LIMIT = 256 << 20
TEXT = "@g = global ptr @g\n"


def span(line, column, end_line, end_column):
    return {"start": {"line": line, "character": column}, "end": {"line": end_line, "character": end_column}}


class Case(unittest.TestCase):
    def assert_refused(self, code, ask, *arguments, **params):
        with self.assertRaises(ResponseError) as refusal:
            ask(*arguments, **params)
        self.assertEqual(refusal.exception.code, code)


class Lifecycle(Case):
    def test_order(self):
        client = Client(initializes=False)
        self.assert_refused(NOT_INITIALIZED, client.request, "shutdown")
        early = client.open(TEXT)
        self.assert_refused(INVALID_PARAMS, client.request, "initialize")
        self.assertEqual(client.request("initialize", {"capabilities": {}})["serverInfo"]["name"], "llvet")
        self.assert_refused(INVALID_REQUEST, client.request, "initialize", {})
        self.assert_refused(INVALID_PARAMS, early.request, "hover", 0)
        client.request("shutdown")
        self.assert_refused(INVALID_REQUEST, early.request, "hover", 0)
        self.assertEqual((client.wait(), client.notifications), (0, []))

    def test_end_without_shutdown(self):
        for last in frame({"method": "exit"}), b"", b"Content-Length: 10\r\n\r\n{":
            client = Client()
            client.write(last)
            self.assertEqual(client.wait(), 1)

    def test_script_gets_the_newest_diagnostics_only(self):
        document = {"uri": "untitled:1", "version": 1, "text": "wrong"}
        messages = [{"id": 1, "method": "initialize", "params": {}},
                    {"method": "textDocument/didOpen", "params": {"textDocument": document}},
                    *({"method": "textDocument/didChange",
                       "params": {"textDocument": {**document, "version": version}, "contentChanges": [{"text": TEXT}]}}
                      for version in (2, 3)),
                    {"id": 2, "method": "shutdown"}, {"method": "exit"}]
        files = os.listdir()
        run = subprocess.run([os.environ["LLVET"], "server", "--stdio"], input=b"".join(map(frame, messages)),
                             capture_output=True, check=True)
        self.assertEqual(run.stdout.count(b"publishDiagnostics"), 1)
        self.assertIn(b'"version":3,"diagnostics":[]', run.stdout)
        self.assertEqual((run.stderr, os.listdir()), (b"", files))


class Errors(Case):
    def setUp(self):
        self.client = Client()
        self.document = self.client.open(TEXT)
        self.document.diagnostics()

    def tearDown(self):
        self.assertEqual(self.document.request("definition", "ptr |@g")["range"], span(0, 0, 0, 2))
        self.client.finish()

    def assert_next_error(self, code, id_=None):
        response = self.client.response()
        self.assertEqual((response["id"], response["error"]["code"]), (id_, code))

    def test_bad_json(self):
        for body in b"{", b"", b'"\xff"', b"[" * 100000:
            self.client.write(frame(body))
            self.assert_next_error(PARSE_ERROR)

    def test_bad_header(self):
        for data in (b"Content-Type: x\r\n\r\n{}", b"Content-Length: -1\r\n\r\n", b"Content-Length: many\r\n\r\n{}",
                     b"x" * 20000, b'{"jsonrpc": "2.0"}\n'):
            self.client.write(data + frame({"id": "next", "method": "none"}))
            self.assert_next_error(PARSE_ERROR)
            self.assert_next_error(METHOD_NOT_FOUND, "next")

    def test_good_header_in_pieces(self):
        data = b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n" + frame({"id": 0, "method": "none"})
        for byte in data.replace(b"Content-Length", b"content-length"):
            self.client.write(bytes([byte]))
        self.assert_next_error(METHOD_NOT_FOUND, 0)

    def test_too_large(self):
        self.client.write(b"Content-Length: %d\r\n\r\n" % (SIZE_LIMIT + 1))
        self.assert_next_error(INVALID_REQUEST)
        for _ in range(SIZE_LIMIT >> 20):
            self.client.write(bytes(1 << 20))
        self.client.write(b" ")
        self.assert_refused(REQUEST_FAILED, self.document.request, "formatting")

    def test_no_request(self):
        for message, id_ in [(b"[]", None), (b"7", None), (b'{"id": 1, "method": "shutdown"}', 1), ({"id": 2}, 2),
                             ({"id": 3, "method": 4}, 3), ({"id": [], "method": "shutdown"}, None)]:
            self.client.write(frame(message))
            self.assert_next_error(INVALID_REQUEST, id_)

    def test_ignored(self):
        self.client.write(frame({"id": 1, "result": None}))
        self.client.notify("$/setTrace", {"value": "off"})
        self.client.notify("$/cancelRequest", {"id": 999})

    def test_bad_params(self):
        self.assert_refused(INVALID_PARAMS, self.client.request, "textDocument/hover")
        self.assert_refused(INVALID_PARAMS, self.document.request, "rename", 0)
        for method in "definition references documentHighlight prepareRename rename hover completion".split():
            for position in None, {"line": 2, "character": 0}, {"line": -1, "character": 0}, {"line": 0}:
                self.assert_refused(INVALID_PARAMS, self.document.request, method, position=position, newName="x")
        for method in "codeAction", "rangeFormatting", "semanticTokens/range":
            for wrong in None, span(9, 0, 9, 0), span(0, 2, 0, 1):
                self.assert_refused(INVALID_PARAMS, self.document.request, method, range=wrong)

    def test_column_past_its_line_is_its_end(self):
        self.assertIsNotNone(self.document.request("definition", position={"line": 0, "character": 1 << 40}))

    def test_bad_notifications(self):
        own = {"uri": self.document.uri, "version": 2}
        for method, params in [
                ("didOpen", {"textDocument": own}), ("didClose", {"textDocument": {"uri": "x:"}}), ("didChange", None),
                ("didChange", {"textDocument": own}), ("didChange", {"textDocument": own, "contentChanges": [{}]}),
                ("didChange", {"textDocument": own, "contentChanges": [{"range": span(9, 0, 9, 1), "text": "x"}]})]:
            self.client.open(TEXT)
            self.client.notify("textDocument/" + method, params)
            self.assertIn(method, self.client.notification("window/showMessage")["message"])

    def test_cancellation(self):
        params = {"textDocument": {"uri": self.document.uri}}
        self.client.write(frame({"id": "a", "method": "textDocument/foldingRange", "params": params}) +
                          frame({"id": "b", "method": "textDocument/foldingRange", "params": params}) +
                          frame({"method": "$/cancelRequest", "params": {"id": "a"}}))
        self.assert_next_error(CANCELLED, "a")
        self.assertEqual(self.client.response()["result"], [])


unittest.main()
