#include "formats/quake/packed_frames.h"

#include "formats/quake/quake.h"
#include "model/samples.h"

/* The least mean cosine between faces and their corners' normals. A smooth cube has 0.58. */
constexpr double LEAST_AGREEMENT = 0.35;

static void unpack_positions(const packed_frame *frame, moter_vec3 *positions, uint32_t count)
{
    const byte_grid grid = frame->grid;
    const uint8_t *packed = frame->name + PACKED_NAME_SIZE;
    for (uint32_t i = 0; i < count; i++, packed += PACKED_VERTEX_SIZE) {
        positions[i] = byte_grid_point(&grid, packed);
    }
}

/* Returns whether every index lay within the table. */
static bool unpack_normals(const moter_part *part, const packed_frame *frames)
{
    moter_normal table[UINT8_MAX + 1] = {};
    for (size_t i = 0; i < QUAKE_NORMAL_COUNT; i++) {
        table[i] = normal_pack(vec3_from_quake(quake_normals[i]));
    }
    uint8_t highest = 0;
    for (uint32_t frame = 0; frame < part->frame_count; frame++) {
        const uint8_t *index = frames[frame].name + PACKED_NAME_SIZE + 3;
        moter_normal *normals = part_normals(part, frame);
        for (size_t i = 0; i < part->vertex_count; i++) {
            normals[i] = table[index[i * PACKED_VERTEX_SIZE]];
            highest = MAX(highest, index[i * PACKED_VERTEX_SIZE]);
        }
    }
    return highest < QUAKE_NORMAL_COUNT;
}

/* Many exporters write one normal throughout, or normals in their own axes. */
static bool normals_fit_faces(const moter_part *part)
{
    double agreement = 0, area = 0;
    for (uint32_t sample = 0; sample < sample_count(part); sample++) {
        const uint32_t frame = sample_frame(part, sample);
        const moter_normal *normals = part_normals(part, frame);
        for (size_t i = 0; i < part->triangle_count; i++) {
            const uint32_t *corners = part->indices + 3 * i;
            const moter_vec3 face = face_normal(part_positions(part, frame), corners);
            for (int corner = 0; corner < 3; corner++) {
                agreement += vec3_dot(face, normal_unpack(normals[corners[corner]]));
            }
            area += vec3_length(face);
        }
    }
    return agreement >= LEAST_AGREEMENT * 3 * area;
}

bool packed_frames_read(loader *load, moter_part *part, const packed_frame *frames)
{
    constexpr int NAME_ROOM = PACKED_NAME_SIZE + 1;
    char *names = arena_array(load->memory, part->frame_count, NAME_ROOM);
    part->frame_names = ARENA_NEW(load->memory, const char *, part->frame_count);
    part->packing = ARENA_NEW(load->memory, moter_packing, 1);
    byte_grid *grids = ARENA_NEW(load->memory, byte_grid, part->frame_count);
    if (!names || !part->frame_names || !part->packing || !grids) {
        return false;
    }
    *part->packing = (moter_packing){.grids = grids, .grid_count = part->frame_count};
    for (uint32_t i = 0; i < part->frame_count; i++, names += NAME_ROOM) {
        part->frame_names[i] = memcpy(names, frames[i].name, PACKED_NAME_SIZE);
        grids[i] = frames[i].grid;
        unpack_positions(&frames[i], part_positions(part, i), part->vertex_count);
    }
    if (load->options.outline) {
        return true;
    }
    part->normals =
        ARENA_NEW(load->memory, moter_normal, (uint64_t)part->frame_count * part->vertex_count);
    if (!part->normals) {
        return false;
    }
    if (!unpack_normals(part, frames) || !normals_fit_faces(part)) {
        arena_release(load->memory, part->normals);
        part->normals = nullptr;
    }
    return true;
}
