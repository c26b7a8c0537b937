/* The prov-* rules: the ptr_provenance operand, where unknown_provenance and provenance paths may
 * flow, and how the full-restrict intrinsics refer to their declarations. See docs/provenance.md.
 */
#include "ir/analysis/pointers.h"
#include "ir/analysis/sparse_dataflow.h"
#include "verify/metadata/metadata.h"

/* Operands of the intrinsics. The callee is operand 0; the id and the scope come last. */
enum { TAGGED_POINTER = 1, TAGGED_DECLARATION, TAGGED_ADDRESS, TAGGED_ADDRESS_PROVENANCE };
enum { JOINED_POINTER = 1, JOINED_PROVENANCE };
enum { DECLARED_SLOT = 1 };
enum { SCOPE_FROM_END = 1, ID_FROM_END };

static bool intrinsic_joins(uint32_t row) {
    return row == INTRINSIC_EXPERIMENTAL_PTR_PROVENANCE || row == INTRINSIC_NOALIAS_ARG_GUARD;
}

/* The provenance is the operand after the address. */
static void check_same_object(Verifier *v, const Inst *inst, uint32_t address) {
    const Module *m = v->m;
    Value object = pointer_sole_object(m, inst_operand(m, inst, address));
    Value origin = pointer_sole_object(m, inst_operand(m, inst, address + 1));
    if (!object.id || !origin.id || object.id == origin.id)
        return;
    Diagnostic *diagnostic =
        report_operand(v, inst, address + 1, RULE_PROV_OBJECT_MISMATCH,
                       "the address points into %s, but its provenance is another object, %s",
                       show_value(v, object), show_value(v, origin));
    diagnostic_note(diagnostic, value_loc(m, origin), "%s is defined here", show_value(v, origin));
    diagnostic_help(diagnostic, "derive both from one object, or write unknown_provenance");
}

void check_provenance_operand(Verifier *v, const Inst *access, uint32_t address) {
    const Module *m = v->m;
    TypeId wanted = operand_type(m, access, address), found = operand_type(m, access, address + 1);
    if (found.id != wanted.id)
        report_operand(v, access, address + 1, RULE_PROV_TYPE,
                       "the provenance has type %s, expected %s like the address",
                       show_type(v, found), show_type(v, wanted));
    else
        check_same_object(v, access, address);
}

enum { HOLDS_UNKNOWN = 1, HOLDS_PATH = 2 };

static bool carries_unknown(const SparseDataflow *dataflow, const Inst *inst, uint32_t operand) {
    (void)dataflow;
    return operand_is_choice(inst, operand);
}

static bool carries_path(const SparseDataflow *dataflow, const Inst *inst, uint32_t operand) {
    return carries_unknown(dataflow, inst, operand) || inst->opcode == OP_BITCAST ||
           inst->opcode == OP_ADDRSPACECAST;
}

static uint64_t seed_flow(const SparseDataflow *dataflow, Value value) {
    if (constant_is(dataflow->m, value, CONST_UNKNOWN_PROVENANCE))
        return HOLDS_UNKNOWN;
    return value_intrinsic_call(dataflow->m, value, INTRINSIC_PROVENANCE_NOALIAS) ? HOLDS_PATH : 0;
}

/* Which of the two may end at this operand. */
static unsigned admitted_at(const Module *m, const Inst *inst, uint32_t operand) {
    if (inst->opcode == OP_LOAD || inst->opcode == OP_STORE)
        return operand == inst_access(m, inst).address + 1 ? HOLDS_UNKNOWN | HOLDS_PATH : 0;
    switch (inst_intrinsic(m, inst)) {
    case INTRINSIC_EXPERIMENTAL_PTR_PROVENANCE:
        return operand == JOINED_PROVENANCE ? HOLDS_UNKNOWN | HOLDS_PATH : 0;
    case INTRINSIC_NOALIAS_ARG_GUARD:
        return operand == JOINED_PROVENANCE ? HOLDS_PATH : 0;
    case INTRINSIC_PROVENANCE_NOALIAS:
        return operand == TAGGED_POINTER || operand == TAGGED_ADDRESS_PROVENANCE ? HOLDS_PATH : 0;
    default:
        return 0;
    }
}

static void report_escape(Verifier *v, const Inst *inst, uint32_t operand, unsigned kind) {
    bool is_unknown = kind == HOLDS_UNKNOWN;
    Diagnostic *diagnostic = report_operand(
        v, inst, operand, is_unknown ? RULE_PROV_UNKNOWN_ESCAPE : RULE_PROV_PATH_ESCAPE,
        "%s reaches this %s as an ordinary value",
        is_unknown ? "unknown_provenance" : "the result of llvm.provenance.noalias",
        show_opcode(inst));
    diagnostic_help(diagnostic,
                    "it belongs in a ptr_provenance operand, or as the second argument of "
                    "llvm.experimental.ptr.provenance");
}

static void check_flow(Verifier *v, unsigned kind) {
    const Module *m = v->m;
    SparseDataflow dataflow = {.m = m,
                               .function = v->function,
                               .passes = kind == HOLDS_UNKNOWN ? carries_unknown : carries_path,
                               .seed = seed_flow,
                               .join = dataflow_union};
    dataflow_run(&dataflow);
    FOR_SPAN (at, v->function->insts) {
        const Inst *inst = &m->insts.items[at];
        for (uint32_t i = 0; i < inst->operands.count && !opcode_is_record(inst->opcode); i++) {
            bool arrives = dataflow_value(&dataflow, inst_operand(m, inst, i)) & kind;
            if (arrives && !(admitted_at(m, inst, i) & kind) &&
                !dataflow.passes(&dataflow, inst, i))
                report_escape(v, inst, i, kind);
        }
    }
    free(dataflow.values);
}

/* What reaches a `decl` argument: one declaration (its index), another with a different id or scope
 * (the same, shifted), and whether anything else does. */
#define OTHER_LEAF ((uint64_t)1 << 63)
enum { SECOND_SHIFT = 32 };

typedef struct {
    Verifier *v;
    Map first_alike; /* by id and scope: the first declaration with them */
    SparseDataflow dataflow;
} Declarations;

static Value from_end(const Module *m, const Inst *call, uint32_t back) {
    return call_argument(m, call, inst_call(m, call)->argument_count - back);
}

static Value scope_of(const Module *m, const Inst *call) {
    return md_unwrap(m, from_end(m, call, SCOPE_FROM_END));
}

static uint64_t identity_of(const Module *m, const Inst *call) {
    return (uint64_t)from_end(m, call, ID_FROM_END).id << SECOND_SHIFT | scope_of(m, call).id;
}

static const Inst *as_declaration(const Verifier *v, Value value) {
    const Inst *call = value_intrinsic_call(v->m, value, INTRINSIC_NOALIAS_DECL);
    return call && inst_fits_intrinsic(v, call) ? call : NULL;
}

static bool carries_declaration(const SparseDataflow *dataflow, const Inst *inst,
                                uint32_t operand) {
    (void)dataflow;
    return inst->opcode == OP_PHI && operand_is_choice(inst, operand);
}

static uint64_t seed_declaration(const SparseDataflow *dataflow, Value value) {
    const Declarations *all = dataflow->context;
    const Module *m = dataflow->m;
    if (as_declaration(all->v, value))
        return map_get(&all->first_alike, identity_of(m, value_inst(m, value)));
    bool is_admitted = constant_is_zero(m, value) || constant_is_undefined(m, value) ||
                       value_is_broken(m, value) ||
                       value_intrinsic_call(m, value, INTRINSIC_NOALIAS_DECL);
    return is_admitted ? 0 : OTHER_LEAF;
}

static uint32_t second_declaration(uint64_t av) {
    return (uint32_t)((av & ~OTHER_LEAF) >> SECOND_SHIFT);
}

static uint64_t join_declarations(uint64_t a, uint64_t b) {
    uint32_t first_of_b = (uint32_t)b;
    uint32_t first = (uint32_t)a ? (uint32_t)a : first_of_b;
    uint32_t second = second_declaration(a);
    if (!second)
        second = first_of_b && first_of_b != first ? first_of_b : second_declaration(b);
    return ((a | b) & OTHER_LEAF) | (uint64_t)second << SECOND_SHIFT | first;
}

/* Returns a declaration that reaches the call, or NULL. */
static const Inst *check_declaration_reference(const Declarations *all, const Inst *call) {
    Verifier *v = all->v;
    const Module *m = v->m;
    Value decl = inst_operand(m, call, TAGGED_DECLARATION);
    uint64_t av = dataflow_value(&all->dataflow, decl);
    bool is_phi = value_is_inst(m, decl, OP_PHI),
         takes_phi = inst_intrinsic(m, call) == INTRINSIC_PROVENANCE_NOALIAS;
    if (av & OTHER_LEAF || (is_phi && (!takes_phi || !av))) {
        report_operand(v, call, TAGGED_DECLARATION, RULE_PROV_DECL_REF,
                       "the declaration is %s, expected null or a call of llvm.noalias.decl%s",
                       show_value(v, decl), takes_phi ? ", directly or through phis" : "");
        return NULL;
    }
    for (uint64_t rest = av; rest; rest >>= SECOND_SHIFT) {
        const Inst *declaration = &m->insts.items[(uint32_t)rest];
        if (identity_of(m, declaration) == identity_of(m, call))
            continue;
        diagnostic_note(
            report_inst(v, call, RULE_PROV_DECL_MISMATCH,
                        "this call has another %s than its llvm.noalias.decl",
                        scope_of(m, declaration).id == scope_of(m, call).id ? "id" : "scope"),
            declaration->loc, "it is declared like this");
        break;
    }
    return av ? &m->insts.items[(uint32_t)av] : NULL;
}

static void check_tagging(const Declarations *all, const Inst *call) {
    Verifier *v = all->v;
    const Module *m = v->m;
    const Inst *declaration = check_declaration_reference(all, call);
    if (scope_of(m, call).id != global_attachment(m, v->function, ATTACH_NOALIAS).id)
        return;
    if (constant_is_zero(m, inst_operand(m, call, TAGGED_ADDRESS)))
        report_operand(v, call, TAGGED_ADDRESS, RULE_PROV_OUTER_SCOPE_ADDR,
                       "the address is null, but a restrict pointer of the function's unknown "
                       "scope is identified by its address");
    if (declaration)
        report_operand(v, call, TAGGED_DECLARATION, RULE_PROV_OUTER_SCOPE_DECL,
                       "this restrict pointer has the function's unknown scope, and so should have "
                       "no declaration here");
}

/* The stock rules for a scope say whether it is well formed; their diagnostics are not kept. */
static bool is_single_scope(Verifier *v, const Node *list) {
    if (!list || node_size(list) != 1)
        return false;
    Diagnostics kept = v->diagnostics;
    v->diagnostics = (Diagnostics){0};
    check_scope_list(v, list);
    bool is_well_formed = !v->diagnostics.list.count;
    diagnostics_free(&v->diagnostics);
    v->diagnostics = kept;
    return is_well_formed;
}

static void check_single_scope(Verifier *v, Value value, Loc loc) {
    if (!is_single_scope(v, md_node(v->m, value)) && !value_is_broken(v->m, value))
        diagnostic_help(report(v, loc, RULE_PROV_SCOPE_LIST,
                               "%s is not a list of exactly one alias scope", show_value(v, value)),
                        "write !{!S}, with !S = distinct !{!S, !DOMAIN}");
}

static void check_restrict_call(const Declarations *all, const Inst *call, uint32_t row) {
    Verifier *v = all->v;
    const Module *m = v->m;
    uint32_t count = inst_call(m, call)->argument_count;
    if (intrinsic_joins(row)) {
        check_same_object(v, call, JOINED_POINTER);
        return;
    }
    check_single_scope(v, scope_of(m, call), inst_operand_loc(m, call, count));
    if (row == INTRINSIC_NOALIAS_COPY_GUARD) {
        const Inst *declaration = as_declaration(v, inst_operand(m, call, TAGGED_DECLARATION));
        if (declaration && scope_of(m, declaration).id != scope_of(m, call).id)
            diagnostic_note(
                report_operand(v, call, count, RULE_PROV_GUARD_DECL,
                               "this guard has another scope than its llvm.noalias.decl"),
                declaration->loc, "the declaration is here");
        return;
    }
    if (!constant_is_integer(m, from_end(m, call, ID_FROM_END)))
        report_operand(v, call, count - 1, RULE_PROV_ID_CONST,
                       "the id is %s, but alias analysis needs a literal",
                       show_value(v, from_end(m, call, ID_FROM_END)));
    if (row != INTRINSIC_NOALIAS_DECL) {
        check_tagging(all, call);
        return;
    }
    Value slot = inst_operand(m, call, DECLARED_SLOT);
    if (!constant_is_zero(m, slot) && !value_is_inst(m, slot, OP_ALLOCA))
        report_operand(v, call, DECLARED_SLOT, RULE_PROV_DECL_SLOT,
                       "the slot is %s, expected null or an alloca itself", show_value(v, slot));
}

static void check_restrict_calls(Verifier *v) {
    const Module *m = v->m;
    Declarations all = {.v = v,
                        .dataflow = {m, v->function, &all, carries_declaration, seed_declaration,
                                     join_declarations, NULL}};
    FOR_SPAN (i, v->function->insts)
        if (as_declaration(v, value_make(VALUE_INST, i))) {
            uint32_t *first = map_at(&all.first_alike, identity_of(m, &m->insts.items[i]));
            *first = *first ? *first : i;
        }
    dataflow_run(&all.dataflow);
    FOR_SPAN (i, v->function->insts) {
        const Inst *call = &m->insts.items[i];
        if (intrinsic_is_provenance(inst_intrinsic(m, call)) && inst_fits_intrinsic(v, call))
            check_restrict_call(&all, call, inst_intrinsic(m, call));
    }
    free(all.dataflow.values);
    map_free(&all.first_alike);
}

void check_provenance(Verifier *v) {
    const Module *m = v->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        v->function = value_global(m, m->global_order.items[i]);
        const Attachment *outer = attachment_find(m, v->function->attachments, ATTACH_NOALIAS);
        if (outer && v->function->blocks.count &&
            module_supports(m, feature_releases(FEATURE_PTR_PROVENANCE)))
            check_single_scope(v, outer->node, outer->loc);
        if (!v->function->blocks.count || !v->module_info->has_provenance)
            continue;
        check_flow(v, HOLDS_UNKNOWN);
        check_flow(v, HOLDS_PATH);
        check_restrict_calls(v);
    }
}
