/* Whether a body keeps the promises of its memory attributes: mem-body-write, mem-body-read,
 * mem-param-write and mem-param-read. An access is reported only if every object that it may reach
 * forbids it. docs/memory-effects.md lists what is exempt, and why. */
#include "verify/lint/spread.h"
#include "verify/metadata/metadata.h"

/* A fact holds one of the pointer's roots (a Value), and above it these, each for reading and, in
 * the next bit, for writing. */
enum {
    ALLOWED = 32,      /* some root allows the access, or is unknown */
    NOT_BY_PARAM = 34, /* some root is no parameter whose own attribute forbids it */
};

#define BOTH ((uint64_t)ACCESS_READWRITE)
#define UNKNOWN_ROOT (BOTH << ALLOWED | BOTH << NOT_BY_PARAM)

typedef struct {
    Verifier *v;
    Effects effects;
    Map compared;  /* by global */
    bool *is_used; /* by instruction; found when first needed */
    Spread spread;
} Pass;

static bool leads_to_root(const Spread *spread, const Inst *inst, uint32_t operand) {
    if (inst->opcode != OP_CALL)
        return operand_is_choice(inst, operand) || (!operand && opcode_keeps_object(inst->opcode));
    uint32_t row = operand == 1 ? inst_intrinsic(spread->m, inst) : 0;
    return row == INTRINSIC_THREADLOCAL_ADDRESS ||
           (intrinsic_is_provenance(row) && row != INTRINSIC_NOALIAS_DECL);
}

/* Reading back what may be written is no contradiction. */
static uint64_t permitted(unsigned access) {
    return access & ACCESS_WRITE ? BOTH : access;
}

static Value strip_constant(const Module *m, Value value) {
    while (constant_is(m, value, CONST_EXPR) &&
           opcode_keeps_object(value_constant(m, value)->opcode))
        value = constant_operand(m, value_constant(m, value), 0);
    return value;
}

static AttrSetId parameter_attrs(const Pass *pass, Value parameter) {
    return attr_list_param(pass->v->m, pass->v->function->attrs,
                           value_index(parameter) - pass->v->function->arguments.first);
}

static uint64_t seed_root(const Spread *spread, Value value) {
    const Pass *pass = spread->context;
    const Module *m = spread->m;
    unsigned argmem = effects_at(pass->effects, PLACE_ARGMEM);
    value = strip_constant(m, value);
    if (value_kind(value) == VALUE_ARGUMENT) {
        AttrSetId set = parameter_attrs(pass, value);
        if (attr_set_has(m, set, ATTR_BYVAL) || attr_set_has(m, set, ATTR_INALLOCA) ||
            attr_set_has(m, set, ATTR_PREALLOCATED))
            return UNKNOWN_ROOT;
        uint64_t own = attr_set_has(m, set, ATTR_READNONE)   ? ACCESS_NONE
                       : attr_set_has(m, set, ATTR_READONLY) ? ACCESS_READ
                                                             : BOTH;
        return value.id | (own & permitted(argmem)) << ALLOWED | own << NOT_BY_PARAM;
    }
    const Global *global = value_global(m, value);
    if (!global || global->kind != GLOBAL_VARIABLE || global->flags & GLOBAL_CONSTANT ||
        text_starts_with(name_text(m, global->name), "__"))
        return UNKNOWN_ROOT;
    unsigned access = effects_at(pass->effects, PLACE_OTHER) |
                      effects_at(pass->effects, PLACE_ERRNOMEM) |
                      (map_get(&pass->compared, value.id) ? argmem : 0);
    return value.id | permitted(access) << ALLOWED | BOTH << NOT_BY_PARAM;
}

static uint64_t join_roots(uint64_t a, uint64_t b) {
    return (a | b) >> ALLOWED << ALLOWED | ((uint32_t)a ? (uint32_t)a : (uint32_t)b);
}

/* After `%p == @g`, the optimiser may write @g where it meant %p. */
static void find_compared_globals(Pass *pass) {
    const Module *m = pass->v->m;
    Span insts = pass->v->function->insts;
    bool *is_seen = memory_zeroed(insts.count, sizeof *is_seen);
    ValueVector work = {0};
    FOR_SPAN (i, insts)
        if (m->insts.items[i].opcode == OP_ICMP)
            vector_append(&work, m->operands.items + m->insts.items[i].operands.first, 2U);
    while (work.count) {
        Value value = strip_constant(m, vector_pop(&work));
        const Inst *inst = value_inst(m, value);
        if (value_kind(value) == VALUE_GLOBAL)
            *map_at(&pass->compared, value.id) = true;
        if (!inst || is_seen[value_index(value) - insts.first])
            continue;
        is_seen[value_index(value) - insts.first] = true;
        for (uint32_t i = 0; i < inst->operands.count; i++)
            if (leads_to_root(&pass->spread, inst, i))
                vector_push(&work, inst_operand(m, inst, i));
    }
    vector_free(&work);
    free(is_seen);
}

static bool is_used(Pass *pass, const Inst *load) {
    const Module *m = pass->v->m;
    Span insts = pass->v->function->insts;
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

static bool is_exempt(Pass *pass, const Inst *inst) {
    const Module *m = pass->v->m;
    const Attachment *tbaa = attachment_find(m, inst->attachments, ATTACH_TBAA);
    const Node *tag = tbaa ? md_node(m, tbaa->node) : NULL,
               *access = tag ? node_child(m, tag, 1) : NULL;
    uint32_t flag = access && node_size(access) >= 3 && node_child(m, access, 0) ? 4 : 3;
    if (access && node_has_integer(m, tag, flag) && node_integer(m, tag, flag))
        return true;
    return inst->opcode == OP_LOAD &&
           (attachment_find(m, inst->attachments, ATTACH_INVARIANT_LOAD) || !is_used(pass, inst));
}

/* Where the function's memory(...) or keyword is written, perhaps in a group. */
static Loc effects_loc(const Module *m, const Global *function) {
    Loc loc = function->loc;
    FOR_SPAN (i, attr_list_get(m, function->attrs)->written) {
        WrittenEffect item = m->written_effects.items[i];
        Span group =
            item.kind == ATTR_GROUP ? m->attr_groups.items[item.value].written : (Span){i, 1};
        loc = group.count ? m->written_effects.items[group.first + group.count - 1].loc : loc;
    }
    return loc;
}

static void report_access(Pass *pass, const Inst *inst, uint32_t operand, unsigned access,
                          uint64_t fact) {
    Verifier *v = pass->v;
    const Module *m = v->m;
    Value root = {(uint32_t)fact};
    const char *verb = access == ACCESS_WRITE ? "writes" : "reads", *name = show_value(v, root);
    if (fact >> NOT_BY_PARAM & access) {
        Diagnostic *finding = report_operand(
            v, inst, operand, access == ACCESS_WRITE ? RULE_MEM_BODY_WRITE : RULE_MEM_BODY_READ,
            "this %s %s %s, but %s is %s", verb,
            value_kind(root) == VALUE_GLOBAL ? "the global" : "argmem through", name,
            show_global(v, v->function), describe_effects(&v->diagnostics, m, pass->effects));
        diagnostic_note(finding, effects_loc(m, v->function), "the attribute is here");
        return;
    }
    const char *attribute =
        attr_set_has(m, parameter_attrs(pass, root), ATTR_READNONE) ? "readnone" : "readonly";
    diagnostic_note_at(
        report_operand(v, inst, operand,
                       access == ACCESS_WRITE ? RULE_MEM_PARAM_WRITE : RULE_MEM_PARAM_READ,
                       "this %s through %s, which is '%s'", verb, name, attribute),
        place_word(value_loc(m, root), attribute), "the attribute is here");
}

static void check_access(Pass *pass, const Inst *inst, uint32_t operand, unsigned access) {
    const Module *m = pass->v->m;
    uint64_t fact = spread_fact(&pass->spread, inst_operand(m, inst, operand));
    if ((inst->opcode == OP_LOAD || inst->opcode == OP_STORE) && operand + 1 < inst->operands.count)
        fact = join_roots(fact, spread_fact(&pass->spread, inst_operand(m, inst, operand + 1)));
    if (fact && !(fact >> ALLOWED & access) && !is_exempt(pass, inst))
        report_access(pass, inst, operand, access, fact);
}

static void check_accesses_of(Pass *pass, const Inst *inst) {
    const Module *m = pass->v->m;
    uint32_t row = inst_intrinsic(m, inst);
    bool copies =
        row == INTRINSIC_MEMCPY || row == INTRINSIC_MEMCPY_INLINE || row == INTRINSIC_MEMMOVE;
    if (inst->opcode == OP_STORE || inst->opcode == OP_ATOMICRMW)
        check_access(pass, inst, inst->opcode == OP_STORE, ACCESS_WRITE);
    else if (inst->opcode == OP_LOAD || inst->opcode == OP_CMPXCHG)
        check_access(pass, inst, 0, ACCESS_READ);
    if (!(copies || row == INTRINSIC_MEMSET || row == INTRINSIC_MEMSET_INLINE) ||
        !inst_fits_intrinsic(pass->v, inst) || !constant_is_integer(m, call_argument(m, inst, 2)) ||
        constant_is_zero(m, call_argument(m, inst, 2)))
        return;
    check_access(pass, inst, 1, ACCESS_WRITE);
    if (copies)
        check_access(pass, inst, 2, ACCESS_READ);
}

static bool promises_anything(const Module *m, const Global *function) {
    for (uint32_t i = 0; i < attr_list_get(m, function->attrs)->params.count; i++) {
        AttrSetId set = attr_list_param(m, function->attrs, i);
        if (attr_set_has(m, set, ATTR_READONLY) || attr_set_has(m, set, ATTR_READNONE))
            return true;
    }
    return attr_set_has(m, global_attrs(m, function), ATTR_MEMORY);
}

void check_body_effects(Verifier *v) {
    const Module *m = v->m;
    if (!promises_anything(m, v->function))
        return;
    Pass pass = {v, attr_set_effects(m, global_attrs(m, v->function)),
                 .spread = {m, v->function, &pass, leads_to_root, seed_root, join_roots, NULL}};
    if (pass.effects != EFFECTS_ALL && effects_at(pass.effects, PLACE_ARGMEM))
        find_compared_globals(&pass);
    spread_run(&pass.spread);
    for (uint32_t block = 0; block < v->function->blocks.count; block++)
        if (flow_is_reachable(&v->flow, block))
            FOR_SPAN (i, body_block(v, block)->insts)
                check_accesses_of(&pass, &m->insts.items[i]);
    free(pass.spread.facts);
    free(pass.is_used);
    map_free(&pass.compared);
}
