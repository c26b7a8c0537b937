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


TAGS = ('!0 = !{!"root"}\n!1 = !{!"a", !0, i64 0}\n!2 = !{!"b", !0, i64 0}\n'
        "!3 = !{!1, !1, i64 0}\n!4 = !{!2, !2, i64 0}\n")


def distant_tags(count: int) -> str:
    """Each load is a whole function away from the store whose tag it contradicts."""
    stores = (f"%q{i} = load ptr, ptr @g store i8 0, ptr %q{i}, !tbaa !3" for i in range(count))
    loads = (f"br label %b{i} b{i}: %v{i} = load i8, ptr %q{i}, !tbaa !4" for i in range(count))
    return function(stores, ["call void @h(ptr null)"], loads, ["ret void"]) + TAGS


def one_address(count: int) -> str:
    accesses = (f"store i8 1, ptr %p, !tbaa !3 %v{i} = load i8, ptr %p, !tbaa !3, !invariant.load !{{}}" for i in range(count))
    return function(accesses, ["ret void"]) + TAGS


def many_scopes(count: int) -> str:
    stores = (f"store i8 0, ptr %p, !alias.scope !{{!{i + 1}}}, !noalias !{count + 1}" for i in range(count))
    scopes = "".join(f"!{i + 1} = distinct !{{!{i + 1}, !0}}\n" for i in range(count))
    return function(stores, ["ret void"]) + f"!0 = distinct !{{!0}}\n{scopes}!{count + 1} = !{{}}\n"


def freed_blocks(count: int) -> str:
    steps = (f"b{i}: %m{i} = call ptr @malloc(i64 1) %n{i} = icmp eq ptr %m{i}, null br i1 %n{i}, label %b{count}, label %f{i} "
             f"f{i}: store i8 0, ptr %m{i} call void @free(ptr %m{i}) br label %b{i + 1}" for i in range(count))
    return function(["br label %b0"], steps, [f"b{count}: ret void"]) + "declare ptr @malloc(i64)\ndeclare void @free(ptr)\n"


def replayed_loops(count: int) -> str:
    callee = ("define void @fill(ptr noalias %a, ptr %b) { e: br label %l l: %i = phi i64 [0, %e], [%j, %l] "
              "%at = getelementptr i8, ptr %a, i64 %i store i8 0, ptr %at %j = add i64 %i, 1 br label %l }\n")
    calls = (f"b{i}: br i1 %c, label %c{i}, label %b{i + 1} c{i}: call void @fill(ptr %p, ptr %p) ret void" for i in range(count))
    return function(["br label %b0"], calls, [f"b{count}: ret void"]) + callee


def long_origins(count: int) -> str:
    steps = (f"%q{i + 1} = select i1 %c, ptr %q{i}, ptr %r store i8 0, ptr %q{i + 1}" for i in range(count))
    return function(["%q0 = load ptr, ptr @g %r = getelementptr i8, ptr %p, i64 1"], steps, ["ret void"]).replace("captures(none)", "readonly", 1)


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
    "aliasing: distant tags": (60_000, distant_tags),
    "aliasing: one address": (60_000, one_address),
    "aliasing: many scopes": (60_000, many_scopes),
    "aliasing: freed blocks": (30_000, freed_blocks),
    "aliasing: replayed loops": (30_000, replayed_loops),
    "aliasing: long origins": (60_000, long_origins),
}
