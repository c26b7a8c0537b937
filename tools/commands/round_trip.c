/* Prints a module, reads the print, and compares the two modules and their prints. */
#include "tools/commands/commands.h"

#include "ir/compare/compare.h"
#include "ir/print/print.h"
#include "parser/parser.h"

/* Without the list of predecessors, whose order is that of the use list. */
static Text without_predecessors(Text line) {
    return text_before(line, "; preds = ");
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

static void compare_prints(Text first, Text second, Diagnostics *diagnostics) {
    for (uint32_t number = 0, second_number = 0; first.bytes || second.bytes;) {
        Text a = next_line(&first, &number), b = next_line(&second, &second_number);
        if (text_equal(a, b) || text_equal(without_predecessors(a), without_predecessors(b)))
            continue;
        diagnostics_add(diagnostics, 0, RULE_ROUNDTRIP,
                        "line %u of the print is '%s', but printed again it is '%s'", number,
                        diagnostics_fragment(diagnostics, a), diagnostics_fragment(diagnostics, b));
        return;
    }
}

static void compare_modules(const Module *m, const Module *again, Diagnostics *diagnostics) {
    Differences differences = modules_compare(m, again, false);
    for (uint32_t i = 0; i < differences.list.count; i++) {
        const Difference *difference = &differences.list.items[i];
        diagnostics_add(diagnostics, difference->locs[0] == NOWHERE ? 0 : difference->locs[0],
                        RULE_ROUNDTRIP, "once printed and read again, %s", difference->message);
    }
    differences_free(&differences);
}

void roundtrip_module(const Module *m, ModulePrinter *print, Diagnostics *diagnostics) {
    Buffer first = {0}, second = {0};
    Diagnostics reading = {0};
    uint32_t before = diagnostics->list.count;
    if (!print_is_within_limits(m, m->release, diagnostics))
        return;
    print(m, &first);
    if (first.size > SOURCE_SIZE_LIMIT) {
        diagnostics_add(diagnostics, 0, RULE_LIMIT,
                        "the print is larger than the limit of %u bytes", SOURCE_SIZE_LIMIT);
        buffer_free(&first);
        return;
    }
    Source source = source_from_text(m->source->name, buffer_text(&first));
    ParseOptions options = {.release = m->release, .threads = 1};
    if (m->release_origin != RELEASE_NAMED)
        options.release_origin = RELEASE_CHOSEN;
    Module *again = parse_module(&source, &options, &reading);
    for (uint32_t i = 0; i < reading.list.count; i++)
        if (reading.list.items[i].severity == SEVERITY_ERROR)
            diagnostics_add(diagnostics, 0, RULE_ROUNDTRIP, "the print cannot be read: %s",
                            reading.list.items[i].message);
    if (diagnostics->list.count == before)
        compare_modules(m, again, diagnostics);
    if (diagnostics->list.count == before) {
        print(again, &second);
        compare_prints(buffer_text(&first), buffer_text(&second), diagnostics);
    }
    module_free(again);
    source_free(&source);
    diagnostics_free(&reading);
    buffer_free(&first);
    buffer_free(&second);
}
