"""silence.py LLVET FOLDER: tests that -Wall says nothing on what compilers make of correct programs.

It uses each of clang 16, 22 and 23 and rustc that is installed, at -O0 and -O2. The C programs are
also compiled with instrumentation, and portable.c for other targets.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import subjects

INSTRUMENTATION = ("-fsanitize=address", "-fsanitize=undefined", "-fsanitize=memory", "--coverage")
TARGETS = ("aarch64-linux-gnu", "riscv64-linux-gnu", "s390x-linux-gnu", "powerpc64le-linux-gnu",
           "i686-linux-gnu", "x86_64-windows-msvc", "arm64-apple-macos", "wasm32")


def is_installed(program: str) -> bool:
    if not shutil.which(program):
        print(f"{program} is not installed, and is left out")
    return bool(shutil.which(program))


def modules(folder: Path, level: str) -> Iterator[Path]:
    for clang in filter(is_installed, ("clang-16", "clang-22", "clang-23")):
        for source in subjects.own_sources(".c", ".cpp"):
            yield subjects.compile_to_ir(source, level, folder, clang)
    for source in subjects.own_sources(".c"):
        for flag in INSTRUMENTATION:
            yield subjects.compile_to_ir(source, level, folder, subjects.CLANG, flag)
    for target in TARGETS:
        portable = subjects.PROGRAMS / "portable.c"
        yield subjects.compile_to_ir(portable, level, folder, subjects.CLANG, f"--target={target}")
    for source in subjects.own_sources(".rs") if is_installed("rustc") else []:
        rustc = ["rustc", "--edition=2021", "--emit=llvm-ir", "-Ccodegen-units=1"]
        output = folder / f"{source.name}{level}.ll"
        yield subjects.make(output, [*rustc, f"-Copt-level={level[-1]}", source.resolve()])


def main(llvet: str, folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    said = {m: subjects.findings(llvet, m) for level in subjects.LEVELS for m in modules(folder, level)}
    for module, found in said.items():
        for finding in found:
            print(f"{module}:{finding.line}: {finding.message} [{finding.rule}]")
    total = sum(map(len, said.values()))
    print(f"{total} findings in {len(said)} modules")
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve()))
