"""nvvm.py [--library=PATH] LLVET: tests that NVIDIA's libnvvm compiles CUDA kernels converted for LLVM 7.
nvvm.py [--library=PATH] --compile FILE: writes the PTX that libnvvm makes of a text or bitcode file.

It needs no GPU.
"""
import argparse
import ctypes
import re
import subprocess
import sys
from pathlib import Path

KERNELS = Path(__file__).resolve().parent / "programs" / "kernels.cu"
CLANG = ["clang-22", "--cuda-device-only", "--cuda-gpu-arch=sm_70", "--cuda-feature=+ptx70", "-nocudainc", "-nocudalib", "-S", "-emit-llvm"]
LEVELS = [["-O0"], ["-O2"], ["-O0", "-g"], ["-O2", "-g"], ["-O2", "-gline-tables-only"]]
# What the source asks for, and so what the PTX must hold.
EXPECTED = [r"\.target sm_90", r"\.entry sum\(", r"\.entry histogram\(", r"\.entry advance\(", r"\.func .*moved", r"\.maxntid 256",
            r"\.shared .*partial\[1024\]", r"\.extern \.shared .*bins", r"\.const .*weights", r"bar(rier)?\.sync\s+0", r"bar(rier)?\.sync\s+1",
            r"bar\.red\.popc", r"bar\.red\.or", r"bar\.warp\.sync", r"membar\.gl", r"shfl\.sync\.down", r"shfl\.sync\.bfly", r"vote\.sync\.ballot",
            r"(atom|red)\S*\.add\.f32", r"(atom|red)\S*\.add\.f64", r"(atom|red)\S*\.inc\.u32", r"(atom|red)\S*\.max\.s32", r"atom\S*\.cas\.b32"]


class Failure(Exception):
    pass


def fetch(library: ctypes.CDLL, program: ctypes.c_void_p, what: str) -> str:
    size = ctypes.c_size_t()
    getattr(library, f"nvvmGet{what}Size")(program, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value)
    getattr(library, f"nvvmGet{what}")(program, text)
    return text.value.decode(errors="replace")


def compile_module(library: ctypes.CDLL, module: bytes) -> str:
    """The PTX. A warning is a failure too, except that about the `noinline` which clang puts on kernels."""
    program, flags = ctypes.c_void_p(), (ctypes.c_char_p * 1)(b"-arch=compute_90")
    library.nvvmCreateProgram(ctypes.byref(program))
    try:
        status = (library.nvvmAddModuleToProgram(program, module, ctypes.c_size_t(len(module)), b"module")
                  or library.nvvmCompileProgram(program, len(flags), flags))
        log = fetch(library, program, "ProgramLog")
        if status or any("overriding noinline" not in line for line in log.splitlines()):
            raise Failure(f"libnvvm returns {status}: {log}")
        return fetch(library, program, "CompiledResult")
    finally:
        library.nvvmDestroyProgram(ctypes.byref(program))


def run(command: list[str], given: bytes = b"") -> bytes:
    result = subprocess.run(command, input=given, capture_output=True, check=False)
    if result.returncode:
        raise Failure(f"{command[0]} exits with {result.returncode}: {result.stderr.decode(errors='replace')}")
    return result.stdout


def test_level(library: ctypes.CDLL, llvet: str, level: list[str]) -> None:
    module = run([*CLANG, *level, str(KERNELS), "-o", "-"])
    for form in [], ["--bitcode"]:
        ptx = compile_module(library, run([llvet, "print", "--format=short", "--to=7", *form, "-"], module))
        missing = [pattern for pattern in EXPECTED + [r"\.loc\s"] * (len(level) > 1) if not re.search(pattern, ptx)]
        if missing:
            raise Failure(f"the PTX from {'bitcode' if form else 'text'} lacks {missing}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", metavar="LLVET | FILE")
    parser.add_argument("--library", default="libnvvm.so")
    parser.add_argument("--compile", action="store_true")
    options = parser.parse_args()
    try:
        library = ctypes.CDLL(options.library)
        if options.compile:
            sys.stdout.write(compile_module(library, Path(options.path).read_bytes()))
            return 0
    except (Failure, OSError) as error:
        sys.exit(str(error))
    failed = 0
    for level in LEVELS:
        try:
            test_level(library, options.path, level)
        except Failure as error:
            failed += 1
            print(f"failed: {' '.join(level)}: {error}")
    print(f"libnvvm compiled {len(LEVELS) - failed} of {len(LEVELS)} modules")
    return failed > 0


sys.exit(main())
