/* Cuts a mesh along its seams. */
#include "model/detail/mesh.h"
#include "model/sets.h"

#include <string.h>

/* Comparing each face with only this many before it keeps a huge fan from taking squared time. */
constexpr int LONGEST_LOOK_BACK = 16;

typedef struct chart_sums {
    double lengths, uv_lengths; /* of its edges, squared */
    uint32_t anchor;            /* a point */
} chart_sums;

bool vertices_look_alike(const moter_part *part, uint32_t a, uint32_t b)
{
    return a == b ||
           (part->uvs[a].x == part->uvs[b].x && part->uvs[a].y == part->uvs[b].y &&
            (!part->colors || !memcmp(&part->colors[a], &part->colors[b], sizeof(moter_color))));
}

static void join_fan(const detail_mesh *mesh, uint32_t index, uint32_t *sets)
{
    const uint32_t *fan = mesh->fans + mesh->points[index].first_face;
    for (uint32_t i = 1; i < mesh->points[index].face_count; i++) {
        const face *one = &mesh->faces[fan[i]];
        for (uint32_t back = 1; back <= MIN(i, LONGEST_LOOK_BACK); back++) {
            const face *other = &mesh->faces[fan[i - back]];
            if (one->chart == other->chart &&
                (face_is_rim(one) ||
                 vertices_look_alike(mesh->part, one->vertices[face_corner(one, index)],
                                     other->vertices[face_corner(other, index)]))) {
                const uint32_t a = set_of(sets, fan[i]), b = set_of(sets, fan[i - back]);
                sets[MAX(a, b)] = MIN(a, b);
                break;
            }
        }
    }
}

/* The faces take turns among the keyframes, since a chart may be folded away in some. */
static void add_edges(const detail_mesh *mesh, const face *of, uint32_t frame, chart_sums *sums)
{
    for (int from = 2, to = 0; to < 3; from = to++) {
        const moter_vec3 edge = vec3_sub(point_track(mesh, of->points[to])[frame],
                                         point_track(mesh, of->points[from])[frame]);
        const moter_vec2 a = mesh->part->uvs[of->vertices[from]],
                         b = mesh->part->uvs[of->vertices[to]];
        sums->lengths += vec3_dot(edge, edge);
        sums->uv_lengths += (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    }
}

static float greatest_distance(const detail_mesh *mesh, uint32_t a, uint32_t b)
{
    float most = 0;
    for (uint32_t frame = 0; frame < mesh->part->frame_count; frame++) {
        const moter_vec3 step = vec3_sub(point_track(mesh, a)[frame], point_track(mesh, b)[frame]);
        most = MAX(most, vec3_dot(step, step));
    }
    return sqrtf(most);
}

static void measure_reaches(const detail_mesh *mesh, const chart_sums *sums)
{
    for (uint32_t i = 0; i < mesh->live_count; i++) {
        const point *at = &mesh->points[mesh->live_points[i]];
        for (uint32_t j = 0, last = UINT32_MAX; j < at->face_count; j++) {
            const uint32_t index = mesh->faces[mesh->fans[at->first_face + j]].chart;
            if (index != last) {
                const float reach =
                    greatest_distance(mesh, mesh->live_points[i], sums[index].anchor);
                mesh->charts[index].reach = MAX(mesh->charts[index].reach, reach);
            }
            last = index;
        }
    }
}

bool mesh_find_charts(detail_mesh *mesh)
{
    uint32_t *sets = ARENA_NEW(mesh->memory, uint32_t, mesh->face_count), count = 0;
    if (!sets) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        sets[i] = i;
    }
    for (uint32_t i = 0; i < mesh->live_count; i++) {
        join_fan(mesh, mesh->live_points[i], sets);
    }
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        count += sets[i] == i;
    }
    mesh->charts = ARENA_NEW(mesh->memory, chart, count);
    chart_sums *sums = ARENA_NEW(mesh->memory, chart_sums, count);
    if (!mesh->charts || !sums) {
        return false;
    }
    for (uint32_t i = 0, found = 0; i < mesh->face_count; i++) {
        face *at = &mesh->faces[i];
        if (sets[i] == i) {
            mesh->charts[found].surface = at->chart;
            sums[found].anchor = at->points[0];
        }
        at->chart = sets[i] == i ? found++ : mesh->faces[sets[i]].chart;
        add_edges(mesh, at, i % mesh->part->frame_count, &sums[at->chart]);
    }
    for (uint32_t i = 0; i < count; i++) {
        mesh->charts[i].uv_scale =
            sums[i].uv_lengths > 0 ? (float)sqrt(sums[i].lengths / sums[i].uv_lengths) : 0;
    }
    measure_reaches(mesh, sums);
    arena_release(mesh->memory, sums);
    arena_release(mesh->memory, sets);
    return true;
}
