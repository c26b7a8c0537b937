"""The instructions that neither call nor jump. Each function adds one to a body."""
from body import Body
from ir_types import (BFLOAT, DOUBLE, FLOAT, FP128, HALF, I1, I32, I64, PTR, X86_FP80, Type, any_aggregate, any_float, any_integer,
                      any_pointer, any_scalar, any_vector, byte, integer, perhaps_vector, pointer, struct, vector)
from metadata import access_attachments
from module import Module, commas, join, words


def fast_math(m: Module, type: Type | None) -> str:
    if not type or type.lane.kind != "float":
        return ""
    return join(*m.some("fast nnan ninf nsz arcp contract afn reassoc".split(), 3))


def integer_arithmetic(b: Body) -> None:
    type = perhaps_vector(b.m, any_integer(b.m))
    opcodes, flags = b.m.pick([("add sub mul shl", "nuw nsw"), ("udiv sdiv lshr ashr", "exact"), ("or", "disjoint"),
                               ("urem srem and xor", "")])
    b.define(type, join(b.m.word(opcodes), *b.m.some(flags.split(), 2), f"{b.typed(type)}, {b.value(type)}"))


def float_arithmetic(b: Body) -> None:
    type, opcode = perhaps_vector(b.m, any_float(b.m)), b.m.word("fneg fadd fsub fmul fdiv frem")
    operands = commas(b.typed(type), "" if opcode == "fneg" else b.value(type))
    b.define(type, join(opcode, fast_math(b.m, type), operands), b.m.maybe("!fpmath !{float 2.5}"))


def comparison(b: Body) -> None:
    m = b.m
    type = perhaps_vector(m, m.pick([any_integer, any_float, any_pointer])(m))
    if type.lane.kind == "float":
        opcode = join("fcmp", fast_math(m, type), m.pick(words("FCMP_", m.release)))
    else:
        opcode = join("icmp", m.maybe("samesign"), m.pick(words("ICMP_", m.release)))
    b.define(type.with_lane(I1), f"{opcode} {b.typed(type)}, {b.value(type)}")


def cast(b: Body) -> None:
    m = b.m
    narrow = any_integer(m)
    wide = integer(narrow.bits + m.between(1, 64))
    short, long = m.pick([HALF, BFLOAT, FLOAT]), m.pick([DOUBLE, X86_FP80, FP128])
    conversion_flags = fast_math(m, long) if m.is_23 else ""
    opcode, source, result = m.pick([
        (join("trunc", m.maybe("nuw"), m.maybe("nsw")), wide, narrow), (join("zext", m.maybe("nneg")), narrow, wide),
        ("sext", narrow, wide), (join("fptrunc", fast_math(m, long)), long, short), (join("fpext", fast_math(m, long)), short, long),
        ("fptoui", long, narrow), ("fptosi", short, wide), (join("uitofp", conversion_flags, m.maybe("nneg")), narrow, long),
        (join("sitofp", conversion_flags), wide, short), ("ptrtoint", PTR, wide), ("ptrtoaddr", PTR, I64),
        ("inttoptr", narrow, PTR), ("bitcast", long, integer(long.bits)),
        (join("addrspacecast", m.maybe("nonnull") if m.is_24 else ""), PTR, pointer(1))])
    shape = perhaps_vector(m, source)
    b.define(shape.with_lane(result), f"{opcode} {b.typed(shape)} to {shape.with_lane(result)}")


def choice(b: Body) -> None:
    if b.m.is_24 and b.m.chance(0.3):
        bit_range(b)
        return
    type = b.any_type()
    condition = type.with_lane(I1) if b.m.chance() else I1
    may_be_variadic = not b.m.is_24 or type.kind not in ("array", "struct")
    b.define(type, b.m.pick([f"freeze {b.typed(type)}", *[f"va_arg {b.typed(PTR)}, {type}"] * may_be_variadic, join(
        "select", fast_math(b.m, type), commas(b.typed(condition), b.typed(type), b.typed(type)))]))


def vector_operation(b: Body) -> None:
    m = b.m
    type, index = any_vector(m, any_scalar(m)), b.typed(any_integer(m))
    if m.chance(0.3):
        b.define(type.lane, f"extractelement {b.typed(type)}, {index}")
    elif m.chance():
        b.define(type, f"insertelement {b.typed(type)}, {b.typed(type.lane)}, {index}")
    else:
        result = vector(type.lane, m.between(1, 4), type.is_scalable)
        lanes = commas(*(f"i32 {m.pick(['poison', 'undef', *range(2 * len(type.members))])}" for _ in result.members))
        mask = m.word("zeroinitializer poison") if type.is_scalable else f"<{lanes}>"
        b.define(result, f"shufflevector {b.typed(type)}, {b.typed(type)}, {result.with_lane(I32)} {mask}")


def path_into(m: Module, type: Type) -> tuple[list[int], Type]:
    """At least one index into an aggregate, and the type that they reach."""
    indices: list[int] = []
    while type.kind in ("array", "struct") and type.members and (not indices or m.chance()):
        indices.append(m.between(0, len(type.members) - 1))
        type = type.members[indices[-1]]
    return indices, type


def aggregate_operation(b: Body) -> None:
    type = any_aggregate(b.m)
    indices, member = path_into(b.m, type)
    if b.m.chance():
        b.define(member, commas(f"extractvalue {b.typed(type)}", *map(str, indices)))
    else:
        b.define(type, commas(f"insertvalue {b.typed(type)}", b.typed(member), *map(str, indices)))


def address(b: Body) -> None:
    m = b.m
    type, base = any_aggregate(m), perhaps_vector(m, any_pointer(m))
    indices = [b.typed(any_integer(m)), *(f"i32 {index}" for index in path_into(m, type)[0])]
    opcode = join("getelementptr", m.maybe("inbounds", "nusw"), m.maybe("nuw"))
    b.define(base, commas(f"{opcode} {type}", b.typed(base), *indices[:m.between(0, len(indices))]))


def allocation(b: Body) -> None:
    m, space = b.m, b.m.pick([0, 0, 5])
    b.define(pointer(space), commas(join("alloca", m.maybe("inalloca"), str(b.any_type())), m.maybe(b.typed(any_integer(m))),
                                    m.maybe(f"align {m.alignment()}"), f"addrspace({space})" if space else ""))


def ordering(m: Module, choices: str) -> str:
    return join(m.maybe('syncscope("singlethread")', 'syncscope("agent")'), m.word(choices))


def provenance(b: Body, type: Type) -> str:
    if not b.m.has_provenance:
        return ""
    return b.m.maybe(f"ptr_provenance {b.typed(type)}", f"ptr_provenance {type} unknown_provenance", probability=0.7)


def access(b: Body) -> None:
    m = b.m
    is_load, is_atomic, through = m.chance(), m.chance(0.3), any_pointer(m)
    type = m.pick([I32, DOUBLE, PTR, vector(I32, 2)]) if is_atomic else b.any_type()
    is_elementwise = m.is_24 and is_atomic and type.kind == "vector" and m.chance()
    flags = join("atomic" if is_atomic else "", m.maybe("volatile"), "elementwise" if is_elementwise else "")
    orderings = join("unordered monotonic", "" if is_elementwise else "seq_cst", "acquire" if is_load else "release")
    order = ordering(m, orderings) if is_atomic else ""
    rest = commas(join(b.typed(through), order), provenance(b, through),
                  f"align {m.alignment()}" if is_atomic or m.chance() else "")
    if is_load:
        b.define(type, join("load", flags, f"{type}, {rest}"), access_attachments(m, type))
    else:
        b.emit(join("store", flags, f"{b.typed(type)}, {rest}"), access_attachments(m))


def fence(b: Body) -> None:
    b.emit(f"fence {ordering(b.m, 'acquire release acq_rel seq_cst')}")


def exchange(b: Body) -> None:
    m, type = b.m, b.m.pick([I32, I64, PTR])
    text = join("cmpxchg", m.maybe("weak"), m.maybe("volatile"), commas(b.typed(PTR), b.typed(type), b.typed(type)),
                ordering(m, "monotonic acquire release acq_rel seq_cst"), m.word("monotonic acquire seq_cst"))
    b.define(struct(type, I1), commas(text, m.maybe("align 16")))


def modification(b: Body) -> None:
    m = b.m
    operation = m.pick(words("RMW_", m.release))
    type = m.pick([HALF, DOUBLE, vector(FLOAT, 2)] if operation.startswith("f") else [I32, I64])
    is_elementwise = m.is_23 and m.chance(0.3)
    if is_elementwise:
        type = vector(type.lane, 4)
    text = join("atomicrmw", m.maybe("volatile"), "elementwise" if is_elementwise else "", operation,
                commas(b.typed(PTR), b.typed(type)), ordering(m, "monotonic acquire release acq_rel"))
    b.define(type, commas(text, m.maybe("align 32")))


def bit_range(b: Body) -> None:
    whole, part = byte(128), b.m.pick([I1, I32, DOUBLE, PTR, byte(8)])
    if b.m.chance():
        b.define(part, f"bitextract {part}, {b.typed(whole)}, {b.typed(I32)}")
    else:
        b.define(whole, f"bitinsert {b.typed(whole)}, {b.typed(part)}, {b.typed(I32)}")


INSTRUCTIONS = [integer_arithmetic, integer_arithmetic, float_arithmetic, comparison, cast, cast, choice, vector_operation,
                aggregate_operation, address, allocation, access, access, access, fence, exchange, modification]
