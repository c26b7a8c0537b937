; Each expansion and each kind of padding, on operands at the edges. LLVM 24 gives the right answers.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%Inner = type { i8, i128 }
%Outer = type { i32, [2 x %Inner], i192, i8 }

@format = private constant [6 x i8] c"%llx\0A\00"
@integers = internal global [6 x i32] [i32 0, i32 1, i32 -1, i32 -2147483648, i32 305419896, i32 -16711936]
@reals = internal global [8 x double] [double 0.0, double -0.0, double +qnan, double +inf, double -inf, double -2.75, double 3.0, double 0.1]
@outer = internal global %Outer { i32 1, [2 x %Inner] [%Inner { i8 2, i128 3 }, %Inner { i8 4, i128 -5 }], i192 -6, i8 7 }
@member = internal global ptr getelementptr (%Outer, ptr @outer, i64 0, i32 1, i64 1, i32 1)

declare i32 @printf(ptr, ...)

define internal void @show(i64 %bits) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %bits)
  ret void
}

define internal void @show32(i32 %bits) {
  %wide = zext i32 %bits to i64
  call void @show(i64 %wide)
  ret void
}

; Which NaN comes out is left open.
define internal void @show_real(double %real) {
  %bits = bitcast double %real to i64
  %is_nan = fcmp uno double %real, %real
  %shown = select i1 %is_nan, i64 -1, i64 %bits
  call void @show(i64 %shown)
  ret void
}

define internal void @show_lanes(<4 x i16> %lanes) {
  %bits = bitcast <4 x i16> %lanes to i64
  call void @show(i64 %bits)
  ret void
}

define internal i64 @twice(i64 %count) "oracle-function" nounwind nosync willreturn memory(none) {
  %bytes = shl i64 %count, 1
  ret i64 %bytes
}

define internal void @on_integers(i32 %a, i32 %b) {
  %scmp = call i32 @llvm.scmp(i32 %a, i32 %b)
  call void @show32(i32 %scmp)
  %ucmp = call i32 @llvm.ucmp(i32 %a, i32 %b)
  call void @show32(i32 %ucmp)
  %clmul = call i32 @llvm.clmul(i32 %a, i32 %b)
  call void @show32(i32 %clmul)
  %pext = call i32 @llvm.pext(i32 %a, i32 %b)
  call void @show32(i32 %pext)
  %pdep = call i32 @llvm.pdep(i32 %a, i32 %b)
  call void @show32(i32 %pdep)
  %smulh = call i32 @llvm.smulh(i32 %a, i32 %b)
  call void @show32(i32 %smulh)
  %umulh = call i32 @llvm.umulh(i32 %a, i32 %b)
  call void @show32(i32 %umulh)

  %left = bitcast i32 %a to <2 x i16>
  %right = bitcast i32 %b to <2 x i16>
  %woven = call <4 x i16> @llvm.vector.interleave2(<2 x i16> %left, <2 x i16> %right)
  call void @show_lanes(<4 x i16> %woven)
  %long = call <8 x i16> @llvm.vector.interleave2(<4 x i16> <i16 6, i16 7, i16 8, i16 9>, <4 x i16> %woven)
  %halves = call { <4 x i16>, <4 x i16> } @llvm.vector.deinterleave2(<8 x i16> %long)
  %even = extractvalue { <4 x i16>, <4 x i16> } %halves, 0
  %odd = extractvalue { <4 x i16>, <4 x i16> } %halves, 1
  %mixed = shufflevector <4 x i16> %even, <4 x i16> %odd, <4 x i32> <i32 1, i32 6, i32 4, i32 7>
  call void @show_lanes(<4 x i16> %mixed)
  %leftward = call <4 x i16> @llvm.vector.splice.left(<4 x i16> %woven, <4 x i16> %mixed, i32 1)
  %rightward = call <4 x i16> @llvm.vector.splice.right(<4 x i16> %leftward, <4 x i16> %mixed, i32 3)
  %same = call <4 x i16> @llvm.vector.splice.right(<4 x i16> %leftward, <4 x i16> %rightward, i32 0)
  %reversed = call <4 x i16> @llvm.vector.reverse(<4 x i16> %same)
  call void @show_lanes(<4 x i16> %reversed)

  %mask = icmp ne <4 x i16> %woven, zeroinitializer
  %first = call i32 @llvm.experimental.cttz.elts(<4 x i1> %mask, i1 false)
  call void @show32(i32 %first)
  %last = call i16 @llvm.experimental.vector.extract.last.active(<4 x i16> %mixed, <4 x i1> %mask, i16 77)
  %partial = call <8 x i16> @llvm.vector.partial.reduce.add(<8 x i16> %long, <16 x i16> splat (i16 5))
  %total = call i16 @llvm.vector.reduce.add(<8 x i16> %partial)
  %quotients = call <4 x i16> @llvm.masked.udiv(<4 x i16> %mixed, <4 x i16> %woven, <4 x i1> %mask)
  %known = select <4 x i1> %mask, <4 x i16> %quotients, <4 x i16> splat (i16 3)
  call void @show_lanes(<4 x i16> %known)
  %with_last = insertelement <4 x i16> zeroinitializer, i16 %last, i32 0
  %with_total = insertelement <4 x i16> %with_last, i16 %total, i32 1
  call void @show_lanes(<4 x i16> %with_total)
  %loaded = call <4 x i16> @llvm.masked.load(ptr align 4 @integers, <4 x i1> %mask, <4 x i16> %mixed)
  call void @show_lanes(<4 x i16> %loaded)
  %high = call <4 x i16> @llvm.smulh(<4 x i16> %woven, <4 x i16> %mixed)
  call void @show_lanes(<4 x i16> %high)
  %before = call <4 x i1> @llvm.mask.beforefirst(<4 x i1> %mask)
  %before_lanes = zext <4 x i1> %before to <4 x i16>
  call void @show_lanes(<4 x i16> %before_lanes)

  ; Only the accessible lanes have a value.
  %count = zext i32 %first to i64
  %bytes = shl i64 %count, 1
  %from = getelementptr i8, ptr @integers, i64 14
  %head = call <4 x i16> (ptr, i1, ...) @llvm.speculative.load(ptr %from, i1 false, i64 %bytes)
  %head_known = select <4 x i1> %before, <4 x i16> %head, <4 x i16> splat (i16 9)
  call void @show_lanes(<4 x i16> %head_known)
  %tail = call <4 x i16> (ptr, i1, ...) @llvm.speculative.load(ptr %from, i1 true, ptr @twice, i64 %count)
  %tail_mask = call <4 x i1> @llvm.vector.reverse(<4 x i1> %before)
  %tail_known = select <4 x i1> %tail_mask, <4 x i16> %tail, <4 x i16> splat (i16 9)
  call void @show_lanes(<4 x i16> %tail_known)
  ret void
}

define internal void @show_pair({ double, double } %pair) {
  %first = extractvalue { double, double } %pair, 0
  %second = extractvalue { double, double } %pair, 1
  call void @show_real(double %first)
  call void @show_real(double %second)
  ret void
}

define internal void @on_reals(double %a, double %b) {
  %least = call double @llvm.minimumnum(double %a, double %b)
  call void @show_real(double %least)
  %greatest = call double @llvm.maximumnum(double %a, double %b)
  call void @show_real(double %greatest)
  %parts = call { double, double } @llvm.modf(double %a)
  call void @show_pair({ double, double } %parts)
  %circle = call { double, double } @llvm.sincos(double %a)
  call void @show_pair({ double, double } %circle)
  %angle = call double @llvm.atan2(double %a, double %b)
  call void @show_real(double %angle)
  %one = insertelement <2 x double> poison, double %a, i32 0
  %both = insertelement <2 x double> %one, double %b, i32 1
  %least_lane = call double @llvm.vector.reduce.fminimumnum(<2 x double> %both)
  call void @show_real(double %least_lane)
  %greatest_lane = call double @llvm.vector.reduce.fmaximumnum(<2 x double> %both)
  call void @show_real(double %greatest_lane)
  %scaled = call double @llvm.ldexp(double %b, i32 -2)
  %split = call { double, i32 } @llvm.frexp(double %scaled)
  %fraction = extractvalue { double, i32 } %split, 0
  call void @show_real(double %fraction)
  %tangents = call <2 x double> @llvm.tan(<2 x double> %both)
  %tangent = extractelement <2 x double> %tangents, i32 1
  call void @show_real(double %tangent)
  ret void
}

define internal void @show_words(ptr byval(%Outer) %object) {
entry:
  br label %loop
loop:
  %offset = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %object, i64 %offset
  %byte = load i8, ptr %at
  %wide = zext i8 %byte to i32
  call void @show32(i32 %wide)
  %next = add i64 %offset, 16
  %more = icmp ult i64 %next, ptrtoint (ptr getelementptr (%Outer, ptr null, i64 1) to i64)
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal void @on_memory() {
  %copies = alloca [2 x %Outer]
  %whole = load %Outer, ptr @outer
  %changed = insertvalue %Outer %whole, i128 99, 1, 0, 1
  %second = getelementptr %Outer, ptr %copies, i64 1
  store %Outer %changed, ptr %second
  call void @show_words(ptr byval(%Outer) %second)
  %member = load ptr, ptr @member
  %address = ptrtoaddr ptr %member to i64
  %offset = sub i64 %address, ptrtoaddr (ptr @outer to i64)
  call void @show(i64 %offset)
  %word = load atomic <1 x i64>, ptr %member monotonic, align 8
  %lanes = bitcast <1 x i64> %word to <4 x i16>
  call void @show_lanes(<4 x i16> %lanes)
  ret void
}

define internal void @test(ptr %table) {
entry:
  call void @on_memory()
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = udiv i32 %count, 8
  %column = urem i32 %count, 8
  %short_row = urem i32 %row, 6
  %short_column = urem i32 %column, 6
  %at_a = getelementptr i32, ptr @integers, i32 %short_row
  %at_b = getelementptr i32, ptr @integers, i32 %short_column
  %a = load i32, ptr %at_a
  %b = load i32, ptr %at_b
  call void @on_integers(i32 %a, i32 %b)
  %at_x = getelementptr double, ptr @reals, i32 %row
  %at_y = getelementptr double, ptr @reals, i32 %column
  %x = load double, ptr %at_x
  %y = load double, ptr %at_y
  call void @on_reals(double %x, double %y)
  %next = add i32 %count, 1
  %more = icmp ult i32 %next, 64
  br i1 %more, label %loop, label %done
done:
  ret void
}

@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @register, ptr null }]
declare void @register_module(ptr, ptr)

define internal void @register() {
  call void @register_module(ptr @test, ptr null)
  ret void
}
