#include "support/distance.h"

#include "base/vector.h"

constexpr int STEPS = 6;

static float distance_to_edge(moter_vec3 place, moter_vec3 a, moter_vec3 b)
{
    const moter_vec3 edge = vec3_sub(b, a);
    const float along = vec3_dot(vec3_sub(place, a), edge) / vec3_dot(edge, edge);
    return vec3_length(vec3_sub(place, vec3_lerp(a, b, fminf(fmaxf(along, 0), 1))));
}

static float distance_to_triangle(moter_vec3 place, const moter_vec3 *positions,
                                  const uint32_t *corners)
{
    const moter_vec3 normal = vec3_unit(
        triangle_normal(positions[corners[0]], positions[corners[1]], positions[corners[2]]));
    float nearest = INFINITY;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        const moter_vec3 a = positions[corners[i]], b = positions[corners[(i + 1) % 3]];
        is_over &= vec3_dot(triangle_normal(a, b, place), normal) > 0;
        nearest = fminf(nearest, distance_to_edge(place, a, b));
    }
    return is_over ? fabsf(vec3_dot(vec3_sub(place, positions[corners[0]]), normal)) : nearest;
}

double farthest_stray(const moter_vec3 *positions, const moter_detail_level *from,
                      const moter_detail_level *to)
{
    float farthest = 0;
    size_t guess = 0; /* the search for each place starts where the last one ended */
    for (const uint32_t *corners = from->indices;
         corners < from->indices + 3 * from->triangle_count; corners += 3) {
        const moter_vec3 a = positions[corners[0]];
        const moter_vec3 side_s = vec3_scale(vec3_sub(positions[corners[1]], a), 1.0f / STEPS);
        const moter_vec3 side_t = vec3_scale(vec3_sub(positions[corners[2]], a), 1.0f / STEPS);
        for (int s = 0; s <= STEPS; s++) {
            for (int t = 0; s + t <= STEPS; t++) {
                const moter_vec3 place = vec3_add(
                    a, vec3_add(vec3_scale(side_s, (float)s), vec3_scale(side_t, (float)t)));
                float nearest = INFINITY;
                for (uint32_t i = 0; i < to->triangle_count && nearest > farthest; i++) {
                    guess = (guess + (i > 0)) % to->triangle_count;
                    nearest = fminf(
                        nearest, distance_to_triangle(place, positions, to->indices + 3 * guess));
                }
                farthest = fmaxf(farthest, nearest);
            }
        }
    }
    return farthest;
}
