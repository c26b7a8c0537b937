; These modules name no release. Each step looks only at what the module holds.
; to: 18 22 24
; writes: i64:64-i128:128
; writes: getelementptr <{ i64, i128 }>
; to: 16
; same
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define ptr @f(ptr %p) {
  %end = getelementptr { i64, i128 }, ptr %p, i32 1
  ret ptr %end
}
; ----
; to: 16 22
; refuses: @pair: states no data layout, and releases lay out { i8, i128 } differently
; to: 16
; from: 22
; writes: <{ i8, [15 x i8], i128 }>
target triple = "x86_64-pc-linux-gnu"
@pair = global { i8, i128 } zeroinitializer
; ----
; Only releases that agree on the layout read this text.
; to: 16
; writes: alloca <{ i8, [15 x i8], i128 }>
target triple = "x86_64-pc-linux-gnu"
define void @f(ptr captures(none) %p) {
  %pair = alloca { i8, i128 }
  ret void
}
; ----
; to: 19
; refuses: @pair: states no data layout
@pair = global { i8, i128 } zeroinitializer
; ----
; to: 19
; writes: <{ i8, [15 x i8], i128 }>
; to: 22
; same
target datalayout = "e-i64:64-i128:128"
@pair = global { i8, i128 } zeroinitializer
; ----
; to: 17 22
; writes: retainedNodes: !
; notes: a local import
; to: 16
; same
!named = !{!3}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, imports: !{!4})
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3, entity: !DIModule(scope: null, name: "m"))
; ----
; to: 22
; writes: declare ptr addrspace(10) @get()
; to: 23
; writes: declare target("wasm.externref") @get()
target triple = "wasm32"
declare target("wasm.externref") @get()
; ----
; to: 22
; refuses: @f(): '!elf_section_properties' needs LLVM 23
define void @f() !elf_section_properties !{i32 1, i32 8} {
  ret void
}
; ----
; The parser upgrades these forms, and the steps restore them.
; to: 19
; writes: ptr nocapture
; writes: lifetime.start.p0(i64 1, ptr %slot)
; silent
; to: 22
; silent
declare void @llvm.lifetime.start.p0(i64, ptr)
declare <2 x i32> @llvm.experimental.stepvector.v2i32()
define <2 x i32> @f(ptr nocapture %p) {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(i64 1, ptr %slot)
  %steps = call <2 x i32> @llvm.experimental.stepvector.v2i32()
  ret <2 x i32> %steps
}
; ----
; to: 22
; writes: @size = global { i64, i8 } { i64 48, i8 1 }
; writes: @offset = global i64 12
; writes: @half = global half 0xH4200
; writes: @long = global x86_fp80 0xK3FFFC000000000000000
; writes: @less = global i1 true
; writes: @number = global i64 10
target datalayout = "e-i64:64"
%S = type { i8, [2 x i32], ptr }
@size = global { i64, i8 } { i64 mul (i64 ptrtoint (ptr getelementptr (%S, ptr null, i32 1) to i64), i64 2), i8 1 }
@offset = global i64 zext (i32 ptrtoint (ptr getelementptr (%S, ptr null, i32 0, i32 1, i32 2) to i32) to i64)
@half = global half sitofp (i32 3 to half)
@long = global x86_fp80 fpext (double 1.5 to x86_fp80)
@less = global i1 fcmp olt (float 1.0, float 2.0)
@number = global i64 select (i1 icmp ne (ptr @less, ptr null), i64 shl (i64 ptrtoint (ptr inttoptr (i64 5 to ptr) to i64), i64 1), i64 0)
; ----
; Without a data layout, the size of a pointer is not known.
; to: 22
; refuses: @size: the constant expression 'mul'
@size = global i64 mul (i64 ptrtoint (ptr getelementptr (ptr, ptr null, i32 1) to i64), i64 2)
; ----
; to: 21 18
; writes: %in_ramp = xor i1 %
; to: 18
; writes: call void @wrapper(ptr null, ptr %frame) #
; writes: call void @llvm.coro.resume(ptr %
; writes: noinline
; to: 23
; writes: @llvm.coro.id(i32 16, ptr %promise,
declare void @wrapper(ptr, ptr)
declare ptr @transfer(ptr, ptr)
define i1 @f(ptr %frame) presplitcoroutine {
  %promise = alloca i64
  %same = bitcast ptr %promise to ptr
  %id = call token @llvm.coro.id(i32 16, ptr %same, ptr null, ptr null)
  call void @llvm.coro.await.suspend.void(ptr null, ptr %frame, ptr @wrapper)
  call void @llvm.coro.await.suspend.handle(ptr null, ptr %frame, ptr @transfer)
  call void @llvm.coro.end(ptr null, i1 true, token none)
  %in_ramp = call i1 @llvm.coro.is_in_ramp()
  ret i1 %in_ramp
}
; ----
; to: 21
; refuses: %in_ramp: llvm.coro.is_in_ramp needs LLVM 22
define i1 @f() presplitcoroutine {
  %in_ramp = call i1 @llvm.coro.is_in_ramp()
  ret i1 %in_ramp
}
; ----
; to: 16
; writes: %1 = call i32 @llvm.vscale.i32()\n%2 = mul i32 %1, 4\n%3 = zext i32 %2 to i64\n%4 = call i64 @llvm.umin.i64(i64 %count, i64 %3)\n%r = trunc i64 %4 to i32
define i32 @f(i64 %count) {
  %r = call i32 @llvm.experimental.get.vector.length(i64 %count, i32 4, i1 true)
  ret i32 %r
}
; ----
; The release that read the module has replaced this intrinsic, and no step restores it.
; to: 16
; notes: an older intrinsic
declare i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32>)
define i32 @f(<2 x i32> %x) {
  %r = call i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32> %x)
  ret i32 %r
}
; ----
; to: 18
; refuses: @last: differs from later releases in how an i128 is passed
; refuses: frem: differs from later releases in the library function
declare void @last(i64, i64, i64, i64, i64, i128, i64)
define fp128 @f(fp128 %x) {
  %r = frem fp128 %x, %x
  ret fp128 %r
}
; ----
; to: 19
; writes: +evex512
declare void @f(<16 x float>) "target-cpu"="x86-64-v3" "target-features"="+avx512f"
define void @g() "target-cpu"="x86-64-v3" "target-features"="+avx512f" {
  ret void
}
