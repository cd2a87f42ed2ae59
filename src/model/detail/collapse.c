/* Edge collapses. One pass never moves two neighbours, so the fans that were listed before it
 * serve throughout, and regions of the mesh can be worked on side by side. */
#include "base/system.h"
#include "model/detail/trial.h"

constexpr int REGION_POINTS = 8192;
constexpr int DENSE_FACES = 8000;
constexpr int DENSE_TRIES = 3; /* the shortest edges of a point */

static void hand_over(const trial *move, uint32_t index)
{
    probe *at = &move->pass->mesh->probes[index];
    at->next = move->seat_faces[at->seat]->probes;
    move->seat_faces[at->seat]->probes = index;
}

static void commit(const trial *move)
{
    detail_mesh *mesh = move->pass->mesh;
    uint32_t lists[LARGEST_FAN];
    for (uint32_t i = 0; i < move->fan_size; i++) {
        face *of = move->fan[i];
        for (int corner = 0; corner < 3; corner++) {
            mesh->points[of->points[corner]].resistance = 0;
            mesh->points[of->points[corner]].pinned = true;
        }
        lists[i] = of->probes;
        if (is_doomed(move, of)) {
            of->points[0] = of->points[1];
        } else {
            *of = move->seats[move->fan_seats[i]];
        }
        of->probes = 0;
    }
    for (uint32_t i = 0; i < move->fan_size; i++) {
        for (uint32_t at = lists[i], next; at; at = next) {
            next = mesh->probes[at].next;
            hand_over(move, at);
        }
    }
    for (const probe *fresh = move->fresh; fresh < move->fresh + move->fresh_count; fresh++) {
        const uint32_t index = mesh->probe_count++;
        mesh->probes[index] = *fresh;
        hand_over(move, index);
    }
}

static void list_neighbours(trial *move)
{
    neighbour *list = move->neighbours;
    const detail_mesh *mesh = move->pass->mesh;
    const uint32_t frame = mesh->part->frame_count / 2;
    uint32_t count = 0;
    for (uint32_t i = 0; i < move->fan_size * 3; i++) {
        const uint32_t other = move->fan[i / 3]->points[i % 3];
        bool known = other == move->from;
        for (uint32_t j = 0; j < count; j++) {
            known |= list[j].point == other;
        }
        if (known) {
            continue;
        }
        const moter_vec3 edge =
            vec3_sub(point_track(mesh, other)[frame], point_track(mesh, move->from)[frame]);
        const neighbour found = {other, vec3_dot(edge, edge)};
        uint32_t place = count++;
        for (; place > 0 && list[place - 1].distance > found.distance; place--) {
            list[place] = list[place - 1];
        }
        list[place] = found;
    }
    move->neighbour_count = count;
}

static void try_point(trial *move, uint32_t index)
{
    const collapse_pass *pass = move->pass;
    const detail_mesh *mesh = pass->mesh;
    point *at = &mesh->points[index];
    if (at->pinned || at->resistance > pass->tolerance || at->face_count > LARGEST_FAN) {
        return;
    }
    move->from = index;
    move->objector = nullptr;
    move->fan_size = at->face_count;
    for (uint32_t i = 0; i < move->fan_size; i++) {
        move->fan[i] = &mesh->faces[mesh->fans[at->first_face + i]];
        if (!region_holds(move->within, move->fan[i])) {
            return;
        }
    }
    list_neighbours(move);
    at->resistance = INFINITY;
    for (uint32_t i = 0, tries = 0;
         i < move->neighbour_count && (!pass->dense || tries < DENSE_TRIES); i++) {
        move->to = move->neighbours[i].point;
        const float strain = trial_weigh(move);
        if (strain == 0) {
            commit(move);
            return;
        }
        at->resistance = MIN(at->resistance, strain);
        tries += strain < INFINITY;
    }
}

static void collapse_region(void *context, size_t begin, size_t end)
{
    trial move = {.pass = context};
    const uint32_t *live = move.pass->mesh->live_points;
    move.within = (region){live[begin], live[end - 1]};
    for (size_t i = begin; i < end; i++) {
        try_point(&move, live[i]);
    }
}

bool mesh_collapse(detail_mesh *mesh, float tolerance)
{
    collapse_pass pass = {mesh, tolerance, mesh->face_count > DENSE_FACES};
    const uint64_t most = mesh->probe_count + (uint64_t)mesh->face_count * PROBES_A_FACE;
    mesh->probes = arena_resize(mesh->memory, mesh->probes, most, sizeof *mesh->probes);
    if (!mesh->probes) {
        return false;
    }
    parallel_for(mesh->live_count, REGION_POINTS, collapse_region, &pass);
    if (mesh->live_count > REGION_POINTS) {
        collapse_region(&pass, 0, mesh->live_count); /* what lies across the borders */
    }
    mesh_refresh(mesh);
    return true;
}
