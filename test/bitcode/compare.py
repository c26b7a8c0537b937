#!/usr/bin/env python3
"""Compares llvet's reading and writing of bitcode with a running LLVM's, on each file that llvm-as-N assembles.

Reading: `print` of llvm-as's bitcode is llvm-dis's text, apart from comments and summaries. Before LLVM 22, two texts that differ may also
agree once both have gone through llvm-as and llvm-dis again. `check` finds no error in that bitcode.
Writing: after `opt -S`, llvm-dis prints the same for llvet's bitcode as for llvm-as's, opt verifies it, and it is at most 1.25 times as large.
"""
import argparse
import collections
import hashlib
import pathlib
import re
import subprocess
import sys
import tempfile

FIRST_EXACT_RELEASE = 22
MOST_SIZE_RATIO = 1.25
LEAST_SHARE = 0.995


def run(*command):
    return subprocess.run([str(word) for word in command], capture_output=True, timeout=120)


class LLVM:
    """Each method takes pairs of an input and an output, and leaves no output where the tool fails."""

    def __init__(self, release):
        self.release = release

    def each(self, tool, pairs, *options):
        for source, result in pairs:
            if run(f"{tool}-{self.release}", *options, source, "-o", result).returncode:
                result.unlink(missing_ok=True)

    def assemble(self, pairs):
        self.each("llvm-as", pairs)

    def disassemble(self, pairs):
        self.each("llvm-dis", pairs)

    def verify_and_print(self, pairs):
        self.each("opt", pairs, "-S")


def lines_of(path):
    """Without comments, summaries and blank lines."""
    text = re.sub(rb'("[^"]*")|\s*;[^\n]*|\s*/\*.*?\*/', lambda match: match[1] or b"", path.read_bytes())
    return [line for line in text.split(b"\n") if line.strip() and not line.startswith(b"^")]


def difference(expected, found):
    if not found.exists():
        return "LLVM refuses llvet's output"
    left, right = lines_of(expected), lines_of(found)
    for a, b in zip(left + [b"(the end)"], right + [b"(the end)"]):
        if a != b:
            at = max(0, next((i for i, (x, y) in enumerate(zip(a, b)) if x != y), min(len(a), len(b))) - 60)
            return f"LLVM has {a[at:at + 160]}, llvet {b[at:at + 160]}"
    return None


class Comparison:
    """A case is a path without a suffix, beside which each step leaves its result."""

    def __init__(self, llvet, llvm, folder):
        self.llvet, self.llvm, self.folder = llvet, llvm, folder
        self.sources, self.counts = {}, collections.Counter()

    def step(self, tool, cases, source, result, is_kept=True):
        """Returns the cases for which the tool succeeds. What depends on LLVM alone is kept for the next run."""
        fresh = [case for case in cases if not (is_kept and case.with_suffix(f".{result}.done").exists())]
        for case in fresh:
            case.with_suffix(f".{result}").unlink(missing_ok=True)
        tool([(case.with_suffix(f".{source}") if source else self.sources[case], case.with_suffix(f".{result}")) for case in fresh])
        for case in fresh if is_kept else []:
            case.with_suffix(f".{result}.done").touch()
        return [case for case in cases if case.with_suffix(f".{result}").exists()]

    def fail(self, kind, case, message):
        self.counts[kind] += 1
        print(f"{self.llvm.release} {kind}: {self.sources[case]} ({case.name}): {message}")

    def run_llvet(self, kind, case, *arguments):
        result = run(self.llvet, *arguments)
        errors = re.findall(r"error: .*", (result.stderr + result.stdout).decode(errors="replace"))
        if result.returncode:
            self.fail(kind if result.returncode == 1 else "crashed", case, (errors or [result.returncode])[0])
        return not result.returncode

    def read(self, cases):
        cases = self.step(self.llvm.disassemble, cases, "bc", "dis")
        self.counts["read"] = len(cases)
        differing = []
        for case in cases:
            arguments = ["--allow-broken-debug-info", case.with_suffix(".bc"), "-o", case.with_suffix(".read")]
            if self.run_llvet("refused to read", case, "print", *arguments) and difference(case.with_suffix(".dis"), case.with_suffix(".read")):
                differing.append(case)
        again = differing if self.llvm.release < FIRST_EXACT_RELEASE else []
        for side in "dis", "read":
            assembled = self.step(self.llvm.assemble, again, side, f"{side}.bc", side == "dis")
            self.step(self.llvm.disassemble, assembled, f"{side}.bc", f"{side}.again", side == "dis")
        for case in differing:
            suffix = ".again" if again and case.with_suffix(".dis.again").exists() else ""
            if message := difference(case.with_suffix(f".dis{suffix}"), case.with_suffix(f".read{suffix}")):
                self.fail("read differently", case, message)

    def write(self, cases):
        cases = self.step(self.llvm.verify_and_print, cases, None, "opt")
        cases = self.step(self.llvm.disassemble, self.step(self.llvm.assemble, cases, "opt", "opt.bc"), "opt.bc", "opt.dis")
        self.counts["written"] = len(cases)
        cases = [case for case in cases if self.run_llvet("refused to write", case, "print", "--bitcode", f"--llvm={self.llvm.release}",
                                                          case.with_suffix(".opt"), "-o", case.with_suffix(".own.bc"))]
        self.step(self.llvm.disassemble, cases, "own.bc", "own.dis", False)
        verified = set(self.step(self.llvm.verify_and_print, cases, "own.bc", "own.opt", False))
        for case in cases:
            ratio = case.with_suffix(".own.bc").stat().st_size / case.with_suffix(".opt.bc").stat().st_size
            self.counts["largest size in percent"] = max(self.counts["largest size in percent"], round(100 * ratio))
            if message := difference(case.with_suffix(".opt.dis"), case.with_suffix(".own.dis")):
                self.fail("written differently", case, message)
            elif case not in verified:
                self.fail("written differently", case, "opt refuses it")
            elif ratio > MOST_SIZE_RATIO:
                self.fail("too large", case, f"{ratio:.2f} times llvm-as's size")

    def passes(self, files):
        self.folder.mkdir(parents=True, exist_ok=True)
        self.sources = {self.folder / hashlib.sha1(file.read_bytes()).hexdigest()[:12]: file for file in files}
        cases = self.step(self.llvm.assemble, list(self.sources), None, "bc")
        self.read(cases)
        self.write(cases)
        counts = self.counts
        print(f"LLVM {self.llvm.release}:", ", ".join(f"{count} {kind}" for kind, count in counts.items()), flush=True)
        return (counts["read"] and counts["written"] and not (counts["crashed"] or counts["read differently"] or counts["too large"])
                and counts["refused to read"] <= (1 - LEAST_SHARE) * counts["read"]
                and counts["refused to write"] + counts["written differently"] <= (1 - LEAST_SHARE) * counts["written"])


def main(make_llvm=LLVM):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("llvet")
    parser.add_argument("paths", nargs="+", type=pathlib.Path, help="files, and folders of .ll files")
    parser.add_argument("--releases", default="22", help="separated by spaces or commas")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    parser.add_argument("--keep", type=pathlib.Path, help="a folder in which LLVM's answers stay for the next run")
    options = parser.parse_args()
    files = [file for path in options.paths for file in (sorted(path.rglob("*.ll")) if path.is_dir() else [path])]
    with tempfile.TemporaryDirectory() as scratch:
        results = [Comparison(options.llvet, make_llvm(release), (options.keep or pathlib.Path(scratch)) / str(release))
                   .passes(files[release % options.every::options.every]) for release in map(int, re.findall(r"\d+", options.releases))]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
