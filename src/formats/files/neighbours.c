/* Where a stored path may lead, and in which order those places are tried. */
#include "formats/files/neighbours.h"

#include "base/path.h"
#include "formats/files/game_folder.h"
#include "formats/textures/textures.h"

#include <ctype.h>

constexpr int MOST_ANCESTORS = 8;
constexpr int MOST_FOLDERS_DROPPED = 12;

/* A mod's folder lies beside one of these, and falls back on its files. */
static const char *const BASE_GAMES[] = {"id1", "baseq2", "baseq3", "baseoa", "base"};

static bool add_place(loader *load, const char *folder)
{
    return folder && strings_add(&load->scratch, &load->neighbours.places, folder);
}

static bool is_folder(loader *load, const char *path)
{
    return path && neighbours_list(load, path).exists;
}

const char *neighbour_home(loader *load, const char *path)
{
    return is_folder(load, path) ? path : path_folder(&load->scratch, path);
}

static bool add_game(loader *load, const char *folder)
{
    return add_place(load, folder) && places_add_archives(load, folder);
}

/* Archives that merely lie near a model, among other downloads, are no part of its game. */
static bool add_ancestor(loader *load, const char *folder, const char *child)
{
    if (!folder) {
        return false;
    }
    const bool is_game = is_game_archive(child) || is_game_folder(load, folder);
    bool ok = is_game ? add_game(load, folder) : add_place(load, folder);
    for (size_t i = 0; ok && i < COUNT_OF(BASE_GAMES); i++) {
        const char *game = path_join(&load->scratch, folder, BASE_GAMES[i]);
        ok = !is_folder(load, game) || add_game(load, game);
    }
    return ok;
}

moter_strings neighbours_places(loader *load)
{
    neighbourhood *known = &load->neighbours;
    const char *path = load->model->path;
    if (known->places_of == path) {
        return known->places;
    }
    known->places_of = path;
    known->places = (moter_strings){};
    const char *folder = neighbour_home(load, path);
    bool ok = add_place(load, folder);
    for (uint32_t i = 0; ok && i < load->options.roots.count; i++) {
        ok =
            add_game(load, path_without_last_slashes(&load->scratch, load->options.roots.items[i]));
    }
    known->near_place_count = known->places.count;
    for (int level = 0; ok && level < MOST_ANCESTORS; level++) {
        const char *child = folder;
        folder = neighbour_parent(load, child);
        ok = add_ancestor(load, folder, child);
    }
    return known->places;
}

const char *neighbour_tidy_path(loader *load, const char *stored)
{
    const span text = span_trim(span_of(stored));
    char *path = arena_text(&load->scratch, text.begin, span_length(text));
    if (!path) {
        return nullptr;
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    const bool has_drive = isalpha((unsigned char)path[0]) && path[1] == ':';
    const bool is_absolute = path[0] == '/' || has_drive || strstr(path, ":/");
    return is_absolute ? path_name(path + (has_drive ? 2 : 0)) : path;
}

typedef struct search {
    loader *load;
    neighbour_matcher *match;
    const char *found;
} search;

/* Looks for `name` in the folder at `relative` below `place`, unless it was found before. */
static void look(search *hunt, const char *place, span relative, const char *name)
{
    const char *folder = hunt->found ? nullptr : neighbour_descend(hunt->load, place, relative);
    if (folder) {
        hunt->found = hunt->match(hunt->load, folder, name);
    }
}

/* A path may begin anywhere above the game's root, so its first folders are dropped one by one. */
static void look_by_path(search *hunt, const char *home, const char *path)
{
    const char *name = path_name(path);
    span folders = {path, name};
    for (int i = 0; i < MOST_FOLDERS_DROPPED && !span_is_empty(folders) && !hunt->found; i++) {
        look(hunt, home, folders, name);
        const moter_strings places =
            hunt->found ? (moter_strings){} : neighbours_places(hunt->load);
        for (uint32_t k = 0; k < places.count && *folders.begin != '.'; k++) {
            look(hunt, places.items[k], folders, name);
        }
        span_take_until(&folders, '/');
    }
}

/* A bare name could match by chance anywhere, so above the model only a game's root counts. */
static void look_by_name(search *hunt, const char *home, const char *name)
{
    loader *load = hunt->load;
    look(hunt, home, span_of(""), name);
    const moter_strings places = hunt->found ? (moter_strings){} : neighbours_places(load);
    for (uint32_t i = 0; i < places.count && !hunt->found; i++) {
        const char *place = places.items[i];
        const uint32_t parent = load->neighbours.near_place_count;
        const bool counts = i < parent || is_game_folder(load, place);
        if (counts) {
            look(hunt, place, span_of(""), name);
        }
        if (counts || i == parent) {
            look(hunt, place, span_of("textures"), name);
        }
    }
    const moter_strings twins = hunt->found ? (moter_strings){} : folder_twins(load, home);
    for (uint32_t i = 1; i < twins.count; i++) {
        look(hunt, twins.items[i], span_of(""), name);
    }
}

const char *neighbour_search(loader *load, const char *from, const char *stored,
                             neighbour_matcher *match)
{
    search hunt = {load, match, nullptr};
    const char *home = neighbour_home(load, from);
    const char *path = neighbour_tidy_path(load, stored);
    if (home && path && *path_name(path)) {
        look_by_path(&hunt, home, path);
        look_by_name(&hunt, home, path_name(path));
    }
    return hunt.found;
}

static bool lies_within(const char *path, const char *folder)
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strcmp(folder, ".") != 0) {
        if (strncmp(path, folder, length) != 0 || path[length] != '/') {
            return false;
        }
        path += length + 1;
    }
    return *path != '/' && strncmp(path, "../", 3) != 0 && !strstr(path, "/../");
}

static const char *match_permitted(loader *load, const char *folder, const char *name)
{
    const char *path = neighbour_file(load, folder, name);
    if (!path || picture_rank(path) || path_has_extension(path, ".bin") ||
        path_has_extension(path, ".shader")) {
        return path;
    }
    const moter_strings places = neighbours_places(load);
    for (uint32_t i = 0; i < load->neighbours.near_place_count; i++) {
        if (lies_within(path, places.items[i])) {
            return path;
        }
    }
    return nullptr;
}

const char *neighbour_find(loader *load, const char *from, const char *stored)
{
    return neighbour_search(load, from, stored, match_permitted);
}
