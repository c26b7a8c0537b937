/* Reads input into memory, and finds lines in it.
 *
 * A file is copied, never mapped. A mapping changes under the lexer when a build rewrites the file,
 * and kills the program when the file shrinks. */
#include "ir/support/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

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

static int read_to_end(int fd, Buffer *buffer) {
    for (;;) {
        if (buffer->capacity - buffer->size <= SOURCE_PADDING)
            buffer_grow(buffer, READ_STEP);
        ssize_t got = read(fd, buffer->bytes + buffer->size, buffer->capacity - buffer->size - 1);
        if (got == 0)
            return 0;
        if (got > 0)
            buffer->size += (size_t)got;
        else if (errno == EAGAIN) /* a parent has made the pipe non-blocking */
            poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            return errno;
        if (buffer->size > SOURCE_SIZE_LIMIT)
            return EFBIG;
    }
}

static bool has_changed(int fd, const struct stat *before) {
    struct stat now;
    return fstat(fd, &now) == 0 &&
           (now.st_size != before->st_size || now.st_mtim.tv_sec != before->st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != before->st_mtim.tv_nsec);
}

int source_read(Source *source, const char *name, int fd) {
    *source = (Source){.name = name};
    struct stat status;
    if (fstat(fd, &status) != 0)
        return errno;
    bool is_file = S_ISREG(status.st_mode);
    if (is_file && status.st_size > SOURCE_SIZE_LIMIT)
        return EFBIG;
    Buffer buffer = {.capacity = (is_file ? (size_t)status.st_size : 0) + SOURCE_PADDING + 1};
    buffer.bytes = memory_allocate(buffer.capacity, 1);
    int error = read_to_end(fd, &buffer);
    if (!error && is_file && status.st_size && has_changed(fd, &status))
        error = ESTALE;
    if (error)
        buffer_free(&buffer);
    else
        *source = source_from_buffer(name, buffer);
    return error;
}

int source_read_file(Source *source, const char *path) {
    *source = (Source){.name = path};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    int error = source_read(source, path, fd);
    close(fd);
    return error;
}

const char *source_error(int error) {
    return error == ESTALE ? "it changed while it was being read" : strerror(error);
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
    uint32_t low = 0, high = lines->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (lines->items[middle] <= loc)
            low = middle;
        else
            high = middle;
    }
    return (Position){low + 1, loc - lines->items[low] + 1};
}

Text line_index_text(const LineIndex *lines, const Source *source, uint32_t number) {
    Loc start = lines->items[number - 1];
    Loc end = number < lines->count ? lines->items[number] : source->size;
    return (Text){source->bytes + start, end - start};
}
