/* Normals for files that have none. Vertices are shared by all keyframes, so an edge that is sharp
 * in one sampled keyframe stays a crease in all of them. */
#include "base/system.h"
#include "model/samples.h"

#include <stdatomic.h>
#include <string.h>

/* The cosines of the crease angle, 50 degrees, and of half of it. */
constexpr float CREASE = 0.6428f;
constexpr float HALF_CREASE = 0.9063f;

/* A vertex with more faces than this is the pole of a fan, and stays smooth. */
constexpr int LARGEST_FAN = 48;

typedef struct normal_work {
    const moter_part *part;
    atomic_bool *suspects; /* for each vertex, whether a crease may run through it */
    atomic_bool any_suspect, out_of_memory;
} normal_work;

static void smooth_frames(void *context, size_t begin, size_t end)
{
    normal_work *work = context;
    const moter_part *part = work->part;
    arena own = {};
    moter_vec3 *sums = ARENA_NEW(&own, moter_vec3, part->vertex_count);
    if (!sums) {
        work->out_of_memory = true;
        return;
    }
    for (uint32_t frame = (uint32_t)begin; frame < end; frame++) {
        const moter_vec3 *positions = part_positions(part, frame);
        for (size_t triangle = 0; triangle < part->triangle_count; triangle++) {
            const uint32_t *corners = part->indices + 3 * triangle;
            const moter_vec3 normal = face_normal(positions, corners);
            for (int i = 0; i < 3; i++) {
                sums[corners[i]] = vec3_add(sums[corners[i]], normal);
            }
        }
        moter_normal *normals = part_normals(part, frame);
        for (uint32_t vertex = 0, count = part->vertex_count; vertex < count; vertex++) {
            normals[vertex] = normal_pack(sums[vertex]);
            sums[vertex] = (moter_vec3){0, 0, 0};
        }
    }
    arena_free(&own);
}

static bool smooth_all_frames(normal_work *work, moter_error *error)
{
    const uint32_t frames = work->part->frame_count;
    parallel_for(frames, MAX(part_frame_grain(work->part), frames / system_core_count()),
                 smooth_frames, work);
    return !work->out_of_memory || fail(error, MOTER_ERROR_LIMIT, "out of memory");
}

/* Two faces can meet at a crease only if one leans half as far from the vertex's smooth normal. */
static void find_suspects(void *context, size_t begin, size_t end)
{
    normal_work *work = context;
    const moter_part *part = work->part;
    for (uint32_t sample = 0; sample < sample_count(part); sample++) {
        const moter_vec3 *positions = part_positions(part, sample_frame(part, sample));
        const moter_normal *normals = part_normals(part, sample_frame(part, sample));
        for (size_t triangle = begin; triangle < end; triangle++) {
            const uint32_t *corners = part->indices + 3 * triangle;
            const moter_vec3 normal = face_normal(positions, corners);
            const float least = HALF_CREASE * vec3_length(normal);
            for (int i = 0; i < 3; i++) {
                if (vec3_dot(normal, normal_unpack(normals[corners[i]])) < least) {
                    atomic_store_explicit(&work->suspects[corners[i]], true, memory_order_relaxed);
                    atomic_store_explicit(&work->any_suspect, true, memory_order_relaxed);
                }
            }
        }
    }
}

static bool meet_smoothly(const moter_part *part, uint32_t corner_a, uint32_t corner_b)
{
    const uint32_t *a = part->indices + corner_a / 3 * 3, *b = part->indices + corner_b / 3 * 3;
    if (a[(corner_a + 1) % 3] != b[(corner_b + 2) % 3] &&
        a[(corner_a + 2) % 3] != b[(corner_b + 1) % 3]) {
        return false;
    }
    bool have_area = false;
    for (uint32_t sample = 0; sample < sample_count(part); sample++) {
        const moter_vec3 *positions = part_positions(part, sample_frame(part, sample));
        const moter_vec3 first = face_normal(positions, a), second = face_normal(positions, b);
        const float lengths = vec3_length(first) * vec3_length(second);
        if (vec3_dot(first, second) < CREASE * lengths) {
            return false;
        }
        have_area |= lengths > 0;
    }
    return have_area;
}

/* Gives one key to the corners of a vertex that reach each other without crossing a crease. */
static void group_fan(const moter_part *part, const uint32_t *fan, uint32_t size, uint32_t *keys)
{
    for (uint32_t i = 0; i < size; i++) {
        keys[fan[i]] = i;
        for (uint32_t j = 0; j < i; j++) {
            const uint32_t joined = keys[fan[j]];
            if (joined != i && meet_smoothly(part, fan[i], fan[j])) {
                for (uint32_t k = 0; k < i; k++) {
                    keys[fan[k]] = keys[fan[k]] == joined ? i : keys[fan[k]];
                }
            }
        }
    }
}

static bool split_creases(arena *memory, arena *scratch, moter_part *part, atomic_bool *suspects)
{
    /* Until a fan is grouped, `keys` links its corners. Links count from 1, so that 0 ends them. */
    uint32_t *keys = ARENA_NEW(scratch, uint32_t, (size_t)part->triangle_count * 3);
    uint32_t *links = ARENA_NEW(scratch, uint32_t, part->vertex_count);
    if (!keys || !links) {
        return false;
    }
    for (uint32_t corner = 0; corner < part->triangle_count * 3; corner++) {
        const uint32_t vertex = part->indices[corner];
        if (atomic_load_explicit(&suspects[vertex], memory_order_relaxed)) {
            keys[corner] = links[vertex];
            links[vertex] = corner + 1;
        }
    }
    for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
        uint32_t fan[LARGEST_FAN], size = 0;
        for (uint32_t link = links[vertex]; link; size++) {
            const uint32_t corner = link - 1;
            fan[size % LARGEST_FAN] = corner;
            link = keys[corner];
            keys[corner] = 0;
        }
        group_fan(part, fan, size <= LARGEST_FAN ? size : 0, keys);
    }
    arena_release(scratch, links);
    uint32_t *vertex_keys = part_split_vertices(memory, scratch, part, keys);
    const bool ok = vertex_keys;
    arena_release(scratch, vertex_keys);
    arena_release(scratch, keys);
    return ok;
}

bool part_compute_normals(arena *memory, arena *scratch, moter_part *part)
{
    const uint32_t vertex_count = part->vertex_count;
    part->normals = ARENA_NEW(memory, moter_normal, (uint64_t)part->frame_count * vertex_count);
    normal_work work = {.part = part, .suspects = ARENA_NEW(scratch, atomic_bool, vertex_count)};
    if (!part->normals || !work.suspects || !smooth_all_frames(&work, memory->error)) {
        return false;
    }
    parallel_for(part->triangle_count, 50000, find_suspects, &work);
    if (work.any_suspect && !split_creases(memory, scratch, part, work.suspects)) {
        return false;
    }
    arena_release(scratch, work.suspects);
    return part->vertex_count == vertex_count || smooth_all_frames(&work, memory->error);
}
