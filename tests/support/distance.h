/* How far apart two sets of triangles lie, measured the slow and plain way. */
#pragma once

#include <moter/detail.h>

/* The farthest that any place on a fine grid over the triangles of `from` lies from those of `to`.
 */
double farthest_stray(const moter_vec3 *positions, const moter_detail_level *from,
                      const moter_detail_level *to);
