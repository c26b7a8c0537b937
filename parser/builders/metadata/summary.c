/* Summary entries, as a tree of keys and values. A list's items wait on the `summary` stack, and
 * move to the module together when it closes. */
#include "parser/builders/metadata/summary.h"

#include "parser/builders/values/literals.h"

static uint32_t push_item(Parser *p, SummaryItem item, Token first) {
    item.loc = item.value_loc = first.loc;
    vector_push(&p->summary, item);
    return p->summary.count - 1;
}

static SummaryItem number_item(Parser *p, Token integer) {
    mpz_t number;
    mpz_init(number);
    literal_big_integer(p, integer, number);
    SummaryItem item = {.kind = mpz_sgn(number) < 0 ? SUMMARY_NEGATIVE : SUMMARY_NUMBER,
                        .number = mpz_sizeinbase(number, 2) > 64 ? UINT64_MAX : mpz_get_ui(number)};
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

void build_summary_entry(Parser *p, Token number, uint32_t item) {
    vector_push(&p->m->summary,
                (SummaryEntry){(uint32_t)number.number, p->summary.items[item], number.loc});
}
