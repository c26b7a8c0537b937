/* What the files of windows/ share. A descriptor is a handle, of which only 32 bits count, or the
 * number of a standard stream, which no handle can be. */
#ifndef IR_SYSTEM_WINDOWS_WIN32_H
#define IR_SYSTEM_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#undef TEXT

#include "ir/system/system.h"

#include <errno.h>
#include <stdlib.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

HANDLE handle_of(int fd);
/* GetLastError as an errno value. */
int last_error(void);

/* The caller frees the result of each of these three. */
wchar_t *to_utf16(Text text, int *length);
char *from_utf16(const wchar_t *string);
/* A full path in the form that has no limit of 260 characters. */
wchar_t *native_path(const char *path);

/* Opens a file or a folder that exists, and hinders nobody else. Keeps the last error. */
HANDLE open_existing(const char *path, DWORD access, DWORD flags);

#endif
