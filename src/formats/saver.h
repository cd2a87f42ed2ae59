/* What a writer works with. It only gathers files: moter_model_save() writes them.
 * A call that returns false or nullptr has filled `error`, and all memory is freed with the saver.
 */
#pragma once

#include "base/buffer.h"
#include "base/distinct.h"
#include "base/file.h"
#include "base/text.h"

#include <moter/save.h>

typedef struct pending_file {
    moter_file file;
    bool is_companion, is_in_place;
} pending_file;

typedef struct saved_texture {
    const char *name;    /* of its companion, once it has one */
    moter_image decoded; /* if the load left that out and a writer needed it */
} saved_texture;

/* Writes one file of a sequence. Several threads call it at once. */
typedef void keyframe_writer(const void *context, uint32_t frame, buffer *text);

typedef struct saver {
    /* Already cut down to the clip or pose that the options chose: a writer writes all of it. */
    const moter_model *model;
    uint32_t first_frame; /* where the first part's clip was cut from */
    moter_save_options options;
    arena memory;
    moter_error *error;

    const char *path;
    buffer out;       /* the file at `path` */
    const char *stem; /* how the path of every companion starts */
    bool is_sequence; /* `path` stands for numbered files, and `out` is not written */
    keyframe_writer *write_keyframe; /* makes those, the first of `files`, as they are written */
    const void *keyframe_context;
    file_ids inputs;
    pending_file *files;
    uint32_t file_count;
    saved_texture *textures; /* one for each of the model's */

    /* What goes into the settings file, beside the background and the sounds. */
    bool lists_clips;
    const char *settings_texture;

    moter_save_report report;
} saver;

/* Whether the model was read from the format of this name. */
bool saver_read_from(const saver *save, const char *format_name);

/* Makes the model one of a single part. */
bool saver_flatten(saver *save);

/* After saver_flatten(), for a format that cannot hide a surface. */
bool saver_drop_hidden(saver *save);

/* Adds a file named by the stem and `ending`, which is made safe and unique. The bytes must last
 * as long as the saver. Returns its name without the folder, for other files to refer to. */
const char *saver_add_companion(saver *save, const char *ending, moter_bytes bytes);

/* Adds the texture's own file under this stem, if it can be the only picture of that stem in the
 * folder. Returning false is not an error. */
bool saver_copy_texture(saver *save, const moter_texture *texture, span stem);

/* The texture as a PNG or JPEG file: the one that was read if possible. Empty on failure. */
moter_bytes saver_picture(saver *save, const moter_texture *texture);

/* The texture's image, with pixels even if the model was loaded `undecoded`. */
const moter_image *saver_pixels(saver *save, const moter_texture *texture);

/* Adds saver_picture() as a companion, once, and returns its name. */
const char *saver_add_texture(saver *save, const moter_texture *texture);

/* The texture, or nullptr if there is none or only the checker that stands in for a missing one. */
static inline const moter_texture *real_texture(const moter_material *material)
{
    const moter_texture *texture = material->texture;
    return texture && texture->origin != MOTER_TEXTURE_MISSING ? texture : nullptr;
}

/* Each adds a line to the report, once. They return false only if memory ran out. */
PRINTF_LIKE(2) bool saver_warn(saver *save, const char *format, ...);
PRINTF_LIKE(2) bool saver_drop(saver *save, const char *format, ...);

/* Tells the report that a vertex at `wanted` will be read back at `written`. */
void saver_note_position(saver *save, moter_vec3 wanted, moter_vec3 written);

typedef enum feature {
    FEATURE_TAGS = 1 << 0,
    FEATURE_FRAME_NAMES = 1 << 1,
    FEATURE_OTHER_SKINS = 1 << 2,
    FEATURE_MOVING_TEXTURES = 1 << 3,
    FEATURE_GLOW = 1 << 4,
    FEATURE_CUTOUTS = 1 << 5,
    FEATURE_BLENDING = 1 << 6,
    FEATURE_TWO_SIDES = 1 << 7,
    FEATURE_WRAP_MODES = 1 << 8,
    FEATURE_ONE_SIDE = 1 << 9,
    FEATURE_MDL_FLAGS = 1 << 10,
} feature;

/* Reports as dropped each of these features that the model has. */
bool saver_drop_features(saver *save, unsigned features);

/* For formats that show both sides of a face unless the mesh, made of these points, is closed. */
bool saver_drop_sides(saver *save, const numbering *points);

/* For moter_model_save(): adds the settings file if one is needed, and writes every file. */
bool saver_add_settings(saver *save);
bool saver_write_files(saver *save);
