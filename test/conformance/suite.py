"""suite.py LLVET RELEASE: asks that LLVM whether the tests expect the right things, and compares
llvet with it on compiler output for many targets and on llvm-stress."""
import re
import shlex
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

import llvm
from cases import TEST, modules
from llvm import run

LLVET, RELEASE = sys.argv[1], int(sys.argv[2])
DEFAULT_RELEASE, ALTERNATE_RELEASE = 22, 23
# No stock LLVM can judge the provenance extension, llvet's own comments, or a difference on purpose.
BEYOND_LLVM = re.compile(rb"provenance|@llvm\.noalias|; llvet:|; differs:")
LEVELS = (["-O0"], ["-O0", "-g"], ["-O2", "-g"], ["-O3"])


def release_of(text: bytes) -> int:
    """The release whose answer a test states."""
    flag = re.search(rb"; flags:.*--llvm=(\d+)", text)
    if flag:
        return int(flag[1])
    return ALTERNATE_RELEASE if b"needs-llvm-23" in text else DEFAULT_RELEASE


def verdict_fault(text: bytes) -> str | None:
    verdict = llvm.verdict(RELEASE, text)
    if verdict.is_valid != (b"; error[" in text):
        return None
    return "LLVM says: " + (verdict.message or "valid")


def print_fault(text: bytes) -> str | None:
    ours = run([LLVET, "print", f"--llvm={RELEASE}", "-"], text).stdout
    return None if llvm.without_summary(ours) == llvm.printed(RELEASE, text) else "the prints differ"


def output_fault(command: list[str]) -> str | None:
    made = run(command)
    if made.returncode:
        return "cannot be made: " + made.stderr.decode(errors="replace")[:200]
    findings = run([LLVET, "roundtrip", "-Werror", "--ignore=needs-llvm-23", "--format=short", "-"], made.stdout)
    if findings.returncode:
        return findings.stdout.decode(errors="replace")[:300]
    if run([LLVET, "fmt", "--check", "-"], made.stdout).returncode:
        return "fmt changes it"
    return print_fault(made.stdout)


def lowering_fault() -> str | None:
    expected_status = 42
    lowered = run([LLVET, "print", "--lower-provenance", str(TEST / "programs/restrict.ll")]).stdout
    status = run([f"lli-{RELEASE}"], lowered).returncode
    return None if status == expected_status else f"lli exits with {status}"


def compilations() -> Iterator[list[str]]:
    """Each `// with:` line of a program gives the options of one compilation. `// with 23:` is for
    that release and later ones."""
    for path in sorted((TEST / "programs").iterdir()):
        for since, options in re.findall(r"(?m)^// with ?(\d*): (.*)", path.read_text()):
            for level in LEVELS if int(since or 0) <= RELEASE else ():
                yield [f"clang-{RELEASE}", "-w", "-S", "-emit-llvm", "-o", "-", *level, *shlex.split(options), str(path)]
    for seed in range(20):
        yield [f"llvm-stress-{RELEASE}", f"-seed={seed}", "-size=400"]


def main() -> int:
    judges = [("check", verdict_fault)] + [("print", print_fault)] * (RELEASE >= DEFAULT_RELEASE)
    with ThreadPoolExecutor(cpu_count()) as pool:
        jobs = [(f"{path.relative_to(Path.cwd())}:{line}", pool.submit(judge, text))
                for folder, judge in judges
                for path, line, text in modules(folder)
                if release_of(text) == RELEASE and not BEYOND_LLVM.search(text)]
        if RELEASE >= DEFAULT_RELEASE:
            jobs += [(shlex.join(command), pool.submit(output_fault, command)) for command in compilations()]
            jobs.append(("lowered provenance", pool.submit(lowering_fault)))
        faults = [f"{name}: {job.result()}" for name, job in jobs if job.result()]
    print(*faults, f"LLVM {RELEASE}: {len(jobs) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
