#include "model/merge.h"

#include <string.h>

/* Adding zero turns -0 into 0. */
static uint64_t float_bits(float value)
{
    value += 0.0f;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A vertex's whole path is summed up in 64 bits, so that the keyframes are read in order. */
bool part_merge_vertices(arena *memory, const moter_part *part, unsigned rules, numbering *merged)
{
    const uint32_t count = part->vertex_count;
    uint64_t *keys = ARENA_NEW(memory, uint64_t, count);
    if (!keys) {
        return false;
    }
    for (uint32_t i = 0; !(rules & MERGE_COINCIDENT) && i < count; i++) {
        keys[i] = (uint64_t)part_original_vertex(part, i) << 32;
    }
    for (uint32_t frame = 0; frame < part->frame_count; frame++) {
        const moter_vec3 *at = part_positions(part, frame);
        for (uint32_t i = 0; rules & MERGE_COINCIDENT && i < count; i++) {
            keys[i] = hash_step(hash_step(keys[i], float_bits(at[i].x) << 32 | float_bits(at[i].y)),
                                float_bits(at[i].z));
        }
        const moter_normal *normals = part_normals(part, frame);
        for (uint32_t i = 0; rules & MERGE_KEEPING_CREASES && i < count; i++) {
            keys[i] = hash_step(keys[i], normals[i]);
        }
    }
    const bool ok = number_distinct(memory, keys, count, sizeof *keys, merged);
    arena_release(memory, keys);
    return ok;
}
