/* The prov-* rules: the ptr_provenance operand, where unknown_provenance and provenance paths may
 * flow, and how the full-restrict intrinsics refer to their declarations. See docs/provenance.md.
 */
#include "verify/lint/spread.h"
#include "verify/metadata/metadata.h"

static bool returns_first_argument(uint32_t row) {
    return intrinsic_is_provenance(row) && row != INTRINSIC_NOALIAS_DECL;
}

/* The alloca or variable that a pointer plainly points into, or none. */
static Value plain_object(const Module *m, Value pointer) {
    enum { MOST_STEPS = 64 }; /* so that the work stays linear */
    for (unsigned step = 0; step < MOST_STEPS; step++) {
        Computation step_back = value_computation(m, pointer);
        const Inst *inst = value_inst(m, pointer);
        if (opcode_keeps_object(step_back.opcode))
            pointer = step_back.operands[0];
        else if (inst && returns_first_argument(inst_intrinsic(m, inst)) &&
                 inst_call(m, inst)->argument_count)
            pointer = call_argument(m, inst, 0);
        else
            break;
    }
    return value_is_inst(m, pointer, OP_ALLOCA) ||
                   (value_global(m, pointer) && value_global(m, pointer)->kind == GLOBAL_VARIABLE)
               ? pointer
               : NO_VALUE;
}

void check_provenance_operand(Verifier *v, const Inst *access, uint32_t address) {
    const Module *m = v->m;
    TypeId wanted = operand_type(m, access, address), found = operand_type(m, access, address + 1);
    Value object = plain_object(m, inst_operand(m, access, address)),
          origin = plain_object(m, inst_operand(m, access, address + 1));
    if (found.id != wanted.id)
        report_operand(v, access, address + 1, RULE_PROV_TYPE,
                       "the provenance has type %s, expected %s like the address",
                       show_type(v, found), show_type(v, wanted));
    else if (object.id && origin.id && object.id != origin.id)
        report_operand(v, access, address + 1, RULE_PROV_OBJECT_MISMATCH,
                       "the address points into %s, but its provenance is another object, %s",
                       show_value(v, object), show_value(v, origin));
}

enum { HOLDS_UNKNOWN = 1, HOLDS_PATH = 2 };

static bool carries_unknown(const Spread *spread, const Inst *inst, uint32_t operand) {
    (void)spread;
    return operand_is_choice(inst, operand);
}

static bool carries_path(const Spread *spread, const Inst *inst, uint32_t operand) {
    return carries_unknown(spread, inst, operand) || inst->opcode == OP_BITCAST ||
           inst->opcode == OP_ADDRSPACECAST;
}

static uint64_t seed_flow(const Spread *spread, Value value) {
    return constant_is(spread->m, value, CONST_UNKNOWN_PROVENANCE)                ? HOLDS_UNKNOWN
           : value_intrinsic_call(spread->m, value, INTRINSIC_PROVENANCE_NOALIAS) ? HOLDS_PATH
                                                                                  : 0;
}

/* Which of the two may end at this operand. */
static unsigned admitted_at(const Module *m, const Inst *inst, uint32_t operand) {
    uint32_t row = inst_intrinsic(m, inst);
    if ((inst->opcode == OP_LOAD && operand == 1) ||
        ((inst->opcode == OP_STORE || row == INTRINSIC_EXPERIMENTAL_PTR_PROVENANCE) &&
         operand == 2))
        return HOLDS_UNKNOWN | HOLDS_PATH;
    return (row == INTRINSIC_NOALIAS_ARG_GUARD && operand == 2) ||
                   (row == INTRINSIC_PROVENANCE_NOALIAS && (operand == 1 || operand == 4))
               ? HOLDS_PATH
               : 0;
}

static void check_flow(Verifier *v, unsigned kind) {
    const Module *m = v->m;
    Spread spread = {
        m,         v->function,  NULL, kind == HOLDS_UNKNOWN ? carries_unknown : carries_path,
        seed_flow, spread_union, NULL};
    spread_run(&spread);
    FOR_SPAN (at, v->function->insts) {
        const Inst *inst = &m->insts.items[at];
        for (uint32_t i = 0; i < inst->operands.count && !opcode_is_record(inst->opcode); i++) {
            if (!(spread_fact(&spread, inst_operand(m, inst, i)) & kind &
                  ~admitted_at(m, inst, i)) ||
                spread.passes(&spread, inst, i))
                continue;
            diagnostic_help(report_operand(v, inst, i,
                                           kind == HOLDS_UNKNOWN ? RULE_PROV_UNKNOWN_ESCAPE
                                                                 : RULE_PROV_PATH_ESCAPE,
                                           "%s reaches this %s as an ordinary value",
                                           kind == HOLDS_UNKNOWN
                                               ? "unknown_provenance"
                                               : "the result of llvm.provenance.noalias",
                                           show_opcode(inst)),
                            "it belongs in a ptr_provenance operand, or as the second argument of "
                            "llvm.experimental.ptr.provenance");
        }
    }
    free(spread.facts);
}

/* What reaches a `decl` argument: one declaration (its index), another with a different id or scope
 * (the same, shifted), and whether anything else does. */
#define OTHER_LEAF ((uint64_t)1 << 63)
enum { SECOND_SHIFT = 32 };

typedef struct {
    Verifier *v;
    Map first_alike; /* by id and scope: the first declaration with them */
    Spread spread;
} Declarations;

static Value from_end(const Module *m, const Inst *call, uint32_t back) {
    return call_argument(m, call, inst_call(m, call)->argument_count - back);
}

static Value scope_of(const Module *m, const Inst *call) {
    return md_unwrap(m, from_end(m, call, 1));
}

static uint64_t identity_of(const Module *m, const Inst *call) {
    return (uint64_t)from_end(m, call, 2).id << 32 | scope_of(m, call).id;
}

static const Inst *as_declaration(const Verifier *v, Value value) {
    const Inst *call = value_intrinsic_call(v->m, value, INTRINSIC_NOALIAS_DECL);
    return call && inst_fits_intrinsic(v, call) ? call : NULL;
}

static bool carries_declaration(const Spread *spread, const Inst *inst, uint32_t operand) {
    (void)spread;
    return inst->opcode == OP_PHI && operand % 2 == 0;
}

static uint64_t seed_declaration(const Spread *spread, Value value) {
    const Declarations *all = spread->context;
    const Module *m = spread->m;
    if (as_declaration(all->v, value))
        return map_get(&all->first_alike, identity_of(m, value_inst(m, value)));
    return constant_is_zero(m, value) || constant_is_undefined(m, value) ||
                   value_is_broken(m, value) ||
                   value_intrinsic_call(m, value, INTRINSIC_NOALIAS_DECL)
               ? 0
               : OTHER_LEAF;
}

static uint64_t join_declarations(uint64_t a, uint64_t b) {
    uint32_t first = (uint32_t)a ? (uint32_t)a : (uint32_t)b,
             second = (uint32_t)((a & ~OTHER_LEAF) >> SECOND_SHIFT);
    if (!second)
        second = (uint32_t)b && (uint32_t)b != first
                     ? (uint32_t)b
                     : (uint32_t)((b & ~OTHER_LEAF) >> SECOND_SHIFT);
    return ((a | b) & OTHER_LEAF) | (uint64_t)second << SECOND_SHIFT | first;
}

/* Returns a declaration that reaches the call, or NULL. */
static const Inst *check_declaration_reference(const Declarations *all, const Inst *call) {
    Verifier *v = all->v;
    const Module *m = v->m;
    Value decl = call_argument(m, call, 1);
    uint64_t fact = spread_fact(&all->spread, decl);
    bool is_phi = value_is_inst(m, decl, OP_PHI),
         takes_phi = inst_intrinsic(m, call) == INTRINSIC_PROVENANCE_NOALIAS;
    if (fact & OTHER_LEAF || (is_phi && (!takes_phi || !fact))) {
        report_operand(v, call, 2, RULE_PROV_DECL_REF,
                       "the declaration is %s, expected null or a call of llvm.noalias.decl%s",
                       show_value(v, decl), takes_phi ? ", directly or through phis" : "");
        return NULL;
    }
    for (uint64_t rest = fact; rest; rest >>= SECOND_SHIFT) {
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
    return fact ? &m->insts.items[(uint32_t)fact] : NULL;
}

static void check_tagging(const Declarations *all, const Inst *call) {
    Verifier *v = all->v;
    const Module *m = v->m;
    const Inst *declaration = check_declaration_reference(all, call);
    if (scope_of(m, call).id != global_attachment(m, v->function, ATTACH_NOALIAS).id)
        return;
    if (constant_is_zero(m, call_argument(m, call, 2)))
        report_operand(v, call, 3, RULE_PROV_OUTER_SCOPE_ADDR,
                       "the address is null, but a restrict pointer of the function's unknown "
                       "scope is identified by its address");
    if (declaration)
        report_operand(v, call, 2, RULE_PROV_OUTER_SCOPE_DECL,
                       "this restrict pointer has the function's unknown scope, and so should have "
                       "no declaration here");
}

/* The stock rules for a scope say whether it is well formed; their findings are not kept. */
static void check_single_scope(Verifier *v, Value value, Loc loc) {
    const Node *list = md_node(v->m, value);
    Diagnostics kept = v->diagnostics;
    v->diagnostics = (Diagnostics){0};
    if (list)
        check_scope_list(v, list);
    bool fits = list && node_size(list) == 1 && !v->diagnostics.list.count;
    diagnostics_free(&v->diagnostics);
    v->diagnostics = kept;
    if (!fits && !value_is_broken(v->m, value))
        diagnostic_help(report(v, loc, RULE_PROV_SCOPE_LIST,
                               "%s is not a list of exactly one alias scope", show_value(v, value)),
                        "write !{!S}, with !S = distinct !{!S, !DOMAIN}");
}

static void check_restrict_call(const Declarations *all, const Inst *call, uint32_t row) {
    Verifier *v = all->v;
    const Module *m = v->m;
    uint32_t count = inst_call(m, call)->argument_count;
    if (row == INTRINSIC_EXPERIMENTAL_PTR_PROVENANCE || row == INTRINSIC_NOALIAS_ARG_GUARD)
        return;
    check_single_scope(v, scope_of(m, call), inst_operand_loc(m, call, count));
    if (row == INTRINSIC_NOALIAS_COPY_GUARD) {
        const Inst *declaration = as_declaration(v, call_argument(m, call, 1));
        if (declaration && scope_of(m, declaration).id != scope_of(m, call).id)
            diagnostic_note(
                report_operand(v, call, count, RULE_PROV_GUARD_DECL,
                               "this guard has another scope than its llvm.noalias.decl"),
                declaration->loc, "the declaration is here");
        return;
    }
    if (!constant_is_integer(m, from_end(m, call, 2)))
        report_operand(v, call, count - 1, RULE_PROV_ID_CONST,
                       "the id is %s, but alias analysis needs a literal",
                       show_value(v, from_end(m, call, 2)));
    if (row != INTRINSIC_NOALIAS_DECL)
        check_tagging(all, call);
    else if (!constant_is_zero(m, call_argument(m, call, 0)) &&
             !value_is_inst(m, call_argument(m, call, 0), OP_ALLOCA))
        report_operand(v, call, 1, RULE_PROV_DECL_SLOT,
                       "the slot is %s, expected null or an alloca itself",
                       show_value(v, call_argument(m, call, 0)));
}

static void check_restrict_calls(Verifier *v) {
    const Module *m = v->m;
    Declarations all = {.v = v,
                        .spread = {m, v->function, &all, carries_declaration, seed_declaration,
                                   join_declarations, NULL}};
    FOR_SPAN (i, v->function->insts)
        if (as_declaration(v, value_make(VALUE_INST, i))) {
            uint32_t *first = map_at(&all.first_alike, identity_of(m, &m->insts.items[i]));
            *first = *first ? *first : i;
        }
    spread_run(&all.spread);
    FOR_SPAN (i, v->function->insts) {
        const Inst *call = &m->insts.items[i];
        if (intrinsic_is_provenance(inst_intrinsic(m, call)) && inst_fits_intrinsic(v, call))
            check_restrict_call(&all, call, inst_intrinsic(m, call));
    }
    free(all.spread.facts);
    map_free(&all.first_alike);
}

void check_provenance(Verifier *v) {
    const Module *m = v->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        v->function = value_global(m, m->global_order.items[i]);
        const Attachment *outer = attachment_find(m, v->function->attachments, ATTACH_NOALIAS);
        if (outer && v->function->blocks.count && dialect_has(m->dialect, FEATURE_PTR_PROVENANCE))
            check_single_scope(v, outer->node, outer->loc);
        if (!v->function->blocks.count || !v->survey->has_provenance)
            continue;
        check_flow(v, HOLDS_UNKNOWN);
        check_flow(v, HOLDS_PATH);
        check_restrict_calls(v);
    }
}
