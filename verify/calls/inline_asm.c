/* The constraint string of inline asm: its grammar and order, and how it matches the call. */
#include "verify/checks.h"
#include "verify/module/attributes.h"

#include <ctype.h>

typedef enum { OUTPUT, INPUT, LABEL, CLOBBER } Role;

typedef struct {
    Role role;
    bool is_indirect;
    uint32_t tied_input; /* of an output: the constraint that matches it, plus one */
} Constraint;

typedef VECTOR(Constraint) Constraints;

static bool take_modifiers(Text *text, Role role) {
    bool is_early = false, is_commutative = false;
    for (; text->size; *text = text_drop(*text, 1)) {
        char c = text->bytes[0];
        if (c == '#' || c == '*' || (c == '&' && (role != OUTPUT || is_early)) ||
            (c == '%' && (role == CLOBBER || is_commutative)))
            return false;
        if (c != '&' && c != '%')
            return true;
        is_early |= c == '&';
        is_commutative |= c == '%';
    }
    return false;
}

static bool take_tie(Text *text, Constraints *earlier, Role role, bool has_alternatives) {
    uint64_t index;
    if (!text_take_number(text, UINT32_MAX, &index) || index >= earlier->count || role != INPUT)
        return false;
    Constraint *output = &earlier->items[index];
    bool is_free =
        has_alternatives || !output->tied_input || output->tied_input == earlier->count + 1;
    output->tied_input = earlier->count + 1;
    return output->role == OUTPUT && is_free;
}

static bool take_code(Text *text, Constraints *earlier, Role role, bool has_alternatives) {
    size_t size = 1;
    if (isdigit((unsigned char)text->bytes[0]))
        return take_tie(text, earlier, role, has_alternatives);
    if (text->bytes[0] == '{') {
        const char *end = memchr(text->bytes, '}', text->size);
        if (!end)
            return false;
        size = (size_t)(end - text->bytes) + 1;
    } else if (text->bytes[0] == '^') {
        size = 3;
    } else if (text->bytes[0] == '@' && text->size > 1 && isdigit((unsigned char)text->bytes[1])) {
        size = 2 + (size_t)(text->bytes[1] - '0');
    }
    *text = text_drop(*text, size < text->size ? size : text->size);
    return true;
}

static bool parse_constraint(Text text, Constraints *all) {
    Constraint constraint = {.role = text_consume(&text, "~")   ? CLOBBER
                                     : text_consume(&text, "=") ? OUTPUT
                                     : text_consume(&text, "!") ? LABEL
                                                                : INPUT};
    if (constraint.role == CLOBBER && !text_starts_with(text, "{"))
        return false;
    constraint.is_indirect = text_consume(&text, "*");
    if (!take_modifiers(&text, constraint.role))
        return false;
    for (bool has_alternatives = text_contains(text, "|"); text.size;)
        if (!take_code(&text, all, constraint.role, has_alternatives))
            return false;
    vector_push(all, constraint);
    return true;
}

static const char *order_fault(const Constraints *all) {
    bool seen[CLOBBER + 1] = {0};
    for (uint32_t i = 0; i < all->count; i++) {
        Role role = all->items[i].role;
        if (role == OUTPUT && (seen[INPUT] || seen[LABEL] || seen[CLOBBER]))
            return "an output follows an input, label or clobber";
        if (role != CLOBBER && seen[CLOBBER])
            return "an input or label follows a clobber";
        seen[role] = true;
    }
    return NULL;
}

static bool has_argument(Constraint constraint) {
    return constraint.role == INPUT || (constraint.role == OUTPUT && constraint.is_indirect);
}

static bool check_counts(Verifier *v, const Inst *call, const Constraints *all) {
    const Module *m = v->m;
    const Type *type = type_get(m, inst_call(m, call)->function_type),
               *result = type_get(m, type->element);
    uint32_t outputs = 0, inputs = 0, labels = 0,
             targets = call->opcode == OP_CALLBR ? inst_successor_count(m, call) - 1 : 0;
    for (uint32_t i = 0; i < all->count; i++) {
        inputs += has_argument(all->items[i]);
        outputs += all->items[i].role == OUTPUT && !all->items[i].is_indirect;
        labels += all->items[i].role == LABEL;
    }
    bool result_fits = outputs > 1 ? result->kind == TYPE_STRUCT && result->members.count == outputs
                       : outputs   ? result->kind != TYPE_STRUCT
                                   : result->kind == TYPE_VOID;
    if (!result_fits)
        report_operand(v, call, 0, RULE_INLINE_ASM,
                       "the constraints have %u output%s, but the call gives %s", outputs,
                       plural(outputs), show_type(v, type->element));
    else if (inputs != type->members.count)
        report_operand(v, call, 0, RULE_INLINE_ASM,
                       "the constraints take %u argument%s, but the call has %u", inputs,
                       plural(inputs), type->members.count);
    else if (labels != targets)
        report_operand(v, call, 0, RULE_INLINE_ASM,
                       "the constraints have %u label%s, but this %s has %u indirect target%s",
                       labels, plural(labels), show_opcode(call), targets, plural(targets));
    return inputs == type->members.count;
}

static void check_indirection(Verifier *v, const Inst *call, const Constraints *all) {
    for (uint32_t i = 0, argument = 0; i < all->count; i++) {
        if (!has_argument(all->items[i]))
            continue;
        bool has_type = call_param_attr(v->m, call, argument++, ATTR_ELEMENTTYPE);
        if (all->items[i].is_indirect && !has_type)
            report_operand(v, call, argument, RULE_INLINE_ASM,
                           "the constraint of argument %u is indirect, so it must be a pointer "
                           "with 'elementtype'",
                           argument);
        else if (has_type && !all->items[i].is_indirect)
            report_operand(v, call, argument, RULE_INLINE_ASM,
                           "argument %u has 'elementtype', but its constraint is not indirect",
                           argument);
    }
}

static bool parse_constraints(Verifier *v, const Inst *call, Text text, Constraints *all) {
    for (Text rest = text; text.size && rest.bytes;) {
        Text part = text_split(&rest, ',');
        if (!parse_constraint(part, all)) {
            report_operand(v, call, 0, RULE_INLINE_ASM,
                           "constraint %u of this asm, \"%s\", is malformed", all->count + 1,
                           show_text(v, part));
            return false;
        }
    }
    return true;
}

void check_inline_asm(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    const Constant *code = value_constant(m, inst_operand(m, call, 0));
    Constraints all = {0};
    if (type_get(m, code->element_type)->flags & TYPE_VARARG)
        report_operand(v, call, 0, RULE_INLINE_ASM, "inline asm cannot be variadic");
    if (call->opcode == OP_CALLBR && code->flags & ASM_UNWIND)
        report_operand(v, call, 0, RULE_INLINE_ASM, "the asm of a callbr cannot unwind");
    if (parse_constraints(v, call, md_text(m, constant_operand(m, code, 1)), &all)) {
        const char *fault = order_fault(&all);
        if (fault)
            report_operand(v, call, 0, RULE_INLINE_ASM, "in the constraints of this asm, %s",
                           fault);
        else if (check_counts(v, call, &all))
            check_indirection(v, call, &all);
    }
    vector_free(&all);
}
