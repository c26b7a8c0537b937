; Rules of attachments and module flags that hold in some releases only.
define void @f(ptr %p) {
  call void %p(), !callee_type !{!0}
  ret void
}
!0 = !{!"_ZTSFvvE.generalized"} ; warning[needs-llvm-23]: without an offset
; ----
; flags: --llvm=22
define void @f(ptr %p) {
  call void %p(), !callee_type !0
  ret void
}
!0 = !{!{!"_ZTSFvvE.generalized"}} ; error[metadata]@1-2: used as !callee_type
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void %p(), !callee_type !0
  ret void
}
!0 = !{!{i64 0, !"_ZTSFvvE.generalized"}} ; error[metadata]: used as !callee_type
; ----
; flags: --llvm=22
define void @f(ptr %p) {
  load { float, float }, ptr %p, !fpmath !{float 2.0} ; error[llvm-version]: needs LLVM 23
  ret void
}
; ----
; flags: --llvm=22
define void @f(ptr %p) {
  fence acquire, !noundef !{}, !invariant.load !{}, !nofpclass !{}, !inline_history !{}
  ret void
}
@g = global i8 0, !elf_section_properties !{}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  fence acquire, !noundef !{} ; error[metadata]@18-25: only for a load
  store i8 0, ptr %p, !invariant.load !{} ; error[metadata]: loads and intrinsics that do not write
  load i8, ptr %p, !nofpclass !{i32 1} ; error[metadata]: a load of a floating-point type
  load float, ptr %p, !nofpclass !0
  call void %p(), !inline_history !1
  call void %p(), !memprof !{!{!{i64 1}, !"cold"}} ; error[metadata]: also has !callsite
  call void %p(), !prof !2
  call void %p(), !mem.cache_hint !{} ; error[metadata]: memory accesses and intrinsics
  store i8 0, ptr %p, !mem.cache_hint !3
  load i8, ptr %p, !mem.cache_hint !4
  ret void
}
!0 = !{i32 1024} ; error[metadata]: from 1 to 1023
!1 = !{ptr null} ; error[metadata]: functions or null
!2 = !{!"VP", i32 0, i64 2, i64 7, i64 1, i64 7, i64 1} ; error[metadata]: must be different integers
!3 = !{i32 0, !{}} ; error[metadata]: a pointer operand's number
!4 = !{i32 0, !{!"k", i32 1, !"k", i32 2}} ; error[metadata]: a node of keys and values
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  load float, ptr %p, !nofpclass !{i32 3}, !noundef !{}, !invariant.load !{}
  call void %p(), !inline_history !{null, ptr @f, ptr @other}
  store i8 0, ptr %p, !mem.cache_hint !{i32 1, !{!"k", !"v"}}
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 false), !mem.cache_hint !{i32 0, !{}}
  va_arg ptr %p, i8, !mem.cache_hint !{}
  ret void
}
@other = alias i8, ptr @f
declare !reqd_work_group_size !{i32 1, i32 2, i32 3} void @k()
; ----
; flags: --llvm=23
@g = global i8 0, !elf_section_properties !0
declare !reqd_work_group_size !1 void @k()
!0 = !{i32 1} ; error[metadata]: takes two integers
!1 = !{i64 4294967296, i64 4294967296, i64 1} ; error[metadata]: product fits 64 bits
; ----
; flags: --llvm=22
; Of two, the first counts.
@g = global i8 0, !absolute_symbol !{i64 0, i64 8}, !absolute_symbol !{}
; ----
; flags: --llvm=23
; Of two, the last counts.
@g = global i8 0, !absolute_symbol !{}, !absolute_symbol !{i64 0, i64 8}
; ----
; flags: --llvm=16
@g = global i8 0, !associated !{}
; ----
@a = alias i8, ptr @g
@g = global i8 0, !associated !{ptr @a} ; error[metadata]@19-29: names @g itself
; ----
; flags: --llvm=21
define void @f(ptr %p) {
  call void %p(), !prof !{!"unknown"}, !memprof !{!{!{i64 1}, !"cold", !"tag"}}, !llvm.loop !{!"llvm.loop.estimated_trip_count"}
  ret void
}
!llvm.errno.tbaa = !{}
; ----
; flags: --llvm=18
define void @f(ptr %p) {
  call void %p(), !prof !0
  ret void
}
!0 = !{!"branch_weights", !"expected", i32 1} ; error[llvm-version]: needs LLVM 19
; ----
; flags: --llvm=20
define void @f(ptr %p) {
  load i8, ptr %p, !prof !{!"mine", i64 1}
  ret void
}
; ----
; flags: --llvm=19
define void @f(ptr %p) {
  call void %p(), !memprof !{!{!{i64 1}, !"cold", !0}}
  ret void
}
!0 = !{i64 1, i64 8} ; error[llvm-version]: needs LLVM 20
; ----
; flags: --llvm=22
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdgpu.buffer.oob.mode", i32 3}
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"amdgpu.buffer.oob.mode", i32 2}
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"amdgpu.buffer.oob.mode", i32 3} ; error[module-flag]: 0, 1 or 2
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdgpu.tbuffer.oob.mode", i32 1} ; error[module-flag]: behaviour 7
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"aarch64-elf-pauthabi-version", !"1"} ; error[module-flag]: an integer
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ptrauth-init-fini", i32 2} ; error[module-flag]: 0 or 1
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ptrauth-init-fini-other", i32 2}
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0} ; error[module-flag]: needs the flag
!0 = !{i32 1, !"ptrauth-init-fini-address-discrimination", i32 1}
