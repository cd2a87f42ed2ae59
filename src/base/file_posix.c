#include "base/file.h"

#include "base/arena.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Smaller files are copied, since reading a mapping faults if an editor shortens the file. */
enum { SMALLEST_MAPPED_SIZE = 16 << 20 };

static bool copy_open_file(int file, size_t size, moter_bytes *bytes)
{
    uint8_t *data = malloc(size + 1);
    const ssize_t got = data ? read(file, data, size) : -1;
    if (got < 0) {
        free(data);
        return false;
    }
    *bytes = (moter_bytes){data, (size_t)got};
    return true;
}

static bool map_open_file(int file, size_t size, moter_bytes *bytes)
{
    const void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    *bytes = (moter_bytes){data, size};
    return data != MAP_FAILED;
}

bool file_map(const char *path, moter_bytes *bytes, moter_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_errno(error, path);
    }
    if (!S_ISREG(status.st_mode)) {
        return fail(error, MOTER_ERROR_FILE, "%s: not a regular file", path);
    }
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return fail_errno(error, path);
    }
    const size_t size = (size_t)status.st_size;
    const bool ok = (size < SMALLEST_MAPPED_SIZE ? copy_open_file(file, size, bytes)
                                                 : map_open_file(file, size, bytes)) ||
                    fail_errno(error, path);
    close(file);
    return ok;
}

void file_unmap(moter_bytes bytes)
{
    const union {
        const uint8_t *shared;
        void *owned;
    } data = {bytes.data};
    if (bytes.size < SMALLEST_MAPPED_SIZE) {
        free(data.owned);
    } else {
        munmap(data.owned, bytes.size);
    }
}

static file_kind kind_at(int folder, const char *path)
{
    struct stat status;
    if (fstatat(folder, path, &status, 0) != 0) {
        return FILE_ABSENT;
    }
    return S_ISREG(status.st_mode)   ? FILE_REGULAR
           : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                     : FILE_SPECIAL;
}

file_kind file_kind_of(const char *path)
{
    return kind_at(AT_FDCWD, path);
}

bool file_list(const char *folder, moter_visit_entry *visit, void *context)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
            continue;
        }
        const file_kind kind = entry->d_type == DT_REG   ? FILE_REGULAR
                               : entry->d_type == DT_DIR ? FILE_FOLDER
                                                         : kind_at(dirfd(listing), name);
        if (kind == FILE_REGULAR || kind == FILE_FOLDER) {
            visit(context, name, kind == FILE_FOLDER);
        }
    }
    closedir(listing);
    return true;
}

uint64_t file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0)) {
        return 0;
    }
    const uint64_t changed =
        (uint64_t)status.st_ctim.tv_sec * 1000000000 + (uint64_t)status.st_ctim.tv_nsec;
    return changed ^ (uint64_t)status.st_size << 40 ^ status.st_ino << 20;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_make_folder(const char *path, moter_error *error)
{
    if (file_kind_of(path) == FILE_FOLDER) {
        return true;
    }
    arena scratch = {.error = error};
    const char *parent = path_folder(&scratch, path);
    const bool ok =
        parent && (strcmp(parent, path) == 0 || file_make_folder(parent, error)) &&
        (mkdir(path, 0777) == 0 || file_kind_of(path) == FILE_FOLDER || fail_errno(error, path));
    arena_free(&scratch);
    return ok;
}

static bool write_draft(const moter_file *file, const char *draft, moter_error *error)
{
    if (file_kind_of(file->path) > FILE_REGULAR) {
        return fail(error, MOTER_ERROR_FILE, "%s: not a regular file", file->path);
    }
    FILE *stream = fopen(draft, "wbxe");
    if (!stream) {
        return fail_errno(error, file->path);
    }
    const moter_bytes bytes = file->bytes;
    const bool written = bytes.size == 0 || fwrite(bytes.data, bytes.size, 1, stream) == 1;
    return (fclose(stream) == 0 && written) || fail_errno(error, file->path);
}

bool file_write_all(const moter_file *files, size_t count, moter_error *error)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);

    arena scratch = {.error = error};
    const char **drafts = ARENA_NEW(&scratch, const char *, count);
    bool ok = drafts;
    for (size_t i = 0; ok && i < count; i++) {
        const char *folder = path_folder(&scratch, files[i].path);
        drafts[i] = folder ? arena_printf(&scratch, "%s/.moter-%d-%zu", folder, gettid(), i) : NULL;
        ok = drafts[i] && write_draft(&files[i], drafts[i], error);
    }
    for (size_t i = 0; drafts && i < count && drafts[i]; i++) {
        ok = ok && (rename(drafts[i], files[i].path) == 0 || fail_errno(error, files[i].path));
        if (!ok) {
            unlink(drafts[i]);
        }
    }
    arena_free(&scratch);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}
