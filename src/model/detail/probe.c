/* How well a face stands in for a place on the surface that it replaced. */
#include "model/detail/mesh.h"

/* The texture may slide this many times as far as the surface may stray. */
constexpr float SLIDE = 2;

/* A change of colour from black to white counts as a slide by this share of the part's radius. */
constexpr float COLOR_REACH = 0.25f;

/* The place a + (b - a) * s + (c - a) * t on a triangle. */
typedef struct spot {
    float s, t;
} spot;

/* A probe and a face's edges in one keyframe, all from the face's first corner. */
typedef struct layout {
    moter_vec3 place, side_s, side_t;
} layout;

static float squared_gap(const layout *now, spot on)
{
    const moter_vec3 gap = vec3_sub(
        now->place, vec3_add(vec3_scale(now->side_s, on.s), vec3_scale(now->side_t, on.t)));
    return vec3_dot(gap, gap);
}

static float share_of(float part, float whole)
{
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

/* Rounding may miss the very nearest spot, but never leaves the triangle, even a flat one. */
static spot nearest_spot(const layout *now)
{
    const float ss = vec3_dot(now->side_s, now->side_s), st = vec3_dot(now->side_s, now->side_t),
                tt = vec3_dot(now->side_t, now->side_t);
    const float ps = vec3_dot(now->place, now->side_s), pt = vec3_dot(now->place, now->side_t);
    const double area = (double)ss * tt - (double)st * st, s = (double)tt * ps - (double)st * pt,
                 t = (double)ss * pt - (double)st * ps;
    if (area > 0 && s >= 0 && t >= 0 && s + t <= area) {
        return (spot){(float)(s / area), (float)(t / area)};
    }
    const float across = share_of(pt - ps + ss - st, ss - 2 * st + tt);
    const spot edges[] = {{share_of(ps, ss), 0}, {0, share_of(pt, tt)}, {1 - across, across}};
    const float gaps[] = {squared_gap(now, edges[0]), squared_gap(now, edges[1]),
                          squared_gap(now, edges[2])};
    const int nearer = gaps[1] < gaps[0];
    return edges[gaps[2] < gaps[nearer] ? 2 : nearer];
}

/* The difference between the probe and the spot in one attribute, given at their five vertices. */
static float attribute_gap(float p, float q, float along, float a, float b, float c, spot on)
{
    return p + (q - p) * along - a - (b - a) * on.s - (c - a) * on.t;
}

/* How far the texture or the colours have moved, in model units. */
static float slide(const detail_mesh *mesh, const probe *at, const face *on, spot where)
{
    const uint32_t p = at->vertices[0], q = at->vertices[1];
    const uint32_t a = on->vertices[0], b = on->vertices[1], c = on->vertices[2];
    const moter_vec2 *uvs = mesh->part->uvs;
    const float u =
        attribute_gap(uvs[p].x, uvs[q].x, at->along, uvs[a].x, uvs[b].x, uvs[c].x, where);
    const float v =
        attribute_gap(uvs[p].y, uvs[q].y, at->along, uvs[a].y, uvs[b].y, uvs[c].y, where);
    float most = sqrtf(u * u + v * v) * mesh->charts[at->chart].uv_scale;

    const uint8_t (*colors)[4] = (const uint8_t (*)[4])mesh->part->colors;
    for (int i = 0; colors && i < 4; i++) {
        const float gap = attribute_gap(colors[p][i], colors[q][i], at->along, colors[a][i],
                                        colors[b][i], colors[c][i], where);
        most = fmaxf(most, fabsf(gap) / 255 * COLOR_REACH * mesh->radius);
    }
    return most;
}

float probe_strain(const detail_mesh *mesh, const probe *at, const face *on, float tolerance)
{
    /* A chart that is too small to see may be lost, as long as the shape is kept. */
    const chart *home = &mesh->charts[at->chart];
    const bool is_home = at->chart == on->chart;
    if (!is_home && (face_is_rim(on) || home->reach > tolerance * SLIDE)) {
        return face_is_rim(on) ? INFINITY : home->reach / SLIDE;
    }
    const moter_vec3 *p = point_track(mesh, at->points[0]), *q = point_track(mesh, at->points[1]);
    const moter_vec3 *a = point_track(mesh, on->points[0]), *b = point_track(mesh, on->points[1]),
                     *c = point_track(mesh, on->points[2]);

    /* The spot that served in the last keyframe nearly always serves in the next. */
    const float limit = tolerance * tolerance;
    spot where = {};
    for (uint32_t frame = 0, count = mesh->part->frame_count; frame < count; frame++) {
        const layout now = {
            vec3_lerp(vec3_sub(p[frame], a[frame]), vec3_sub(q[frame], a[frame]), at->along),
            vec3_sub(b[frame], a[frame]), vec3_sub(c[frame], a[frame])};
        if (frame > 0 && squared_gap(&now, where) <= limit) {
            continue;
        }
        where = nearest_spot(&now);
        float strain = sqrtf(squared_gap(&now, where));
        if (strain <= tolerance && is_home && !face_is_rim(on)) {
            strain = slide(mesh, at, on, where) / SLIDE;
        }
        if (!(strain <= tolerance)) {
            return strain;
        }
    }
    return 0;
}
