; Lanes, offsets and shapes in the vector and matrix intrinsics.
define void @f() {
  %r = call <4 x i8> @llvm.vector.insert(<4 x i8> poison, <2 x i8> poison, i64 1) ; error[intrinsic]: must be a multiple of the number of lanes
  ret void
}
; ----
define void @f() {
  %r = call <4 x i8> @llvm.vector.insert(<4 x i8> poison, <2 x i8> poison, i64 2)
  ret void
}
; ----
define void @f() {
  %r = call <4 x i8> @llvm.vector.insert(<4 x i8> poison, <2 x i8> poison, i64 4) ; error[intrinsic]: past the end of the vector
  ret void
}
; ----
define void @f() {
  %r = call <4 x i8> @llvm.vector.insert(<4 x i8> poison, <2 x i8> poison, i64 0)
  ret void
}
; ----
define void @f() {
  %r = call <2 x i8> @llvm.experimental.vp.splice(<2 x i8> poison, <2 x i8> poison, i32 2, <2 x i1> poison, i32 2, i32 2) ; error[intrinsic]: is beyond the lanes
  ret void
}
; ----
define void @f() {
  %r = call <2 x i8> @llvm.experimental.vp.splice(<2 x i8> poison, <2 x i8> poison, i32 -2, <2 x i1> poison, i32 2, i32 2)
  ret void
}
; ----
define void @f() {
  %r = call i32 @llvm.vector.reduce.fmax(<2 x i32> poison) ; error[intrinsic]: must be a floating-point vector
  ret void
}
; ----
define void @f() {
  %r = call float @llvm.vector.reduce.fmax(<2 x float> poison)
  ret void
}
; ----
define void @f() {
  %r = call <4 x i8> @llvm.get.active.lane.mask(i32 0, i32 3) ; error[intrinsic]: must give a vector of i1
  ret void
}
; ----
define void @f() {
  %r = call <4 x i1> @llvm.get.active.lane.mask(i32 0, i32 3)
  ret void
}
; ----
define void @f() {
  %r = call i32 @llvm.experimental.get.vector.length(i32 8, i32 0, i1 true) ; error[intrinsic]: must be positive
  ret void
}
; ----
define void @f() {
  %r = call i32 @llvm.experimental.get.vector.length(i32 8, i32 1, i1 true)
  ret void
}
; ----
define void @f() {
  %r = call <2 x i1> @llvm.experimental.vector.match(<2 x i8> poison, <vscale x 4 x i8> poison, <2 x i1> poison) ; error[intrinsic]: must be a fixed vector
  ret void
}
; ----
define void @f() {
  %r = call <2 x i1> @llvm.experimental.vector.match(<2 x i8> poison, <4 x i8> poison, <2 x i1> poison)
  ret void
}
; ----
define void @f() {
  %r = call <2 x i1> @llvm.experimental.vector.match(<2 x i8> poison, <4 x i16> poison, <2 x i1> poison) ; error[intrinsic]: must have the same lane type
  ret void
}
; ----
define void @f() {
  %r = call <2 x i1> @llvm.experimental.vector.match(<2 x i8> poison, <4 x i8> poison, <2 x i1> poison)
  ret void
}
; ----
define void @f() {
  %r = call <5 x float> @llvm.matrix.multiply(<6 x float> poison, <6 x float> poison, i32 2, i32 3, i32 2) ; error[intrinsic]: a lane for each row and column
  ret void
}
; ----
define void @f() {
  %r = call <4 x float> @llvm.matrix.multiply(<6 x float> poison, <6 x float> poison, i32 2, i32 3, i32 2)
  ret void
}
; ----
define void @f() {
  %r = call <4 x float> @llvm.matrix.multiply(<6 x float> poison, <6 x i32> poison, i32 2, i32 3, i32 2) ; error[intrinsic]: same lane type as the result
  ret void
}
; ----
define void @f() {
  %r = call <4 x float> @llvm.matrix.multiply(<6 x float> poison, <6 x float> poison, i32 2, i32 3, i32 2)
  ret void
}
; ----
define void @f() {
  %r = call <4 x ptr> @llvm.matrix.transpose(<4 x ptr> poison, i32 2, i32 2) ; error[intrinsic]: a fixed vector of numbers
  ret void
}
; ----
define void @f() {
  %r = call <4 x i64> @llvm.matrix.transpose(<4 x i64> poison, i32 2, i32 2)
  ret void
}
; ----
define void @f() {
  call void @llvm.matrix.column.major.store(<6 x float> poison, ptr null, i64 1, i1 false, i32 2, i32 3) ; error[intrinsic]: at least the number of rows
  ret void
}
; ----
define void @f() {
  call void @llvm.matrix.column.major.store(<6 x float> poison, ptr null, i64 2, i1 false, i32 2, i32 3)
  ret void
}
