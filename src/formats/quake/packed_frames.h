/* The keyframes of MDL and MD2: a byte for each axis, and one that chooses a normal. */
#pragma once

#include "base/vector.h"
#include "formats/loader.h"
#include "formats/quake/quake.h"

constexpr int PACKED_VERTEX_SIZE = 4;
constexpr int PACKED_NAME_SIZE = 16;

constexpr int MDL_HEADER_SIZE = 84;
constexpr int MDL_FLAG_HOLES = 0x4000;

typedef struct byte_grid {
    moter_vec3 scale, translate; /* in Quake's axes */
} byte_grid;

static inline moter_vec3 byte_grid_point(const byte_grid *grid, const uint8_t *bytes)
{
    const moter_vec3 steps = {(float)bytes[0] * grid->scale.x, (float)bytes[1] * grid->scale.y,
                              (float)bytes[2] * grid->scale.z};
    return vec3_from_quake(vec3_add(steps, grid->translate));
}

/* Some colours occur twice in a palette, so pixels cannot tell which indices they came from. */
typedef struct indexed_skin {
    const moter_texture *texture;
    const uint8_t *indices;
} indexed_skin;

/* What a writer needs, beyond the part, to give back the file that it was read from. */
typedef struct moter_packing {
    byte_grid *grids; /* one for each keyframe of the file */
    uint32_t grid_count;
    uint32_t skin_width, skin_height; /* what the texels count against, or 0 */

    /* MDL only. */
    moter_vec3 eye;
    uint32_t sync, flags;
    moter_bytes *group_times; /* for each of the file's frames; empty unless it is a group */
    indexed_skin *skins;
    uint32_t skin_count;
    bool has_own_palette;
} moter_packing;

typedef struct packed_frame {
    byte_grid grid;
    const uint8_t *name; /* the vertices follow it */
} packed_frame;

/* Gives the part its positions, frame names, packing and, if the file's are sound, normals.
 * Its indices must already be in place. */
bool packed_frames_read(loader *load, moter_part *part, const packed_frame *frames);
