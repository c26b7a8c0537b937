; Poison is reported only where it surely reaches a use at which it matters.
; flags: -Wall
@table = global [4 x i32] zeroinitializer, align 16
declare void @use(i32)
declare void @use_pointer(ptr)
define i32 @discarded(i32 %x, i1 %c, <4 x i32> %v) {
entry:
  %unused = shl i32 %x, 32
  %a = shl i32 %x, 32
  %b = xor i32 %a, -1
  %d = call i32 @llvm.umin.i32(i32 %b, i32 7)
  %chosen = select i1 %c, i32 0, i32 %d
  call void @use(i32 %chosen)
  %e = lshr i32 %x, 40
  %f = add i32 %e, 1
  %frozen = freeze i32 %f
  call void @use(i32 %frozen)
  %lanes = shl <4 x i32> %v, <i32 0, i32 1, i32 2, i32 32>
  %first = extractelement <4 x i32> %lanes, i32 0
  call void @use(i32 %first)
  %mixed = shufflevector <4 x i32> %lanes, <4 x i32> %v, <4 x i32> <i32 0, i32 1, i32 2, i32 7>
  store <4 x i32> %mixed, ptr @table
  %far = getelementptr inbounds i32, ptr @table, i64 9
  %beyond = icmp ult ptr %far, getelementptr inbounds (i32, ptr @table, i64 8)
  %both = select i1 %c, i1 %beyond, i1 false
  %early = ashr i32 %x, 33
  %merged = shl i32 %x, 34
  br i1 %both, label %sometimes, label %done
sometimes:
  call void @use(i32 %early)
  br label %done
done:
  %r = phi i32 [ %merged, %entry ], [ 0, %sometimes ]
  ret i32 %r
}
define i32 @reached(i32 %x, i1 %c, i1 %d, <4 x i32> %v) {
entry:
  br i1 %d, label %start, label %other
other:
  ret i32 0
start:
  %a = shl i32 %x, 32 ; warning[ub-arithmetic]: this shl shifts 32 bits by 32
  %b = call i32 @llvm.umin.i32(i32 %a, i32 7)
  %chosen = select i1 true, i32 %b, i32 0
  %quotient = udiv i32 1, %chosen
  %lanes = shl <4 x i32> %v, <i32 0, i32 1, i32 2, i32 32> ; warning[ub-arithmetic]: by 32
  store <4 x i32> %lanes, ptr @table
  %spoilt = insertelement <4 x i32> %v, i32 0, i32 4 ; warning[ub-arithmetic]: names lane 4
  %first = extractelement <4 x i32> %spoilt, i32 0
  %late = lshr i32 %x, 33 ; warning[ub-arithmetic]: by 33
  %flag = icmp eq i32 %first, 0
  br i1 %flag, label %left, label %right
left:
  %e = ashr i32 %x, 34 ; warning[ub-arithmetic]: by 34
  br label %done
right:
  br label %done
done:
  %r = phi i32 [ %e, %left ], [ 0, %right ]
  call void @use(i32 %late)
  ret i32 %r
}
; ----
; flags: -Wall
declare void @use(i32)
define i32 @bit(i32 %n) {
  %r = shl i32 1, %n
  ret i32 %r
}
define i32 @bit_again(i32 %n) {
  %r = call i32 @bit(i32 %n)
  ret i32 %r
}
define void @hoisted(i32 %n) {
  %r = shl i32 1, %n
  %fits = icmp ult i32 %n, 32
  br i1 %fits, label %show, label %done
show:
  call void @use(i32 %r)
  br label %done
done:
  ret void
}
define i32 @read_if(ptr %p, i1 %c) {
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  %r = select i1 %c, i32 %w, i32 0
  ret i32 %r
}
define i32 @f(i1 %c) {
  %dead = alloca i32
  %unset = alloca i32
  call void @llvm.lifetime.end.p0(ptr %dead)
  call i32 @read_if(ptr %dead, i1 %c)
  %u = load i32, ptr %unset
  %sum = add i32 %u, 1
  %twice = mul i32 %sum, 2
  %a = call i32 @bit_again(i32 32)
  %b = or i32 %a, %twice
  %chosen = select i1 %c, i32 %b, i32 0
  call void @hoisted(i32 32)
  %kept = call i32 @bit_again(i32 32) ; warning[ub-arithmetic]: @bit_again shifts 32 bits by 32
  %r = add i32 %chosen, %kept
  ret i32 %r
}
