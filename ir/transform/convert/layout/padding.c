/* Puts padded types wherever a type describes memory. Values keep their types, so calls, phis and
 * the results of intrinsics stay as they are. */

#include "ir/print/describe.h"
#include "ir/transform/convert/converter.h"
#include "ir/transform/convert/layout/padded_types.h"

typedef struct {
    Converter *c;
    Module *m;
    PaddedTypes types;
    bool has_changed;
    uint32_t parts; /* of the access that is being split */
} Padder;

/* Measures all types anew, under a valid layout. */
static void measure_under(Module *m, StrId layout, unsigned release) {
    Diagnostics again = {0}; /* whatever it says of newer syntax has been said */
    data_layout_free(&m->layout);
    m->layout = (DataLayout){0};
    data_layout_parse(m, string_get(m, layout), m->layout_loc, &again);
    diagnostics_free(&again);
    for (uint32_t i = 0; i < m->types.count; i++)
        m->types.items[i].traits = 0;
    unsigned own = m->release;
    m->release = release;
    types_measure_all(m);
    m->release = own;
}

static void note(Padder *p, Step step, Loc loc) {
    note_change(p->c, step, loc);
    p->has_changed = true;
}

static bool moves(Padder *p, TypeId type) {
    return padded_type(&p->types, type).id != type.id;
}

static TypeId pad(Padder *p, TypeId type, Loc loc) {
    if (moves(p, type))
        note(p, STEP_PADDING, loc);
    return padded_type(&p->types, type);
}

static void refuse_type(Padder *p, TypeId type, Loc loc) {
    refuse_with(p->c, range_token(loc),
                "the data layout of LLVM %u lays out %s differently, and this use of it cannot be "
                "rewritten",
                p->c->to, describe_type(p->c->diagnostics, p->m, type));
}

/* Whether memory of this type must be given the alignment that it had by default. A back end would
 * rely on a higher one, which the other module or the caller does not provide. */
static bool changes_alignment(Padder *p, TypeId type) {
    const OldType *old = &p->types.old.items[type.id];
    return old->is_fixed && (moves(p, type) || type_get(p->m, type)->abi_align != old->abi_align);
}

/* The indices start at `pool[indices.first]`. The first steps over whole objects. */
static TypeId pad_indices(Padder *p, TypeId base, ValueVector *pool, Span indices, Loc loc) {
    Module *m = p->m;
    if (!moves(p, base))
        return base;
    TypeId type = base;
    for (uint32_t at = indices.first + 1; at < indices.first + indices.count; at++) {
        if (type_kind(m, type) != TYPE_STRUCT) {
            type = type_part(m, type, 0);
            continue;
        }
        Value index = pool->items[at];
        TypeId index_type = value_type(m, index);
        index = constant_is_integer(m, index) ? index : constant_element(m, index, 0);
        uint32_t member = (uint32_t)constant_unsigned(m, index);
        index = constant_of_lanes(m, index_type, padded_member(&p->types, type, member).index);
        pool->items[at] = index;
        type = type_part(m, type, member);
    }
    return pad(p, base, loc);
}

/* Loads and stores of aggregates */

enum { MOST_PARTS = 1 << 10 };

static Value access_part(const Builder *b, const Inst *access, TypeId type, Value stored,
                         uint64_t offset) {
    Module *m = b->m;
    Value address = inst_operand(m, access, stored.id ? 1 : 0);
    Align align = access->align;
    if (offset) {
        Inst step = {.opcode = OP_GETELEMENTPTR,
                     .flags = FLAG_INBOUNDS,
                     .type = value_type(m, address),
                     .element_type = I8};
        address = emit(b, step, (Value[]){address, constant_integer(m, I64, (int64_t)offset)}, 2);
        align = align_from_bytes(offset | align_bytes(align));
    }
    Inst part = {.opcode = access->opcode,
                 .align = align,
                 .flags = access->flags,
                 .type = stored.id ? access->type : type};
    return stored.id ? emit(b, part, (Value[]){stored, address}, 2) : emit(b, part, &address, 1);
}

/* Returns the loaded value. The count of parts also limits the recursion. */
static Value split_access(Padder *p, const Builder *b, const Inst *access, TypeId type,
                          Value stored, uint64_t offset) {
    Module *m = p->m;
    if (!type_is_aggregate(m, type) || !moves(p, type))
        return access_part(b, access, type, stored, offset);
    Value whole = constant_simple(m, CONST_POISON, type);
    TypeId member;
    for (uint32_t i = 0; (member = type_member_at(m, type, i)).id && ++p->parts <= MOST_PARTS;
         i++) {
        uint64_t within = type_kind(m, type) == TYPE_STRUCT
                              ? padded_member(&p->types, type, i).offset
                              : i * p->types.old.items[member.id].size;
        Value part = stored.id ? emit_extract(b, stored, i) : NO_VALUE;
        part = split_access(p, b, access, member, part, offset + within);
        whole = stored.id ? whole : emit_insert(b, whole, part, i);
    }
    return whole;
}

static void pad_access(Padder *p, const Builder *b, Inst access) {
    Value stored = access.opcode == OP_STORE ? inst_operand(p->m, &access, 0) : NO_VALUE;
    TypeId type = stored.id ? value_type(p->m, stored) : access.type;
    if (!type_is_aggregate(p->m, type) || !moves(p, type))
        return;
    note(p, STEP_PADDING, access.loc);
    p->parts = 0;
    Value loaded = split_access(p, b, &access, type, stored, 0);
    replace_inst(b, stored.id ? NO_VALUE : loaded);
    if (p->parts > MOST_PARTS)
        refuse_type(p, type, access.loc);
}

/* Attributes that name the type of an object */

static AttrSetId pad_set(Padder *p, AttrSetId set, Loc loc) {
    static const AttrKind kinds[] = {ATTR_BYVAL, ATTR_BYREF, ATTR_SRET, ATTR_INALLOCA,
                                     ATTR_PREALLOCATED};
    Module *m = p->m;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!attr_set_has(m, set, kinds[i]))
            continue;
        TypeId type = attr_set_find(m, set, kinds[i])->type;
        if ((kinds[i] == ATTR_BYVAL || kinds[i] == ATTR_SRET) &&
            !attr_set_has(m, set, ATTR_ALIGN) && changes_alignment(p, type)) {
            note(p, STEP_ALIGNMENT, loc);
            uint64_t bytes = align_bytes(p->types.old.items[type.id].abi_align);
            set = attr_set_add(m, set, (Attr){.kind = ATTR_ALIGN, .number = bytes});
        }
        if (moves(p, type))
            set = attr_set_add(m, set, (Attr){.kind = kinds[i], .type = pad(p, type, loc)});
    }
    return set;
}

static AttrListId pad_attributes(Padder *p, AttrListId original, Loc loc) {
    Module *m = p->m;
    AttrListId list = original;
    for (uint32_t i = 0; i < attr_list_get(m, list)->params.count; i++) {
        AttrSetId old = attr_list_param(m, list, i), new = pad_set(p, old, loc);
        if (old.id != new.id)
            list = attr_list_change_param(m, original, list, i, new);
    }
    AttrSetId old = attr_list_get(m, list)->function, new = pad_set(p, old, loc);
    return old.id == new.id ? list : attr_list_with_function(m, list, new);
}

static void pad_instruction(const Builder *b, void *context) {
    Padder *p = context;
    Module *m = p->m;
    Inst *inst = inst_to_edit(m, b->before);
    if (inst->opcode == OP_ALLOCA) {
        inst->element_type = pad(p, inst->element_type, inst->loc);
    } else if (inst->opcode == OP_GETELEMENTPTR) {
        Span indices = {inst->operands.first + 1, inst->operands.count - 1};
        inst->element_type = pad_indices(p, inst->element_type, &m->operands, indices, inst->loc);
    } else if (inst->opcode == OP_LOAD || inst->opcode == OP_STORE) {
        pad_access(p, b, *inst);
    } else if (opcode_is_call(inst->opcode)) {
        Call *call = &m->calls.items[inst->call];
        call->attrs = pad_attributes(p, call->attrs, inst->loc);
    }
}

static void pad_global(Padder *p, Global *global) {
    global->attrs = pad_attributes(p, global->attrs, global->loc);
    TypeId type = global->value_type;
    /* LLVM itself reads the members of its own variables, such as llvm.global_ctors. */
    if (global->kind != GLOBAL_VARIABLE || text_starts_with(name_text(p->m, global->name), "llvm."))
        return;
    if (!global->align && changes_alignment(p, type)) {
        note(p, STEP_ALIGNMENT, global->loc);
        const OldType *old = &p->types.old.items[type.id];
        global->align = global->value.id ? old->preferred_align : old->abi_align;
    }
    Value padded = global->value.id ? padded_constant(&p->types, global->value) : NO_VALUE;
    if (global->value.id && !padded.id) {
        refuse_type(p, type, global->loc);
        return;
    }
    global->value = padded;
    global->value_type = pad(p, type, global->loc);
}

static void pad_constants(Padder *p) {
    Module *m = p->m;
    for (uint32_t count = m->constants.count, i = 1; i < count; i++) {
        Constant gep = m->constants.items[i];
        Loc loc;
        if (gep.kind != CONST_EXPR || gep.opcode != OP_GETELEMENTPTR ||
            !moves(p, gep.element_type) || !constant_first_use(p->c, i, &loc))
            continue;
        uint32_t bounds = gep.flags & FLAG_INRANGE ? 2 : 0;
        ValueVector operands = {0};
        (void)vector_append(&operands, m->constant_operands.items + gep.operands.first,
                            gep.operands.count);
        gep.element_type = pad_indices(p, gep.element_type, &operands,
                                       (Span){1, operands.count - 1 - bounds}, loc);
        edit_replace_uses(&p->c->edit, value_make(VALUE_CONSTANT, i),
                          constant_like(m, gep, operands.items, operands.count));
        vector_free(&operands);
    }
}

static void check_pointers(Padder *p) {
    const Module *m = p->m;
    for (TypeId type = {1}; type.id < p->types.old.count; type.id++) {
        Loc loc;
        if (type_is_pointer(m, type) &&
            type_alloc_size(m, type) != p->types.old.items[type.id].size &&
            type_first_use(p->c, type, &loc)) {
            refuse_with(p->c, range_token(loc), "%s has another size in the data layout of LLVM %u",
                        describe_type(p->c->diagnostics, m, type), p->c->to);
            p->has_changed = true;
        }
    }
}

static bool any_type_changes(const Padder *p) {
    for (TypeId type = {1}; type.id < p->types.old.count; type.id++)
        if (type_alloc_size(p->m, type) != p->types.old.items[type.id].size ||
            type_get(p->m, type)->abi_align != p->types.old.items[type.id].abi_align)
            return true;
    return false;
}

/* The type of the memory that an instruction describes, or none. */
static TypeId described_type(const Module *m, const Inst *inst) {
    if (inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR)
        return inst->element_type;
    if (inst->opcode == OP_STORE)
        return operand_type(m, inst, 0);
    return inst->opcode == OP_LOAD ? inst->type : NO_TYPE;
}

static TypeId first_moved_type(Padder *p, Loc *loc) {
    const Module *m = p->m;
    for (const Global *global = m->globals.items + 1; global < m->globals.items + m->globals.count;
         global++) {
        *loc = global->loc;
        if (global->kind == GLOBAL_VARIABLE && moves(p, global->value_type))
            return global->value_type;
    }
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        TypeId type = described_type(m, inst);
        *loc = inst->loc;
        if (type.id && moves(p, type))
            return type;
    }
    for (uint32_t i = 1; i < m->constants.count; i++) {
        Constant gep = m->constants.items[i];
        if (gep.kind == CONST_EXPR && gep.opcode == OP_GETELEMENTPTR &&
            moves(p, gep.element_type) && constant_first_use(p->c, i, loc))
            return gep.element_type;
    }
    return NO_TYPE;
}

TypeId find_moved_type(Converter *c, StrId one, StrId other, Loc *loc) {
    Module *m = c->m;
    measure_under(m, one, m->release);
    Padder p = {.c = c, .m = m, .types = padded_types_start(m)};
    measure_under(m, other, m->release);
    TypeId moved = any_type_changes(&p) ? first_moved_type(&p, loc) : NO_TYPE;
    padded_types_free(&p.types);
    measure_under(m, m->layout_string, m->release);
    return moved;
}

bool keep_offsets_under(Converter *c, StrId layout) {
    Module *m = c->m;
    Padder p = {.c = c, .m = m, .types = padded_types_start(m)};
    measure_under(m, layout, c->to);
    if (any_type_changes(&p)) {
        check_pointers(&p);
        pad_constants(&p);
        for (uint32_t i = 0; i < m->global_order.count; i++)
            pad_global(&p, &m->globals.items[value_index(m->global_order.items[i])]);
        each_inst(&c->edit, pad_instruction, &p);
        commit(c);
    }
    padded_types_free(&p.types);
    return p.has_changed;
}
