/* Files on the disk. */
#pragma once

#include "base/arena.h"

#include <moter/load.h>

/* Maps a regular file for reading, and refuses anything else. */
bool file_map(const char *path, moter_bytes *bytes, moter_error *error);
void file_unmap(moter_bytes bytes);

/* Visits the folder's regular files and folders. Returns false if it cannot be listed. */
bool file_list(const char *folder, moter_visit_entry *visit, void *context);

typedef enum file_kind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } file_kind;
file_kind file_kind_of(const char *path);

/* A value that changes whenever the file is written or replaced; 0 if it is absent or empty. */
uint64_t file_stamp(const char *path);

/* Whether both paths lead to one existing file. */
bool file_is_same(const char *a, const char *b);

/* Files as the disk knows them, whichever paths lead there. Start from a zeroed one. */
typedef struct file_ids {
    struct file_id *items;
    uint32_t count;
} file_ids;

bool file_ids_add(arena *memory, file_ids *ids, moter_strings paths);

/* Fails if the path leads to one of the inputs. */
bool output_may_replace(const char *path, file_ids inputs, moter_error *error);

/* The path from the root, with no links or dots in as much of it as exists. */
char *file_full_path(arena *memory, const char *path);

/* Whether the file at `path` holds exactly these bytes. */
bool file_holds(const char *path, moter_bytes bytes);

/* For a companion that differs from what is at `path`: only `force` lets it replace a file. */
bool companion_may_replace(const char *path, bool force, moter_error *error);

/* Makes the folder and any missing parents. */
bool file_make_folder(const char *path, moter_error *error);

/* Files that stay under hidden names, beside their own, until all of them are whole. A thread has
 * one set at a time. Start from a zeroed one whose arena has an error. */
typedef struct drafts {
    arena memory;
    struct draft *items;
    uint32_t count;
} drafts;

/* Makes the folder and any missing parents, which stay only if the files do. */
bool drafts_make_folder(drafts *pending, const char *path);

/* Makes an empty file that will replace `path`, and returns its name for the time being. */
const char *drafts_add(drafts *pending, const char *path);
bool drafts_write(drafts *pending, moter_file file);

/* Has a file go when the others take their names. */
bool drafts_remove(drafts *pending, const char *path);

/* Gives the files their own names if `keep` is set, and else removes them and returns false. */
bool drafts_close(drafts *pending, bool keep);

typedef enum file_folders { FOLDERS_MUST_EXIST, FOLDERS_MAKE } file_folders;

/* Writes the files, replacing what is there. None appears unless all were written whole, whether
 * the disk fills up or the user interrupts. */
bool file_write_all(const moter_file *files, size_t count, file_folders folders,
                    moter_error *error);
