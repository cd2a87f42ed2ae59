/* The two file systems that moter brings along. */
#pragma once

#include "base/source.h"
#include "formats/files/folder.h"

#include <moter/load.h>

/* The disk, where a path may go on inside an archive and an archive lists as a folder. Start from
 * a zeroed one, and keep it to one thread. Passing it to many loads saves opening archives again;
 * it then sees each archive and folder as it first was. What was read stays valid until a load on
 * it ends. */
typedef struct disk {
    arena reads; /* what the present load has read */
    moter_bytes *mappings;
    uint32_t mapping_count;

    arena memory; /* what serves every load */
    struct known_archive *archives;
    uint32_t archive_count, open_count;
    uint64_t kept_size;
    folder_cache folders; /* those that loads have searched */
} disk;

moter_files disk_files(disk *state);
void disk_close(disk *state);

/* The disk behind `files`, or nullptr if they are of another kind. */
disk *disk_of(const moter_files *files);

/* Frees what was read. */
void disk_end_load(disk *state);

/* How much of the path names something on the disk: all of it, or the archive that it enters. */
size_t disk_outer_length(const disk *state, const char *path);

/* Files in memory. Their folders are implied by their paths. */
moter_files file_set_files(file_set *set);
