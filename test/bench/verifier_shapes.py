"""Modules in which the verifier's work would grow faster than their size, if it did not take care.

SHAPES maps a name to a size and to a function that writes the module at any size. Those with
"errors" in their name are invalid.
"""
from collections.abc import Callable, Iterable

TOKEN = "call token @llvm.experimental.convergence."
PERSONALITY = "personality ptr @__CxxFrameHandler3"


def function(lines: Iterable[str], header: str = "") -> str:
    body = "\n".join(lines)
    return (f"define void @f(i1 %c, i32 %x, ptr %p) {header} {{\n{body}\n}}\n"
            "declare void @h() convergent\ndeclare i32 @__CxxFrameHandler3(...)\n")


def under(token: str) -> str:
    return f'[ "convergencectrl"(token {token}) ]'


def nested_loops(count: int) -> str:
    return function([
        f"%t0 = {TOKEN}entry()", "br label %h0",
        *(f"h{i}: %t{i + 1} = {TOKEN}loop() {under(f'%t{i}')} br label %h{i + 1}" for i in range(count)),
        f"h{count}: br label %l{count}",
        *(f"l{i + 1}: br i1 %c, label %h{i}, label %l{i}" for i in reversed(range(count))),
        "l0: ret void"], "convergent")


def branches_below_regions(count: int) -> str:
    return function([
        *(f"%t{i} = {TOKEN}anchor()" for i in range(count)),
        "switch i32 %x, label %b0 [", *(f"i32 {i}, label %b{i}" for i in range(count)), "]",
        *(f"b{i}: call void @h() {under('%t0')} ret void" for i in range(count))])


def loops_entered_aside(count: int) -> str:
    return function([
        f"%t = {TOKEN}anchor()", f"call void @h() {under('%t')}",
        "switch i32 %x, label %h0 [", *(f"i32 {i}, label %s{i}" for i in range(count)), "]",
        *(f"s{i}: br label %h{count}" for i in range(count)),
        *(f"h{i}: br label %h{i + 1}" for i in range(count)), f"h{count}: br label %l{count}",
        *(f"l{i + 1}: br i1 %c, label %h{i}, label %l{i}" for i in reversed(range(count))), "l0: ret void"])


def nested_funclets(count: int) -> str:
    def invoke(pad: int, normal: str, unwind: str) -> str:
        return f'invoke void %p() [ "funclet"(token %p{pad}) ] to label %{normal} unwind label %{unwind}'

    return function([
        "invoke void %p() to label %end unwind label %b0", "b0: %p0 = cleanuppad within none []",
        *(f"{invoke(i, 'end', f'b{i + 1}')} b{i + 1}: %p{i + 1} = cleanuppad within %p{i} []" for i in range(count)),
        *(f"{invoke(count, f'c{i}', 'out')} c{i}:" for i in range(count)), "unreachable",
        "out: %last = cleanuppad within none []", "unreachable", "end: unreachable"], PERSONALITY)


def offsets_of_an_alloca(count: int) -> str:
    return function([
        "%a0 = alloca inalloca i8",
        *(f"%a{i + 1} = getelementptr inbounds i8, ptr %a{i}, i64 0 call void %p(ptr inalloca(i8) %a{i + 1})"
          for i in range(count)), "ret void"])


def shared_group(count: int, first: str = "") -> str:
    strings = " ".join(f'"k{i}"="v"' for i in range(count))
    return "".join(f"declare void @f{i}(i{i + 1}) #0\n" for i in range(count)) + f"attributes #0 = {{ {first} {strings} }}\n"


def tail_calls(count: int) -> str:
    calls = "".join(f"b{i}: musttail call tailcc void null() ret void\n" for i in range(count))
    return f"define tailcc void @f({', '.join(['i8 noundef'] * count)}) {{\n{calls}}}\n"


def aliases_and_flags(count: int) -> str:
    return ("@a0 = global i8 0\n" + "".join(f"@a{i + 1} = alias i8, ptr @a{i}\n" for i in range(count))
            + f"!llvm.module.flags = !{{{', '.join(f'!{i}' for i in range(count))}}}\n"
            + "".join(f'!{i} = !{{i32 1, !"k{i}", i32 1}}\n' for i in range(count)))


SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "nested convergent loops": (60_000, nested_loops),
    "branches below regions": (60_000, branches_below_regions),
    "loops entered aside": (60_000, loops_entered_aside),
    "nested funclets": (60_000, nested_funclets),
    "offsets of an alloca": (60_000, offsets_of_an_alloca),
    "a shared attribute group": (60_000, shared_group),
    "errors in a shared group": (60_000, lambda count: shared_group(count, "optnone")),
    "tail calls, many parameters": (60_000, tail_calls),
    "aliases and module flags": (60_000, aliases_and_flags),
}
