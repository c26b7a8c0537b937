; Module flags, named metadata and summaries.
!llvm.module.flags = !{!0}
!0 = !{i32 9, !"a", i32 1} ; error[module-flag]: this node is used as a module flag, which is a behaviour from 1 to 8,
; ----
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"a", i32 1}
!1 = !{i32 1, !"a", i32 2} ; error[module-flag]: the module flag "a" is listed twice
; ----
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"a", i32 -1} ; error[module-flag]: the value of the module flag "a" must be an integer that is not
; ----
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"a", i32 1} ; error[module-flag]: the value of the module flag "a" must be a node
; ----
!llvm.module.flags = !{!0}
!0 = !{i32 3, !"a", !{!"b", i32 1}} ; error[module-flag]: this flag requires the flag "b", which is not there
; ----
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"CG Profile", !{!{null, null}}} ; error[module-flag]: the value of the module flag "CG Profile" must be a list of nodes
; ----
!llvm.ident = !{!0}
!0 = !{i32 1} ; error[metadata]: this node is listed in !llvm.ident, which takes nodes of one string
; ----
!llvm.errno.tbaa = !{} ; error[metadata]: !llvm.errno.tbaa is empty, expected at least one tag
; ----
!llvm.dbg.sp = !{} ; error[debug-info]: found !llvm.dbg.sp, but !llvm.dbg.cu is the only list of debug info
; ----
^0 = gv: (name: "absent") ; error[undefined-name]: this summary entry names @absent, which is not in the module
; ----
^0 = gv: (guid: 1, summaries: (alias: (module: ^1, flags: (live: 0), aliasee: ^7))) ; error[undefined-name]: the summary entry ^7 is not defined
^1 = module: (path: "", hash: (0, 0, 0, 0, 0))
; ----
^0 = module: (path: "", hash: (0, 0, 0, 0)) ; error[summary]: this list in a summary entry lacks 'an item' at this point
; ----
^0 = typeid: (name: "a", summary: (typeTestRes: (kind: sometimes, sizeM1BitWidth: 0))) ; error[summary]: this part of a summary entry has the wrong form, expected one of its
