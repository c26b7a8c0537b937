# What a directory search takes, and what it says about the rest.
err_lines() { [ "$(wc -l <.err)" = "$1" ]; }
found() { [ "$(cut -d: -f1 .out | xargs)" = "$1" ]; }

# No command follows a symbolic link that a search finds.
if ! on_windows; then
  mkdir tree outside; echo "$GOOD" >tree/a.ll
  echo '@g  = global ptr 0' | tee outside/b.ll >before; echo 'private words' >outside/notes
  ln -s ../outside tree/directory; ln -s ../outside/b.ll tree/b.ll; ln -s ../outside/notes tree/n.ll; ln -s absent tree/dangling.ll
  ln -s ../outside/notes tree/README; ln -s ../outside tree/.hidden
  for command in check 'check --fix' roundtrip 'fmt -w' releases; do
    llvet 0 $command tree; err_has 'left out 4 symbolic links'; err_lines 1
  done
  cmp outside/b.ll before
  llvet 0 diff tree tree; err_has 'left out 8 symbolic links'; err_lines 1
  llvet 0 check --format=json --exclude=n.ll --exclude='d*' tree; json "'1 symbolic link;' in it['notices'][0]['message']"
  for link in tree/directory tree/b.ll; do llvet 1 check --format=short $link; out_lines 1; out_has $link; err_lines 0; done
  ln -s ../outside/notes tree/.llvetrc
  llvet 2 check tree; err_has .llvetrc:1; [ "$(grep -c private .err)" = 0 ]
fi

# A named path that a .llvetrc excludes is reported, with the file that has the pattern.
mkdir -p top/middle/generated; echo "$BAD" >top/middle/generated/a.ll; echo "$GOOD" >top/good.ll
echo --exclude=generated >top/.llvetrc; echo --inherit >top/middle/.llvetrc
for command in check roundtrip 'fmt --check' releases; do
  llvet 0 $command top/middle/generated/a.ll; err_has "a.ll is excluded by $(on_windows && echo Z:)$(pwd -P)/top/.llvetrc"; err_lines 1
done
llvet 0 check top/middle/generated top/good.ll; err_has 'generated is excluded by'
llvet 0 check top; err_lines 0
llvet 0 check --exclude=a.ll top/middle/generated/a.ll; err_lines 0
# The output of fmt may replace the file, so an excluded one is copied.
echo '@g  = global  wrong' >top/middle/generated/a.ll
llvet 0 fmt top/middle/generated/a.ll; cmp .out top/middle/generated/a.ll; err_has 'is excluded'
llvet 0 fmt --no-config --exclude=a.ll top/middle/generated/a.ll; cmp .out top/middle/generated/a.ll
llvet 0 fmt -w top/middle/generated/a.ll; out_is ''

# A file that is named twice is taken once.
mkdir twice; echo '@g  = global i8 300' >twice/a.ll; ln -s twice/a.ll alias.ll
for command in 'check --format=short' 'roundtrip --format=short' fmt releases; do
  llvet 0 $command twice/a.ll; cp .out once
  llvet 0 $command twice ./twice/a.ll $(on_windows || echo alias.ll) twice; cmp .out once
done
llvet 1 fmt --diff twice ./twice/a.ll; patch -s -p0 <.out; [ "$(cat twice/a.ll)" = "$WARNS" ]

# --include adds to *.ll, and --exclude wins.
mkdir -p more/sub more/d.ir
for name in a.ll b.ir c.txt d.ir/e sub/f.ir sub/g.txt; do echo "$BAD" >more/$name; done
llvet 1 check --format=short --include='*.ir' more; found 'more/a.ll more/b.ir more/sub/f.ir'
llvet 1 check --format=short --include='*.ir' --include=c.txt --exclude=sub more; found 'more/a.ll more/b.ir more/c.txt'
echo '--include=sub/*.txt' >more/.llvetrc
llvet 1 check --format=short more; found 'more/a.ll more/sub/g.txt'

# Windows ignores case, and takes a backslash in a pattern for a slash.
mkdir -p cased/gen/sub
for name in UP.LL gen/a.ll gen/sub/b.ll gen/sub/c.ir; do echo "$BAD" >cased/$name; done
if on_windows; then
  llvet 1 check --format=short --exclude='.\gen\sub\' cased; found 'cased/UP.LL cased/gen/a.ll'
  llvet 1 check --format=short --exclude='GEN\*.LL' --include='Sub\*.IR' cased; found 'cased/UP.LL cased/gen/sub/c.ir'
  echo '--exclude=gen\sub' >cased/.llvetrc
  llvet 1 check --format=short cased; found 'cased/UP.LL cased/gen/a.ll'
  echo 'define void @f() { ret void }' >graph.ll
  llvet 2 cfg graph.ll -o cased/UP.LL; err_has 'holds IR'
else
  llvet 1 check --format=short --exclude=GEN --exclude='gen\sub' --exclude='\a.ll' cased; found 'cased/gen/sub/b.ll'
fi
