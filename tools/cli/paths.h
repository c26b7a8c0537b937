/* File names as C strings. Each result that is a `char *` is the caller's to free. */
#ifndef TOOLS_CLI_PATHS_H
#define TOOLS_CLI_PATHS_H

#include "ir/support/text.h"

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_link(const char *path);
/* Whether both exist, and lead to one file. */
bool paths_are_same_file(const char *a, const char *b);
/* Whether it ends in `.ll`, on Windows in either case. */
bool path_names_ir(const char *path);
bool path_is_absolute(const char *path);
/* Whether it is a root without its slash: empty, or on Windows `C:` or `//server/share`. */
bool path_is_root(const char *path);
/* All after the last slash. */
const char *path_last_name(const char *path);
/* All before the last slash, so that the root is empty; or `.` if there is no slash. */
Text path_folder(const char *path);
/* From the root, and without links as far as the path exists. The root itself is empty. */
char *path_real(Text path);
/* The same for the folder of `path`, with its last name kept as it is. */
char *path_in_real_folder(const char *path);
/* Of two real paths: whether `path` is `folder` or lies below it. */
bool path_is_within(const char *path, const char *folder);
/* Appends the way from `folder` to `path`, which are both real. There is none to another drive,
 * so then it appends `path`. */
void path_add_relative(Buffer *out, const char *folder, const char *path);

#endif
