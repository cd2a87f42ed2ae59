/* Questions about a mesh's shape are put to a few keyframes, spread evenly from first to last. */
#pragma once

#include "base/vector.h"
#include "model/model.h"

constexpr int MOST_SAMPLES = 4;

static inline uint32_t sample_count(const moter_part *part)
{
    return MIN(part->frame_count, MOST_SAMPLES);
}

static inline uint32_t sample_frame(const moter_part *part, uint32_t sample)
{
    return sample * (part->frame_count - 1) / MAX(sample_count(part) - 1, 1);
}

static inline moter_vec3 face_normal(const moter_vec3 *positions, const uint32_t *corners)
{
    return triangle_normal(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
}
