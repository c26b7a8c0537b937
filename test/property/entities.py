"""A whole module: its header lines, variables, aliases and functions."""
from attributes import DECLARATIONS, calling_convention, function_attributes, parameter_attributes, result_attributes
from body import Body, Signature
from constants import typed
from control import statements
from debug_info import Subprogram, Unit
from ir_types import any_fixed, any_sized
from metadata import add_module_metadata, custom_attachment
from module import Module, commas, join

TARGETS = [("x86_64-unknown-linux-gnu", "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
           ("", "E-i64:32:64-f64:32-v128:64-a:0:32-p1:32:32"), ("", "")]

# Functions whose parts must agree too closely to be drawn by chance.
DEFINITIONS = [
    "define i32 NAME(ptr %p, ...) {\n  %r = musttail call i32 (ptr, ...) %p(ptr %p, ...)\n  ret i32 %r\n}",
    "define void NAME(ptr %p) convergent {\n  %t = call token @llvm.experimental.convergence.entry()\n"
    '  call void %p() convergent [ "convergencectrl"(token %t) ]\n  ret void\n}',
    "define i8 NAME(i8) {\n  add i8 %0, %0\n  br label %3\n  ret i8 %2\n  uselistorder i8 %0, { 1, 0 }\n}",
    "define void NAME() {\n  %e = alloca swifterror ptr\n  store ptr null, ptr %e\n  ret void\n}",
]


def add_header(m: Module) -> None:
    triple, layout = m.pick(TARGETS)
    lines = [m.maybe(f"source_filename = {m.string()}"), triple and f'target triple = "{triple}"',
             layout and f'target datalayout = "{layout}"', m.maybe('module asm "nop"', 'module asm "a:\\0A\\09b \\22é\\22"')]
    m.head += filter(None, lines)


def linkage(m: Module, choices: str) -> str:
    """With the visibility and storage that may go with it."""
    word = m.maybe(*choices.split(), probability=0.6)
    if word in ("private", "internal"):
        return word
    return join(word, m.maybe("dso_local"), m.maybe("hidden", "protected", "default", "protected dllexport"))


def comdat(m: Module, name: str) -> str:
    if m.chance(0.8):
        return ""
    is_own = m.chance()
    key = "$" + name.removeprefix("@") if is_own else m.name("$")
    m.entities.append(f"{key} = comdat {m.word('any exactmatch largest nodeduplicate samesize')}")
    return "comdat" if is_own else f"comdat({key})"


def unnamed_addr(m: Module) -> str:
    return m.maybe("unnamed_addr", "local_unnamed_addr")


def add_variable(m: Module, name: str, unit: Unit | None) -> None:
    type, is_defined = any_fixed(m), m.chance(0.8)
    start = linkage(m, "private internal weak weak_odr linkonce linkonce_odr") if is_defined else m.word("external extern_weak")
    thread = m.maybe("thread_local", *(f"thread_local({model})" for model in ("localdynamic", "initialexec", "localexec")))
    text = join(name, "=", start, thread, unnamed_addr(m), m.maybe("externally_initialized", probability=0.1),
                m.word("global constant"), typed(m, type) if is_defined else str(type))
    properties = m.some([f"section {m.string()}", 'partition "part"', f"align {m.alignment()}", 'code_model "large"',
                         m.word("no_sanitize_address no_sanitize_hwaddress sanitize_memtag sanitize_address_dyninit")], 2)
    debug = f"!dbg {m.pick(unit.variables)}" if unit and unit.variables and m.chance() else ""
    m.entities.append(join(commas(text, *properties, comdat(m, name) if is_defined else "", debug, custom_attachment(m, 0.2),
                                  m.maybe('!type !{i64 0, !"class"}')), m.maybe('"key"="value"', probability=0.1)))


def add_special_globals(m: Module, defined: str) -> None:
    """`defined` is a function with a body."""
    alias, resolver = m.name("@"), m.name("@")
    aliasee = m.pick([f"ptr {defined}", f"getelementptr (i8, ptr {defined}, i64 4)"])
    m.entities += m.some([
        join(alias, "=", linkage(m, "private internal weak linkonce_odr"), unnamed_addr(m), f"alias i8, {aliasee}"),
        f"{m.name('@')} = {m.word('internal weak_odr hidden dso_local')} ifunc void (), ptr {resolver}\n"
        f"define internal ptr {resolver}() {{ ret ptr null }}",
        f"{m.name('@')} = common addrspace(1) global [2 x i32] zeroinitializer",
        f"{m.name('@')} = available_externally dllimport constant i8 1",
        f'@llvm.used = appending global [1 x ptr] [ptr {defined}], section "llvm.metadata"',
        f"@llvm.global_ctors = appending global [1 x {{ i32, ptr, ptr }}] [{{ i32, ptr, ptr }} {{ i32 1, ptr {defined}, ptr null }}]",
    ], 4)
    m.entities += [text.replace("NAME", m.name("@")) for text in m.some(DECLARATIONS + DEFINITIONS, 2)]


def any_signature(m: Module) -> Signature:
    is_variadic = m.chance(0.2)
    return Signature(m.name("@"), "" if is_variadic else calling_convention(m), any_sized(m) if m.chance(0.7) else None,
                     [any_sized(m) for _ in m.times(0, 3)], is_variadic)


def prototype(m: Module, signature: Signature, names: list[str]) -> str:
    parameters = (join(str(type), parameter_attributes(m, type), name) for type, name in zip(signature.parameters, names))
    return join(signature.convention, result_attributes(m, signature.result), str(signature.result or "void"),
                f"{signature.name}({commas(*parameters, '...' if signature.is_variadic else '')})",
                unnamed_addr(m), function_attributes(m), m.maybe(f"section {m.string()}", probability=0.1))


def add_declaration(m: Module, signature: Signature) -> None:
    m.entities.append(join("declare", custom_attachment(m), m.maybe("extern_weak", "dllimport", "hidden"),
                           prototype(m, signature, [m.maybe(m.name("%")) for _ in signature.parameters])))


def add_definition(m: Module, signature: Signature, callees: list[Signature], unit: Unit | None) -> None:
    b = Body(m, signature, callees, Subprogram(unit) if unit else None)
    names = [m.name("%") if m.chance() else f"%{m.number()}" for _ in signature.parameters]
    b.values += zip(signature.parameters, names)
    header = join(
        "define", linkage(m, "private internal weak linkonce_odr"), prototype(m, signature, names), comdat(m, signature.name),
        m.maybe(f"align {m.alignment()}"), m.maybe("prefalign(64)") if m.is_23 else "", m.maybe('gc "erlang"', probability=0.1),
        m.maybe("prefix i32 7", "prologue [2 x i8] c\"ab\"", probability=0.1), b.personality and f"personality ptr {b.personality}",
        f"!dbg {b.subprogram.name}" if b.subprogram else "", m.maybe('!prof !{!"function_entry_count", i64 9}'))
    b.start(m.name("%"))
    statements(b, depth=2)
    b.emit(f"ret {b.typed(signature.result) if signature.result else 'void'}")
    m.entities.append("\n".join([header + " {", *b.lines, "}"]))


def generate(seed: int, release: int, has_provenance: bool) -> str:
    """The same arguments always give the same text."""
    m = Module(seed, release, has_provenance)
    add_header(m)
    variables = [m.name("@") for _ in m.times(1, 4)]
    declared, defined = [any_signature(m) for _ in m.times(1, 3)], [any_signature(m) for _ in m.times(1, 3)]
    m.addresses = variables + [f"{m.maybe('no_cfi ', 'dso_local_equivalent ')}{function.name}" for function in defined]
    unit = Unit(m) if m.chance() else None
    m.entities += ["declare i32 @__gxx_personality_v0(...)", "declare i32 @__CxxFrameHandler3(...)"]
    for name in variables:
        add_variable(m, name, unit)
    for signature in declared:
        add_declaration(m, signature)
    for signature in defined:
        add_definition(m, signature, declared + defined, unit)
    add_special_globals(m, defined[0].name)
    add_module_metadata(m)
    return m.text()
