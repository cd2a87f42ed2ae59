/* Which models a path stands for. */
#pragma once

#include "formats/files/files.h"

/* Appends paths for moter_model_load() to `found`, in the order of their names. A file, a player's
 * folder or a sequence of OBJ files is one model. Any other folder or archive is all the
 * models in and below it, known by their extensions, with any that share a player's folder.
 * A path that leads nowhere, or to a damaged archive, is listed as it is: loading it names why.
 * Fails, through the arena's error, if a folder holds no model. Pass the same disk to the loads. */
bool model_search(arena *memory, disk *files, const char *path, moter_strings *found);
