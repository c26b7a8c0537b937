"""silence.py LLVET FOLDER: tests that -Wall says nothing on what compilers make of correct programs.

It uses each of clang 16, 22 and 23 and rustc that is installed, at -O0 and -O2. The C programs are
also compiled with instrumentation, portable.c for other targets, and formats.c for every ABI
whose C types differ.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import subjects

INSTRUMENTATION = ("-fsanitize=address", "-fsanitize=undefined", "-fsanitize=memory", "--coverage")
TARGETS = ("aarch64-linux-gnu", "riscv64-linux-gnu", "s390x-linux-gnu", "powerpc64le-linux-gnu",
           "i686-linux-gnu", "x86_64-windows-msvc", "arm64-apple-macos", "wasm32")
ABIS = (*TARGETS, "x86_64-linux-gnux32", "x86_64-linux-musl", "x86_64-linux-android", "i686-linux-android",
        "x86_64-w64-mingw32", "x86_64-pc-cygwin", "x86_64-uefi", "x86_64-apple-macos", "i386-netbsd", "i386-elfiamcu",
        "aarch64-linux-gnu_ilp32", "arm64_32-apple-watchos", "aarch64-w64-mingw32", "armv7-linux-gnueabihf", "hexagon",
        "loongarch64", "mips-linux-gnu", "mips64-linux-gnuabi64", "mips64-linux-gnuabin32", "powerpc64-ibm-aix",
        "riscv32", "sparcv9-linux-gnu", "wasm64", "avr", "msp430")


def modules(folder: Path, level: str) -> Iterator[Path]:
    for clang in filter(subjects.is_installed, ("clang-16", "clang-22", "clang-23")):
        for source in subjects.own_sources(".c", ".cpp"):
            yield subjects.compile_to_ir(source, level, folder, clang)
    for source in subjects.own_sources(".c"):
        for flag in INSTRUMENTATION:
            yield subjects.compile_to_ir(source, level, folder, subjects.CLANG, flag)
    for target in TARGETS:
        portable = subjects.PROGRAMS / "portable.c"
        yield subjects.compile_to_ir(portable, level, folder, subjects.CLANG, f"--target={target}")
    for target in ABIS if level == "-O0" else ():
        formats = Path(__file__).parent / "programs" / "formats.c"
        yield subjects.compile_to_ir(formats, level, folder, subjects.CLANG, f"--target={target}")
    for source in subjects.own_sources(".rs") if subjects.is_installed("rustc") else []:
        rustc = ["rustc", "--edition=2021", "--emit=llvm-ir", "-Ccodegen-units=1"]
        output = folder / f"{source.name}{level}.ll"
        yield subjects.make(output, [*rustc, f"-Copt-level={level[-1]}", source.resolve()])


def main(llvet: str, folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    said = {m: subjects.diagnostics(llvet, m) for level in subjects.LEVELS for m in modules(folder, level)}
    for module, found in said.items():
        for diagnostic in found:
            print(f"{module}:{diagnostic.line}: {diagnostic.message} [{diagnostic.rule}]")
    total = sum(map(len, said.values()))
    print(f"{total} diagnostics in {len(said)} modules")
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve()))
