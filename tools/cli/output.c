#include "tools/cli/output.h"
#include "tools/report/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_all(int fd, Text text) {
    while (text.size) {
        ssize_t written = write(fd, text.bytes, text.size);
        if (written < 0 && errno != EINTR)
            return errno;
        text = text_drop(text, written < 0 ? 0 : (size_t)written);
    }
    return 0;
}

void write_stdout(Text text) {
    int error = write_all(STDOUT_FILENO, text);
    if (error && error != EPIPE)
        say("cannot write to standard output: %s", strerror(error));
    if (error)
        _exit(EXIT_TROUBLE);
}

void write_stderr(Text text) {
    write_all(STDERR_FILENO, text);
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    Buffer target = {0};
    buffer_add(&target, path);
    char link[PATH_MAX];
    ssize_t size;
    for (int step = 0;
         step < MOST_LINKS && (size = readlink(buffer_string(&target), link, sizeof link)) > 0;
         step++) {
        const char *slash = strrchr(target.bytes, '/');
        target.size = slash && *link != '/' ? (size_t)(slash + 1 - target.bytes) : 0;
        buffer_add_text(&target, (Text){link, (size_t)size});
    }
    return buffer_string(&target);
}

static void create_beside(Replacement *file) {
    static atomic_uint serial;
    const char *slash = strrchr(file->target, '/');
    Buffer name = {0};
    do {
        name.size = 0;
        buffer_format(&name, "%.*s.llvet-%d-%u", slash ? (int)(slash + 1 - file->target) : 0,
                      file->target, getpid(), serial++);
        file->fd = open(buffer_string(&name), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    } while (file->fd < 0 && errno == EEXIST);
    file->temporary = name.bytes;
}

/* Only root can give a file away, so for others a failure to keep the owner is normal. */
static bool copy_ownership(int fd, const struct stat *old) {
    if (fchown(fd, old->st_uid, old->st_gid) != 0 && geteuid() == 0 && errno != EPERM &&
        errno != EINVAL)
        return false;
    return fchmod(fd, old->st_mode & ALLPERMS) == 0;
}

Replacement replacement_open(const char *path) {
    Replacement file = {.fd = -1};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        file.fd = open(path, O_WRONLY | O_CLOEXEC);
    } else if (exists ? access(path, W_OK) == 0 : errno == ENOENT) {
        file.target = follow_links(path);
        create_beside(&file);
    }
    if (file.fd < 0 || (exists && file.temporary && !copy_ownership(file.fd, &old)))
        file.error = errno;
    return file;
}

bool replacement_write(void *replacement, Text text) {
    Replacement *file = replacement;
    if (!file->error)
        file->error = write_all(file->fd, text);
    return !file->error;
}

int replacement_close(Replacement *file) {
    if (file->fd >= 0 && close(file->fd) != 0 && !file->error)
        file->error = errno;
    if (file->temporary && !file->error && rename(file->temporary, file->target) != 0)
        file->error = errno;
    if (file->temporary && file->error && file->fd >= 0)
        unlink(file->temporary);
    free(file->target);
    free(file->temporary);
    return file->error;
}
