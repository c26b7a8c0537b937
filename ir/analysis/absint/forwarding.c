/* Gives one base to two loads of an unchanged pointer. Unoptimised code loads a pointer anew for
 * each use, so `free(p); *p = 0;` would otherwise involve two unrelated pointers.
 *
 * A slot remembers what was loaded from it. For other memory, the last few pointers that were
 * loaded or stored are remembered until something may write, or until paths join. */
#include "ir/analysis/absint/evaluate.h"

#include "ir/analysis/pointers.h"

static void remember_pointer(FunctionAnalysis *fa, AbstractValue address, AbstractValue pointer) {
    if (address.kind == AV_BASED && av_is_exact(address) && pointer.kind == AV_BASED)
        fa->recent_pointers[fa->recent_pointer_count++ % MOST_RECENT_POINTERS] =
            (RecentPointer){address, pointer};
}

static bool is_plain(const Inst *access) {
    return !access->ordering && !(access->flags & FLAG_VOLATILE);
}

static AbstractValue forward_pointer(FunctionAnalysis *fa, const Inst *load, AbstractValue loaded) {
    AbstractValue address = absint_operand(fa, load, 0);
    if (slots_is_private(&fa->slots, fa->memory, address)) {
        if (av_is_exact(address))
            fa->memory = slots_write(&fa->slots, fa->memory, address,
                                     type_access_size(fa->m, load->type), load->type, loaded);
        return loaded;
    }
    for (uint32_t i = 0; i < fa->recent_pointer_count && i < MOST_RECENT_POINTERS; i++)
        if (av_equal(fa->recent_pointers[i].address, address))
            return fa->recent_pointers[i].pointer;
    remember_pointer(fa, address, loaded);
    return loaded;
}

AbstractValue forward_load(FunctionAnalysis *fa, const Inst *load, AbstractValue loaded) {
    if (!is_plain(load)) {
        forget_pointers(fa);
        return loaded;
    }
    if (!type_is_plain_pointer(fa->m, load->type))
        return loaded;
    AbstractValue itself = av_based(inst_value(fa->m, load));
    bool is_known = loaded.kind != AV_UNKNOWN && !av_equal(loaded, itself);
    return is_known ? loaded : forward_pointer(fa, load, itself);
}

void forward_store(FunctionAnalysis *fa, const Inst *store) {
    AbstractValue address = absint_operand(fa, store, 1);
    if (is_plain(store) && slots_is_private(&fa->slots, fa->memory, address))
        return;
    forget_pointers(fa);
    if (is_plain(store) && type_is_plain_pointer(fa->m, operand_type(fa->m, store, 0)))
        remember_pointer(fa, address, absint_operand(fa, store, 0));
}
