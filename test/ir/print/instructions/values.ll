; ModuleID = '<stdin>'
source_filename = "<stdin>"

define void @f(i32 %i, float %f, ptr %p, <2 x i8> %v, { i8, [2 x i8] } %s) {
  %1 = add nuw nsw i32 %i, 1
  %2 = sub i32 %i, %1
  %3 = mul i32 %i, 3
  %4 = udiv exact i32 %i, 3
  %5 = sdiv i32 %i, 3
  %6 = urem i32 %i, 3
  %7 = srem i32 %i, 3
  %8 = shl i32 %i, 3
  %9 = lshr i32 %i, 3
  %10 = ashr i32 %i, 3
  %11 = and i32 %i, 3
  %12 = or disjoint i32 %i, 3
  %13 = xor i32 %i, 3
  %14 = fneg fast float %f
  %15 = fadd reassoc nnan float %f, 1.000000e+00
  %16 = fsub ninf nsz float %f, %f
  %17 = fmul arcp float %f, %f
  %18 = fdiv contract float %f, %f
  %19 = frem afn float %f, %f
  %20 = trunc nuw i32 %i to i1
  %21 = zext nneg i32 %i to i64
  %22 = sext i32 %i to i64
  %23 = fptrunc float %f to half
  %24 = fpext float %f to double
  %25 = fptoui float %f to i8
  %26 = fptosi float %f to i8
  %27 = uitofp i32 %i to float
  %28 = sitofp i32 %i to float
  %29 = ptrtoint ptr %p to i8
  %30 = ptrtoaddr ptr %p to i64
  %31 = inttoptr i32 %i to ptr
  %32 = bitcast i32 %i to float
  %33 = addrspacecast ptr %p to ptr addrspace(1)
  %34 = icmp samesign ult i32 %i, 0
  %35 = fcmp uno float %f, 0.000000e+00
  %36 = select i1 %20, i32 %i, i32 poison
  %37 = freeze i32 %36
  %38 = extractelement <2 x i8> %v, i32 %i
  %39 = insertelement <2 x i8> %v, i8 1, i64 0
  %40 = shufflevector <2 x i8> %v, <2 x i8> poison, <3 x i32> <i32 0, i32 poison, i32 3>
  %41 = extractvalue { i8, [2 x i8] } %s, 1, 0
  %42 = insertvalue { i8, [2 x i8] } %s, i8 0, 0
  %43 = getelementptr inbounds nuw { i8, [2 x i8] }, ptr %p, i64 0, i32 1, i32 %i
  %44 = alloca inalloca i16, i32 %i, align 2
  %45 = alloca swifterror ptr, align 8
  %46 = load volatile i64, ptr %p, align 4, !range !0, !mine !1
  store atomic i32 %i, ptr %p syncscope("one") release, align 4
  fence seq_cst
  %47 = cmpxchg weak ptr %p, i32 0, i32 %i acq_rel monotonic, align 4
  %48 = atomicrmw umax ptr %p, i32 %i acquire, align 4
  %49 = va_arg ptr %p, i8
  %50 = tail call i8 (i8, ...) %p(i8 signext 0, float %f) [ "tag"(i32 %i), "empty"() ]
  call void asm sideeffect "nop", "*m"(ptr elementtype(i8) %p)
  ret void
}

!0 = !{i64 0, i64 2}
!1 = !{}
