/* The indexes over a module that some upgrades need. A module without old forms pays for none. */
#include "ir/transform/upgrade/upgrader.h"
#include "ir/uses.h"

void upgrader_free(Upgrader *u) {
    free(u->first_calls);
    free(u->next_call);
    free(u->use_counts);
    free(u->homes);
    map_free(&u->local_names);
    map_free(&u->declared);
    map_free(&u->numbered);
}

/* LLVM visits the newest call first. Calls above the declaration come last, and in the order of the
 * text, because LLVM moves them from a placeholder when it reads the declaration. */
static void index_calls(Upgrader *u) {
    const Module *m = u->m;
    u->known_globals = m->globals.count;
    u->first_calls = memory_zeroed(m->globals.count, sizeof *u->first_calls);
    u->next_call = memory_zeroed(m->insts.count, sizeof *u->next_call);
    uint32_t *last_above = memory_zeroed(m->globals.count, sizeof *last_above);
    for (uint32_t i = 1; i < m->insts.count; i++) {
        const Inst *inst = &m->insts.items[i];
        const Global *callee =
            opcode_is_call(inst->opcode) ? value_global(m, inst_operand(m, inst, 0)) : NULL;
        if (!callee)
            continue;
        uint32_t index = value_index(global_value(m, callee));
        bool is_above = inst->loc < callee->loc && !(callee->flags & GLOBAL_IMPLICIT);
        uint32_t *link = is_above && last_above[index] ? &u->next_call[last_above[index]]
                                                       : &u->first_calls[index];
        u->next_call[i] = *link;
        *link = i;
        last_above[index] = is_above ? i : 0;
    }
    free(last_above);
}

uint32_t first_call(Upgrader *u, Value function) {
    if (!u->first_calls)
        index_calls(u);
    return value_index(function) < u->known_globals ? u->first_calls[value_index(function)] : 0;
}

bool result_is_used(Upgrader *u, Value inst) {
    if (!u->use_counts)
        u->use_counts = count_uses_of_insts(u->m, (Span){0, u->m->insts.count});
    return u->use_counts[value_index(inst)];
}

static uint32_t *local_name_slot(Upgrader *u, uint32_t function, Name name) {
    return map_at(&u->local_names, pair_key(function, name.id));
}

static void take_local_name(Upgrader *u, uint32_t function, Name name) {
    if (name_text(u->m, name).size)
        *local_name_slot(u, function, name) = true;
}

static void index_local_names(Upgrader *u) {
    const Module *m = u->m;
    u->homes = memory_zeroed(m->insts.count, sizeof *u->homes);
    for (uint32_t home = 1; home < m->globals.count; home++) {
        const Global *function = &m->globals.items[home];
        FOR_SPAN (i, function->arguments)
            take_local_name(u, home, m->arguments.items[i].name);
        FOR_SPAN (i, function->blocks)
            take_local_name(u, home, m->blocks.items[i].name);
        FOR_SPAN (i, function->insts) {
            take_local_name(u, home, m->insts.items[i].name);
            u->homes[i] = home;
        }
    }
}

Name fresh_local_name(Upgrader *u, Value inst, Text base) {
    if (!base.size)
        return (Name){0};
    if (!u->homes)
        index_local_names(u);
    uint32_t home = u->homes[value_index(inst)];
    Buffer text = {0};
    buffer_add_text(&text, base);
    Name name = name_from_string(string_intern_copy(u->m, buffer_text(&text)));
    while (*local_name_slot(u, home, name)) {
        text.size = base.size;
        buffer_add_unsigned(&text, ++*local_name_slot(u, home, (Name){0}));
        name = name_from_string(string_intern_copy(u->m, buffer_text(&text)));
    }
    take_local_name(u, home, name);
    buffer_free(&text);
    return name;
}
