; Natural types, shared casts, and `i8*` in signatures, structs and memory.
; to: 7 11 14
; writes: %node = type { i8*, i32 }
; writes: @first = global %node { i8* bitcast (%node* @first to i8*), i32 1 }
; writes: @inner = global i8* bitcast (i32* getelementptr
; writes: define i8* @f(i8* %p, i8 addrspace(1)* %q) {\n%slot = alloca i8*, align 8\n%1 = bitcast i8* %p to %node*\n%2 = bitcast i8 addrspace(1)* %q to i32 addrspace(1)*\n%a
; writes: %a = getelementptr %node, %node* %1, i64 0, i32 1
; writes: %b = getelementptr %node, %node* %1, i64 1, i32 1\n%5 = bitcast i32* %b to i8*
; writes: store i8* %5, i8** %slot
; writes: icmp eq i32* %a, null
; writes: icmp eq i32* bitcast (%node* @first to i32*), %a
; writes: ret i8* %5
; notes: rewritten 'ptr' -> a typed pointer
; to: 15
; same
%node = type { ptr, i32 }
@first = global %node { ptr @first, i32 1 }
@inner = global ptr getelementptr (%node, ptr @first, i64 0, i32 1)
define ptr @f(ptr %p, ptr addrspace(1) %q) {
  %slot = alloca ptr, align 8
  %a = getelementptr %node, ptr %p, i64 0, i32 1
  br label %3
3:
  %4 = load i32, ptr addrspace(1) %q, align 4
  %b = getelementptr %node, ptr %p, i64 1, i32 1
  store ptr %b, ptr %slot, align 8
  %c = icmp eq ptr %a, null
  %d = icmp eq ptr @first, %a
  ret ptr %b
}
; ----
; A module that spells no pointer does not change.
; to: 7 14
; silent
@g = global i32 0
declare i32 @get()
define i32 @f() {
  %r = call i32 @get()
  ret i32 %r
}
; ----
; Phis and selects keep the type on which their inputs agree, also around a loop.
; to: 7 14
; writes: %same = phi i32* [ %a, %entry ], [ %pick, %loop ], [ %pick, %loop ]
; writes: %mixed = phi i8* [ %0, %entry ], [ %2, %loop ], [ %2, %loop ]
; writes: %late = phi i8* [ %0, %entry ], [ %mixed, %loop ], [ %mixed, %loop ]
; writes: %pick = select i1 %c, i32* %same, i32* null
; writes: %none = select i1 %c, i8* null, i8* undef
; writes: addrspacecast i32* %pick to i32 addrspace(1)*
define void @f(i1 %c, i32 %n) {
entry:
  %a = alloca i32
  br label %loop
loop:
  %same = phi ptr [ %a, %entry ], [ %pick, %loop ], [ %pick, %loop ]
  %mixed = phi ptr [ %a, %entry ], [ %half, %loop ], [ %half, %loop ]
  %late = phi ptr [ %a, %entry ], [ %mixed, %loop ], [ %mixed, %loop ]
  %pick = select i1 %c, ptr %same, ptr null
  %none = select i1 %c, ptr null, ptr undef
  %half = getelementptr [2 x i8], ptr %late, i64 1
  %far = addrspacecast ptr %pick to ptr addrspace(1)
  switch i32 %n, label %loop [ i32 0, label %loop
                               i32 1, label %end ]
end:
  ret void
}
; ----
; Casts are not chained.
; to: 14
; writes: %1 = bitcast i64* %a to i32*\nstore i32 0, i32* %1
; writes: store i16 0, i16* inttoptr (i64 64 to i16*)
; lacks: %b
define void @f() {
  %a = alloca i64
  %b = bitcast ptr %a to ptr
  store i32 0, ptr %b
  store i16 0, ptr inttoptr (i64 64 to ptr)
  ret void
}
; ----
; Attributes give parameters their types. A call of another type casts the callee.
; to: 14
; writes: declare void @make(%pair* sret(%pair), i64* byval(i64), i8*)
; writes: call void @make(%pair* sret(%pair) %1, i64* byval(i64) %2, i8* %p)
; writes: call i32 bitcast (void (%pair*, i64*, i8*)* @make to i32 ()*)()
; writes: %3 = bitcast i8* %p to void (%pair*)*
; writes: @vary(i8* %p, %pair* byval(%pair) %1, i32* @g)
; writes: define swiftcc void @thrower(i8** swifterror %error) {\nstore i8* bitcast (i32* @g to i8*), i8** %error
; writes: %r = musttail call i8* @tail(%pair* returned byval(%pair) %p)\nret i8* %r
; to: 7
; writes: declare void @make(%pair* sret, i64* byval, i8*)
%pair = type { i32, i32 }
@g = global i32 0
declare void @make(ptr sret(%pair), ptr byval(i64), ptr)
declare void @vary(ptr, ...)
define void @f(ptr %p) {
  call void @make(ptr sret(%pair) %p, ptr byval(i64) %p, ptr %p)
  %r = call i32 @make()
  call void %p(ptr sret(%pair) %p)
  call void (ptr, ...) @vary(ptr %p, ptr byval(%pair) %p, ptr @g)
  ret void
}
define swiftcc void @thrower(ptr swifterror %error) {
  store ptr @g, ptr %error
  ret void
}
define ptr @tail(ptr returned byval(%pair) %p) {
  %r = musttail call ptr @tail(ptr returned byval(%pair) %p)
  ret ptr %r
}
; ----
; The result of an invoke is cast where only that invoke leads, or else in each block that uses it.
; to: 7 14
; writes: personality i32 (...)* @personality
; writes: ; preds = %entry\n%0 = bitcast i8* %a to i32*\nstore i32 0, i32* %0
; writes: [ %b, %one ], [ bitcast (i32* @type to i8*), %two ]\n%1 = bitcast i8* %b to i32*\nstore i32 1, i32* %1, align 4\nstore i32 2, i32* %1, align 4\nstore i32 3, i32* %0
; writes: %2 = bitcast i8* %b to i32*\nstore i32 4, i32* %2
; writes: catch i8* bitcast (i32* @type to i8*)\nfilter [1 x i8*] [i8* bitcast (i32* @type to i8*)]
; writes: insertvalue { i8*, i32 } %caught, i8* bitcast (i32* @type to i8*), 0
@type = external global i32
declare i32 @personality(...)
declare ptr @get()
define void @f(i1 %c) personality ptr @personality {
entry:
  %a = invoke ptr @get() to label %one unwind label %pad
one:
  store i32 0, ptr %a, align 4
  %b = invoke ptr @get() to label %two unwind label %pad
two:
  %p = phi ptr [ %b, %one ], [ @type, %two ]
  store i32 1, ptr %b, align 4
  store i32 2, ptr %b, align 4
  store i32 3, ptr %a, align 4
  br i1 %c, label %two, label %end
end:
  store i32 4, ptr %b, align 4
  ret void
pad:
  %caught = landingpad { ptr, i32 } catch ptr @type filter [1 x ptr] [ptr @type]
  %other = insertvalue { ptr, i32 } %caught, ptr @type, 0
  resume { ptr, i32 } %other
}
; ----
; The block of a catchswitch has no place for a cast.
; to: 7 14
; writes: %p = phi i8* [ %0, %entry ]\n%switch = catchswitch
; writes: %pad = catchpad within %switch [i32* %a]\n%1 = bitcast i8* %p to i32*
declare i32 @__CxxFrameHandler3(...)
declare void @run()
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %a = alloca i32
  invoke void @run() to label %end unwind label %dispatch
dispatch:
  %p = phi ptr [ %a, %entry ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr %a]
  store i32 0, ptr %p
  catchret from %pad to label %end
end:
  ret void
}
; ----
; to: 7 14
; writes: @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @start, i8* bitcast (i32* @g to i8*) }]
; writes: @llvm.used = appending global [1 x i8*] [i8* bitcast (void ()* @start to i8*)]
; writes: @other = alias i16, bitcast (i32* @g to i16*)
; writes: @chosen = ifunc void (), bitcast (i8* ()* @choose to void ()* ()*)
; writes: @label = global i8* blockaddress(@start, %next)
; writes: !0 = !{void ()* @start, i8* null}
@g = global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr @g }]
@llvm.used = appending global [1 x ptr] [ptr @start], section "llvm.metadata"
@label = global ptr blockaddress(@start, %next)
@other = alias i16, ptr @g
@chosen = ifunc void (), ptr @choose
define ptr @choose() {
  ret ptr @start
}
define void @start() {
  indirectbr ptr blockaddress(@start, %next), [label %next]
next:
  ret void
}
!named = !{!0}
!0 = !{ptr @start, ptr null}
; ----
; Vectors of pointers, and intrinsics whose pointers are tied to another type.
; to: 7 14
; writes: %fields = getelementptr { i8, i32 }, <2 x { i8, i32 }*> %1
; writes: @llvm.masked.gather.v2i32.v2p0i32(<2 x i32*> %fields
; writes: %one = extractelement <2 x i32*> %fields
; writes: @llvm.masked.load.v2p0i8.p0v2p0i8(<2 x i8*>* %
; writes: @llvm.memcpy.p0i8.p0i8.i64(i8* %
; writes: %start = call {}* @llvm.invariant.start.p0i8(
; writes: @llvm.invariant.end.p0i8({}* %start
; writes: <2 x i8*> <i8* bitcast (i32* @g to i8*), i8* null>
@g = global i32 0
define void @f(<2 x ptr> %all, <2 x i1> %mask) {
  %fields = getelementptr { i8, i32 }, <2 x ptr> %all, i64 0, <2 x i32> <i32 1, i32 1>
  %values = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %fields, i32 4, <2 x i1> %mask, <2 x i32> zeroinitializer)
  %one = extractelement <2 x ptr> %fields, i32 0
  %more = call <2 x ptr> @llvm.masked.load.v2p0.p0(ptr %one, i32 8, <2 x i1> %mask, <2 x ptr> <ptr @g, ptr null>)
  call void @llvm.memcpy.p0.p0.i64(ptr %one, ptr @g, i64 4, i1 false)
  %start = call ptr @llvm.invariant.start.p0(i64 4, ptr %one)
  call void @llvm.invariant.end.p0(ptr %start, i64 4, ptr %one)
  ret void
}
declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i32>)
declare <2 x ptr> @llvm.masked.load.v2p0.p0(ptr, i32, <2 x i1>, <2 x ptr>)
; ----
; 'elementtype' becomes a pointee type, and selects the overload of an intrinsic.
; to: 7 13
; writes: call void asm "", "=*m,r"(i32* %1, i8* %p)
; writes: @llvm.aarch64.ldxr.p0i16(i16*
; writes: @llvm.aarch64.ldxr.p0i32(i32*
; notes: rewritten 'elementtype' -> the pointee type
; to: 14
; writes: call void asm "", "=*m,r"(i32* elementtype(i32) %1, i8* %p)
target triple = "aarch64-unknown-linux-gnu"
define void @f(ptr %p) {
  call void asm "", "=*m,r"(ptr elementtype(i32) %p, ptr %p)
  %a = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i16) %p)
  %b = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i32) %p)
  ret void
}
; ----
; to: 14
; writes: @llvm.experimental.gc.statepoint.p0f_isVoidp0i8f(i64 0, i32 0, void (i8*)* elementtype(void (i8*)) @run, i32 1, i32 0, i8* %1,
declare void @run(ptr)
define ptr addrspace(1) @f(ptr addrspace(1) %object) gc "statepoint-example" {
  %a = alloca i32
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr)) @run, i32 1, i32 0, ptr %a, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %object) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  ret ptr addrspace(1) %moved
}
; ----
; to: 7 14
; writes: atomicrmw volatile xchg i64* %1, i64 %
; writes: %old = inttoptr i64 %
; writes: cmpxchg i8** %2, i8* %old, i8* bitcast (i32* @g to i8*) seq_cst
; notes: expanded 'atomicrmw xchg' on a pointer
@g = global i32 0
define void @f(ptr %p) {
  %old = atomicrmw volatile xchg ptr %p, ptr %p acquire, align 8
  %pair = cmpxchg ptr %p, ptr %old, ptr @g seq_cst seq_cst, align 8
  ret void
}
; ----
; A pointer that has no integer cannot be exchanged as one.
; to: 14
; refuses: atomicrmw: pointer
target datalayout = "ni:1"
define void @f(ptr %p, ptr addrspace(1) %q) {
  %old = atomicrmw xchg ptr %p, ptr addrspace(1) %q acquire, align 8
  ret void
}
; ----
; A typed module keeps its types, and loses them for a release with opaque pointers.
; to: 7 11 13
; writes: %list = type { %list*, i32 }
; writes: define i32* @f(%list* %l, i8* %raw)
; writes: %p = bitcast %list* %l to i32*
; writes: "=r,=*m,r,~{memory}"(i32* %p, i32* %p)
; to: 14
; writes: "=r,=*m,r,~{memory}"(i32* elementtype(i32) %p, i32* %p)
; notes: -> 'elementtype'
; to: 15
; writes: %list = type { %list*, i32 }
; writes: call void @take(%list* byval(%list) %l)
; writes: @llvm.aarch64.ldxr.p0i32(i32* elementtype(i32) %p)
; to: 16 22
; writes: %list = type { ptr, i32 }
; writes: @text = global ptr @word
; writes: @number = global i64 ptrtoint (ptr @word to i64)
; writes: call void @take(ptr byval(%list) %l)
; writes: "=r,=*m,r,~{memory}"(ptr elementtype(i32) %l, ptr %l)
; writes: call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i32) %l)\n%b = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i8) %raw)\nret ptr %l
; lacks: bitcast
; notes: rewritten a typed pointer -> 'ptr'
target triple = "aarch64-unknown-linux-gnu"
%list = type { %list*, i32 }
@word = constant [2 x i8] c"a\00"
@text = global i8* getelementptr ([2 x i8], [2 x i8]* @word, i64 0, i64 0)
@number = global i64 ptrtoint (i16* bitcast ([2 x i8]* @word to i16*) to i64)
declare void @take(%list* byval)
declare i64 @llvm.aarch64.ldxr.p0i32(i32*)
declare i64 @llvm.aarch64.ldxr.p0i8(i8*)
define i32* @f(%list* %l, i8* %raw) {
  call void @take(%list* byval %l)
  %p = bitcast %list* %l to i32*
  %r = call i32 asm "", "=r,=*m,r,~{memory}"(i32* %p, i32* %p)
  %a = call i64 @llvm.aarch64.ldxr.p0i32(i32* %p)
  %b = call i64 @llvm.aarch64.ldxr.p0i8(i8* %raw)
  ret i32* %p
}
; ----
; It keeps them also if the default release reads the text, as opaque pointers.
; to: 7 14 15
; writes: define i32* @f(i64* %p) {\n%q = bitcast i64* %p to i32*
define i32* @f(i64* %p) {
  %q = bitcast i64* %p to i32*
  ret i32* %q
}
; ----
; to: 11
; from: 7
; writes: [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @start, i8* null }]
; writes: @handle(i64* %frame)
; to: 14
; from: 7
; writes: @handle(i64* byval(i64) %frame)
; to: 22
; from: 7
; writes: [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
; writes: @handle(ptr byval(i64) %frame)
; to: 7
; from: 7
; same
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 1, void ()* @start }]
declare void @start()
define x86_intrcc void @handle(i64* %frame) {
  ret void
}
; ----
; libnvvm needs the version of the IR, and finds the kernels by their annotations.
; to: 7
; writes: target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
; writes: !{void (i8*)* @kernel, !"kernel", i32 1}
; writes: !nvvmir.version = !{!1}
; writes: !1 = !{i32 2, i32 0}
; to: 14
; lacks: nvvmir
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @kernel(ptr %p) {
  ret void
}
; ----
; rustc asks for inline stack probes in every function.
; to: 7 10
; writes: define weak_odr hidden void @__llvet_probe_stack()
; writes: "probe-stack"="__llvet_probe_stack"
; notes: expanded an inline stack probe on x86-64
; to: 11
; writes: "probe-stack"="inline-asm"
; lacks: __llvet
target triple = "x86_64-unknown-linux-gnu"
define void @f() "probe-stack"="inline-asm" {
  ret void
}
; ----
; An unknown intrinsic follows its calls. Unreachable code may use itself.
; to: 11 14
; writes: declare void @llvm.vendor.fill(i32*)
; writes: call void @llvm.vendor.fill(i32* sret
; writes: %next = getelementptr [2 x i32], [2 x i32]* %
; lacks: %same
declare void @llvm.vendor.fill(ptr)
define void @f(ptr %p) {
  call void @llvm.vendor.fill(ptr sret(i32) %p)
  ret void
dead:
  %next = getelementptr [2 x i32], ptr %next, i64 0, i64 1
  %same = bitcast ptr %same to ptr
  store i8 0, ptr %same
  ret void
}
; ----
; Structs without a name mangle alike, so a number tells the intrinsics apart.
; to: 14
; writes: @llvm.ssa.copy.s_s.0(%0
; writes: @llvm.preserve.struct.access.index.p0i8.p0s_s.
; writes: (%1* elementtype(%1) %
%0 = type { ptr }
%1 = type { i32 }
declare %0 @llvm.ssa.copy.s_s.0(%0)
define void @f(ptr %p, %0 %value) {
  %copy = call %0 @llvm.ssa.copy.s_s.0(%0 %value)
  %a = call ptr @llvm.preserve.struct.access.index.p0.p0(ptr elementtype(%0) %p, i32 0, i32 0)
  %b = call ptr @llvm.preserve.struct.access.index.p0.p0(ptr elementtype(%1) %p, i32 0, i32 0)
  ret void
}
; ----
; to: 14 15
; refuses: ifunc void: is in another address space
@chosen = ifunc void (), ptr addrspacecast (ptr addrspace(1) @choose to ptr)
define ptr @choose() addrspace(1) {
  ret ptr null
}
; ----
; Constant expressions get casts within them, and no_cfi takes the type of its function.
; to: 14
; from: 16
; writes: icmp ult (i32* @g, i32* bitcast (i64* @h to i32*)), i8* bitcast (i32* @g to i8*), i8* null)
; writes: bitcast (i32* addrspacecast (i32 addrspace(1)* @far to i32*) to i8*)
; writes: bitcast (void ()* no_cfi @f to i8*)
@g = external global i32
@h = external global i64
@far = external addrspace(1) global i32
@chosen = global ptr select (i1 icmp ult (ptr @g, ptr @h), ptr @g, ptr null)
@near = global ptr addrspacecast (ptr addrspace(1) @far to ptr)
@plain = global ptr no_cfi @f
declare void @f()
; ----
; A statepoint without 'elementtype' shows that the text is older than LLVM 15.
; to: 15
; writes: void ()* elementtype(void ()) @g
; to: 22
; writes: ptr elementtype(void ()) @g
declare void @g()
declare token @llvm.experimental.gc.statepoint.p0f_isVoidf(i64, i32, void ()*, i32, i32, ...)
define void @f() gc "statepoint-example" {
  %t = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 0, i32 0, void ()* @g, i32 0, i32 0, i32 0, i32 0)
  ret void
}
