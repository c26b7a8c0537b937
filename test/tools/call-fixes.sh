# The fixes of call-mismatch, and a verdict of LLVM 22 that is too unsteady to ask it about.

# fixes DECLARATION CALL FIXED
fixes() {
  local module="$1\ndefine void @f(ptr %%p) {\n  %s\n  ret void\n}\n"
  llvet 0 check --fix - < <(printf "$module" "$2")
  out_is "$(printf "$module" "$3")"
}

fixes 'declare fastcc void @g()' 'tail call void @g()' 'tail call fastcc void @g()'
fixes 'define fastcc void @g() { ret void }' 'call coldcc void @g()' 'call fastcc void @g()'
fixes 'define void @g() { ret void }' 'call coldcc void @g()' 'call void @g()'
fixes 'declare i32 @g(ptr, ...)' 'call i32 @g(ptr %p, i8 1)' 'call i32 (ptr, ...) @g(ptr %p, i8 1)'
fixes 'define void @g(i8, ...) { ret void }' 'call void (i8, ptr) @g(i8 1, ptr %p)' 'call void (i8, ...) @g(i8 1, ptr %p)'
fixes 'declare ptr addrspace(1) @g(i8, ...)' 'call ptr addrspace(1) @g(i8 1, i8 2)' 'call ptr addrspace(1) (i8, ...) @g(i8 1, i8 2)'
fixes 'define weak_odr void @g() { ret void }' 'call coldcc void @g()' 'call void @g()'
llvet 0 check --format=json - <<<'declare void @g(i8, ...) define void @f() { call void (i8, i8) @g(i8 1, i8 2) ret void }'
json "[(f['guess'], f['edits'][0]['text']) for f in it['findings'][0]['fixes']] == [(True, '(i8, ...)')]"

# These have no one right fix, and stay.
fixes 'declare fastcc void @g()' 'call coldcc void @g()' 'call coldcc void @g()'
fixes 'declare void @g()' 'call coldcc void @g()' 'call coldcc void @g()'
fixes '; an intrinsic' 'call fastcc void @llvm.trap()' 'call fastcc void @llvm.trap()'
fixes 'declare fastcc void @llvm.trap()' 'call void @llvm.trap()' 'call void @llvm.trap()'
for linkage in weak linkonce available_externally; do
  fixes "define $linkage void @g() { ret void }" 'call coldcc void @g()' 'call coldcc void @g()'
done
fixes 'declare void @g(i8, ...)' 'call void (i8, i8) @g(i8 1, i8 2)' 'call void (i8, i8) @g(i8 1, i8 2)'
fixes 'declare fastcc void @g()' 'call ccc void @g()' 'call ccc void @g()'
fixes 'declare i32 @g(ptr, ...)' 'call i32 @g(i8 1)' 'call i32 @g(i8 1)'
fixes 'declare i32 @g(ptr, ...)' 'call i8 @g(ptr %p)' 'call i8 @g(ptr %p)'
fixes 'declare i32 @g(ptr, ...)' 'call i32 (ptr) @g(ptr %p)' 'call i32 (ptr) @g(ptr %p)'
fixes 'declare fastcc float @g()' 'call nnan float @g()' 'call nnan float @g()'

llvet 0 check --llvm=22 - <<<'define void @f() { call void @f() jumptable ret void }'
