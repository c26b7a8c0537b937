/* Follows the text of a test through the pipes and temporary files of its commands. The lists below
 * are all that is modelled: a test that uses anything else is skipped. */
#include "tools/lit/readings.h"

#include "ir/support/name_table.h"
#include "tools/cli/paths.h"
#include "tools/lit/sed.h"

/* Tools that parse and verify their operands or standard input, and fail if that is wrong. */
#define IR_READERS "opt llc %llc_dwarf llvm-as llvm-reduce verify-uselistorder"
/* Tools that verify only what they keep of their input, or nothing. */
#define PARTIAL_READERS "llvm-link llvm-extract llvm-split lli"
/* Commands that read no IR as text, and change neither the shell's state nor the text of a file,
 * except where they are told to write. */
#define BYSTANDERS                                                                                 \
    "FileCheck count diff cmp grep sort wc echo printf rm ls touch mkdir test true false "         \
    "llvm-dis llvm-bcanalyzer llvm-modextract llvm-cat llvm-lto llvm-lto2 %gold llvm-profdata "    \
    "llvm-mc llvm-ar llvm-nm llvm-objcopy llvm-objdump llvm-readobj llvm-readelf llvm-size "       \
    "llvm-dwarfdump llvm-pdbutil llvm-symbolizer obj2yaml yaml2obj spirv-val %ptxas-verify"
/* Options of those tools. With the first, wrong IR may pass. The second change how it is read, or
 * make the tool end before it reads anything. */
#define LAX_OPTIONS "disable-verify no-verify allow-incomplete-ir"
#define UNMODELLED_OPTIONS                                                                         \
    "x run-pass opaque-pointers non-global-value-max-name-size h help help-hidden help-list "      \
    "version print-passes print-delta-passes"

#define UNMODELLED_COMMAND "a RUN line has a command or an option that llvet does not model"
#define UNMODELLED_EDIT "its RUN lines change it in a way that llvet does not model"

/* All the text that commands read and write may be this much larger than the test. */
enum { MOST_GROWTH = 32, SPARE_BYTES = 16 * 1024 * 1024 };

/* What a file or a pipe holds. */
typedef struct {
    Variant *variant;   /* or NULL, if it does not come from the test or is lost */
    bool is_lost;       /* it comes from the test, in a way that is not followed */
    bool is_other_part; /* it is a part whose name does not end in .ll */
} Content;

typedef struct {
    LitTest test;
    const Script *script;
    unsigned release;
    Content whole;
    NameTable files; /* the Content of each */
    char *folder;
    Map reading_by_digest, reading_by_address; /* of a variant: a place in the readings, from 1 */
    size_t bytes_left;
} Tracer;

/* One command, past any `not` and `env`. */
typedef struct {
    const ShellCommand *shell;
    Text tool;
    uint64_t release; /* as in opt-22, or 0 */
    char **arguments;
    uint32_t count;
    Content input;
    bool has_input; /* from a pipe or a redirection */
    bool may_fail;
} ToolInvocation;

static const Content lost = {.is_lost = true};

static Content skip_test(Tracer *tracer, const char *why) {
    if (!tracer->test.why_skipped)
        tracer->test.why_skipped = why;
    return lost;
}

/* Returns false once the budget is used up. */
static bool spend(Tracer *tracer, size_t bytes) {
    tracer->bytes_left -= MIN(bytes, tracer->bytes_left);
    return tracer->bytes_left;
}

static Content keep_variant(Tracer *tracer, Variant variant) {
    if (!spend(tracer, variant.source.size)) {
        variant_free(&variant);
        return lost;
    }
    Variant *kept = memory_allocate(1, sizeof variant);
    *kept = variant;
    vector_push(&tracer->test.variants, kept);
    return (Content){.variant = kept};
}

/* One spelling for each file. A form such as %/t differs only on Windows. `..` is modelled only on
 * the way from the test's directory to other files. */
static char *full_name(Tracer *tracer, const char *word) {
    Buffer name = {0};
    Text rest = text_of(word);
    if (text_consume(&rest, "%/"))
        buffer_add_char(&name, '%');
    else if (*word != '%' && *word != '/')
        buffer_add(&name, tracer->folder ? tracer->folder : "");
    for (bool is_first = !name.size || *word == '%'; rest.bytes; is_first = false) {
        Text step = text_split(&rest, '/');
        if (text_is(step, "..") && !text_starts_with(buffer_text(&name), "%S") &&
            !text_starts_with(buffer_text(&name), "%p"))
            skip_test(tracer, "a RUN line has a path that llvet does not model");
        if (step.size && !text_is(step, "."))
            buffer_format(&name, "%s%.*s", is_first ? "" : "/", (int)step.size, step.bytes);
    }
    return buffer_string(&name);
}

static bool names_the_test(const Tracer *tracer, Text name) {
    if (text_consume(&name, "%S/") || text_consume(&name, "%p/"))
        return text_is(name, path_last_name(tracer->whole.variant->source.name));
    return text_is(name, "%s");
}

static Content content_of(Tracer *tracer, const char *word) {
    char *name = full_name(tracer, word);
    const Content *stored = *name_table_at(&tracer->files, name);
    Content content = stored ? *stored : (Content){0};
    if (names_the_test(tracer, text_of(name)))
        content = tracer->whole;
    free(name);
    return content;
}

static void store(Tracer *tracer, const char *word, Content content) {
    char *name = full_name(tracer, word);
    if (names_the_test(tracer, text_of(name)))
        skip_test(tracer, UNMODELLED_EDIT);
    void **stored = name_table_at(&tracer->files, name);
    *stored = memory_resize(*stored, 1, sizeof content);
    *(Content *)*stored = content;
    free(name);
}

static bool is_option(const char *word) {
    return word[0] == '-' && word[1];
}

static Content operand_content(Tracer *tracer, const ToolInvocation *call, const char *word) {
    return strcmp(word, "-") == 0 ? call->input : content_of(tracer, word);
}

static bool is_foreign(Content content) {
    return !content.variant && !content.is_lost;
}

static Content concatenate(Tracer *tracer, Content first, Content second) {
    if (is_foreign(first) && is_foreign(second))
        return first;
    if (!first.variant || !second.variant || !tracer->bytes_left ||
        !text_ends_with(source_whole(&first.variant->source), "\n"))
        return lost;
    VariantBuilder builder = {0};
    const Variant *variants[] = {first.variant, second.variant};
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        for (uint32_t line = 1; line <= variant_line_count(variants[i]); line++)
            variant_add_line(&builder, variant_line(variants[i], line),
                             variant_origin(variants[i], line));
    return keep_variant(tracer, variant_finish(&builder, first.variant->source.name));
}

static Content follow_cat(Tracer *tracer, const ToolInvocation *call) {
    Content all = call->input;
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_option(call->arguments[i]))
            return skip_test(tracer, UNMODELLED_COMMAND);
        Content next = operand_content(tracer, call, call->arguments[i]);
        all = i ? concatenate(tracer, all, next) : next;
    }
    return all;
}

/* The target may be a directory, and then what it held under the same name is lost. */
static void follow_copy(Tracer *tracer, char *const *operands) {
    Buffer inside = {0};
    buffer_format(&inside, "%s/%s", operands[1], path_last_name(operands[0]));
    store(tracer, operands[1], content_of(tracer, operands[0]));
    store(tracer, buffer_string(&inside), lost);
    buffer_free(&inside);
}

/* The value of a substitution is not known, so a script that holds one is not modelled. */
static Content run_sed(Tracer *tracer, SedCall sed, Content input) {
    if (!input.variant)
        return input;
    tracer->test.is_edited = true;
    for (size_t i = 0; i + 1 < sed.script.size; i++)
        if (sed.script.bytes[i] == '%' && !strchr("0123456789 ", sed.script.bytes[i + 1]))
            return lost;
    if (!spend(tracer, input.variant->source.size))
        return lost;
    VariantBuilder builder = {0};
    sed.most_bytes = tracer->bytes_left;
    bool is_modelled = sed_apply(sed, input.variant, &builder);
    Content output = keep_variant(tracer, variant_finish(&builder, input.variant->source.name));
    output.is_other_part = input.is_other_part;
    return is_modelled ? output : lost;
}

static Content follow_sed(Tracer *tracer, const ToolInvocation *call) {
    SedCall sed = {0};
    Buffer script = {0};
    const char *file = NULL;
    for (uint32_t i = 0; i < call->count; i++) {
        const char *word = call->arguments[i];
        if (text_is_among(text_of(word), "-E -r"))
            sed.is_extended = true;
        else if (strcmp(word, "-e") == 0 && i + 1 < call->count)
            buffer_format(&script, "%s\n", call->arguments[++i]);
        else if (is_option(word) || file)
            skip_test(tracer, UNMODELLED_COMMAND);
        else if (script.size)
            file = word;
        else
            buffer_format(&script, "%s\n", word);
    }
    sed.script = buffer_text(&script);
    Content output = run_sed(tracer, sed, operand_content(tracer, call, file ? file : "-"));
    buffer_free(&script);
    return output;
}

/* A part starts after a line such as `;--- NAME` or `//--- NAME`. Returns the name, or nothing. */
static Text part_name(Text line) {
    if (!text_consume(&line, "//") && line.size)
        line = text_drop(line, 1);
    return text_consume(&line, "--- ") ? text_trim(line) : TEXT("");
}

static void add_part(Tracer *tracer, const char *folder, Text name, Variant variant) {
    Content part = keep_variant(tracer, variant);
    part.is_other_part = !text_ends_with(name, ".ll");
    Buffer path = {0};
    buffer_format(&path, "%s/%.*s", folder, (int)name.size, name.bytes);
    store(tracer, buffer_string(&path), part);
    buffer_free(&path);
}

static void follow_split(Tracer *tracer, const ToolInvocation *call) {
    const char *file = NULL, *folder = NULL;
    for (uint32_t i = 0; i < call->count; i++)
        if (!is_option(call->arguments[i]))
            *(file ? &folder : &file) = call->arguments[i];
        else if (!text_is_among(text_of(call->arguments[i]), "--leading-lines --no-leading-lines"))
            skip_test(tracer, UNMODELLED_COMMAND);
    const Variant *variant = folder ? operand_content(tracer, call, file).variant : NULL;
    if (!variant || !spend(tracer, variant->source.size)) {
        skip_test(tracer, UNMODELLED_EDIT);
        return;
    }
    Text name = {0};
    uint32_t count = variant_line_count(variant);
    for (uint32_t first = 1, line = 1; line <= count + 1; line++) {
        Text next = line <= count ? part_name(variant_line(variant, line)) : TEXT("");
        if (!next.size && line <= count)
            continue;
        if (name.size)
            add_part(tracer, folder, name, variant_of_lines(variant, first, line));
        name = next;
        first = line + 1;
    }
}

static bool is_same_reading(const Variant *a, const Variant *b) {
    return a == b || (!variant_is_slice(a) == !variant_is_slice(b) && a->start == b->start &&
                      text_equal(source_whole(&a->source), source_whole(&b->source)));
}

/* NULL if no reading has this text yet. The next one that is added is then known to have it. */
static Reading *find_reading(Tracer *tracer, const Variant *variant) {
    Reading *readings = tracer->test.readings.items;
    uint32_t *own = map_at(&tracer->reading_by_address, (uintptr_t)variant);
    if (!*own) {
        uint64_t digest = variant_is_slice(variant)
                              ? (uint64_t)variant->start + UINT32_MAX + 1
                              : hash_bytes(variant->source.bytes, variant->source.size, 0);
        uint32_t *place = map_at(&tracer->reading_by_digest, digest);
        if (!*place || !is_same_reading(readings[*place - 1].variant, variant))
            *place = tracer->test.readings.count + 1;
        *own = *place;
    }
    return *own <= tracer->test.readings.count ? &readings[*own - 1] : NULL;
}

/* A tool that must succeed shows that the text is right, whatever else is done with it. */
static void add_reading(Tracer *tracer, Reading reading) {
    Reading *known = find_reading(tracer, reading.variant);
    reading.may_fail |= tracer->script->is_expected_to_fail;
    if (!known) {
        vector_push(&tracer->test.readings, reading);
    } else if (known->may_fail) {
        *known = reading;
    } else if (!reading.may_fail) {
        known->strips_debug_info &= reading.strips_debug_info;
        known->replaces_layout &= reading.replaces_layout;
    }
}

/* LLVM's tools take an option with one dash or two. Returns the place of the first with one of
 * these names, or the count, and what follows its `=`, if anything. */
static uint32_t find_option(const ToolInvocation *call, const char *names, Text *value) {
    for (uint32_t i = 0; i < call->count; i++) {
        *value = text_of(call->arguments[i]);
        if ((text_consume(value, "--") || text_consume(value, "-")) &&
            text_is_among(text_split(value, '='), names))
            return i;
    }
    *value = (Text){0};
    return call->count;
}

static bool has_switch(const ToolInvocation *call, const char *names) {
    Text value;
    return find_option(call, names, &value) < call->count &&
           !(value.bytes && text_is_among(value, "0 false"));
}

/* Its `bytes` are NULL if the option is not given. */
static Text option_value(const ToolInvocation *call, const char *name) {
    Text value;
    uint32_t next = find_option(call, name, &value) + 1;
    return value.bytes || next >= call->count ? value : text_of(call->arguments[next]);
}

/* Whether the line is `target datalayout = "..."`, with at most a comment after it. */
static bool is_layout_line(Text line) {
    Text rest = text_trim(line);
    if (!text_consume(&rest, "target datalayout = \""))
        return false;
    text_split(&rest, '"');
    return rest.bytes && (!text_trim(rest).size || text_starts_with(text_trim(rest), ";"));
}

/* -data-layout overrides the text's own line. */
static Content with_data_layout(Tracer *tracer, const ToolInvocation *call, Content content) {
    Text layout = option_value(call, "data-layout");
    if (!layout.size)
        return content;
    if (!spend(tracer, content.variant->source.size) || text_contains(layout, "%"))
        return lost;
    tracer->test.is_edited = true;
    Buffer text = {0};
    VariantBuilder builder = {0};
    buffer_format(&text, "target datalayout = \"%s\"", layout.bytes);
    variant_add_line(&builder, buffer_text(&text), call->shell->line);
    buffer_free(&text);
    for (uint32_t number = 1; number <= variant_line_count(content.variant); number++) {
        Text line = variant_line(content.variant, number), rest = line;
        if (is_layout_line(line))
            continue;
        if (text_contains(text_split(&rest, ';'), "datalayout"))
            skip_test(tracer, UNMODELLED_EDIT);
        variant_add_line(&builder, line, variant_origin(content.variant, number));
    }
    return keep_variant(tracer, variant_finish(&builder, content.variant->source.name));
}

static void note_read(Tracer *tracer, const ToolInvocation *call, Content content) {
    if (content.variant)
        content = with_data_layout(tracer, call, content);
    if (content.is_lost)
        skip_test(tracer, UNMODELLED_EDIT);
    if (!content.variant)
        return;
    if (call->release && call->release != tracer->release)
        skip_test(tracer, "a RUN line names another release of LLVM; pass that one to --llvm");
    Text triple = option_value(call, "mtriple"), architecture = option_value(call, "march");
    bool keeps_debug_info =
        has_switch(call, "disable-upgrade-debug-info disable-auto-upgrade-debug-info");
    add_reading(tracer,
                (Reading){content.variant, call->may_fail || has_switch(call, LAX_OPTIONS),
                          !keeps_debug_info, text_is_among(call->tool, "opt llc %llc_dwarf"),
                          text_is_among(call->tool, "llc %llc_dwarf"),
                          triple.size ? triple : architecture});
}

/* `help` also ends the tool as the value of an option, as in -mcpu=help. */
static bool is_unmodelled_word(Text word) {
    return text_starts_with(word, "@") || text_ends_with(word, ".mir") ||
           text_ends_with(word, "help") || text_contains(word, "help,");
}

static bool may_name_module(Text word) {
    return text_contains(word, "%") || text_ends_with(word, ".ll") || text_ends_with(word, ".bc");
}

/* The tool reads its one operand, or else its standard input. A word after an option without `=`
 * may be that option's value. It is taken for the input only if it is the test or a .ll file, and
 * the tool has no other. */
static void follow_reader(Tracer *tracer, const ToolInvocation *call) {
    Text value;
    if (find_option(call, UNMODELLED_OPTIONS, &value) < call->count)
        skip_test(tracer, UNMODELLED_COMMAND);
    Content input = call->input, doubtful = {0};
    uint32_t operands = 0, doubts = 0;
    bool may_name_other = false;
    for (uint32_t i = 0; i < call->count; i++) {
        const char *word = call->arguments[i], *before = i ? call->arguments[i - 1] : "";
        if (is_unmodelled_word(text_of(word)))
            skip_test(tracer, UNMODELLED_COMMAND);
        if (is_option(word) || text_is_among(text_of(before), "-o --test-arg"))
            continue;
        if (!is_option(before) || strchr(before, '=') ||
            text_is_among(text_of(before), "-S -disable-output")) {
            input = operand_content(tracer, call, word);
            operands++;
        } else if (is_foreign(content_of(tracer, word))) {
            may_name_other |= may_name_module(text_of(word));
        } else {
            doubtful = content_of(tracer, word);
            doubts++;
        }
    }
    if (doubts == 1 && !operands && !call->has_input && !doubtful.is_other_part)
        note_read(tracer, call, doubtful);
    else if (doubts || operands > 1 || (may_name_other && !operands && !is_foreign(input)))
        skip_test(tracer, UNMODELLED_COMMAND);
    else
        note_read(tracer, call, input);
}

/* What it writes may be IR that is made from the test, as with grep. */
static Content follow_bystander(Tracer *tracer, const ToolInvocation *call) {
    bool is_given = !is_foreign(call->input);
    for (uint32_t i = 0; i < call->count; i++)
        is_given |= !is_foreign(content_of(tracer, call->arguments[i]));
    return is_given ? lost : (Content){0};
}

static void change_folder(Tracer *tracer, const char *word) {
    enum { LONGEST_PATH = 4096 }; /* it is part of every later name */
    if (strlen(word) > LONGEST_PATH) {
        skip_test(tracer, UNMODELLED_COMMAND);
        return;
    }
    char *folder = full_name(tracer, word);
    free(tracer->folder);
    tracer->folder = folder;
}

/* Returns what the command writes to its standard output. */
static Content follow_call(Tracer *tracer, const ToolInvocation *call) {
    if (text_is(call->tool, "cat"))
        return follow_cat(tracer, call);
    if (text_is(call->tool, "sed"))
        return follow_sed(tracer, call);
    Content output = {0};
    if (text_is(call->tool, "split-file"))
        follow_split(tracer, call);
    else if (text_is(call->tool, "cp") && call->count == 2)
        follow_copy(tracer, call->arguments);
    else if (text_is(call->tool, "cd") && call->count == 1 && **call->arguments == '%')
        change_folder(tracer, *call->arguments);
    else if (text_is_among(call->tool, IR_READERS))
        follow_reader(tracer, call);
    else if (text_is_among(call->tool, BYSTANDERS " " PARTIAL_READERS))
        output = follow_bystander(tracer, call);
    else
        skip_test(tracer, UNMODELLED_COMMAND);
    if (output.is_lost && text_is_among(call->tool, PARTIAL_READERS))
        skip_test(tracer, "a RUN line gives it to a tool that does not verify all of it");
    Text file = option_value(call, "o");
    if (file.size && !text_is(call->tool, "grep"))
        store(tracer, file.bytes, output);
    return output;
}

/* Splits a name such as opt-22. The release is 0 if there is none. */
static Text tool_name(const char *word, uint64_t *release) {
    Text name = text_of(word);
    const char *dash = strrchr(name.bytes, '-');
    if (dash && text_to_number(text_of(dash + 1), UINT32_MAX, release))
        name.size = (size_t)(dash - name.bytes);
    else
        *release = 0;
    return name;
}

/* The prefixes are `not`, `not --crash`, and `env` with assignments. */
static ToolInvocation call_of(const ShellCommand *shell) {
    ToolInvocation call = {shell, .arguments = shell->words.items, .count = shell->words.count};
    bool is_after_env = false;
    for (bool is_prefix = true; is_prefix && call.count; call.count--) {
        const char *word = *call.arguments++;
        call.tool = tool_name(word, &call.release);
        call.may_fail |= text_is(call.tool, "not");
        is_after_env |= text_is(call.tool, "env");
        is_prefix = text_is_among(call.tool, "not env") ||
                    (call.may_fail && text_is(call.tool, "--crash")) ||
                    (is_after_env && !is_option(word) && strchr(word, '='));
    }
    return call;
}

static void follow_script(Tracer *tracer) {
    Content piped = {0};
    for (uint32_t i = 0; i < tracer->script->commands.count && !tracer->test.why_skipped; i++) {
        const ShellCommand *shell = &tracer->script->commands.items[i];
        ToolInvocation call = call_of(shell);
        call.input = shell->input ? content_of(tracer, shell->input) : piped;
        call.has_input = shell->input || (i && shell[-1].is_piped);
        Content output = follow_call(tracer, &call);
        if (shell->output && shell->appends)
            output = concatenate(tracer, content_of(tracer, shell->output), output);
        if (shell->output)
            store(tracer, shell->output, output);
        if (shell->errors)
            store(tracer, shell->errors, (Content){0});
        piped = shell->is_piped && !shell->output ? output : (Content){0};
    }
}

static int by_start(const void *left, const void *right) {
    const Variant *a = ((const Reading *)left)->variant, *b = ((const Reading *)right)->variant;
    return COMPARE(a->start, b->start);
}

/* lit keeps the files that tests read in folders of this name. Some are wrong on purpose. */
static bool is_auxiliary(Text path) {
    return text_starts_with(path, "Inputs/") || text_contains(path, "/Inputs/");
}

LitTest lit_read(const Source *source, unsigned release) {
    Script script = script_read(source);
    if (!script.has_run_lines) {
        script_free(&script);
        bool is_skipped = is_auxiliary(text_of(source->name));
        return (LitTest){.why_skipped = is_skipped ? "it is an input of other tests" : NULL};
    }
    size_t allowed = (size_t)source->size * MOST_GROWTH + SPARE_BYTES;
    Tracer tracer = {.script = &script,
                     .release = release == RELEASE_ANY ? RELEASE_DEFAULT : release,
                     .bytes_left = (size_t)source->size + 1};
    tracer.whole = keep_variant(&tracer, variant_of_test(source));
    tracer.test.whole = tracer.whole.variant;
    tracer.bytes_left = allowed < INT32_MAX ? allowed : INT32_MAX;
    tracer.test.why_skipped = script.why_skipped;
    follow_script(&tracer);

    LitTest test = tracer.test;
    if (test.why_skipped)
        vector_free(&test.readings);
    else if (test.readings.count)
        vector_sort(&test.readings, by_start);
    else
        test.why_skipped = "no RUN line reads it as IR";
    name_table_free(&tracer.files, free);
    free(tracer.folder);
    map_free(&tracer.reading_by_digest);
    map_free(&tracer.reading_by_address);
    test.script = script;
    return test;
}

void lit_free(LitTest *test) {
    for (uint32_t i = 0; i < test->variants.count; i++) {
        variant_free(test->variants.items[i]);
        free(test->variants.items[i]);
    }
    script_free(&test->script);
    vector_free(&test->variants);
    vector_free(&test->readings);
}
