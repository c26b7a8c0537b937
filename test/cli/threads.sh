# Output and findings do not depend on -j, for one large file or for many.
python3 - <<'PY'
good = "".join(f"define i32 @f{i}(i32 %x) {{\n  %y = add i32 %x, {i}, !mine !{i}\n  %z = call i32 @f{(i + 1) % 9000}(i32 %y)\n  ret i32 %z\n}}\n" for i in range(9000))
good += "".join(f'!{i} = !{{!"{i % 700}", !{i + 1}}}\n' for i in range(9000)) + "!9000 = !{}\n"
open("good.ll", "w").write(good)
open("bad.ll", "w").write(good.replace("00, !mine", "00 00, !mine").replace("%x, 77", "%z, 77").replace('!"69"', '!"69" ?'))
PY
mkdir many; for i in $(seq 40); do echo "$WARNS" >many/$i.ll; done
same() {
  llvet "$@" -j1; mv .out one
  [ -s one ]
  for threads in 2 8 64; do llvet "$@" -j$threads; cmp one .out; done
}
same 0 print good.ll
same 1 check --max-errors=0 bad.ll
same 0 check many
