cat >whole.ll <<'END'
module asm "nop"
$key = comdat any
$own = comdat any
%used = type { i32 }
%unused = type { i8 }
@text = private constant [2 x i8] c"a\00"
@counter = internal global %used zeroinitializer, !dbg !20
@other = global %unused zeroinitializer, !dbg !22
@table = private constant [1 x ptr] [ptr blockaddress(@jump, %next)]
@llvm.used = appending global [2 x ptr] [ptr @other, ptr @_ZN1a4workEi], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @jump, ptr null }]
@second = alias void (), ptr @key
@data = alias i8, ptr @other
@chosen = ifunc void (), ptr @resolve
declare i32 @personality(...)
declare void @never()
define internal i32 @_ZN1a4workEi(i32 %x) comdat($key) personality ptr @personality !dbg !4 {
  store ptr @text, ptr @counter, !dbg !10
  call fastcc void @second(), !dbg !10
  call void @chosen(), !dbg !10
  store i8 0, ptr @data
    #dbg_value(i32 %x, !11, !DIExpression(), !10)
  ret i32 %x
}
define linkonce_odr fastcc void @key() comdat personality ptr @personality {
  call void @never()
  ret void
}
define linkonce_odr void @own() comdat {
  call void asm "", ""()
  ret void
}
define ptr @resolve() {
  ret ptr @own
}
define void @jump() {
  %to = load ptr, ptr @table
  indirectbr ptr %to, [label %next]
next:
  ret void
}
define void @parent() {
  %slot = alloca i32
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}
define ptr @filter(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 0)
  ret ptr %slot
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !30}
!kernels = !{!40, !41}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, enums: !{!12, !13}, globals: !{!20, !22})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "work", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 1, scope: !4)
!11 = !DILocalVariable(name: "x", scope: !4, type: !12)
!12 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "needed", size: 32)
!13 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "spare", size: 32)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "counter", scope: !4, type: !12)
!22 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression())
!23 = distinct !DIGlobalVariable(name: "other", scope: !0, type: !13)
!30 = !{i32 5, !"CG Profile", !{!{ptr @key, ptr @never, i64 7}}}
!40 = !{ptr @jump, !"kernel"}
!41 = !{ptr @own, !"kernel"}
END
out_lacks() { ! grep -qE -- "$1" "$work/.out"; }
# cut OPTION...: the print of whole.ll, which must be valid and raise no warning.
cut() {
  llvet 0 print "$@" -o part.ll whole.ll
  llvet 0 check -Werror part.ll
  llvet 0 print "$@" whole.ll
}

cut --function=a::work
out_has 'define hidden i32 @_ZN1a4workEi(i32 %x) personality ptr @personality !dbg'
out_has '@text = external hidden constant [2 x i8]'; out_has '@data = external global i8'
out_has 'declare fastcc void @second()'; out_has 'declare void @chosen()'
out_has '@llvm.used = appending global [1 x ptr] [ptr @_ZN1a4workEi]'
out_has 'name: "needed"'; out_has 'name: "counter"'
out_lacks 'unused|other|spare|never|ctors|kernel|module asm|@jump'

cut --function=second --function='ow?'
out_has '@second = alias void (), ptr @key'; out_has 'define linkonce_odr fastcc void @key() comdat'
out_has 'define weak_odr void @own() comdat'; out_has 'module asm "nop"'
out_has '!{ptr @own, !"kernel"}'; out_has '!{ptr @key, ptr @never, i64 7}'; out_lacks 'llvm.dbg.cu|@jump'
cut --function=@_ZN1a4workEi --function='a::work(int)' --function=a::work --function=a::work --function='a::w*'; out_has 'define hidden i32'
cut --function=chosen; out_has 'define ptr @resolve()'; out_has 'declare void @own()'
cut --function=jump; out_has '[ptr blockaddress(@jump, %next)]'; out_has '@llvm.global_ctors'
cut --function=filter; out_has 'define void @parent()'
cut --function='_ZN*' --strip-debug; out_lacks 'dbg|!DI'
llvet 0 print --function=a::work --to=18 whole.ll; out_has 'call void @llvm.dbg.value('

llvet 0 print --fragment --function=jump -o part.ll whole.ll; llvet 0 check --fragment part.ll

llvet 2 print --function=jump --function=never whole.ll; out_is ''; err_has "no function with a body matches 'never'"

# What is cut away does not stop a conversion.
printf 'define void @old() {\n  ret void\n}\ndefine ptr @new() {\n  ret ptr ptrauth (ptr @old, i32 0)\n}\n' >mixed.ll
llvet 1 print --to=16 mixed.ll
llvet 0 print --to=16 --function=old mixed.ll

# The expected texts are those of opt -strip-debug.
cat >loops.ll <<'END'
define void @f() !dbg !4 {
  br label %a, !llvm.loop !40, !heapallocsite !3
a:
  br label %b, !llvm.loop !41
b:
  br label %c, !llvm.loop !43
c:
  ret void, !dbg !10
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 1, scope: !4)
!40 = distinct !{!40, !10, !10}
!41 = distinct !{!41, !10, !42}
!42 = !{!"llvm.loop.mustprogress"}
!43 = distinct !{!43, !44}
!44 = !{!"llvm.loop.unroll.followup_all", !41, !10}
END
llvet 0 print --strip-debug loops.ll
[ "$(grep '!' "$work/.out")" = '  br label %b, !llvm.loop !1
  br label %c, !llvm.loop !3
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.mustprogress"}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.unroll.followup_all", !5}
!5 = distinct !{!5, !2}' ]
llvet 0 print --strip-debug --llvm=16 loops.ll; out_has 'mustprogress'; out_lacks followup
sed 's/unit: !0/unit: !1/' loops.ll >broken.ll
llvet 1 print broken.ll
llvet 0 print --strip-debug --to=19 broken.ll; out_lacks '!DI'

sed 's/ret void, !dbg !10/call void @f(), !dbg !11\n  ret void/' loops.ll >probes.ll
cat >>probes.ll <<'END'
!llvm.pseudo_probe_desc = !{!20, !21}
!11 = !DILocation(line: 1, scope: !DILexicalBlockFile(scope: !4, discriminator: 186646551))
!20 = !{i64 1, i64 1, !"f"}
!21 = !{i64 2, i64 1, !"g"}
END
llvet 0 print --strip-debug probes.ll; err_has 'removes 1 call probe,'
llvet 0 print --function=f probes.ll; out_has '!"f"}'; out_lacks '!"g"'; [ ! -s "$work/.err" ]

# Each of several patterns selects its own functions, wherever its wildcards are.
for name in one two three 'fo*ur' five six; do echo "define void @\"$name\"() { ret void }"; done >six.ll
llvet 0 print --function='o*e' --function='[]t]w?' --function='*[[:lower:]]ree' --function='fo\*ur' --function='?[i][v]?' six.ll
[ "$(grep -c ^define .out)" = 5 ]; [ "$(grep -c @six .out)" = 0 ]

# What the verifier wants defined stays defined.
cat >oracle.ll <<'END'
@other = alias i8, ptr @g
define internal i64 @oracle() "oracle-function" nounwind nosync willreturn memory(argmem: read) {
  ret i64 0
}
define void @g() {
  ret void
}
define void @f(ptr %p) {
  call b128 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 true, ptr @oracle)
  call void %p(), !inline_history !{ptr @other}
  ret void
}
END
for name in oracle f; do
  llvet 0 print --llvm=24 --function=$name oracle.ll -o kept.ll; llvet 0 check --llvm=24 kept.ll
  grep -qF 'define internal i64 @oracle' kept.ll
done
grep -qF '@other = alias i8, ptr @g' kept.ll

# A conversion does not see the attachments of a function that is gone.
printf 'define void @f() {\n  ret void\n}\ndefine void @g() {\n  ret void, !pcsections !{!"section!C"}\n}\n' >sections.ll
llvet 0 print --function=f --to=16 sections.ll
llvet 1 print --function=g --to=16 sections.ll

# A list whose first entry cannot get a GUID is not upgraded, however often it is read.
printf '!cfi.functions = !{!0, !1}\n!0 = !{!"f"}\n!1 = !{!"g", i8 0}\n' >cfi.ll
llvet 0 print --llvm=23 cfi.ll; out_has '!1 = !{!"g", i8 0}'
