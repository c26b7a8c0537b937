; A valid module to try llvet on. Change the `i32` after `add` to `i64`, and check it again.
@greeting = private constant [6 x i8] c"hello\00"

declare i32 @puts(ptr)

define i32 @main(i32 %count) {
entry:
  %written = call i32 @puts(ptr @greeting)
  %status = add i32 %count, -1
  ret i32 %status
}
