"""Metadata other than debug info: plain nodes, attachments with rules, and module flags."""
from constants import typed
from ir_types import Type, any_fixed
from module import Module, commas


def operand(m: Module, depth: int) -> str:
    """No named struct occurs here: LLVM prints no definition for one that only a global's attachment uses."""
    makers = [lambda: "null", lambda: "!" + m.string(), lambda: "i32 1", lambda: typed(m, any_fixed(m, 0), 0),
              lambda: f"ptr getelementptr (i8, ptr {m.pick(m.addresses)}, i64 1)"]
    if depth:
        makers += [lambda: any_node(m, depth - 1), lambda: tuple_text(m, depth - 1)]
    return m.one_of(*makers)


def tuple_text(m: Module, depth: int) -> str:
    return f"!{{{commas(*(operand(m, depth) for _ in m.times(0, 3)))}}}"


def any_node(m: Module, depth: int = 2) -> str:
    """Small nodes often come out equal, and so are merged."""
    if m.chance(0.1):
        return m.node(f"{m.maybe('distinct ')}!{{SELF, {operand(m, depth)}}}")
    return m.node(m.maybe("distinct ") + tuple_text(m, depth))


def custom_attachment(m: Module, probability: float = 0.08) -> str:
    return f"!{m.word('note other.kind odd-kind')} {any_node(m, 1)}" if m.chance(probability) else ""


def scope_list(m: Module) -> str:
    domain = m.node(f'distinct !{{{commas("SELF", m.pick(["i1 false", "i1 true"]) if m.is_24 else "")}, !"domain"}}')
    return m.node(f"!{{{m.node(f'distinct !{{SELF, {domain}}}')}}}")


def access_tag(m: Module) -> str:
    root = m.node('!{!"root"}')
    scalar = m.node(f'!{{!"{m.word("int long")}", {root}, i64 0}}')
    pair = m.node(f'!{{!"pair", {scalar}, i64 0, {scalar}, i64 4}}')
    return m.node(m.pick([f"!{{{scalar}, {scalar}, i64 0}}", f"!{{{pair}, {scalar}, i64 4, i64 1}}"]))


def access_attachments(m: Module, loaded: Type | None = None) -> str:
    kinds = {"tbaa": lambda: access_tag(m), "alias.scope": lambda: scope_list(m), "noalias": lambda: scope_list(m),
             "nontemporal": lambda: "!{i32 1}", "llvm.access.group": lambda: m.node("distinct !{}"),
             "annotation": lambda: '!{!"remark"}'}
    if loaded:
        kinds |= {"invariant.load": lambda: "!{}", "noundef": lambda: "!{}"}
    if loaded and loaded.kind == "pointer":
        kinds |= {"nonnull": lambda: "!{}", "align": lambda: "!{i64 8}", "dereferenceable": lambda: "!{i64 4}"}
    if loaded and loaded.kind == "integer" and loaded.bits > 1:
        kinds["range"] = lambda: f"!{{{loaded} 0, {loaded} 2, {loaded} 4, {loaded} 9}}"
    return commas(*(f"!{kind} {kinds[kind]()}" for kind in m.some(list(kinds), 2))) if m.chance() else ""


def branch_weights(m: Module, count: int) -> str:
    weights = commas(*(f"i32 {m.between(0, 2000)}" for _ in range(count)))
    return m.maybe(f'!prof !{{!"branch_weights", {weights}}}')


def loop_attachment(m: Module) -> str:
    return "!llvm.loop " + m.node('distinct !{SELF, !{!"llvm.loop.mustprogress"}}') if m.chance() else ""


def add_module_metadata(m: Module) -> None:
    flags = ['i32 1, !"wchar_size", i32 4', 'i32 8, !"PIC Level", i32 2', 'i32 7, !"uwtable", i32 2',
             'i32 5, !"appended", !{!"x"}', 'i32 2, !"ours", !"text"']
    for flag in m.some(flags, 3):
        m.list_under("llvm.module.flags", m.node(f"!{{{flag}}}"))
    if m.chance():
        m.list_under("llvm.ident", m.node(f"!{{!{m.string()}}}"))
    for _ in m.times(0, 4):
        m.list_under(m.word("ours also.ours \\31st"), any_node(m))
