/* The constraint string of inline asm:
 * - each constraint is well formed, and an output is tied to at most one input;
 * - outputs come first and clobbers last;
 * - the result, the arguments and the indirect targets are as many as the constraints say;
 * - exactly the arguments of indirect constraints have 'elementtype';
 * - asm is not variadic, and that of a callbr does not unwind. */
#include "verify/attributes/attributes.h"
#include "verify/calls/calls.h"

#include <ctype.h>

typedef enum { OUTPUT, INPUT, LABEL, CLOBBER } Role;

typedef struct {
    Role role;
    bool is_indirect;
    uint32_t alternatives; /* 0 if it has no `|` */
    uint32_t tied_input;   /* of an output: the constraint that matches it, plus one */
} Constraint;

typedef VECTOR(Constraint) Constraints;

typedef struct {
    Verifier *v;
    Constraints earlier;
    Map tied_alternatives; /* by output and alternative */
    Constraint current;
    uint32_t alternative;
    Text rest;       /* of the current constraint */
    bool has_labels; /* otherwise `!` is a letter like any other */
} Reader;

/* `&` marks an early clobber and `%` a commutative operand. A code must follow them. */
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

/* A number names the output that an input shares its place with. Each alternative ties apart. */
static bool take_tie(Reader *r) {
    enum { INDEX_BITS = 32 };
    uint64_t index;
    if (!text_take_number(&r->rest, UINT32_MAX, &index) || index >= r->earlier.count)
        return false;
    Constraint *output = &r->earlier.items[index];
    if (r->current.role != INPUT || output->role != OUTPUT)
        return false;
    if (r->current.alternatives) {
        uint64_t key = (index + 1) << INDEX_BITS | r->alternative;
        return r->alternative < output->alternatives && !(*map_at(&r->tied_alternatives, key))++;
    }
    uint32_t self = r->earlier.count + 1;
    bool is_free = !output->tied_input || output->tied_input == self;
    output->tied_input = self;
    return is_free;
}

/* Of the code at the front: a register in braces, `^` and two letters, `@` and a count of letters,
 * or one letter. Above the size of the text if it is cut short. */
static size_t code_size(Text text) {
    const char *end = text.bytes[0] == '{' ? memchr(text.bytes, '}', text.size) : NULL;
    switch (text.bytes[0]) {
    case '{':
        return end ? (size_t)(end - text.bytes) + 1 : SIZE_MAX;
    case '^':
        return strlen("^ab");
    case '@':
        if (text.size > 1 && isdigit((unsigned char)text.bytes[1]))
            return strlen("@N") + (size_t)(text.bytes[1] - '0');
        return 1;
    default:
        return 1;
    }
}

static bool take_code(Reader *r) {
    if (isdigit((unsigned char)r->rest.bytes[0]))
        return take_tie(r);
    size_t size = r->rest.bytes[0] == '@' && !release_allows(r->v, FEATURE_COUNTED_CONSTRAINT)
                      ? 1
                      : code_size(r->rest);
    if (size > r->rest.size)
        return false;
    r->alternative += r->rest.bytes[0] == '|';
    r->rest = text_drop(r->rest, size);
    return true;
}

static Role take_role(Text *text, bool has_labels) {
    if (text_consume(text, "~"))
        return CLOBBER;
    if (text_consume(text, "="))
        return OUTPUT;
    return has_labels && text_consume(text, "!") ? LABEL : INPUT;
}

/* LLVM counts each `|`, also within braces. */
static uint32_t count_alternatives(Text text) {
    uint32_t bars = 0;
    for (size_t i = 0; i < text.size; i++)
        bars += text.bytes[i] == '|';
    return bars ? bars + 1 : 0;
}

static bool parse_constraint(Reader *r, Text text) {
    r->rest = text;
    r->alternative = 0;
    r->current = (Constraint){.role = take_role(&r->rest, r->has_labels),
                              .alternatives = count_alternatives(text)};
    if (r->current.role == CLOBBER && !text_starts_with(r->rest, "{"))
        return false;
    r->current.is_indirect = text_consume(&r->rest, "*");
    if (!take_modifiers(&r->rest, r->current.role))
        return false;
    while (r->rest.size)
        if (!take_code(r))
            return false;
    vector_push(&r->earlier, r->current);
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

static bool result_fits(const Type *result, uint32_t outputs) {
    if (outputs > 1)
        return result->kind == TYPE_STRUCT && result->members.count == outputs;
    return outputs ? result->kind != TYPE_STRUCT : result->kind == TYPE_VOID;
}

/* Returns whether each argument has its constraint. */
static bool check_counts(Verifier *v, const Inst *call, const Constraints *all, bool has_labels) {
    const Module *m = v->m;
    const Type *type = type_get(m, inst_call(m, call)->function_type);
    uint32_t outputs = 0, inputs = 0, labels = 0,
             targets =
                 has_labels && call->opcode == OP_CALLBR ? inst_successor_count(m, call) - 1 : 0;
    for (uint32_t i = 0; i < all->count; i++) {
        inputs += has_argument(all->items[i]);
        outputs += all->items[i].role == OUTPUT && !all->items[i].is_indirect;
        labels += all->items[i].role == LABEL;
    }
    if (!result_fits(type_get(m, type->element), outputs))
        report_operand(v, call, CALLEE_OPERAND, RULE_INLINE_ASM,
                       "the constraints have %u output%s, but the call gives %s", outputs,
                       plural(outputs), show_type(v, type->element));
    else if (inputs != type->members.count)
        report_operand(v, call, CALLEE_OPERAND, RULE_INLINE_ASM,
                       "the constraints take %u argument%s, but the call has %u", inputs,
                       plural(inputs), type->members.count);
    else if (labels != targets)
        report_operand(v, call, CALLEE_OPERAND, RULE_INLINE_ASM,
                       "the constraints have %u label%s, but this %s has %u indirect target%s",
                       labels, plural(labels), show_opcode(call), targets, plural(targets));
    return inputs == type->members.count;
}

static void check_indirection(Verifier *v, const Inst *call, const Constraints *all) {
    for (uint32_t i = 0, argument = 0; i < all->count; i++) {
        if (!has_argument(all->items[i]))
            continue;
        bool has_type = call_param_attr(v->m, call, argument++, ATTR_ELEMENTTYPE);
        if ((has_type || all->items[i].is_indirect) &&
            !release_allows(v, FEATURE_ASM_ELEMENTTYPE)) {
            /* A release without the word has been told so. */
            if (has_type && module_supports(v->m, attr_table[ATTR_ELEMENTTYPE].releases))
                require_feature_at(v, FEATURE_ASM_ELEMENTTYPE,
                                   inst_operand_loc(v->m, call, argument));
        } else if (all->items[i].is_indirect && !has_type)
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

static bool parse_constraints(Verifier *v, const Inst *call, Text text, Reader *r) {
    for (Text rest = text; text.size && rest.bytes;) {
        Text part = text_split(&rest, ',');
        if (!parse_constraint(r, part)) {
            report_operand(v, call, CALLEE_OPERAND, RULE_INLINE_ASM,
                           "constraint %u of this asm, \"%s\", is malformed", r->earlier.count + 1,
                           show_text(v, part));
            return false;
        }
    }
    return true;
}

void check_inline_asm(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    const Constant *code = value_constant(m, inst_operand(m, call, CALLEE_OPERAND));
    Text constraints = md_text(m, constant_operand(m, code, 1));
    Reader reader = {.v = v,
                     .has_labels = (call->opcode == OP_CALLBR || text_contains(constraints, "!")) &&
                                   release_allows(v, FEATURE_LABEL_CONSTRAINT)};
    const Constraints *all = &reader.earlier;
    if (type_get(m, code->element_type)->flags & TYPE_VARARG)
        report_operand(v, call, CALLEE_OPERAND, RULE_INLINE_ASM, "inline asm cannot be variadic");
    if (call->opcode == OP_CALLBR && code->flags & ASM_UNWIND)
        report_operand(v, call, CALLEE_OPERAND, RULE_INLINE_ASM,
                       "the asm of a callbr cannot unwind");
    if (parse_constraints(v, call, constraints, &reader)) {
        const char *fault = order_fault(all);
        if (fault)
            report_operand(v, call, CALLEE_OPERAND, RULE_INLINE_ASM,
                           "in the constraints of this asm, %s", fault);
        else if (check_counts(v, call, all, reader.has_labels))
            check_indirection(v, call, all);
    }
    vector_free(&reader.earlier);
    map_free(&reader.tied_alternatives);
}
