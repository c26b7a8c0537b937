# In every format, a file's name and text stay text.
name=$'a"b,::\n\xff\e[31m.ll'
if on_windows; then name='a,%é.ll'; fi
printf '@g = global ptr @"x\\0A::\\FF%%"\n' >"$name"
llvet 1 check --format=json "$name"
json "it['version'] == 1 and it['findings'][0]['rule'] == 'undefined-name' and it['findings'][0]['line'] == 1"
llvet 1 check --format=sarif "$name"
json "it['version'] == '2.1.0' and it['runs'][0]['results'][0]['ruleId'] == 'undefined-name'"
llvet 1 check --format=github "$name"; out_lines 2; on_windows || out_has '::error file=a"b%2C%3A%3A'
llvet 1 check --format=short "$name"; out_lines 1; [ "$(tr -dc '\033' <.out)" = '' ]
llvet 0 check --format=json - <<<"$GOOD"; json "it['findings'] == []"
llvet 1 check --color=always - <<<"$BAD"; out_has $'\e[1;31m'
llvet 1 check - <<<"$BAD"; out_has '|                 ^~~~~~~~'

# No command writes a control character of a file's name.
if ! on_windows; then
  name=$'é\e[31m\n\xc2\x9b\x9b.ll'
  printf 'define  void @f() {\n  ret void\n}\n' >"$name"; echo "$GOOD" >other.ll
  llvet 0 print "$name"; out_has "; ModuleID = 'é\\1B[31m\\0A\\C2\\9B\\9B.ll'"; cp .out printed.ll; llvet 0 check printed.ll
  for command in print 'print --to=16 --verbose' 'fmt --check' 'fmt --diff' releases probes 'probes other.ll' cfg passes \
    'diff other.ll' 'diff --stat other.ll' 'check --write-baseline=-'; do
    "$LLVET" $command "$name" >.out 2>&1 || [ $? -le 2 ]
    [ "$(LC_ALL=C tr -dc '\033\233' <.out)" = '' ]
  done
fi

# GitHub: errors first, and the totals last.
echo "$WARNS" >a.ll; echo "$BAD" >b.ll
llvet 1 check --format=github a.ll b.ll
[ "$(cut -d' ' -f1 .out | xargs)" = '::error ::warning ::notice' ]; out_has '1 error and 1 warning in 2 of 2 files'
llvet 0 check --format=github - <<<"$GOOD"; out_is ''
llvet 1 check --format=github - <<<"$GOOD"$'\n'"$GOOD"; out_has '%0Aline 1: '

sarif() { json "(lambda run, results, invocation: $1)(it['runs'][0], it['runs'][0]['results'], it['runs'][0]['invocations'][0])"; }
llvet 1 check --format=sarif - <<<'@"{x}" = global i8 1 @"{x}" = global i8 1'
sarif "'{{x}}' in results[0]['message']['text'] and results[0]['relatedLocations'] and invocation['executionSuccessful']"
sarif "all(rule['fullDescription']['text'] and rule['help']['text'] for rule in run['tool']['driver']['rules'])"
llvet 2 check --format=sarif a.ll absent.ll
sarif "not invocation['executionSuccessful'] and 'absent.ll' in invocation['toolExecutionNotifications'][0]['message']['text']"
llvet 2 check --format=json absent.ll; json "it['notices'][0]['file'] == 'absent.ll'"
mkdir none; llvet 2 check --format=sarif none; sarif "not invocation['executionSuccessful']"
printf '@a = global ptr @b\n@c = global ptr @d\n' >two.ll
llvet 1 check --format=sarif --max-errors=1 two.ll
sarif "len(results) == 1 and invocation['executionSuccessful'] and '1 more error' in str(invocation)"

# Fingerprints differ between diagnostics, and stay when lines move.
prints() { llvet 0 check --format=sarif ./twice.ll; grep -o 'llvetIdentity/v1": "[^"]*' .out; }
echo '@g = global [2 x i8] [i8 300, i8 300]' >twice.ll; before=$(prints)
sed -i '1i ; a new line' twice.ll
[ "$(prints)" = "$before" ]; [ "$(sort -u <<<"$before" | wc -l)" = 2 ]

# Version 1 keeps the value that llvet 0.1.0 gave. Version 2 tells subjects apart.
fingerprint() { llvet 1 check --format=sarif errors.ll; grep -o "llvetIdentity/$1\": \"[^\"]*" .out | cut -d'"' -f3; }
cp "$PROJECT/test/tools/baseline-1/errors.txt" errors.ll
[ "$(fingerprint v1)" = 25fcd877b78e07a0d12e8f61d9d2a757:1 ]; before=$(fingerprint v2)
sed -i '1s/ /  /g; 1i ; a new line' errors.ll; [ "$(fingerprint v2)" = "$before" ]
sed -i 's/^@b/@a/' errors.ll; [ "$(fingerprint v2)" != "$before" ]

# Square brackets make no link in SARIF, and a byte-order mark is no column.
llvet 1 check --format=sarif - <<<'@g = global ptr @"[a](1)"'
sarif "r'\[a\](1)' in results[0]['message']['text']"
llvet 2 check --format=sarif '\[a\](1)'
on_windows || sarif "r'\\\\\\[a\\\\\\](1)' in invocation['toolExecutionNotifications'][0]['message']['text']"
llvet 1 check --format=sarif - <<<$'\xef\xbb\xbf'"$BAD"$'\n@h = global ptr @absent'
sarif "[r['locations'][0]['physicalLocation']['region']['startColumn'] for r in results] == [1, 17, 17]"
sarif "results[0]['fixes'][0]['artifactChanges'][0]['replacements'] == [{'deletedRegion': {'byteOffset': 0, 'byteLength': 3}}]"

# A fix has bytes for its columns in JSON, and characters in SARIF.
echo '@"é" = global i8 1 ; llvet: ignore[integer-truncate]' >guess.ll
llvet 0 check --format=json guess.ll
json "it['findings'][0]['fixes'] == [{'title': \"write 'integer-truncated'\", 'guess': True, 'edits': [
  {'line': 1, 'column': 37, 'end_line': 1, 'end_column': 53, 'text': 'integer-truncated'}]}]"
llvet 0 check --format=sarif guess.ll
sarif "results[0]['fixes'][0]['artifactChanges'][0]['replacements'] == [{'insertedContent': {'text': 'integer-truncated'},
  'deletedRegion': {'startLine': 1, 'startColumn': 36, 'endLine': 1, 'endColumn': 52}}]"
{ printf '@"'; printf 'é€%.0s' {1..35000}; printf '" = global i8 0 '; cat guess.ll; } >wide.ll
llvet 0 check --format=sarif wide.ll
sarif "results[0]['fixes'][0]['artifactChanges'][0]['replacements'][0]['deletedRegion']['startColumn'] == 70018 + 36"
llvet 1 check --format=json - <<<"$GOOD"$'\n'"$GOOD"; json "it['findings'][0]['notes'][0]['line'] == 1"
