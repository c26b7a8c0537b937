/* Upgrades that the tables describe: the rows of ir/intrinsics/replacement.def, and the default
 * values of trailing arguments. */
#include "ir/intrinsics/replacement.h"
#include "ir/transform/upgrade/rewrites.h"

static void make_instruction(Rewritten *call, const Replacement *row) {
    enum { PREDICATE_OPERAND = 3 };
    Upgrader *u = call->u;
    Inst old = *value_inst(u->m, call->inst), inst;
    if (!replacement_instruction(u->m, row, &old, &inst))
        diagnostics_add(u->diagnostics, inst_operand_loc(u->m, &old, PREDICATE_OPERAND),
                        RULE_INTRINSIC, "argument %d of llvm.%s must name a predicate of '%s'",
                        PREDICATE_OPERAND, intrinsic_name((IntrinsicId){row->old}).bytes,
                        opcode_table[row->new].spelling);
    Value operands[MOST_REWRITTEN_ARGUMENTS];
    Loc locs[MOST_REWRITTEN_ARGUMENTS];
    for (uint32_t i = 0; i < call->count; i++) {
        operands[i] = call->arguments[i].value;
        locs[i] = call->arguments[i].loc;
    }
    inst.name = old.name;
    inst.loc = old.loc;
    inst.operands = old.operands;
    *inst_to_edit(u->m, call->inst) = inst;
    set_operands(u->m, call->inst, operands, locs, call->count);
}

/* As where LLVM builds a new call, and hands it only the fast-math flags. */
static void keep_only_flags(Rewritten *call) {
    Inst *inst = inst_to_edit(call->u->m, call->inst);
    uint32_t flags = inst->flags & FLAG_FAST;
    forget_attributes(call);
    inst->flags = flags;
}

static void replace(Rewritten *call, uint32_t unused) {
    Module *m = call->u->m;
    TypeId type = call->like->value_type;
    const Replacement *row = replacement_find(m, name_text(m, call->like->name), type, m->release);
    bool is_instruction = row->kind == REPLACEMENT_INSTRUCTION;
    (void)unused;
    /* An error in the replacement says nothing about the releases that keep the call. */
    m->built_otherwise = ALL_RELEASES;
    call->name = is_instruction ? NULL : intrinsic_name((IntrinsicId){row->new}).bytes;
    if (row->kind == REPLACEMENT_RENAMED)
        return;
    for (uint32_t i = call->count; i--;)
        if (!replacement_keeps(m, row, type, i))
            drop_argument(call, i);
    if (row->kind == REPLACEMENT_SELECTED)
        insert_argument(call, row->index, replacement_constant(m, row));
    if (!call->inst.id) {
        /* A replacement that gives a value is declared only by its calls. */
        call->name = call->result.id == TYPE_VOID ? call->name : NULL;
    } else if (is_instruction) {
        make_instruction(call, row);
    } else {
        keep_only_flags(call);
        if (row->kind != REPLACEMENT_UNMASKED)
            forget_name(call);
    }
}

/* None if the parameter has no default. */
static Value default_argument(Module *m, IntrinsicId intrinsic, uint32_t index) {
    unsigned release = m->release;
    Text digits;
    uint64_t value;
    if (!intrinsic_parameter_word(intrinsic, release, index, "default=", &digits) ||
        !text_to_number(digits, UINT32_MAX, &value))
        return NO_VALUE;
    TypeId type = signature_fixed_type(m, intrinsic_parameter_type(intrinsic, release, index));
    return constant_integer(m, type, (int64_t)value);
}

static void add_defaults(Rewritten *call, uint32_t unused) {
    Module *m = call->u->m;
    IntrinsicId intrinsic = intrinsic_find(name_text(m, call->like->name), m->release);
    (void)unused;
    for (Value value; (value = default_argument(m, intrinsic, call->count)).id;)
        insert_argument(call, call->count, value);
    forget_attribute_list(call);
}

const UpgradeRow *rewrite_find_replaced(const Module *m, Text name, TypeId function_type) {
    static const UpgradeRow replaced = {.rewrite = replace, .old_signatures = ""};
    static const UpgradeRow defaulted = {.rewrite = add_defaults, .old_signatures = ""};
    unsigned release = m->release;
    const Type *type = type_get(m, function_type);
    Text digits;
    if (type->flags & TYPE_VARARG)
        return NULL;
    if (intrinsic_parameter_word(intrinsic_find(name, release), release, type->members.count,
                                 "default=", &digits))
        return &defaulted;
    return replacement_find(m, name, function_type, release) ? &replaced : NULL;
}
