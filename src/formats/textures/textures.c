#include "formats/textures/textures.h"

#include "base/system.h"
#include "image/image.h"

moter_texture *texture_add(loader *load, moter_texture_origin origin, const char *path,
                           moter_bytes encoded)
{
    moter_model *model = load->model;
    moter_texture *texture = ARENA_NEW(load->memory, moter_texture, 1);
    const char *own_path = arena_string(load->memory, path);
    const uint8_t *copy = arena_copy(load->memory, encoded.data, encoded.size, 1);
    moter_texture **slot = texture && own_path && copy
                               ? arena_append(load->memory, &model->textures, &model->texture_count,
                                              sizeof(moter_texture *))
                               : nullptr;
    if (!slot) {
        return nullptr;
    }
    *texture = (moter_texture){.origin = origin,
                               .path = own_path,
                               .encoded = {copy, encoded.size},
                               .index = model->texture_count - 1};
    return *slot = texture;
}

static const moter_texture *known_texture(const moter_model *model, moter_texture_origin origin,
                                          const char *path)
{
    for (uint32_t i = 0; i < model->texture_count; i++) {
        if (model->textures[i]->origin == origin && strcmp(model->textures[i]->path, path) == 0) {
            return model->textures[i];
        }
    }
    return nullptr;
}

const moter_texture *texture_open(loader *load, const char *path)
{
    const moter_texture *known = known_texture(load->model, MOTER_TEXTURE_FILE, path);
    source file;
    return known || !loader_read(load, path, &file)
               ? known
               : texture_add(load, MOTER_TEXTURE_FILE, path, file.bytes);
}

const moter_texture *texture_at_path(loader *load, const char *path)
{
    const moter_texture *texture = texture_open(load, path);
    if (texture || load->error->status == MOTER_ERROR_LIMIT) {
        return texture;
    }
    const moter_error cause = *load->error;
    *load->error = (moter_error){};
    return loader_warn(load, "%s", cause.message) ? texture_missing(load, path) : nullptr;
}

const moter_texture *texture_missing(loader *load, const char *name)
{
    const moter_texture *known = known_texture(load->model, MOTER_TEXTURE_MISSING, name);
    return known ? known : texture_add(load, MOTER_TEXTURE_MISSING, name, (moter_bytes){});
}

typedef struct decode_work {
    moter_texture **textures;
    bool *wanted; /* cleared for each texture that was decoded */
} decode_work;

static void decode_range(void *context, size_t begin, size_t end)
{
    const decode_work *work = context;
    for (size_t i = begin; i < end; i++) {
        const moter_texture *texture = work->textures[i];
        work->wanted[i] &= !texture->image.pixels ||
                           !image_decode_into(texture->encoded, &texture->image, nullptr);
    }
}

static bool give_up_on(loader *load, moter_texture *texture)
{
    const bool was_found = texture->origin != MOTER_TEXTURE_MISSING;
    texture->origin = MOTER_TEXTURE_MISSING;
    texture->encoded.size = 0;
    return (!was_found ||
            loader_warn(load,
                        "texture '%s' is damaged, of an unknown kind, or over %d pixels a side",
                        texture->path, MOTER_MAX_IMAGE_SIDE)) &&
           (load->options.outline || image_checker(load->memory, &texture->image));
}

/* Where no pixels are wanted, a picture is still decoded to see whether it is cut off. */
static bool needs_decoding(const moter_load_options *options, moter_bytes encoded)
{
    if (image_is_png(encoded) || image_is_jpeg(encoded)) {
        return !(options->outline || options->undecoded) || !image_looks_whole(encoded);
    }
    return !options->outline;
}

bool textures_decode(loader *load)
{
    const uint32_t count = load->model->texture_count;
    decode_work work = {load->model->textures, ARENA_NEW(&load->scratch, bool, count)};
    if (!work.wanted) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        moter_image *image = &work.textures[i]->image;
        if (image->width > 0) {
            continue;
        }
        const bool fits =
            image_measure(work.textures[i]->encoded, &image->width, &image->height, nullptr) &&
            MAX(image->width, image->height) <= MOTER_MAX_IMAGE_SIDE;
        work.wanted[i] = !fits || needs_decoding(&load->options, work.textures[i]->encoded);
        if (fits && work.wanted[i] &&
            !image_allocate(load->memory, image, image->width, image->height)) {
            return false;
        }
    }
    parallel_for(count, load->options.outline ? count : 1, decode_range, &work);
    for (uint32_t i = 0; i < count; i++) {
        if (work.wanted[i] && !give_up_on(load, work.textures[i])) {
            return false;
        }
    }
    return true;
}
