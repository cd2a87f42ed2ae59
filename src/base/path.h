/* Paths as text, with "/" between folders. Nothing here looks at the disk. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

/* What follows the last "/". */
const char *path_name(const char *path);

/* The name's last "." and what follows it, or "". */
const char *path_extension(const char *path);

/* Whether the path ends in `extension`, given with its dot, in any letter case. */
bool path_has_extension(const char *path, const char *extension);

/* The folder that holds the path: "." for a bare name. */
char *path_folder(arena *memory, const char *path);

char *path_join(arena *memory, const char *folder, const char *name);

/* The path with `ending` in place of its extension. */
char *path_with_ending(arena *memory, const char *path, const char *ending);

/* A shell completes a folder's name with a slash. */
char *path_without_last_slashes(arena *memory, const char *path);

/* The first "%d", "%4d" or "%04d" in the path's name, or an empty span. Any other "%" is text. */
span path_counter(const char *path);

/* The path with `number`, padded with zeros, in place of its counter. */
char *path_numbered(arena *memory, const char *pattern, uint32_t number);
