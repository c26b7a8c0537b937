cat >dump.ll <<'END'
%known = type { i8 }

define internal i32 @7(ptr %p, %5 %s) nounwind #12 comdat($c) align 2 personality ptr @unwind !dbg !40 {
  %a = alloca %struct.S
  %v = load i64, ptr @3, !tbaa !77, !note !{!"a", !{!9}}
  %q = getelementptr %struct.S, ptr %p, i32 0, i32 2
    #dbg_value(i64 %v, !50, !DIExpression(), !51)
  call void @llvm.assume(i1 true) #3
  store ptr blockaddress(@other, %next), ptr %q, align 8
  store ptr blockaddress(@other, %4), ptr %q, align 8
  store %T <{ i8 1, i32 2 }>, ptr %q, align 1
  %e = extractvalue %5 %s, 1
  %r = call i32 @g(i32 %e) #4 #12, !dbg !DILocation(line: 3, scope: !40)
  ret i32 %r, !dbg !42
}

attributes #4 = { cold }
attributes #6 = { noinline }

!41 = !DILocation(line: 4, scope: !40)
!42 = !DILocation(line: 4, scope: !40)
END
llvet 1 check dump.ll
llvet 0 check --fragment -Werror dump.ll
llvet 0 print --fragment dump.ll; out_is "$(cat dump.ll)"
{ echo '*** IR Dump After P on f ***'; sed 's/ = /=/' dump.ll; } >banner.ll
llvet 0 check --fragment banner.ll
llvet 0 print --fragment banner.ll; out_is "$(cat dump.ll)"

sed 's/ret i32 %r/ret i32 %undefined/' dump.ll >local.ll
llvet 1 check --fragment local.ll; out_has '[undefined-name]'
llvet 1 print --fragment local.ll; out_is ''

llvet 0 print --fragment --strip-debug --function=7 dump.ll
out_has '%r = call i32 @g(i32 %e) #4 #12'; out_has '!tbaa !77'; [ "$(grep -c dbg "$work/.out")" = 0 ]

llvet 0 print --fragment --to=17 dump.ll
out_has 'call void @llvm.dbg.value(metadata i64 %v, metadata !50, metadata !DIExpression()), !dbg !51'
out_has '@g(i32 %e) cold #12'; out_has 'blockaddress(@other, %next)'
llvet 1 print --fragment --to=14 dump.ll; err_has 'its pointee type is not known'

printf '; Preheader:\nentry:\n  br label %%loop\n\n; Loop:\nloop:\n  br label %%loop\n' >loop.ll
llvet 1 check --fragment loop.ll; out_has -print-module-scope

# What leads to something unknown is not verified, so a conversion cannot rely on its form.
cat >flags.ll <<'END'
!llvm.module.flags = !{!98, !0, !1, !2}
!0 = !{!97, !"PIC Level", i32 2}
!1 = !{i32 8, !"PIE Level", i32 2, !97}
!2 = !{i32 8, !"branch-target-enforcement", i32 1}
END
llvet 0 print --fragment --to=12 flags.ll
out_has '!{!97, !"PIC Level", i32 2}'; out_has '!{i32 8, !"PIE Level", i32 2, !97}'; out_has '!{i32 1, !"branch-target-enforcement", i32 1}'

# The signature and the literals of an intrinsic do not depend on what an unknown global is.
calls() { printf 'define void @f(i1 %%b) {\n  call void @llvm.memset.inline.p0.i64(%s)\n  ret void\n}\n%s\n' "$1" "${2-}" >call.ll; }
declared='declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1)'
calls 'ptr @g, i8 0, i64 4, i1 false'; llvet 0 print --fragment --to=15 call.ll
calls 'ptr @g, i8 0, i64 4, i1 %b'; llvet 1 print --fragment --to=15 call.ll; err_has 'must be a literal number'
calls 'ptr @g' "$declared"; llvet 1 check --fragment call.ll; out_has '[intrinsic]'
