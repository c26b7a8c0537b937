/* Instructions and debug records, one line or statement each. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/intrinsics/statepoint.h"
#include "ir/print/printer.h"
#include "ir/validate/validate.h"

#include <stdio.h>

#define CONTINUED "\n          "

static void print_operand(Printer *p, const char *before, const Inst *inst, uint32_t index) {
    put(p, before);
    print_typed(p, inst_operand(p->m, inst, index));
}

static void print_bare(Printer *p, const char *before, const Inst *inst, uint32_t index) {
    put(p, before);
    print_value(p, inst_operand(p->m, inst, index));
}

static void print_range(Printer *p, const Inst *inst, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        print_operand(p, i > first ? ", " : "", inst, i);
}

static void print_type_after(Printer *p, const char *before, TypeId type) {
    put(p, before);
    print_type(p, type);
}

/* The second argument of llvm.is.fpclass, in the words of nofpclass. */
static void print_class_comment(Printer *p, Value mask) {
    if (printer_has(p, FEATURE_PRINTED_CLASS_COMMENT) && constant_is_integer(p->m, mask)) {
        put(p, "/* ");
        print_classes(p, constant_unsigned(p->m, mask));
        put(p, " */ ");
    }
}

static void print_arguments(Printer *p, const Global *function, const Inst *inst) {
    const Module *m = p->m;
    const Call *call = inst_call(m, inst);
    const Global *callee = call_callee(m, inst);
    bool has_comments =
        callee && callee->intrinsic.id && intrinsic_has_comments(callee->intrinsic, p->release);
    put_char(p, '(');
    for (uint32_t i = 0; i < call->argument_count; i++) {
        Value argument = call_argument(m, inst, i);
        put_comma(p, i);
        if (i == 1 && callee && callee->intrinsic.id == INTRINSIC_IS_FPCLASS)
            print_class_comment(p, argument);
        else if (has_comments)
            intrinsic_argument_comment(m, inst, i, p->release, &p->out);
        print_type(p, value_type(m, argument));
        print_attribute_set(p, attr_list_param(m, call->attrs, i), ATTRS_INLINE);
        print_bare(p, " ", inst, i + 1);
    }
    if (inst->flags & FLAG_MUSTTAIL && type_get(m, function->value_type)->flags & TYPE_VARARG)
        put(p, call->argument_count ? ", ..." : "...");
    put_char(p, ')');
}

static void print_bundles(Printer *p, const Inst *inst, Span bundles) {
    FOR_SPAN (i, bundles) {
        const Bundle *bundle = &p->m->bundles.items[i];
        put(p, i == bundles.first ? " [ " : ", ");
        print_quoted(p, string_get(p->m, bundle->tag));
        put_char(p, '(');
        print_range(p, inst, bundle->operands.first,
                    bundle->operands.first + bundle->operands.count);
        put(p, i + 1 == bundles.first + bundles.count ? ") ]" : ")");
    }
}

/* Includes the text that precedes it. */
static void print_callee(Printer *p, const Inst *inst, Value callee) {
    const Module *m = p->m;
    const Call *call = inst_call(m, inst);
    const Type *type = type_get(m, call->function_type);
    uint64_t space = type_get(m, value_type(m, callee))->count;
    print_convention(p, call->convention);
    print_attribute_set(p, attr_list_get(m, call->attrs)->result, ATTRS_INLINE);
    if ((space || m->layout.program_space) && inst->opcode != OP_CALLBR &&
        printer_has(p, FEATURE_FUNCTION_ADDRESS_SPACE))
        put_wrapped(p, " addrspace(", space, ")");
    print_type_after(p, " ", type->flags & TYPE_VARARG ? call->function_type : type->element);
    put_char(p, ' ');
    print_value(p, callee);
}

static void print_call(Printer *p, const Global *function, const Inst *inst) {
    const Module *m = p->m;
    const Call *call = inst_call(m, inst);
    print_callee(p, inst, inst_operand(m, inst, 0));
    print_arguments(p, function, inst);
    print_group_reference(p, attr_list_get(m, call->attrs));
    print_bundles(p, inst, call->bundles);
    if (inst->opcode == OP_CALL)
        return;
    uint32_t first = inst->operands.count - inst_successor_count(m, inst);
    print_operand(p, CONTINUED "to ", inst, first);
    put(p, inst->opcode == OP_INVOKE ? " unwind " : " [");
    print_range(p, inst, first + 1, inst->operands.count);
    put(p, inst->opcode == OP_INVOKE ? "" : "]");
}

static void print_ordering(Printer *p, unsigned ordering) {
    if (ordering) {
        put_char(p, ' ');
        put(p, word_spelling(WORDS_ORDERING, ordering));
    }
}

static uint32_t operands_before_provenance(const Inst *inst) {
    if (inst->opcode == OP_LOAD)
        return 1;
    return inst->opcode == OP_STORE ? 2 : inst->operands.count;
}

static void print_align(Printer *p, const Inst *inst) {
    bool is_left_out = inst->opcode == OP_CMPXCHG || inst->opcode == OP_ATOMICRMW
                           ? !printer_has(p, FEATURE_ATOMIC_ALIGN)
                           : inst->detail == ALIGN_IMPLIED &&
                                 !printer_has(p, FEATURE_ALIGN_ALWAYS_PRINTED) &&
                                 inst->align == inst_implied_align(p->m, inst);
    if (inst->align && !is_left_out)
        put_wrapped(p, ", align ", align_bytes(inst->align), "");
}

static void print_access(Printer *p, const Inst *inst) {
    uint32_t count = operands_before_provenance(inst);
    if (inst->opcode == OP_LOAD) {
        print_type_after(p, " ", inst->type);
        put_char(p, ',');
    } else if (inst->opcode == OP_ATOMICRMW) {
        put_char(p, ' ');
        put(p, word_spelling(WORDS_RMW, inst->detail));
    }
    put(p, count ? " " : "");
    print_range(p, inst, 0, count);
    if (inst->sync_scope.id) {
        put(p, " syncscope(");
        print_quoted(p, string_get(p->m, inst->sync_scope));
        put_char(p, ')');
    }
    print_ordering(p, inst->ordering);
    print_ordering(p, inst->failure_ordering);
    if (count < inst->operands.count)
        print_operand(p, ", ptr_provenance ", inst, count);
    print_align(p, inst);
}

static void print_alloca(Printer *p, const Inst *inst) {
    const Constant *count = value_constant(p->m, inst_operand(p->m, inst, 0));
    print_type_after(p, " ", inst->element_type);
    if (!count || count->kind != CONST_INT || count->type.id != ID_I32 || count->bits != 1)
        print_operand(p, ", ", inst, 0);
    print_align(p, inst);
    if (type_address_space(p->m, inst->type))
        put_wrapped(p, ", addrspace(", type_get(p->m, inst->type)->count, ")");
}

static void print_switch(Printer *p, const Inst *inst) {
    uint32_t fallback = inst->operands.count / 2;
    print_operand(p, " ", inst, 0);
    print_operand(p, ", ", inst, fallback);
    put(p, " [");
    for (uint32_t i = 1; i < fallback; i++) {
        print_operand(p, "\n    ", inst, i);
        print_operand(p, ", ", inst, fallback + i);
    }
    put(p, "\n  ]");
}

static void print_phi(Printer *p, const Inst *inst) {
    print_type_after(p, " ", inst->type);
    put_char(p, ' ');
    for (uint32_t i = 0; i < inst->operands.count; i += 2) {
        print_bare(p, i ? ", [ " : "[ ", inst, i);
        print_bare(p, ", ", inst, i + 1);
        put(p, " ]");
    }
}

static void print_landingpad(Printer *p, const Inst *inst) {
    print_type_after(p, " ", inst->type);
    put(p, inst->flags & FLAG_CLEANUP ? CONTINUED "cleanup" : "");
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        bool is_filter =
            type_kind(p->m, value_type(p->m, inst_operand(p->m, inst, i))) == TYPE_ARRAY;
        print_operand(p, is_filter ? CONTINUED "filter " : CONTINUED "catch ", inst, i);
    }
}

static void print_funclet(Printer *p, const Inst *inst) {
    uint32_t end = inst->operands.count - !!(inst->flags & FLAG_UNWINDS);
    bool returns = inst->opcode == OP_CATCHRET || inst->opcode == OP_CLEANUPRET;
    print_bare(p, returns ? " from " : " within ", inst, 0);
    if (inst->opcode != OP_CLEANUPRET)
        put(p, returns ? " to " : " [");
    print_range(p, inst, 1, end);
    put(p, returns ? "" : "]");
    if (inst->flags & FLAG_UNWINDS)
        print_operand(p, " unwind ", inst, end);
    else if (inst->opcode == OP_CATCHSWITCH || inst->opcode == OP_CLEANUPRET)
        put(p, " unwind to caller");
}

static void print_indexed(Printer *p, const Inst *inst) {
    uint32_t typed = inst->opcode == OP_EXTRACTVALUE ? 1 : 2;
    put_char(p, ' ');
    print_range(p, inst, 0, typed);
    for (uint32_t i = typed; i < inst->operands.count; i++)
        put_wrapped(p, ", ", constant_unsigned(p->m, inst_operand(p->m, inst, i)), "");
}

static void print_by_syntax(Printer *p, const Inst *inst) {
    OpcodeSyntax syntax = opcode_table[inst->opcode].syntax;
    if (syntax == SYNTAX_COMPARE)
        print_predicate(p, inst->opcode, inst->detail);
    if (syntax == SYNTAX_BINARY || syntax == SYNTAX_COMPARE) {
        print_operand(p, " ", inst, 0);
        print_bare(p, ", ", inst, 1);
    } else if (inst->operands.count) {
        put_char(p, ' ');
        print_range(p, inst, 0, inst->operands.count);
    }
    if (syntax == SYNTAX_CAST || inst->opcode == OP_VA_ARG)
        print_type_after(p, syntax == SYNTAX_CAST ? " to " : ", ", inst->type);
    else if (inst->opcode == OP_RET && !inst->operands.count)
        put(p, " void");
}

static void print_debug_call(Printer *p, const Inst *record) {
    const Module *m = p->m;
    const Call *call = inst_call(m, record);
    Value callee = debug_call_callee(m, record);
    print_callee(p, record, callee);
    for (uint32_t i = 0; i < record->operands.count; i++) {
        put(p, i ? ", metadata" : "(metadata");
        print_attribute_set(p, attr_list_param(m, call->attrs, i), ATTRS_INLINE);
        put_char(p, ' ');
        print_metadata(p, inst_operand(m, record, i));
    }
    put_char(p, ')');
    print_group_reference(p, attr_list_get(m, call->attrs));
}

static void print_operands(Printer *p, const Global *function, const Inst *inst) {
    switch (inst->opcode) {
    case OP_CALL:
    case OP_INVOKE:
    case OP_CALLBR:
        print_call(p, function, inst);
        break;
    case OP_LOAD:
    case OP_STORE:
    case OP_FENCE:
    case OP_CMPXCHG:
    case OP_ATOMICRMW:
        print_access(p, inst);
        break;
    case OP_ALLOCA:
        print_alloca(p, inst);
        break;
    case OP_GETELEMENTPTR:
    case OP_BITEXTRACT:
        print_type_after(p, " ", inst->opcode == OP_BITEXTRACT ? inst->type : inst->element_type);
        put(p, ", ");
        print_range(p, inst, 0, inst->operands.count);
        break;
    case OP_SWITCH:
        print_switch(p, inst);
        break;
    case OP_INDIRECTBR:
        print_operand(p, " ", inst, 0);
        put(p, ", [");
        print_range(p, inst, 1, inst->operands.count);
        put_char(p, ']');
        break;
    case OP_SHUFFLEVECTOR:
        print_operand(p, " ", inst, 0);
        print_operand(p, ", ", inst, 1);
        put(p, ", ");
        print_shuffle_mask(p, inst_operand(p->m, inst, 2));
        break;
    case OP_PHI:
        print_phi(p, inst);
        break;
    case OP_LANDINGPAD:
        print_landingpad(p, inst);
        break;
    case OP_CATCHSWITCH:
    case OP_CATCHRET:
    case OP_CLEANUPRET:
    case OP_CATCHPAD:
    case OP_CLEANUPPAD:
        print_funclet(p, inst);
        break;
    case OP_EXTRACTVALUE:
    case OP_INSERTVALUE:
        print_indexed(p, inst);
        break;
    default:
        print_by_syntax(p, inst);
    }
}

static void print_record(Printer *p, const Inst *inst) {
    put(p, "    ");
    put(p, opcode_table[inst->opcode].spelling);
    put_char(p, '(');
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        print_metadata(p, inst_operand(p->m, inst, i));
        put(p, ", ");
    }
    print_metadata(p, inst->dbg);
    put(p, ")\n");
}

/* After gc.relocate, LLVM names the base and the derived pointer. */
static void print_relocated(Printer *p, const Inst *inst) {
    Value base = statepoint_relocated(p->m, inst, 1), derived = statepoint_relocated(p->m, inst, 2);
    if (!base.id || !derived.id) {
        put(p, constant_is_undefined(p->m, call_argument(p->m, inst, 0)) ||
                       constant_is_zero(p->m, call_argument(p->m, inst, 0))
                   ? " ; (undef, undef)"
                   : "");
        return;
    }
    put(p, " ; (");
    print_value(p, base);
    put(p, ", ");
    print_value(p, derived);
    put_char(p, ')');
}

void print_instruction(Printer *p, const Global *function, const Inst *inst) {
    bool is_debug_call = record_was_call(inst);
    if (opcode_is_record(inst->opcode) && !is_debug_call) {
        print_record(p, inst);
        return;
    }
    put(p, "  ");
    if (inst->type.id != TYPE_VOID) {
        put_char(p, '%');
        print_bare_name(p, inst_value(p->m, inst));
        put(p, " = ");
    }
    if (inst->flags & FLAG_TAIL)
        put(p, "tail ");
    else if (inst->flags & (FLAG_MUSTTAIL | FLAG_NOTAIL))
        put(p, inst->flags & FLAG_MUSTTAIL ? "musttail " : "notail ");
    put(p, opcode_table[is_debug_call ? OP_CALL : inst->opcode].spelling);
    if (inst->flags)
        print_flags(p, inst->flags);
    if (is_debug_call)
        print_debug_call(p, inst);
    else
        print_operands(p, function, inst);
    if (inst->dbg.id) {
        put(p, ", !dbg ");
        print_metadata(p, inst->dbg);
    }
    print_attachments(p, inst->attachments, ", ");
    if (inst_intrinsic(p->m, inst) == INTRINSIC_EXPERIMENTAL_GC_RELOCATE &&
        inst_call(p->m, inst)->argument_count == 3)
        print_relocated(p, inst);
    put_char(p, '\n');
}
