"""Modules in which the work of -Wall would grow faster than their size, if it did not take care.

SHAPES maps a name to a size and to a function that writes the module at any size.
"""
from collections.abc import Callable, Iterable


def function(*parts: Iterable[str]) -> str:
    body = "\n".join(line for part in parts for line in part)
    return (f"define void @f(i1 %c, ptr captures(none) %p) {{\nentry:\n{body}\n}}\n"
            "@g = global ptr null\ndeclare void @h(ptr)\ndeclare i32 @printf(ptr, ...)\n")


def slots(count: int) -> Iterable[str]:
    return (f"%s{i} = alloca i32 store i32 0, ptr %s{i}" for i in range(count))


def early_exits(count: int) -> str:
    steps = (f"b{i}: store i32 1, ptr %s{i} br i1 %c, label %b{i + 1}, label %b{count}" for i in range(count))
    return function(slots(count), ["br label %b0"], steps, [f"b{count}: ret void"])


def nested_loops(count: int) -> str:
    heads = (f"h{i}: store i32 1, ptr %s{i} br label %h{i + 1}" for i in range(count))
    tails = (f"t{i + 1}: br i1 %c, label %h{i}, label %t{i}" for i in reversed(range(count)))
    return function(slots(count), ["br label %h0"], heads, [f"h{count}: br label %t{count}"], tails, ["t0: ret void"])


def loops_in_a_row(count: int) -> str:
    loops = (f"b{i}: store i32 1, ptr %s{i} br i1 %c, label %b{i}, label %b{i + 1}" for i in range(count))
    return function(slots(count), ["br label %b0"], loops, [f"b{count}: ret void"])


def bucket_chain(count: int) -> str:
    """A value that moves one slot further on each turn."""
    moves = (f"%v{i} = load i32, ptr %s{i - 1} store i32 %v{i}, ptr %s{i}" for i in range(count - 1, 0, -1))
    return function(slots(count), ["br label %loop loop:"], moves, ["store i32 1, ptr %s0 br label %loop"])


def slots_that_hold_slots(count: int) -> str:
    links = (f"%s{i + 1} = alloca ptr store ptr %s{i}, ptr %s{i + 1}" for i in range(count))
    return function(["%s0 = alloca ptr"], links, [f"call void @h(ptr %s{count}) ret void"])


def kept_pointers(count: int) -> str:
    stores = (f"store ptr %p, ptr @k{i}" for i in range(count))
    variables = "".join(f"@k{i} = global ptr null\n" for i in range(count))
    return function(stores, ["call void @h(ptr null) ret void"]) + variables


def doubling_calls(count: int) -> str:
    call = "call void @c{0}(ptr %p) %q = getelementptr i8, ptr %p, i64 1 call void @c{0}(ptr %q)"
    callers = (f"define void @c{i + 1}(ptr %p) {{ {call.format(i)} ret void }}\n" for i in range(count))
    return "define void @c0(ptr %p) { store i8 0, ptr %p ret void }\n" + "".join(callers)


def long_format(count: int) -> str:
    calls = ("call i32 (ptr, ...) @printf(ptr @format)" for _ in range(count))
    return function(calls, ["ret void"]) + f'@format = constant [{count + 1} x i8] c"{"x" * count}\\00"\n'


def wide_struct(count: int) -> str:
    fields = (f"%f{i} = getelementptr %wide, ptr %p, i32 0, i32 {i}" for i in range(count))
    return f"%wide = type {{ {', '.join(['i8'] * count)} }}\n" + function(fields, ["ret void"])


SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "slots and early exits": (60_000, early_exits),
    "slots in nested loops": (60_000, nested_loops),
    "slots in a row of loops": (60_000, loops_in_a_row),
    "a value passed along slots": (60_000, bucket_chain),
    "slots that hold slots": (60_000, slots_that_hold_slots),
    "a pointer kept in globals": (60_000, kept_pointers),
    "doubling calls": (60_000, doubling_calls),
    "a long format": (60_000, long_format),
    "fields of a wide struct": (60_000, wide_struct),
}
