"""random_session.py SEED SESSIONS: makes random edits and requests in the cases of test/verify and test/ir/print.

The server must not crash. At the end it must report what `check` reports, and respond like a server that saw only the final text.
"""
import pathlib
import random
import sys

from client import EDITOR, Client, ResponseError

HERE = pathlib.Path(__file__).parent
STEPS = 30
REQUEST_FAILED = -32803
PIECES = [*'"%@!#$(){}[]<>,=:; \n\n\r\0', "\r\n", "é", "😀", "/*", "*/", "define ", "%0", " = type ", "x:", "!1 = ",
          "label ", "i32 ", "0xH3C00", "blockaddress(", "@llvm.", "; llvet: ignore[*]", "\n=======\n", ""]


def splits_line_end(text, offset):
    return text[max(offset - 1, 0):offset + 1] == "\r\n"


def some_offset(rng, text, least=0, most=None):
    offset = rng.randint(least, len(text) if most is None else min(most, len(text)))
    return offset + splits_line_end(text, offset)


def edit(rng, document):
    changes = []
    for _ in range(rng.choice([1, 1, 1, 5])):
        start = some_offset(rng, document.text)
        end = some_offset(rng, document.text, start, start + rng.choice([0, 0, 1, 8, 100]))
        copied = rng.randint(0, len(document.text))
        text = rng.choice(PIECES) if rng.random() < 0.7 else document.text[copied:copied + rng.randint(1, 200)]
        changes.append(document.splice(start, end, text))
    document.send(changes)


def ask(rng, document):
    at = some_offset(rng, document.text)
    span = document.range(at, some_offset(rng, document.text, at))
    for method in "definition", "hover", "documentHighlight", "references", "prepareRename":
        document.request(method, at)
    method = rng.choice(["rename", "rename", "codeAction", "formatting", "completion", "semanticTokens/range"])
    try:
        result = document.request(method, at, range=span, newName=rng.choice(["x", "new name", "77", "é"]))
    except ResponseError as refusal:
        assert (method, refusal.code) == ("rename", REQUEST_FAILED), refusal
        return
    if method in ("rename", "formatting"):
        document.apply(result)
    elif method == "codeAction" and result:
        document.apply(rng.choice(result)["edit"])


def run_session(rng, client, text):
    document = client.open(text)
    for _ in range(STEPS):
        (edit if rng.random() < 0.4 else ask)(rng, document)
    document.send([])
    document.assert_equals_check()
    fresh = client.open(document.text, "fresh.ll")
    for method in "documentSymbol", "foldingRange", "semanticTokens/full":
        assert document.request(method) == fresh.request(method), method
    for each in document, fresh:
        each.close()
    client.request("shutdown")
    assert client.wait() == 0


def main(seed, sessions):
    files = sorted(path for cases in ("parser", "verify", "ir/print") for path in HERE.parents[1].glob(f"{cases}/*/*.ll"))
    for session in range(seed, seed + sessions):
        rng = random.Random(session)
        path = HERE / "sample.ll" if session % 3 == 0 else rng.choice(files)
        text = rng.choice(path.read_text(encoding="utf-8", errors="replace").split("; ----\n"))[:5000]
        client = Client({**EDITOR, "general": {"positionEncodings": [rng.choice(["utf-8", "utf-16"])]}})
        try:
            run_session(rng, client, text)
        except BaseException:
            print(f"seed {session}, in {path}", file=sys.stderr)
            raise


main(*map(int, sys.argv[1:]))
