/* Prints a module, reads the print, and compares the two modules and their prints. */
#include "tools/commands/round_trip.h"

#include "ir/compare/compare.h"
#include "ir/print/print.h"
#include "parser/parser.h"

/* Without the list of predecessors, whose order is that of the use list. */
static Text without_predecessors(Text line) {
    const char *comment = memmem(line.bytes, line.size, "; preds = ", strlen("; preds = "));
    return comment ? (Text){line.bytes, (size_t)(comment - line.bytes)} : line;
}

/* Before LLVM 23, an empty line of `module asm` is lost on reading, and with the last of them the
 * blank line above. */
static bool may_be_lost(Text line) {
    return !line.size || text_is(line, "module asm \"\"");
}

/* The next line that must be printed again, or an empty one at the end. `number` counts lines. */
static Text next_line(Text *rest, uint32_t *number) {
    while (rest->bytes) {
        Text line = text_split(rest, '\n');
        ++*number;
        if (!may_be_lost(line))
            return line;
    }
    return TEXT("");
}

static void compare_prints(Text first, Text second, Diagnostics *findings) {
    for (uint32_t number = 0, second_number = 0; first.bytes || second.bytes;) {
        Text a = next_line(&first, &number), b = next_line(&second, &second_number);
        if (text_equal(a, b) || text_equal(without_predecessors(a), without_predecessors(b)))
            continue;
        diagnostics_add(findings, 0, RULE_ROUNDTRIP,
                        "line %u of the print is '%s', but printed again it is '%s'", number,
                        diagnostics_fragment(findings, a), diagnostics_fragment(findings, b));
        return;
    }
}

static void compare_modules(const Module *m, const Module *again, Diagnostics *findings) {
    Differences differences = modules_compare(m, again, false);
    for (uint32_t i = 0; i < differences.list.count; i++) {
        const Difference *difference = &differences.list.items[i];
        diagnostics_add(findings, difference->locs[0] == NOWHERE ? 0 : difference->locs[0],
                        RULE_ROUNDTRIP, "once printed and read again, %s", difference->message);
    }
    differences_free(&differences);
}

void roundtrip_module(const Module *m, ModulePrinter *print, Diagnostics *findings) {
    Buffer first = {0}, second = {0};
    Diagnostics reading = {0};
    uint32_t before = findings->list.count;
    if (!print_is_within_limits(m, print_release_for(m), findings))
        return;
    print(m, &first);
    if (first.size > SOURCE_SIZE_LIMIT) {
        diagnostics_add(findings, 0, RULE_LIMIT, "the print is larger than the limit of %u bytes",
                        SOURCE_SIZE_LIMIT);
        buffer_free(&first);
        return;
    }
    Source source = source_from_text(m->source->name, buffer_text(&first));
    Dialect dialect = m->dialect;
    dialect.also_default = dialect_release(dialect) < RELEASE_DEFAULT;
    Module *again =
        parse_module(&source, &(ParseOptions){.dialect = dialect, .threads = 1}, &reading);
    for (uint32_t i = 0; i < reading.list.count; i++)
        if (reading.list.items[i].severity == SEVERITY_ERROR)
            diagnostics_add(findings, 0, RULE_ROUNDTRIP, "the print cannot be read: %s",
                            reading.list.items[i].message);
    if (findings->list.count == before)
        compare_modules(m, again, findings);
    if (findings->list.count == before) {
        print(again, &second);
        compare_prints(buffer_text(&first), buffer_text(&second), findings);
    }
    module_free(again);
    source_free(&source);
    diagnostics_free(&reading);
    buffer_free(&first);
    buffer_free(&second);
}
