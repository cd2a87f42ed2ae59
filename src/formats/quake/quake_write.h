/* What the writers of MDL, MD2 and MD3 share. They work on the saver's only part. */
#pragma once

#include "formats/quake/quake.h"
#include "formats/saver.h"

constexpr int QUAKE_PATH_SIZE = 64;
constexpr int QUAKE_FRAME_NAME_SIZE = 16;

/* One field for each keyframe: its own name, or one made of its clip's name and a number. */
const uint8_t *quake_frame_names(saver *save);

/* Stores the name that the material was read with, if a copy of its picture can go where that name
 * still leads. Returning false is not an error. */
bool quake_keep_skin(saver *save, uint8_t field[QUAKE_PATH_SIZE], const moter_material *material);

/* Stores how a game would refer to the companion that shows the material: by its path from the
 * game's folder, if the output lies in one. */
bool quake_store_skin(saver *save, uint8_t field[QUAKE_PATH_SIZE], const moter_material *material,
                      const char *companion);

/* Reads the finished file back, and lists the clips in the settings unless it gives them itself. */
bool quake_finish(saver *save);

/* Warns of a count that the engine does not take. */
bool quake_warn_over(saver *save, uint64_t count, const char *what, const char *engine,
                     uint32_t limit);

/* How to get fewer keyframes, to end a message with. */
#define FEWER_FRAMES "frames (--clip or --bake-rate makes fewer)"

/* The diagonal of the first keyframe's box, which errors are judged against. */
float quake_model_size(const saver *save);

/* The radius about the origin that holds the box. */
float quake_radius(moter_box box);

static inline moter_box box_to_quake(moter_box box)
{
    return (moter_box){vec3_to_quake(box.min), vec3_to_quake(box.max)};
}
