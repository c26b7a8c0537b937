/* The rules that each record of a module must meet before the verifier can look at it: which types
 * and operands it may have, and which releases read it.
 *
 * The parser calls each rule as it builds a record. validate_module applies the same rules to a
 * module that was built or edited in any other way. A rule that returns bool says whether it holds,
 * and one that returns a type returns none after an error. */
#ifndef IR_VALIDATE_VALIDATE_H
#define IR_VALIDATE_VALIDATE_H

#include "ir/module.h"
#include "ir/print/describe.h"

/* Checks everything that the module's print would hold, under the module's release. Each type,
 * constant and attribute list is checked once, at its first use. */
void validate_module(Module *m, Diagnostics *diagnostics);

typedef struct {
    Module *m;
    Diagnostics *diagnostics;
    Diagnostics *about_opaque; /* gets the errors that may only mean that a struct is undefined */
    bool *failed;              /* is set by an error that leaves the current record unusable */
    bool is_fragment;
} Validator;

/* A type, or none after an error. */
typedef struct {
    TypeId id;
    Loc loc;
} TypeAt;

/* After an error the value is VALUE_BROKEN, and the type may be none. */
typedef struct {
    Value value;
    TypeId type;
    Loc loc;
    bool inrange; /* it follows LLVM 18's marker */
    bool is_bare; /* it is an index that is written without a type */
} Operand;

#define MOST_ALIGN_BYTES (UINT64_C(1) << 32)
#define OLD_MOST_ALIGN_BYTES (UINT64_C(1) << 29) /* without FEATURE_HUGE_ALIGNMENT */

/* Each of these reports an error and sets `failed`. */
Diagnostic *validator_fail(const Validator *v, SourceRange at, Rule rule, const char *format, ...)
    PRINTF_LIKE(4) __attribute__((cold));
Diagnostic *validator_fail_on_type(const Validator *v, TypeId type, SourceRange at, Rule rule,
                                   const char *format, ...) PRINTF_LIKE(5) __attribute__((cold));

static inline const char *validator_show(const Validator *v, TypeId type) {
    return describe_type(v->diagnostics, v->m, type);
}

static inline bool validate_feature(const Validator *v, Feature feature, Loc loc) {
    return release_require(v->m, feature, v->diagnostics, range_token(loc));
}

static inline bool operand_is_broken(Operand operand) {
    return value_kind(operand.value) == VALUE_BROKEN;
}

/* In a fragment, an unknown struct has no members, and whatever is said about them is believed. */
static inline bool is_unknown_struct(const Module *m, bool is_fragment, TypeId type) {
    return is_fragment && (type_get(m, type)->flags & (TYPE_NAMED | TYPE_OPAQUE)) == TYPE_NAMED &&
           !type_get(m, type)->members.count;
}

/* types.c */

typedef enum {
    ROLE_MEMBER,
    ROLE_ELEMENT,
    ROLE_LANE,
    ROLE_PARAMETER,
    ROLE_RESULT,
    ROLE_NAMED,
    ROLE_ALLOCATED,
    ROLE_VARIABLE,
    ROLE_POINTEE,
} TypeRole;

/* Whether the type is first-class in the module's release. This reports nothing. */
bool type_has_values(const Validator *v, TypeId type);
bool validate_type_role(const Validator *v, TypeAt type, TypeRole role);
/* `what` is the construct that needs the size. */
bool validate_sized(const Validator *v, TypeAt type, const char *what);
/* For an integer or byte type. */
bool validate_width(const Validator *v, TypeKind kind, uint64_t bits, Loc loc);
bool validate_array(const Validator *v, TypeAt element, Loc loc);
bool validate_vector(const Validator *v, TypeAt element, uint64_t lanes, Loc lanes_loc);
/* Whether a pointer, or a vector of them, points to `pointee`, as any opaque one does. If not, it
 * reports that `user` needs such a pointer. */
bool require_pointee(const Module *m, Diagnostics *diagnostics, TypeAt pointer, TypeId pointee,
                     const char *user);
bool validate_target_type(const Validator *v, TypeAt type);
/* Reports the structs that contain themselves, unless the release allows that, and adds them to
 * `refused`. */
void validate_struct_cycles(const Validator *v, const TypeVector *structs, TypeVector *refused);

/* operations.c: what instructions and constant expressions share. */

bool operand_count_fits(Opcode opcode, uint32_t count);
void report_foreign_flag(const Validator *v, Opcode opcode, Loc loc, const char *flag);
const char *first_flag_spelling(uint32_t flags);
/* Returns the flags that the opcode takes. */
uint32_t validate_flags(const Validator *v, Opcode opcode, Loc loc, uint32_t flags);
/* The type of a UNARY, BINARY, COMPARE or LIST operation, an extractvalue or an insertvalue. */
TypeId operation_result(const Validator *v, Opcode opcode, Loc loc, const Operand *operands,
                        uint32_t count);
TypeId gep_result(const Validator *v, TypeAt element, const Operand *operands, uint32_t count);

/* constants.c */

bool constant_suits_type(Module *m, const Constant *constant);
TypeId blockaddress_type(Module *m, const Global *function);
bool validate_is_constant(const Validator *v, Operand operand, const char *what);
/* For CONST_ZERO, CONST_UNDEF, CONST_POISON and CONST_UNKNOWN_PROVENANCE. */
bool validate_simple_constant(const Validator *v, ConstantKind kind, TypeAt type);
bool validate_splat(const Validator *v, TypeAt vector, Value lane);
bool validate_element_count(const Validator *v, TypeAt aggregate, uint32_t count);
bool validate_element(const Validator *v, TypeId aggregate, uint32_t index, Operand element);
bool validate_expression_opcode(const Validator *v, Opcode opcode, Loc loc);
/* For the operands of any expression but getelementptr. */
bool validate_expression(const Validator *v, Opcode opcode, TypeAt result, const Operand *operands,
                         uint32_t count);
bool validate_constant_gep_type(const Validator *v, TypeAt element);
bool validate_inrange(const Validator *v, const Value bounds[INRANGE_BOUNDS], Loc loc);
enum { PTRAUTH_OPERANDS = 5 };
/* The type of an operand's default value. */
TypeId ptrauth_operand_type(uint32_t index);
bool validate_ptrauth(const Validator *v, Loc loc, const Operand *operands, uint32_t count);

/* attributes.c */

/* If it returns false, the caller calls report_attribute_position. */
static inline bool attribute_may_be_on(AttrKind kind, unsigned position) {
    return kind == ATTR_STRING || (kind != ATTR_GROUP && attr_table[kind].positions & position) ||
           (kind == ATTR_ELEMENTTYPE && position == ON_RESULT);
}

void report_attribute_position(const Validator *v, AttrKind kind, const char *spelling, Loc loc,
                               unsigned position);
/* For the attributes that only later releases read on a result. */
bool validate_result_attribute(const Validator *v, AttrKind kind, Loc loc);
bool validate_range_type(const Validator *v, TypeAt type);
/* For the attributes that only later releases read on a parameter. */
bool validate_parameter_attribute(const Validator *v, AttrKind kind, Loc loc);
/* For the argument of any attribute but `initializes`. */
bool validate_attribute_argument(const Validator *v, Attr attr, Loc loc);
/* `index` counts the bounds of `initializes` from 0. */
bool validate_initializes_bound(const Validator *v, uint32_t index, int64_t previous, int64_t bound,
                                Loc loc);

/* instructions.c, which also has the rules for globals. */

/* `function` may be NULL. */
bool function_owns(const Global *function, Value local);
/* For the opcodes whose result type is written. */
bool validate_result_type(const Validator *v, Opcode opcode, TypeAt type);
void validate_successor(const Validator *v, Operand block);
void validate_argument(const Validator *v, Operand argument);
/* For an instruction that accesses memory, or a fence. */
bool validate_atomicity(const Validator *v, const Inst *inst);
/* What a load, store, atomic or alloca of this measured type has if it states no alignment. */
Align implied_align(const Module *m, Opcode opcode, TypeId type);
Align inst_implied_align(const Module *m, const Inst *inst);
/* The last operand is the location. */
void validate_debug_record(const Validator *v, Opcode opcode, Loc loc, const Operand *operands,
                           uint32_t count);
void validate_indirect_symbol(const Validator *v, GlobalKind kind, TypeAt type, Operand target);
bool validate_global_attachment(const Validator *v, GlobalKind kind, Loc loc);
/* These two are for the whole module, before its intrinsics are upgraded. */
void refuse_builtin_functions(const Module *m, Diagnostics *diagnostics);
void validate_debug_format(const Module *m, Diagnostics *diagnostics);

/* metadata.c */

/* The kinds of value that a field can take. */
enum {
    TAKES_UNSIGNED = 1 << 0,
    TAKES_SIGNED = 1 << 1,
    TAKES_BOOL = 1 << 2,
    TAKES_STRING = 1 << 3,
    TAKES_METADATA = 1 << 4,
    TAKES_NULL = 1 << 5,
    KEEPS_ZERO = 1 << 6, /* 0, or the empty string, differs from absence */
    TAKES_ANY_NODE = TAKES_METADATA | TAKES_NULL,
};

typedef struct {
    uint8_t takes;
    uint64_t most;
    const char *wanted; /* NULL if its vocabulary describes it */
} FieldRule;

extern const FieldRule field_rules[]; /* by FieldKind */

/* Unlike other bounds it cannot be null, and its least value is -1, for "unknown". */
static inline bool field_is_subrange_count(const FieldInfo *field) {
    return field == &node_table[MD_SUBRANGE].fields[DI_SUBRANGE_COUNT];
}

/* For a field that takes signed numbers. */
static inline int64_t field_least(const FieldInfo *field) {
    return field_is_subrange_count(field) ? -1 : -(int64_t)field_rules[field->kind].most - 1;
}

bool field_takes(const Module *m, const FieldInfo *field, Value value);
void report_field_value(const Validator *v, const FieldInfo *field, const char *found, Loc loc);
/* For a field that the module's release lacks. Returns whether it may stay all the same. */
bool report_foreign_field(const Validator *v, const FieldInfo *field, SourceRange at);
/* `present` has a bit for each field that is given. `fields` has a slot for every field. */
bool validate_fields(const Validator *v, NodeKind kind, const Value *fields, uint32_t present,
                     Loc loc);
/* For a node that is not distinct. */
bool validate_uniqued(const Validator *v, NodeKind kind, const Value *fields, Loc loc);
bool validate_node_element(const Validator *v, Operand element);

#endif
