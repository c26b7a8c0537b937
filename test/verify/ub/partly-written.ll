; ub-uninitialized for a slot of which only a part is written.
; flags: -Wall
declare void @takes(i64 noundef)
define i1 @low_half_is_zero(i64 %pair) {
  %low = trunc i64 %pair to i32
  %zero = icmp eq i32 %low, 0
  br i1 %zero, label %yes, label %no
yes:
  ret i1 true
no:
  ret i1 false
}
define void @low_half(ptr %out) {
  %slot = alloca i64
  store i32 1, ptr %slot
  %a = load i64, ptr %slot ; warning[ub-uninitialized]@18-26: this reads %slot where nothing has written a part of it
  call void @takes(i64 %a)
  %b = load i64, ptr %slot ; warning[ub-uninitialized]@18-26: this reads %slot where nothing has written a part of it
  %large = icmp sgt i64 %b, 10
  store i1 %large, ptr %out
  %c = load i64, ptr %slot
  call i1 @low_half_is_zero(i64 %c)
  %low = trunc i64 %c to i32
  udiv i32 1, %low
  %sum = add i64 %c, 1
  %product = mul i64 %sum, 3
  %cut = trunc i64 %product to i32
  store i32 %cut, ptr %out
  store i64 %c, ptr %out
  %d = load i64, ptr %slot ; warning[ub-uninitialized]@18-26: this reads %slot where nothing has written a part of it
  %wide = trunc i64 %d to i48
  udiv i48 1, %wide
  ret void
}
define i1 @high_half() {
  %slot = alloca i64
  %high = getelementptr i8, ptr %slot, i64 4
  store i32 -1, ptr %high
  %both = load i64, ptr %slot
  %negative = icmp slt i64 %both, 0
  ret i1 %negative
}
