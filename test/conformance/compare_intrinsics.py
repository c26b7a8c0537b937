#!/usr/bin/env python3
"""Declare and call every intrinsic in the table, and compare llvet with a running LLVM.

  compare_intrinsics.py LLVET RELEASE...

The calls that llvet passes must pass opt-RELEASE, and up to release 15 and from 22 on print the same. It must
refuse each of the others. From release 24 on, the same holds for the forms that only the release
before has, which LLVM upgrades. A release that is not on PATH is skipped with a notice.
"""
import difflib
import re
import shutil
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/generate"))
from intrinsics import read_table  # noqa: E402

FIRST_PRINTED_EXACTLY = 22
LAST_TYPED = 14
FIRST_WITH_MEMORY = 16
FIRST_WITH_IMMARG = 9
FIRST_UPGRADED_EXACTLY = 24
# llvet keeps the first as it is written. The casts need two widths, and test/ir/print/upgrades/ has them.
OLDER_LEFT_OUT = re.compile(r"amdgcn\.addrspacecast\.nonnull|vp\.(fpext|fptrunc|sext|zext|trunc)$")
# The debug intrinsics need real debug info. LLVM takes the others for removed ones and replaces
# them, some only without suffixes or with such types as are chosen here.
LEFT_OUT = re.compile(r"dbg\.|x86\.avx512\.broadcastm|arm\.mve\.vrintn$|(arm|aarch64)\.neon\.bfdot"
                      r"|aarch64\.sve\.ld[234]|experimental\.vector\.extract\.last"
                      r"|nvvm\.cp\.async\.bulk\.global\.to\.shared\.cluster$")
# These releases lose the last argument when they add the suffix.
ACCIDENTS = {("ptr.annotation", release) for release in (12, 13, 14)}
FIXED = {
    "f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "f80": "x86_fp80", "f128": "fp128",
    "ppcf128": "ppc_fp128", "x86amx": "x86_amx", "x86mmx": "x86_mmx", "empty": "{}",
    "svcount": 'target("aarch64.svcount")', "externref": 'target("wasm.externref")',
    "funcref": 'target("wasm.funcref")',
}
# What stands for each overloaded type: lanes (0 for a scalar), and the lane type.
CHOICES = {
    "any": (0, "i32"), "anyint": (0, "i32"), "anyfloat": (0, "f32"), "anypointer": (0, "p0"),
    "anyscalarint": (0, "i32"), "anyscalarfloat": (0, "f32"), "anyvector": (840, "i32"),
    "anyvectorint": (840, "i32"), "anyvectorfloat": (840, "f32"), "anyvectorpointer": (840, "p0"),
}


def resize(lane, factor):
    return lane[0] + str(int(int(lane[1:]) * factor))


def shape_of(word, overloads):
    """The lanes and the lane type of a word of a signature."""
    if pointer := re.fullmatch(r"(p\d+|anypointer)/(.*)", word):
        lanes, lane = shape_of(pointer[2], overloads)
        return 0, f"{pointer[1].replace('anypointer', 'p0')}/{f'v{lanes}' if lanes else ''}{lane}"
    derived = re.fullmatch(r"(same|like|wide|narrow|lane|pointers|bits|part|split)(\d+)/?(.*)", word)
    if not derived:
        return CHOICES.get(word, (0, word))
    rule, base, rest = derived.groups()
    lanes, lane = shape_of(overloads[int(base)], overloads)
    if rule == "like":
        return lanes, shape_of(rest, overloads)[1]
    if rule == "part":
        return lanes // int(rest), lane
    if rule == "split":
        return lanes * int(rest), resize(lane, 1 / int(rest))
    if rule in ("wide", "narrow"):
        return lanes, resize(lane, 2 if rule == "wide" else 0.5)
    return {"same": (lanes, lane), "lane": (0, lane), "pointers": (lanes, f"p0/{lane}"),
            "bits": (lanes, "i" + lane[1:])}[rule]


def spell_fixed(word, is_typed):
    if pointer := re.fullmatch(r"p(\d+)(?:/(.*))?", word):
        space = f" addrspace({pointer[1]})"
        return f"{spell_fixed(pointer[2] or 'i8', True)}{space}*" if is_typed else f"ptr{space}"
    if vector := re.fullmatch(r"(nx)?v(\d+)(.+)", word):
        return f"<{'vscale x ' if vector[1] else ''}{vector[2]} x {spell_fixed(vector[3], is_typed)}>"
    return FIXED.get(word, word)


def spell(word, overloads, is_typed):
    lanes, lane = shape_of(word, overloads)
    return f"<{lanes} x {spell_fixed(lane, is_typed)}>" if lanes else spell_fixed(lane, is_typed)


def argument(place, spelt, attributes):
    if spelt == "metadata":
        return 'metadata !"ugt"'  # a predicate of both icmp and fcmp
    if spelt == "token":
        return "token none"
    if f" {place}:immarg" not in attributes:
        return f"{spelt} %p{place}"
    bounds = re.search(rf" {place}:range(?:set)?=(-?\d+)", attributes)
    return f"{spelt} {bounds[1] if bounds else 'zeroinitializer'}"


def case(number, name, form, is_typed=False):
    """One line that declares an intrinsic, without suffixes, and calls it."""
    results, params = (side.split() for side in form.signature.split(":"))
    overloads = [word for word in results + params if word.startswith(("any", "pointers"))]
    results, params = ([spell(word, overloads, is_typed) for word in side] for side in (results, params))
    result = results[0] if len(results) == 1 else "{" + ", ".join(results) + "}"
    given = list(enumerate((param for param in params if param != "..."), 1))
    own = ", ".join(f"{spelt} %p{place}" for place, spelt in given
                    if spelt not in ("metadata", "token", "x86_amx"))
    tiles = "".join(f"%p{place} = bitcast <256 x i32> undef to x86_amx "
                    for place, spelt in given if spelt == "x86_amx")
    arguments = ", ".join(argument(place, spelt, form.attributes) for place, spelt in given)
    listed = ", ".join(params)
    return (f"declare {result} @llvm.{name}({listed}) define void @f{number}({own}) {{ "
            f"{tiles}call {result} ({listed}) @llvm.{name}({arguments}) ret void }}\n")


def older_forms(table, release):
    """The forms of the release before whose name or number of parameters has changed."""
    for name, form in table[release - 1].items():
        current = table[release].get(name)
        is_unchanged = current and current.signature.count(" ") == form.signature.count(" ")
        if not is_unchanged and not OLDER_LEFT_OUT.match(name):
            yield name, form


def run(command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True)


def comparable_lines(text, release):
    """The older releases declare a name of three letters later than others if it has no suffix."""
    if release >= FIRST_PRINTED_EXACTLY:
        return text.splitlines(True)
    groups = dict(re.findall(r"(?m)^attributes (#\d+) = (.*)", text))
    lines = re.sub(r"(?m)^(attributes|; Function Attrs).*\n", "", text)
    return sorted(re.sub(r"#\d+", lambda number: groups[number[0]], lines).splitlines(True))


def disagreements(llvet, release, cases):
    opt = [f"opt-{release}", "-S"]
    found = run([llvet, "check", f"--llvm={release}", "--format=short", "--max-errors=0", "-"], "".join(cases))
    refused = {int(line) - 1: message
               for line, message in re.findall(r"(?m)^<stdin>:(\d+):\d+: error: (.*)", found.stdout)}
    for index, message in refused.items():
        if run(opt, cases[index]).returncode == 0:
            yield f"only llvet refuses: {message}"
    passed = "".join(text for index, text in enumerate(cases) if index not in refused)
    theirs = run(opt, passed)
    if theirs.returncode:
        yield f"only LLVM refuses:\n{theirs.stderr}"
    elif not FIRST_WITH_MEMORY <= release < FIRST_PRINTED_EXACTLY:
        ours = run([llvet, "print", f"--llvm={release}", "-"], passed).stdout
        expected, ours = (comparable_lines(text, release) for text in (theirs.stdout, ours))
        if ours != expected:
            yield "".join(difflib.unified_diff(expected, ours, n=0))


def main():
    failed = False
    table = read_table()
    for release in map(int, sys.argv[2:]):
        if not shutil.which(f"opt-{release}"):
            print(f"skipped: the intrinsics of LLVM {release}, because there is no opt-{release}")
            continue
        # The oldest releases have no `immarg` to say which arguments must be literals.
        hints = table[max(release, FIRST_WITH_IMMARG)]
        cases = [case(number, name, form._replace(attributes=hints.get(name, form).attributes), release <= LAST_TYPED)
                 for number, (name, form) in enumerate(table[release].items())
                 if not LEFT_OUT.match(name) and (name, release) not in ACCIDENTS]
        found = list(disagreements(sys.argv[1], release, cases))
        if release >= FIRST_UPGRADED_EXACTLY:
            older = [case(number, *named) for number, named in enumerate(older_forms(table, release))]
            found += disagreements(sys.argv[1], release, older)
            cases += older
        print(*found, f"LLVM {release}: {len(cases)} intrinsics, {len(found)} disagreements", sep="\n")
        failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
