/* The record of each instruction. A value is named by its distance from the next id, and its type
 * follows if it is not yet defined and the record does not imply it. */
#include "parser/bitcode/reader.h"

#include "ir/numbers/fold.h"

#include <inttypes.h>

static inline uint32_t take_id(Reader *r) {
    return r->values.count - (uint32_t)take(r);
}

static Value metadata_argument(Reader *r, uint32_t id) {
    Value value = metadata_at(r, id);
    if (value_kind(value) == VALUE_NODE || value_kind(value) == VALUE_STRING)
        return value;
    return wrap_in_node(r, MD_VALUE, &value, 1);
}

static inline Value value_of_type(Reader *r, uint64_t id, TypeId type) {
    if (type.id == TYPE_METADATA)
        return metadata_argument(r, (uint32_t)id);
    if (id >= r->values.count)
        return forward_value(r, id, type);
    if (r->values.items[id].type.id != type.id)
        reader_damaged(r, "an operand has type %s, expected %s",
                       validator_show(&r->validator, r->values.items[id].type),
                       validator_show(&r->validator, type));
    return r->values.items[id].value;
}

static inline Numbered take_value(Reader *r) {
    uint32_t id = take_id(r);
    if (id < r->values.count)
        return r->values.items[id];
    TypeId type = take_type(r);
    return (Numbered){value_of_type(r, id, type), type};
}

static inline Value take_label(Reader *r) {
    return value_make(VALUE_BLOCK,
                      r->body.first_block + take_below(r, r->body.block_count, "a block's id"));
}

static inline void add(Reader *r, Value operand) {
    module_append_operand(r->m, operand, here(r));
}

/* Each of these takes an operand and adds it. */

static inline TypeId add_value(Reader *r) {
    Numbered operand = take_value(r);
    add(r, operand.value);
    return operand.type;
}

static inline void add_value_of(Reader *r, TypeId type) {
    add(r, value_of_type(r, take_id(r), type));
}

static void add_labels(Reader *r, uint64_t count) {
    while (count--)
        add(r, take_label(r));
}

/* An operation whose type ir/validate derives from operands in Reader.typed. */

static TypeId add_typed(Reader *r, Numbered value, bool is_bare) {
    add(r, value.value);
    vector_push(
        &r->typed,
        (Operand){.value = value.value, .type = value.type, .loc = here(r), .is_bare = is_bare});
    return value.type;
}

static void read_listed_operation(Reader *r, Inst *inst) {
    Module *m = r->m;
    Opcode opcode = inst->opcode;
    r->typed.count = 0;
    TypeId first = add_typed(r, take_value(r), false);
    if (opcode == OP_INSERTELEMENT || opcode == OP_SHUFFLEVECTOR) {
        TypeId type = opcode == OP_INSERTELEMENT ? type_scalar(m, first) : first;
        add_typed(r, (Numbered){value_of_type(r, take_id(r), type), type}, false);
    }
    if (opcode != OP_EXTRACTVALUE)
        add_typed(r, take_value(r), false);
    if (opcode == OP_BITINSERT)
        add_typed(r, take_value(r), false);
    while ((opcode == OP_EXTRACTVALUE || opcode == OP_INSERTVALUE) && operands_left(r)) {
        uint32_t index = take_below(r, UINT32_MAX + UINT64_C(1), "an index");
        add_typed(r, (Numbered){constant_integer(m, I32, index), I32}, true);
    }
    inst->type = operation_result(&r->validator, opcode, inst->loc, r->typed.items, r->typed.count);
    require_valid(r, inst->type.id);
    Value *last = &vector_last(&m->operands);
    if (opcode == OP_SHUFFLEVECTOR && value_constant(m, *last))
        *last = constant_shuffle_mask(m, *last);
}

static void read_getelementptr(Reader *r, Inst *inst) {
    Module *m = r->m;
    inst->flags = take_flags(r, OP_GETELEMENTPTR);
    inst->element_type = take_type(r);
    r->typed.count = 0;
    inst->type = add_typed(r, take_value(r), false);
    bool keeps_type = !m->has_typed_pointers;
    while (operands_left(r))
        keeps_type &= type_is_integer(m, add_typed(r, take_value(r), false));
    if (keeps_type)
        return;
    inst->type = gep_result(&r->validator, (TypeAt){inst->element_type, inst->loc}, r->typed.items,
                            r->typed.count);
    require_valid(r, inst->type.id);
}

static void read_select(Reader *r, Inst *inst) {
    Numbered then = take_value(r);
    Value otherwise = value_of_type(r, take_id(r), then.type);
    add_value(r);
    add(r, then.value);
    add(r, otherwise);
    inst->type = then.type;
    inst->flags = take_flags(r, OP_SELECT);
}

static void read_phi(Reader *r, Inst *inst) {
    inst->type = take_type(r);
    while (operands_left(r) >= PHI_ENTRY_SIZE) {
        add(r, value_of_type(r, r->values.count - (uint32_t)signed_decode(take(r)), inst->type));
        add(r, take_label(r));
    }
    inst->flags = take_flags(r, OP_PHI);
}

/* Control flow */

static void read_branch(Reader *r) {
    Value then = take_label(r);
    if (!operands_left(r)) {
        add(r, then);
        return;
    }
    Value otherwise = take_label(r);
    add_value_of(r, I1);
    add(r, then);
    add(r, otherwise);
}

static void read_switch(Reader *r) {
    TypeId type = take_type(r);
    add_value_of(r, type);
    r->parts.count = 0;
    for (;;) {
        Value target = take_label(r);
        vector_push(&r->parts, target);
        if (!operands_left(r))
            break;
        add(r, value_of_type(r, take(r), type));
    }
    for (uint32_t i = 0; i < r->parts.count; i++)
        add(r, r->parts.items[i]);
}

static void read_landingpad(Reader *r, Inst *inst) {
    inst->type = take_type(r);
    inst->flags = take(r) ? FLAG_CLEANUP : 0;
    for (uint64_t count = take(r); count--;) {
        uint64_t is_filter = take(r);
        if (is_filter != (type_kind(r->m, add_value(r)) == TYPE_ARRAY))
            reader_damaged(r, "a clause does not suit its type");
    }
}

static void read_funclet_instruction(Reader *r, Inst *inst) {
    Opcode opcode = inst->opcode;
    add_value_of(r, TYPE_OF(TYPE_TOKEN));
    if (opcode != OP_CATCHRET && opcode != OP_CLEANUPRET)
        inst->type = TYPE_OF(TYPE_TOKEN);
    if (opcode == OP_CATCHPAD || opcode == OP_CLEANUPPAD)
        for (uint64_t count = take(r); count--;)
            add_value(r);
    else if (opcode != OP_CLEANUPRET)
        add_labels(r, opcode == OP_CATCHRET ? 1 : take(r));
    if (operands_left(r) && (opcode == OP_CATCHSWITCH || opcode == OP_CLEANUPRET)) {
        inst->flags = FLAG_UNWINDS;
        add_labels(r, 1);
    }
}

/* Memory */

/* For an instruction whose record states no alignment. */
static const Type *measured(Reader *r, const Inst *inst, TypeId type) {
    require_valid(r, validate_sized(&r->validator, (TypeAt){type, inst->loc},
                                    opcode_table[inst->opcode].spelling));
    return type_get(r->m, type);
}

static void imply_align(Reader *r, Inst *inst, Align align) {
    inst->align = align;
    if (!release_has(r->m->release, FEATURE_ALIGN_ALWAYS_PRINTED))
        inst->detail = ALIGN_IMPLIED;
}

static void read_alloca(Reader *r, Inst *inst) {
    inst->element_type = take_type(r);
    TypeId count_type = take_type(r);
    add(r, value_of_type(r, take(r), count_type));
    uint32_t bits = take_below(r, 2 << ALLOCA_HIGH_SHIFT, "an alignment");
    if (!(bits & ALLOCA_EXPLICIT_TYPE))
        reader_refuse(r, (Releases)EXTENSION, "an alloca without the type of its value");
    inst->align =
        (Align)(bits % (1 << ALLOCA_LOW_BITS) | bits >> ALLOCA_HIGH_SHIFT << ALLOCA_LOW_BITS);
    inst->flags = (bits & ALLOCA_INALLOCA ? FLAG_INALLOCA : 0) |
                  (bits & ALLOCA_SWIFTERROR ? FLAG_SWIFTERROR : 0);
    uint32_t space = operands_left(r) ? take_address_space(r) : r->m->layout.alloca_space;
    inst->type = type_pointer_to(r->m, inst->element_type, space);
    if (!inst->align)
        imply_align(r, inst, measured(r, inst, inst->element_type)->preferred_align);
}

static unsigned take_ordering(Reader *r) {
    return take_below(r, ORDERING_SEQ_CST + 1, "an ordering");
}

enum { ORDERING_MASK = 0xF }; /* the width of the two fields */

static void take_atomicity(Reader *r, Inst *inst) {
    inst->ordering = take_ordering(r) & ORDERING_MASK;
    uint32_t scope =
        take_below(r, MAX(r->sync_scopes.count, SYNC_SCOPE_SYSTEM + 1), "a scope's id");
    if (scope == SYNC_SCOPE_SINGLE_THREAD)
        inst->sync_scope = string_intern(r->m, TEXT("singlethread"));
    else if (scope != SYNC_SCOPE_SYSTEM)
        inst->sync_scope = r->sync_scopes.items[scope];
}

static inline void take_access(Reader *r, Inst *inst, TypeId accessed) {
    inst->align = take_align(r);
    inst->flags = take(r) ? FLAG_VOLATILE : 0;
    if (r->code == BC_BODY_ATOMIC_LOAD || r->code == BC_BODY_ATOMIC_STORE) {
        take_atomicity(r, inst);
        inst->flags |= FLAG_ATOMIC | (take_or_zero(r) ? FLAG_ELEMENTWISE : 0);
    } else if (!inst->align) {
        imply_align(r, inst, measured(r, inst, accessed)->abi_align);
    }
}

static void take_update_align(Reader *r, Inst *inst, TypeId accessed) {
    inst->align = operands_left(r) ? take_align(r) : 0;
    if (!inst->align)
        inst->align = align_from_bytes(bytes_for_bits(measured(r, inst, accessed)->size_bits));
}

static void read_cmpxchg(Reader *r, Inst *inst) {
    add_value(r);
    TypeId type = add_value(r);
    add_value_of(r, type);
    inst->flags = take(r) ? FLAG_VOLATILE : 0;
    take_atomicity(r, inst);
    inst->failure_ordering = take_ordering(r) & ORDERING_MASK;
    inst->flags |= take(r) ? FLAG_WEAK : 0;
    take_update_align(r, inst, type);
    require_valid(r, validate_type_role(&r->validator, (TypeAt){type, inst->loc}, ROLE_MEMBER));
    inst->type = type_struct(r->m, (TypeId[]){type, I1}, 2, false);
}

static void read_atomicrmw(Reader *r, Inst *inst) {
    TypeId address = add_value(r);
    inst->opcode = OP_ATOMICRMW;
    if (r->code == BC_BODY_ATOMICRMW || !r->m->has_typed_pointers) {
        inst->type = add_value(r);
    } else {
        inst->type = type_pointee(r->m, address);
        add_value_of(r, inst->type);
    }
    uint32_t operation = take_below(r, RMW_ELEMENTWISE << 1, "an operation");
    inst->detail = (uint8_t)(operation % RMW_ELEMENTWISE);
    inst->flags = (operation & RMW_ELEMENTWISE ? FLAG_ELEMENTWISE : 0);
    inst->flags |= take(r) ? FLAG_VOLATILE : 0;
    take_atomicity(r, inst);
    take_update_align(r, inst, inst->type);
}

/* Calls */

void read_bundle(Reader *r) {
    ValueVector *operands = &r->body.bundle_operands;
    Bundle bundle = {.tag = r->bundle_tags.items[take_below(r, r->bundle_tags.count, "a tag's id")],
                     .operands.first = operands->count,
                     .loc = here(r)};
    while (operands_left(r)) {
        bool is_metadata = r->operands.items[r->taken] == BUNDLE_METADATA;
        r->taken += is_metadata;
        Value operand = is_metadata ? metadata_argument(r, take_id(r)) : take_value(r).value;
        vector_push(operands, operand);
    }
    bundle.operands.count = operands->count - bundle.operands.first;
    module_append_bundle(r->m, bundle);
}

/* Gives the call the bundles whose records came before it. */
static Span add_bundles(Reader *r, const Inst *inst) {
    Module *m = r->m;
    BodyState *body = &r->body;
    Span bundles = {body->first_bundle, m->bundles.count - body->first_bundle};
    FOR_SPAN (i, bundles)
        m->bundles.items[i].operands.first += m->operands.count - inst->operands.first;
    for (uint32_t i = 0; i < body->bundle_operands.count; i++)
        add(r, body->bundle_operands.items[i]);
    body->bundle_operands.count = 0;
    body->first_bundle = m->bundles.count;
    return bundles;
}

/* Returns the calling convention. */
static uint32_t take_call_markers(Reader *r, Inst *inst) {
    uint64_t bits = take(r), known = CALL_CONVENTION_MASK << CALL_CONVENTION_SHIFT;
    uint64_t required = CALL_EXPLICIT_TYPE;
    if (inst->opcode == OP_INVOKE) {
        known = CALL_CONVENTION_MASK;
        required = INVOKE_EXPLICIT_TYPE;
    } else if (inst->opcode == OP_CALL) {
        known |= CALL_TAIL | CALL_MUSTTAIL | CALL_NOTAIL | CALL_HAS_FLAGS;
    }
    if ((bits & ~known) != required)
        reader_refuse(r, (Releases)EXTENSION, "the markers %#" PRIx64 " on a call", bits);
    if (inst->opcode == OP_INVOKE)
        return bits & CALL_CONVENTION_MASK;
    inst->flags = bits & CALL_NOTAIL     ? FLAG_NOTAIL
                  : bits & CALL_MUSTTAIL ? FLAG_MUSTTAIL
                  : bits & CALL_TAIL     ? FLAG_TAIL
                                         : 0;
    if (bits & CALL_HAS_FLAGS)
        inst->flags |= take_flags(r, OP_CALL);
    return bits >> CALL_CONVENTION_SHIFT & CALL_CONVENTION_MASK;
}

/* The successors come early in the record, and wait in Reader.parts. */
static void take_call_targets(Reader *r, Opcode opcode) {
    r->parts.count = 0;
    for (uint64_t count = opcode == OP_CALL ? 0 : 1; r->parts.count < count;) {
        Value target = take_label(r);
        vector_push(&r->parts, target);
        if (r->parts.count == 1)
            count += opcode == OP_INVOKE ? 1 : take_below(r, operands_left(r), "a count");
    }
}

static void read_call(Reader *r, Inst *inst) {
    Module *m = r->m;
    Call call = {.attrs = take_list_id(r)};
    call.convention = take_call_markers(r, inst);
    take_call_targets(r, inst->opcode);
    call.function_type = take_type(r);
    Type type = *type_get(m, call.function_type);
    if (type.kind != TYPE_FUNCTION)
        reader_damaged(r, "a call has no function type");
    add_value(r);
    r->members.count = 0;
    for (uint32_t i = 0; i < type.members.count || (type.flags & TYPE_VARARG && operands_left(r));
         i++) {
        TypeId param = i < type.members.count ? type_member(m, &type, i) : NO_TYPE;
        if (!param.id)
            param = add_value(r);
        else if (param.id == TYPE_LABEL)
            add_labels(r, 1);
        else
            add_value_of(r, param);
        vector_push(&r->members, param);
    }
    call.argument_count = r->members.count;
    call.attrs = with_attribute_types(r, call.attrs, r->members.items, r->members.count);
    call.bundles = add_bundles(r, inst);
    for (uint32_t i = 0; i < r->parts.count; i++)
        add(r, r->parts.items[i]);
    inst->type = type.element;
    inst->call = module_append_call(m, call);
}

void read_instruction(Reader *r, Inst *inst) {
    TypeId type;
    Numbered address;
    inst->opcode = r->opcodes[r->code];
    switch (r->code) {
    case BC_BODY_ATOMIC_LOAD:
    case BC_BODY_LOAD:
        inst->opcode = OP_LOAD;
        add_value(r);
        inst->type = take_type(r);
        take_access(r, inst, inst->type);
        break;
    case BC_BODY_ATOMIC_STORE:
    case BC_BODY_STORE:
        inst->opcode = OP_STORE;
        address = take_value(r);
        type = add_value(r);
        add(r, address.value);
        take_access(r, inst, type);
        break;
    case BC_BODY_BINOP:
        inst->type = add_value(r);
        add_value_of(r, inst->type);
        inst->opcode = (uint8_t)opcode_of_binary(r, take(r), inst->type);
        inst->flags = take_flags(r, inst->opcode);
        break;
    case BC_BODY_UNOP:
        inst->type = add_value(r);
        inst->opcode = (uint8_t)take_unary(r);
        inst->flags = take_flags(r, inst->opcode);
        break;
    case BC_BODY_CAST:
        add_value(r);
        inst->type = take_type(r);
        inst->opcode = (uint8_t)take_cast(r);
        inst->flags = take_flags(r, inst->opcode);
        break;
    case BC_BODY_CMP:
        type = add_value(r);
        add_value_of(r, type);
        inst->type = type_like(r->m, type, I1);
        inst->opcode = (uint8_t)take_predicate(r, &inst->detail);
        inst->flags = take_flags(r, inst->opcode);
        break;
    case BC_BODY_FREEZE:
        inst->type = add_value(r);
        break;
    case BC_BODY_BITEXTRACT:
        inst->type = take_type(r);
        add_value(r);
        add_value(r);
        break;
    case BC_BODY_VA_ARG:
        add_value_of(r, take_type(r));
        inst->type = take_type(r);
        break;
    case BC_BODY_EXTRACTELEMENT:
    case BC_BODY_INSERTELEMENT:
    case BC_BODY_SHUFFLEVECTOR:
    case BC_BODY_EXTRACTVALUE:
    case BC_BODY_INSERTVALUE:
    case BC_BODY_BITINSERT:
        read_listed_operation(r, inst);
        break;
    case BC_BODY_GEP:
        read_getelementptr(r, inst);
        break;
    case BC_BODY_SELECT:
        read_select(r, inst);
        break;
    case BC_BODY_PHI:
        read_phi(r, inst);
        break;
    case BC_BODY_RET:
    case BC_BODY_RESUME:
        if (operands_left(r))
            add_value(r);
        break;
    case BC_BODY_BR:
        read_branch(r);
        break;
    case BC_BODY_SWITCH:
        read_switch(r);
        break;
    case BC_BODY_INDIRECTBR:
        add_value_of(r, take_type(r));
        add_labels(r, operands_left(r));
        break;
    case BC_BODY_UNREACHABLE:
        break;
    case BC_BODY_CALL:
    case BC_BODY_INVOKE:
    case BC_BODY_CALLBR:
        read_call(r, inst);
        break;
    case BC_BODY_LANDINGPAD:
        read_landingpad(r, inst);
        break;
    case BC_BODY_CATCHSWITCH:
    case BC_BODY_CATCHPAD:
    case BC_BODY_CLEANUPPAD:
    case BC_BODY_CATCHRET:
    case BC_BODY_CLEANUPRET:
        read_funclet_instruction(r, inst);
        break;
    case BC_BODY_ALLOCA:
        read_alloca(r, inst);
        break;
    case BC_BODY_FENCE:
        take_atomicity(r, inst);
        break;
    case BC_BODY_CMPXCHG:
        read_cmpxchg(r, inst);
        break;
    case BC_BODY_ATOMICRMW:
    case BC_BODY_UNTYPED_ATOMICRMW:
        read_atomicrmw(r, inst);
        break;
    default:
        reader_refuse_record(r);
    }
}
