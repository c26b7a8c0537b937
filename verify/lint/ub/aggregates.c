/* abi-aggregate. LLVM passes each scalar of a struct or array in a register of its own, and leaves
 * C's rules to the front end. This finds the types for which the two differ. */
#include "verify/checks.h"
#include "verify/lint/ub/checker.h"

#include <ctype.h>

enum {
    REGISTER_BYTES = 8,
    MOST_BYTES_IN_REGISTERS = 16,
    MOST_HOMOGENEOUS_FLOATS = 4,
    /* LLVM returns more scalars than these through a hidden pointer, as C does. */
    X86_RESULT_INTEGERS = 3,
    X86_RESULT_FLOATS = 4,
    AARCH64_RESULT_REGISTERS = 8,
    X86_INTEGER_ARGUMENTS = 6,
    X86_FLOAT_ARGUMENTS = 8,
    /* The walk over a type stops here, far beyond what any register holds. */
    MOST_PARTS = 64,
};

typedef struct {
    uint32_t integers, floats; /* a pointer counts as an integer */
    uint32_t parts;
    TypeId float_type;
    bool has_mixed_floats;
    bool shares_register; /* some scalar does not start at a multiple of 8 bytes */
    bool is_irregular;    /* it is or holds a packed struct or an empty array, which C may keep in
                             memory */
    bool is_unusual;      /* it holds something that this rule does not model */
} Scalars;

static void add_scalars(const Module *m, TypeId id, uint64_t offset, Scalars *all) {
    const Type *type = type_get(m, id);
    all->parts++;
    if (type_is_aggregate(m, id)) {
        bool is_struct = type->kind == TYPE_STRUCT;
        uint64_t count = is_struct ? type->members.count : type->count;
        all->is_irregular |= type->flags & TYPE_PACKED || !count;
        for (uint32_t i = 0; i < count && all->parts < MOST_PARTS; i++) {
            TypeId member = type_member_at(m, id, i);
            add_scalars(m, member,
                        offset + (is_struct ? type_member_offset(m, id, i)
                                            : i * type_alloc_size(m, member)),
                        all);
        }
        return;
    }
    bool is_float = type_is_float(id);
    all->is_unusual |= type_alloc_size(m, id) > REGISTER_BYTES ||
                       !(is_float || type_is_integer(m, id) || type_is_pointer(m, id));
    all->shares_register |= offset % REGISTER_BYTES != 0;
    all->has_mixed_floats |= is_float && all->floats && all->float_type.id != id.id;
    all->float_type = is_float ? id : all->float_type;
    *(is_float ? &all->floats : &all->integers) += 1;
}

static bool is_win64(const Triple *target) {
    return triple_is_x86_64(target) &&
           (target->normalized_os == OS_WINDOWS || target->normalized_os == OS_UEFI);
}

static bool is_homogeneous(Scalars all) {
    return !all.integers && !all.has_mixed_floats && all.floats <= MOST_HOMOGENEOUS_FLOATS;
}

static const char in_memory[] = "in memory", packed[] = "packed into registers of 8 bytes";

static const char *x86_64_difference(const Triple *target, Scalars all, uint64_t size,
                                     bool is_result) {
    bool is_windows = is_win64(target);
    bool fits = is_windows ? size <= REGISTER_BYTES && is_power_of_two(size)
                           : size <= MOST_BYTES_IN_REGISTERS;
    if (!fits)
        return is_result && (all.integers > X86_RESULT_INTEGERS || all.floats > X86_RESULT_FLOATS)
                   ? NULL
                   : in_memory;
    if (is_windows)
        return all.floats || all.integers > 1 ? "as one integer" : NULL;
    return all.shares_register ? packed : NULL;
}

static const char *aarch64_difference(Scalars all, uint64_t size, bool is_result) {
    if (is_homogeneous(all))
        return NULL;
    if (size > MOST_BYTES_IN_REGISTERS)
        return is_result && (all.integers > AARCH64_RESULT_REGISTERS ||
                             all.floats > AARCH64_RESULT_REGISTERS)
                   ? NULL
                   : in_memory;
    return all.shares_register || all.floats ? "packed into integer registers of 8 bytes" : NULL;
}

/* How C passes the type, or NULL if that is what LLVM does too. */
static const char *c_difference(const Module *m, TypeId type, bool is_result) {
    if (!type_is_aggregate(m, type) || !type_has_trait(m, type, TRAIT_SIZED))
        return NULL;
    Scalars all = {0};
    add_scalars(m, type, 0, &all);
    if (all.is_unusual || !(all.integers + all.floats) || (is_result && all.parts >= MOST_PARTS))
        return NULL;
    uint64_t size = type_alloc_size(m, type);
    return triple_is_x86_64(&m->target) ? x86_64_difference(&m->target, all, size, is_result)
                                        : aarch64_difference(all, size, is_result);
}

/* Whether C has no use for this `byval` or `sret`. Clang and rustc write both only where the ABI
 * asks for them, and mark or type theirs so that they are not taken for plain C structs here. */
static bool is_needlessly_indirect(const Module *m, AttrSetId attrs, const Attr *attr,
                                   bool has_registers) {
    const Type *type = type_get(m, attr->type);
    Scalars all = {0};
    if (type->kind != TYPE_STRUCT || attr_set_has(m, attrs, ATTR_DEAD_ON_UNWIND) ||
        text_starts_with(name_text(m, type->name), "class."))
        return false;
    add_scalars(m, attr->type, 0, &all);
    uint64_t size = type_alloc_size(m, attr->type);
    if (all.is_unusual || all.is_irregular)
        return false;
    if (m->target.arch == ARCH_AARCH64)
        return attr->kind == ATTR_BYVAL || size <= MOST_BYTES_IN_REGISTERS || is_homogeneous(all);
    if (is_win64(&m->target))
        return size <= REGISTER_BYTES && is_power_of_two(size);
    return size <= MOST_BYTES_IN_REGISTERS && (attr->kind == ATTR_SRET || has_registers);
}

/* A mangled or qualified name belongs to a language with its own rules. Those of C++, Rust, D and
 * Fortran start with an underscore and a capital. */
static bool is_plain_c_name(Text name) {
    for (size_t i = 0; i < name.size; i++)
        if (!isalnum((unsigned char)name.bytes[i]) && name.bytes[i] != '_')
            return false;
    return name.size > 1 ? name.bytes[0] != '_' || !isupper((unsigned char)name.bytes[1])
                         : name.size;
}

static void explain(UbChecker *ub, Diagnostic *diagnostic, const Global *callee) {
    diagnostic_help(
        note_object(ub, diagnostic, global_value(ub->m, callee)),
        "if it is a C function, use the types that 'clang -S -emit-llvm' gives its declaration");
}

/* `used` counts the registers that the earlier arguments take on x86-64. */
static void check_c_argument(UbChecker *ub, const Inst *call, const Global *callee, uint32_t index,
                             Scalars *used) {
    const Module *m = ub->m;
    TypeId type = operand_type(m, call, index + 1);
    AttrSetId attrs = argument_attrs(m, call, index);
    const Attr *indirect = attr_set_find(m, attrs, ATTR_BYVAL);
    indirect = indirect ? indirect : attr_set_find(m, attrs, ATTR_SRET);
    bool has_registers = !used->is_unusual && used->integers + 2 <= X86_INTEGER_ARGUMENTS &&
                         used->floats + 2 <= X86_FLOAT_ARGUMENTS;
    Scalars before = *used;
    if (!indirect || indirect->kind == ATTR_SRET)
        add_scalars(m, type, 0, used);
    used->parts = 0;
    bool is_split =
        triple_is_x86_64(&m->target) && !used->is_unusual && type_is_aggregate(m, type) &&
        ((before.integers < X86_INTEGER_ARGUMENTS && used->integers > X86_INTEGER_ARGUMENTS) ||
         (before.floats < X86_FLOAT_ARGUMENTS && used->floats > X86_FLOAT_ARGUMENTS));
    const char *how = c_difference(m, type, false);
    how = how || !is_split ? how : "in memory once the registers run out";
    if (how && is_plain_c_name(name_text(m, callee->name)))
        explain(ub,
                ub_report_operand(ub, call, index + 1, RULE_ABI_AGGREGATE,
                                  "%s gets each member of %s separately, but C passes this type %s",
                                  show_global(ub->v, callee), show_type(ub->v, type), how),
                callee);
    else if (indirect && is_needlessly_indirect(m, attrs, indirect, has_registers) &&
             is_plain_c_name(name_text(m, callee->name)))
        explain(ub,
                ub_report_operand(ub, call, index + 1, RULE_ABI_AGGREGATE,
                                  "this call uses '%s' for %s, but C does not on this target",
                                  attr_table[indirect->kind].spelling,
                                  show_type(ub->v, indirect->type)),
                callee);
}

void check_c_aggregates(UbChecker *ub, const Inst *call, const Global *callee) {
    const Module *m = ub->m;
    const Triple *target = &m->target;
    if (!global_is_declaration(callee) || inst_call(m, call)->convention != CC_C ||
        target->is_arm64ec || !(triple_is_x86_64(target) || target->arch == ARCH_AARCH64))
        return;
    Scalars used = {0};
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++)
        check_c_argument(ub, call, callee, i, &used);
    const char *how = c_difference(m, call->type, true);
    if (how && (how == in_memory || absint_is_used(&ub->fa, call)) &&
        is_plain_c_name(name_text(m, callee->name)))
        explain(
            ub,
            ub_report(
                ub, operand_range(m, call, 0), RULE_ABI_AGGREGATE,
                "%s is expected to return each member of %s separately, but C returns this type %s",
                show_global(ub->v, callee), show_type(ub->v, call->type), how),
            callee);
}
