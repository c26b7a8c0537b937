; Which nodes LLVM looks at, and what they may hold where it does.
; Of a variable's attachments only !dbg is read, and only as far as the described variable.
@a = global i8 0, !type !0, !dbg !1
!0 = !DIBasicType(tag: DW_TAG_label)
!1 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "a", type: !0), expr: !DIExpression())
; ----
@a = global i8 0, !dbg !0
!0 = !DIGlobalVariableExpression(var: !1, expr: !2)
!1 = !DIGlobalVariable(name: "a", type: !{}) ; error[debug-info]@35-39: expected a type
!2 = !DIExpression(DW_OP_plus_uconst) ; error[debug-info]: lacks an argument
; ----
; A label and a record's value are not looked into.
define void @f(ptr %p) !dbg !0 {
    #dbg_label(!DILabel(scope: !0, name: "l", file: !93, line: 2), !DILocation(scope: !0))
    #dbg_value(!DIExpression(DW_OP_swap), !DILocalVariable(scope: !0), !DIExpression(), !DILocation(scope: !0))
  ret void
}
!0 = distinct !DISubprogram(type: !93, unit: !90)
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
define void @f(ptr %p) !dbg !0 {
    #dbg_value(!DINamespace(scope: null), !DILocalVariable(scope: !0), !DIExpression(), !DILocation(scope: !0)) ; error[debug-info]: expected a typed value
  fence acquire, !origin !1
  ret void
}
!0 = distinct !DISubprogram(type: !93, unit: !90)
!1 = !DILocation(scope: !0, inlinedAt: !DILocation(line: 1, scope: !0)) ; error[debug-info]@1-2: holds a !DILocation
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
; What a function's !dbg leads to may hold locations.
define void @f(ptr %p) !dbg !0 {
  ret void
}
!0 = distinct !DISubprogram(type: !93, unit: !90, annotations: !{!DILocation(scope: !0)})
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
define void @f(ptr %p) !dbg !0 {
  br label %loop
loop:
  br label %loop, !llvm.loop !2 ; error[debug-info]: lies in the subprogram !1
}
!0 = distinct !DISubprogram(type: !93, unit: !90)
!1 = distinct !DISubprogram(type: !93, unit: !90)
!2 = distinct !{!2, !3, !3, !3, !3, !3, !3, !3, !3, !3, !3, !3, !3, !3, !3, !3, !3, !DILocation(scope: !1)}
!3 = !DILocation(scope: !0)
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !DIAssignID !1
    #dbg_declare(!1, !DILocalVariable(scope: !0), !DIExpression(), !DILocation(scope: !0)) ; error[debug-info]: only #dbg_assign may use it
  fence acquire, !DIAssignID !1 ; error[debug-info]: is attached to fence
  ret void
}
!0 = distinct !DISubprogram(type: !93, unit: !90)
!1 = distinct !DIAssignID()
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
; The size of a variable comes through typedefs, and is unknown if they form a circle.
@a = global i8 0, !dbg !0, !dbg !1, !dbg !2
!0 = !DIGlobalVariableExpression(var: !DIGlobalVariable(type: !4), expr: !3) ; error[debug-info]: covers all of
!1 = !DIGlobalVariableExpression(var: !DIGlobalVariable(type: !5), expr: !3) ; error[debug-info]: covers all of
!2 = !DIGlobalVariableExpression(var: !DIGlobalVariable(type: !6), expr: !3)
!3 = !DIExpression(DW_OP_LLVM_fragment, 0, 8)
!4 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !DIBasicType(size: 8))
!5 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!6 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !6)
