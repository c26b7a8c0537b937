/* Whether a body keeps the promises of its memory attributes: mem-body-write, mem-body-read,
 * mem-param-write and mem-param-read. An access is reported only if every root that its pointer may
 * lead back to forbids it. */
#include "ir/analysis/pointers.h"
#include "ir/analysis/sparse_dataflow.h"
#include "ir/uses.h"
#include "verify/checks.h"
#include "verify/lint/declared_effects.h"

/* A lattice value holds one of the pointer's roots (a Value), and at these shifts a pair of
 * ACCESS_* bits. */
enum {
    ALLOWED = 32,      /* some root allows the access, or is unknown */
    NOT_BY_PARAM = 34, /* some root is no parameter whose own attribute forbids it */
};

typedef struct {
    DeclaredEffects declared;
    uint32_t *use_counts; /* by instruction; found when first needed */
    SparseDataflow dataflow;
} BodyEffects;

static bool leads_to_root(const SparseDataflow *dataflow, const Inst *inst, uint32_t operand) {
    return operand_leads_to_object(dataflow->m, inst, operand);
}

static uint64_t seed_root(const SparseDataflow *dataflow, Value value) {
    Value root = pointer_strip_constant(dataflow->m, value);
    AllowedAccess allowed = declared_effects_allow(dataflow->context, root);
    uint64_t permitted = allowed.by_parameter & allowed.by_effects;
    /* A root that allows everything is never named in a diagnostic. */
    return (permitted == ACCESS_READWRITE ? 0 : root.id) | permitted << ALLOWED |
           (uint64_t)allowed.by_parameter << NOT_BY_PARAM;
}

static uint64_t join_roots(uint64_t a, uint64_t b) {
    uint32_t root = (uint32_t)a ? (uint32_t)a : (uint32_t)b;
    return (a | b) >> ALLOWED << ALLOWED | root;
}

static bool is_used(BodyEffects *pass, const Inst *load) {
    const Module *m = pass->dataflow.m;
    Span insts = pass->dataflow.function->insts;
    if (!pass->use_counts)
        pass->use_counts = count_uses_of_insts(m, insts);
    return pass->use_counts[value_index(inst_value(m, load)) - insts.first];
}

static void check_access(BodyEffects *pass, const Inst *inst, uint32_t operand, unsigned access) {
    const Module *m = pass->dataflow.m;
    uint64_t roots = dataflow_value(&pass->dataflow, inst_operand(m, inst, operand));
    bool has_provenance =
        (inst->opcode == OP_LOAD || inst->opcode == OP_STORE) && operand + 1 < inst->operands.count;
    if (has_provenance)
        roots =
            join_roots(roots, dataflow_value(&pass->dataflow, inst_operand(m, inst, operand + 1)));
    if (!roots || roots >> ALLOWED & access || inst_accesses_fixed_memory(m, inst) ||
        (inst->opcode == OP_LOAD && !is_used(pass, inst)))
        return;
    report_forbidden_access(&pass->declared, inst, operand, access, (Value){(uint32_t)roots},
                            !(roots >> NOT_BY_PARAM & access));
}

static void check_transfer(BodyEffects *pass, const Inst *call) {
    const Module *m = pass->dataflow.m;
    Transfer transfer = intrinsic_transfer(inst_intrinsic(m, call));
    if (!transfer || !inst_fits_intrinsic(pass->declared.v, call))
        return;
    Value length = inst_operand(m, call, TRANSFER_LENGTH);
    if (!constant_is_integer(m, length) || constant_is_zero(m, length))
        return;
    check_access(pass, call, TRANSFER_DESTINATION, ACCESS_WRITE);
    if (transfer != TRANSFER_FILL)
        check_access(pass, call, TRANSFER_SOURCE, ACCESS_READ);
}

static void check_accesses_of(BodyEffects *pass, const Inst *inst) {
    if (opcode_is_call(inst->opcode)) {
        check_transfer(pass, inst);
        return;
    }
    Access access = inst_access(pass->dataflow.m, inst);
    if (access.access)
        check_access(pass, inst, access.address, access.access);
}

void check_body_effects(Verifier *v) {
    const Module *m = v->m;
    if (!function_restricts_memory(m, v->function))
        return;
    BodyEffects pass = {
        declared_effects_start(v),
        .dataflow = {m, v->function, &pass.declared, leads_to_root, seed_root, join_roots, NULL}};
    dataflow_run(&pass.dataflow);
    for (uint32_t block = 0; block < v->function->blocks.count; block++)
        if (cfg_is_reachable(&v->cfg, block))
            FOR_SPAN (i, body_block(v, block)->insts)
                check_accesses_of(&pass, &m->insts.items[i]);
    free(pass.dataflow.values);
    free(pass.use_counts);
    declared_effects_free(&pass.declared);
}
