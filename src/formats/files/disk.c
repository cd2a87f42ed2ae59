#include "base/file.h"
#include "formats/files/archive.h"
#include "formats/files/files.h"

#include <limits.h>
#include <string.h>

/* A game folder can hold more archives than a process has file descriptors. */
constexpr int MOST_OPEN_ARCHIVES = 64;

/* Every model of a game reads the same scripts, so small entries that are read often stay. */
constexpr int LARGEST_KEPT_ENTRY = 512 << 10;
constexpr int MOST_KEPT_BYTES = 32 << 20;
constexpr int READS_BEFORE_KEEPING = 2;

typedef struct known_archive {
    archive pack;
    size_t path_length;
    const moter_error *problem; /* how it is damaged, or nullptr */
} known_archive;

static bool ends_name(char c)
{
    return c == '/' || c == '\\' || c == '\0';
}

static known_archive *known_archive_on(const disk *state, const char *path)
{
    for (uint32_t i = 0; i < state->archive_count; i++) {
        known_archive *known = &state->archives[i];
        if (strncmp(path, known->pack.path, known->path_length) == 0 &&
            ends_name(path[known->path_length])) {
            return known;
        }
    }
    return nullptr;
}

/* The length of the regular file that the path begins with, or 0. */
static size_t leading_file_length(const disk *state, const char *path)
{
    const known_archive *known = known_archive_on(state, path);
    char start[PATH_MAX];
    size_t length = strlen(path);
    if (known || length >= sizeof start) {
        return known ? known->path_length : 0;
    }
    for (memcpy(start, path, length + 1); length > 0; length--) {
        if (ends_name(start[length])) {
            start[length] = '\0';
            const file_kind kind = file_kind_of(start);
            if (kind != FILE_ABSENT) {
                return kind == FILE_REGULAR ? length : 0;
            }
        }
    }
    return 0;
}

size_t disk_outer_length(const disk *state, const char *path)
{
    const size_t length = leading_file_length(state, path);
    return length ? length : strlen(path);
}

static void close_archives(disk *state)
{
    for (uint32_t i = 0; i < state->archive_count; i++) {
        archive_close(&state->archives[i].pack);
    }
    state->open_count = 0;
}

static void make_room_to_open(disk *state, const archive *pack)
{
    if (!pack->pak && !pack->zip && ++state->open_count > MOST_OPEN_ARCHIVES) {
        close_archives(state);
    }
}

static known_archive *add_archive(disk *state, const char *path, size_t length, moter_error *error)
{
    moter_error problem = {};
    state->memory.error = &problem;
    char *own_path = arena_text(&state->memory, path, length);
    known_archive fresh = {{.path = own_path}, length, nullptr};
    make_room_to_open(state, &fresh.pack);
    if (own_path && !archive_open(&fresh.pack, &state->memory) &&
        problem.status == MOTER_ERROR_MALFORMED) {
        archive_close(&fresh.pack);
        fresh.problem = arena_copy(&state->memory, &problem, 1, sizeof problem);
    }
    known_archive *known = problem.status == MOTER_OK || fresh.problem
                               ? ARENA_APPEND(&state->memory, state->archives, state->archive_count)
                               : nullptr;
    state->memory.error = error;
    if (known) {
        *known = fresh;
    } else {
        archive_close(&fresh.pack);
        arena_release(&state->memory, own_path);
        fail(error, problem.status, "%s", problem.message);
    }
    return known;
}

/* The archive that the first `length` bytes of the path name. It lasts until the next call. */
static archive *archive_at(disk *state, const char *path, size_t length, moter_error *error)
{
    known_archive *known = known_archive_on(state, path);
    known = known ? known : add_archive(state, path, length, error);
    if (known && known->problem) {
        fail(error, known->problem->status, "%s", known->problem->message);
        return nullptr;
    }
    return known ? &known->pack : nullptr;
}

static bool read_entry(disk *state, archive *pack, archive_entry *entry, moter_bytes *bytes)
{
    const uint8_t *data = entry->kept;
    if (!data) {
        const bool keeps = ++entry->times_read > READS_BEFORE_KEEPING &&
                           entry->size <= LARGEST_KEPT_ENTRY && state->kept_size < MOST_KEPT_BYTES;
        make_room_to_open(state, pack);
        data = archive_read(pack, entry, keeps ? &state->memory : &state->reads);
        entry->kept = keeps ? data : nullptr;
        state->kept_size += keeps ? entry->size : 0;
    }
    *bytes = (moter_bytes){data, entry->size};
    return data;
}

static bool read_whole_file(disk *state, const char *path, moter_bytes *bytes, moter_error *error)
{
    if (!file_map(path, bytes, error)) {
        return false;
    }
    moter_bytes *kept = ARENA_APPEND(&state->reads, state->mappings, state->mapping_count);
    if (!kept) {
        file_unmap(*bytes);
        return false;
    }
    *kept = *bytes;
    return true;
}

static bool read_from_disk(void *user, const char *path, moter_bytes *bytes, moter_error *error)
{
    disk *state = user;
    state->reads.error = state->memory.error = error;
    const size_t length = disk_outer_length(state, path);
    if (!path[length]) {
        return read_whole_file(state, path, bytes, error);
    }
    archive *pack = archive_at(state, path, length, error);
    archive_entry *entry = pack ? archive_find(pack, path + length) : nullptr;
    if (pack && !entry) {
        const bool is_nested =
            strcasestr(path + length, ".pk3/") || strcasestr(path + length, ".pak/");
        return fail(error, MOTER_ERROR_FILE, "%s: %s", path,
                    is_nested ? UNPACK_FIRST : "the archive holds no such file");
    }
    return entry && read_entry(state, pack, entry, bytes);
}

static bool list_on_disk(void *user, const char *folder, moter_visit_entry *visit, void *context)
{
    disk *state = user;
    if (!known_archive_on(state, folder) && file_list(folder, visit, context)) {
        return true;
    }
    const size_t length = leading_file_length(state, folder);
    const archive *pack = length ? archive_at(state, folder, length, nullptr) : nullptr;
    return pack && archive_list(pack, folder + length, visit, context);
}

moter_files disk_files(disk *state)
{
    return (moter_files){read_from_disk, list_on_disk, state};
}

disk *disk_of(const moter_files *files)
{
    return files->read == read_from_disk ? files->user : nullptr;
}

void disk_end_load(disk *state)
{
    for (uint32_t i = 0; i < state->mapping_count; i++) {
        file_unmap(state->mappings[i]);
    }
    for (uint32_t i = 0; i < state->archive_count; i++) {
        state->archives[i].pack.unpacked = 0;
    }
    arena_free(&state->reads);
    state->mappings = nullptr;
    state->mapping_count = 0;
    if (state->folders.count > MOST_KNOWN_FOLDERS / 8) {
        arena_free(&state->folders.memory);
        state->folders = (folder_cache){};
    }
}

void disk_close(disk *state)
{
    disk_end_load(state);
    close_archives(state);
    arena_free(&state->memory);
    arena_free(&state->folders.memory);
    *state = (disk){};
}
