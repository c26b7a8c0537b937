"""Inputs in which a command would repeat work on a whole module, line, name or script for each item.

MODULES, LIT_TESTS and LOGS map a name to a function that writes the input at any size. Every command that reads
a module runs on each of MODULES.
"""
import json
from collections.abc import Callable, Iterable, Mapping

DEBUG_INFO = """!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 1, scope: !4)
!6 = !DILocalVariable(name: "x", scope: !4)
"""


def each(count: int, pattern: str, separator: str = "\n") -> str:
    """The pattern `count` times, with $ for the number and $$ for the next one."""
    return separator.join(pattern.replace("$$", str(i + 1)).replace("$", str(i)) for i in range(count))


def function(body: str, header: str = "", name: str = "f") -> str:
    return f"define void @{name}(i1 %c, i32 %x, ptr %p) {header} {{\n{body}\nret void\n}}\n"


def long_name(count: int) -> str:
    return "n" * 10 * count


def probes(count: int) -> str:
    return function(each(count, "call void @llvm.pseudoprobe(i64 1, i64 $$, i32 0, i64 -1), !dbg !5"), "!dbg !4") + DEBUG_INFO


def nested_tbaa(count: int, members: str, offset: Callable[[int], int]) -> str:
    """`members` are those of each type, with INNER for the one before it and END for four times its number."""
    types = (f'!{2 * i + 12} = !{{!"t{i}", {members.replace("INNER", f"!{2 * i + 10}").replace("END", str(4 * i + 8))}}}' for i in range(count))
    tags = (f"!{2 * i + 11} = !{{!{2 * count + 10}, !1, i64 {offset(i)}}}" for i in range(count))
    stores = "\n".join(f"store i32 0, ptr %p, !tbaa !{2 * i + 11}" for i in range(count))
    return function(stores) + "\n".join(['!0 = !{!"root"}', '!1 = !{!"int", !0, i64 0}', '!10 = !{!"t", !1, i64 0, !1, i64 4}', *types, *tags, ""])


def cyclic_tbaa(count: int, least_depth: int) -> str:
    nested = nested_tbaa(count, "!1, i64 0, INNER, i64 4", lambda i: 4 * (least_depth + i))
    return nested.replace('"t", !1, i64 0, !1', f'"t", !1, i64 0, !{2 * count + 10}')


MODULES: dict[str, Callable[[int], str]] = {
    "many functions": lambda n: each(n, "define void @f$() {\n  call void @f0()\n  ret void\n}") + "\n" + function(""),
    "functions on one line": lambda n: each(n, "define i8 @f$() { ret i8 300 }", " ") + " " + function(""),
    "warnings on one line": lambda n: f"@g = global [{n} x i8] [{each(n, 'i8 300', ', ')}]\n" + function(""),
    "warnings in one function": lambda n: function(each(n, "%v$ = add i8 300, 1")),
    "notes far along one line": lambda n: function(each(n, "store i8 0, ptr %p", " "), "memory(none)").replace("\n", " "),
    "errors on one line": lambda n: function(each(n, "%v$ = add i64 %x, 1", " ")),
    "a syntax error in each line": lambda n: function(each(n // 10, "return %x")),
    "warnings after many blanks": lambda n: function(" " * 10 * n + each(n, "%v$ = add i8 300, 1", " ") + " " * 10 * n),
    "a long function name": lambda n: function(each(n, "store i8 0, ptr %p"), "memory(none)", long_name(n)) + function(""),
    "a long parameter list": lambda n: f"define void @f({each(n, 'ptr readonly %p$', ', ')}) {{\n{each(n, 'store i8 0, ptr %p$')}\nret void\n}}\n",
    "errors at a long name": lambda n: f"declare void @{long_name(n)}({each(n, 'i8 nonnull', ', ')})\n" + function(""),
    "a long type name": lambda n: f"%{long_name(n)} = type {{}}\n"
    + function(f"%a = load %{long_name(n)}, ptr %p\n" + each(n, "%v$ = add i8 %a, 1")),
    "a long comment at a note": lambda n: function(each(n, "store i8 0, ptr %p"), f"memory(none) ; {long_name(n)}\n"),
    "many kinds of attachment": lambda n: function("fence seq_cst, " + each(n, "!k$ !0", ", ")) + "!0 = !{}\n",
    "attachments of one kind": lambda n: f"@g = global i8 0, {each(n, '!type !0', ', ')}\n!0 = !{{}}\n" + function(""),
    "many named lists": lambda n: each(n, "!n$ = !{!0}") + "\n!0 = !{}\n" + function(""),
    "calls that share a group": lambda n: function(each(n, "call void %p(i$$ 0) #0")) + "attributes #0 = { " + each(n, '"k$"="1"', " ") + " }\n",
    "lists that share a group": lambda n: function(each(n, "call void %p(ptr dereferenceable(1$) %p) #0"))
    + "attributes #0 = { memory(none) " + each(n, '"k$"', " ") + " }\n",
    "nodes that share a string": lambda n: function(each(n, "fence seq_cst, !k !0")) + f'!0 = !{{!"{long_name(n)}"}}\n',
    "bundles on one call": lambda n: function("call void %p() [" + each(n, '"b$"(i32 1)', ", ") + "]"),
    "cases with one target": lambda n: function(f"switch i32 %x, label %b [\n{each(n, 'i32 $, label %b')}\n]\nb:"),
    "equal blocks": lambda n: function(each(n, "br label %b$\nb$:\nstore i32 1, ptr %p")),
    "many struct types": lambda n: "%t0 = type { i8 }\n" + each(n, "%t$$ = type { %t$, i8 }") + "\n" + function(each(n, "%a$ = alloca %t$")),
    "many comdats and aliases": lambda n: each(n, "#c$ = comdat any\n@c$ = global i8 1, comdat\n@a$ = alias i8, ptr @c$\n").replace("#", "$")
    + function(""),
    "many block addresses": lambda n: f"@t = constant [{n} x ptr] [{each(n, 'ptr blockaddress(@f, %b$)', ', ')}]\n"
    + function("store ptr @t, ptr %p\n" + each(n, "br label %b$\nb$:")),
    "many debug records": lambda n: function(each(n, "#dbg_value(i32 $, !6, !DIExpression(), !5)"), "!dbg !4") + DEBUG_INFO,
    "loops that share hints": lambda n: function(each(n, "br label %b$, !llvm.loop !1$0\nb$:"), "!dbg !4") + DEBUG_INFO
    + each(n, "!1$0 = distinct !{!1$0, !5, !201}\n!2$1 = distinct !{!2$1, !5, !2$$1}") + f"\n!2{n}1 = !{{}}\n",
    "many probes": lambda n: probes(n),
    "ignoring comments": lambda n: function(each(n, "%v$ = add i8 300, 1 ; llvet: ignore[integer-truncated]\n; llvet: ignore[string-escape]")),
    "rules in one comment": lambda n: function(each(n, "%v$ = add i8 300, 1", " ") + f" ; llvet: ignore[{each(n, 'string-escape', ',')}]"),
    "TBAA: nested first members": lambda n: nested_tbaa(n, "INNER, i64 0, !1, i64 END", lambda i: 4 * i + 4),
    "TBAA: a chain into a cycle": lambda n: nested_tbaa(n, "!1, i64 0, INNER, i64 4", lambda i: 4 * i + 4).replace('"t", !1', '"t", !10'),
    "TBAA: into a long cycle": lambda n: cyclic_tbaa(n, 0),
    "TBAA: around a long cycle": lambda n: cyclic_tbaa(n, n),
    "TBAA: nested last members": lambda n: nested_tbaa(n, "!1, i64 0, INNER, i64 4", lambda i: 4 * i + 4),
}


def lit_test(commands: str, count: int) -> str:
    return f"{commands}\n{each(count, '@g$ = global i8 0')}\n"


LIT_TESTS: dict[str, Callable[[int], str]] = {
    "lit: many operands": lambda n: lit_test("; RUN: opt" + " %s" * n, 1),
    "lit: many seds": lambda n: lit_test(each(n, "; RUN: sed s/i8/i$$/ %s | opt"), n),
    "lit: seds that delete": lambda n: lit_test(each(n, "; RUN: sed /./d %s | opt"), n),
    "lit: sed on a long line": lambda n: "; RUN: sed 's/n/m/g;s/m.*x//' %s | opt\n; x" + long_name(n) + "\n",
    "lit: one edit, many readers": lambda n: lit_test("; RUN: sed s/i8/i9/ %s > %t\n" + each(n, "; RUN: opt %t"), n),
    "lit: splits without parts": lambda n: lit_test(each(n, "; RUN: split-file %s %t$"), n),
    "lit: many parts": lambda n: "; RUN: split-file %s %t\n" + each(n, "; RUN: opt %t/$.ll") + "\n" + each(n, ";--- $.ll\n@g = global i8 300") + "\n",
    "lit: a long directory": lambda n: lit_test(f"; RUN: cd %t/{long_name(n)}\n" + each(n, "; RUN: touch f$"), 1),
    "lit: many layouts": lambda n: lit_test(each(n, "; RUN: opt -data-layout=p$$:64:64 %s"), n),
}


def dump(unit: str, text: str, name: str = "P") -> str:
    return f"; *** IR Dump After {name} on {unit} ***\n" + "; ModuleID = 'm'\n" * (unit == "[module]") + text


def definitions(count: int, result: str = "void") -> str:
    return each(count, f"define void @f$() {{\n  ret {result}\n}}\n", "")


FUNCTION_DUMP = dump("f$", "define void @f$() {\n  unreachable\n}\n")
LOGS: dict[str, Callable[[int], str]] = {
    "log: small modules": lambda n: each(n, dump("f$", "define void @f$() {\n  ret void\n}\n"), "") + dump("[module]", definitions(1)) * n,
    "log: a broken module": lambda n: dump("[module]", definitions(n)) + dump("[module]", definitions(n, "i32 0")) + dump("f0", definitions(1)),
    "log: a module, then functions": lambda n: dump("[module]", definitions(n)) + each(n, FUNCTION_DUMP, ""),
    "log: functions, then a module": lambda n: each(n, FUNCTION_DUMP, "") + dump("[module]", definitions(n)),
    "log: a long pass name": lambda n: dump("[module]", definitions(n)) + dump("[module]", definitions(n, "i32 0"), long_name(n)),
    "log: a long triple": lambda n: dump("[module]", f'target triple = "{long_name(n)}"\n')
    + each(n, dump("f$", "define void @f$() {\n  ret void\n}\n"), ""),
    "log: lost probes": lambda n: "".join(
        dump("f", "define void @f() {\n" + each(count, "  call void @llvm.pseudoprobe(i64 1, i64 $$, i32 0, i64 -1)")
             + "\n  ret void\n}\n") for count in (n, 1)),
}


def changed(text: str) -> str:
    """The other side of a comparison, which differs in most items."""
    return text.replace("i8 300", "i8 301").replace("i8 0", "i8 1").replace('"1"', '"2"').replace("i32 1", "i32 2")


def editor_session(text: str) -> str:
    """Opens the text, and sends each kind of request: at its first name, or for all of it."""
    document = {"uri": "file:///shape.ll"}
    line, column = next((number, row.find("%p") + 1) for number, row in enumerate([*text.split("\n"), "%p"]) if "%p" in row)
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": text.count("\n") + 1, "character": 0}}
    params = {"textDocument": document, "position": {"line": line, "character": column}, "range": whole, "newName": "renamed",
              "context": {"diagnostics": [], "includeDeclaration": True}, "options": {"tabSize": 2, "insertSpaces": True}}
    abilities = {"textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
                                  "publishDiagnostics": {"relatedInformation": True}}}
    methods = ("codeAction definition references documentHighlight rename hover completion documentSymbol foldingRange "
               "formatting rangeFormatting semanticTokens/full").split()
    messages: list[dict[str, object]] = [
        {"id": 0, "method": "initialize", "params": {"capabilities": abilities}},
        {"method": "textDocument/didOpen", "params": {"textDocument": {**document, "version": 1, "text": text}}},
        *({"id": method, "method": f"textDocument/{method}", "params": params} for method in methods),
        {"id": 1, "method": "shutdown"}, {"method": "exit"}]
    return framed(messages)


def framed(messages: Iterable[Mapping[str, object]]) -> str:
    bodies = (json.dumps({"jsonrpc": "2.0", **message}) for message in messages)
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
