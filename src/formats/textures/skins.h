/* Skins that are picture files: those that a model names, or those that lie beside it. */
#pragma once

#include "base/text.h"
#include "formats/loader.h"

/* No engine takes more. Any beyond these are left out. */
constexpr int MOST_SKINS = 256;

/* The paths of the pictures beside the model at `path` that are plausibly its skins, the likeliest
 * first. `size` is that which the model expects, or zero. */
moter_strings skins_guess(loader *load, const char *path, moter_image size);

/* The picture that is named after a surface of the model, or nullptr. */
const char *skins_of_surface(loader *load, const char *path, const char *surface);

/* The picture in a folder that holds no other, and no other model. A weak guess, or nullptr. */
const char *skins_only_picture(loader *load, const char *path);

/* "gun" for "gun_1" or "gun_lod1", which are that model in less detail. */
span stem_without_level(span stem);

/* Warns that a guess takes the place of the texture `name`, which may be "". */
bool skins_note_guess(loader *load, const char *name, const char *picture);

/* Gives the newest part one surface with a material for each name, which the model must own.
 * The first that leads to a picture is the default. If none does, the guesses stand in. */
bool skins_find(loader *load, const char *path, moter_strings names, moter_image size);

/* Adds to the model's list of skins, with a number after the name if it is taken. */
bool skins_add_name(loader *load, const char *name);
