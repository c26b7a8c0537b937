"""plant_interfaces.py LLVET FOLDER: as plant.py, for the rules about the C library's prototypes, the C ABI,
the target, coroutines and debug info. Each fault is planted in every module that has a place for it.
"""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import plant
import subjects

LEAST_SHARE = 0.9
# What clang writes for a small struct or a complex number, and the type that a front end might write instead.
UNPACKED = {"div": ("i64", "{ i32, i32 }"), "cexpf": ("<2 x float>", "{ float, float }")}


def retype_result(text: str, name: str, old: str, new: str, convert: str) -> str:
    """Changes the declaration and each call. `convert` makes the old value, {0}, from the new one, {0}.new."""
    def call(match: re.Match[str]) -> str:
        value = f"%planted{match[1][1:]}"
        return f"  {value}.new = call {new} {match[2]}\n  {match[1]} = {convert.format(value)}"

    text = re.sub(rf"(?m)^declare .*{re.escape(old)} (@{name}\(.*\)).*", rf"declare {new} \1", text)
    return re.sub(rf"(?m)^  (%\S+) = (?:tail )?call .*{re.escape(old)} (@{name}\(.*\))(?: #\d+)?(?:, !.*)?$", call, text)


def cut_pointer_result(text: str) -> Iterator[str]:
    for name in re.findall(r"(?m)^declare .*ptr @([a-z]+)\(", text):
        yield retype_result(text, name, "ptr", "i32", "inttoptr i32 {0}.new to ptr")


def take_double_as_float(text: str) -> Iterator[str]:
    for name in re.findall(r"(?m)^declare .*double @([a-z]+)\(", text):
        yield retype_result(text, name, "double", "float", "fpext float {0}.new to double")


def drop_ellipsis(text: str) -> Iterator[str]:
    for call in re.finditer(r"call i32 (\([^()]*\.\.\.\) )@\w*printf\(.*double", text):
        yield text[:call.start(1)] + text[call.end(1):]


def unpack_struct_result(text: str) -> Iterator[str]:
    for name, (old, new) in UNPACKED.items():
        if f"@{name}(" in text:
            changed = retype_result(text, name, old, new, f"load {old}, ptr @planted")
            yield re.sub(r"(?m)^  (%planted\S+\.new) = .*", rf"\g<0>\n  store {new} \1, ptr @planted", changed) + "@planted = global i64 0\n"


def make_main_void(text: str) -> Iterator[str]:
    if main := re.search(r"(?ms)^define [^\n]*i32 @main\(.*?^}", text):
        body = re.sub(r"ret i32 [^,\n]*", "ret void", re.sub(r"^define .*?@main", "define void @main", main[0]))
        yield text.replace(main[0], body)


def misspell_triple(text: str) -> Iterator[str]:
    yield text.replace('triple = "x86_64', 'triple = "x86-64')


def shrink_pointers(text: str) -> Iterator[str]:
    yield text.replace('datalayout = "e-', 'datalayout = "e-p:32:32-')


def call_gpu_intrinsic(text: str) -> Iterator[str]:
    yield re.sub(r"(?m)^define .*@main\(.*\n", r"\g<0>  %planted = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()\n", text)


def drop_presplit(text: str) -> Iterator[str]:
    yield text.replace("presplitcoroutine ", "")


def drop_declaration(text: str) -> Iterator[str]:
    types = set(re.findall(r"(?m)^(!\d+) = .*DICompositeType.*identifier:", text))
    defined = set(re.findall(r"(?m)^define .*!dbg (!\d+)", text))
    methods = re.finditer(r"(?m)^(!\d+) = distinct !DISubprogram.* scope: (!\d+),.*(, declaration: !\d+)", text)
    for method in [m for m in methods if m[1] in defined and m[2] in types][:plant.PER_KIND]:
        yield text[:method.start(3)] + text[method.end(3):]


FAULTS: list[tuple[Callable[[str], Iterator[str]], str]] = [
    (cut_pointer_result, "libc-prototype"),
    (take_double_as_float, "libc-prototype"),
    (drop_ellipsis, "libc-prototype"),
    (unpack_struct_result, "abi-aggregate"),
    (make_main_void, "main-signature"),
    (misspell_triple, "target-triple"),
    (shrink_pointers, "target-layout"),
    (call_gpu_intrinsic, "target-intrinsic"),
    (drop_presplit, "coro-presplit"),
    (drop_declaration, "debug-pitfall"),
]


def modules(folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    for source in [*subjects.own_sources(".c", ".cpp"), subjects.PROGRAMS / "interfaces.c"]:
        for level in subjects.LEVELS:
            yield subjects.compile_to_ir(source, level, folder, subjects.CLANG, "-g")
    before_passes = ["-std=c++20", "-Xclang", "-disable-llvm-passes"]
    yield subjects.compile_to_ir(subjects.PROGRAMS / "coroutine.cpp", "-O0", folder, subjects.CLANG, *before_passes)


def main(llvet: str, folder: Path) -> int:
    results = []
    faulty = folder / "faulty.ll"
    for module in modules(folder):
        text = module.read_text()
        own_before, theirs_before = plant.rule_counts(llvet, module), plant.lint_messages(module) or 0
        for make_fault, rule in FAULTS:
            for planted in (planted for planted in make_fault(text) if planted != text):
                faulty.write_text(planted)
                theirs = plant.lint_messages(faulty)
                # opt refuses an unknown triple, which counts as finding it. Any other refused module is not valid.
                if theirs is None and rule != "target-triple":
                    continue
                is_found = plant.rule_counts(llvet, faulty)[rule] > own_before[rule]
                results.append((make_fault.__name__, is_found, theirs is None or theirs > theirs_before))
    return plant.show_shares([make_fault.__name__ for make_fault, _ in FAULTS], results, LEAST_SHARE)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve()))
