/* Look-ups in folders that ignore letter case. */
#include "base/path.h"
#include "formats/files/files.h"
#include "formats/files/neighbours.h"

#include <ctype.h>

static known_folder look_up(loader *load, const char *path)
{
    disk *on_disk = disk_of(load->options.files);
    folder_cache *cache = on_disk ? &on_disk->folders : &load->neighbours.folders;
    cache->memory.limit = load->options.max_memory;
    cache->memory.error = load->error;
    return folder_cache_list(cache, load->options.files, path);
}

folder_listing neighbours_list(loader *load, const char *folder)
{
    return look_up(load, folder).listing;
}

/* The entry that is spelt exactly so, or else the first that differs only in case. */
static const char *find_entry(loader *load, const char *folder, span name, bool is_folder)
{
    const folder_listing near = listing_with_prefix(neighbours_list(load, folder), name);
    const char *found = nullptr;
    for (uint32_t i = 0; i < near.count && span_equals(name, near.entries[i].name); i++) {
        const folder_entry *entry = &near.entries[i];
        if (entry->is_folder == is_folder &&
            (!found || strncmp(entry->name, name.begin, span_length(name)) == 0)) {
            found = entry->name;
        }
    }
    return found ? path_join(&load->scratch, folder, found) : nullptr;
}

/* Asks for "name" as it is spelt, then "name", "Name" and "NAME", without listing the folder. */
static const char *probe_folder(loader *load, const char *folder, span name)
{
    const size_t length = span_length(name), capitals[] = {0, 1, length};
    char *spelling = arena_text(&load->scratch, name.begin, length);
    char *path = spelling ? path_join(&load->scratch, folder, spelling) : nullptr;
    arena_release(&load->scratch, spelling);
    if (!path) {
        return nullptr;
    }
    spelling = path + strlen(path) - length;
    known_folder found = look_up(load, path);
    for (size_t i = 0; i < COUNT_OF(capitals) && !found.listing.exists; i++) {
        for (size_t k = 0; k < length; k++) {
            const int letter = (unsigned char)spelling[k];
            spelling[k] = (char)(k < capitals[i] ? toupper(letter) : tolower(letter));
        }
        found = look_up(load, path);
    }
    arena_release(&load->scratch, path);
    return found.listing.exists ? found.path : nullptr;
}

/* Above the model lie folders like /tmp, which are slow to list and seldom hold anything of use. */
static bool is_far_place(const loader *load, const char *folder)
{
    const neighbourhood *known = &load->neighbours;
    for (uint32_t i = known->near_place_count; i < known->places.count; i++) {
        if (strcmp(folder, known->places.items[i]) == 0) {
            return true;
        }
    }
    return false;
}

const char *neighbour_parent(loader *load, const char *folder)
{
    const char *name = path_name(folder);
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0
               ? path_join(&load->scratch, folder, "..")
               : path_folder(&load->scratch, folder);
}

const char *neighbour_descend(loader *load, const char *folder, span relative)
{
    while (folder && !span_is_empty(relative)) {
        const span name = span_take_until(&relative, '/');
        if (span_equals(name, "..")) {
            folder = neighbour_parent(load, folder);
        } else if (!span_is_empty(name) && !span_equals(name, ".")) {
            folder = is_far_place(load, folder) ? probe_folder(load, folder, name)
                                                : find_entry(load, folder, name, true);
        }
    }
    return folder;
}

const char *neighbour_folder(loader *load, const char *folder, const char *relative)
{
    return neighbour_descend(load, folder, span_of(relative));
}

const char *neighbour_file(loader *load, const char *folder, const char *relative)
{
    const char *name = path_name(relative);
    folder = neighbour_descend(load, folder, (span){relative, name});
    return folder ? find_entry(load, folder, span_of(name), false) : nullptr;
}
