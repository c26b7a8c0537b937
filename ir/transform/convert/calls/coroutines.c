/* Intrinsics of coroutines that older releases lack. */
#include "ir/transform/convert/calls/rewrites.h"

/* The older llvm.coro.end says whether the coroutine has been resumed. It has side effects, so only
 * one that the module already has can give the answer. */
bool expand_is_in_ramp(const ConvertedCall *site, uint32_t unused) {
    enum { FARTHEST = 64 };
    const Module *m = site->m;
    uint32_t first = value_global(m, site->b->function)->insts.first, at = value_index(site->call);
    (void)unused;
    for (uint32_t i = at; i-- > first && at - i <= FARTHEST;) {
        const Inst *inst = &m->insts.items[i];
        uint32_t intrinsic = inst_intrinsic(m, inst);
        if (opcode_is_terminator(inst->opcode))
            break;
        if ((intrinsic == INTRINSIC_CORO_END || intrinsic == INTRINSIC_CORO_END_ASYNC) &&
            inst->type.id == ID_I1)
            return site_replace(site, emit_binary(site->b, OP_XOR, value_make(VALUE_INST, i),
                                                  constant_integer(site->m, I1, 1)));
    }
    return false;
}

/* The intrinsic calls its last argument. That call must not be inlined before the coroutine is
 * split, because the frame may be destroyed while it runs. */
bool call_suspend_wrapper(const ConvertedCall *site, uint32_t resumes_result) {
    enum { WRAPPER = 2 };
    Module *m = site->m;
    Value wrapper = site_argument(site, WRAPPER), call = site->call, pad;
    TypeId type =
        type_function(m, resumes_result ? PTR : site->result, (TypeId[]){PTR, PTR}, WRAPPER, false);
    if (!value_function(m, wrapper) || value_function(m, wrapper)->value_type.id != type.id ||
        (resumes_result && site_inst(site)->opcode != OP_CALL) ||
        !find_funclet(site->c, site->b, &pad))
        return false;
    if (resumes_result) {
        call = emit_call(site->b, wrapper,
                         (Value[]){site_argument(site, 0), site_argument(site, 1)}, WRAPPER);
        emit_intrinsic(site, INTRINSIC_CORO_RESUME, TYPE_OF(TYPE_VOID), &call, 1);
        site_replace(site, NO_VALUE);
    } else {
        call_remove_argument(m, call, WRAPPER);
        call_set_callee(m, call, wrapper);
    }
    if (pad.id && !call_bundle(m, value_inst(m, call), "funclet"))
        call_add_bundle(m, call, string_intern(m, TEXT("funclet")), &pad, 1);
    Call *record = call_to_edit(m, call);
    AttrSetId set = attr_list_get(m, record->attrs)->function;
    set = attr_set_remove(m, set, (Attr){.kind = ATTR_ALWAYSINLINE});
    record->attrs = attr_list_with_function(m, record->attrs,
                                            attr_set_add(m, set, (Attr){.kind = ATTR_NOINLINE}));
    record->convention = value_function(m, wrapper)->convention;
    return true;
}
