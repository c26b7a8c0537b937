"""Calls of functions, inline asm and intrinsics, those of probes and provenance among them."""
import hashlib

from attributes import function_attributes, parameter_attributes, result_attributes
from body import Body
from instructions import fast_math
from ir_types import I1, I8, I32, I64, PTR, Type, any_float, any_integer, any_pointer, any_vector, perhaps_vector, struct
from metadata import scope_list
from module import commas, join


def bundles(b: Body) -> str:
    chosen = b.m.some([f'"deopt"({b.typed(I32)})', '"gc-live"()', f'"ours"({b.typed(b.any_type())}, {b.typed(PTR)})'], 2)
    if b.m.chance(0.7):
        chosen = []
    if b.funclet:
        chosen.append(f'"funclet"(token {b.funclet})')
    return f"[ {commas(*chosen)} ]" if chosen else ""


def call_text(b: Body, opcode: str) -> tuple[Type | None, str]:
    """The result type, and a call or invoke up to its bundles."""
    m, callee = b.m, b.m.pick(b.callees)
    types = callee.parameters + [b.any_type() for _ in m.times(0, 2) if callee.is_variadic]
    arguments = commas(*(join(str(type), parameter_attributes(m, type), b.value(type)) for type in types))
    target = callee.name if m.chance(0.8) else b.value(PTR)
    written_type = callee.type() if callee.is_variadic or m.chance(0.2) else str(callee.result or "void")
    return callee.result, join(
        opcode, "" if opcode == "invoke" else fast_math(m, callee.result), callee.convention, result_attributes(m, callee.result),
        written_type, f"{target}({arguments})", function_attributes(m, is_call=True) if m.chance(0.3) else "", bundles(b))


def add_call(b: Body, result: Type | None, text: str) -> None:
    if result:
        b.define(result, text)
    else:
        b.emit(text)


def function_call(b: Body) -> None:
    add_call(b, *call_text(b, join(b.m.maybe("tail", "notail"), "call")))


def inline_asm(b: Body) -> None:
    m = b.m
    result, constraints, arguments = m.pick([
        (None, "~{memory}", ""), (I32, "=r,0,~{cc}", b.typed(I32)), (struct(I8, I64), "=&r,={ax},r|m", b.typed(I8)),
        (None, "=*m,i", f"ptr elementtype(i32) {b.value(PTR)}, i32 7")])
    flags = join(m.maybe("sideeffect"), m.maybe("alignstack"), m.maybe("inteldialect"), m.maybe("unwind"))
    add_call(b, result, join("call", str(result or "void"), "asm", flags, f'{m.string()}, "{constraints}"({arguments})'))


def mangled(type: Type) -> str:
    if type.kind == "vector":
        return f"{'nx' if type.is_scalable else ''}v{len(type.members)}{mangled(type.lane)}"
    if type.kind == "pointer":
        return "p" + ("".join(filter(str.isdigit, type.text)) or "0")
    names = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64", "x86_fp80": "f80", "fp128": "f128",
             "ppc_fp128": "ppcf128"}
    return names.get(type.text, type.text)


def call_intrinsic(b: Body, result: Type | None, name: str, overloads: list[Type], arguments: list[Type | str]) -> None:
    """An argument is a type, or a type and a literal. The intrinsic may go without a declaration."""
    name = ".".join(["@llvm", name, *map(mangled, overloads)])
    types = commas(*(str(argument) if isinstance(argument, Type) else argument.split()[0] for argument in arguments))
    declaration = f"declare {result or 'void'} {name}({types})"
    if declaration not in b.m.entities and (b.m.has_provenance or b.m.chance()):
        b.m.entities.append(declaration)
    values = commas(*(b.typed(argument) if isinstance(argument, Type) else argument for argument in arguments))
    add_call(b, result, f"call {result or 'void'} {name}({values})")


def intrinsic_call(b: Body) -> None:
    m = b.m
    ints, floats, ptr = perhaps_vector(m, any_integer(m)), perhaps_vector(m, any_float(m)), any_pointer(m)
    lanes = any_vector(m, any_integer(m))
    mask = lanes.with_lane(I1)
    call_intrinsic(b, *m.pick([
        (ints, m.word("smax umin sadd.sat ushl.sat"), [ints], [ints, ints]),
        (ints, m.word("ctpop bitreverse"), [ints], [ints]),
        (ints, m.word("abs ctlz cttz"), [ints], [ints, "i1 true"]),
        (ints, m.word("fshl fshr"), [ints], [ints, ints, ints]),
        (struct(ints, ints.with_lane(I1)), m.word("sadd umul") + ".with.overflow", [ints], [ints, ints]),
        (floats, m.word("sqrt fabs floor sin exp10 canonicalize"), [floats], [floats]),
        (floats, m.word("minnum maximum copysign pow"), [floats], [floats, floats]),
        (floats.with_lane(I1), "is.fpclass", [floats], [floats, f"i32 {m.between(0, 1023)}"]),
        (floats.with_lane(I32), "fptosi.sat", [floats.with_lane(I32), floats], [floats]),
        (lanes.lane, "vector.reduce." + m.word("add umax xor"), [lanes], [lanes]),
        (lanes, "vp.udiv" if m.is_24 else "vp.add", [lanes], [lanes, lanes, mask, I32]),
        (lanes, "masked.load", [lanes, ptr], [ptr, mask, lanes]),
        (None, m.word("memcpy memmove"), [ptr, PTR, I64], [ptr, PTR, I64, "i1 false"]),
        (None, "memset", [ptr, I32], [ptr, I8, I32, "i1 true"]),
        (None, "prefetch", [ptr], [ptr, "i32 0", "i32 3", "i32 1"]),
        (I64, "objectsize", [I64, ptr], [ptr, "i1 false", "i1 true", "i1 false"]),
        (ptr, "launder.invariant.group", [ptr], [ptr]),
        (PTR, "stacksave", [PTR], []),
        (I32, "expect", [I32], [I32, I32]),
        (None, "assume", [], [I1]),
        (None, m.word("donothing trap sideeffect x86.sse2.pause"), [], []),
        (I32, m.word("amdgcn.workitem.id.x nvvm.read.ptx.sreg.tid.y"), [], []),
    ]))


def probe_guid(name: str) -> int:
    return int.from_bytes(hashlib.md5(name.encode()).digest()[:8], "little", signed=True)


def probe(b: Body) -> None:
    name = b.own.name.strip('@"').replace("\\", "")
    if not b.probes:
        descriptor = f'!{{i64 {probe_guid(name)}, i64 {b.m.dice.getrandbits(60)}, !"{name}"}}'
        b.m.list_under("llvm.pseudo_probe_desc", b.m.node(descriptor))
    b.probes += 1
    factor = b.m.pick([-1, -1, 1 << 62])
    call_intrinsic(b, None, "pseudoprobe", [], [f"i64 {probe_guid(name)}", f"i64 {b.probes}", "i32 0", f"i64 {factor}"])


def provenance_call(b: Body) -> None:
    m = b.m
    if not m.has_provenance:
        return
    variable = ["i64 0", f"metadata {scope_list(m)}"]
    call_intrinsic(b, *m.pick([
        (PTR, "experimental.ptr.provenance", [PTR, PTR], [PTR, m.pick([PTR, "ptr unknown_provenance"])]),
        (PTR, "noalias.decl", [PTR, PTR, I64], ["ptr null", *variable]),
        (PTR, "noalias", [PTR, PTR, PTR, I64], [PTR, "ptr null", PTR, *variable]),
        (PTR, "provenance.noalias", [PTR, PTR, PTR, PTR, I64], [PTR, "ptr null", PTR, PTR, *variable]),
    ]))


CALLS = [function_call, function_call, inline_asm, intrinsic_call, intrinsic_call, probe, provenance_call]
