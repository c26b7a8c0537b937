cat >debug.ll <<'IR'
define i8 @f(i8 %x) !dbg !1 {
  #dbg_value(i8 %x, !DILocalVariable(scope: !1), !DIExpression(), !2)
  %y = add nsw i8 %x, 1, !dbg !2
  ret i8 %y
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = distinct !DISubprogram(unit: !0)
!2 = !DILocation(scope: !1)
!3 = !{i32 2, !"Debug Info Version", i32 3}
IR
printf 'define i8 @f(i8) {\n  %%2 = add nsw i8 %%0, 1\n  ret i8 %%2\n}\n' >plain.ll
sed 's/nsw //' plain.ll >wraps.ll
llvet 1 diff debug.ll plain.ll
llvet 0 diff --ignore-debug-info debug.ll plain.ll; out_is ''
llvet 1 diff --ignore-debug-info debug.ll wraps.ll
out_is 'debug.ll:3 wraps.ll:2: in @f, this add differs in its flags
  - %y = add nsw i8 %x, 1, !dbg !2
  + %2 = add i8 %0, 1'
llvet 0 roundtrip debug.ll plain.ll; out_is ''

# An old intrinsic that one call does not fit stays beside its successor, under a name of its own.
printf 'declare i8 @llvm.ctlz.i8(i8)\ndefine void @f() {\n  call i8 @llvm.ctlz.i8(i4 1)\n  ret void\n}\n' >stray.ll
llvet 0 diff --no-verify stray.ll stray.ll
