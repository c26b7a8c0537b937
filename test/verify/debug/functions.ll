; Debug info in functions.
define void @f() !dbg !2 {
  ret void, !dbg !DILocation(scope: !3) ; error[debug-info]: this location lies in the subprogram !3, but @f is described by !2
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  ret void, !dbg !DILocation(scope: !3, inlinedAt: !4)
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  ret void, !dbg !2 ; error[debug-info]: the location of this ret is a !DISubprogram, expected a !DILocation
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  ret void, !dbg !DILocation(scope: !2, atomGroup: 1) ; error[debug-info]: this location has an 'atomGroup:', but its subprogram lacks
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  ret void, !mine !{!4} ; error[debug-info]: this node holds a !DILocation, which belongs only in !dbg and
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  call void @f() ; error[debug-info]: this call has no location, but both @f and its caller have debug info
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  ret void
}
define void @g() !dbg !2 { ; error[debug-info]: the subprogram !2 already describes @f
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
declare !dbg !2 void @f() ; error[debug-info]: the !dbg of @f is !2, expected a node that is not distinct, since it
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_value(i8 0, !5, !DIExpression(), !4)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_value(i8 0, !2, !DIExpression(), !4) ; error[debug-info]: operand 2 of #dbg_value is a !DISubprogram, expected a
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_value(!"a", !5, !DIExpression(), !4) ; error[debug-info]: operand 1 of #dbg_value is a string, expected a typed value, a
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_declare(float 0.0, !5, !DIExpression(), !4) ; error[debug-info]: the address in #dbg_declare has type float, expected a pointer or an
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_value(i8 0, !5, !DIExpression(DW_OP_LLVM_fragment, 4, 8), !4) ; error[debug-info]: this DW_OP_LLVM_fragment reaches past the end of its variable
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f(i8 %x) !dbg !2 {
  #dbg_value(i8 %x, !5, !DIExpression(DW_OP_LLVM_entry_value, 1), !4) ; error[debug-info]: DW_OP_LLVM_entry_value is only for a 'swiftasync' parameter
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_value(i8 0, !DILocalVariable(scope: !3), !DIExpression(), !4) ; error[debug-info]: what this #dbg_value describes belongs to the subprogram !3, but its
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_value(i8 0, !DILocalVariable(scope: !3), !DIExpression(), !DILocation(scope: !3))
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_value(i8 0, !5, !DIExpression(), !DILocation(scope: !{})) ; error[debug-info]: the 'scope:' of this !DILocation is a tuple, expected a !DISubprogram
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_value(i8 0, !5, !DIExpression(), !4)
  #dbg_value(i8 0, !DILocalVariable(scope: !2, arg: 1), !DIExpression(), !4) ; error[debug-info]: this variable has 'arg: 1', and so has another one in this function
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  #dbg_label(!5, !4) ; error[debug-info]: operand 1 of #dbg_label is a !DILocalVariable, expected a !DILabel
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
e:
  br label %a
a:
  #dbg_value(i8 0, !5, !DIExpression(), !4)
  %x = phi i8 [ 0, %e ] ; error[phi]: this phi follows #dbg_value, but phis come first in their block
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  fence acquire, !DIAssignID !6 ; error[debug-info]: !DIAssignID is attached to fence, but is only for alloca, store and
  ret void
}
!6 = distinct !DIAssignID()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
; ----
define void @f() !dbg !2 {
  %a = alloca i8, !DIAssignID !{}
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(unit: !0)
!3 = distinct !DISubprogram(unit: !0)
!4 = !DILocation(scope: !2)
!5 = !DILocalVariable(scope: !2, arg: 1, type: !DIBasicType(size: 8))
