/* The skins that an MDL holds, and the timing that their groups share with groups of frames. */
#pragma once

#include "formats/loader.h"

/* Skins or frames that play in turn. A single one is a group of 1 with no times. */
typedef struct mdl_group {
    const uint8_t *times, *items;
    uint32_t count;
} mdl_group;

/* Gives the seconds that each item shows for, and returns their sum. */
double mdl_group_durations(const mdl_group *group, float *seconds);

typedef struct mdl_skins {
    const mdl_group *groups;
    uint32_t count, width, height;
    bool has_holes;
} mdl_skins;

/* Gives the part its one surface, with a material for each skin. */
bool mdl_skins_read(loader *load, moter_part *part, const mdl_skins *skins);
