/* Arithmetic on the public vector types, by value. Matrices are cglm's job. */
#pragma once

#include "base/arena.h"

#include <moter/model.h>

#include <math.h>

static inline moter_vec3 vec3_add(moter_vec3 a, moter_vec3 b)
{
    return (moter_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline moter_vec3 vec3_sub(moter_vec3 a, moter_vec3 b)
{
    return (moter_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline moter_vec3 vec3_scale(moter_vec3 v, float factor)
{
    return (moter_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline moter_vec3 vec3_lerp(moter_vec3 a, moter_vec3 b, float blend)
{
    return vec3_add(a, vec3_scale(vec3_sub(b, a), blend));
}

static inline float vec3_dot(moter_vec3 a, moter_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline moter_vec3 vec3_cross(moter_vec3 a, moter_vec3 b)
{
    return (moter_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(moter_vec3 v)
{
    return sqrtf(vec3_dot(v, v));
}

/* A vector with no direction gives zero. */
static inline moter_vec3 vec3_unit(moter_vec3 v)
{
    const float length = vec3_length(v);
    return length > 0 && length < INFINITY ? vec3_scale(v, 1 / length) : (moter_vec3){0, 0, 0};
}

static inline bool vec3_is_finite(moter_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* Twice the triangle's area, along the normal of its counter-clockwise side. */
static inline moter_vec3 triangle_normal(moter_vec3 a, moter_vec3 b, moter_vec3 c)
{
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

/* Takes a vector of any length. One with no direction points up. */
static inline moter_normal normal_pack(moter_vec3 v)
{
    v = vec3_scale(vec3_unit(v), 511);
    const moter_normal packed = ((uint32_t)(v.x + 1024.5f) & 1023) |
                                ((uint32_t)(v.y + 1024.5f) & 1023) << 10 |
                                ((uint32_t)(v.z + 1024.5f) & 1023) << 20;
    return packed ? packed : 511 << 10;
}

static inline moter_vec3 normal_unpack(moter_normal packed)
{
    const moter_vec3 steps = {(float)((int32_t)(packed << 22) >> 22),
                              (float)((int32_t)(packed << 12) >> 22),
                              (float)((int32_t)(packed << 2) >> 22)};
    return vec3_scale(steps, 1.0f / 511);
}

constexpr moter_box BOX_EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static inline moter_box box_join(moter_box a, moter_box b)
{
    return (moter_box){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                       {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

static inline moter_box box_include(moter_box box, moter_vec3 point)
{
    return box_join(box, (moter_box){point, point});
}

/* No points give a box at the origin. */
static inline moter_box points_box(const moter_vec3 *points, size_t count)
{
    moter_box box = count ? BOX_EMPTY : (moter_box){{0, 0, 0}, {0, 0, 0}};
    for (size_t i = 0; i < count; i++) {
        box = box_include(box, points[i]);
    }
    return box;
}

static inline moter_vec3 box_centre(moter_box box)
{
    return vec3_lerp(box.min, box.max, 0.5f);
}

/* Half the diagonal. */
static inline float box_radius(moter_box box)
{
    return vec3_length(vec3_sub(box.max, box.min)) / 2;
}

/* Bits 0, 1 and 2 of `corner` choose the high side in x, y and z. */
static inline moter_vec3 box_corner(moter_box box, unsigned corner)
{
    return (moter_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z};
}

constexpr moter_placement PLACEMENT_IDENTITY = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static inline moter_vec3 place_direction(const moter_placement *place, moter_vec3 v)
{
    return vec3_add(vec3_add(vec3_scale(place->axes[0], v.x), vec3_scale(place->axes[1], v.y)),
                    vec3_scale(place->axes[2], v.z));
}

static inline moter_vec3 place_point(const moter_placement *place, moter_vec3 point)
{
    return vec3_add(place->origin, place_direction(place, point));
}

/* Negative if the placement mirrors. */
static inline float place_determinant(const moter_placement *place)
{
    return vec3_dot(vec3_cross(place->axes[0], place->axes[1]), place->axes[2]);
}

/* Where `inner`, given relative to `outer`, stands in the space that `outer` is given in. */
static inline moter_placement place_within(const moter_placement *outer,
                                           const moter_placement *inner)
{
    return (moter_placement){place_point(outer, inner->origin),
                             {place_direction(outer, inner->axes[0]),
                              place_direction(outer, inner->axes[1]),
                              place_direction(outer, inner->axes[2])}};
}
