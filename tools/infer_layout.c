/* The verdict is that of llvm-as, which infers no layout. A layout bears on both the parser and the
 * verifier, so a text that needs one is read again with it. A compiler's output never does. */
#include "tools/infer_layout.h"

#include "ir/target/target.h"

static Buffer inferred_layout(const Module *m, LayoutInference inference) {
    unsigned release = m->release;
    if (m->layout_string.id || inference == LAYOUT_AS_WRITTEN ||
        (inference == LAYOUT_AS_OPT && !release_has(release, FEATURE_OPT_INFERS_LAYOUT)))
        return (Buffer){0};
    /* A text may have been read by a release that does not know its architecture, since llvm-as
     * accepts any. Only a newer release can compile it then. */
    Triple target = m->target;
    bool may_be_newer = inference == LAYOUT_AS_LLC && m->release_origin != RELEASE_NAMED;
    while (may_be_newer && target.arch == ARCH_UNKNOWN && release < RELEASE_NEWEST)
        target = triple_parse(string_get(m, m->triple), ++release);
    return target_data_layout(&target, release);
}

static const Diagnostic *next_error(const Diagnostics *diagnostics, uint32_t *index) {
    while (*index < diagnostics->list.count) {
        const Diagnostic *diagnostic = &diagnostics->list.items[(*index)++];
        if (diagnostic->severity == SEVERITY_ERROR)
            return diagnostic;
    }
    return NULL;
}

static bool have_same_errors(const Diagnostics *a, const Diagnostics *b) {
    for (uint32_t in_a = 0, in_b = 0;;) {
        const Diagnostic *left = next_error(a, &in_a), *right = next_error(b, &in_b);
        if (!left || !right)
            return !left && !right;
        if (left->rule != right->rule || left->at.loc != right->at.loc)
            return false;
    }
}

Module *load_inferring_layout(const Source *source, const LoadOptions *options,
                              LayoutInference inference, Diagnostics *diagnostics) {
    Diagnostics plain = {0}, inferred = {0};
    Module *m = load_module(source, options, &plain);
    Buffer layout = inferred_layout(m, inference);
    bool is_used = false;
    if (layout.size) {
        LoadOptions again = *options;
        again.parse.default_layout = buffer_text(&layout);
        Module *laid_out = load_module(source, &again, &inferred);
        is_used = laid_out->release == m->release && have_same_errors(&plain, &inferred);
        module_free(is_used ? m : laid_out);
        m = is_used ? laid_out : m;
    }
    diagnostics_merge(diagnostics, is_used ? &inferred : &plain);
    diagnostics_free(is_used ? &plain : &inferred);
    buffer_free(&layout);
    return m;
}
