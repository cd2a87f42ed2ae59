#include "formats/quake/mdl_skins.h"

#include "base/path.h"
#include "formats/files/game_folder.h"
#include "formats/files/neighbours.h"
#include "formats/quake/packed_frames.h"
#include "formats/textures/skins.h"
#include "formats/textures/textures.h"
#include "image/image.h"
#include "image/palette.h"

constexpr int MOST_PICTURES = 4096;

static bool is_duration(float seconds)
{
    return seconds >= 1e-4f && seconds <= 1e6f;
}

/* The file holds the time at which each item ends. Where those do not increase, the first is a
 * step, as in GLQuake. */
double mdl_group_durations(const mdl_group *group, float *seconds)
{
    bool increasing = true;
    float end = 0;
    for (size_t i = 0; i < group->count; i++) {
        const float start = end;
        end = load_f32(group->times + 4 * i);
        seconds[i] = end - start;
        increasing &= is_duration(seconds[i]);
    }
    if (increasing) {
        return end;
    }
    const float step = is_duration(seconds[0]) ? seconds[0] : 0.1f;
    for (size_t i = 0; i < group->count; i++) {
        seconds[i] = step;
    }
    return (double)step * group->count;
}

static const uint8_t *find_palette(loader *load)
{
    const moter_strings places = neighbours_places(load);
    const char *path =
        places.count ? neighbour_file(load, places.items[0], "palette.lmp") : nullptr;
    for (uint32_t i = 0; !path && i < places.count; i++) {
        path = neighbour_file(load, places.items[i], "gfx/palette.lmp");
    }
    source file;
    if (!path || !loader_read_if_present(load, path, &file)) {
        return quake_palette;
    }
    if (file.bytes.size >= PALETTE_BYTES) {
        return file.bytes.data;
    }
    return loader_warn(load, "%s is too short for a palette, so Quake's is used", path)
               ? quake_palette
               : nullptr;
}

/* A hole takes the colour of a solid neighbour, or filtering would fringe its edge with pink. */
static void cut_holes(const moter_image *image, const uint8_t *indices)
{
    const size_t width = image->width, count = width * image->height;
    for (size_t i = 0; i < count; i++) {
        if (indices[i] != QUAKE_CUTOUT_INDEX) {
            continue;
        }
        const size_t around[] = {i - width, i + width, i - 1, i + 1};
        for (size_t k = 0; k < COUNT_OF(around); k++) {
            if (around[k] < count && indices[around[k]] != QUAKE_CUTOUT_INDEX) {
                image->pixels[i] = image->pixels[around[k]];
            }
        }
        image->pixels[i].a = 0;
    }
}

static bool paint(loader *load, moter_texture *texture, const mdl_skins *skins,
                  const uint8_t *palette, const uint8_t *indices)
{
    const size_t count = (size_t)skins->width * skins->height;
    uint8_t *glow = ARENA_NEW(load->memory, uint8_t, count);
    if (!glow || !image_allocate(load->memory, &texture->image, skins->width, skins->height)) {
        return false;
    }
    bool glows = false;
    for (size_t i = 0; i < count; i++) {
        const bool is_hole = skins->has_holes && indices[i] == QUAKE_CUTOUT_INDEX;
        texture->image.pixels[i] = palette_color(palette, indices[i]);
        glow[i] = indices[i] >= QUAKE_FIRST_FULLBRIGHT && !is_hole ? 255 : 0;
        glows |= glow[i] != 0;
    }
    if (skins->has_holes) {
        cut_holes(&texture->image, indices);
    }
    texture->glow = glows ? glow : nullptr;
    arena_release(load->memory, glows ? nullptr : glow);
    return true;
}

static bool keep_indices(loader *load, const moter_texture *texture, const uint8_t *indices)
{
    moter_packing *packing = load->model->parts->packing;
    const size_t count = (size_t)texture->image.width * texture->image.height;
    const uint8_t *copy = arena_copy(load->memory, indices, count, 1);
    indexed_skin *kept =
        copy ? ARENA_APPEND(load->memory, packing->skins, packing->skin_count) : nullptr;
    if (kept) {
        *kept = (indexed_skin){texture, copy};
    }
    return kept;
}

/* Returns the first texture of the group's ring. An outline has no palette, and gets no pixels. */
static const moter_texture *read_group(loader *load, const mdl_skins *skins, const mdl_group *group,
                                       const uint8_t *palette, const char *name)
{
    const uint32_t first = load->model->texture_count;
    if (group->count > MOST_PICTURES - MIN(first, MOST_PICTURES)) {
        fail(load->error, MOTER_ERROR_LIMIT, "the skins pass the limit of %d pictures",
             MOST_PICTURES);
        return nullptr;
    }
    for (size_t i = 0; i < group->count; i++) {
        moter_texture *texture = texture_add(load, MOTER_TEXTURE_EMBEDDED, name, (moter_bytes){});
        const uint8_t *indices = group->items + i * skins->width * skins->height;
        if (!texture || (palette && !(paint(load, texture, skins, palette, indices) &&
                                      keep_indices(load, texture, indices)))) {
            return nullptr;
        }
        texture->image.width = skins->width;
        texture->image.height = skins->height;
    }
    moter_texture **ring = load->model->textures + first;
    if (group->count > 1) {
        float seconds[MOST_PICTURES];
        mdl_group_durations(group, seconds);
        for (uint32_t i = 0; i < group->count; i++) {
            ring[i]->next = ring[(i + 1) % group->count];
            ring[i]->seconds = seconds[i];
        }
    }
    return ring[0];
}

/* DarkPlaces prefers NAME.mdl_0.tga to skin 0, so games made for it leave a blank in the model. */
static const char *find_replacement(loader *load, moter_strings folders, uint32_t skin)
{
    return picture_among(load, folders,
                         arena_printf(&load->scratch, "%s_%u", path_name(load->model->path), skin));
}

bool mdl_skins_read(loader *load, moter_part *part, const mdl_skins *skins)
{
    const uint32_t count = MIN(skins->count, MOST_SKINS);
    const uint8_t *palette = load->options.outline ? nullptr : find_palette(load);
    moter_surface *surface = part_add_surface(load->memory, part, "", part->triangle_count, count);
    const char *folder = path_folder(&load->scratch, load->model->path);
    if (!surface || !folder || (!palette && !load->options.outline)) {
        return false;
    }
    const moter_strings folders = folder_twins(load, folder);
    part->packing->has_own_palette = palette && memcmp(palette, quake_palette, PALETTE_BYTES) != 0;
    for (uint32_t i = 0; i < count; i++) {
        moter_material *material = &surface->materials[i];
        const char *name = arena_printf(&load->scratch, "skin%u", i);
        if (!name) {
            return false;
        }
        material->alpha = skins->has_holes ? MOTER_ALPHA_MASK : MOTER_ALPHA_OPAQUE;
        const char *replacement = find_replacement(load, folders, i);
        material->texture = replacement ? texture_at_path(load, replacement)
                                        : read_group(load, skins, &skins->groups[i], palette, name);
        if (!material->texture || (count > 1 && !skins_add_name(load, name))) {
            return false;
        }
    }
    return true;
}
