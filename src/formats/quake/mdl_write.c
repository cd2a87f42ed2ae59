/* Quake's models: one UV a vertex, one grid for every pose, and skins in the game's palette. */
#include "base/vector.h"
#include "formats/formats.h"
#include "formats/quake/packed_write.h"
#include "image/image.h"
#include "image/palette.h"
#include "image/resample.h"
#include "model/samples.h"

constexpr int ON_SEAM = 32;
constexpr int MOST_VERTICES = 32767;
constexpr int MOST_POSES = 1024;

typedef struct mdl_vertex {
    uint32_t point;
    texel place;
} mdl_vertex;

typedef struct writer {
    saver *save;
    const moter_part *part;
    const moter_packing *as_read; /* nullptr unless the model was an MDL */
    packed_mesh mesh;
    mdl_vertex *corners;
    numbering vertices;
    bool *faces_back; /* for each triangle */
    bool has_holes;
} writer;

/* A vertex on the seam serves both halves of the skin: back faces find it half a width further on.
 * That saves a copy wherever a triangle uses only the far places of such vertices. */
static bool share_seam(writer *out, bool *shifted)
{
    const uint32_t point_count = out->mesh.points.count;
    const int32_t half = (int32_t)out->mesh.skin_width / 2;
    const size_t corner_count = (size_t)out->part->triangle_count * 3;
    int32_t *lowest = ARENA_NEW(&out->save->memory, int32_t, point_count);
    bool *on_seam = ARENA_NEW(&out->save->memory, bool, point_count);
    if (!lowest || !on_seam) {
        return false;
    }
    mdl_vertex *corners = out->corners;
    for (uint32_t i = 0; i < point_count; i++) {
        lowest[i] = INT16_MAX;
    }
    for (size_t i = 0; i < corner_count; i++) {
        lowest[corners[i].point] = MIN(lowest[corners[i].point], corners[i].place.s);
    }
    for (size_t i = 0; i < corner_count; i++) {
        shifted[i] = half > 0 && corners[i].place.s == lowest[corners[i].point] + half;
        on_seam[corners[i].point] |= shifted[i];
    }
    for (size_t first = 0; first < corner_count; first += 3) {
        bool is_back = shifted[first] || shifted[first + 1] || shifted[first + 2];
        for (size_t i = first; i < first + 3; i++) {
            is_back &= shifted[i] || !on_seam[corners[i].point];
        }
        out->faces_back[first / 3] = is_back;
        for (size_t i = first; i < first + 3; i++) {
            shifted[i] &= is_back;
            corners[i].place.s -= shifted[i] ? half : 0;
        }
    }
    return true;
}

/* Returns whether each vertex lies on the seam. */
static bool *list_vertices(writer *out)
{
    arena *memory = &out->save->memory;
    const uint32_t corner_count = out->part->triangle_count * 3;
    out->corners = ARENA_NEW(memory, mdl_vertex, corner_count);
    out->faces_back = ARENA_NEW(memory, bool, out->part->triangle_count);
    bool *shifted = ARENA_NEW(memory, bool, corner_count),
         *on_seam = ARENA_NEW(memory, bool, corner_count);
    if (!out->corners || !out->faces_back || !shifted || !on_seam) {
        return nullptr;
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        texel place = out->mesh.corner_texels[i];
        place.s += !out->as_read && place.s == 0 && place.t == 0; /* see write_picture() */
        out->corners[i] = (mdl_vertex){out->mesh.points.numbers[out->part->indices[i]], place};
    }
    if (!share_seam(out, shifted) ||
        !number_distinct(memory, out->corners, corner_count, sizeof(mdl_vertex), &out->vertices)) {
        return nullptr;
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        on_seam[out->vertices.numbers[i]] |= shifted[i];
    }
    return on_seam;
}

static const uint8_t *indices_as_read(const writer *out, const moter_texture *texture)
{
    for (uint32_t i = 0; out->as_read && i < out->as_read->skin_count; i++) {
        if (out->as_read->skins[i].texture == texture) {
            return out->as_read->skins[i].indices;
        }
    }
    return nullptr;
}

static bool write_picture(const writer *out, const moter_texture *texture)
{
    saver *save = out->save;
    const uint32_t width = out->mesh.skin_width, height = out->mesh.skin_height;
    const bool fits = texture->image.width == width && texture->image.height == height;
    const uint8_t *known = fits ? indices_as_read(out, texture) : nullptr;
    if (known) {
        buffer_bytes(&save->out, known, (size_t)width * height);
        return !out->as_read->has_own_palette ||
               saver_warn(save, "the skins need the palette.lmp that the model was read with");
    }
    const moter_image *own = saver_pixels(save, texture);
    if (!own) {
        return false;
    }
    moter_image image = *own;
    if (!fits) {
        if (!image_allocate(&save->memory, &image, width, height)) {
            return false;
        }
        const image_window whole = {own, .size = {1, 1}};
        image_resample(&whole, image.pixels, width, height, width);
    }
    uint8_t *indices = buffer_extend(&save->out, (size_t)width * height);
    if (!indices) {
        return false;
    }
    const bool is_exact =
        quake_palette_match(&image, fits ? texture->glow : nullptr, out->has_holes, indices);
    /* GL engines paint over all that touches the first texel in its colour, unless that is 0. */
    indices[0] = out->as_read ? indices[0] : 0;
    return (is_exact || saver_drop(save, "the colours that Quake's palette lacks")) &&
           (fits || saver_drop_features(save, FEATURE_GLOW)) &&
           ((width >= texture->image.width && height >= texture->image.height) ||
            saver_drop(save, SKIN_SHRUNK, width, height));
}

static bool write_skin(const writer *out, const moter_texture *first)
{
    buffer *file = &out->save->out;
    uint32_t count = 1;
    for (const moter_texture *other = first->next; other && other != first; other = other->next) {
        count++;
    }
    buffer_u32(file, count > 1);
    if (count > 1) {
        buffer_u32(file, count);
    }
    double end = 0;
    const moter_texture *texture = first;
    for (uint32_t i = 0; count > 1 && i < count; i++, texture = texture->next) {
        end += texture->seconds;
        buffer_f32(file, (float)end);
    }
    for (uint32_t i = 0; texture && i < count; i++, texture = texture->next) {
        if (!write_picture(out, texture)) {
            return false;
        }
    }
    return true;
}

static void write_mesh(const writer *out, const bool *on_seam)
{
    buffer *file = &out->save->out;
    for (uint32_t i = 0; i < out->vertices.count; i++) {
        const texel place = out->corners[out->vertices.firsts[i]].place;
        buffer_u32(file, on_seam[i] ? ON_SEAM : 0);
        buffer_u32(file, (uint32_t)place.s);
        buffer_u32(file, (uint32_t)place.t);
    }
    for (size_t i = 0; i < out->part->triangle_count; i++) {
        buffer_u32(file, !out->faces_back[i]);
        for (size_t corner = 0; corner < 3; corner++) {
            buffer_u32(file, out->vertices.numbers[3 * i + quake_corner(corner)]);
        }
    }
}

static void write_bounds(const writer *out, uint32_t first, uint32_t count)
{
    uint8_t low[PACKED_VERTEX_SIZE] = {255, 255, 255}, high[PACKED_VERTEX_SIZE] = {};
    const uint8_t *end = packed_vertex(&out->mesh, first + count, 0);
    for (const uint8_t *at = packed_vertex(&out->mesh, first, 0); at < end;
         at += PACKED_VERTEX_SIZE) {
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = MIN(low[axis], at[axis]);
            high[axis] = MAX(high[axis], at[axis]);
        }
    }
    buffer_bytes(&out->save->out, low, sizeof low);
    buffer_bytes(&out->save->out, high, sizeof high);
}

static void write_pose(const writer *out, uint32_t frame)
{
    buffer *file = &out->save->out;
    write_bounds(out, frame, 1);
    buffer_bytes(file, out->mesh.frame_names + (size_t)frame * PACKED_NAME_SIZE, PACKED_NAME_SIZE);
    uint8_t *at = buffer_extend(file, (size_t)out->vertices.count * PACKED_VERTEX_SIZE);
    for (uint32_t i = 0; at && i < out->vertices.count; i++, at += PACKED_VERTEX_SIZE) {
        const uint32_t point = out->corners[out->vertices.firsts[i]].point;
        memcpy(at, packed_vertex(&out->mesh, frame, point), PACKED_VERTEX_SIZE);
    }
}

/* The times of the group that was read with this keyframe as its first, or none. `group` and
 * `start` keep the place among the file's frames and keyframes. */
static moter_bytes group_at(const writer *out, uint32_t frame, uint32_t *group, uint32_t *start)
{
    for (frame += out->save->first_frame; out->as_read && *start <= frame;) {
        const moter_bytes times = out->as_read->group_times[(*group)++];
        const bool is_first = *start == frame;
        *start += MAX((uint32_t)(times.size / 4), 1);
        if (is_first) {
            return times;
        }
    }
    return (moter_bytes){};
}

/* Game code counts a group as one frame, so whole groups stay groups. Returns that count. */
static uint32_t write_frames(const writer *out)
{
    buffer *file = &out->save->out;
    uint32_t count = 0;
    for (uint32_t frame = 0, group = 0, start = 0; frame < out->part->frame_count; count++) {
        const moter_bytes times = group_at(out, frame, &group, &start);
        const bool is_group = times.size > 0 && times.size / 4 <= out->part->frame_count - frame;
        const uint32_t poses = is_group ? (uint32_t)(times.size / 4) : 1;
        buffer_u32(file, is_group);
        if (is_group) {
            buffer_u32(file, poses);
            write_bounds(out, frame, poses);
            buffer_bytes(file, times.data, times.size);
        }
        for (uint32_t i = 0; i < poses; i++) {
            write_pose(out, frame++);
        }
    }
    return count;
}

static void store_header(const writer *out, uint8_t *at, uint32_t skin_count, uint32_t frame_count)
{
    const moter_part *part = out->part;
    const moter_packing none = {}, *as_read = out->as_read ? out->as_read : &none;
    double area = 0;
    for (size_t i = 0; i < part->triangle_count; i++) {
        area += vec3_length(face_normal(part->positions, part->indices + 3 * i)) / 2;
    }
    const uint32_t counts[] = {skin_count,
                               out->mesh.skin_width,
                               out->mesh.skin_height,
                               out->vertices.count,
                               part->triangle_count,
                               frame_count,
                               as_read->sync,
                               as_read->flags | (out->has_holes ? MDL_FLAG_HOLES : 0)};
    store_u32(at, load_u32((const uint8_t *)"IDPO"));
    store_u32(at + 4, 6);
    store_vec3(at + 8, out->mesh.grids->scale);
    store_vec3(at + 20, out->mesh.grids->translate);
    store_f32(at + 32, quake_radius(part_bounds(part)));
    store_vec3(at + 36, as_read->eye);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        store_u32(at + 48 + 4 * i, counts[i]);
    }
    store_f32(at + 80, (float)(area / part->triangle_count));
}

static bool check_limits(const writer *out)
{
    saver *save = out->save;
    const uint32_t vertices = out->vertices.count, poses = out->part->frame_count;
    if (!out->as_read && (vertices > MOST_VERTICES || poses > MOST_POSES)) {
        const bool too_long = poses > MOST_POSES;
        return fail(save->error, MOTER_ERROR_LIMIT,
                    "Quake engines load at most %d, and the model has %u %s",
                    too_long ? MOST_POSES : MOST_VERTICES, too_long ? poses : vertices,
                    too_long ? FEWER_FRAMES : "vertices; simplify it, or write MD3");
    }
    return quake_warn_over(save, vertices, "vertices", vertices > 2000 ? "QuakeSpasm" : "GLQuake",
                           vertices > 2000 ? 2000 : 1024) &&
           quake_warn_over(save, out->part->triangle_count, "triangles", "GLQuake", 2048) &&
           quake_warn_over(save, poses, FEWER_FRAMES, "GLQuake", 256);
}

bool write_mdl(saver *save)
{
    static const packed_rules RULES = {"MDL", 1024, {640, 480}, .shares_grid = true};
    writer out = {.save = save};
    if (!packed_mesh_make(save, &RULES, &out.mesh)) {
        return false;
    }
    out.part = save->model->parts;
    out.as_read = saver_read_from(save, "MDL") ? out.part->packing : nullptr;
    for (uint32_t i = 0; i < out.part->surface_count; i++) {
        out.has_holes |= moter_surface_material(&out.part->surfaces[i], save->model->skin)->alpha ==
                         MOTER_ALPHA_MASK;
    }
    const bool *on_seam = list_vertices(&out);
    if (!on_seam || !check_limits(&out) || !buffer_extend(&save->out, MDL_HEADER_SIZE)) {
        return false;
    }
    const uint32_t skin_count = skin_choice_count(save, &out.mesh.skin);
    for (uint32_t i = 0; i < skin_count; i++) {
        if (!write_skin(&out,
                        i ? out.part->surfaces->materials[i].texture : out.mesh.skin.texture)) {
            return false;
        }
    }
    write_mesh(&out, on_seam);
    const uint32_t frame_count = write_frames(&out);
    store_header(&out, save->out.data, skin_count, frame_count);
    return saver_drop_features(
               save, (skin_count == 1 ? FEATURE_OTHER_SKINS : 0) |
                         (out.mesh.skin.is_own ? 0 : FEATURE_MOVING_TEXTURES | FEATURE_GLOW)) &&
           quake_finish(save);
}
