/* Presizes a module's largest arrays, by counting each kind of line in samples of the text. Only
 * speed and memory use depend on it. */
#include "parser/reader.h"

enum { SAMPLES = 256, SAMPLE_SIZE = 1024 };

static void count_lines(TextSample *lines, const char *at, const char *end) {
    while ((at = memchr(at, '\n', (size_t)(end - at)))) {
        char first = *++at;
        lines->statements += first == ' ';
        lines->nodes += first == '!';
        lines->globals += first == '@' || first == 'd';
    }
}

TextSample text_sample(const Source *source) {
    TextSample lines = {0};
    uint32_t step = MAX(source->size / SAMPLES, SAMPLE_SIZE);
    for (uint64_t at = 0; at < source->size; at += step)
        count_lines(&lines, source->bytes + at,
                    source->bytes + MIN(at + SAMPLE_SIZE, source->size));
    return (TextSample){lines.statements * step / SAMPLE_SIZE, lines.nodes * step / SAMPLE_SIZE,
                        lines.globals * step / SAMPLE_SIZE};
}

/* No text is taken to need an array larger than itself, however short its lines. */
#define EXPECT(array, count)                                                                       \
    vector_expect(&m->array, MIN(count, m->source->size / sizeof *m->array.items))

/* Growing an array copies it to fresh pages, and capacity that is never touched costs nothing. */
static void reserve_strings(Parser *p, TextSample lines) {
    Module *m = p->m;
    uint64_t strings = MIN(lines.nodes / 2 + 3 * lines.globals, m->source->size / sizeof(Text));
    vector_reserve(&m->strings, strings);
}

void parser_presize_for_chunks(Parser *p, TextSample lines, uint32_t chunk_size) {
    reserve_strings(p, lines);
    vector_reserve(&p->m->globals, MIN(2 * lines.globals, p->m->source->size / sizeof(Global)));
    vector_reserve(&p->m->insts, lines.statements ? chunk_size / 8 : 0);
    vector_reserve(&p->m->nodes, lines.nodes ? chunk_size / 16 : 0);
}

/* The proportions are those of clang's and rustc's output. */
void parser_presize(Parser *p, TextSample lines) {
    Module *m = p->m;
    EXPECT(insts, lines.statements);
    EXPECT(operands, 2 * lines.statements);
    EXPECT(operand_locs, 2 * lines.statements);
    EXPECT(calls, lines.statements / 6);
    EXPECT(blocks, lines.statements / 6);
    EXPECT(attachments, lines.statements / 4);
    EXPECT(nodes, lines.nodes + lines.statements / 16);
    EXPECT(node_operands, 5 * lines.nodes);
    EXPECT(globals, lines.globals);
    vector_reserve(&p->scope.nodes.dense[true],
                   MIN(lines.nodes + lines.nodes / 2, p->scope.nodes.dense_limit / 2));
    reserve_strings(p, lines);
}
