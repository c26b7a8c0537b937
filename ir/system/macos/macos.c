/* What POSIX leaves open, as macOS has it. */
#include "ir/system/posix/posix.h"

#include <copyfile.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/acl.h>
#include <unistd.h>

const int regex_gnu_escapes = REG_ENHANCED;

uint64_t system_random(void) {
    uint64_t number;
    arc4random_buf(&number, sizeof number);
    return number;
}

unsigned system_cores(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)MAX(count, 1);
}

/* An ACL here names its groups, and leaves the mode alone. */
bool acl_hides_group_rights(const char *path) {
    (void)path;
    return false;
}

/* The new file may have inherited entries from its directory, which an empty list removes. */
static bool copy_acl(int old, int fd) {
    acl_t acl = acl_get_fd_np(old, ACL_TYPE_EXTENDED);
    if (!acl && errno != ENOENT)
        return errno == ENOTSUP || errno == EOPNOTSUPP;
    if (!acl) {
        acl_t inherited = acl_get_fd_np(fd, ACL_TYPE_EXTENDED);
        if (!inherited)
            return true;
        acl_free(inherited);
        acl = acl_init(0);
    }
    bool is_copied = acl_set_fd_np(fd, acl, ACL_TYPE_EXTENDED) == 0;
    acl_free(acl);
    return is_copied;
}

int copy_attributes_and_acl(const char *from, int fd) {
    int old = open(from, O_RDONLY | O_CLOEXEC);
    if (old < 0)
        return CANNOT_KEEP_ATTRIBUTE;
    int error = fcopyfile(old, fd, NULL, COPYFILE_XATTR) != 0 ? CANNOT_KEEP_ATTRIBUTE
                : copy_acl(old, fd)                           ? 0
                                                              : CANNOT_KEEP_ACL;
    close(old);
    return error;
}
