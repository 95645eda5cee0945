/* The one folder that a sandboxed command may write to. */
#pragma once
#include <stdbool.h>
#include <sys/types.h>

enum { FOLDER_MEGABYTES = 512 };

/* Hands it over with all that it holds, following no link. */
bool folder_give(const char *path, uid_t user);

/* The bytes in use on its whole file system, which is cheap to ask. */
long long folder_disk_use(const char *path);

/* True if it holds more than FOLDER_MEGABYTES, counting a block for each file, or if it hides what it holds.
 */
bool folder_is_too_big(const char *path);
