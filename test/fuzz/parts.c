/* A valid module or fragment stays valid when a function is extracted from it, when its debug info
 * is stripped, and when it is printed as a fragment. What is left converts without a crash. */
#include "ir/print/print.h"
#include "ir/transform/extract.h"
#include "ir/transform/strip_debug.h"
#include "test/fuzz/input.h"
#include "tools/convert.h"

enum { EXTRACTS = 1, STRIPS = 2, IS_FRAGMENT = 4, CONVERTS = 8, WAY_COUNT = 16 };

static LoadOptions options_for(const Module *m, Stage stage) {
    LoadOptions options = input_options(m->release, stage, m->is_fragment);
    options.parse.release_origin =
        m->release_origin == RELEASE_NAMED ? RELEASE_NAMED : RELEASE_CHOSEN;
    return options;
}

static void extract_one(Module *m, size_t choice) {
    ValueVector all = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++)
        if (global_can_be_extracted(m, value_global(m, m->global_order.items[i])))
            vector_push(&all, m->global_order.items[i]);
    if (all.count)
        extract_functions(m, &(ValueVector){all.items + choice % all.count, 1, 1});
    vector_free(&all);
}

/* As in LLVM, stripping leaves the debug nodes that an unusual attachment or list leads to. Without
 * the list of units, a unit is invalid, and so is a subrange that only Fortran may have. */
static bool is_left_by_stripping(const Diagnostic *error) {
    return error->rule == RULE_DEBUG_INFO ||
           (error->rule == RULE_LLVM_VERSION && strstr(error->message, "a subrange without"));
}

static void check_print(const Module *m, Stage stage, bool is_stripped) {
    Buffer text = {0};
    FuzzInput again;
    print_module_to_buffer(m, &text);
    input_load_with(&again, buffer_text(&text), options_for(m, stage));
    for (uint32_t i = 0; i < again.diagnostics.list.count; i++) {
        const Diagnostic *found = &again.diagnostics.list.items[i];
        if (found->severity == SEVERITY_ERROR && !(is_stripped && is_left_by_stripping(found)))
            input_fail(found->message);
    }
    input_free(&again);
    buffer_free(&text);
}

/* Whether a node was not verified, because it leads to an unknown one. */
static bool has_unverified_node(const Module *m) {
    for (uint32_t i = 1; i < m->nodes.count; i++)
        if (m->nodes.items[i].flags & NODE_TAINTED && m->nodes.items[i].kind != MD_BROKEN)
            return true;
    return false;
}

/* The result is checked up to `stage`. */
static void cut(FuzzInput *input, unsigned way, size_t choice, Stage stage) {
    Module *m = input->module;
    Source text;
    if (way & EXTRACTS)
        extract_one(m, choice);
    if (way & STRIPS)
        strip_debug_info(m, m->release);
    ConvertOptions options = {.release = input_any_release(choice), .threads = 1};
    if (way & CONVERTS && convert_to_text(m, &options, &text, &input->diagnostics))
        source_free(&text);
    else if (!(way & CONVERTS) && print_is_within_limits(m, m->release, &input->diagnostics))
        check_print(m, stage, way & STRIPS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text bytes = {(const char *)data, size};
    unsigned way = size % WAY_COUNT;
    way |= way & (STRIPS | IS_FRAGMENT) ? 0 : EXTRACTS;
    LoadOptions options = input_options(input_release_for(bytes), STAGE_VERIFY, way & IS_FRAGMENT);
    FuzzInput input;
    bool is_loaded = input_load_with(&input, bytes, options);
    if (is_loaded && !input_may_change_program_space(input.module)) {
        /* If the unknown node is cut away, a fault that the other always had comes to light. */
        bool may_reveal = way & (EXTRACTS | STRIPS) && has_unverified_node(input.module);
        if (way & IS_FRAGMENT && way & CONVERTS) {
            fragment_dissolve_groups(input.module);
        } else if (way & IS_FRAGMENT) {
            options = options_for(input.module, STAGE_PARSE);
            options.parse.is_verbatim = true;
            input_free(&input);
            input_load_with(&input, bytes, options);
        }
        cut(&input, way, size / WAY_COUNT, may_reveal ? STAGE_PARSE : STAGE_VERIFY);
    }
    input_free(&input);
    return is_loaded ? INPUT_KEPT : INPUT_DISCARDED;
}
