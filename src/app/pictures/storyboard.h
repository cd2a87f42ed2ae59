/* Which moments a film or a sheet shows. It needs no GL. */
#pragma once

#include "app/pictures/order.h"

#include <moter/play.h>

/* One clip, cut into shots that are evenly spaced. */
typedef struct take {
    moter_action action;
    const char *name;
    bool loops;
    uint32_t first_shot, shot_count;
    double seconds; /* that each shot lasts */
} take;

typedef struct shot {
    const take *take;
    double clip_time, film_time;
    float turn; /* degrees around the model */
} shot;

/* Start from a zeroed one whose arena has an error, and free `memory` at the end. */
typedef struct storyboard {
    arena memory;
    file_ids inputs;
    take *takes;
    shot *shots; /* take after take; a sheet has all of them again for each further direction */
    uint32_t take_count, shot_count;
} storyboard;

bool storyboard_plan(storyboard *board, const order *asked, const moter_model *model);
