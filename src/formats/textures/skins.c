#include "formats/textures/skins.h"

#include "base/path.h"
#include "formats/files/neighbours.h"
#include "formats/textures/textures.h"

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
    const char *name = path ? path_name(path) : NULL;
    name = name ? path_with_ending(&load->scratch, name + (*name == '.'), "") : NULL;
    return name && skins_add_name(load, *name ? name : "unnamed");
}

static bool finds_any(loader *load, const char *path, moter_strings names)
{
    for (uint32_t i = 0; i < names.count; i++) {
        if (texture_locate(load, path, names.items[i])) {
            return true;
        }
    }
    return false;
}

bool skins_find(loader *load, const char *path, moter_strings names, moter_image size)
{
    moter_part *part = &load->model->parts[load->model->part_count - 1];
    const bool is_settled = load->texture_override || finds_any(load, path, names);
    const moter_strings guesses = is_settled ? (moter_strings){0} : skins_guess(load, path, size);
    if (guesses.count > 0 && names.count > 0 && *names.items[0] &&
        !loader_warn(load, "no texture '%s' was found, so %s stands in", names.items[0],
                     guesses.items[0])) {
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
