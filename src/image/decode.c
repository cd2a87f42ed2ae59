#include "image/image.h"

#include "base/source.h"
#include "image/pcx.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

static bool fail_to_decode(moter_error *error)
{
    return fail(error, MOTER_ERROR_MALFORMED, "the picture is damaged or of an unknown kind");
}

bool image_is_jpeg(moter_bytes encoded)
{
    return bytes_start_with(encoded, "\xff\xd8\xff");
}

bool image_is_png(moter_bytes encoded)
{
    return bytes_start_with(encoded, "\x89PNG");
}

bool image_looks_whole(moter_bytes encoded)
{
    const char *end = image_is_png(encoded)    ? "IEND\xae\x42\x60\x82"
                      : image_is_jpeg(encoded) ? "\xff\xd9"
                                               : nullptr;
    return end && encoded.size > strlen(end) &&
           memcmp(encoded.data + encoded.size - strlen(end), end, strlen(end)) == 0;
}

bool image_measure(moter_bytes encoded, uint32_t *width, uint32_t *height, moter_error *error)
{
    if (is_pcx(encoded)) {
        return pcx_measure(encoded, width, height) || fail_to_decode(error);
    }
    int columns = 0, rows = 0;
    if (encoded.size > INT_MAX ||
        !stbi_info_from_memory(encoded.data, (int)encoded.size, &columns, &rows, nullptr) ||
        columns <= 0 || rows == 0 || rows == INT_MIN) {
        return fail_to_decode(error);
    }
    *width = (uint32_t)columns;
    *height = (uint32_t)abs(rows); /* negative in a top-down BMP */
    return true;
}

typedef struct byte_stream {
    moter_bytes rest;
    bool ran_dry;
} byte_stream;

static void skip_bytes(void *user, int count)
{
    moter_bytes *rest = &((byte_stream *)user)->rest;
    const size_t size = MIN((size_t)count, rest->size);
    *rest = (moter_bytes){rest->data + size, rest->size - size};
}

static int read_bytes(void *user, char *into, int wanted)
{
    byte_stream *in = user;
    const size_t size = MIN((size_t)wanted, in->rest.size);
    in->ran_dry |= size == 0 && wanted > 0;
    memcpy(into, in->rest.data, size);
    skip_bytes(in, (int)size);
    return (int)size;
}

static int is_at_end(void *user)
{
    return ((const byte_stream *)user)->rest.size == 0;
}

bool image_decode_into(moter_bytes encoded, const moter_image *image, moter_error *error)
{
    if (is_pcx(encoded)) {
        return pcx_decode_into(encoded, image) || fail_to_decode(error);
    }
    int width = 0, height = 0;
    /* stb_image fills up a TGA or BMP that is cut off, so its reading has to be watched. */
    byte_stream in = {encoded, false};
    stbi_uc *pixels =
        stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, is_at_end}, &in,
                                 &width, &height, nullptr, STBI_rgb_alpha);
    const bool ok = pixels && (!in.ran_dry || image_is_jpeg(encoded)) &&
                    (uint32_t)width == image->width && (uint32_t)height == image->height;
    if (ok) {
        memcpy(image->pixels, pixels, (size_t)image->width * image->height * sizeof(moter_color));
    }
    stbi_image_free(pixels);
    return ok || fail_to_decode(error);
}

bool image_decode(arena *memory, moter_bytes encoded, moter_image *image)
{
    uint32_t width = 0, height = 0;
    return image_measure(encoded, &width, &height, memory->error) &&
           image_allocate(memory, image, width, height) &&
           image_decode_into(encoded, image, memory->error);
}
