# Folders, standard input, exclusion, and files that cannot be read or written.
mkdir -p tree/b tree/.hidden tree/skip empty
for name in z b/a .hidden/h skip/s; do echo "$BAD" >tree/$name.ll; done
on_windows || ln -s .. tree/b/loop
llvet 1 check --format=short --exclude=skip tree
[ "$(cut -d: -f1 .out | xargs)" = 'tree/b/a.ll tree/z.ll' ]
llvet 2 check empty; err_has 'no .ll file'
llvet 2 check absent.ll tree/z.ll; err_has absent.ll; out_has tree/z.ll:1:17
llvet 1 check <<<"$BAD"; out_has '<stdin>:1:17'
llvet 1 check --stdin-filename=named.ll - <<<"$BAD"; out_has 'named.ll:1:17'

echo kept >out.ll
llvet 1 print -o out.ll tree/z.ll; [ "$(cat out.ll)" = kept ]
llvet 0 print -o out.ll - <<<"$GOOD"; grep -qxF "$GOOD" out.ll
llvet 0 print --no-verify - <<<'@g = common global i8 1'
status=0; "$LLVET" print out.ll >/dev/full 2>.err || status=$?; [ $status = 2 ]
seq -f '@g%g = global i8 1' 50000 >big.ll
"$LLVET" print big.ll 2>.err | head -1 >/dev/null; [ ! -s .err ]

# A large file is read in pieces, side by side; standard input from where it stands.
{ echo 'no IR'; seq -f '; %0100g' 50000; echo "$BAD"; } >pages.ll
llvet 0 fmt -j4 - < <(tail -n +2 pages.ll | head -n -1); cp .out comments.ll
llvet 0 fmt -j4 comments.ll; cmp .out comments.ll
{ read -r; llvet 1 check -j4 --format=short -; } <pages.ll; out_lines 1; out_has ':50001:17:'
truncate -s 4G huge.ll
llvet 1 check huge.ll; out_has '[limit]'
llvet 1 fmt --lit huge.ll; err_has '[limit]'
