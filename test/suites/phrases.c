/* Phrases change no token. The texts are made of few pieces in any order, so that one key comes
 * again and again in other settings and before other bytes. */
#include "lexer/phrases.h"
#include "lexer/stream.h"
#include "test/suites/suites.h"

/* clang-format off */
static const char *const pieces[] = {
    " ", " ", " ", ", ", ",", "\n", "\n  ", " = ", "=", "=======", ":", ": ", "|", "*", "...", ".",
    "(", ")", "[", "]", "{", "}", "<", ">", "<<<<<<<", ">>>>>>>", "!", "%", "@", "$", "#", "^", "-",
    "0", "7", "42", "12345678", "123456789", "4294967296", "1.5", "e3", "0x", "+", "nan(0x1)",
    "i32", "i", "b8", "cc", "x", "ptr", "align", "captures", "splat", "dbg_value", "line", "line: ",
    "!dbg", "!DILocation", "!DILocation(", "!DIArgList", "!DIExpression(", "!12", "%12", "%a", "^1",
    "\"a\"", "; c\n", "/* c */", "\t", "\r\n", "\\", "\xC2\xA0", "*** IR Dump",
    "getelementptr inbounds nuw i8", "                ",
};
/* clang-format on */

enum { TEXTS = 400, PIECES_IN_TEXT = 20000, FEWEST_SORTS = 3, MOST_SORTS = 14 };

static Source make_text(unsigned seed) {
    const char *sorts[MOST_SORTS] = {" ", ", "};
    unsigned count = FEWEST_SORTS + seed % (MOST_SORTS - FEWEST_SORTS + 1);
    for (unsigned i = seed % 3; i < count; i++)
        sorts[i] = pieces[rand_r(&seed) % COUNT_OF(pieces)];
    Buffer text = {0};
    for (unsigned i = 0; i < PIECES_IN_TEXT; i++)
        buffer_add(&text, sorts[rand_r(&seed) % count]);
    return source_from_buffer("phrases.ll", text);
}

/* The bytes of every token, and then those of the lexer's notes. */
static Buffer read_tokens(const Source *source, unsigned release, Phrases *phrases) {
    TokenStream *stream = memory_zeroed(1, sizeof *stream);
    Buffer read = {0};
    stream_start(stream, source, release);
    stream->joiner.phrases = phrases;
    stream_seek(stream, 0, (Token){.kind = TOKEN_AT_TOP_LEVEL});
    TokenBatch batch;
    do {
        batch = stream_next(stream);
        buffer_add_text(&read, (Text){(const char *)batch.first,
                                      (size_t)(batch.end - batch.first) * sizeof(Token)});
    } while (batch.end[-1].kind != TOKEN_END);
    const Lexer *lexer = &stream->joiner.lexer;
    buffer_add_text(&read, (Text){(const char *)lexer->skipped, sizeof lexer->skipped});
    free(phrases);
    free(stream);
    return read;
}

static void assert_same_tokens(Source source, unsigned release, bool is_eager) {
    Buffer scanned = read_tokens(&source, release, NULL);
    Buffer replayed = read_tokens(&source, release, phrases_create(is_eager));
    ck_assert_msg(text_equal(buffer_text(&scanned), buffer_text(&replayed)), "this differs: %.200s",
                  source.bytes);
    buffer_free(&scanned);
    buffer_free(&replayed);
    source_free(&source);
}

START_TEST(phrases_give_the_tokens_of_the_scanner) {
    for (unsigned seed = 0; seed < TEXTS; seed++)
        assert_same_tokens(make_text(seed), seed % 2 ? RELEASE_OLDEST : RELEASE_DEFAULT, _i);
}
END_TEST

START_TEST(a_short_key_is_not_a_long_one_that_ends_in_nuls) {
    static const char nuls[PHRASE_WINDOW - 2];
    Buffer text = {0};
    buffer_add(&text, "%10, 20, ");
    buffer_add_text(&text, (Text){nuls, sizeof nuls});
    buffer_add(&text, "30\n");
    assert_same_tokens(source_from_buffer("nuls.ll", text), RELEASE_DEFAULT, true);
}
END_TEST

START_TEST(a_phrase_hides_no_marker_of_a_conflict) {
    static const char *const texts[] = {"%10\n<<<<<<< a\nret %20\n", "%10\n>>>>>>> a\nret %20\n",
                                        "%10\n=======\n>>>>>>> a\nret %20\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_same_tokens(source_from_text("conflict.ll", text_of(texts[i])), RELEASE_DEFAULT,
                           true);
}
END_TEST

void add_phrase_tests(Suite *suite) {
    add_loop(suite, phrases_give_the_tokens_of_the_scanner, 2); /* eager or not */
    add_loop(suite, a_short_key_is_not_a_long_one_that_ends_in_nuls, 1);
    add_loop(suite, a_phrase_hides_no_marker_of_a_conflict, 1);
}
