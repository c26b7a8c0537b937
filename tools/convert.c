/* Edits a module, prints it, and reads the print as its reader will. The steps of a conversion deal
 * with what they know; this is what keeps anything else from being written. */
#include "tools/convert.h"

#include "ir/print/print.h"
#include "ir/transform/lower_provenance.h"
#include "tools/load.h"

static bool append_piece(void *context, Text piece) {
    Buffer *text = context;
    buffer_add_text(text, piece);
    return text->size <= SOURCE_SIZE_LIMIT;
}

static LoadOptions reader_of(const Module *m, const ConvertOptions *options) {
    LoadOptions reader = {
        .parse = {.dialect = {.release = (uint8_t)options->release}, .threads = options->threads},
        .stage = STAGE_VERIFY};
    if (options->release == RELEASE_ANY) {
        reader.parse.dialect.release = (uint8_t)dialect_release(m->dialect);
        reader.parse.dialect.also_default = dialect_release(m->dialect) < RELEASE_DEFAULT;
    } else {
        reader.opted.has[RULE_INTRINSIC_NOT_IN_RELEASE] = true;
    }
    return reader;
}

static bool is_fault(const Diagnostic *finding, const ConvertOptions *options) {
    bool is_excused = options->release == RELEASE_ANY && options->allows_broken_debug_info &&
                      finding->rule == RULE_DEBUG_INFO;
    return finding->rule == RULE_INTRINSIC_NOT_IN_RELEASE ||
           (finding->severity == SEVERITY_ERROR && !is_excused);
}

/* Where the source has what the print has at `offset`. */
static Loc origin_of(const Origins *origins, size_t offset) {
    uint32_t low = 0, high = origins->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (origins->items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? origins->items[low - 1].loc : 0;
}

/* Reports the faults of the print, but none on a line that a step has refused: it is the same. */
static void report_faults(const Module *m, unsigned release, const ConvertOptions *options,
                          const Diagnostics *reading, Diagnostics *findings) {
    Origins origins = print_origins(m, release);
    LineIndex lines = line_index_build(m->source);
    Map refused_lines = {0};
    for (uint32_t i = 0; i < findings->list.count; i++)
        if (findings->list.items[i].severity == SEVERITY_ERROR)
            *map_at(&refused_lines,
                    line_index_position(&lines, findings->list.items[i].at.loc).line) = true;
    for (uint32_t i = 0; i < reading->list.count; i++) {
        const Diagnostic *fault = &reading->list.items[i];
        Loc loc = origin_of(&origins, fault->at.loc);
        if (is_fault(fault, options) &&
            !map_get(&refused_lines, line_index_position(&lines, loc).line))
            diagnostics_add(findings, loc, RULE_LLVM_VERSION, "LLVM %u would refuse this: %s",
                            release, fault->message);
    }
    map_free(&refused_lines);
    vector_free(&lines);
    vector_free(&origins);
}

static bool read_back(const Module *m, unsigned release, const ConvertOptions *options,
                      const Source *text, Diagnostics *findings) {
    LoadOptions reader = reader_of(m, options);
    Diagnostics reading = {0};
    module_free(load_module(text, &reader, &reading));
    bool is_sound = true;
    for (uint32_t i = 0; i < reading.list.count; i++)
        is_sound &= !is_fault(&reading.list.items[i], options);
    if (!is_sound)
        report_faults(m, release, options, &reading, findings);
    diagnostics_free(&reading);
    return is_sound;
}

bool convert_to_text(Module *m, const ConvertOptions *options, Source *text,
                     Diagnostics *findings) {
    bool converts = options->release != RELEASE_ANY;
    unsigned release = converts ? options->release : print_release_for(m);
    bool is_edited = converts ? convert_module(m, release, options->changes, findings)
                              : lower_provenance(m, findings);
    /* After a refusal the print is still read, so that one run shows all that stands in the way. */
    if ((!is_edited && module_has_provenance(m)) || !print_is_within_limits(m, release, findings))
        return false;
    Buffer printed = {0};
    buffer_reserve(&printed, (size_t)m->source->size + m->source->size / 2);
    if (!print_module(m, release, options->threads, append_piece, &printed)) {
        diagnostics_add(findings, 0, RULE_LIMIT,
                        "the result is larger than the limit of %u bytes, and so cannot be checked",
                        SOURCE_SIZE_LIMIT);
        buffer_free(&printed);
        return false;
    }
    *text = source_from_buffer(m->source->name, printed);
    if (read_back(m, release, options, text, findings) && is_edited)
        return true;
    source_free(text);
    return false;
}
