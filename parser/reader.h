/* Creates a Parser, and runs it on a range of the text. */
#ifndef PARSER_READER_H
#define PARSER_READER_H

#include "parser/state.h"

/* With a new, empty module, which parser_free does not free. */
Parser *parser_create(const Source *source, const ParseOptions *options, Diagnostics *diagnostics);
void parser_free(Parser *p);

/* Both read the entities from `from`, where one starts, up to the first function, global, comdat or
 * numbered node that starts at or after `halt`. They return its place, or else the size of the
 * source. */

/* Reports each syntax error, and goes on after it. */
Loc parser_read(Parser *p, Loc from, Loc halt);
/* Returns NO_HALT at the first syntax error, after which the parser can only be freed. */
Loc parser_try(Parser *p, Loc from, Loc halt);

/* The text will then be read again by that release, so this run ends after the current entity. */
static inline bool parser_needs_newer_release(const Parser *p) {
    return p->diagnostics->requirement.release;
}

/* Takes the next batch of tokens, and reports the words in it that the release lacks. */
void parser_refill(Parser *p);

static inline int parser_next_token(Parser *p, Token *token) {
    if (__builtin_expect(p->next == p->end, 0))
        parser_refill(p);
    *token = *p->next++;
    return token->kind;
}

/* The parser that Bison generates from grammar.y. It runs until the end of the file or a syntax
 * error, and returns true at the end of the file. */
bool grammar_run(Parser *p);

/* About how many lines of each kind a text has. */
typedef struct {
    uint64_t statements, nodes, globals;
} TextSample;

TextSample text_sample(const Source *source);

/* Moving a large array stalls every thread, and a half-empty huge page wastes memory. So each array
 * starts with the capacity that compiler output with the same mix of lines would need. */
void parser_presize(Parser *p, TextSample lines);
/* For a worker, whose bodies and nodes are those of one chunk. */
void parser_presize_for_chunks(Parser *p, TextSample lines, uint32_t chunk_size);

/* Below this size, threads cost more than they save. */
enum { MIN_PARALLEL_SIZE = 256 * 1024 };

/* Parses the whole source into `main`. Does nothing and returns false if threads would not help. */
bool parse_in_parallel(Parser *main, const ParseOptions *options, TextSample lines);

#endif
