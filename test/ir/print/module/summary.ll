; differs: LLVM does not print summary entries.
@g = global i8 0
^0 = module: (path: "a.o", hash: (1, 2, 3, 4, 5))
^1 = gv : ( name: "g", summaries: (variable: (module: ^0, flags: (linkage: external, live: 0), varFlags: (readonly: 1), refs: (readonly ^1))))
^2 = blockcount: 0
; Unordered parts get one order, and each default is always written or never.
^3 = gv: (guid: 3, summaries: (function: (module: ^0, flags: (live: 1, importType: definition, linkage: internal), insts: 1, refs: (^1), calls: ((callee: ^3, tail: 1, hotness: unknown)), funcFlags: (readNone: 0))))
