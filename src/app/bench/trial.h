/* One way of drawing, timed in a context of its own. */
#pragma once

#include "app/scene.h"

constexpr int BENCH_WIDTH = 1280;
constexpr int BENCH_HEIGHT = 720;

typedef struct trial {
    scene stage;
    const moter_model *model;
    arena memory; /* for the method; what it makes in GL goes with the context */
    void *state;
    moter_error *error;
} trial;

typedef struct method {
    const char *name;
    bool is_background, needs_compatibility;
    bool (*prepare)(trial *run);
    /* Draws one frame, from the clear on. */
    bool (*draw)(trial *run, double time, moter_draw_counts *counts);
} method;

extern const method METHOD_IMMEDIATE, METHOD_CPU, METHOD_GPU, METHOD_GPU_LOD;
extern const method METHOD_STRIPS, METHOD_QUAD;

typedef struct timing {
    const method *way;
    const char *skipped; /* why, or nullptr */
    double median_ms, p99_ms, prepare_ms;
    double gpu_ms, cpu_ms;    /* by timer queries; on all cores together */
    moter_draw_counts counts; /* of the last frame */
    char renderer[128];
} timing;

/* Fills the timing for its `way`, and writes the last frame to `save` unless that is nullptr. */
bool trial_run(const options *given, const moter_model *model, const char *save, timing *outcome,
               moter_error *error);
