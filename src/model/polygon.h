#pragma once

#include <moter/types.h>

/* Cuts a polygon, convex or not, into count - 2 triangles that keep its winding. `vertices` are its
 * corners as indices into `positions`. `triangles` gets three corner numbers for each triangle. */
void polygon_triangulate(const moter_vec3 *positions, const uint32_t *vertices, uint32_t count,
                         uint32_t *triangles);
