/* Decides whether a collapse keeps the mesh within the tolerance. */
#include "model/detail/trial.h"

#include "model/samples.h"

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

/* A face that shrinks to a line counts too, since nothing could tell which way it faced. One that
 * is no larger than the tolerance before and after may turn as it likes. */
static bool turns_over(const trial *move)
{
    const detail_mesh *mesh = move->pass->mesh;
    const float speck = 4 * move->pass->tolerance * move->pass->tolerance;
    for (uint32_t i = 0; i < move->fan_size; i++) {
        for (uint32_t sample = 0;
             sample < sample_count(mesh->part) && !is_doomed(move, move->fan[i]); sample++) {
            const uint32_t frame = sample_frame(mesh->part, sample);
            const moter_vec3 old = normal_in(mesh, move->fan[i], frame),
                             new = normal_in(mesh, &move->seats[move->fan_seats[i]], frame);
            const float size = vec3_length(old), new_size = vec3_length(new);
            if (MAX(size, new_size) > speck &&
                vec3_dot(old, new) < 0.1f * size * MAX(new_size, size / 100)) {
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
            !face_is_gone(other) && !face_holds(other, move->from)) {
            move->seat_faces[move->seat_count] = other;
            move->seats[move->seat_count++] = *other;
        }
    }
}

static probe probe_between(const face *of, int a, int b, float along)
{
    return (probe){{of->points[a], of->points[b]},
                   {of->vertices[a], of->vertices[b]},
                   along,
                   .chart = of->chart};
}

/* Adds a probe between two corners of a face of the fan, unless its chart has that probe. */
static void add_probe(trial *move, uint32_t fan_index, int a, int b, float along)
{
    probe fresh = probe_between(move->fan[fan_index], a, b, along);
    for (const probe *other = move->fresh; other < move->fresh + move->fresh_count; other++) {
        if (other->points[0] == fresh.points[0] && other->points[1] == fresh.points[1] &&
            other->chart == fresh.chart && other->along == along) {
            return;
        }
    }
    fresh.seat = move->fan_seats[fan_index];
    move->fresh[move->fresh_count++] = fresh;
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
        if (seat->chart == of->chart && face_holds(seat, of->points[corner])) {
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
            if (of->points[corner] != move->from) {
                add_probe(move, i, own, corner, 0.5f);
            }
        }
    }
}

/* The point that moves, and any corner that loses its last face. */
static void add_point_probes(trial *move)
{
    for (uint32_t i = 0; i < move->fan_size; i++) {
        const face *of = move->fan[i];
        for (int corner = 0; corner < 3; corner++) {
            if (of->points[corner] == move->from ||
                (is_doomed(move, of) && !keeps_corner(move, of, corner))) {
                add_probe(move, i, corner, corner, 0);
            }
        }
    }
}

/* The order of a search that starts with a good guess. */
static uint32_t first_then_rest(uint32_t step, uint32_t first)
{
    return step == 0 ? first : step - (step <= first);
}

/* Seats the probe, starting the search at `first`. Returns 0, or else the least strain. */
static float seat_probe(const trial *move, probe *at, uint32_t first)
{
    const float tolerance = move->pass->tolerance;
    float least = INFINITY;
    for (uint32_t i = 0; i < move->seat_count; i++) {
        const uint32_t seat = first_then_rest(i, first);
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

static float strain_on_fan(const trial *move, const probe *at, uint32_t first)
{
    const float tolerance = move->pass->tolerance;
    float least = INFINITY;
    for (uint32_t i = 0; i < move->fan_size; i++) {
        const float strain =
            probe_strain(move->pass->mesh, at, move->fan[first_then_rest(i, first)], tolerance);
        if (strain <= tolerance) {
            return 0;
        }
        least = strain < least ? strain : least;
    }
    return least;
}

/* The other way round: a new edge must not bridge a hollow, or swing out beyond the old faces.
 * Each edge runs away from `to` in one of its two faces. */
static float check_new_edges(const trial *move)
{
    float strain = 0;
    for (uint32_t i = 0; strain == 0 && i < move->fan_size; i++) {
        const face *moved = &move->seats[move->fan_seats[i]];
        if (!is_doomed(move, move->fan[i])) {
            const int a = face_corner(moved, move->to), b = (a + 1) % 3;
            const probe middle = probe_between(moved, a, b, 0.5f);
            strain = strain_on_fan(move, &middle, i);
        }
    }
    return strain;
}

/* The cheapest and likeliest objections come first. */
float trial_weigh(trial *move)
{
    if (!seat_fan(move)) {
        return INFINITY;
    }
    seat_faces_beyond(move);
    move->fresh_count = 0;
    float strain = move->objector ? seat_probe(move, move->objector, 0) : 0;
    strain = strain != 0 ? strain : seat_fresh_probes(move, add_point_probes);
    strain = strain != 0 ? strain : turns_over(move) ? INFINITY : check_new_edges(move);
    strain = strain != 0 || move->pass->dense ? strain : seat_fresh_probes(move, add_edge_probes);
    return strain != 0 ? strain : seat_old_probes(move);
}
