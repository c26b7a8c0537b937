; differs: LLVM leaves these empty fields out, and then cannot read its own output.
!named = !{!0}
!0 = !DILabel(scope: !1, name: "", file: null, line: 0)
!1 = distinct !DISubprogram(name: "f", spFlags: 0)
