; What one entity says about another, which a parallel parse reads in different chunks.
@first = global ptr addrspace(1) @later
@later = global i8 0
@last = global ptr addrspace(1) @later ; error[type-mismatch]: but is used as
; ----
@0 = global ptr @2
@1 = global i8 1
@"" = global i8 2
@4 = global ptr @1
; ----
@1 = global i8 1
@between = global i8 0
@0 = global i8 2 ; error[numbering]: expected @2
; ----
$group = comdat any
@a = global i8 0, comdat($group)
$group = comdat largest ; error[redefinition]: defined twice
; ----
; Custom attachments print in the order of their first mention.
@a = global i8 0, !zebra !0
@b = global i8 0, !apple !0
@c = global i8 0, !apple !0, !zebra !0
define void @f() {
  ret void, !apple !0, !zebra !0
}
!0 = !{}
; ----
@a = global i8 0
%late = type { i32, i64 }
define ptr @f(ptr %p) {
  %field = getelementptr %late, ptr %p, i32 0, i32 1
  ret ptr %field
}
; ----
; These lines only look like entities.
@text = constant [24 x i8] c"a
@inside = global i8 0
"
/*
define void @hidden() {
*/
@after = global ptr @text
; ----
@table = constant ptr blockaddress(@jumps, %target)
define void @jumps(ptr %to) {
  indirectbr ptr %to, [label %target]
target:
  ret void
}
@after = global ptr @table
