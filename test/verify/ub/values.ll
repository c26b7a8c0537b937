; ub-arithmetic and ub-argument.
; flags: -Wall
define i64 @share(i64 %total, i32 %ways) {
  %wide = sext i32 %ways to i64
  %x = sdiv i64 %total, %wide
  ret i64 %x
}
define i32 @safely(i32 %a, i32 %b) {
  %is_zero = icmp eq i32 %b, 0
  br i1 %is_zero, label %no, label %yes
yes:
  %x = udiv i32 %a, %b
  ret i32 %x
no:
  ret i32 0
}
define void @division(i32 %x, <2 x i32> %v) {
  %slot = alloca i32
  store i32 0, ptr %slot
  %zero = load i32, ptr %slot
  urem i32 %x, %zero ; warning[ub-arithmetic]@16-20: this urem divides by 0
  udiv i32 %x, undef ; warning[ub-arithmetic]@16-20: this udiv divides by undef
  sdiv i8 -128, -1 ; warning[ub-arithmetic]@17-18: this sdiv divides -128 by -1, which overflows
  sdiv i8 -127, -1
  udiv <2 x i32> %v, <i32 1, i32 0> ; warning[ub-arithmetic]@22-35: this udiv divides by 0
  udiv <2 x i32> %v, zeroinitializer ; warning[ub-arithmetic]@22-36: this udiv divides by 0
  udiv <2 x i32> %v, <i32 1, i32 2>
  call i64 @share(i64 9, i32 %zero) ; warning[ub-arithmetic]@26-34: @share divides by 0
  call i64 @share(i64 9, i32 3)
  call i32 @safely(i32 9, i32 0)
  ret void
}
define void @poison(i32 %x, i128 %wide, i1 %c, <4 x i8> %v, <vscale x 4 x i8> %long, ptr %out) {
  %both = select i1 %c, i32 32, i32 40
  %a = lshr i32 %x, %both ; warning[ub-arithmetic]@21-25: this lshr shifts 32 bits by 32, which gives poison
  %one = select i1 %c, i32 31, i32 40
  %b = lshr i32 %a, %one
  store i32 %b, ptr %out
  %discarded = shl i32 %x, 32
  %d = select i1 %c, i32 %discarded, i32 0
  store i32 %d, ptr %out
  %e = ashr i128 %wide, 128 ; warning[ub-arithmetic]@25-27: this ashr shifts 128 bits by 128, which gives poison
  %f = ashr i128 %e, 127
  store i128 %f, ptr %out
  %g = shl <4 x i8> %v, splat (i8 8) ; warning[ub-arithmetic]@25-36: this shl shifts 8 bits by 8, which gives poison
  %h = extractelement <4 x i8> %g, i32 4 ; warning[ub-arithmetic]@36-40: this extractelement names lane 4 of a vector of 4, which gives poison
  %i = insertelement <4 x i8> %v, i8 %h, i32 3
  %j = insertelement <4 x i8> %i, i8 %h, i8 -1 ; warning[ub-arithmetic]@42-46: this insertelement names lane -1 of a vector of 4, which gives poison
  store <4 x i8> %j, ptr %out
  %k = extractelement <vscale x 4 x i8> %long, i32 4
  store i8 %k, ptr %out
  ret void
}
; ----
; flags: -Wall
declare void @any(ptr)
declare void @defined(i32 noundef)
declare void @digit(i8 noundef range(i8 0, 10))
declare void @wraps(i8 noundef range(i8 -2, 2))
declare void @loose(i8 range(i8 0, 10))
declare void @reference(ptr dereferenceable(8))
declare void @optional(ptr dereferenceable_or_null(8))
declare void @kernel(ptr dereferenceable(8)) null_pointer_is_valid
define ptr @nothing() {
  ret ptr null
}
define void @arguments() {
  %small = alloca i32
  %large = alloca i64
  call void @defined(i32 poison) ; warning[ub-argument]@22-31: this argument is poison, which breaks 'noundef'
  call void @any(ptr noundef nonnull null) ; warning[ub-argument]@18-41: this argument is null, which breaks 'nonnull'
  call void @any(ptr nonnull null)
  call void @any(ptr undef)
  store i8 10, ptr %small
  %ten = load i8, ptr %small
  call void @digit(i8 %ten) ; warning[ub-argument]@20-26: this argument is 10, which breaks 'range(i8 0, 10)'
  call void @digit(i8 9)
  call void @wraps(i8 -1)
  call void @wraps(i8 2) ; warning[ub-argument]@20-23: this argument is 2, which breaks 'range(i8 -2, 2)'
  call void @loose(i8 10)
  call void @reference(ptr null) ; warning[ub-argument]@24-31: this argument is null, which breaks 'dereferenceable(8)'
  call void @reference(ptr %small) ; warning[ub-argument]@24-33: this argument is 'dereferenceable(8)', but points to offset 0 of %small, which has 4
  call void @reference(ptr %large)
  call void @optional(ptr null)
  call void @optional(ptr %small) ; warning[ub-argument]@23-32: this argument is 'dereferenceable_or_null(8)', but points to offset 0 of %small, which has 4
  call void @kernel(ptr null)
  call noundef nonnull ptr @nothing() ; warning[ub-argument]@28-35: this result is null, which breaks 'nonnull'
  call noundef ptr @nothing()
  ret void
}
define noundef nonnull ptr @result(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %q = phi ptr [ null, %entry ], [ %p, %then ]
  ret ptr %q ; warning[ub-argument]@7-12: on one path, this result is null, which breaks 'nonnull'
}
define void @edges(ptr %derived) {
entry:
  %is_null = icmp eq ptr %derived, null
  br i1 %is_null, label %none, label %convert
none:
  br label %join
convert:
  %moved = getelementptr i8, ptr %derived, i64 8
  br i1 true, label %join, label %dead
dead:
  br label %join
join:
  %base = phi ptr [ null, %none ], [ %moved, %convert ], [ null, %dead ]
  %number = phi i32 [ undef, %none ], [ 1, %convert ], [ 1, %dead ]
  call void @reference(ptr %base)
  call void @defined(i32 %number) ; the call before may have ended the program
  ret void
}
; ----
; flags: -Wall
declare void @needs(ptr nonnull noundef)
define void @passes_on(ptr %p) {
  call void @needs(ptr %p)
  ret void
}
define void @in_a_callee(ptr %p) {
  call void @passes_on(ptr %p)
  call void @passes_on(ptr null) ; warning[ub-argument]@24-31: this argument is null, but @passes_on passes it on as 'nonnull'
  ret void
}
