# The fixes of call-mismatch, and a verdict of LLVM 22 that is too unsteady to ask it about.

# fixes DECLARATION CALL FIXED
fixes() {
  local module="$1\ndefine void @f(ptr %%p) {\n  %s\n  ret void\n}\n"
  llvet 0 check --fix - < <(printf "$module" "$2")
  out_is "$(printf "$module" "$3")"
}

fixes 'declare fastcc void @g()' 'tail call void @g()' 'tail call fastcc void @g()'
fixes 'declare fastcc void @g()' 'call coldcc void @g()' 'call fastcc void @g()'
fixes 'declare void @g()' 'call coldcc void @g()' 'call void @g()'
fixes 'declare i32 @g(ptr, ...)' 'call i32 @g(ptr %p, i8 1)' 'call i32 (ptr, ...) @g(ptr %p, i8 1)'

# These have no one right fix, and stay.
fixes 'declare i32 @g(ptr, ...)' 'call i32 @g(i8 1)' 'call i32 @g(i8 1)'
fixes 'declare i32 @g(ptr, ...)' 'call i8 @g(ptr %p)' 'call i8 @g(ptr %p)'
fixes 'declare i32 @g(ptr, ...)' 'call i32 (ptr) @g(ptr %p)' 'call i32 (ptr) @g(ptr %p)'
fixes 'declare fastcc float @g()' 'call nnan float @g()' 'call nnan float @g()'

llvet 0 check --llvm=22 - <<<'define void @f() { call void @f() jumptable ret void }'
