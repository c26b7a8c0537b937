/* Calls that stay, with the name or the arguments that the release expects. */
#include "ir/intrinsics/replacement.h"
#include "ir/transform/convert/calls/rewrites.h"

/* Calls the release's declaration for this result and the arguments that the call now has. */
static bool redirect(const ConvertedCall *site, IntrinsicId intrinsic, TypeId result) {
    Module *m = site->m;
    Inst inst = *site_inst(site);
    Type old = *type_get(m, inst_call(m, &inst)->function_type);
    bool is_variadic = old.flags & TYPE_VARARG;
    TypeVector params = {0};
    while (params.count < (is_variadic ? old.members.count : inst_call(m, &inst)->argument_count)) {
        TypeId param = value_type(m, site_argument(site, params.count));
        vector_push(&params, param);
    }
    TypeId type = type_function(m, result, params.items, params.count, is_variadic);
    vector_free(&params);
    Value function = declare_intrinsic(site->c, intrinsic, type, call_callee(m, &inst)->loc);
    if (function.id)
        call_set_callee(m, site->call, function);
    return function.id;
}

static bool keep_intrinsic(const ConvertedCall *site) {
    return redirect(site, site->intrinsic, site->result);
}

bool rename_call(const ConvertedCall *site, uint32_t older) {
    return redirect(site, (IntrinsicId){older}, site->result);
}

/* Returns -1 if the size of the object is not fixed. */
static int64_t size_of_object(Module *m, Value pointer) {
    const Inst *alloca = value_is_inst(m, pointer, OP_ALLOCA) ? value_inst(m, pointer) : NULL;
    if (!alloca || !constant_is_integer(m, inst_operand(m, alloca, 0)) ||
        !type_measure(m, alloca->element_type) ||
        type_has_trait(m, alloca->element_type, TRAIT_HOLDS_SCALABLE))
        return -1;
    return (int64_t)(type_alloc_size(m, alloca->element_type) *
                     constant_unsigned(m, inst_operand(m, alloca, 0)));
}

bool add_lifetime_size(const ConvertedCall *site, uint32_t unused) {
    (void)unused;
    call_insert_argument(
        site->m, site->call, 0,
        constant_integer(site->m, I64, size_of_object(site->m, site_argument(site, 0))));
    return keep_intrinsic(site);
}

bool add_alignment(const ConvertedCall *site, uint32_t pointer) {
    Module *m = site->m;
    Call *call = &m->calls.items[site_inst(site)->call];
    AttrSetId set = attr_list_param(m, call->attrs, pointer);
    const Attr *align = attr_set_find(m, set, ATTR_ALIGN);
    uint64_t bytes = align ? MIN(align->number, MOST_MASKED_ALIGNMENT) : 1;
    if (align)
        call->attrs =
            attr_list_with_param(m, call->attrs, pointer, attr_set_remove(m, set, *align));
    call_insert_argument(site->m, site->call, pointer + 1,
                         constant_integer(m, I32, (int64_t)bytes));
    return keep_intrinsic(site);
}

/* The result said whether the coroutine has been resumed, which llvm.coro.is_in_ramp now denies. */
static bool drop_coro_result(const ConvertedCall *site) {
    Module *m = site->m;
    Value call = site->call;
    Value in_ramp = emit_intrinsic(site, INTRINSIC_CORO_IS_IN_RAMP, I1, NULL, 0);
    Value resumed = emit_binary(site->b, OP_XOR, in_ramp, constant_integer(m, I1, 1));
    inst_to_edit(m, resumed)->name = value_name(m, call);
    inst_to_edit(m, call)->name = (Name){0};
    edit_replace_uses(site->b->edit, call, resumed);
    return redirect(site, site->intrinsic, TYPE_OF(TYPE_VOID));
}

bool reshape_coro_end(const ConvertedCall *site, uint32_t unused) {
    enum { TOKEN_INDEX = 2 };
    Module *m = site->m;
    Text wanted = intrinsic_signature(site->intrinsic, site->c->to);
    bool has_token = site->intrinsic.id == INTRINSIC_CORO_END &&
                     inst_call(m, site_inst(site))->argument_count > TOKEN_INDEX;
    (void)unused;
    if (!has_token && text_contains(wanted, "token"))
        call_insert_argument(site->m, site->call, TOKEN_INDEX,
                             constant_zero(m, TYPE_OF(TYPE_TOKEN)));
    if (has_token && !text_contains(wanted, "token")) {
        if (!constant_is_zero(m, site_argument(site, TOKEN_INDEX)))
            return false;
        call_remove_argument(site->m, site->call, TOKEN_INDEX);
    }
    if (!text_starts_with(wanted, "void"))
        return redirect(site, site->intrinsic, I1);
    return site->result.id == ID_I1 ? drop_coro_result(site) : keep_intrinsic(site);
}

bool move_vp_flag(const ConvertedCall *site, uint32_t unused) {
    enum { SECOND = 1, LAST = 3 };
    bool is_second = value_type(site->m, site_argument(site, SECOND)).id == ID_I1;
    Value flag = site_argument(site, is_second ? SECOND : LAST);
    (void)unused;
    if (!intrinsic_exists(site->intrinsic, site->c->to))
        return false;
    call_remove_argument(site->m, site->call, is_second ? SECOND : LAST);
    call_insert_argument(site->m, site->call, is_second ? LAST : SECOND, flag);
    return keep_intrinsic(site);
}

/* Later releases only widened the arguments. Any can be extended, and a constant can be narrowed.
 */
bool resize_xray_event(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    (void)unused;
    for (uint32_t i = 0; i < inst_call(m, site_inst(site))->argument_count; i++) {
        Value argument = site_argument(site, i);
        TypeId type = value_type(m, argument), narrow = i ? I32 : I16;
        if (!type_is_integer(m, type))
            continue;
        if (type.id != ID_I64)
            argument = emit_cast(site->b, OP_ZEXT, argument, I64);
        else if (constant_is_integer(m, argument) &&
                 !(constant_unsigned(m, argument) >> type_get(m, narrow)->count))
            argument = constant_integer(m, narrow, constant_signed(m, argument));
        set_operand(m, site->call, i + 1, argument);
    }
    return keep_intrinsic(site);
}

/* The older intrinsic counts from the right with a negative offset, and so has no -0; nor does it
 * go a whole vector to the left. */
bool merge_splice(const ConvertedCall *site, uint32_t is_right) {
    enum { OFFSET_INDEX = 2 };
    Module *m = site->m;
    Value offset = site_argument(site, OFFSET_INDEX);
    if (!constant_is_integer(m, offset) || constant_signed(m, offset) < 0 ||
        site->c->to < intrinsic_releases((IntrinsicId){INTRINSIC_EXPERIMENTAL_VECTOR_SPLICE}).first)
        return false;
    int64_t lanes = constant_signed(m, offset);
    const Type *vector = type_get(m, site->result);
    bool is_whole = !(vector->flags & TYPE_SCALABLE) && (uint64_t)lanes == vector->count;
    if (is_right ? !lanes : is_whole)
        return site_replace(site, site_argument(site, 1));
    const Attr *range =
        attr_set_find(m, global_attrs(m, value_global(m, site->b->function)), ATTR_VSCALE_RANGE);
    uint64_t least = vector->count * (range && vector->flags & TYPE_SCALABLE ? range->pair[0] : 1);
    if ((uint64_t)lanes >= least + is_right)
        return false;
    set_operand(m, site->call, OFFSET_INDEX + 1,
                constant_integer(m, I32, is_right ? -lanes : lanes));
    return rename_call(site, INTRINSIC_VECTOR_SPLICE) ||
           rename_call(site, INTRINSIC_EXPERIMENTAL_VECTOR_SPLICE);
}

/* NVVM's intrinsics gain options as arguments, for which zero means what the older form did. */
bool fit_added_arguments(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    unsigned to = site->c->to;
    uint32_t count = inst_call(m, site_inst(site))->argument_count, wanted = 0;
    (void)unused;
    while (intrinsic_parameter_type(site->intrinsic, to, wanted).size)
        wanted++;
    if (!text_starts_with(intrinsic_name(site->intrinsic), "nvvm.") || !wanted || wanted == count)
        return false;
    for (uint32_t i = count; i < wanted; i++) {
        uint32_t index = added_parameter_index(site->intrinsic, count, i - count);
        Text word = intrinsic_parameter_type(site->intrinsic, to, index);
        call_insert_argument(site->m, site->call, index,
                             constant_zero(m, signature_fixed_type(m, word)));
    }
    for (uint32_t i = count; i-- > wanted;) {
        uint32_t index = added_parameter_index(site->intrinsic, wanted, i - wanted);
        if (!constant_is_zero(m, site_argument(site, index)))
            return false;
        call_remove_argument(site->m, site->call, index);
    }
    return keep_intrinsic(site);
}

/* The vector that a word of a signature describes, or none. */
static TypeId vector_of_word(Module *m, Text word) {
    uint64_t lanes, bits;
    if (text_is(word, "x86mmx"))
        return TYPE_OF(TYPE_X86_MMX);
    if (!text_consume(&word, "v") || !text_take_number(&word, UINT16_MAX, &lanes))
        return NO_TYPE;
    if (text_is(word, "bf16"))
        return type_vector(m, TYPE_OF(TYPE_BFLOAT), (uint32_t)lanes, false);
    bool is_integer = text_consume(&word, "i") && text_to_number(word, UINT16_MAX, &bits);
    return is_integer ? type_vector(m, type_integer(m, (uint32_t)bits), (uint32_t)lanes, false)
                      : NO_TYPE;
}

static TypeId same_bits_as_word(Module *m, Text word, TypeId type) {
    TypeId wanted = vector_of_word(m, word);
    return wanted.id && type_primitive_bits(m, wanted) == type_primitive_bits(m, type) ? wanted
                                                                                       : type;
}

/* These name instructions, which work on a register's bits whatever the lanes are said to be. */
bool recast_lanes(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    Inst inst = *site_inst(site);
    Call call = *inst_call(m, &inst);
    Text words = intrinsic_signature(site->intrinsic, site->c->to);
    (void)unused;
    if (!text_starts_with(intrinsic_name(site->intrinsic), "x86.") || !words.size ||
        call.bundles.count)
        return false;
    TypeId result = same_bits_as_word(m, text_trim(text_split(&words, ':')), site->result);
    TypeVector params = {0};
    for (words = text_trim(words); words.size && params.count < call.argument_count;) {
        TypeId param = same_bits_as_word(m, text_split(&words, ' '),
                                         value_type(m, site_argument(site, params.count)));
        vector_push(&params, param);
    }
    TypeId type = type_function(m, result, params.items, params.count, false);
    Value function = params.count == call.argument_count
                         ? declare_intrinsic(site->c, site->intrinsic, type, inst.loc)
                         : NO_VALUE;
    ValueVector arguments = {0};
    for (uint32_t i = 0; function.id && i < params.count; i++) {
        Value argument = emit_cast(site->b, OP_BITCAST, site_argument(site, i), params.items[i]);
        vector_push(&arguments, argument);
    }
    if (function.id)
        site_replace(site, emit_cast(site->b, OP_BITCAST,
                                     emit_call(site->b, function, arguments.items, arguments.count),
                                     site->result));
    vector_free(&params);
    vector_free(&arguments);
    return function.id;
}
