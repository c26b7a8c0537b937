"""conformance.py LLVET: asks LLVM 22 whether the tests expect the right things, and compares llvet
with it on compiler output for many targets and on llvm-stress. Needs llvm-22 and clang-22."""
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

from cases import TEST, modules

LLVET = sys.argv[1]
STRICT = "-disable-auto-upgrade-debug-info"
# LLVM 22 cannot judge another release's rules, the provenance extension or llvet's own comments.
BEYOND_LLVM_22 = re.compile(rb"; flags: --llvm=(?!22)|provenance|@llvm\.noalias|needs-llvm-23|; llvet:|; differs:")


def run(command: list[str], text: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, input=text, capture_output=True, timeout=120)


def without_summary(text: bytes) -> bytes:
    return re.sub(rb"(?m)^\^.*\n", b"", text).rstrip()


def llvm_print(text: bytes) -> bytes:
    """With the stripping, merging and guessing that llvet leaves out turned off."""
    command = ["opt-22", "-S", STRICT, "-disable-debug-info-type-map"]
    text = without_summary(text)  # opt cannot read every kind of entry
    if b"target datalayout" in text:
        return without_summary(run(command, text).stdout)
    printed = run([*command, "-data-layout=e"], text).stdout
    return without_summary(printed.replace(b'target datalayout = "e"\n', b"", 1))


def verdict_fault(text: bytes) -> str | None:
    result = run(["llvm-as-22", STRICT, "-disable-output"], text)
    if (result.returncode != 0) == (b"; error[" in text):
        return None
    return "LLVM says: " + (result.stderr.decode(errors="replace")[:200] or "valid")


def print_fault(text: bytes) -> str | None:
    same = without_summary(run([LLVET, "print", "-"], text).stdout) == llvm_print(text)
    return None if same else "the prints differ"


def output_fault(command: list[str]) -> str | None:
    made = run(command)
    if made.returncode:
        return "cannot be made: " + made.stderr.decode(errors="replace")[:200]
    findings = run([LLVET, "roundtrip", "-Werror", "--format=short", "-"], made.stdout)
    if findings.returncode:
        return findings.stdout.decode(errors="replace")[:300]
    if run([LLVET, "fmt", "--check", "-"], made.stdout).returncode:
        return "fmt changes it"
    return print_fault(made.stdout)


def lowering_fault() -> str | None:
    lowered = run([LLVET, "print", "--lower-provenance", str(TEST / "programs/restrict.ll")]).stdout
    status = run(["lli-22"], lowered).returncode
    return None if status == 42 else f"lli exits with {status}"


def compilations() -> Iterator[list[str]]:
    """Each `// with:` line of a program gives the options of one compilation."""
    for path in sorted((TEST / "programs").iterdir()):
        for options in re.findall(r"(?m)^// with: (.*)", path.read_text()):
            for level in (["-O0"], ["-O1", "-g"], ["-O2"], ["-O3", "-g"]):
                yield ["clang-22", "-w", "-S", "-emit-llvm", "-o", "-", *level, *shlex.split(options), str(path)]
    for seed in range(20):
        yield ["llvm-stress-22", f"-seed={seed}", "-size=400"]


def main() -> int:
    with ThreadPoolExecutor(cpu_count()) as pool:
        jobs = [(f"{path.relative_to(Path.cwd())}:{line}", pool.submit(judge, text))
                for folder, judge in (("check", verdict_fault), ("print", print_fault))
                for path, line, text in modules(folder) if not BEYOND_LLVM_22.search(text)]
        jobs += [(shlex.join(command), pool.submit(output_fault, command)) for command in compilations()]
        jobs.append(("lowered provenance", pool.submit(lowering_fault)))
        faults = [f"{name}: {job.result()}" for name, job in jobs if job.result()]
    print(*faults, f"conformance: {len(jobs) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
