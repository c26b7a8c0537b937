; to: 22
; writes: %real = sitofp i32 %a to double
; writes: icmp samesign
; to: 18
; writes: getelementptr inbounds i8, ptr %p, i64 4
; writes: getelementptr i8, ptr getelementptr (i8, ptr @g, i64 1), i64 4
; writes: trunc i32 %a to i8
; writes: add nuw i32
; writes: zext nneg
; writes: uitofp i32 %a
; writes: fptrunc double
; writes: call { float, float } @pair()
; writes: icmp ult
; notes: dropped 'nuw' on getelementptr (2 times)
; to: 16
; writes: or i32
; writes: zext i32
@g = global i32 0
declare { float, float } @pair()
define void @f(ptr %p, i32 %a) {
  %inside = getelementptr inbounds nuw i8, ptr %p, i64 4
  %signed = getelementptr nusw i8, ptr getelementptr nuw (i8, ptr @g, i64 1), i64 4
  %narrow = trunc nuw nsw i32 %a to i8
  %sum = add nuw i32 %a, 1
  %joined = or disjoint i32 %a, 1
  %wide = zext nneg i32 %a to i64
  %unsigned = uitofp nneg i32 %a to double
  %real = sitofp nsz i32 %a to double
  %single = fptrunc fast double %real to float
  %both = call nnan { float, float } @pair()
  %less = icmp samesign ult i32 %a, 7
  ret void
}
; ----
; to: 21 16
; writes: %address = ptrtoint ptr %p to i64
; writes: ret i64 ptrtoint (ptr @f to i64)
; writes: load atomic i64, ptr %p acquire, align 8\n%lanes = bitcast i64 %1 to <2 x float>
; writes: %pointers = inttoptr <2 x i64>
; writes: store atomic i128
; notes: expanded 'ptrtoaddr' -> 'ptrtoint' (2 times)
define i64 @f(ptr %p) {
  %address = ptrtoaddr ptr %p to i64
  %lanes = load atomic <2 x float>, ptr %p acquire, align 8
  %pointers = load atomic <2 x ptr>, ptr %p monotonic, align 16
  store atomic <2 x ptr> %pointers, ptr %p release, align 16
  ret i64 ptrtoaddr (ptr @f to i64)
}
; ----
; to: 18
; refuses: %each: the flag 'elementwise' needs LLVM 23
; refuses: call: the calling convention 'preserve_nonecc' needs LLVM 19
; refuses: declare: the calling convention 'riscv_vls_cc' needs LLVM 21
declare riscv_vls_cc(64) void @g()
define void @f(ptr %p) {
  %each = atomicrmw elementwise add ptr %p, <2 x i32> zeroinitializer monotonic
  call preserve_nonecc void %p()
  ret void
}
; ----
; to: 22 16
; writes: %byte = load i8, ptr %p, align 1
; notes: dropped 'ptr_provenance'
define i8 @f(ptr %p) {
  %byte = load i8, ptr %p, ptr_provenance ptr %p
  ret i8 %byte
}
; ----
; to: 20
; writes: [ "ignore"(ptr %p, i64 %size), "dereferenceable"(ptr %p, i64 8) ]
define void @f(ptr %p, i64 %size) {
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %p, i64 %size), "dereferenceable"(ptr %p, i64 8) ]
  ret void
}
; ----
; to: 23
; writes: %result = musttail call ptr @f()\nret ptr %result
define ptr @f() {
  %result = musttail call ptr @f()
  %same = bitcast ptr %result to ptr
  ret ptr %same
}
