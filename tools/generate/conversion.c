/* Writes the tables of docs/conversion.md from the rows of steps.def and target/keys.def. */
#include "ir/module.h"
#include "ir/transform/convert/steps.h"
#include "ir/transform/convert/target/keys.h"

#include <ctype.h>
#include <stdio.h>

/* A line of a table. Things that fare alike in the same releases share one. */
typedef struct {
    uint32_t targets; /* a bit for each release that it applies to */
    Step step;
    Buffer things;
} Line;

typedef VECTOR(Line) Table;

static uint32_t releases_lacking(Releases releases) {
    uint32_t targets = 0;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        targets |= (uint32_t)!releases_include(releases, release) << release;
    return targets;
}

static bool fare_alike(const StepInfo *a, const StepInfo *b) {
    if (a->action != b->action || !a->becomes != !b->becomes)
        return false;
    bool are_plain_words = !a->what && !b->what;
    return a == b || (are_plain_words && (!a->becomes || strcmp(a->becomes, b->becomes) == 0));
}

static void add(Table *table, Step step, uint32_t targets, const char *subject) {
    if (!targets)
        return;
    for (uint32_t i = 0; i < table->count; i++) {
        Line *line = &table->items[i];
        if (line->targets != targets || !fare_alike(&step_table[line->step], &step_table[step]))
            continue;
        Buffer thing = {0};
        if (subject)
            buffer_format(&thing, "'%s'", subject);
        else
            step_describe(&thing, step, NULL);
        if (!text_contains(buffer_text(&line->things), buffer_string(&thing)))
            buffer_format(&line->things, ", %s", buffer_string(&thing));
        buffer_free(&thing);
        return;
    }
    vector_push(table, (Line){.targets = targets, .step = step});
    step_describe(&vector_last(table).things, step, subject);
}

static void add_unless_own(Table *table, Step step, StepTable table_of_row, uint32_t row,
                           Releases releases, const char *subject) {
    if (step_for(table_of_row, row, step) == step)
        add(table, step, releases_lacking(releases), subject);
}

static void add_words(Table *table, Step step, Vocabulary vocabulary) {
    Words words = vocabulary_words(vocabulary);
    for (const Word *word = words.items; word < words.items + words.count; word++) {
        bool is_only_renamed = vocabulary == WORDS_DI_FLAG && word->value == DI_FLAG_ENUM_CLASS;
        if (!is_only_renamed)
            add(table, step, releases_lacking(word->releases), word->spelling);
    }
}

static void add_fields(Table *table, Step step) {
    for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < node_table[kind].field_count; i++) {
            const FieldInfo *field = &node_table[kind].fields[i];
            Buffer name = {0};
            buffer_format(&name, "%s.%s", node_table[kind].spelling, field->spelling);
            if (kind != step_table[STEP_LANGUAGE_NAME].group ||
                i != step_table[STEP_LANGUAGE_NAME].row)
                add(table, step, releases_lacking(field->releases), buffer_string(&name));
            buffer_free(&name);
        }
    }
}

static void add_family(Table *table, Step step, Family family) {
    switch (family) {
    case EACH_ATTRIBUTES:
        for (uint32_t i = 0; i < ATTR_WORD_COUNT; i++)
            if (i != ATTR_CAPTURES) /* its steps are tied to when it took effect */
                add_unless_own(table, step, TABLE_ATTRIBUTE, i, attr_table[i].releases,
                               attr_table[i].spelling);
        break;
    case EACH_FLAGS:
        for (uint32_t i = 0; i < FLAG_WORD_COUNT; i++)
            add_unless_own(table, step, TABLE_FLAG, i, flag_table[i].releases,
                           flag_table[i].spelling);
        break;
    case EACH_EXPRESSIONS:
        for (const OpcodeInfo *info = opcode_table; info < opcode_table + OPCODE_COUNT; info++)
            if (info->constant_releases.last && info->constant_releases.last < RELEASE_NEWEST)
                add(table, step, releases_lacking(info->constant_releases), info->spelling);
        break;
    case EACH_KINDS:
        for (AttachmentKind kind = 0; kind < ATTACH_KNOWN_COUNT; kind++)
            add_unless_own(table, step, TABLE_KIND, kind, attachment_kind_releases(kind),
                           attachment_kind_name(NULL, kind).bytes);
        break;
    case EACH_CONVENTIONS:
        add_words(table, step, WORDS_CC);
        break;
    case EACH_ATOMIC_OPERATIONS:
        add_words(table, step, WORDS_RMW);
        break;
    case EACH_FIELDS:
        add_fields(table, step);
        break;
    case EACH_DEBUG_WORDS:
        add_words(table, step, WORDS_DI_FLAG);
        add_words(table, step, WORDS_NAME_TABLE);
        break;
    case EACH_DWARF_NAMES: /* these are too many to list */
    case EACH_OPERATIONS:
        add(table, step, ALL_RELEASES, NULL);
        buffer_add(&vector_last(table).things, family == EACH_OPERATIONS
                                                   ? " an operation that the release lacks"
                                                   : ", if the release lacks it");
        break;
    case EACH_LAYOUTS:
        add(table, step, releases_lacking((Releases)EXTENSION), NULL);
    }
}

static void add_step(Table *table, Step step) {
    uint32_t targets = 0;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        targets |= (uint32_t)step_applies(step, release) << release;
    if (step_table[step].table == TABLE_EACH)
        add_family(table, step, (Family)step_table[step].row);
    else
        add(table, step, targets, NULL);
}

static void print_targets(uint32_t targets) {
    const char *separator = "";
    if (targets == releases_lacking((Releases)EXTENSION)) {
        fputs("any", stdout);
        return;
    }
    while (targets) {
        int first = __builtin_ctz(targets), count = __builtin_ctz(~(targets >> first));
        printf(count > 1 ? "%s%d to %d" : "%s%d", separator, first, first + count - 1);
        targets &= ~0U << (first + count);
        separator = ", ";
    }
}

/* Quotes become Markdown's; an apostrophe within a word stays. */
static void print_cell(const char *text) {
    bool is_quoted = false;
    fputs(" | ", stdout);
    for (const char *at = text; at && *at; at++) {
        bool is_quote = *at == '\'' && (is_quoted || at == text || !isalpha((unsigned char)at[-1]));
        is_quoted ^= is_quote;
        putchar(is_quote ? '`' : *at);
    }
}

static void print_table(Table *table) {
    for (uint32_t i = 0; i < table->count; i++) {
        Line *line = &table->items[i];
        fputs("| ", stdout);
        print_targets(line->targets);
        print_cell(buffer_string(&line->things));
        print_cell(action_name(step_table[line->step].action));
        print_cell(step_table[line->step].becomes);
        puts(" |");
        buffer_free(&line->things);
    }
    vector_free(table);
}

/* `words` are separated by spaces. */
static void print_words(const char *words) {
    for (Text rest = text_of(words); rest.bytes;) {
        Text word = text_split(&rest, ' ');
        printf("`%.*s`%s", (int)word.size, word.bytes, rest.bytes ? ", " : "");
    }
}

static void print_name_cells(const char *arch, const char *kind, const char *names) {
    fputs(" | ", stdout);
    for (; *arch; arch++)
        putchar(tolower((unsigned char)*arch));
    printf(" | %s ", kind);
    print_words(names);
}

static void print_key(KeyKind kind, const char *arch, const char *names, const char *values,
                      Releases releases, KeyAction action, const char *new_name) {
    static const char *const kinds[] = {
        [KEY_TRIPLE] = "in the triple,",
        [KEY_FUNCTION] = "attribute",
        [KEY_APPLE_FUNCTION] = "on Apple's systems, attribute",
        [KEY_INTERFACE] = "attribute",
        [KEY_BUNDLE] = "operand bundle",
        [KEY_FLAG] = "module flag",
        [KEY_CONSTRUCTOR_FLAG] = "with constructors or destructors, module flag",
        [KEY_REGCALL_FLAG] = "with `x86_regcallcc`, module flag",
        [KEY_KCFI_FLAG] = "with KCFI and a sanitizer or gcov, module flag",
        [KEY_GUARD_FLAG] = "with checks other than the target's default, module flag",
        [KEY_METADATA] = "named metadata"};
    static const char *const actions[] = {[KEY_KEEP] = "kept",
                                          [KEY_RENAME] = "renamed to ",
                                          [KEY_DROP] = "dropped",
                                          [KEY_REFUSE] = "refused"};
    fputs("| ", stdout);
    print_targets(releases_lacking(releases));
    print_name_cells(arch, kinds[kind], names);
    if (values) {
        fputs(" with the value ", stdout);
        print_words(values);
    }
    printf(" | %s", actions[action]);
    if (new_name)
        print_words(new_name);
    puts(" |");
}

static void print_feature(const char *arch, const char *name, const char *action, const char *words,
                          const char *condition) {
    fputs("| those without it", stdout);
    print_name_cells(arch, "feature", name);
    if (condition)
        printf(" beside `%s`", condition);
    printf(" | %s", action);
    if (words)
        print_words(words);
    puts(" |");
}

static void print_keys(void) {
    static const char *const refusals[] = {[USE_ALWAYS] = "refused",
                                           [USE_ATOMICS] = "refused with `atomicrmw` or `cmpxchg`",
                                           [USE_HALF_VECTORS] =
                                               "refused with scalable vectors of `half`",
                                           [USE_BFLOAT] = "refused with `bfloat`"};
    puts("\n### Names that only some back ends understand\n\n"
         "| For LLVM | Target | What | Is |\n|---|---|---|---|");
#define KEY(kind, arch, names, values, releases, action, new_name)                                 \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): an initializer */                               \
    print_key(KEY_##kind, #arch, names, values, (Releases)releases, KEY_##action, new_name);
#define RENAMED_FEATURE(arch, name, new_names, condition)                                          \
    print_feature(#arch, name, "renamed to ", new_names, condition);
#define FEATURE_AS_ATTRIBUTE(arch, name, attribute)                                                \
    print_feature(#arch, name, "replaced by the attribute ", attribute, NULL);
#define NEEDED_FEATURE(arch, name, use) print_feature(#arch, name, refusals[USE_##use], NULL, NULL);
#include "ir/transform/convert/target/keys.def"
}

int main(void) {
    static const struct {
        const char *heading;
        Step step;
    } rows[] = {
#define HEADING(text) {.heading = (text)},
#define STEP(id, ...) {.step = STEP_##id},
#include "ir/transform/convert/steps.def"
    };
    Table table = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].heading) {
            print_table(&table);
            printf("\n### %s\n\n| For LLVM | What | Is | And becomes |\n|---|---|---|---|\n",
                   rows[i].heading);
        } else {
            add_step(&table, rows[i].step);
        }
    }
    print_table(&table);
    print_keys();
    return fflush(stdout) != 0;
}
