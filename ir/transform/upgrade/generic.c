/* The older forms of the target-independent intrinsics. */
#include "ir/transform/upgrade/rewrites.h"

/* Pads the arguments with zeros of a type. */
static void pad(Rewritten *call, uint32_t count, TypeId type) {
    while (call->count < count)
        call->arguments[call->count++].value = constant_zero(call->u->m, type);
    forget_attributes(call);
}

static void add_false(Rewritten *call, uint32_t count) {
    pad(call, count, I1);
}

static void add_null(Rewritten *call, uint32_t count) {
    pad(call, count, signature_fixed_type(call->u->m, TEXT("p0")));
}

/* A release whose llvm.coro.end gives nothing refuses a call that keeps the old result. */
static void add_token(Rewritten *call, uint32_t count) {
    Upgrader *u = call->u;
    pad(call, count, TYPE_OF(TYPE_TOKEN));
    if (release_has(u->m->release, FEATURE_CORO_END_RESULT) || call->result.id == TYPE_VOID)
        return;
    if (call->inst.id &&
        (name_text(u->m, value_name(u->m, call->inst)).size || result_is_used(u, call->inst))) {
        release_require(u->m, FEATURE_CORO_END_RESULT, u->diagnostics,
                        range_token(value_inst(u->m, call->inst)->loc));
        edit_replace_uses(&u->edit, call->inst, constant_simple(u->m, CONST_POISON, call->result));
    }
    call->result = TYPE_OF(TYPE_VOID);
}

/* The result said whether the coroutine has been resumed. */
static Value ask_if_resumed(Rewritten *call, Value unused, TypeId old) {
    Module *m = call->u->m;
    (void)unused;
    if (!result_is_used(call->u, call->inst))
        return constant_simple(m, CONST_POISON, old);
    Value in_ramp = add_call(call, TEXT("llvm.coro.is_in_ramp"), NO_VALUE, I1);
    return emit_binary(&call->b, OP_XOR, in_ramp, constant_integer(m, I1, 1));
}

static void drop_coro_result(Rewritten *call, uint32_t count) {
    pad(call, count, TYPE_OF(TYPE_TOKEN));
    forget_name(call);
    call->result = TYPE_OF(TYPE_VOID);
    call->restore = ask_if_resumed;
}

static void delete_call(Rewritten *call, uint32_t unused) {
    (void)unused;
    call->name = NULL;
    if (call->inst.id)
        edit_remove(&call->u->edit, call->inst);
}

/* False for an argument that is no alignment, which then stays, so that the signature is reported.
 * A declaration always loses the parameter, or each reading would upgrade it again. */
static bool read_alignment(const Rewritten *call, uint32_t index, uint64_t *bytes) {
    *bytes = 0;
    if (!constant_is_integer(call->u->m, call->arguments[index].value))
        return !call->inst.id;
    *bytes = constant_unsigned(call->u->m, call->arguments[index].value);
    return !(*bytes & (*bytes - 1));
}

static void align_pointer(Rewritten *call, uint32_t index, uint64_t bytes) {
    Module *m = call->u->m;
    if (bytes && type_is_pointer(m, type_scalar(m, value_type(m, call->arguments[index].value))))
        call->arguments[index].attrs = attr_set_add(m, call->arguments[index].attrs,
                                                    (Attr){.kind = ATTR_ALIGN, .number = bytes});
}

/* The alignment argument becomes an attribute of each pointer before it. */
static void move_alignment(Rewritten *call, uint32_t index) {
    uint64_t bytes;
    if (!read_alignment(call, index, &bytes))
        return;
    for (uint32_t i = 0; i < index; i++)
        align_pointer(call, i, bytes);
    drop_argument(call, index);
}

/* It becomes the call's only attribute, on the address just before it. A gather or scatter takes 0
 * for the alignment of a lane. */
static void move_masked_alignment(Rewritten *call, uint32_t index) {
    Module *m = call->u->m;
    uint64_t bytes;
    bool is_contiguous = text_is_among(text_of(call->name), "masked.load masked.store");
    if (!read_alignment(call, index, &bytes) || (!bytes && is_contiguous && call->inst.id))
        return;
    TypeId lane = type_scalar(
        m, call->result.id == TYPE_VOID ? value_type(m, call->arguments[0].value) : call->result);
    if (!bytes && type_measure(m, lane))
        bytes = align_bytes(type_get(m, lane)->abi_align);
    forget_attribute_list(call);
    align_pointer(call, index - 1, bytes);
    drop_argument(call, index);
}

/* LLVM 22 declares the new form with the size's type for the pointer's, and leaves that behind
 * unused: see print/upgrades/lifetime.ll. */
static void keep_only_size(Rewritten *call) {
    bool is_start = text_is(text_of(call->name), "lifetime.start");
    call->count = 1;
    if (value_type(call->u->m, call->arguments[0].value).id == ID_I64)
        call->name = is_start ? "lifetime.start.i64" : "lifetime.end.i64";
}

static void drop_lifetime_size(Rewritten *call, uint32_t index) {
    const Module *m = call->u->m;
    if (!call->inst.id && release_has(m->release, FEATURE_LIFETIME_LEFTOVER)) {
        keep_only_size(call);
        return;
    }
    drop_argument(call, index);
    if (!call->inst.id)
        return;
    call->arguments[0].value = value_strip_casts(m, call->arguments[0].value);
    forget_attributes(call);
    if (value_computation(m, call->arguments[0].value).opcode == OP_ALLOCA)
        return;
    call->u->m->has_lost_lifetime_start |= text_is(text_of(call->name), "lifetime.start");
    delete_call(call, 0);
}

/* The older form ignored its start value where all fast-math flags were set. */
static void start_reduction(Rewritten *call, uint32_t multiplies) {
    Module *m = call->u->m;
    FloatBits bits;
    if (!type_is_float(call->result))
        return;
    float_parse(text_of(multiplies ? "1.0" : "0.0"), type_kind(m, call->result), RELEASE_NEWEST,
                &bits);
    if (!call->inst.id || (value_inst(m, call->inst)->flags & FLAG_FAST) == FLAG_FAST)
        call->arguments[0].value = constant_float(m, call->result, bits);
}

static void make_plain(Rewritten *call, uint32_t unused) {
    (void)unused;
    forget_attributes(call);
}

static void make_afresh(Rewritten *call, uint32_t unused) {
    make_plain(call, unused);
    forget_name(call);
}

static void choose_splice(Rewritten *call, uint32_t index) {
    Module *m = call->u->m;
    Value *offset = &call->arguments[index].value;
    if (!call->inst.id) /* each call declares the one that it needs */
        call->name = NULL;
    if (constant_is_integer(m, *offset) && value_type(m, *offset).id == ID_I32 &&
        constant_signed(m, *offset) < 0) {
        call->name = "vector.splice.right";
        *offset = constant_integer(m, I32, -constant_signed(m, *offset));
    }
    make_afresh(call, 0);
}

/* A release without records gets a new call of llvm.dbg.value from the two older forms. */
static void make_record(Rewritten *call, uint32_t opcode) {
    Module *m = call->u->m;
    if (!release_has(m->release, FEATURE_DEBUG_RECORDS)) {
        forget_attributes(call);
        return;
    }
    if (call->result.id != TYPE_VOID)
        return;
    call->name = NULL;
    if (!call->inst.id)
        return;
    turn_into_record(m, call->inst, opcode, call->arguments);
    forget_call_of_record(inst_to_edit(m, call->inst));
}

/* llvm.dbg.value once had an offset, and is dropped unless that is zero. */
static void drop_offset(Rewritten *call, uint32_t index) {
    if (!constant_is_zero(call->u->m, call->arguments[index].value)) {
        delete_call(call, 0);
        return;
    }
    drop_argument(call, index);
    make_record(call, OP_DBG_VALUE);
}

/* llvm.dbg.addr becomes a record of the value behind the address. */
static void add_dereference(Rewritten *call, uint32_t index) {
    call->arguments[index].value =
        dereferenced_expression(call->u->m, call->arguments[index].value);
    make_record(call, OP_DBG_VALUE);
}

/* The call becomes two casts. */
static void make_half_casts(Rewritten *call, uint32_t to_half) {
    call->name = NULL;
    if (!call->inst.id)
        return;
    Value half = emit(
        &call->b, (Inst){.opcode = to_half ? OP_FPTRUNC : OP_BITCAST, .type = TYPE_OF(TYPE_HALF)},
        &call->arguments[0].value, 1);
    forget_name(call);
    replace_inst(&call->b,
                 emit(&call->b,
                      (Inst){.opcode = to_half ? OP_BITCAST : OP_FPEXT, .type = call->result},
                      &half, 1));
}

#define RENAMED_IN(releases, old, new)                                                             \
    { old, new, 0, NULL, 0, AS_DECLARED, releases, NULL }
#define RENAMED(old, new)                                                                          \
    { old, new, 0, NULL, 0, AS_DECLARED, ALWAYS, NULL }
#define LEFT_EXPERIMENTAL_IN(first, name) RENAMED_IN(SINCE(first), "experimental." name ".*", name)
#define DECLARED_IN(releases, old, arguments, rewrite, index)                                      \
    { old, NULL, arguments, rewrite, index, AS_DECLARED, releases, NULL }
#define DECLARED(old, arguments, rewrite, index)                                                   \
    { old, NULL, arguments, rewrite, index, AS_DECLARED, ALWAYS, NULL }
#define RECORD(old, opcode)                                                                        \
    { old, NULL, 0, make_record, opcode, AS_CALLED, SINCE(19), NULL }
#define MASKED(name, index)                                                                        \
    { name "*", name, 4, move_masked_alignment, index, AS_CALLED, SINCE(22), NULL }

/* Where a name must have a suffix, and where any rest will do, is as LLVM has it. */
static const UpgradeRow rewrites[] = {
    RECORD("dbg.declare", OP_DBG_DECLARE),
    {"dbg.value", NULL, 4, drop_offset, 1, AS_CALLED, ALWAYS, NULL},
    RECORD("dbg.value", OP_DBG_VALUE),
    RECORD("dbg.assign", OP_DBG_ASSIGN),
    RECORD("dbg.label", OP_DBG_LABEL),
    {"dbg.addr", "dbg.value", 0, add_dereference, 2, AS_CALLED, SINCE(17), NULL},
    /* What LLVM 22 leaves behind. */
    {"lifetime.start.i64 lifetime.end.i64", NULL, 1, delete_call, 0, AS_DECLARED, SINCE(23), NULL},
    {"lifetime.start*", "lifetime.start", 2, drop_lifetime_size, 0, AS_DECLARED, SINCE(22), NULL},
    {"lifetime.end*", "lifetime.end", 2, drop_lifetime_size, 0, AS_DECLARED, SINCE(22), NULL},
    DECLARED("ctlz.*", 1, add_false, 2),
    DECLARED("cttz.*", 1, add_false, 2),
    DECLARED_IN(UNTIL(8), "objectsize.*", 2, add_false, 3),
    DECLARED_IN(SINCE(9), "objectsize.*", 2, add_false, 4),
    DECLARED_IN(SINCE(9), "objectsize.*", 3, add_false, 4),
    DECLARED_IN(SINCE(12), "ptr.annotation.*", 4, add_null, 5),
    DECLARED_IN(SINCE(12), "var.annotation", 4, add_null, 5),
    {"coro.end", NULL, 0, drop_coro_result, 3, AS_DECLARED, SINCE(24),
     "i1 : p0 i1 | i1 : p0 i1 token"},
    {"coro.end.async", NULL, 0, drop_coro_result, 0, AS_DECLARED, SINCE(24), "i1 : p0 i1 ..."},
    {"coro.end", NULL, 2, add_token, 3, AS_DECLARED, SINCE(18), NULL},
    DECLARED("memcpy.*", 5, move_alignment, 3),
    DECLARED("memmove.*", 5, move_alignment, 3),
    DECLARED("memset.*", 5, move_alignment, 3),
    MASKED("masked.load", 1),
    MASKED("masked.gather", 1),
    MASKED("masked.store", 2),
    MASKED("masked.scatter", 2),
    {"vector.splice*", "vector.splice.left", 3, choose_splice, 2, AS_CALLED, SINCE(22), NULL},
    {"experimental.vector.splice*", "vector.splice.left", 3, choose_splice, 2, AS_CALLED, SINCE(22),
     NULL},
    RENAMED_IN(BETWEEN(19, 21), "experimental.vector.splice.*", "vector.splice"),
    DECLARED("stackprotectorcheck", 0, delete_call, 0),
    {"convert.to.fp16*", NULL, 1, make_half_casts, true, AS_DECLARED, SINCE(23), NULL},
    {"convert.from.fp16*", NULL, 1, make_half_casts, false, AS_DECLARED, SINCE(23), NULL},
    RENAMED_IN(SINCE(16), "flt.rounds*", "get.rounding"),
    RENAMED("invariant.group.barrier*", "launder.invariant.group"),
    {"thread.pointer", NULL, 0, make_plain, 0, AS_DECLARED, SINCE(21), NULL},
    {"aarch64.thread.pointer arm.thread.pointer", "thread.pointer", 0, make_afresh, 0, AS_DECLARED,
     ALWAYS, NULL},
    {"experimental.vector.reduce.fadd.*", "experimental.vector.reduce.v2.fadd", 2, start_reduction,
     false, AS_DECLARED, BETWEEN(9, 11), NULL},
    {"experimental.vector.reduce.fmul.*", "experimental.vector.reduce.v2.fmul", 2, start_reduction,
     true, AS_DECLARED, BETWEEN(9, 11), NULL},
    RENAMED_IN(SINCE(12), "experimental.vector.reduce.v2.fadd.*", "vector.reduce.fadd"),
    RENAMED_IN(SINCE(12), "experimental.vector.reduce.v2.fmul.*", "vector.reduce.fmul"),
    RENAMED_IN(SINCE(22), "experimental.vector.partial.reduce.add*", "vector.partial.reduce.add"),
    LEFT_EXPERIMENTAL_IN(20, "stepvector"),
    LEFT_EXPERIMENTAL_IN(15, "vector.extract"),
    LEFT_EXPERIMENTAL_IN(15, "vector.insert"),
    LEFT_EXPERIMENTAL_IN(19, "vector.reverse"),
    LEFT_EXPERIMENTAL_IN(19, "vector.interleave2"),
    LEFT_EXPERIMENTAL_IN(19, "vector.deinterleave2"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.add"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.mul"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.and"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.or"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.xor"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.smax"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.smin"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.umax"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.umin"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.fmax"),
    LEFT_EXPERIMENTAL_IN(12, "vector.reduce.fmin"),
};

const UpgradeRow *rewrite_find_generic(const Module *m, Text name, TypeId function_type) {
    return rewrite_search(rewrites, COUNT_OF(rewrites), m, name, function_type);
}

/* Conversion has a step of its own for llvm.coro.end, which keeps the uses of the result. */
const UpgradeRow *rewrite_find_for_conversion(const Module *m, Text name, TypeId function_type) {
    const UpgradeRow *row = rewrite_find_generic(m, name, function_type);
    return row && row->rewrite != add_token ? row : NULL;
}
