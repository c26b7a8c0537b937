/* Variadic i128 arguments on x86-64. A front end writes the code of va_arg itself, by the System V
 * ABI: the number lies in two registers, or else whole and aligned on the stack. Older back ends
 * split it between the last register and the stack, and align it to 8. A `byval` argument lies
 * where the ABI has it. */
#include "ir/transform/convert/builder.h"

enum { INTEGER_REGISTERS = 6, REGISTER_BITS = 64, WIDE_BITS = 128, WIDE_ALIGNMENT = 16 };

static void pass_on_stack(const Builder *b, uint32_t index) {
    Module *m = b->m;
    Value argument = call_argument(m, value_inst(m, b->before), index);
    TypeId type = value_type(m, argument);
    Align align = align_from_bytes(WIDE_ALIGNMENT);
    Value slot = emit_alloca(b, type, align);
    emit(b, (Inst){.opcode = OP_STORE, .align = align, .type = TYPE_OF(TYPE_VOID)},
         (Value[]){argument, slot}, 2);
    set_operand(m, b->before, index + 1, slot);

    Inst *inst = inst_to_edit(m, b->before);
    Attr attrs[] = {{.kind = ATTR_BYVAL, .type = type},
                    {.kind = ATTR_ALIGN, .number = WIDE_ALIGNMENT}};
    Call *call = &m->calls.items[inst->call];
    call->attrs =
        attr_list_with_param(m, call->attrs, index, attr_set_intern(m, attrs, COUNT_OF(attrs)));
    inst->flags &= ~(uint32_t)FLAG_TAIL;
    note_change(b->c, STEP_VARIADIC_I128, inst->loc);
}

static void convert_call(const Builder *b, void *unused) {
    Module *m = b->m;
    Inst inst = *value_inst(m, b->before);
    (void)unused;
    if (!opcode_is_call(inst.opcode) || inst.flags & FLAG_MUSTTAIL)
        return;
    Call call = *inst_call(m, &inst);
    uint32_t named = type_get(m, call.function_type)->members.count, used = 0;
    if (call.argument_count <= named || call.convention != CC_C || inst_intrinsic(m, &inst))
        return;
    for (uint32_t i = 0; i < call.argument_count; i++) {
        TypeId type = value_type(m, call_argument(m, &inst, i));
        bool is_integer = type_is_integer(m, type);
        uint64_t bits = is_integer ? type_get(m, type)->count : REGISTER_BITS;
        if (bits == WIDE_BITS && i >= named && used + 2 > INTEGER_REGISTERS)
            pass_on_stack(b, i);
        else if ((is_integer || type_is_pointer(m, type)) &&
                 !attr_set_has(m, attr_list_param(m, call.attrs, i), ATTR_BYVAL))
            used += (uint32_t)((bits + REGISTER_BITS - 1) / REGISTER_BITS);
    }
}

void convert_variadic_calls(Converter *c) {
    Text triple = string_get(c->m, c->m->triple);
    bool is_windows = text_contains(triple, "windows") || text_contains(triple, "mingw") ||
                      text_contains(triple, "cygwin") || text_contains(triple, "win32");
    if (step_is_crossed(c, STEP_VARIADIC_I128) && target_is(c->m, "x86_64") && !is_windows)
        each_inst(c, convert_call, NULL);
}
