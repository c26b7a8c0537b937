; mem-call-write and mem-call-read for the C library, the origins of pointers, and
; mem-argmem-no-pointer.
; flags: -Wall
@g = global [4 x i8] zeroinitializer
@text = constant [3 x i8] c"hi\00"
declare i32 @printf(ptr, ...)
declare i32 @sprintf(ptr, ptr, ...)
declare i32 @sscanf(ptr, ptr, ...)
declare i32 @fputs(ptr, ptr)
declare i32 @putchar(i32)
declare i64 @strlen(ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare void @free(ptr)
declare i32 @rand() memory(none)
declare ptr @strcpy(ptr readonly, ptr)
define void @say(i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  call i32 @putchar(i32 1)
  ret void
no:
  call i32 @putchar(i32 0)
  ret void
}
define void @none(ptr %p, i1 %c, i64 %n) memory(none) {
  %own = alloca [4 x i8]
  call i32 (ptr, ...) @printf(ptr @text) ; warning[mem-call-write]@23-29: @printf writes the state of the C library, but @none is 'memory(none)'
  call i32 (ptr, ...) @printf(ptr @text) nobuiltin
  call void @say(i1 %c) ; warning[mem-call-write]@13-16: @say writes the state of the C library, but @none is 'memory(none)'
  call i32 (ptr, ptr, ...) @sprintf(ptr %own, ptr @text)
  call i32 (ptr, ptr, ...) @sscanf(ptr %own, ptr @text)
  call i64 @strlen(ptr %own)
  call i64 @strlen(ptr @text)
  call i64 @strlen(ptr %p) ; warning[mem-call-read]@20-25: @strlen reads through %p, but @none is 'memory(none)'
  call i32 @memcmp(ptr %own, ptr @g, i64 2) ; warning[mem-call-read]@30-35: @memcmp reads the global @g, but @none is 'memory(none)'
  call i32 @memcmp(ptr %own, ptr @g, i64 %n)
  call i32 @memcmp(ptr %own, ptr @g, i64 0)
  call void @free(ptr null)
  call void @free(ptr %p) ; warning[mem-call-write]@19-24: @free writes through %p, but @none is 'memory(none)'
  ret void
}
define void @allowed(i1 %c) memory(inaccessiblemem: readwrite) {
  call void @say(i1 %c)
  call void @reported_in_callee() memory(none)
  ret void
}
define void @reported_in_callee() memory(read) {
  call i32 @putchar(i32 1) ; warning[mem-call-write]@12-19: @putchar writes the state of the C library, but @reported_in_callee is 'memory(read)'
  ret void
}
define void @stream(ptr %file) memory(argmem: readwrite) {
  call i32 @fputs(ptr @text, ptr %file)
  ret void
}
define void @declarations(ptr %p) {
  call i32 @rand() ; warning[mem-call-write]@12-16: @rand writes the state of the C library, but its declaration is 'memory(none)'
  call ptr @strcpy(ptr %p, ptr @text) ; warning[mem-call-write]@20-25: @strcpy writes through %p, but its parameter is 'readonly'
  call i32 @putchar(i32 1) memory(read) ; warning[mem-call-write]@12-19: @putchar writes the state of the C library, but this call is 'memory(read)'
  ret void
}

define void @set_one(ptr %p, i1 %c) {
  %next = getelementptr i8, ptr %p, i64 1
  %either = select i1 %c, ptr %p, ptr %next
  store i8 0, ptr %either
  ret void
}
define void @slot_and_select(ptr readonly %p, ptr %other, i1 %c) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %q = load ptr, ptr %slot
  %next = getelementptr i8, ptr %q, i64 1
  %r = select i1 %c, ptr %q, ptr %next
  store i8 0, ptr %r ; warning[mem-param-write]@15-20: this writes through %p, which is 'readonly'
  store i8 0, ptr %p ; warning[mem-param-write]@15-20: this writes through %p, which is 'readonly'
  %perhaps = select i1 %c, ptr %q, ptr %other
  store i8 0, ptr %perhaps
  call void @set_one(ptr %q, i1 %c) ; warning[mem-call-write]@22-27: @set_one writes through %p, but %p is 'readonly'
  ret void
}
define void @exchanged_in_a_loop(ptr readonly %p, ptr readonly %q, ptr %other, i1 %c) {
entry:
  %both = alloca ptr
  %mixed = alloca ptr
  store ptr %p, ptr %both
  store ptr %p, ptr %mixed
  br label %loop
loop:
  %last = phi ptr [ %p, %entry ], [ %r, %loop ]
  %a = load ptr, ptr %both
  %b = load ptr, ptr %mixed
  %r = select i1 %c, ptr %a, ptr %last
  store i8 0, ptr %r ; warning[mem-param-write]@15-20: this writes through %p, which is 'readonly'
  store i8 0, ptr %b
  store ptr %q, ptr %both
  store ptr %other, ptr %mixed
  br label %loop
}

declare i64 @by_handle(i64) memory(argmem: read) ; warning[mem-argmem-no-pointer]@13-22: @by_handle has no pointer parameter, so 'memory(argmem: read)' lets it access no memory
declare i64 @by_pointer(i64, ptr) memory(argmem: read)
declare i64 @by_slice({ ptr, i64 }) memory(argmem: read)
declare i64 @variadic(i64, ...) memory(argmem: read)
declare i64 @with_state(i64) memory(argmem: read, inaccessiblemem: read)
define i8 @peek(i64 %address) memory(argmem: read) { ; warning[mem-argmem-no-pointer]@11-15: @peek has no pointer parameter, so 'memory(argmem: read)' lets it access no memory
  %p = inttoptr i64 %address to ptr
  %x = load i8, ptr %p
  %y = load i8, ptr %p
  %sum = add i8 %x, %y
  ret i8 %sum
}
define i64 @computes(i64 %x) memory(argmem: read) {
  ret i64 %x
}
define void @own_slot() memory(argmem: write) {
  %slot = alloca i8
  %address = ptrtoint ptr %slot to i64
  %p = inttoptr i64 %address to ptr
  store i8 0, ptr %p
  ret void
}
