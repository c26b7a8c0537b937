/* Writes the result of a parse as text, so that results can be compared. */
#include "test/parser/parse_modes.h"

#include "ir/print/print.h"
#include "tools/load.h"

static void describe_diagnostics(const Diagnostics *diagnostics, Buffer *out) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        buffer_format(out, "%u-%u %s: %s; %s; %u fixes\n", diagnostic->at.loc, diagnostic->at.end,
                      rule_name(diagnostic->rule), diagnostic->message,
                      diagnostic->help ? diagnostic->help : "", diagnostic->fixes.count);
        for (uint32_t k = 0; k < diagnostic->notes.count; k++)
            buffer_format(out, "%u: %s\n", diagnostic->notes.items[k].at.loc,
                          diagnostic->notes.items[k].message);
    }
}

/* What the printer does not show: the order of the records, and their places. */
static void describe_records(const Module *m, Buffer *out) {
    for (uint32_t i = 0; i < m->globals.count; i++)
        buffer_format(out, "@%u ", m->globals.items[i].loc);
    for (uint32_t i = 0; i < m->nodes.count; i++)
        buffer_format(out, "!%u ", m->nodes.items[i].loc);
    for (uint32_t i = 0; i < m->insts.count; i++)
        buffer_format(out, "%%%u ", m->insts.items[i].loc);
    for (uint32_t i = 0; i < m->operand_locs.count; i++)
        buffer_format(out, "%u ", m->operand_locs.items[i]);
}

const ParseModeInfo parse_modes[PARSE_MODE_COUNT] = {
    [PARSE_DEFAULT] = {"with the default settings", 1, {0}},
    [PARSE_GRAMMAR] = {"without the fast path", 1, {.disable_fast_path = true}},
    [PARSE_ENTITIES] = {"an entity at a time", 1, {.chunk_size = 1}},
    [PARSE_IN_TURNS] = {"by the main parser and workers in turn",
                        1,
                        {.chunk_size = 1, .gap_size = 1}},
    [PARSE_THREADS] = {"an entity at a time on three threads", 3, {.chunk_size = 1}},
    [PARSE_CHUNKS] = {"in chunks on two threads", 2, {.chunk_size = 200}},
};

Buffer parse_and_describe(ParseMode mode, const Source *source, unsigned release,
                          ParseTestHooks *hooks) {
    *hooks = parse_modes[mode].hooks;
    LoadOptions options = {.parse = {.threads = parse_modes[mode].threads, .test_hooks = hooks},
                           .stage = STAGE_VERIFY};
    options.parse.release = release;
    Diagnostics diagnostics = {0};
    Buffer out = {0};
    Module *m = load_module(source, &options, &diagnostics);
    describe_diagnostics(&diagnostics, &out);
    describe_records(m, &out);
    if (!diagnostics_count(&diagnostics, SEVERITY_ERROR))
        print_module_to_buffer(m, &out);
    module_free(m);
    diagnostics_free(&diagnostics);
    return out;
}
