/* The two file systems that moter brings along. */
#pragma once

#include "base/arena.h"

#include <moter/load.h>

/* The disk. Start from a zeroed one. What was read stays valid until disk_close(). */
typedef struct disk {
    arena memory;
    moter_bytes *mappings;
    uint32_t mapping_count;
} disk;

moter_files disk_files(disk *state);
void disk_close(disk *state);

/* Files in memory. Their folders are implied by their paths. */
typedef struct file_set {
    const moter_file *items;
    size_t count;
} file_set;

moter_files file_set_files(file_set *set);
