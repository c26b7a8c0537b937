/* Edits a module, prints it, and checks the result as its reader will. The steps of a conversion
 * deal with what they know; this is what keeps anything else from being written.
 *
 * The check is to read the print back. That takes about as long as all the rest, so a large module
 * is verified in memory instead, and is read back only if that finds a fault or leaves a doubt. */
#include "tools/convert.h"

#include "ir/print/print.h"
#include "ir/transform/lower_provenance.h"
#include "tools/load.h"
#include "verify/verify.h"

/* Below this size, reading the print takes no time that anyone would notice. */
enum { LARGE_SOURCE = 512 * 1024 };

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
    /* An intrinsic is refused at its calls, and its declaration is left. */
    for (uint32_t i = 1; refused_lines.entries.count && i < m->globals.count; i++)
        if (m->globals.items[i].flags & GLOBAL_RESERVED_NAME)
            *map_at(&refused_lines, line_index_position(&lines, m->globals.items[i].loc).line) =
                true;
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

static bool passes_verifier(const Module *m, const void *context) {
    const ConvertOptions *options = context;
    Diagnostics findings = {0};
    verify_module(m, &(RuleSet){0}, options->threads, &findings);
    bool passes = !diagnostics_count(&findings, SEVERITY_ERROR);
    diagnostics_free(&findings);
    return passes;
}

static ConversionResult edit(Module *m, const ConvertOptions *options, Diagnostics *findings) {
    if (options->release == RELEASE_ANY)
        return lower_provenance(m, findings) ? CONVERSION_UNCHECKED : CONVERSION_REFUSED;
    bool is_large = m->source->size >= LARGE_SOURCE || options->treats_as_large;
    Conversion conversion = {options->release, options->changes, is_large ? passes_verifier : NULL,
                             options};
    return convert_module(m, &conversion, findings);
}

bool convert_to_text(Module *m, const ConvertOptions *options, Source *text,
                     Diagnostics *findings) {
    unsigned release = options->release == RELEASE_ANY ? print_release_for(m) : options->release;
    ConversionResult result = edit(m, options, findings);
    /* After a refusal the print is still read, so that one run shows all that stands in the way. */
    if ((result == CONVERSION_REFUSED && module_has_provenance(m)) ||
        !print_is_within_limits(m, release, findings))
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
    bool is_sound = result == CONVERSION_VERIFIED || read_back(m, release, options, text, findings);
    if (is_sound && result != CONVERSION_REFUSED)
        return true;
    source_free(text);
    return false;
}
