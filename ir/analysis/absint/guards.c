/* Finds the instructions that a correct program may never reach, although the analysis could not
 * prove it. A guard whose outcome depends on the program's input does not count: some input passes
 * it. What counts is a guard that the program itself decides, by means that the analysis does not
 * follow, such as the contents of the heap or the address of an object.
 *
 * Nothing here runs until a rule is about to report, so a clean function pays nothing. */
#include "ir/analysis/absint/absint.h"

#include "ir/analysis/parameters.h"
#include "ir/analysis/pointers.h"
#include "ir/intrinsics/intrinsic.h"

/* What a value depends on. It has none of these if the analysis knows it. */
enum {
    ON_INPUT = 1 << 0,
    ON_UNTRACKED = 1 << 1,  /* without ON_INPUT: the program decides it, but the analysis cannot */
    ON_HEAP_BLOCK = 1 << 2, /* it points into a block that this function has allocated */
    ON_MEMORY = 1 << 3,     /* it may be a length that is kept in memory */
    ON_ADDRESS = 1 << 4,    /* an unknown callee has computed it from the address of an object */
    /* If it is true, or if it is false, some unknown number is at least a constant. */
    BOUND_IF_TRUE = 1 << 5,
    BOUND_IF_FALSE = 1 << 6,
    BOUND_EITHER_WAY = BOUND_IF_TRUE | BOUND_IF_FALSE,
};

static uint32_t index_of(const FunctionAnalysis *fa, Value inst) {
    return value_index(inst) - fa->function->insts.first;
}

static unsigned dependence_of_alternative(const FunctionAnalysis *fa, AbstractValue av) {
    if (av.kind == AV_UNWRITTEN)
        return ON_INPUT;
    if (av.kind != AV_BASED && av.kind != AV_EXTENDED)
        return 0;
    unsigned of_offset = av_is_exact(av) ? 0 : ON_INPUT;
    if (value_kind(av.base) == VALUE_INST)
        return of_offset | fa->guards.items[index_of(fa, av.base)].dependence;
    if (value_kind(av.base) != VALUE_ARGUMENT)
        return of_offset;
    uint32_t index = parameter_index(fa->function, av.base);
    bool is_untracked = index < AV_BITS && fa->untracked_parameters >> index & 1;
    return of_offset | (is_untracked ? ON_UNTRACKED : ON_INPUT);
}

static unsigned dependence_of(const FunctionAnalysis *fa, const Inst *inst, uint32_t operand) {
    Alternatives choices = absint_alternatives(fa, absint_operand(fa, inst, operand));
    unsigned dependence = 0;
    for (uint32_t i = 0; i < choices.count; i++)
        dependence |= dependence_of_alternative(fa, choices.items[i]);
    return dependence;
}

/* For a result that follows from the operands alone. */
static unsigned dependence_of_operands(const FunctionAnalysis *fa, const Inst *inst) {
    unsigned dependence = ON_UNTRACKED;
    for (uint32_t i = 0; i < inst->operands.count; i++)
        dependence |= dependence_of(fa, inst, i);
    return dependence & BOUND_EITHER_WAY ? dependence | BOUND_EITHER_WAY : dependence;
}

static unsigned dependence_of_load(const FunctionAnalysis *fa, const Inst *load, uint32_t address) {
    const Module *m = fa->m;
    AbstractValue pointer = absint_alternatives(fa, absint_operand(fa, load, address)).items[0];
    const Inst *base = pointer.kind == AV_BASED ? value_inst(m, pointer.base) : NULL;
    if (load->flags & FLAG_VOLATILE ||
        (base && base->opcode == OP_ALLOCA && !type_is_aggregate(m, base->element_type)))
        return ON_INPUT;
    unsigned dependence = dependence_of(fa, load, address);
    bool is_untracked = !(dependence & ON_INPUT) && (dependence & (ON_HEAP_BLOCK | ON_UNTRACKED) ||
                                                     program_constant(fa->program, pointer.base));
    return ON_MEMORY | (is_untracked ? ON_UNTRACKED : ON_INPUT);
}

static unsigned dependence_of_comparison(const FunctionAnalysis *fa, const Inst *icmp) {
    unsigned predicate = icmp->detail, dependence = dependence_of_operands(fa, icmp);
    bool is_greater = predicate == ICMP_UGT || predicate == ICMP_UGE || predicate == ICMP_SGT ||
                      predicate == ICMP_SGE;
    for (uint32_t side = 0; side < 2; side++) {
        AbstractValue known = absint_operand(fa, icmp, side);
        unsigned other = dependence_of(fa, icmp, !side);
        if (known.kind == AV_NULL && other & ON_HEAP_BLOCK)
            return ON_INPUT; /* whether an allocation fails */
        if (known.kind == AV_INTEGER && known.number > 0 && predicate != ICMP_EQ &&
            predicate != ICMP_NE)
            dependence |= is_greater == (side == 1) ? BOUND_IF_TRUE : BOUND_IF_FALSE;
    }
    return dependence & ~(unsigned)ON_HEAP_BLOCK;
}

static bool allocates(const Module *m, const Inst *call, Callee callee) {
    return library_is(callee.library, LIBRARY_ALLOCATE) ||
           library_is(callee.library, LIBRARY_REALLOCATE) ||
           attr_set_has(m, attr_list_get(m, inst_call(m, call)->attrs)->result, ATTR_NOALIAS) ||
           (callee.function &&
            attr_set_has(m, attr_list_get(m, callee.function->attrs)->result, ATTR_NOALIAS));
}

static unsigned dependence_of_call(const FunctionAnalysis *fa, const Inst *call) {
    const Module *m = fa->m;
    Callee callee = absint_callee(fa, call);
    if (allocates(m, call, callee))
        return ON_HEAP_BLOCK;
    Text name = text_of(callee.library ? callee.library->name : "str");
    bool is_pure = inst_call(m, call)->argument_count &&
                   !(inst_state(fa, call)->flags & INST_MAY_WRITE) &&
                   (text_starts_with(name, "str") || text_starts_with(name, "mem") ||
                    text_ends_with(name, "abs"));
    unsigned dependence = is_pure ? dependence_of_operands(fa, call) : ON_INPUT;
    for (uint32_t i = 1; i <= inst_call(m, call)->argument_count; i++) {
        if (!type_is_pointer(m, operand_type(m, call, i)))
            continue;
        if (is_pure)
            dependence |= ON_MEMORY;
        else if (!callee.library && !callee.summary && !(dependence_of(fa, call, i) & ON_INPUT))
            dependence |= ON_ADDRESS;
    }
    return dependence & ~(unsigned)ON_HEAP_BLOCK;
}

static unsigned find_dependence(const FunctionAnalysis *fa, const Inst *inst) {
    Access access = inst_access(fa->m, inst);
    if (access.access)
        return dependence_of_load(fa, inst, access.address);
    switch (inst->opcode) {
    case OP_ALLOCA:
        return 0;
    case OP_ICMP:
        return dependence_of_comparison(fa, inst);
    case OP_LANDINGPAD:
    case OP_VA_ARG:
    case OP_BROKEN:
        return ON_INPUT;
    default:
        return opcode_is_call(inst->opcode) ? dependence_of_call(fa, inst)
                                            : dependence_of_operands(fa, inst);
    }
}

static unsigned guards_of_edge(const FunctionAnalysis *fa, uint32_t from, uint32_t to) {
    const Inst *branch = absint_last(fa, from);
    bool leaves_loop = fa->order.of.items[from].may_repeat && !fa->order.of.items[to].may_repeat;
    if (leaves_loop || fa->cfg.blocks.items[from].successors.count < 2 ||
        fa->block_states.items[from].successor != ANY_BLOCK ||
        (branch->opcode != OP_BR && branch->opcode != OP_SWITCH))
        return 0;
    unsigned dependence = dependence_of(fa, branch, 0);
    bool is_true =
        branch->opcode == OP_BR && cfg_target(&fa->cfg, fa->m, branch->operands.first + 1) == to;
    bool is_lower_bound = dependence & (is_true ? BOUND_IF_TRUE : BOUND_IF_FALSE);
    return ((dependence & (ON_INPUT | ON_UNTRACKED)) == ON_UNTRACKED ? GUARD_UNTRACKED : 0) |
           (dependence & ON_ADDRESS ? GUARD_ADDRESS_TEST : 0) |
           (is_lower_bound ? GUARD_LOWER_BOUND : 0) |
           (is_lower_bound && dependence & ON_MEMORY ? GUARD_BOUNDS_CHECK : 0);
}

/* Whether a block has the shape of `if (failed) panic();` for an external `panic`, which front ends
 * often do not mark as noreturn. */
static bool is_failure_handler(const FunctionAnalysis *fa, uint32_t block, uint32_t branch) {
    const CfgBlock *own = &fa->cfg.blocks.items[block];
    const Inst *last = absint_last(fa, block);
    if (own->predecessors.count != 1 || own->successors.count != 1 || own->dominator != branch ||
        fa->block_states.items[block].runs.count < 2)
        return false;
    return last[-1].opcode == OP_CALL && inst_state(fa, last - 1)->flags & INST_MAY_STOP &&
           !absint_callee(fa, last - 1).summary;
}

static unsigned guards_at_end(const FunctionAnalysis *fa, uint32_t block) {
    if (!fa->block_states.items[block].runs.count)
        return 0;
    return fa->guards.items[index_of(fa, inst_value(fa->m, absint_last(fa, block)))].after;
}

/* A block has the guards of its dominator, and those that all its forward edges have. */
static unsigned guards_on_entry(const FunctionAnalysis *fa, uint32_t block,
                                const Map *contradicted) {
    const CfgBlock *own = &fa->cfg.blocks.items[block];
    uint32_t edges = 0, handlers = 0, above = own->dominator, last_from = 0;
    unsigned shared = UINT_MAX;
    FOR_SPAN (i, own->predecessors) {
        uint32_t from = fa->cfg.edges.items[i];
        if (!absint_edge_runs(fa, from, block) ||
            fa->order.of.items[from].position >= fa->order.of.items[block].position)
            continue;
        if (is_failure_handler(fa, from, above)) {
            handlers++;
            continue;
        }
        edges++;
        last_from = from;
        bool is_ruled_out = map_get(contradicted, edge_key(from, block)) ||
                            guards_at_end(fa, from) & GUARD_CONTRADICTED;
        shared &= guards_of_edge(fa, from, block) |
                  (is_ruled_out ? GUARD_UNTRACKED | GUARD_CONTRADICTED : 0);
    }
    if (!edges)
        return block ? guards_at_end(fa, above) | (handlers == 1 ? GUARD_UNTRACKED : 0) : 0;
    return shared | guards_at_end(fa, edges == 1 && !handlers ? last_from : above);
}

/* Whether the callee is an assertion that these arguments fail, or may fail in an untracked way. */
static bool fails_assertion(FunctionAnalysis *fa, const Inst *call) {
    uint64_t untracked = 0;
    bool knows_any = inst_state(fa, call)->flags & INST_MAY_HALT;
    for (uint32_t i = 0; i < inst_call(fa->m, call)->argument_count && i < AV_BITS; i++) {
        bool is_known = !(dependence_of(fa, call, i + 1) & ON_INPUT);
        untracked |= (uint64_t)is_known << i;
        knows_any |= is_known;
    }
    FunctionAnalysis *callee = knows_any ? absint_run_callee(fa, call) : NULL;
    if (!callee)
        return false;
    callee->untracked_parameters = untracked;
    uint32_t returns = 0;
    unsigned guards = GUARD_UNTRACKED;
    for (uint32_t block = 0; block < callee->block_states.count; block++) {
        if (!callee->block_states.items[block].runs.count ||
            absint_last(callee, block)->opcode != OP_RET)
            continue;
        returns++;
        guards &= absint_guards(callee, absint_last(callee, block));
    }
    return guards && returns <= 1;
}

/* Only its name tells whether an external function is a run-time check. */
static bool is_external_check(const FunctionAnalysis *fa, const Inst *call,
                              const Global *function) {
    Text name = name_text(fa->m, function->name);
    bool is_guard = function->intrinsic.id == INTRINSIC_EXPERIMENTAL_GUARD;
    if (!global_is_declaration(function) ||
        !(is_guard || text_contains(name, "heck") || text_contains(name, "ssert")))
        return false;
    for (uint32_t i = 1; i <= inst_call(fa->m, call)->argument_count; i++)
        if (!(dependence_of(fa, call, i) & ON_INPUT))
            return true;
    return false;
}

/* The guards that an instruction which may stop puts on what follows it. */
static unsigned guards_of_stop(FunctionAnalysis *fa, const Inst *inst) {
    const Module *m = fa->m;
    if (!opcode_is_call(inst->opcode)) {
        Access access = inst_access(m, inst);
        if (!access.access)
            return 0;
        AbstractValue address = absint_operand(fa, inst, access.address);
        bool is_write = access.access == ACCESS_WRITE;
        /* A volatile access of null, or a write to a fixed address, may be meant to stop the
         * program. */
        return av_is_literal(address) || (is_write && address.kind == AV_UNKNOWN) ? GUARD_UNTRACKED
                                                                                  : 0;
    }
    if (constant_is(m, inst_operand(m, inst, 0), CONST_INLINE_ASM))
        return GUARD_MAY_HALT;
    const Global *function = call_target(m, inst);
    const LibraryFunction *named = function ? program_global(fa->program, function)->library : NULL;
    if (library_is(named, LIBRARY_EXIT) || library_is(named, LIBRARY_THROW))
        return GUARD_UNTRACKED; /* it is called as nobuiltin, say */
    return (function && is_external_check(fa, inst, function)) || fails_assertion(fa, inst)
               ? GUARD_UNTRACKED
               : 0;
}

static void find_guards(FunctionAnalysis *fa) {
    vector_extend(&fa->guards, fa->function->insts.count);
    /* What a phi takes along a back edge is not known yet. */
    for (uint32_t i = 0; i < fa->guards.count; i++)
        fa->guards.items[i].dependence = ON_INPUT;
    cfg_build(&fa->cfg, fa->m, fa->function);
    Map contradicted = absint_contradicted_edges(fa);
    for (uint32_t at = 0; at < fa->order.blocks.count; at++) {
        uint32_t block = fa->order.blocks.items[at];
        unsigned guards = guards_on_entry(fa, block, &contradicted);
        FOR_SPAN (i, fa->block_states.items[block].runs) {
            const Inst *inst = &fa->m->insts.items[i];
            InstGuards *own = &fa->guards.items[i - fa->function->insts.first];
            own->before = (uint8_t)guards;
            if (inst_state(fa, inst)->av.base.id == inst_value(fa->m, inst).id)
                own->dependence = (uint8_t)find_dependence(fa, inst);
            if (inst_state(fa, inst)->flags & INST_MAY_STOP && !(guards & GUARD_UNTRACKED))
                guards |= guards_of_stop(fa, inst);
            if (inst_state(fa, inst)->flags & INST_MAY_HALT)
                guards |= GUARD_MAY_HALT;
            own->after = (uint8_t)guards;
        }
    }
    map_free(&contradicted);
}

unsigned absint_guards(FunctionAnalysis *fa, const Inst *inst) {
    if (!fa->guards.count)
        find_guards(fa);
    return fa->guards.items[index_of(fa, inst_value(fa->m, inst))].before;
}
