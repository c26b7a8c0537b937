/* Attributes and calling conventions. */
#include "ir/numbers/bigint.h"
#include "ir/print/printer.h"

/* The table lists a word before those that it absorbs. */
static void print_mask(Printer *p, Vocabulary vocabulary, uint64_t mask, const char *separator) {
    Words words = vocabulary_words(vocabulary);
    const char *before = "";
    for (const Word *word = words.items; word < words.items + words.count; word++) {
        if (!word->value || (mask & word->value) != word->value)
            continue;
        put(p, before);
        put(p, word->spelling);
        before = separator;
        mask &= ~(uint64_t)word->value;
    }
}

void print_classes(Printer *p, uint64_t mask) {
    put_char(p, '(');
    print_mask(p, WORDS_FPCLASS, mask, " ");
    put(p, mask ? ")" : "none)");
}

static void print_memory(Printer *p, Effects effects) {
    unsigned other = effects_at(effects, MEMLOC_OTHER);
    bool is_later = other || !effects;
    bool joins_targets =
        printer_has(p, FEATURE_TARGET_MEM) &&
        effects_at(effects, MEMLOC_TARGET_MEM0) == effects_at(effects, MEMLOC_TARGET_MEM1);
    put(p, is_later ? word_spelling(WORDS_ACCESS, other) : "");
    for (unsigned location = 0; location < (joins_targets ? MEMLOC_TARGET_MEM1 : MEMLOC_OTHER);
         location++) {
        if (effects_at(effects, location) == other ||
            !printer_knows_word(p, WORDS_MEMLOC, location))
            continue;
        put_comma(p, is_later);
        put(p, joins_targets && location == MEMLOC_TARGET_MEM0
                   ? "target_mem"
                   : word_spelling(WORDS_MEMLOC, location));
        put(p, ": ");
        put(p, word_spelling(WORDS_ACCESS, effects_at(effects, location)));
        is_later = true;
    }
}

static void print_capture_set(Printer *p, uint32_t set) {
    print_mask(p, WORDS_CAPTURE, set, ", ");
    put(p, set ? "" : "none");
}

static void print_denormal_mode(Printer *p, uint32_t mode) {
    put(p, word_spelling(WORDS_DENORMAL, denormal_of_results(mode)));
    if (denormal_of_inputs(mode) != denormal_of_results(mode)) {
        put_char(p, '|');
        put(p, word_spelling(WORDS_DENORMAL, denormal_of_inputs(mode)));
    }
}

/* A general setting and a special one, which is shown if it differs; a general 0 is then left out.
 */
static void print_two_settings(Printer *p, const Attr *attr, const char *key,
                               void (*print)(Printer *, uint32_t)) {
    if (attr->pair[0] || !attr->pair[1])
        print(p, attr->pair[0]);
    if (attr->pair[0] != attr->pair[1]) {
        put_comma(p, attr->pair[0]);
        put(p, key);
        print(p, attr->pair[1]);
    }
}

static void print_byte_ranges(Printer *p, Value ranges) {
    const Constant *list = value_constant(p->m, ranges);
    for (uint32_t i = 0; i < list->operands.count; i++) {
        put_comma(p, i);
        put(p, i % 2 ? "" : "(");
        print_value(p, constant_operand(p->m, list, i));
        put(p, i % 2 ? ")" : "");
    }
}

static void print_argument(Printer *p, const Attr *attr, AttrArgument argument) {
    switch (argument) {
    case ARGUMENT_TYPE:
        print_type(p, attr->type);
        break;
    case ARGUMENT_ALLOC_KIND:
        put_char(p, '"');
        print_mask(p, WORDS_ALLOC_KIND, attr->number, ",");
        put_char(p, '"');
        break;
    case ARGUMENT_ALLOC_SIZE:
    case ARGUMENT_VSCALE:
        put_number(p, attr->pair[0]);
        if (argument == ARGUMENT_VSCALE || attr->pair[1] != UINT32_MAX)
            put_wrapped(p, ",", attr->pair[1], "");
        break;
    case ARGUMENT_CAPTURES:
        print_two_settings(p, attr, "ret: ", print_capture_set);
        break;
    case ARGUMENT_DENORMAL:
        print_two_settings(p, attr, "float: ", print_denormal_mode);
        break;
    case ARGUMENT_MEMORY:
        print_memory(p, (Effects)attr->number);
        break;
    case ARGUMENT_FPCLASS:
        print_mask(p, WORDS_FPCLASS, attr->number, " ");
        break;
    case ARGUMENT_UWTABLE:
        put(p, word_spelling(WORDS_UWTABLE, attr->number));
        break;
    case ARGUMENT_RANGE:
        print_type(p, attr->type);
        put_char(p, ' ');
        bigint_print(&p->out, p->m, attr->bounds[0]);
        put(p, ", ");
        bigint_print(&p->out, p->m, attr->bounds[1]);
        break;
    case ARGUMENT_RANGES:
        print_byte_ranges(p, attr->ranges);
        break;
    default:
        put_number(p, attr->number);
    }
}

/* LLVM leaves a key unescaped. That is followed wherever the result can be read again. */
static void print_string_attribute(Printer *p, const Attr *attr) {
    Text key = string_get(p->m, attr->key);
    put_char(p, '"');
    if (key.size && (memchr(key.bytes, '"', key.size) || memchr(key.bytes, '\\', key.size)))
        print_escaped(p, key);
    else
        buffer_add_text(&p->out, key);
    put_char(p, '"');
    if (attr->text.id) {
        put_char(p, '=');
        print_quoted(p, string_get(p->m, attr->text));
    }
}

/* Whether the release writes no type with any attribute of this kind. */
static bool takes_no_type(const Printer *p, AttrKind kind) {
    return (kind == ATTR_BYVAL && !printer_has(p, FEATURE_BYVAL_TYPE)) ||
           (kind == ATTR_SRET && !printer_has(p, FEATURE_SRET_TYPE)) ||
           (kind == ATTR_INALLOCA && !printer_has(p, FEATURE_INALLOCA_TYPE));
}

static bool is_bare(const Printer *p, const Attr *attr) {
    return takes_no_type(p, attr->kind) ||
           (attr->number == ATTR_WRITTEN_BARE && printer_has(p, FEATURE_BARE_BYVAL));
}

static void print_keywords(Printer *p, unsigned keywords) {
    for (unsigned i = 0; keywords >> i; i++) {
        if (keywords >> i & 1) {
            put(p, attr_table[attr_legacy_keywords[i]].spelling);
            put(p, keywords >> i > 1 ? " " : "");
        }
    }
}

void print_attribute(Printer *p, const Attr *attr, AttrStyle style) {
    if (attr->kind == ATTR_STRING) {
        print_string_attribute(p, attr);
        return;
    }
    AttrArgument argument = attr_table[attr->kind].argument;
    if (attr->kind == ATTR_MEMORY && !printer_has(p, FEATURE_MEMORY_ATTRIBUTE)) {
        print_keywords(p, attr_keywords(attr));
        return;
    }
    put(p, attr_table[attr->kind].spelling);
    if (argument == ARGUMENT_NONE || (argument == ARGUMENT_TYPE && is_bare(p, attr)) ||
        (argument == ARGUMENT_OPTIONAL_BYTES && !attr->number) ||
        (argument == ARGUMENT_UWTABLE && attr->number == UWTABLE_ASYNC))
        return;
    if (argument == ARGUMENT_ALIGN ||
        (argument == ARGUMENT_STACK_ALIGN && style == ATTRS_IN_GROUP)) {
        put_wrapped(p, style == ATTRS_IN_GROUP ? "=" : " ", attr->number, "");
        return;
    }
    put_char(p, '(');
    print_argument(p, attr, argument);
    put_char(p, ')');
}

/* attributes.def has the default release's order. Ranks leave room between two of its rows. */
enum { RANKS_PER_ROW = 4 };

static unsigned after(AttrKind kind, unsigned place) {
    return RANKS_PER_ROW * kind + place;
}

static unsigned printing_rank(const Printer *p, AttrKind kind) {
    if (takes_no_type(p, kind))
        return after(kind == ATTR_BYVAL  ? ATTR_BUILTIN
                     : kind == ATTR_SRET ? ATTR_STRICTFP
                                         : ATTR_IMMARG,
                     1);
    if (kind == ATTR_NOCAPTURE || kind == ATTR_ARGMEMONLY)
        return after(kind == ATTR_NOCAPTURE ? ATTR_NOCALLBACK : ATTR_ALWAYSINLINE, 1);
    if (kind == ATTR_INACCESSIBLEMEMONLY || kind == ATTR_INACCESSIBLEMEM_OR_ARGMEMONLY)
        return after(ATTR_IMMARG, kind == ATTR_INACCESSIBLEMEMONLY ? 2 : 3);
    if (kind == ATTR_DEAD_ON_RETURN && printer_has(p, FEATURE_PRINTED_LATE_DEAD_ON_RETURN))
        return after(ATTR_CAPTURES, 1);
    if (kind == ATTR_UWTABLE && !printer_has(p, FEATURE_UWTABLE_KIND))
        return after(ATTR_SWIFTSELF, 1);
    if (kind == ATTR_MUSTPROGRESS && printer_has(p, FEATURE_PRINTED_LATE_MUSTPROGRESS))
        return after(ATTR_ZEROEXT, 1);
    return after(kind, 0);
}

typedef struct {
    unsigned rank;
    Attr attr;
} RankedAttr;

/* A set is short, and nearly in order. */
static void insert_ranked(const Printer *p, RankedAttr *sorted, unsigned *count, Attr attr) {
    unsigned at = (*count)++, rank = printing_rank(p, attr.kind);
    for (; at && sorted[at - 1].rank > rank; at--)
        sorted[at] = sorted[at - 1];
    sorted[at] = (RankedAttr){rank, attr};
}

/* Prints the words of a set by rank, and returns the rest: its strings. */
static Span print_ranked_words(Printer *p, Span attrs, AttrStyle style) {
    const Attr *all = p->m->attrs.items;
    RankedAttr sorted[ATTR_WORD_COUNT + LEGACY_KEYWORD_COUNT];
    unsigned count = 0;
    for (; attrs.count && all[attrs.first].kind != ATTR_STRING; attrs.first++, attrs.count--) {
        const Attr *attr = &all[attrs.first];
        if (attr->kind != ATTR_MEMORY || printer_has(p, FEATURE_MEMORY_ATTRIBUTE)) {
            insert_ranked(p, sorted, &count, *attr);
            continue;
        }
        for (unsigned i = 0, keywords = attr_keywords(attr); keywords >> i; i++)
            if (keywords >> i & 1)
                insert_ranked(p, sorted, &count, (Attr){.kind = attr_legacy_keywords[i]});
    }
    for (unsigned i = 0; i < count; i++) {
        put_char(p, ' ');
        print_attribute(p, &sorted[i].attr, style);
    }
    return attrs;
}

void print_attribute_set(Printer *p, AttrSetId set, AttrStyle style) {
    Span attrs = attr_set_get(p->m, set)->attrs;
    if (set.id &&
        (attr_set_has(p->m, set, ATTR_NOCAPTURE) || attr_set_has(p->m, set, ATTR_DEAD_ON_RETURN) ||
         !printer_has(p, FEATURE_MEMORY_ATTRIBUTE)))
        attrs = print_ranked_words(p, attrs, style);
    FOR_SPAN (i, attrs) {
        const Attr *attr = &p->m->attrs.items[i];
        if (style == ATTRS_IN_COMMENT && attr->kind == ATTR_STRING)
            break;
        put_char(p, ' ');
        print_attribute(p, attr, style);
    }
}

void print_group_reference(Printer *p, const AttrList *list) {
    AttrSetId set = list->function;
    if (p->m->is_fragment && p->numbering)
        print_attributes_as_written(p, list);
    else if (set.id && p->numbering)
        put_wrapped(p, " #", p->numbering->groups[set.id] - 1, "");
    else
        print_attribute_set(p, set, ATTRS_INLINE);
}

void print_convention(Printer *p, uint32_t convention) {
    enum { LEAST_VLEN = 32, VLEN_COUNT = 12 };
    if (convention == CC_C)
        return;
    const char *spelling = word_spelling(WORDS_CC, convention);
    if (convention >= CC_RISCV_VLS && convention < CC_RISCV_VLS + VLEN_COUNT &&
        printer_knows_word(p, WORDS_CC, CC_RISCV_VLS)) {
        put_wrapped(p, " riscv_vls_cc(", (uint64_t)LEAST_VLEN << (convention - CC_RISCV_VLS), ")");
    } else if (printer_knows_word(p, WORDS_CC, convention)) {
        put_char(p, ' ');
        put(p, spelling);
        put(p,
            convention == CC_AVR_INTR || convention == CC_AVR_SIGNAL ? " " : ""); /* as LLVM does */
    } else {
        put_wrapped(p, " cc", convention, "");
    }
}
