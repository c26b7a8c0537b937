"""Control flow and exceptions. Each function adds a region that is entered at the body's end and goes on in a new block."""
from body import Body
from calls import CALLS, call_text
from constants import constant
from instructions import INSTRUCTIONS, fast_math
from ir_types import I1, I32, PTR, Type, integer, struct
from metadata import branch_weights, loop_attachment
from module import commas, join

EXCEPTION = struct(PTR, I32)


def statements(b: Body, depth: int) -> None:
    """`depth` bounds the nesting of regions."""
    for _ in b.m.times(1, 4 + depth):
        if depth and b.m.chance(0.3):
            b.m.pick(REGIONS)(b, depth - 1)
        else:
            b.perhaps_record()
            b.m.pick(INSTRUCTIONS + CALLS)(b)


def phi(b: Body, text: str, name: str, type: Type) -> None:
    """LLVM drops the flags of a phi that has an attachment, which llvet does not copy. So this has none."""
    b.lines.append(f"  {name} = phi {text}")
    b.values.append((type, name))


def merge(b: Body, arms: list[str], depth: int) -> None:
    """Fills the blocks that the last instruction jumps to, and joins them with a phi."""
    end, type, entries = b.m.name("%"), b.any_type(), []
    for arm in arms:
        with b.aside():
            b.start(arm)
            statements(b, depth)
            entries.append(f"[ {b.value(type)}, {b.block} ]")
            b.emit(f"br label {end}")
    b.start(end)
    b.m.dice.shuffle(entries)
    phi(b, join(fast_math(b.m, type), str(type), commas(*entries)), b.m.name("%"), type)


def labels(blocks: list[str]) -> str:
    return commas(*(f"label {block}" for block in blocks))


def branch(b: Body, depth: int) -> None:
    arms = [b.m.name("%"), b.m.name("%")]
    b.emit(f"br {b.typed(I1)}, {labels(arms)}", branch_weights(b.m, len(arms)))
    merge(b, arms, depth)


def switch(b: Body, depth: int) -> None:
    type, arms = integer(b.m.pick([8, 32, 128])), [b.m.name("%") for _ in b.m.times(1, 3)]
    cases = "".join(f"\n    {type} {7 * i - 7}, label {arm}" for i, arm in enumerate(arms[1:] * b.m.between(1, 2)))
    b.emit(f"switch {b.typed(type)}, label {arms[0]} [{cases}\n  ]")
    merge(b, arms, depth)


def computed_jump(b: Body, depth: int) -> None:
    arms = [b.m.name("%") for _ in b.m.times(1, 2)]
    if b.m.chance():
        b.emit(f"indirectbr ptr blockaddress({b.own.name}, {arms[0]}), [{labels(arms)}]")
    else:
        constraints = ",".join(["=r", *["!i"] * len(arms[1:])])
        b.define(I32, f'callbr i32 asm "", "{constraints}"() to label {arms[0]} [{labels(arms[1:])}]')
    merge(b, arms, depth)


def loop(b: Body, depth: int) -> None:
    """The phi refers forwards, to a value and a block."""
    head, latch, end, counter, following = (b.m.name("%") for _ in range(5))
    entry = f"[ {b.value(I32)}, {b.block} ]"
    b.emit(f"br label {head}")
    b.start(head)
    phi(b, f"i32 {entry}, [ {following}, {latch} ]", counter, I32)
    statements(b, depth)
    b.emit(f"br label {latch}")
    b.start(latch)
    b.define(I32, f"add i32 {counter}, 1", name=following)
    b.emit(f"br {b.typed(I1)}, {labels([head, end])}", loop_attachment(b.m))
    b.start(end)


def landing_pad(b: Body, depth: int, _onward: str) -> None:
    clauses = b.m.some([f"catch ptr {constant(b.m, PTR, 0)}", "catch ptr null", "filter [0 x ptr] zeroinitializer",
                        f"filter [1 x ptr] [ptr {b.m.pick(b.m.addresses)}]"], 2)
    b.define(EXCEPTION, join(f"landingpad {EXCEPTION}", "cleanup" if not clauses or b.m.chance() else "", *clauses))
    statements(b, depth)
    b.emit(b.m.pick([f"resume {b.typed(EXCEPTION)}", "unreachable"]))


def funclets(b: Body, depth: int, onward: str) -> None:
    parent = b.funclet or "none"
    if b.m.chance():
        b.funclet = b.define(None, f"cleanuppad within {parent} [{b.m.maybe('i32 1')}]")
        statements(b, depth)
        b.emit(f"cleanupret from {b.funclet} unwind to caller")
        return
    handlers = [b.m.name("%") for _ in b.m.times(1, 2)]
    dispatch = b.define(None, f"catchswitch within {parent} [{labels(handlers)}] unwind to caller")
    for handler in handlers:
        with b.aside():
            b.start(handler)
            b.funclet = b.define(None, f"catchpad within {dispatch} [{b.m.maybe('ptr null, i32 64')}]")
            statements(b, depth)
            b.emit(f"catchret from {b.funclet} to label {onward}")


def invocation(b: Body, depth: int) -> None:
    if not b.personality:
        return
    normal, unwind, end = (b.m.name("%") for _ in range(3))
    with b.aside():
        result, call = call_text(b, "invoke")
        text = f"{call} to label {normal} unwind label {unwind}"
        if result:
            b.define(result, text)
        else:
            b.emit(text)
        b.start(normal)
        statements(b, depth)
        b.emit(f"br label {end}")
    with b.aside():
        b.start(unwind)
        (funclets if "Cxx" in b.personality else landing_pad)(b, depth, end)
    b.start(end)


REGIONS = [branch, switch, computed_jump, loop, invocation, invocation]
