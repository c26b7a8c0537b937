"""plant.py LLVET FOLDER COUNT: the share of planted faults that -Wall and `opt -passes=lint` find.

The project's programs and COUNT from csmith are run once, to count how often each instruction runs.
Then one fault at a time is planted at an instruction that did run. llvet has found it if it has one
more diagnostic of the fault's rule, and opt if it has one more message of any kind. It fails if llvet
finds under 90%.
"""

import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import subjects

LEAST_SHARE = 0.9
PER_KIND = 2  # in one module
SECONDS = 2
NAME = r"[%@][\w.]+"
ACCESS = re.compile(rf"  (?:{NAME} = )?(load|store) (?!volatile)(\S+?),? .*ptr ({NAME}), align")
CALL = re.compile(rf"  (?:{NAME} = )?(?:tail )?call [^@]*(@(?!llvm\.)[\w.]+)\(")
COUNTER = """#include <stdio.h>
static long counts[1 << 20];
void count_line(int line) { counts[line]++; }
__attribute__((destructor)) static void show(void) {
    for (int i = 0; i < 1 << 20; i++) if (counts[i]) fprintf(stderr, "%d %ld\\n", i, counts[i]);
}"""

Edits = dict[int, str]  # new text, by the index of the line that it replaces


@dataclass
class Function:
    name: str
    head: int
    body: list[int] = field(default_factory=list)
    definitions: dict[str, int] = field(default_factory=dict)


class Subject:
    """A module as lines, with how often each instruction ran."""

    def __init__(self, text: str, folder: Path) -> None:
        self.folder = folder
        self.lines = text.split("\n")
        self.counts: Counter[int] = Counter()
        self.globals: dict[str, int] = {}
        self.functions: dict[str, Function] = {}
        function = None
        for i, line in enumerate(self.lines):
            if head := re.match(r"define [^@]*(@[^(]+)\(", line):
                function = self.functions[head[1]] = Function(head[1], i)
            elif variable := re.match(rf"({NAME}) = (?:dso_local |internal )[a-z_ ]*global ", line):
                self.globals[variable[1]] = i
            elif line == "}":
                function = None
            elif function and re.match(r"  [%a-z]", line) and not re.search(" = (phi|landingpad) ", line):
                function.body.append(i)
                if result := re.match(rf"  ({NAME}) = ", line):
                    function.definitions[result[1]] = i

    def count_runs(self) -> None:
        folder = self.folder
        counted = {i for function in self.functions.values() for i in function.body}
        text = [f"  call void @count_line(i32 {i})\n{line}" if i in counted else line
                for i, line in enumerate(self.lines)]
        (folder / "counted.ll").write_text("\n".join([*text, "declare void @count_line(i32)"]))
        (folder / "counter.c").write_text(COUNTER)
        counter = subjects.make(folder / "counter.o", [subjects.CLANG, "-c", "counter.c"])
        build: list[str | Path] = [subjects.CLANG, "-w", "counted.ll", counter, "-lstdc++", "-lm"]
        subprocess.run([*build, "-o", "counted"], check=True, cwd=folder)
        said = subprocess.run([folder / "counted"], capture_output=True, timeout=SECONDS, check=True)
        self.counts = Counter(dict(map(int, line.split()) for line in said.stderr.splitlines()))

    def ran(self, pattern: re.Pattern[str] | str) -> Iterator[tuple[Function, int, re.Match[str]]]:
        for function in self.functions.values():
            for i in function.body:
                if self.counts[i] and (match := re.match(pattern, self.lines[i])):
                    yield function, i, match

    def object_of(self, function: Function, name: str) -> int | None:
        """The line of the alloca or variable that a pointer comes from by getelementptrs alone."""
        while (at := function.definitions.get(name)) is not None:
            step = re.search(rf" = getelementptr .*?, ptr ({NAME})", self.lines[at])
            if not step:
                return at if " = alloca " in self.lines[at] else None
            name = step[1]
        return self.globals.get(name)

    def accesses(self) -> Iterator[tuple[int, re.Match[str], int]]:
        for function, i, access in self.ran(ACCESS):
            if (home := self.object_of(function, access[3])) is not None:
                yield i, access, home

    def uses(self, function: Function, name: str) -> list[int]:
        mention = re.compile(re.escape(name) + r"(?![\w.]| = )")
        return [i for i in function.body if mention.search(self.lines[i])]


def shrink_alloca(s: Subject) -> Iterator[Edits]:
    narrower = {"i16": "i8", "i32": "i16", "i64": "i32", "ptr": "i32", "double": "float"}
    for _, access, home in s.accesses():
        if access[2] in narrower and " = alloca " in s.lines[home]:
            yield {home: re.sub("alloca .*, align", f"alloca {narrower[access[2]]}, align", s.lines[home])}


def raise_align(s: Subject) -> Iterator[Edits]:
    for i, _, _ in s.accesses():
        yield {i: re.sub(r", align \d+", ", align 64", s.lines[i])}


def drop_byval(s: Subject) -> Iterator[Edits]:
    for _, i, _ in s.ran(CALL):
        if "byval(" in s.lines[i]:
            yield {i: re.sub(r"byval\([^)]*\) ", "", s.lines[i], count=1)}


def move_alloca_into_loop(s: Subject) -> Iterator[Edits]:
    for function, i, alloca in s.ran(rf"  ({NAME}) = alloca "):
        uses = s.uses(function, alloca[1])
        if uses and s.counts[uses[0]] > s.counts[i]:
            # Numbered values must be in order, so it gets a name.
            moved = {at: re.sub(re.escape(alloca[1]) + r"(?![\w.])", "%moved", s.lines[at]) for at in [i, *uses]}
            yield {**moved, i: "", uses[0]: f"{moved[i]}\n{moved[uses[0]]}"}


def make_constant(s: Subject) -> Iterator[Edits]:
    for _, access, home in s.accesses():
        if access[1] == "store" and s.lines[home].startswith("@"):
            yield {home: s.lines[home].replace(" global ", " constant ", 1)}


def end_lifetime_early(s: Subject) -> Iterator[Edits]:
    for i, _, home in s.accesses():
        if slot := re.match(rf"  ({NAME}) = alloca ", s.lines[home]):
            yield {i: f"  call void @llvm.lifetime.end.p0(ptr {slot[1]})\n{s.lines[i]}"}


def drop_only_store(s: Subject) -> Iterator[Edits]:
    """Of a slot whose value is then compared, added or used as an address."""
    for function, i, store in s.ran(rf"  store .*, ptr ({NAME}), align"):
        if store[1] not in function.definitions or " = alloca " not in s.lines[function.definitions[store[1]]]:
            continue
        others = [at for at in s.uses(function, store[1]) if at != i]
        loads = [re.match(rf"  ({NAME}) = load (?!volatile)", s.lines[at]) for at in others]
        users = (at for load in loads if load for at in s.uses(function, load[1]))
        if all(loads) and any(s.counts[at] and re.search(" = (icmp|add|load) ", s.lines[at]) for at in users):
            yield {i: ""}


def mark_tail(s: Subject) -> Iterator[Edits]:
    for function, i, _ in s.ran(CALL):
        homes = [s.object_of(function, name) for name in re.findall(r"ptr[^,%]* (%[\w.]+)", s.lines[i])]
        is_plain = "tail " not in s.lines[i] and "byval(" not in s.lines[i]
        if is_plain and any(home and " = alloca " in s.lines[home] for home in homes):
            yield {i: s.lines[i].replace("call ", "tail call ", 1)}


def mark_memory_none(s: Subject) -> Iterator[Edits]:
    """On a call of a function that stored to a global as often as it was called."""
    writers = {function.name for function, i, store in s.ran(rf"  store .*, ptr ({NAME}), align")
               if store[1] in s.globals and s.counts[i] == s.counts[function.body[0]]}
    for _, i, call in s.ran(CALL):
        if call[1] in writers:
            yield {i: re.sub(r"\)( #\d+)?(, !.*)?$", ") nounwind willreturn memory(none)", s.lines[i])}


def mark_noreturn(s: Subject) -> Iterator[Edits]:
    for function, _, _ in s.ran("  ret "):
        yield {function.head: re.sub(r" (#\d+)", r" noreturn \1", s.lines[function.head], count=1)}


def zero_divisor(s: Subject) -> Iterator[Edits]:
    for _, i, division in s.ran(r"(.* = [su](?:div|rem) [^<]*, )"):
        yield {i: division[1] + "0"}


Faults = list[tuple[Callable[[Subject], Iterator[Edits]], str]]  # each with the rule that reports it

FAULTS: Faults = [
    (shrink_alloca, "ub-out-of-bounds"),
    (raise_align, "ub-misaligned"),
    (drop_byval, "ub-call-abi"),
    (move_alloca_into_loop, "stack-growth"),
    (make_constant, "ub-constant-write"),
    (end_lifetime_early, "ub-lifetime"),
    (drop_only_store, "ub-uninitialized"),
    (mark_tail, "ub-tail-call"),
    (mark_memory_none, "mem-call-write"),
    (mark_noreturn, "ub-noreturn"),
    (zero_divisor, "ub-arithmetic"),
]


def lint_messages(module: Path) -> int | None:
    """None if the module is not valid, as when an alloca has moved below one of its uses."""
    said = subprocess.run(["opt-22", "-passes=lint", "-disable-output", module], capture_output=True)
    messages = re.findall(rb"(?m)^(?:Undefined|Unusual|Pessimization)", said.stderr)
    return None if said.returncode else len(messages)


def rule_counts(llvet: str, module: Path) -> Counter[str]:
    return Counter(diagnostic.rule for diagnostic in subjects.diagnostics(llvet, module))


def plant_in(llvet: str, module: Path, folder: Path, faults: Faults) -> Iterator[tuple[str, bool, bool]]:
    """For each fault: its kind, whether llvet finds it, and whether opt does."""
    subject = Subject(module.read_text(), folder)
    try:
        subject.count_runs()
    except subprocess.TimeoutExpired:
        return
    own_before, theirs_before = rule_counts(llvet, module), lint_messages(module) or 0
    faulty = folder / "faulty.ll"
    for plant, rule in faults:
        choices = sorted({tuple(edits.items()) for edits in plant(subject)})
        for edits in map(dict, random.Random(module.name).sample(choices, min(PER_KIND, len(choices)))):
            faulty.write_text("\n".join(edits.get(i, line) for i, line in enumerate(subject.lines)))
            theirs = lint_messages(faulty)
            if theirs is None:
                continue
            is_found = rule_counts(llvet, faulty)[rule] > own_before[rule]
            if not is_found:
                print(f"{module}:{min(edits) + 1}: {plant.__name__} is not found", file=sys.stderr)
            yield plant.__name__, is_found, theirs > theirs_before


def show_shares(kinds: list[str], results: list[tuple[str, bool, bool]], least_share: float) -> int:
    """Returns the exit status."""
    print(f"{'fault':24}{'planted':>8}{'llvet':>8}{'opt':>8}")
    for kind in [*kinds, "all"]:
        rows = [result for result in results if kind in (result[0], "all")]
        print(f"{kind:24}{len(rows):8}{sum(r[1] for r in rows):8}{sum(r[2] for r in rows):8}")
    return 0 if results and sum(r[1] for r in results) >= least_share * len(results) else 1


def main(llvet: str, folder: Path, count: int, faults: Faults, least_share: float) -> int:
    results = [r for module in subjects.modules(folder, count) for r in plant_in(llvet, module, folder, faults)]
    return show_shares([plant.__name__ for plant, _ in faults], results, least_share)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve(), int(sys.argv[3]), FAULTS, LEAST_SHARE))
