; flags: --llvm=14 -Wall
; The casts between pointee types hide no fault.
target triple = "x86_64-unknown-linux-gnu"
%pair = type { i32, i32 }
@format = constant [3 x i8] c"%s\00"
@array = global [4 x i32] zeroinitializer
declare i8* @malloc(i64)
declare void @free(i8*)
declare i32 @printf(i8*, ...)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare void @takes(i8* noundef nonnull)

define void @bounds() {
  %slot = alloca %pair
  %bytes = bitcast %pair* %slot to i8*
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 0, i64 8, i1 false)
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 0, i64 9, i1 false) ; warning[ub-out-of-bounds]: 9 bytes
  ret void
}

define void @freed(%pair** %holder) {
  %first = load %pair*, %pair** %holder
  %bytes = bitcast %pair* %first to i8*
  call void @free(i8* %bytes)
  %again = load %pair*, %pair** %holder
  %field = getelementptr %pair, %pair* %again, i64 0, i32 1
  store i32 0, i32* %field ; warning[ub-freed]: after it was freed
  ret void
}

define void @stored_as_another_pointer() {
  %slot = alloca i32*
  %as_bytes = bitcast i32** %slot to i8**
  store i8* null, i8** %as_bytes
  %p = load i32*, i32** %slot
  store i32 0, i32* %p ; warning[ub-null-access]: through null
  ret void
}

define void @clear(i32* %p) {
  store i32 0, i32* %p
  ret void
}

define void @calls_through_a_cast(float* %p) {
  call void bitcast (void (i32*)* @clear to void (float*)*)(float* %p)
  call void bitcast (void (i32*)* @clear to void (i64)*)(i64 1) ; warning[call-mismatch]: this calls @clear as void (i64)
  call void bitcast (void (i32*)* @clear to void (float*)*)(float* null) ; warning[ub-null-access]: @clear
  ret void
}

define void @formats() {
  %n = call i32 (i8*, ...) @printf(i8* getelementptr ([3 x i8], [3 x i8]* @format, i64 0, i64 0), i32 1) ; warning[libc-format]: takes a pointer
  ret void
}

define void @on_one_path(i1 %c, i32* %p) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %q = phi i32* [ %p, %other ], [ null, %entry ]
  %bytes = bitcast i32* %q to i8*
  call void @takes(i8* %bytes) ; warning[ub-argument]: on one path
  ret void
}

; C++ converts a pointer to a base class like this.
define void @null_for_null(%pair* %p) {
entry:
  %is_null = icmp eq %pair* %p, null
  br i1 %is_null, label %join, label %adjust
adjust:
  %bytes = bitcast %pair* %p to i8*
  %moved = getelementptr i8, i8* %bytes, i64 4
  %base = bitcast i8* %moved to i32*
  br label %join
join:
  %q = phi i32* [ %base, %adjust ], [ null, %entry ]
  call void @clear(i32* noundef nonnull %q)
  ret void
}

declare void @_ZZ1fvENKUlvE_clEv(i8* noundef)
declare void @"_ZZ4mainENK3$_0clEv"(i8* noundef)

define void @lambdas_through_function_pointers() {
  call void @_ZZ1fvENKUlvE_clEv(i8* undef)
  call void @"_ZZ4mainENK3$_0clEv"(i8* undef)
  call void @takes(i8* undef) ; warning[ub-argument]: is undef
  ret void
}

define void @by_address(i64 %address) argmemonly { ; warning[mem-argmem-no-pointer]: 'argmemonly'
  %p = inttoptr i64 %address to i32*
  store i32 0, i32* %p
  ret void
}
; ----
; flags: --llvm=7 -Wall
define void @kernel() "null-pointer-is-valid"="true" {
  store i32 0, i32* null
  ret void
}

define void @program() {
  store i32 0, i32* null ; warning[ub-null-access]: through null
  ret void
}
