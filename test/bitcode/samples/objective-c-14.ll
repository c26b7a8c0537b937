; ModuleID = '<stdin>'
source_filename = "<stdin>"

%id = type { i32 }

@object = global %id zeroinitializer

declare i32 @objc_sync_enter(i64)

declare void @objc_msgSend()

define %id* @f(%id* %p, i8* %q) {
  %1 = bitcast %id* %p to i8*
  %a = tail call i8* @llvm.objc.retain(i8* %1)
  %2 = bitcast i8* %a to %id*
  %b = call i8* @llvm.objc.retain(i8* bitcast (%id* @object to i8*))
  %3 = bitcast i8* %b to %id*
  call void @llvm.objc.release(i8* %q)
  %c = call i32 @objc_sync_enter(i64 1)
  call void (...) @llvm.objc.clang.arc.use(%id* %3)
  ret %id* %2
}

; Function Attrs: nounwind
declare void @llvm.objc.clang.arc.use(...) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.autorelease(i8*) #0

; Function Attrs: nounwind
declare void @llvm.objc.autoreleasePoolPop(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.autoreleasePoolPush() #0

; Function Attrs: nounwind
declare i8* @llvm.objc.autoreleaseReturnValue(i8*) #0

; Function Attrs: nounwind
declare void @llvm.objc.copyWeak(i8**, i8**) #0

; Function Attrs: nounwind
declare void @llvm.objc.destroyWeak(i8**) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.initWeak(i8**, i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.loadWeak(i8**) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.loadWeakRetained(i8**) #0

; Function Attrs: nounwind
declare void @llvm.objc.moveWeak(i8**, i8**) #0

; Function Attrs: nounwind
declare void @llvm.objc.release(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.retain(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.retainAutorelease(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.retainAutoreleaseReturnValue(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.retainAutoreleasedReturnValue(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.retainBlock(i8*) #0

; Function Attrs: nounwind
declare void @llvm.objc.storeStrong(i8**, i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.storeWeak(i8**, i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.unsafeClaimAutoreleasedReturnValue(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.retainedObject(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.unretainedObject(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.unretainedPointer(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.retain.autorelease(i8*) #0

; Function Attrs: nounwind
declare i32 @llvm.objc.sync.enter(i8*) #0

; Function Attrs: nounwind
declare i32 @llvm.objc.sync.exit(i8*) #0

; Function Attrs: nounwind
declare void @llvm.objc.arc.annotation.topdown.bbstart(i8**, i8**) #0

; Function Attrs: nounwind
declare void @llvm.objc.arc.annotation.topdown.bbend(i8**, i8**) #0

; Function Attrs: nounwind
declare void @llvm.objc.arc.annotation.bottomup.bbstart(i8**, i8**) #0

; Function Attrs: nounwind
declare void @llvm.objc.arc.annotation.bottomup.bbend(i8**, i8**) #0

attributes #0 = { nounwind }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"clang.arc.retainAutoreleasedReturnValueMarker", !"mov fp ; marker"}
