"""Inputs that are large, or whose cost would outgrow their size if llvet did not take care."""
import hashlib
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import behaviour_shapes
import command_shapes
import special_shapes
import verifier_shapes


class Shape(NamedTuple):
    size: int
    write: Callable[[int], str]
    status: int | None = 0  # None for either 0 or 1
    commands: tuple[str, ...] = ("check -Wall --max-errors=0", "print")
    second: Callable[[int], str] | None = None  # the file CHANGED, if that is no changed copy
    operands: Callable[[int, Path], list[str]] | None = None


def lines(items: Iterable[str]) -> str:
    return "".join(f"{item}\n" for item in items)


def function(body: Iterable[str], header: str = "memory(argmem: readwrite)") -> str:
    return f"define void @f(i1 %c, i32 %x, ptr %p) {header} {{\n{lines(body)}}}\n"


def real_module(workloads: Path, megabytes: int) -> str:
    """A workload, with its functions repeated under new names."""
    text = (workloads / "c-O3.ll").read_text()
    bodies = "".join(re.findall(r"(?ms)^define .*?^}\n", text))
    copies = (megabytes << 20) // len(bodies)
    return text + "".join(re.sub(r"(?m)^(define .*?@)", rf"\1copy{i}.", bodies) for i in range(copies))


def chain(count: int) -> str:
    steps = (f"b{i}: %v{i + 1} = add i32 %v{i}, 1 br label %b{i + 1}" for i in range(count))
    return function(["%v0 = add i32 %x, 1 br label %b0", *steps, f"b{count}: ret void"])


def back_edges(count: int) -> str:
    steps = (f"b{i}: br i1 %c, label %b{i + 1}, label %b{i // 2}" for i in range(count))
    return function(["br label %b0", *steps, f"b{count}: ret void"])


def fan(count: int, join: str = "") -> str:
    return function(["switch i32 %x, label %b0 [", *(f"i32 {i}, label %b{i}" for i in range(count)), "]",
                     *(f"b{i}: br label %end" for i in range(count)), "end:", join, "ret void"])


def wide_phi(count: int) -> str:
    return fan(count, "%q = phi ptr " + ", ".join(f"[ %p, %b{i} ]" for i in range(count)) + " store i8 0, ptr %q")


def deep_metadata(count: int) -> str:
    return lines(["!n = !{!0}", *(f"!{i} = !{{!{i + 1}}}" for i in range(count)), f"!{count} = !{{}}"])


def doubling_structs(count: int) -> str:
    types = (f"%s{i + 1} = type {{ %s{i}, %s{i} }}" for i in range(count))
    return lines(["%s0 = type { i8 }", *types, f"@g = global %s{count} zeroinitializer"])


def doubling_aliases(count: int) -> str:
    types = (f"%t{i + 1} = type [1 x {{ %t{i}, %t{i} }}]" for i in range(count))
    return lines(["%t0 = type i8", *types, f"@g = external global %t{count}"])


def many_errors(count: int) -> str:
    faults = (f"%v{i} = add i32 %w{i}, 1" if i % 2 else f"%v{i} = add i32 1 2" for i in range(count))
    return function([*faults, "ret void"])


def long_line(count: int) -> str:
    return f"@g = global [{count} x i32] [" + ", ".join(f"i32 {i % 9973}" for i in range(count)) + "]"


def file_wide_comments(count: int) -> str:
    stores = ["store i8 0, ptr @g ; llvet: ignore-file[mem-body-write]"] * count
    return "@g = global i32 0\n" + function([*stores, "ret void"], "memory(none)")


def inline_chain(count: int) -> str:
    first = 10
    body = (f"%v{i} = add i32 %x, 1, !dbg !{first + i}" for i in range(count))
    return function([*body, "ret void"], "!dbg !4") + lines([
        "!llvm.dbg.cu = !{!0}", "!llvm.module.flags = !{!2}",
        "!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)",
        '!1 = !DIFile(filename: "a.c", directory: "/")', '!2 = !{i32 2, !"Debug Info Version", i32 3}',
        "!3 = !DISubroutineType(types: !{})",
        '!4 = distinct !DISubprogram(name: "f", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)',
        f"!{first} = !DILocation(line: 1, scope: !4)",
        *(f"!{i + 1} = distinct !DILocation(line: 1, scope: !4, inlinedAt: !{i})" for i in range(first, first + count))])


def many_groups(count: int) -> str:
    return lines(["declare void @f() " + " ".join(f"#{i}" for i in range(count)),
                  *(f'attributes #{i} = {{ "k{i}"="{i}" }}' for i in range(count))])


def shared_scope_list(count: int) -> str:
    scopes = range(4, 4 + count)
    body = ["%d = call ptr @llvm.noalias.decl.p0.p0.i64(ptr null, i64 0, metadata !0)",
            *["store i32 0, ptr %p, !noalias !3"] * count, "ret void"]
    return function(body, "") + lines([
        "declare ptr @llvm.noalias.decl.p0.p0.i64(ptr, i64, metadata)",
        "!0 = !{!1}", "!1 = distinct !{!1, !2}", "!2 = distinct !{!2}",
        "!3 = !{" + ", ".join(f"!{i}" for i in scopes) + "}", *(f"!{i} = distinct !{{!{i}, !2}}" for i in scopes)])


def similar_long_names(count: int) -> str:
    def name(number: int) -> str:
        return "@_ZN5llvet7example25a_long_and_shared_prefix_of_names17h" + hashlib.sha256(b"%d" % number).hexdigest()[:16]

    return lines(f"define void {name(i)}() {{ call void {name(-i - 1)}() ret void }}" for i in range(count))


def type_chain(count: int) -> str:
    stores = (f"store i32 0, ptr %p, !tbaa !{2 * i + 2}" for i in range(count))
    nodes = (f'!{2 * i + 1} = !{{!"t{i}", !{max(2 * i - 1, 0)}, i64 0}}\n!{2 * i + 2} = !{{!{2 * i + 1}, !{2 * i + 1}, i64 0}}'
             for i in range(count))
    return function([*stores, "ret void"]) + lines(['!0 = !{!"root"}', *nodes])


def unclosed_comments(count: int) -> str:
    return function([*(f"%v{i} = add i32 %x 1 /*" for i in range(count)), "ret void"])


def fix_shapes() -> dict[str, Shape]:
    def shape(write: Callable[[int], str], flags: str = "") -> Shape:
        return Shape(20_000, write, 1, (f"check --fix --diff{flags}",))

    def fields(count: int) -> str:
        nodes = (f"!{i + 1} = !DILocation(line: {i}, scope: !0, atomGroup: 1)" for i in range(count))
        return lines([" " * 40 * count, *nodes, "!0 = distinct !DISubprogram()"])

    def pairs(count: int) -> list[str]:
        return [f"@a{i} = global ptr 0 @b{i} = global half 1e9" for i in range(count)]

    def uses(count: int) -> str:
        return function([*(f"%v{i} = add int 1, 1\nstore i64 %v{i}, ptr null\nstore i8 0, ptr 0" for i in range(count)), "ret void"])

    return {
        "fixes after many blanks": shape(fields, " --llvm=19"),
        "fixes, one unsafe": shape(lambda count: lines(["@x = global half 1e9", *(f"@g{i} = global ptr 0" for i in range(count))])),
        "fixes, half unsafe": shape(lambda count: lines(pairs(count))),
        "fixes, the same on one line": shape(lambda count: " ".join(pairs(count))),
        "fixes that break a use": shape(uses),
        "fixes in one list": shape(lambda count: "%t = type {" + "int, i8[2], ptr*, " * count + "i1}"),
    }


# Each takes the input as its last operand. CHANGED stands for a changed copy, and the server reads a session with the input.
# With BITCODE the input is converted first, and the command is left out if that fails. SESSION is the input as the server's messages.
MODULE_COMMANDS = (
    "check -Wall --max-errors=0", "check --format=sarif", "check --write-baseline=-", "check --fix --diff", "diff CHANGED",
    "diff --format=json CHANGED", "diff --format=sarif CHANGED", "cfg", "probes CHANGED", "fmt", "releases", "server", "print --to=16",
    "print --to=7", "print --function=f", "print --strip-debug", "print --fragment", "print --bitcode", "print BITCODE", "roundtrip")


def shapes_of_commands() -> dict[str, Shape]:
    groups = ((command_shapes.MODULES, MODULE_COMMANDS), (command_shapes.LIT_TESTS, ("check --lit", "fmt --lit")),
              (command_shapes.LOGS, ("passes", "passes --diff --probes", "passes --format=sarif")))
    return {name: Shape(20_000, write, None, commands) for writers, commands in groups for name, write in writers.items()}


def all_shapes(workloads: Path) -> dict[str, Shape]:
    usual = Shape._field_defaults["commands"]
    return {
        "real module, 100 MB": Shape(100, lambda megabytes: real_module(workloads, megabytes)),
        "chain of 300,000 blocks": Shape(300_000, chain),
        "the same with back edges": Shape(300_000, back_edges),
        "switch of 300,000": Shape(300_000, fan),
        "phi of 300,000": Shape(300_000, wide_phi),
        "metadata 300,000 deep": Shape(300_000, deep_metadata),
        "100,000 doubling structs": Shape(100_000, doubling_structs),
        "1,000 doubling aliases": Shape(1000, doubling_aliases, 1, ("print",)),
        "a million globals": Shape(1_000_000, lambda count: lines(f"@g{i} = global i32 {i}" for i in range(count))),
        "100,000 errors": Shape(100_000, many_errors, 1),
        "a line of 30 MB": Shape(3_000_000, long_line),
        "100,000 file-wide comments": Shape(100_000, file_wide_comments),
        "inline chain of 100,000": Shape(100_000, inline_chain, 0, (*usual, "probes")),
        "100,000 attribute groups": Shape(100_000, many_groups),
        "list of 100,000 scopes": Shape(100_000, shared_scope_list, 0, (*usual, "print --lower-provenance")),
        "20,000 similar long names": Shape(20_000, similar_long_names, 1, (*usual, "check")),
        "chain of 100,000 TBAA types": Shape(100_000, type_chain),
        "100,000 unclosed comments": Shape(100_000, unclosed_comments, 1),
        **fix_shapes(),
        **shapes_of_commands(),
        **{name: Shape(20_000, write, None, commands, special_shapes.SECONDS.get(name), special_shapes.OPERANDS.get(name))
           for name, (write, commands) in special_shapes.SHAPES.items()},
        **{name: Shape(size, write, int("errors" in name)) for name, (size, write) in (verifier_shapes.SHAPES | behaviour_shapes.SHAPES).items()},
    }
