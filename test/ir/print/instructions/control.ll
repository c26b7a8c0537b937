; ModuleID = '<stdin>'
source_filename = "<stdin>"

define i8 @branches(i8 %x, ptr %p) {
entry:
  switch i8 %x, label %join [
    i8 0, label %"a b"
    i8 1, label %0
  ]

"a b":                                            ; preds = %entry
  indirectbr ptr %p, [label %join, label %0]

0:                                                ; preds = %"a b", %entry
  callbr void asm "", "!i"()
          to label %join [label %dead]

join:                                             ; preds = %0, %"a b", %entry
  %y = phi i8 [ 0, %entry ], [ 1, %"a b" ], [ %x, %0 ]
  ret i8 %y

dead:                                             ; preds = %alone, %alone, %0
  unreachable

alone:                                            ; No predecessors!
  br i1 true, label %dead, label %dead
}

define void @landing(ptr %p) personality ptr null {
  invoke void %p()
          to label %ok unwind label %pad

ok:                                               ; preds = %0
  ret void

pad:                                              ; preds = %0
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
}

define void @funclets(ptr %p) personality ptr null {
  invoke void %p()
          to label %ok unwind label %dispatch

dispatch:                                         ; preds = %0
  %s = catchswitch within none [label %handler] unwind label %cleanup

handler:                                          ; preds = %dispatch
  %c = catchpad within %s [ptr null, i32 64]
  catchret from %c to label %ok

cleanup:                                          ; preds = %dispatch
  %d = cleanuppad within none []
  cleanupret from %d unwind to caller

ok:                                               ; preds = %handler, %0
  ret void
}
