/* Skins that are picture files: those that a model names, or those that lie beside it. */
#pragma once

#include "formats/loader.h"

/* No engine takes more. Any beyond these are left out. */
enum { MOST_SKINS = 256 };

/* The paths of the pictures beside the model at `path` that are plausibly its skins, the likeliest
 * first. `size` is that which the model expects, or zero. */
moter_strings skins_guess(loader *load, const char *path, moter_image size);

/* Gives the newest part one surface with a material for each name, which the model must own.
 * If none of the names leads to a picture, the guesses stand in. */
bool skins_find(loader *load, const char *path, moter_strings names, moter_image size);

/* Adds to the model's list of skins, with a number after the name if it is taken. */
bool skins_add_name(loader *load, const char *name);
