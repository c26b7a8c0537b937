/* Operations that a release reads, but that its back end cannot compile for the module's target. */
#include "ir/print/describe.h"
#include "ir/target/target.h"
#include "ir/transform/convert/calls/rewrites.h"

typedef enum {
    SELECT_NOTHING,
    SELECT_EXTREME,
    SELECT_EXTREME_NUMBER,
    SELECT_SINCOS,
    SELECT_MODF,
    SELECT_ROUNDEVEN,
    SELECT_LAST_ACTIVE,
    SELECT_CANONICALIZE,
    SELECT_FMA,
    SELECT_ROUND_TO_INTEGER,
    SELECT_ROUND_TO_I32,
    SELECT_LIBRARY,
    SELECT_ARITHMETIC,
    SELECT_WIDE_DIVISION,
    SELECT_VARIADIC,
    SELECT_COMPUTED_UPDATE,
    SELECT_ORDERED_ACCESS,
    SELECT_ORDERED_EXCHANGE,
    SELECT_ORDERED_UPDATE,
    SELECT_CLUSTER_SCOPE,
} Selected;

enum {
    ARCH_ANY = ARCH_UNKNOWN,
    ARCH_ANY_32_BIT = ARCH_OTHER + 1,
    TYPE_ANY = 0,
    REGISTER_BITS = 64
};

static const struct {
    Selected operation;
    unsigned arch, lane;
    Releases releases;
} selection_rows[] = {
#define SELECTS(operation, arch, lane, ...)                                                        \
    {SELECT_##operation, ARCH_##arch, TYPE_##lane, __VA_ARGS__},
#define CALLS_LIBRARY(...)
#include "ir/transform/convert/back_end/selection.def"
};

typedef enum { SYSTEM_ANY, SYSTEM_GNU, SYSTEM_GNU_32_BIT, SYSTEM_DARWIN } LibrarySystem;

static const struct {
    unsigned arch;
    LibrarySystem system;
    unsigned lane;
    const char *functions;
    Releases releases;
} library_rows[] = {
#define SELECTS(...)
#define CALLS_LIBRARY(arch, system, lane, ...)                                                     \
    {ARCH_##arch, SYSTEM_##system, TYPE_##lane, __VA_ARGS__},
#include "ir/transform/convert/back_end/selection.def"
};

static bool is_target(const Triple *target, unsigned arch) {
    return arch == ARCH_ANY || arch == target->arch ||
           (arch == ARCH_ANY_32_BIT && target->bits == REGISTER_BITS / 2);
}

static bool is_system(const Triple *target, LibrarySystem system) {
    if (system == SYSTEM_ANY || system == SYSTEM_DARWIN)
        return system == SYSTEM_ANY || target->normalized_os == OS_DARWIN;
    return target->normalized_environment == ENVIRONMENT_GNU &&
           target->normalized_os != OS_WINDOWS &&
           (system == SYSTEM_GNU || target->bits != REGISTER_BITS);
}

static bool only_source_has(const Converter *c, Releases releases) {
    return !target_has(c, releases) && source_may_be_in(c, release_set_of(releases));
}

static bool cannot_select(const ConvertedCall *site, Selected operation, TypeId type) {
    TypeId lane = type_scalar(site->m, type);
    for (size_t i = 0; i < COUNT_OF(selection_rows); i++)
        if (selection_rows[i].operation == operation &&
            is_target(&site->m->target, selection_rows[i].arch) &&
            (!selection_rows[i].lane || selection_rows[i].lane == lane.id))
            return only_source_has(site->c, selection_rows[i].releases);
    return false;
}

static void refuse_operation(const ConvertedCall *site, const char *what, TypeId type) {
    Converter *c = site->c;
    refuse_with(c, range_opcode(site_inst(site)->loc),
                "the back end of LLVM %u cannot compile %s%s for this target", c->to, what,
                type.id ? describe_type(c->diagnostics, site->m, type) : "");
}

/* The factor is volatile, so that the multiplication is not folded away. */
static bool multiply_by_one(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    Module *m = site->m;
    TypeId lane = type_scalar(m, site->result);
    FloatBits bits;
    (void)unused;
    float_parse(TEXT("1.0"), type_kind(m, lane), RELEASE_NEWEST, &bits);
    type_measure(m, lane);
    Inst load = {.opcode = OP_LOAD,
                 .align = type_get(m, lane)->abi_align,
                 .flags = FLAG_VOLATILE,
                 .type = lane};
    Value slot = emit_alloca(b, lane, load.align);
    emit(b, (Inst){.opcode = OP_STORE, .align = load.align, .type = TYPE_OF(TYPE_VOID)},
         (Value[]){constant_float(m, lane, bits), slot}, 2);
    Value one = emit(b, load, &slot, 1);
    if (lane.id != site->result.id)
        one = emit_splat(b, site->result, one);
    return site_replace(site, emit_binary(b, OP_FMUL, site_argument(site, 0), one));
}

/* Every half is a float, and a result that does not fit its type is unspecified. */
static bool round_wider(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    Value number = site_argument(site, 0);
    TypeId type = value_type(m, number), result = site->result;
    (void)unused;
    if (cannot_select(site, SELECT_ROUND_TO_I32, type) && m->target.bits == REGISTER_BITS)
        result = type_like(m, result, I64);
    if (type_scalar(m, type).id == TYPE_HALF)
        number = emit_cast(site->b, OP_FPEXT, number, type_like(m, type, TYPE_OF(TYPE_FLOAT)));
    Value rounded = emit_intrinsic(site, site->intrinsic.id, result, &number, 1);
    return site_replace(site, emit_cast(site->b, OP_TRUNC, rounded, site->result));
}

/* A double has enough bits that rounding its result to half gives the correctly rounded value. */
static bool fma_in_double(const ConvertedCall *site, uint32_t unused) {
    TypeId wide = type_like(site->m, site->result, TYPE_OF(TYPE_DOUBLE));
    Value operands[3];
    (void)unused;
    for (uint32_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = emit_cast(site->b, OP_FPEXT, site_argument(site, i), wide);
    Value sum = emit_intrinsic(site, INTRINSIC_FMA, wide, operands, COUNT_OF(operands));
    return site_replace(site, emit_cast(site->b, OP_FPTRUNC, sum, site->result));
}

/* WebAssembly has no other rounding mode. */
static bool round_in_current_mode(const ConvertedCall *site, uint32_t unused) {
    Value number = site_argument(site, 0);
    (void)unused;
    return site_replace(site, emit_intrinsic(site, INTRINSIC_NEARBYINT, site->result, &number, 1));
}

static void expand(const ConvertedCall *site, Step step, Rewrite *rewrite, TypeId type) {
    Inst inst = *site_inst(site);
    if (inst.opcode != OP_INVOKE && rewrite(site, 0))
        note_change(site->c, step, inst.loc);
    else
        refuse_operation(site, "this operation on ", type);
}

static bool lacks_library_call(const ConvertedCall *site, TypeId type) {
    const Triple *target = &site->m->target;
    if (!site->m->triple.id && cannot_select(site, SELECT_LIBRARY, type) &&
        has_library_function(site))
        refuse_without_triple(site->c, "the library function that it calls for fp128",
                              site_inst(site)->loc);
    for (size_t i = 0; i < COUNT_OF(library_rows); i++)
        if (is_target(target, library_rows[i].arch) && is_system(target, library_rows[i].system) &&
            (!library_rows[i].lane || library_rows[i].lane == type_scalar(site->m, type).id) &&
            (library_rows[i].functions ? library_function_is_among(site, library_rows[i].functions)
                                       : has_library_function(site)))
            return only_source_has(site->c, library_rows[i].releases);
    return false;
}

/* These become other operations on numbers, which the back end may lack in turn. */
static void expand_compound(const Builder *b, void *converter) {
    const Inst *inst = value_inst(b->m, b->before);
    ConvertedCall site = {b, converter, b->m, b->before, {inst_intrinsic(b->m, inst)}, inst->type};
    uint32_t id = site.intrinsic.id;
    if (!id || !inst_call(b->m, inst)->argument_count)
        return;
    TypeId type = value_type(b->m, site_argument(&site, 0));
    bool is_extreme = id == INTRINSIC_MINIMUM || id == INTRINSIC_MAXIMUM;
    bool is_reduction =
        id == INTRINSIC_VECTOR_REDUCE_FMINIMUM || id == INTRINSIC_VECTOR_REDUCE_FMAXIMUM;
    if (!type_is_float(type_scalar(b->m, type)))
        return;
    if ((is_extreme || is_reduction) && cannot_select(&site, SELECT_EXTREME, type))
        expand(&site, STEP_UNSELECTED_EXTREME,
               is_extreme ? expand_extreme : expand_extreme_reduction, type);
    else if ((id == INTRINSIC_MINIMUMNUM || id == INTRINSIC_MAXIMUMNUM) &&
             cannot_select(&site, SELECT_EXTREME_NUMBER, type))
        expand(&site, STEP_UNSELECTED_EXTREME, expand_extreme, type);
    else if (id == INTRINSIC_SINCOS && cannot_select(&site, SELECT_SINCOS, type))
        expand(&site, STEP_UNSELECTED_PAIR, expand_sincos, type);
    else if (id == INTRINSIC_MODF && cannot_select(&site, SELECT_MODF, type))
        expand(&site, STEP_UNSELECTED_PAIR, expand_modf, type);
}

static void convert_number_intrinsic(const ConvertedCall *site, TypeId type) {
    uint32_t id = site->intrinsic.id;
    bool is_rounding = id == INTRINSIC_LRINT || id == INTRINSIC_LLRINT || id == INTRINSIC_LROUND ||
                       id == INTRINSIC_LLROUND;
    bool is_to_i32 = site->result.id == ID_I32 && site->m->target.bits == REGISTER_BITS;
    if (id == INTRINSIC_ROUNDEVEN && cannot_select(site, SELECT_ROUNDEVEN, type))
        expand(site, STEP_UNSELECTED_ROUNDEVEN, round_in_current_mode, type);
    else if (id == INTRINSIC_CANONICALIZE && cannot_select(site, SELECT_CANONICALIZE, type))
        expand(site, STEP_UNSELECTED_CANONICALIZE, multiply_by_one, type);
    else if (id == INTRINSIC_FMA && cannot_select(site, SELECT_FMA, type))
        expand(site, STEP_UNSELECTED_FMA, fma_in_double, type);
    else if (is_rounding && (cannot_select(site, SELECT_ROUND_TO_INTEGER, type) ||
                             (is_to_i32 && cannot_select(site, SELECT_ROUND_TO_I32, type))))
        expand(site, STEP_UNSELECTED_ROUNDING, round_wider, type);
    else if (lacks_library_call(site, type))
        expand(site,
               type_scalar(site->m, type).id == TYPE_FP128 ? STEP_QUAD_LIBRARY
                                                           : STEP_UNSELECTED_LIBRARY,
               call_math_library, type);
    else if (has_library_function(site) && cannot_select(site, SELECT_ARITHMETIC, type))
        refuse_operation(site, "arithmetic on ", type);
}

static void convert_call(const ConvertedCall *site) {
    const Module *m = site->m;
    const Inst *inst = site_inst(site);
    const Call *call = inst_call(m, inst);
    const Global *callee = call_callee(m, inst);
    /* A pass of its own handles printf. */
    bool is_variadic = site->intrinsic.id
                           ? site->intrinsic.id == INTRINSIC_VA_START
                           : type_get(m, call->function_type)->flags & TYPE_VARARG &&
                                 !(callee && text_is(name_text(m, callee->name), "printf"));
    if (is_variadic && cannot_select(site, SELECT_VARIADIC, NO_TYPE))
        refuse_operation(site, "a variadic function", NO_TYPE);
    TypeId type = call->argument_count ? value_type(m, site_argument(site, 0)) : NO_TYPE;
    if (site->intrinsic.id == INTRINSIC_EXPERIMENTAL_VECTOR_EXTRACT_LAST_ACTIVE &&
        fixed_lanes(m, type) && cannot_select(site, SELECT_LAST_ACTIVE, type))
        expand(site, STEP_UNSELECTED_LAST_ACTIVE, expand_last_active, type);
    else if (site->intrinsic.id && type_is_float(type_scalar(m, type)))
        convert_number_intrinsic(site, type);
}

/* Atomics */

static void emit_membar(const ConvertedCall *site, Value before, Text scope) {
    Builder b = builder_at(site->b->edit, site->b->function, before);
    ConvertedCall there = *site;
    there.b = &b;
    uint32_t barrier = text_is(scope, "block")                  ? INTRINSIC_NVVM_MEMBAR_CTA
                       : text_is_among(scope, "cluster device") ? INTRINSIC_NVVM_MEMBAR_GL
                                                                : INTRINSIC_NVVM_MEMBAR_SYS;
    emit_intrinsic(&there, barrier, TYPE_OF(TYPE_VOID), NULL, 0);
}

static void order_with_barriers(const ConvertedCall *site) {
    Inst old = *site_inst(site);
    Text scope = string_get(site->m, old.sync_scope);
    bool is_total = old.ordering == ORDERING_SEQ_CST || old.failure_ordering == ORDERING_SEQ_CST;
    bool releases = old.ordering == ORDERING_RELEASE || old.ordering == ORDERING_ACQ_REL;
    bool acquires = old.ordering != ORDERING_RELEASE || old.failure_ordering == ORDERING_ACQUIRE;
    note_change(site->c, STEP_NVPTX_ORDERING, old.loc);
    if (is_total || releases || old.opcode == OP_FENCE)
        emit_membar(site, site->call, scope);
    if (old.opcode == OP_FENCE) {
        site_replace(site, NO_VALUE);
        return;
    }
    if ((is_total || acquires) && old.opcode != OP_STORE)
        emit_membar(site, value_make(VALUE_INST, value_index(site->call) + 1), scope);
    Inst *relaxed = inst_to_edit(site->m, site->call);
    relaxed->ordering = ORDERING_MONOTONIC;
    relaxed->failure_ordering = old.failure_ordering ? ORDERING_MONOTONIC : 0;
}

static void convert_atomic(const ConvertedCall *site) {
    Module *m = site->m;
    Inst *inst = inst_to_edit(m, site->call);
    Text scope = string_get(m, inst->sync_scope);
    Selected operation = inst->opcode == OP_CMPXCHG     ? SELECT_ORDERED_EXCHANGE
                         : inst->opcode == OP_ATOMICRMW ? SELECT_ORDERED_UPDATE
                                                        : SELECT_ORDERED_ACCESS;
    bool is_ordered =
        inst->ordering > ORDERING_MONOTONIC || inst->failure_ordering > ORDERING_MONOTONIC;
    if (text_starts_with(scope, "cluster") && cannot_select(site, SELECT_CLUSTER_SCOPE, NO_TYPE)) {
        inst->sync_scope =
            string_intern(m, text_of(text_is(scope, "cluster") ? "agent" : "agent-one-as"));
        note_change(site->c, STEP_CLUSTER_SCOPE, inst->loc);
    } else if (is_ordered && cannot_select(site, operation, NO_TYPE)) {
        order_with_barriers(site);
    } else if (inst->opcode == OP_ATOMICRMW && inst->detail > RMW_UMIN &&
               cannot_select(site, SELECT_COMPUTED_UPDATE, NO_TYPE)) {
        refuse_operation(site, "this 'atomicrmw' of ", inst->type);
    }
}

static void convert_arithmetic(const ConvertedCall *site, const Inst *inst) {
    const Module *m = site->m;
    TypeId operand = operand_type(m, inst, 0), lane = type_scalar(m, operand);
    bool divides = inst->opcode == OP_UDIV || inst->opcode == OP_SDIV || inst->opcode == OP_UREM ||
                   inst->opcode == OP_SREM;
    TypeId number = type_is_float(lane) && inst->opcode != OP_FPTRUNC ? operand : inst->type;
    if (divides && type_get(m, lane)->count > REGISTER_BITS &&
        !value_constant(m, inst_operand(m, inst, 1)) &&
        cannot_select(site, SELECT_WIDE_DIVISION, operand))
        refuse_operation(site, "a division of ", operand);
    else if (inst->opcode == OP_FREM && lacks_library_call(site, operand))
        expand(site, STEP_QUAD_LIBRARY, call_math_library, operand);
    else if (type_is_float(type_scalar(m, number)) &&
             cannot_select(site, SELECT_ARITHMETIC, number))
        refuse_operation(site, "arithmetic on ", number);
}

static void convert_operation(const Builder *b, void *converter) {
    const Inst *inst = value_inst(b->m, b->before);
    OpcodeSyntax syntax = opcode_table[inst->opcode].syntax;
    ConvertedCall site = {b, converter, b->m, b->before, {inst_intrinsic(b->m, inst)}, inst->type};
    if (opcode_is_call(inst->opcode))
        convert_call(&site);
    else if (inst->ordering)
        convert_atomic(&site);
    else if (syntax == SYNTAX_BINARY || inst->opcode == OP_FCMP ||
             (syntax == SYNTAX_CAST && inst->opcode != OP_BITCAST))
        convert_arithmetic(&site, inst);
}

void convert_unselectable(Converter *c) {
    each_inst(&c->edit, expand_compound, c);
    commit(c);
    each_inst(&c->edit, convert_operation, c);
}
