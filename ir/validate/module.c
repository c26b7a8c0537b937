/* Applies the rules to everything that a module's globals and named metadata lead to. It also
 * checks what text gets right by its grammar: the number of operands, the types that the parser
 * derives, and that each operand exists. Records that an edit has left unused are ignored. */
#include "ir/validate/validate.h"

typedef struct {
    const Validator *v;
    Module *m;
    const Global *function; /* the one being checked, or NULL */
    bool *seen_types, *seen_constants, *seen_nodes, *seen_lists;
    /* These wait on stacks, because a chain of them can be too long for recursion. */
    VECTOR(TypeAt) types;
    VECTOR(Operand) values;
    VECTOR(Operand) operands; /* of the record being checked */
    TypeVector structs;
} Validation;

/* Returns `holds`. */
static bool require(const Validation *w, bool holds, Loc loc, const char *fault) {
    return holds || !validator_fail(w->v, range_token(loc), RULE_SYNTAX, "%s", fault);
}

static void require_release(const Validation *w, Releases releases, const char *spelling, Loc loc) {
    if (!module_supports(w->m, releases))
        release_report(w->m, releases, w->v->diagnostics, range_word(loc, spelling),
                       diagnostics_format(w->v->diagnostics, "'%s'", spelling), NULL);
}

static void require_word(const Validation *w, Vocabulary vocabulary, uint64_t value, Loc loc) {
    const Word *word = word_in_release(vocabulary, value, w->m->release);
    if (word)
        require_release(w, word->releases, word->spelling, loc);
    else
        validator_fail(w->v, range_token(loc), RULE_SYNTAX, "found an unknown number, expected %s",
                       vocabulary_description(vocabulary));
}

static void require_feature_if(const Validation *w, bool is_used, Feature feature, Loc loc) {
    if (is_used)
        validate_feature(w->v, feature, loc);
}

/* The oldest releases never work such an alignment out, so it has no limit there. */
static bool keeps_align_unstated(const Module *m, const Inst *inst) {
    return (inst->opcode == OP_ALLOCA || inst->opcode == OP_LOAD || inst->opcode == OP_STORE) &&
           inst->detail == ALIGN_IMPLIED && !release_has(m->release, FEATURE_ALIGN_ALWAYS_PRINTED);
}

static void require_alignment(const Validation *w, Align align, Loc loc) {
    require(w, align <= align_from_bytes(MOST_ALIGN_BYTES), loc, "the alignment is too large");
    require_feature_if(w, align_bytes(align) > OLD_MOST_ALIGN_BYTES, FEATURE_HUGE_ALIGNMENT, loc);
}

static bool is_first_use(bool *seen, uint32_t id) {
    bool is_first = !seen[id];
    seen[id] = true;
    return is_first;
}

static void use_type(Validation *w, TypeId type, Loc loc) {
    if (require(w, type.id, loc, "a type is missing") && is_first_use(w->seen_types, type.id))
        vector_push(&w->types, (TypeAt){type, loc});
}

static Operand use_value(Validation *w, Value value, Loc loc) {
    ValueKind kind = value_kind(value);
    if (value_is_local(value))
        require(w, function_owns(w->function, value), loc,
                "this value belongs to another function");
    else if (kind == VALUE_GLOBAL)
        require(w,
                value_global(w->m, value)->kind != GLOBAL_REMOVED && !value_is_broken(w->m, value),
                loc, "this global does not exist");
    else if (kind != VALUE_CONSTANT && kind != VALUE_NODE)
        require(w, kind < VALUE_BROKEN, loc, "this value does not exist");
    else if (is_first_use(kind == VALUE_NODE ? w->seen_nodes : w->seen_constants,
                          value_index(value)))
        vector_push(&w->values, (Operand){.value = value, .loc = loc});
    return (Operand){.value = value, .type = value_type(w->m, value), .loc = loc};
}

/* The unused lanes of a shuffle's mask are held as poison, whatever the release writes. */
static Operand use_operand(Validation *w, Opcode opcode, uint32_t index, Value value, Loc loc) {
    enum { MASK = 2 };
    if (opcode != OP_SHUFFLEVECTOR || index != MASK || !value_constant(w->m, value) ||
        release_has(w->m->release, FEATURE_POISON))
        return use_value(w, value, loc);
    use_type(w, value_type(w->m, value), loc);
    return (Operand){.value = value, .type = value_type(w->m, value), .loc = loc};
}

static void use_node(Validation *w, Value node, Loc loc) {
    require(w, md_node(w->m, use_value(w, node, loc).value), loc, "this must be a metadata node");
}

static void check_pointer_type(Validation *w, const Type *type, Loc loc) {
    require(w, type->count <= TYPE_MAX_ADDRESS_SPACE, loc, "the address space is too large");
    if (type->element.id) {
        require(w, w->m->has_typed_pointers, loc, "this pointer is typed, but others are opaque");
        validate_feature(w->v, FEATURE_TYPED_POINTERS, loc);
        validate_type_role(w->v, (TypeAt){type->element, loc}, ROLE_POINTEE);
        use_type(w, type->element, loc);
    } else if (!w->m->has_typed_pointers || !release_has(w->m->release, FEATURE_MIXED_POINTERS)) {
        if (validate_feature(w->v, FEATURE_OPAQUE_POINTERS, loc))
            require(w, !w->m->has_typed_pointers, loc,
                    "this pointer is opaque, but others are typed");
    }
}

static void check_type(Validation *w, TypeAt use) {
    const Validator *v = w->v;
    Type type = *type_get(w->m, use.id);
    Loc loc = type.flags & TYPE_NAMED ? type.loc : use.loc;
    TypeAt element = {type.element, loc};
    if (type.kind < TYPE_INTEGER)
        require_release(w, type_kind_releases(type.kind), type_kind_spelling(type.kind), loc);
    else if (type.kind == TYPE_INTEGER || type.kind == TYPE_BYTE)
        validate_width(v, type.kind, type.count, loc);
    else if (type.kind == TYPE_POINTER)
        check_pointer_type(w, &type, loc);
    else if (type.kind == TYPE_VECTOR)
        validate_vector(v, element, type.count, loc);
    else if (type.kind == TYPE_ARRAY)
        validate_array(v, element, loc);
    else if (type.kind == TYPE_FUNCTION)
        validate_type_role(v, element, ROLE_RESULT);
    else if (type.kind == TYPE_TARGET)
        validate_target_type(v, use);
    else if (type.flags & TYPE_NAMED)
        vector_push(&w->structs, use.id);
    require_feature_if(w, type.flags & TYPE_SCALABLE, FEATURE_SCALABLE_VECTOR, loc);
    if (type.kind == TYPE_VECTOR || type.kind == TYPE_ARRAY || type.kind == TYPE_FUNCTION)
        use_type(w, type.element, loc);
    FOR_SPAN (i, type.members) {
        TypeAt member = {w->m->type_members.items[i], loc};
        use_type(w, member.id, loc);
        if (type.kind != TYPE_TARGET)
            validate_type_role(v, member, type.kind == TYPE_STRUCT ? ROLE_MEMBER : ROLE_PARAMETER);
    }
}

/* Operations: the parts that instructions and constant expressions share. */

static void check_flags(const Validation *w, Opcode opcode, uint32_t flags, Loc loc) {
    flags &= (1U << FLAG_WORD_COUNT) - 1;
    for (flags = flags ? validate_flags(w->v, opcode, loc, flags) : 0; flags; flags &= flags - 1) {
        const FlagInfo *flag = &flag_table[__builtin_ctz(flags)];
        require_release(w, flag->releases, flag->spelling, loc);
    }
}

/* Returns the type that follows from the operands, or else the given one. */
static TypeId check_operation(Validation *w, Opcode opcode, TypeAt given, TypeId element,
                              unsigned predicate) {
    Operand *operands = w->operands.items;
    uint32_t count = w->operands.count;
    OpcodeSyntax syntax = opcode_table[opcode].syntax;
    bool has_indices = opcode == OP_EXTRACTVALUE || opcode == OP_INSERTVALUE;
    if (opcode == OP_GETELEMENTPTR) {
        use_type(w, element, given.loc);
        return gep_result(w->v, (TypeAt){element, given.loc}, operands, count);
    }
    if (syntax == SYNTAX_OWN ? !has_indices : syntax == SYNTAX_CAST || syntax >= SYNTAX_PAD)
        return validate_result_type(w->v, opcode, given) ? given.id : NO_TYPE;
    if (syntax == SYNTAX_COMPARE)
        require_word(w, opcode == OP_ICMP ? WORDS_ICMP : WORDS_FCMP, predicate, given.loc);
    for (uint32_t i = opcode == OP_INSERTVALUE ? 2 : 1; has_indices && i < count; i++)
        operands[i].is_bare = require(w, constant_is_integer(w->m, operands[i].value), given.loc,
                                      "an index must be an integer literal");
    return *w->v->failed ? NO_TYPE : operation_result(w->v, opcode, given.loc, operands, count);
}

static bool require_type(const Validation *w, TypeAt found, TypeId wanted) {
    if (!*w->v->failed && found.id.id != wanted.id)
        validator_fail(w->v, range_token(found.loc), RULE_TYPE_MISMATCH,
                       "this has type %s, expected %s", validator_show(w->v, found.id),
                       validator_show(w->v, wanted));
    return !*w->v->failed;
}

static bool require_operand_count(const Validation *w, Opcode opcode, Loc loc) {
    return require(w,
                   opcode != OP_BROKEN && opcode < OPCODE_COUNT &&
                       operand_count_fits(opcode, w->operands.count),
                   loc, "the opcode does not take this number of operands");
}

/* Constants */

static void check_expression(Validation *w, const Constant *constant, TypeAt type) {
    const Validator *v = w->v;
    Opcode opcode = constant->opcode;
    if (constant->flags & FLAG_INRANGE && w->operands.count > INRANGE_BOUNDS) {
        w->operands.count -= INRANGE_BOUNDS;
        validate_feature(v, FEATURE_INRANGE_BOUNDS, type.loc);
        validate_inrange(
            v, w->m->constant_operands.items + constant->operands.first + w->operands.count,
            type.loc);
    }
    if (!require_operand_count(w, opcode, type.loc) ||
        !validate_expression_opcode(v, opcode, type.loc))
        return;
    check_flags(w, opcode, constant->flags, type.loc);
    if (!require_type(w, type,
                      check_operation(w, opcode, type, constant->element_type, constant->detail)))
        return;
    if (opcode != OP_GETELEMENTPTR)
        validate_expression(v, opcode, type, w->operands.items, w->operands.count);
    else if (validate_constant_gep_type(v, (TypeAt){constant->element_type, type.loc}))
        require_feature_if(w, constant->detail, FEATURE_INRANGE_INDEX, type.loc);
}

static void check_constant(Validation *w, Operand use) {
    const Validator *v = w->v;
    Constant constant = *value_constant(w->m, use.value);
    TypeAt type = {constant.type, use.loc};
    uint32_t count = constant.kind == CONST_BLOCKADDRESS ? 1 : constant_operand_count(&constant);
    use_type(w, type.id, use.loc);
    require_feature_if(w, constant.kind == CONST_INLINE_ASM && constant.flags & ASM_UNWIND,
                       FEATURE_UNWINDING_ASM, use.loc);
    require_feature_if(w, constant.kind == CONST_DSO_LOCAL_EQUIVALENT, FEATURE_DSO_LOCAL_EQUIVALENT,
                       use.loc);
    require_feature_if(w, constant.kind == CONST_NO_CFI, FEATURE_NO_CFI, use.loc);
    if (constant.kind == CONST_INLINE_ASM ||
        !require(w, constant_suits_type(w->m, &constant), use.loc,
                 "this constant does not suit its type"))
        return;
    w->operands.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vector_push(&w->operands,
                    use_operand(w, constant.kind == CONST_EXPR ? constant.opcode : OP_BROKEN, i,
                                constant_operand(w->m, &constant, i), use.loc));
        if (!validate_is_constant(v, w->operands.items[i], "an operand of a constant"))
            return;
    }
    const Operand *operands = w->operands.items;
    if (constant.kind >= CONST_ZERO && constant.kind <= CONST_UNKNOWN_PROVENANCE)
        validate_simple_constant(v, constant.kind, type);
    else if (constant.kind == CONST_SPLAT)
        validate_splat(v, type, operands->value);
    else if (constant.kind == CONST_EXPR)
        check_expression(w, &constant, type);
    else if (constant.kind == CONST_PTRAUTH) /* the last operand is printed only if it is set */
        validate_ptrauth(v, use.loc, operands,
                         count - (operands[count - 1].type.id == ID_PTR &&
                                  constant_is_zero(w->m, operands[count - 1].value)));
    else if (constant.kind == CONST_AGGREGATE && validate_element_count(v, type, count))
        for (uint32_t i = 0; i < count && !*v->failed; i++)
            validate_element(v, type.id, i, operands[i]);
}

/* Metadata */

static void check_fields(const Validation *w, const Node *node) {
    const NodeInfo *info = &node_table[node->kind];
    Value values[NODE_MAX_FIELDS] = {0};
    uint32_t present = 0;
    for (uint32_t i = 0; i < info->field_count; i++) {
        const FieldInfo *field = &info->fields[i];
        Value value = values[i] = node_operand(w->m, node, i);
        if (!field_takes(w->m, field, value))
            report_field_value(w->v, field, "another kind of value", node->loc);
        if (!value.id)
            continue;
        present |= 1U << i;
        if (!module_supports(w->m, field->releases))
            report_foreign_field(w->v, field, node_field_range(node, i));
        require_feature_if(w, field->kind == FIELD_SIZE && !md_is_number(value),
                           FEATURE_NODE_AS_SIZE, node->loc);
        require_feature_if(
            w, field->kind == FIELD_SP_FLAGS && md_number(w->m, value) / 2 >= SP_FLAG_OPTIMIZED,
            FEATURE_SUBPROGRAM_FLAGS, node->loc);
        if (field->kind == FIELD_NAME_TABLE || field->kind == FIELD_EMISSION ||
            field->kind == FIELD_CHECKSUM)
            require_word(w, field_vocabulary(field->kind), md_number(w->m, value), node->loc);
    }
    if (node->kind == MD_UNIT && !values[DI_UNIT_SOURCE_LANGUAGE_NAME].id)
        present |= 1U << DI_UNIT_LANGUAGE; /* the language 0 is held as none */
    if (!*w->v->failed && validate_fields(w->v, node->kind, values, present, node->loc) &&
        !(node->flags & NODE_DISTINCT))
        validate_uniqued(w->v, node->kind, values, node->loc);
}

static void check_node(Validation *w, Operand use) {
    const Node *node = value_node(w->m, use.value);
    if (!require(w, node->kind != MD_BROKEN, use.loc, "this metadata node is not defined"))
        return;
    FOR_SPAN (i, node->operands) {
        Value value = w->m->node_operands.items[i];
        if (node->kind == MD_EXPRESSION)
            require(w, md_is_number(value), node->loc, "a !DIExpression holds only numbers");
        else if (value.id && !md_is_number(value) &&
                 (node->flags & NODE_LOCAL ||
                  validate_node_element(w->v, (Operand){.value = value, .loc = node->loc})))
            use_value(w, value, node->loc);
    }
    require_feature_if(w, node->kind == MD_ARG_LIST, FEATURE_ARG_LIST, use.loc);
    if (node->kind > MD_EXPRESSION) {
        require_release(w, node_table[node->kind].releases, node_table[node->kind].spelling,
                        node->loc);
        check_fields(w, node);
    }
}

static void use_attachments(Validation *w, Span attachments) {
    FOR_SPAN (i, attachments)
        use_node(w, w->m->attachments.items[i].node, w->m->attachments.items[i].loc);
}

/* Checks the types, constants and nodes that have been used for the first time. */
static void check_pending(Validation *w) {
    while (w->types.count || w->values.count) {
        *w->v->failed = false;
        if (w->types.count)
            check_type(w, vector_pop(&w->types));
        else if (value_kind(vector_last(&w->values).value) == VALUE_NODE)
            check_node(w, vector_pop(&w->values));
        else
            check_constant(w, vector_pop(&w->values));
    }
    *w->v->failed = false;
}

/* Attributes */

static void check_initializes(const Validation *w, Value ranges, Loc loc) {
    uint64_t count = type_get(w->m, value_type(w->m, ranges))->count;
    int64_t previous = 0;
    require(w, count && count % 2 == 0, loc, "'initializes' needs two bounds for each range");
    for (uint32_t i = 0; i < count && !*w->v->failed; i++) {
        int64_t bound = constant_signed(w->m, constant_element(w->m, ranges, i));
        validate_initializes_bound(w->v, i, previous, bound, loc);
        previous = bound;
    }
}

static void check_attribute(Validation *w, Attr attr, unsigned position, Loc loc) {
    const AttrInfo *info = &attr_table[attr.kind];
    require_release(w, info->releases, info->spelling, loc);
    /* A call can get `align` through a group. */
    if (!attribute_may_be_on(attr.kind, position) && attr.kind != ATTR_ALIGN)
        report_attribute_position(w->v, attr.kind, info->spelling, loc, position);
    else if (position == ON_RESULT)
        validate_result_attribute(w->v, attr.kind, loc);
    else if (position == ON_PARAM)
        validate_parameter_attribute(w->v, attr.kind, loc);
    require_feature_if(w, attr.kind == ATTR_ALIGN && attr.number > OLD_MOST_ALIGN_BYTES,
                       FEATURE_HUGE_ALIGNMENT, loc);
    if (info->argument == ARGUMENT_TYPE ||
        (info->argument == ARGUMENT_RANGE && validate_range_type(w->v, (TypeAt){attr.type, loc})))
        use_type(w, attr.type, loc);
    if (info->argument == ARGUMENT_ALIGN || info->argument == ARGUMENT_STACK_ALIGN)
        require(w, __builtin_popcountll(attr.number) == 1 && attr.number <= MOST_ALIGN_BYTES, loc,
                "an alignment must be a power of two up to 4294967296");
    if (info->argument == ARGUMENT_RANGES)
        check_initializes(w, attr.ranges, loc);
    else if (info->argument == ARGUMENT_OPTIONAL_BYTES)
        require_feature_if(w, attr.number, FEATURE_DEAD_ON_RETURN_SIZE, loc);
    else
        validate_attribute_argument(w->v, attr, loc);
    for (unsigned i = 0; attr.kind == ATTR_MEMORY && i < MEMLOC_OTHER; i++)
        if (effects_at((Effects)attr.number, i) != effects_at((Effects)attr.number, MEMLOC_OTHER))
            require_word(w, WORDS_MEMLOC, i, loc);
}

static void check_attribute_set(Validation *w, AttrSetId set, unsigned position, Loc loc) {
    FOR_SPAN (i, attr_set_get(w->m, set)->attrs) {
        if (w->m->attrs.items[i].kind == ATTR_STRING)
            break;
        check_attribute(w, w->m->attrs.items[i], position, loc);
    }
}

static void use_attributes(Validation *w, AttrListId id, Loc loc) {
    const AttrList *list = attr_list_get(w->m, id);
    if (!is_first_use(w->seen_lists, id.id))
        return;
    check_attribute_set(w, list->function, ON_FUNCTION, loc);
    check_attribute_set(w, list->result, ON_RESULT, loc);
    FOR_SPAN (i, list->params)
        check_attribute_set(w, w->m->param_attrs.items[i], ON_PARAM, loc);
}

/* Instructions. Each of the next two returns the type that the instruction must have. */

static TypeId check_call(Validation *w, const Inst *inst) {
    const Call *call = inst_call(w->m, inst);
    const Operand *operands = w->operands.items;
    uint64_t count = 1 + (uint64_t)call->argument_count + (inst->opcode == OP_INVOKE ? 2 : 0);
    FOR_SPAN (i, call->bundles)
        count += w->m->bundles.items[i].operands.count;
    use_type(w, call->function_type, inst->loc);
    use_attributes(w, call->attrs, inst->loc);
    require(w,
            type_kind(w->m, call->function_type) == TYPE_FUNCTION &&
                type_is_pointer(w->m, operands->type),
            inst->loc, "a call needs a function type and a pointer to call");
    require_pointee(w->m, w->v->diagnostics, (TypeAt){operands->type, operands->loc},
                    call->function_type, opcode_table[inst->opcode].spelling);
    uint32_t space = type_address_space(w->m, operands->type);
    require_feature_if(w, space && space != w->m->layout.program_space,
                       FEATURE_FUNCTION_ADDRESS_SPACE, inst->loc);
    require(w, inst->opcode == OP_CALLBR ? count < w->operands.count : count == w->operands.count,
            inst->loc, "the operands of this call differ from its arguments and bundles");
    for (uint32_t i = 1; i <= call->argument_count && !*w->v->failed; i++)
        validate_argument(w->v, operands[i]);
    return type_get(w->m, call->function_type)->element;
}

static TypeId check_opcode(Validation *w, const Inst *inst) {
    const Validator *v = w->v;
    const Operand *operands = w->operands.items;
    Opcode opcode = inst->opcode;
    uint32_t count = w->operands.count;
    if (opcode >= OP_LOAD && opcode <= OP_ATOMICRMW) {
        validate_atomicity(v, inst);
        require_feature_if(w,
                           (opcode == OP_LOAD && count == 2) || (opcode == OP_STORE && count == 3),
                           FEATURE_PTR_PROVENANCE, inst->loc);
        require(w, opcode > OP_STORE || inst->flags & FLAG_ATOMIC || !inst->ordering, inst->loc,
                "only an atomic access has an ordering");
    }
    if (opcode == OP_CMPXCHG || opcode == OP_ATOMICRMW)
        require_feature_if(w,
                           type_measure(w->m, operands[1].type) &&
                               inst->align != inst_implied_align(w->m, inst),
                           FEATURE_ATOMIC_ALIGN, inst->loc);
    if (opcode_table[opcode].syntax == SYNTAX_PAD ||
        (opcode >= OP_CATCHSWITCH && opcode <= OP_CLEANUPRET)) {
        require_type(w, (TypeAt){operands->type, operands->loc}, TYPE_OF(TYPE_TOKEN));
        return TYPE_OF(opcode == OP_CATCHRET || opcode == OP_CLEANUPRET ? TYPE_VOID : TYPE_TOKEN);
    }
    if (opcode_is_call(opcode))
        return check_call(w, inst);
    if (opcode_is_record(opcode) && !record_was_call(inst)) {
        vector_push(&w->operands, (Operand){.value = inst->dbg, .loc = inst->loc});
        validate_debug_record(v, opcode, inst->loc, w->operands.items, count + 1);
    }
    if (opcode_is_terminator(opcode) || opcode_is_record(opcode) || opcode == OP_STORE ||
        opcode == OP_FENCE)
        return TYPE_OF(TYPE_VOID);
    if (opcode == OP_CMPXCHG)
        return type_struct(w->m, (TypeId[]){operands[1].type, I1}, 2, false);
    if (opcode == OP_ATOMICRMW) {
        require_word(w, WORDS_RMW, inst->detail, inst->loc);
        return operands[1].type;
    }
    if (opcode == OP_ALLOCA) {
        use_type(w, inst->element_type, inst->loc);
        validate_type_role(v, (TypeAt){inst->element_type, inst->loc}, ROLE_ALLOCATED);
        return type_pointer_to(w->m, inst->element_type, type_address_space(w->m, inst->type));
    }
    for (uint32_t i = 0; opcode == OP_PHI && i < count; i++)
        require_type(w, (TypeAt){operands[i].type, operands[i].loc},
                     i % 2 ? TYPE_OF(TYPE_LABEL) : inst->type);
    for (uint32_t i = 0; opcode == OP_LANDINGPAD && i < count; i++)
        validate_is_constant(v, operands[i], "a clause of landingpad");
    return check_operation(w, opcode, (TypeAt){inst->type, inst->loc}, inst->element_type,
                           inst->detail);
}

static void check_instruction(Validation *w, const Inst *inst) {
    const Module *m = w->m;
    w->operands.count = 0;
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        Operand operand =
            use_operand(w, inst->opcode, i, inst_operand(m, inst, i), inst_operand_loc(m, inst, i));
        require(w, operand.type.id || opcode_is_record(inst->opcode), operand.loc,
                "an operand is missing");
        require(w,
                !constant_is(m, operand.value, CONST_INLINE_ASM) ||
                    (!i && opcode_is_call(inst->opcode)),
                operand.loc, "inline asm can only be called");
        vector_push(&w->operands, operand);
    }
    use_type(w, inst->type, inst->loc);
    if (!require_operand_count(w, inst->opcode, inst->loc) || *w->v->failed)
        return;
    if (!record_was_call(inst))
        require_release(w, opcode_table[inst->opcode].releases, opcode_table[inst->opcode].spelling,
                        inst->loc);
    check_flags(w, inst->opcode, record_was_call(inst) ? 0 : inst->flags, inst->loc);
    if (!keeps_align_unstated(m, inst))
        require_alignment(w, inst->align, inst->loc);
    if (require_type(w, (TypeAt){inst->type, inst->loc}, check_opcode(w, inst)))
        for (uint32_t i = inst->operands.count - inst_successor_count(m, inst);
             i < inst->operands.count; i++)
            validate_successor(w->v, w->operands.items[i]);
    use_attachments(w, inst->attachments);
    if (inst->dbg.id)
        use_node(w, inst->dbg, inst->loc);
}

/* Globals */

static void check_function(Validation *w, const Global *function) {
    const Module *m = w->m;
    Type type = *type_get(m, function->value_type);
    Value constants[] = {function->prefix, function->prologue, function->personality};
    require(w, type.kind == TYPE_FUNCTION && type.members.count == function->arguments.count,
            function->loc, "the parameters of this function differ from its type");
    for (uint32_t i = 0; i < type.members.count && !*w->v->failed; i++)
        require_type(
            w, (TypeAt){m->arguments.items[function->arguments.first + i].type, function->loc},
            type_member(m, &type, i));
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (constants[i].id)
            validate_is_constant(w->v, use_value(w, constants[i], function->loc),
                                 "this part of a function header");
    require_feature_if(w, type_address_space(m, function->type), FEATURE_FUNCTION_ADDRESS_SPACE,
                       function->loc);
    w->function = function;
    FOR_SPAN (b, function->blocks) {
        const Block *block = &m->blocks.items[b];
        require(w, block->insts.count, block->loc, "this block is empty");
        FOR_SPAN (i, block->insts) {
            const Inst *inst = &m->insts.items[i];
            check_pending(w);
            check_instruction(w, inst);
            require(w, opcode_is_terminator(inst->opcode) == (inst == block_terminator(m, block)),
                    inst->loc, "a block must have exactly one terminator, at its end");
        }
    }
}

static void check_global(Validation *w, const Global *global) {
    const Validator *v = w->v;
    TypeAt type = {global->value_type, global->loc};
    w->function = NULL;
    use_type(w, global->type, global->loc);
    use_type(w, type.id, global->loc);
    use_attributes(w, global->attrs, global->loc);
    use_attachments(w, global->attachments);
    require(w, type_is_pointer(w->m, global->type), global->loc, "a global must be a pointer");
    require_pointee(w->m, v->diagnostics, (TypeAt){global->type, global->loc}, type.id,
                    "the global");
    require_feature_if(w, global->partition.id, FEATURE_PARTITION, global->loc);
    require_feature_if(w, global->flags & GLOBAL_SANITIZER_FLAGS, FEATURE_GLOBAL_SANITIZERS,
                       global->loc);
    require_word(w, WORDS_LINKAGE, global->linkage, global->loc);
    require_alignment(w, MAX(global->align, global->preferred_align), global->loc);
    require_feature_if(w, global->preferred_align, FEATURE_PREFALIGN, global->loc);
    require_feature_if(w, global->code_model, FEATURE_CODE_MODEL, global->loc);
    if (global->attachments.count)
        validate_global_attachment(v, global->kind, global->loc);
    Operand value = use_value(w, global->value, global->value_loc);
    if (global->kind == GLOBAL_FUNCTION)
        check_function(w, global);
    else if (global->kind != GLOBAL_VARIABLE)
        validate_indirect_symbol(v, global->kind, type, value);
    else if (validate_type_role(v, type, ROLE_VARIABLE) && value.value.id &&
             validate_is_constant(v, value, "an initializer"))
        require_type(w, (TypeAt){value.type, value.loc}, type.id);
    check_pending(w);
}

/* The verifier checks the shape of an entry. The recursion is only as deep as the table. */
static void check_summary_item(const Validation *w, const SummaryItem *item, SummaryShape around) {
    const SummaryPart *part = summary_part_of(w->m, item, around);
    if (part && part->feature != FEATURE_COUNT)
        validate_feature(w->v, part->feature, item->loc);
    if (part && part->sort == SORT_LIST && item->kind == SUMMARY_LIST)
        FOR_SPAN (i, item->items)
            check_summary_item(w, &w->m->summary_items.items[i], summary_shape(part->shape));
}

void validate_module(Module *m, Diagnostics *diagnostics) {
    bool failed = false;
    const Validator v = {m, diagnostics, diagnostics, &failed, false};
    Validation w = {.v = &v,
                    .m = m,
                    .seen_types = memory_zeroed(m->types.count, sizeof(bool)),
                    .seen_constants = memory_zeroed(m->constants.count, sizeof(bool)),
                    .seen_nodes = memory_zeroed(m->nodes.count, sizeof(bool)),
                    .seen_lists = memory_zeroed(m->attr_lists.count, sizeof(bool))};
    for (uint32_t i = 0; i < m->global_order.count; i++)
        check_global(&w, value_global(m, m->global_order.items[i]));
    w.function = NULL;
    for (uint32_t i = 0; i < m->named_metadata.count; i++)
        for (uint32_t k = 0; k < m->named_metadata.items[i].nodes.count; k++)
            use_node(&w, m->named_metadata.items[i].nodes.items[k], m->named_metadata.items[i].loc);
    check_pending(&w);
    for (uint32_t i = 0; i < m->summary.count; i++)
        check_summary_item(&w, &m->summary.items[i].item, summary_shape(SHAPE_ENTRY));
    for (uint32_t i = 0; i < m->assembly.count; i++) {
        const ModuleAsm *block = &m->assembly.items[i];
        require_feature_if(&w, block->cpu.id || block->features.id, FEATURE_MODULE_ASM_BLOCK,
                           block->loc);
    }
    TypeVector refused = {0};
    validate_struct_cycles(&v, &w.structs, &refused);
    refuse_builtin_functions(m, diagnostics);
    if (!diagnostics_count(diagnostics, SEVERITY_ERROR))
        validate_debug_format(m, diagnostics);
    void *arrays[] = {w.seen_types,     w.seen_constants, w.seen_nodes,
                      w.seen_lists,     w.types.items,    w.values.items,
                      w.operands.items, w.structs.items,  refused.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}
