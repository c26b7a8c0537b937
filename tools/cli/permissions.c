/* Copies who may use a file, and its extended attributes. Linux keeps an ACL in one of those. */
#include "tools/cli/output.h"

#include "ir/support/memory.h"

#include <errno.h>
#include <linux/limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define POSIX_ACL "system.posix_acl_access"
/* The kernel computes these from a file's contents, so the old values would be wrong. */
#define DIGESTS "security.ima security.evm"

typedef struct {
    char names[XATTR_LIST_MAX], value[XATTR_SIZE_MAX], present[XATTR_SIZE_MAX];
} Attributes;

/* A security label is often right already, and setting it may be forbidden. */
static bool copy_attribute(const char *from, int fd, const char *name, Attributes *space) {
    ssize_t size = getxattr(from, name, space->value, sizeof space->value);
    if (size < 0)
        return false;
    return (fgetxattr(fd, name, space->present, sizeof space->present) == size &&
            memcmp(space->value, space->present, (size_t)size) == 0) ||
           fsetxattr(fd, name, space->value, (size_t)size, 0) == 0;
}

/* Copies either the ACLs, of any kind of file system, or all the other attributes. */
static bool copy_attributes(const char *from, int fd, bool acls) {
    Attributes *space = memory_allocate(1, sizeof *space);
    ssize_t size = listxattr(from, space->names, sizeof space->names);
    bool is_copied = size >= 0 || errno == ENOTSUP;
    for (ssize_t at = 0; is_copied && at < size; at += (ssize_t)strlen(space->names + at) + 1) {
        Text name = text_of(space->names + at);
        if (text_starts_with(name, "system.") == acls && !text_is_among(name, DIGESTS))
            is_copied = copy_attribute(from, fd, name.bytes, space);
    }
    free(space);
    return is_copied;
}

/* A new file inherits the default ACL of its directory, which the old file may not have. */
static bool remove_inherited_acl(int fd) {
    return fgetxattr(fd, POSIX_ACL, NULL, 0) <= 0 || fremovexattr(fd, POSIX_ACL) == 0;
}

/* Whether members of the file's group may have other rights than everyone else. */
static bool group_matters(const char *path, mode_t mode) {
    return (mode & S_IRWXG) >> 3 != (mode & S_IRWXO) || getxattr(path, POSIX_ACL, NULL, 0) > 0;
}

/* Only root can give a file away, and others can choose only among their own groups. The ACL comes
 * after the other attributes, because it may take away the right to set them. */
int permissions_copy(const char *from, int fd) {
    struct stat old;
    if (stat(from, &old) != 0)
        return errno;
    mode_t mode = old.st_mode & ALLPERMS;
    if (fchown(fd, old.st_uid, old.st_gid) != 0) {
        mode &= ~(mode_t)(S_ISUID | S_ISGID);
        if (fchown(fd, (uid_t)-1, old.st_gid) != 0 && group_matters(from, mode))
            return CANNOT_KEEP_GROUP;
    }
    if (!copy_attributes(from, fd, false))
        return CANNOT_KEEP_ATTRIBUTE;
    if (!remove_inherited_acl(fd) || !copy_attributes(from, fd, true))
        return CANNOT_KEEP_ACL;
    return fchmod(fd, mode) == 0 ? 0 : errno;
}
