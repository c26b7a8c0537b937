/* Arguments and results that the back ends of two releases pass in different ways. */
#include "ir/print/describe.h"
#include "ir/target/target.h"
#include "ir/transform/convert/target/target.h"

enum { NARROW_BITS = 32, REGISTER_BITS = 64, WIDE_ALIGNMENT = 16 };

/* A call, or the header of a function. */
typedef struct {
    Value function; /* the caller, or the function itself */
    Value call;     /* none for a header */
    TypeId type;
    AttrListId attrs;
    uint32_t convention, count;
    Loc loc;
} PassedValues;

static PassedValues passing_of_function(const Module *m, Value function) {
    const Global *record = value_global(m, function);
    return (PassedValues){function,      NO_VALUE,           record->value_type,
                          record->attrs, record->convention, record->arguments.count,
                          record->loc};
}

/* False unless `b` is before a call that follows a calling convention. */
static bool passing_of_call(const Builder *b, PassedValues *p) {
    const Inst *inst = value_inst(b->m, b->before);
    if (!opcode_is_call(inst->opcode) ||
        constant_is(b->m, inst_operand(b->m, inst, 0), CONST_INLINE_ASM))
        return false;
    const Call *call = inst_call(b->m, inst);
    const Global *callee = call_callee(b->m, inst);
    *p = (PassedValues){b->function, b->before,        call->function_type,
                        call->attrs, call->convention, call->argument_count,
                        inst->loc};
    return !callee || !(callee->flags & GLOBAL_RESERVED_NAME);
}

static TypeId passed_type(const Module *m, const PassedValues *p, uint32_t index) {
    return p->call.id ? value_type(m, call_argument(m, value_inst(m, p->call), index))
                      : type_member(m, type_get(m, p->type), index);
}

static bool is_ordinary_function(const Global *global) {
    return global->kind == GLOBAL_FUNCTION && !(global->flags & GLOBAL_RESERVED_NAME);
}

static Diagnostic *refuse_passing(Converter *c, TypeId type, ReleaseSet alike, Loc loc) {
    Diagnostic *error =
        refuse_with(c, range_token(loc),
                    "LLVM %u passes %s between functions differently from other releases, so this "
                    "would not link with their code",
                    c->to, describe_type(c->diagnostics, c->m, type));
    ask_for_release(c, error, alike);
    return error;
}

/* Changes for which there is no equivalent */

typedef enum {
    PASSED_HALF,
    PASSED_BFLOAT_VECTOR,
    PASSED_FP128,
    PASSED_I128,
    PASSED_I65_TO_I127,
    PASSED_VECTOR,
    PASSED_MMX
} PassedType;
enum { AS_ARGUMENT = 1, AS_RESULT = 2, EITHER_WAY = AS_ARGUMENT | AS_RESULT };

typedef struct {
    Arch arch;
    uint8_t bits;       /* 0 for any */
    OperatingSystem os; /* OS_UNKNOWN for any */
    PassedType type;
    unsigned positions;
    Releases releases;   /* these pass it in one way, and the others in another */
    const char *feature; /* all releases agree with it, or after a '!' without it; may be NULL */
} PassingChange;

static const PassingChange passing_changes[] = {
    {ARCH_X86, 0, OS_UNKNOWN, PASSED_MMX, EITHER_WAY, UNTIL(19), NULL},
    {ARCH_X86, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(11), NULL},
    {ARCH_X86, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(15), "+avx512fp16"},
    {ARCH_X86, NARROW_BITS, OS_UNKNOWN, PASSED_FP128, AS_ARGUMENT, SINCE(21), NULL},
    {ARCH_X86, NARROW_BITS, OS_UNKNOWN, PASSED_I128, AS_ARGUMENT, SINCE(21), NULL},
    {ARCH_X86, REGISTER_BITS, OS_WINDOWS, PASSED_FP128, AS_ARGUMENT, SINCE(21), NULL},
    {ARCH_X86, REGISTER_BITS, OS_WINDOWS, PASSED_FP128, AS_RESULT, SINCE(23), NULL},
    {ARCH_AARCH64, 0, OS_UNKNOWN, PASSED_BFLOAT_VECTOR, EITHER_WAY, SINCE(19), "+bf16"},
    {ARCH_SPARC, REGISTER_BITS, OS_UNKNOWN, PASSED_I128, AS_ARGUMENT, SINCE(21), NULL},
    {ARCH_HEXAGON, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(20), NULL},
    {ARCH_LOONGARCH, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(20), NULL},
    {ARCH_LOONGARCH, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(21), NULL},
    {ARCH_LOONGARCH, 0, OS_UNKNOWN, PASSED_VECTOR, EITHER_WAY, SINCE(18), "!+lsx"},
    {ARCH_MIPS, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(20), NULL},
    {ARCH_POWERPC, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(22), NULL},
    {ARCH_SPARC, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(22), NULL},
    {ARCH_SYSTEMZ, 0, OS_UNKNOWN, PASSED_I65_TO_I127, AS_RESULT, SINCE(22), NULL},
    {ARCH_VE, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(22), NULL},
    {ARCH_WASM, 0, OS_UNKNOWN, PASSED_HALF, EITHER_WAY, SINCE(22), NULL},
};

typedef struct {
    Converter *c;
    const PassingChange *change;
    bool *holds;       /* by type: whether it is or contains the changed type */
    Map address_taken; /* by global */
} PassingCheck;

static bool is_passed_type(const Module *m, TypeId type, PassedType wanted) {
    switch (wanted) {
    case PASSED_HALF:
        return type_scalar(m, type).id == TYPE_HALF && !(type_get(m, type)->flags & TYPE_SCALABLE);
    case PASSED_BFLOAT_VECTOR:
        return type.id != TYPE_BFLOAT && type_scalar(m, type).id == TYPE_BFLOAT &&
               !(type_get(m, type)->flags & TYPE_SCALABLE);
    case PASSED_FP128:
        return type.id == TYPE_FP128;
    case PASSED_VECTOR:
        return type_kind(m, type) == TYPE_VECTOR;
    case PASSED_I128:
        return is_i128(m, type);
    case PASSED_I65_TO_I127:
        return type_is_integer(m, type) && type_get(m, type)->count > REGISTER_BITS &&
               type_get(m, type)->count < WIDE_BITS;
    default:
        return type.id == TYPE_X86_MMX;
    }
}

/* The members of a named struct may come after it, so this repeats until nothing is added. Returns
 * whether any type holds it. */
static bool find_holding_types(const PassingCheck *k) {
    enum { DEEPEST = 16 };
    const Module *m = k->c->m;
    bool is_growing = true, has_any = false;
    for (unsigned round = 0; is_growing && round < DEEPEST; round++) {
        is_growing = false;
        for (TypeId id = {1}; id.id < m->types.count; id.id++) {
            const Type *type = type_get(m, id);
            bool holds = is_passed_type(m, id, k->change->type) ||
                         (type->kind == TYPE_ARRAY && k->holds[type->element.id]);
            for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->members.count; i++)
                holds |= k->holds[type_member(m, type, i).id];
            is_growing |= holds != k->holds[id.id];
            has_any |= k->holds[id.id] = holds;
        }
    }
    return has_any;
}

static void find_taken_addresses(PassingCheck *k) {
    const Module *m = k->c->m;
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++)
        for (uint32_t i = opcode_is_call(inst->opcode); i < inst->operands.count; i++)
            if (value_function(m, inst_operand(m, inst, i)))
                *map_at(&k->address_taken, inst_operand(m, inst, i).id) = true;
    for (uint32_t i = 0; i < m->constant_operands.count; i++)
        if (value_function(m, m->constant_operands.items[i]))
            *map_at(&k->address_taken, m->constant_operands.items[i].id) = true;
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (value_function(m, m->globals.items[i].value))
            *map_at(&k->address_taken, m->globals.items[i].value.id) = true;
}

static bool releases_agree(const Module *m, const Global *function, const char *feature) {
    if (!feature)
        return false;
    bool is_negated = feature[0] == '!';
    return text_contains(function_string(m, function, "target-features"), feature + is_negated) !=
           is_negated;
}

/* Arguments before `first` have been checked with the callee. */
static void check_passing(const PassingCheck *k, const PassedValues *p, uint32_t first) {
    const Module *m = k->c->m;
    TypeId result = type_get(m, p->type)->element;
    TypeId found =
        !first && k->change->positions & AS_RESULT && k->holds[result.id] ? result : NO_TYPE;
    for (uint32_t i = first; k->change->positions & AS_ARGUMENT && i < p->count; i++)
        found = k->holds[passed_type(m, p, i).id] ? passed_type(m, p, i) : found;
    if (!found.id || releases_agree(m, value_global(m, p->function), k->change->feature))
        return;
    ReleaseSet alike = alike_releases(k->c, k->change->releases);
    if (!text_may_be_from(k->c, ~alike))
        return;
    Diagnostic *error = refuse_passing(k->c, found, alike, p->loc);
    if (!m->triple.id)
        diagnostic_help(
            error,
            "only some targets differ; add the 'target triple' that the module is meant for");
}

static void check_call(const Builder *b, void *check) {
    PassedValues p;
    if (!passing_of_call(b, &p))
        return;
    const Global *callee = call_callee(b->m, value_inst(b->m, p.call));
    if (!callee || callee->arguments.count < p.count)
        check_passing(check, &p, callee ? callee->arguments.count : 0);
}

static void check_change(Converter *c, const PassingChange *change) {
    const Module *m = c->m;
    PassingCheck k = {.c = c, .change = change, .holds = memory_zeroed(m->types.count, 1)};
    if (find_holding_types(&k)) {
        find_taken_addresses(&k);
        for (uint32_t i = 0; i < m->global_order.count; i++) {
            Value function = m->global_order.items[i];
            const Global *record = value_global(m, function);
            PassedValues header = passing_of_function(m, function);
            if (is_ordinary_function(record) &&
                (!global_is_local(record) || map_get(&k.address_taken, function.id)))
                check_passing(&k, &header, 0);
        }
        each_inst(&c->edit, check_call, &k);
    }
    free(k.holds);
    map_free(&k.address_taken);
}

/* The oldest x86-64 back end restores the register that holds the result, and that of AArch64 does
 * not implement preserve_allcc. */
static void check_preserving(Converter *c, const PassedValues *p) {
    const Module *m = c->m;
    bool preserves_all = p->convention == CC_PRESERVE_ALL;
    if (!preserves_all && p->convention != CC_PRESERVE_MOST)
        return;
    if (m->target.arch == ARCH_AARCH64
            ? preserves_all
            : triple_is_x86_64(&m->target) && type_get(m, p->type)->element.id != TYPE_VOID)
        refuse(c, STEP_PRESERVING_CONVENTION, range_token(p->loc));
}

static void check_preserving_call(const Builder *b, void *converter) {
    PassedValues p;
    if (passing_of_call(b, &p) && !call_callee(b->m, value_inst(b->m, p.call)))
        check_preserving(converter, &p);
}

static void check_preserving_functions(Converter *c) {
    for (uint32_t i = 0; i < c->m->global_order.count; i++) {
        PassedValues header = passing_of_function(c->m, c->m->global_order.items[i]);
        check_preserving(c, &header);
    }
    each_inst(&c->edit, check_preserving_call, c);
}

static bool is_several_values(const Module *m, const Global *function, TypeId type) {
    for (unsigned depth = 0; type_is_aggregate(m, type) && depth < UINT8_MAX; depth++) {
        if (type_member_at(m, type, 1).id)
            return true;
        type = type_member_at(m, type, 0);
    }
    if (type_kind(m, type) != TYPE_VECTOR)
        return type_primitive_bits(m, type) > REGISTER_BITS;
    bool has_vectors = text_contains(function_string(m, function, "target-features"), "+simd128");
    return type_primitive_bits(m, type) > WIDE_BITS ||
           (!has_vectors && type_get(m, type)->count > 1);
}

/* With the feature `multivalue`, the older WebAssembly back ends return several values where the
 * newer ones use memory. Dropping the feature gives the newer ABI, and nothing gives the older one.
 */
static void check_multiple_results(Converter *c) {
    Module *m = c->m;
    bool has_feature = false;
    FOR_FUNCTIONS (function, m)
        has_feature |=
            text_contains(function_string(m, function, "target-features"), "+multivalue");
    if (!has_feature || asks_for_multivalue_abi(m))
        return;
    ReleaseSet newer = release_set_of(step_releases(STEP_MULTIVALUE));
    bool drops = c->applies[STEP_MULTIVALUE];
    FOR_FUNCTIONS (function, m) {
        TypeId result = type_get(m, function->value_type)->element;
        if (global_is_local(function) || !is_several_values(m, function, result) ||
            !text_may_be_from(c, ~newer))
            continue;
        if (text_may_be_from(c, newer) || !drops)
            refuse_passing(c, result, drops ? ALL_RELEASES : newer, function->loc);
    }
}

/* Whether a module without a triple may be meant for the target of `change`. */
static bool fits_module(const Module *m, Arch implied, const PassingChange *change) {
    if (implied != ARCH_UNKNOWN && implied != change->arch)
        return false;
    if (!m->layout_string.id)
        return true;
    bool needs_big_endian = change->arch == ARCH_SYSTEMZ ||
                            (change->arch == ARCH_SPARC && change->bits == REGISTER_BITS);
    return (!change->bits || change->bits == data_layout_pointer(&m->layout, 0)->bits) &&
           (!needs_big_endian || m->layout.is_big_endian);
}

void check_calling_conventions(Converter *c) {
    const Triple *target = &c->m->target;
    if (step_is_needed(c, STEP_PRESERVING_CONVENTION))
        check_preserving_functions(c);
    if (target->arch == ARCH_WASM)
        check_multiple_results(c);
    uint32_t refused_types = 0; /* a bit for each PassedType, so that each is reported once */
    for (size_t i = 0; i < COUNT_OF(passing_changes); i++) {
        const PassingChange *change = &passing_changes[i];
        uint32_t refusals = c->refusals;
        bool is_for_target = change->arch == target->arch &&
                             (!change->bits || change->bits == target->bits) &&
                             (!change->os || change->os == target->normalized_os);
        bool may_be_for_target = !c->m->triple.id && fits_module(c->m, c->arch, change);
        if ((is_for_target || may_be_for_target) && !(refused_types >> change->type & 1) &&
            (change->type != PASSED_MMX || c->applies[STEP_MMX]))
            check_change(c, change);
        refused_types |= (uint32_t)(c->refusals != refusals) << change->type;
    }
}

/* i128 on x86-64. By the System V ABI it lies in two registers, or else whole and aligned on the
 * stack, and a later argument may still get the last register. The oldest back ends split it
 * between that register and the stack, and later ones leave the register unused. Every back end
 * puts a `byval` argument where the ABI has the number. */

enum { ARGUMENT_REGISTERS = 6, RESULT_REGISTERS = 3, PARTS_LOOKED_AT = 256 };

typedef struct {
    uint32_t registers, parts;
    bool has_i128, has_other_wide;
} IntegerParts;

static void count_integer_parts(const Module *m, TypeId type, IntegerParts *found) {
    uint64_t bits = type_is_integer(m, type) ? type_get(m, type)->count : 0;
    found->registers += (uint32_t)((bits + REGISTER_BITS - 1) / REGISTER_BITS);
    found->registers += type_is_pointer(m, type);
    found->has_i128 |= bits == WIDE_BITS;
    found->has_other_wide |= bits > REGISTER_BITS && bits != WIDE_BITS;
    for (uint32_t i = 0; type_is_aggregate(m, type) && type_member_at(m, type, i).id &&
                         ++found->parts < PARTS_LOOKED_AT;
         i++)
        count_integer_parts(m, type_member_at(m, type, i), found);
}

/* The i128 arguments that the ABI puts on the stack, if the release would pass them otherwise. */
static IndexVector misplaced_arguments(Converter *c, const PassedValues *p) {
    const Module *m = c->m;
    Releases whole = feature_releases(FEATURE_X86_WHOLE_I128_ARGUMENT);
    ReleaseSet alike = alike_releases(c, whole) & alike_releases(c, step_releases(STEP_STACK_I128));
    bool splits = !target_has(c, whole), is_misplaced = false;
    IndexVector indexes = {0};
    IntegerParts result = {0};
    count_integer_parts(m, type_get(m, p->type)->element, &result);
    uint32_t used = result.registers > RESULT_REGISTERS;
    for (uint32_t i = 0; i < p->count; i++) {
        TypeId type = passed_type(m, p, i);
        AttrSetId attrs = attr_list_param(m, p->attrs, i);
        IntegerParts parts = {0};
        if (!attr_set_has(m, attrs, ATTR_BYVAL) && !attr_set_has(m, attrs, ATTR_NEST))
            count_integer_parts(m, type, &parts);
        bool overflows = used + parts.registers > ARGUMENT_REGISTERS;
        if (overflows && is_i128(m, type)) {
            vector_push(&indexes, i);
            is_misplaced |= splits || used < ARGUMENT_REGISTERS;
            continue;
        }
        if (overflows && (parts.has_i128 || (parts.has_other_wide && !splits)) &&
            text_may_be_from(c, ~alike))
            refuse_passing(c, type, alike, p->loc);
        used += parts.registers;
    }
    if (!is_misplaced || !text_may_be_from(c, ~alike))
        indexes.count = 0;
    if (indexes.count && !m->triple.id) {
        refuse_without_triple(c, "how an i128 is passed on the stack", p->loc);
        indexes.count = 0;
    }
    return indexes;
}

/* Changes the type and the attributes for these arguments. */
static void pass_by_value(Converter *c, PassedValues *p, const IndexVector *indexes) {
    Module *m = c->m;
    Type type = *type_get(m, p->type);
    TypeVector params = {0};
    (void)vector_append(&params, m->type_members.items + type.members.first, type.members.count);
    Attr attrs[] = {{.kind = ATTR_BYVAL, .type = type_integer(m, WIDE_BITS)},
                    {.kind = ATTR_ALIGN, .number = WIDE_ALIGNMENT}};
    AttrListId original = p->attrs;
    for (uint32_t i = 0; i < indexes->count; i++) {
        if (indexes->items[i] < params.count)
            params.items[indexes->items[i]] = PTR;
        p->attrs = attr_list_change_param(m, original, p->attrs, indexes->items[i],
                                          attr_set_intern(m, attrs, COUNT_OF(attrs)));
        note_change(c, STEP_STACK_I128, p->loc);
    }
    p->type = type_function(m, type.element, params.items, params.count, type.flags & TYPE_VARARG);
    vector_free(&params);
    AttrSetId set = attr_list_get(m, p->attrs)->function;
    const Attr *memory = attr_set_find(m, set, ATTR_MEMORY);
    if (memory) {
        Effects reads = (Effects)memory->number | effects_with(0, MEMLOC_ARGMEM, ACCESS_READ);
        set = attr_set_add(m, set, (Attr){.kind = ATTR_MEMORY, .number = reads});
        p->attrs = attr_list_with_function(m, p->attrs, set);
    }
}

/* Other conventions are private to a compiler, or do not use the six registers. */
static bool follows_system_v(const Module *m, const PassedValues *p) {
    return p->convention == CC_X86_64_SYSV ||
           (p->convention == CC_C && m->target.normalized_os != OS_WINDOWS &&
            m->target.normalized_os != OS_UEFI);
}

static void convert_x86_call(const Builder *b, void *converter) {
    Module *m = b->m;
    PassedValues p;
    if (!passing_of_call(b, &p) || !follows_system_v(m, &p))
        return;
    IndexVector indexes = misplaced_arguments(converter, &p);
    Align align = align_from_bytes(WIDE_ALIGNMENT);
    if (indexes.count && value_inst(m, p.call)->flags & FLAG_MUSTTAIL) {
        refuse_passing(converter, passed_type(m, &p, indexes.items[0]), 0, p.loc);
    } else if (indexes.count) {
        for (uint32_t i = 0; i < indexes.count; i++) {
            Value argument = call_argument(m, value_inst(m, p.call), indexes.items[i]);
            Value slot = emit_alloca(b, value_type(m, argument), align);
            emit(b, (Inst){.opcode = OP_STORE, .align = align, .type = TYPE_OF(TYPE_VOID)},
                 (Value[]){argument, slot}, 2);
            set_operand(m, p.call, indexes.items[i] + 1, slot);
        }
        pass_by_value(converter, &p, &indexes);
        call_to_edit(m, p.call)->function_type = p.type;
        call_to_edit(m, p.call)->attrs = p.attrs;
        inst_to_edit(m, p.call)->flags &= ~(uint32_t)FLAG_TAIL;
    }
    vector_free(&indexes);
}

/* A load that replaces the uses of an argument. It gets its address after the commit, which would
 * otherwise replace that use too. */
typedef struct {
    Value function;
    uint32_t inst, argument; /* each counted from the function's first */
} ArgumentLoad;

typedef VECTOR(ArgumentLoad) ArgumentLoads;

static void convert_x86_function(Converter *c, Value function, ArgumentLoads *loads) {
    Module *m = c->m;
    Global old = *value_global(m, function);
    PassedValues p = passing_of_function(m, function);
    if (!is_ordinary_function(&old) || !follows_system_v(m, &p))
        return;
    IndexVector indexes = misplaced_arguments(c, &p);
    for (uint32_t i = 0; i < indexes.count; i++) {
        uint32_t argument = old.arguments.first + indexes.items[i];
        Inst load = {.opcode = OP_LOAD,
                     .align = align_from_bytes(WIDE_ALIGNMENT),
                     .type = m->arguments.items[argument].type};
        m->arguments.items[argument].type = PTR;
        if (!old.blocks.count)
            continue;
        Value address = constant_simple(m, CONST_POISON, PTR);
        edit_replace_uses(&c->edit, value_make(VALUE_ARGUMENT, argument),
                          edit_insert_before(&c->edit, value_make(VALUE_INST, old.insts.first),
                                             load, &address, 1));
        vector_push(loads, (ArgumentLoad){function, i, indexes.items[i]});
    }
    if (indexes.count) {
        pass_by_value(c, &p, &indexes);
        global_to_edit(m, function)->value_type = p.type;
        global_to_edit(m, function)->attrs = p.attrs;
    }
    vector_free(&indexes);
}

static void convert_x86_arguments(Converter *c) {
    Module *m = c->m;
    ArgumentLoads loads = {0};
    each_inst(&c->edit, convert_x86_call, c);
    commit(c);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        convert_x86_function(c, m->global_order.items[i], &loads);
    commit(c);
    for (const ArgumentLoad *load = loads.items; load < loads.items + loads.count; load++) {
        const Global *function = value_global(m, load->function);
        set_operand(m, value_make(VALUE_INST, function->insts.first + load->inst), 0,
                    value_make(VALUE_ARGUMENT, function->arguments.first + load->argument));
    }
    vector_free(&loads);
}

/* WebAssembly aligns each variadic argument as its type is aligned. That of i128 changed, and that
 * of a vector of the same size did not. */
static void convert_wasm_call(const Builder *b, void *converter) {
    Module *m = b->m;
    PassedValues p;
    if (!passing_of_call(b, &p))
        return;
    AttrListId original = call_to_edit(m, p.call)->attrs;
    for (uint32_t i = type_get(m, p.type)->members.count; i < p.count; i++) {
        if (!is_i128(m, passed_type(m, &p, i)) ||
            !text_may_be_from(converter, release_set_of(step_releases(STEP_WASM_VARIADIC_I128))))
            continue;
        Value argument = call_argument(m, value_inst(m, p.call), i);
        set_operand(m, p.call, i + 1,
                    emit_cast(b, OP_BITCAST, argument, type_vector(m, I64, 2, false)));
        call_to_edit(m, p.call)->attrs =
            attr_list_change_param(m, original, call_to_edit(m, p.call)->attrs, i, (AttrSetId){0});
        note_change(converter, STEP_WASM_VARIADIC_I128, p.loc);
    }
}

static bool has_wide_integer(const Module *m) {
    for (TypeId type = {1}; type.id < m->types.count; type.id++)
        if (type_is_integer(m, type) && type_get(m, type)->count > REGISTER_BITS)
            return true;
    return false;
}

void convert_wide_arguments(Converter *c) {
    const Triple *target = &c->m->target;
    bool may_be_x86 = !c->m->triple.id && (c->arch == ARCH_UNKNOWN || c->arch == ARCH_X86);
    if (c->applies[STEP_STACK_I128] && (triple_is_x86_64(target) || may_be_x86) &&
        has_wide_integer(c->m))
        convert_x86_arguments(c);
    if (c->applies[STEP_WASM_VARIADIC_I128] && target->arch == ARCH_WASM)
        each_inst(&c->edit, convert_wasm_call, c);
}
