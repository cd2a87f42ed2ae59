/* What a folder holds. */
#pragma once

#include "base/arena.h"

#include <moter/load.h>

typedef struct folder_entry {
    const char *name;
    bool is_folder;
} folder_entry;

/* In the order of strcasecmp(). */
typedef struct folder_listing {
    folder_entry *entries;
    uint32_t count;
    bool exists;
} folder_listing;

/* A folder that is not there is empty. Returns false only if memory ran out. */
bool folder_list(arena *memory, const moter_files *files, const char *path,
                 folder_listing *listing);
