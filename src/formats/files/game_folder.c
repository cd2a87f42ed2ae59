#include "formats/files/game_folder.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/files/files.h"
#include "formats/files/neighbours.h"

#include <stdlib.h>
#include <strings.h>

const char *const MODEL_FOLDERS[] = {"models", "progs", "players"};

bool is_game_archive(const char *name)
{
    return path_has_extension(name, ".pak") || path_has_extension(name, ".pk3");
}

/* PK3 files come first, from Z to A, and then pak10.pak comes before pak9.pak. */
static int compare_archives(const void *first, const void *second)
{
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    const int a_is_pak = path_has_extension(a, ".pak"), b_is_pak = path_has_extension(b, ".pak");
    if (a_is_pak != b_is_pak) {
        return a_is_pak - b_is_pak;
    }
    return a_is_pak ? strverscmp(b, a) : strcasecmp(b, a);
}

bool places_add_archives(loader *load, const char *folder)
{
    const folder_listing listing = neighbours_list(load, folder);
    moter_strings *places = &load->neighbours.places;
    const uint32_t first = places->count;
    for (uint32_t i = 0; i < listing.count; i++) {
        if (is_game_archive(listing.entries[i].name)) {
            const char *path = path_join(&load->scratch, folder, listing.entries[i].name);
            if (!path || !strings_add(&load->scratch, places, path)) {
                return false;
            }
        }
    }
    qsort(places->items + first, places->count - first, sizeof *places->items, compare_archives);
    return true;
}

bool is_game_folder(loader *load, const char *folder)
{
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(MODEL_FOLDERS) && !found; i++) {
        found = neighbour_folder(load, folder, MODEL_FOLDERS[i]);
    }
    return found;
}

/* The end of the path from where a game's tree begins, or nullptr. */
static const char *path_in_game(const char *folder)
{
    const char *start = nullptr;
    bool follows_models = false;
    for (span rest = span_of(folder); !span_is_empty(rest);) {
        const span name = span_take_until(&rest, '/');
        const span extension = {name.end - MIN(span_length(name), 4), name.end};
        if (span_equals(extension, ".pak") || span_equals(extension, ".pk3")) {
            return rest.begin;
        }
        for (size_t i = 0; i < COUNT_OF(MODEL_FOLDERS) && !follows_models; i++) {
            start = span_equals(name, MODEL_FOLDERS[i]) ? name.begin : start;
        }
        follows_models = span_equals(name, "models");
    }
    return start;
}

const char *path_in_full(loader *load, const char *path)
{
    const char *full = path[0] != '/' && disk_of(load->options.files)
                           ? file_full_path(&load->scratch, path)
                           : nullptr;
    return full ? full : path;
}

moter_strings folder_twins(loader *load, const char *folder)
{
    moter_strings twins = {};
    const char *inner = path_in_game(folder);
    inner = inner ? inner : path_in_game(path_in_full(load, folder));
    const moter_strings places = inner && *inner ? neighbours_places(load) : (moter_strings){};
    bool ok = strings_add(&load->scratch, &twins, folder);
    for (uint32_t i = 0; ok && i < places.count; i++) {
        const char *twin = neighbour_folder(load, places.items[i], inner);
        ok = !twin || strings_add(&load->scratch, &twins, twin);
    }
    return twins;
}

const char *file_among(loader *load, moter_strings folders, const char *name)
{
    const char *path = nullptr;
    for (uint32_t i = 0; i < folders.count && !path; i++) {
        path = neighbour_file(load, folders.items[i], name);
    }
    return path;
}
