#include "model/model.h"

#include "base/number.h"
#include "base/text.h"
#include "base/vector.h"
#include "image/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct owned_model {
    moter_model model;
    arena memory;
} owned_model;

moter_model *model_create(uint64_t memory_limit, moter_error *error)
{
    owned_model *owned = calloc(1, sizeof *owned);
    if (!owned) {
        fail(error, MOTER_ERROR_LIMIT, "out of memory");
        return nullptr;
    }
    owned->memory = (arena){.limit = memory_limit, .error = error};
    owned->model.memory = &owned->memory;
    return &owned->model;
}

void moter_model_free(moter_model *model)
{
    if (model) {
        arena_free(model->memory);
        free(model);
    }
}

bool strings_have(moter_strings list, const char *string)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (strcmp(list.items[i], string) == 0) {
            return true;
        }
    }
    return false;
}

bool strings_add(arena *memory, moter_strings *list, const char *string)
{
    if (strings_have(*list, string)) {
        return true;
    }
    const char *copy = arena_string(memory, string);
    const char **slot = copy ? ARENA_APPEND(memory, list->items, list->count) : nullptr;
    if (slot) {
        *slot = copy;
    }
    return slot;
}

moter_material material_plain(const char *name)
{
    return (moter_material){.name = name, .color = COLOR_WHITE, .alpha_cutoff = 0.5f};
}

bool model_find_skin(const moter_model *model, const char *name, uint32_t *skin)
{
    int64_t index = 0;
    while (index < model->skins.count && !span_equals(span_of(name), model->skins.items[index])) {
        index++;
    }
    const bool found =
        index < model->skins.count || (span_to_integer(span_of(name), &index) && index >= 0 &&
                                       index < MAX(model->skins.count, 1));
    *skin = found ? (uint32_t)index : *skin;
    return found;
}

uint64_t model_triangle_count(const moter_model *model)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        count += model->parts[i].triangle_count;
    }
    return count;
}

bool triangles_fit(uint64_t count, moter_error *error)
{
    return count <= MOTER_MAX_TRIANGLES ||
           fail(error, MOTER_ERROR_LIMIT, "%llu triangles pass the limit of %d",
                (unsigned long long)count, MOTER_MAX_TRIANGLES);
}

bool part_allocate(arena *memory, moter_part *part)
{
    if (!triangles_fit(part->triangle_count, memory->error)) {
        return false;
    }
    if (part->frame_count > MOTER_MAX_FRAMES) {
        return fail(memory->error, MOTER_ERROR_LIMIT, "%u keyframes pass the limit of %d",
                    part->frame_count, MOTER_MAX_FRAMES);
    }
    part->positions =
        ARENA_NEW(memory, moter_vec3, (uint64_t)part->frame_count * part->vertex_count);
    part->indices = ARENA_NEW(memory, uint32_t, (uint64_t)part->triangle_count * 3);
    return part->positions && part->indices;
}

moter_surface *part_add_surface(arena *memory, moter_part *part, const char *name,
                                uint32_t triangle_count, uint32_t material_count)
{
    const char *own_name = arena_string(memory, name);
    moter_material *materials = ARENA_NEW(memory, moter_material, material_count);
    moter_surface *surface =
        own_name && materials ? ARENA_APPEND(memory, part->surfaces, part->surface_count) : nullptr;
    if (!surface) {
        return nullptr;
    }
    *surface = (moter_surface){own_name, 0, triangle_count, materials, material_count};
    if (part->surface_count > 1) {
        surface->first_triangle = surface[-1].first_triangle + surface[-1].triangle_count;
    }
    for (uint32_t i = 0; i < material_count; i++) {
        materials[i] = material_plain("");
    }
    return surface;
}

uint32_t part_find_tag(const moter_part *part, const char *name)
{
    uint32_t index = 0;
    while (index < part->tag_count && !span_equals(span_of(name), part->tags[index].name)) {
        index++;
    }
    return index;
}

moter_box part_bounds(const moter_part *part)
{
    moter_box box = BOX_EMPTY;
    for (uint32_t frame = 0; frame < part->frame_count; frame++) {
        box = box_join(box, part->frame_bounds[frame]);
    }
    return box;
}

const moter_material *moter_surface_material(const moter_surface *surface, uint32_t skin)
{
    return &surface->materials[skin < surface->material_count ? skin : 0];
}

const moter_texture *moter_texture_at(const moter_texture *texture, double time)
{
    if (!texture || !texture->next) {
        return texture;
    }
    double period = texture->seconds;
    for (const moter_texture *other = texture->next; other != texture; other = other->next) {
        period += other->seconds;
    }
    double left = fmod(fmax(time, 0), period);
    while (left >= texture->seconds) {
        left -= texture->seconds;
        texture = texture->next;
    }
    return texture;
}
