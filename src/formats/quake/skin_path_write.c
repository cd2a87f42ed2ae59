/* The names by which MD2 and MD3 files refer to their textures. */
#include "base/path.h"
#include "formats/files/game_folder.h"
#include "formats/formats.h"
#include "formats/quake/quake_write.h"

#include <stdio.h>
#include <strings.h>

/* Where the path enters one of the folders that games keep models in, or its name. */
static const char *game_relative(const char *path)
{
    const char *found = path_name(path);
    for (size_t i = 0; i < COUNT_OF(MODEL_FOLDERS) && found == path_name(path); i++) {
        for (const char *at = path; (at = strcasestr(at, MODEL_FOLDERS[i])); at++) {
            found =
                (at == path || at[-1] == '/') && at[strlen(MODEL_FOLDERS[i])] == '/' ? at : found;
        }
    }
    return strstr(found, "./") ? path_name(path) : found;
}

/* The output's folder as the game knows it, or an empty span. The game's own comes before it, from
 * `*full` on. */
static span game_folder(saver *save, const char **full)
{
    *full = file_full_path(&save->memory, save->path);
    if (!*full || game_relative(*full) == path_name(*full)) {
        *full = save->path; /* which may enter the game through a link */
    }
    return (span){game_relative(*full), path_name(*full)};
}

static bool had_name(const saver *save, const moter_material *material)
{
    return *material->name && saver_read_from(save, format_of_path(save->path)->name);
}

/* moter finds a picture beside the model by the end of its name, but a game follows all of it. */
bool quake_keep_skin(saver *save, uint8_t field[QUAKE_PATH_SIZE], const moter_material *material)
{
    const moter_texture *texture = real_texture(material);
    const char *name = material->name, *full = nullptr;
    if (!texture || !had_name(save, material) || save->model->is_retextured ||
        strlen(name) >= QUAKE_PATH_SIZE) {
        return false;
    }
    const char *backslash = strrchr(name, '\\'),
               *base = path_name(backslash ? backslash + 1 : name);
    const span folder = game_folder(save, &full);
    const char *found = file_full_path(&save->memory, texture->path);
    const bool game_finds =
        span_is_empty(folder) || span_is_same(folder, (span){name, base}) ||
        (found && folder.begin > full && strncmp(found, full, (size_t)(folder.begin - full)) == 0);
    if (!game_finds || !saver_copy_texture(save, texture, (span){base, path_extension(base)})) {
        return false;
    }
    quake_store_text(field, QUAKE_PATH_SIZE, name);
    return true;
}

bool quake_store_skin(saver *save, uint8_t field[QUAKE_PATH_SIZE], const moter_material *material,
                      const char *companion)
{
    const char *full = nullptr;
    const span folder = game_folder(save, &full);
    const char *path =
        arena_printf(&save->memory, "%.*s%s", (int)span_length(folder), folder.begin, companion);
    if (!path || strlen(companion) >= QUAKE_PATH_SIZE) {
        return path && fail(save->error, MOTER_ERROR_LIMIT,
                            "the format has room for %d characters of a texture's name, and '%s' "
                            "is longer; choose a shorter name",
                            QUAKE_PATH_SIZE - 1, companion);
    }
    const bool fits = strlen(path) < QUAKE_PATH_SIZE;
    const char *stored = fits ? path : companion;
    quake_store_text(field, QUAKE_PATH_SIZE, stored);
    return (fits ||
            saver_warn(
                save,
                "'%s' passes %d characters, so only '%s' is stored, which a game will not find",
                path, QUAKE_PATH_SIZE - 1, companion)) &&
           (!had_name(save, material) || strcasecmp(material->name, stored) == 0 ||
            saver_drop(save, "the skin or shader name '%s' (it is '%s' now)", material->name,
                       stored));
}
