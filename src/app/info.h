/* The two forms in which `moter info` describes a model on standard output. */
#pragma once

#include "base/arena.h"

#include <moter/model.h>

typedef struct summary {
    const moter_model *model;
    uint64_t triangles;
    uint32_t frames; /* of the part that has the most */
    moter_box bounds;
} summary;

/* A clip that runs backwards begins at its highest frame. */
static inline uint32_t clip_begins_at(const moter_clip *clip)
{
    return clip->first_frame + (clip->reversed ? clip->frame_count - 1 : 0);
}

static inline uint32_t clip_ends_at(const moter_clip *clip)
{
    return clip->first_frame + (clip->reversed ? 0 : clip->frame_count - 1);
}

/* Two parts that are joined both have the tag that joins them. */
bool earlier_part_has_tag(const moter_model *model, const moter_part *part, const char *name);

void info_print_text(const summary *facts);

/* One line each. They return false if memory ran out. */
bool info_print_json(const summary *facts);
bool info_print_json_error(const char *path, const char *message);
