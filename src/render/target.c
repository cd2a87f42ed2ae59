#include "render/target.h"

enum { SAMPLES = 4 }; /* the most that every OpenGL 3.3 driver has */

static void attach(const target *canvas, GLuint renderbuffer, GLenum point, GLsizei samples)
{
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples,
                                     point == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_RGBA8,
                                     (GLsizei)canvas->width, (GLsizei)canvas->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
}

bool target_create(target *canvas, uint32_t width, uint32_t height, bool multisampled,
                   moter_error *error)
{
    *canvas = (target){.width = width, .height = height};
    GLint largest = 0, viewport[2] = {0};
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    largest = MIN(MIN(largest, MOTER_MAX_IMAGE_SIDE), MIN(viewport[0], viewport[1]));
    if (MAX(width, height) > (uint32_t)largest) {
        return fail(error, MOTER_ERROR_LIMIT,
                    "a picture of %ux%u passes the limit of %d pixels a side with this driver",
                    width, height, largest);
    }
    glGenFramebuffers(1 + multisampled, canvas->framebuffers);
    glGenRenderbuffers(2 + multisampled, canvas->renderbuffers);
    if (multisampled) {
        glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffers[1]);
        attach(canvas, canvas->renderbuffers[2], GL_COLOR_ATTACHMENT0, 0);
    }
    target_bind(canvas);
    attach(canvas, canvas->renderbuffers[0], GL_DEPTH_ATTACHMENT, multisampled ? SAMPLES : 0);
    attach(canvas, canvas->renderbuffers[1], GL_COLOR_ATTACHMENT0, multisampled ? SAMPLES : 0);
    return gl_check("making room for the picture", error) &&
           (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
            fail(error, MOTER_ERROR_LIMIT,
                 "the graphics driver has no memory for a picture of %ux%u", width, height));
}

void target_free(target *canvas)
{
    if (canvas->framebuffers[0]) {
        glDeleteFramebuffers(2, canvas->framebuffers);
        glDeleteRenderbuffers(3, canvas->renderbuffers);
    }
    *canvas = (target){0};
}

void target_bind(const target *canvas)
{
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffers[0]);
    glViewport(0, 0, (GLsizei)canvas->width, (GLsizei)canvas->height);
}

void target_read(const target *canvas, const moter_image *image)
{
    const GLint width = (GLint)canvas->width, height = (GLint)canvas->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffers[0]);
    if (canvas->framebuffers[1]) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffers[1]);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffers[1]);
    }
    framebuffer_read(image);
    target_bind(canvas);
}

static uint8_t divide_by_alpha(unsigned value, unsigned alpha)
{
    return (uint8_t)MIN((value * 255 + alpha / 2) / alpha, 255);
}

void framebuffer_read(const moter_image *image)
{
    const size_t width = image->width, height = image->height;
    glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    for (size_t y = 0; y < height / 2; y++) {
        moter_color *top = image->pixels + y * width,
                    *bottom = image->pixels + (height - 1 - y) * width;
        for (size_t x = 0; x < width; x++) {
            const moter_color swapped = top[x];
            top[x] = bottom[x];
            bottom[x] = swapped;
        }
    }
    for (moter_color *pixel = image->pixels; pixel < image->pixels + width * height; pixel++) {
        const uint8_t alpha = pixel->a;
        if (alpha > 0 && alpha < 255) {
            *pixel =
                (moter_color){divide_by_alpha(pixel->r, alpha), divide_by_alpha(pixel->g, alpha),
                              divide_by_alpha(pixel->b, alpha), alpha};
        }
    }
}
