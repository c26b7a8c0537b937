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

static Buffer room_for(size_t size) {
    size_t capacity = size + SOURCE_PADDING + 1;
    char *bytes = memory_for_filling(capacity, size);
    size_t tail = size % HUGE_PAGE; /* one call for its pages is cheaper than a fault for each */
    if (tail >= READ_STEP)
        memory_prepare(bytes + size - tail, tail);
    return (Buffer){.bytes = bytes, .capacity = capacity};
}

typedef struct {
    int fd;
    char *bytes;
    atomic_bool fell_short;
} PageReader;

static void read_page(void *context, unsigned worker, uint32_t page) {
    PageReader *reader = context;
    size_t start = (size_t)page * HUGE_PAGE;
    (void)worker;
    if (!system_read_at(reader->fd, reader->bytes + start, HUGE_PAGE, start))
        reader->fell_short = true;
}

/* Distributes the whole pages of a file among threads. If any read fails, the sequential read that
 * follows starts over, and finds the reason. */
static void read_pages(int fd, size_t size, unsigned threads, Buffer *buffer) {
    uint32_t pages = (uint32_t)(size / HUGE_PAGE);
    if (threads < 2 || pages < 2 || !system_reads_in_parallel(fd))
        return;
    PageReader reader = {fd, buffer->bytes, false};
    parallel_run(threads, pages, read_page, &reader);
    if (!reader.fell_short && system_seek(fd, (uint64_t)pages * HUGE_PAGE))
        buffer->size = (size_t)pages * HUGE_PAGE;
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
    Buffer buffer = room_for(size);
    read_pages(fd, size, threads, &buffer);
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
