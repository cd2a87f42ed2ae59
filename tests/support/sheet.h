/* Animated grids of quads, whose shape a test gives as a function. */
#pragma once

#include <moter/model.h>

/* `u` and `v` run from 0 to 1 across the sheet, and `time` from 0 up to 1 over the keyframes. */
typedef moter_vec3 sheet_shape(float u, float v, float time);

/* A sheet of side x side quads with a chequered texture. Its left and right halves have vertices of
 * their own and lie far apart in the texture: the left in its first third, the right in its last.
 */
moter_model *sheet_create(sheet_shape *shape, uint32_t side, uint32_t frames);

/* Flat in the first keyframe; later the top quarter folds forward and back again. */
sheet_shape shape_hinge;
sheet_shape shape_flag;

/* Closed around, and bending like an arm. */
sheet_shape shape_limb;
