# Baselines, --statistics, -Werror=RULES and --known-intrinsics.
body() { printf 'define i8 @%s() {\n  %s\n  ret i8 300\n}\n' "$1" "${2:-}"; }
mkdir -p tree/deep
{ body f; body '"g h"'; } >'tree/deep/a b.ll'
printf '%s\n@long = global [2 x i8] [i8 300, %s i8 1]\n' "$BAD" "$(printf '/**/%.0s' {1..80})" >tree/b.ll
: >tree/empty.ll
cd tree
llvet 0 check --write-baseline=known .; out_is ''; err_has 'recorded 5 diagnostics'
[ "$(sed 3d known)" = "$(printf '%s\n' 'llvet baseline version 2' 'root .' $'b.ll\tundefined-name\t-\t'"$BAD"$'\t13:@missing' \
  $'deep/a b.ll\tinteger-truncated\t@f\tret i8 300\t6:300 | 44 | i8' $'deep/a b.ll\tinteger-truncated\t@g h\tret i8 300\t6:300 | 44 | i8' \
  $'empty.ll\tempty-input\t-\t-\t1:')" ]
[ "$(wc -L <known)" -lt 320 ]
llvet 0 check -Werror --baseline=known .; out_is ''

# Moving the tree or its lines, and respacing them, changes nothing.
cd ..; mv tree moved
sed -i '1i ; a new line' moved/b.ll moved/deep/*.ll; sed -i 's/ret i8/\tret   i8/' moved/deep/*.ll
sed -i 's/$/\r/' moved/known
printf -- '-Werror\n--baseline=known\n' >moved/.llvetrc
llvet 0 check moved; out_is ''
(cd moved/deep; llvet 0 check 'a b.ll'); out_is ''
llvet 0 check --stdin-filename=moved/b.ll - <moved/b.ll
llvet 1 check --baseline= moved

# The same mistake in another function, or a second time in one, is new.
cp -r moved again; body h >>again/deep/a\ b.ll
llvet 1 check --format=short again; out_lines 1; out_has 'a b.ll:12:'
cp moved/deep/*.ll again/deep; sed -i '3s/.*/ret i8 300\nnext:/' again/deep/*.ll
llvet 1 check --format=short again; out_lines 1
cp moved/deep/*.ll again/deep; sed -i 's/i8 1]/i8 2]/' again/b.ll
llvet 1 check --format=short again; out_lines 1; out_has b.ll:3:

# A baseline outside its tree follows that tree, when it is checked alone.
llvet 0 check --no-config --write-baseline=outside moved; grep -qx 'root moved' outside
mv moved $'third\xff'
llvet 0 check --baseline=outside $'third\xff'; out_is ''
mkdir store; llvet 0 check --write-baseline=store/known $'third\xff'; on_windows || grep -qxF 'root ../third\xFF' store/known
llvet 0 check --baseline=store/known $'third\xff/b.ll'; out_is ''
llvet 1 check --baseline=store/known $'third\xff' again

refused() { printf "$1" >bad; llvet 2 check --baseline=bad again; err_has "$2"; [ "$(wc -l <.err)" = 1 ]; }
refused '' 'bad:1: this is no baseline'
refused 'llvet baseline version 3\nroot .\n' 'version 3'
refused 'llvet baseline version 2\nroot .\na.ll\tsyntax\t-\tx\n' 'and a subject'
refused 'llvet baseline version 1\n' bad:2:
refused 'llvet baseline version 1\nroot .\n<<<<<<< ours\n' bad:3:
llvet 2 check --baseline=absent again; err_has 'cannot read absent'
cp outside before
llvet 2 check --write-baseline=outside again absent.ll; cmp outside before
llvet 2 check --write-baseline=no/folder again

# Only a baseline or an empty file is replaced, and nothing is fixed before that is known.
echo '@g = global ptr 0' | tee first.ll second.ll >before
llvet 2 check --fix --write-baseline first.ll second.ll; err_has 'first.ll is not a baseline'
ln -s first.ll link; llvet 2 roundtrip --write-baseline=link second.ll
cmp first.ll before; cmp second.ll before
: >new; llvet 0 check --write-baseline=new first.ll; grep -q ^first.ll new
sed -i '1s/^/\xef\xbb\xbf/; s/$/  \r/; $s/$/\n  /' new; llvet 0 check --baseline=new first.ll
llvet 0 check --write-baseline=new second.ll; grep -q ^second.ll new
if ! on_windows; then
  "$LLVET" check --write-baseline=/dev/stdout first.ll >>before 2>.err; grep -qF first.ll before
  mkdir 'space '; cp first.ll 'space '; llvet 0 check --write-baseline=new 'space '; llvet 0 check --baseline=new 'space /first.ll'
fi

# Another subject on an unchanged line is new, even if it is spelt the same.
list='@list = global [2 x ptr] [ptr @a, ptr @b]'
printf '%s\n' "$list" '@b = global i8 1' >list.ll; llvet 0 check --write-baseline=new list.ll
printf '%s\n' "${list// /  }" '@b = global i8 1' >list.ll; llvet 0 check --baseline=new list.ll
printf '%s\n' "$list" '@a = global i8 1' >list.ll; llvet 1 check --baseline=new list.ll; out_has '@b is not'
echo '@g = global [2 x i8] [i8 300, i8 300]' >list.ll; llvet 0 check --write-baseline=new list.ll
sed -i '4d; 3{p;}' new; llvet 1 check -Werror --format=short --baseline=new list.ll; out_lines 1; out_has :1:34:

# So is another problem at the same place. differs TEXT EDIT: the edit, on another line, makes one.
differs() {
  printf '%b\n' "$1" >same.ll; llvet 0 check --write-baseline=new same.ll; llvet 0 check -Werror --baseline=new same.ll
  sed -i "$2" same.ll; llvet 1 check -Werror --format=short --baseline=new same.ll; out_lines 1
}
differs 'define void @f() {\ne: br label %j\na: br label %j\nb: ret void\nj: %p = phi i8 [0, %e]\nret void\n}' 's/^a:/b:/; t; s/^b:/a:/'
out_has 'lacks an entry for %b'; grep -q 'phi | %a$' new
caller='\ndefine void @f() {\ncall void @g(i32 1)\nret void\n}'
differs "declare void @g(i64)$caller" '1s/.*/declare fastcc void @g(i32)/'
differs "declare void @g(i64)$caller" 1s/i64/i16/
differs "declare fastcc void @g(i32)$caller" 1s/fastcc/coldcc/

# A missing definition is one error, however many lines use the name.
echo "$BAD" >same.ll; llvet 0 check --write-baseline=new same.ll
echo '@h = global ptr @missing' >>same.ll; llvet 1 check --format=short same.ll; out_lines 1
llvet 0 check --baseline=new same.ll

# A baseline that llvet 0.1.0 wrote still hides what it records, and nothing on another line.
mkdir old; cp "$PROJECT/test/tools/baseline-1/known" old
for name in errors warnings; do cp "$PROJECT/test/tools/baseline-1/$name.txt" old/$name.ll; done
llvet 0 check -Werror --baseline=old/known old; out_is ''
echo "$BAD" >>old/errors.ll; llvet 1 check --format=short --baseline=old/known old; out_lines 1
llvet 0 check --write-baseline=old/known old; grep -qx 'llvet baseline version 2' old/known

printf '%s\n' "$WARNS" '@h = global i8 301' 'declare void @llvm.genx.x()' 'declare void @"llvm.acme.y"()' \
  '@i = global i8 302' 'define void @f() {' 'call void @llvm.genx.x()' 'call void @llvm.acme.y()' 'ret void' '}' >w.ll
llvet 0 check --statistics w.ll
[ "$(awk '{print $1, $2}' .out | xargs)" = '3 integer-truncated 2 unknown-intrinsic' ]
seq -f '@g%g = global ptr @missing' 60 | sed 's/\(@g\(.*\) =.*\)/\1\2/' >many.ll
llvet 1 check --statistics --format=json w.ll many.ll
json "[(r['rule'], r['count']) for r in it['statistics']][0] == ('undefined-name', 60) and not it['findings']"
llvet 2 check --statistics --format=sarif w.ll
llvet 2 check --statistics --write-baseline=x w.ll

llvet 0 check --format=short --known-intrinsics='llvm.genx.*' w.ll; out_lines 4; out_has llvm.acme.y
llvet 0 check --format=short --known-intrinsics='llvm.x,llvm.genx.*' --known-intrinsics=@llvm.acme.y w.ll; out_lines 3
llvet 1 check -Werror=unknown-intrinsic w.ll
llvet 0 check -Werror=call-mismatch,'probe-*' w.ll; out_has integer-truncated
llvet 0 check -Werror -Werror=call-mismatch w.ll
llvet 1 check -Werror=call-mismatch -Werror w.ll
llvet 1 check -Werror=integer-truncated -Werror=call-mismatch w.ll
llvet 2 check -Werror=nonsense w.ll
