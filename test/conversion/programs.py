"""programs.py [OPTIONS] LLVET: tests that converted programs compile, and behave as before.

Each program of programs/ is compiled, converted for each release with no option but --to, and built
by that release's llc, which must not warn. Where the target can run here, the converted module calls
the unconverted one and is called by it, and must print what the unconverted one prints by itself.
Whole programs from csmith, from rustc and from two modules that llvm-link joins are run too.
The results of all tools but llvet are kept in the cache directory.
"""
import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"
RELEASES = range(7, 25)
TYPED_RELEASES = (7, 11, 14)  # those that whole programs are built for
LINKER = ["clang++-22", "-fuse-ld=lld", "-w"]
DWARFDUMP = "llvm-dwarfdump-22"


@dataclass(frozen=True)
class Target:
    triple: str
    flags: tuple[str, ...] = ()
    llc_flags: tuple[str, ...] = ()
    emulator: str | None = None  # "" if it runs natively, and None if it cannot run here
    is_gpu: bool = False
    is_32_bit: bool = False
    oldest: int = RELEASES[0]  # the first release whose back end is tested


NATIVE = Target("x86_64-linux-gnu", emulator="")
WINDOWS = Target("x86_64-pc-windows-msvc")
TARGETS = [
    NATIVE,
    Target("aarch64-linux-gnu", emulator="qemu-aarch64"),
    Target("arm-linux-gnueabihf", emulator="qemu-arm", is_32_bit=True),
    # llc takes the features of the whole object, and so its ABI, from the command line alone.
    Target("riscv64-linux-gnu", ("-march=rv64gc",), ("-mattr=+m,+a,+f,+d,+c,+relax", "-target-abi=lp64d"), "qemu-riscv64", oldest=10),
    WINDOWS,
    Target("i686-pc-windows-msvc", is_32_bit=True),
    Target("arm64-apple-macosx13"),
    Target("wasm32-unknown-unknown", ("-fwasm-exceptions",), ("-exception-model=wasm", "-mattr=+exception-handling"), oldest=14),
    Target("powerpc64le-linux-gnu"),
    Target("amdgcn-amd-amdhsa", ("-mcpu=gfx90a", "-nogpulib", "-mcode-object-version=5"), ("-mcpu=gfx90a",), is_gpu=True, oldest=15),
    # nvvm.py tests LLVM 7, whose llc cannot return an i128 in a struct as libnvvm can.
    Target("nvptx64-nvidia-cuda", ("-march=sm_70", "-nogpulib"), ("-mcpu=sm_70",), is_gpu=True, oldest=8),
]

# "unoptimized" is the front end's own output, in which coroutines are not yet split. opt-N gets it first.
MODES = {
    "debug": ["-O0", "-g", "-fno-math-errno"],
    "optimized": ["-O2", "-g", "-fno-math-errno"],
    "aggressive": ["-O3", "-fno-math-errno"],
    "probes": ["-O2", "-g", "-fpseudo-probe-for-profiling"],
    "unoptimized": ["-O1", "-Xclang", "-disable-llvm-passes"],
}
OLDEST_FOR_MODE = {"probes": 16, "unoptimized": 16}
PLAIN_MODES = ("debug", "optimized", "aggressive")

# Their output is converted for LLVM 19 and 22 only.
OTHER_COMPILERS = [
    ("shapes.d", "ldc2 -g -output-ll -of=out.ll"),
    ("shapes.d", "ldc2 -g -O2 -output-ll -of=out.ll"),
    ("shapes.cr", "crystal build --cross-compile --emit llvm-ir"),
    ("shapes.f90", "flang-22 -g -S -emit-llvm -o out.ll"),
    ("shapes.f90", "flang-22 -g -O2 -S -emit-llvm -o out.ll"),
    ("numbers.c", "clang-14 -g -O2 -S -emit-llvm -o out.ll"),
    ("control.cpp", "clang-14 -std=c++20 -g -S -emit-llvm -o out.ll"),
]


class Failure(Exception):
    pass


class Missing(Exception):
    pass


def run(command: Sequence[str], given: bytes = b"", directory: str | None = None, may_warn: bool = False) -> bytes:
    environment = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
    try:
        result = subprocess.run(command, input=given, capture_output=True, cwd=directory, env=environment, timeout=120, check=False)
    except subprocess.TimeoutExpired as error:
        raise Failure(f"{Path(command[0]).name} does not finish") from error
    if result.returncode or (result.stderr and not may_warn):
        said = "\n    ".join(result.stderr.decode(errors="replace").splitlines()[:4])
        raise Failure(f"{Path(command[0]).name} exits with {result.returncode}: {said}")
    return result.stdout


def cached(command: Sequence[str], files: dict[str, bytes], output: str | None = None, may_warn: bool = False) -> bytes:
    """Runs a tool in a directory that holds `files`. Returns the file `output`, or else what it prints."""
    tool = shutil.which(command[0])
    if not tool:
        raise Missing(command[0])
    key = repr((command, os.stat(tool).st_mtime, [(name, hashlib.sha256(data).digest()) for name, data in files.items()]))
    entry = options.cache / hashlib.sha256(key.encode()).hexdigest()
    if entry.exists():
        return entry.read_bytes()
    with tempfile.TemporaryDirectory(dir=options.cache) as directory:
        for name, data in files.items():
            Path(directory, name).write_bytes(data)
            Path(directory, name).chmod(0o755)
        printed = run(command, directory=directory, may_warn=may_warn)
        Path(directory, "result").write_bytes(Path(directory, output).read_bytes() if output else printed)
        Path(directory, "result").replace(entry)
    return entry.read_bytes()


def compile_source(command: Sequence[str], program: str, output: str = "out.ll") -> bytes:
    files = {name: (PROGRAMS / name).read_bytes() for name in (program, "module.h")}
    return cached([*command, program], files, output, may_warn=True)


def convert(module: bytes, release: int) -> bytes:
    return run([options.llvet, "print", "--format=short", f"--to={release}", "-"], module)


@dataclass(frozen=True)
class Build:
    """A program as one clang compiles it."""

    program: str
    clang: int
    target: Target
    mode: str

    def __str__(self) -> str:
        return f"{self.program}, clang-{self.clang}, {self.target.triple}, {self.mode}"

    def module(self) -> bytes:
        if self.program.endswith(".ll"):
            return (PROGRAMS / self.program).read_bytes()
        language = ["-std=c++20"] if self.program.endswith(".cpp") else []
        return compile_source([f"clang-{self.clang}", f"--target={self.target.triple}", *self.target.flags, *MODES[self.mode],
                               *language, "-fdebug-compilation-dir=.", "-S", "-emit-llvm", "-o", "out.ll"], self.program)

    def generate(self, module: bytes, release: int) -> bytes:
        """An object file if it is to run, and else assembly."""
        if self.mode == "unoptimized":
            module = cached([f"opt-{release}", "-O1", "-S", "in.ll"], {"in.ll": module})
        flags = ["-filetype=obj", "-relocation-model=pic"] if self.runs() else []
        if self.target.triple.startswith("wasm") and b"wasm-enable-eh" in cached([f"llc-{release}", "--help-hidden"], {}):
            flags.append("-wasm-enable-eh")
        level = "-O0" if self.mode == "debug" else "-O2"
        return cached([f"llc-{release}", level, *flags, *self.target.llc_flags, "in.ll", "-o", "-"], {"in.ll": module})

    def runs(self) -> bool:
        return self.target.emulator is not None and self.mode != "probes"

    def link(self, objects: Sequence[bytes]) -> bytes:
        command = [*LINKER, f"--target={self.target.triple}"]
        if self.target.emulator and not Path("/usr/lib/gcc-cross", self.target.triple).exists():
            raise Missing(f"the libraries for {self.target.triple}")
        driver = compile_source([*command, "-c", "-o", "out.o", "-xc"], "driver.c", "out.o")
        files = {f"{i}.o": data for i, data in enumerate([*objects, driver])}
        return cached([*command, *files, "-o", "program"], files, "program")

    def output(self, executable: bytes, *modules: int) -> bytes:
        emulator = [self.target.emulator, "-L", f"/usr/{self.target.triple}"] if self.target.emulator else ["env"]
        return cached([*emulator, "./program", *map(str, modules)], {"program": executable})


def probes(assembly: bytes) -> set[tuple[bytes, ...]]:
    """The function, index and kind of each. Releases name the parts of a coroutine by different GUIDs."""
    parts = re.split(rb"(?m)^([^.\s#][^\s:]*):", assembly)
    return {(function, *probe) for function, code in zip(parts[1::2], parts[2::2])
            for probe in re.findall(rb"\.pseudoprobe\s+\d+ (\d+) (\d+)", code)}


def debug_info(code: bytes) -> tuple[set[bytes], set[bytes]]:
    """The names of the variables and members, and the lines."""
    dump = cached([DWARFDUMP, "--debug-info", "--debug-line", "in.o"], {"in.o": code})
    names = re.findall(rb"DW_TAG_(?:variable|formal_parameter|member)\n(?:.+\n)*?\s+DW_AT_name\s+(.*)", dump)
    return set(names), set(re.findall(rb"(?m)^0x[0-9a-f]{16} +([1-9]\d*)", dump))


def compare_code(build: Build, original: bytes, converted: bytes) -> None:
    if build.mode == "probes" and (not probes(original) or probes(original) != probes(converted)):
        raise Failure(f"these probes differ: {sorted(probes(original) ^ probes(converted))}")
    if build.mode == "debug" and build.target == NATIVE:
        (names, lines), (kept_names, kept_lines) = debug_info(original), debug_info(converted)
        # A back end may merge the code of a few lines.
        if names - kept_names or len(lines - kept_lines) * 10 > len(lines):
            raise Failure(f"debug info is lost: {names - kept_names}, lines {lines - kept_lines}")


def test_build(build: Build) -> Iterator[tuple[str, Exception | None]]:
    module = build.module()
    if build.target.triple.startswith("wasm"):  # llvet refuses this flag, and says to give it to llc instead
        module = module.replace(b'!"exception-model"', b'!"unused"')
    # llc-22 cannot compile the minimum of doubles that clang-22 writes for these, so the reference is converted too.
    needs_conversion = build.target.is_32_bit and (build.program, build.clang) == ("numbers.c", 22)
    original = build.generate(convert(module, build.clang) if needs_conversion else module, build.clang)
    objects = {}
    for release in options.to:
        if release < max(build.target.oldest, OLDEST_FOR_MODE.get(build.mode, 0)):
            continue
        if build.mode == "unoptimized" and release < 18 and b"!coro.outside.frame" in module:
            continue  # these cannot keep a variable out of the frame, and cases/ tests the refusal
        try:
            code = build.generate(convert(module, release), release)
            compare_code(build, original, code)
            objects[release] = code
        except (Failure, Missing) as error:
            yield f"--to={release}", error
    executable = build.link([original, *objects.values()]) if build.runs() else b""
    for index, release in enumerate(objects, 1):
        try:
            if executable:
                expected, printed = build.output(executable, 0, 0) * 2, build.output(executable, index, 0, 0, index)
                if not expected or printed != expected:
                    lines = [pair for pair in zip(printed.splitlines(), expected.splitlines()) if pair[0] != pair[1]]
                    raise Failure(f"the output differs (printed, expected): {lines[:3]}")
            yield f"--to={release}", None
        except (Failure, Missing) as error:
            yield f"--to={release}", error


def test_compiler(program: str, command: str) -> Iterator[tuple[str, Exception | None]]:
    module = compile_source(command.split(), program, "out.ll" if "out.ll" in command else f"{Path(program).stem}.ll")
    for release in (19, 22):
        cached([f"llc-{release}", "-O0", "-filetype=obj", "in.ll", "-o", "-"], {"in.ll": convert(module, release)})
        yield f"--to={release}", None


def whole_output(module: bytes, release: int, mode: str, libraries: Sequence[str] = ()) -> bytes:
    """What a program with its own `main` prints, and its exit status. That is 124 after a second."""
    code = Build("", release, NATIVE, mode).generate(module, release)
    executable = cached(["cc", "in.o", *libraries, "-lm", "-o", "program"], {"in.o": code}, "program")
    return cached(["sh", "-c", "timeout 1 ./program; echo $?"], {"program": executable})


def compare_whole(expected: bytes, printed: bytes) -> Failure | None:
    return None if expected.endswith(b"\n0\n") and printed == expected else Failure(f"it prints {printed!r}, and the original {expected!r}")


def typed_releases() -> list[int]:
    return [release for release in options.to if release in TYPED_RELEASES]


def compile_whole(source: bytes, mode: str, *flags: str) -> bytes:
    command = [f"clang-{options.clang[0]}", "-w", *MODES[mode], *flags, "-fdebug-compilation-dir=.", "-S", "-emit-llvm", "-o", "-", "in.c"]
    return cached(command, {"in.c": source})


def test_csmith(number: int) -> Iterator[tuple[str, Exception | None]]:
    """Each program gets one level and one release. One that does not finish is replaced by another."""
    releases, mode = typed_releases(), PLAIN_MODES[number % len(PLAIN_MODES)]
    for seed in range(number + 1, 1 << 20, 1 << 16) if releases else ():
        source = cached(["csmith", "--seed", str(seed), "--max-funcs", "4", "--max-block-depth", "3", "--no-packed-struct"], {})
        module = compile_whole(source, mode, "-I/usr/include/csmith")
        expected = whole_output(module, options.clang[0], mode)
        if not expected.endswith(b"124\n"):
            release = releases[number // len(PLAIN_MODES) % len(releases)]
            yield f"seed {seed}, {mode}, --to={release}", compare_whole(expected, whole_output(convert(module, release), release, mode))
            return


def test_halves(mode: str) -> Iterator[tuple[str, Exception | None]]:
    halves = [compile_whole((PROGRAMS / "halves.c").read_bytes(), mode, f"-DHALF={half}") for half in (1, 2)]

    def joined_output(modules: Sequence[bytes], release: int) -> bytes:
        joined = cached([f"llvm-link-{release}", "-S", "1.ll", "2.ll"], {"1.ll": modules[0], "2.ll": modules[1]})
        if re.search(rb"call .*bitcast \([^@]*@(linked|largest) to", joined):
            raise Failure(f"the halves for LLVM {release} disagree on the type of a function")
        return whole_output(joined, release, mode)

    for release in typed_releases():
        printed = joined_output([convert(half, release) for half in halves], release)
        yield f"--to={release}", compare_whole(joined_output(halves, options.clang[0]), printed)


def test_rust(mode: str) -> Iterator[tuple[str, Exception | None]]:
    command = ["rustc", "--edition=2021", "-Cprefer-dynamic", "-Ccodegen-units=1", "-g", f"-Copt-level={0 if mode == 'debug' else 2}"]
    module = compile_source([*command, "--emit=llvm-ir", "-o", "out.ll"], "shapes.rs")
    directory = run(["rustc", "--print=target-libdir"]).decode().strip()
    libraries = [*map(str, Path(directory).glob("libstd-*.so")), f"-Wl,-rpath,{directory}"]
    original = compile_source([*command, f"-Clink-arg={libraries[-1]}", "-o", "program"], "shapes.rs", "program")
    expected = cached(["sh", "-c", "./program; echo $?"], {"program": original})
    for release in typed_releases():
        yield f"--to={release}", compare_whole(expected, whole_output(convert(module, release), release, mode, libraries))


def builds() -> Iterator[Build]:
    for clang in options.clang:
        for program in ("numbers.c", "control.cpp"):
            for target in TARGETS:
                if program.endswith(".c") or not target.is_gpu:
                    yield from (Build(program, clang, target, mode) for mode in ("debug", "optimized"))
            yield Build(program, clang, NATIVE, "probes")  # older back ends write call probes only for x86
        for program in ("pointers.c", "classes.cpp"):
            yield from (Build(program, clang, NATIVE, mode) for mode in PLAIN_MODES)
            yield from (Build(program, clang, target, "optimized") for target in TARGETS[1:3] + [WINDOWS])
        yield from (Build("control.cpp", clang, target, "unoptimized") for target in (NATIVE, WINDOWS))
    yield from (Build("operations.ll", 24, NATIVE, mode) for mode in ("debug", "optimized"))


def outcomes(name: str, test: Iterator[tuple[str, Exception | None]]) -> list[Exception | None]:
    results: list[tuple[str, Exception | None]] = []
    try:
        for result in test:
            results.append(result)
    except (Failure, Missing) as error:
        results.append(("stopped", error))
    for step, error in results:
        if isinstance(error, Failure):
            print(f"failed: {name}, {step}: {error}", flush=True)
    return [error for _, error in results]


def main() -> int:
    options.cache.mkdir(parents=True, exist_ok=True)
    tests = [(str(build), test_build(build)) for build in builds()]
    tests += [(f"{program}, {command}", test_compiler(program, command)) for program, command in OTHER_COMPILERS]
    tests += [(f"halves.c, {mode}", test_halves(mode)) for mode in PLAIN_MODES]
    tests += [(f"shapes.rs, rustc, {mode}", test_rust(mode)) for mode in PLAIN_MODES[:2]]
    tests += [(f"csmith {number}", test_csmith(number)) for number in range(options.csmith)]
    with ThreadPoolExecutor(options.jobs) as pool:
        chosen = [pool.submit(outcomes, name, test) for name, test in tests if re.search(options.only, name)]
    errors = [error for future in chosen for error in future.result()]
    for tool in sorted({str(error) for error in errors if isinstance(error, Missing)}):
        print(f"skipped: all that needs {tool}")
    passed, failed = errors.count(None), sum(isinstance(error, Failure) for error in errors)
    print(f"{passed} converted programs passed, and {failed} failed")
    return failed > 0 or not passed


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("llvet")
parser.add_argument("--cache", type=lambda path: Path(path).resolve(), default="build/conversion-cache")
parser.add_argument("--clang", type=int, action="append", help="a release of clang (default: 23, 22 and 24); the first builds the whole programs")
parser.add_argument("--to", type=int, action="append", help="a release to convert for (default: all)")
parser.add_argument("--csmith", type=int, default=200, help="how many programs of csmith to run (default: 200)")
parser.add_argument("--only", default="", help="a regular expression for the names of the tests to run")
parser.add_argument("--jobs", type=int, default=os.cpu_count())
options = parser.parse_args()
options.clang, options.to = options.clang or [23, 22, 24], options.to or RELEASES
sys.exit(main())
