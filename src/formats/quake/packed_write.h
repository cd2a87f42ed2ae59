/* What the writers of MDL and MD2 share: positions in bytes, and UVs in texels. */
#pragma once

#include "base/distinct.h"
#include "formats/quake/packed_frames.h"
#include "formats/quake/quake_write.h"
#include "formats/textures/skin_pack.h"

typedef struct texel {
    int32_t s, t;
} texel;

typedef struct packed_mesh {
    single_skin skin;
    uint32_t skin_width, skin_height; /* what the texels count against */
    texel *corner_texels;
    numbering points;        /* for each of the part's vertices, its packed vertex */
    const byte_grid *grids;  /* one a keyframe */
    const uint8_t *vertices; /* [frame * points.count + point] */
    const uint8_t *frame_names;
} packed_mesh;

typedef struct packed_rules {
    const char *format;
    uint32_t most_points; /* creases are given up to stay within this */
    uint32_t largest_picture[2];
    bool shares_grid; /* between all keyframes */
} packed_rules;

/* Flattens the saver's model and packs it. */
bool packed_mesh_make(saver *save, const packed_rules *rules, packed_mesh *mesh);

static inline const uint8_t *packed_vertex(const packed_mesh *mesh, uint32_t frame, uint32_t point)
{
    return mesh->vertices + ((size_t)frame * mesh->points.count + point) * PACKED_VERTEX_SIZE;
}
