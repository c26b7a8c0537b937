python3 "$PROJECT/test/conversion/cases.py" "$LLVET"

echo 'declare void @f(ptr captures(none))' >new.ll
llvet 0 print --to=19 new.ll; out_has 'ptr nocapture'; [ ! -s "$work/.err" ]
llvet 0 print --to=19 --verbose -o old.ll new.ll; out_is ''
err_has "new.ll:1: note: rewritten 'captures(none)' -> 'nocapture' (1 time)"
llvet 0 check --llvm=19 old.ll
llvet 2 print --to=6 new.ll
llvet 2 print --to=19 -o missing/old.ll new.ll; err_has 'cannot write'

# --llvm says how to read, and by itself converts nothing.
llvet 1 print --llvm=19 --to=19 new.ll; out_is ''
llvet 0 print --llvm=19 old.ll; out_has 'nocapture'

# A refusal leaves the target as it was.
echo 'declare preserve_nonecc void @f()' >convention.ll
cp old.ll before.ll
llvet 1 print --to=18 -o old.ll convention.ll; err_has 'convention.ll:1:9: error:'
cmp old.ll before.ll

printf 'define void @f() {\n  %%a = add i8 %%a, 1\n  ret void\n}\n' >unsound.ll
llvet 1 print --no-verify --to=19 unsound.ll; out_is ''

printf '@a = global i8 0\n@b = global i8 0\ndefine void @f() {\n  store i8 0, ptr @a, ptr_provenance ptr @b\n  ret void\n}\n' >mismatch.ll
llvet 1 print --to=19 mismatch.ll; out_is ''; err_has 'mismatch.ll:4:'

# A set that several lists share is converted once, but counted and refused for each holder.
printf 'declare void @f%d(ptr dereferenceable(%d)) #0\n' 1 1 2 2 3 3 >shared.ll
echo 'attributes #0 = { "frame-pointer"="reserved" }' >>shared.ll
llvet 0 print --to=18 --verbose shared.ll; out_has '"frame-pointer"="all"'; err_has '(3 times)'
printf 'declare void @f%d(ptr swiftasync, ptr dereferenceable(%d))\n' 1 1 2 2 >shared.ll
llvet 1 print --to=12 shared.ll; err_has 'shared.ll:1:'; err_has 'shared.ll:2:'

# The slot that the expansion of freeze adds is no pointer of the source.
printf 'define i32 @f(i32 %%x) {\n  %%y = freeze i32 %%x\n  ret i32 %%y\n}\n' >frozen.ll
llvet 0 print --to=7 --verbose frozen.ll; err_has "'freeze'"; [ "$(grep -c "'ptr'" .err)" = 0 ]
