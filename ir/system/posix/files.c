/* Names, folders, reading, writing and terminals under POSIX. */
#include "ir/system/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows changes it */
void system_respell_path(char *path) {
    (void)path;
}

int system_pattern_flags(void) {
    return 0;
}

void system_expand_operand(const char *operand, void (*add)(void *context, char *path),
                           void *context) {
    add(context, string_copy(text_of(operand)));
}

size_t system_root_size(const char *path) {
    (void)path;
    return 0;
}

char *system_real_path(const char *path) {
    char *real = realpath(*path ? path : "/", NULL);
    if (real && strcmp(real, "/") == 0)
        *real = '\0';
    return real;
}

static int describe(int result, const struct stat *from, FileStatus *status) {
    enum { NANOSECONDS = 1000000000 };
    if (result != 0) {
        *status = (FileStatus){.kind = FILE_IS_OTHER};
        return errno;
    }
    *status = (FileStatus){.kind = S_ISREG(from->st_mode)   ? FILE_IS_REGULAR
                                   : S_ISDIR(from->st_mode) ? FILE_IS_FOLDER
                                   : S_ISLNK(from->st_mode) ? FILE_IS_LINK
                                                            : FILE_IS_OTHER,
                           .size = (uint64_t)from->st_size,
                           .hard_links = from->st_nlink,
                           .device = (uint64_t)from->st_dev,
                           .number = from->st_ino,
                           .modified = (uint64_t)from->st_mtim.tv_sec * NANOSECONDS +
                                       (uint64_t)from->st_mtim.tv_nsec};
    return 0;
}

static int status_in(int folder, const char *path, bool follows_link, FileStatus *status) {
    struct stat found;
    return describe(fstatat(folder, path, &found, follows_link ? 0 : AT_SYMLINK_NOFOLLOW), &found,
                    status);
}

int system_status(const char *path, bool follows_link, FileStatus *status) {
    return status_in(AT_FDCWD, path, follows_link, status);
}

int system_status_of(int fd, FileStatus *status) {
    struct stat found;
    return describe(fstat(fd, &found), &found, status);
}

int system_list_folder(const char *path, void (*add)(void *context, const char *name, FileKind),
                       void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        FileStatus status = {.kind = FILE_IS_REGULAR};
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        if (entry->d_type != DT_REG)
            status_in(dirfd(folder), entry->d_name, false, &status);
        add(context, entry->d_name, status.kind);
    }
    int error = errno;
    closedir(folder);
    return error;
}

int system_open(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC);
}

void system_close(int fd) {
    close(fd);
}

/* Whether to try again after a failure. A parent may have made a pipe non-blocking, for itself and
 * so for us. */
static bool waits_to_retry(int fd, short event) {
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1);
    return true;
}

/* macOS refuses more than this in one call. */
static size_t at_once(size_t size) {
    return MIN(size, INT_MAX);
}

ptrdiff_t system_read(int fd, char *bytes, size_t size) {
    ssize_t got;
    while ((got = read(fd, bytes, at_once(size))) < 0 && waits_to_retry(fd, POLLIN))
        continue;
    return got;
}

bool system_can_read(int fd) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) > 0;
}

bool system_reads_in_parallel(int fd) {
    return lseek(fd, 0, SEEK_CUR) == 0;
}

bool system_read_at(int fd, char *bytes, size_t size, uint64_t offset) {
    return pread(fd, bytes, size, (off_t)offset) == (ssize_t)size;
}

bool system_seek(int fd, uint64_t offset) {
    return lseek(fd, (off_t)offset, SEEK_SET) >= 0;
}

int system_write(int fd, Text text) {
    while (text.size) {
        ssize_t written = write(fd, text.bytes, at_once(text.size));
        if (written >= 0)
            text = text_drop(text, (size_t)written);
        else if (!waits_to_retry(fd, POLLOUT))
            return errno;
    }
    return 0;
}

bool system_is_terminal(int fd) {
    return isatty(fd);
}

unsigned system_terminal_width(int fd) {
    struct winsize window;
    return ioctl(fd, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}
