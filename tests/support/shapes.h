/* Models that are built by hand, to be changed by a test before it uses them. */
#pragma once

#include "model/model.h"
#include "support/check.h"

/* One part with one plain surface, positions at the origin, and the looping clip "all" at one
 * keyframe a second. */
moter_model *blank_model(uint32_t frame_count, uint32_t vertex_count, uint32_t triangle_count);

/* A square from (-1, -1) to (1, 1) that faces +Z. In keyframe f it lies at z = -f / 100. */
moter_model *square_model(uint32_t frame_count);

/* A closed cube from -1 to 1, with eight vertices and no normals. */
moter_model *cube_model(uint32_t frame_count);

/* Gives the model's first material a texture of one row. */
moter_texture *add_row_texture(moter_model *model, const moter_color *texels, uint32_t width);

/* Validates the model, and adds the normals and UVs that it lacks. */
moter_model *completed(moter_model *model);

moter_action action_of(const moter_model *model, const char *clip);
