; Summary entries.
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, refs: (writeonly ^1), params: ((param: 0, offset: [-4, 4])), callsites: ((callee: null, clones: (0), stackIds: ())), typeIdInfo: (typeTests: (^3, 7)))))
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, typeIdInfo: (typeTestAssumeVCalls: (vFuncId: (^3, offset: 8))))))
^3 = typeid: (name: "t3", summary: (typeTestRes: (kind: unsat, sizeM1BitWidth: 0), wpdResolutions: ((offset: 0, wpdRes: (kind: indir, resByArg: (args: (1), byArg: (kind: indir), args: (2), byArg: (kind: indir, bit: 1)))))))
; ----
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, refs: (^0)))) ; error[summary]: expected a 'gv'
; ----
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = typeid: (name: "t1", summary: (typeTestRes: (kind: unsat, sizeM1BitWidth: 0)))
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, typeIdInfo: (typeTests: (^1))))) ; error[summary]@108-109: a type id further down
; ----
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, refs: (^7)))) ; error[undefined-name]@90-91: ^7 is not defined
; ----
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (live: 1), insts: 4294967296))) ; error[summary]@80-89: at most 32 bits
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, typeIdInfo: (typeTestAssumeVCalls: (vFuncId: (offset: 8)))))) ; error[summary]: does not start with '^N' or 'guid'
^3 = gv: (guid: 3, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, params: ((param: 0, offset: [low, 4]))))) ; error[summary]: a range
^4 = gv: (guid: 4, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, calls: ((callee: ^1, hotness: warm))))) ; error[summary]@113-116: one of its own words
^5 = gv: (guid: 5, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, funcFlags: ()))) ; error[summary]: is empty
^6 = gv: (guid: 6, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, funcFlags: (pure: 0)))) ; error[summary]: does not take 'pure'
^7 = typeid: (name: "t7", summary: (typeTestRes: (kind: unsat, sizeM1BitWidth: 0), wpdResolutions: ((offset: 0, wpdRes: (kind: indir, resByArg: (args: (1))))))) ; error[summary]: lacks 'byArg'
^8 = gv: (guid: 0) ; error[summary]: other than 0
^9 = gv: (guid: 1, guid: 2) ; error[summary]: does not take 'guid'
^10 = gv: (name: "absent") ; error[undefined-name]: names @absent
; ----
; flags: --llvm=22
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, calls: ((callee: ^1, hotness: hot, relbf: 4))))) ; error[summary]: takes only one
; ----
; flags: --llvm=23
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (live: 1), insts: 1, calls: ((callee: ^1, hotness: hot, relbf: 4)))))
; ----
; flags: --llvm=22
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (noRenameOnPromotion: 0), insts: 1))) ; error[llvm-version]: needs LLVM 23
