#include "ir/expression.h"

uint32_t expression_operation_size(uint64_t operation) {
    switch (operation) {
    case DW_OP_LLVM_convert:
    case DW_OP_LLVM_fragment:
    case DW_OP_LLVM_extract_bits_sext:
    case DW_OP_LLVM_extract_bits_zext:
    case DW_OP_bregx:
        return 3;
    case DW_OP_constu:
    case DW_OP_consts:
    case DW_OP_deref_size:
    case DW_OP_plus_uconst:
    case DW_OP_LLVM_tag_offset:
    case DW_OP_LLVM_entry_value:
    case DW_OP_LLVM_arg:
    case DW_OP_regx:
        return 2;
    default:
        return operation >= DW_OP_breg0 && operation <= DW_OP_breg31 ? 2 : 1;
    }
}

static bool is_plain_operation(uint64_t operation) {
    static const uint16_t plain[] = {DW_OP_deref,
                                     DW_OP_plus,
                                     DW_OP_minus,
                                     DW_OP_mul,
                                     DW_OP_div,
                                     DW_OP_mod,
                                     DW_OP_or,
                                     DW_OP_and,
                                     DW_OP_xor,
                                     DW_OP_shl,
                                     DW_OP_shr,
                                     DW_OP_shra,
                                     DW_OP_xderef,
                                     DW_OP_lit0,
                                     DW_OP_not,
                                     DW_OP_dup,
                                     DW_OP_push_object_address,
                                     DW_OP_over,
                                     DW_OP_rot,
                                     DW_OP_eq,
                                     DW_OP_ne,
                                     DW_OP_gt,
                                     DW_OP_ge,
                                     DW_OP_lt,
                                     DW_OP_le,
                                     DW_OP_neg,
                                     DW_OP_abs,
                                     DW_OP_LLVM_implicit_pointer};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (plain[i] == operation)
            return true;
    return expression_operation_size(operation) > 1;
}

static const char *operation_fault(const Module *m, const Node *node, uint32_t at, uint32_t next) {
    uint64_t operation = node_number(m, node, at);
    switch (operation) {
    case DW_OP_LLVM_fragment:
        return next == node->operands.count ? NULL : "must be the last operation";
    case DW_OP_stack_value:
        return next == node->operands.count || node_number(m, node, next) == DW_OP_LLVM_fragment
                   ? NULL
                   : "may be followed only by DW_OP_LLVM_fragment";
    case DW_OP_swap:
        return node->operands.count > 1 ? NULL : "needs two values on the stack";
    case DW_OP_LLVM_entry_value:
        if (at != (node_number(m, node, 0) == DW_OP_LLVM_arg && !node_number(m, node, 1) ? 2 : 0))
            return "must be the first operation";
        return node_number(m, node, at + 1) == 1 ? NULL : "must have the argument 1";
    default:
        return is_plain_operation(operation) ? NULL
                                             : "is no operation that LLVM allows in an expression";
    }
}

const char *expression_fault(const Module *m, const Node *expression, uint32_t *at) {
    for (*at = 0; *at < expression->operands.count;) {
        uint64_t operation = node_number(m, expression, *at);
        uint32_t next = *at + expression_operation_size(operation);
        if (next > expression->operands.count)
            return "lacks an argument";
        /* LLVM looks no further than a register or an entry value. */
        if (operation >= DW_OP_reg0 && operation <= DW_OP_breg31)
            return NULL;
        const char *fault = operation_fault(m, expression, *at, next);
        if (fault || operation == DW_OP_LLVM_entry_value)
            return fault;
        *at = next;
    }
    return NULL;
}

uint32_t expression_end_of_computation(const Module *m, const Node *expression) {
    for (uint32_t at = 0; at < expression->operands.count;) {
        uint64_t operation = node_number(m, expression, at);
        if (operation == DW_OP_stack_value || operation == DW_OP_LLVM_fragment)
            return at;
        at += expression_operation_size(operation);
    }
    return expression->operands.count;
}
