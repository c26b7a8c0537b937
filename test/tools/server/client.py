"""A small client of the Language Server Protocol, for the tests and the benchmark."""
import json
import os
import pathlib
import re
import subprocess

LINE_END = re.compile(r"\r\n|\r|\n")
# What a current editor declares, of the capabilities that most tests depend on.
EDITOR = {"textDocument": {
    "publishDiagnostics": {"relatedInformation": True},
    "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
                   "isPreferredSupport": True},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": {"valueSet": list(range(1, 27))}}}}


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class ResponseError(Exception):
    """The error that a request got."""

    def __init__(self, error):
        super().__init__(error)
        self.code, self.message = error["code"], error["message"]


class Client:
    def __init__(self, capabilities=None, flags=(), initializes=True, program=None):
        self.program = program or os.environ["LLVET"]
        self.process = subprocess.Popen([self.program, "server", "--stdio", *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.last_id = 0
        self.notifications = []
        self.encoding = "utf-16"
        if initializes:
            capabilities = EDITOR if capabilities is None else capabilities
            self.capabilities = self.request("initialize", {"capabilities": capabilities})["capabilities"]
            self.encoding = self.capabilities["positionEncoding"]
            self.notify("initialized", {})

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def read(self):
        """Returns the next message. Any other output fails the test."""
        header = self.process.stdout.readline() + self.process.stdout.readline()
        length = re.fullmatch(rb"Content-Length: (\d+)\r\n\r\n", header)
        assert length, header
        message = json.loads(self.process.stdout.read(int(length[1])).decode())
        assert message["jsonrpc"] == "2.0"
        return message

    def notify(self, method, params):
        self.write(frame({"method": method, "params": params}))

    def response(self):
        while "method" in (message := self.read()):
            self.notifications.append(message)
        return message

    def request(self, method, params=None):
        self.last_id += 1
        self.write(frame({"id": self.last_id, "method": method, "params": params}))
        response = self.response()
        assert response["id"] == self.last_id, response
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def notification(self, method):
        while True:
            message = self.notifications.pop(0) if self.notifications else self.read()
            if message["method"] == method:
                return message["params"]

    def open(self, text, path="a.ll"):
        return Document(self, text, path)

    def finish(self):
        assert self.request("shutdown") is None
        self.notify("exit", None)
        assert self.process.stdout.read() == b""
        assert self.wait() == 0

    def wait(self):
        self.process.stdin.close()
        status = self.process.wait()
        self.process.stdout.close()
        return status


class Document:
    """An open document, with the client's own copy of its text."""

    def __init__(self, client, text, path):
        self.client, self.text, self.path, self.version = client, text, path, 1
        self.uri = pathlib.Path(path).absolute().as_uri()
        client.notify("textDocument/didOpen",
                      {"textDocument": {"uri": self.uri, "languageId": "llvm", "version": 1, "text": text}})

    def columns(self, text):
        if self.client.encoding == "utf-8":
            return len(text.encode())
        return len(text.encode("utf-16-le", "surrogatepass")) // 2

    def position(self, offset):
        lines = LINE_END.split(self.text[:offset])
        return {"line": len(lines) - 1, "character": self.columns(lines[-1])}

    def offset(self, position):
        start = [0, *(end.end() for end in LINE_END.finditer(self.text))][position["line"]]
        line = LINE_END.split(self.text[start:], 1)[0]
        codec, width = ("utf-8", 1) if self.client.encoding == "utf-8" else ("utf-16-le", 2)
        assert position["character"] <= self.columns(line), position
        before = line.encode(codec, "surrogatepass")[:position["character"] * width]
        return start + len(before.decode(codec, "surrogatepass"))

    def range(self, start, end):
        return {"start": self.position(start), "end": self.position(end)}

    def cut(self, span):
        return self.text[self.offset(span["start"]):self.offset(span["end"])]

    def find(self, marked):
        """Returns the offset of the `|` in a piece of the text."""
        return self.text.index(marked.replace("|", "", 1)) + marked.index("|")

    def send(self, changes):
        self.version += 1
        self.client.notify("textDocument/didChange",
                           {"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": changes})

    def splice(self, start, end, text):
        """Changes the client's copy, and returns the change to send."""
        change = {"range": self.range(start, end), "text": text}
        self.text = self.text[:start] + text + self.text[end:]
        return change

    def replace(self, old, new):
        start = self.text.index(old)
        self.send([self.splice(start, start + len(old), new)])

    def apply(self, edits):
        """Applies a list of text edits, or a workspace edit."""
        if isinstance(edits, dict):
            edits = edits["changes"][self.uri]
        spans = sorted((self.offset(edit["range"]["start"]), self.offset(edit["range"]["end"]), i, edit["newText"])
                       for i, edit in enumerate(edits))
        assert all(first[1] <= second[0] for first, second in zip(spans, spans[1:])), "edits overlap"
        self.send([self.splice(start, end, text) for start, end, _, text in reversed(spans)])

    def request(self, method, at=None, **params):
        """`at` is an offset, or a piece of the text with a `|` in it."""
        if at is not None:
            params["position"] = self.position(self.find(at) if isinstance(at, str) else at)
        return self.client.request("textDocument/" + method, {"textDocument": {"uri": self.uri}, **params})

    def diagnostics(self):
        while True:
            published = self.client.notification("textDocument/publishDiagnostics")
            if (published["uri"], published["version"]) == (self.uri, self.version):
                return published["diagnostics"]

    def close(self):
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def assert_equals_check(self):
        """Asserts that the next diagnostics are what `check` reports for the client's copy, and returns them."""
        run = subprocess.run([self.client.program, "check", "--format=json", "--stdin-filename=" + self.path, "-"],
                             input=self.text.encode(), stdout=subprocess.PIPE, check=False)
        assert run.returncode in (0, 1)
        lines = self.text.encode().split(b"\n")

        def position_of(item):
            before = b"\n".join([*lines[:item["line"] - 1], lines[item["line"] - 1][:item["column"] - 1]])
            return self.position(len(before.decode(errors="ignore")))

        expected = [(found["rule"], found["severity"], position_of(found),
                     found["message"] + ("\nhelp: " + found["help"] if found["help"] else ""),
                     [(position_of(note), note["message"]) for note in found["notes"]])
                    for found in json.loads(run.stdout)["findings"]]
        diagnostics = self.diagnostics()
        got = [(shown["code"], {1: "error", 2: "warning"}[shown["severity"]], shown["range"]["start"], shown["message"],
                [(note["location"]["range"]["start"], note["message"]) for note in shown.get("relatedInformation", [])])
               for shown in diagnostics]
        assert got == expected, [pair for pair in zip([*got, None], [*expected, None]) if pair[0] != pair[1]][0]
        return diagnostics
