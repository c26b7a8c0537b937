# In every format, a file's name and text stay text.
name=$'a"b,::\n\xff\e[31m.ll'
printf '@g = global ptr @"x\\0A::\\FF%%"\n' >"$name"
llvet 1 check --format=json "$name"
json "it['version'] == 1 and it['findings'][0]['rule'] == 'undefined-name' and it['findings'][0]['line'] == 1"
llvet 1 check --format=sarif "$name"
json "it['version'] == '2.1.0' and it['runs'][0]['results'][0]['ruleId'] == 'undefined-name'"
llvet 1 check --format=github "$name"; out_lines 2; out_has '::error file=a"b%2C%3A%3A'
llvet 1 check --format=short "$name"; out_lines 1; [ "$(tr -dc '\033' <.out)" = '' ]
llvet 0 check --format=json - <<<"$GOOD"; json "it['findings'] == []"
llvet 1 check --color=always - <<<"$BAD"; out_has $'\e[1;31m'
llvet 1 check - <<<"$BAD"; out_has '|                 ^~~~~~~~'
