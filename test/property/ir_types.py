"""Types, with as much of their structure as it takes to make values of them."""
from dataclasses import dataclass

from module import Module, commas


@dataclass(frozen=True)
class Type:
    text: str
    kind: str  # integer, byte, float, pointer, target, vector, array or struct
    bits: int = 0  # of an integer, byte or float
    members: tuple["Type", ...] = ()  # one for each field, element or lane
    is_scalable: bool = False
    is_packed: bool = False

    def __str__(self) -> str:
        return self.text

    @property
    def lane(self) -> "Type":
        return self.members[0] if self.kind == "vector" else self

    def with_lane(self, lane: "Type") -> "Type":
        return vector(lane, len(self.members), self.is_scalable) if self.kind == "vector" else lane


def integer(bits: int) -> Type:
    return Type(f"i{bits}", "integer", bits)


def pointer(space: int) -> Type:
    return Type(f"ptr addrspace({space})" if space else "ptr", "pointer")


def vector(lane: Type, count: int, is_scalable: bool = False) -> Type:
    text = f"<{'vscale x ' if is_scalable else ''}{count} x {lane}>"
    return Type(text, "vector", members=(lane,) * count, is_scalable=is_scalable)


def array(element: Type, count: int) -> Type:
    return Type(f"[{count} x {element}]", "array", members=(element,) * count)


def braces(items: str, is_packed: bool) -> str:
    return f"<{{ {items} }}>" if is_packed else f"{{ {items} }}"


def struct(*fields: Type, is_packed: bool = False) -> Type:
    return Type(braces(commas(*map(str, fields)), is_packed), "struct", members=fields, is_packed=is_packed)


I1, I8, I32, I64 = map(integer, (1, 8, 32, 64))
PTR = pointer(0)
FLOATS = HALF, BFLOAT, FLOAT, DOUBLE, X86_FP80, FP128, PPC_FP128 = [
    Type(text, "float", bits) for text, bits in
    [("half", 16), ("bfloat", 16), ("float", 32), ("double", 64), ("x86_fp80", 80), ("fp128", 128), ("ppc_fp128", 128)]]
TARGET_TYPES = [Type('target("spirv.Event")', "target"), Type('target("spirv.Image", float, 1, 0)', "target")]


def any_integer(m: Module) -> Type:
    return integer(m.pick([1, 7, 8, 8, 16, 32, 32, 33, 64, 64, 65, 128, 200]))


def any_float(m: Module) -> Type:
    return m.pick(FLOATS)


def byte(bits: int) -> Type:
    return Type(f"b{bits}", "byte", bits)


def any_pointer(m: Module) -> Type:
    return pointer(m.pick([0, 0, 0, 1, 270]))


def any_scalar(m: Module) -> Type:
    if m.is_23 and m.chance(0.1):
        return byte(m.pick([1, 8, 8, 32, 128]))
    return m.pick([any_integer, any_integer, any_float, any_pointer])(m)


def any_vector(m: Module, lane: Type) -> Type:
    return vector(lane, m.between(1, 4), is_scalable=m.chance(0.2))


def perhaps_vector(m: Module, lane: Type) -> Type:
    return any_vector(m, lane) if m.chance(0.3) else lane


def any_aggregate(m: Module, depth: int = 2) -> Type:
    """It has at least one member."""
    if m.chance(0.4):
        return array(any_fixed(m, depth - 1), m.between(1, 3))
    literal = struct(*(any_fixed(m, depth - 1) for _ in m.times(1, 3)), is_packed=m.chance(0.2))
    if m.chance():
        return literal
    name = m.name("%") if m.chance(0.8) else f"%{m.number()}"
    m.head.append(f"{name} = type {literal}")
    return Type(name, "struct", members=literal.members, is_packed=literal.is_packed)


def any_fixed(m: Module, depth: int = 2) -> Type:
    """One whose size is known, as that of a global must be."""
    if depth and m.chance(0.3):
        return any_aggregate(m, depth)
    if m.chance(0.1):
        return m.pick([struct(), array(I32, 0), array(I8, 4), *TARGET_TYPES])
    return vector(any_scalar(m), m.between(1, 4)) if m.chance(0.2) else any_scalar(m)


def any_sized(m: Module) -> Type:
    return any_vector(m, any_scalar(m)) if m.chance(0.15) else any_fixed(m)
