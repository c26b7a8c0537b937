/* What the tables of old forms share: the search for a row, and the smallest changes to a call. */
#include "parser/upgrade/rewrites.h"
#include "ir/intrinsics/retired.h"

/* A row does not take in a current intrinsic whose name only extends its own, as
 * llvm.vector.splice.left does llvm.vector.splice. */
static bool names_other_intrinsic(const Module *m, const Rewrite *row, Text name) {
    Text current = intrinsic_name(intrinsic_find(name, intrinsic_upgrade_release(m)));
    return current.size > strcspn(row->old_names, "*");
}

static bool has_old_type(const Module *m, const Rewrite *row, Text name, TypeId type) {
    unsigned release = dialect_release(m->dialect);
    if (!row->old_signatures)
        return !names_other_intrinsic(m, row, name);
    if (*row->old_signatures)
        return signatures_admit(m, row->old_signatures, type);
    /* The type is old if an earlier release has it for an intrinsic that is still there. */
    IntrinsicId current = intrinsic_find(name, intrinsic_upgrade_release(m));
    return current.id && !intrinsic_fits_in(m, current, intrinsic_upgrade_release(m), type) &&
           fitted_earlier_release(m, name, release, type);
}

const Rewrite *rewrite_search(const Rewrite *rows, size_t count, const Module *m, Text name,
                              TypeId function_type) {
    const Type *type = type_get(m, function_type);
    Text rest = name;
    text_consume(&rest, "llvm.");
    /* A rewrite may add an argument. */
    if (type->members.count >= MOST_REWRITTEN_ARGUMENTS || type->flags & TYPE_VARARG || !rest.size)
        return NULL;
    for (const Rewrite *row = rows; row < rows + count; row++)
        if (*row->old_names == *rest.bytes &&
            (!row->arguments || row->arguments == type->members.count) &&
            releases_include(row->releases, dialect_release(m->dialect)) &&
            name_matches(rest, row->old_names) && has_old_type(m, row, name, function_type))
            return row;
    return NULL;
}

void drop_argument(Rewritten *call, uint32_t place) {
    call->count--;
    for (uint32_t i = place; i < call->count; i++) {
        call->arguments[i] = call->arguments[i + 1];
        call->attrs[i] = call->attrs[i + 1];
        call->locs[i] = call->locs[i + 1];
    }
}

void forget_attributes(Rewritten *call) {
    Module *m = call->u->m;
    memset(call->attrs, 0, sizeof call->attrs);
    if (call->inst.id) {
        Inst *inst = &m->insts.items[value_index(call->inst)];
        inst->flags = 0;
        inst->attachments = (Span){0, 0};
        m->calls.items[inst->call].attrs = (AttrListId){0};
    }
}

void forget_name(Rewritten *call) {
    if (call->inst.id)
        call->u->m->insts.items[value_index(call->inst)].name = (Name){0};
}
