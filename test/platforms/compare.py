"""compare.py NATIVE OTHER [CORPUS]: the program of another platform prints the same bytes as the native one.

The inputs are generated numbers of every type, the modules of the test suite, and about 150 files of CORPUS."""
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TEST = Path(__file__).resolve().parent.parent
FLOATS = {"half": ("0xH", 16), "bfloat": ("0xR", 16), "double": ("0x", 64), "x86_fp80": ("0xK", 80), "fp128": ("0xL", 128), "ppc_fp128": ("0xM", 128)}


def integers(choose):
    for width in (1, 8, 31, 32, 33, 63, 64, 65, 96, 127, 128, 129, 256, 1000, 200000):
        edges = [sign * (2 ** bit + step) for bit in (31, 32, 63, 64, 127) for step in (-1, 0, 1) for sign in (1, -1) if bit < width - 1]
        for number in edges + [choose.getrandbits(width) - 2 ** (width - 1) for _ in range(3)]:
            yield f"i{width} {number}"
            yield f"i{width} u0x{number % 2 ** width:X}"
            if width <= 1000:
                yield f"i{width} add (i{width} {number}, i{width} {choose.getrandbits(width) // 2})"
                yield f"i{width} trunc (i1001 {number * 3 ** 90} to i{width})"


def floats(choose):
    for _ in range(300):
        for name, (prefix, bits) in FLOATS.items():
            pattern = choose.getrandbits(bits) | (name == "x86_fp80") << 63
            yield f"{name} {prefix}{pattern:0{bits // 4}X}"
            yield f"i{bits} bitcast ({name} {prefix}{pattern:0{bits // 4}X} to i{bits})"
        yield f"float bitcast (i32 {choose.getrandbits(31)} to float)"
        yield f"double {choose.getrandbits(choose.randint(1, 120))}.{choose.getrandbits(40)}e{choose.randint(-305, 260)}"
    yield from (f"double {text}" for text in ("4.9e-324", "2.4703282292062328e-324", "2.2250738585072011e-308", "1.7976931348623157e308",
                                              "9007199254740993.0", "9007199254740993.00000000000000000000000001", "-0.0"))


def decimals(choose):
    """LLVM 23 is the first to read these for every type."""
    for _ in range(200):
        for name, reach in {"half": 3, "bfloat": 36, "float": 36, "double": 300, "x86_fp80": 4900, "fp128": 4900, "ppc_fp128": 280}.items():
            yield f"{name} {choose.randint(1, 9)}.{choose.getrandbits(choose.randint(1, 130))}e{choose.randint(-reach, reach)}"


class Comparison:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.count, self.differences = programs, folder, 0, 0

    def run(self, *words, must_succeed=False):
        native, other = ((done.returncode, done.stdout, done.stderr) for done in (
            subprocess.run([program, *words], cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True) for program in self.programs))
        assert not must_succeed or (native[0] == 0 and native[1]), (words, native[2])
        self.count += 1
        if native != other:
            self.differences += 1
            lines = zip(*((out + err).splitlines() + [f"status {status}"] for status, out, err in (native, other)))
            print("llvet", *words[:6], "differs:", *(repr(line)[:300] for line in next((pair for pair in lines if pair[0] != pair[1]), ())), sep=" ")
        return native[1] if native[0] == 0 else None

    def print(self, name, *options, must_succeed=False):
        """As text, as bitcode, and as text again from that bitcode."""
        if self.run("print", *options, name, must_succeed=must_succeed) is None:
            return
        bitcode = self.run("print", "--bitcode", *options, name, must_succeed=must_succeed)
        if bitcode:
            (self.folder / "written.bc").write_bytes(bitcode)
            self.run("print", "written.bc", must_succeed=must_succeed)

    def whole_folder(self, name):
        for words in ("check -Wall --max-errors=0", "check --format=sarif", "check --lit --format=json", "check --fix --diff",
                      "roundtrip", "fmt --diff"):
            self.run(*words.split(), name)


def main(native, other, corpus=None):
    sys.set_int_max_str_digits(0)
    choose = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        comparison = Comparison((native, other), folder)
        for make, releases in (integers, (16, 22, 24)), (floats, (16, 22, 24)), (decimals, (24,)):
            (folder / "numbers.ll").write_text("".join(f"@g{i} = global {value}\n" for i, value in enumerate(make(choose))))
            for release in releases:
                comparison.print("numbers.ll", f"--llvm={release}", must_succeed=True)

        subprocess.run([sys.executable, TEST / "conformance/cases.py", folder / "cases"], check=True)
        comparison.whole_folder("cases")
        for path in sorted(TEST.glob("ir/print/*/*.ll"))[::3]:
            (folder / path.name).write_bytes(path.read_bytes())
            comparison.print(path.name, *re.findall(r"--llvm=\d+", path.read_text(errors="replace"))[:1])

        files = sorted(path for path in Path(corpus).rglob("*.ll") if path.stat().st_size < 300000) if corpus else []
        assert files or not corpus
        (folder / "corpus").mkdir()
        for number, path in enumerate(choose.sample(files, min(len(files), 150))):
            (folder / f"corpus/{number}.ll").write_bytes(path.read_bytes())
            comparison.print(f"corpus/{number}.ll", *([] if number % 3 else [f"--to={choose.randint(7, 24)}"]))
        if files:
            comparison.whole_folder("corpus")
    print(f"{comparison.count - comparison.differences} of {comparison.count} commands give the same bytes and status")
    return bool(comparison.differences)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
