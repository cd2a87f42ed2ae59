/* Writing models. These calls need no GL context and keep no global state: any thread may call. */
#ifndef MOTER_SAVE_H
#define MOTER_SAVE_H

#include "play.h"

/* Zero means the default in every field. */
typedef struct moter_save_options {
    const char *clip; /* as moter_action_play() takes it; default: every clip */
    bool one_pose;    /* only the pose at `time`; a single OBJ file never holds more */
    double time;      /* seconds into the clip */
    bool quantize;    /* smaller glTF, with KHR_mesh_quantization */
    bool force;       /* a texture, material or settings file may replace a different one */
} moter_save_options;

typedef struct moter_saved_file {
    const char *path;
    uint64_t size;
} moter_saved_file;

/* What a save wrote and what it cost. Its text may quote the model: escape it before display. */
typedef struct moter_save_report {
    moter_saved_file *files; /* the model first, then its companions */
    uint32_t file_count;
    double position_error;      /* the farthest that any vertex moved, in the model's units */
    moter_strings dropped;      /* what the model has and the files do not */
    moter_strings warnings;     /* what may keep the files from working as hoped */
    struct moter_arena *memory; /* private */
} moter_save_report;

/* Writes the model in the format that the extension names. A path like "f%04d.obj" or "folder/"
 * takes one OBJ file a keyframe. The files appear whole or not at all, and never replace one that
 * the model was read from. `options` and `report` may be NULL. Free a report after a success. */
MOTER_API bool moter_model_save(const moter_model *model, const char *path,
                                const moter_save_options *options, moter_save_report *report,
                                moter_error *error);

/* Accepts a zeroed report too. */
MOTER_API void moter_save_report_free(moter_save_report *report);

#endif
