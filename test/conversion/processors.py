"""processors.py LLVET: converts a function for every processor in ir/target/processors.def.

Each llc on PATH must then know every processor and feature in the result. This checks the table
against LLVM, and the choice of predecessors against the table.
"""
import re
import shutil
import subprocess
import sys
from pathlib import Path

TABLE = (Path(__file__).resolve().parents[2] / "ir/target/processors.def").read_text()
# A back end, a triple, and the processors that suit the triple.
TARGETS = [
    ("X86", "i686-unknown-linux-gnu", ""), ("AARCH64", "aarch64-unknown-linux-gnu", ""),
    ("ARM", "thumb-unknown-none-eabi", "cortex|star"), ("POWERPC", "powerpc64le-unknown-linux-gnu", "pwr[89]|pwr1"),
    ("RISCV", "riscv64-unknown-linux-gnu", "sifive-(p|u|x[23])|spacemit|tt-|veyron|xiangshan|.*rv64"),
    ("WASM", "wasm32-unknown-unknown", ""), ("SYSTEMZ", "s390x-unknown-linux-gnu", ""),
    ("LOONGARCH", "loongarch64-unknown-linux-gnu", "la|loongarch64"), ("SPARC", "sparc-unknown-linux-gnu", "leon"),
]
# Conversion refuses these for older releases, which lack the back end or a fix for the processor.
FIRST_RELEASES = {"RISCV": 9, "LOONGARCH": 16, "star-mc1": 14}


def module(release, arch, triple, pattern):
    rows = re.search(rf"^BACK_END\({arch}\)\n((?:.+\n)*)", TABLE, re.M)[1]
    names = [name for name in re.findall(r'PROCESSOR\("(.*?)"', rows)
             if re.match(pattern, name) and FIRST_RELEASES.get(name, 0) <= release]
    assert names, arch
    return f'target triple = "{triple}"\n' + "".join(
        f'define void @f{i}() "target-cpu"="{name}" "tune-cpu"="{name}" {{\n  ret void\n}}\n'
        for i, name in enumerate(names))


def problem(llvet, release, text):
    for command in [llvet, "print", f"--to={release}", "-"], [f"llc-{release}", "-O0"]:
        result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        if result.returncode or result.stderr:
            return result.stderr or f"{command[0]} failed"
        text = result.stdout
    return ""


def main(llvet):
    first, last = map(int, re.search(r"LLVM (\d+) to (\d+)", TABLE).groups())
    problems = [f"{target[0]} for LLVM {release}: {found}"
                for release in range(first, last + 1) if shutil.which(f"llc-{release}")
                for target in TARGETS
                if FIRST_RELEASES.get(target[0], 0) <= release and (found := problem(llvet, release, module(release, *target)))]
    sys.exit("\n".join(problems) or None)


main(sys.argv[1])
