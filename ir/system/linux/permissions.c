/* Copies a file's extended attributes. Linux keeps an ACL in one of those. */
#include "ir/system/posix/posix.h"

#include <errno.h>
#include <linux/limits.h>
#include <stdlib.h>
#include <sys/xattr.h>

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

bool acl_hides_group_rights(const char *path) {
    return getxattr(path, POSIX_ACL, NULL, 0) > 0;
}

/* The ACL comes after the other attributes, because it may take away the right to set them. */
int copy_attributes_and_acl(const char *from, int fd) {
    if (!copy_attributes(from, fd, false))
        return CANNOT_KEEP_ATTRIBUTE;
    return remove_inherited_acl(fd) && copy_attributes(from, fd, true) ? 0 : CANNOT_KEEP_ACL;
}
