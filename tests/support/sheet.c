#include "support/sheet.h"

#include "image/image.h"
#include "model/model.h"
#include "support/check.h"

#include <math.h>

constexpr float TURN = 2 * (float)M_PI;

moter_vec3 shape_hinge(float u, float v, float time)
{
    const float beyond = fmaxf(v - 0.75f, 0), angle = sinf(time * TURN / 2);
    return (moter_vec3){u, v - beyond + beyond * cosf(angle), beyond * sinf(angle)};
}

moter_vec3 shape_flag(float u, float v, float time)
{
    return (moter_vec3){u, v + 0.05f * u * sinf(TURN * (u - time)),
                        0.15f * u * sinf(TURN * (1.5f * u + 0.5f * v - time))};
}

moter_vec3 shape_limb(float u, float v, float time)
{
    const float around = TURN * fmodf(u, 1), girth = 0.1f + 0.03f * sinf(2 * TURN * v);
    const float bend = 0.8f * fmaxf(v - 0.5f, 0) * sinf(time * TURN);
    return (moter_vec3){girth * sinf(around) + bend, v - bend * bend, girth * cosf(around)};
}

static void fill_part(const moter_part *part, sheet_shape *shape, uint32_t side)
{
    const uint32_t half = side / 2, width = side + 2;
    uint32_t *index = part->indices;
    for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
        const uint32_t row = vertex / width, column = vertex % width, is_right = column > half;
        const float u = (float)(column - is_right) / (float)side, v = (float)row / (float)side;
        part->uvs[vertex] = (moter_vec2){u * 0.6f + 0.4f * (float)is_right, v * 0.6f};
        for (uint32_t frame = 0; frame < part->frame_count; frame++) {
            part_positions(part, frame)[vertex] =
                shape(u, v, (float)frame / (float)part->frame_count);
        }
        if (row < side && column != half && column < width - 1) {
            const uint32_t above = vertex + width;
            memcpy(index, (uint32_t[]){vertex, vertex + 1, above + 1, vertex, above + 1, above},
                   sizeof(uint32_t[6]));
            index += 6;
        }
    }
}

moter_model *sheet_create(sheet_shape *shape, uint32_t side, uint32_t frames)
{
    moter_model *model = model_create(0, nullptr);
    require(model);
    arena *memory = model->memory, scratch = {};
    moter_part *part = model->parts;
    *part = (moter_part){"", frames, (side + 2) * (side + 1), .triangle_count = 2 * side * side};
    part->uvs = ARENA_NEW(memory, moter_vec2, part->vertex_count);
    moter_texture *texture = ARENA_NEW(memory, moter_texture, 1);
    const moter_surface *surface = part_add_surface(memory, part, "", part->triangle_count, 1);
    require(part->uvs && texture && surface && part_allocate(memory, part));
    require(image_checker(memory, &texture->image));
    fill_part(part, shape, side);
    surface->materials->texture = texture;
    surface->materials->two_sided = true;

    const moter_clip clip = {"all", 0, frames, frames, .rate = frames, .parts = 1};
    model->clips = arena_copy(memory, &clip, 1, sizeof clip);
    model->textures = arena_copy(memory, &texture, 1, sizeof(moter_texture *));
    model->part_count = model->clip_count = model->texture_count = 1;
    model->rate = clip.rate;
    model->path = model->format = "sheet";
    require(model_validate(model, nullptr) && part_compute_normals(memory, &scratch, part));
    arena_free(&scratch);
    return model;
}
