/* Replaces files by way of temporary ones that no signal leaves behind. */
#include "ir/system/posix/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Temporary {
    Buffer name;
    LIST_ENTRY(Temporary) link;
} Temporary;

/* The temporary files that exist. A signal handler reads the list, so its lock is a flag; whoever
 * holds that has all signals blocked, and allocates nothing. */
static LIST_HEAD(, Temporary) temporaries;
static atomic_flag temporaries_are_locked = ATOMIC_FLAG_INIT;

static sigset_t lock_temporaries(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (atomic_flag_test_and_set(&temporaries_are_locked))
        poll(NULL, 0, 1);
    return before;
}

static void unlock_temporaries(const sigset_t *before) {
    atomic_flag_clear(&temporaries_are_locked);
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* It keeps the lock, so that no thread makes another before the program ends. */
static void remove_temporaries(void) {
    lock_temporaries();
    for (Temporary *one = LIST_FIRST(&temporaries); one; one = LIST_NEXT(one, link))
        unlink(one->name.bytes);
}

_Noreturn void system_exit(int status) {
    remove_temporaries();
    _exit(status);
}

/* The program still dies of the signal, so that its parent can tell. */
static void end_by_signal(int number) {
    enum { SIGNALLED = 128 };
    remove_temporaries();
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(SIGNALLED + number); /* the first process of a container is spared its own signals */
}

/* A signal that the parent has set to be ignored, as nohup does, stays so. */
static void catch_ending_signals(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = end_by_signal}, NULL);
    }
}

/* With its final slash, if it has one. */
static Text folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return (Text){path, slash ? (size_t)(slash + 1 - path) : 0};
}

static void create_beside(OutputFile *file) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static atomic_uint serial;
    pthread_once(&once, catch_ending_signals);
    Temporary *temporary = memory_zeroed(1, sizeof *temporary);
    Text folder = folder_of(file->target);
    /* Nobody else may open it until it has the permissions of the old file. */
    mode_t mode = file->has_old ? S_IRUSR | S_IWUSR : DEFFILEMODE;
    do {
        temporary->name.size = 0;
        buffer_format(&temporary->name, "%.*s.llvet-%d-%u", (int)folder.size, folder.bytes,
                      getpid(), serial++);
        const char *name = buffer_string(&temporary->name);
        sigset_t signals = lock_temporaries();
        file->fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        file->error = file->fd < 0 ? errno : 0;
        if (!file->error)
            LIST_INSERT_HEAD(&temporaries, temporary, link);
        unlock_temporaries(&signals);
    } while (file->error == EEXIST);
    file->temporary = temporary;
}

static void settle_temporary(OutputFile *file) {
    const char *name = file->temporary->name.bytes;
    sigset_t signals = lock_temporaries();
    if (!file->error && rename(name, file->target) != 0)
        file->error = errno;
    if (file->error)
        unlink(name);
    LIST_REMOVE(file->temporary, link);
    unlock_temporaries(&signals);
}

/* The open descriptor that `path` stands for, as /dev/fd/1 does; or -1. */
static int descriptor_named(const char *path) {
    uint64_t number;
    if (!text_to_number(text_drop(text_of(path), folder_of(path).size), INT_MAX, &number))
        return -1;
    char *spelling = string_format("%.*s.", (int)folder_of(path).size, path);
    char *folder = realpath(spelling, NULL), *own = realpath("/dev/fd", NULL);
    bool is_descriptor = folder && own && strcmp(folder, own) == 0;
    free(spelling);
    free(folder);
    free(own);
    return is_descriptor ? (int)number : -1;
}

/* Unlike realpath, this follows a link to a file that does not exist yet, and stops at the name of
 * a descriptor. */
static char *follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    Buffer target = {0};
    buffer_add(&target, path);
    for (int step = 0; step < MOST_LINKS && descriptor_named(buffer_string(&target)) < 0; step++) {
        char link[PATH_MAX];
        ssize_t size = readlink(target.bytes, link, sizeof link);
        if (size <= 0)
            break;
        target.size = *link == '/' ? 0 : folder_of(target.bytes).size;
        buffer_add_text(&target, (Text){link, (size_t)size});
    }
    return buffer_string(&target);
}

OutputFile replacement_open(const char *path) {
    OutputFile file = {.fd = -1, .target = follow_links(path)};
    int descriptor = descriptor_named(file.target);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    file.has_old = exists;
    if (descriptor >= 0)
        file.fd = dup(descriptor);
    else if (exists && !S_ISREG(old.st_mode))
        file.fd = open(path, O_WRONLY | O_CLOEXEC);
    else if (exists ? access(path, W_OK) == 0 : errno == ENOENT)
        create_beside(&file);
    if (file.fd < 0 && !file.error)
        file.error = errno;
    return file;
}

/* Whether members of the file's group may have other rights than everyone else. */
static bool group_matters(const char *path, mode_t mode) {
    return (mode & S_IRWXG) >> 3 != (mode & S_IRWXO) || acl_hides_group_rights(path);
}

/* Only root can give a file away, and others can choose only among their own groups. This comes
 * after the last write, since a write clears some of what it copies. */
static int copy_permissions(const char *from, int fd) {
    struct stat old;
    if (stat(from, &old) != 0)
        return errno;
    mode_t mode = old.st_mode & ALLPERMS;
    if (fchown(fd, old.st_uid, old.st_gid) != 0) {
        mode &= (mode_t) ~(S_ISUID | S_ISGID);
        if (fchown(fd, (uid_t)-1, old.st_gid) != 0 && group_matters(from, mode))
            return CANNOT_KEEP_GROUP;
    }
    int error = copy_attributes_and_acl(from, fd);
    return error || fchmod(fd, mode) == 0 ? error : errno;
}

int replacement_close(OutputFile *file) {
    if (file->has_old && file->temporary && !file->error)
        file->error = copy_permissions(file->target, file->fd);
    if (file->fd >= 0 && close(file->fd) != 0 && !file->error)
        file->error = errno;
    if (file->temporary && file->fd >= 0)
        settle_temporary(file);
    if (file->temporary)
        buffer_free(&file->temporary->name);
    free(file->temporary);
    free(file->target);
    return file->error;
}

bool would_replace_data(const char *path) {
    char *target = follow_links(path);
    struct stat old;
    bool replaces = descriptor_named(target) < 0 && stat(path, &old) == 0 && S_ISREG(old.st_mode) &&
                    old.st_size > 0;
    free(target);
    return replaces;
}
