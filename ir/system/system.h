/* What differs between operating systems. Linux has posix/ and linux/; macOS has posix/, macos/ and
 * generic/; Windows has windows/ and generic/. An error is an errno value, or one of those below.
 */
#ifndef IR_SYSTEM_SYSTEM_H
#define IR_SYSTEM_SYSTEM_H

#include "ir/support/text.h"

#include <pthread.h>
#include <regex.h>

/* These errors are distinct from every errno value. */
enum {
    CANNOT_KEEP_GROUP = -1,
    CANNOT_KEEP_ACL = -2,
    CANNOT_KEEP_ATTRIBUTE = -3,
    LEFT_IN_TEMPORARY = -4, /* Windows has removed the target, and refuses to rename the new file */
    IN_USE_ELSEWHERE = -5,
    CHANGED_WHILE_READ = -6,
};

/* What an error means. */
const char *system_error(int error);

/* ---- The process ---- */

/* Call it first. It gives the command line in UTF-8. From then on a closed pipe or a full quota
 * makes a write fail, and does not end the program. */
void system_start(int *count, char ***words);
/* Ends the program at once, from any thread, and leaves no temporary file. */
_Noreturn void system_exit(int status);
/* Whether the main thread's stack is at least so large. */
bool system_stack_holds(size_t size);
/* A number that differs from run to run, and that the input cannot know. */
uint64_t system_random(void);
/* How many cores the process may use. */
unsigned system_cores(void);
/* Asks for a thread to start on another core than the caller's. Such a thread then calls
 * system_allow_any_core. */
void system_prefer_other_core(pthread_attr_t *attributes);
void system_allow_any_core(void);

/* ---- Memory. These only make the program faster, and a system may ignore them. ---- */

/* NULL, or memory for free(), with at least the alignment of malloc. */
void *system_allocate_aligned(size_t alignment, size_t size);
void system_use_huge_pages(void *start, size_t size);
void system_prefault(const void *start, size_t size);
/* For a process that lives long: large blocks go back to the system when they are freed. */
void system_return_large_blocks(void);

/* ---- Names of files. They are in UTF-8 on Windows, and `/` separates their parts. ---- */

/* Respells a path or a pattern for paths that the user gave, in place. */
void system_respell_path(char *path);
/* The flags of fnmatch with which a pattern is compared to a path: Windows ignores case. */
int system_pattern_flags(void);
/* Calls `add` with each file that an operand stands for. On Windows the shell leaves wildcards to
 * the program. `add` frees the path. */
void system_expand_operand(const char *operand, void (*add)(void *context, char *path),
                           void *context);
/* The length of a leading `C:` or `//server/share` on Windows; else 0. */
size_t system_root_size(const char *path);
/* From the root and without links, or NULL if there is no such file. A root is spelt without its
 * final slash, both here and in `path`. The caller frees the result. */
char *system_real_path(const char *path);

/* ---- Files. All are binary. ---- */

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

typedef enum { FILE_IS_REGULAR, FILE_IS_FOLDER, FILE_IS_LINK, FILE_IS_OTHER } FileKind;

typedef struct {
    FileKind kind;
    uint64_t size, hard_links;
    uint64_t device, number; /* together they identify the file */
    uint64_t modified;       /* in the system's own unit */
} FileStatus;

/* Each of these three returns 0 or an error. */
int system_status(const char *path, bool follows_link, FileStatus *status);
int system_status_of(int fd, FileStatus *status);
/* Calls `add` for each entry but `.` and `..`, in no order. One that cannot be examined is taken
 * for a regular file, so that reading it gives the reason. */
int system_list_folder(const char *path, void (*add)(void *context, const char *name, FileKind),
                       void *context);

/* For reading. Returns a descriptor, or -1 and sets errno. */
int system_open(const char *path);
void system_close(int fd);
/* Waits for at least one byte. Returns how many it read, 0 at the end, or -1 and sets errno. */
ptrdiff_t system_read(int fd, char *bytes, size_t size);
/* Whether system_read would return without waiting. */
bool system_can_read(int fd);
/* Whether threads should call system_read_at, for a regular file that is at its start. */
bool system_reads_in_parallel(int fd);
/* Returns whether it read all. After it, seek before the next system_read. */
bool system_read_at(int fd, char *bytes, size_t size, uint64_t offset);
bool system_seek(int fd, uint64_t offset);
/* Writes all. Returns 0 or an error, which is EPIPE if the reader has gone. */
int system_write(int fd, Text text);

/* Whether it is a terminal and, if it is for output, obeys escape sequences. */
bool system_is_terminal(int fd);
/* Its columns, or 0. */
unsigned system_terminal_width(int fd);

/* ---- Replacing a file ---- */

/* A file is written beside its target, and takes the target's place and permissions when it is
 * closed. A symbolic link is followed. A device, a pipe or a name for an open descriptor, such as
 * /dev/stdout, is written directly. */
typedef struct {
    int fd, error;
    bool has_old; /* the target exists */
    char *target;
    struct Temporary *temporary;
} OutputFile;

OutputFile replacement_open(const char *path);
/* Returns 0, or an error with the target untouched. Set `error` first to give up. */
int replacement_close(OutputFile *file);
/* Whether writing to `path` would replace a file that is not empty. */
bool would_replace_data(const char *path);

/* ---- Regular expressions, with GNU's \s, \w, \b, \+, \? and \|. regfree releases one. ---- */

enum { REGEX_GROUPS = 10 };

bool system_regex_compile(regex_t *regex, const char *pattern, bool is_extended);
/* Finds the first match that starts at `from` or later. A NUL must follow `line`. */
bool system_regex_search(const regex_t *regex, Text line, size_t from,
                         regmatch_t groups[REGEX_GROUPS]);

#endif
