/* The rules for the parts of instructions and of globals. */
#include "ir/validate/validate.h"

bool validate_result_type(const Validator *v, Opcode opcode, TypeAt type) {
    return !type.id.id ||
           (type_has_values(v, type.id) && (opcode != OP_VA_ARG || type.id.id != TYPE_METADATA)) ||
           !validator_fail_on_type(v, type.id, range_token(type.loc), RULE_INVALID_TYPE,
                                   "%s cannot give a value of type %s",
                                   opcode_table[opcode].spelling, validator_show(v, type.id));
}

void validate_successor(const Validator *v, Operand block) {
    if (operand_is_broken(block))
        *v->failed = true;
    else if (block.type.id != TYPE_LABEL)
        validator_fail(v, range_operand(block.loc), RULE_TERMINATOR,
                       "this operand has type %s, expected a block, as in 'label %%next'",
                       validator_show(v, block.type));
}

void validate_argument(const Validator *v, Operand argument) {
    SourceRange at = range_token(argument.loc);
    if (argument.type.id == TYPE_LABEL && !*v->failed &&
        !release_admits(v->m, FEATURE_LABEL_ARGUMENT, v->diagnostics, at))
        validator_fail(v, at, RULE_INVALID_TYPE, "label cannot be the type of an argument");
}

bool validate_atomicity(const Validator *v, const Inst *inst) {
    const char *name = opcode_table[inst->opcode].spelling;
    if ((inst->opcode == OP_LOAD || inst->opcode == OP_STORE) && !(inst->flags & FLAG_ATOMIC))
        return true;
    if (!inst->ordering || (inst->opcode == OP_CMPXCHG && !inst->failure_ordering))
        return !diagnostic_help(
            validator_fail(v, range_token(inst->loc), RULE_ATOMIC, "this %s lacks %s", name,
                           inst->ordering ? "its second ordering, the one on failure"
                                          : "an ordering"),
            "add one such as 'monotonic' or 'seq_cst' after the operands, with no comma");
    return inst->align || !(inst->flags & FLAG_ATOMIC) ||
           !diagnostic_help(validator_fail(v, range_token(inst->loc), RULE_ATOMIC,
                                           "this atomic %s has no alignment", name),
                            "add ', align N' after the ordering");
}

Align implied_align(const Module *m, Opcode opcode, TypeId type) {
    const Type *record = type_get(m, type);
    if (opcode == OP_LOAD || opcode == OP_STORE)
        return record->abi_align;
    return opcode == OP_ALLOCA ? record->preferred_align
                               : align_from_bytes(bytes_for_bits(record->size_bits));
}

Align inst_implied_align(const Module *m, const Inst *inst) {
    if (inst->opcode == OP_ALLOCA || inst->opcode == OP_LOAD)
        return implied_align(m, inst->opcode,
                             inst->opcode == OP_LOAD ? inst->type : inst->element_type);
    return implied_align(m, inst->opcode, operand_type(m, inst, inst->opcode != OP_STORE));
}

/* A label has its node. A variable has its value, its node and an expression. An assignment also
 * has an id, an address and the expression for that. Each ends in its location. */
enum { LABEL_OPERANDS = 2, VARIABLE_OPERANDS = 4, ASSIGN_OPERANDS = 7, ADDRESS_INDEX = 4 };

void validate_debug_record(const Validator *v, Opcode opcode, Loc loc, const Operand *operands,
                           uint32_t count) {
    uint32_t wanted = opcode == OP_DBG_LABEL    ? LABEL_OPERANDS
                      : opcode == OP_DBG_ASSIGN ? ASSIGN_OPERANDS
                                                : VARIABLE_OPERANDS;
    if (count != wanted)
        validator_fail(v, range_token(loc), RULE_SYNTAX,
                       "this %s has %u operand%s, expected %u with the location last",
                       opcode_table[opcode].spelling, count, plural(count), wanted);
    for (uint32_t i = 0; i < count && !*v->failed; i++) {
        Operand operand = operands[i];
        bool takes_value = opcode != OP_DBG_LABEL && (i == 0 || i == ADDRESS_INDEX);
        if (!takes_value && (value_kind(operand.value) != VALUE_NODE ||
                             md_node_of(v->m, operand.value, MD_ARG_LIST)))
            validator_fail(v, range_token(operand.loc), RULE_SYNTAX,
                           "operand %u of %s must be a metadata node", i + 1,
                           opcode_table[opcode].spelling);
    }
}

void validate_indirect_symbol(const Validator *v, GlobalKind kind, TypeAt type, Operand target) {
    const char *name = kind == GLOBAL_ALIAS ? "alias" : "ifunc";
    if (type.id.id == TYPE_VOID)
        validator_fail(v, range_token(type.loc), RULE_INVALID_TYPE, "an %s cannot have type void",
                       name);
    else if (validate_is_constant(v, target, "the target") && !type_is_pointer(v->m, target.type))
        validator_fail(v, range_token(target.loc), RULE_TYPE_MISMATCH,
                       "the target of this %s has type %s, expected a pointer", name,
                       validator_show(v, target.type));
    if (*v->failed || !v->m->has_typed_pointers)
        return;
    TypeId pointee = type_pointee(v->m, target.type);
    if (kind == GLOBAL_ALIAS)
        *v->failed = !require_pointee(v->m, v->diagnostics, (TypeAt){target.type, target.loc},
                                      type.id, "the alias");
    else if (type_kind(v->m, pointee) != TYPE_FUNCTION)
        validator_fail(v, range_token(target.loc), RULE_TYPE_MISMATCH,
                       "the target of this ifunc has type %s, expected a pointer to a function",
                       validator_show(v, target.type));
}

bool validate_global_attachment(const Validator *v, GlobalKind kind, Loc loc) {
    if (kind == GLOBAL_ALIAS)
        return !diagnostics_add(v->diagnostics, loc, RULE_GLOBAL,
                                "an alias cannot have metadata attached");
    return kind != GLOBAL_IFUNC || validate_feature(v, FEATURE_IFUNC_METADATA, loc);
}

/* The verifier would say the same, but an intrinsic's written attributes never reach it. */
void refuse_builtin_functions(const Module *m, Diagnostics *diagnostics) {
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *function = &m->globals.items[i];
        if (function->flags & GLOBAL_RESERVED_NAME &&
            attr_set_has(m, global_attrs(m, function), ATTR_BUILTIN))
            diagnostics_add_at(diagnostics, range_word(function->start_loc, "builtin"),
                               RULE_ATTRIBUTE, "'builtin' is for calls, not for functions");
    }
}

static bool is_debug_intrinsic(const Module *m, const Global *function) {
    static const char *const names[] = {"llvm.dbg.declare", "llvm.dbg.value", "llvm.dbg.assign"};
    for (size_t i = 0; function && function->flags & GLOBAL_RESERVED_NAME && i < COUNT_OF(names);
         i++)
        if (text_is(name_text(m, function->name), names[i]))
            return true;
    return false;
}

void validate_debug_format(const Module *m, Diagnostics *diagnostics) {
    bool any = false;
    for (uint32_t i = 1; !any && i < m->globals.count; i++)
        any = is_debug_intrinsic(m, &m->globals.items[i]);
    uint32_t record = 1;
    while (any && record < m->insts.count &&
           (!opcode_is_record(m->insts.items[record].opcode) ||
            record_was_call(&m->insts.items[record])))
        record++;
    for (uint32_t i = 1; any && record < m->insts.count && i < m->insts.count; i++) {
        const Inst *inst = &m->insts.items[i];
        if (inst->opcode != OP_CALL ||
            !is_debug_intrinsic(m, value_global(m, inst_operand(m, inst, 0))))
            continue;
        Diagnostic *diagnostic =
            diagnostics_add(diagnostics, inst_operand_loc(m, inst, 0), RULE_SYNTAX,
                            "this module has both llvm.dbg.* calls and debug records, "
                            "but may use only one of the two");
        diagnostic_note(diagnostic, m->insts.items[record].loc, "the first debug record");
        diagnostic_help(diagnostic, "write this call as a #dbg_ record too");
        return;
    }
}

bool function_owns(const Global *function, Value local) {
    if (!function)
        return false;
    Span span = value_kind(local) == VALUE_INST    ? function->insts
                : value_kind(local) == VALUE_BLOCK ? function->blocks
                                                   : function->arguments;
    return value_index(local) - span.first < span.count;
}
