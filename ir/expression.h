/* The operations within a !DIExpression. */
#ifndef IR_EXPRESSION_H
#define IR_EXPRESSION_H

#include "ir/module.h"

/* How many numbers an operation takes up, itself included. */
uint32_t expression_operation_size(uint64_t operation);
/* The releases in which an expression may hold the operation. */
Releases expression_operation_releases(uint64_t operation);
/* NULL if the expression is valid in `release`, else what is wrong with the operation at `*at`. */
const char *expression_fault(const Module *m, const Node *expression, unsigned release,
                             uint32_t *at);

/* The index of the first operation, past a leading `DW_OP_LLVM_arg, 0`, which changes nothing. */
uint32_t expression_start(const Module *m, const Node *expression);

/* The index of a final DW_OP_stack_value or DW_OP_LLVM_fragment, or else the end. */
uint32_t expression_end_of_computation(const Module *m, const Node *expression);

#endif
