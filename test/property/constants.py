"""Constants of any type, in each of their spellings."""
import struct

from ir_types import BFLOAT, DOUBLE, FLOAT, FP128, HALF, I8, I32, I64, PPC_FP128, PTR, X86_FP80, Type, any_fixed, braces
from module import Module, commas, join


def integer_literal(m: Module, bits: int) -> str:
    if bits == 1:
        return m.word("true false 0 1")
    half = 1 << bits - 1
    number = m.pick([0, 1, -1, -half, half - 1, 2 * half - 1, m.between(-half, half - 1), m.between(0, 9) % half])
    return f"u0x{number:X}" if number > 0 and m.chance(0.1) else str(number)


def float_bits(m: Module, type: Type) -> str:
    """Any bit pattern, NaNs included, in the hexadecimal form that every release reads."""
    bits = m.dice.getrandbits(type.bits)
    if type == FLOAT:  # written as the double of the same value
        return "0x" + struct.pack(">d", struct.unpack(">f", bits.to_bytes(4, "big"))[0]).hex().upper()
    if type == X86_FP80:  # a normal number has its leading bit set
        bits |= 1 << 63 | 1 << 64
    if type == PPC_FP128:  # with nothing in the second double, the pair is canonical
        bits = bits >> 64 << 64
    letter = {HALF: "H", BFLOAT: "R", DOUBLE: "", X86_FP80: "K", FP128: "L", PPC_FP128: "M"}[type]
    return f"0x{letter}{bits:0{type.bits // 4}X}"


def float_literal(m: Module, type: Type) -> str:
    if m.is_23 and m.chance():
        payloads = "" if type == PPC_FP128 else "-nan(0x3) +snan(0x1)"  # LLVM drops them there
        return m.word(f"0.1 -2.5e3 {m.between(1, 60000)}.{m.between(0, 999)} 0x1.8p-3 +inf -inf +qnan {payloads}")
    if type.bits <= DOUBLE.bits and m.chance():
        return m.word("0.0 -0.0 1.0 1.5 -2.500000e-01 1.28e+02 0x7FF0000000000000")
    return float_bits(m, type)


def integer_expression(m: Module, type: Type, depth: int) -> str:
    def operation() -> str:
        opcode = m.pick(["add", "add nuw", "sub", "sub nsw", "xor"])
        return f"{opcode} ({typed(m, type, depth)}, {typed(m, type, depth)})"

    def narrowing() -> str:
        if type.bits < I64.bits:
            return f"trunc ({typed(m, I64, depth)} to {type})"
        return f"{'ptrtoaddr' if type == I64 else 'ptrtoint'} ({typed(m, PTR, depth)} to {type})"

    return m.one_of(operation, narrowing, lambda: f"ptrtoint ({typed(m, PTR, depth)} to {type})",
                    lambda: f"extractelement (<2 x {type}> <{typed(m, type, depth)}, {typed(m, type, 0)}>, i32 {m.between(0, 2)})")


def pointer_expression(m: Module, type: Type, depth: int) -> str:
    def offset() -> str:
        flags = join(m.maybe("inbounds", "nusw"), m.maybe("nuw"), m.maybe("inrange(-8, 16)", probability=0.1))
        return f"getelementptr {flags} ({any_fixed(m, 1)}, {typed(m, type, depth)}, {typed(m, m.pick([I32, I64]), depth)})"

    def cast() -> str:
        return f"{'bitcast' if type == PTR else 'addrspacecast'} ({typed(m, PTR, depth)} to {type})"

    def signed() -> str:
        extras = m.pick(["", ", i64 7", ", i64 0, ptr null", f", i64 1, ptr {m.pick(m.addresses)}"])
        return f"ptrauth ({typed(m, type, 0)}, i32 {m.between(0, 3)}{extras})"

    return m.one_of(offset, offset, cast, signed, lambda: f"inttoptr ({typed(m, I64, depth)} to {type})")


def vector_constant(m: Module, type: Type, depth: int) -> str:
    if type.is_scalable or m.chance(0.3):
        # LLVM prints a splat of zero bytes as it is written, and other zeros as zeroinitializer.
        return f"splat ({type.lane} {1 if type.lane.kind == 'byte' else constant(m, type.lane, 0)})"
    if depth and m.chance(0.1):
        return f"insertelement ({typed(m, type, 0)}, {typed(m, type.lane, 0)}, i32 0)"
    if depth and m.chance(0.1):
        mask = commas(*(f"i32 {m.between(0, 2 * len(type.members) - 1)}" for _ in type.members))
        return f"shufflevector ({typed(m, type, 0)}, {typed(m, type, 0)}, {type.with_lane(I32)} <{mask}>)"
    return f"<{members(m, type, depth)}>"


def members(m: Module, type: Type, depth: int) -> str:
    return commas(*(typed(m, member, depth) for member in type.members))


def constant(m: Module, type: Type, depth: int = 2) -> str:
    """`depth` bounds the nesting of expressions."""
    if type.kind == "target" or m.chance(0.15):
        is_image = "Image" in type.text  # the one type here that has no zero
        return m.word("undef poison" if is_image else "undef poison zeroinitializer")
    is_expression = depth > 0 and m.chance(0.2)
    match type.kind:
        case "integer":
            return integer_expression(m, type, depth - 1) if is_expression else integer_literal(m, type.bits)
        case "byte":
            return str(m.between(0, 1) if type.bits == 1 else m.between(-128, 127))
        case "float" if is_expression and type == DOUBLE:
            return f"bitcast ({typed(m, I64, depth - 1)} to double)"
        case "float":
            return float_literal(m, type)
        case "pointer" if is_expression:
            return pointer_expression(m, type, depth - 1)
        case "pointer":
            return m.pick(m.addresses) if type == PTR and m.chance(0.8) else "null"
        case "vector":
            return vector_constant(m, type, depth)
        case "array" if type.members[:1] == (I8,) and m.chance():
            return 'c"' + "".join(m.word("a \\00 \\22 \\\\ \\FF") for _ in type.members) + '"'
        case "array":
            return f"[{members(m, type, depth)}]"
        case _:
            return braces(members(m, type, depth), type.is_packed)


def typed(m: Module, type: Type, depth: int = 2) -> str:
    return f"{type} {constant(m, type, depth)}"
