/* The one folder that a sandboxed command may write to. */
#include "grading/sandbox/folder.h"

#include <fts.h>
#include <stddef.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { BLOCK_BYTES = 4096 };

/* Another command may be changing the folder. fts enters each subfolder and checks that it is still the
 * same one, so a link that is swapped in leads nowhere. */
bool folder_give(const char *path, uid_t user)
{
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_XDEV, NULL);
    if (!tree)
        return false;
    for (FTSENT *entry; (entry = fts_read(tree));)
        if (entry->fts_info != FTS_DP && lchown(entry->fts_accpath, user, user) != 0 && entry->fts_level == 0)
            break;
    fts_close(tree);
    struct stat status;
    return stat(path, &status) == 0 && status.st_uid == user;
}

long long folder_disk_use(const char *path)
{
    struct statvfs disk;
    if (statvfs(path, &disk) != 0)
        return 0;
    return (long long)((disk.f_blocks - disk.f_bfree) * disk.f_frsize +
                       (disk.f_files - disk.f_ffree) * BLOCK_BYTES);
}

bool folder_is_too_big(const char *path)
{
    long long room = (long long)FOLDER_MEGABYTES << 20;
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_XDEV, NULL);
    for (FTSENT *entry; tree && room >= 0 && (entry = fts_read(tree));)
        if (entry->fts_info == FTS_DNR)
            room = -1;
        else if (entry->fts_info != FTS_NS && entry->fts_info != FTS_DP)
            room -= BLOCK_BYTES + 512LL * entry->fts_statp->st_blocks;
    if (tree)
        fts_close(tree);
    return room < 0;
}
