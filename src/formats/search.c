#include "formats/search.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/files/archive.h"
#include "formats/formats.h"

typedef struct visited_folder {
    uint64_t stamp;
    const char *path;
} visited_folder;

typedef struct search {
    moter_files files;
    arena *memory;
    arena scratch;
    moter_strings *found;
    visited_folder *visited;
    uint32_t visited_count;
    const char *inner_archive; /* one that was passed over, because it lies in another */
} search;

static bool add_model(const search *state, const char *path)
{
    const char *copy = arena_string(state->memory, path);
    const char **slot =
        copy ? ARENA_APPEND(state->memory, state->found->items, state->found->count) : nullptr;
    if (slot) {
        *slot = copy;
    }
    return slot;
}

/* Links can lead to one folder many times, or in a circle. Inside an archive there are none. */
static bool was_visited(const search *state, visited_folder folder)
{
    for (uint32_t i = 0; folder.stamp && i < state->visited_count; i++) {
        if (state->visited[i].stamp == folder.stamp &&
            file_is_same(state->visited[i].path, folder.path)) {
            return true;
        }
    }
    return false;
}

static bool is_worth_a_look(search *state, folder_entry entry, const char *path)
{
    /* macOS leaves "._NAME" beside the files that it copies or packs. */
    if (entry.is_folder || strncmp(entry.name, "._", 2) == 0) {
        return entry.is_folder;
    }
    if (is_archive_name(path)) {
        const file_kind kind = file_kind_of(path);
        state->inner_archive = kind == FILE_ABSENT ? path : state->inner_archive;
        return kind == FILE_REGULAR;
    }
    const format *kind = format_of_path(entry.name);
    return kind && kind->read;
}

static bool search_path(search *state, const char *path)
{
    const visited_folder self = {file_stamp(path), path};
    folder_listing listing;
    if (was_visited(state, self)) {
        return true;
    }
    if (!folder_list(&state->scratch, &state->files, path, &listing)) {
        return false;
    }
    const folder_format *whole = format_of_folder(listing);
    if (whole && is_obj_collection(&state->scratch, &state->files, path, listing)) {
        whole = nullptr;
    }
    const bool was_named = state->visited_count == 0;
    if (!listing.exists || (whole && (was_named || !whole->is_part))) {
        return add_model(state, path);
    }
    visited_folder *slot = ARENA_APPEND(&state->scratch, state->visited, state->visited_count);
    if (!slot || (whole && !add_model(state, path))) {
        return false;
    }
    *slot = self;
    for (uint32_t i = 0; i < listing.count; i++) {
        const folder_entry entry = listing.entries[i];
        const char *inner = path_join(&state->scratch, path, entry.name);
        if (!inner) {
            return false;
        }
        const bool holds_more = entry.is_folder || is_archive_name(inner);
        if (!(whole && whole->is_part(entry.name)) && is_worth_a_look(state, entry, inner) &&
            !(holds_more ? search_path(state, inner) : add_model(state, inner))) {
            return false;
        }
    }
    return true;
}

bool model_search(arena *memory, disk *files, const char *path, moter_strings *found)
{
    search state = {disk_files(files), memory, {.error = memory->error}, .found = found};
    const uint32_t count_before = found->count;
    bool ok = search_path(&state, path);
    if (ok && found->count == count_before) {
        ok = state.inner_archive
                 ? fail(memory->error, MOTER_ERROR_UNSUPPORTED, "%s: " UNPACK_FIRST,
                        state.inner_archive)
                 : fail(memory->error, MOTER_ERROR_FILE, "%s: there is no model in it", path);
    }
    arena_free(&state.scratch);
    return ok;
}
