/* Expands braces, and then each part of a path as llvet expands an operand on Windows. */
#include "test/platforms/windows/glob.h"

#include "tools/cli/paths.h"

#include "ir/system/system.h"

#include <stdlib.h>

typedef struct {
    glob_t *found;
    const char *rest; /* from the slash after the part that is being expanded */
} Expansion;

static void add_match(void *context, char *path) {
    const Expansion *expansion = context;
    glob_t *found = expansion->found;
    if (*expansion->rest) {
        const char *end = expansion->rest + 1 + strcspn(expansion->rest + 1, "/");
        char *longer = string_format("%s%.*s", path, (int)(end - expansion->rest), expansion->rest);
        system_expand_operand(longer, add_match, &(Expansion){found, end});
        free(longer);
    } else if (path_exists(path)) {
        found->gl_pathv = memory_resize(found->gl_pathv, found->gl_pathc + 1, sizeof(char *));
        found->gl_pathv[found->gl_pathc++] = string_copy(text_of(path));
    }
    free(path);
}

static void expand(const char *pattern, glob_t *found) {
    const char *open = strchr(pattern, '{'), *close = strchr(pattern, '}');
    if (!open) {
        size_t first = strcspn(pattern, "/");
        add_match(&(Expansion){found, pattern + first}, string_copy((Text){pattern, first}));
        return;
    }
    for (Text choices = {open + 1, (size_t)(close - open - 1)}; choices.bytes;) {
        Text choice = text_split(&choices, ',');
        char *one = string_format("%.*s%.*s%s", (int)(open - pattern), pattern, (int)choice.size,
                                  choice.bytes, close + 1);
        expand(one, found);
        free(one);
    }
}

int glob(const char *pattern, int flags, void *on_error, glob_t *found) {
    (void)flags;
    (void)on_error;
    *found = (glob_t){0};
    expand(pattern, found);
    return !found->gl_pathc;
}

void globfree(glob_t *found) {
    while (found->gl_pathc)
        free(found->gl_pathv[--found->gl_pathc]);
    free(found->gl_pathv);
}
