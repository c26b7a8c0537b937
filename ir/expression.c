/* Reads a !DIExpression as a sequence of operations, and checks it. */
#include "ir/expression.h"

typedef struct {
    uint64_t code;
    uint32_t arguments;
    Releases releases;
} DwarfOperation;

static bool names_register(uint64_t code) {
    return code >= DW_OP_reg0 && code <= DW_OP_breg31;
}

static const DwarfOperation operations[] = {
#define MD_OPERATION(...) {__VA_ARGS__},
#include "ir/language/md_operations.def"
#undef MD_OPERATION
};

static DwarfOperation operation_find(uint64_t code) {
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (operations[i].code == code)
            return operations[i];
    if (code > DW_OP_lit0 && code <= DW_OP_lit31)
        return (DwarfOperation){code, 0, feature_releases(FEATURE_EXPRESSION_LITERALS)};
    if (names_register(code))
        return (DwarfOperation){code, code >= DW_OP_breg0,
                                feature_releases(FEATURE_REGISTER_OPERATIONS)};
    return (DwarfOperation){code, 0, EXTENSION}; /* no release allows it */
}

uint32_t expression_operation_size(uint64_t operation) {
    return 1 + operation_find(operation).arguments;
}

Releases expression_operation_releases(uint64_t operation) {
    return operation_find(operation).releases;
}

uint32_t expression_start(const Module *m, const Node *expression) {
    bool pushes_first_value =
        node_number(m, expression, 0) == DW_OP_LLVM_arg && !node_number(m, expression, 1);
    return pushes_first_value ? expression_operation_size(DW_OP_LLVM_arg) : 0;
}

static const char *operation_fault(const Module *m, const Node *node, uint32_t at, uint32_t next,
                                   unsigned release) {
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
    case DW_OP_entry_value:
    case DW_OP_LLVM_entry_value:
        if (next != node->operands.count && !release_has(release, FEATURE_ENTRY_VALUE_WITH_MORE))
            return "must be the only operation";
        if (at !=
            (release_has(release, FEATURE_ENTRY_VALUE_OF_ARGUMENT) ? expression_start(m, node) : 0))
            return "must be the first operation";
        return node_number(m, node, at + 1) == 1 ? NULL : "must have the argument 1";
    default:
        return NULL;
    }
}

const char *expression_fault(const Module *m, const Node *expression, unsigned release,
                             uint32_t *at) {
    for (*at = 0; *at < expression->operands.count;) {
        uint64_t operation = node_number(m, expression, *at);
        uint32_t next = *at + expression_operation_size(operation);
        if (next > expression->operands.count)
            return "lacks an argument";
        if (!releases_include(operation_find(operation).releases, release))
            return "is no operation that LLVM allows in an expression";
        const char *fault = operation_fault(m, expression, *at, next, release);
        /* Older releases look no further than a register or an entry value. */
        if (fault || ((names_register(operation) || operation == DW_OP_LLVM_entry_value) &&
                      !release_has(release, FEATURE_WHOLE_EXPRESSION_RULE)))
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
