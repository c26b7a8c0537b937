"""compare.py LLVET RELEASE...: compares the data layout that llvet infers from a triple with that of
each running LLVM, for every name in ir/target/names.def and every part that changes a layout."""
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

NAMES = (Path(__file__).parents[2] / "ir/target/names.def").read_text()
# Before this release only llc infers a layout.
OPT_INFERS_SINCE = 18
# From this release on a layout needs no back end, and so does not depend on how LLVM was built.
WITHOUT_BACK_END_SINCE = 22
# The back ends that were experimental, and the first release that builds them by default.
OPTIONAL_BACK_ENDS = {"m68k": WITHOUT_BACK_END_SINCE, "xtensa": WITHOUT_BACK_END_SINCE, "loongarch": 16, "ve": 14, "avr": 11, "riscv": 9}
# llc of these releases stops at PowerPC for Darwin.
WITHOUT_POWERPC_DARWIN = range(8, 12)
# LLVM gives these the layout of i386 by accident.
ACCIDENTS = {(22, "tce"), (22, "tcele")}

X86 = ("darwin darwin-elf windows windows-gnu windows-elf uefi uefi-coff nacl elfiamcu linux-gnux32 linux-muslx32 "
       "linux-coff none-macho none-xcoff none-goff mingw32")
ARM = ("darwin darwin-eabi darwin-eabihf windows uefi nacl none-macho linux-macho netbsd netbsd-eabihf "
       "netbsd-gnueabi netbsd-android netbsd-musl netbsd-ohos")
AARCH64 = "darwin windows uefi linux-gnu_ilp32 none-macho none-coff"
POWERPC = "linux linux-musl linux-ohos liteos aix darwin lv2 openbsd freebsd freebsd12.4 freebsd13.0"
# For an architecture and a vendor, the systems and environments that follow them.
VARIANTS = {
    "i686-pc": X86, "x86_64-pc": X86,
    "armv7-unknown": ARM, "armebv7-unknown": "darwin netbsd none-macho", "armv7k-apple": "watchos linux ios-eabi",
    "thumbv7em-apple": "darwin", "thumbv8m.main-apple": "darwin", "armv7-apple": "firmware",
    "aarch64-unknown": AARCH64, "aarch64_be-unknown": AARCH64, "arm64_32-apple": "watchos",
    "ppc-unknown": "aix darwin", "ppcle-unknown": "aix darwin", "ppc64-unknown": POWERPC, "ppc64le-unknown": "linux aix",
    "mips64-unknown": "linux-gnuabin32 linux-muslabin32 linux-gnuabi64", "mipsn32-unknown": "linux",
    "mipsel-pc": "windows", "m68k-unknown": "netbsd", "s390x-ibm": "zos zos-elf linux-goff",
    "riscv32-apple": "none-macho", "riscv64-apple": "none-macho", "wasm32-unknown": "emscripten",
    "spirv-amd": "amdhsa", "spirv32-amd": "amdhsa", "spirv64-amd": "amdhsa", "spir64-amd": "amdhsa",
    "spirv32-intel": "unknown", "spirv64-intel": "unknown", "spir64-intel": "unknown",
}
OTHERS = ("x86_64-linux-gnux32 i686-windows i286 x86 armel thumbv3 armv7eb armebv7eb aarch64ec aarch64v8a riscv64gc "
          "spirv1.4 amdgpu9.0a-amd-amdhsa unknown")


def names(*rows: str) -> list[str]:
    return [name for row in rows for words in re.findall(rf'(?m)^{row}\("(.*?)"', NAMES) for name in words.split()]


def triples() -> Iterator[str]:
    yield from names("ARCH", "VERSIONED_ARCH")
    yield from OTHERS.split()
    for start, ends in VARIANTS.items():
        yield from (f"{start}-{end}" for end in ends.split())
    # These layouts show whether LLVM knows the name.
    yield from (f"armv7-unknown-{name}-macho" for name in names("SYSTEM"))
    yield from (f"i686-pc-windows-{name}" for name in names("ENVIRONMENT"))
    yield from (f"i686-apple-{name}" for name in ("macosx10.15", "xros", "bridgeos", "firmware"))


def layout_from(command: list[str], triple: str) -> tuple[int, str]:
    result = subprocess.run(command, input=f'target triple = "{triple}"\n', capture_output=True, text=True)
    found = re.search(r'target datalayout = "(.*)"', result.stdout)
    return result.returncode, found[1] if found else ""


def difference(llvet: str, release: int, triple: str) -> str | None:
    if release < OPT_INFERS_SINCE and triple.endswith("-coff"):
        return None  # llc refuses COFF outside Windows
    opt, llc = [f"opt-{release}", "-S"], [f"llc-{release}", "-stop-after=pre-isel-intrinsic-lowering"]
    _, expected = layout_from(opt if release >= OPT_INFERS_SINCE else llc, triple)
    is_optional = (any(triple.startswith(name) and release < first for name, first in OPTIONAL_BACK_ENDS.items()) or
                   (release in WITHOUT_POWERPC_DARWIN and re.match("ppc.*darwin", triple)))
    if (is_optional and not expected) or (release, triple) in ACCIDENTS:
        return None
    status, ours = layout_from([llvet, "print", "--no-config", f"--llvm={release}", f"--to={release}", "-"], triple)
    if status == 0 and ours == expected:
        return None
    return f"LLVM {release}, {triple}:\n  LLVM:  {expected}\n  llvet: {ours} (exit status {status})"


def main() -> int:
    llvet, has_failed = sys.argv[1], False
    wanted = sorted(set(triples()))
    with ThreadPoolExecutor(cpu_count()) as pool:
        for release in map(int, sys.argv[2:]):
            faults = [fault for fault in pool.map(lambda triple: difference(llvet, release, triple), wanted) if fault]
            print(*faults, f"LLVM {release}: {len(faults)} of {len(wanted)} triples differ", sep="\n")
            has_failed |= bool(faults)
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
