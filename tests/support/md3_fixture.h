/* Small MD3 files and Quake III players. */
#pragma once

#include "base/arena.h"
#include "support/check.h"

/* Each surface is one triangle that faces forward. In Quake's axes its corners in frame f are
 * (f, 0, 0), (f, 0, 2) and (f, 1, 0), each with the normal +X, and surface s lies 10 * s higher.
 * Each tag stands at (0, 0, 20 + f), turned a quarter to the left. */
typedef struct md3_fixture {
    uint32_t frame_count; /* default 1 */
    const char *frame_names[4];
    const char *tags[3];
    struct {
        const char *name;
        const char *shaders[3];
    } surfaces[4];
} md3_fixture;

moter_file md3_file(arena *memory, const char *path, md3_fixture fixture);

/* A copy of the file with another 32-bit value at `offset`. */
moter_file with_word(arena *memory, moter_file file, size_t offset, uint32_t value);

/* A picture of one colour, `width` by 1. */
moter_file plain_picture(arena *memory, const char *path, uint32_t width);

/* The 25 rows of an animation.cfg. Row r begins at frame 2 * r, has two frames and does not loop.
 * `keywords` come first, and `legs_run` is the row of LEGS_RUN. */
const char *player_rows(arena *memory, const char *keywords, const char *legs_run);

enum { PLAYER_CLIPS, PLAYER_SKIN, PLAYER_SCRIPT, PLAYER_HEAD, PLAYER_FILE_COUNT = 11 };

/* A game with the player models/players/ann, who has the skins "default" and "red". */
void player_files(arena *memory, moter_file files[PLAYER_FILE_COUNT]);
#define PLAYER_FOLDER "models/players/ann"
