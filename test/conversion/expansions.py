"""expansions.py LLVET RELEASE... [--target=TRIPLE...]: tests what intrinsics become in older releases.

Each case is a function that applies one intrinsic to one type. It is converted, compiled by that
release's llc and run on edge cases and random numbers, and must give what llc-22 makes of the original.
With --target it is only compiled, for that triple; a refusal is then counted, and is no fault.
"""
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

REFERENCE = 22
HOST = "x86_64-unknown-linux-gnu"
DRIVER = Path(__file__).parent / "programs/expansions.c"
BITS = {"half": 16, "float": 32, "double": 64, "x86_fp80": 80, "fp128": 128}
INTEGERS = ["i8", "i24", "i32", "i64", "i128", "<4 x i32>", "<16 x i8>", "<3 x i16>"]
FLOATS = ["half", "float", "double", "x86_fp80", "<4 x float>"]
INTEGER_VECTORS = ["<4 x i32>", "<16 x i8>", "<6 x i16>", "<2 x i64>"]
FLOAT_VECTORS = ["<4 x float>", "<3 x double>"]
# In a body, %a, %b and %c have the type T. L is its lane, W the bits of that, and [X] is X in each lane of T.
# `{N}` is the number N in each lane. The result is %r. Operands that would make it poison are avoided.
SHIFT = "%s = urem T %b, {W}\n"
DIVISOR = "%h = lshr T %b, {1}\n%d = or T %h, {1}\n"
MASK = "%m = icmp slt T %c, zeroinitializer\n%e = extractelement T %c, i32 0\n%i = trunc L %e to i2\n%n = zext i2 %i to i32\n"
PREDICATE = "[i1] %m, i32 %n"
FAMILIES = [
    ("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat", INTEGERS, "T", "T %a, T %b", ""),
    ("abs", INTEGERS, "T", "T %a, i1 false", ""),
    ("fshl fshr", INTEGERS, "T", "T %a, T %b, T %c", ""),
    ("sshl.sat ushl.sat", INTEGERS, "T", "T %a, T %s", SHIFT),
    ("smul.fix umul.fix smul.fix.sat umul.fix.sat", ["i8", "i32", "i64", "<4 x i32>"], "T", "T %a, T %b, i32 3", ""),
    ("sdiv.fix.sat udiv.fix.sat", ["i8", "i32", "<4 x i32>"], "T", "T %a, T %d, i32 3", DIVISOR),
    ("sadd.with.overflow usub.with.overflow smul.with.overflow umul.with.overflow", ["i32", "i64", "i128", "<4 x i32>"],
     "{T, [i1]}", "T %a, T %b", ""),
    ("scmp ucmp", ["i32"], "i8", "T %a, T %b", ""),
    ("minimum maximum minimumnum", FLOATS, "T", "T %a, T %b", ""),
    ("round roundeven arithmetic.fence", FLOATS[:3] + FLOATS[4:], "T", "T %a", ""),
    *(("is.fpclass", FLOATS, "[i1]", f"T %a, i32 {test}", "") for test in (0, 1, 2, 0x60, 0x94, 0x129, 0x207, 0x3FF)),
    *(("fptosi.sat fptoui.sat", FLOATS, f"[{result}]", "T %a", "") for result in ("i8", "i32", "i64")),
    ("lround lrint llround", FLOATS[1:4], "i64", "T %s", "%i = call i32 @llvm.fptosi.sat(T %a)\n%f = sitofp i32 %i to T\n"
     "%two = sitofp i32 2 to T\n%s = fdiv T %f, %two\n"),
    (" ".join(f"vector.reduce.{name}" for name in "add mul and or xor smax smin umax umin".split()), INTEGER_VECTORS, "L", "T %a", ""),
    ("vector.reduce.fmaximum", FLOAT_VECTORS, "L", "T %a", ""),
    ("vector.reduce.fmin vector.reduce.fmax", FLOAT_VECTORS, "L", "T %s",
     "%i = call [i8] @llvm.fptosi.sat(T %a)\n%s = sitofp [i8] %i to T\n"),
    ("vector.reduce.fadd vector.reduce.fmul", FLOAT_VECTORS, "L", "L %s, T %a", "%s = extractelement T %b, i32 0\n"),
    ("vector.reverse", INTEGER_VECTORS, "T", "T %a", ""),
    ("vector.splice.left vector.splice.right", INTEGER_VECTORS, "T", "T %a, T %b, i32 1", ""),
    ("stepvector", INTEGER_VECTORS, "T", "", ""),
    ("vector.extract", INTEGER_VECTORS[:3], "<2 x L>", "T %a, i64 2", ""),
    ("vector.insert", INTEGER_VECTORS[:3], "T", "T %a, <2 x L> %s, i64 2",
     "%s = shufflevector T %b, T %b, <2 x i32> <i32 1, i32 0>\n"),
    ("get.active.lane.mask", ["i32", "i64"], "<4 x i1>", "T %a, T %b", ""),
    ("vp.merge", ["<4 x i32>"], "T", "[i1] %m, T %a, T %b, i32 %n", MASK),
    ("vp.reduce.add vp.reduce.mul vp.reduce.umin", ["<4 x i32>"], "L", f"L %e, T %a, {PREDICATE}", MASK),
    ("vp.store", ["<4 x i32>"], "void", f"T %a, ptr align 4 %out, {PREDICATE}", MASK),
    ("vp.add vp.smax vp.udiv", ["<4 x i32>"], "T", "T %a, T %d, [i1] splat (i1 true), i32 4", DIVISOR),
    ("masked.compressstore", ["<4 x i32>"], "void", "T %a, ptr %out, [i1] %m", MASK),
    ("masked.expandload", ["<4 x i32>"], "T", "ptr %in, [i1] %m, T %b", MASK),
    ("vp.load", ["<4 x i32>"], "T", "ptr %in, [i1] splat (i1 true), i32 4", ""),
    ("memcpy.inline", ["i8"], "void", "ptr %out, ptr %in, i64 31, i1 false", ""),
    ("memset.inline", ["i8"], "void", "ptr %out, i8 %a, i64 19, i1 true", ""),
    ("ptrmask", ["i64"], "ptr", "ptr %p, i64 %b", "%p = inttoptr i64 %a to ptr\n"),
    ("expect.with.probability", ["i32"], "T", "T %a, T 1, double 0.5", ""),
]


class Case(NamedTuple):
    name: str
    lane: str
    body: str


def make_case(intrinsic, type_, result, arguments, before):
    lanes, lane = re.fullmatch(r"(?:<(\d+) x )?(\w+)>?", type_).groups()

    def spell(text):
        text = text.replace("W", str(BITS.get(lane) or lane[1:]))
        text = re.sub(r"\{(\d+)\}", r"splat (L \1)" if lanes else r"\1", text)
        text = re.sub(r"\[(\w+)\]", rf"<{lanes} x \1>" if lanes else r"\1", text)
        return re.sub(r"\bL\b", lane, re.sub(r"\bT\b", type_, text))

    def store(value, stored, place):
        """Bits that a store leaves open, and the bits of a NaN, must not count."""
        if re.search(r"\bi(1|24)\b", stored):
            wider = re.sub(r"\bi(1|24)\b", "i32", stored)
            return f"{value}.z = zext {stored} {value} to {wider}\nstore {wider} {value}.z, ptr {place}, align 1\n"
        if any(name in stored for name in BITS):
            flags = re.sub(r"\w+(>?)$", r"i1\1", stored)
            return (f"%nan = fcmp uno {stored} {value}, {value}\n" + store("%nan", flags, "%second") +
                    f"%number = select {flags} %nan, {stored} zeroinitializer, {stored} {value}\nstore {stored} %number, ptr {place}, align 1\n")
        return f"store {stored} {value}, ptr {place}, align 1\n"

    body = "".join(f"%p{name} = getelementptr i8, ptr %in, i32 {64 * i}\n%{name} = load T, ptr %p{name}, align 1\n"
                   for i, name in enumerate("abc")) + "%second = getelementptr i8, ptr %out, i32 64\n"
    body = spell(f"{body}{before}{'' if result == 'void' else '%r = '}call {result} @llvm.{intrinsic}({arguments})\n")
    if result.startswith("{"):
        body += f"%x = extractvalue {spell(result)} %r, 0\n%y = extractvalue {spell(result)} %r, 1\n"
        body += store("%x", type_, "%out") + store("%y", spell("[i1]"), "%second")
    elif result != "void":
        body += store("%r", spell(result), "%out")
    return Case(f"{intrinsic}({spell(arguments)}) of {type_} to {spell(result)}", lane, body)


CASES = [make_case(name, type_, *rest) for names, types, *rest in FAMILIES for name in names.split() for type_ in types]


def run(command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False, timeout=300)


def module(triple, numbers):
    return f'target triple = "{triple}"\n' + "".join(
        f"define void @case{number}(ptr %out, ptr %in) nounwind {{\n{CASES[number].body}ret void\n}}\n" for number in numbers)


def compile_cases(llvet, release, triple, numbers):
    """The assembly of the cases, and why others have none. Without llvet, the original is compiled."""
    result = run([llvet, "print", "--format=short", f"--llvm={REFERENCE}", f"--to={release}", "-"] if llvet else ["cat"], module(triple, numbers))
    fault = "refused" if result.returncode == 1 and "[llvm-version]" in result.stderr else "llvet fails"
    if not result.returncode:
        result, fault = run([f"llc-{release}", "-O1", "-relocation-model=" + ("pic" if triple == HOST else "static")], result.stdout), "llc fails"
    if not result.returncode:
        return [result.stdout], {}
    if len(numbers) == 1:
        return [], {numbers[0]: f"{fault}: " + result.stderr.strip().partition("\n")[0][:100]}
    size = max(len(numbers) // 6, 1)
    parts = [compile_cases(llvet, release, triple, numbers[at:at + size]) for at in range(0, len(numbers), size)]
    return [text for texts, _ in parts for text in texts], {number: why for _, faults in parts for number, why in faults.items()}


def results(directory, texts, numbers):
    """A hash of what each case gives."""
    (directory / "cases.def").write_text("".join(
        f"CASE({n}, {BITS.get(CASES[n].lane) or CASES[n].lane[1:]}, {int(CASES[n].lane in BITS)})\n" for n in numbers))
    files = [directory / f"{i}.s" for i in range(len(texts))]
    for file, text in zip(files, texts):
        file.write_text(re.sub(r"(?m)^\s*\.addrsig.*", "", text))
    subprocess.run(["cc", f"-I{directory}", DRIVER, *files, "-lm", "-o", directory / "run"], check=True)
    return dict(zip(numbers, subprocess.run([directory / "run"], check=True, capture_output=True, text=True).stdout.split()))


def main():
    llvet, has_failed = sys.argv[1], False
    releases = [word for word in sys.argv[2:] if word.isdigit()]
    targets = [word.removeprefix("--target=") for word in sys.argv[2:] if not word.isdigit()]
    with tempfile.TemporaryDirectory() as scratch:
        for triple in targets or [HOST]:
            # Only some runtimes have the conversions of half, and only x86 has its long double.
            numbers = [n for n, case in enumerate(CASES) if case.lane != ("x86_fp80" if targets else "half")]
            texts, lacking = compile_cases(None, REFERENCE, triple, numbers)
            numbers = [number for number in numbers if number not in lacking]
            expected = {} if targets else results(Path(scratch), texts, numbers)
            for release in releases:
                if not shutil.which(f"llc-{release}"):
                    print(f"skipped: the expansions for LLVM {release}, because there is no llc-{release}")
                    continue
                texts, faults = compile_cases(llvet, release, triple, numbers)
                refused = [number for number, why in faults.items() if targets and why.startswith("refused")]
                if not targets:
                    found = results(Path(scratch), texts, [number for number in numbers if number not in faults])
                    faults |= {number: "another result" for number, result in found.items() if result != expected[number]}
                for number in sorted(faults.keys() - refused):
                    print(f"LLVM {release}, {triple}, {CASES[number].name}: {faults[number]}")
                    has_failed = True
                print(f"LLVM {release}, {triple}: {len(numbers)} cases, {len(refused)} refused, {len(faults) - len(refused)} faults")
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
