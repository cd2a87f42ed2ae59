/* Turns a part into points and faces, and keeps the list of faces around each point. */
#include "model/detail/mesh.h"

#include "base/system.h"

#include <meshoptimizer.h>
#include <string.h>

/* Each vertex starts with a point of its own. Adding zero makes -0 and 0 the same bytes. */
static void copy_tracks(void *context, size_t begin, size_t end)
{
    const detail_mesh *mesh = context;
    const uint32_t frames = mesh->part->frame_count;
    for (uint32_t frame = 0; frame < frames; frame++) {
        const moter_vec3 *positions = part_positions(mesh->part, frame);
        for (size_t vertex = begin; vertex < end; vertex++) {
            mesh->tracks[(size_t)mesh->vertex_points[vertex] * frames + frame] =
                vec3_add(positions[vertex], (moter_vec3){0, 0, 0});
        }
    }
}

static uint64_t hash_track(const moter_vec3 *track, uint32_t frames)
{
    uint64_t hash = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        uint32_t bits[3];
        memcpy(bits, &track[frame], sizeof bits);
        hash = (hash ^ ((uint64_t)bits[0] << 32 | bits[1])) * 0x9e3779b97f4a7c15 + bits[2];
        hash ^= hash >> 29;
    }
    return hash * 0xd6e8feb86659fd93 >> 32;
}

static bool merge_equal_tracks(detail_mesh *mesh)
{
    const uint32_t frames = mesh->part->frame_count;
    const size_t slot_count = (size_t)mesh->part->vertex_count * 2;
    uint32_t *slots = ARENA_NEW(mesh->memory, uint32_t, slot_count); /* a point plus 1 */
    if (!slots) {
        return false;
    }
    for (uint32_t vertex = 0; vertex < mesh->part->vertex_count; vertex++) {
        const moter_vec3 *track = point_track(mesh, mesh->vertex_points[vertex]);
        size_t slot = hash_track(track, frames) % slot_count;
        while (slots[slot] && memcmp((const uint8_t *)point_track(mesh, slots[slot] - 1),
                                     (const uint8_t *)track, frames * sizeof *track) != 0) {
            slot = (slot + 1) % slot_count;
        }
        slots[slot] = slots[slot] ? slots[slot] : mesh->vertex_points[vertex] + 1;
        mesh->vertex_points[vertex] = slots[slot] - 1;
    }
    arena_release(mesh->memory, slots);
    return true;
}

static bool find_points(detail_mesh *mesh)
{
    const moter_part *part = mesh->part;
    const uint32_t count = part->vertex_count;
    mesh->tracks = ARENA_NEW(mesh->memory, moter_vec3, (uint64_t)count * part->frame_count);
    mesh->vertex_points = ARENA_NEW(mesh->memory, uint32_t, count);
    mesh->points = ARENA_NEW(mesh->memory, point, count);
    mesh->live_points = ARENA_NEW(mesh->memory, uint32_t, count);
    if (!mesh->tracks || !mesh->vertex_points || !mesh->points || !mesh->live_points) {
        return false;
    }
    for (mesh->live_count = 0; mesh->live_count < count; mesh->live_count++) {
        mesh->live_points[mesh->live_count] = mesh->live_count;
    }
    meshopt_spatialSortRemap(mesh->vertex_points, &part->positions->x, count, sizeof(moter_vec3));
    parallel_for(count, 16 + 16384 / ((size_t)part->frame_count + 1), copy_tracks, mesh);
    return merge_equal_tracks(mesh);
}

static void add_faces(detail_mesh *mesh, const uint32_t *indices)
{
    for (uint32_t surface = 0; surface < mesh->part->surface_count; surface++) {
        for (uint32_t i = 0; i < mesh->part->surfaces[surface].triangle_count; i++, indices += 3) {
            const uint32_t a = mesh->vertex_points[indices[0]], b = mesh->vertex_points[indices[1]],
                           c = mesh->vertex_points[indices[2]];
            if (a != b && b != c && c != a) {
                mesh->faces[mesh->face_count++] =
                    (face){{a, b, c}, {indices[0], indices[1], indices[2]}, .chart = surface};
            }
        }
    }
}

static int distinct_corners(const face *of)
{
    return face_is_rim(of) ? 2 : 3;
}

void mesh_refresh(detail_mesh *mesh)
{
    point *points = mesh->points;
    for (uint32_t i = 0; i < mesh->live_count; i++) {
        points[mesh->live_points[i]].face_count = 0;
    }
    uint32_t faces = 0, triangles = 0, live = 0, listed = 0;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        const face kept = mesh->faces[i];
        if (!face_is_gone(&kept)) {
            mesh->faces[faces++] = kept;
            triangles += !face_is_rim(&kept);
            for (int corner = 0; corner < distinct_corners(&kept); corner++) {
                points[kept.points[corner]].face_count++;
            }
        }
    }
    for (uint32_t i = 0; i < mesh->live_count; i++) {
        point *at = &points[mesh->live_points[i]];
        mesh->live_points[live] = mesh->live_points[i];
        live += at->face_count > 0;
        listed += at->face_count;
        at->first_face = listed;
        at->pinned = false;
    }
    for (uint32_t i = faces; i-- > 0;) {
        for (int corner = 0; corner < distinct_corners(&mesh->faces[i]); corner++) {
            mesh->fans[--points[mesh->faces[i].points[corner]].first_face] = i;
        }
    }
    mesh->face_count = faces;
    mesh->triangle_count = triangles;
    mesh->live_count = live;
}

static bool edge_is_open(const detail_mesh *mesh, uint32_t owner, uint32_t a, uint32_t b)
{
    const bool a_is_smaller = mesh->points[a].face_count < mesh->points[b].face_count;
    const point *end = &mesh->points[a_is_smaller ? a : b];
    for (uint32_t i = 0; i < end->face_count; i++) {
        const uint32_t other = mesh->fans[end->first_face + i];
        if (other != owner && face_holds(&mesh->faces[other], a_is_smaller ? b : a)) {
            return false;
        }
    }
    return true;
}

static bool add_rims(detail_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const face owner = mesh->faces[i];
        for (int from = 2, to = 0; to < 3; from = to++) {
            if (edge_is_open(mesh, i, owner.points[from], owner.points[to])) {
                face *rim = ARENA_APPEND(mesh->memory, mesh->faces, mesh->face_count);
                if (!rim) {
                    return false;
                }
                *rim = (face){{owner.points[from], owner.points[to], owner.points[to]},
                              {owner.vertices[from], owner.vertices[to], owner.vertices[to]},
                              .chart = RIM};
            }
        }
    }
    return true;
}

static bool list_fans(detail_mesh *mesh)
{
    mesh->fans =
        arena_resize(mesh->memory, mesh->fans, (uint64_t)mesh->face_count * 3, sizeof *mesh->fans);
    if (mesh->fans) {
        mesh_refresh(mesh);
    }
    return mesh->fans;
}

bool mesh_open(detail_mesh *mesh, const uint32_t *indices)
{
    const moter_part *part = mesh->part;
    for (uint32_t frame = 0; frame < part->frame_count; frame++) {
        mesh->radius += box_radius(part->frame_bounds[frame]) / (float)part->frame_count;
    }
    mesh->probe_count = 1;
    mesh->faces = ARENA_NEW(mesh->memory, face, part->triangle_count);
    if (!mesh->faces || !find_points(mesh)) {
        return false;
    }
    add_faces(mesh, indices);
    return list_fans(mesh) && add_rims(mesh) &&
           (mesh->face_count == mesh->triangle_count || list_fans(mesh)) && mesh_find_charts(mesh);
}
