/* What a folder holds. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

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

/* The entries whose names begin with `prefix`, or with `stem` and a dot, in any letter case. */
folder_listing listing_with_prefix(folder_listing listing, span prefix);
folder_listing listing_with_stem(folder_listing listing, span stem);

typedef struct known_folder {
    const char *path;
    folder_listing listing;
} known_folder;

/* Listings that were made before. Start from a zeroed one; freeing its memory ends it. */
typedef struct folder_cache {
    arena memory;
    known_folder *folders; /* sorted by path */
    uint32_t count;
} folder_cache;

/* A model that names folders beyond this many gets no answer about them. */
constexpr int MOST_KNOWN_FOLDERS = 8192;

known_folder folder_cache_list(folder_cache *cache, const moter_files *files, const char *path);
