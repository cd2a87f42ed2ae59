/* A folder of the user's own shaders. */
#pragma once

#include "base/arena.h"

#include <moter/gl.h>

/* Start from a zeroed one, and free `memory` at the end. */
typedef struct shader_folder {
    arena memory;
    moter_strings paths; /* every file and folder that was read, for watching */
} shader_folder;

/* Reads the folder afresh and gives its shaders to the renderer. */
bool shader_folder_apply(shader_folder *shaders, const char *folder, moter_renderer *renderer,
                         moter_error *error);
