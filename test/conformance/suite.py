"""suite.py LLVET RELEASE: asks that LLVM whether the tests expect the right things, and compares
llvet with it on compiler output for many targets and on llvm-stress. The newest release's compiler
output is also converted for older ones."""
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

import llvm
from cases import TEST, modules
from llvm import run

LLVET, RELEASE = sys.argv[1], int(sys.argv[2])
DEFAULT_RELEASE = 22
NEWEST_RELEASE, CONVERTED_FOR = 24, (23, 22, 19, 16)
# No stock LLVM can check the provenance extension, llvet's own comments, or a difference on purpose.
BEYOND_LLVM = re.compile(rb"provenance|@llvm\.noalias|; llvet:|; differs:")
# Conversion refuses these for a release that lacks them.
NO_EQUIVALENT = re.compile(rb"llvm\.(aarch64|amdgcn|nvvm|ppc|riscv|spv|wasm|x86)\.|!coro\.outside\.frame|exception-model|code object version")
LEVELS = (["-O0"], ["-O0", "-g"], ["-O2", "-g"], ["-O3"])


def release_of(text: bytes) -> int:
    """The release whose answer a test states."""
    flag = re.search(rb"; flags:.*--llvm=(\d+)", text)
    if flag:
        return int(flag[1])
    needed = re.search(rb"needs-llvm-(\d+)", text)
    return int(needed[1]) if needed else DEFAULT_RELEASE


def verdict_fault(text: bytes) -> str | None:
    verdict = llvm.verdict(RELEASE, text)
    if verdict.is_valid != (b"; error[" in text):
        return None
    return "LLVM says: " + (verdict.message or "valid")


def print_fault(text: bytes) -> str | None:
    ours = run([LLVET, "print", f"--llvm={RELEASE}", "-"], text).stdout
    return None if llvm.without_summary(ours) == llvm.printed(RELEASE, text) else "the prints differ"


def conversion_fault(text: bytes) -> str | None:
    """An older release must read the output, unless it lacks something that has no equivalent."""
    for release in (release for release in CONVERTED_FOR if shutil.which(f"llvm-as-{release}")):
        converted = run([LLVET, "print", f"--llvm={RELEASE}", f"--to={release}", "--format=short", "-"], text)
        if converted.returncode:
            errors = re.findall(rb"(?m)^.*: error: .*", converted.stderr)
            if not errors or not all(NO_EQUIVALENT.search(error) for error in errors):
                return f"--to={release}: " + converted.stderr.decode(errors="replace")[:300]
        elif not (verdict := llvm.verdict(release, converted.stdout)).is_valid:
            return f"--to={release}: LLVM says: {verdict.message}"
    return None


def reading_fault(text: bytes) -> str | None:
    ours = run([LLVET, "print", f"--llvm={RELEASE}", "-"], text)
    if ours.returncode or RELEASE >= DEFAULT_RELEASE:
        return None
    verdict = llvm.verdict(RELEASE, ours.stdout)
    return None if verdict.is_valid else "LLVM refuses the print: " + verdict.message


def output_fault(command: list[str]) -> str | None:
    made = run(command)
    if made.returncode:
        return "cannot be made: " + made.stderr.decode(errors="replace")[:200]
    named = [f"--llvm={RELEASE}"] if RELEASE < DEFAULT_RELEASE else []
    diagnostics = run([LLVET, "roundtrip", *named, "-Werror", "--ignore=needs-llvm-*", "--format=short", "-"], made.stdout)
    if diagnostics.returncode:
        return diagnostics.stdout.decode(errors="replace")[:300]
    if run([LLVET, "fmt", "--check", "-"], made.stdout).returncode:
        return "fmt changes it"
    is_converted = RELEASE == NEWEST_RELEASE and "-g" in command
    return print_fault(made.stdout) or (conversion_fault(made.stdout) if is_converted else None)


def lowering_fault() -> str | None:
    expected_status = 42
    lowered = run([LLVET, "print", "--lower-provenance", f"--to={RELEASE}", str(TEST / "sample_programs/restrict.ll")]).stdout
    status = run([f"lli-{RELEASE}"], lowered).returncode
    return None if status == expected_status else f"lli exits with {status}"


def compilations() -> Iterator[list[str]]:
    """Each `// with:` line of a program gives the options of one compilation. `// with 23:` is for
    that release and later ones."""
    for path in sorted((TEST / "sample_programs").iterdir()):
        for since, options in re.findall(r"(?m)^// with ?(\d*): (.*)", path.read_text()):
            for level in LEVELS if int(since or 0) <= RELEASE else ():
                yield [f"clang-{RELEASE}", "-w", "-S", "-emit-llvm", "-o", "-", *level, *shlex.split(options), str(path)]


def random_modules() -> Iterator[list[str]]:
    for seed in range(20):
        yield [f"llvm-stress-{RELEASE}", f"-seed={seed}", "-size=400"]


def main() -> int:
    checks = [(folder, check) for folder in ("parser", "verify") for check in (verdict_fault, reading_fault)]
    checks.append(("ir/print", print_fault))
    with ThreadPoolExecutor(cpu_count()) as pool:
        jobs = [(f"{path.relative_to(Path.cwd())}:{line}", pool.submit(check, text))
                for folder, check in checks
                for path, line, text in modules(folder)
                if release_of(text) == RELEASE and not BEYOND_LLVM.search(text)]
        if RELEASE >= DEFAULT_RELEASE or shutil.which(f"clang-{RELEASE}"):
            jobs += [(shlex.join(command), pool.submit(output_fault, command)) for command in compilations()]
        else:
            print(f"skipped: compiler output, because there is no clang-{RELEASE}")
        if RELEASE >= DEFAULT_RELEASE or shutil.which(f"llvm-stress-{RELEASE}"):
            jobs += [(shlex.join(command), pool.submit(output_fault, command)) for command in random_modules()]
        else:
            print(f"skipped: random modules, because there is no llvm-stress-{RELEASE}")
        for release in CONVERTED_FOR:
            if not shutil.which(f"llvm-as-{release}"):
                print(f"skipped: conversion for LLVM {release}, because there is no llvm-as-{release}")
        if RELEASE >= DEFAULT_RELEASE:
            jobs.append(("lowered provenance", pool.submit(lowering_fault)))
        faults = [f"{name}: {job.result()}" for name, job in jobs if job.result()]
    print(*faults, f"LLVM {RELEASE}: {len(jobs) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
