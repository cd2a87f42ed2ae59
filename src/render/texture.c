#include "image/image.h"
#include "render/renderer.h"

static GLuint upload(GLenum layout, GLint storage, uint32_t width, uint32_t height,
                     const void *texels)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, storage, (GLsizei)width, (GLsizei)height, 0, layout,
                 GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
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
    const GLuint name = upload(GL_RGBA, GL_RGBA8, image->width, image->height, texels.pixels);
    arena_free(&scratch);
    return name;
}

GLuint mask_upload(const uint8_t *mask, uint32_t width, uint32_t height)
{
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    const GLuint name = upload(GL_RED, GL_R8, width, height, mask);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    return name;
}
