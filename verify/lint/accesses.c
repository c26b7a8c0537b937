/* Whether a body keeps the promises of its memory attributes: mem-body-write, mem-body-read,
 * mem-param-write and mem-param-read. An access is reported only if every root that its pointer may
 * lead back to forbids it. */
#include "ir/analysis/pointers.h"
#include "ir/analysis/spread.h"
#include "verify/checks.h"
#include "verify/lint/promises.h"

/* What is spread holds one of the pointer's roots (a Value), and at these shifts a pair of ACCESS_*
 * bits. */
enum {
    ALLOWED = 32,      /* some root allows the access, or is unknown */
    NOT_BY_PARAM = 34, /* some root is no parameter whose own attribute forbids it */
};

typedef struct {
    Promises promises;
    bool *is_used; /* by instruction; found when first needed */
    Spread spread;
} Pass;

static bool leads_to_root(const Spread *spread, const Inst *inst, uint32_t operand) {
    return operand_leads_to_object(spread->m, inst, operand);
}

static uint64_t seed_root(const Spread *spread, Value value) {
    Value root = pointer_strip_constant(spread->m, value);
    Permission permission = promises_permission(spread->context, root);
    uint64_t allowed = permission.by_parameter & permission.by_effects;
    /* A root that allows everything is never named in a finding. */
    return (allowed == ACCESS_READWRITE ? 0 : root.id) | allowed << ALLOWED |
           (uint64_t)permission.by_parameter << NOT_BY_PARAM;
}

static uint64_t join_roots(uint64_t a, uint64_t b) {
    uint32_t root = (uint32_t)a ? (uint32_t)a : (uint32_t)b;
    return (a | b) >> ALLOWED << ALLOWED | root;
}

static bool is_used(Pass *pass, const Inst *load) {
    const Module *m = pass->spread.m;
    Span insts = pass->spread.function->insts;
    if (!pass->is_used) {
        pass->is_used = memory_zeroed(insts.count, sizeof(bool));
        FOR_SPAN (at, insts)
            FOR_SPAN (i, m->insts.items[at].operands)
                if (value_kind(m->operands.items[i]) == VALUE_INST &&
                    !opcode_is_record(m->insts.items[at].opcode))
                    pass->is_used[value_index(m->operands.items[i]) - insts.first] = true;
    }
    return pass->is_used[value_index(inst_value(m, load)) - insts.first];
}

static void check_access(Pass *pass, const Inst *inst, uint32_t operand, unsigned access) {
    const Module *m = pass->spread.m;
    uint64_t roots = spread_fact(&pass->spread, inst_operand(m, inst, operand));
    bool has_provenance =
        (inst->opcode == OP_LOAD || inst->opcode == OP_STORE) && operand + 1 < inst->operands.count;
    if (has_provenance)
        roots = join_roots(roots, spread_fact(&pass->spread, inst_operand(m, inst, operand + 1)));
    if (!roots || roots >> ALLOWED & access || inst_accesses_fixed_memory(m, inst) ||
        (inst->opcode == OP_LOAD && !is_used(pass, inst)))
        return;
    report_broken_promise(&pass->promises, inst, operand, access, (Value){(uint32_t)roots},
                          !(roots >> NOT_BY_PARAM & access));
}

static void check_transfer(Pass *pass, const Inst *call) {
    const Module *m = pass->spread.m;
    Transfer transfer = intrinsic_transfer(inst_intrinsic(m, call));
    if (!transfer || !inst_fits_intrinsic(pass->promises.v, call))
        return;
    Value length = inst_operand(m, call, TRANSFER_LENGTH);
    if (!constant_is_integer(m, length) || constant_is_zero(m, length))
        return;
    check_access(pass, call, TRANSFER_DESTINATION, ACCESS_WRITE);
    if (transfer != TRANSFER_FILL)
        check_access(pass, call, TRANSFER_SOURCE, ACCESS_READ);
}

static void check_accesses_of(Pass *pass, const Inst *inst) {
    if (opcode_is_call(inst->opcode)) {
        check_transfer(pass, inst);
        return;
    }
    Access access = inst_access(pass->spread.m, inst);
    if (access.access)
        check_access(pass, inst, access.address, access.access);
}

void check_body_effects(Verifier *v) {
    const Module *m = v->m;
    if (!function_promises_anything(m, v->function))
        return;
    Pass pass = {promises_start(v), .spread = {m, v->function, &pass.promises, leads_to_root,
                                               seed_root, join_roots, NULL}};
    spread_run(&pass.spread);
    for (uint32_t block = 0; block < v->function->blocks.count; block++)
        if (flow_is_reachable(&v->flow, block))
            FOR_SPAN (i, body_block(v, block)->insts)
                check_accesses_of(&pass, &m->insts.items[i]);
    free(pass.spread.facts);
    free(pass.is_used);
    promises_free(&pass.promises);
}
