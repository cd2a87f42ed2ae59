/* Playback. A pose is a pure function of a clip and a time in seconds: nothing here keeps a clock,
 * allocates or needs freeing, and any thread may call it. */
#ifndef MOTER_PLAY_H
#define MOTER_PLAY_H

#include "model.h"

/* Each vertex stands at a + (b - a) * blend. */
typedef struct moter_pose {
    uint32_t frame_a, frame_b;
    float blend;
} moter_pose;

/* What one part is playing. During the `fade` seconds before `start` it leaves the pose `from`. */
typedef struct moter_track {
    moter_clip clip;
    double start, fade;
    moter_pose from;
} moter_track;

/* What a whole model is playing. Zero it to begin with. It points into the model that it plays. */
typedef struct moter_action {
    moter_track tracks[MOTER_MAX_PARTS];
} moter_action;

MOTER_API moter_pose moter_clip_pose(const moter_clip *clip, double time);

/* Seconds until the clip comes to rest or, if it loops, until it first wraps. */
MOTER_API double moter_clip_duration(const moter_clip *clip);

/* Starts `clip` at time `now`: a name, an index, a looping range "FIRST-LAST", several joined by
 * "+", or NULL for the default. Parts that it does not move carry on. The present pose fades into
 * the clip's first over `fade` seconds, and then the clip runs.
 * If there is no such clip, the action stays as it was and the error lists the near names. */
MOTER_API bool moter_action_play(moter_action *action, const moter_model *model, const char *clip,
                                 double now, double fade, moter_error *error);

MOTER_API moter_pose moter_action_pose(const moter_action *action, uint32_t part, double time);

/* The longest duration among the clips that are playing. */
MOTER_API double moter_action_duration(const moter_action *action, const moter_model *model);

/* Where the model's parts stand, and in which poses, at one moment. */
typedef struct moter_stance {
    moter_pose poses[MOTER_MAX_PARTS];
    moter_placement placements[MOTER_MAX_PARTS];
} moter_stance;

/* Fills the first model->part_count entries of `stance`. */
MOTER_API void moter_action_stance(const moter_action *action, const moter_model *model,
                                   double time, moter_stance *stance);

/* A box around the model from the first keyframe of the action to its last. */
MOTER_API moter_box moter_action_bounds(const moter_action *action, const moter_model *model);

/* Where a tag stands within its part. */
MOTER_API moter_placement moter_tag_placement(const moter_tag *tag, moter_pose pose);

/* Blends a part's vertices on the CPU, as the vertex shader does. Each output takes
 * part->vertex_count values, and either may be NULL. */
MOTER_API void moter_part_blend(const moter_part *part, moter_pose pose, moter_vec3 *positions,
                                moter_vec3 *normals);

#endif
