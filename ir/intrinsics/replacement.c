/* Looks intrinsics up in replacement.def, and says what becomes of their arguments. */
#include "ir/intrinsics/replacement.h"
#include "ir/intrinsics/removed.h"

static const Replacement rows[] = {
#define REPLACED(releases, kind, old, new, index, value)                                           \
    {releases, REPLACEMENT_##kind, INTRINSIC_##old, new, index, value},
#include "ir/intrinsics/replacement.def"
#undef REPLACED
};

const Replacement *replacement_rows(size_t *count) {
    *count = COUNT_OF(rows);
    return rows;
}

const Replacement *replacement_of(IntrinsicId old, unsigned release) {
    for (const Replacement *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->old == old.id && releases_include(row->releases, release))
            return row;
    return NULL;
}

const Replacement *replacement_find(const Module *m, Text name, TypeId function_type,
                                    unsigned release) {
    if (intrinsic_fits_in(m, intrinsic_find(name, release), release, function_type))
        return NULL;
    for (unsigned earlier = release - 1; earlier >= oldest_upgraded_release(release); earlier--) {
        IntrinsicId old = intrinsic_find(name, earlier);
        if (intrinsic_fits_in(m, old, earlier, function_type))
            return replacement_of(old, release);
    }
    return NULL;
}

bool replacement_keeps(const Module *m, const Replacement *row, TypeId old_type,
                       uint32_t argument) {
    const Type *type = type_get(m, old_type);
    if (row->kind != REPLACEMENT_UNMASKED && row->kind != REPLACEMENT_INSTRUCTION)
        return true;
    uint32_t length = type->members.count - 1;
    if (type_member(m, type, length).id == ID_I1) /* LLVM 16 has a flag after the length */
        length--;
    bool is_mask = argument + 1 == length && row->old != INTRINSIC_VP_SELECT;
    return !is_mask && argument != length && type_member(m, type, argument).id != TYPE_METADATA;
}

Text intrinsic_parameter_type(IntrinsicId intrinsic, unsigned release, uint32_t parameter) {
    Text words = intrinsic_signature(intrinsic, release);
    text_split(&words, ':');
    words = text_trim(words);
    while (words.size && parameter--)
        text_split(&words, ' ');
    return words.size ? text_split(&words, ' ') : words;
}

Value replacement_constant(Module *m, const Replacement *row) {
    Text word = intrinsic_parameter_type((IntrinsicId){row->new}, row->releases.first, row->index);
    return constant_integer(m, signature_fixed_type(m, word), row->value);
}

bool replacement_instruction(const Module *m, const Replacement *row, const Inst *call,
                             Inst *inst) {
    enum { PREDICATE = 2 };
    *inst = (Inst){.opcode = (uint8_t)row->new,
                   .flags = call->flags &FLAG_FAST &opcode_table[row->new].flags,
                   .type = call->type,
                   .dbg = call->dbg};
    if (row->new != OP_ICMP && row->new != OP_FCMP)
        return true;
    const Word *predicate = word_find(row->new == OP_ICMP ? WORDS_ICMP : WORDS_FCMP,
                                      md_text(m, md_unwrap(m, call_argument(m, call, PREDICATE))));
    inst->detail = predicate ? (uint8_t)predicate->value : 0;
    return predicate;
}

uint32_t added_parameter_index(IntrinsicId intrinsic, uint32_t old_count, uint32_t nth) {
    enum { FIRST_IGNORED_SIZE = 4, IGNORED_SIZES = 2 };
    if (intrinsic.id == INTRINSIC_NVVM_CP_ASYNC_BULK_GLOBAL_TO_SHARED_CTA && nth < IGNORED_SIZES)
        return FIRST_IGNORED_SIZE + nth;
    return old_count + nth;
}
