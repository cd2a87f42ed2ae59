/* An MD2's GL commands: its triangles once more, as strips and fans with UVs of their own. */
#pragma once

#include <moter/types.h>

/* Room for three values a triangle. Corner n uses uvs[n]. */
typedef struct md2_corners {
    uint32_t *vertices;
    moter_vec2 *uvs;
} md2_corners;

/* Counts the triangles of the commands that `bytes` begins with and, given `out`, lists them.
 * Returns -1 unless the commands are sound and come to an end. */
int64_t md2_commands_read(moter_bytes bytes, uint32_t vertex_count, const md2_corners *out);
