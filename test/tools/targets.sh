# A module with a triple and no data layout gets the triple's.
module() { printf 'target triple = "%s"\n%s\n' "$1" "${2-}" >m.ll; }
# layout RELEASE TRIPLE LAYOUT
layout() {
  module "$2"
  llvet 0 print --llvm="$1" --to="$1" m.ll
  [ "$(sed -n 's/^target datalayout = "\(.*\)"$/\1/p' .out)" = "$3" ]
}

mixed=p270:32:32-p271:32:32-p272:64:64
x86_64=e-m:e-$mixed-i64:64-i128:128-f80:128-n8:16:32:64-S128
layout 22 amd64-pc-linux-gnu "$x86_64"
layout 17 x86_64 "${x86_64/i128:128-/}"
layout 22 x86_64-pc-linux-gnux32 "${x86_64/m:e/m:e-p:32:32}"
layout 22 x86_64-linux-gnux32 "$x86_64"
layout 17 x86_64-unknown-uefi "${x86_64/i128:128-/}"
layout 18 x86_64-unknown-uefi "${x86_64/m:e/m:w}"
layout 22 x86_64-pc-windows-msvc-elf "$x86_64"
layout 23 x86_64-apple-firmware "${x86_64/m:e/m:o}"
layout 22 i686-pc-windows "e-m:x-p:32:32-$mixed-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
layout 19 arm64_32-apple-watchos e-m:o-p:32:32-i64:64-i128:128-n32:64-S128-Fn32
layout 22 armv7eb-unknown-netbsd E-m:e-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32
layout 22 armv7k-apple-watchos e-m:o-p:32:32-Fi8-i64:64-a:0:32-n32-S128
layout 22 thumbv7em-apple-darwin e-m:o-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64
layout 19 mipsn32el e-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-n32:64-S128
layout 23 ppc64-unknown-freebsd12.4 E-m:e-Fi64-i64:64-i128:128-n32:64
layout 24 ppc64-unknown-freebsd12.4 E-m:e-Fn32-i64:64-i128:128-n32:64
layout 22 ppc64-unknown-openbsd E-m:e-Fn32-i64:64-i128:128-n32:64
layout 22 powerpc-ibm-aix7.2 E-m:a-p:32:32-Fi32-i64:64-n32-f64:32:64
layout 23 s390x-ibm-zos E-S64-m:l-p1:32:32-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64
layout 23 spirv1.6-unknown-vulkan e-ve-i64:64-n8:16:32:64-G10
layout 21 dxil-pc-shadermodel6.3-library ''
for unknown in '' - x86 armel thumbv3 riscv64gc-unknown-linux amdgpu9; do layout 22 "$unknown" ''; done

# Alignments follow the layout. Before release 18, opt infers none and llc does.
body='define void @f() {
  %wide = alloca i128
  store i64 0, ptr %wide
  ret void
}'
module x86_64-pc-linux-gnu "$body"
llvet 0 print m.ll; out_has 'alloca i128, align 16'; out_has '%wide, align 8'
cp .out printed.ll
llvet 0 diff m.ll printed.ll
llvet 0 roundtrip m.ll
llvet 0 roundtrip --llvm=17 -Wall m.ll
llvet 0 print --llvm=17 m.ll; out_has '%wide, align 4'; [ "$(grep -c datalayout .out)" = 0 ]
llvet 0 print --llvm=17 --to=22 m.ll; out_has '%wide, align 8'; out_has "\"$x86_64\""
llvet 0 print --to=16 m.ll; out_has 'alloca i128, align 16'; out_has "\"${x86_64/i128:128-/}\""

# LLVM 22 reads this text, though only 23 knows the architecture.
module amdgpu9.0a-amd-amdhsa 'define void @f(ptr %p) {
  store ptr addrspace(3) null, ptr %p
  ret void
}'
llvet 0 print --to=23 m.ll; out_has '%p, align 4'
llvet 0 print --to=19 m.ll; out_has '%p, align 4'; out_has '"amdgcn-amd-amdhsa"'; out_has '-p8:128:128-'

# A layout that is written holds, unless it is empty. The last triple counts.
module x86_64 "target datalayout = \"e\"
$body"
llvet 0 print m.ll; out_has 'alloca i128, align 8'
llvet 1 diff m.ll printed.ll; out_has 'the data layout differs'
module i686 "target datalayout = \"\"
target triple = \"x86_64\"
$body"
llvet 0 print m.ll; out_has "\"$x86_64\""; out_has 'alloca i128, align 16'

# -Wall knows the size of a pointer, in every release.
slot='define void @f() {
  %slot = alloca i32
  store ptr null, ptr %slot, align 4
  ret void
}'
module i686-pc-linux-gnu "$slot"
llvet 0 check -Wall -Werror m.ll
llvet 0 check -Wall -Werror --llvm=16 m.ll
module x86_64-pc-linux-gnu "$slot"
llvet 1 check -Wall -Werror m.ll; out_has ub-out-of-bounds

# The verdict is that of llvm-as.
module avr 'declare void @f()'
llvet 0 print m.ll; out_has 'declare void @f() addrspace(1)'
module avr 'declare void @f()
@address = global ptr @f'
llvet 0 check -Wall m.ll
llvet 0 print m.ll; [ "$(grep -c 'datalayout\|addrspace' .out)" = 0 ]
module avr 'declare void @f()
@address = global ptr addrspace(1) @f'
llvet 1 check -Wall m.ll
llvet 1 print m.ll

# Each thread reads with the layout.
module x86_64 "$(for i in $(seq 12000); do echo "${body/@f/@f$i}"; done)"
llvet 0 print -j4 m.ll; [ "$(grep -c 'alloca i128, align 16' .out)" = 12000 ]
