#include "base/file.h"

#include "base/arena.h"
#include "base/path.h"
#include "base/source.h"
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Smaller files are copied, since reading a mapping faults if an editor shortens the file. */
constexpr int SMALLEST_MAPPED_SIZE = 16 << 20;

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
    const void *data = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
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
    /* NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): an open DIR has a descriptor */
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

typedef struct file_id {
    dev_t device;
    ino_t node;
} file_id;

bool file_ids_add(arena *memory, file_ids *ids, moter_strings paths)
{
    for (uint32_t i = 0; i < paths.count; i++) {
        struct stat status;
        if (stat(paths.items[i], &status) == 0) {
            file_id *added = ARENA_APPEND(memory, ids->items, ids->count);
            if (!added) {
                return false;
            }
            *added = (file_id){status.st_dev, status.st_ino};
        }
    }
    return true;
}

bool output_may_replace(const char *path, file_ids inputs, moter_error *error)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    for (uint32_t i = 0; exists && i < inputs.count; i++) {
        if (inputs.items[i].device == status.st_dev && inputs.items[i].node == status.st_ino) {
            return fail(error, MOTER_ERROR_ARGUMENT, "%s: this is an input; choose another name",
                        path);
        }
    }
    return true;
}

char *file_full_path(arena *memory, const char *path)
{
    char full[PATH_MAX];
    const char *found = realpath(path, full);
    if (found || strcmp(path, ".") == 0) {
        return arena_string(memory, found ? found : path);
    }
    const char *folder = path_folder(memory, path);
    folder = folder ? file_full_path(memory, folder) : nullptr;
    return folder ? path_join(memory, folder, path_name(path)) : nullptr;
}

bool file_holds(const char *path, moter_bytes bytes)
{
    moter_bytes found = {};
    if (!file_map(path, &found, nullptr)) {
        return false;
    }
    const bool same =
        found.size == bytes.size && (!bytes.size || !memcmp(found.data, bytes.data, bytes.size));
    file_unmap(found);
    return same;
}

bool companion_may_replace(const char *path, bool force, moter_error *error)
{
    return force || file_kind_of(path) == FILE_ABSENT ||
           fail(error, MOTER_ERROR_FILE,
                "%s: a different file of this name is in the way (--force replaces it)", path);
}

typedef enum draft_kind { DRAFT_FILE, DRAFT_FOLDER, DRAFT_REMOVAL } draft_kind;

typedef struct draft {
    draft_kind kind;
    const char *path, *hidden;
} draft;

static bool note_draft(drafts *pending, draft_kind kind, const char *path, const char *hidden)
{
    const char *copy = arena_string(&pending->memory, path);
    draft *slot = copy ? ARENA_APPEND(&pending->memory, pending->items, pending->count) : nullptr;
    if (slot) {
        *slot = (draft){kind, copy, hidden};
    }
    return slot;
}

bool drafts_make_folder(drafts *pending, const char *path)
{
    if (file_kind_of(path) == FILE_FOLDER) {
        return true;
    }
    const char *parent = path_folder(&pending->memory, path);
    if (!parent || (strcmp(parent, path) != 0 && !drafts_make_folder(pending, parent))) {
        return false;
    }
    if (mkdir(path, 0777) == 0) {
        return note_draft(pending, DRAFT_FOLDER, path, nullptr);
    }
    return (errno == EEXIST && file_kind_of(path) == FILE_FOLDER) ||
           fail_errno(pending->memory.error, path);
}

bool drafts_remove(drafts *pending, const char *path)
{
    return note_draft(pending, DRAFT_REMOVAL, path, nullptr);
}

bool file_make_folder(const char *path, moter_error *error)
{
    drafts pending = {.memory = {.error = error}};
    return drafts_close(&pending, drafts_make_folder(&pending, path));
}

static FILE *open_draft(drafts *pending, const char *path)
{
    arena *memory = &pending->memory;
    if (file_kind_of(path) > FILE_REGULAR) {
        fail(memory->error, MOTER_ERROR_FILE, "%s: not a regular file", path);
        return nullptr;
    }
    const char *hidden = arena_printf(memory, "%.*s.moter-%d-%u", (int)(path_name(path) - path),
                                      path, gettid(), pending->count);
    if (!hidden || !note_draft(pending, DRAFT_FILE, path, hidden)) {
        return nullptr;
    }
    FILE *stream = fopen(hidden, "wbxe");
    if (!stream) {
        pending->count--;
        fail_errno(memory->error, path);
    }
    return stream;
}

const char *drafts_add(drafts *pending, const char *path)
{
    FILE *stream = open_draft(pending, path);
    if (!stream) {
        return nullptr;
    }
    fclose(stream);
    return pending->items[pending->count - 1].hidden;
}

bool drafts_write(drafts *pending, moter_file file)
{
    FILE *stream = open_draft(pending, file.path);
    if (!stream) {
        return false;
    }
    const bool written = !file.bytes.size || fwrite(file.bytes.data, file.bytes.size, 1, stream);
    return (fclose(stream) == 0 && written) || fail_errno(pending->memory.error, file.path);
}

bool drafts_close(drafts *pending, bool keep)
{
    for (uint32_t i = 0; keep && i < pending->count; i++) {
        const draft file = pending->items[i];
        keep = (file.kind == DRAFT_FILE      ? rename(file.hidden, file.path)
                : file.kind == DRAFT_REMOVAL ? unlink(file.path)
                                             : 0) == 0 ||
               fail_errno(pending->memory.error, file.path);
    }
    for (uint32_t i = pending->count; !keep && i-- > 0;) {
        const draft file = pending->items[i];
        if (file.kind != DRAFT_REMOVAL) {
            remove(file.kind == DRAFT_FILE ? file.hidden : file.path);
        }
    }
    arena_free(&pending->memory);
    *pending = (drafts){.memory = pending->memory};
    return keep;
}

typedef struct write_order {
    file_set files;
    file_folders folders;
    moter_error *error;
} write_order;

static bool write_drafts(void *context)
{
    const write_order *order = context;
    drafts pending = {.memory = {.error = order->error}};
    bool ok = true;
    for (size_t i = 0; ok && i < order->files.count; i++) {
        const moter_file file = order->files.items[i];
        if (order->folders == FOLDERS_MAKE) {
            const char *folder = path_folder(&pending.memory, file.path);
            ok = folder && drafts_make_folder(&pending, folder);
        }
        ok = ok && drafts_write(&pending, file);
    }
    return drafts_close(&pending, ok);
}

bool file_write_all(const moter_file *files, size_t count, file_folders folders, moter_error *error)
{
    return system_hold_signals(write_drafts, &(write_order){{files, count}, folders, error});
}
