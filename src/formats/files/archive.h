/* PAK and PK3 (ZIP) files. Names inside match in any letter case and with either slash. */
#pragma once

#include "base/arena.h"

#include <moter/load.h>

#include <stdio.h>

#define UNPACK_FIRST "an archive inside an archive has to be unpacked first"

typedef struct archive_entry {
    const char *name;
    uint64_t place; /* an offset in a PAK, an index in a ZIP */
    uint64_t size, packed_size;
    uint32_t order;
    uint32_t times_read;
    const uint8_t *kept; /* the bytes, if the owner of the archive chose to keep them */
} archive_entry;

typedef struct archive {
    const char *path;
    archive_entry *entries; /* in the order of strcasecmp() */
    uint32_t entry_count;
    int64_t size;
    uint64_t unpacked; /* bytes read since the owner last zeroed this; too many are refused */
    bool is_zip;
    FILE *pak;
    struct zip *zip;
} archive;

/* Whether a file of this name is worth trying as an archive. */
bool is_archive_name(const char *path);

bool is_archive(moter_bytes bytes);

/* Reads the directory of the file at pack->path into `memory`. A file that is no archive fails
 * with MOTER_ERROR_UNSUPPORTED. Call archive_close() in any case. */
bool archive_open(archive *pack, arena *memory);

/* Gives back the file descriptor. The directory stays, and a later read opens the file again. */
void archive_close(archive *pack);

archive_entry *archive_find(const archive *pack, const char *name);

/* As moter_files.list. The archive's own top is "". */
bool archive_list(const archive *pack, const char *folder, moter_visit_entry *visit, void *context);

/* Returns entry->size bytes, allocated in `memory`. */
uint8_t *archive_read(archive *pack, const archive_entry *entry, arena *memory);
