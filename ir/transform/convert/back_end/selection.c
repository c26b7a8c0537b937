/* Operations that a release reads, but that its back end cannot compile for the module's target. */
#include "ir/intrinsics/removed.h"
#include "ir/print/describe.h"
#include "ir/target/target.h"
#include "ir/transform/convert/calls/rewrites.h"
#include "ir/transform/convert/target/target.h"

typedef enum {
    /* Some back ends compile the first ones wrongly, and their expansions suit every target. */
    SELECT_EXTREME_NUMBER,
    SELECT_FMA,
    SELECT_ROUND,
    SELECT_FIRST_FOR_KNOWN_TARGET,
    SELECT_EXTREME,
    SELECT_SINCOS,
    SELECT_MODF,
    SELECT_ROUNDEVEN,
    SELECT_LAST_ACTIVE,
    SELECT_CANONICALIZE,
    SELECT_PREDICATED,
    SELECT_BASIC_PREDICATED,
    SELECT_LANE_MASK,
    SELECT_PACKED_ACCESS,
    SELECT_FUNNEL_SHIFT,
    SELECT_SIGNED_PRODUCT,
    SELECT_UNSIGNED_PRODUCT,
    SELECT_EXPECTATION,
    SELECT_SUBVECTOR,
    SELECT_FENCE,
    SELECT_THREAD_POINTER,
    SELECT_CODE_PREFETCH,
    SELECT_FIXED_POINT,
    SELECT_ROUND_TO_I64,
    SELECT_WIDE_CAST,
    SELECT_HUGE_DIVISION,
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
    ARCH_ANY_32_BIT = ARCH_OTHER + 1,
    TYPE_ANY = 0,
    REGISTER_BITS = 64,
    WIDEST_IN_LIBRARY = 128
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
    bool are_faulty; /* the releases are those that do not call it correctly */
} library_rows[] = {
#define SELECTS(...)
#define CALLS_LIBRARY(id, system, lane, ...)                                                       \
    {.arch = ARCH_##id, SYSTEM_##system, TYPE_##lane, __VA_ARGS__},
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

/* NULL if every back end for the architecture compiles it. */
static const Releases *selecting_releases(const Triple *target, Selected operation, TypeId lane) {
    for (size_t i = 0; i < COUNT_OF(selection_rows); i++)
        if (selection_rows[i].operation == operation && is_target(target, selection_rows[i].arch) &&
            (!selection_rows[i].lane || selection_rows[i].lane == lane.id))
            return &selection_rows[i].releases;
    return NULL;
}

/* Without a triple, an operation is expanded if that is needed for any target. */
static bool cannot_select(const ConvertedCall *site, Selected operation, TypeId type) {
    TypeId lane = type_scalar(site->m, type);
    bool is_for_any = !site->m->triple.id && operation < SELECT_FIRST_FOR_KNOWN_TARGET;
    const Releases *releases = selecting_releases(&site->m->target, operation, lane);
    if (releases && only_source_has(site->c, *releases))
        return true;
    for (size_t i = 0; is_for_any && i < COUNT_OF(selection_rows); i++)
        if (selection_rows[i].operation == operation && selection_rows[i].arch != ARCH_ANY_32_BIT &&
            (!selection_rows[i].lane || selection_rows[i].lane == lane.id) &&
            only_source_has(site->c, selection_rows[i].releases))
            return true;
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
    Value one = through_volatile_slot(b, constant_float(m, lane, bits));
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
            return library_rows[i].are_faulty
                       ? target_has(site->c, library_rows[i].releases) &&
                             source_may_be_in(site->c, ~release_set_of(library_rows[i].releases))
                       : only_source_has(site->c, library_rows[i].releases);
    return false;
}

/* On Linux, the first word of the thread's segment points to itself. */
static bool load_thread_pointer(const ConvertedCall *site, uint32_t unused) {
    enum { GS_SPACE = 256, FS_SPACE = 257 };
    Module *m = site->m;
    TypeId address =
        type_pointer_to(m, site->result, triple_is_x86_64(&m->target) ? FS_SPACE : GS_SPACE);
    Value start = constant_zero(m, address);
    Inst load = {.opcode = OP_LOAD, .align = align_from_bytes(1), .type = site->result};
    (void)unused;
    return m->target.normalized_os == OS_LINUX &&
           site_replace(site, emit(site->b, load, &start, 1));
}

static bool drop_code_prefetch(const ConvertedCall *site, uint32_t unused) {
    return constant_is_zero(site->m, site_argument(site, 3)) && drop_call(site, unused);
}

/* Intrinsics that their first back ends do not compile in every case. */
static const struct {
    const char *names;
    Selected operation;
    Rewrite *rewrite;
    uint32_t detail;
} expansion_rows[] = {
    {"fshl fshr", SELECT_FUNNEL_SHIFT, expand_funnel_shift, 0},
    {"smul.fix* umul.fix*", SELECT_FIXED_POINT, expand_fixed_point, OP_MUL},
    {"smul.with.overflow", SELECT_SIGNED_PRODUCT, expand_with_overflow, OP_MUL},
    {"umul.with.overflow", SELECT_UNSIGNED_PRODUCT, expand_with_overflow, OP_MUL},
    {"lround", SELECT_ROUND_TO_I64, expand_rounding_to_integer, INTRINSIC_ROUND},
    {"lrint", SELECT_ROUND_TO_I64, expand_rounding_to_integer, INTRINSIC_RINT},
    {"round", SELECT_ROUND, expand_round, 0},
    {"masked.expandload", SELECT_PACKED_ACCESS, expand_packed_access, false},
    {"masked.compressstore", SELECT_PACKED_ACCESS, expand_packed_access, true},
    {"get.active.lane.mask", SELECT_LANE_MASK, expand_lane_mask, 0},
    {"vector.insert experimental.vector.insert", SELECT_SUBVECTOR, expand_subvector_insert, 0},
    {"expect.with.probability", SELECT_EXPECTATION, pass_argument, 0},
    {"arithmetic.fence", SELECT_FENCE, expand_arithmetic_fence, 0},
    {"thread.pointer", SELECT_THREAD_POINTER, load_thread_pointer, 0},
    {"prefetch", SELECT_CODE_PREFETCH, drop_code_prefetch, 0},
};

/* Each release has taught more of these to the pass that expands them for most targets. */
static bool lacks_predication(const ConvertedCall *site, Text name, TypeId type) {
    const Converter *c = site->c;
    bool is_basic =
        name_matches(name, "vp.add vp.sub vp.mul vp.sdiv vp.udiv vp.srem vp.urem vp.and "
                           "vp.or vp.xor vp.shl vp.lshr vp.ashr vp.fadd vp.fsub vp.fmul "
                           "vp.fdiv vp.frem vp.load vp.store vp.gather vp.scatter");
    const Releases *releases = selecting_releases(
        &c->m->target, is_basic ? SELECT_BASIC_PREDICATED : SELECT_PREDICATED, type);
    return !target_has(c, *releases) && source_may_be_in(c, ~0U << (c->to + 1));
}

/* The older back ends call a function for these that libgcc lacks. */
static bool is_double_register(const Module *m, TypeId type) {
    return lane_bits(m, type) == UINT64_C(2) * (m->target.bits ? m->target.bits : REGISTER_BITS);
}

/* The older releases extend or cut a mask of any width, and the others refuse it. */
static bool has_misfitting_mask(const ConvertedCall *site, TypeId pointer) {
    const Module *m = site->m;
    return site->intrinsic.id == INTRINSIC_PTRMASK &&
           !release_has(site->c->to, FEATURE_UNCHECKED_POINTER_MASK) &&
           lane_bits(m, value_type(m, site_argument(site, 1))) !=
               data_layout_pointer(&m->layout, type_address_space(m, pointer))->index_bits;
}

/* An operation that cannot be expanded stays, because the back end may well compile this case. */
static bool expand_by_row(const ConvertedCall *site, TypeId type) {
    Text name = intrinsic_name(site->intrinsic);
    Inst inst = *site_inst(site);
    Step step = STEP_COUNT;
    if (inst.opcode != OP_CALL || !intrinsic_exists(site->intrinsic, site->c->to))
        return false;
    if (text_starts_with(name, "vp.") && lacks_predication(site, name, type) &&
        expand_predicated(site, 0))
        step = STEP_PREDICATED;
    if (has_misfitting_mask(site, type) && expand_pointer_mask(site, 0))
        step = STEP_CALL_PTRMASK;
    for (size_t i = 0; i < COUNT_OF(expansion_rows); i++) {
        Selected operation = expansion_rows[i].operation;
        if (!name_matches(name, expansion_rows[i].names) ||
            (text_ends_with(name, "overflow") && !is_double_register(site->m, type)) ||
            (operation == SELECT_ROUND_TO_I64 && site->result.id != ID_I64))
            continue;
        bool has_other_bound = operation == SELECT_LANE_MASK &&
                               !release_has(site->m->release, FEATURE_EXCLUSIVE_LANE_BOUND) &&
                               release_has(site->c->to, FEATURE_EXCLUSIVE_LANE_BOUND);
        if ((has_other_bound || cannot_select(site, operation, type)) &&
            expansion_rows[i].rewrite(site, expansion_rows[i].detail))
            step = STEP_UNSELECTED_INTRINSIC;
    }
    if (step != STEP_COUNT)
        note_change(site->c, step, inst.loc);
    return step != STEP_COUNT;
}

/* These become other operations on numbers, which the back end may lack in turn. */
static void expand_compound(const Builder *b, void *converter) {
    const Inst *inst = value_inst(b->m, b->before);
    ConvertedCall site = {b, converter, b->m, b->before, {inst_intrinsic(b->m, inst)}, inst->type};
    uint32_t id = site.intrinsic.id;
    if (!id)
        return;
    TypeId type = inst_call(b->m, inst)->argument_count ? value_type(b->m, site_argument(&site, 0))
                                                        : inst->type;
    bool is_extreme = id == INTRINSIC_MINIMUM || id == INTRINSIC_MAXIMUM;
    bool is_reduction =
        id == INTRINSIC_VECTOR_REDUCE_FMINIMUM || id == INTRINSIC_VECTOR_REDUCE_FMAXIMUM;
    if (expand_by_row(&site, type) || !type_is_float(type_scalar(b->m, type)))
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

/* In a module without a triple, these show that a function is for NVPTX. */
static bool is_nvvm_function(const ConvertedCall *site) {
    const Global *function = value_global(site->m, site->b->function);
    return function->convention == CC_PTX_KERNEL || function->convention == CC_PTX_DEVICE ||
           text_starts_with(function_string(site->m, function, "target-cpu"), "sm_") ||
           named_metadata_find(site->m, TEXT("nvvm.annotations"));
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
    } else if (is_ordered && !m->triple.id && is_nvvm_function(site) &&
               only_source_has(site->c, *selecting_releases(&(Triple){.arch = ARCH_NVPTX},
                                                            operation, NO_TYPE))) {
        refuse_without_triple(site->c, "the orderings of atomic operations", inst->loc);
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
        (cannot_select(site, SELECT_WIDE_DIVISION, operand) ||
         (lane_bits(m, lane) > WIDEST_IN_LIBRARY &&
          cannot_select(site, SELECT_HUGE_DIVISION, operand))))
        refuse_operation(site, "a division of ", operand);
    else if (inst->opcode != OP_FCMP && type_is_float(type_scalar(m, number)) &&
             type_is_float(lane) != type_is_float(type_scalar(m, inst->type)) &&
             MAX(lane_bits(m, lane), lane_bits(m, inst->type)) > WIDEST_IN_LIBRARY &&
             cannot_select(site, SELECT_WIDE_CAST, number))
        refuse_operation(site, "a cast between so wide an integer and ", number);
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

/* Link-time optimisation lowers a type test. Some back ends take one that is left for true, and the
 * others stop unless it is only assumed. */
static void check_type_tests(Converter *c) {
    const Module *m = c->m;
    ReleaseSet lenient = release_set_of(feature_releases(FEATURE_TYPE_TEST_IN_BACK_END));
    bool is_declared = global_find(m, TEXT("llvm.type.test")).id ||
                       global_find(m, TEXT("llvm.public.type.test")).id;
    for (uint32_t at = 1; is_declared && !release_set_has(lenient, c->to) && at < m->insts.count;
         at++) {
        const Inst *user = &m->insts.items[at];
        for (uint32_t i = 0; i < user->operands.count; i++) {
            const Inst *test = value_inst(m, inst_operand(m, user, i));
            uint32_t intrinsic = test ? inst_intrinsic(m, test) : INTRINSIC_NONE;
            if ((intrinsic == INTRINSIC_TYPE_TEST || intrinsic == INTRINSIC_PUBLIC_TYPE_TEST) &&
                inst_intrinsic(m, user) != INTRINSIC_ASSUME && text_may_be_from(c, lenient))
                diagnostic_help(refuse_with(c, range_opcode(test->loc),
                                            "the back end of LLVM %u cannot compile a type test",
                                            c->to),
                                "lower it first, with 'opt -passes=lowertypetests'");
        }
    }
}

/* One round can leave what the next expands: a reduction has an extreme, and that a class test. */
static void expand_compounds(Converter *c) {
    for (uint32_t count = 0; count != c->m->globals.count;) {
        count = c->m->globals.count;
        each_inst(&c->edit, expand_compound, c);
        convert_emitted_intrinsics(c, count);
        commit(c);
    }
}

void convert_unselectable(Converter *c) {
    check_type_tests(c);
    expand_compounds(c);
    uint32_t first = c->m->globals.count;
    each_inst(&c->edit, convert_operation, c);
    convert_emitted_intrinsics(c, first);
}
