# Output and diagnostics do not depend on -j, for one large file or for many.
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

# A summary is read in chunks too, and one long function lets the pieces after it finish first.
python3 - <<'PY'
long = "define void @long() {\n" + "  fence seq_cst\n" * 60000 + "  ret void\n}\n"
summary = '^0 = module: (path: "a", hash: (0, 0, 0, 0, 0))\n' + "".join(f"^{i} = gv: (guid: {i})\n" for i in range(1, 20000))
open("summary.ll", "w").write(long + open("good.ll").read() + summary)
PY
same 0 print summary.ll

# Threads look for `; llvet:` comments in parts, and 4 MiB is a boundary. One that lies across it counts.
for before in 1 4; do
  python3 - $before <<'PY'
import sys
open("across.ll", "w").write("\n" * (2 * 2**21 - int(sys.argv[1])) + "; llvet: expect[syntax]\n" + "\n" * 2**21)
PY
  same 1 check across.ll
  grep -q missing-finding one
done
