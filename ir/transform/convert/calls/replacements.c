/* Intrinsics that a release has replaced by another or by an instruction, in both directions. */
#include "ir/intrinsics/replacement.h"
#include "ir/transform/convert/calls/rewrites.h"

bool replace_by_instruction(const ConvertedCall *site, const Replacement *row) {
    TypeId type = inst_call(site->m, site_inst(site))->function_type;
    Value operands[3];
    uint32_t count = 0;
    Inst inst;
    for (uint32_t i = 0; i < type_get(site->m, type)->members.count; i++)
        if (replacement_keeps(site->m, row, type, i))
            operands[count++] = site_argument(site, i);
    return replacement_instruction(site->m, row, site_inst(site), &inst) &&
           site_replace(site, emit(site->b, inst, operands, count));
}

bool apply_replacement(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    const Replacement *row = replacement_of(site->intrinsic, site->c->to);
    Call call = *inst_call(m, site_inst(site));
    (void)unused;
    if (!row)
        return false;
    if (row->kind == REPLACEMENT_INSTRUCTION)
        return replace_by_instruction(site, row);
    for (uint32_t i = call.argument_count; i--;)
        if (!replacement_keeps(m, row, call.function_type, i))
            call_remove_argument(site->m, site->call, i);
    if (row->kind == REPLACEMENT_SELECTED)
        call_insert_argument(site->m, site->call, row->index, replacement_constant(m, row));
    /* The flag of llvm.vp.abs could be a variable. Without the flag, less is poison. */
    if (row->new == INTRINSIC_ABS && !constant_is_integer(m, site_argument(site, 1)))
        set_operand(m, site->call, 2, constant_zero(m, I1));
    return rename_call(site, row->new);
}

/* Leaves the call as it was if the row is not for its arguments or its type. */
static bool undo_row(const ConvertedCall *site, const Replacement *row) {
    if (row->kind != REPLACEMENT_SELECTED)
        return rename_call(site, row->old);
    Value constant = replacement_constant(site->m, row);
    if (row->index >= inst_call(site->m, site_inst(site))->argument_count ||
        site_argument(site, row->index).id != constant.id)
        return false;
    call_remove_argument(site->m, site->call, row->index);
    if (rename_call(site, row->old))
        return true;
    call_insert_argument(site->m, site->call, row->index, constant);
    return false;
}

static Text target_of(uint32_t intrinsic) {
    Text name = intrinsic_name((IntrinsicId){intrinsic});
    return text_split(&name, '.');
}

/* A target-independent intrinsic never becomes one of a target. */
bool undo_replacement(const ConvertedCall *site, uint32_t unused) {
    size_t count;
    const Replacement *rows = replacement_rows(&count);
    (void)unused;
    for (const Replacement *row = rows; row < rows + count; row++)
        if (row->kind != REPLACEMENT_INSTRUCTION &&
            row->new == site->intrinsic.id &&text_equal(target_of(row->old), target_of(row->new)) &&
            undo_row(site, row))
            return true;
    return false;
}
