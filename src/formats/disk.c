#include "base/file.h"
#include "formats/files.h"

static bool read_from_disk(void *user, const char *path, moter_bytes *bytes, moter_error *error)
{
    disk *state = user;
    if (!file_map(path, bytes, error)) {
        return false;
    }
    state->memory.error = error;
    moter_bytes *kept = ARENA_APPEND(&state->memory, state->mappings, state->mapping_count);
    if (!kept) {
        file_unmap(*bytes);
        return false;
    }
    *kept = *bytes;
    return true;
}

static bool list_on_disk(void *user, const char *folder, moter_visit_entry *visit, void *context)
{
    (void)user;
    return file_list(folder, visit, context);
}

moter_files disk_files(disk *state)
{
    return (moter_files){read_from_disk, list_on_disk, state};
}

void disk_close(disk *state)
{
    for (uint32_t i = 0; i < state->mapping_count; i++) {
        file_unmap(state->mappings[i]);
    }
    arena_free(&state->memory);
    *state = (disk){0};
}
