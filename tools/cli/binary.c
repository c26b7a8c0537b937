/* Turns bitcode into a module or into text, and names the binary formats that hold IR.
 *
 * A diagnostic needs a line and an excerpt. So bitcode that has one is printed, and the print is
 * then checked as any text is. */
#include "tools/cli/job.h"

#include "ir/print/print.h"
#include "tools/check/checker.h"
#include "verify/verify.h"

static void forget_source(Job *job) {
    const char *name = job->source.name;
    source_free(&job->source);
    job->source = source_from_text(name, TEXT(""));
    for (uint32_t i = 0; i < job->diagnostics.list.count; i++)
        diagnostic_detach(&job->diagnostics.list.items[i]);
}

#define FROM_SECTION(section)                                                                      \
    "if it was built with embedded bitcode, 'llvm-objcopy --dump-section " section                 \
    "=out.bc FILE' extracts that"

static const struct {
    Text magic;
    const char *format, *help;
} containers[] = {
#define MAGIC(bytes)                                                                               \
    { bytes, sizeof(bytes) - 1 }
#define MACH_O(bytes)                                                                              \
    { MAGIC(bytes), "a Mach-O file", FROM_SECTION("__LLVM,__bitcode") }
#define COFF(bytes)                                                                                \
    { MAGIC(bytes), "a COFF object", FROM_SECTION(".llvmbc") }
    {MAGIC("\x7F"
           "ELF"),
     "an ELF file", FROM_SECTION(".llvmbc") " (.llvm.lto in a fat LTO object)"},
    MACH_O("\xCF\xFA\xED\xFE"),
    MACH_O("\xCE\xFA\xED\xFE"),
    MACH_O("\xFE\xED\xFA\xCF"),
    MACH_O("\xFE\xED\xFA\xCE"),
    MACH_O("\xCA\xFE\xBA\xBE"),
    COFF("\x64\x86"),         /* x86-64 */
    COFF("\x4C\x01"),         /* x86 */
    COFF("\x64\xAA"),         /* AArch64 */
    COFF("\x41\xA6"),         /* Arm64EC */
    COFF("\xC4\x01"),         /* Thumb */
    COFF("\x00\x00\xFF\xFF"), /* a big object */
    {MAGIC("\0asm"), "a WebAssembly object", FROM_SECTION(".llvmbc")},
    {MAGIC("!<arch>\n"), "an archive",
     "'llvm-ar x FILE' extracts its members, which may be bitcode"},
    {MAGIC("!<thin>\n"), "a thin archive",
     "'llvm-ar t FILE' lists its members, which may be bitcode"},
    {MAGIC("\x1F\x8B"), "compressed with gzip",
     "'gzip -dc FILE' writes what it holds, which llvet can read from a pipe"},
    {MAGIC("\x28\xB5\x2F\xFD"), "compressed with zstd",
     "'zstd -dc FILE' writes what it holds, which llvet can read from a pipe"},
};

void job_refuse_container(Job *job) {
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        Text magic = containers[i].magic;
        if (!text_equal((Text){job->source.bytes, MIN(magic.size, job->source.size)}, magic))
            continue;
        diagnostic_help(diagnostics_add(&job->diagnostics, 0, RULE_ENCODING,
                                        "the file is %s, not LLVM IR", containers[i].format),
                        "%s", containers[i].help);
        forget_source(job);
        return;
    }
}

static bool append_piece(void *text, Text piece) {
    buffer_add_text(text, piece);
    return ((Buffer *)text)->size <= SOURCE_SIZE_LIMIT;
}

/* Returns false after a diagnostic. */
static bool print_to_source(Job *job, const Module *m, Source *text) {
    Buffer printed = {0};
    if (!print_is_within_limits(m, m->release, &job->diagnostics))
        return false;
    if (!print_module(m, m->release, job->threads, append_piece, &printed)) {
        diagnostics_add(&job->diagnostics, 0, RULE_LIMIT,
                        "as text, the module is larger than the limit of %u bytes",
                        SOURCE_SIZE_LIMIT);
        buffer_free(&printed);
        return false;
    }
    *text = source_from_buffer(job->source.name, printed);
    text->bitcode_release = m->release;
    return true;
}

static bool is_warning(void *context, const Diagnostic *diagnostic) {
    const Job *job = context;
    return diagnostic->severity == SEVERITY_WARNING ||
           (diagnostic->rule == RULE_DEBUG_INFO &&
            job->input->settings->has[OPTION_ALLOW_BROKEN_DEBUG_INFO]);
}

static bool is_hidden(void *context, const Diagnostic *diagnostic) {
    const Job *job = context;
    return is_warning(context, diagnostic) &&
           (job->shows_only_errors ||
            !settings_show_warning(job->input->settings, diagnostic->rule));
}

static bool has_errors(const Job *job, const Source *text) {
    LoadOptions options = {.parse.threads = job->threads, .stage = STAGE_VERIFY};
    Diagnostics found = {0};
    module_free(load_module(text, &options, &found));
    diagnostics_drop(&found, is_warning, (void *)job);
    bool has_any = found.list.count;
    diagnostics_free(&found);
    return has_any;
}

void job_decode(Job *job, Stage stage, bool may_stay) {
    if (!source_is_bitcode(&job->source))
        return;
    unsigned named = job->input->settings->release;
    Diagnostics found = {0};
    Module *m = bitcode_read(&job->source, job->threads, &job->bitcode, &found);
    bool is_read = !diagnostics_count(&found, SEVERITY_ERROR);
    if (is_read && stage == STAGE_VERIFY)
        verify_module(m, &(RuleSet){0}, job->threads, &found);
    diagnostics_drop(&found, is_hidden, job);
    if (may_stay && !found.list.count && (named == RELEASE_ANY || named == m->release)) {
        job->module = m;
        diagnostics_free(&found);
        return;
    }
    Source text = {0};
    bool is_printed = is_read && print_to_source(job, m, &text);
    module_free(m);
    /* An error that the print does not have is still reported, without a line. */
    diagnostics_drop(&found, is_warning, job);
    if (is_printed && (!found.list.count || has_errors(job, &text))) {
        source_free(&job->source);
        job->source = text;
        diagnostics_free(&found);
        return;
    }
    source_free(&text);
    diagnostics_merge(&job->diagnostics, &found);
    forget_source(job);
}
