"""real_code.py LLVET DIRECTORY [--quick]: tests that -Wall is silent on well-tested programs.

C and C++ from Debian's source packages are compiled at -O0 and -O2 by each clang that is installed,
and some also for a 32-bit target. rustc, flang, ldc2 and zig compile the programs in programs/. The
sources and the IR are kept in DIRECTORY. Any warning fails the test, unless true_warnings.txt lists it.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import subjects

HERE = Path(__file__).parent.resolve()
CLANGS = ("clang-22", "clang-19", "clang-24")
I686 = ("--target=i686-linux-gnu", "-isystem", "/usr/i686-linux-gnu/include")


@dataclass(frozen=True)
class Package:
    name: str
    sources: str  # globs
    flags: str = ""
    prepare: str = ""  # a shell command that generates sources
    is_quick: bool = False


PACKAGES = (
    Package("lua5.4", "src/l*.c", "-DLUA_USE_LINUX", is_quick=True),
    Package("zlib", "*.c", "-DHAVE_UNISTD_H", is_quick=True),
    Package("tinyxml2", "tinyxml2.cpp", is_quick=True),
    Package("bzip2", "b[lz]*.c *compress.c huffman.c"),
    Package("cjson", "cJSON*.c"),
    Package("fmtlib", "src/format.cc src/os.cc", "-Iinclude"),
    Package("pugixml", "src/pugixml.cpp"),
    Package("libzstd", "lib/common/*.c lib/decompress/*.c lib/dictBuilder/*.c"),
    Package("libpng1.6", "png*.c", prepare="rm pngtest.c && cp scripts/pnglibconf.h.prebuilt pnglibconf.h"),
    Package("duktape", "src/duktape.c"),
    Package("sqlite3", "sqlite3.c", prepare="make -f Makefile.linux-gcc TOP=. sqlite3.c"),
)

# The source, the options that every level shares, the options of each level, and the output option.
OTHER_COMPILERS = {
    "rustc": ("library.rs", "--edition=2021 --emit=llvm-ir -Ccodegen-units=1",
              ("-Copt-level=0", "-Copt-level=2 -Clto=fat"), "-o"),
    "flang": ("library.f90", "-S -emit-llvm", subjects.LEVELS, "-o"),
    "ldc2": ("library.d", "-c --output-ll", subjects.LEVELS, "--of="),
    "zig": ("library.zig", "build-exe -fllvm -fno-emit-bin -fstrip", ("-ODebug", "-OReleaseFast"), "-femit-llvm-ir="),
}


def apt_source(name: str, directory: Path) -> None:
    """Downloads from the mirror that this machine uses for Debian, without changing apt's own state."""
    state = directory / "apt"
    options = [f"-oDir::Etc::sourcelist={state}/sources.list", "-oDir::Etc::sourceparts=-",
               f"-oDir::State::lists={state}/lists", f"-oDir::Cache={state}", "-qq"]
    if not any(state.glob("lists/*Sources*")):
        (state / "lists/partial").mkdir(parents=True, exist_ok=True)
        query = ["apt-get", "indextargets", "--format=deb-src $(REPO_URI) $(RELEASE) main", "Label: Debian"]
        (state / "sources.list").write_text(subprocess.check_output(query, text=True).splitlines()[0] + "\n")
        subprocess.run(["apt-get", *options, "update"], check=True)
    subprocess.run(["apt-get", *options, "source", "--download-only", name], check=True, cwd=directory)


def unpack(package: Package, directory: Path) -> Path:
    tree = directory / package.name
    if not tree.exists():
        archives = f"{package.name}_*.orig.tar.*[z2]"
        if not any(directory.glob(archives)):
            apt_source(package.name, directory)
        partial = directory / "partial"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        subprocess.run(["tar", "xf", next(directory.glob(archives)), "--strip-components=1"], check=True, cwd=partial)
        subprocess.run(package.prepare, shell=True, check=True, cwd=partial, stdout=subprocess.DEVNULL)
        partial.rename(tree)
    return tree


def source_files(package: Package, directory: Path) -> list[Path]:
    tree = unpack(package, directory / "src")
    return sorted({file for pattern in package.sources.split() for file in tree.glob(pattern)})


def compile_package(package: Package, directory: Path, clang: str, level: str, is_32_bit: bool) -> Iterator[Path]:
    tree = directory / "src" / package.name
    flags = [re.sub("^-I", f"-I{tree}/", flag) for flag in package.flags.split()] + list(I686 if is_32_bit else ())
    for source in source_files(package, directory):
        name = f"{package.name}-{source.stem}-{clang}{level}{'-i686' if is_32_bit else ''}.ll"
        yield subjects.make(directory / "ll" / name, [clang, "-w", "-S", "-emit-llvm", level, *flags, source])


def other_languages(directory: Path, is_quick: bool) -> Iterator[Path]:
    for compiler in filter(subjects.is_installed, ["rustc"] if is_quick else OTHER_COMPILERS):
        source, shared, levels, output_option = OTHER_COMPILERS[compiler]
        for level, options in zip(subjects.LEVELS[:1] if is_quick else subjects.LEVELS, levels):
            output, partial = directory / "ll" / f"{compiler}{level}.ll", directory / "partial.ll"
            if not output.exists():
                command = [compiler, *shared.split(), *options.split(), f"{output_option}{partial}"]
                subprocess.run([*command, HERE / "programs" / source], check=True, cwd=directory)
                partial.rename(output)
            yield output


def modules(packages: list[Package], directory: Path, is_quick: bool) -> Iterator[Path]:
    for clang in filter(subjects.is_installed, CLANGS[:1] if is_quick else CLANGS):
        for level in subjects.LEVELS:
            for package in packages:
                yield from compile_package(package, directory, clang, level, False)
                if clang == CLANGS[0] and package.is_quick and package.sources.endswith(".c"):
                    yield from compile_package(package, directory, clang, level, True)
    yield from other_languages(directory, is_quick)


def instruction_at(module: Path, line: int) -> str:
    return module.read_bytes().split(b"\n")[line - 1].decode(errors="replace").strip()


def main(llvet: str, directory: Path, is_quick: bool) -> int:
    for part in ("src", "ll"):
        (directory / part).mkdir(parents=True, exist_ok=True)
    packages = [package for package in PACKAGES if package.is_quick or not is_quick]
    listed = [line for line in (HERE / "true_warnings.txt").read_text().splitlines() if line and line[0] != "#"]
    count = true = false = 0
    for module in modules(packages, directory, is_quick):
        count += 1
        for warning in subjects.diagnostics(llvet, module):
            key = f"{module.stem} {warning.rule} {instruction_at(module, warning.line)}"
            if any(fnmatch(key, pattern) for pattern in listed):
                true += 1
            else:
                false += 1
                print(f"{module}:{warning.line}: {warning.message}\n  {key}", flush=True)
    lines = sum(file.read_bytes().count(b"\n") for package in packages for file in source_files(package, directory))
    print(f"{count} modules, from {lines} lines of C and C++: {true} true warnings, and {false} others")
    return 1 if false else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve(), "--quick" in sys.argv[3:]))
