/* Follows the text of a test through the pipes and temporary files of its commands. */
#include "tools/lit/readings.h"

#include "ir/support/hash.h"
#include "tools/cli/paths.h"
#include "tools/lit/script.h"
#include "tools/lit/sed.h"

#include <search.h>

/* Commands that take the test as plain text, and whose output is nothing that we need. */
#define BYSTANDERS                                                                                 \
    "FileCheck %FileCheck filecheck OutputCheck count diff cmp rm ls touch mkdir chmod test true " \
    "false wc export llvm-mc yaml2obj llvm-profdata llvm-dis llvm-bcanalyzer"
/* Commands whose output may be IR that is made from the test, in a way that is not followed. */
#define REWRITERS                                                                                  \
    "grep egrep awk tr head tail cut sort uniq tee m4 cpp perl python python3 %python bash sh ln " \
    "xargs"
/* Tools that surely read IR, whatever the name of the file. Any other is taken to read a .ll file.
 */
#define IR_READERS "opt llc lli llvm-as llvm-link llvm-extract verify-uselistorder"

/* All variants together may be this much larger than the test. */
enum { MOST_GROWTH = 256, SPARE_BYTES = 16 * 1024 * 1024 };

/* What a file or a pipe holds. */
typedef struct {
    Variant *variant;   /* or NULL, if it does not come from the test or is lost */
    bool is_lost;       /* it comes from the test, in a way that is not followed */
    bool is_other_part; /* it is a part whose name does not end in .ll */
} Content;

typedef struct {
    char *name;
    Content content;
} File;

typedef struct {
    LitTest test;
    const Script *script;
    Content whole;
    void *files; /* for tsearch */
    char *folder;
    VECTOR(Variant *) parts; /* those named *.ll */
    Map mentioned;           /* variants that a command names */
    Map reading_by_digest;   /* a place in the readings, from 1 */
    size_t bytes_left;
    bool has_lost_reading;
} Tracer;

/* One command, past any `not` and `env`. */
typedef struct {
    const ShellCommand *shell;
    Text tool;
    char **arguments;
    uint32_t count;
    Content input;
    bool may_fail;
} Call;

static const Content lost = {.is_lost = true};

static uint64_t variant_key(const Variant *variant) {
    return (uintptr_t)variant;
}

static Content keep_variant(Tracer *tracer, Variant variant) {
    if (variant.source.size >= tracer->bytes_left) {
        tracer->bytes_left = 0;
        variant_free(&variant);
        return lost;
    }
    tracer->bytes_left -= variant.source.size;
    Variant *kept = memory_allocate(1, sizeof variant);
    *kept = variant;
    vector_push(&tracer->test.variants, kept);
    return (Content){.variant = kept};
}

/* One spelling for each file. A form such as %/t differs only on Windows. */
static char *full_name(const Tracer *tracer, const char *word) {
    Buffer name = {0};
    Text rest = text_of(word);
    if (text_consume(&rest, "%/"))
        buffer_add_char(&name, '%');
    else if (*word != '%' && *word != '/')
        buffer_add(&name, tracer->folder ? tracer->folder : "");
    for (bool is_first = !name.size || *word == '%'; rest.bytes; is_first = false) {
        Text step = text_split(&rest, '/');
        if (step.size && !text_is(step, "."))
            buffer_format(&name, "%s%.*s", is_first ? "" : "/", (int)step.size, step.bytes);
    }
    return buffer_string(&name);
}

static bool names_the_test(const Tracer *tracer, Text name) {
    if (text_consume(&name, "%S/") || text_consume(&name, "%p/"))
        return text_is(name, basename(tracer->whole.variant->source.name));
    return text_is_among(name, "%s %{s:real} %{/s:real}");
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const File *)a)->name, ((const File *)b)->name);
}

static Content content_of(Tracer *tracer, const char *word) {
    File key = {.name = full_name(tracer, word)}, **file = tfind(&key, &tracer->files, by_name);
    Content content = file ? (*file)->content : (Content){0};
    if (names_the_test(tracer, text_of(key.name)))
        content = tracer->whole;
    free(key.name);
    *map_at(&tracer->mentioned, variant_key(content.variant)) = true;
    return content;
}

static void free_file(void *item) {
    free(((File *)item)->name);
    free(item);
}

static void store(Tracer *tracer, const char *word, Content content) {
    File *file = memory_allocate(1, sizeof *file);
    *file = (File){full_name(tracer, word), content};
    File **known = tsearch(file, &tracer->files, by_name);
    if (!known)
        memory_exhausted();
    (*known)->content = content;
    if (*known != file)
        free_file(file);
}

static bool is_option(const char *word) {
    return word[0] == '-' && word[1];
}

static Content operand_content(Tracer *tracer, const Call *call, const char *word) {
    return strcmp(word, "-") == 0 ? call->input : content_of(tracer, word);
}

static bool is_foreign(Content content) {
    return !content.variant && !content.is_lost;
}

static Content concatenate(Tracer *tracer, Content first, Content second) {
    if (is_foreign(first) && is_foreign(second))
        return first;
    if (!first.variant || !second.variant || !tracer->bytes_left)
        return lost;
    VariantBuilder builder = {0};
    const Variant *variants[] = {first.variant, second.variant};
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        for (uint32_t line = 1; line <= variant_line_count(variants[i]); line++)
            variant_add_line(&builder, variant_line(variants[i], line),
                             variant_origin(variants[i], line));
    return keep_variant(tracer, variant_finish(&builder, first.variant->source.name));
}

static Content follow_cat(Tracer *tracer, const Call *call) {
    Content all = call->input;
    for (uint32_t i = 0; i < call->count; i++) {
        Content next = operand_content(tracer, call, call->arguments[i]);
        all = i ? concatenate(tracer, all, next) : next;
    }
    return all;
}

static void follow_copy(Tracer *tracer, const Call *call) {
    if (call->count >= 2)
        store(tracer, call->arguments[call->count - 1],
              content_of(tracer, call->arguments[call->count - 2]));
}

static Content run_sed(Tracer *tracer, SedCall sed, Content input) {
    if (!input.variant)
        return input;
    tracer->test.is_edited = true;
    if (input.variant->source.size >= tracer->bytes_left)
        return lost;
    VariantBuilder builder = {0};
    sed.most_bytes = tracer->bytes_left;
    bool is_followed = sed_apply(sed, input.variant, &builder);
    Content output = keep_variant(tracer, variant_finish(&builder, input.variant->source.name));
    output.is_other_part = input.is_other_part;
    return is_followed ? output : lost;
}

static Content follow_sed(Tracer *tracer, const Call *call) {
    SedCall sed = {0};
    Buffer script = {0};
    const char *file = "-";
    bool is_in_place = false, is_followed = true;
    for (uint32_t i = 0; i < call->count; i++) {
        Text word = text_of(call->arguments[i]);
        if (!is_option(word.bytes) && script.size) {
            is_followed &= strcmp(file, "-") == 0;
            file = word.bytes;
            continue;
        }
        bool holds_script = !is_option(word.bytes) || text_consume(&word, "--expression=");
        if (!holds_script && !text_starts_with(word, "--"))
            word = text_drop(word, 1);
        for (; !holds_script && word.size; word = text_drop(word, 1)) {
            sed.is_extended |= *word.bytes == 'E' || *word.bytes == 'r';
            sed.is_quiet |= *word.bytes == 'n';
            is_in_place |= *word.bytes == 'i';
            holds_script = *word.bytes == 'e';
            is_followed &= strchr("Ernie", *word.bytes) != NULL;
        }
        if (holds_script && !word.size && i + 1 < call->count)
            word = text_of(call->arguments[++i]);
        if (holds_script)
            buffer_format(&script, "%s\n", word.bytes);
    }
    sed.script = buffer_text(&script);
    Content input = operand_content(tracer, call, file);
    Content output = is_followed || is_foreign(input) ? run_sed(tracer, sed, input) : lost;
    buffer_free(&script);
    if (is_in_place)
        store(tracer, file, output);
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
    if (part.variant && !part.is_other_part)
        vector_push(&tracer->parts, part.variant);
    Buffer path = {0};
    buffer_format(&path, "%s/%.*s", folder, (int)name.size, name.bytes);
    store(tracer, buffer_string(&path), part);
    buffer_free(&path);
}

static void follow_split(Tracer *tracer, const Call *call) {
    const char *file = NULL, *folder = NULL;
    for (uint32_t i = 0; i < call->count; i++)
        if (!is_option(call->arguments[i]))
            *(file ? &folder : &file) = call->arguments[i];
    const Variant *variant = folder ? operand_content(tracer, call, file).variant : NULL;
    if (!variant || !tracer->bytes_left)
        return;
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
    return a == b || (!variant_is_stretch(a) == !variant_is_stretch(b) && a->start == b->start &&
                      text_equal(source_whole(&a->source), source_whole(&b->source)));
}

/* A tool that must succeed shows that the text is right, whatever else is done with it. */
static void add_reading(Tracer *tracer, Reading reading) {
    const Variant *variant = reading.variant;
    uint64_t digest = variant_is_stretch(variant)
                          ? (uint64_t)variant->start + UINT32_MAX + 1
                          : hash_bytes(variant->source.bytes, variant->source.size, 0);
    uint32_t *place = map_at(&tracer->reading_by_digest, digest);
    Reading *known = *place ? &tracer->test.readings.items[*place - 1] : NULL;
    reading.may_fail |= tracer->script->is_expected_to_fail;
    if (!known || !is_same_reading(known->variant, variant)) {
        vector_push(&tracer->test.readings, reading);
        *place = tracer->test.readings.count;
    } else if (known->may_fail) {
        *known = reading;
    } else if (!reading.may_fail) {
        known->strips_debug_info &= reading.strips_debug_info;
    }
}

/* LLVM's tools take an option with one dash or two. Returns the place of the first with one of
 * these names, or the count, and what follows its `=`, if anything. */
static uint32_t find_option(const Call *call, const char *names, Text *value) {
    for (uint32_t i = 0; i < call->count; i++) {
        *value = text_of(call->arguments[i]);
        if ((text_consume(value, "--") || text_consume(value, "-")) &&
            text_is_among(text_split(value, '='), names))
            return i;
    }
    *value = (Text){0};
    return call->count;
}

static bool has_switch(const Call *call, const char *names) {
    Text value;
    return find_option(call, names, &value) < call->count &&
           !(value.bytes && text_is_among(value, "0 false"));
}

/* Its `bytes` are NULL if the option is not given. */
static Text option_value(const Call *call, const char *name) {
    Text value;
    uint32_t next = find_option(call, name, &value) + 1;
    return value.bytes || next >= call->count ? value : text_of(call->arguments[next]);
}

/* -data-layout stands in for the line that the text lacks. */
static Content with_data_layout(Tracer *tracer, const Call *call, Content content) {
    Text layout = option_value(call, "data-layout");
    if (!layout.size || !tracer->bytes_left)
        return content;
    for (uint32_t line = 1; line <= variant_line_count(content.variant); line++)
        if (text_starts_with(text_trim(variant_line(content.variant, line)), "target datalayout"))
            return content;
    Buffer text = {0};
    VariantBuilder builder = {0};
    buffer_format(&text, "target datalayout = \"%s\"", layout.bytes);
    variant_add_line(&builder, buffer_text(&text), call->shell->line);
    buffer_free(&text);
    Content heading = keep_variant(tracer, variant_finish(&builder, content.variant->source.name));
    return concatenate(tracer, heading, content);
}

static void note_read(Tracer *tracer, const Call *call, Content content, bool takes_any_part) {
    if (content.is_other_part && !takes_any_part)
        return;
    if (content.variant)
        content = with_data_layout(tracer, call, content);
    tracer->has_lost_reading |= content.is_lost;
    if (!content.variant)
        return;
    bool is_lax = has_switch(call, "disable-verify no-verify allow-incomplete-ir"),
         keeps_debug_info =
             has_switch(call, "disable-upgrade-debug-info disable-auto-upgrade-debug-info");
    add_reading(tracer, (Reading){content.variant, call->may_fail || is_lax, !keeps_debug_info});
}

static void follow_tool(Tracer *tracer, const Call *call) {
    Text language = option_value(call, "x"); /* of clang and llc */
    if (language.bytes && !text_is(language, "ir"))
        return;
    bool surely_reads_ir = text_is_among(call->tool, IR_READERS);
    const char *output = NULL;
    note_read(tracer, call, call->input, surely_reads_ir);
    for (uint32_t i = 0; i < call->count; i++) {
        const char *word = call->arguments[i];
        if (strcmp(word, "-o") == 0 && i + 1 < call->count)
            output = call->arguments[++i];
        else if (!is_option(word))
            note_read(tracer, call, content_of(tracer, word),
                      surely_reads_ir && !strchr(basename(word), '.'));
    }
    if (output)
        store(tracer, output, (Content){0});
}

/* Returns whether the command is given any of the test. */
static bool mention_operands(Tracer *tracer, const Call *call) {
    bool is_given = !is_foreign(call->input);
    for (uint32_t i = 0; i < call->count; i++) {
        const char *word = call->arguments[i], *value = strchr(word, '=');
        is_given |= !is_foreign(content_of(tracer, is_option(word) && value ? value + 1 : word));
    }
    return is_given;
}

static void change_folder(Tracer *tracer, const char *word) {
    char *folder = full_name(tracer, word);
    free(tracer->folder);
    tracer->folder = folder;
}

/* Returns what the command writes to its standard output. */
static Content follow_call(Tracer *tracer, const Call *call) {
    if (text_is(call->tool, "cat"))
        return follow_cat(tracer, call);
    if (text_is(call->tool, "sed"))
        return follow_sed(tracer, call);
    if (text_is_among(call->tool, REWRITERS))
        return mention_operands(tracer, call) ? lost : (Content){0};
    if (text_is(call->tool, "split-file"))
        follow_split(tracer, call);
    else if (text_is_among(call->tool, "cp mv"))
        follow_copy(tracer, call);
    else if (text_is(call->tool, "cd") && call->count)
        change_folder(tracer, *call->arguments);
    else if (text_is_among(call->tool, BYSTANDERS " echo printf"))
        mention_operands(tracer, call);
    else
        follow_tool(tracer, call);
    return (Content){0};
}

/* Without its folder, and a release after it as in opt-22. */
static Text tool_name(const char *word) {
    Text name = text_of(basename(word));
    text_consume(&name, "(");
    const char *dash = strrchr(name.bytes, '-');
    uint64_t release;
    if (dash && text_to_number(text_of(dash + 1), UINT32_MAX, &release))
        name.size = (size_t)(dash - name.bytes);
    return name;
}

static Call call_of(const ShellCommand *shell, Content input) {
    Call call = {shell, .arguments = shell->words.items, .count = shell->words.count,
                 .input = input, .may_fail = shell->is_caught};
    for (bool is_prefix = true; is_prefix && call.count; call.count--) {
        const char *word = *call.arguments++;
        call.tool = tool_name(word);
        bool negates = text_is_among(call.tool, "not %not !");
        call.may_fail |= negates;
        is_prefix = negates || text_is(call.tool, "env") || is_option(word) || strchr(word, '=');
    }
    return call;
}

static void follow_script(Tracer *tracer) {
    Content piped = {0};
    for (uint32_t i = 0; i < tracer->script->commands.count; i++) {
        const ShellCommand *shell = &tracer->script->commands.items[i];
        Call call = call_of(shell, shell->input ? content_of(tracer, shell->input) : piped);
        Content output = follow_call(tracer, &call);
        if (shell->output && shell->appends)
            output = concatenate(tracer, content_of(tracer, shell->output), output);
        if (shell->output)
            store(tracer, shell->output, output);
        piped = shell->is_piped && !shell->output ? output : (Content){0};
    }
}

/* A part that no command is seen to name is read in some way that is not followed. */
static void read_unnamed_parts(Tracer *tracer) {
    bool any_may_fail = false;
    for (uint32_t i = 0; i < tracer->script->commands.count; i++) {
        Call call = call_of(&tracer->script->commands.items[i], (Content){0});
        for (uint32_t j = 0; call.may_fail && j < call.count; j++)
            any_may_fail |= strpbrk(call.arguments[j], "*$") != NULL;
    }
    for (uint32_t i = 0; i < tracer->parts.count; i++)
        if (!map_get(&tracer->mentioned, variant_key(tracer->parts.items[i])))
            add_reading(tracer, (Reading){tracer->parts.items[i], any_may_fail, true});
}

static int by_start(const void *left, const void *right) {
    const Variant *a = ((const Reading *)left)->variant, *b = ((const Reading *)right)->variant;
    return (a->start > b->start) - (a->start < b->start);
}

/* lit keeps the files that tests read in folders of this name. Some are wrong on purpose. */
static bool is_auxiliary(Text path) {
    return text_starts_with(path, "Inputs/") || text_contains(path, "/Inputs/");
}

LitTest lit_read(const Source *source) {
    Script script = script_read(source);
    if (!script.has_run_lines) {
        bool is_skipped = is_auxiliary(text_of(source->name));
        return (LitTest){.why_skipped = is_skipped ? "it is an input of other tests" : NULL};
    }
    size_t allowed = (size_t)source->size * MOST_GROWTH + SPARE_BYTES;
    Tracer tracer = {.script = &script, .bytes_left = (size_t)source->size + 1};
    tracer.whole = keep_variant(&tracer, variant_of_test(source));
    tracer.test.whole = tracer.whole.variant;
    tracer.bytes_left = allowed < INT32_MAX ? allowed : INT32_MAX;
    follow_script(&tracer);
    read_unnamed_parts(&tracer);

    LitTest test = tracer.test;
    if (test.readings.count)
        qsort(test.readings.items, test.readings.count, sizeof(Reading), by_start);
    else if (tracer.has_lost_reading)
        test.why_skipped = "its RUN lines change it in a way that llvet does not follow";
    else
        test.why_skipped = "no RUN line reads it as IR";
    tdestroy(tracer.files, free_file);
    free(tracer.folder);
    vector_free(&tracer.parts);
    map_free(&tracer.mentioned);
    map_free(&tracer.reading_by_digest);
    script_free(&script);
    return test;
}

void lit_free(LitTest *test) {
    for (uint32_t i = 0; i < test->variants.count; i++) {
        variant_free(test->variants.items[i]);
        free(test->variants.items[i]);
    }
    vector_free(&test->variants);
    vector_free(&test->readings);
}
