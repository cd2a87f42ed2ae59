#include "formats/files/folder.h"

#include <ctype.h>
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
        copy ? ARENA_APPEND(state->memory, state->listing->entries, state->listing->count)
             : nullptr;
    if (entry) {
        *entry = (folder_entry){copy, is_folder};
    }
    state->ok &= entry != nullptr;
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
    *listing = (folder_listing){};
    listing->exists = files->list(files->user, path, gather, &state);
    if (listing->count > 1) {
        qsort(listing->entries, listing->count, sizeof *listing->entries, compare_entries);
    }
    return state.ok;
}

/* Orders a name against those that begin with `prefix` and then `next`, unless that is 0. */
static int compare_prefix(const char *name, span prefix, char next)
{
    const int order = strncasecmp(name, prefix.begin, span_length(prefix));
    return order || !next ? order : tolower((unsigned char)name[span_length(prefix)]) - next;
}

static folder_listing narrow(folder_listing listing, span prefix, char next)
{
    uint32_t first = 0, count = 0;
    for (uint32_t end = listing.count; first < end;) {
        const uint32_t middle = (first + end) / 2;
        const bool is_before = compare_prefix(listing.entries[middle].name, prefix, next) < 0;
        first = is_before ? middle + 1 : first;
        end = is_before ? end : middle;
    }
    while (first + count < listing.count &&
           compare_prefix(listing.entries[first + count].name, prefix, next) == 0) {
        count++;
    }
    return (folder_listing){count ? listing.entries + first : nullptr, count, listing.exists};
}

folder_listing listing_with_prefix(folder_listing listing, span prefix)
{
    return narrow(listing, prefix, '\0');
}

folder_listing listing_with_stem(folder_listing listing, span stem)
{
    return narrow(listing, stem, '.');
}

known_folder folder_cache_list(folder_cache *cache, const moter_files *files, const char *path)
{
    uint32_t at = 0;
    for (uint32_t end = cache->count; at < end;) {
        const uint32_t middle = (at + end) / 2;
        const int order = strcmp(path, cache->folders[middle].path);
        if (order == 0) {
            return cache->folders[middle];
        }
        at = order > 0 ? middle + 1 : at;
        end = order > 0 ? end : middle;
    }
    if (cache->count == MOST_KNOWN_FOLDERS) {
        return (known_folder){};
    }
    known_folder folder = {.path = arena_string(&cache->memory, path)};
    if (!folder.path || !folder_list(&cache->memory, files, path, &folder.listing) ||
        !ARENA_APPEND(&cache->memory, cache->folders, cache->count)) {
        return (known_folder){};
    }
    memmove(cache->folders + at + 1, cache->folders + at, (cache->count - 1 - at) * sizeof folder);
    return cache->folders[at] = folder;
}
