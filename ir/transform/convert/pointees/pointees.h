/* The parts of the step that adds pointee types. Each pointer without one first becomes `i8*`. What
 * has a natural type then gets that, and each use that needs another type gets a cast. */
#ifndef IR_TRANSFORM_CONVERT_POINTEES_POINTEES_H
#define IR_TRANSFORM_CONVERT_POINTEES_POINTEES_H

#include "ir/transform/convert/converter.h"
#include "ir/transform/opaque_pointers.h"

typedef struct {
    Converter *c;
    Module *m;
    bool was_opaque;        /* otherwise the module has types of its own, which stay */
    TypeVector plain_types; /* by global: its value type before attributes refined that */
    ValueVector constants;  /* by constant: the same with its natural type; none if it is new */
} Pointees;

/* The pointer, or vector of pointers, with another pointee type. */
static inline TypeId with_pointee(Module *m, TypeId type, TypeId pointee) {
    if (lane_pointee(m, type).id == pointee.id)
        return type;
    return type_like(m, type, type_typed_pointer(m, pointee, type_address_space(m, type)));
}

static inline bool is_structor_list(const Module *m, const Global *global) {
    return text_is_among(name_text(m, global->name), "llvm.global_ctors llvm.global_dtors");
}

/* constants.c */

/* The type of a getelementptr. `type` is the one that it has so far. */
TypeId natural_gep_type(Module *m, TypeId type, TypeId element, const Value *operands,
                        uint32_t count);
/* The constant, which has its natural type, as one of a type that differs in pointee types. */
Value cast_constant(Module *m, Value value, TypeId type);
/* Fills Pointees.constants. The globals have their types by now. */
void type_constants(Pointees *p);

static inline Value typed_value(const Pointees *p, Value value) {
    bool is_known = value_kind(value) == VALUE_CONSTANT && value_index(value) < p->constants.count;
    return is_known ? p->constants.items[value_index(value)] : value;
}

/* signatures.c */

/* Before any other type changes: those of the release's table. */
void type_intrinsics(Pointees *p);
void type_globals(Pointees *p);
/* Initializers, aliasees and resolvers. */
void cast_values_of_globals(Pointees *p);
/* Sets the function type and the result type. An intrinsic may get another declaration. */
void type_call(Pointees *p, Value call);

/* results.c: gives each instruction of a function its type. */
void type_results(Pointees *p, Value function);
/* Whether the result points to what each pointer among its operands does. */
bool opcode_keeps_pointee(Opcode opcode);

/* casts.c: gives each operand in a function the type that its instruction needs. */
void cast_operands(Pointees *p, Value function);

#endif
