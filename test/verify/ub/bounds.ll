; ub-out-of-bounds and ub-inbounds.
; flags: -Wall
%pair = type { i8, i32 }
%tight = type <{ i8, i32 }>
@table = global [4 x i32] zeroinitializer
@tls = thread_local global i32 0
define void @straight(ptr byval(%pair) align 4 %copy, ptr %other, i64 %i) {
  %a = alloca i16, i32 3
  %last = getelementptr inbounds i16, ptr %a, i64 2
  store i16 0, ptr %last
  store i32 0, ptr %last, align 2 ; warning[ub-out-of-bounds]@16-24: this store writes 4 bytes at offset 4 of %a, which has 6
  %before = getelementptr inbounds i8, ptr %a, i64 -1
  store i8 0, ptr %before ; warning[ub-out-of-bounds]@15-25: this store writes 1 byte at offset -1 of %a, which has 6
  %field = getelementptr %pair, ptr %copy, i32 0, i32 1
  store i32 0, ptr %field
  store i64 0, ptr %field, align 4 ; warning[ub-out-of-bounds]@16-25: this store writes 8 bytes at offset 4 of %copy, which has 8
  %t = alloca %tight
  %packed = getelementptr %tight, ptr %t, i32 0, i32 1
  store i32 0, ptr %packed, align 1
  store i32 0, ptr getelementptr inbounds ([4 x i32], ptr @table, i64 0, i64 3)
  store i32 0, ptr getelementptr inbounds ([4 x i32], ptr @table, i64 0, i64 5) ; warning[ub-out-of-bounds]@16-79: this store writes 4 bytes at offset 20 of @table, which has 16
  %own = call ptr @llvm.threadlocal.address(ptr @tls)
  %x = atomicrmw add ptr %own, i64 1 monotonic, align 4 ; warning[ub-out-of-bounds]@22-29: this atomicrmw writes 8 bytes at offset 0 of @tls, which has 4
  %y = cmpxchg ptr %own, i32 1, i32 2 monotonic monotonic
  %anywhere = getelementptr i16, ptr %a, i64 %i
  store i32 0, ptr %anywhere, align 2
  store i64 0, ptr %anywhere, align 2 ; warning[ub-out-of-bounds]@16-28: this store writes 8 bytes of %a, which has 6
  call void @llvm.memset(ptr %a, i8 0, i64 6, i1 false)
  call void @llvm.memset(ptr %a, i8 0, i64 %i, i1 false)
  call void @llvm.memset(ptr %before, i8 0, i64 0, i1 false)
  call void @llvm.memset(ptr %a, i8 0, i64 7, i1 false) ; warning[ub-out-of-bounds]@26-31: @llvm.memset.p0.i64 writes 7 bytes at offset 0 of %a, which has 6
  call void @llvm.memmove(ptr %other, ptr @table, i64 17, i1 false) ; warning[ub-out-of-bounds]@39-48: @llvm.memmove.p0.p0.i64 reads 17 bytes at offset 0 of @table, which has 16
  ret void
}
; ----
; flags: -Wall
; The linker may bring a larger one, an empty one marks a place, and these sizes are not constant.
@weak = weak global i8 0
@elsewhere = external global i8
@marker = global [0 x i8] zeroinitializer
define void @f(i32 %n) {
  store i16 0, ptr @weak, align 1
  store i16 0, ptr @elsewhere, align 1
  store i16 0, ptr @marker, align 1
  %some = alloca i8, i32 %n
  store i16 0, ptr %some, align 1
  %scalable = alloca <vscale x 1 x i8>
  %second = getelementptr <vscale x 1 x i8>, ptr %scalable, i64 1
  store i16 0, ptr %second, align 1
  ret void
}
; ----
; flags: -Wall
@open = global i8 0
@closed = dso_local global i8 0
define void @f() {
  store i16 0, ptr @open, align 1
  store i16 0, ptr @closed, align 1 ; warning[ub-out-of-bounds]@16-26: this store writes 2 bytes at offset 0 of @closed, which has 1
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
; ----
; flags: -Wall
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @memcpy(ptr, ptr, i64)
define void @heap(ptr %from, i64 %n) {
  %one = call ptr @malloc(i64 4)
  store i64 0, ptr %one ; warning[ub-out-of-bounds]@16-23: this store writes 8 bytes at offset 0 of %one, which has 4
  %two = call ptr @calloc(i64 2, i64 4)
  store i64 0, ptr %two
  %some = call ptr @malloc(i64 %n)
  store i64 0, ptr %some
  call ptr @memcpy(ptr %two, ptr %from, i64 9) ; warning[ub-out-of-bounds]@20-27: @memcpy writes 9 bytes at offset 0 of %two, which has 8
  ret void
}
; ----
; flags: -Wall
define void @through_slots() {
  %array = alloca [4 x i32]
  %p = alloca ptr
  %i = alloca i32
  store ptr %array, ptr %p
  store i32 3, ptr %i
  %base = load ptr, ptr %p
  %three = load i32, ptr %i
  %inside = getelementptr inbounds i32, ptr %base, i32 %three
  store i32 0, ptr %inside
  %next = add i32 %three, 1
  store i32 %next, ptr %i
  %four = load i32, ptr %i
  %wide = sext i32 %four to i64
  %past = getelementptr inbounds i32, ptr %base, i64 %wide
  store i32 0, ptr %past ; warning[ub-out-of-bounds]@16-24: this store writes 4 bytes at offset 16 of %array, which has 16
  ret void
}
define void @through_phis(i1 %c) {
entry:
  %a = alloca i32, align 8
  %b = alloca i16, align 8
  %large = alloca i64, align 8
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %small = phi ptr [ %a, %entry ], [ %b, %then ]
  %either = phi ptr [ %a, %entry ], [ %large, %then ]
  store i64 0, ptr %small ; warning[ub-out-of-bounds]@16-25: this store writes 8 bytes at offset 0 of %a, which has 4
  store i64 0, ptr %either
  %index = select i1 %c, i64 4, i64 5
  %p = getelementptr i8, ptr %a, i64 %index
  store i8 0, ptr %p ; warning[ub-out-of-bounds]@15-20: this store writes 1 byte at offset 4 of %a, which has 4
  %q = getelementptr i8, ptr %large, i64 %index
  store i8 0, ptr %q
  ret void
}
; ----
; flags: -Wall
define void @set_second(ptr %pair) {
  %pair.addr = alloca ptr
  store ptr %pair, ptr %pair.addr
  %p = load ptr, ptr %pair.addr
  %second = getelementptr i32, ptr %p, i64 1
  store i32 0, ptr %second
  ret void
}
define void @pass_on(ptr %pair) {
  call void @set_second(ptr %pair)
  ret void
}
define ptr @skip(ptr %p) {
  %next = getelementptr i32, ptr %p, i64 1
  ret ptr %next
}
declare void @take(ptr byval(i64))
define void @in_callees(i1 %c) {
  %one = alloca i32
  %another = alloca i32
  %two = alloca [2 x i32]
  call void @set_second(ptr %two)
  call void @set_second(ptr %one) ; warning[ub-out-of-bounds]@25-32: @set_second writes 4 bytes at offset 4 of %one, which has 4
  %either = select i1 %c, ptr %one, ptr %another
  call void @pass_on(ptr %either) ; warning[ub-out-of-bounds]@22-32: @pass_on writes 4 bytes at offset 4 of %one, which has 4
  %end = call ptr @skip(ptr %one)
  store i32 0, ptr %end ; warning[ub-out-of-bounds]@16-23: this store writes 4 bytes at offset 4 of %one, which has 4
  call void @take(ptr byval(i64) %two)
  call void @take(ptr byval(i64) %one) ; warning[ub-out-of-bounds]@19-37: @take reads 8 bytes at offset 0 of %one, which has 4
  ret void
}
; ----
; flags: -Wall
@a = global [4 x i32] zeroinitializer
declare void @use(ptr)
define void @inbounds(i1 %c, i64 %i) {
  %end = getelementptr inbounds i32, ptr @a, i64 4
  call void @use(ptr %end)
  %beyond = getelementptr inbounds i32, ptr @a, i64 5 ; warning[ub-inbounds]@27-34: this 'inbounds' address is at offset 20 of @a, which has 16 bytes, so it is poison
  %further = getelementptr inbounds i32, ptr %beyond, i64 1
  call void @use(ptr %further)
  %plain = getelementptr i32, ptr @a, i64 -1
  call void @use(ptr %plain)
  %unused = getelementptr inbounds i32, ptr @a, i64 -1
  %option = getelementptr inbounds i32, ptr @a, i64 -2
  %chosen = select i1 %c, ptr %option, ptr @a
  call void @use(ptr %chosen)
  call void @use(ptr getelementptr inbounds (i32, ptr @a, i64 -3)) ; warning[ub-inbounds]@36-43: this 'inbounds' address is at offset -12 of @a, which has 16 bytes, so it is poison
  ret void
}
; ----
; flags: -Wall
; An offset wraps at the width of an index.
target datalayout = "p:32:32"
define void @f() {
  %a = alloca i32
  %same = getelementptr i8, ptr %a, i64 4294967296
  store i32 0, ptr %same
  ret void
}
