/* Notices when files change. It polls them by path, which sees through every way of saving: by
 * rename, through a link, or on a network drive. */
#pragma once

#include "base/arena.h"

#include <moter/model.h>

constexpr double WATCH_INTERVAL = 0.05;

/* Start from a zeroed one, and free `memory` at the end. */
typedef struct watch {
    arena memory;
    struct watched_file *files;
    uint32_t count;
    double next_poll;
    double due; /* when a change that was seen counts as finished; 0 if there is none */
} watch;

/* Watches these paths alone. One that was watched already keeps any change not yet reported. */
void watch_set(watch *files, moter_strings paths);

/* True once for a change, after the files have been left alone for `settle` seconds. A file that
 * has become empty or absent is taken to be half saved, and gets a second. */
bool watch_poll(watch *files, double now, double settle);
