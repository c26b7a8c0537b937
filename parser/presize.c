/* Presizes a module's largest arrays, by counting each kind of line in samples of the text. Only
 * speed and memory use depend on it. */
#include "parser/reader.h"

enum { SAMPLES = 256, SAMPLE_SIZE = 1024 };

typedef struct {
    uint64_t statements, nodes, globals;
} Lines;

static void count_lines(Lines *lines, const char *at, const char *end) {
    while ((at = memchr(at, '\n', (size_t)(end - at)))) {
        char first = *++at;
        lines->statements += first == ' ';
        lines->nodes += first == '!';
        lines->globals += first == '@' || first == 'd';
    }
}

static Lines sample_lines(const Source *source) {
    Lines lines = {0};
    uint32_t step = MAX(source->size / SAMPLES, SAMPLE_SIZE);
    for (uint64_t at = 0; at < source->size; at += step)
        count_lines(&lines, source->bytes + at,
                    source->bytes + MIN(at + SAMPLE_SIZE, source->size));
    return (Lines){lines.statements * step / SAMPLE_SIZE, lines.nodes * step / SAMPLE_SIZE,
                   lines.globals * step / SAMPLE_SIZE};
}

/* No text is taken to need an array larger than itself, however short its lines. */
#define EXPECT(array, count)                                                                       \
    vector_expect(&m->array, MIN(count, m->source->size / sizeof *m->array.items))

/* The proportions are those of clang's and rustc's output. */
void module_presize(Module *m) {
    Lines lines = sample_lines(m->source);
    EXPECT(insts, lines.statements);
    EXPECT(operands, 2 * lines.statements);
    EXPECT(operand_locs, 2 * lines.statements);
    EXPECT(calls, lines.statements / 6);
    EXPECT(blocks, lines.statements / 6);
    EXPECT(attachments, lines.statements / 4);
    EXPECT(nodes, lines.nodes + lines.statements / 16);
    EXPECT(node_operands, 5 * lines.nodes);
    EXPECT(globals, lines.globals);
}
