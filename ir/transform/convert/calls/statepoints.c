/* A statepoint has three lists of values: for the transition, for deoptimisation, and the live
 * ones. The older releases have them after the wrapped arguments, the first two each after its
 * length. The newer ones have two zeros there, and a bundle for each list. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/intrinsics/statepoint.h"
#include "ir/transform/convert/converter.h"

enum { WRAPPED_COUNT = 3, FIRST_WRAPPED = 5 };
enum { LIVE_LIST = 2, LIST_COUNT };
enum { BASE_INDEX = 1, DERIVED_INDEX }; /* among the arguments of gc.relocate */

static const char *const tags[LIST_COUNT] = {"gc-transition", "deopt", "gc-live"};

static uint32_t number_at(const Module *m, Value call, uint32_t index) {
    return (uint32_t)constant_unsigned(m, call_argument(m, value_inst(m, call), index));
}

static void append_operands(const Module *m, Value call, Span operands, ValueVector *list) {
    FOR_SPAN (i, operands)
        vector_push(list, inst_operand(m, value_inst(m, call), i));
}

/* Returns the index that the first live value had. */
static uint32_t read_inline_lists(const Module *m, Value call, ValueVector *lists) {
    uint32_t at = FIRST_WRAPPED + number_at(m, call, WRAPPED_COUNT);
    for (unsigned list = 0; list < LIVE_LIST; list++) {
        uint32_t length = number_at(m, call, at++);
        append_operands(m, call, (Span){1 + at, length}, &lists[list]);
        at += length;
    }
    uint32_t count = inst_call(m, value_inst(m, call))->argument_count;
    append_operands(m, call, (Span){1 + at, count - at}, &lists[LIVE_LIST]);
    return at;
}

/* Returns the index of the first live value. */
static uint32_t write_inline_lists(Module *m, Value call, const ValueVector *lists) {
    VECTOR(CallArgument) added = {0};
    Loc loc = value_loc(m, call);
    for (unsigned list = 0; list < LIST_COUNT; list++) {
        if (list != LIVE_LIST)
            vector_push(&added,
                        (CallArgument){constant_integer(m, I32, lists[list].count), .loc = loc});
        for (uint32_t i = 0; i < lists[list].count; i++)
            vector_push(&added, (CallArgument){lists[list].items[i], .loc = loc});
    }
    uint32_t first = FIRST_WRAPPED + number_at(m, call, WRAPPED_COUNT);
    Span old = {first, inst_call(m, value_inst(m, call))->argument_count - first};
    call_replace_arguments(m, call, old, added.items, added.count);
    uint32_t first_live = first + added.count - lists[LIVE_LIST].count;
    vector_free(&added);
    return first_live;
}

/* Returns what is to be added to the indexes of its gc.relocates, modulo 2^32. A bundle means
 * nothing to a release that is too old for it. */
static uint32_t convert_statepoint(Converter *c, Value call) {
    Module *m = c->m;
    bool to_bundles = c->applies[STEP_STATEPOINT_LISTS], has_changed = false;
    ValueVector lists[LIST_COUNT] = {{0}}, none[LIST_COUNT] = {{0}};
    uint32_t old_first = read_inline_lists(m, call, lists), new_first = old_first;
    for (unsigned list = 0; list < LIST_COUNT; list++) {
        const Bundle *bundle = call_bundle(m, value_inst(m, call), tags[list]);
        has_changed |= to_bundles && lists[list].count;
        if (!bundle || (to_bundles && !lists[list].count))
            continue;
        if (release_has(m->release, FEATURE_STATEPOINT_BUNDLES)) {
            lists[list].count = 0;
            append_operands(m, call, bundle->operands, &lists[list]);
            old_first = list == LIVE_LIST ? 0 : old_first;
        }
        uint32_t index = (uint32_t)(bundle - m->bundles.items);
        call_remove_bundle(m, call, index - inst_call(m, value_inst(m, call))->bundles.first);
        has_changed = true;
    }
    if (has_changed) {
        new_first = write_inline_lists(m, call, to_bundles ? none : lists);
        note_change(c, to_bundles ? STEP_STATEPOINT_LISTS : STEP_STATEPOINT_BUNDLES,
                    value_loc(m, call));
    }
    if (to_bundles)
        new_first = lists[LIVE_LIST].count ? 0 : old_first;
    for (unsigned list = 0; list < LIST_COUNT; list++) {
        if (to_bundles && lists[list].count)
            call_add_bundle(m, call, string_intern(m, text_of(tags[list])), lists[list].items,
                            lists[list].count);
        vector_free(&lists[list]);
    }
    return new_first - old_first;
}

void convert_statepoints(Converter *c) {
    Module *m = c->m;
    bool is_needed = c->applies[STEP_STATEPOINT_LISTS]
                         ? release_has(m->release, FEATURE_STATEPOINT_LISTS)
                         : c->applies[STEP_STATEPOINT_BUNDLES] && m->release != c->to;
    Map shifts = {0};
    for (uint32_t i = 1; is_needed && i < m->insts.count; i++) {
        Value call = value_make(VALUE_INST, i);
        if (inst_intrinsic(m, value_inst(m, call)) == INTRINSIC_EXPERIMENTAL_GC_STATEPOINT)
            *map_at(&shifts, call.id) = convert_statepoint(c, call);
    }
    for (uint32_t i = 1; shifts.entries.count && i < m->insts.count; i++) {
        Value call = value_make(VALUE_INST, i);
        if (inst_intrinsic(m, value_inst(m, call)) != INTRINSIC_EXPERIMENTAL_GC_RELOCATE)
            continue;
        const Inst *statepoint = statepoint_of(m, call_argument(m, value_inst(m, call), 0));
        uint32_t shift = statepoint ? map_get(&shifts, inst_value(m, statepoint).id) : 0;
        for (uint32_t at = BASE_INDEX; shift && at <= DERIVED_INDEX; at++)
            set_operand(m, call, 1 + at, constant_integer(m, I32, number_at(m, call, at) + shift));
    }
    if (shifts.entries.count)
        commit(c);
    map_free(&shifts);
}
