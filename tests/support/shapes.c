#include "support/shapes.h"

#include "base/vector.h"

moter_model *blank_model(uint32_t frame_count, uint32_t vertex_count, uint32_t triangle_count)
{
    moter_model *model = model_create(0, nullptr);
    require(model);
    model->path = "made";
    model->rate = 1;
    model->part_count = model->clip_count = 1;
    model->parts[0] = (moter_part){.name = "",
                                   .frame_count = frame_count,
                                   .vertex_count = vertex_count,
                                   .triangle_count = triangle_count};
    const moter_clip all = {.name = "all",
                            .frame_count = frame_count,
                            .loop_count = frame_count,
                            .rate = 1,
                            .parts = 1};
    model->clips = arena_copy(model->memory, &all, 1, sizeof all);
    require(part_allocate(model->memory, model->parts));
    require(part_add_surface(model->memory, model->parts, "", triangle_count, 1));
    return model;
}

moter_model *square_model(uint32_t frame_count)
{
    static const uint32_t INDICES[] = {0, 1, 3, 0, 3, 2};
    static const moter_vec2 UVS[] = {{0, 1}, {1, 1}, {0, 0}, {1, 0}};
    moter_model *model = blank_model(frame_count, 4, 2);
    memcpy(model->parts->indices, INDICES, sizeof INDICES);
    model->parts->uvs = arena_copy(model->memory, UVS, 4, sizeof *UVS);
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        for (unsigned i = 0; i < 4; i++) {
            part_positions(model->parts, frame)[i] =
                (moter_vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, (float)frame / -100};
        }
    }
    return model;
}

moter_model *cube_model(uint32_t frame_count)
{
    static const uint32_t INDICES[] = {4, 5, 7, 4, 7, 6, 1, 0, 2, 1, 2, 3, 5, 1, 3, 5, 3, 7,
                                       0, 4, 6, 0, 6, 2, 6, 7, 3, 6, 3, 2, 0, 1, 5, 0, 5, 4};
    moter_model *model = blank_model(frame_count, 8, 12);
    memcpy(model->parts->indices, INDICES, sizeof INDICES);
    for (uint32_t i = 0; i < 8 * frame_count; i++) {
        model->parts->positions[i] = box_corner((moter_box){{-1, -1, -1}, {1, 1, 1}}, i % 8);
    }
    return model;
}

moter_texture *add_row_texture(moter_model *model, const moter_color *texels, uint32_t width)
{
    moter_texture *texture = ARENA_NEW(model->memory, moter_texture, 1);
    *texture = (moter_texture){
        .path = "row",
        .image = {width, 1, arena_copy(model->memory, texels, width, sizeof *texels)},
        .index = model->texture_count};
    moter_texture **slot = ARENA_APPEND(model->memory, model->textures, model->texture_count);
    *slot = texture;
    model->parts->surfaces->materials->texture = texture;
    return texture;
}

moter_model *completed(moter_model *model)
{
    moter_error error;
    if (!model_validate(model, &error)) {
        fail_test("%s", error.message);
    }
    arena scratch = {};
    for (moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        require(part->normals || part_compute_normals(model->memory, &scratch, part));
        part->uvs =
            part->uvs ? part->uvs : ARENA_NEW(model->memory, moter_vec2, part->vertex_count);
    }
    arena_free(&scratch);
    return model;
}

moter_action action_of(const moter_model *model, const char *clip)
{
    moter_action action = {};
    moter_error error;
    if (!moter_action_play(&action, model, clip, 0, 0, &error)) {
        fail_test("%s", error.message);
    }
    return action;
}
