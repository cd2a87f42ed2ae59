/* A game sees the loose files and the archives of its folder as one tree. */
#pragma once

#include "formats/loader.h"

/* Where games keep their models. */
extern const char *const MODEL_FOLDERS[3];

/* The path from the root if it is a relative one on the disk, so that its folders can be told. */
const char *path_in_full(loader *load, const char *path);

bool is_game_archive(const char *name);

/* Adds the folder's archives to the model's places, in the order that the engines prefer them. */
bool places_add_archives(loader *load, const char *folder);

/* Whether the folder has the subfolders in which games keep their models. */
bool is_game_folder(loader *load, const char *folder);

/* The folder, and then the folders at the same place in the rest of its game. */
moter_strings folder_twins(loader *load, const char *folder);

/* The path of the file in the first of the folders that has it, or nullptr. */
const char *file_among(loader *load, moter_strings folders, const char *name);
