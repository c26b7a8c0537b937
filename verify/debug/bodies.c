/* Debug info as functions use it: locations, debug records, assignment ids, and that a subprogram
 * describes one function. Also the debug-info-dropped warning. */
#include "ir/expression.h"
#include "verify/metadata/metadata.h"

typedef struct {
    Verifier *v;
    Value subprogram; /* none if the function has no usable one */
    Map variable_by_argument;
    bool has_stray_location;
} DebugBody;

static const Node *whole_node(const Module *m, Value value, NodeKind kind) {
    return value_is_broken(m, value) ? NULL : md_node_of(m, value, kind);
}

static bool has_name_of(const Module *m, const Node *subprogram, const Global *function) {
    Value linkage_name = node_operand(m, subprogram, DI_SUBPROGRAM_LINKAGE_NAME);
    Value name = linkage_name.id ? linkage_name : node_operand(m, subprogram, DI_SUBPROGRAM_NAME);
    return text_equal(md_text(m, name), name_text(m, function->name));
}

static void check_location_owner(DebugBody *body, Value location, SourceRange at) {
    Verifier *v = body->v;
    Value owner = module_info_subprogram(v->module_info, location);
    if (!body->subprogram.id || !owner.id || owner.id == body->subprogram.id ||
        body->has_stray_location || value_is_broken(v->m, location))
        return;
    if (has_name_of(v->m, value_node(v->m, owner), v->function) &&
        release_allows(v, FEATURE_SUBPROGRAM_BY_NAME))
        return;
    body->has_stray_location = true;
    Diagnostic *diagnostic = report_at(
        v, at, RULE_DEBUG_INFO,
        "this location lies in the subprogram %s, but %s is described by %s", show_value(v, owner),
        show_global(v, v->function), show_value(v, body->subprogram));
    diagnostic_note(diagnostic, value_loc(v->m, location), "the location is here");
    diagnostic_help(diagnostic,
                    "correct its 'scope:', or give it an 'inlinedAt:' in this function");
}

/* The subprogram of a node's own scope, inlining aside. */
static Value own_subprogram(const Verifier *v, const Node *node, unsigned scope_field) {
    return module_info_subprogram(v->module_info, node_operand(v->m, node, scope_field));
}

static void check_location(DebugBody *body, const Inst *inst) {
    Verifier *v = body->v;
    const Module *m = v->m;
    const Node *location = md_node_of(m, inst->dbg, MD_LOCATION);
    if (!location) {
        bool is_unchecked = inst->opcode == OP_DBG_LABEL &&
                            release_allows(v, FEATURE_UNCHECKED_RECORD_PARTS) &&
                            release_allows(v, FEATURE_UNCHECKED_LABEL_LOCATION);
        if (!value_is_broken(m, inst->dbg) && !is_unchecked)
            report_at(v, range_word(inst->loc, "!dbg"), RULE_DEBUG_INFO,
                      "the location of this %s is %s, expected a !DILocation", show_opcode(inst),
                      show_sort(v, inst->dbg));
        return;
    }
    if (opcode_is_record(inst->opcode) && release_allows(v, FEATURE_UNCHECKED_RECORD_PARTS))
        return;
    if (module_info_subprogram(v->module_info, inst->dbg).id != body->subprogram.id)
        check_location_owner(body, inst->dbg, range_word(inst->loc, "!dbg"));
    const Node *owner = node_number(m, location, DI_LOCATION_ATOM_GROUP)
                            ? value_node(m, own_subprogram(v, location, DI_LOCATION_SCOPE))
                            : NULL;
    if (owner && !node_number(m, owner, DI_SUBPROGRAM_KEY_INSTRUCTIONS))
        report_at(
            v, node_field_range(location, DI_LOCATION_ATOM_GROUP), RULE_DEBUG_INFO,
            "this location has an 'atomGroup:', but its subprogram lacks 'keyInstructions: true'");
}

static const Node *require_operand(Verifier *v, const Inst *record, uint32_t operand,
                                   NodeKind kind) {
    Value value = inst_operand(v->m, record, operand);
    const Node *node = md_node_of(v->m, value, kind);
    if (!node)
        report_operand(v, record, operand, RULE_DEBUG_INFO,
                       "operand %u of %s is %s, expected a !%s", operand + 1, show_opcode(record),
                       show_sort(v, value), node_table[kind].spelling);
    return node;
}

/* It stands for a value that is gone. Two kinds of node have no operands in LLVM's eyes. */
static bool is_empty_node(const Node *node) {
    return node->kind == MD_EXPRESSION || node->kind == MD_ASSIGN_ID ||
           (node->kind == MD_TUPLE && !node->operands.count);
}

static void check_record_value(Verifier *v, const Inst *record, uint32_t operand) {
    const Module *m = v->m;
    Value value = md_unwrap(m, inst_operand(m, record, operand));
    const Node *node = value_node(m, value);
    bool takes_list = operand == RECORD_VALUE;
    bool fits = node ? is_empty_node(node) || (node->kind == MD_ARG_LIST && takes_list)
                     : value.id && !md_is_string(value);
    if (!fits)
        report_operand(v, record, operand, RULE_DEBUG_INFO,
                       "operand %u of %s is %s, expected a typed value%s or !{}", operand + 1,
                       show_opcode(record), show_sort(v, value),
                       takes_list ? ", a !DIArgList" : "");
    else if (!node && record->opcode == OP_DBG_DECLARE &&
             !type_is_pointer(m, value_type(m, value)) &&
             !type_is_integer(m, value_type(m, value)) &&
             release_allows(v, FEATURE_DECLARED_ADDRESS_RULE))
        report_operand(v, record, operand, RULE_DEBUG_INFO,
                       "the address in #dbg_declare has type %s, expected a pointer or an integer",
                       show_type(v, value_type(m, value)));
}

static void check_same_subprogram(Verifier *v, const Inst *record, const Node *entity,
                                  unsigned scope_field) {
    const Node *location = whole_node(v->m, record->dbg, MD_LOCATION);
    Value own = own_subprogram(v, entity, scope_field),
          placed = location ? own_subprogram(v, location, DI_LOCATION_SCOPE) : NO_VALUE;
    if (own.id && placed.id && own.id != placed.id)
        diagnostic_note(
            report_inst(
                v, record, RULE_DEBUG_INFO,
                "what this %s describes belongs to the subprogram %s, but its location lies in %s",
                show_opcode(record), show_value(v, own), show_value(v, placed)),
            entity->loc, "it is defined here");
}

static void check_argument_number(DebugBody *body, const Inst *record, const Node *variable) {
    const Module *m = body->v->m;
    const Node *location = md_node_of(m, record->dbg, MD_LOCATION);
    uint64_t argument = node_number(m, variable, DI_LOCAL_VARIABLE_ARG);
    if (!argument || !body->subprogram.id || !location ||
        node_operand(m, location, DI_LOCATION_INLINED_AT).id)
        return;
    uint32_t *earlier = map_at(&body->variable_by_argument, argument),
             index = node_index(m, variable);
    if (*earlier && *earlier != index)
        diagnostic_note(
            report_operand(body->v, record, RECORD_VARIABLE, RULE_DEBUG_INFO,
                           "this variable has 'arg: %u', and so has another one in this function",
                           (unsigned)argument),
            m->nodes.items[*earlier].loc, "the other is here");
    *earlier = index;
}

static void check_entry_value(Verifier *v, const Inst *record, const Node *expression) {
    const Module *m = v->m;
    if (node_number(m, expression, expression_start(m, expression)) != DW_OP_LLVM_entry_value)
        return;
    Value value = md_unwrap(m, inst_operand(m, record, RECORD_VALUE));
    bool is_async = value_kind(value) == VALUE_ARGUMENT &&
                    attr_set_has(m,
                                 attr_list_param(m, v->function->attrs,
                                                 value_index(value) - v->function->arguments.first),
                                 ATTR_SWIFTASYNC);
    if (is_async || constant_is_undefined(m, value))
        require_feature_at(v, is_async ? FEATURE_ASYNC_ENTRY_VALUE : FEATURE_UNDEFINED_ENTRY_VALUE,
                           inst_operand_loc(m, record, RECORD_EXPRESSION));
    else
        report_operand(
            v, record, RECORD_EXPRESSION, RULE_DEBUG_INFO,
            "DW_OP_LLVM_entry_value is only for a 'swiftasync' parameter, outside a list");
}

static bool is_block_variable(const Module *m, const Node *variable) {
    const Node *type =
        md_node_of(m, node_operand(m, variable, DI_LOCAL_VARIABLE_TYPE), MD_COMPOSITE_TYPE);
    return type && node_number(m, type, DI_COMPOSITE_TYPE_FLAGS) & DI_FLAG_BLOCK_BYREF_STRUCT;
}

static void check_record(DebugBody *body, const Inst *record) {
    Verifier *v = body->v;
    if (!record->dbg.id)
        report_inst(v, record, RULE_DEBUG_INFO,
                    "this %s has no location; add ', !dbg' with a !DILocation",
                    show_opcode(record));
    if (record->opcode == OP_DBG_LABEL) {
        const Node *label = require_operand(v, record, 0, MD_LABEL);
        if (label)
            check_same_subprogram(v, record, label, DI_LABEL_SCOPE);
        return;
    }
    check_record_value(v, record, RECORD_VALUE);
    const Node *variable = require_operand(v, record, RECORD_VARIABLE, MD_LOCAL_VARIABLE),
               *expression = require_operand(v, record, RECORD_EXPRESSION, MD_EXPRESSION);
    if (record->opcode == OP_DBG_ASSIGN) {
        require_operand(v, record, RECORD_ASSIGN_ID, MD_ASSIGN_ID);
        check_record_value(v, record, RECORD_ADDRESS);
        require_operand(v, record, RECORD_ADDRESS_EXPRESSION, MD_EXPRESSION);
    }
    if (!variable || !expression)
        return;
    check_same_subprogram(v, record, variable, DI_LOCAL_VARIABLE_SCOPE);
    check_argument_number(body, record, variable);
    check_entry_value(v, record, expression);
    if (v->m->has_typed_pointers && !expression->operands.count &&
        is_block_variable(v->m, variable) && release_allows(v, FEATURE_BYREF_EXPRESSION_RULE))
        report_operand(
            v, record, RECORD_EXPRESSION, RULE_DEBUG_INFO,
            "this expression is empty, but the variable's type has DIFlagBlockByrefStruct");
    if (!(node_number(v->m, variable, DI_LOCAL_VARIABLE_FLAGS) & DI_FLAG_ARTIFICIAL))
        check_fragment(v, variable, expression, inst_operand_loc(v->m, record, RECORD_EXPRESSION));
}

/* A function's !dbg is the first of its attachments, however many it has. */
static bool has_subprogram(const Module *m, const Global *function) {
    Span first = {function->attachments.first, function->attachments.count > 0};
    const Attachment *dbg = attachment_find(m, first, ATTACH_DBG);
    return dbg && md_node_of(m, dbg->node, MD_SUBPROGRAM);
}

static void check_inlinable_call(DebugBody *body, const Inst *call) {
    Verifier *v = body->v;
    const Global *callee = call_callee(v->m, call);
    if (!callee || callee->value_type.id != inst_call(v->m, call)->function_type.id ||
        !has_subprogram(v->m, callee))
        return;
    if ((callee->blocks.count &&
         !global_is_interposable(callee, v->module_info->has_semantic_interposition)) ||
        !release_allows(v, FEATURE_UNLOCATED_OUTSIDE_CALL))
        diagnostic_help(
            report_inst(v, call, RULE_DEBUG_INFO,
                        "this call has no location, but both %s and its caller have debug info",
                        show_global(v, callee)),
            "add ', !dbg' with a !DILocation, so that it can be inlined");
}

/* The place in a loop's node of the first location that lies in another subprogram than the one at
 * `earlier`; with 0 there, of the first of all. The node's size if there is none. */
static uint32_t find_other_location(Verifier *v, const Node *loop, uint32_t earlier) {
    const Module *m = v->m;
    Value known =
        earlier ? module_info_subprogram(v->module_info, node_operand(m, loop, earlier)) : NO_VALUE;
    uint32_t at = earlier + 1;
    for (; at < loop->operands.count; at++) {
        Value item = node_operand(m, loop, at),
              owner = module_info_subprogram(v->module_info, item);
        if (md_node_of(m, item, MD_LOCATION) && owner.id && owner.id != known.id)
            break;
    }
    return at;
}

/* If any location is a stray, then the first is, or the first that lies elsewhere than that one. */
static void check_loop_locations(DebugBody *body, const Node *loop, Loc loc) {
    uint32_t at = 0;
    for (unsigned tried = 0; tried < 2; tried++) {
        at = cached_result(body->v, CACHE_LOCATION_AFTER, loop, at, find_other_location);
        if (at < loop->operands.count && release_allows(body->v, FEATURE_LOOP_LOCATION_RULE))
            check_location_owner(body, node_operand(body->v->m, loop, at), range_token(loc));
    }
}

static bool takes_assign_id(const Module *m, const Inst *inst) {
    const Global *callee = inst->opcode == OP_CALL ? call_callee(m, inst) : NULL;
    return inst->opcode == OP_ALLOCA || inst->opcode == OP_STORE ||
           (callee && callee->flags & GLOBAL_RESERVED_NAME);
}

static void check_debug_attachments(DebugBody *body, const Inst *inst) {
    Verifier *v = body->v;
    const Module *m = v->m;
    FOR_SPAN (at, inst->attachments) {
        const Attachment *attachment = &m->attachments.items[at];
        const Node *node = value_node(m, attachment->node);
        if (!node || node->flags & NODE_TAINTED)
            continue;
        if (attachment->kind == ATTACH_LOOP)
            check_loop_locations(body, node, attachment->loc);
        else if (attachment->kind == ATTACH_ASSIGN_ID && node->kind == MD_ASSIGN_ID &&
                 !takes_assign_id(m, inst))
            report(v, attachment->loc, RULE_DEBUG_INFO,
                   "!DIAssignID is attached to %s, but is only for alloca, store and intrinsics "
                   "that write",
                   show_opcode(inst));
    }
}

void check_debug_body(Verifier *v) {
    const Module *m = v->m;
    Value subprogram = global_attachment(m, v->function, ATTACH_DBG);
    DebugBody body = {
        .v = v, .subprogram = whole_node(m, subprogram, MD_SUBPROGRAM) ? subprogram : NO_VALUE};
    FOR_SPAN (i, v->function->insts) {
        const Inst *inst = &m->insts.items[i];
        if (!inst_is_whole(v, inst))
            continue;
        if (inst->dbg.id)
            check_location(&body, inst);
        else if (body.subprogram.id && opcode_is_call(inst->opcode))
            check_inlinable_call(&body, inst);
        if (opcode_is_record(inst->opcode))
            check_record(&body, inst);
        else if (inst->attachments.count)
            check_debug_attachments(&body, inst);
    }
    map_free(&body.variable_by_argument);
}

static void check_version(Verifier *v) {
    enum { DEBUG_INFO_VERSION = 3 };
    const Module *m = v->m;
    const NamedMetadata *units = named_metadata_find(m, TEXT("llvm.dbg.cu"));
    Value version = module_flag(m, "Debug Info Version");
    if (units && units->nodes.count && v->module_info->is_whole &&
        (!constant_is_integer(m, version) || constant_unsigned(m, version) != DEBUG_INFO_VERSION))
        diagnostic_help(report(v, units->loc, RULE_DEBUG_INFO_DROPPED,
                               "this module has debug info but no \"Debug Info Version\" flag of "
                               "3, so LLVM strips it"),
                        "list !{i32 2, !\"Debug Info Version\", i32 3} in !llvm.module.flags");
}

static void check_assign_id_uses(Verifier *v, const Global *function, const uint32_t *owners) {
    const Module *m = v->m;
    FOR_SPAN (i, function->insts) {
        const Inst *inst = &m->insts.items[i];
        if (!opcode_is_record(inst->opcode) && !opcode_is_call(inst->opcode))
            continue;
        for (uint32_t operand = 0; operand < inst->operands.count; operand++) {
            Value id = inst_operand(m, inst, operand);
            if (!md_node_of(m, id, MD_ASSIGN_ID) || !owners[value_index(id)])
                continue;
            if (inst->opcode != OP_DBG_ASSIGN)
                report_operand(v, inst, operand, RULE_DEBUG_INFO,
                               "this !DIAssignID is attached to an instruction, and so only "
                               "#dbg_assign may use it");
            else if (owners[value_index(id)] != global_value(m, function).id)
                report_operand(
                    v, inst, operand, RULE_DEBUG_INFO,
                    "this !DIAssignID is attached to an instruction of another function");
        }
    }
}

static void claim_assign_ids(const Module *m, const Global *function, uint32_t *owners) {
    const uint32_t several = UINT32_MAX, self = global_value(m, function).id;
    FOR_SPAN (i, function->insts) {
        const Attachment *id = attachment_find(m, m->insts.items[i].attachments, ATTACH_ASSIGN_ID);
        if (id && md_node_of(m, id->node, MD_ASSIGN_ID)) {
            uint32_t *owner = &owners[value_index(id->node)];
            *owner = *owner && *owner != self ? several : self;
        }
    }
}

/* An id ties stores to their #dbg_assign records, all within one function. */
static void check_assign_ids(Verifier *v) {
    const Module *m = v->m;
    if (!attachment_find(m, (Span){0, m->attachments.count}, ATTACH_ASSIGN_ID))
        return;
    uint32_t *owners = memory_zeroed(m->nodes.count, sizeof *owners); /* by node: a function */
    for (uint32_t i = 0; i < m->global_order.count; i++)
        claim_assign_ids(m, value_global(m, m->global_order.items[i]), owners);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        check_assign_id_uses(v, value_global(m, m->global_order.items[i]), owners);
    free(owners);
}

static void check_subprogram_owners(Verifier *v) {
    const Module *m = v->m;
    Map function_by_subprogram = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *function = value_global(m, m->global_order.items[i]);
        const Attachment *dbg =
            function->blocks.count ? attachment_find(m, function->attachments, ATTACH_DBG) : NULL;
        if (!dbg || !whole_node(m, dbg->node, MD_SUBPROGRAM))
            continue;
        uint32_t *owner = map_at(&function_by_subprogram, dbg->node.id);
        const Global *earlier = value_global(m, (Value){*owner});
        if (earlier)
            diagnostic_note(
                report(v, dbg->loc, RULE_DEBUG_INFO,
                       "the subprogram %s already describes %s; each function needs its own",
                       show_value(v, dbg->node), show_global(v, earlier)),
                earlier->loc, "that function is here");
        *owner = global_value(m, function).id;
    }
    map_free(&function_by_subprogram);
}

void check_debug_module(Verifier *v) {
    check_version(v);
    check_subprogram_owners(v);
    check_assign_ids(v);
}
