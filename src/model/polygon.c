/* Ear clipping. A convex polygon comes out as a fan around its first corner. */
#include "model/polygon.h"

#include "base/vector.h"

#include <string.h>

/* The search for ears takes cubic time at worst, so larger polygons are taken to be convex. */
constexpr int MOST_CLIPPED_CORNERS = 512;

typedef struct outline {
    moter_vec3 points[MOST_CLIPPED_CORNERS], normal;
    uint32_t corners[MOST_CLIPPED_CORNERS], count;
} outline;

static float turn(const outline *shape, moter_vec3 a, moter_vec3 b, moter_vec3 c)
{
    return vec3_dot(triangle_normal(a, b, c), shape->normal);
}

static bool is_ear(const outline *shape, uint32_t tip)
{
    const moter_vec3 a = shape->points[shape->corners[tip - 1]];
    const moter_vec3 b = shape->points[shape->corners[tip % shape->count]];
    const moter_vec3 c = shape->points[shape->corners[(tip + 1) % shape->count]];
    bool is_clear = turn(shape, a, b, c) > 0;
    for (uint32_t i = 2; is_clear && i + 1 < shape->count; i++) {
        const moter_vec3 other = shape->points[shape->corners[(tip + i) % shape->count]];
        /* A corner on the cut blocks it, but not one that repeats an end, as a bridge to a hole
         * does. */
        is_clear = !(turn(shape, a, b, other) > 0 && turn(shape, b, c, other) > 0 &&
                     turn(shape, c, a, other) >= 0);
    }
    return is_clear;
}

static void clip_ears(outline *shape, uint32_t *triangles)
{
    for (; shape->count >= 3; shape->count--) {
        uint32_t tip = 1;
        while (shape->count > 3 && tip <= shape->count && !is_ear(shape, tip)) {
            tip++;
        }
        tip = tip > shape->count ? 1 : tip;
        for (uint32_t i = 0; i < 3; i++) {
            *triangles++ = shape->corners[(tip - 1 + i) % shape->count];
        }
        tip %= shape->count;
        memmove(shape->corners + tip, shape->corners + tip + 1,
                (shape->count - tip - 1) * sizeof *shape->corners);
    }
}

void polygon_triangulate(const moter_vec3 *positions, const uint32_t *vertices, uint32_t count,
                         uint32_t *triangles)
{
    if (count <= 3 || count > MOST_CLIPPED_CORNERS) {
        for (uint32_t i = 1; i + 1 < count; i++) {
            *triangles++ = 0;
            *triangles++ = i;
            *triangles++ = i + 1;
        }
        return;
    }
    outline shape;
    shape.count = count;
    shape.normal = (moter_vec3){0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        shape.corners[i] = i;
        shape.points[i] = vec3_sub(positions[vertices[i]], positions[*vertices]);
        shape.normal =
            vec3_add(shape.normal, vec3_cross(shape.points[i - (i > 0)], shape.points[i]));
    }
    clip_ears(&shape, triangles);
}
