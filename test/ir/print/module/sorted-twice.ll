; A second directive sorts what the first has sorted.
define void @f(i8 %x) {
entry:
  switch i8 %x, label %a [
    i8 1, label %b
    i8 2, label %c
  ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
join:
  ret void
  uselistorder label %join, { 1, 2, 0 }
  uselistorder label %join, { 1, 0, 2 }
}
