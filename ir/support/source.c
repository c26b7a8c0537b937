#include "ir/support/source.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Below this size, reading costs less than mapping. */
enum { MAP_THRESHOLD = 256 * 1024, READ_STEP = 64 * 1024 };

/* The file goes over the start of a larger zeroed mapping, which supplies the padding. */
static int source_map(Source *source, int fd, size_t size) {
    size_t mapped_size = size + SOURCE_PADDING;
    void *area = mmap(NULL, mapped_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (area == MAP_FAILED)
        return errno;
    if (mmap(area, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, fd, 0) == MAP_FAILED) {
        int error = errno;
        munmap(area, mapped_size);
        return error;
    }
    *source = (Source){source->name, area, (uint32_t)size, mapped_size};
    return 0;
}

static Source source_adopt(const char *name, Buffer buffer) {
    memset(buffer_reserve(&buffer, SOURCE_PADDING), 0, SOURCE_PADDING);
    return (Source){name, buffer.bytes, (uint32_t)buffer.size, 0};
}

int source_read(Source *source, const char *name, int fd) {
    *source = (Source){.name = name};
    struct stat status;
    if (fstat(fd, &status) != 0)
        return errno;
    if (S_ISREG(status.st_mode) && status.st_size >= MAP_THRESHOLD && lseek(fd, 0, SEEK_CUR) == 0)
        return status.st_size > SOURCE_SIZE_LIMIT ? EFBIG
                                                  : source_map(source, fd, (size_t)status.st_size);
    Buffer buffer = {0};
    for (ssize_t got; (got = read(fd, buffer_reserve(&buffer, READ_STEP), READ_STEP)) != 0;) {
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0 || (buffer.size += (size_t)got) > SOURCE_SIZE_LIMIT) {
            int error = got < 0 ? errno : EFBIG;
            buffer_free(&buffer);
            return error;
        }
    }
    *source = source_adopt(name, buffer);
    return 0;
}

Source source_from_text(const char *name, Text text) {
    Buffer buffer = {0};
    buffer_add_text(&buffer, text);
    return source_adopt(name, buffer);
}

void source_free(Source *source) {
    if (source->mapped_size)
        munmap((void *)source->bytes, source->mapped_size);
    else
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
        *(lines->items[middle] <= loc ? &low : &high) = middle;
    }
    return (Position){low + 1, loc - lines->items[low] + 1};
}
