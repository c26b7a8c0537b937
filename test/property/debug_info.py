"""Debug info: a unit with types and globals, and the scopes, variables and records of a function."""
from module import Module, commas


class Unit:
    def __init__(self, m: Module) -> None:
        self.m = m
        checksum = m.maybe(f'checksumkind: CSK_MD5, checksum: "{m.dice.getrandbits(128):032x}"')
        self.file = self.node("DIFile", f"filename: {m.string()}", 'directory: "/src"', checksum)
        self.types = [self.basic_type()]
        for _ in m.times(2, 8):
            self.types.append(m.one_of(self.basic_type, self.derived_type, self.record_type, self.array_type,
                                       self.subroutine_type, self.rare_type))
        self.variables = [self.global_variable() for _ in m.times(0, 2)]
        self.name = m.list_under("llvm.dbg.cu", self.compile_unit())
        m.list_under("llvm.module.flags", m.node('!{i32 2, !"Debug Info Version", i32 3}'))
        if m.chance(0.3):
            m.list_under("ours", self.node("GenericDINode", "tag: 3", 'header: "h"', f"operands: {{{self.file}, null}}"))

    def node(self, kind: str, *fields: str, is_distinct: bool = False) -> str:
        """The fields are written in any order."""
        written = [field for field in fields if field]
        self.m.dice.shuffle(written)
        return self.m.node(f"{'distinct ' if is_distinct else ''}!{kind}({commas(*written)})")

    def optional(self, *fields: str) -> list[str]:
        return self.m.some(fields, len(fields))

    def any_name(self) -> str:
        return f"name: {self.m.string()}"

    def place(self) -> str:
        return f"file: {self.file}, line: {self.m.between(1, 5)}"

    def any_type(self) -> str:
        return self.m.pick(self.types)

    def flags(self) -> str:
        names = self.m.some(["DIFlagArtificial", "DIFlagPublic", "DIFlagPrototyped", "DIFlagNoReturn"], 2, 1)
        return self.m.maybe("flags: " + " | ".join(names))

    def basic_type(self) -> str:
        encoding = self.m.word("DW_ATE_signed DW_ATE_float DW_ATE_UTF 7")
        return self.node("DIBasicType", *self.optional(self.any_name(), "size: 32", "align: 8", f"encoding: {encoding}"))

    def derived_type(self) -> str:
        tag = self.m.word("pointer_type const_type typedef reference_type atomic_type")
        space = self.m.maybe("dwarfAddressSpace: 0") if tag == "pointer_type" else ""
        return self.node("DIDerivedType", f"tag: DW_TAG_{tag}", f"baseType: {self.any_type()}", space,
                         *self.optional(self.any_name(), self.place(), "size: 64", self.flags()))

    def record_type(self) -> str:
        """Its members refer back to it."""
        members = commas(*(f"!DIDerivedType(tag: DW_TAG_member, scope: SELF, baseType: {self.any_type()}, offset: {32 * i})"
                           for i in self.m.times(0, 2)))
        parameters = commas(self.node("DITemplateTypeParameter", self.any_name(), f"type: {self.any_type()}"),
                            self.node("DITemplateValueParameter", "value: i32 7", self.m.maybe("defaulted: true")))
        return self.node("DICompositeType", f"tag: DW_TAG_{self.m.word('structure_type class_type union_type')}",
                         f"elements: !{{{members}}}", *self.optional(
                             self.any_name(), self.place(), f"scope: {self.namespace()}", f"templateParams: !{{{parameters}}}",
                             f'identifier: "_ZT{self.m.number()}"', "runtimeLang: DW_LANG_Rust"),
                         is_distinct=self.m.chance())

    def array_type(self) -> str:
        bound = "!DIExpression(DW_OP_constu, 2)"
        bounds = self.m.one_of(
            lambda: self.node("DISubrange", f"count: {self.m.between(-1, 9)}", self.m.maybe("lowerBound: 0", "stride: -4")),
            lambda: self.node("DIGenericSubrange", f"count: {bound}", f"lowerBound: {bound}", f"stride: {bound}"))
        return self.node("DICompositeType", "tag: DW_TAG_array_type", f"baseType: {self.any_type()}", f"elements: !{{{bounds}}}")

    def enumeration_type(self) -> str:
        values = commas(*(self.node("DIEnumerator", self.any_name(), self.m.pick(
            ["value: -1", "value: 18446744073709551616, isUnsigned: true"])) for _ in self.m.times(0, 2)))
        return self.node("DICompositeType", "tag: DW_TAG_enumeration_type", self.place(), f"elements: !{{{values}}}")

    def subroutine_type(self) -> str:
        types = commas("null", *self.m.some(self.types, 2))
        return self.node("DISubroutineType", f"types: !{{{types}}}", self.flags(), self.m.maybe("cc: DW_CC_nocall"))

    def rare_type(self) -> str:
        return self.m.one_of(
            lambda: self.node("DIStringType", self.any_name(), "size: 8"),
            lambda: self.node("DIFixedPointType", "size: 32", "encoding: DW_ATE_signed_fixed", "kind: Binary", "factor: -4"),
            lambda: self.node("DISubrangeType", f"baseType: {self.any_type()}", "lowerBound: i64 -7", "upperBound: i64 23"),
            lambda: self.node("DICompositeType", "tag: DW_TAG_structure_type", "elements: !{" + self.node(
                *(["DIProperty"] if self.m.is_24 and self.m.chance() else ["DIObjCProperty", "attributes: 7"]),
                self.any_name(), self.place(), f"type: {self.any_type()}") + "}"))

    def namespace(self) -> str:
        return self.m.one_of(
            lambda: self.node("DINamespace", "scope: null", self.m.maybe(self.any_name(), "exportSymbols: true")),
            lambda: self.node("DIModule", "scope: null", self.any_name(), self.m.maybe('includePath: "/i"')),
            lambda: self.node("DICommonBlock", f"scope: {self.file}", self.any_name()))

    def global_variable(self) -> str:
        variable = self.node("DIGlobalVariable", self.any_name(), f"type: {self.any_type()}", *self.optional(
            self.place(), f"scope: {self.namespace()}", "isLocal: true", "align: 64"), is_distinct=True)
        return self.node("DIGlobalVariableExpression", f"var: {variable}", "expr: !DIExpression()")

    def compile_unit(self) -> str:
        macro = self.node("DIMacro", "type: DW_MACINFO_define", "line: 1", self.any_name(), 'value: "1"')
        imported = self.node("DIImportedEntity", "tag: DW_TAG_imported_module", f"scope: {self.file}", f"entity: {self.namespace()}")
        language = self.m.pick(["language: DW_LANG_C11", "language: 33", "sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 201112"])
        return self.node("DICompileUnit", language, f"file: {self.file}", "emissionKind: FullDebug",
                         f"globals: !{{{commas(*self.variables)}}}", f"retainedTypes: !{{{commas(*self.types)}}}", *self.optional(
                             f"producer: {self.m.string()}", "isOptimized: true", "nameTableKind: None", "dwoId: 7",
                             f"enums: !{{{self.enumeration_type()}}}", f"imports: !{{{imported}}}",
                             f"macros: !{{{self.node('DIMacroFile', self.place(), f'nodes: !{{{macro}}}')}}}"), is_distinct=True)

    def subprogram(self) -> str:
        kind = self.m.pick(["spFlags: DISPFlagDefinition | DISPFlagOptimized", "isDefinition: true, isLocal: true"])
        return self.node("DISubprogram", self.any_name(), self.place(), f"type: {self.subroutine_type()}", f"unit: {self.name}",
                         kind, *self.optional("scopeLine: 2", f"scope: {self.file}", self.flags(), "retainedNodes: !{}"),
                         is_distinct=True)


class Subprogram:
    def __init__(self, unit: Unit) -> None:
        self.unit, self.m = unit, unit.m
        self.name = unit.subprogram()
        block = unit.node("DILexicalBlock", f"scope: {self.name}", unit.place(), is_distinct=True)
        # Each is a scope, and where that was inlined.
        self.scopes = [(self.name, ""), (block, ""),
                       (unit.node("DILexicalBlockFile", f"scope: {block}", "discriminator: 2"), "")]
        self.scopes.append((unit.subprogram(), f"inlinedAt: {self.location()}"))

    def location(self, scope: tuple[str, str] | None = None) -> str:
        name, inlined_at = scope or self.m.pick(self.scopes)
        return self.unit.node("DILocation", f"line: {self.m.between(0, 3)}", self.m.maybe("column: 7", "isImplicitCode: true"),
                              f"scope: {name}", inlined_at, self.layers() if self.m.is_24 and self.m.chance(0.2) else "")

    def layers(self) -> str:
        file = self.unit.node("DIFile", 'filename: "a.mlir"', 'directory: ""')
        layers = [self.unit.node("DILayerLoc", f"line: {self.m.between(0, 3)}", self.m.maybe("column: 2"), f"file: {file}", 'kind: "high"')
                  for _ in self.m.times(1, 2)]
        return "irlayers: " + self.unit.node("DILayerLocList", *layers)

    def record(self, value: str, address: str) -> str:
        """Each is a type and a value."""
        unit, scope = self.unit, self.m.pick(self.scopes)
        location = self.location(scope)
        if self.m.chance(0.15):
            return f"#dbg_label({unit.node('DILabel', f'scope: {scope[0]}', unit.any_name(), unit.place())}, {location})"
        variable = unit.node("DILocalVariable", f"scope: {scope[0]}", *unit.optional(
            unit.any_name(), unit.place(), f"type: {unit.types[0]}", unit.flags()))
        expression = f"!DIExpression({self.m.maybe('DW_OP_deref', 'DW_OP_plus_uconst, 8, DW_OP_stack_value')})"
        sum_of_two = "!DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)"
        return self.m.one_of(
            lambda: f"#dbg_value({value}, {variable}, {expression}, {location})",
            lambda: f"#dbg_value(!DIArgList({value}, {address}), {variable}, {sum_of_two}, {location})",
            lambda: f"#{self.m.word('dbg_declare dbg_declare_value')}({address}, {variable}, {expression}, {location})",
            lambda: f"#dbg_assign({value}, {variable}, {expression}, {unit.node('DIAssignID', is_distinct=True)}, "
                    f"{address}, !DIExpression(), {location})")
