; Each use of a typed pointer agrees with its pointee type.
; flags: --llvm=14
define void @f(i8* %p) {
  %v = load i32, i8* %p ; error[type-mismatch]: this has type i8*, but load needs a pointer to i32
  ret void
}
; ----
; flags: --llvm=14
define void @f(i8* %p) {
  store i32 0, i8* %p ; error[type-mismatch]: this has type i8*, but store needs a pointer to i32
  ret void
}
; ----
; flags: --llvm=14
define void @f(i8* %p) {
  %q = getelementptr i32, i8* %p, i32 1 ; error[type-mismatch]: this has type i8*, but getelementptr needs a pointer to i32
  ret void
}
; ----
; flags: --llvm=14
define void @f(i8* %p) {
  %v = atomicrmw add i8* %p, i32 1 monotonic ; error[type-mismatch]: this has type i8*, but atomicrmw needs a pointer to i32
  ret void
}
; ----
; flags: --llvm=14
define void @f(i8* %p) {
  %v = cmpxchg i8* %p, i32 0, i32 1 monotonic monotonic ; error[type-mismatch]: this has type i8*, but cmpxchg needs a pointer to i32
  ret void
}
; ----
; flags: --llvm=14
define void @f(i8* %p) {
  call void %p() ; error[type-mismatch]: %p has type i8*, but is used as void ()*
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  call void @g(i32 0) ; error[type-mismatch]: @g has type void (i8)*, but is used as void (i32)*
  ret void
}
declare void @g(i8)
; ----
; flags: --llvm=14
@p = global i8* @g ; error[type-mismatch]: @g has type i32*, but is used as i8*
@g = global i32 0
; ----
; flags: --llvm=14
@g = global i32 0
@p = global i8* getelementptr (i8, i32* @g, i32 1) ; error[type-mismatch]: this has type i32*, but getelementptr needs a pointer to i8
; ----
; flags: --llvm=14
@g = global i32 0
@a = alias i8, i32* @g ; error[type-mismatch]: this has type i32*, but the alias needs a pointer to i8
; ----
; flags: --llvm=14
declare void @f(i32* byval(i8)) ; error[attribute]: 'byval' names the type i8, but the pointer is to i32
; ----
; flags: --llvm=14
declare void @f(i8* swifterror) ; error[attribute]: 'swifterror' cannot apply to i8*: it applies only to a pointer to a pointer
; ----
; flags: --llvm=14
@p = global i32* blockaddress(@f, %b) ; error[type-mismatch]: the address of this block has type i8*, but is used as i32*
define void @f() {
  br label %b
b:
  ret void
}
; ----
; flags: --llvm=14
@llvm.global_ctors = appending global [0 x { i32, i8*, i8* }] zeroinitializer ; error[global]: the entries of @llvm.global_ctors have type { i32, i8*, i8* }, expected { i32, void ()*, i8* }
; ----
; flags: --llvm=14
@llvm.global_ctors = appending global [0 x { i32, void ()*, i32* }] zeroinitializer ; error[global]: the entries of @llvm.global_ctors have type { i32, void ()*, i32* }, expected { i32, void ()*, i8* }
; ----
; flags: --llvm=14
@i = ifunc void (), void ()* (i32)* @r ; error[global]: the resolver of the ifunc @i, @r, must take nothing, and return a pointer to the ifunc's type
define void ()* @r(i32 %x) {
  ret void ()* null
}
; ----
; flags: --llvm=15
declare void @f(i8*)
declare void @g(ptr) ; error[llvm-version]: LLVM 15 does not read 'ptr' after a typed pointer
; ----
; flags: --llvm=14
@g = global i8 0
@i = ifunc void (), i8* @g ; error[type-mismatch]: the target of this ifunc has type i8*, expected a pointer to a function
; ----
; flags: --llvm=14
declare void @f(void*) ; error[invalid-type]: there is no pointer to void
; ----
; flags: --llvm=14
define void @f(i8* %p) {
  %q = addrspacecast i8* %p to i32* ; error[type-mismatch]: cannot cast i8* to i32* with addrspacecast, which moves a pointer to another address space
  ret void
}
; ----
; flags: --llvm=14
@g = global i8 0
@h = global i8 @g ; error[type-mismatch]: @g is an address, but is used as i8
; ----
; flags: --llvm=14
declare void @f(i8* byref) ; error[syntax]: byref has no type, expected one in parentheses
; ----
; flags: --llvm=14
%list = type { %list*, i32 }
@p = global i8* blockaddress(@f, %b)
@q = global i8* bitcast (void (%list*)* @f to i8*)
define void @f(%list* %l) {
  %next = getelementptr %list, %list* %l, i32 0, i32 0
  %rest = load %list*, %list** %next
  br label %b
b:
  ret void
}
; ----
; flags: --llvm=14
define i8* @f(i32* returned %p) {
  %r = musttail call i32* undef(i8* null)
  %c = bitcast i32* %r to i8*
  ret i8* %c
}
; ----
; flags: --llvm=14
declare i32 @g() speculatable
define void @f() {
  %v = call float bitcast (i32 ()* @g to float ()*)() speculatable ; warning[call-mismatch]: this calls @g as float (), but its type is i32 ()
  ret void
}
; ----
; flags: --llvm=13
define void @f(ptr %p) {
  call void %p()
  %q = getelementptr i8, ptr %p, i32 1
  %v = load i32, ptr %q
  %t = bitcast ptr %q to i8*
  ret void
}
; ----
; flags: --llvm=13
@g = global i8 0
@p = global ptr @g ; error[llvm-version]: 'ptr' needs LLVM 15
; ----
; flags: --llvm=14
declare void @f(ptr) ; error[llvm-version]: 'ptr' needs LLVM 15
; ----
; flags: --llvm=15
@g = global i8 0
@p = global ptr @g
define void @f() {
  %v = load i32, i8* @g
  ret void
}
; ----
; flags: --llvm=14
; ptr in a comment, a string or a name is no type.
@ptr = global [5 x i8] c" ptr "
define void @f() {
  br label %ptr
ptr:
  ret void
}
