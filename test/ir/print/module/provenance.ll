define i8 @f(i8* %p) {
  store volatile i8 0, i8* %p, ptr_provenance i8* unknown_provenance
  %x = load atomic i8, ptr %p acquire, ptr_provenance ptr %p, align 1
  ret i8 %x
}
