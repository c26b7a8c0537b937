# Bitcode in every command. Each sample is what llvm-as-N made of one text, beside what llvm-dis-N prints for it.
samples=$PROJECT/test/bitcode/samples
code() { sed 's/ *;.*//; /^$/d' "$1"; }
for n in 7 14 19 24; do
  base64 -d "$samples/$n.base64" >$n.bc
  llvet 0 check $n.bc; out_lines 0
  llvet 0 print - <$n.bc; diff <(code .out) <(code "$samples/$n.ll")
  llvet 0 print --bitcode --llvm=$n "$samples/$n.ll" -o own$n.bc
  [ "$(wc -c <own$n.bc)" -le "$(wc -c <$n.bc)" ]
  llvet 0 diff $n.bc own$n.bc
  llvet 0 roundtrip $n.bc
done
llvet 0 cfg 19.bc; out_has digraph
llvet 0 probes 19.bc
llvet 0 releases 19.bc; out_has 'LLVM 19 to 24'; out_has 'LLVM 18 does not read bitcode of LLVM 19'
llvet 0 check --include='*.bc' --exclude='*.ll' .
llvet 0 check --llvm=22 7.bc 14.bc 19.bc
# A newer release upgrades the first of these in bitcode, and refuses the second.
echo '@llvm.global_ctors = appending global [0 x { i32, void ()* }] zeroinitializer' >ctors.ll
llvet 0 print --bitcode --llvm=7 ctors.ll -o ctors.bc; llvet 0 check --llvm=22 ctors.bc
echo 'declare void @f() hot cold' >hot.ll
llvet 0 print --bitcode --llvm=22 hot.ll -o hot.bc; llvet 1 check --llvm=24 hot.bc; out_has "'hot'"
llvet 1 check --llvm=14 19.bc; out_has '[llvm-version]'; out_has 'print --to=14 --bitcode'
for n in 7 14 16 22; do
  llvet 0 print --to=$n --bitcode 24.bc -o converted.bc
  llvet 0 check --llvm=$n converted.bc
done
llvet 0 print --bitcode --strip-debug 24.bc -o stripped.bc
llvet 0 print stripped.bc; [ "$(grep -c DISubprogram .out)" = 0 ]
llvet 2 print --bitcode --fragment 24.bc

# Only text is edited.
cp 19.bc kept.bc
llvet 1 fmt -w 19.bc; err_has 'llvet print'
llvet 1 check --fix 19.bc; out_has 'llvet print'
cmp 19.bc kept.bc

# A diagnostic has the line of the print.
printf 'declare void @llvm.no.such()\ndefine void @f() {\n  call void @llvm.no.such()\n  ret void\n}\n' >warns.ll
llvet 0 print --bitcode warns.ll -o warns.bc
llvet 0 print warns.bc; line=$(grep -n '^declare' .out | cut -d: -f1)
llvet 0 check warns.bc; out_has "warns.bc:$line:"; out_has 'declare void @llvm.no.such()'

# The wrapper, and damage.
python3 -S -c "
import struct
body = open('14.bc', 'rb').read()
open('wrapped.bc', 'wb').write(struct.pack('<5I', 0x0B17C0DE, 0, 20, len(body), 7) + body + bytes(12))"
llvet 0 diff 14.bc wrapped.bc
head -c 900 14.bc >cut.bc
llvet 1 check cut.bc; out_has "from 'LLVM14.0.6' is damaged at bit"; out_has '[bitcode]'
{ cat 14.bc; tail -c +5 14.bc; } >two.bc
llvet 1 print two.bc; err_has llvm-modextract

# What bitcode lacks, and what is left out of it.
printf 'define i8 @f(ptr %%p) {\n  %%x = load i8, ptr %%p, ptr_provenance ptr %%p\n  ret i8 %%x\n}\n' >provenance.ll
llvet 1 print --bitcode provenance.ll -o none.bc; err_has --lower-provenance; [ ! -e none.bc ]
llvet 0 print --bitcode --lower-provenance provenance.ll -o lowered.bc
echo '^0 = module: (path: "a", hash: (0, 0, 0, 0, 0))' >summary.ll
llvet 0 print --bitcode --verbose summary.ll -o summary.bc; err_has 'ThinLTO summary'

container() {
  printf "$1" >other.bin
  llvet 1 check other.bin; out_has "$2"; out_has "$3"
}
container '\x7fELF\x02' ELF llvm-objcopy
container '\xcf\xfa\xed\xfe' Mach-O __LLVM,__bitcode
container '\x64\x86\x02' COFF .llvmbc
container '!<arch>\n' archive 'llvm-ar x'
container '\x1f\x8b\x08' gzip 'gzip -dc'
container '\x28\xb5\x2f\xfd' zstd 'zstd -dc'

# What LLVM upgrades in bitcode only.
cat >old.ll <<'END'
target datalayout = "e-m:e-i64:64-f80:128-n8:16-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @objc_retain(ptr)
declare void @g()
define void @f(ptr %p) "amdgpu-unsafe-fp-atomics"="true" "implicit-section-name"="x" "null-pointer-is-valid"="true" !dbg !3 {
  %a = call ptr @objc_retain(ptr %p)
  %b = atomicrmw fadd ptr %p, float 1.0 monotonic
  call void @g() strictfp
  ret void
}
!clang.arc.retainAutoreleasedReturnValueMarker = !{!4}
!4 = !{!"mov fp # marker"}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, imports: !{!DIImportedEntity(tag: DW_TAG_imported_module, scope: !3)})
!2 = !DIFile(filename: "a", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
END
llvet 0 print --bitcode --llvm=22 old.ll -o old.bc
llvet 0 print old.bc
for part in 'p272:64:64-i64:64-i128:128-f80' 'section "x"' '{ null_pointer_is_valid }' '{ nobuiltin }' 'call ptr @llvm.objc.retain(' \
  '!amdgpu.no.remote.memory.access' '!"mov fp ; marker"' 'retainedNodes: '; do
  out_has "$part"
done
