/* The text of one input file, and locations in it. */
#ifndef IR_SUPPORT_SOURCE_H
#define IR_SUPPORT_SOURCE_H

#include "ir/support/text.h"
#include "ir/support/vector.h"

/* A byte offset into the source. */
typedef uint32_t Loc;

/* The largest input whose every offset fits a Loc, padding included. */
#define SOURCE_SIZE_LIMIT 0xFFFF0000U
/* How many zero bytes follow the text. The lexer stops at the first and may load the others. */
#define SOURCE_PADDING 64

#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *name; /* as shown to the user */
    const char *bytes;
    uint32_t size;
    uint32_t lines_before; /* if the text is cut from a longer one, whose line numbers are shown */
    unsigned bitcode_release; /* if the text is the print of bitcode, the release of that */
} Source;

static inline Text source_whole(const Source *source) {
    return (Text){source->bytes, source->size};
}

/* Reads all of `fd`. Returns 0 or an error, such as EFBIG past SOURCE_SIZE_LIMIT, or
 * CHANGED_WHILE_READ. After a failure, `source` holds nothing. */
int source_read(Source *source, const char *name, int fd, unsigned threads);

/* The same for the file at `path`, which must outlive the source. */
int source_read_file(Source *source, const char *path, unsigned threads);
/* Copies `text`, which must be within the limit. */
Source source_from_text(const char *name, Text text);
/* Takes over the bytes of `buffer`, under the same condition. */
Source source_from_buffer(const char *name, Buffer buffer);
void source_free(Source *source);

/* Lines and byte columns count from 1. */
typedef struct {
    uint32_t line, column;
} Position;

/* Where each line starts. Built only when something is to be shown. */
typedef VECTOR(Loc) LineIndex;

LineIndex line_index_build(const Source *source);
Position line_index_position(const LineIndex *lines, Loc loc);
/* Line `number`, with its end. */
Text line_index_text(const LineIndex *lines, const Source *source, uint32_t number);

#endif
