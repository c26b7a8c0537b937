; Older shapes of tags, flags and sections.
@list = global i8 0, section "__DATA, __objc_catlist, regular"
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !0
  store i8 1, ptr %p, !tbaa !1
  ret void
}
!llvm.module.flags = !{!3, !4, !5, !6, !7, !8, !9}
!0 = !{!"byte", !2}
!1 = !{!"fixed byte", !2, i64 1}
!2 = !{!"root"}
!3 = !{i32 7, !"PIC Level", i32 2}
!4 = !{i32 1, !"PIE Level", i32 1}
!5 = !{i32 1, !"sign-return-address", i32 0}
!6 = !{i32 1, !"amdgpu_code_object_version", i32 500}
!7 = !{i32 1, !"Objective-C Image Info Version", i32 0}
!8 = !{i32 1, !"Objective-C Image Info Section", !"__DATA, __objc_imageinfo"}
!9 = !{i32 4, !"Objective-C Garbage Collection", i32 84018944}
