/* Judges the name and the type that an intrinsic was written with, by the table of each release. */
#include "parser/upgrade/verdict.h"
#include "ir/intrinsics/retired.h"
#include "parser/upgrade/rewriter.h"
#include "parser/upgrade/upgrade.h"

/* A retired name may extend that of a current intrinsic. One that is a current name is retired only
 * with its old type. */
static bool is_retired(const Module *m, const Written *written) {
    const Retired *row = retired_find(written->name, dialect_release(m->dialect));
    bool is_current_name =
        written->intrinsic.id &&
        written->name.size == strlen("llvm.") + intrinsic_name(written->intrinsic).size;
    return row && (!is_current_name || retired_admits(m, row, written->name, written->type));
}

Written written_intrinsic(const Module *m, Text name, TypeId type) {
    Written written = {.name = name,
                       .type = type,
                       .intrinsic = choose_intrinsic(m, name, type),
                       .rewrite = rewrite_find(m, name, type)};
    if (written.rewrite)
        return written;
    bool suits = type_suits(m, written.intrinsic, type);
    written.is_retired = !suits && is_retired(m, &written);
    written.is_foreign = suits && !intrinsic_is_provenance(written.intrinsic.id) &&
                         !intrinsic_find(name, dialect_release(m->dialect)).id;
    return written;
}

/* Whether the release has the name, but not with this type. */
static bool release_refuses(const Module *m, Text name, TypeId type, unsigned release) {
    IntrinsicId own = intrinsic_find(name, release);
    return own.id && !intrinsic_fits_in(m, own, release, type);
}

/* An old form that is the release's own is not upgraded there, but matched. */
static bool is_own_form_misdeclared(const Module *m, const Written *written, unsigned release) {
    IntrinsicId own = intrinsic_find(written->name, release);
    if (!own.id || written->rewrite->old_signatures || release == intrinsic_upgrade_release(m))
        return false;
    SignatureMatch match = intrinsic_match_in(m, own, release, written->type, NULL);
    return match.fault != SIGNATURE_FITS && match.fault != SIGNATURE_COUNT;
}

/* The release that the form must be held against besides the one that it is upgraded for. */
static unsigned stricter_release(const Module *m) {
    return dialect_is_open(m->dialect) ? RELEASE_DEFAULT : dialect_release(m->dialect);
}

bool form_is_in_doubt(const Module *m, const Written *written) {
    unsigned release = stricter_release(m);
    if (release == intrinsic_upgrade_release(m))
        return false;
    if (written->rewrite)
        return !dialect_is_open(m->dialect) && is_own_form_misdeclared(m, written, release);
    return type_suits(m, written->intrinsic, written->type) &&
           release_refuses(m, written->name, written->type, release);
}

void report_form(Upgrader *u, const Written *written, Loc loc) {
    const Module *m = u->m;
    const char *name = diagnostics_fragment(u->diagnostics, written->name);
    if (written->rewrite) {
        diagnostics_add(u->diagnostics, loc, RULE_INTRINSIC, "LLVM %u has another signature for %s",
                        dialect_release(m->dialect), name);
        return;
    }
    Releases releases = SINCE((uint8_t)intrinsic_upgrade_release(m));
    while (intrinsic_fits_in(m, written->intrinsic, releases.first - 1U, written->type))
        releases.first--;
    Buffer what = {0};
    buffer_format(&what, "this signature of %s", name);
    dialect_report(m->dialect, releases, u->diagnostics, loc, buffer_string(&what), NULL);
    buffer_free(&what);
}

static bool function_needs_release(const Module *m, const Global *function, unsigned release) {
    Text name = name_text(m, function->name);
    IntrinsicId intrinsic = intrinsic_find(name, release);
    if (function->flags & GLOBAL_IMPLICIT)
        return intrinsic.id && !intrinsic_find(name, RELEASE_DEFAULT).id;
    return function->kind == GLOBAL_FUNCTION &&
           release_refuses(m, name, function->value_type, RELEASE_DEFAULT) &&
           intrinsic_fits_in(m, intrinsic, release, function->value_type);
}

bool intrinsics_need_release(const Module *m, unsigned release) {
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].flags & GLOBAL_RESERVED_NAME &&
            function_needs_release(m, &m->globals.items[i], release))
            return true;
    return false;
}
