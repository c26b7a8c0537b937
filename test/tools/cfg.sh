cat >a.ll <<'IR'
define i8 @main(i8 %x, i1 %c) personality ptr null {
entry:
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 1, i32 0, i64 4611686018427387904)
  br i1 %c, label %"a\22\\&lt;", label %pick, !prof !1
"a\22\\&lt;":
  %big = add i8 %x, 300
  invoke void @other() to label %pick unwind label %pad
pad:
  %caught = landingpad i8 cleanup
  resume i8 %caught
pick:
  switch i8 %x, label %end [ i8 1, label %one  i8 2, label %one ]
one:
  callbr void asm "", "!i"() to label %end [label %pick]
end:
  ret i8 0
}
define void @other() personality ptr null {
  invoke void @other() to label %done unwind label %which
which:
  %switch = catchswitch within none [label %handler] unwind label %clean
handler:
  %pad = catchpad within %switch []
  catchret from %pad to label %done
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -2624081020897602054, i64 0, !"main"}
!1 = !{!"branch_weights", !"expected", i32 3, i32 1}
IR
llvet 0 cfg a.ll
out_has 'b1 -> b2 [label="true: 3 (75%)"];'; out_has 'b1 -> b4 [label="false: 1 (25%)"];'
out_has 'b2 -> b3 [style=dashed, label="unwind"];'; out_has 'b4 -> b5 [label="1, 2"];'; out_has '[label="default"]'
out_has 'b5 -> b4 [label="indirect"];'; out_has 'b8 -> b9 [label="catch"];'; out_has 'b9 -> b11;'
out_has '"  probe main:1 25%\l"'
out_has 'b2 [label="a\"\\&amp;lt;:\l"'
grep -A1 -F '%big = add i8 %x, 300' .out | grep -q '\^ warning: '; out_has 'fillcolor=lightyellow'; err_has 'a.ll:6:'
llvet 1 cfg -Werror a.ll

llvet 0 cfg --names-only --function=main -o main.dot a.ll; out_is ''
grep -q 'probe main:1' main.dot; grep -q '%big' main.dot
[ -z "$(sed -n "/landingpad\|@other/p" main.dot)" ]
llvet 2 cfg --function=none a.ll; err_has "no function with a body matches 'none'"
llvet 2 cfg -o no/such.dot a.ll; err_has 'cannot write no/such.dot'
echo "$GOOD" | llvet 0 cfg; out_has 'digraph cfg {'
echo "$BAD" | llvet 1 cfg; out_is ''

# A function with errors is drawn all the same.
printf 'define void @f(i8 nonnull %%p) {\n  %%a = add i8 %%b, 1\n  %%b = add i8 1, 1\n  br label %%gone\nempty:\n}\n' >bad.ll
llvet 1 cfg bad.ll; out_has '; bgcolor=mistyrose'; out_has '^ error: this function has no block %gone'; out_has 'fillcolor=mistyrose'
