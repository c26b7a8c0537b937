/* The containers and small algorithms that everything else uses. */
#include "ir/diagnostics/nearest.h"
#include "test/runner/suites.h"
#include "verify/lint/probe.h"

#include <inttypes.h>

START_TEST(a_map_keeps_its_entries_as_it_grows) {
    enum { COUNT = 100000 };
    Map map = {0};
    for (uint32_t i = 1; i <= COUNT; i++)
        *map_at(&map, (uint64_t)i << 32) = i;
    uint32_t kept = 0;
    for (uint32_t i = 1; i <= COUNT; i++)
        kept += map_get(&map, (uint64_t)i << 32) == i && !map_get(&map, i);
    ck_assert_uint_eq(kept, COUNT);
    map_free(&map);
}
END_TEST

START_TEST(numbers_are_read_up_to_their_limit) {
    uint64_t number = 0;
    ck_assert(text_to_number(TEXT("18446744073709551615"), UINT64_MAX, &number) &&
              number == UINT64_MAX);
    ck_assert(!text_to_number(TEXT("18446744073709551616"), UINT64_MAX, &number));
    ck_assert(!text_to_number(TEXT("256"), 255, &number));
    ck_assert(!text_to_number(TEXT("3"), 2, &number));
    ck_assert(!text_to_number(TEXT("1x"), 255, &number));
    ck_assert(!text_to_number(TEXT(""), 255, &number));
}
END_TEST

static void assert_written_as_by_printf(uint64_t number) {
    Buffer ours = {0}, expected = {0};
    buffer_add_unsigned(&ours, number);
    buffer_format(&expected, "%" PRIu64, number);
    if (!text_equal(buffer_text(&ours), buffer_text(&expected)))
        ck_abort_msg("%s is written as %s", buffer_string(&expected), buffer_string(&ours));
    buffer_free(&ours);
    buffer_free(&expected);
}

/* Digits are made four at a time, so each group is tried in each position. */
START_TEST(numbers_are_written_in_decimal) {
    enum { FOUR_DIGITS = 10000 };
    for (uint64_t scale = 1; scale <= UINT64_MAX / FOUR_DIGITS; scale *= 10)
        for (uint64_t digits = 0; digits <= FOUR_DIGITS; digits++) {
            assert_written_as_by_printf(digits * scale);
            assert_written_as_by_printf(digits * scale - 1);
        }
}
END_TEST

START_TEST(only_a_near_word_is_suggested) {
    Nearest nearest = nearest_start(TEXT("nounwnid"));
    ck_assert(!nearest_offer(&nearest, TEXT("alwaysinline")));
    ck_assert(nearest_offer(&nearest, TEXT("nounwind")));
    ck_assert(!nearest_offer(&nearest, TEXT("noundef")));
}
END_TEST

/* A field that is left out would refer to a node without a number. */
START_TEST(every_field_that_a_release_reads_is_numbered) {
    unsigned release = RELEASE_OLDEST + _i;
    for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++) {
        uint8_t places[NODE_MAX_FIELDS];
        uint32_t count = node_numbering_order(kind, release, places);
        for (uint32_t place = 0; place < node_table[kind].field_count; place++) {
            const FieldInfo *field = &node_table[kind].fields[place];
            bool is_numbered = memchr(places, (int)place, count);
            if (field->kind == FIELD_NODE || field->kind == FIELD_NONNULL)
                ck_assert_msg(is_numbered == releases_include(field->releases, release),
                              "%s of !%s", field->spelling, node_table[kind].spelling);
        }
    }
}
END_TEST

START_TEST(a_guid_is_the_start_of_an_md5) {
    ck_assert_int_eq((int64_t)guid_of_text(TEXT("main")), -2624081020897602054);
}
END_TEST

void add_support_tests(Suite *suite) {
    add_loop(suite, a_map_keeps_its_entries_as_it_grows, 1);
    add_loop(suite, numbers_are_read_up_to_their_limit, 1);
    add_loop(suite, numbers_are_written_in_decimal, 1);
    add_loop(suite, only_a_near_word_is_suggested, 1);
    add_loop(suite, every_field_that_a_release_reads_is_numbered,
             RELEASE_NEWEST - RELEASE_OLDEST + 1);
    add_loop(suite, a_guid_is_the_start_of_an_md5, 1);
}
