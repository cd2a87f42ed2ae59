#include "platform/watch.h"

#include "base/file.h"

#include <string.h>

constexpr double HALF_SAVED_PATIENCE = 1;

typedef struct watched_file {
    const char *path;
    uint64_t stamp;
} watched_file;

static uint64_t known_stamp(const watch *files, const char *path)
{
    for (uint32_t i = 0; i < files->count; i++) {
        if (strcmp(files->files[i].path, path) == 0) {
            return files->files[i].stamp;
        }
    }
    return file_stamp(path);
}

void watch_set(watch *files, moter_strings paths)
{
    watch next = {.due = files->due};
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = arena_string(&next.memory, paths.items[i]);
        watched_file *file = path ? ARENA_APPEND(&next.memory, next.files, next.count) : nullptr;
        if (file) {
            *file = (watched_file){path, known_stamp(files, path)};
        }
    }
    arena_free(&files->memory);
    *files = next;
}

bool watch_poll(watch *files, double now, double settle)
{
    if (now < files->next_poll) {
        return false;
    }
    files->next_poll = now + WATCH_INTERVAL / 2;
    bool changed = false, half_saved = false;
    for (watched_file *file = files->files; file && file < files->files + files->count; file++) {
        const uint64_t stamp = file_stamp(file->path);
        changed |= stamp != file->stamp;
        half_saved |= stamp != file->stamp && stamp == 0;
        file->stamp = stamp;
    }
    if (changed) {
        files->due = now + (half_saved ? HALF_SAVED_PATIENCE : settle);
    }
    if (files->due == 0 || now < files->due) {
        return false;
    }
    files->due = 0;
    return true;
}
