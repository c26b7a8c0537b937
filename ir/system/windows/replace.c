/* Replaces files on Windows. A temporary file is marked for deletion until it is whole, so that not
 * even a program that is killed leaves it behind. */
#include "ir/system/windows/win32.h"

#include <stdatomic.h>
#include <wchar.h>

typedef struct Temporary {
    wchar_t *name, *target;
    bool is_marked;
} Temporary;

/* Whoever has a temporary file that is not marked shares it. Whoever ends the program takes it. */
static SRWLOCK unmarked = SRWLOCK_INIT;

_Noreturn void system_exit(int status) {
    AcquireSRWLockExclusive(&unmarked);
    ExitProcess((UINT)status);
}

/* The default handler then ends the program. */
static BOOL WINAPI wait_for_renaming(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&unmarked);
    return FALSE;
}

static void catch_interrupts(void) {
    SetConsoleCtrlHandler(wait_for_renaming, TRUE);
}

static bool mark_for_deletion(int fd, bool deletes) {
    FILE_DISPOSITION_INFO disposition = {deletes};
    return SetFileInformationByHandle(handle_of(fd), FileDispositionInfo, &disposition,
                                      sizeof disposition);
}

/* NULL on a file system that has none. */
static PSECURITY_DESCRIPTOR acl_of(const wchar_t *path) {
    DWORD size = 0;
    GetFileSecurityW(path, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    PSECURITY_DESCRIPTOR acl = memory_allocate(size, 1);
    if (size && GetFileSecurityW(path, DACL_SECURITY_INFORMATION, acl, size, &size))
        return acl;
    free(acl);
    return NULL;
}

/* From its first moment, it is no more open to others than the old file. */
static void create_beside(OutputFile *file) {
    enum {
        KEPT = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_ENCRYPTED |
               FILE_ATTRIBUTE_NOT_CONTENT_INDEXED
    };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static atomic_uint serial;
    pthread_once(&once, catch_interrupts);
    Temporary *temporary = file->temporary = memory_zeroed(1, sizeof *temporary);
    temporary->target = native_path(file->target);
    SECURITY_ATTRIBUTES security = {sizeof security, NULL, FALSE};
    DWORD attributes = 0;
    if (file->has_old) {
        security.lpSecurityDescriptor = acl_of(temporary->target);
        attributes = GetFileAttributesW(temporary->target) & KEPT;
    }
    do {
        char *name =
            string_format("%s/../.llvet-%lu-%u", file->target, GetCurrentProcessId(), serial++);
        free(temporary->name);
        temporary->name = native_path(name);
        free(name);
        AcquireSRWLockShared(&unmarked);
        file->fd = HandleToLong(CreateFileW(temporary->name, GENERIC_WRITE | DELETE, 0, &security,
                                            CREATE_NEW, attributes, NULL));
        file->error = file->fd < 0 ? last_error() : 0;
        temporary->is_marked = !file->error && mark_for_deletion(file->fd, true);
        ReleaseSRWLockShared(&unmarked);
    } while (file->error == EEXIST);
    free(security.lpSecurityDescriptor);
}

/* There is no old text to protect in a device, or behind a link that leads nowhere yet. */
static void open_directly(OutputFile *file, const char *path, DWORD disposition) {
    wchar_t *native = native_path(path);
    file->fd =
        HandleToLong(CreateFileW(native, GENERIC_WRITE, SHARE_ALL, NULL, disposition, 0, NULL));
    file->error = file->fd < 0 ? last_error() : 0;
    free(native);
}

/* The temporary file gets the same rights, so without these it could not be removed either. */
static int why_not_replaceable(const char *path) {
    HANDLE old = open_existing(path, GENERIC_WRITE | DELETE, 0);
    if (old == INVALID_HANDLE_VALUE)
        return last_error();
    BY_HANDLE_FILE_INFORMATION about;
    bool is_read_only =
        GetFileInformationByHandle(old, &about) && about.dwFileAttributes & FILE_ATTRIBUTE_READONLY;
    CloseHandle(old);
    return is_read_only ? EACCES : 0;
}

OutputFile replacement_open(const char *path) {
    FileStatus old;
    OutputFile file = {.fd = -1, .error = system_status(path, true, &old)};
    file.has_old = !file.error;
    if (file.error == ENOENT && !system_status(path, false, &old)) {
        open_directly(&file, path, OPEN_ALWAYS);
    } else if (file.error == ENOENT) {
        file.target = string_copy(text_of(path));
        create_beside(&file);
    } else if (file.has_old && old.kind == FILE_IS_FOLDER) {
        file.error = EISDIR;
    } else if (file.has_old && old.kind != FILE_IS_REGULAR) {
        open_directly(&file, path, OPEN_EXISTING);
    } else if (file.has_old && !(file.error = why_not_replaceable(path))) {
        file.target = system_real_path(path);
        if (file.target)
            create_beside(&file);
        else
            file.error = ENOENT;
    }
    return file;
}

/* ReplaceFile keeps the ACL, the named streams, the compression and the time of creation, and fails
 * if it cannot. One of its failures leaves the new file as the only one. */
static int take_place(const Temporary *temporary, bool has_old) {
    if (has_old && ReplaceFileW(temporary->target, temporary->name, NULL, 0, NULL, NULL))
        return 0;
    if (has_old && GetLastError() != ERROR_UNABLE_TO_MOVE_REPLACEMENT)
        return last_error();
    if (MoveFileExW(temporary->name, temporary->target, MOVEFILE_REPLACE_EXISTING))
        return 0;
    int error = last_error();
    bool is_gone = GetFileAttributesW(temporary->target) == INVALID_FILE_ATTRIBUTES;
    return has_old && is_gone ? LEFT_IN_TEMPORARY : error;
}

int replacement_close(OutputFile *file) {
    Temporary *temporary = file->temporary;
    AcquireSRWLockShared(&unmarked);
    if (!file->error && temporary && temporary->is_marked && !mark_for_deletion(file->fd, false))
        file->error = last_error();
    if (file->fd >= 0 && !CloseHandle(handle_of(file->fd)) && !file->error)
        file->error = last_error();
    if (temporary && !file->error)
        file->error = take_place(temporary, file->has_old);
    if (temporary && file->fd >= 0 && file->error && file->error != LEFT_IN_TEMPORARY)
        DeleteFileW(temporary->name);
    ReleaseSRWLockShared(&unmarked);
    if (temporary) {
        free(temporary->name);
        free(temporary->target);
    }
    free(temporary);
    free(file->target);
    return file->error;
}

bool would_replace_data(const char *path) {
    FileStatus old;
    return !system_status(path, true, &old) && old.kind == FILE_IS_REGULAR && old.size;
}
