"""traps.py LLVET FOLDER COUNT: tests that what -Wall reports in a correct program never runs.

A call of llvm.trap goes before each reported instruction of the project's programs and of COUNT
programs from csmith. None may trap. A program with no finding need not be run.

csmith leaves little to find, so a fifth as many programs again may go through null. Those that run
to the end unoptimised do so only in code that never runs, and are correct too.
"""

import re
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import subjects

SECONDS = 2  # some of csmith's programs do not end
TRAPPED = (-signal.SIGILL, -signal.SIGTRAP)


def with_traps(text: str, lines: set[int]) -> str:
    out = []
    pending = False
    for number, line in enumerate(text.split("\n"), 1):
        pending |= number in lines
        if pending and not re.match(r"\s*%\S+ = (phi|landingpad) ", line):
            out.append("  call void @llvm.trap()")
            pending = False
        out.append(line)
    return "\n".join(out)


def run(text: str, folder: Path) -> int | None:
    """The exit status of the module as a program, or None if it is still running after a while."""
    program = folder / "trapped"
    # The back end alone: the optimiser may delete or move what is undefined.
    build = [subjects.CLANG, "-w", "-x", "ir", "-", "-o", str(program), "-lstdc++", "-lm"]
    subprocess.run(build, input=text.encode(), check=True)
    try:
        return subprocess.run([program], capture_output=True, timeout=SECONDS).returncode
    except subprocess.TimeoutExpired:
        return None


def require_that_traps_show(folder: Path) -> None:
    if run(with_traps("define i32 @main() {\n  ret i32 0\n}\n", {2}), folder) not in TRAPPED:
        sys.exit("a trap that runs is not noticed")


def correct_modules(folder: Path, count: int) -> Iterator[Path]:
    yield from subjects.modules(folder, count)
    for levels in subjects.careless_modules(folder, count // 5):
        if run(levels[0].read_text(), folder) == 0:
            yield from levels


def main(llvet: str, folder: Path, count: int) -> int:
    rules: Counter[str] = Counter()
    outcomes: Counter[str] = Counter()
    for module in correct_modules(folder, count):
        found = subjects.findings(llvet, module)
        rules.update(finding.rule for finding in found)
        if not found:
            outcomes["no finding"] += 1
            continue
        status = run(with_traps(module.read_text(), {finding.line for finding in found}), folder)
        outcome = {0: "ran to the end", None: "still running"}.get(status, "FAILED")
        outcomes[outcome] += 1
        if outcome == "FAILED":
            print(f"{module}: status {status}", *found, sep="\n  ", flush=True)
    require_that_traps_show(folder)
    print("modules:", dict(outcomes))
    print("findings:", dict(rules))
    return 1 if outcomes["FAILED"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve(), int(sys.argv[3])))
