/* The older forms of Objective-C's reference counting, which LLVM upgrades in bitcode only. */
#include "ir/builder.h"
#include "ir/intrinsics/intrinsic.h"
#include "ir/numbers/fold.h"
#include "ir/operation.h"
#include "ir/transform/upgrade/upgrade.h"
#include "ir/uses.h"

#define MARKER_KEY "clang.arc.retainAutoreleasedReturnValueMarker"

/* The marker is an instruction with a comment, which once began with '#'. */
static Value with_new_comment(Module *m, Value string) {
    Text text = md_text(m, string), code = text_before(text, "#");
    if (code.size == text.size)
        return string;
    Buffer changed = {0};
    buffer_add_text(&changed, text);
    changed.bytes[code.size] = ';';
    string = md_string(m, buffer_text(&changed));
    buffer_free(&changed);
    return string;
}

static void upgrade_marker_asm(Module *m) {
    for (uint32_t id = 1; id < m->constants.count; id++) {
        if (m->constants.items[id].kind != CONST_INLINE_ASM)
            continue;
        Value *code = &m->constant_operands.items[m->constants.items[id].operands.first];
        Text text = md_text(m, *code);
        if (text_starts_with(text, "mov\tfp") && text_contains(text, "# marker") &&
            text_contains(text, "objc_retainAutoreleaseReturnValue")) {
            *code = with_new_comment(m, *code);
            constant_rehash(m, id);
        }
    }
}

/* Named metadata becomes a module flag. Returns whether there was any. */
static bool upgrade_marker(Edit *edit) {
    Module *m = edit->m;
    NamedMetadata *list = named_metadata_find(m, TEXT(MARKER_KEY));
    Value code = list && list->nodes.count ? node_operand(m, value_node(m, list->nodes.items[0]), 0)
                                           : NO_VALUE;
    if (value_kind(code) != VALUE_STRING)
        return false;
    Loc loc = list->loc;
    edit_remove_named_metadata(edit, list);
    Value parts[MODULE_FLAG_SIZE] = {constant_integer(m, I32, BEHAVIOUR_ERROR),
                                     md_string(m, TEXT(MARKER_KEY)), with_new_comment(m, code)};
    Value flag = node_intern(m, MD_TUPLE, parts, MODULE_FLAG_SIZE, loc);
    NamedMetadata *flags =
        named_metadata_intern(m, string_intern(m, TEXT("llvm.module.flags")), loc);
    vector_push(&flags->nodes, flag);
    return true;
}

/* The functions of the runtime, after `objc_`, in the order in which LLVM declares their
 * intrinsics. */
static const char runtime_functions[] =
    "autorelease autoreleasePoolPop autoreleasePoolPush autoreleaseReturnValue copyWeak "
    "destroyWeak initWeak loadWeak loadWeakRetained moveWeak release retain retainAutorelease "
    "retainAutoreleaseReturnValue retainAutoreleasedReturnValue retainBlock storeStrong storeWeak "
    "unsafeClaimAutoreleasedReturnValue retainedObject unretainedObject unretainedPointer "
    "retain_autorelease sync_enter sync_exit arc_annotation_topdown_bbstart "
    "arc_annotation_topdown_bbend arc_annotation_bottomup_bbstart arc_annotation_bottomup_bbend";

/* None of these intrinsics is overloaded. */
static TypeId type_of_intrinsic(Module *m, IntrinsicId intrinsic) {
    Text params = intrinsic_signature(intrinsic, m->release);
    Text result = text_trim(text_split(&params, ':'));
    bool is_variadic = text_contains(params, "...");
    TypeId types[2];
    uint32_t count = 0;
    for (params = text_trim(params); !is_variadic && params.size && count < COUNT_OF(types);)
        types[count++] = signature_fixed_type(m, text_split(&params, ' '));
    return type_function(
        m, text_is(result, "void") ? TYPE_OF(TYPE_VOID) : signature_fixed_type(m, result), types,
        count, is_variadic);
}

/* If the module has the function, declares the intrinsic that takes its place. */
static void add_successor(Module *m, Map *successors, const char *prefix, Text rest) {
    Buffer name = {0};
    buffer_format(&name, "%s%.*s", prefix, (int)rest.size, rest.bytes);
    Value old = global_find(m, buffer_text(&name));
    name.size = 0;
    buffer_add(&name, "llvm.objc.");
    for (size_t i = 0; i < rest.size; i++)
        buffer_add_char(&name, (char)(rest.bytes[i] == '_' ? '.' : rest.bytes[i]));
    if (value_function(m, old)) {
        TypeId type = type_of_intrinsic(m, intrinsic_find(buffer_text(&name), m->release));
        Value found = global_find(m, buffer_text(&name));
        if (!found.id) {
            found = declare_function(m, string_intern_copy(m, buffer_text(&name)), type,
                                     value_global(m, old)->loc);
            global_to_edit(m, found)->flags |= GLOBAL_RESERVED_NAME;
        }
        if (value_function(m, found) && value_global(m, found)->value_type.id == type.id)
            *map_at(successors, old.id) = found.id;
    }
    buffer_free(&name);
}

static void note_use(Use use, void *used) {
    if (value_kind(*use.operand) == VALUE_GLOBAL)
        *map_at(used, use.operand->id) = true;
}

static bool is_castable(const Module *m, TypeId from, TypeId to) {
    return from.id == to.id || types_can_bitcast(m, from, to);
}

static bool can_call(const Module *m, const Inst *call, const Type *type) {
    uint32_t count = inst_call(m, call)->argument_count;
    bool can = is_castable(m, type->element, call->type) &&
               (type->flags & TYPE_VARARG || count == type->members.count);
    for (uint32_t i = 0; can && i < type->members.count; i++)
        can = is_castable(m, value_type(m, call_argument(m, call, i)), type_member(m, type, i));
    return can;
}

static Value cast_argument(const Builder *b, Value argument, TypeId type) {
    Constant cast = {.kind = CONST_EXPR, .opcode = OP_BITCAST, .type = type};
    return value_is_constant(argument) ? constant_expression(b->m, cast, &argument, 1)
                                       : emit_cast(b, OP_BITCAST, argument, type);
}

/* As in LLVM, the new call has no attributes, bundles or attachments. */
static void call_intrinsic(const Builder *b, void *successors) {
    Module *m = b->m;
    Inst old = *value_inst(m, b->before);
    Value successor = {old.opcode == OP_CALL ? map_get(successors, inst_operand(m, &old, 0).id)
                                             : 0};
    if (!successor.id ||
        inst_call(m, &old)->function_type.id != call_callee(m, &old)->value_type.id)
        return;
    Type type = *type_get(m, value_global(m, successor)->value_type);
    if (!can_call(m, &old, &type))
        return;
    ValueVector arguments = {0};
    for (uint32_t i = 0; i < inst_call(m, &old)->argument_count; i++) {
        Value argument = call_argument(m, &old, i);
        if (i < type.members.count)
            argument = cast_argument(b, argument, type_member(m, &type, i));
        vector_push(&arguments, argument);
    }
    Value call = emit_plain_call(b, successor, arguments.items, arguments.count);
    vector_free(&arguments);
    Value result = emit_cast(b, OP_BITCAST, call, old.type);
    replace_inst(b, result);
    inst_to_edit(m, result)->name = (Name){0};
    inst_to_edit(m, call)->name = old.name;
    inst_to_edit(m, call)->flags = old.flags & (FLAG_TAIL | FLAG_MUSTTAIL | FLAG_NOTAIL);
}

static void remove_unused(Edit *edit, const Map *successors) {
    Map used = {0};
    module_visit_uses(edit->m, USES_ANYWHERE, note_use, &used);
    for (uint32_t i = 0; i < successors->entries.count; i++)
        if (!map_get(&used, successors->entries.items[i].key))
            edit_remove_global(edit, (Value){(uint32_t)successors->entries.items[i].key});
    map_free(&used);
}

void upgrade_objective_c_of_bitcode(Module *m) {
    upgrade_marker_asm(m);
    Edit edit = {.m = m};
    bool is_old =
        release_has(m->release, FEATURE_BITCODE_UPGRADES_ARC_MARKER) && upgrade_marker(&edit);
    if (!is_old && !global_find(m, TEXT("clang.arc.use")).id)
        return;
    Map successors = {0};
    if (release_has(m->release, FEATURE_BITCODE_UPGRADES_ARC_CALLS)) {
        add_successor(m, &successors, "", TEXT("clang.arc.use"));
        for (Text rest = text_of(runtime_functions); is_old && rest.size;)
            add_successor(m, &successors, "objc_", text_split(&rest, ' '));
    }
    each_inst(&edit, call_intrinsic, &successors);
    edit_commit(&edit);
    remove_unused(&edit, &successors);
    edit_commit(&edit);
    map_free(&successors);
}
