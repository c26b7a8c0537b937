; Branches whose outcome an earlier store or branch has decided.
; flags: -Wall
@on = internal global i32 0
declare void @free(ptr)
declare void @unknown()
define void @stored_in_global(i1 %c) {
  store i32 0, ptr @on
  br i1 %c, label %side, label %test
side:
  br label %test
test:
  %v = load i32, ptr @on
  %is_on = icmp ne i32 %v, 0
  br i1 %is_on, label %never, label %always
never:
  store i32 1, ptr null
  ret void
always:
  store i32 1, ptr null ; warning[ub-null-access]: writes through null
  ret void
}
define void @stored_on_one_path(i1 %c) {
  store i32 0, ptr @on
  br i1 %c, label %side, label %test
side:
  store i32 1, ptr @on
  br label %test
test:
  %v = load i32, ptr @on
  %is_on = icmp ne i32 %v, 0
  br i1 %is_on, label %maybe, label %done
maybe:
  store i32 1, ptr null ; warning[ub-null-access]: writes through null
  ret void
done:
  ret void
}
define void @changed_by_a_call() {
  store i32 0, ptr @on
  call void @unknown()
  %v = load i32, ptr @on
  %is_on = icmp ne i32 %v, 0
  br i1 %is_on, label %maybe, label %done
maybe:
  store i32 1, ptr null ; warning[ub-null-access]: writes through null
  ret void
done:
  ret void
}
define void @disown(ptr %box) {
  %own = getelementptr i8, ptr %box, i64 8
  store i8 0, ptr %own
  ret void
}
define void @stored_in_field(ptr %box, ptr %p) {
  call void @disown(ptr %box)
  call void @free(ptr %p)
  %own = getelementptr i8, ptr %box, i64 8
  %byte = load i8, ptr %own
  %owns = trunc i8 %byte to i1
  %disowned = xor i1 %owns, true
  br i1 %disowned, label %done, label %never
never:
  call void @free(ptr %p)
  ret void
done:
  ret void
}
define void @tested_twice(ptr %p, i32 %keep) {
  %first = icmp ne i32 %keep, 0
  br i1 %first, label %done, label %release
release:
  call void @free(ptr %p)
  %second = icmp eq i32 %keep, 0
  br i1 %second, label %always, label %never
never:
  store i8 1, ptr %p
  ret void
always:
  store i8 1, ptr %p ; warning[ub-freed]: after it was freed
  ret void
done:
  ret void
}
define void @flag_tested_twice(ptr %p, ptr %flags) {
  %a = load i32, ptr %flags
  %a.bit = and i32 %a, 4
  %first = icmp ne i32 %a.bit, 0
  br i1 %first, label %done, label %release
release:
  call void @free(ptr %p)
  %b = load i32, ptr %flags
  %b.bit = and i32 %b, 4
  %second = icmp ne i32 %b.bit, 0
  br i1 %second, label %never, label %other
never:
  store i8 1, ptr %p
  ret void
other:
  %c.bit = and i32 %b, 8
  %third = icmp ne i32 %c.bit, 0
  br i1 %third, label %maybe, label %done
maybe:
  store i8 1, ptr %p ; warning[ub-freed]: after it was freed
  ret void
done:
  ret void
}
define void @implied(i32 %n, i32 %m) {
  %large = icmp sgt i32 %n, 5
  br i1 %large, label %choose, label %compare
choose:
  switch i32 %n, label %done [ i32 5, label %never  i32 6, label %maybe ]
never:
  store i8 1, ptr null
  ret void
maybe:
  store i8 1, ptr null ; warning[ub-null-access]: writes through null
  ret void
compare:
  %less = icmp slt i32 %n, %m
  br i1 %less, label %again, label %done
again:
  %greater = icmp slt i32 %m, %n
  br i1 %greater, label %impossible, label %done
impossible:
  store i8 1, ptr null
  ret void
done:
  ret void
}
define void @two_places_in_one_array(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i32, ptr %p, i64 %j
  %less = icmp ult ptr %a, %b
  br i1 %less, label %maybe, label %done
maybe:
  store i8 1, ptr null ; warning[ub-null-access]: writes through null
  ret void
done:
  ret void
}
