# tbaa OFFSET [INNERMOST]: one access at that offset into 100 structs, each after an int in the next.
tbaa() {
  printf 'define void @f(ptr %%p) {\n  store i32 0, ptr %%p, !tbaa !2\n  ret void\n}\n'
  printf '!0 = !{!"root"}\n!1 = !{!"int", !0, i64 0}\n!2 = !{!110, !1, i64 %s}\n' "$1"
  printf '!10 = !{!"innermost", !1, i64 0, %s, i64 4}\n' "${2:-!1}"
  for i in {11..110}; do printf '!%d = !{!"t%d", !1, i64 0, !%d, i64 4, !1, i64 %d}\n' $i $i $((i - 1)) $((8 * (i - 9))); done
}
for offset in 0 200 400 404 412 600; do llvet 0 check - < <(tbaa $offset); done
for offset in 2 202 402 406 602; do llvet 1 check - < <(tbaa $offset); out_has 'does not land on the start of a scalar'; done
llvet 1 check - < <(tbaa 404 '!50'); out_has 'leads into a cycle'
# Types that only lead to a cycle are skipped. Those on it are not, however long it is.
for inner in '!10' '!11' '!109' '!110'; do
  llvet 1 check - < <(tbaa 404 $inner); out_has 'leads into a cycle'
  llvet 0 check - < <(tbaa 400 $inner)
done

# ring FIRST OFFSET: one access into a ring of 300 structs, each after an int in the one before.
ring() {
  printf 'define void @f(ptr %%p) {\n  store i32 0, ptr %%p, !tbaa !2\n  ret void\n}\n'
  printf '!0 = !{!"root"}\n!1 = !{!"int", !0, i64 0}\n!2 = !{!%s, !1, i64 %s}\n' "$1" "$2"
  for i in {10..309}; do printf '!%d = !{!"t%d", !1, i64 0, !%d, i64 4}\n' $i $i $((10 + (i - 9) % 300)); done
}
for first in 10 200; do
  llvet 0 check - < <(ring $first 1196)
  for offset in 1200 1204 1400 400000; do llvet 1 check - < <(ring $first $offset); out_has 'leads into a cycle'; done
done
