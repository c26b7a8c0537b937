"""logs.py LLVET RELEASE...: tries `llvet passes` on real logs, and `dot` on what `llvet cfg` writes.

A correct log must give no diagnostic. With a fault put into one dump and those after it, the last line
must name that dump's pass. A log that is cut off must be said to be so.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import Callable, Iterator, Optional

HERE = Path(__file__).parent
BANNER = re.compile(r"^(?:; )?\*\*\* IR Dump After (\S+) on (\S+) \*\*\*$")
DEFINITION = re.compile(r"^  (%[\w.]+) = getelementptr ")
SAMPLES = {"sample.i": ["-x", "c"], "sample.cpp": ["-x", "c++", "-std=c++20"]}
# The function that gets the faults: it has a loop, and is never inlined.
VICTIMS = {"sample.i": "sum", "sample.cpp": "_Z5totalRKSt5arrayIP5ShapeLm9EE"}
PASS_AT_FAULT = "ReassociatePass"
OVERFLOW = """define void @f(i32 %x) {
  %slot = alloca i32
  %same = add i32 %x, 0
  store volatile i64 0, ptr %slot, align 4
  ret void
}"""
# StackColoring replaces %b with %a in the IR, so that %a seems to be used after its lifetime.
MERGED_SLOTS = """declare void @use(ptr)
define void @first() {
  %a = alloca [64 x i8]
  %b = alloca [32 x i8]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  store i8 1, ptr %a
  call void @use(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}
define void @second() {
  ret void
}"""

Fault = Callable[[list[str]], list[str]]


def run(command: list[str], text: Optional[str] = None) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def output(command: list[str], text: Optional[str] = None) -> "subprocess.CompletedProcess[str]":
    result = run(command, text)
    if result.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{result.stderr[-2000:]}")
    return result


def logs_of(release: str, sample: str) -> Iterator[tuple[str, str]]:
    clang = [f"clang-{release}", *SAMPLES[sample], str(HERE / sample), "-O2", "-g", "-S", "-emit-llvm",
             "-fpseudo-probe-for-profiling", "-o", "-"]
    source = output([*clang, "-Xclang", "-disable-llvm-passes"]).stdout
    opt = [f"opt-{release}", "-passes=pseudo-probe,default<O2>", "-disable-output"]
    # A dump of the module after each pass on each function would be hundreds of megabytes.
    scope = ["-print-module-scope", f"-filter-print-funcs={VICTIMS[sample]}"]
    for options in (["-print-after-all"], ["-print-after-all", *scope]):
        yield f"opt {options}", output([*opt, *options], source).stderr
        yield f"clang {options}", output(clang + [f"-mllvm={option}" for option in options]).stderr
    for option in ("-print-before-all", "-print-changed"):
        yield f"opt {option}", output([*opt, option], source).stderr


def use_before_definition(body: list[str]) -> list[str]:
    """Makes an instruction use its own result, which needs no renumbering."""
    for i, line in enumerate(body):
        result = DEFINITION.match(line)
        if result:
            return [*body[:i], re.sub(r"ptr %[\w.]+", f"ptr {result[1]}", line, 1), *body[i + 1:]]
    return body


def delete_probe(body: list[str]) -> list[str]:
    return [line for line in body if not re.search(r"@llvm\.pseudoprobe\(i64 \S+ i64 4,", line)]


def inject(log: str, victim: str, fault: Fault) -> tuple[str, int]:
    """Returns the log with the fault, and the line of the first banner that it is under."""
    lines: list[str] = []
    body: list[str] = []
    start = 0
    for line in log.splitlines():
        banner = BANNER.match(line)
        if not start and banner and banner.groups() == (PASS_AT_FAULT, victim):
            start = len(lines) + 1
        if body or (start and line.startswith("define ") and f"@{victim}(" in line):
            body.append(line)
            if line == "}":
                lines += fault(body)
                body = []
        else:
            lines.append(line)
    return "\n".join(lines) + "\n", start


def complaints(llvet: str, log: str, victim: str, takes_faults: bool) -> Iterator[str]:
    passes = [llvet, "passes", "--no-config", "--format=short", "-Werror", "-"]
    result = run([*passes, "-Wall"], log)
    if result.returncode or "no pass is at fault" not in result.stdout:
        yield f"a correct log is refused: {result.stdout.splitlines()[-1:]}{result.stderr}"
    if not takes_faults:
        return
    for fault, words in ((use_before_definition, "invalid"), (delete_probe, "probe is lost")):
        text, line = inject(log, victim, fault)
        result = run(passes, text)
        verdict = result.stdout.splitlines()[-1]
        wanted = f"<stdin>:{line}: first at fault: {PASS_AT_FAULT} on @{victim}"
        if result.returncode != 1 or not verdict.startswith(wanted) or words not in verdict:
            yield f"{fault.__name__}: wanted '{wanted}', got '{verdict}'"
    middle = log.index("\n  br ", len(log) // 2) + len("\n  br")
    result = run([llvet, "passes", "--no-config", "-"], log[:middle])
    if result.returncode or "cut off" not in result.stdout:
        yield f"a log that is cut off gives: {result.stdout[-500:]}"


def misread_variants(llvet: str, release: str) -> Iterator[str]:
    """Each variant of -print-changed must show the fault or be refused, and llc's log must be clean."""
    passes = [llvet, "passes", "--no-config", "-Wall", "-Werror", "-"]
    for variant in ("", "=quiet", "=diff", "=diff-quiet", "=cdiff", "=cdiff-quiet"):
        opt = [f"opt-{release}", "-passes=instsimplify", f"-print-changed{variant}", "-disable-output"]
        status = run(passes, output(opt, OVERFLOW).stderr).returncode
        if status != (2 if "diff" in variant else 1):
            yield f"{release}, -print-changed{variant}: the exit status is {status}"
    for options in (["-print-after-all"], ["-print-before-all"], ["-print-after=codegenprepare"]):
        llc = [f"llc-{release}", "-mtriple=x86_64", "-print-module-scope", *options]
        result = run(passes, output(llc, MERGED_SLOTS).stderr)
        if result.returncode:
            yield f"{release}, llc {options}: {result.stdout.splitlines()[-1:]}{result.stderr}"


def undrawn(llvet: str) -> Iterator[str]:
    for path in sorted((HERE.parent / "print/instructions").glob("*.ll")):
        picture = run([llvet, "cfg", "--no-config", str(path)]).stdout
        if "subgraph" in picture:
            result = run(["dot", "-Tsvg"], picture)
            if result.returncode or result.stderr:
                yield f"{path}: dot says: {result.stderr}"


def main(llvet: str, *releases: str) -> int:
    failures = list(undrawn(llvet))
    count = 0
    for release in releases:
        failures += misread_variants(llvet, release)
        for sample, victim in VICTIMS.items():
            for how, log in logs_of(release, sample):
                count += 1
                failures += [f"{sample}, {release}, {how}: {complaint}"
                             for complaint in complaints(llvet, log, victim, "after-all" in how)]
    print(*failures, f"{count} logs, {len(failures)} failures", sep="\n")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
