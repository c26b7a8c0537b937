/* Files, pipes and consoles on Windows. Nothing goes through the streams of the C library, which
 * would change line ends. */
#include "ir/system/windows/win32.h"

#include <wchar.h>

enum { MOST_AT_ONCE = 1 << 30, CONSOLE_AT_ONCE = 8192, HALF_BITS = 32 };

HANDLE handle_of(int fd) {
    static const DWORD streams[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return fd <= STANDARD_ERROR ? GetStdHandle(streams[fd]) : LongToHandle(fd);
}

int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
    case ERROR_PRIVILEGE_NOT_HELD:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_UNABLE_TO_REMOVE_REPLACED:
        return IN_USE_ELSEWHERE;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << HALF_BITS | low;
}

int system_status_of(int fd, FileStatus *status) {
    BY_HANDLE_FILE_INFORMATION file;
    *status = (FileStatus){.kind = FILE_IS_OTHER};
    if (GetFileType(handle_of(fd)) != FILE_TYPE_DISK)
        return 0;
    if (!GetFileInformationByHandle(handle_of(fd), &file)) /* a stream can still be read */
        return fd <= STANDARD_ERROR ? 0 : last_error();
    *status = (FileStatus){
        .kind = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_FOLDER : FILE_IS_REGULAR,
        .size = join(file.nFileSizeHigh, file.nFileSizeLow),
        .hard_links = file.nNumberOfLinks,
        .device = file.dwVolumeSerialNumber,
        .number = join(file.nFileIndexHigh, file.nFileIndexLow),
        .modified = join(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime)};
    return 0;
}

/* It is not opened to find out, since a named pipe would take that for its one client. */
static bool is_device(const char *path) {
    wchar_t *native = native_path(path);
    bool has_prefix = wcsncmp(native, L"\\\\.\\", wcslen(L"\\\\.\\")) == 0;
    bool is_file = has_prefix && wcsstr(native, L":\\");
    free(native);
    return has_prefix && !is_file;
}

int system_status(const char *path, bool follows_link, FileStatus *status) {
    *status = (FileStatus){.kind = FILE_IS_OTHER};
    if (is_device(path))
        return 0;
    HANDLE file =
        open_existing(path, FILE_READ_ATTRIBUTES, follows_link ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE)
        return last_error();
    int error = system_status_of(HandleToLong(file), status);
    FILE_ATTRIBUTE_TAG_INFO tag;
    if (!follows_link &&
        GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
        tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(tag.ReparseTag))
        status->kind = FILE_IS_LINK;
    CloseHandle(file);
    return error;
}

int system_open(const char *path) {
    HANDLE file = open_existing(path, GENERIC_READ, FILE_FLAG_SEQUENTIAL_SCAN);
    if (file == INVALID_HANDLE_VALUE)
        errno = last_error();
    return HandleToLong(file);
}

void system_close(int fd) {
    CloseHandle(handle_of(fd));
}

/* A pipe may deliver a message of no bytes, which is not its end. */
ptrdiff_t system_read(int fd, char *bytes, size_t size) {
    DWORD got = 0;
    while (ReadFile(handle_of(fd), bytes, (DWORD)MIN(size, MOST_AT_ONCE), &got, NULL) ||
           GetLastError() == ERROR_MORE_DATA)
        if (got || !PeekNamedPipe(handle_of(fd), NULL, 0, NULL, NULL, NULL))
            return got;
    int error = last_error();
    if (error == EPIPE || GetLastError() == ERROR_HANDLE_EOF)
        return 0;
    FileStatus status;
    errno = !system_status_of(fd, &status) && status.kind == FILE_IS_FOLDER ? EISDIR : error;
    return -1;
}

/* What cannot be looked into is taken to be not ready, since a read might wait for ever. */
bool system_can_read(int fd) {
    DWORD waiting;
    if (GetFileType(handle_of(fd)) == FILE_TYPE_DISK)
        return true;
    if (PeekNamedPipe(handle_of(fd), NULL, 0, NULL, &waiting, NULL))
        return waiting;
    return last_error() == EPIPE;
}

/* Windows lets the reads of one handle take turns, so threads would gain nothing. */
bool system_reads_in_parallel(int fd) {
    (void)fd;
    return false;
}

bool system_read_at(int fd, char *bytes, size_t size, uint64_t offset) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> HALF_BITS)};
    DWORD got;
    return ReadFile(handle_of(fd), bytes, (DWORD)size, &got, &place) && got == size;
}

bool system_seek(int fd, uint64_t offset) {
    return SetFilePointerEx(handle_of(fd), (LARGE_INTEGER){.QuadPart = (LONGLONG)offset}, NULL,
                            FILE_BEGIN);
}

/* A console would take the bytes for those of its code page. */
static int write_console(HANDLE console, Text text) {
    int length, error = 0;
    wchar_t *wide = to_utf16(text, &length);
    DWORD written;
    for (int at = 0; at < length && !error; at += (int)written) {
        int count = MIN(length - at, CONSOLE_AT_ONCE);
        count += IS_LOW_SURROGATE(wide[at + count]);
        if (!WriteConsoleW(console, wide + at, (DWORD)count, &written, NULL))
            error = last_error();
    }
    free(wide);
    return error;
}

int system_write(int fd, Text text) {
    DWORD mode, written;
    if (text.size && text.size < MOST_AT_ONCE && GetConsoleMode(handle_of(fd), &mode))
        return write_console(handle_of(fd), text);
    for (; text.size; text = text_drop(text, written))
        if (!WriteFile(handle_of(fd), text.bytes, (DWORD)MIN(text.size, MOST_AT_ONCE), &written,
                       NULL))
            return last_error();
    return 0;
}

/* A console obeys escape sequences only when it is told to. */
bool system_is_terminal(int fd) {
    DWORD mode;
    return GetConsoleMode(handle_of(fd), &mode) &&
           (fd == STANDARD_INPUT || mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING ||
            SetConsoleMode(handle_of(fd), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}

unsigned system_terminal_width(int fd) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(fd), &screen))
        return 0;
    return (unsigned)(screen.srWindow.Right - screen.srWindow.Left + 1);
}
