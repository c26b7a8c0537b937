; ModuleID = '<stdin>'
source_filename = "<stdin>"

declare void @f.allocalign(i8 allocalign)

declare void @f.allocptr(ptr allocptr)

; Function Attrs: alwaysinline
declare void @f.alwaysinline() #0

; Function Attrs: cold
declare void @f.cold() #1

; Function Attrs: convergent
declare void @f.convergent() #2

; Function Attrs: coro_only_destroy_when_complete
declare void @f.coro_only_destroy_when_complete() #3

; Function Attrs: coro_elide_safe
declare void @f.coro_elide_safe() #4

declare void @f.dead_on_unwind(ptr dead_on_unwind)

; Function Attrs: disable_sanitizer_instrumentation
declare void @f.disable_sanitizer_instrumentation() #5

; Function Attrs: fn_ret_thunk_extern
declare void @f.fn_ret_thunk_extern() #6

; Function Attrs: hot
declare void @f.hot() #7

; Function Attrs: hybrid_patchable
declare void @f.hybrid_patchable() #8

declare void @f.inreg(ptr inreg)

; Function Attrs: inlinehint
declare void @f.inlinehint() #9

; Function Attrs: minsize
declare void @f.minsize() #10

; Function Attrs: mustprogress
declare void @f.mustprogress() #11

; Function Attrs: naked
declare void @f.naked() #12

declare void @f.nest(ptr nest)

declare void @f.noalias(ptr noalias)

; Function Attrs: nobuiltin
declare void @f.nobuiltin() #13

; Function Attrs: nocallback
declare void @f.nocallback() #14

; Function Attrs: nocf_check
declare void @f.nocf_check() #15

; Function Attrs: nocreateundeforpoison
declare void @f.nocreateundeforpoison() #16

; Function Attrs: nodivergencesource
declare void @f.nodivergencesource() #17

; Function Attrs: noduplicate
declare void @f.noduplicate() #18

declare void @f.noext(ptr noext)

; Function Attrs: nofree
declare void @f.nofree() #19

; Function Attrs: noimplicitfloat
declare void @f.noimplicitfloat() #20

; Function Attrs: noinline
declare void @f.noinline() #21

; Function Attrs: nomerge
declare void @f.nomerge() #22

; Function Attrs: noprofile
declare void @f.noprofile() #23

; Function Attrs: norecurse
declare void @f.norecurse() #24

; Function Attrs: noredzone
declare void @f.noredzone() #25

; Function Attrs: noreturn
declare void @f.noreturn() #26

; Function Attrs: nosanitize_bounds
declare void @f.nosanitize_bounds() #27

; Function Attrs: nosanitize_coverage
declare void @f.nosanitize_coverage() #28

; Function Attrs: nosync
declare void @f.nosync() #29

declare void @f.noundef(ptr noundef)

; Function Attrs: nounwind
declare void @f.nounwind() #30

; Function Attrs: nonlazybind
declare void @f.nonlazybind() #31

declare void @f.nonnull(ptr nonnull)

; Function Attrs: null_pointer_is_valid
declare void @f.null_pointer_is_valid() #32

; Function Attrs: optforfuzzing
declare void @f.optforfuzzing() #33

; Function Attrs: optdebug
declare void @f.optdebug() #34

; Function Attrs: optsize
declare void @f.optsize() #35

; Function Attrs: presplitcoroutine
declare void @f.presplitcoroutine() #36

declare void @f.readnone(ptr readnone)

declare void @f.readonly(ptr readonly)

; Function Attrs: returns_twice
declare void @f.returns_twice() #37

declare void @f.signext(i8 signext)

; Function Attrs: safestack
declare void @f.safestack() #38

; Function Attrs: sanitize_address
declare void @f.sanitize_address() #39

; Function Attrs: sanitize_alloc_token
declare void @f.sanitize_alloc_token() #40

; Function Attrs: sanitize_hwaddress
declare void @f.sanitize_hwaddress() #41

; Function Attrs: sanitize_memtag
declare void @f.sanitize_memtag() #42

; Function Attrs: sanitize_memory
declare void @f.sanitize_memory() #43

; Function Attrs: sanitize_numerical_stability
declare void @f.sanitize_numerical_stability() #44

; Function Attrs: sanitize_realtime
declare void @f.sanitize_realtime() #45

; Function Attrs: sanitize_realtime_blocking
declare void @f.sanitize_realtime_blocking() #46

; Function Attrs: sanitize_thread
declare void @f.sanitize_thread() #47

; Function Attrs: sanitize_type
declare void @f.sanitize_type() #48

; Function Attrs: shadowcallstack
declare void @f.shadowcallstack() #49

; Function Attrs: skipprofile
declare void @f.skipprofile() #50

; Function Attrs: speculatable
declare void @f.speculatable() #51

; Function Attrs: speculative_load_hardening
declare void @f.speculative_load_hardening() #52

; Function Attrs: ssp
declare void @f.ssp() #53

; Function Attrs: sspreq
declare void @f.sspreq() #54

; Function Attrs: sspstrong
declare void @f.sspstrong() #55

; Function Attrs: strictfp
declare void @f.strictfp() #56

declare void @f.swiftasync(ptr swiftasync)

declare void @f.swifterror(ptr swifterror)

declare void @f.swiftself(ptr swiftself)

; Function Attrs: willreturn
declare void @f.willreturn() #57

declare void @f.writable(ptr writable)

declare void @f.writeonly(ptr writeonly)

declare void @f.zeroext(i8 zeroext)

; Function Attrs: noinline optnone
declare void @f.optnone() #58

; Function Attrs: jumptable
declare void @f.jumptable() unnamed_addr #59

declare ptr @f.returned(ptr returned)

define void @calls() {
  call void @f.optnone() #61
  %x = call i8 @llvm.ctlz.i8(i8 0, i1 immarg false)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i8 @llvm.ctlz.i8(i8, i1 immarg) #60

attributes #0 = { alwaysinline }
attributes #1 = { cold }
attributes #2 = { convergent }
attributes #3 = { coro_only_destroy_when_complete }
attributes #4 = { coro_elide_safe }
attributes #5 = { disable_sanitizer_instrumentation }
attributes #6 = { fn_ret_thunk_extern }
attributes #7 = { hot }
attributes #8 = { hybrid_patchable }
attributes #9 = { inlinehint }
attributes #10 = { minsize }
attributes #11 = { mustprogress }
attributes #12 = { naked }
attributes #13 = { nobuiltin }
attributes #14 = { nocallback }
attributes #15 = { nocf_check }
attributes #16 = { nocreateundeforpoison }
attributes #17 = { nodivergencesource }
attributes #18 = { noduplicate }
attributes #19 = { nofree }
attributes #20 = { noimplicitfloat }
attributes #21 = { noinline }
attributes #22 = { nomerge }
attributes #23 = { noprofile }
attributes #24 = { norecurse }
attributes #25 = { noredzone }
attributes #26 = { noreturn }
attributes #27 = { nosanitize_bounds }
attributes #28 = { nosanitize_coverage }
attributes #29 = { nosync }
attributes #30 = { nounwind }
attributes #31 = { nonlazybind }
attributes #32 = { null_pointer_is_valid }
attributes #33 = { optforfuzzing }
attributes #34 = { optdebug }
attributes #35 = { optsize }
attributes #36 = { presplitcoroutine }
attributes #37 = { returns_twice }
attributes #38 = { safestack }
attributes #39 = { sanitize_address }
attributes #40 = { sanitize_alloc_token }
attributes #41 = { sanitize_hwaddress }
attributes #42 = { sanitize_memtag }
attributes #43 = { sanitize_memory }
attributes #44 = { sanitize_numerical_stability }
attributes #45 = { sanitize_realtime }
attributes #46 = { sanitize_realtime_blocking }
attributes #47 = { sanitize_thread }
attributes #48 = { sanitize_type }
attributes #49 = { shadowcallstack }
attributes #50 = { skipprofile }
attributes #51 = { speculatable }
attributes #52 = { speculative_load_hardening }
attributes #53 = { ssp }
attributes #54 = { sspreq }
attributes #55 = { sspstrong }
attributes #56 = { strictfp }
attributes #57 = { willreturn }
attributes #58 = { noinline optnone }
attributes #59 = { jumptable }
attributes #60 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #61 = { builtin }
