echo "$GOOD" >good.ll
llvet 0 --version; out_has 'llvet 0.'
llvet 0 good.ll; out_is ''
for command in check print roundtrip diff fmt probes explain; do
  llvet 0 $command --help; out_has "llvet $command"
done
llvet 2 chekc; err_has "did you mean 'check'"
llvet 2 check --format=xml good.ll
llvet 2 check --ignore=no-such-rule good.ll
llvet 2 check --llvm=6 good.ll
llvet 2 diff good.ll
llvet 0 explain; out_has 'mem-body-write'
llvet 0 explain dominance; out_has 'Wrong:'; out_has 'Right:'
llvet 2 explain dominanse; err_has "did you mean 'dominance'"
llvet 0 --help; out_has 'commands:'
llvet 2 frobnicate; err_has 'lists the commands'
llvet 2 explain zzzzzzzzzz; err_has 'lists them'
llvet 2 check - -
llvet 2 check -j0 good.ll; err_has 'a number from 1'
llvet 2 check --max-errors=many good.ll
llvet 2 check good.ll --format; err_has 'needs an argument'
llvet 2 check --formta=json good.ll; err_has "did you mean '--format'"
llvet 2 check -Weror good.ll; err_has "unknown option '-Weror'; did you mean '-Werror'"
llvet 2 check -Wall=x good.ll
llvet 2 check -z good.ll; err_has "unknown option '-z'"
llvet 2 print -Wall good.ll; err_has '-Wall is no option of print'
llvet 2 check --select=dominanse good.ll; err_has "did you mean 'dominance'"

llvet 1 check -W error --form=short --stdin-f=named.ll - <<<"$WARNS"; out_lines 1; out_has named.ll:1
llvet 2 check --f=short good.ll

# The first word is a command, whatever directories exist.
mkdir passes releases check; echo "$BAD" | tee passes/a.ll >releases/a.ll
llvet 0 releases <<<"$GOOD"; out_has '<stdin>'
llvet 2 passes passes; out_is ''
llvet 1 ./passes; out_has passes/a.ll:1
llvet 0 passes --help; out_has 'llvet passes'
llvet 0 check check good.ll
