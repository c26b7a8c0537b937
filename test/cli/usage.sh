echo "$GOOD" >good.ll
llvet 0 --version; out_has 'llvet 0.'
llvet 0 good.ll; out_is ''
for command in check print roundtrip diff fmt probes explain; do
  llvet 0 $command --help; out_has "llvet $command"
done
llvet 2 chekc; err_has "did you mean 'check'"
llvet 2 check --format=xml good.ll
llvet 2 check --ignore=no-such-rule good.ll
llvet 2 check --llvm=15 good.ll
llvet 2 diff good.ll
llvet 0 explain; out_has 'mem-body-write'
llvet 0 explain dominance; out_has 'Wrong:'; out_has 'Right:'
llvet 2 explain dominanse; err_has "did you mean 'dominance'"
