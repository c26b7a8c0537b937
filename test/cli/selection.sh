# Which findings are shown: options, comments and .llvetrc.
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
