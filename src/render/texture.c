#include "image/image.h"
#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

typedef struct level {
    uint32_t width, height;
    const uint8_t *texels;
} level;

/* The lower of the two texels that lie nearest the middle of a texel of the next level. */
static size_t lower_source(uint32_t at, uint32_t size)
{
    return size % 2 && size > 1 ? 2 * at + (2 * at + 1 > size / 2) : 2 * at;
}

/* `out` may be the level's own texels. */
static inline level halve(level from, size_t channels, uint8_t *out)
{
    const level half = {MAX(from.width / 2, 1), MAX(from.height / 2, 1), out};
    const size_t right = from.width > 1 ? channels : 0;
    const size_t below = from.height > 1 ? from.width * channels : 0;
    for (uint32_t y = 0; y < half.height; y++) {
        const uint8_t *row = from.texels + lower_source(y, from.height) * from.width * channels;
        for (uint32_t x = 0; x < half.width; x++, out += channels) {
            const uint8_t *at = row + lower_source(x, from.width) * channels;
            uint8_t mean[4];
            for (size_t i = 0; i < channels; i++) {
                mean[i] =
                    (uint8_t)((at[i] + at[i + right] + at[i + below] + at[i + below + right] + 2) /
                              4);
            }
            memcpy(out, mean, channels);
        }
    }
    return half;
}

/* glGenerateMipmap() would make a software driver compile shaders that it never caches, which
 * takes longer than all the rest of a picture. Halving costs little beside decoding. */
static GLuint upload(level image, GLenum layout)
{
    const size_t channels = layout == GL_RGBA ? 4 : 1;
    uint8_t *smaller = malloc((size_t)(image.width / 2 + 1) * (image.height / 2 + 1) * channels);
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    for (GLint index = 0;; index++) {
        glTexImage2D(GL_TEXTURE_2D, index, channels == 4 ? GL_RGBA8 : GL_R8, (GLsizei)image.width,
                     (GLsizei)image.height, 0, layout, GL_UNSIGNED_BYTE, image.texels);
        if (!smaller || MAX(image.width, image.height) <= 1) {
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, index);
            break;
        }
        image = channels == 4 ? halve(image, 4, smaller) : halve(image, 1, smaller);
    }
    free(smaller);
    return name;
}

static moter_color premultiplied(moter_color color)
{
    return (moter_color){(uint8_t)((color.r * color.a + 127) / 255),
                         (uint8_t)((color.g * color.a + 127) / 255),
                         (uint8_t)((color.b * color.a + 127) / 255), color.a};
}

GLuint texture_upload(const moter_renderer *renderer, const moter_image *image, bool premultiply,
                      moter_error *error)
{
    if (!image->pixels) {
        fail(error, MOTER_ERROR_ARGUMENT,
             "a texture that was loaded with no pixels cannot be drawn");
        return 0;
    }
    if (MAX(image->width, image->height) > renderer->largest_texture) {
        fail(error, MOTER_ERROR_LIMIT, "a texture of %ux%u passes the driver's limit of %u a side",
             image->width, image->height, renderer->largest_texture);
        return 0;
    }
    arena scratch = {.error = error};
    moter_image texels = *image;
    if (premultiply && !image_is_opaque(image)) {
        if (!image_allocate(&scratch, &texels, image->width, image->height)) {
            return 0;
        }
        for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
            texels.pixels[i] = premultiplied(image->pixels[i]);
        }
    }
    const GLuint name =
        upload((level){image->width, image->height, (const uint8_t *)texels.pixels}, GL_RGBA);
    arena_free(&scratch);
    return name;
}

GLuint mask_upload(const uint8_t *mask, uint32_t width, uint32_t height)
{
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    const GLuint name = upload((level){width, height, mask}, GL_RED);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    return name;
}
