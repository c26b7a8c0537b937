"""Attributes of parameters, results, functions and calls, memory effects among them."""
import re
from functools import cache

from ir_types import Type, any_fixed
from module import Module, commas, is_read, join, table, words

# Those that need others, exclude others or belong in one place are added by name where they suit.
PARTICULAR = """alwaysinline noinline optnone optdebug optsize minsize builtin jumptable naked speculatable convergent
    sanitize_realtime_blocking immarg returned swifterror swiftself swiftasync nest inreg signext zeroext noext
    readnone readonly writeonly writable argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly nocapture""".split()


@cache
def keywords(position: str, needs: tuple[str, ...], release: int) -> list[str]:
    """The attributes without an argument that attributes.def allows in a position."""
    rows = re.findall(r'(?m)^ATTRIBUTE\(\w+, "(\w+)", NONE, ([^,]+), (\w+), \d+, (.*)\)$', table("attributes.def"))
    return [spelling for spelling, positions, needed, releases in rows
            if position in positions and needed in needs and is_read(releases, release) and spelling not in PARTICULAR]


def strings(m: Module) -> str:
    """LLVM does not escape a key, and so cannot print one that needs it."""
    key = m.pick(['"key"', '"a key"', '"k;%"', '"é"'])
    return m.maybe(key, f"{key}={m.string()}", '"no-jump-tables"="true"', probability=0.15)


def captures(m: Module) -> str:
    parts = ["none", "address", "address_is_null", "provenance", "read_provenance", "address, read_provenance"]
    return m.pick(["nocapture", f"captures({m.pick(parts)})", f"captures({commas(m.maybe(*parts), 'ret: ' + m.pick(parts))})"])


def for_type(m: Module, type: Type) -> list[str]:
    """What a parameter and a result can both have."""
    if type.kind == "pointer":
        return [f"align {m.alignment()}", f"dereferenceable({m.between(1, 99)})", "dereferenceable_or_null(8)"]
    if type.lane.kind == "float":
        return [f"nofpclass({join(*m.some('nan snan qnan inf ninf zero pzero sub nsub norm all'.split(), 3, 1))})"]
    if type.lane.kind == "integer" and type.lane.bits > 1:
        extension = [m.word("signext zeroext noext")] if type.kind == "integer" else []
        return [f"range({type.lane} {m.between(-9, 0)}, {m.between(1, 9)})", *extension]
    return []


def for_pointer_parameter(m: Module) -> list[str]:
    passing = m.pick([f"byval({any_fixed(m)})", f"byref({any_fixed(m)})", "inreg"])
    dead = "dead_on_return(4)" if m.is_23 and m.chance() else "dead_on_return"
    return [passing, dead, captures(m), m.word("readnone readonly writeonly"), "initializes((-4, 0), (8, 16))"]


def value_attributes(m: Module, type: Type, position: str) -> str:
    needs = ("ANY", "VALUE", type.kind.upper())
    choices = [*keywords(position, needs, m.release), *for_type(m, type), "alignstack(8)"]
    if m.is_24 and type.kind != "pointer":
        choices = [choice for choice in choices if choice != "nofree"]
    if type.kind == "pointer" and position == "ON_PARAM":
        choices += for_pointer_parameter(m)
    return join(*m.some(choices, 3), strings(m)) if m.chance() else ""


def parameter_attributes(m: Module, type: Type) -> str:
    return value_attributes(m, type, "ON_PARAM")


def result_attributes(m: Module, type: Type | None) -> str:
    return value_attributes(m, type, "ON_RESULT") if type else ""


def memory_effects(m: Module) -> str:
    """Also in the keywords that came before memory(...)."""
    if m.chance(0.2):
        return join(m.word("readnone readonly writeonly"),
                    m.maybe("argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"))
    accesses = "none read write readwrite"
    places = m.some(["argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"], 3)
    default = m.word(accesses) if not places or m.chance() else ""
    return f"memory({commas(default, *(f'{place}: {m.word(accesses)}' for place in places))})"


def function_attributes(m: Module, is_call: bool = False) -> str:
    """Written out, in a group, or both."""
    choices = [
        m.pick(["alwaysinline", "noinline", "noinline optnone", "optdebug", "optsize minsize"]),
        m.word("uwtable uwtable(sync) uwtable(async)"), m.pick(["vscale_range(2)", "vscale_range(1, 16)", "vscale_range(4, 0)"]),
        m.pick(['allockind("free")', 'allockind("alloc,zeroed,aligned")', 'allockind("realloc,uninitialized")']),
        '"frame-pointer"="non-leaf"', '"target-features"="+a,-b"', "convergent"]
    if is_call:
        choices.append("builtin")
    elif m.is_23:
        choices.append(m.pick(["denormal_fpenv(dynamic)", "denormal_fpenv(ieee|preservesign, float: positivezero)"]))
    chosen = [*m.some(keywords("ON_FUNCTION", ("ANY",), m.release), 3), *m.some(choices, 2), strings(m),
              m.maybe(memory_effects(m), probability=0.5)]
    if m.is_24 and "cold" in chosen and "hot" in chosen:
        chosen.remove("hot")
    cut = m.between(0, len(chosen))
    if not any(chosen[cut:]):
        return join(*chosen)
    group = f"#{m.number()}"
    m.entities.append(f"attributes {group} = {{ {join(*chosen[cut:])} }}")
    return join(*chosen[:cut], group)


def calling_convention(m: Module) -> str:
    """One that asks nothing of a function's type, unless that it is not variadic."""
    demanding = re.compile("amdgpu|kernel|x86_intrcc|riscv_vls")
    plain = [word for word in words("CC_", m.release) if not demanding.search(word)]
    return m.maybe(*plain, "cc 200", "riscv_vls_cc(128)")


# Declarations for the attributes that need a particular signature.
DECLARATIONS = [
    "declare void NAME(ptr sret(i64), ptr nest, ptr swiftself, ptr swiftasync, ptr swifterror)",
    "declare ptr NAME(ptr returned writable, ptr inalloca({ i32, i8 })) memory(argmem: write)",
    "declare ptr NAME(i64 allocalign, i32, ptr preallocated(i8)) allocsize(1, 0) alignstack(16)",
    "declare void NAME() unnamed_addr jumptable naked speculatable sanitize_realtime_blocking",
    "declare void NAME(ptr byref(i64) dead_on_return, i8 inreg)",
    "declare void @llvm.ours(i32 immarg)",
    "declare amdgpu_kernel void NAME(ptr addrspace(1))",
    "declare x86_intrcc void NAME(ptr byval(i64))",
]
