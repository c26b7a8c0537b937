"""bench.py LLVET LARGE.ll: times the server on a generated file of 1 MB and on a large one, and follows its memory.

Times are medians of wall time as a client sees it, in milliseconds. The status is 1 if a target is missed.
"""
import pathlib
import re
import statistics
import subprocess
import sys
import tempfile
import time

from client import Client

ROUNDS, EDITS = 21, 1000
SMALL_SIZE, SMALL_LIMIT_MS, LARGE_LIMIT_TIMES_CHECK, REQUEST_LIMIT_MS, GROWTH_LIMIT = 1_000_000, 50, 1.5, 10, 1.1
FUNCTION = """define i32 @sum{0}(ptr %items, i32 %count) {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %items, i32 %i
  %item = load i32, ptr %at, align 4
  %rest = call i32 @sum0(ptr %at, i32 %item)
  %next = add nsw i32 %i, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %end, label %loop
end:
  ret i32 %rest
}}
"""


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


class Session:
    """Edits and asks in the middle of one file. The positions are found once, to keep the client's time out."""

    def __init__(self, program, path):
        self.client = Client(program=program)
        text = path.read_text(encoding="utf-8")
        self.document = self.client.open(text, str(path))
        self.diagnostic_count = len(self.document.diagnostics())
        calls = list(re.finditer(r"^  %\S+ = (?:tail )?call .*?(@)(?!llvm).*?(%)(?:.*!dbg (!))?", text, re.M))
        call = calls[len(calls) // 2]
        self.names = [self.document.position(call.start(group)) for group in (1, 2, 3) if call[group]]
        self.line = self.document.position(call.start())["line"]
        self.is_edited = False

    def edit(self, text):
        """Inserts a line, or removes it again."""
        span = {"start": {"line": self.line + 1, "character": 0},
                "end": {"line": self.line + 1 + self.is_edited, "character": 0}}
        self.document.send([{"range": span, "text": "" if self.is_edited else text + "\n"}])
        self.is_edited = not self.is_edited

    def time_edit(self, text, new_diagnostics):
        def work():
            self.edit(text)
            assert len(self.document.diagnostics()) == self.diagnostic_count + new_diagnostics * self.is_edited
        return milliseconds(work)

    def time_request(self, method, position):
        def work():
            assert self.document.request(method, position=position)
        return milliseconds(work)

    def resident_mb(self):
        status = pathlib.Path(f"/proc/{self.client.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def judge(what, figure, limit=None):
    is_met = limit is None or figure <= limit
    print(f"  {what:52}{figure:8.1f}" + ("" if limit is None else f"  {'within' if is_met else 'ABOVE'} {limit:.1f}"))
    return is_met


def measure_edits(program, session, path, is_small):
    """Alternates between an edit and a run of `check` on the edited text, so that both see the same load."""
    for what, line, new_diagnostics in [("a valid edit", "  %typed = add i32 1, 2", 0),
                                        ("a syntax error", "  %typed = add i32 1,", 1),
                                        ("an undefined name", "  %typed = add i32 1, %none", 1)]:
        lines = path.read_bytes().split(b"\n")
        lines.insert(session.line + 1, line.encode())
        checks, edits = [], []
        with tempfile.NamedTemporaryFile(suffix=".ll") as edited:
            edited.write(b"\n".join(lines))
            edited.flush()
            for _ in range(ROUNDS):
                checks.append(milliseconds(lambda: subprocess.run([program, "check", edited.name],
                                                                  capture_output=True, check=False)))
                edits.append(session.time_edit(line, new_diagnostics))
                session.time_edit(line, new_diagnostics)
        check = statistics.median(checks)
        yield judge(f"diagnostics after {what} (check: {check:.1f})", statistics.median(edits),
                    SMALL_LIMIT_MS if is_small else LARGE_LIMIT_TIMES_CHECK * check)


def measure_requests(session):
    """The figure is that of the slowest name: a global, a local or a node."""
    for method in "definition", "hover":
        for when, waits in ("first after the diagnostics", True), ("sent with the edit", False):
            medians = []
            for position in session.names:
                times = []
                for _ in range(ROUNDS):
                    session.edit("")
                    if waits:
                        session.document.diagnostics()
                    times.append(session.time_request(method, position))
                    if not waits:
                        session.document.diagnostics()
                medians.append(statistics.median(times))
            needs_check = method == "hover" and not waits
            yield judge(f"{method}, {when}", max(medians), None if needs_check else REQUEST_LIMIT_MS)


def measure_memory(session):
    sizes = []
    for _ in range(EDITS):
        session.edit("  %typed = add i32 1, 2")
        session.document.diagnostics()
        sizes.append(session.resident_mb())
    tenth = EDITS // 10
    early = max(sizes[:tenth])
    yield judge(f"most resident MB, first {tenth} of {EDITS} edits", early)
    yield judge(f"most resident MB, last {tenth}", max(sizes[-tenth:]), GROWTH_LIMIT * early)


def measure(program, path, is_small):
    print(f"{path.name}, {path.stat().st_size / 1e6:.1f} MB", flush=True)
    session = Session(program, path)
    verdicts = [*measure_edits(program, session, path, is_small), *measure_requests(session), *measure_memory(session)]
    session.client.finish()
    return all(verdicts)


def main(program, large):
    with tempfile.TemporaryDirectory() as directory:
        small = pathlib.Path(directory, "generated.ll")
        small.write_text("".join(map(FUNCTION.format, range(SMALL_SIZE // len(FUNCTION) + 1))))
        verdicts = [measure(program, small, True), measure(program, pathlib.Path(large), False)]
    sys.exit(not all(verdicts))


main(*sys.argv[1:])
