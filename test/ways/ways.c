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

static Buffer describe(const Source *source, unsigned release, ParseOptions way) {
    LoadOptions options = {.parse = way, .stage = STAGE_VERIFY};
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

const char *ways_disagreement(const Source *source, unsigned release, bool with_threads) {
    static const struct {
        const char *name;
        ParseOptions options;
    } ways[] = {
        {"without the shortcuts", {.threads = 1, .without_shortcuts = true}},
        {"with phrases", {.threads = 1, .with_phrases = true}},
        {"an entity at a time", {.threads = 1, .stretch_size = 1}},
        {"an entity at a time on three threads", {.threads = 3, .stretch_size = 1}},
        {"in stretches on two threads", {.threads = 2, .stretch_size = 200}},
    };
    Buffer usual = describe(source, release, (ParseOptions){.threads = 1});
    const char *disagreeing = NULL;
    for (size_t i = 0; i < COUNT_OF(ways) && !disagreeing; i++) {
        if (ways[i].options.threads > 1 && !with_threads)
            continue;
        Buffer other = describe(source, release, ways[i].options);
        if (!text_equal(buffer_text(&usual), buffer_text(&other)))
            disagreeing = ways[i].name;
        buffer_free(&other);
    }
    buffer_free(&usual);
    return disagreeing;
}
