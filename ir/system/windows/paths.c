/* Names of files on Windows: UTF-16, drives, shares, long paths and wildcards. */
#include "ir/system/windows/win32.h"

#include "ir/support/vector.h"

#include <ctype.h>
#include <fnmatch.h>
#include <wchar.h>

#define VERBATIM L"\\\\?\\"
#define VERBATIM_SHARE L"\\\\?\\UNC"

wchar_t *to_utf16(Text text, int *length) {
    wchar_t *wide = memory_allocate(text.size + 1, sizeof *wide);
    *length = MultiByteToWideChar(CP_UTF8, 0, text.bytes, (int)text.size, wide, (int)text.size);
    wide[*length] = 0;
    return wide;
}

char *from_utf16(const wchar_t *string) {
    int size = WideCharToMultiByte(CP_UTF8, 0, string, -1, NULL, 0, NULL, NULL);
    char *narrow = memory_zeroed((size_t)size, 1);
    WideCharToMultiByte(CP_UTF8, 0, string, -1, narrow, size, NULL, NULL);
    return narrow;
}

/* The name of a device, such as NUL, comes out with a prefix of its own. */
wchar_t *native_path(const char *path) {
    int length;
    wchar_t *given = to_utf16(text_of(path), &length);
    DWORD room = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = memory_zeroed(room + 1, sizeof *full);
    GetFullPathNameW(given, room, full, NULL);
    free(given);
    bool is_share = *full == '\\';
    if (!*full || (is_share && (full[2] == '.' || full[2] == '?') && full[3] == '\\'))
        return full;
    wchar_t *whole = memory_allocate(room + COUNT_OF(VERBATIM_SHARE), sizeof *whole);
    wcscat(wcscpy(whole, is_share ? VERBATIM_SHARE : VERBATIM), full + is_share);
    free(full);
    return whole;
}

/* The reverse. It frees `native`. */
static char *path_from_native(wchar_t *native) {
    wchar_t *start = native;
    if (wcsncmp(native, VERBATIM_SHARE, wcslen(VERBATIM_SHARE)) == 0) {
        start += wcslen(VERBATIM_SHARE) - 1;
        *start = '\\';
    } else if (wcsncmp(native, VERBATIM, wcslen(VERBATIM)) == 0) {
        start += wcslen(VERBATIM);
    }
    char *path = from_utf16(start);
    free(native);
    system_respell_path(path);
    return path;
}

void system_respell_path(char *path) {
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    Text rest = text_of(path);
    if (text_consume(&rest, "//?/UNC"))
        memmove(path + 1, rest.bytes, rest.size + 1);
    else if (text_consume(&rest, "//?/") && system_root_size(rest.bytes))
        memmove(path, rest.bytes, rest.size + 1);
}

int system_pattern_flags(void) {
    return FNM_CASEFOLD;
}

size_t system_root_size(const char *path) {
    if (isalpha((unsigned char)*path) && path[1] == ':')
        return strlen("C:");
    if (path[0] != '/' || path[1] != '/' || path[2] == '/')
        return 0;
    const char *share = strchr(path + strlen("//"), '/');
    return share ? (size_t)(share + 1 - path) + strcspn(share + 1, "/") : 0;
}

HANDLE open_existing(const char *path, DWORD access, DWORD flags) {
    wchar_t *native = native_path(path);
    HANDLE file = CreateFileW(native, access, SHARE_ALL, NULL, OPEN_EXISTING,
                              flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    DWORD error = GetLastError();
    free(native);
    SetLastError(error);
    return file;
}

/* Some drivers cannot tell the final name. Their files go by the full one. */
char *system_real_path(const char *path) {
    char *spelling = string_format("%s%s", path, path[system_root_size(path)] ? "" : "/");
    HANDLE file = open_existing(spelling, 0, 0);
    char *real = NULL;
    if (file != INVALID_HANDLE_VALUE) {
        DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, 0);
        wchar_t *native = room ? memory_zeroed(room + 1, sizeof *native) : native_path(spelling);
        if (room)
            GetFinalPathNameByHandleW(file, native, room + 1, 0);
        CloseHandle(file);
        real = path_from_native(native);
        if (text_ends_with(text_of(real), "/"))
            real[strlen(real) - 1] = '\0';
    }
    free(spelling);
    return real;
}

/* A junction counts as a link. Other reparse points, such as files in the cloud, do not. */
static FileKind kind_of(const WIN32_FIND_DATAW *entry) {
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(entry->dwReserved0))
        return FILE_IS_LINK;
    return entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_FOLDER : FILE_IS_REGULAR;
}

int system_list_folder(const char *path, void (*add)(void *context, const char *name, FileKind),
                       void *context) {
    char *pattern = string_format("%s/*", path);
    wchar_t *native = native_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(native, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);
    for (bool has_entry = search != INVALID_HANDLE_VALUE; has_entry;) {
        char *name = from_utf16(entry.cFileName);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            add(context, name, kind_of(&entry));
        free(name);
        has_entry = FindNextFileW(search, &entry);
    }
    /* The root of a drive has no `.`, and so may have nothing. */
    bool is_whole = GetLastError() == ERROR_NO_MORE_FILES || GetLastError() == ERROR_FILE_NOT_FOUND;
    int error = is_whole ? 0 : last_error();
    if (search != INVALID_HANDLE_VALUE)
        FindClose(search);
    free(native);
    free(pattern);
    return error;
}

typedef struct {
    Buffer glob;
    VECTOR(char *) names;
} Matches;

static void add_if_matching(void *context, const char *name, FileKind kind) {
    Matches *matches = context;
    (void)kind;
    if (fnmatch(buffer_string(&matches->glob), name, FNM_CASEFOLD | FNM_PERIOD) == 0)
        vector_push(&matches->names, string_copy(text_of(name)));
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* `*` and `?` count in the last name. Windows's own matching would let `*.ll` take the short name
 * of another file. `C:a.ll`, in the working directory of a drive, is spelt out. */
void system_expand_operand(const char *operand, void (*add)(void *context, char *path),
                           void *context) {
    size_t root = system_root_size(operand);
    char *path = root && operand[root] != '/' ? path_from_native(native_path(operand))
                                              : string_copy(text_of(operand));
    const char *slash = strrchr(path, '/'), *last = slash ? slash + 1 : path;
    Matches matches = {0};
    if (strpbrk(last, "*?")) {
        for (const char *at = last; *at; at++)
            buffer_format(&matches.glob, *at == '[' ? "\\%c" : "%c", *at);
        char *folder = string_format("%.*s.", (int)(last - path), path);
        system_list_folder(folder, add_if_matching, &matches);
        free(folder);
    }
    vector_sort(&matches.names, by_name);
    for (uint32_t i = 0; i < matches.names.count; i++) {
        add(context, string_format("%.*s%s", (int)(last - path), path, matches.names.items[i]));
        free(matches.names.items[i]);
    }
    if (matches.names.count)
        free(path);
    else
        add(context, path);
    vector_free(&matches.names);
    buffer_free(&matches.glob);
}
