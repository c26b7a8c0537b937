/* Summary entries, as a tree of keys and values. A list's items wait on the `summary` stack, and
 * move to the module together when it closes. A whole entry then gets its defaults. */
#include "ir/numbers/bigint.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

#include <limits.h>

static uint32_t push_item(Parser *p, SummaryItem item, Token first) {
    item.loc = item.value_loc = first.loc;
    vector_push(&p->summary, item);
    return p->summary.count - 1;
}

static SummaryItem number_item(Parser *p, Token integer) {
    if (!integer.form)
        return (SummaryItem){.kind = SUMMARY_NUMBER, .number = integer.number};
    mpz_t number;
    mpz_init(number);
    literal_big_integer(p, integer, number);
    bool fits = mpz_sizeinbase(number, 2) <= sizeof(uint64_t) * CHAR_BIT; /* else LLVM saturates */
    SummaryItem item = {.kind = mpz_sgn(number) < 0 ? SUMMARY_NEGATIVE : SUMMARY_NUMBER,
                        .number = fits ? bigint_magnitude(number) : UINT64_MAX};
    mpz_clear(number);
    return item;
}

uint32_t push_summary_leaf(Parser *p, Token token) {
    SummaryItem item = {.kind = SUMMARY_REFERENCE, .number = token.number};
    if (token.kind == TOKEN_INTEGER)
        item = number_item(p, token);
    else if (token.kind != TOKEN_SUMMARY_NUMBER)
        item = (SummaryItem){.kind = token.kind == TOKEN_STRING ? SUMMARY_STRING : SUMMARY_WORD,
                             .text = literal_unescaped(p, token)};
    return push_item(p, item, token);
}

uint32_t push_summary_list(Parser *p, Token open, uint32_t mark) {
    SummaryItem list = {.kind = open.kind == TOKEN_OPEN_PAREN ? SUMMARY_LIST : SUMMARY_RANGE};
    uint32_t count = p->summary.count - mark;
    vector_reserve(&p->summary, 1);
    list.items = vector_append(&p->m->summary_items, p->summary.items + mark, count);
    p->summary.count = mark;
    return push_item(p, list, open);
}

uint32_t build_summary_key(Parser *p, Token key, uint32_t item) {
    bool is_word = !(key.form & (FORM_NUMBERED | FORM_QUOTED));
    StrId name =
        string_intern_copy(p->m, is_word ? literal_text(p, key) : text_of(show_token(p, key.loc)));
    p->summary.items[item].key = name;
    p->summary.items[item].loc = key.loc;
    return item;
}

uint32_t build_summary_prefixed(Parser *p, Token prefix, Token reference) {
    uint32_t item = build_summary_key(p, prefix, push_summary_leaf(p, reference));
    p->summary.items[item].prefixed = true;
    return item;
}

static bool is_default(const Module *m, const SummaryItem *item, const SummaryPart *part) {
    if (!part || part->by_default == DEFAULT_NONE)
        return false;
    if (part->default_word)
        return item->kind == SUMMARY_WORD && text_is(string_get(m, item->text), part->default_word);
    if (part->sort != SORT_LIST)
        return item->kind == SUMMARY_NUMBER && !item->number;
    if (item->kind != SUMMARY_LIST)
        return false;
    FOR_SPAN (i, item->items) {
        const SummaryItem *inner = &m->summary_items.items[i];
        if (!is_default(m, inner, summary_part_of(m, inner, summary_shape(part->shape))))
            return false;
    }
    return item->items.count;
}

static SummaryItem default_item(Module *m, const SummaryPart *part, Loc loc) {
    SummaryItem item = {.kind = SUMMARY_NUMBER,
                        .key = string_intern_copy(m, text_of(part->key)),
                        .loc = loc,
                        .value_loc = loc};
    if (part->default_word) {
        item.kind = SUMMARY_WORD;
        item.text = string_intern_copy(m, text_of(part->default_word));
    }
    return item;
}

/* Pushes the items among `written` that are the part, or its default if there is none. */
static void push_unordered_part(Parser *p, const SummaryPart *part, Span written, Loc loc) {
    uint32_t mark = p->summary.count;
    FOR_SPAN (i, written)
        if (summary_item_is(p->m, &p->m->summary_items.items[i], part))
            vector_push(&p->summary, p->m->summary_items.items[i]);
    uint32_t count = p->summary.count - mark;
    if (!count && part->by_default == DEFAULT_FILLED && summary_part_is_in(part, p->m->release))
        vector_push(&p->summary, default_item(p->m, part, loc));
    else if (count == 1 && part->by_default == DEFAULT_OMITTED &&
             is_default(p->m, &vector_last(&p->summary), part))
        p->summary.count--;
}

/* The items at the end of a list that are unordered parts of its shape. */
static Span unordered_tail(const Module *m, Span items, SummaryShape shape) {
    Span tail = {items.first + items.count, 0};
    for (; tail.count < items.count; tail.first--, tail.count++) {
        const SummaryPart *part =
            summary_part_of(m, &m->summary_items.items[tail.first - 1], shape);
        if (!part || part->presence != PART_UNORDERED)
            break;
    }
    return tail;
}

/* Puts the unordered parts in the table's order, with each default written or not as the table
 * says. What is wrong with the list stays in it, for the verifier. */
static Span normalized_items(Parser *p, Span items, SummaryShape shape, Loc loc) {
    Module *m = p->m;
    Span tail = unordered_tail(m, items, shape);
    uint32_t mark = p->summary.count;
    for (uint32_t i = items.first; i < tail.first; i++)
        vector_push(&p->summary, m->summary_items.items[i]);
    for (const SummaryPart *part = shape.parts; part < shape.end; part++)
        if (part->presence == PART_UNORDERED)
            push_unordered_part(p, part, tail, loc);
    uint32_t count = p->summary.count - mark;
    p->summary.count = mark;
    if (count > items.count)
        return vector_append(&m->summary_items, p->summary.items + mark, count);
    memcpy(m->summary_items.items + items.first, p->summary.items + mark,
           count * sizeof(SummaryItem));
    return (Span){items.first, count};
}

/* The recursion is as deep as the table, whatever the input. */
static SummaryItem normalized_item(Parser *p, SummaryItem item, SummaryShape around) {
    const SummaryPart *part = summary_part_of(p->m, &item, around);
    if (part && part->feature != FEATURE_COUNT)
        require_feature(p, part->feature, item.loc);
    if (!part || part->sort != SORT_LIST || item.kind != SUMMARY_LIST || !item.items.count)
        return item;
    SummaryShape shape = summary_shape(part->shape);
    FOR_SPAN (i, item.items) {
        SummaryItem inner = normalized_item(p, p->m->summary_items.items[i], shape);
        p->m->summary_items.items[i] = inner;
    }
    /* A global's summaries are a sequence, though they may come in any order. */
    if (part->shape != SHAPE_SUMMARIES && shape.end[-1].presence == PART_UNORDERED)
        item.items = normalized_items(p, item.items, shape, item.value_loc);
    return item;
}

void build_summary_entry(Parser *p, Token number, uint32_t item) {
    SummaryItem normalized = normalized_item(p, p->summary.items[item], summary_shape(SHAPE_ENTRY));
    vector_push(&p->m->summary, (SummaryEntry){(uint32_t)number.number, normalized, number.loc});
}
