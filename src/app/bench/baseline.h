/* What the slow methods share: they take the scene's camera, instances and textures, and visit
 * one surface of one instance at a time. */
#pragma once

#include "app/bench/trial.h"

typedef struct posed_part {
    uint32_t index;
    const moter_part *part;
    moter_pose pose;
    moter_mat4 to_clip;
} posed_part;

typedef struct baseline {
    /* The texture and the blending have been set already. */
    bool (*use_material)(trial *run, const moter_part *part, const moter_material *material);
    bool (*begin_part)(trial *run, const posed_part *posed, moter_draw_counts *counts);
    void (*draw_surface)(trial *run, const posed_part *posed, const moter_surface *surface,
                         moter_draw_counts *counts);
} baseline;

void baseline_clear(const trial *run);

bool baseline_draw(trial *run, const baseline *way, double time, moter_draw_counts *counts);
