/* Decides whether back faces can be culled in a format that does not say. */
#include "base/system.h"
#include "model/samples.h"
#include "model/sets.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct shell_work {
    const moter_part *part;
    const uint32_t *shells; /* for each vertex, the lowest vertex of its shell */
    atomic_bool inward;
} shell_work;

static uint64_t edge_hash(uint32_t from, uint32_t to)
{
    uint64_t hash = ((uint64_t)from << 32 | to) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    return hash ^ hash >> 32;
}

/* In a closed mesh every edge is run once each way, so the hashes cancel. */
static bool is_closed(const moter_part *part)
{
    uint64_t balance = 0;
    for (size_t triangle = 0; triangle < part->triangle_count; triangle++) {
        const uint32_t *corners = part->indices + 3 * triangle;
        for (int i = 0; i < 3; i++) {
            const uint32_t from = part_original_vertex(part, corners[i]);
            const uint32_t to = part_original_vertex(part, corners[(i + 1) % 3]);
            balance += edge_hash(from, to) - edge_hash(to, from);
        }
    }
    return balance == 0;
}

static void find_shells(const moter_part *part, uint32_t *shells)
{
    for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
        shells[vertex] = part_original_vertex(part, vertex);
    }
    for (size_t triangle = 0; triangle < part->triangle_count; triangle++) {
        const uint32_t *corners = part->indices + 3 * triangle;
        const uint32_t a = set_of(shells, corners[0]), b = set_of(shells, corners[1]),
                       c = set_of(shells, corners[2]);
        shells[a] = shells[b] = shells[c] = MIN(a, MIN(b, c));
    }
    for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
        shells[vertex] = shells[shells[vertex]];
    }
}

static bool faces_outward(const shell_work *work, uint32_t frame, double *volumes)
{
    const moter_part *part = work->part;
    const moter_vec3 *positions = part_positions(part, frame);
    double total = 0;
    for (size_t triangle = 0; triangle < part->triangle_count; triangle++) {
        const uint32_t *corners = part->indices + 3 * triangle;
        const uint32_t shell = work->shells[corners[0]];
        const double volume = vec3_dot(vec3_sub(positions[corners[0]], positions[shell]),
                                       face_normal(positions, corners));
        volumes[shell] += volume;
        total += volume;
    }
    /* A shell that is folded away to nothing may come out a rounding error below zero. */
    for (uint32_t shell = 0; shell < part->vertex_count; shell++) {
        if (volumes[shell] < -1e-7 * fabs(total)) {
            return false;
        }
    }
    return true;
}

static void test_samples(void *context, size_t begin, size_t end)
{
    shell_work *work = context;
    for (uint32_t sample = (uint32_t)begin; sample < end; sample++) {
        double *volumes = calloc(work->part->vertex_count, sizeof *volumes);
        if (!volumes || !faces_outward(work, sample_frame(work->part, sample), volumes)) {
            work->inward = true;
        }
        free(volumes);
    }
}

bool part_is_solid(const moter_part *part)
{
    uint32_t *shells = part->triangle_count && is_closed(part)
                           ? calloc(part->vertex_count, sizeof *shells)
                           : nullptr;
    if (!shells) {
        return false;
    }
    find_shells(part, shells);
    shell_work work = {.part = part, .shells = shells};
    parallel_for(sample_count(part), part_frame_grain(part), test_samples, &work);
    free(shells);
    return !work.inward;
}
