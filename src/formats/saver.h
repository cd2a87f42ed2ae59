/* What a writer works with. It only gathers files in memory: moter_model_save() writes them. */
#pragma once

#include "base/buffer.h"

#include <moter/save.h>

typedef struct saver {
    const moter_model *model;
    const char *path;
    moter_save_options options;
    moter_action action; /* the clip that the options chose */
    arena memory;
    buffer out; /* the file at `path` */
    moter_error *error;
} saver;
