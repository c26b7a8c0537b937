/* The token cache changes no token. Each text is a random sequence of a few pieces, so the same key
 * appears in many contexts and before many different bytes. */
#include "lexer/token_cache.h"
#include "lexer/stream.h"
#include "test/runner/suites.h"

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

static Source make_text(uint64_t seed) {
    const char *sorts[MOST_SORTS] = {" ", ", "};
    unsigned count = FEWEST_SORTS + seed % (MOST_SORTS - FEWEST_SORTS + 1);
    for (unsigned i = seed % 3; i < count; i++)
        sorts[i] = pieces[next_random(&seed) % COUNT_OF(pieces)];
    Buffer text = {0};
    for (unsigned i = 0; i < PIECES_IN_TEXT; i++)
        buffer_add(&text, sorts[next_random(&seed) % count]);
    return source_from_buffer("random.ll", text);
}

/* The bytes of every token, and then those of the lexer's notes. */
static Buffer read_tokens(const Source *source, unsigned release, TokenCache *cache) {
    TokenStream *stream = memory_zeroed(1, sizeof *stream);
    Buffer read = {0};
    stream_start(stream, source, release);
    stream->filter.cache = cache;
    stream_seek(stream, 0, (Token){.kind = TOKEN_AT_TOP_LEVEL});
    TokenBatch batch;
    do {
        batch = stream_next(stream);
        buffer_add_text(&read, (Text){(const char *)batch.first,
                                      (size_t)(batch.end - batch.first) * sizeof(Token)});
    } while (batch.end[-1].kind != TOKEN_END);
    const Lexer *lexer = &stream->filter.lexer;
    buffer_add_text(&read, (Text){(const char *)lexer->skipped, sizeof lexer->skipped});
    free(cache);
    free(stream);
    return read;
}

static void assert_same_tokens(Source source, unsigned release, bool is_eager) {
    Buffer scanned = read_tokens(&source, release, NULL);
    Buffer replayed = read_tokens(&source, release, token_cache_create(is_eager));
    ck_assert_msg(text_equal(buffer_text(&scanned), buffer_text(&replayed)), "this differs: %.200s",
                  source.bytes);
    buffer_free(&scanned);
    buffer_free(&replayed);
    source_free(&source);
}

START_TEST(the_cache_gives_the_tokens_of_the_scanner) {
    for (uint64_t seed = 0; seed < TEXTS; seed++)
        assert_same_tokens(make_text(seed), seed % 2 ? RELEASE_OLDEST : RELEASE_DEFAULT, _i);
}
END_TEST

START_TEST(a_short_key_is_not_a_long_one_that_ends_in_nuls) {
    static const char nuls[MAX_KEY_SIZE - 2];
    Buffer text = {0};
    buffer_add(&text, "%10, 20, ");
    buffer_add_text(&text, (Text){nuls, sizeof nuls});
    buffer_add(&text, "30\n");
    assert_same_tokens(source_from_buffer("nuls.ll", text), RELEASE_DEFAULT, true);
}
END_TEST

START_TEST(the_cache_hides_no_conflict_marker) {
    static const char *const texts[] = {"%10\n<<<<<<< a\nret %20\n", "%10\n>>>>>>> a\nret %20\n",
                                        "%10\n=======\n>>>>>>> a\nret %20\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_same_tokens(source_from_text("conflict.ll", text_of(texts[i])), RELEASE_DEFAULT,
                           true);
}
END_TEST

/* The tests above would also pass if every lookup missed. */
START_TEST(the_cache_replays_a_key_that_it_has_missed_before) {
    Source source = source_from_text("load.ll", TEXT(" = load ptr, ptr %a\n"));
    TokenFilter filter = {.lexer = lexer_start(&source, 0), .cache = token_cache_create(false)};
    for (int pass = 0; pass < 3; pass++) {
        Token tokens[1 + BATCH_SLACK] = {{.kind = TOKEN_LOCAL}};
        const char *cursor = source.bytes;
        Token *last = token_cache_replay(&filter, &cursor, tokens, tokens + 1);
        ck_assert_int_eq(last - tokens, pass ? 4 : 0);
        ck_assert_str_eq(cursor, pass ? "%a\n" : source.bytes);
    }
    free(filter.cache);
    source_free(&source);
}
END_TEST

void add_token_cache_tests(Suite *suite) {
    add_loop(suite, the_cache_gives_the_tokens_of_the_scanner, 2); /* eager or not */
    add_loop(suite, a_short_key_is_not_a_long_one_that_ends_in_nuls, 1);
    add_loop(suite, the_cache_hides_no_conflict_marker, 1);
    add_loop(suite, the_cache_replays_a_key_that_it_has_missed_before, 1);
}
