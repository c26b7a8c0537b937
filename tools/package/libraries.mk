# Builds the libraries for another platform, as $(OUT)/include and $(OUT)/libraries.a, from the source
# packages in $(FROM). It takes CC, AR and SYSTEM. Every platform is little-endian and has 64 bits, so the
# packages' own configuration, which would take minutes, is replaced by the definitions here. Only the
# files that llvet needs are compiled: if the linker misses a function, add its file.
PACKAGES := gmp mpfr4 jansson utf8proc libiberty libmd
STANDARD := $(foreach name,STDLIB STRING LIMITS STDINT INTTYPES UNISTD,-DHAVE_$(name)_H=1) -DSTDC_HEADERS=1
windows := $(filter windows,$(SYSTEM))

MPN := add add_1 add_n addmul_1 bdiv_dbm1c bdiv_q bdiv_q_1 binvert cmp com compute_powtab copyd copyi dcpi1_* div_q \
       dive_1 divexact divrem divrem_1 divrem_2 get_d get_str invertappr lshift lshiftc mod_1 mod_1_? mod_34lsub1 mu_* mul mul_1 \
       mul_basecase mul_fft mul_n mullo_* mulmod_bnm1 neg nussbaumer_mul perfsqr popham pre_divrem_1 rshift sbpi1_* scan1 set_str sqr \
       sqr_basecase sqrmod_bnm1 sqrtrem sub sub_1 sub_n submul_1 tdiv_qr toom[2-8]* toom_* zero_p comb_tables
MPZ := abs add add_ui and aorsmul aorsmul_i cdiv_q cdiv_q_ui cfdiv_?_2exp clear clears cmp cmp_si cmp_ui cmpabs cmpabs_ui com divexact export fac_ui \
       fdiv_q fdiv_q_ui fits_slong get_si get_str get_ui getlimbn import init init2 inits ior iset iset_d iset_ui limbs_* mul mul_2exp mul_si mul_ui \
       n_pow_ui neg oddfac_1 pow_ui prodlimbs realloc realloc2 roinit_n scan1 set set_d set_si set_str set_ui setbit size sizeinbase sqrt sub \
       sub_ui swap tdiv_q tdiv_q_2exp tdiv_qr tdiv_r tstbit ui_pow_ui xor
gmp_FILES := $(MPN:%=mpn/generic/%) $(MPZ:%=mpz/%) assert errno extract-dbl invalid memory mp_* primesieve tal-reent \
             $(foreach kind,mpf mpq,$(addprefix $(kind)/,get_str set_si set_ui)) $(addprefix printf/,asprintf asprntffuns doprnt doprntf doprnti vasprintf)
gmp_FLAGS := -I$(FROM)/gmp -I$(FROM)/gmp/mpn/generic -I$(FROM)/generated -D__GMP_WITHIN_GMP -DWANT_TMP_ALLOCA -DHAVE_ALLOCA \
             -DHAVE_LIMB_LITTLE_ENDIAN -DHAVE_DOUBLE_IEEE_LITTLE_ENDIAN -DHAVE_VSNPRINTF -DHAVE_STRCHR -DHAVE_STRNLEN \
             -DHAVE_LONG_LONG -DHAVE_INTMAX_T -DHAVE_PTRDIFF_T -DHAVE_MEMSET -DHAVE_RAISE -DHAVE_UINT_LEAST32_T -DSIZEOF_UNSIGNED=4 \
             -DSIZEOF_MP_LIMB_T=8 -DSIZEOF_UNSIGNED_LONG=__SIZEOF_LONG__ -DOPERATION_popcount
mpfr4_FILES := $(addprefix src/,abort_prec_max add add1 add1sp add_ui agm bernoulli cache clear clears cmp cmp2 cmp_d cmp_si cmp_ui cmpabs \
    comparisons const_* constant div div_2si div_2ui div_ui exceptions exp exp10 exp2 exp3 exp_2 extract fits_slong fits_ulong frac free_cache \
    get_d get_si get_str get_ui get_z get_z_2exp gmp_op init2 isinteger isqrt log log2 min_prec mp_clz_tab mpfr-gmp mpn_exp mul mul_2si mul_2ui mul_ui \
    mulders nbits_ulong neg next odd_p pool pow pow_ui pow_z powerof2 printf rint round_near_x round_p round_prec scale2 set set_d set_f \
    set_inf set_nan set_prec set_q set_rnd set_si_2exp set_ui_2exp set_z set_z_2exp setmax setmin si_op sqr sqrt sqrt_ui strtofr sub sub1 \
    sub1sp sub_d sub_ui subnormal swap ubf uceil_log2 ui_div ui_pow ui_sub vasprintf)
mpfr4_FLAGS := -I$(FROM)/mpfr4/src -I$(FROM)/generated -DMPFR_USE_THREAD_SAFE -DMPFR_USE_C11_THREAD_SAFE -DHAVE_LITTLE_ENDIAN \
               -DHAVE_DOUBLE_IEEE_LITTLE_ENDIAN -DHAVE_STDARG -DHAVE_VA_COPY -DHAVE_LONG_LONG -DHAVE_SUBNORM_DBL -DHAVE_SIGNEDZ \
               -DMPFR_HAVE_INTMAX_MAX -DHAVE_WCHAR_H -DHAVE_INTMAX_T
jansson_FILES := src/*
jansson_FLAGS := -DHAVE_ATOMIC_BUILTINS -DHAVE_SCHED_H -DHAVE_SCHED_YIELD -DHAVE_SYS_TYPES_H -DHAVE_GETPID -DINITIAL_HASHTABLE_ORDER=3
utf8proc_FILES := utf8proc
libiberty_FILES := $(addprefix libiberty/,cp-demangle d-demangle rust-demangle safe-ctype xmalloc xexit $(if $(windows),fnmatch memmem regex))
libiberty_FLAGS := -I$(FROM)/libiberty/include -DHAVE_DECL_BASENAME=1 -DHAVE_UINTPTR_T -DREGEX_MALLOC
libmd_FILES := src/md5 src/md5hl
libmd_FLAGS := -include sys/param.h -I$(FROM)/libmd/src
# Check runs the tests there, all in one process.
check_FILES := src/* lib/libcompat $(if $(windows),lib/getline)
check_FLAGS := -I$(FROM)/check/src -DHAVE_CONFIG_H -DHAVE_MALLOC -DHAVE_REALLOC -DHAVE_GETPID -DHAVE_GETTIMEOFDAY -DHAVE_DECL_LOCALTIME_R \
               -DHAVE_DECL_STRDUP -DHAVE_SYS_TIME_H -DHAVE_PTHREAD $(if $(windows),-Dtimer_t=int,-DHAVE_LIBRT -DHAVE_MKSTEMP -DHAVE_GETLINE -DHAVE_DECL_ALARM -DHAVE_DECL_STRSIGNAL) -D_POSIX_THREAD_SAFE_FUNCTIONS=200112L

files_of = $(wildcard $($(1)_FILES:%=$(FROM)/$(1)/%.c))
GMP_TABLES := $(FROM)/generated/mp_bases.c $(FROM)/generated/fib_table.c
OBJECTS := $(patsubst $(FROM)/%.c,$(OUT)/%.o,$(foreach package,$(PACKAGES),$(call files_of,$(package))) $(GMP_TABLES))
generated_FLAGS := $(gmp_FLAGS)

$(OUT)/libraries.a: $(OBJECTS)
$(OUT)/check.a: $(patsubst $(FROM)/%.c,$(OUT)/%.o,$(call files_of,check))
$(OUT)/libraries.a $(OUT)/check.a:
	rm -f $@
	$(AR) rcs $@ $^

# GMP picks the function of a file by OPERATION_*. The warnings are the libraries' own business.
$(OUT)/%.o: $(FROM)/%.c $(OUT)/include/gmp.h
	mkdir -p $(@D)
	$(CC) -O2 -w -D_GNU_SOURCE -DUTF8PROC_STATIC -ffunction-sections -I$(OUT)/include $(STANDARD) $($(firstword $(subst /, ,$*))_FLAGS) \
	    -DOPERATION_$(subst -,_,$(*F)) -c -o $@ $<

$(OUT)/include/gmp.h: $(GMP_TABLES) $(lastword $(MAKEFILE_LIST))
	mkdir -p $(@D)/libiberty
	cp $(FROM)/mpfr4/src/mpfr.h $(FROM)/jansson/src/jansson.h $(FROM)/libmd/include/md5.h $(FROM)/xxhash/xxhash.h $(@D)
	cp $(addprefix $(FROM)/libiberty/include/,demangle.h libiberty.h ansidecl.h) $(@D)/libiberty
	{ echo '#define UTF8PROC_STATIC 1'; cat $(FROM)/utf8proc/utf8proc.h; } >$(@D)/utf8proc.h
	sed 's/@json_inline@/inline/; s/@json_have_localeconv@/0/; s/@json_have_.*@/1/' $(FROM)/jansson/src/jansson_config.h.in >$(@D)/jansson_config.h
	cp $(FROM)/generated/check*.h $(@D)
	touch $(@D)/config.h $(@D)/jansson_private_config.h
ifneq ($(windows),)
	cp $(addprefix $(FROM)/libiberty/include/,fnmatch.h xregex2.h) $(@D)
	cp $(FROM)/libiberty/include/xregex.h $(@D)/regex.h
endif
	sed 's/@GMP_LIMB_BITS@/64/; s/@DEFN_LONG_LONG_LIMB@/$(if $(windows),#define _LONG_LONG_LIMB 1)/; s/@[A-Z_a-z]*@/0/' $(FROM)/gmp/gmp-h.in >$@

# GMP's tables are written by programs that run on this machine, and serve every platform.
tables: $(GMP_TABLES)
$(GMP_TABLES) &:
	mkdir -p $(@D)
	cp $(FROM)/mpfr4/src/mparam_h.in $(@D)/mparam.h
	sed 's/@[A-Z_]*@/0/' $(FROM)/check/src/check.h.in >$(FROM)/check/src/check.h
	cp $(FROM)/check/src/check.h $(@D)
	echo '#include <stdint.h>' >$(@D)/check_stdint.h
	set -e; cd $(@D); for name in bases fac fib psqr; do cc -w -o gen-$$name ../gmp/gen-$$name.c -lm; done; \
	./gen-fac 64 0 >fac_table.h; ./gen-psqr 64 0 >perfsqr.h; \
	./gen-fib header 64 0 >fib_table.h; ./gen-fib table 64 0 >fib_table.c; \
	./gen-bases header 64 0 >mp_bases.h; ./gen-bases table 64 0 >mp_bases.c

.PHONY: tables
.DELETE_ON_ERROR:
.SILENT:
