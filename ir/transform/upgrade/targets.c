/* The older forms of target intrinsics that keep their name, and only need casts or other
 * arguments. Those that LLVM expands or renames are in ir/intrinsics/removed.def. */
#include "ir/intrinsics/replacement.h"
#include "ir/numbers/fold.h"
#include "ir/transform/upgrade/rewrites.h"

/* Which of the instructions get a name, as LLVM builds them. */
enum { NAMES_CALL, NAMES_CALL_AND_CASTS, NAMES_NOTHING };

static uint8_t cast_between(const Module *m, TypeId from, TypeId to, uint8_t extension) {
    if (type_is_pointer(m, from))
        return OP_ADDRSPACECAST;
    if (type_primitive_bits(m, from) == type_primitive_bits(m, to))
        return OP_BITCAST;
    return type_primitive_bits(m, from) > type_primitive_bits(m, to) ? OP_TRUNC : extension;
}

static Value add_cast(Rewritten *call, Value value, TypeId to, uint8_t extension) {
    Module *m = call->u->m;
    if (value_type(m, value).id == to.id)
        return value;
    if (!call->inst.id)
        return constant_zero(m, to);
    uint8_t opcode = cast_between(m, value_type(m, value), to, extension);
    if (opcode == OP_ZEXT && constant_is_integer(m, value))
        return constant_integer(m, to, (int64_t)constant_unsigned(m, value));
    if (value_is_constant(value) && opcode != OP_ZEXT)
        return constant_expression(m, (Constant){.kind = CONST_EXPR, .opcode = opcode, .type = to},
                                   &value, 1);
    return emit_cast(&call->b, opcode, value, to);
}

static Value cast_result(Rewritten *call, Value result, TypeId old) {
    return add_cast(call, result, old, OP_SEXT);
}

/* Casts the arguments and the result to the fixed types of today's signature. An argument that is
 * missing is zero. */
static void recast(Rewritten *call, uint32_t naming) {
    Module *m = call->u->m;
    Buffer name = {0};
    buffer_format(&name, "llvm.%s", call->name);
    unsigned release = m->release;
    Text words = intrinsic_signature(intrinsic_find(buffer_text(&name), release), release);
    buffer_free(&name);
    if (!words.size)
        return;
    Text result = text_split(&words, ' ');
    text_split(&words, ' '); /* the colon */
    for (uint32_t i = 0; words.size; i++) {
        Text word = text_split(&words, ' ');
        if (text_starts_with(word, "any"))
            continue;
        TypeId type = signature_fixed_type(m, word);
        if (i == call->count)
            call->arguments[call->count++].value = constant_zero(m, type);
        Value old = call->arguments[i].value, cast = add_cast(call, old, type, OP_ZEXT);
        if (naming == NAMES_CALL_AND_CASTS && cast.id != old.id && value_inst(m, cast))
            inst_to_edit(m, cast)->name = fresh_local_name(call->u, call->inst, TEXT("cast"));
        call->arguments[i].value = cast;
    }
    if (!text_is(result, "void"))
        call->result = signature_fixed_type(m, result);
    call->restore = cast_result;
    forget_attributes(call);
    if (naming == NAMES_NOTHING)
        forget_name(call);
}

/* The first `count` of the added arguments are i32, and are not at the end. */
static void recast_with_inner_arguments(Rewritten *call, uint32_t count) {
    Module *m = call->u->m;
    IntrinsicId intrinsic = intrinsic_find(name_text(m, call->like->name), m->release);
    for (uint32_t old_count = call->count, i = 0; i < count; i++)
        insert_argument(call, added_parameter_index(intrinsic, old_count, i),
                        constant_zero(m, I32));
    recast(call, NAMES_CALL);
}

/* The factors of a dot product were bytes, and are as wide as the result. */
static void recast_factors(Rewritten *call, uint32_t first) {
    Module *m = call->u->m;
    uint64_t lanes =
        type_primitive_bits(m, call->result) / type_primitive_bits(m, TYPE_OF(TYPE_BFLOAT));
    TypeId factor = type_vector(m, TYPE_OF(TYPE_BFLOAT), (uint32_t)lanes, false);
    for (uint32_t i = first; i < call->count; i++)
        call->arguments[i].value = add_cast(call, call->arguments[i].value, factor, OP_ZEXT);
    forget_attributes(call);
}

/* MVE turns one predicate into another by way of an integer. */
static Value convert_predicate(Rewritten *call, Value predicate, TypeId to) {
    if (!call->inst.id)
        return constant_zero(call->u->m, to);
    Value bits = add_call(call, TEXT("llvm.arm.mve.pred.v2i"), predicate, I32);
    return add_call(call, TEXT("llvm.arm.mve.pred.i2v"), bits, to);
}

/* LLVM names the new call while the old one still has the name. */
static void rename_call(Rewritten *call) {
    Module *m = call->u->m;
    forget_attributes(call);
    if (call->inst.id)
        inst_to_edit(m, call->inst)->name =
            fresh_local_name(call->u, call->inst, name_text(m, value_name(m, call->inst)));
}

/* A predicate for 64-bit lanes had four lanes, and now has `lanes`. */
static void narrow_result(Rewritten *call, uint32_t lanes) {
    call->result = type_vector(call->u->m, I1, lanes, false);
    call->restore = convert_predicate;
    if (!call->inst.id)
        call->name = NULL;
    rename_call(call);
}

static void narrow_predicates(Rewritten *call, uint32_t lanes) {
    Module *m = call->u->m;
    if (!call->inst.id)
        call->name = NULL;
    for (uint32_t i = 0; i < call->count; i++)
        if (type_scalar(m, value_type(m, call->arguments[i].value)).id == ID_I1)
            call->arguments[i].value =
                convert_predicate(call, call->arguments[i].value, type_vector(m, I1, lanes, false));
    rename_call(call);
}

static void drop_first(Rewritten *call, uint32_t index) {
    drop_argument(call, index);
    forget_attributes(call);
}

static void add_clamp(Rewritten *call, uint32_t unused) {
    (void)unused;
    call->arguments[call->count++].value = constant_zero(call->u->m, I1);
    forget_name(call);
}

/* Each of the two matrices had a flag before it. */
static void drop_modifiers(Rewritten *call, uint32_t second) {
    drop_argument(call, second);
    drop_argument(call, 0);
}

#define RECAST(releases, old_names, old_signatures)                                                \
    { old_names, NULL, 0, recast, NAMES_CALL, AS_DECLARED, releases, old_signatures }
#define RECAST_AS(first, old_names, new_name, old_signatures)                                      \
    { old_names, new_name, 0, recast, NAMES_CALL, AS_DECLARED, SINCE(first), old_signatures }
#define WAS_BYTES(name) RECAST_AS(12, name ".v4f32.v16i8", name, "v4f32 : v4f32 v16i8 v16i8")
#define WAS_WIDE_LANE(name)                                                                        \
    RECAST_AS(16, name, name ".v2", "nxv4f32 : nxv4f32 nxv8bf16 nxv8bf16 i64")
#define WAS_OVERLOADED(name, old_signatures)                                                       \
    { name "*", name, 0, recast, NAMES_CALL, AS_DECLARED, SINCE(17), old_signatures }
#define WAS_FOUR_LANES(name, suffixes)                                                             \
    {                                                                                              \
        "arm." name ".predicated." suffixes ".v4i1", NULL, 0, narrow_predicates, 2, AS_DECLARED,   \
            SINCE(14), NULL                                                                        \
    }

static const UpgradeRow rewrites[] = {
    {"x86.sse41.ptest*", NULL, 0, recast, NAMES_CALL_AND_CASTS, AS_DECLARED, ALWAYS,
     "i32 : v4f32 v4f32"},
    RECAST(ALWAYS, "x86.sse41.insertps x86.sse41.dpps", "v4f32 : v4f32 v4f32 i32"),
    RECAST(ALWAYS, "x86.sse41.dppd", "v2f64 : v2f64 v2f64 i32"),
    RECAST(ALWAYS, "x86.avx.dp.ps.256", "v8f32 : v8f32 v8f32 i32"),
    RECAST(ALWAYS, "x86.sse41.mpsadbw", "v8i16 : v16i8 v16i8 i32"),
    RECAST(ALWAYS, "x86.avx2.mpsadbw", "v16i16 : v32i8 v32i8 i32"),
    RECAST(ALWAYS, "x86.xop.vpermil2*", "anyfloat : same0 same0 same0 i8"),
    RECAST(SINCE(16), "x86.avx512bf16.cvtne* x86.avx512bf16.mask.cvtne*",
           "anyvectorint : anyfloat | anyvectorint : anyfloat same1 | v8i16 : v4f32 v8i16 v4i1"),
    RECAST(SINCE(16), "x86.avx512bf16.dpbf16ps.*", "anyfloat : same0 bits0 bits0"),
    RECAST(SINCE(22), "x86.avx2.vpdp* x86.avx10.vpdp* x86.avx512.vpdp*", ""),
    {"x86.xop.vfrcz.ss x86.xop.vfrcz.sd", NULL, 2, drop_first, 0, AS_DECLARED, ALWAYS,
     "anyvector : same0 same0"},

    {"aarch64.neon.bfdot.v2f32.v8i8 aarch64.neon.bfdot.v4f32.v16i8 arm.neon.bfdot.v2f32.v8i8 "
     "arm.neon.bfdot.v4f32.v16i8",
     NULL, 0, recast_factors, 1, AS_DECLARED, SINCE(12),
     "v2f32 : v2f32 v8i8 v8i8 | v4f32 : v4f32 v16i8 v16i8"},
    WAS_BYTES("aarch64.neon.bfmmla"),
    WAS_BYTES("aarch64.neon.bfmlalb"),
    WAS_BYTES("aarch64.neon.bfmlalt"),
    WAS_BYTES("arm.neon.bfmmla"),
    WAS_BYTES("arm.neon.bfmlalb"),
    WAS_BYTES("arm.neon.bfmlalt"),
    WAS_WIDE_LANE("aarch64.sve.bfdot.lane"),
    WAS_WIDE_LANE("aarch64.sve.bfmlalb.lane"),
    WAS_WIDE_LANE("aarch64.sve.bfmlalt.lane"),
    {"arm.mve.vctp64", NULL, 0, narrow_result, 2, AS_DECLARED, SINCE(14), "v4i1 : i32"},
    WAS_FOUR_LANES("mve.mull.int", "v2i64.v4i32"),
    WAS_FOUR_LANES("mve.vqdmull", "v2i64.v4i32"),
    WAS_FOUR_LANES("mve.vldr.gather.base", "v2i64.v2i64"),
    WAS_FOUR_LANES("mve.vldr.gather.base.wb", "v2i64.v2i64"),
    WAS_FOUR_LANES("mve.vldr.gather.offset", "v2i64.p0.v2i64"),
    WAS_FOUR_LANES("mve.vldr.gather.offset", "v2i64.p0i64.v2i64"),
    WAS_FOUR_LANES("mve.vstr.scatter.offset", "p0i64.v2i64.v2i64"),
    WAS_FOUR_LANES("mve.vstr.scatter.base", "v2i64.v2i64"),
    WAS_FOUR_LANES("mve.vstr.scatter.base.wb", "v2i64.v2i64"),
    WAS_FOUR_LANES("mve.vstr.scatter.offset", "p0.v2i64.v2i64"),
    WAS_FOUR_LANES("cde.vcx1q", "v2i64"),
    WAS_FOUR_LANES("cde.vcx1qa", "v2i64"),
    WAS_FOUR_LANES("cde.vcx2q", "v2i64"),
    WAS_FOUR_LANES("cde.vcx2qa", "v2i64"),
    WAS_FOUR_LANES("cde.vcx3q", "v2i64"),
    WAS_FOUR_LANES("cde.vcx3qa", "v2i64"),

    {"amdgcn.wmma.i32.16x16x64.iu8*", NULL, 7, add_clamp, 0, AS_DECLARED, SINCE(22), NULL},
    {"amdgcn.swmmac.i32.16x16x128.iu8*", NULL, 8, add_clamp, 0, AS_DECLARED, SINCE(22), NULL},
    {"amdgcn.wmma.bf16.16x16x32.bf16* amdgcn.wmma.bf16f32.16x16x32.bf16* "
     "amdgcn.wmma.f16.16x16x32.f16* amdgcn.wmma.f32.16x16x32.bf16* "
     "amdgcn.wmma.f32.16x16x32.f16* amdgcn.wmma.f32.16x16x4.f32*",
     NULL, 8, drop_modifiers, 2, AS_DECLARED, SINCE(23),
     "anyfloat : i1 anyfloat i1 same1 i16 anyfloat i1 i1"},

    {"nvvm.fma.rn.* nvvm.fmax.* nvvm.fmin.* nvvm.neg.bf16*", NULL, 0, recast, NAMES_NOTHING,
     AS_DECLARED, SINCE(17), ""},
    RECAST(SINCE(21),
           "nvvm.mapa.shared.cluster nvvm.cp.async.bulk.global.to.shared.cluster "
           "nvvm.cp.async.bulk.shared.cta.to.cluster nvvm.cp.async.bulk.tensor.g2s.*",
           ""),
    RECAST(SINCE(24), "nvvm.mbarrier.init nvvm.tcgen05.alloc.cg* nvvm.tcgen05.dealloc.cg*", ""),
    {"nvvm.cp.async.bulk.global.to.shared.cta", NULL, 0, recast_with_inner_arguments, 2,
     AS_DECLARED, SINCE(24), ""},

    RECAST(SINCE(17), "riscv.aes32*", ""),
    WAS_OVERLOADED("riscv.sha256sig0", "i64 : i64"),
    WAS_OVERLOADED("riscv.sha256sig1", "i64 : i64"),
    WAS_OVERLOADED("riscv.sha256sum0", "i64 : i64"),
    WAS_OVERLOADED("riscv.sha256sum1", "i64 : i64"),
    WAS_OVERLOADED("riscv.sm3p0", "i64 : i64"),
    WAS_OVERLOADED("riscv.sm3p1", "i64 : i64"),
    WAS_OVERLOADED("riscv.sm4ed", "anyscalarint : same0 same0 i8"),
    WAS_OVERLOADED("riscv.sm4ks", "anyscalarint : same0 same0 i8"),
};

const UpgradeRow *rewrite_find_target(const Module *m, Text name, TypeId function_type) {
    return rewrite_search(rewrites, COUNT_OF(rewrites), m, name, function_type);
}
