/* The labels of callbr. Each was an argument, a blockaddress, and is now the constraint "!i".
 * Either has the same place among the constraints, so the numbers in the assembly code stay. */
#include "ir/transform/convert/converter.h"

enum { ASM_CODE, ASM_CONSTRAINTS, ASM_OPERANDS };

typedef VECTOR(CallArgument) CallArguments;

static bool takes_argument(Text constraint) {
    return !text_starts_with(constraint, "~") && !text_starts_with(constraint, "!") &&
           (!text_starts_with(constraint, "=") || text_starts_with(constraint, "=*"));
}

static void set_constraints(Module *m, Value call, Text constraints) {
    const Inst *inst = value_inst(m, call);
    TypeVector params = {0};
    for (uint32_t i = 0; i < inst_call(m, inst)->argument_count; i++)
        vector_push(&params, value_type(m, call_argument(m, inst, i)));
    Constant code = *value_constant(m, inst_operand(m, inst, 0));
    code.element_type = type_function(m, inst->type, params.items, params.count, false);
    code.type = type_pointer_to(m, code.element_type, type_address_space(m, code.type));
    Value parts[] = {constant_operand(m, &code, ASM_CODE), md_string(m, constraints)};
    set_operand(m, call, 0, constant_with_operands(m, code, parts, ASM_OPERANDS));
    call_to_edit(m, call)->function_type = code.element_type;
    vector_free(&params);
}

/* Returns the new constraint if this one is for the label `target`, and else NULL. `argument` is
 * the constraint's, or none. It becomes that of the new one. */
static const char *convert_label(Converter *c, const Builder *b, Text constraint, Value *argument,
                                 Value target) {
    Module *m = b->m;
    if (c->applies[STEP_LABEL_CONSTRAINT]) {
        if (!text_starts_with(constraint, "!"))
            return NULL;
        uint32_t space = type_address_space(m, value_type(m, b->function));
        Constant address = {.kind = CONST_BLOCKADDRESS, .type = type_pointer_to(m, I8, space)};
        *argument = constant_with_operands(m, address, (Value[]){b->function, target}, 2);
        return release_has(c->to, FEATURE_LABEL_AS_IMMEDIATE) ? "i" : "X";
    }
    if (!constant_is(m, *argument, CONST_BLOCKADDRESS) ||
        constant_operand(m, value_constant(m, *argument), 1).id != target.id)
        return NULL;
    *argument = NO_VALUE;
    return "!i";
}

void convert_labels_of_asm(Converter *c, const Builder *b) {
    Module *m = b->m;
    const Inst *inst = value_inst(m, b->before);
    if (!constant_is(m, inst_operand(m, inst, 0), CONST_INLINE_ASM))
        return;
    const Constant *code = value_constant(m, inst_operand(m, inst, 0));
    Text rest = md_text(m, constant_operand(m, code, ASM_CONSTRAINTS));
    if (text_contains(rest, "!") != c->applies[STEP_LABEL_CONSTRAINT])
        return;
    uint32_t labels = inst_successor_count(m, inst) - 1, left = labels, taken = 0;
    CallArguments arguments = {0};
    Buffer constraints = {0};
    while (rest.size) {
        Text constraint = text_split(&rest, ',');
        CallArgument argument = {.loc = inst->loc};
        if (takes_argument(constraint) && taken < inst_call(m, inst)->argument_count) {
            argument = (CallArgument){call_argument(m, inst, taken),
                                      attr_list_param(m, inst_call(m, inst)->attrs, taken),
                                      inst_operand_loc(m, inst, taken + 1)};
            taken++;
        }
        const char *label = left ? convert_label(c, b, constraint, &argument.value,
                                                 inst_operand(m, inst, inst->operands.count - left))
                                 : NULL;
        constraint = label ? text_of(label) : constraint;
        left -= label != NULL;
        if (argument.value.id)
            vector_push(&arguments, argument);
        buffer_add_text(&constraints, constraint);
        buffer_add(&constraints, rest.size ? "," : "");
    }
    if (left < labels) {
        call_replace_arguments(m, b->before, (Span){0, taken}, arguments.items, arguments.count);
        set_constraints(m, b->before, buffer_text(&constraints));
        note_change(
            c, c->applies[STEP_LABEL_CONSTRAINT] ? STEP_LABEL_CONSTRAINT : STEP_LABEL_AS_ARGUMENT,
            inst->loc);
    }
    vector_free(&arguments);
    buffer_free(&constraints);
}
