# Which diagnostics are shown: options, comments and .llvetrc.
echo "$WARNS" >w.ll
llvet 0 check w.ll; out_has '[integer-truncated]'
llvet 1 check -Werror w.ll
llvet 0 check -Werror --ignore='integer-*' w.ll; out_is ''
llvet 0 check --select=call-mismatch w.ll; out_is ''
llvet 1 check --ignore=undefined-name - <<<"$BAD"
llvet 0 check -Werror - <<<"$WARNS ; llvet: ignore[integer-truncated]"
llvet 0 check -Werror - <<<"; llvet: ignore[integer-truncated]"$'\n'"$WARNS"
llvet 0 check -Werror - <<<"$WARNS"$'\n\n'"; llvet: ignore-file[integer-truncated]"
llvet 0 check -Werror - <<<"$BAD ; llvet: expect[undefined-name]"

mkdir -p project/deep; cp w.ll project/deep
printf '# strict\n-Werror\n' >project/.llvetrc
llvet 1 check project
llvet 0 check --no-config project
echo --nonsense >project/.llvetrc
llvet 2 check project; err_has .llvetrc

for i in $(seq 60); do echo "@g$i = global ptr @missing$i"; done >many.ll
llvet 1 check --format=short many.ll; out_lines 50; err_has '10 more errors'
llvet 1 check --format=short --max-errors=0 many.ll; out_lines 60

printf '!n = !{!0}\n!0 = !DILocation(scope: !{})\n' >debug.ll
llvet 1 check debug.ll
llvet 0 check --allow-broken-debug-info debug.ll; out_has 'warning'

llvet 0 check --format=short - <<<"$WARNS ; llvet: ignore[integer-*] ; llvet: ignore-file[integer-truncated]"; out_is ''
llvet 0 check --format=short - <<<"$GOOD ; llvet: ignore[zzzzzzzzzz] ; llvet: skip"; out_lines 2

# --inherit reads the file above first, and each path and pattern starts at its own file.
mkdir -p top/middle/low/skipped top/middle/kept
for folder in top/middle/{low,low/skipped,kept}; do cp w.ll $folder; done
printf -- '-Werror\n--exclude=middle/low/skipped\n' >top/.llvetrc
printf -- '--format short\n' >top/middle/.llvetrc
llvet 0 check top; out_lines 3
echo --inherit >>top/middle/.llvetrc
llvet 1 check top; out_lines 2
printf -- '-Werror=call-mismatch\n--inherit\n' >top/middle/low/.llvetrc
llvet 0 check top/middle/low; out_lines 1
llvet 1 check -Werror=integer-truncated top/middle/low
llvet 1 check --stdin-filename=top/middle/absent/a.ll - <w.ll
llvet 2 check --inherit w.ll
for line in --fix 'word' '-Wall now'; do
  echo "$line" >top/.llvetrc
  llvet 2 check top/middle; err_has top/.llvetrc:1:; [ "$(wc -l <.err)" = 1 ]
done
for end in '\r' '\r\n'; do
  printf -- "# why$end-Werror$end--max-errors=1$end" >top/.llvetrc; llvet 1 check top/middle/kept
  printf -- "-Werror$end${end}word" >top/.llvetrc; llvet 2 check top/middle; err_has top/.llvetrc:3:
done
rm top/.llvetrc; mkdir top/.llvetrc
llvet 2 check top/middle; err_has 'cannot read'
# A comment about a rule that is off says nothing, until the rule is on.
off=$("$LLVET" explain | awk '/with -Wall/ && !found++ {print $1}')
llvet 0 check -Werror - <<<"$GOOD ; llvet: ignore[$off]"
llvet 0 check -Werror - <<<"$GOOD ; llvet: expect[$off]"
llvet 0 check -Wall - <<<"$GOOD ; llvet: ignore[$off]"; out_has unused-directive
llvet 1 check --select="$off" - <<<"$GOOD ; llvet: expect[$off]"; out_has missing-finding
llvet 0 check --format=json - <<<"$WARNS ; llvet: ignore[syntax]"
json "[f['fixes'][0]['edits'][0]['text'] for f in it['findings'] if f['rule'] == 'bad-directive'] == ['expect[']"
