/* Special rules of the intrinsics that depend on the frame or the control flow of their caller. */
#include "verify/attributes/attributes.h"
#include "verify/intrinsics/site.h"

static void check_localescape(const IntrinsicCall *s) {
    const Module *m = s->m;
    Span entry = body_block(s->v, 0)->insts;
    site_require(s, !s->v->block, WHOLE_CALL, "must be in the entry block");
    for (int i = 0; i < (int)s->count; i++) {
        const Inst *alloca = value_inst(m, site_object(s, i));
        bool is_static = alloca && alloca->opcode == OP_ALLOCA &&
                         constant_is_integer(m, inst_operand(m, alloca, 0)) &&
                         !(alloca->flags & FLAG_INALLOCA) &&
                         value_index(site_object(s, i)) - entry.first < entry.count;
        site_require(s, is_static || constant_is_zero(m, site_value(s, i)), i,
                     "must be an alloca of fixed size in the entry block");
    }
}

static void check_callbr_landingpad(const IntrinsicCall *s) {
    const Verifier *v = s->v;
    const Inst *callbr = value_inst(s->m, site_value(s, 0));
    if (!v->has_cfg)
        return;
    uint32_t home = cfg_block_of(&v->cfg, site_value(s, 0));
    bool is_target = false;
    for (uint32_t i = callbr->operands.count - inst_successor_count(s->m, callbr) + 1;
         i < callbr->operands.count; i++)
        is_target |= body_block_index(v, inst_operand(s->m, callbr, i)) == v->block;
    FOR_SPAN (i, v->cfg.blocks.items[v->block].predecessors)
        is_target &= v->cfg.edges.items[i] == home;
    site_require(s,
                 is_target && s->inst == &s->m->insts.items[body_block(v, v->block)->insts.first],
                 WHOLE_CALL,
                 "must be first in a block that only its callbr jumps to, as an indirect target");
}

void check_frame_intrinsic(const IntrinsicCall *s) {
    const Module *m = s->m;
    const Global *global = value_global(m, site_object(s, 0));
    switch (s->row) {
    case INTRINSIC_VA_START:
        site_require(s,
                     type_get(m, s->v->function->value_type)->flags & TYPE_VARARG ||
                         release_allows(s->v, FEATURE_UNCHECKED_VA_START),
                     WHOLE_CALL, "is in a function that is not variadic");
        break;
    case INTRINSIC_STACKPROTECTOR:
        site_require_alloca(s, 1);
        break;
    case INTRINSIC_LOCALESCAPE:
        check_localescape(s);
        break;
    case INTRINSIC_LOCALRECOVER:
        site_require(s, global && global->blocks.count, 0,
                     "must be a function that is defined in this module");
        break;
    case INTRINSIC_INIT_TRAMPOLINE:
        site_require(s, value_function(m, site_object(s, 1)), 1, "must be a function");
        break;
    case INTRINSIC_GET_DYNAMIC_AREA_OFFSET:
        if (release_allows(s->v, FEATURE_UNCHECKED_AREA_OFFSET))
            break;
        site_require(s,
                     type_is_integer(m, s->inst->type) &&
                         (!module_knows_layout(m) ||
                          site_record(s, WHOLE_CALL)->count ==
                              data_layout_pointer(&m->layout, m->layout.alloca_space)->bits),
                     WHOLE_CALL, "must give an integer as wide as a stack pointer");
        break;
    case INTRINSIC_SPONENTRY:
        site_require(s,
                     release_allows(s->v, FEATURE_UNCHECKED_SPONENTRY) || !module_knows_layout(m) ||
                         site_record(s, WHOLE_CALL)->count == m->layout.alloca_space,
                     WHOLE_CALL, "must give a pointer in the address space of the stack");
        break;
    case INTRINSIC_THREAD_POINTER:
        site_require(s,
                     release_allows(s->v, FEATURE_UNCHECKED_THREAD_POINTER) ||
                         !module_knows_layout(m) ||
                         site_record(s, WHOLE_CALL)->count == m->layout.global_space,
                     WHOLE_CALL, "must give a pointer in the address space of globals");
        break;
    case INTRINSIC_THREADLOCAL_ADDRESS:
        site_require(s,
                     (value_global(m, site_value(s, 0)) && global->tls_model) ||
                         release_allows(s->v, FEATURE_UNCHECKED_THREAD_LOCAL),
                     0, "must be a thread_local global");
        break;
    case INTRINSIC_CALL_PREALLOCATED_SETUP:
        site_require(s, site_is_literal(s, 0), 0, "must be a literal");
        break;
    case INTRINSIC_CALL_PREALLOCATED_ARG:
        site_require(s, call_has_attr(m, s->inst, ATTR_PREALLOCATED), WHOLE_CALL,
                     "lacks the attribute 'preallocated'");
        /* fall through */
    case INTRINSIC_CALL_PREALLOCATED_TEARDOWN:
        site_require(s,
                     value_intrinsic_call(m, site_value(s, 0), INTRINSIC_CALL_PREALLOCATED_SETUP),
                     0, "must be the token of llvm.call.preallocated.setup");
        break;
    case INTRINSIC_CALLBR_LANDINGPAD:
        if (site_require(s, value_is_inst(m, site_value(s, 0), OP_CALLBR), 0,
                         "must be the result of a callbr"))
            check_callbr_landingpad(s);
        break;
    case INTRINSIC_EH_EXCEPTIONCODE:
    case INTRINSIC_EH_EXCEPTIONPOINTER:
        site_require(s, value_is_inst(m, site_value(s, 0), OP_CATCHPAD), 0, "must be a catchpad");
        break;
    default:
        break;
    }
}
