/* Lists of clips that games keep beside a model: MODEL.EXT.framegroups, MODEL.anm, animation.cfg.
 */
#pragma once

#include "base/text.h"
#include "formats/loader.h"

typedef struct listed_clip {
    span name; /* may be empty */
    uint32_t first_frame, frame_count;
    float rate;         /* 0 if the row gives none */
    int32_t loop_count; /* may pass frame_count; -1 if the list cannot say */
    bool reversed;
} listed_clip;

typedef struct clip_list {
    listed_clip *rows;
    uint32_t count;
} clip_list;

/* Reads the list beside the model at `path`; with none, the result is empty. A row that cannot be
 * used is left out with a warning. */
bool clip_list_read(loader *load, const char *path, uint32_t frame_count, clip_list *list);

/* Whether a model written to this path on the disk might take its clips from such a list. */
bool clip_list_lies_beside(arena *memory, const char *path);
