printf '; RUN: x\r\n define  i8 @f( i8* %%p ){\r\n; CHECK: y\r\n\t%%x=load i8,i8 * %%p   ; why  \r\n ret i8 007\r\n  }' >messy.ll
printf '; RUN: x\r\ndefine i8 @f(i8* %%p) {\r\n; CHECK: y\r\n  %%x = load i8, i8* %%p   ; why  \r\n  ret i8 007\r\n}\r\n' >tidy.ll
llvet 0 fmt messy.ll; cmp .out tidy.ll
llvet 1 fmt --check messy.ll tidy.ll; out_is messy.ll
llvet 1 fmt --diff messy.ll; cp messy.ll patched.ll; patch -s --binary patched.ll .out; cmp patched.ll tidy.ll

# A write that fails loses nothing, and leaves nothing behind.
{ cat messy.ll; seq -f $'\n; %g' 1000; } >long.ll; cp long.ll before
if ! on_windows; then
  status=0; (limit_file_size; "$LLVET" fmt -w long.ll 2>.err) || status=$?
  [ $status = 2 ]; cmp long.ll before; [ "$(ls -A | grep -c long)" = 1 ]
fi

chmod 640 messy.ll; ln -s messy.ll link.ll; touch -d 2001-01-01 tidy.ll
llvet 0 fmt -w link.ll tidy.ll
[ -L link.ll ]; cmp messy.ll tidy.ll; on_windows || [ "$(stat -c %a messy.ll)" = 640 ]; [ "$(date -r tidy.ll +%Y)" = 2001 ]
echo 'define  (' >broken.ll
llvet 1 fmt -w broken.ll; [ "$(cat broken.ll)" = 'define  (' ]

# A syntax error that a comment announces leaves the file as it is.
printf '@g  = global i8 1\n@h = global i8 ) ; llvet: expect[syntax]\n' >meant.ll
llvet 0 fmt --check meant.ll; out_is ''
llvet 0 fmt meant.ll; cmp .out meant.ll
cat broken.ll >>meant.ll
llvet 1 fmt --check meant.ll; err_has meant.ll:

# Changes that lie far apart get a hunk each.
seq -f '@g%g = global i8 1' 30 >neat.ll; sed '1s/ =/=/; 7s/ =/=/; 20s/ =/=/' neat.ll >far.ll
llvet 1 fmt --diff far.ll; diff -u far.ll neat.ll | tail -n +3 | cmp - <(tail -n +3 .out)
