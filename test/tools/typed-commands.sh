# The commands on modules with typed pointers.
cat >dump.ll <<'END'
define i32 @f(%struct.S* %s) #0 {
  %field = getelementptr inbounds %struct.S, %struct.S* %s, i32 0, i32 1
  %v = load i32, i32* %field, align 4
  store i32 %v, i32* getelementptr inbounds (%struct.S, %struct.S* @g, i32 0, i32 0), align 4
  ret i32 %v
}
END
llvet 0 check --fragment --llvm=14 dump.ll
llvet 0 print --fragment --llvm=14 dump.ll; out_is "$(cat dump.ll)"
llvet 0 cfg dump.ll; out_has 'load i32, i32* %field'
sed 's/i32\* %field/i32 * %field/' dump.ll >untidy.ll
llvet 0 fmt untidy.ll; out_is "$(cat dump.ll)"

# LLVM 7 starts a module on the line of its banner.
{
  echo "*** IR Dump After Verifier ***; ModuleID = 'm'"
  printf '%%struct.S = type { i32, i32 }\n@g = global %%struct.S zeroinitializer\n'
  sed 's/ #0//' dump.ll
  echo '*** IR Dump After Early CSE ***'
  sed 's/ret i32 %v/ret i32 0/' dump.ll
  echo "*** IR Dump After Global DCE ***; ModuleID = 'm'"
  printf '%%struct.S = type { i32, i32 }\n'
  sed 's/ #0//' dump.ll
  echo "*** IR Dump After Verifier ***; ModuleID = 'm'"
  echo '@g = global i8 0'
} >old.log
llvet 1 passes --llvm=7 old.log
out_has 'old.log:10: Early CSE on @f'; out_has 'old.log:17: first at fault: Global DCE on @f: the IR is invalid on line 22'

for type in i32 i8; do
  printf '*** IR Dump After %s ***\ndefine void @f(i32* %%p) {\n  store %s 0, i32* %%p\n  ret void\n}\n' "To $type" $type
done >pointee.log
llvet 1 passes pointee.log; out_has 'first at fault: To i8 on @f'

echo '@p = global i8* null' >a.ll; echo '@p = global i32* null' >b.ll
llvet 0 diff a.ll a.ll
llvet 1 diff a.ll b.ll; out_has '@p'

printf 'define i32 @f(i32* %%p) {\n  %%v = load i32 %%p\n  ret i32 %%v\n}\n' >load.ll
llvet 1 check --llvm=11 load.ll; out_has "as in 'load i32, i32* %p'"
llvet 0 check --llvm=11 --fix load.ll; grep -qF 'load i32, i32* %p' load.ll
llvet 1 check --llvm=14 - <<<'@g = global <2 x i8> 1'; out_has 'list every lane'

printf '; RUN: sed s/TYPE/i8/ %%s | opt-14 -S\n@g = global TYPE* null\n' >test.ll
llvet 0 check --lit --llvm=14 --format=json test.ll; json 'it["skipped"] == 0'
