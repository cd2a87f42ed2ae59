/* The files of a save, and the rules about what they may replace. */
#include "base/file.h"
#include "base/path.h"
#include "formats/saver.h"
#include "image/image.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_ENDING = 80 };

static bool is_input(const saver *save, const char *path)
{
    const moter_strings inputs = save->model->sources;
    for (uint32_t i = 0; i < inputs.count && file_kind_of(path) != FILE_ABSENT; i++) {
        if (file_is_same(path, inputs.items[i])) {
            return true;
        }
    }
    return false;
}

/* Letter case does not count, since it would not in an archive or on every disk. */
static bool is_taken(const saver *save, moter_file file)
{
    for (uint32_t i = 0; i < save->file_count; i++) {
        if (strcasecmp(save->files[i].file.path, file.path) == 0) {
            return true;
        }
    }
    return strcasecmp(save->path, file.path) == 0 ||
           (is_input(save, file.path) && !file_holds(file.path, file.bytes));
}

const char *saver_add_companion(saver *save, const char *ending, moter_bytes bytes)
{
    const size_t length = strlen(ending);
    char *safe = arena_string(&save->memory, ending + length - MIN(length, LONGEST_ENDING));
    if (!safe) {
        return NULL;
    }
    const char *extension = path_extension(safe);
    for (char *c = safe; *c; c++) {
        const bool is_plain = isascii(*c) && (isalnum(*c) || *c == '-' || c == extension);
        *c = (char)(is_plain ? *c : '_');
    }
    moter_file file = {arena_printf(&save->memory, "%s%s", save->stem, safe), bytes};
    for (unsigned number = 2; file.path && is_taken(save, file); number++) {
        file.path = arena_printf(&save->memory, "%s%.*s_%u%s", save->stem, (int)(extension - safe),
                                 safe, number, extension);
    }
    pending_file *added =
        file.path ? ARENA_APPEND(&save->memory, save->files, save->file_count) : NULL;
    if (!added) {
        return NULL;
    }
    *added = (pending_file){file, .is_companion = true};
    return path_name(file.path);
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
               : NULL;
}

moter_bytes saver_picture(saver *save, const moter_texture *texture)
{
    if (image_is_jpeg(texture->encoded) || image_is_png(texture->encoded)) {
        return texture->encoded;
    }
    buffer png = {.memory = &save->memory};
    return png_encode(&texture->image, &png) ? buffer_contents(&png) : (moter_bytes){0};
}

const char *saver_add_texture(saver *save, const moter_texture *texture)
{
    const char **known = is_models(save, texture) ? &save->textures[texture->index].name : NULL;
    if (known && *known) {
        return *known;
    }
    const moter_bytes picture = saver_picture(save, texture);
    const char *name =
        picture.size ? saver_add_companion(save, image_is_jpeg(picture) ? ".jpg" : ".png", picture)
                     : NULL;
    if (known) {
        *known = name;
    }
    return name;
}

static bool may_write(const saver *save, const pending_file *pending)
{
    const char *path = pending->file.path;
    if (is_input(save, path)) {
        return fail(save->error, MOTER_ERROR_ARGUMENT, "%s: this is an input; choose another name",
                    path);
    }
    return !pending->is_companion || companion_may_replace(path, save->options.force, save->error);
}

bool saver_write_files(saver *save)
{
    moter_file *changed = ARENA_NEW(&save->memory, moter_file, save->file_count);
    if (!changed) {
        return false;
    }
    /* The model comes last, so that whoever watches it finds its companions in place. */
    size_t count = 0;
    for (uint32_t i = save->file_count; i-- > 0;) {
        const pending_file *pending = &save->files[i];
        if (pending->is_companion && file_holds(pending->file.path, pending->file.bytes)) {
            continue;
        }
        if (!may_write(save, pending)) {
            return false;
        }
        changed[count++] = pending->file;
    }
    return file_write_all(changed, count, save->is_sequence ? FOLDERS_MAKE : FOLDERS_MUST_EXIST,
                          save->error);
}
