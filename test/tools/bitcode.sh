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
cat >upgraded.ll <<'END'
define i32* @f(i8* %p) {
  %x = load i8, i8* %p, !noalias !{!1}
  br label %next, !llvm.loop !2
next:
  %a = musttail call i8* @g(i8* %p)
  %b = bitcast i8* %a to i32*
  ret i32* %b
}
declare i8* @g(i8*)
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !{!"llvm.loop.vectorize.enable", i1 true}}
END
llvet 0 print --bitcode --llvm=14 upgraded.ll -o upgraded.bc; llvet 0 check --llvm=24 upgraded.bc
llvet 1 check --llvm=24 upgraded.ll; out_has 'alias domain'; out_has 'loop hint'; out_has musttail
llvet 0 print --bitcode --llvm=22 upgraded.ll -o opaque.bc; llvet 0 check --llvm=24 opaque.bc
# newer OLD NEW STATUS TEXT: what opt-NEW says of llvm-as-OLD's bitcode for the text.
newer() { echo "$4" >newer.ll; llvet 0 print --bitcode --llvm=$1 newer.ll -o newer.bc; llvet $3 check --llvm=$2 newer.bc; }
newer 14 22 0 '@v = internal dllexport global i8 0'
newer 14 22 1 '@v = hidden dllexport global i8 0'
newer 11 16 0 'declare void @f(i32 align 4)'
newer 14 22 1 'target datalayout = "S0"'
newer 11 16 1 'declare void @f(i16777215)'
newer 16 24 1 'declare void @f(target("aarch64.svcount", i32))'
newer 16 24 1 'declare void @f(ptr byval([2147483648 x i16]))'
newer 16 22 1 '@a = extern_weak global i8 @b = global i1 icmp eq (ptr @a, ptr null)'
newer 16 22 0 '@a = extern_weak global i8 define i1 @f() { ret i1 icmp eq (ptr @a, ptr null) }'
newer 16 19 0 'target datalayout = "E-i64:64:64" target triple = "powerpc64-linux"'
newer 16 20 1 'target datalayout = "E-i64:64:64" target triple = "powerpc64-linux"'
newer 16 24 1 'target datalayout = "e-p:32:32:32" target triple = "armv7-linux"'
newer 16 24 0 'target datalayout = "e-p:32:32" target triple = "armv7-linux"'
# Up to LLVM 10, an alignment that is left out has no limit.
newer 10 10 0 'define void @f() { %x = alloca <4294967295 x i64> ret void }'
# Nodes with `size: 0`, and calls of Objective-C's runtime.
for name in zero-size-22 objective-c-14; do
  base64 -d "$samples/$name.base64" >$name.bc
  llvet 0 print - <$name.bc; diff <(code .out) <(code "$samples/$name.ll")
done
llvet 0 print --bitcode zero-size-22.bc -o again.bc; llvet 0 print - <again.bc; diff <(code .out) <(code "$samples/zero-size-22.ll")
llvet 0 print --to=19 zero-size-22.bc; out_has '!{!0, !0, !1, !1}'
# LLVM 22 leaves a declaration behind that later releases remove.
echo 'declare void @llvm.lifetime.start.p0(i64, ptr)' >lifetime.ll
llvet 0 print --bitcode lifetime.ll -o lifetime.bc; llvet 0 check --llvm=23 lifetime.bc
llvet 0 print lifetime.bc -o left.ll; grep -q lifetime.start.i64 left.ll
llvet 0 print --llvm=24 left.ll; [ "$(grep -c @llvm.lifetime .out)" = 0 ]
# Text is compared as the release of the bitcode, whose intrinsics have other attributes.
echo 'declare i1 @llvm.coro.alloc(token)' >coro.ll
llvet 0 print --bitcode --llvm=24 coro.ll -o coro.bc; llvet 0 diff coro.bc coro.ll; llvet 0 diff coro.ll coro.bc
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

# Zig has its own writer. It defines an abbreviation with two arrays, and writes a short record for a wide integer,
# and older forms of linkages and of !DIDerivedType.
cat >foreign.py <<'END'
import sys
def fixed(n, width): return format(n, f'0{width}b')[::-1]
def vbr(n, width):
    more = 1 << width - 1
    return fixed(n, width) if n < more else fixed(n % more + more, width) + vbr(n // more, width)
def padded(bits): return bits + '0' * (-len(bits) % 32)
def record(code, *operands): return fixed(3, 4) + ''.join(vbr(n, 6) for n in (code, len(operands), *operands))
def block(before, width, id, body):
    body = padded(body + fixed(0, 4))
    return padded(before + fixed(1, width) + vbr(id, 8) + vbr(4, 4)) + fixed(len(body) // 32, 32) + body
two_arrays = fixed(2, 4) + vbr(5, 5) + '1' + vbr(26, 8) + 2 * ('0' + fixed(3, 3) + '0' + fixed(1, 3) + vbr(8, 5))
module = block(record(1, 2), 4, 17, two_arrays + record(2) + record(7, 65) + record(21, 0, 0) + (fixed(4, 4) if 'used' in sys.argv else ''))
for linkage in 1, 4, 10, 11:
    module += record(7, 0, 0, 1, 2, 5, linkage, *[0] * (7 if 'short' in sys.argv else 8))
module = block(module, 4, 11, record(1, 1) + record(4, 3))
module = block(module, 4, 15, record(17, 0, 15, 0, 0, 0, 0, 0, 64, 0, 0, 0, 0) + record(4, 110) + record(10, 0))
bits = block('', 2, 8, module)
sys.stdout.buffer.write(b'BC\xc0\xde' + int(bits[::-1], 2).to_bytes(len(bits) // 8, 'little'))
END
python3 -S foreign.py >foreign.bc; llvet 0 print foreign.bc
for part in '@0 = weak global i65 18446744073709551615' '@1 = linkonce g' '@2 = weak_odr g' '@3 = linkonce_odr g' 'DW_TAG_pointer_type, baseType: null, size: 64)'; do
  out_has "$part"
done
python3 -S foreign.py used >foreign.bc; llvet 1 check foreign.bc; out_has 'misplaced array'
python3 -S foreign.py short >foreign.bc; llvet 1 check foreign.bc; out_has '1 as a linkage'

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
