/* File names as C strings. */
#include "tools/cli/paths.h"

#include "ir/system/system.h"

#include <fnmatch.h>
#include <stdlib.h>

bool path_exists(const char *path) {
    FileStatus status;
    return !system_status(path, true, &status);
}

bool path_is_folder(const char *path) {
    FileStatus status;
    return !system_status(path, true, &status) && status.kind == FILE_IS_FOLDER;
}

bool path_is_link(const char *path) {
    FileStatus status;
    return !system_status(path, false, &status) && status.kind == FILE_IS_LINK;
}

bool paths_are_same_file(const char *a, const char *b) {
    FileStatus first, second;
    return !system_status(a, true, &first) && !system_status(b, true, &second) &&
           first.device == second.device && first.number == second.number;
}

bool path_names_ir(const char *path) {
    return fnmatch("*.ll", path, system_pattern_flags()) == 0;
}

bool path_is_absolute(const char *path) {
    return *path == '/' || system_root_size(path);
}

bool path_is_root(const char *path) {
    return !path[system_root_size(path)];
}

const char *path_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Text path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (Text){path, (size_t)(slash - path)} : TEXT(".");
}

char *path_real(Text path) {
    char *spelling = string_copy(path), *real = system_real_path(spelling);
    bool has_no_folder = path_is_root(spelling) || text_is(path, ".");
    if (!real && has_no_folder)
        return spelling;
    if (!real)
        real = path_in_real_folder(spelling);
    free(spelling);
    return real;
}

char *path_in_real_folder(const char *path) {
    char *folder = path_real(path_folder(path));
    char *whole = string_format("%s/%s", folder, path_last_name(path));
    free(folder);
    return whole;
}

bool path_is_within(const char *path, const char *folder) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && (!path[size] || path[size] == '/');
}

void path_add_relative(Buffer *out, const char *folder, const char *path) {
    size_t root = system_root_size(folder);
    if (root != system_root_size(path) || strncmp(folder, path, root) != 0) {
        buffer_add(out, path);
        return;
    }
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
