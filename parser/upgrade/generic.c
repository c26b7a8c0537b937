/* The older forms of the target-independent intrinsics. */
#include "ir/expression.h"
#include "parser/upgrade/rewrites.h"

/* Pads the arguments with zeros of a type. */
static void pad(Rewritten *call, uint32_t count, TypeId type) {
    while (call->count < count)
        call->arguments[call->count++] = constant_zero(call->u->m, type);
    forget_attributes(call);
}

static void add_false(Rewritten *call, uint32_t count) {
    pad(call, count, I1);
}

static void add_null(Rewritten *call, uint32_t count) {
    pad(call, count, PTR);
}

/* A release whose llvm.coro.end gives nothing refuses a call that keeps the old result. */
static void add_token(Rewritten *call, uint32_t count) {
    Upgrader *u = call->u;
    pad(call, count, TYPE_OF(TYPE_TOKEN));
    if (dialect_has(u->m->dialect, FEATURE_CORO_END_RESULT) || call->result.id == TYPE_VOID)
        return;
    if (call->inst.id &&
        (name_text(u->m, value_name(u->m, call->inst)).size || result_is_used(u, call->inst))) {
        dialect_require(u->m->dialect, FEATURE_CORO_END_RESULT, u->diagnostics,
                        place_token(value_inst(u->m, call->inst)->loc));
        edit_replace_uses(&u->edit, call->inst, constant_simple(u->m, CONST_POISON, call->result));
    }
    call->result = TYPE_OF(TYPE_VOID);
}

static void delete_call(Rewritten *call, uint32_t unused) {
    (void)unused;
    call->name = NULL;
    if (!call->inst.id)
        return;
    if (call->result.id != TYPE_VOID)
        edit_replace_uses(&call->u->edit, call->inst,
                          constant_simple(call->u->m, CONST_POISON, call->result));
    edit_remove(&call->u->edit, call->inst);
}

/* False for an argument that is no alignment, which then stays, so that the signature is reported.
 */
static bool read_alignment(const Rewritten *call, uint32_t place, uint64_t *bytes) {
    if (!constant_is_integer(call->u->m, call->arguments[place]))
        return false;
    *bytes = constant_unsigned(call->u->m, call->arguments[place]);
    return !(*bytes & (*bytes - 1));
}

static void align_pointer(Rewritten *call, uint32_t place, uint64_t bytes) {
    Module *m = call->u->m;
    if (bytes && type_is_pointer(m, type_scalar(m, value_type(m, call->arguments[place]))))
        call->attrs[place] =
            attr_set_add(m, call->attrs[place], (Attr){.kind = ATTR_ALIGN, .number = bytes});
}

/* The alignment argument becomes an attribute of each pointer before it. */
static void move_alignment(Rewritten *call, uint32_t place) {
    uint64_t bytes;
    if (!read_alignment(call, place, &bytes))
        return;
    for (uint32_t i = 0; i < place; i++)
        align_pointer(call, i, bytes);
    drop_argument(call, place);
}

/* It becomes the call's only attribute, on the address just before it. A gather or scatter takes 0
 * for the alignment of a lane. */
static void move_masked_alignment(Rewritten *call, uint32_t place) {
    Module *m = call->u->m;
    uint64_t bytes;
    bool is_contiguous = text_is_among(text_of(call->name), "masked.load masked.store");
    if (!read_alignment(call, place, &bytes) || (!bytes && is_contiguous && call->inst.id))
        return;
    TypeId lane = type_scalar(m, call->result.id == TYPE_VOID ? value_type(m, call->arguments[0])
                                                              : call->result);
    if (!bytes && type_measure(m, lane))
        bytes = align_bytes(type_get(m, lane)->abi_align);
    memset(call->attrs, 0, sizeof call->attrs);
    if (call->inst.id)
        m->calls.items[value_inst(m, call->inst)->call].attrs = (AttrListId){0};
    align_pointer(call, place - 1, bytes);
    drop_argument(call, place);
}

/* LLVM 22 declares the new form with the size's type for the pointer's, and leaves that behind
 * unused: see print/upgrades/lifetime.ll. */
static void keep_only_size(Rewritten *call) {
    bool is_start = text_is(text_of(call->name), "lifetime.start");
    call->count = 1;
    if (value_type(call->u->m, call->arguments[0]).id == ID_I64)
        call->name = is_start ? "lifetime.start.i64" : "lifetime.end.i64";
}

static void drop_lifetime_size(Rewritten *call, uint32_t place) {
    const Module *m = call->u->m;
    if (!call->inst.id && release_has(intrinsic_upgrade_release(m), FEATURE_LIFETIME_LEFTOVER)) {
        keep_only_size(call);
        return;
    }
    drop_argument(call, place);
    if (!call->inst.id)
        return;
    call->arguments[0] = value_strip_casts(m, call->arguments[0]);
    forget_attributes(call);
    if (value_computation(m, call->arguments[0]).opcode == OP_ALLOCA)
        return;
    call->u->m->has_lost_lifetime_start |= text_is(text_of(call->name), "lifetime.start");
    delete_call(call, 0);
}

static void make_plain(Rewritten *call, uint32_t unused) {
    (void)unused;
    forget_attributes(call);
}

static void make_afresh(Rewritten *call, uint32_t unused) {
    make_plain(call, unused);
    forget_name(call);
}

static void choose_splice(Rewritten *call, uint32_t place) {
    Module *m = call->u->m;
    Value *offset = &call->arguments[place];
    if (!call->inst.id) /* each call declares the one that it needs */
        call->name = NULL;
    if (constant_is_integer(m, *offset) && value_type(m, *offset).id == ID_I32 &&
        constant_signed(m, *offset) < 0) {
        call->name = "vector.splice.right";
        *offset = constant_integer(m, I32, -constant_signed(m, *offset));
    }
    make_afresh(call, 0);
}

static Value metadata_of(const Module *m, Value argument) {
    const Node *wrapper = md_node_of(m, argument, MD_VALUE);
    if (wrapper)
        return node_operand(m, wrapper, 0);
    return value_type(m, argument).id == TYPE_METADATA ? argument : NO_VALUE;
}

static uint32_t record_operand_count(uint32_t opcode) {
    enum { LABEL_OPERANDS = 1, VARIABLE_OPERANDS = 3, ASSIGN_OPERANDS = 6 };
    if (opcode == OP_DBG_LABEL)
        return LABEL_OPERANDS;
    return opcode == OP_DBG_ASSIGN ? ASSIGN_OPERANDS : VARIABLE_OPERANDS;
}

static void make_record(Rewritten *call, uint32_t opcode) {
    Module *m = call->u->m;
    uint32_t count = record_operand_count(opcode);
    if (call->result.id != TYPE_VOID)
        return;
    call->name = NULL;
    if (!call->inst.id)
        return;
    for (uint32_t i = 0; i < count; i++)
        call->arguments[i] = metadata_of(m, call->arguments[i]);
    edit_set_operands(m, call->inst, call->arguments, call->locs, count);
    Inst *inst = &m->insts.items[value_index(call->inst)];
    *inst = (Inst){.opcode = (uint8_t)opcode,
                   .type = inst->type,
                   .operands = inst->operands,
                   .dbg = inst->dbg,
                   .loc = inst->loc};
}

/* llvm.dbg.value once had an offset, and is dropped unless that is zero. */
static void drop_offset(Rewritten *call, uint32_t place) {
    if (!constant_is_zero(call->u->m, call->arguments[place])) {
        delete_call(call, 0);
        return;
    }
    drop_argument(call, place);
    make_record(call, OP_DBG_VALUE);
}

/* llvm.dbg.addr becomes a record of the value behind the address. */
static void add_dereference(Rewritten *call, uint32_t place) {
    Module *m = call->u->m;
    const Node *old = md_node_of(m, call->arguments[place], MD_EXPRESSION);
    if (old) {
        ValueVector numbers = {0};
        uint32_t at = expression_end_of_computation(m, old), count = old->operands.count;
        bool adds_zero =
            at == 2 && node_number(m, old, 0) == DW_OP_plus_uconst && !node_number(m, old, 1);
        for (uint32_t i = adds_zero ? at : 0; i <= count; i++)
            vector_push(&numbers, i == at ? md_from_number(m, DW_OP_deref)
                                          : node_operand(m, old, i - (i > at)));
        call->arguments[place] =
            node_intern(m, MD_EXPRESSION, numbers.items, numbers.count, old->loc);
        vector_free(&numbers);
    }
    make_record(call, OP_DBG_VALUE);
}

/* The call becomes one cast, and a second follows it. */
static void make_half_casts(Rewritten *call, uint32_t to_half) {
    Module *m = call->u->m;
    call->name = NULL;
    if (!call->inst.id)
        return;
    Inst first = {.opcode = to_half ? OP_FPTRUNC : OP_BITCAST,
                  .type = TYPE_OF(TYPE_HALF),
                  .dbg = value_inst(m, call->inst)->dbg};
    Inst second = {
        .opcode = to_half ? OP_BITCAST : OP_FPEXT, .type = call->result, .dbg = first.dbg};
    Value half = edit_insert_after(&call->u->edit, call->inst, first, call->arguments, 1);
    edit_replace_uses(&call->u->edit, call->inst,
                      edit_insert_after(&call->u->edit, half, second, &half, 1));
    edit_remove(&call->u->edit, call->inst);
}

#define RENAMED(old, new)                                                                          \
    { old, new, 0, NULL, 0, AS_DECLARED, ALWAYS, NULL }
#define LEFT_EXPERIMENTAL(name) RENAMED("experimental." name ".*", name)
#define DECLARED(old, arguments, rewrite, place)                                                   \
    { old, NULL, arguments, rewrite, place, AS_DECLARED, ALWAYS, NULL }
#define CALLED(old, arguments, rewrite, place)                                                     \
    { old, NULL, arguments, rewrite, place, AS_CALLED, ALWAYS, NULL }

/* Where a name must have a suffix, and where any rest will do, is as LLVM has it. */
static const Rewrite rewrites[] = {
    CALLED("dbg.declare", 0, make_record, OP_DBG_DECLARE),
    CALLED("dbg.value", 4, drop_offset, 1),
    CALLED("dbg.value", 0, make_record, OP_DBG_VALUE),
    CALLED("dbg.assign", 0, make_record, OP_DBG_ASSIGN),
    CALLED("dbg.label", 0, make_record, OP_DBG_LABEL),
    CALLED("dbg.addr", 0, add_dereference, 2),
    {"lifetime.start*", "lifetime.start", 2, drop_lifetime_size, 0, AS_DECLARED, ALWAYS, NULL},
    {"lifetime.end*", "lifetime.end", 2, drop_lifetime_size, 0, AS_DECLARED, ALWAYS, NULL},
    DECLARED("ctlz.*", 1, add_false, 2),
    DECLARED("cttz.*", 1, add_false, 2),
    DECLARED("objectsize.*", 2, add_false, 4),
    DECLARED("objectsize.*", 3, add_false, 4),
    DECLARED("ptr.annotation.*", 4, add_null, 5),
    DECLARED("var.annotation", 4, add_null, 5),
    {"coro.end", NULL, 2, add_token, 3, AS_DECLARED, SINCE(18), NULL},
    DECLARED("memcpy.*", 5, move_alignment, 3),
    DECLARED("memmove.*", 5, move_alignment, 3),
    DECLARED("memset.*", 5, move_alignment, 3),
    {"masked.load*", "masked.load", 4, move_masked_alignment, 1, AS_CALLED, ALWAYS, NULL},
    {"masked.gather*", "masked.gather", 4, move_masked_alignment, 1, AS_CALLED, ALWAYS, NULL},
    {"masked.store*", "masked.store", 4, move_masked_alignment, 2, AS_CALLED, ALWAYS, NULL},
    {"masked.scatter*", "masked.scatter", 4, move_masked_alignment, 2, AS_CALLED, ALWAYS, NULL},
    {"vector.splice*", "vector.splice.left", 3, choose_splice, 2, AS_CALLED, ALWAYS, NULL},
    {"experimental.vector.splice*", "vector.splice.left", 3, choose_splice, 2, AS_CALLED, ALWAYS,
     NULL},
    DECLARED("stackprotectorcheck", 0, delete_call, 0),
    {"convert.to.fp16*", NULL, 1, make_half_casts, true, AS_DECLARED, SINCE(23), NULL},
    {"convert.from.fp16*", NULL, 1, make_half_casts, false, AS_DECLARED, SINCE(23), NULL},
    RENAMED("flt.rounds*", "get.rounding"),
    RENAMED("invariant.group.barrier*", "launder.invariant.group"),
    DECLARED("thread.pointer", 0, make_plain, 0),
    {"aarch64.thread.pointer arm.thread.pointer", "thread.pointer", 0, make_afresh, 0, AS_DECLARED,
     ALWAYS, NULL},
    RENAMED("experimental.vector.reduce.v2.fadd.*", "vector.reduce.fadd"),
    RENAMED("experimental.vector.reduce.v2.fmul.*", "vector.reduce.fmul"),
    RENAMED("experimental.vector.partial.reduce.add*", "vector.partial.reduce.add"),
    LEFT_EXPERIMENTAL("stepvector"),
    LEFT_EXPERIMENTAL("vector.extract"),
    LEFT_EXPERIMENTAL("vector.insert"),
    LEFT_EXPERIMENTAL("vector.reverse"),
    LEFT_EXPERIMENTAL("vector.interleave2"),
    LEFT_EXPERIMENTAL("vector.deinterleave2"),
    LEFT_EXPERIMENTAL("vector.reduce.add"),
    LEFT_EXPERIMENTAL("vector.reduce.mul"),
    LEFT_EXPERIMENTAL("vector.reduce.and"),
    LEFT_EXPERIMENTAL("vector.reduce.or"),
    LEFT_EXPERIMENTAL("vector.reduce.xor"),
    LEFT_EXPERIMENTAL("vector.reduce.smax"),
    LEFT_EXPERIMENTAL("vector.reduce.smin"),
    LEFT_EXPERIMENTAL("vector.reduce.umax"),
    LEFT_EXPERIMENTAL("vector.reduce.umin"),
    LEFT_EXPERIMENTAL("vector.reduce.fmax"),
    LEFT_EXPERIMENTAL("vector.reduce.fmin"),
};

const Rewrite *rewrite_find_generic(const Module *m, Text name, TypeId function_type) {
    return rewrite_search(rewrites, COUNT_OF(rewrites), m, name, function_type);
}
