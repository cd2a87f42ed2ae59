/* A sound file, decoded. */
#pragma once

#include "base/arena.h"

typedef struct sound {
    const float *samples; /* from -1 to 1, with the channels of each frame side by side */
    size_t frames;
    int channels; /* 1 or 2 */
    int rate;     /* frames a second */
} sound;

bool sound_decode(arena *memory, moter_file encoded, sound *decoded);
