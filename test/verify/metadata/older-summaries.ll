; What summaries gained after LLVM 16.
; flags: --llvm=17
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, calls: ((callee: ^1, tail: 1))))) ; error[llvm-version]: 'tail' on a call in a summary needs LLVM 18
; ----
; flags: --llvm=18
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, calls: ((callee: ^1, tail: 1)))))
; ----
; flags: --llvm=17
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, calls: ((callee: ^1, hotness: hot, hotness: cold))))) ; error[llvm-version]: a second weight on a call in a summary needs LLVM 18
; ----
; flags: --llvm=18
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, calls: ((callee: ^1, hotness: hot, hotness: cold)))))
; ----
; flags: --llvm=16
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, allocs: ((versions: (hot), memProf: ((type: cold, stackIds: (1)))))))) ; error[llvm-version]: allocation in a summary needs LLVM 17
; ----
; flags: --llvm=17
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, allocs: ((versions: (hot), memProf: ((type: cold, stackIds: (1))))))))
; ----
; flags: --llvm=16
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, allocs: ((versions: (none), memProf: ((type: hot, stackIds: (1)))))))) ; error[llvm-version]: allocation in a summary needs LLVM 17
; ----
; flags: --llvm=17
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, allocs: ((versions: (none), memProf: ((type: hot, stackIds: (1))))))))
; ----
; flags: --llvm=20
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, callsites: ((callee: ^1, clones: (0), stackIds: ()))))) ; error[llvm-version]: an empty 'stackIds' needs LLVM 21
; ----
; flags: --llvm=21
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, callsites: ((callee: ^1, clones: (0), stackIds: ())))))
; ----
; flags: --llvm=21
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (alias: (module: ^0, flags: (linkage: external), aliasee: null))) ; error[llvm-version]: 'aliasee: null' needs LLVM 22
; ----
; flags: --llvm=22
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (alias: (module: ^0, flags: (linkage: external), aliasee: null)))
