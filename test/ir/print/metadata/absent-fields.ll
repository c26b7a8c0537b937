; A field at its default is left out, and a few are printed even then.
!n = !{!0, !1, !2, !3}
!0 = !DIBasicType(tag: DW_TAG_base_type, name: "", align: 0, flags: 0)
!1 = !DISubrange(count: 0, lowerBound: 0)
!2 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, dwarfAddressSpace: 0)
!3 = !DISubprogram(isLocal: true, isDefinition: false, isOptimized: true, virtuality: DW_VIRTUALITY_virtual)
