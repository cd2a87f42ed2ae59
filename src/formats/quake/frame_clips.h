/* Clips for the formats that store only a name with each keyframe. */
#pragma once

#include "formats/loader.h"

/* Gives the newest part its clips: those of a list kept beside the file at `path`, or else those
 * that its frame names suggest. Clips that the reader has added for the part, in the order of their
 * frames, are groups: unless there is a list, each stays whole and is named after its frames.
 * `frame_names` may be nullptr. */
bool clips_from_frames(loader *load, const char *path);
