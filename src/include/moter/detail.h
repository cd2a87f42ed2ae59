/* Detail levels: shorter lists of triangles over a model's own vertices, which hold through its
 * whole animation. Building them needs no GL context: any thread may call. */
#ifndef MOTER_DETAIL_H
#define MOTER_DETAIL_H

#include "model.h"

typedef struct moter_detail_level {
    float error;       /* the farthest that the surface strays in any keyframe, in model units */
    uint32_t *indices; /* over the part's own vertices, surface after surface */
    uint32_t triangle_count;
    uint32_t *surface_triangles; /* one count a surface */
} moter_detail_level;

/* levels[0] has every triangle, in an order that suits the vertex cache, and an error of 0. Each
 * later level has fewer triangles and a larger error. Blended surfaces keep their order. */
typedef struct moter_part_detail {
    moter_detail_level *levels;
    uint32_t level_count;
} moter_part_detail;

typedef struct moter_detail {
    moter_part_detail parts[MOTER_MAX_PARTS];
    struct moter_arena *memory; /* private */
} moter_detail;

/* Zero means the default in every field. */
typedef struct moter_detail_options {
    bool exact_only; /* build levels[0] alone, which is much quicker */
    moter_progress progress;
} moter_detail_options;

/* Takes seconds for a million triangles, so a viewer calls it on another thread. The result keeps
 * no pointer into the model. `options` may be NULL. On failure returns NULL. */
MOTER_API moter_detail *moter_detail_build(const moter_model *model,
                                           const moter_detail_options *options, moter_error *error);

/* Accepts NULL. */
MOTER_API void moter_detail_free(moter_detail *detail);

#endif
