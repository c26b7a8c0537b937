echo "$GOOD" >all.ll
echo "$BAD" >none.ll
printf '\ndeclare void @f(ptr dead_on_return)\n' >new.ll
printf '%s\n' '@m = external global x86_mmx' 'declare void @f(ptr dead_on_unwind)' >between.ll
echo 'declare preserve_nonecc void @f()' >convention.ll

llvet 0 releases all.ll; out_is 'all.ll: LLVM 7 to 24'
llvet 0 releases new.ll
out_is "new.ll: LLVM 21 to 24
new.ll:2:21: note: LLVM 20 does not read 'dead_on_return'; \`llvet print --to=20\` can rewrite it"
llvet 0 releases between.ll; out_lines 3; out_has 'between.ll: LLVM 18 to 19'
out_has '`llvet print --to=17` can rewrite it'; out_has '`llvet print --to=20` can rewrite it'
llvet 0 releases - <convention.ll
out_is "<stdin>: LLVM 19 to 24
<stdin>:1:9: note: LLVM 18 does not read 'preserve_nonecc'"

llvet 1 releases none.ll all.ll; out_has 'none.ll: no release of LLVM'; out_has 'all.ll: LLVM 7 to 24'
out_has 'none.ll:1:17: note: LLVM 22 does not read this: '
llvet 2 releases missing.ll all.ll; out_is 'all.ll: LLVM 7 to 24'
llvet 2 releases --format=sarif all.ll

llvet 1 releases --format=json .
json 'it["version"] == 1 and [(f["file"][-6:], f["releases"]) for f in it["files"][3:]] == [("new.ll", [21, 22, 23, 24]), ("one.ll", [])]'
json 'it["files"][3]["notes"][0]["release"] == 20 and it["files"][3]["notes"][0]["line"] == 2'

# It agrees with check, for each release.
for file in *.ll; do
  readers=
  for release in {7..24}; do
    if "$LLVET" check "--llvm=$release" "$file" >/dev/null; then readers+="$release,"; fi
  done
  llvet "$([ -n "$readers" ] && echo 0 || echo 1)" releases --format=json "$file"
  json "it['files'][0]['releases'] == [$readers]"
done

# Typed pointers are read by every release, and opaque ones from 15 on.
echo '@p = global i8* null' >typed.ll
llvet 0 releases typed.ll; out_is 'typed.ll: LLVM 7 to 24'
printf '%s\n' '@a = global i8 0' '@b = global ptr @a' '@c = global ptr @b' >opaque.ll
llvet 0 releases opaque.ll; out_has 'opaque.ll: LLVM 15 to 24'; out_has "LLVM 14 does not read 'ptr'"
for release in 7 13 14; do
  llvet 1 check --llvm=$release --format=short opaque.ll
  out_is "opaque.ll:2:13: error: 'ptr' needs LLVM 15 [llvm-version]"
done
