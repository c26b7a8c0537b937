/* Runs the upgrades: those of a module's own release once it is built, and before a conversion
 * those of later releases, whose forms the steps of a conversion start from. */
#include "ir/transform/upgrade/rewrites.h"
#include "ir/transform/upgrade/upgrade.h"

/* The module's release is already the later one. */
static void upgrade_calls(Module *m, unsigned own, Diagnostics *diagnostics) {
    Upgrader u = {.m = m, .diagnostics = diagnostics, .edit = {.m = m}};
    for (uint32_t i = 0, written = m->global_order.count; i < written; i++) {
        const Global *function = value_function(m, m->global_order.items[i]);
        if (!function || !(function->flags & GLOBAL_RESERVED_NAME) || function->blocks.count)
            continue;
        const UpgradeRow *row =
            rewrite_find_for_conversion(m, name_text(m, function->name), function->value_type);
        if (row && !releases_include(row->releases, own))
            rewrite_function(&u, row, m->global_order.items[i]);
    }
    edit_commit(&u.edit);
    upgrader_free(&u);
}

void upgrade_as_bitcode(Module *m) {
    upgrade_layout_of_bitcode(m);
    upgrade_attributes_of_bitcode(m);
    upgrade_objective_c_of_bitcode(m);
    upgrade_imports_of_bitcode(m);
}

void upgrade_new_module(Module *m, unsigned threads, Diagnostics *diagnostics,
                        uint32_t most_suggestions) {
    m->target = triple_parse(string_get(m, m->triple), m->release);
    diagnostics->differing = ALL_RELEASES; /* each has its own intrinsics and upgrades */
    upgrade_intrinsics(m, diagnostics, most_suggestions);
    diagnostics->differing = 0;
    upgrade_module(m);
    module_finish(m, threads);
}

void upgrade_for_conversion(Module *m, unsigned release, Diagnostics *diagnostics) {
    unsigned own = m->release;
    if (own >= RELEASE_DEFAULT)
        return;
    forget_debug_calls(m);
    if (release > own) {
        m->release = release < RELEASE_DEFAULT ? release : RELEASE_DEFAULT;
        upgrade_calls(m, own, diagnostics);
        /* The steps for targets take these back as far as `release` needs. */
        m->release = RELEASE_DEFAULT;
        upgrade_target_settings(m);
        m->release = own;
    }
    module_finish(m, 1);
}
