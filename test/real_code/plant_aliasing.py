"""plant_aliasing.py LLVET FOLDER COUNT: plant.py for the rules about aliasing, the heap and memory effects.

False metadata is planted on pairs of accesses that touched the same address in a run of the program,
however their pointers were computed. It fails if llvet finds under 70%.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import plant
import subjects
from plant import CALL, NAME, Edits, Function, Subject

LEAST_SHARE = 0.7
SIZES = {"i8": 1, "i16": 2, "i32": 4, "i64": 8, "ptr": 8, "float": 4, "double": 8}
ACCESS = re.compile(rf"  (?:{NAME} = )?(load|store) ({'|'.join(SIZES)})\b(?:[^,(]*|[^,(]*\(.*\)), ptr ([%@g].*), align \d+")
POINTER = rf"ptr(?: align \d+| [a-z_]+(?:\((?:[^()]|\([^()]*\))*\))?)* ({NAME})"
# For each load, it finds the store that it always read from, and counts how often a later store changed
# what it had read. Both must be in the same call of the function as the load.
TRACER = """#include <stdio.h>
#include <string.h>
enum { LINES = 1 << 20, CELLS = 1 << 20 };
static struct { void *address; long call; int store, load; } cells[CELLS];
static struct { int source; long changes; } loads[LINES];
static long calls;
static char old[8];
long trace_call(void) { return ++calls; }
static long cell(void *address, long call) {
    long at = (unsigned long)address % CELLS;
    if (cells[at].address != address || cells[at].call != call)
        cells[at].address = address, cells[at].call = call, cells[at].store = cells[at].load = -1;
    return at;
}
void trace_load(long call, int line, void *address, int size) {
    long at = cell(address, call);
    cells[at].load = line;
    loads[line].source = !loads[line].source || loads[line].source == cells[at].store ? cells[at].store : -1;
}
void trace_store(long call, int line, void *address, int size) { memcpy(old, address, size); }
void trace_stored(long call, int line, void *address, int size) {
    long at = cell(address, call);
    if (cells[at].load >= 0 && memcmp(old, address, size)) loads[cells[at].load].changes++, cells[at].load = -1;
    cells[at].store = line;
}
__attribute__((destructor)) static void show(void) {
    for (int i = 0; i < LINES; i++)
        if (loads[i].source) fprintf(stderr, "%d %d %ld\\n", i, loads[i].source, loads[i].changes);
}"""


@cache
def traced_loads(s: Subject) -> list[list[int]]:
    """For each load that ran: its line, the line of its store or -1, and its number of changes."""
    lines = dict(enumerate(s.lines))
    for _, i, access in s.ran(ACCESS):
        arguments = f"(i64 %traced.call, i32 {i}, ptr {access[3]}, i32 {SIZES[access[2]]})"
        after = f"\n  call void @trace_stored{arguments}" if access[1] == "store" else ""
        lines[i] = f"  call void @trace_{access[1]}{arguments}\n{lines[i]}{after}"
    for function in s.functions.values():
        lines[function.body[0]] = f"  %traced.call = call i64 @trace_call()\n{lines[function.body[0]]}"
    hooks = [f"declare void @trace_{name}(i64, i32, ptr, i32)" for name in ("load", "store", "stored")]
    (s.folder / "traced.ll").write_text("\n".join([*lines.values(), *hooks, "declare i64 @trace_call()"]))
    (s.folder / "tracer.c").write_text(TRACER)
    tracer = subjects.make(s.folder / "tracer.o", [subjects.CLANG, "-c", "tracer.c"])
    build: list[str | Path] = [subjects.CLANG, "-w", "traced.ll", tracer, "-lstdc++", "-lm", "-o", "traced"]
    subprocess.run(build, check=True, cwd=s.folder)
    said = subprocess.run([s.folder / "traced"], capture_output=True, check=True)
    return [list(map(int, line.split())) for line in said.stderr.splitlines()]


def attach(line: str, kind: str, node: str) -> str:
    return re.sub(rf", !{kind} !\d+", "", line) + f", !{kind} {node}"


def appended(s: Subject, text: str) -> Edits:
    return {len(s.lines) - 1: f"{s.lines[-1]}\n{text}\n"}


def tag_other_type(s: Subject) -> Iterator[Edits]:
    nodes = appended(s, '!90000 = !{!"root"}\n!90001 = !{!"a", !90000, i64 0}\n!90002 = !{!"b", !90000, i64 0}')
    for load, store, _ in traced_loads(s):
        if store > 0:
            yield {store: attach(s.lines[store], "tbaa", "!{!90001, !90001, i64 0}"),
                   load: attach(s.lines[load], "tbaa", "!{!90002, !90002, i64 0}"), **nodes}


def separate_scopes(s: Subject) -> Iterator[Edits]:
    nodes = appended(s, "!90000 = distinct !{!90000}\n!90001 = distinct !{!90001, !90000}")
    for load, store, _ in traced_loads(s):
        if store > 0:
            yield {store: attach(s.lines[store], "noalias", "!{!90001}"),
                   load: attach(s.lines[load], "alias.scope", "!{!90001}"), **nodes}


def mark_invariant(s: Subject) -> Iterator[Edits]:
    for load, _, changes in traced_loads(s):
        if changes == s.counts[load]:
            yield {load: attach(s.lines[load], "invariant.load", "!{}")}


def parameter_of(s: Subject, function: Function, name: str) -> str | None:
    """The parameter that a pointer is, or that is the only thing stored in the slot that it is loaded from."""
    if name in function.definitions:
        load = re.search(rf" = load ptr, ptr ({NAME}),", s.lines[function.definitions[name]])
        if not load or load[1] not in function.definitions:
            return None
        others = [s.lines[i] for i in s.uses(function, load[1]) if " = load " not in s.lines[i]]
        store = re.match(rf"  store ptr ({NAME}), ptr {re.escape(load[1])},", others[0]) if len(others) == 1 else None
        name = store[1] if store else ""
    return name if name in re.findall(POINTER, s.lines[function.head]) else None


def parameter_accesses(s: Subject) -> Iterator[tuple[Function, str, re.Match[str]]]:
    """Those that ran at least once for each call."""
    for function, i, access in s.ran(ACCESS):
        parameter = parameter_of(s, function, access[3])
        if parameter and s.counts[i] >= s.counts[function.body[0]] and "byval" not in s.lines[function.head]:
            yield function, parameter, access


def pass_written_global(s: Subject) -> Iterator[Edits]:
    """As a noalias argument, which the callee accesses, while it also stores to that global."""
    for function, parameter, access in parameter_accesses(s):
        position = re.findall(POINTER, s.lines[function.head]).index(parameter)
        written = {store[3] for other, i, store in s.ran(ACCESS)
                   if other is function and store[1] == "store" and store[3] in s.globals
                   and SIZES[store[2]] >= SIZES[access[2]] and s.counts[i] >= s.counts[function.body[0]]}
        for _, i, call in s.ran(CALL):
            pointers = list(re.finditer(POINTER, s.lines[i][call.end():]))
            if call[1] == function.name and len(pointers) == len(re.findall(POINTER, s.lines[function.head])):
                start, end = (call.end() + at for at in pointers[position].span())
                yield from ({i: f"{s.lines[i][:start]}ptr noalias {name}{s.lines[i][end:]}"} for name in written)


def on_heap(s: Subject) -> Iterator[tuple[int, str, Edits]]:
    """An access to a slot, a call that frees the slot, and the edits that move the slot to the heap."""
    declared = "\n".join(line for line in ("declare ptr @malloc(i64)", "declare void @free(ptr)")
                         if not any(re.match(rf"declare .*{re.findall(NAME, line)[0]}\(", old) for old in s.lines))
    for function, i, access in s.ran(plant.ACCESS):
        home = s.object_of(function, access[3])
        if home is not None and (slot := re.match(rf"  ({NAME}) = alloca ", s.lines[home])):
            markers = {at: "" for at in s.uses(function, slot[1]) if "@llvm.lifetime" in s.lines[at]}
            yield i, f"  call void @free(ptr {slot[1]})", {
                home: f"  {slot[1]} = call ptr @malloc(i64 65536)", **markers, **appended(s, declared)}


def free_before_access(s: Subject) -> Iterator[Edits]:
    for i, free, edits in on_heap(s):
        yield {**edits, i: f"{free}\n{s.lines[i]}"}


def free_before_callee(s: Subject) -> Iterator[Edits]:
    """Of a pointer that the callee accesses. The pointer is taken to be from the heap."""
    accessed = {(function.name, re.findall(POINTER, s.lines[function.head]).index(parameter))
                for function, parameter, _ in parameter_accesses(s)}
    declared = appended(s, "" if any(re.match(r"declare .*@free\(", line) for line in s.lines) else "declare void @free(ptr)")
    for function, i, call in s.ran(CALL):
        for position, name in enumerate(re.findall(POINTER, s.lines[i][call.end():])):
            if (call[1], position) in accessed and name.startswith("%") and s.object_of(function, name) is None:
                yield {i: f"  call void @free(ptr {name})\n{s.lines[i]}", **declared}


def with_effects(head: str, effects: str) -> str:
    return re.sub(r" #\d+", f" {effects}", head, count=1)


def pass_address_as_integer(s: Subject) -> Iterator[Edits]:
    for function, parameter, _ in parameter_accesses(s):
        head = s.lines[function.head]
        calls = [i for i, line in enumerate(s.lines) if (call := CALL.match(line)) and call[1] == function.name]
        arguments = {i: re.search(rf"({re.escape(function.name)}\(.*?){POINTER}", s.lines[i]) for i in calls}
        if len(re.findall(POINTER, head)) != 1 or not all(arguments.values()):
            continue
        edits = {i: re.sub(re.escape(parameter) + r"(?![\w.])", "%pointer", s.lines[i]) for i in s.uses(function, parameter)}
        first = function.body[0]
        edits[first] = f"  %pointer = inttoptr i64 {parameter} to ptr\n{edits.get(first, s.lines[first])}"
        edits[function.head] = with_effects(re.sub(POINTER, r"i64 \1", head), "memory(argmem: readwrite)")
        for i, argument in arguments.items():
            if argument:
                call = s.lines[i].replace(argument[0], f"{argument[1]}i64 %address.{i}")
                edits[i] = f"  %address.{i} = ptrtoint ptr {argument[2]} to i64\n{call}"
        yield edits


def narrow_only_store(s: Subject) -> Iterator[Edits]:
    for edits in plant.drop_only_store(s):
        for i in edits:
            if store := re.match(rf"  store (?:i32|i64|ptr) .*(, ptr {NAME}), align", s.lines[i]):
                yield {i: f"  store i16 1{store[1]}"}


def mark_printer_pure(s: Subject) -> Iterator[Edits]:
    for function, _, call in s.ran(CALL):
        if call[1] in ("@printf", "@puts", "@putchar"):
            yield {function.head: with_effects(s.lines[function.head], "memory(read)")}


def mark_readonly(s: Subject) -> Iterator[Edits]:
    for function, parameter, access in parameter_accesses(s):
        if access[1] == "store":
            head = re.sub(POINTER, lambda m: f"ptr readonly {m[1]}" if m[1] == parameter else m[0], s.lines[function.head])
            yield {function.head: head}


FAULTS: plant.Faults = [
    (pass_written_global, "ub-noalias"),
    (tag_other_type, "ub-alias-metadata"),
    (separate_scopes, "ub-alias-metadata"),
    (mark_invariant, "ub-invariant"),
    (free_before_access, "ub-freed"),
    (free_before_callee, "ub-freed"),
    (pass_address_as_integer, "mem-argmem-no-pointer"),
    (narrow_only_store, "ub-uninitialized"),
    (mark_printer_pure, "mem-call-write"),
    (mark_readonly, "mem-param-write"),
]

if __name__ == "__main__":
    sys.exit(plant.main(sys.argv[1], Path(sys.argv[2]).resolve(), int(sys.argv[3]), FAULTS, LEAST_SHARE))
