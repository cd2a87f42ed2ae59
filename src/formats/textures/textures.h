/* The textures of the model that is being loaded. Each call returns nullptr only on failure. */
#pragma once

#include "base/text.h"
#include "formats/loader.h"

/* Finds the picture that a model calls `name`, which may be "". One that is missing becomes a
 * checker and a warning. */
const moter_texture *texture_find(loader *load, const char *name);

/* The same for a name that is stored in the file at `from`, such as a material library. */
const moter_texture *texture_find_from(loader *load, const char *from, const char *name);

/* The path that such a name leads to. nullptr means that there is none, and is not a failure. */
const char *texture_locate(loader *load, const char *from, const char *name);

/* 0 unless the path has a picture's extension; of several namesakes, the highest is chosen. */
int picture_rank(const char *path);

/* The path of the folder's best picture with this stem, or nullptr if it has none. */
const char *picture_with_stem(loader *load, const char *folder, span stem);

/* The same for the first of the folders that has one. */
const char *picture_among(loader *load, moter_strings folders, const char *stem);

/* A picture that a search found. One that cannot be read becomes a checker and a warning. */
const moter_texture *texture_at_path(loader *load, const char *path);

/* A checker, with no warning. */
const moter_texture *texture_missing(loader *load, const char *name);

/* A picture that the user named, and that has to be at this very path. */
const moter_texture *texture_open(loader *load, const char *path);

/* Adds a texture with a copy of `encoded`. If that is empty, the caller gives it pixels. */
moter_texture *texture_add(loader *load, moter_texture_origin origin, const char *path,
                           moter_bytes encoded);

/* Gives every texture its pixels. A picture that cannot be decoded counts as missing. */
bool textures_decode(loader *load);
