/* libc-prototype: compares a call's type with the C library's prototype. It reports only a
 * difference that changes the bits which arrive on this target. */
#include "ir/target/target.h"

#include "ir/analysis/pointers.h"
#include "verify/lint/ub/checker.h"

enum { INT_BITS = 32, WIDE_BITS = 64 };

static const struct {
    const char *letters, *names;
} prototypes[] = {
#define PROTOTYPE(letters, names) {letters, names},
#include "verify/lint/ub/prototypes.def"
#undef PROTOTYPE
};

Map find_library_prototypes(const Module *m) {
    Map by_global = {0};
    for (uint32_t i = 0; target_has_c_library(&m->target) && i < COUNT_OF(prototypes); i++) {
        for (Text names = text_of(prototypes[i].names); names.bytes;) {
            Value function = global_find(m, text_split(&names, ' '));
            if (value_function(m, function) && global_is_declaration(value_global(m, function)))
                *map_at(&by_global, function.id) = i + 1;
        }
    }
    return by_global;
}

typedef struct {
    UbChecker *ub;
    const Module *m;
    const Inst *call;
    const Global *callee;
    const Type *type; /* of the call */
    CTypes c;
    /* A module without a triple is compiled for its host, and is checked for what all common hosts
     * share. */
    bool is_for_host;
    uint32_t fixed; /* how many parameters the prototype has */
} LibraryCall;

static bool is_float_letter(char letter) {
    return letter == 'f' || letter == 'd' || letter == 'D';
}

static const char *c_type_name(char letter) {
    static const char *const names[] = {
        ['v'] = "void",      ['i'] = "int",    ['l'] = "long",
        ['q'] = "long long", ['z'] = "size_t", ['p'] = "a pointer",
        ['f'] = "float",     ['d'] = "double", ['D'] = "long double"};
    return names[(unsigned char)letter];
}

static TypeId float_type_of(const LibraryCall *s, char letter) {
    return letter == 'D' ? s->c.long_double : (TypeId){letter == 'f' ? TYPE_FLOAT : TYPE_DOUBLE};
}

/* 0 if it is not known. */
static uint64_t wanted_bits(const LibraryCall *s, char letter) {
    switch (letter) {
    case 'i':
        return INT_BITS;
    case 'l':
        return s->c.long_bits;
    case 'q':
        return WIDE_BITS;
    case 'z':
        return s->c.pointer_bits;
    case 'p':
        return s->is_for_host ? data_layout_pointer(&s->m->layout, 0)->bits : s->c.pointer_bits;
    default:
        return type_primitive_bits(s->m, float_type_of(s, letter));
    }
}

static uint64_t given_bits(const LibraryCall *s, TypeId type) {
    return type_is_pointer(s->m, type) ? wanted_bits(s, 'p') : type_primitive_bits(s->m, type);
}

static bool is_common_host(const LibraryCall *s) {
    return s->is_for_host || triple_is_x86_64(&s->m->target) || s->m->target.arch == ARCH_AARCH64;
}

static bool is_wasm(const LibraryCall *s) {
    return s->m->target.arch == ARCH_WASM;
}

/* For two types of which at least one is floating-point. Many targets can pass a float as the
 * integer of its width, and PowerPC holds every float as a double. */
static bool floats_differ(const LibraryCall *s, TypeId given, char letter) {
    uint64_t bits = wanted_bits(s, letter);
    if (is_float_letter(letter) && type_is_float(given))
        return bits && given.id != float_type_of(s, letter).id && s->m->target.arch != ARCH_POWERPC;
    return is_common_host(s) || is_wasm(s) || (bits && bits != given_bits(s, given));
}

/* An integer of two registers on a 32-bit target puts its low half where the callee expects the
 * value only in the simplest case. */
static bool wide_argument_is_misplaced(const LibraryCall *s, uint32_t index) {
    Arch arch = s->m->target.arch;
    bool skips_odd_register = index % 2 && arch != ARCH_X86 && arch != ARCH_RISCV;
    return s->m->target.is_big_endian || skips_odd_register ||
           index + 1 < inst_call(s->m, s->call)->argument_count;
}

static bool argument_differs(const LibraryCall *s, uint32_t index, char letter) {
    Value argument = call_argument(s->m, s->call, index);
    TypeId given = value_type(s->m, argument);
    if (!type_is_number_or_pointer(s->m, given))
        return false;
    if (is_float_letter(letter) || type_is_float(given))
        return floats_differ(s, given, letter);
    uint64_t bits = given_bits(s, given), wanted = wanted_bits(s, letter);
    if (!bits || !wanted)
        return false;
    if (is_wasm(s) || (s->m->target.bits == INT_BITS && wanted > INT_BITS))
        return (bits > INT_BITS) != (wanted > INT_BITS);
    if (s->m->target.bits == INT_BITS && bits > INT_BITS)
        return wide_argument_is_misplaced(s, index);
    return letter == 'p' && bits < wanted && !value_is_constant(argument);
}

/* Whether some instruction takes more than the low 32 bits of the result. */
static bool high_half_is_used(const LibraryCall *s) {
    UbChecker *ub = s->ub;
    const Module *m = s->m;
    if (!ub->used_whole.entries.count) {
        *map_at(&ub->used_whole, NO_VALUE.id) = true; /* so that the function is scanned once */
        FOR_SPAN (i, ub->v->function->insts) {
            const Inst *user = &m->insts.items[i];
            bool truncates =
                user->opcode == OP_TRUNC && type_primitive_bits(m, user->type) <= INT_BITS;
            for (uint32_t k = 0;
                 !truncates && !opcode_is_record(user->opcode) && k < user->operands.count; k++)
                *map_at(&ub->used_whole, inst_operand(m, user, k).id) = true;
        }
    }
    return map_get(&ub->used_whole, inst_value(m, s->call).id);
}

static bool result_differs(const LibraryCall *s, char letter) {
    TypeId given = s->type->element;
    /* WebAssembly traps at any call whose signature is not the callee's. */
    if (given.id == TYPE_VOID || letter == 'v')
        return (given.id == TYPE_VOID) != (letter == 'v') &&
               (is_wasm(s) || absint_is_used(&s->ub->fa, s->call));
    if (!type_is_number_or_pointer(s->m, given) ||
        (!is_wasm(s) && !absint_is_used(&s->ub->fa, s->call)))
        return false;
    if (is_float_letter(letter) || type_is_float(given))
        return floats_differ(s, given, letter);
    uint64_t bits = given_bits(s, given), wanted = wanted_bits(s, letter);
    if (!bits || !wanted)
        return false;
    if (is_wasm(s) || (s->m->target.bits == INT_BITS && s->m->target.is_big_endian))
        return (bits > INT_BITS) != (wanted > INT_BITS);
    if (bits < wanted)
        return letter == 'p';
    /* The other 64-bit targets extend an int to the whole register. */
    bool leaves_high_half = is_common_host(s) || s->m->target.bits == INT_BITS;
    return bits > wanted && leaves_high_half && high_half_is_used(s);
}

/* Whether an argument is passed otherwise when it is one of the variable ones. */
static bool variadic_argument_differs(const LibraryCall *s, uint32_t index) {
    const Triple *target = &s->m->target;
    if (is_wasm(s) || (target->arch == ARCH_AARCH64 && target->normalized_os == OS_DARWIN))
        return true;
    bool has_own_rules_for_floats =
        s->is_for_host || triple_is_x86_64(target) || target->normalized_abi == ABI_EABIHF ||
        (target->bits == WIDE_BITS && target->normalized_os == OS_WINDOWS) ||
        (target->arch == ARCH_RISCV && target->normalized_os == OS_LINUX);
    return has_own_rules_for_floats && type_is_float(operand_type(s->m, s->call, index + 1));
}

/* On x86-64 outside Windows, `...` only makes the caller say how many vector registers it uses. */
static bool variadic_part_differs(const LibraryCall *s, bool is_variadic) {
    uint32_t given = s->type->members.count, count = inst_call(s->m, s->call)->argument_count;
    bool has_ellipsis = s->type->flags & TYPE_VARARG;
    bool counts_vectors = s->is_for_host || (triple_is_x86_64(&s->m->target) &&
                                             s->m->target.normalized_os != OS_WINDOWS);
    if (has_ellipsis && counts_vectors)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if ((i < given) != (i < s->fixed) && variadic_argument_differs(s, i))
            return true;
    return is_wasm(s) && is_variadic && !has_ellipsis;
}

/* A program may have its own function of the same name, such as `void log(char *)`. */
static bool is_library_function(const LibraryCall *s, const char *letters, bool is_variadic) {
    const Module *m = s->m;
    const Type *declared = type_get(m, s->callee->value_type);
    uint32_t count = inst_call(m, s->call)->argument_count;
    bool has_own_ellipsis = declared->flags & TYPE_VARARG && declared->members.count;
    if ((is_variadic ? count < s->fixed : count != s->fixed) ||
        (has_own_ellipsis && declared->members.count != s->fixed) ||
        (is_float_letter(letters[0]) && !type_is_number_or_pointer(m, s->type->element)))
        return false;
    for (uint32_t i = 0; i < s->fixed; i++) {
        bool is_pointer = type_is_pointer(m, operand_type(m, s->call, i + 1));
        if ((is_pointer && is_float_letter(letters[i + 1])) ||
            (count > s->fixed && !has_own_ellipsis && is_pointer != (letters[i + 1] == 'p')))
            return false;
    }
    return inst_call(m, s->call)->convention == CC_C &&
           library_allows_builtin(m, s->ub->v->function, s->call, s->callee);
}

static void explain(const LibraryCall *s, Diagnostic *diagnostic, const char *letters) {
    Buffer parameters = {0};
    for (const char *letter = letters + 1; *letter; letter++)
        buffer_format(&parameters, "%s%s", parameters.size ? ", " : "",
                      *letter == '.' ? "..." : c_type_name(*letter));
    note_object(s->ub, diagnostic, global_value(s->m, s->callee));
    diagnostic_help(diagnostic, "declare and call it as C does: it takes (%s), and returns %s",
                    buffer_string(&parameters), c_type_name(letters[0]));
    buffer_free(&parameters);
}

void check_library_prototype(UbChecker *ub, const Inst *call) {
    const Module *m = ub->m;
    const Global *callee = call_target(m, call);
    uint32_t row = callee ? map_get(ub->prototypes, global_value(m, callee).id) : 0;
    if (!row)
        return;
    const char *letters = prototypes[row - 1].letters;
    LibraryCall s = {ub,
                     m,
                     call,
                     callee,
                     type_get(m, inst_call(m, call)->function_type),
                     target_c_types(&m->target),
                     !string_get(m, m->triple).size,
                     (uint32_t)strcspn(letters + 1, ".")};
    bool is_variadic = letters[s.fixed + 1];
    if ((!s.is_for_host && !s.c.int_bits) || !is_library_function(&s, letters, is_variadic))
        return;
    const char *name = show_global(ub->v, s.callee);
    SourceRange at_callee = operand_range(m, call, 0);
    for (uint32_t i = 0; i < s.fixed; i++) {
        if (!argument_differs(&s, i, letters[i + 1]))
            continue;
        explain(&s,
                ub_report_operand(ub, call, i + 1, RULE_LIBC_PROTOTYPE,
                                  "argument %u of %s is passed as %s, but the C library reads %s",
                                  i + 1, name, show_type(ub->v, operand_type(m, call, i + 1)),
                                  c_type_name(letters[i + 1])),
                letters);
        return;
    }
    if (variadic_part_differs(&s, is_variadic))
        explain(&s,
                ub_report(ub, at_callee, RULE_LIBC_PROTOTYPE,
                          "%s has %u fixed parameter%s%s, but this call passes %u as fixed, and so "
                          "in other places",
                          name, s.fixed, plural(s.fixed), is_variadic ? " and then '...'" : "",
                          s.type->members.count),
                letters);
    else if (result_differs(&s, letters[0]))
        explain(&s,
                ub_report(ub, at_callee, RULE_LIBC_PROTOTYPE,
                          "the result of %s is taken as %s, but the C library returns %s", name,
                          show_type(ub->v, s.type->element), c_type_name(letters[0])),
                letters);
}
