/* The textures of the model that is being loaded. Each call returns NULL only on failure. */
#pragma once

#include "formats/loader.h"

/* Finds the picture that a model calls `name`, which may be "". One that is missing becomes a
 * checker and a warning. */
const moter_texture *texture_find(loader *load, const char *name);

/* A picture that the user named, and that has to be at this very path. */
const moter_texture *texture_open(loader *load, const char *path);

/* Adds a texture with a copy of `encoded`. If that is empty, the caller gives it pixels. */
moter_texture *texture_add(loader *load, moter_texture_origin origin, const char *path,
                           moter_bytes encoded);

/* Gives every texture its pixels. A picture that cannot be decoded counts as missing. */
bool textures_decode(loader *load);
