; What may go on within a funclet.
; An intrinsic that never unwinds may enter any pad, but still makes a circle.
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %pad = cleanuppad within none [] ; error[exception-handling]@10-19: this cleanuppad is one of a cycle of pads that unwind to each other
  invoke void @llvm.donothing() [ "funclet"(token %pad) ] to label %done unwind label %a
unused:
  ret void
}
declare i32 @__CxxFrameHandler3(...)
; ----
define void @f(ptr %p) personality ptr @__gxx_personality_v0 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %pad = cleanuppad within none []
  call void @llvm.objc.release(ptr %p)
  cleanupret from %pad unwind to caller
}
declare i32 @__gxx_personality_v0(...)
; ----
define void @f(ptr %p) personality ptr @__gxx_wasm_personality_v0 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %pad = cleanuppad within none []
  call void @llvm.objc.release(ptr %p) ; error[exception-handling]@3-6: this call of llvm.objc.release is within a funclet, but lacks the bundle
  cleanupret from %pad unwind to caller
}
declare i32 @__gxx_wasm_personality_v0(...)
; ----
target triple = "arm64ec-pc-windows-msvc"
define void @f(ptr %p) personality ptr @"#__CxxFrameHandler3" {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %pad = cleanuppad within none []
  call void @llvm.objc.release(ptr %p) ; error[exception-handling]@3-6: this call of llvm.objc.release is within a funclet, but lacks the bundle
  cleanupret from %pad unwind to caller
}
declare i32 @"#__CxxFrameHandler3"(...)
; ----
; flags: --llvm=22
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %pad = cleanuppad within none []
  %r = call ptr @llvm.objc.claimAutoreleasedReturnValue(ptr %p)
  cleanupret from %pad unwind to caller
}
declare i32 @__CxxFrameHandler3(...)
; ----
; flags: --llvm=23
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %pad = cleanuppad within none []
  %r = call ptr @llvm.objc.claimAutoreleasedReturnValue(ptr %p) ; error[exception-handling]@8-11: this call of llvm.objc.claimAutoreleasedReturnValue is within a funclet,
  cleanupret from %pad unwind to caller
}
declare i32 @__CxxFrameHandler3(...)
; ----
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %pad = cleanuppad within none []
  invoke void %p() [ "funclet"(token %pad) ] to label %done unwind label %b
b:
  %inner = cleanuppad within %pad []
  invoke void %p() [ "funclet"(token %inner) ] to label %done unwind label %a ; error[exception-handling]@70-77: this invoke unwinds to a pad that cannot handle what is thrown within
c:
  %other = cleanuppad within none []
  cleanupret from %other unwind label %b ; error[exception-handling]@33-40: this cleanupret unwinds to a pad that lies within a pad that this
}
declare i32 @__CxxFrameHandler3(...)
; ----
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %lp = landingpad i8 filter [1 x i32] [i32 1] ; error[exception-handling]@30-46: this filter is [i32 1], expected an array of constants such as pointers
  ret void
}
declare i32 @__CxxFrameHandler3(...)
; ----
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %lp = landingpad i8 filter [2 x i32] [i32 1, i32 undef] filter [1 x i128] [i128 1]
  ret void
}
declare i32 @__CxxFrameHandler3(...)
; ----
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %done unwind label %a
done:
  ret void
a:
  %lp = landingpad metadata cleanup ; error[invalid-type]@9-18: a landingpad cannot have type metadata
  ret void
}
declare i32 @__CxxFrameHandler3(...)
; ----
define void @f() personality ptr @f {
  ret void
a:
  %pad = cleanuppad within none []
  callbr void asm "", ""() [ "funclet"(token %pad) ] to label %b [] ; error[exception-handling]@40-49: %pad is a funclet's token, which callbr cannot use
b:
  unreachable
}
