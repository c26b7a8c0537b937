"""Writes the module that `make guided` trains on. It has the constructs of a compiler's output in
about their usual proportions: unoptimised C++, optimised loops, and debug info."""
import random
import re
from collections.abc import Iterator

UNITS = 600

OPENING = """source_filename = "training.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
"""

CLOSING = """declare i32 @personality(...)
declare void @llvm.lifetime.start.p0(ptr captures(none))
declare void @llvm.lifetime.end.p0(ptr captures(none))
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg)
declare i32 @llvm.smax.i32(i32, i32)
attributes #0 = { mustprogress noinline uwtable "frame-pointer"="all" "no-trapping-math"="true" "target-cpu"="x86-64" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "target-cpu"="x86-64" }
attributes #2 = { nounwind }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "training", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "training.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !{!"root"}
!5 = !{!"int", !4, i64 0}
!6 = !{!5, !5, i64 0}
!7 = !{!"llvm.loop.mustprogress"}
"""

# In a unit, NAME stands for a long symbol, TYPE for its class and LINE for any number. `%_a` and `_a:`
# get the function's next number or a name, `!_a` is a node of the unit, and `!_` is a new location.
TYPES = 'TYPE = type { ptr, i64, [4 x i32], { ptr, i32 } }\n'
COMDATS = "$NAME.get = comdat any\n$NAME.run = comdat any\n"
DATA = '@.str.NAME = private unnamed_addr constant [12 x i8] c"some words\\0A\\00", align 1\n'

FUNCTIONS = ["""define linkonce_odr dso_local noundef ptr @NAME.get(ptr noundef nonnull align 8 dereferenceable(48) %_this) #0 comdat align 2 {
_entry:
  %_addr = alloca ptr, align 8
  store ptr %_this, ptr %_addr, align 8
  %_self = load ptr, ptr %_addr, align 8
  %_member = getelementptr inbounds nuw TYPE, ptr %_self, i32 0, i32 0
  %_value = load ptr, ptr %_member, align 8
  ret ptr %_value
}
""", """define linkonce_odr dso_local void @NAME.run(ptr noundef %_this, i64 noundef %_n) #0 comdat align 2 personality ptr @personality {
_entry:
  %_addr = alloca ptr, align 8
  %_size = alloca i64, align 8
  %_copy = alloca TYPE, align 8
  store ptr %_this, ptr %_addr, align 8
  store i64 %_n, ptr %_size, align 8
  call void @llvm.lifetime.start.p0(ptr %_copy) #2
  %_self = load ptr, ptr %_addr, align 8
  %_call = call noundef ptr @NAME.get(ptr noundef nonnull align 8 dereferenceable(48) %_self) #2
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %_copy, ptr align 8 %_call, i64 48, i1 false)
  %_count = load i64, ptr %_size, align 8
  %_empty = icmp eq i64 %_count, 0
  br i1 %_empty, label %_done, label %_work

_work:                                            ; preds = %_entry
  %_first = call noundef ptr @NAME.get(ptr noundef nonnull align 8 dereferenceable(48) %_copy)
  invoke void @NAME.use(ptr noundef %_first, ptr noundef @.str.NAME, i64 noundef %_count)
          to label %_done unwind label %_pad

_pad:                                             ; preds = %_work
  %_caught = landingpad { ptr, i32 }
          cleanup
  %_thrown = extractvalue { ptr, i32 } %_caught, 0
  store ptr %_thrown, ptr %_addr, align 8
  resume { ptr, i32 } %_caught

_done:                                            ; preds = %_work, %_entry
  call void @llvm.lifetime.end.p0(ptr %_copy) #2
  ret void
}

declare void @NAME.use(ptr noundef, ptr noundef, i64 noundef) #2
""", """define internal fastcc i32 @NAME.sum(ptr noundef captures(none) %_data, i32 noundef %_n) unnamed_addr #1 !dbg !_function {
_entry:
    #dbg_value(ptr %_data, !_argument, !DIExpression(), !_)
  %_any = icmp sgt i32 %_n, 0, !dbg !_
  %_limit = zext nneg i32 %_n to i64, !dbg !_
  br i1 %_any, label %_loop, label %_done, !dbg !_

_loop:                                            ; preds = %_next, %_entry
  %_i = phi i64 [ 0, %_entry ], [ %_step, %_next ]
  %_sum = phi i32 [ LINE, %_entry ], [ %_total, %_next ]
    #dbg_value(i32 %_sum, !_variable, !DIExpression(), !_)
  %_at = getelementptr inbounds nuw i32, ptr %_data, i64 %_i, !dbg !_
  %_item = load i32, ptr %_at, align 4, !dbg !_, !tbaa !6
    #dbg_value(i32 %_item, !_variable, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !_)
  %_shifted = shl nsw i32 %_item, 2, !dbg !_
  %_larger = tail call i32 @llvm.smax.i32(i32 %_shifted, i32 %_sum), !dbg !_
  %_odd = trunc i32 %_larger to i1
  %_total = select i1 %_odd, i32 %_larger, i32 -1, !dbg !_
  store i32 %_total, ptr %_at, align 4, !dbg !_, !tbaa !6
  switch i32 %_item, label %_next [
    i32 0, label %_wide
    i32 7, label %_wide
  ]

_wide:                                            ; preds = %_loop, %_loop
  %_from = getelementptr inbounds nuw i8, ptr %_at, i64 LINE
  %_lanes = load <4 x float>, ptr %_from, align 4, !tbaa !6
  %_scaled = fmul fast <4 x float> %_lanes, splat (float 5.000000e-01)
  %_turned = shufflevector <4 x float> %_scaled, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  store <4 x float> %_turned, ptr %_from, align 4, !tbaa !6
  br label %_next

_next:                                            ; preds = %_wide, %_loop
  %_step = add nuw nsw i64 %_i, 1, !dbg !_
    #dbg_value(i64 %_step, !_variable, !DIExpression(), !_)
  %_ends = icmp eq i64 %_step, %_limit, !dbg !_
  br i1 %_ends, label %_done, label %_loop, !dbg !_, !llvm.loop !_hints

_done:                                            ; preds = %_next, %_entry
  %_result = phi i32 [ 0, %_entry ], [ %_total, %_next ]
  ret i32 %_result, !dbg !_
}
"""]

NODES = """!_function = distinct !DISubprogram(name: "sum", linkageName: "NAME.sum", scope: !_class, file: !1, line: LINE, type: !_signature, \
scopeLine: LINE, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, \
declaration: !_method, retainedNodes: !_locals)
!_class = distinct !DICompositeType(tag: DW_TAG_class_type, name: "box<int>", file: !1, line: LINE, size: 384, flags: DIFlagTypePassByValue, \
elements: !_members, identifier: "NAME")
!_members = !{!_field, !_method}
!_field = !DIDerivedType(tag: DW_TAG_member, name: "data", scope: !_class, file: !1, line: LINE, baseType: !_pointer, size: 64)
!_pointer = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !_class, size: 64)
!_method = !DISubprogram(name: "sum", linkageName: "NAME.sum", scope: !_class, file: !1, line: LINE, type: !_signature, scopeLine: LINE, \
flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!_signature = !DISubroutineType(types: !_types)
!_types = !{!3, !_pointer, !3}
!_locals = !{!_argument, !_variable}
!_argument = !DILocalVariable(name: "data", arg: 1, scope: !_function, file: !1, line: LINE, type: !_pointer)
!_variable = !DILocalVariable(name: "sum", scope: !_block, file: !1, line: LINE, type: !3)
!_block = distinct !DILexicalBlock(scope: !_function, file: !1, line: LINE, column: 5)
!_site = distinct !DILocation(line: LINE, column: 9, scope: !_block)
!_hints = distinct !{!_hints, !7}
"""


class Writer:
    def __init__(self) -> None:
        self.random = random.Random(0)
        self.next_node = 8
        self.nodes: list[str] = []

    def new_node(self) -> int:
        self.next_node += 1
        return self.next_node - 1

    def new_location(self, _: re.Match[str]) -> str:
        node = self.new_node()
        inlined = self.random.choice(["", ", inlinedAt: !_site"])
        self.nodes.append(f"!{node} = !DILocation(line: {node}, column: {self.random.randrange(80)}, scope: !_block{inlined})\n")
        return f"!{node}"

    def unit(self, number: int) -> list[str]:
        """Its part of each section of the module."""
        name = f"_ZNSt6vectorI{'NSt7__cxx1112basic_stringIcE' * self.random.randrange(5)}4Item{number}EE"
        first = len(self.nodes)
        code = re.sub(r"!_\b", self.new_location, "\n".join(name_locals(text, number % 6 == 0) for text in FUNCTIONS))
        numbers = {node: self.new_node() for node in re.findall(r"^!_(\w+)", NODES, re.MULTILINE)}

        def fill(text: str) -> str:
            text = re.sub(r"!_(\w+)", lambda found: f"!{numbers[found[1]]}", text)
            text = re.sub(r"\bLINE\b", lambda _: str(self.random.randrange(1, 3000)), text)
            return re.sub(r"\bTYPE\b", f'%"class.std::box.{number}"', text).replace("NAME", name)
        return [fill(text) for text in (TYPES, COMDATS, DATA, code, "".join(self.nodes[first:]) + NODES)]


def name_locals(function: str, keeps_names: bool) -> str:
    defined: list[str] = re.findall(r"(?:^_|^  %_| noundef [\w() ]*?%_)(\w+)(?=:| =|[,)].*\{$)", function, re.MULTILINE)
    names = {name: name if keeps_names else str(number) for number, name in enumerate(defined)}
    return re.sub(r"(?:^|(?<=%))_(\w+)", lambda found: str(names[found[1]]), function, flags=re.MULTILINE)


def sections() -> Iterator[str]:
    writer = Writer()
    types, comdats, data, code, nodes = zip(*(writer.unit(number) for number in range(UNITS)))
    yield from (OPENING, *types, *comdats, *data, *code, CLOSING, *nodes)


if __name__ == "__main__":
    print(*sections(), sep="", end="")
