/* The words for the errors of the system interface. */
#include "ir/system/system.h"

const char *system_error(int error) {
    switch (error) {
    case CANNOT_KEEP_GROUP:
        return "its group cannot be kept, and that would change who may use it";
    case CANNOT_KEEP_ACL:
        return "its access control list cannot be kept";
    case CANNOT_KEEP_ATTRIBUTE:
        return "one of its extended attributes cannot be kept";
    case LEFT_IN_TEMPORARY:
        return "the new text is in a file .llvet-* beside it, which cannot be renamed";
    case IN_USE_ELSEWHERE:
        return "another program is using it";
    case CHANGED_WHILE_READ:
        return "it changed while it was being read";
    default:
        return strerror(error);
    }
}
