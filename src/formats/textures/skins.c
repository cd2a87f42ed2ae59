#include "formats/textures/skins.h"

#include "base/path.h"
#include "formats/files/neighbours.h"
#include "formats/textures/textures.h"

#include <strings.h>

bool skins_add_name(loader *load, const char *name)
{
    moter_strings *skins = &load->model->skins;
    const uint32_t before = skins->count;
    for (uint32_t number = before; skins->count == before; number++) {
        if (!name || !strings_add(load->memory, skins, name)) {
            return false;
        }
        name = arena_printf(&load->scratch, "%s_%u", name, number);
    }
    return true;
}

/* "grunt" for "players\male\grunt.pcx". */
static bool name_after_picture(loader *load, const char *stored)
{
    const char *path = neighbour_tidy_path(load, stored);
    const char *name = path ? path_name(path) : nullptr;
    name = name ? path_with_ending(&load->scratch, name + (*name == '.'), "") : nullptr;
    return name && skins_add_name(load, *name ? name : "unnamed");
}

bool skins_note_guess(loader *load, const char *name, const char *picture)
{
    return *name ? loader_warn(load, "no texture '%s' was found, so %s stands in", name, picture)
                 : loader_warn(load, "the model names no texture, so %s stands in", picture);
}

/* Egoboo's models name only tris0, and the game loads up to three more. */
static bool add_egoboo_skins(loader *load, const char *first, moter_strings *names)
{
    const char *folder = path_folder(&load->scratch, first);
    moter_strings all = {};
    if (!folder || !strings_add(load->memory, &all, names->items[0])) {
        return false;
    }
    for (char stem[] = "tris1"; stem[4] <= '3'; stem[4]++) {
        const char *picture = picture_with_stem(load, folder, span_of(stem));
        if (picture && !strings_add(load->memory, &all, path_name(picture))) {
            return false;
        }
    }
    *names = all;
    return true;
}

static bool choose_pictures(loader *load, const char *path, moter_image size, moter_strings *names,
                            moter_strings *guesses)
{
    for (uint32_t i = 0; i < names->count; i++) {
        const char *found = texture_locate(load, path, names->items[i]);
        if (found) {
            load->model->skin = i;
            return names->count > 1 || strncasecmp(path_name(found), "tris0.", 6) != 0 ||
                   add_egoboo_skins(load, found, names);
        }
    }
    *guesses = skins_guess(load, path, size);
    if (names->count > 0 && *names->items[0]) {
        return guesses->count == 0 || skins_note_guess(load, names->items[0], guesses->items[0]);
    }
    const char *only = guesses->count == 0 ? skins_only_picture(load, path) : nullptr;
    return !only ||
           (strings_add(&load->scratch, guesses, only) && skins_note_guess(load, "", only));
}

bool skins_find(loader *load, const char *path, moter_strings names, moter_image size)
{
    moter_part *part = &load->model->parts[load->model->part_count - 1];
    moter_strings guesses = {};
    if (!load->texture_override && !choose_pictures(load, path, size, &names, &guesses)) {
        return false;
    }
    const moter_strings chosen = guesses.count > 0 ? guesses : names;
    moter_surface *surface =
        part_add_surface(load->memory, part, "", part->triangle_count, MAX(chosen.count, 1));
    for (uint32_t i = 0; surface && i < surface->material_count; i++) {
        moter_material *material = &surface->materials[i];
        material->name = guesses.count == 0 && names.count > 0 ? names.items[i] : "";
        material->texture = guesses.count > 0 ? texture_at_path(load, guesses.items[i])
                                              : texture_find_from(load, path, material->name);
        if (!material->texture ||
            (chosen.count > 1 && !name_after_picture(load, chosen.items[i]))) {
            return false;
        }
    }
    return surface;
}
