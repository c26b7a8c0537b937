/* File names as C strings. */
#include "tools/cli/paths.h"

#include <stdlib.h>
#include <sys/stat.h>

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool paths_are_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

Text path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (Text){path, (size_t)(slash - path)} : TEXT(".");
}

char *path_real(Text path) {
    char *spelling = string_copy(path), *real = realpath(spelling, NULL);
    if (real && strcmp(real, "/") == 0)
        *real = '\0';
    bool has_no_folder = !path.size || text_is(path, ".");
    if (!real && has_no_folder)
        return spelling;
    if (!real)
        real = path_in_real_folder(spelling);
    free(spelling);
    return real;
}

char *path_in_real_folder(const char *path) {
    char *folder = path_real(path_folder(path));
    char *whole = string_format("%s/%s", folder, basename(path));
    free(folder);
    return whole;
}

bool path_is_within(const char *path, const char *folder) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && (!path[size] || path[size] == '/');
}

void path_add_relative(Buffer *out, const char *folder, const char *path) {
    char *above = string_copy(text_of(folder)), *slash;
    const char *separator = "";
    for (; !path_is_within(path, above) && (slash = strrchr(above, '/')); separator = "/") {
        *slash = '\0';
        buffer_format(out, "%s..", separator);
    }
    const char *below = path_is_within(path, above) ? path + strlen(above) : path;
    if (*below)
        buffer_format(out, "%s%s", separator, below + (*below == '/'));
    else if (!*separator)
        buffer_add_char(out, '.');
    free(above);
}
