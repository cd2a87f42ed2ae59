/* Times frames on the GPU without ever waiting for it. Start from a zeroed one. */
#pragma once

#include <glad/gl.h>
#include <stdint.h>

constexpr int GPU_TIMER_DEPTH = 4;

typedef struct gpu_timer {
    GLuint queries[GPU_TIMER_DEPTH];
    uint64_t begun, collected;
} gpu_timer;

void gpu_timer_begin(gpu_timer *timer);
void gpu_timer_end(gpu_timer *timer);

/* The seconds that the newest finished frame took, or a negative number if none has finished
 * since the last call. */
double gpu_timer_collect(gpu_timer *timer);

void gpu_timer_free(gpu_timer *timer);
