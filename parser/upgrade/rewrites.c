#include "parser/upgrade/rewrites.h"
#include "ir/expression.h"
#include "ir/intrinsics/intrinsic.h"

static void drop_argument(Rewritten *call, uint32_t place) {
    call->count--;
    for (uint32_t i = place; i < call->count; i++) {
        call->arguments[i] = call->arguments[i + 1];
        call->attrs[i] = call->attrs[i + 1];
        call->locs[i] = call->locs[i + 1];
    }
}

static void forget_attributes(Rewritten *call) {
    Module *m = call->edit->m;
    memset(call->attrs, 0, sizeof call->attrs);
    if (call->inst.id) {
        Inst *inst = &m->insts.items[value_index(call->inst)];
        inst->flags = 0;
        inst->attachments = (Span){0, 0};
        m->calls.items[inst->call].attrs = (AttrListId){0};
    }
}

/* Pads the arguments with zeros of a type. */
static void pad(Rewritten *call, uint32_t count, TypeId type) {
    while (call->count < count)
        call->arguments[call->count++] = constant_zero(call->edit->m, type);
    forget_attributes(call);
}

static void add_false(Rewritten *call, uint32_t count) {
    pad(call, count, I1);
}

static void add_null(Rewritten *call, uint32_t count) {
    pad(call, count, PTR);
}

static void add_token(Rewritten *call, uint32_t count) {
    pad(call, count, TYPE_OF(TYPE_TOKEN));
    if (call->inst.id && call->result.id != TYPE_VOID)
        edit_replace_uses(call->edit, call->inst,
                          constant_simple(call->edit->m, CONST_POISON, call->result));
    call->result = TYPE_OF(TYPE_VOID);
}

static void delete_call(Rewritten *call, uint32_t unused) {
    (void)unused;
    call->name = NULL;
    if (!call->inst.id)
        return;
    if (call->result.id != TYPE_VOID)
        edit_replace_uses(call->edit, call->inst,
                          constant_simple(call->edit->m, CONST_POISON, call->result));
    edit_remove(call->edit, call->inst);
}

/* An alignment argument becomes an attribute of each pointer before it, or after a stored value of
 * the last. One that is no alignment stays, so that the signature is reported. */
static void move_alignment(Rewritten *call, uint32_t place) {
    Module *m = call->edit->m;
    uint64_t bytes = constant_is_integer(m, call->arguments[place])
                         ? constant_unsigned(m, call->arguments[place])
                         : UINT64_MAX;
    if (bytes & (bytes - 1) ||
        (!bytes && call->inst.id && text_is_among(text_of(call->name), "masked.load masked.store")))
        return;
    bool is_masked = text_starts_with(text_of(call->name), "masked.");
    TypeId accessed =
        call->result.id == TYPE_VOID ? value_type(m, call->arguments[0]) : call->result;
    if (!bytes && is_masked && type_measure(m, type_scalar(m, accessed)))
        bytes = align_bytes(type_get(m, type_scalar(m, accessed))->abi_align);
    if (is_masked && call->inst.id) {
        memset(call->attrs, 0, sizeof call->attrs);
        m->calls.items[value_inst(m, call->inst)->call].attrs = (AttrListId){0};
    }
    for (uint32_t i = is_masked ? place - 1 : 0; i < place && bytes; i++)
        if (type_kind(m, type_scalar(m, value_type(m, call->arguments[i]))) == TYPE_POINTER)
            call->attrs[i] =
                attr_set_add(m, call->attrs[i], (Attr){.kind = ATTR_ALIGN, .number = bytes});
    drop_argument(call, place);
}

static void drop_lifetime_size(Rewritten *call, uint32_t place) {
    const Module *m = call->edit->m;
    /* LLVM 22 declares the new form with the size's type for the pointer's, and leaves that behind
     * unused: see print/upgrades/lifetime.ll. */
    if (!call->inst.id) {
        call->count = 1;
        call->name = dialect_is_newest(m->dialect) ? NULL : call->name;
        return;
    }
    drop_argument(call, place);
    call->arguments[0] = value_strip_casts(m, call->arguments[0]);
    forget_attributes(call);
    if (value_computation(m, call->arguments[0]).opcode != OP_ALLOCA)
        delete_call(call, 0);
}

static void make_plain(Rewritten *call, uint32_t unused) {
    (void)unused;
    forget_attributes(call);
}

static void make_afresh(Rewritten *call, uint32_t unused) {
    make_plain(call, unused);
    if (call->inst.id)
        call->edit->m->insts.items[value_index(call->inst)].name = (Name){0};
}

static void choose_splice(Rewritten *call, uint32_t place) {
    Module *m = call->edit->m;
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
    return wrapper                                       ? node_operand(m, wrapper, 0)
           : value_type(m, argument).id == TYPE_METADATA ? argument
                                                         : NO_VALUE;
}

static void make_record(Rewritten *call, uint32_t opcode) {
    Module *m = call->edit->m;
    uint32_t count = opcode == OP_DBG_LABEL ? 1 : opcode == OP_DBG_ASSIGN ? 6 : 3;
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
    if (!constant_is_zero(call->edit->m, call->arguments[place])) {
        delete_call(call, 0);
        return;
    }
    drop_argument(call, place);
    make_record(call, OP_DBG_VALUE);
}

static void add_dereference(Rewritten *call, uint32_t place) {
    Module *m = call->edit->m;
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
    Module *m = call->edit->m;
    call->name = NULL;
    if (!call->inst.id)
        return;
    Inst first = {.opcode = to_half ? OP_FPTRUNC : OP_BITCAST,
                  .type = TYPE_OF(TYPE_HALF),
                  .dbg = value_inst(m, call->inst)->dbg};
    Inst second = {.opcode = to_half ? OP_BITCAST : OP_FPEXT,
                   .type = call->result,
                   .dbg = first.dbg,
                   .name = value_name(m, call->inst)};
    Value half = edit_insert_after(call->edit, call->inst, first, call->arguments, 1);
    edit_replace_uses(call->edit, call->inst,
                      edit_insert_after(call->edit, half, second, &half, 1));
    edit_remove(call->edit, call->inst);
}

#define RENAMED(old, new)                                                                          \
    { old, new, 0, NULL, 0, AS_DECLARED, ALWAYS }
#define LEFT_EXPERIMENTAL(name) RENAMED("experimental." name, name)

static const Rewrite rewrites[] = {
    {"dbg.declare", NULL, 0, make_record, OP_DBG_DECLARE, AS_CALLED, ALWAYS},
    {"dbg.value", NULL, 4, drop_offset, 1, AS_CALLED, ALWAYS},
    {"dbg.value", NULL, 0, make_record, OP_DBG_VALUE, AS_CALLED, ALWAYS},
    {"dbg.assign", NULL, 0, make_record, OP_DBG_ASSIGN, AS_CALLED, ALWAYS},
    {"dbg.label", NULL, 0, make_record, OP_DBG_LABEL, AS_CALLED, ALWAYS},
    {"dbg.addr", NULL, 0, add_dereference, 2, AS_CALLED, ALWAYS},
    {"lifetime.start", NULL, 2, drop_lifetime_size, 0, AS_DECLARED, ALWAYS},
    {"lifetime.end", NULL, 2, drop_lifetime_size, 0, AS_DECLARED, ALWAYS},
    {"ctlz", NULL, 1, add_false, 2, AS_DECLARED, ALWAYS},
    {"cttz", NULL, 1, add_false, 2, AS_DECLARED, ALWAYS},
    {"objectsize", NULL, 2, add_false, 4, AS_DECLARED, ALWAYS},
    {"objectsize", NULL, 3, add_false, 4, AS_DECLARED, ALWAYS},
    {"ptr.annotation", NULL, 4, add_null, 5, AS_DECLARED, ALWAYS},
    {"var.annotation", NULL, 4, add_null, 5, AS_DECLARED, ALWAYS},
    {"coro.end", NULL, 2, add_token, 3, AS_DECLARED, ALWAYS},
    {"memcpy", NULL, 5, move_alignment, 3, AS_DECLARED, ALWAYS},
    {"memmove", NULL, 5, move_alignment, 3, AS_DECLARED, ALWAYS},
    {"memset", NULL, 5, move_alignment, 3, AS_DECLARED, ALWAYS},
    {"masked.load", NULL, 4, move_alignment, 1, AS_CALLED, ALWAYS},
    {"masked.gather", NULL, 4, move_alignment, 1, AS_CALLED, ALWAYS},
    {"masked.store", NULL, 4, move_alignment, 2, AS_CALLED, ALWAYS},
    {"masked.scatter", NULL, 4, move_alignment, 2, AS_CALLED, ALWAYS},
    {"vector.splice", "vector.splice.left", 3, choose_splice, 2, AS_CALLED, ALWAYS},
    {"experimental.vector.splice", "vector.splice.left", 3, choose_splice, 2, AS_CALLED, ALWAYS},
    {"stackprotectorcheck", NULL, 0, delete_call, 0, AS_DECLARED, ALWAYS},
    {"convert.to.fp16", NULL, 1, make_half_casts, true, AS_DECLARED, SINCE(23)},
    {"convert.from.fp16", NULL, 1, make_half_casts, false, AS_DECLARED, SINCE(23)},
    RENAMED("flt.rounds", "get.rounding"),
    RENAMED("invariant.group.barrier", "launder.invariant.group"),
    {"thread.pointer", NULL, 0, make_plain, 0, AS_DECLARED, ALWAYS},
    {"aarch64.thread.pointer", "thread.pointer", 0, make_afresh, 0, AS_DECLARED, ALWAYS},
    {"arm.thread.pointer", "thread.pointer", 0, make_afresh, 0, AS_DECLARED, ALWAYS},
    RENAMED("experimental.vector.reduce.v2.fadd", "vector.reduce.fadd"),
    RENAMED("experimental.vector.reduce.v2.fmul", "vector.reduce.fmul"),
    LEFT_EXPERIMENTAL("stepvector"),
    LEFT_EXPERIMENTAL("vector.extract"),
    LEFT_EXPERIMENTAL("vector.insert"),
    LEFT_EXPERIMENTAL("vector.reverse"),
    LEFT_EXPERIMENTAL("vector.interleave2"),
    LEFT_EXPERIMENTAL("vector.deinterleave2"),
    LEFT_EXPERIMENTAL("vector.partial.reduce.add"),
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

const Rewrite *rewrite_find(const Module *m, Text name, TypeId function_type) {
    const Type *type = type_get(m, function_type);
    Text known = intrinsic_name(intrinsic_find(name, RELEASE_DEFAULT));
    bool is_known = intrinsic_find(name, RELEASE_DEFAULT).id;
    if (text_starts_with(name, "llvm.thread.pointer.")) /* only the bare name is an old form */
        return NULL;
    text_consume(&name, "llvm.");
    if (type->members.count > MOST_REWRITTEN_ARGUMENTS || type->flags & TYPE_VARARG)
        return NULL;
    for (const Rewrite *row = rewrites; row < rewrites + COUNT_OF(rewrites); row++) {
        Text rest = name;
        if (text_consume(&rest, row->old_name) && (!rest.size || *rest.bytes == '.') &&
            (!is_known || text_is(known, row->old_name)) &&
            (!row->arguments || row->arguments == type->members.count) &&
            dialect_reads(m->dialect, row->releases))
            return row;
    }
    return NULL;
}
