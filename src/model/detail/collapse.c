/* Edge collapses. One pass never moves two neighbours, so the fans that were listed before it
 * serve throughout, and regions of the mesh can be worked on side by side. */
#include "base/system.h"
#include "model/detail/mesh.h"
#include "model/samples.h"

enum {
    LARGEST_FAN = 32, /* a point with more faces waits until its neighbours have merged */
    MOST_SEATS = LARGEST_FAN + 8,
    PROBES_A_FACE = 6,
    REGION_POINTS = 8192,

    /* Above this many faces the vertices alone pin the shape down closely, and speed matters: the
     * middles of edges are measured once and not kept, and only the shortest edges are tried. */
    DENSE_FACES = 8000,
    DENSE_TRIES = 3,
};

typedef struct collapse_pass {
    detail_mesh *mesh;
    float tolerance;
    bool dense;
} collapse_pass;

/* The points from `first` to `last`. A thread changes only faces that lie wholly in its region. */
typedef struct region {
    uint32_t first, last;
} region;

typedef struct neighbour {
    uint32_t point;
    float distance;
} neighbour;

/* A collapse on trial. Its seats are the faces that can take probes, as they would be after it. */
typedef struct trial {
    const collapse_pass *pass;
    region within;
    uint32_t from, to;
    face *fan[LARGEST_FAN];
    uint32_t fan_size;
    neighbour neighbours[LARGEST_FAN * 2]; /* nearest first */
    uint32_t neighbour_count;

    face seats[MOST_SEATS], *seat_faces[MOST_SEATS];
    uint32_t seat_count;
    uint8_t fan_seats[LARGEST_FAN]; /* the seat that each face of the fan became, or a near one */

    probe fresh[LARGEST_FAN * PROBES_A_FACE];
    uint32_t fresh_count;
    probe *objector; /* the probe that stopped the last trial of this point */
} trial;

static bool region_holds(region within, const face *of)
{
    const uint32_t size = within.last - within.first;
    return of->points[0] - within.first <= size && of->points[1] - within.first <= size &&
           of->points[2] - within.first <= size;
}

static bool is_doomed(const trial *move, const face *of)
{
    return face_corner(of, move->to) >= 0;
}

/* Finds the vertex that a corner takes at the far end of the edge. A face on the edge has to
 * show it, on the same side of any seam: so seams and rims collapse only along themselves. */
static bool follow_edge(const trial *move, const face *of, uint32_t *vertex)
{
    const moter_part *part = move->pass->mesh->part;
    const uint32_t own = *vertex;
    float best = -INFINITY;
    for (uint32_t i = 0; i < move->fan_size; i++) {
        const face *guide = move->fan[i];
        if (guide->chart != of->chart || !is_doomed(move, guide)) {
            continue;
        }
        const uint32_t start = guide->vertices[face_corner(guide, move->from)];
        if (start == own || face_is_rim(of)) {
            *vertex = guide->vertices[face_corner(guide, move->to)];
            return true;
        }
        const float agreement =
            vec3_dot(normal_unpack(part->normals[start]), normal_unpack(part->normals[own]));
        if (agreement > best && vertices_look_alike(part, start, own)) {
            *vertex = guide->vertices[face_corner(guide, move->to)];
            best = agreement;
        }
    }
    return best > -INFINITY;
}

static moter_vec3 normal_in(const detail_mesh *mesh, const face *of, uint32_t frame)
{
    return triangle_normal(point_track(mesh, of->points[0])[frame],
                           point_track(mesh, of->points[1])[frame],
                           point_track(mesh, of->points[2])[frame]);
}

static bool turns_over(const trial *move)
{
    const detail_mesh *mesh = move->pass->mesh;
    for (uint32_t i = 0; i < move->fan_size; i++) {
        for (uint32_t sample = 0;
             sample < sample_count(mesh->part) && !is_doomed(move, move->fan[i]); sample++) {
            const uint32_t frame = sample_frame(mesh->part, sample);
            const moter_vec3 old = normal_in(mesh, move->fan[i], frame),
                             new = normal_in(mesh, &move->seats[move->fan_seats[i]], frame);
            if (vec3_dot(old, new) < 0.1f * vec3_length(old) * vec3_length(new)) {
                return true;
            }
        }
    }
    return false;
}

static bool seat_fan(trial *move)
{
    move->seat_count = 0;
    for (uint32_t i = 0; i < move->fan_size; i++) {
        move->fan_seats[i] = 0;
        if (is_doomed(move, move->fan[i])) {
            continue;
        }
        face moved = *move->fan[i];
        for (int corner = 0; corner < 3; corner++) {
            if (moved.points[corner] == move->from) {
                moved.points[corner] = move->to;
                if (!follow_edge(move, &moved, &moved.vertices[corner])) {
                    return false;
                }
            }
        }
        move->fan_seats[i] = (uint8_t)move->seat_count;
        move->seat_faces[move->seat_count] = move->fan[i];
        move->seats[move->seat_count++] = moved;
    }
    return true;
}

/* Beside a seam or a rim, all that is left of a chart may be the faces beyond the doomed ones. */
static void seat_faces_beyond(trial *move)
{
    const detail_mesh *mesh = move->pass->mesh;
    const point *end = &mesh->points[move->to];
    for (uint32_t i = 0; i < MIN(end->face_count, LARGEST_FAN); i++) {
        face *other = &mesh->faces[mesh->fans[end->first_face + i]];
        if (move->seat_count < MOST_SEATS && region_holds(move->within, other) &&
            !face_is_gone(other) && face_corner(other, move->from) < 0) {
            move->seat_faces[move->seat_count] = other;
            move->seats[move->seat_count++] = *other;
        }
    }
}

/* Adds a probe between two corners of a face of the fan, unless its chart has that probe. */
static void add_probe(trial *move, uint32_t fan_index, int a, int b, float along)
{
    const face *of = move->fan[fan_index];
    for (const probe *other = move->fresh; other < move->fresh + move->fresh_count; other++) {
        if (other->points[0] == of->points[a] && other->points[1] == of->points[b] &&
            other->chart == of->chart && other->along == along) {
            return;
        }
    }
    move->fresh[move->fresh_count++] = (probe){{of->points[a], of->points[b]},
                                               {of->vertices[a], of->vertices[b]},
                                               along,
                                               of->chart,
                                               .seat = move->fan_seats[fan_index]};
}

/* Where the old edge to `spoke` passes the new edge that is farthest from it; or 0 if it passes
 * none. */
static float widest_crossing(const trial *move, uint32_t spoke)
{
    const detail_mesh *mesh = move->pass->mesh;
    const uint32_t frame = mesh->part->frame_count / 2;
    const moter_vec3 from = point_track(mesh, move->from)[frame],
                     to = point_track(mesh, move->to)[frame];
    const moter_vec3 old = vec3_sub(point_track(mesh, spoke)[frame], from),
                     step = vec3_sub(to, from);
    float crossing = 0, widest = 0;
    for (uint32_t i = 0; i < move->neighbour_count; i++) {
        const moter_vec3 new = vec3_sub(point_track(mesh, move->neighbours[i].point)[frame], to);
        const moter_vec3 normal = vec3_cross(old, new);
        const float size = vec3_dot(normal, normal), gap = vec3_dot(step, normal);
        const float along_old = vec3_dot(vec3_cross(step, new), normal),
                    along_new = vec3_dot(vec3_cross(step, old), normal);
        if (MIN(along_old, along_new) > 0.02f * size && MAX(along_old, along_new) < 0.98f * size &&
            gap * gap / size >= widest) {
            widest = gap * gap / size;
            crossing = along_old / size;
        }
    }
    return crossing;
}

static bool keeps_corner(const trial *move, const face *of, int corner)
{
    for (const face *seat = move->seats; seat < move->seats + move->seat_count; seat++) {
        if (seat->chart == of->chart && face_corner(seat, of->points[corner]) >= 0) {
            return true;
        }
    }
    return false;
}

/* Two meshes lie farthest apart at a vertex or where their edges cross. The middles of the edges
 * that go stand in for the crossings that later collapses will make. */
static void add_edge_probes(trial *move)
{
    for (uint32_t i = 0; i < move->fan_size; i++) {
        const face *of = move->fan[i];
        const int own = face_corner(of, move->from), next = (own + 1) % 3;
        const float crossing = face_is_rim(of) ? 0 : widest_crossing(move, of->points[next]);
        if (crossing > 0) {
            add_probe(move, i, own, next, crossing);
        }
        for (int corner = 0; corner < 3; corner++) {
            if (of->points[corner] != move->from && !move->pass->dense) {
                add_probe(move, i, own, corner, 0.5f);
            }
            if (corner != own && is_doomed(move, of) && !keeps_corner(move, of, corner)) {
                add_probe(move, i, corner, corner, 0);
            }
        }
    }
}

static void add_point_probes(trial *move)
{
    for (uint32_t i = 0; i < move->fan_size; i++) {
        const int own = face_corner(move->fan[i], move->from);
        add_probe(move, i, own, own, 0);
    }
}

/* Seats the probe, starting the search at `first`. Returns 0, or else the least strain. */
static float seat_probe(const trial *move, probe *at, uint32_t first)
{
    const float tolerance = move->pass->tolerance;
    float least = INFINITY;
    for (uint32_t i = 0; i < move->seat_count; i++) {
        const uint32_t seat = i == 0 ? first : i - (i <= first);
        const float strain = probe_strain(move->pass->mesh, at, &move->seats[seat], tolerance);
        if (strain <= tolerance) {
            at->seat = (uint8_t)seat;
            return 0;
        }
        least = strain < least ? strain : least;
    }
    return least;
}

static float seat_fresh_probes(trial *move, void (*add)(trial *move))
{
    uint32_t i = move->fresh_count;
    float strain = 0;
    for (add(move); strain == 0 && i < move->fresh_count; i++) {
        strain = seat_probe(move, &move->fresh[i], move->fresh[i].seat);
    }
    return strain;
}

static float seat_old_probes(trial *move)
{
    const detail_mesh *mesh = move->pass->mesh;
    for (uint32_t i = 0; i < move->fan_size; i++) {
        for (uint32_t *link = &move->fan[i]->probes; *link;) {
            probe *at = &mesh->probes[*link];
            if (*link < mesh->first_probe) {
                *link = at->next;
                continue;
            }
            const float strain = seat_probe(move, at, move->fan_seats[i]);
            if (strain != 0) {
                move->objector = at;
                return strain;
            }
            link = &at->next;
        }
    }
    return 0;
}

static float strain_on_fan(const trial *move, const probe *at)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < move->fan_size && least > move->pass->tolerance; i++) {
        least =
            fminf(least, probe_strain(move->pass->mesh, at, move->fan[i], move->pass->tolerance));
    }
    return least > move->pass->tolerance ? least : 0;
}

/* The other way round: a new edge must not bridge a hollow, or swing out beyond the old faces. */
static float check_new_edges(const trial *move)
{
    float strain = 0;
    for (uint32_t i = 0; strain == 0 && i < move->fan_size; i++) {
        if (!is_doomed(move, move->fan[i]) && !face_is_rim(move->fan[i])) {
            const face *moved = &move->seats[move->fan_seats[i]];
            const int a = face_corner(moved, move->to);
            for (int k = 1; k < 3 && strain == 0; k++) {
                const int b = (a + k) % 3;
                strain = strain_on_fan(move, &(probe){{moved->points[a], moved->points[b]},
                                                      {moved->vertices[a], moved->vertices[b]},
                                                      0.5f,
                                                      .chart = moved->chart});
            }
        }
    }
    return strain;
}

/* Returns 0 if the collapse may be made, or else a tolerance below which it may not. */
static float weigh(trial *move)
{
    if (!seat_fan(move)) {
        return INFINITY;
    }
    seat_faces_beyond(move);
    move->fresh_count = 0;
    float strain = move->objector ? seat_probe(move, move->objector, 0) : 0;
    strain = strain != 0 ? strain : seat_fresh_probes(move, add_point_probes);
    strain = strain != 0 ? strain : turns_over(move) ? INFINITY : 0;
    strain = strain != 0 ? strain : seat_fresh_probes(move, add_edge_probes);
    strain = strain != 0 || move->pass->dense ? strain : check_new_edges(move);
    return strain != 0 ? strain : seat_old_probes(move);
}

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
        if (!move->pass->dense || fresh->vertices[0] == fresh->vertices[1]) {
            const uint32_t index = mesh->probe_count++;
            mesh->probes[index] = *fresh;
            hand_over(move, index);
        }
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
    move->objector = NULL;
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
        const float strain = weigh(move);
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
