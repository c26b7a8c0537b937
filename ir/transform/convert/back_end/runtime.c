/* What the code of two releases expects differently from the loader and the runtime library. */
#include "ir/transform/convert/target/target.h"

enum { ANDROID_WITH_NATIVE_TLS = 29 };

/* Whether the oldest back end emulates thread-local storage where the others do not, or the other
 * way round. A back end finds no version in `androideabi29`. */
static bool has_changed_tls(const Module *m) {
    Text environment = string_get(m, m->triple);
    uint64_t version;
    text_split(&environment, '-');
    text_split(&environment, '-');
    text_split(&environment, '-');
    return text_starts_with(environment, "ohos") ||
           (text_consume(&environment, "android") &&
            text_take_number(&environment, UINT32_MAX, &version) &&
            version >= ANDROID_WITH_NATIVE_TLS);
}

/* Refuses if the text may be from a release on the other side of the feature. */
static void refuse_difference(Converter *c, Feature feature, const char *difference, Loc loc) {
    ReleaseSet alike = alike_releases(c, feature_releases(feature));
    if (!text_may_be_from(c, ~alike))
        return;
    Diagnostic *error = refuse_with(
        c, range_token(loc), "LLVM %u %s, so this would not work with the code of other releases",
        c->to, difference);
    ask_for_release(c, error, alike);
}

/* An emulated variable has other symbols, which matters only if another module sees it. */
static void check_thread_local(Converter *c, const Global *variable) {
    if (!global_is_local(variable) && has_changed_tls(c->m))
        refuse_difference(c, FEATURE_TLS_MODEL_BY_SYSTEM,
                          "has another kind of thread-local storage for this system",
                          variable->loc);
}

/* The oldest back end uses x18, and compiles the function only if that is reserved. */
static void check_shadow_stack(Converter *c, const Global *function) {
    bool uses_gp = target_has(c, feature_releases(FEATURE_SHADOW_STACK_IN_GP));
    if (!uses_gp)
        refuse_difference(c, FEATURE_SHADOW_STACK_IN_GP,
                          "keeps the shadow call stack in x18 and not in gp", function->loc);
    else if (text_contains(function_string(c->m, function, "target-features"), "+reserve-x18"))
        refuse_difference(c, FEATURE_SHADOW_STACK_IN_GP,
                          "keeps the shadow call stack in gp and not in x18", function->loc);
}

/* An older back end stops, or makes the ifunc an alias of its resolver. */
static void check_ifunc(Converter *c, const Global *ifunc) {
    ObjectFormat format = c->m->target.format;
    Step step = format == OBJECT_MACHO ? STEP_MACHO_IFUNC : STEP_XCOFF_IFUNC;
    if ((format == OBJECT_MACHO || format == OBJECT_XCOFF) && step_is_needed(c, step))
        refuse(c, step, range_token(ifunc->loc));
}

void check_runtime_conventions(Converter *c) {
    const Module *m = c->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (global->kind == GLOBAL_IFUNC)
            check_ifunc(c, global);
        else if (global->tls_model)
            check_thread_local(c, global);
        else if (m->target.arch == ARCH_RISCV && global->blocks.count &&
                 attr_set_has(m, global_attrs(m, global), ATTR_SHADOWCALLSTACK))
            check_shadow_stack(c, global);
    }
}
