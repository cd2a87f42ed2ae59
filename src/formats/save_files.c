/* The companions of a save, and their names. */
#include "base/file.h"
#include "base/path.h"
#include "formats/saver.h"
#include "formats/textures/textures.h"
#include "image/image.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

constexpr int LONGEST_ENDING = 80;

/* Letter case does not count, since it would not in an archive or on every disk. Nor does a
 * picture's extension, since games and moter try others. */
static bool names_clash(const char *a, const char *b)
{
    const size_t stem = (size_t)(path_extension(a) - a);
    return picture_rank(a) && picture_rank(b)
               ? strncasecmp(a, b, stem) == 0 && b + stem == path_extension(b)
               : strcasecmp(a, b) == 0;
}

static bool is_plain(char c)
{
    return isascii(c) && (isalnum(c) || c == '-' || c == '_');
}

static bool add_file(saver *save, moter_file file)
{
    pending_file *added = ARENA_APPEND(&save->memory, save->files, save->file_count);
    if (added) {
        *added = (pending_file){file, .is_companion = true};
    }
    return added;
}

/* A new gun.tga would be found in place of the gun.png that the input wears. */
static bool would_hide_input(saver *save, const char *path)
{
    const moter_model *model = save->model;
    for (uint32_t i = 0; i < model->texture_count; i++) {
        const char *worn = model->textures[i]->path;
        if (names_clash(path_name(path), path_name(worn)) &&
            strcmp(path_name(path), path_name(worn)) != 0) {
            const char *beside = arena_printf(&save->memory, "%.*s%s",
                                              (int)(path_name(path) - path), path, path_name(worn));
            if (beside && file_is_same(beside, worn)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_taken(saver *save, moter_file file)
{
    for (uint32_t i = 0; i < save->file_count; i++) {
        if (names_clash(file.path, save->files[i].file.path)) {
            return true;
        }
    }
    return strcasecmp(save->path, file.path) == 0 || would_hide_input(save, file.path) ||
           (!output_may_replace(file.path, save->inputs, nullptr) &&
            !file_holds(file.path, file.bytes));
}

const char *saver_add_companion(saver *save, const char *ending, moter_bytes bytes)
{
    const size_t length = strlen(ending);
    char *safe = arena_string(&save->memory, ending + length - MIN(length, LONGEST_ENDING));
    if (!safe) {
        return nullptr;
    }
    const char *extension = path_extension(safe);
    for (char *c = safe; *c; c++) {
        *c = (char)(is_plain(*c) || c == extension ? *c : '_');
    }
    moter_file file = {arena_printf(&save->memory, "%s%s", save->stem, safe), bytes};
    for (unsigned number = 2; file.path && is_taken(save, file); number++) {
        file.path = arena_printf(&save->memory, "%s%.*s_%u%s", save->stem, (int)(extension - safe),
                                 safe, number, extension);
    }
    return file.path && add_file(save, file) ? path_name(file.path) : nullptr;
}

typedef struct rival_search {
    const char *name;
    bool found;
} rival_search;

static void visit_rival(void *context, const char *name, bool is_folder)
{
    rival_search *search = context;
    search->found |=
        !is_folder && names_clash(search->name, name) && strcmp(search->name, name) != 0;
}

bool saver_copy_texture(saver *save, const moter_texture *texture, span stem)
{
    bool is_safe = !span_is_empty(stem) && picture_rank(texture->path) && texture->encoded.size;
    for (const char *c = stem.begin; c < stem.end; c++) {
        is_safe &= is_plain(*c);
    }
    const char *folder = path_folder(&save->memory, save->path);
    const moter_file file = {
        arena_printf(&save->memory, "%.*s%.*s%s", (int)(path_name(save->path) - save->path),
                     save->path, (int)span_length(stem), stem.begin, path_extension(texture->path)),
        texture->encoded};
    if (!is_safe || !folder || !file.path) {
        return false;
    }
    for (const pending_file *other = save->files; other < save->files + save->file_count; other++) {
        if (other->file.bytes.data == file.bytes.data && strcmp(other->file.path, file.path) == 0) {
            return true;
        }
    }
    rival_search rivals = {path_name(file.path), false};
    file_list(folder, visit_rival, &rivals);
    const bool is_free = !rivals.found && (file_kind_of(file.path) == FILE_ABSENT ||
                                           file_holds(file.path, file.bytes));
    return (is_free || file_is_same(file.path, texture->path)) && !is_taken(save, file) &&
           add_file(save, file);
}

static bool is_models(const saver *save, const moter_texture *texture)
{
    const moter_model *model = save->model;
    return texture->index < model->texture_count && model->textures[texture->index] == texture;
}

const moter_image *saver_pixels(saver *save, const moter_texture *texture)
{
    if (texture->image.pixels) {
        return &texture->image;
    }
    moter_image *image = &save->textures[texture->index].decoded;
    return image->pixels || image_decode(&save->memory, texture->encoded, image) ||
                   fail_within(save->error, texture->path)
               ? image
               : nullptr;
}

moter_bytes saver_picture(saver *save, const moter_texture *texture)
{
    if (image_is_jpeg(texture->encoded) || image_is_png(texture->encoded)) {
        return texture->encoded;
    }
    buffer png = {.memory = &save->memory};
    return png_encode(&texture->image, &png) ? buffer_contents(&png) : (moter_bytes){};
}

const char *saver_add_texture(saver *save, const moter_texture *texture)
{
    const char **known = is_models(save, texture) ? &save->textures[texture->index].name : nullptr;
    if (known && *known) {
        return *known;
    }
    const moter_bytes picture = saver_picture(save, texture);
    const char *name =
        picture.size ? saver_add_companion(save, image_is_jpeg(picture) ? ".jpg" : ".png", picture)
                     : nullptr;
    if (known) {
        *known = name;
    }
    return name;
}
