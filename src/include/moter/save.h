/* Writing models. These calls need no GL context and keep no global state: any thread may call. */
#ifndef MOTER_SAVE_H
#define MOTER_SAVE_H

#include "play.h"

/* Zero means the default in every field. */
typedef struct moter_save_options {
    const char *clip; /* as moter_action_play() takes it; default: every clip */
    double time;      /* the moment of the clip, for a format that holds one pose */
    bool force;       /* a texture or settings file may replace a different one */
} moter_save_options;

/* Writes the model in the format that the extension names, whole or not at all. */
MOTER_API bool moter_model_save(const moter_model *model, const char *path,
                                const moter_save_options *options, moter_error *error);

#endif
