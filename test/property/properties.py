"""Holds llvet to what must be true of every valid module, on modules that are made from seeds.

Each module must pass `check` and `roundtrip`, print the same after `fmt`, and be left alone by a
second `fmt`. With --llvm, it must also print as opt-RELEASE prints it. Every fourth module uses the
provenance extension, which LLVM does not read. A long run also requires that every opcode, attribute
and sort of node of the language's tables has occurred.
"""
import argparse
import difflib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True
from entities import generate  # noqa: E402
from module import is_read, table  # noqa: E402

SEEDS_FOR_EVERY_CONSTRUCT = 200


def has_provenance(seed: int) -> bool:
    return seed % 4 == 3


class Broken(Exception):
    """A property does not hold."""


def run(*command: str, text: str = "") -> str:
    result = subprocess.run(command, input=text.encode(), capture_output=True, check=False, timeout=60)
    output = (result.stdout + (result.stderr if result.returncode else b"")).decode(errors="backslashreplace")
    if result.returncode:
        raise Broken(f"{' '.join(command)} gives status {result.returncode}:\n{output[:2000]}")
    return output


def require_equal(wanted: str, found: str, what: str) -> None:
    if wanted != found:
        difference = difflib.unified_diff(wanted.splitlines(True), found.splitlines(True), n=0)
        raise Broken(f"{what}:\n{''.join(list(difference)[2:12])}")


def llvm_print(release: int, text: str) -> str:
    """LLVM is kept from stripping debug info, merging its types and guessing a layout."""
    no_guess = [] if "target datalayout" in text else ["-data-layout=e"]
    printed = run(f"opt-{release}", "-S", "-disable-auto-upgrade-debug-info", "-disable-debug-info-type-map", *no_guess, text=text)
    return printed.replace('target datalayout = "e"\n', "", 1) if no_guess else printed


def test_module(llvet: str, release: int, seed: int, text: str, asks_llvm: bool) -> None:
    stock = [f"--llvm={release}"]
    dialect = [] if has_provenance(seed) else stock
    run(llvet, "check", "--format=short", "--ignore=*", *dialect, "-", text=text)
    if dialect:  # what either release reads passes without --llvm too
        run(llvet, "check", "--format=short", "--ignore=*", "-", text=text)
    run(llvet, "roundtrip", "--format=short", "--ignore=*", *dialect, "-", text=text)
    printed = run(llvet, "print", *dialect, "-", text=text)
    tidied = run(llvet, "fmt", *dialect, "-", text=text)
    require_equal(printed, run(llvet, "print", *dialect, "-", text=tidied), "fmt changes the module")
    require_equal(tidied, run(llvet, "fmt", *dialect, "-", text=tidied), "fmt changes its own output")
    if asks_llvm and not has_provenance(seed):
        require_equal(llvm_print(release, text), printed, f"the print is not that of opt-{release}")


def constructs(release: int) -> Iterator[str]:
    """The spelling of each opcode, attribute and sort of node that a release reads."""
    releases = r"(ALWAYS|NEVER|\w+\([^)]*\))"
    for name, row in [("opcodes.def", rf'OPCODE\(\w+, "([^"]+)", \w+, \w+, [^,]+, \w+, \d+, {releases}'),
                      ("attributes.def", rf'ATTRIBUTE\(\w+, "(\w+)", \w+, [^,]+, \w+, \d+, {releases}'),
                      ("md_fields.def", rf'MD_NODE\(\w+, "(\w+)", \d+, {releases}')]:
        yield from (spelling for spelling, column in re.findall(row, table(name)) if is_read(column, release))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("llvet")
    parser.add_argument("--release", type=int, choices=(22, 23, 24), default=22)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--llvm", action="store_true", help="also compare with opt-RELEASE")
    options = parser.parse_args()

    failures, written = 0, set()
    for seed in range(options.first, options.first + options.count):
        text = generate(seed, options.release, has_provenance(seed))
        written.update(re.findall(r"#?\w+", text))
        try:
            test_module(options.llvet, options.release, seed, text, options.llvm)
        except Broken as fault:
            failures += 1
            kept = Path(tempfile.gettempdir()) / f"llvet-property-{options.release}-{seed}.ll"
            kept.write_text(text, encoding="utf-8")
            print(f"seed {seed}, kept in {kept}: {fault}")
    missing = sorted(set(constructs(options.release)) - written) if options.count >= SEEDS_FOR_EVERY_CONSTRUCT else []
    if missing:
        print("no module has:", *missing)
    print(f"LLVM {options.release}: the properties hold for {options.count - failures} of {options.count} modules")
    return 1 if failures or missing else 0


if __name__ == "__main__":
    sys.exit(main())
