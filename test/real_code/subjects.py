"""Correct programs as IR, and what llvet -Wall says of a module. Compiler output is kept in a folder."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).parent.parent / "sample_programs"
CORRECT = ("machine.c", "portable.c", "records.c", "shapes.cpp", "tally.rs")  # each runs, and exits with 0
LEVELS = ("-O0", "-O2")
CLANG = "clang-22"
# Small programs. csmith takes the address of a packed member, which is undefined, so it gets none.
CSMITH = ["csmith", "--max-funcs", "4", "--max-block-depth", "4", "--no-packed-struct"]


@dataclass(frozen=True)
class Diagnostic:
    line: int
    rule: str
    message: str


def diagnostics(llvet: str, module: Path) -> list[Diagnostic]:
    release = [f"--llvm={number}" for number in re.findall(r"-clang-(\d+)", module.name)]
    command: list[str | Path] = [llvet, "check", "-Wall", "--format=json", *release, module]
    said = subprocess.run(command, capture_output=True)
    if said.returncode:
        raise ValueError(f"{module} does not load: {said.stdout[:400]!r} {said.stderr[:400]!r}")
    return [Diagnostic(f["line"], f["rule"], f["message"]) for f in json.loads(said.stdout)["findings"]]


def is_installed(program: str) -> bool:
    if not shutil.which(program):
        print(f"skipped: {program} is not installed")
    return bool(shutil.which(program))


def make(output: Path, command: list[str | Path]) -> Path:
    """Runs a command that takes `-o`, unless its output is there already."""
    if not output.exists():
        partial = output.with_suffix(".partial")
        subprocess.run([*command, "-o", partial], check=True, cwd=output.parent)
        partial.rename(output)
    return output


def compile_to_ir(source: Path, level: str, folder: Path, clang: str = CLANG, *flags: str) -> Path:
    name = "".join((source.name, "-", clang, level, *flags, ".ll")).replace("/", "_")
    standard = ["-std=c++17"] if source.suffix == ".cpp" else ["-I/usr/include/csmith"]
    command = [clang, "-w", "-S", "-emit-llvm", level, *standard, *flags]
    return make(folder / name, [*command, source.resolve()])


def own_sources(*suffixes: str) -> list[Path]:
    return [PROGRAMS / name for name in CORRECT if name.endswith(suffixes)]


def modules(folder: Path, csmith_count: int) -> Iterator[Path]:
    """The project's own programs, then csmith's from seed 1 on, each at both levels."""
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    for source in own_sources(".c", ".cpp"):
        for level in LEVELS:
            yield compile_to_ir(source, level, folder)
    for seed in range(1, csmith_count + 1):
        source = make(folder / f"csmith-{seed}.c", [*CSMITH, "--seed", str(seed)])
        for level in LEVELS:
            yield compile_to_ir(source, level, folder)
