/* Finding the files that a model refers to, in any letter case, through load->options.files.
 * Results last until the load ends. Finding nothing is not an error; if memory runs out, nothing
 * is found and the load fails at its end. */
#pragma once

#include "formats/loader.h"

typedef struct folder_entry {
    const char *name;
    bool is_folder;
} folder_entry;

/* In the order of strcasecmp(). */
typedef struct folder_listing {
    folder_entry *entries;
    uint32_t count;
} folder_listing;

/* Lists each folder once a load. A folder that is not there is empty. */
folder_listing neighbours_list(loader *load, const char *folder);

/* Where a game's root may be, the likeliest first: the model's folder, the roots of the options,
 * then the folders above the model. */
moter_strings neighbours_places(loader *load);

/* The true path of the file or folder at `relative` below `folder`, or NULL. They are for names
 * that the program chose, such as "scripts" or "gfx/palette.lmp", and apply no path rules. */
const char *neighbour_file(loader *load, const char *folder, const char *relative);
const char *neighbour_folder(loader *load, const char *folder, const char *relative);

/* Follows a path that is stored in the file at `from`, by the path rules in docs/formats.md: from
 * that file's folder, from each of the places, and at last by its base name. Returns NULL if it
 * leads to no file. Read the result with loader_read(). */
const char *neighbour_find(loader *load, const char *from, const char *stored);
