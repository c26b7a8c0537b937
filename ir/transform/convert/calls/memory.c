/* Intrinsics for addresses, memory and runtimes that came with LLVM 8 to 16. */
#include "ir/transform/convert/calls/rewrites.h"

#include <limits.h>

bool pass_argument(const ConvertedCall *site, uint32_t unused) {
    (void)unused;
    return site_replace(site, site->result.id == TYPE_VOID ? NO_VALUE : site_argument(site, 0));
}

/* The release's form lacks the last arguments, which only refine a hint. */
bool drop_last_arguments(const ConvertedCall *site, uint32_t older) {
    IntrinsicId intrinsic = {older};
    uint32_t count = inst_call(site->m, site_inst(site))->argument_count;
    while (count-- && !intrinsic_parameter_type(intrinsic, site->c->to, count).size)
        call_remove_argument(site->m, site->call, count);
    return rename_call(site, older);
}

/* The strings were in address space 0, and the annotation had no arguments of its own. */
bool fit_annotation(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    (void)unused;
    for (uint32_t i = 0; i < inst_call(m, site_inst(site))->argument_count; i++) {
        Value argument = site_argument(site, i);
        if (text_is(intrinsic_parameter_type(site->intrinsic, site->c->to, i), "p0"))
            set_operand(m, site->call, i + 1,
                        emit_cast(site->b,
                                  type_address_space(m, value_type(m, argument)) ? OP_ADDRSPACECAST
                                                                                 : OP_BITCAST,
                                  argument, signature_fixed_type(m, TEXT("p0"))));
    }
    return drop_last_arguments(site, site->intrinsic.id);
}

bool answer_if_constant(const ConvertedCall *site, uint32_t unused) {
    const Constant *constant = value_constant(site->m, site_argument(site, 0));
    (void)unused;
    return answer_constantly(site, constant && constant->kind <= CONST_ZERO);
}

static Value add_bytes(const Builder *b, Value address, Value offset) {
    Module *m = b->m;
    TypeId type = value_type(m, address), byte = type_integer(m, CHAR_BIT);
    TypeId bytes = type_like(m, type, type_pointer_to(m, byte, type_address_space(m, type)));
    Value operands[] = {emit_cast(b, OP_BITCAST, address, bytes), offset};
    return emit(b, (Inst){.opcode = OP_GETELEMENTPTR, .type = bytes, .element_type = byte},
                operands, COUNT_OF(operands));
}

/* Subtracting the bits that the mask clears keeps the pointer's provenance. */
bool expand_pointer_mask(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    Module *m = site->m;
    Value pointer = site_argument(site, 0), mask = site_argument(site, 1);
    TypeId type = value_type(m, pointer);
    (void)unused;
    if (!type_is_pointer(m, type_scalar(m, type)) ||
        !type_same_shape(m, type, value_type(m, mask)) ||
        type_address_space(m, type) != type_address_space(m, site->result))
        return false;
    uint32_t bits = data_layout_pointer(&m->layout, type_address_space(m, type))->index_bits;
    TypeId index = type_like(m, type, type_integer(m, bits));
    mask = emit_cast(b, lane_bits(m, value_type(m, mask)) < bits ? OP_ZEXT : OP_TRUNC, mask, index);
    Value address = emit_cast(b, OP_PTRTOINT, pointer, index);
    Value offset = emit_binary(b, OP_SUB, emit_binary(b, OP_AND, address, mask), address);
    return site_replace(site,
                        emit_cast(b, OP_BITCAST, add_bytes(b, pointer, offset), site->result));
}

/* Loads or, with a value, stores at an offset from a pointer argument. */
static Value access_at(const ConvertedCall *site, uint32_t argument, uint64_t offset, TypeId type,
                       Value value) {
    enum { VOLATILE_ARGUMENT = 3 };
    const Builder *b = site->b;
    Module *m = site->m;
    const Attr *attr = attr_set_find(
        m, attr_list_param(m, inst_call(m, site_inst(site))->attrs, argument), ATTR_ALIGN);
    uint64_t multiples = (attr ? attr->number : 1) | offset;
    Value address = site_argument(site, argument);
    if (offset)
        address = add_bytes(b, address, constant_integer(m, I32, (int64_t)offset));
    address = emit_cast(b, OP_BITCAST, address,
                        type_pointer_to(m, type, type_address_space(m, value_type(m, address))));
    Inst access = {
        .opcode = value.id ? OP_STORE : OP_LOAD,
        .align = align_from_bytes(multiples & -multiples),
        .flags = constant_is_zero(m, site_argument(site, VOLATILE_ARGUMENT)) ? 0 : FLAG_VOLATILE,
        .type = value.id ? TYPE_OF(TYPE_VOID) : type};
    return value.id ? emit(b, access, (Value[]){value, address}, 2) : emit(b, access, &address, 1);
}

/* These promise to call no function, which llvm.memcpy and llvm.memset do not. Vectors of bytes
 * keep one undefined byte from spoiling its neighbours. */
bool expand_inline_memory(const ConvertedCall *site, uint32_t is_fill) {
    enum { WIDEST = 16, LARGEST = WIDEST * MOST_EXPANDED };
    Module *m = site->m;
    Value size = site_argument(site, 2);
    if (!constant_is_integer(m, size) || constant_unsigned(m, size) > LARGEST)
        return false;
    TypeId byte = type_integer(m, CHAR_BIT);
    uint32_t width = WIDEST;
    for (uint64_t offset = 0, end = constant_unsigned(m, size); offset < end; offset += width) {
        while (width > end - offset)
            width /= 2;
        TypeId type = width > 1 ? type_vector(m, byte, width, false) : byte;
        Value part = !is_fill    ? access_at(site, 1, offset, type, NO_VALUE)
                     : width > 1 ? emit_splat(site->b, type, site_argument(site, 1))
                                 : site_argument(site, 1);
        access_at(site, 0, offset, type, part);
    }
    return site_replace(site, NO_VALUE);
}

Value through_volatile_slot(const Builder *b, Value value) {
    TypeId type = value_type(b->m, value);
    type_measure(b->m, type);
    Inst load = {.opcode = OP_LOAD,
                 .align = type_get(b->m, type)->abi_align,
                 .flags = FLAG_VOLATILE,
                 .type = type};
    Value slot = emit_alloca(b, type, load.align);
    emit(b, (Inst){.opcode = OP_STORE, .align = load.align, .type = TYPE_OF(TYPE_VOID)},
         (Value[]){value, slot}, 2);
    return emit(b, load, &slot, 1);
}

bool expand_arithmetic_fence(const ConvertedCall *site, uint32_t unused) {
    (void)unused;
    return site_replace(site, through_volatile_slot(site->b, site_argument(site, 0)));
}

/* llvm.objc.sync.enter stands for objc_sync_enter. The markers for the optimiser have no function.
 */
bool call_objc_runtime(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    Text intrinsic = intrinsic_name(site->intrinsic);
    TypeId type = inst_call(m, site_inst(site))->function_type;
    Value pad;
    (void)unused;
    if (!text_starts_with(intrinsic, "objc.") || text_contains(intrinsic, ".arc.") ||
        intrinsic_exists((IntrinsicId){INTRINSIC_OBJC_RETAIN}, site->c->to) ||
        !find_funclet(site->c, site->b, &pad))
        return false;
    Buffer name = {0};
    for (size_t i = 0; i < intrinsic.size; i++)
        buffer_add_char(&name, (char)(intrinsic.bytes[i] == '.' ? '_' : intrinsic.bytes[i]));
    Value function = global_find(m, buffer_text(&name));
    if (!function.id)
        function = declare_function(m, string_intern_copy(m, buffer_text(&name)), type,
                                    site_inst(site)->loc);
    buffer_free(&name);
    if (!value_function(m, function) || value_function(m, function)->value_type.id != type.id)
        return false;
    call_set_callee(m, site->call, function);
    if (pad.id && !call_bundle(m, site_inst(site), "funclet"))
        call_add_bundle(m, site->call, string_intern(m, TEXT("funclet")), &pad, 1);
    return true;
}

/* Older releases have reductions only for the first barrier, on an i32. */
bool expand_barrier_reduction(const ConvertedCall *site, uint32_t older) {
    Module *m = site->m;
    if (!constant_is_zero(m, site_argument(site, 0)))
        return false;
    Value vote = emit_cast(site->b, OP_ZEXT, site_argument(site, 1), I32);
    Value result = emit_intrinsic(site, older, I32, &vote, 1);
    if (site->result.id == ID_I1)
        result = emit_compare(site->b, ICMP_NE, result, constant_zero(m, I32));
    return site_replace(site, result);
}
