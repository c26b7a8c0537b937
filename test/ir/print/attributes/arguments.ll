; Attributes with arguments, in spellings that LLVM prints differently.
declare void @types(ptr sret(i8), ptr byref(i16), ptr byval({ i8 }) align(4), ptr preallocated(i8), ptr inalloca(i8))
declare noundef align 8 dereferenceable(8) ptr @numbers(ptr dereferenceable_or_null(4) alignstack(8)) alignstack(16) uwtable(async) vscale_range(2)
declare ptr @allocator(i64, i64) allocsize(0, 1) allockind("zeroed,alloc") uwtable(sync) "key"="a\22b" "bare"
declare range(i8 255, 2) i8 @sets(float nofpclass(snan qnan pzero), float nofpclass(3), ptr initializes((-4, 0), (4, 8)))
declare void @captures(ptr nocapture, ptr captures(address_is_null, address), ptr captures(ret: provenance))
declare void @a() memory(none, errnomem: write, argmem: read)
declare void @b() argmemonly readonly
declare void @c() inaccessiblememonly
declare void @d() inaccessiblemem_or_argmemonly writeonly
