/* What the names of keyframes say about where clips begin and what they are called. */
#pragma once

#include "base/text.h"

/* "pain_203" has the stem "pain" and the number 203. */
typedef struct frame_name {
    span stem;      /* empty if the name says nothing, like "frame7" or a file's path */
    int32_t number; /* -1 if there is none, or if it does not count the frames */
    bool is_code;   /* one of Egoboo's two-letter actions, like "WC03F" */
} frame_name;

/* `texts` may be nullptr. */
void frame_names_parse(frame_name *names, const char *const *texts, uint32_t count);

/* How many of the frames, from the first on, make one clip. */
uint32_t frame_names_run(const frame_name *names, uint32_t count);

bool clip_name_is_death(const char *name);
