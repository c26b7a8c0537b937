/* What the files of posix/ need from those of linux/ or macos/, besides parts of system.h. */
#ifndef IR_SYSTEM_POSIX_POSIX_H
#define IR_SYSTEM_POSIX_POSIX_H

#include "ir/system/system.h"

/* Whether members of the group may have other rights than the mode shows. */
bool acl_hides_group_rights(const char *path);
/* Copies the extended attributes and the ACL. Returns 0, CANNOT_KEEP_ATTRIBUTE or CANNOT_KEEP_ACL.
 */
int copy_attributes_and_acl(const char *from, int fd);
/* The flag of regcomp that admits GNU's escapes. */
extern const int regex_gnu_escapes;

#endif
