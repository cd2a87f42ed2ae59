#include "formats/folder.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct gatherer {
    arena *memory;
    folder_listing *listing;
    bool ok;
} gatherer;

static void gather(void *context, const char *name, bool is_folder)
{
    gatherer *state = context;
    const char *copy = arena_string(state->memory, name);
    folder_entry *entry =
        copy ? ARENA_APPEND(state->memory, state->listing->entries, state->listing->count) : NULL;
    if (entry) {
        *entry = (folder_entry){copy, is_folder};
    }
    state->ok &= entry != NULL;
}

static int compare_entries(const void *first, const void *second)
{
    const folder_entry *a = first, *b = second;
    const int in_any_case = strcasecmp(a->name, b->name);
    return in_any_case ? in_any_case : strcmp(a->name, b->name);
}

bool folder_list(arena *memory, const moter_files *files, const char *path, folder_listing *listing)
{
    gatherer state = {memory, listing, true};
    *listing = (folder_listing){0};
    listing->exists = files->list(files->user, path, gather, &state);
    if (listing->count > 1) {
        qsort(listing->entries, listing->count, sizeof *listing->entries, compare_entries);
    }
    return state.ok;
}
