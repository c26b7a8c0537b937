"""Inputs for particular commands: those that need a second file, options that grow with them, or a certain release.

SHAPES maps a name to a function that writes the input, and to its commands. SECONDS has the other file of a
comparison, and OPERANDS the further words of a command, which may name files that it puts into a folder.
"""
from collections.abc import Callable
from pathlib import Path

from command_shapes import DEBUG_INFO, dump, each, framed, function, long_name

PROBE = "call void @llvm.pseudoprobe(i64 1, i64 $$, i32 0, i64 -1)"
PROBE_COMMANDS = ("probes --function=*", "probes --format=json", "probes CHANGED", "cfg")
X86 = 'target triple = "x86_64-unknown-linux-gnu"\ntarget datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"\n'


def inlined_probes(count: int, outermost: int = 1) -> str:
    """Each probe is one call deeper than the one before, and shows the most calls that any does. So they are fewer than usual."""
    count, most_shown = count // 10, 100
    chain = each(count + most_shown, "!1$$0 = distinct !DILocation(line: 1, scope: !4, inlinedAt: !1$0)")
    probes = "\n".join(f"{PROBE.replace('$$', str(i + 1))}, !dbg !1{i + most_shown}0" for i in range(count))
    return (function(probes, "!dbg !4") + DEBUG_INFO + chain
            + f"\n!100 = !DILocation(line: 1, scope: !DILexicalBlockFile(scope: !4, discriminator: {186646535 + 8 * outermost}))\n")


def long_named_probes(count: int, probe: str = PROBE) -> str:
    name = long_name(count)
    return (function(each(count, probe + ", !dbg !5"), "!dbg !4", name) + DEBUG_INFO.replace("a.c", name)
            + f'!llvm.pseudo_probe_desc = !{{!9}}\n!9 = !{{i64 1, i64 1, !"{name}"}}\n')


def lattice(count: int, step: int) -> str:
    return "!n = !{!0}\n" + "".join(f"!{i} = !{{!{(i + 1) % count}, !{(i + step) % count}}}\n" for i in range(count))


def numbered_structs(count: int, step: int) -> str:
    types = "".join(f"%{i} = type {{ %{min(i + 1, count)}, %{min(i + step, count)} }}\n" for i in range(count))
    return f"{types}%{count} = type {{}}\n@g = external global %0\n"


def with_group(count: int, triple: str, attributes: str) -> str:
    flags = each(count, '!llvm.module.flags = !{!$}\n!$ = !{i32 1, !"k$", i32 1}')
    return (f'target triple = "{triple}"\n' + each(count, "define void @f$() #0 {\n  ret void\n}")
            + "\nattributes #0 = { " + attributes + " " + each(count, '"k$"', " ") + f" }}\n{flags}\n")


def features(count: int, pattern: str) -> str:
    return '"target-features"="' + each(count, pattern, ",") + '"'


def lost_beside_many(count: int) -> str:
    """The entry loses its probes, of which each has a copy that is not in a successor."""
    rest = f"switch i32 %x, label %b0 [\n{each(count, 'i32 $, label %b$')}\n]\n{each(count, 'b$: br label %end')}\nend:\n{each(count, PROBE)}"
    return "".join(dump("f", function(entry + rest)) for entry in (each(count, PROBE) + "\n", ""))


def many_documents(count: int) -> str:
    opened = ({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": f"untitled:{i}", "version": 1, "text": ""}}}
              for i in range(count))
    return framed([{"id": 0, "method": "initialize", "params": {"capabilities": {}}}, *opened, {"id": 1, "method": "shutdown"}])


def excluded_files(count: int, folder: Path) -> list[str]:
    for i in range(count):
        (folder / f"{i}.ll").touch()
    (folder / ".llvetrc").write_text(each(count, "--exclude=$.*l"))
    return [str(folder)]


SHAPES: dict[str, tuple[Callable[[int], str], tuple[str, ...]]] = {
    "probes, deeply inlined": (inlined_probes, PROBE_COMMANDS),
    "probes with long names": (long_named_probes, PROBE_COMMANDS),
    "a lattice of nodes": (lambda n: lattice(n, 1), ("diff CHANGED",)),
    "a lattice of structs": (lambda n: numbered_structs(n, 1), ("diff CHANGED",)),
    "one group against many": (lambda n: each(n, "declare void @f$() #0") + "\nattributes #0 = { " + each(n, '"k$"', " ") + " }\n",
                               ("diff CHANGED",)),
    "a shared loop node": (lambda n: function(each(n, "br label %b$, !llvm.loop !7\nb$:"), "!dbg !4") + DEBUG_INFO
                           + f"!7 = distinct !{{!7{', !5' * n}}}\n", ("diff --ignore-debug-info CHANGED", "print --to=7", "print --strip-debug")),
    "many wildcards": (lambda n: each(n, "define void @f$.x() {\n  ret void\n}"), ("print",)),
    "many known intrinsics": (lambda n: each(n, "declare void @llvm.own$.x()"), ("check",)),
    "many exclusions": (lambda n: "@g = global i8 0", ("check",)),
    "many documents": (many_documents, ("server SESSION",)),
    "many asm labels": (lambda n: function(f'callbr void asm "", "{each(n, "!i", ",")}"() to label %end [{each(n, "label %b$", ", ")}]\n'
                                           + each(n, "b$: ret void") + "\nend:"), ("print --to=14",)),
    "many asm operands": (lambda n: function(f'call void asm "", "{each(n, "*m", ",")}"({each(n, "ptr elementtype(i8) %p", ", ")})'),
                          ("print --to=11", "print --to=14")),
    "many padded parameters": (lambda n: X86 + f"declare void @f({each(n, 'ptr byval({i8, i128})', ', ')})\n"
                                               f"declare void @g({each(n, 'i128', ', ')})\n",
                               ("print --to=16",)),
    "a latch with many edges": (lambda n: function("br label %h\nh:\n"
                                                   + each(n, "store i8 0, ptr %p") + "\nstore volatile i8 0, ptr %p\n"
                                                   + f"switch i32 %x, label %end [\n{each(n, 'i32 $, label %h')}\n]\nend:"), ("print --to=7",)),
    "a shared annotation": (lambda n: function(each(n, "fence seq_cst, !annotation !0, !pcsections !0")) + "!0 = !{" + each(n, '!"a$"', ", ") + "}\n",
                            ("print --to=16",)),
    "types that share elements": (lambda n: DEBUG_INFO + "!n = !{" + each(n, "!1$0, !1$1", ", ") + "}\n" + each(
        n, "!1$0 = distinct !DICompositeType(tag: DW_TAG_array_type, baseType: !8, elements: !7)\n"
        "!1$1 = distinct !DICompositeType(tag: DW_TAG_enumeration_type, elements: !9)")
        + "\n!7 = !{" + each(n, "!DISubrange(count: $)", ", ") + '}\n!8 = !DIBasicType(name: "i")\n!9 = !{'
        + each(n, '!DIEnumerator(name: "e", value: $)', ", ") + "}\n", ("check", "print --to=7")),
    "declarations on one line": (lambda n: each(n, "declare void @f$()", " "), ("print --verbose --to=16",)),
    "shared x86 features": (lambda n: with_group(n, "x86_64", features(n, "+f$")), ("print --verbose --to=16",)),
    "shared GPU features": (lambda n: with_group(n, "amdgcn-amd-amdhsa", features(n, "+xnack")), ("print --to=24",)),
    "shared launch bounds": (lambda n: with_group(n, "nvptx64", '"nvvm.maxnreg"="1"'), ("print --to=16",)),
    "shared Arm attributes": (lambda n: with_group(n, "aarch64", "") + f'!llvm.module.flags = !{{!{n}}}\n'
                              + f'!{n} = !{{i32 8, !"branch-target-enforcement", i32 1}}\n', ("check", "print --to=16")),
    "log: probes beside many blocks": (lost_beside_many, ("passes",)),
    "log: a long function name": (lambda n: dump("f", function(each(n, "  %v$ = add i8 300, 1"), name=long_name(n))), ("passes --format=json",)),
}

SECONDS: dict[str, Callable[[int], str]] = {
    "probes, deeply inlined": lambda n: inlined_probes(n, 2),
    "probes with long names": lambda n: long_named_probes(n, PROBE.replace("i64 -1", "i64 0")),
    "a lattice of nodes": lambda n: lattice(n, 2),
    "a lattice of structs": lambda n: numbered_structs(n, 2),
    "one group against many": lambda n: each(n, 'declare void @f$() "k$"'),
}

OPERANDS: dict[str, Callable[[int, Path], list[str]]] = {
    "many wildcards": lambda n, _: each(n, "--function=*f$.*").split(),
    "many known intrinsics": lambda n, _: each(n, "--known-intrinsics=llvm.own$.*").split(),
    "many exclusions": excluded_files,
}
