/* Quake 2's GL renderers draw from the commands and its software renderer from the triangles, so
 * both are written. */
#include "base/path.h"
#include "formats/formats.h"
#include "formats/quake/md2.h"
#include "formats/quake/packed_write.h"
#include "image/image.h"

constexpr int MOST_VERTICES = 2048;
constexpr int MOST_INDEXED = INT16_MAX;
constexpr int COMMAND_SIZE = 10 * 4;

/* The game knows PCX and TGA. A PCX has to be in its own palette, so only a PCX that came with an
 * MD2 stays one. */
static bool store_skin(saver *save, uint8_t *field, const moter_material *material,
                       const moter_texture *texture)
{
    if (texture == material->texture && quake_keep_skin(save, field, material)) {
        return true;
    }
    if (texture->origin == MOTER_TEXTURE_MISSING) {
        quake_store_text(field, QUAKE_PATH_SIZE, texture->path);
        return true;
    }
    const bool stays = saver_read_from(save, "MD2") && path_has_extension(texture->path, ".pcx");
    buffer tga = {.memory = &save->memory};
    const moter_image *image = saver_pixels(save, texture);
    if (!image || (!stays && !tga_encode(image, &tga))) {
        return false;
    }
    const char *name = stays ? saver_add_companion(save, ".pcx", texture->encoded)
                             : saver_add_companion(save, ".tga", buffer_contents(&tga));
    return name && quake_store_skin(save, field, material, name);
}

static bool write_skins(saver *save, const packed_mesh *mesh, uint32_t *count)
{
    const moter_surface *surface = save->model->parts->surfaces;
    const moter_texture *first = mesh->skin.texture;
    const uint32_t choices = skin_choice_count(save, &mesh->skin);
    *count = first->origin == MOTER_TEXTURE_MISSING && !*first->path ? 0 : MIN(choices, 32);
    for (uint32_t i = 0; i < *count; i++) {
        uint8_t *field = buffer_extend(&save->out, QUAKE_PATH_SIZE);
        const moter_material *material = moter_surface_material(surface, i ? i : save->model->skin);
        if (!field || !store_skin(save, field, material, i ? material->texture : first)) {
            return false;
        }
    }
    return saver_drop_features(
        save, FEATURE_MOVING_TEXTURES | FEATURE_GLOW | FEATURE_CUTOUTS |
                  (*count < surface->material_count || *count == 1 ? FEATURE_OTHER_SKINS : 0));
}

static void write_triangles(saver *save, const packed_mesh *mesh, const numbering *texels)
{
    const moter_part *part = save->model->parts;
    uint8_t *at = buffer_extend(&save->out, (size_t)part->triangle_count * MD2_TRIANGLE_SIZE);
    for (size_t i = 0; at && i < (size_t)part->triangle_count * 3; i++) {
        uint8_t *field = at + i / 3 * MD2_TRIANGLE_SIZE + 2 * quake_corner(i % 3);
        store_u16(field, (uint16_t)mesh->points.numbers[part->indices[i]]);
        store_u16(field + 6, (uint16_t)texels->numbers[i]);
    }
}

static void write_frames(saver *save, const packed_mesh *mesh)
{
    for (uint32_t frame = 0; frame < save->model->parts->frame_count; frame++) {
        uint8_t grid[MD2_FRAME_NAME_AT];
        store_vec3(grid, mesh->grids[frame].scale);
        store_vec3(grid + 12, mesh->grids[frame].translate);
        buffer_bytes(&save->out, grid, sizeof grid);
        buffer_bytes(&save->out, mesh->frame_names + (size_t)frame * PACKED_NAME_SIZE,
                     PACKED_NAME_SIZE);
        buffer_bytes(&save->out, packed_vertex(mesh, frame, 0),
                     (size_t)mesh->points.count * PACKED_VERTEX_SIZE);
    }
}

/* Each triangle is a strip of its own, and a zero ends the list. */
static void write_commands(saver *save, const packed_mesh *mesh)
{
    const moter_part *part = save->model->parts;
    uint8_t *at = buffer_extend(&save->out, (size_t)part->triangle_count * COMMAND_SIZE + 4);
    for (size_t i = 0; at && i < (size_t)part->triangle_count * 3; i++) {
        uint8_t *command = at + i / 3 * COMMAND_SIZE,
                *corner = command + 4 + 12 * quake_corner(i % 3);
        const texel place = mesh->corner_texels[i];
        const moter_vec2 uv =
            quake_texel_centre(place.s, place.t, mesh->skin_width, mesh->skin_height);
        store_u32(command, 3);
        store_f32(corner, uv.x);
        store_f32(corner + 4, uv.y);
        store_u32(corner + 8, mesh->points.numbers[part->indices[i]]);
    }
}

/* A file that came in over the game's limit may go out so too. */
static bool check_limits(saver *save, const packed_mesh *mesh, const numbering *texels)
{
    const moter_part *part = save->model->parts;
    const bool is_own = saver_read_from(save, "MD2");
    const uint32_t most_vertices = is_own ? UINT16_MAX + 1 : MOST_VERTICES;
    const uint32_t most_texels = is_own ? UINT16_MAX + 1 : MOST_INDEXED;
    const bool too_many_vertices = mesh->points.count > most_vertices;
    if (too_many_vertices || texels->count > most_texels) {
        return fail(save->error, MOTER_ERROR_LIMIT,
                    "the model has %u %s, and Quake 2 loads at most %u; simplify it, or write MD3",
                    too_many_vertices ? mesh->points.count : texels->count,
                    too_many_vertices ? "vertices" : "texture coordinates",
                    too_many_vertices ? most_vertices : most_texels);
    }
    return quake_warn_over(save, mesh->points.count, "vertices", "Quake 2", MOST_VERTICES) &&
           quake_warn_over(save, part->triangle_count, "triangles", "Quake 2", 4096) &&
           quake_warn_over(save, part->frame_count, FEWER_FRAMES, "Quake 2", 512);
}

bool write_md2(saver *save)
{
    static const packed_rules RULES = {"MD2", MOST_VERTICES, {640, 480}, .shares_grid = false};
    packed_mesh mesh;
    numbering texels;
    if (!packed_mesh_make(save, &RULES, &mesh) ||
        !number_distinct(&save->memory, mesh.corner_texels, save->model->parts->triangle_count * 3,
                         sizeof(texel), &texels) ||
        !check_limits(save, &mesh, &texels)) {
        return false;
    }
    const moter_part *part = save->model->parts;
    buffer *out = &save->out;
    uint32_t header[MD2_HEADER_FIELDS] = {[MD2_MAGIC] = load_u32((const uint8_t *)"IDP2"),
                                          [MD2_VERSION] = 8,
                                          [MD2_SKIN_WIDTH] = mesh.skin_width,
                                          [MD2_SKIN_HEIGHT] = mesh.skin_height,
                                          [MD2_FRAME_SIZE] = MD2_FRAME_NAME_AT + PACKED_NAME_SIZE +
                                                             mesh.points.count * PACKED_VERTEX_SIZE,
                                          [MD2_VERTICES] = mesh.points.count,
                                          [MD2_UVS] = texels.count,
                                          [MD2_TRIANGLES] = part->triangle_count,
                                          [MD2_COMMAND_WORDS] =
                                              part->triangle_count * (COMMAND_SIZE / 4) + 1,
                                          [MD2_FRAMES] = part->frame_count,
                                          [MD2_SKINS_AT] = sizeof header};
    if (!buffer_extend(out, sizeof header) || !write_skins(save, &mesh, &header[MD2_SKINS])) {
        return false;
    }
    header[MD2_UVS_AT] = (uint32_t)out->size;
    for (uint32_t i = 0; i < texels.count; i++) {
        const texel place = mesh.corner_texels[texels.firsts[i]];
        buffer_u32(out, (uint16_t)place.s | (uint32_t)(uint16_t)place.t << 16);
    }
    header[MD2_TRIANGLES_AT] = (uint32_t)out->size;
    write_triangles(save, &mesh, &texels);
    header[MD2_FRAMES_AT] = (uint32_t)out->size;
    write_frames(save, &mesh);
    header[MD2_COMMANDS_AT] = (uint32_t)out->size;
    write_commands(save, &mesh);
    header[MD2_END_AT] = (uint32_t)out->size;
    for (size_t i = 0; !out->failed && i < MD2_HEADER_FIELDS; i++) {
        store_u32(out->data + 4 * i, header[i]);
    }
    return quake_finish(save);
}
