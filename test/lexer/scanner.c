/* The scanner has quick ways to read short and common words. Each must agree with the table. */
#include "lexer/lexer.h"
#include "test/runner/suites.h"

static Token first_token(const char *word, const char *rest, unsigned release) {
    Buffer text = {0};
    buffer_format(&text, "%s%s", word, rest);
    Source source = source_from_buffer("word.ll", text);
    Lexer lexer = lexer_start(&source, 0);
    lexer.release = release;
    Token token = lexer_next(&lexer);
    source_free(&source);
    return token;
}

static void assert_token(const char *word, const char *rest, unsigned release, Token wanted) {
    Token token = first_token(word, rest, release);
    if (token.kind != wanted.kind || token.form != wanted.form || token.row != wanted.row ||
        token.length != wanted.length)
        ck_abort_msg("'%s' before '%s' is misread for LLVM %u", word, rest, release);
}

START_TEST(every_keyword_is_read_as_its_row_whatever_follows) {
    static const char *const endings[] = {" ", ",", "\t", "\n", "(", "*", "]", ">", "", ".x "};
    const Keywords *keywords = keywords_get();
    unsigned release = RELEASE_OLDEST + (unsigned)_i;
    for (const Keyword *keyword = keywords->entries + 1;
         keyword <= keywords->entries + keywords->count; keyword++) {
        Token wanted = {.kind = keyword->kind, .row = keyword->row, .length = keyword->length};
        if (keyword->space == SPACE_FIELD) {
            wanted.kind = TOKEN_LABEL;
            assert_token(keyword->spelling, ": ", release, wanted);
        }
        /* A word with a hyphen appears only in strings. */
        if (keyword->space != SPACE_PLAIN || strchr(keyword->spelling, '-'))
            continue;
        wanted.form = releases_include(keyword->releases, release) ? 0 : FORM_FOREIGN;
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            assert_token(keyword->spelling, endings[i], release, wanted);
    }
}
END_TEST

START_TEST(a_word_that_only_starts_like_a_keyword_is_none) {
    static const char *const words[] = {
        "ptrs", "load_", "load2",     "aligns",
        "pt",   "Ptr",   "inboundss", "DW_TAG_template_type_parametes"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        Token wanted = {.kind = TOKEN_WORD, .row = NO_ROW, .length = (uint32_t)strlen(words[i])};
        assert_token(words[i], " ", RELEASE_DEFAULT, wanted);
        wanted.kind = TOKEN_LABEL;
        assert_token(words[i], ":", RELEASE_DEFAULT, wanted);
    }
    assert_token("line.end", ":", RELEASE_DEFAULT,
                 (Token){.kind = TOKEN_LABEL, .row = NO_ROW, .length = 8});
}
END_TEST

START_TEST(a_number_after_a_sigil_has_32_bits) {
    ck_assert_uint_eq(first_token("%0000000000000000000000012", "", RELEASE_DEFAULT).number, 12);
    ck_assert_uint_eq(first_token("!4294967295", "", RELEASE_DEFAULT).number, UINT32_MAX);
    ck_assert_uint_eq(first_token("!4294967296", "", RELEASE_DEFAULT).kind, TOKEN_INVALID);
    ck_assert_uint_eq(first_token("%18446744073709551617", "", RELEASE_DEFAULT).kind,
                      TOKEN_INVALID);
}
END_TEST

void add_scanner_tests(Suite *suite) {
    add_loop(suite, every_keyword_is_read_as_its_row_whatever_follows,
             RELEASE_NEWEST - RELEASE_OLDEST + 1);
    add_loop(suite, a_word_that_only_starts_like_a_keyword_is_none, 1);
    add_loop(suite, a_number_after_a_sigil_has_32_bits, 1);
}
