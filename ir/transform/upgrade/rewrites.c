/* What the tables of old forms share: the search for a row, and the smallest changes to a call. */
#include "ir/transform/upgrade/rewrites.h"
#include "ir/intrinsics/removed.h"

/* A row does not take in a current intrinsic whose name only extends its own, as
 * llvm.vector.splice.left does llvm.vector.splice. */
static bool names_other_intrinsic(const Module *m, const UpgradeRow *row, Text name) {
    Text current = intrinsic_name(intrinsic_find(name, m->release));
    return current.size > strcspn(row->old_names, "*");
}

static bool has_old_type(const Module *m, const UpgradeRow *row, Text name, TypeId type) {
    unsigned release = m->release;
    if (!row->old_signatures)
        return !names_other_intrinsic(m, row, name);
    if (*row->old_signatures)
        return signatures_admit(m, row->old_signatures, type);
    /* The type is old if an earlier release has it for an intrinsic that is still there. */
    IntrinsicId current = intrinsic_find(name, m->release);
    return current.id && !intrinsic_fits_in(m, current, m->release, type) &&
           fitted_earlier_release(m, name, release, type);
}

const UpgradeRow *rewrite_search(const UpgradeRow *rows, size_t count, const Module *m, Text name,
                                 TypeId function_type) {
    const Type *type = type_get(m, function_type);
    Text rest = name;
    text_consume(&rest, "llvm.");
    /* A rewrite may add an argument. */
    if (type->members.count >= MOST_REWRITTEN_ARGUMENTS || !rest.size)
        return NULL;
    for (const UpgradeRow *row = rows; row < rows + count; row++)
        if (*row->old_names == *rest.bytes &&
            (row->old_signatures || !(type->flags & TYPE_VARARG)) &&
            (!row->arguments || row->arguments == type->members.count) &&
            releases_include(row->releases, m->release) && name_matches(rest, row->old_names) &&
            has_old_type(m, row, name, function_type))
            return row;
    return NULL;
}

void drop_argument(Rewritten *call, uint32_t index) {
    CallArgument *at = call->arguments + index;
    memmove(at, at + 1, (--call->count - index) * sizeof *at);
}

void insert_argument(Rewritten *call, uint32_t index, Value argument) {
    CallArgument *at = call->arguments + index;
    memmove(at + 1, at, (call->count++ - index) * sizeof *at);
    *at = (CallArgument){.value = argument, .loc = at->loc};
}

Value add_call(Rewritten *call, Text name, Value argument, TypeId result) {
    Module *m = call->u->m;
    uint32_t count = argument.id != 0;
    TypeId parameter = value_type(m, argument),
           type = type_function(m, result, &parameter, count, false);
    return emit_plain_call(&call->b, declaration_for(call->u, name, type, call->like), &argument,
                           count);
}

void forget_attribute_list(Rewritten *call) {
    for (uint32_t i = 0; i < call->count; i++)
        call->arguments[i].attrs = (AttrSetId){0};
    if (call->inst.id)
        call_to_edit(call->u->m, call->inst)->attrs = (AttrListId){0};
}

void forget_attributes(Rewritten *call) {
    forget_attribute_list(call);
    if (call->inst.id) {
        inst_to_edit(call->u->m, call->inst)->flags = 0;
        inst_to_edit(call->u->m, call->inst)->attachments = (Span){0, 0};
    }
}

void forget_name(Rewritten *call) {
    if (call->inst.id)
        inst_to_edit(call->u->m, call->inst)->name = (Name){0};
}
