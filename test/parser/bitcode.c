/* Every valid test module is written as bitcode and read again, and damaged bitcode is refused. */
#include "parser/bitcode/bitcode.h"
#include "ir/bitcode/write.h"
#include "ir/edit.h"
#include "ir/print/print.h"
#include "ir/transform/upgrade/upgrade.h"
#include "test/runner/suites.h"
#include "verify/verify.h"

static glob_t files;

/* Without its comment, whose order of predecessors is that of a use list. */
static Text next_line(Text *rest) {
    while (rest->bytes) {
        Text line = text_trim(text_before(text_split(rest, '\n'), "; preds"));
        if (line.size && !text_starts_with(line, "source_filename") && !text_starts_with(line, "^"))
            return line;
    }
    return TEXT("");
}

/* What llvm-as does not write either. */
static bool has_unwritten_parts(const Module *m, Text text) {
    for (uint32_t i = 1; i < m->insts.count; i++)
        if (m->insts.items[i].dbg.id && value_node(m, m->insts.items[i].dbg)->flags & NODE_DISTINCT)
            return true;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *ifunc = &m->globals.items[i];
        if (ifunc->kind == GLOBAL_IFUNC &&
            (ifunc->tls_model || ifunc->unnamed_addr || ifunc->dll_storage))
            return true;
    }
    for (uint32_t i = 0; i < m->attrs.count; i++)
        if (m->attrs.items[i].kind == ATTR_BYVAL && m->attrs.items[i].number == ATTR_WRITTEN_BARE)
            return true;
    return text_contains(text, "debugBaseAddress: true");
}

static void assert_same_print(const Module *m, const Module *again, Case test) {
    Buffer first = {0}, second = {0};
    print_module_to_buffer(m, &first);
    print_module_to_buffer(again, &second);
    for (Text a = buffer_text(&first), b = buffer_text(&second); a.bytes || b.bytes;) {
        Text wanted = next_line(&a), found = next_line(&b);
        if (!text_equal(wanted, found))
            ck_abort_msg("%s:%u: from bitcode\n%.*s\nexpected\n%.*s", test.path, test.first_line,
                         (int)MIN(found.size, 300), found.bytes, (int)MIN(wanted.size, 300),
                         wanted.bytes);
    }
    buffer_free(&first);
    buffer_free(&second);
}

static void write_and_read(Case test) {
    Checked *checked = check_text_opting(test.text, release_of(test.text), false);
    Module *m = checked->module;
    Diagnostics found = {0};
    Buffer bytes = {0};
    if (!diagnostics_count(&checked->diagnostics, SEVERITY_ERROR) && !m->is_fragment &&
        bitcode_write(m, &bytes, &found)) {
        Source source = source_from_text(checked->source.name, buffer_text(&bytes));
        BitcodeInfo info;
        Module *again = bitcode_read(&source, 1, &info, &found);
        ck_assert_msg(again, "%s:%u: %s", test.path, test.first_line,
                      again ? "" : found.list.items->message);
        ck_assert_uint_eq(again->release, m->release);
        upgrade_as_bitcode(m);
        module_finish(m, 1);
        if (!has_unwritten_parts(m, test.text))
            assert_same_print(m, again, test);
        module_free(again);
        source_free(&source);
    }
    buffer_free(&bytes);
    diagnostics_free(&found);
    checked_free(checked);
}

START_TEST(every_module_survives_bitcode) {
    Source file = read_file(files.gl_pathv[_i]);
    split_cases(&file, write_and_read);
    source_free(&file);
}
END_TEST

static const struct {
    const char *path;
    unsigned release, oldest_reader;
} samples[] = {{"test/bitcode/samples/7.ll", 7, 7},
               {"test/bitcode/samples/19.ll", 19, 19},
               {"test/bitcode/samples/24.ll", 24, 23}};

static Buffer bitcode_of_sample(int index) {
    Source file = read_file(samples[index].path);
    Checked *checked = check_text_opting(source_whole(&file), samples[index].release, false);
    Buffer bytes = {0};
    ck_assert(bitcode_write(checked->module, &bytes, &checked->diagnostics));
    checked_free(checked);
    source_free(&file);
    return bytes;
}

/* Returns the release of the module, or RELEASE_ANY after an error that gives its bit offset. */
static unsigned read_and_verify(Text bytes) {
    Source source = source_from_text("test.bc", bytes);
    Diagnostics found = {0};
    BitcodeInfo info;
    Module *m = bitcode_read(&source, 1, &info, &found);
    unsigned release = m ? m->release : RELEASE_ANY;
    if (!m && !strstr(found.list.items->message, " at bit "))
        ck_abort_msg("%s", found.list.items->message);
    if (!diagnostics_count(&found, SEVERITY_ERROR))
        verify_module(m, &(RuleSet){0}, 1, &found);
    module_free(m);
    diagnostics_free(&found);
    source_free(&source);
    return release;
}

START_TEST(damaged_bitcode_gives_an_error_or_a_module) {
    Buffer bytes = bitcode_of_sample(_i);
    uint32_t refused = 0;
    ck_assert_uint_eq(read_and_verify(buffer_text(&bytes)), samples[_i].release);
    for (size_t size = 0; size < bytes.size; size++)
        refused += read_and_verify((Text){bytes.bytes, size}) == RELEASE_ANY;
    ck_assert_uint_eq(refused, bytes.size);
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.bytes[i] = (char)(bytes.bytes[i] ^ 1 << i % 8);
        read_and_verify(buffer_text(&bytes));
        bytes.bytes[i] = (char)(bytes.bytes[i] ^ 1 << i % 8);
    }
    buffer_free(&bytes);
}
END_TEST

START_TEST(an_unknown_producer_is_the_oldest_release_with_its_records) {
    enum { IN_FIRST_LETTER = 14 };
    Buffer bytes = bitcode_of_sample(_i);
    bytes.bytes[IN_FIRST_LETTER] ^= 1;
    ck_assert_uint_eq(read_and_verify(buffer_text(&bytes)), samples[_i].oldest_reader);
    buffer_free(&bytes);
}
END_TEST

void add_bitcode_tests(Suite *suite) {
    files = find_files(ALL_CASES);
    add_loop(suite, every_module_survives_bitcode, files.gl_pathc);
    add_loop(suite, damaged_bitcode_gives_an_error_or_a_module, COUNT_OF(samples));
    add_loop(suite, an_unknown_producer_is_the_oldest_release_with_its_records, COUNT_OF(samples));
}
