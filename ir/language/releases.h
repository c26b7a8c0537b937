/* The table of releases, in order. Without --llvm a file must be read by the DEFAULT one or by a
 * NEWER one. Each NEWER one has a warning, needs-llvm-N, and gives the example for that rule. */
#ifndef IR_LANGUAGE_RELEASES_H
#define IR_LANGUAGE_RELEASES_H

/* clang-format off */
#define FOR_RELEASES(OLDER, DEFAULT, NEWER)                                                        \
    OLDER(7) OLDER(8) OLDER(9) OLDER(10) OLDER(11) OLDER(12) OLDER(13) OLDER(14) OLDER(15)         \
    OLDER(16) OLDER(17) OLDER(18) OLDER(19) OLDER(20) OLDER(21)                                    \
    DEFAULT(22)                                                                                    \
    NEWER(23, "@g = global double `+inf|0x7FF0000000000000`\n")                                    \
    NEWER(24, "declare void @f(ptr` nofreeobj|`)\n")

#define RELEASE_SKIP(...)
#define RELEASE_NUMBER(number, ...) number
#define RELEASE_COUNTED(...) +1 /* NOLINT(bugprone-macro-parentheses): a term of a sum */
#define RELEASE_AND_BAR(number) #number "|"
#define RELEASE_QUOTED(number) #number
#define RELEASE_AFTER_BAR(number, ...) "|" #number
/* As the choices of an option. */
#define RELEASE_CHOICES FOR_RELEASES(RELEASE_AND_BAR, RELEASE_QUOTED, RELEASE_AFTER_BAR)
/* clang-format on */

#include <stdint.h>

enum {
    RELEASE_ANY = 0, /* none is named */
    RELEASE_DEFAULT = FOR_RELEASES(RELEASE_SKIP, RELEASE_NUMBER, RELEASE_SKIP),
    RELEASE_OLDEST = RELEASE_DEFAULT - (FOR_RELEASES(RELEASE_COUNTED, RELEASE_SKIP, RELEASE_SKIP)),
    RELEASE_NEWEST = RELEASE_DEFAULT + (FOR_RELEASES(RELEASE_SKIP, RELEASE_SKIP, RELEASE_COUNTED)),
    RELEASE_NEVER = 255,
};

/* Bit N is release N. */
typedef uint32_t ReleaseSet;

#define ALL_RELEASES ((ReleaseSet)((2U << RELEASE_NEWEST) - (1U << RELEASE_OLDEST)))

#endif
