# A diagnostic names its function, demangled, and the line of the user's own source.
cat >a.ll <<'IR'
@before = global i8 300
define i32 @_ZN2ns5scaleEi(i32 nonnull %x) !dbg !3 {
entry:
  %y = add i32 %x,
               %missing, !dbg !4
  %z = add i8 300, 1
  ret i32 %y, !dbg !5
}
define void @plain() {
  %a = add i8 300, 1
  ret void
}
@after = global i8 300
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "src/a [1]\1B.cpp", directory: "/d")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "scale", file: !1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 12, column: 7, scope: !3)
!5 = !DILocation(line: 13, column: 3, scope: !3)
IR
llvet 1 check --format=json a.ll
json '[(f["line"], f["function"]) for f in it["findings"]] == [(1, None), (2, "_ZN2ns5scaleEi"), (5, "_ZN2ns5scaleEi"), (6, "_ZN2ns5scaleEi"), (10, "plain"), (13, None)]'
json '[f["source"] for f in it["findings"]] == [None, None, {"file": "src/a [1]\x1b.cpp", "line": 12, "column": 7}, None, None, None]'
llvet 1 check a.ll; out_has '= in ns::scale(int), at src/a [1]\x1B.cpp:12:7'; out_has '= in plain'
llvet 1 check --format=github a.ll; out_has '%0Ain ns::scale(int), at src/a [1]\x1B.cpp:12:7'
llvet 1 check --format=short a.ll; out_lines 6; [ "$(grep -c 'ns::scale' .out)" = 0 ]
llvet 1 check --format=sarif a.ll
result='it["runs"][0]["results"][2]'
json "$result"'["locations"][0]["logicalLocations"] == [{"fullyQualifiedName": "ns::scale(int)", "decoratedName": "_ZN2ns5scaleEi", "kind": "function"}]'
json "$result"'["relatedLocations"][-1]["physicalLocation"] == {"artifactLocation": {"uri": "src/a%20%5B1%5D%1B.cpp"}, "region": {"startLine": 12, "startColumn": 7}}'

# C++, both of Rust's schemes and D. A symbol whose name would be endless stays as it is.
endless=_Z1f1AI1XS0_E
for id in {1..9} {A..X}; do endless+="S_IS${id}_S${id}_E"; done
# In D, each type holds the one before it twice.
endless_d=_D1fFHiiHQeQg
for _ in {1..40}; do endless_d+=HQgQi; done
for pair in "${endless_d}Zv ${endless_d}Zv" '_D1fFHiiHQeQgZv f(int[int],' \
  '_ZN4core3fmt5write17h0123456789abcdefE core::fmt::write' '_RNvCs15kBYyAo9fc_7mycrate7example mycrate::example' \
  '"\01__Z3bazi" baz(int)' '_D4test3fooFiZv test.foo(int)' "$endless $endless"; do
  printf 'define void @%s() {\n  %%a = add i8 300, 1\n  ret void\n}\n' "${pair% *}" >b.ll
  llvet 0 check b.ll; out_has "= in ${pair#* }"
done

# --function takes a demangled name, and probes also the origin of an inlined probe.
cat >p.ll <<'IR'
define void @_Z5outerv() {
  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1)
  call void @llvm.pseudoprobe(i64 2, i64 1, i32 0, i64 -1)
  ret void
}
!llvm.pseudo_probe_desc = !{!0, !1}
!0 = !{i64 1, i64 10, !"_Z5outerv"}
!1 = !{i64 2, i64 20, !"_Z5inneri"}
IR
llvet 0 cfg --function='outer()' p.ll; out_has 'outer()'
llvet 0 probes --function='outer*' p.ll; out_has 'outer()'; out_has 'inner(int)'; out_has 'total: 2 probes'
llvet 0 probes --function='inner*' p.ll; out_has 'total: 1 probe '
llvet 2 probes --function='other*' p.ll
printf '%s\n' '; *** IR Dump After APass on _Z1fv ***' 'define void @_Z1fv() {' '  ret void' '}' \
  '; *** IR Dump After BPass on _Z1fv ***' 'define void @_Z1fv() {' '  ret i8 0' '}' >opt.log
llvet 1 passes --function='f()' opt.log; out_has 'BPass on @_Z1fv (f())'
