/* Each way's result is written out as text, and the texts are compared. */
#include "test/ways/ways.h"

#include "ir/print/print.h"
#include "tools/load.h"

static void describe_findings(const Diagnostics *findings, Buffer *out) {
    for (uint32_t i = 0; i < findings->list.count; i++) {
        const Diagnostic *finding = &findings->list.items[i];
        buffer_format(out, "%u-%u %s: %s; %s; %u fixes\n", finding->at.loc, finding->at.end,
                      rule_name(finding->rule), finding->message,
                      finding->help ? finding->help : "", finding->fixes.count);
        for (uint32_t k = 0; k < finding->notes.count; k++)
            buffer_format(out, "%u: %s\n", finding->notes.items[k].at.loc,
                          finding->notes.items[k].message);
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

const WayInfo ways[WAY_COUNT] = {
    [WAY_USUAL] = {"in the usual way", {.threads = 1}},
    [WAY_GRAMMAR] = {"without the shortcuts", {.threads = 1, .without_shortcuts = true}},
    [WAY_PHRASES] = {"with phrases", {.threads = 1, .with_phrases = true}},
    [WAY_ENTITIES] = {"an entity at a time", {.threads = 1, .stretch_size = 1}},
    [WAY_THREADS] = {"an entity at a time on three threads", {.threads = 3, .stretch_size = 1}},
    [WAY_STRETCHES] = {"in stretches with phrases on two threads",
                       {.threads = 2, .with_phrases = true, .stretch_size = 200}},
};

Buffer way_read(Way way, const Source *source, unsigned release) {
    LoadOptions options = {.parse = ways[way].options, .stage = STAGE_VERIFY};
    options.parse.dialect.release = (uint8_t)release;
    Diagnostics findings = {0};
    Buffer out = {0};
    Module *m = load_module(source, &options, &findings);
    describe_findings(&findings, &out);
    describe_records(m, &out);
    if (!diagnostics_count(&findings, SEVERITY_ERROR))
        print_module_to_buffer(m, &out);
    module_free(m);
    diagnostics_free(&findings);
    return out;
}
