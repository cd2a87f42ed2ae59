/* The kinds of output that take more than one picture. Each appears whole or not at all. */
#pragma once

#include "app/pictures/studio.h"
#include "base/file.h"

/* Shoots the storyboard into drafts, which the caller keeps or removes. */
typedef bool output_writer(studio *room, const storyboard *board, drafts *files,
                           moter_error *error);

output_writer write_frames, write_gif, write_video, write_sheet;

/* Reports each failure itself and goes on. Returns whether there was none. */
bool write_thumbnails(studio *room, const order *asked);
