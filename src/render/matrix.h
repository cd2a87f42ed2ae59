/* Between the public matrix type and cglm's. */
#pragma once

#include <moter/model.h>

#include <cglm/struct.h>
#include <string.h>

static inline mat4s matrix_in(const moter_mat4 *matrix)
{
    mat4s result;
    memcpy(&result, matrix, sizeof result);
    return result;
}

static inline moter_mat4 matrix_out(mat4s matrix)
{
    moter_mat4 result;
    memcpy(&result, &matrix, sizeof result);
    return result;
}

/* The matrix as a placement, which holds all of it unless it projects. */
static inline moter_placement matrix_placement(const moter_mat4 *matrix)
{
    const float *m = matrix->m;
    return (moter_placement){{m[12], m[13], m[14]},
                             {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}};
}

static inline vec3s vector_in(moter_vec3 v)
{
    return (vec3s){{v.x, v.y, v.z}};
}
