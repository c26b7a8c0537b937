/* Reads input into memory, and finds lines in it.
 *
 * A file is copied, never mapped. A mapping changes under the lexer when a build rewrites the file,
 * and kills the program when the file shrinks. */
#include "ir/support/source.h"

#include "ir/support/parallel.h"
#include "ir/system/system.h"

#include <errno.h>
#include <stdatomic.h>

enum { READ_STEP = 64 * 1024 };

Source source_from_buffer(const char *name, Buffer buffer) {
    memset(buffer_reserve(&buffer, SOURCE_PADDING), 0, SOURCE_PADDING);
    return (Source){.name = name, .bytes = buffer.bytes, .size = (uint32_t)buffer.size};
}

Source source_from_text(const char *name, Text text) {
    Buffer buffer = {0};
    buffer_add_text(&buffer, text);
    return source_from_buffer(name, buffer);
}

/* Doubling would ask for twice the limit, only to find that the input passes it. */
static void grow_within_limit(Buffer *buffer) {
    uint64_t most = (uint64_t)SOURCE_SIZE_LIMIT + SOURCE_PADDING + READ_STEP;
    buffer->capacity = (size_t)MIN(2 * (uint64_t)buffer->capacity + READ_STEP, most);
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity, 1);
}

/* `size` is 0 if it is not known. */
static int read_to_end(int fd, size_t size, Buffer *buffer) {
    while (!size || buffer->size != size) {
        if (buffer->capacity - buffer->size <= SOURCE_PADDING)
            grow_within_limit(buffer);
        ptrdiff_t got =
            system_read(fd, buffer->bytes + buffer->size, buffer->capacity - buffer->size - 1);
        if (got <= 0)
            return got ? errno : 0;
        buffer->size += (size_t)got;
        if (buffer->size > SOURCE_SIZE_LIMIT)
            return EFBIG;
    }
    return 0;
}

/* A file is read in parts. Each whole huge page is one, and the rest has smaller ones, which take
 * about as long because they need many page faults. */
typedef struct {
    int fd;
    char *bytes;
    size_t size;
    uint32_t huge_parts;
    atomic_bool fell_short;
} PartReader;

enum { SMALL_PART = 256 * 1024 };

static void read_part(void *context, unsigned worker, uint32_t part) {
    PartReader *reader = context;
    uint32_t huge = MIN(part, reader->huge_parts);
    size_t start = (size_t)huge * HUGE_PAGE + (size_t)(part - huge) * SMALL_PART;
    size_t size = part < reader->huge_parts ? HUGE_PAGE : MIN(SMALL_PART, reader->size - start);
    (void)worker;
    if (size < HUGE_PAGE)
        memory_prepare(reader->bytes + start, size);
    if (!system_read_at(reader->fd, reader->bytes + start, size, start))
        reader->fell_short = true;
}

/* If any read fails, the sequential read that follows starts over, and finds the reason. */
static void read_in_parts(int fd, size_t size, unsigned threads, Buffer *buffer) {
    if (size < READ_STEP || !system_reads_in_parallel(fd))
        return;
    PartReader reader = {fd, buffer->bytes, size, (uint32_t)(size / HUGE_PAGE), false};
    uint32_t parts = reader.huge_parts + (uint32_t)DIVIDE_UP(size % HUGE_PAGE, SMALL_PART);
    parallel_run(threads, parts, read_part, &reader);
    if (!reader.fell_short && system_seek(fd, size))
        buffer->size = size;
}

static bool has_changed(int fd, const FileStatus *before) {
    FileStatus now = {0};
    return !system_status_of(fd, &now) &&
           (now.size != before->size || now.modified != before->modified);
}

int source_read(Source *source, const char *name, int fd, unsigned threads) {
    *source = (Source){.name = name};
    FileStatus status = {0};
    int error = system_status_of(fd, &status);
    if (error)
        return error;
    size_t size = status.kind == FILE_IS_REGULAR ? status.size : 0;
    if (size > SOURCE_SIZE_LIMIT)
        return EFBIG;
    size_t capacity = size + SOURCE_PADDING + 1;
    Buffer buffer = {.bytes = memory_for_filling(capacity, size), .capacity = capacity};
    read_in_parts(fd, size, threads, &buffer);
    error = read_to_end(fd, size, &buffer);
    if (!error && size && has_changed(fd, &status))
        error = CHANGED_WHILE_READ;
    if (error)
        buffer_free(&buffer);
    else
        *source = source_from_buffer(name, buffer);
    return error;
}

int source_read_file(Source *source, const char *path, unsigned threads) {
    *source = (Source){.name = path};
    int fd = system_open(path);
    if (fd < 0)
        return errno;
    int error = source_read(source, path, fd, threads);
    system_close(fd);
    return error;
}

void source_free(Source *source) {
    free((void *)source->bytes);
    *source = (Source){0};
}

LineIndex line_index_build(const Source *source) {
    LineIndex lines = {0};
    const char *end = source->bytes + source->size;
    vector_push(&lines, 0);
    for (const char *at = source->bytes; (at = memchr(at, '\n', (size_t)(end - at)));)
        vector_push(&lines, (Loc)(++at - source->bytes));
    return lines;
}

Position line_index_position(const LineIndex *lines, Loc loc) {
    uint32_t line = LOWER_BOUND(i, lines->count, lines->items[i] <= loc);
    return (Position){line, loc - lines->items[line - 1] + 1};
}

Text line_index_text(const LineIndex *lines, const Source *source, uint32_t number) {
    Loc start = lines->items[number - 1];
    Loc end = number < lines->count ? lines->items[number] : source->size;
    return (Text){source->bytes + start, end - start};
}
