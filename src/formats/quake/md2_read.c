/* Quake 2's models. The GL commands repeat the triangle list, and are read only if that is useless.
 */
#include "formats/formats.h"
#include "formats/quake/frame_clips.h"
#include "formats/quake/md2.h"
#include "formats/quake/md2_commands.h"
#include "formats/quake/packed_frames.h"
#include "formats/quake/quake.h"
#include "formats/textures/skins.h"
#include "image/image.h"

#include <math.h>

typedef struct reader {
    loader *load;
    const source *file;
    int32_t header[MD2_HEADER_FIELDS];
    const uint8_t *skins, *uvs, *triangles, *frames;
    moter_part *part;
    uint32_t *corner_uvs;
    moter_vec2 *command_uvs; /* set if the triangles came from the GL commands */
} reader;

bool is_md2(moter_bytes bytes)
{
    return bytes_start_with(bytes, "IDP2");
}

static bool read_header(reader *in)
{
    if (!is_md2(in->file->bytes)) {
        return fail_at_byte(in->file, 0, "not an MD2 file: it does not begin with IDP2");
    }
    const uint8_t *fields = source_records(in->file, 0, 1, sizeof in->header, "header");
    if (!fields) {
        return false;
    }
    int32_t *header = in->header;
    for (size_t i = 0; i < MD2_HEADER_FIELDS; i++) {
        header[i] = load_i32(fields + 4 * i);
    }
    if (header[MD2_VERSION] != 8) {
        return fail_at_byte(in->file, 4 * MD2_VERSION, "MD2 version %d, but only 8 is known",
                            header[MD2_VERSION]);
    }
    if (header[MD2_FRAMES] == 0) {
        return fail_at_byte(in->file, 4 * MD2_FRAMES, "the model has no keyframes");
    }
    const int64_t vertex_bytes = (int64_t)header[MD2_VERTICES] * PACKED_VERTEX_SIZE;
    if (vertex_bytes < 0 ||
        header[MD2_FRAME_SIZE] < MD2_FRAME_NAME_AT + PACKED_NAME_SIZE + vertex_bytes) {
        return fail_at_byte(in->file, 4 * MD2_VERTICES,
                            "a frame of %d bytes cannot hold %d vertices", header[MD2_FRAME_SIZE],
                            header[MD2_VERTICES]);
    }
    return true;
}

static int64_t read_commands(const reader *in, const md2_corners *out)
{
    const moter_bytes file = in->file->bytes;
    const size_t at = MIN((uint32_t)in->header[MD2_COMMANDS_AT], file.size);
    return md2_commands_read((moter_bytes){file.data + at, file.size - at},
                             (uint32_t)in->header[MD2_VERTICES], out);
}

/* Exporters get the end offset and the count of command words wrong, so a file counts as cut off
 * only if both pass its end and its commands stop short. */
static bool check_commands(const reader *in)
{
    const int32_t *header = in->header;
    const int64_t size = (int64_t)in->file->bytes.size, at = header[MD2_COMMANDS_AT];
    const int64_t last_word = at + 4 * ((int64_t)header[MD2_COMMAND_WORDS] - 1);
    return header[MD2_END_AT] <= size || last_word <= size || at <= 0 || at >= size ||
           read_commands(in, nullptr) >= 0 ||
           source_records(in->file, at, header[MD2_COMMAND_WORDS], 4, "GL commands");
}

/* The game draws from the commands, so an exporter can leave the lists empty or all zero, as one
 * that scales UVs by a skin size of 0 does. */
static int64_t triangles_only_in_commands(const reader *in)
{
    const size_t count = in->header[MD2_TRIANGLES] > 0 ? (size_t)in->header[MD2_UVS] : 0;
    const bool uvs_differ =
        count > 1 && memcmp(in->uvs, in->uvs + MD2_UV_SIZE, (count - 1) * MD2_UV_SIZE) != 0;
    const int64_t found =
        uvs_differ || in->header[MD2_COMMAND_WORDS] <= 0 ? 0 : read_commands(in, nullptr);
    return MIN(MAX(found, 0), INT32_MAX);
}

static bool find_records(reader *in)
{
    const int32_t *header = in->header;
    const struct {
        const uint8_t **records;
        int32_t offset, count, size;
        const char *what;
    } lists[] = {
        {&in->skins, header[MD2_SKINS_AT], header[MD2_SKINS], MD2_SKIN_NAME_SIZE, "skin names"},
        {&in->uvs, header[MD2_UVS_AT], header[MD2_UVS], MD2_UV_SIZE, "texture coordinates"},
        {&in->triangles, header[MD2_TRIANGLES_AT], header[MD2_TRIANGLES], MD2_TRIANGLE_SIZE,
         "triangles"},
        {&in->frames, header[MD2_FRAMES_AT], header[MD2_FRAMES], header[MD2_FRAME_SIZE], "frames"},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        *lists[i].records = source_records(in->file, lists[i].offset, lists[i].count,
                                           (uint64_t)lists[i].size, lists[i].what);
        if (!*lists[i].records) {
            return false;
        }
    }
    return check_commands(in);
}

static bool read_index(const reader *in, const uint8_t *at, int32_t count, const char *what,
                       uint32_t *index)
{
    *index = load_u16(at);
    return *index < (uint32_t)count ||
           fail_at_byte(in->file, (uint64_t)(at - in->file->bytes.data),
                        "triangle %td uses %s %u, but there are only %d",
                        (at - in->triangles) / MD2_TRIANGLE_SIZE, what, *index, count);
}

/* A corner shares the UV of its vertex's previous corner if they agree, which spares a split. */
static bool read_command_corners(reader *in, size_t count)
{
    uint32_t *previous = ARENA_NEW(&in->load->scratch, uint32_t, in->part->vertex_count);
    moter_vec2 *uvs = in->command_uvs = ARENA_NEW(&in->load->scratch, moter_vec2, count);
    if (!previous || !uvs) {
        return false;
    }
    read_commands(in, &(md2_corners){in->part->indices, uvs});
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *shared = &previous[in->part->indices[i]];
        *shared = uvs[*shared].x == uvs[i].x && uvs[*shared].y == uvs[i].y ? *shared : i;
        in->corner_uvs[i] = *shared;
    }
    return true;
}

static bool read_triangles(reader *in, bool from_commands)
{
    const size_t corner_count = (size_t)in->part->triangle_count * 3;
    in->corner_uvs = ARENA_NEW(&in->load->scratch, uint32_t, corner_count);
    if (!in->corner_uvs) {
        return false;
    }
    if (from_commands) {
        return read_command_corners(in, corner_count);
    }
    for (size_t i = 0; i < corner_count; i++) {
        const uint8_t *at = in->triangles + i / 3 * MD2_TRIANGLE_SIZE + 2 * quake_corner(i % 3);
        if (!read_index(in, at, in->header[MD2_VERTICES], "vertex", &in->part->indices[i]) ||
            (in->header[MD2_UVS] > 0 && !read_index(in, at + 6, in->header[MD2_UVS],
                                                    "texture coordinate", &in->corner_uvs[i]))) {
            return false;
        }
    }
    return true;
}

static bool read_frames(const reader *in)
{
    packed_frame *frames = ARENA_NEW(&in->load->scratch, packed_frame, in->part->frame_count);
    for (size_t i = 0; frames && i < in->part->frame_count; i++) {
        const uint8_t *at = in->frames + i * (size_t)in->header[MD2_FRAME_SIZE];
        frames[i] = (packed_frame){{load_vec3(at), load_vec3(at + 12)}, at + MD2_FRAME_NAME_AT};
    }
    return frames && packed_frames_read(in->load, in->part, frames);
}

static bool read_skins(const reader *in)
{
    loader *load = in->load;
    moter_strings names = {.count = (uint32_t)MIN(in->header[MD2_SKINS], MOST_SKINS)};
    names.items = ARENA_NEW(&load->scratch, const char *, names.count);
    if (!names.items) {
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        names.items[i] =
            quake_string(load->memory, in->skins + i * MD2_SKIN_NAME_SIZE, MD2_SKIN_NAME_SIZE);
        if (!names.items[i]) {
            return false;
        }
    }
    const moter_image size = {(uint32_t)in->header[MD2_SKIN_WIDTH],
                              (uint32_t)in->header[MD2_SKIN_HEIGHT], nullptr};
    return skins_find(load, in->file->path, names, size);
}

/* The largest s and t of the GL commands, or zero if there are none. */
static moter_vec2 reach_of_commands(const reader *in)
{
    arena *scratch = &in->load->scratch;
    const int64_t triangles = in->header[MD2_COMMAND_WORDS] > 0 ? read_commands(in, nullptr) : 0;
    const size_t count = 3 * (size_t)MAX(triangles, 0);
    const md2_corners corners = {ARENA_NEW(scratch, uint32_t, count),
                                 ARENA_NEW(scratch, moter_vec2, count)};
    moter_vec2 reach = {0, 0};
    if (count > 0 && corners.vertices && corners.uvs) {
        read_commands(in, &corners);
        for (size_t i = 0; i < count; i++) {
            reach = (moter_vec2){MAX(reach.x, corners.uvs[i].x), MAX(reach.y, corners.uvs[i].y)};
        }
    }
    return reach;
}

static bool is_within_factor(float a, float b, float factor)
{
    return a <= b * factor && b <= a * factor;
}

/* The width (axis 0) or height that texels count against. Where the header's is far from what they
 * span, the GL commands tell the true one, or else the picture may. */
static uint32_t skin_side(const reader *in, size_t axis)
{
    constexpr int LARGEST = UINT16_MAX + 1;
    const uint32_t stated = (uint32_t)in->header[MD2_SKIN_WIDTH + axis];
    const bool is_possible = stated > 0 && stated <= LARGEST;
    float texels = 0.5f;
    for (size_t i = 0; i < (size_t)in->header[MD2_UVS]; i++) {
        texels = MAX(texels, (float)load_i16(in->uvs + i * MD2_UV_SIZE + 2 * axis) + 0.5f);
    }
    if (is_possible && is_within_factor(texels, (float)stated, 4)) {
        return stated;
    }
    const moter_vec2 reach = reach_of_commands(in);
    const float drawn = axis ? reach.y : reach.x;
    if (drawn > texels / LARGEST && drawn < 2 && texels > 1) {
        const float side = roundf(texels / drawn);
        return is_possible && is_within_factor(side, (float)stated, 2) ? stated : (uint32_t)side;
    }
    uint32_t picture[2];
    if (!image_measure(in->part->surfaces->materials->texture->encoded, picture, picture + 1,
                       nullptr)) {
        return is_possible ? stated : 256;
    }
    const bool fits_picture = is_within_factor(texels, (float)picture[axis], 2) &&
                              !is_within_factor(texels, (float)stated, 16);
    return is_possible && !fits_picture ? stated : picture[axis];
}

static bool read_uvs(const reader *in)
{
    if (in->command_uvs) {
        return loader_weld_uvs(in->load, in->part, in->corner_uvs, in->command_uvs);
    }
    const uint32_t width = skin_side(in, 0), height = skin_side(in, 1);
    in->part->packing->skin_width = width;
    in->part->packing->skin_height = height;
    moter_vec2 *uvs = ARENA_NEW(&in->load->scratch, moter_vec2, (uint64_t)in->header[MD2_UVS] + 1);
    for (size_t i = 0; uvs && i < (size_t)in->header[MD2_UVS]; i++) {
        const uint8_t *at = in->uvs + i * MD2_UV_SIZE;
        uvs[i] = quake_texel_centre(load_i16(at), load_i16(at + 2), width, height);
    }
    return uvs && loader_weld_uvs(in->load, in->part, in->corner_uvs, uvs);
}

static bool note_limits(const reader *in)
{
    const int32_t *header = in->header;
    return loader_note_limit(in->load, header[MD2_VERTICES], "vertices", "Quake 2", 2048) &&
           loader_note_limit(in->load, header[MD2_TRIANGLES], "triangles", "Quake 2", 4096) &&
           loader_note_limit(in->load, header[MD2_FRAMES], "frames", "Quake 2", 512) &&
           loader_note_limit(in->load, header[MD2_SKINS], "skins", "Quake 2", 32) &&
           loader_note_limit(in->load, header[MD2_SKIN_HEIGHT], "rows in a skin", "Quake 2", 480);
}

bool read_md2(loader *load, source *file)
{
    reader in = {.load = load, .file = file};
    if (!read_header(&in) || !find_records(&in)) {
        return false;
    }
    const int64_t in_commands = triangles_only_in_commands(&in);
    in.part =
        loader_add_part(load, (uint32_t)in.header[MD2_FRAMES], (uint32_t)in.header[MD2_VERTICES],
                        (uint32_t)(in_commands ? in_commands : in.header[MD2_TRIANGLES]));
    return in.part && read_triangles(&in, in_commands > 0) && read_frames(&in) && read_skins(&in) &&
           read_uvs(&in) && clips_from_frames(load, file->path) && note_limits(&in);
}
