/* Heap blocks: the contents of those that a function allocates, and which pointers it has freed.
 *
 * The result of malloc or calloc is a slot like an alloca. Whether a block has been freed is held
 * in a record of its own for each base pointer, because it stays true when the block escapes, and
 * because the pointer may come from anywhere. */
#include "ir/analysis/absint/evaluate.h"

#include "ir/analysis/parameters.h"

enum { MOST_FREED_ARGUMENTS = 32, UNKNOWN_BLOCK_SIZE = INT32_MAX };

/* A bit for each argument. realloc frees only where its result is found not to be null. */
static uint32_t freed_arguments(const Module *m, Callee callee) {
    if (library_is(callee.library, LIBRARY_FREE) || library_is(callee.library, LIBRARY_DELETE))
        return 1;
    if (!callee.function)
        return 0;
    AttrSetId attrs = global_attrs(m, callee.function);
    if (attr_set_has(m, attrs, ATTR_ALLOCKIND) &&
        attr_set_find(m, attrs, ATTR_ALLOCKIND)->number & ALLOC_KIND_FREE)
        for (uint32_t i = 0; i < MOST_FREED_ARGUMENTS; i++)
            if (attr_set_has(m, attr_list_param(m, callee.function->attrs, i), ATTR_ALLOCPTR))
                return 1U << i;
    return callee.summary ? callee.summary->freed_parameters : 0;
}

bool absint_frees_argument(const FunctionAnalysis *fa, Callee callee, uint32_t index) {
    return index < MOST_FREED_ARGUMENTS && freed_arguments(fa->m, callee) >> index & 1;
}

void heap_find_slots(FunctionAnalysis *fa, const Inst *call, uint32_t block) {
    Callee callee = absint_callee(fa, call);
    if (library_is(callee.library, LIBRARY_ALLOCATE) && type_is_pointer(fa->m, call->type) &&
        !fa->order.of.items[block].may_repeat)
        slots_add(&fa->slots, inst_value(fa->m, call), UNKNOWN_BLOCK_SIZE);
    uint32_t freed = (uint32_t)__builtin_popcount(freed_arguments(fa->m, callee)) +
                     library_is(callee.library, LIBRARY_REALLOCATE);
    /* A pointer in a loop has another base in the first round, and each block may test one. */
    if (freed)
        slots_reserve_records(&fa->slots,
                              2 * freed + (fa->slots.spare_records ? 0 : fa->order.blocks.count));
}

static bool may_be_heap_pointer(const FunctionAnalysis *fa, AbstractValue pointer) {
    return pointer.kind == AV_BASED && value_is_local(pointer.base) &&
           !absint_is_in_frame(fa, pointer);
}

static Memory with_freed(FunctionAnalysis *fa, Memory memory, const Inst *call, uint32_t operand) {
    AbstractValue pointer = absint_operand(fa, call, operand);
    if (!may_be_heap_pointer(fa, pointer))
        return memory;
    Deallocation known = slots_deallocation(&fa->slots, memory, pointer.base);
    if (known.may_be_null && !known.call.id)
        return memory;
    return slots_set_deallocation(&fa->slots, memory, pointer.base,
                                  (Deallocation){inst_value(fa->m, call), false});
}

static void evaluate_allocation(FunctionAnalysis *fa, const Inst *call, Callee callee) {
    AbstractValue block = av_based(inst_value(fa->m, call));
    uint32_t slot = slots_find(&fa->slots, block);
    if (!slot)
        return;
    uint64_t size = absint_object(fa, block).size;
    if (!size || size > UNKNOWN_BLOCK_SIZE)
        size = UNKNOWN_BLOCK_SIZE;
    fa->slots.list.items[slot].size = (uint32_t)size;
    if (!strcmp(callee.library->name, "calloc"))
        fa->memory = slots_write(&fa->slots, fa->memory, block, size, NO_TYPE, av_integer(0));
}

void evaluate_heap_call(FunctionAnalysis *fa, const Inst *call, Callee callee) {
    if (library_is(callee.library, LIBRARY_ALLOCATE))
        evaluate_allocation(fa, call, callee);
    /* Both edges of an invoke get one state, and the callee may throw before it frees. */
    if (!fa->slots.spare_records ||
        (call->opcode == OP_INVOKE && callee.summary && !callee.summary->always_returns))
        return;
    for (uint32_t freed = freed_arguments(fa->m, callee); freed; freed &= freed - 1)
        fa->memory = with_freed(fa, fa->memory, call, (uint32_t)__builtin_ctz(freed) + 1);
}

/* The pointer that a conditional branch compares with null, and the successor if it is null. */
static AbstractValue null_test(const FunctionAnalysis *fa, const Inst *branch, uint32_t *if_null) {
    const Module *m = fa->m;
    const Inst *test = branch->opcode == OP_BR ? value_inst(m, inst_operand(m, branch, 0)) : NULL;
    if (!test || test->opcode != OP_ICMP || (test->detail != ICMP_EQ && test->detail != ICMP_NE))
        return UNKNOWN_VALUE;
    uint32_t if_true = cfg_target(&fa->cfg, m, branch->operands.first + 1);
    uint32_t if_false = cfg_target(&fa->cfg, m, branch->operands.first + 2);
    *if_null = test->detail == ICMP_EQ ? if_true : if_false;
    for (uint32_t i = 0; i < 2 && if_true != if_false; i++)
        if (av_equal(absint_operand(fa, test, i), av_make(AV_NULL, NO_VALUE, 0)))
            return absint_operand(fa, test, 1 - i);
    return UNKNOWN_VALUE;
}

Memory heap_edge_memory(FunctionAnalysis *fa, uint32_t from, uint32_t to) {
    Memory out = fa->block_states.items[from].out;
    if (!fa->slots.spare_records || fa->allows_null)
        return out;
    uint32_t if_null = NO_BLOCK;
    AbstractValue pointer = null_test(fa, absint_last(fa, from), &if_null);
    if (!may_be_heap_pointer(fa, pointer) || !av_equal(pointer, av_based(pointer.base)))
        return out;
    if (to == if_null)
        return slots_set_deallocation(&fa->slots, out, pointer.base,
                                      (Deallocation){.may_be_null = true});
    const Inst *source = value_inst(fa->m, pointer.base);
    if (source && opcode_is_call(source->opcode) &&
        library_is(absint_callee(fa, source).library, LIBRARY_REALLOCATE))
        out = with_freed(fa, out, source, 1);
    Deallocation known = slots_deallocation(&fa->slots, out, pointer.base);
    if (!known.may_be_null)
        return out;
    return slots_set_deallocation(&fa->slots, out, pointer.base, (Deallocation){known.call, false});
}

uint32_t absint_freed_parameters(const FunctionAnalysis *fa) {
    uint32_t everywhere = UINT32_MAX, somewhere = 0;
    for (uint32_t block = 0; fa->slots.spare_records && block < fa->block_states.count; block++) {
        if (!fa->block_states.items[block].runs.count || absint_last(fa, block)->opcode != OP_RET)
            continue;
        for (uint32_t i = 0; i < fa->function->arguments.count && i < MOST_FREED_ARGUMENTS; i++) {
            Deallocation known = slots_deallocation(&fa->slots, fa->block_states.items[block].out,
                                                    parameter_at(fa->function, i));
            if (known.call.id)
                somewhere |= 1U << i;
            else if (!known.may_be_null)
                everywhere &= ~(1U << i);
        }
    }
    return everywhere & somewhere;
}
