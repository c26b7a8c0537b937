# The helps and fixes of the records in test/tools/advice/*.txt. A record is some `key: value` lines
# and then an empty one; in a value, `|` stands for a line end.
#   body: or top:  a mistake within a function, or outside one; it must give exactly one error
#   flags:         for llvet
#   help:          a part of that error's help or message
#   guess:         the title of a fix that is offered and not applied
#   fixed:         what --fix makes of the mistake, which must then be right; else it must stay

module() {
  printf '%s\n' '%S = type { i32, i32 }' '@g = global i32 0' 'declare i32 @h(i32)' 'declare void @v()'
  if [ "${record[body]-}" ]; then
    printf '%s\n' 'define void @f(i32 %a, i32 %b, double %d, ptr %p, i1 %c) {' "  ${1//|/$'\n'}" '  ret void' '}'
  else
    printf '%s\n' "${1//|/$'\n'}"
  fi
}

check_record() {
  local mistake=${record[body]-}${record[top]-} flags=${record[flags]-} text status=1
  module "$mistake" >a.ll
  llvet 1 check $flags a.ll || return
  IFS= read -rd '' text <.out || true
  [[ $text == *"${record[help]-}"* && $text == *": error: "* && $text != *": error: "*": error: "* ]] || return
  if [ "${record[guess]-}" ]; then
    llvet 1 check $flags --format=json a.ll || return
    out_has "\"title\": \"${record[guess]//\\/\\\\}\", \"guess\": true" || return
  fi
  module "${record[fixed]-$mistake}" >wanted.ll
  [ -z "${record[fixed]-}" ] || status=0
  llvet $status check $flags --fix a.ll && cmp -s a.ll wanted.ll
}

declare -A record=()
for file in "$PROJECT"/test/tools/advice/*.txt; do
  while IFS= read -r line; do
    if [ "$line" ]; then
      [[ $line == '#'* ]] || record[${line%%: *}]=${line#*: }
    elif [ ${#record[@]} != 0 ]; then
      check_record || { declare -p record >&2; cat a.ll >&2; false; }
      record=()
    fi
  done < <(cat "$file"; echo)
done

# What the lexer skips is reported once and fixed everywhere, but not in a string or a comment.
llvet 0 check --fix - < <(printf '\xEF\xBB\xBF@a\xC2\xA0= global\xE2\x80\x82[2 x i8] c"\xC2\xA0" ; \xC2\xA0\n')
out_is "$(printf '@a = global [2 x i8] c"\xC2\xA0" ; \xC2\xA0')"
llvet 0 check --fix - < <(printf '\033[1;32m@a\033[0m = global i8 0 /* \033[0m */\n')
out_is "$(printf '@a = global i8 0 /* \033[0m */')"

# A guess replaces only the misspelt part, and adds the quotes that the right name needs.
llvet 1 check --format=json - <<<'@"a b c" = global ptr @ab_c'
json 'it["findings"][0]["fixes"][0]["edits"][0]["text"] == "\"a b c\""'
llvet 0 check --format=json - <<<'declare i32 @llvm.ctpo.i32(i32)'
json 'it["findings"][0]["fixes"][0]["edits"][0]["text"] == "@llvm.ctpop.i32"'

# Every error that is shown has its suggestion, however many are asked for.
for i in $(seq 100 159); do echo "@name$i = global ptr @nmae$i"; done >many.ll
for shown in 1 50 60; do
  llvet 1 check --format=json --max-errors=$shown many.ll
  json "[f['help'] for f in it['findings']] == [f'did you mean \'@name{100 + i}\'?' for i in range($shown)]"
done
