/* Files on the disk. */
#pragma once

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

/* Makes the folder and any missing parents. */
bool file_make_folder(const char *path, moter_error *error);

/* Writes the files, replacing what is there. None appears unless all were written whole, whether
 * the disk fills up or the user interrupts. */
bool file_write_all(const moter_file *files, size_t count, moter_error *error);
