/* Small PAK and PK3 files. */
#pragma once

#include "base/arena.h"
#include "support/check.h"

moter_file pak_file(arena *memory, const char *path, const moter_file *files, size_t count);
moter_file pk3_file(arena *memory, const char *path, const moter_file *files, size_t count);

/* Puts the bytes on the disk as an archive and exercises the models in it. Returns whether there
 * were some and all loaded. */
bool exercise_archive(moter_bytes bytes);
