/* Finding the files that a model refers to, in any letter case, through load->options.files.
 * Results last until the load ends. Finding nothing is not an error; if memory runs out, nothing
 * is found and the load fails at its end. */
#pragma once

#include "base/text.h"
#include "formats/files/folder.h"
#include "formats/loader.h"

/* Lists each folder once a load. A folder that is not there is empty. */
folder_listing neighbours_list(loader *load, const char *folder);

/* The folder that holds a file, or the path itself, since a model may be a whole folder. */
const char *neighbour_home(loader *load, const char *path);

/* Where a game's root may be, the likeliest first: the model's folder, the roots of the options,
 * then the folders above the model. A game's archives follow its folder. */
moter_strings neighbours_places(loader *load);

/* The true path of the file or folder at `relative` below `folder`, or nullptr. They are for names
 * that the program chose, such as "scripts" or "gfx/palette.lmp", and apply no path rules. */
const char *neighbour_file(loader *load, const char *folder, const char *relative);
const char *neighbour_folder(loader *load, const char *folder, const char *relative);

/* Follows a path that is stored in the file at `from`, by the path rules in docs/formats.md: from
 * that file's folder, from each of the places, and at last by its base name. Returns nullptr if it
 * leads to no file. Read the result with loader_read(). */
const char *neighbour_find(loader *load, const char *from, const char *stored);

/* The same search without the rule about kinds of file: `match` says which file, if any, answers
 * to `name` in each folder that the stored path may mean. */
typedef const char *neighbour_matcher(loader *load, const char *folder, const char *name);
const char *neighbour_search(loader *load, const char *from, const char *stored,
                             neighbour_matcher *match);

/* A stored path with forward slashes; only its base name, if it is absolute or a URL. */
const char *neighbour_tidy_path(loader *load, const char *stored);

/* Up one folder, or along several. Both go by the text of the path, as archives need. */
const char *neighbour_parent(loader *load, const char *folder);
const char *neighbour_descend(loader *load, const char *folder, span relative);
