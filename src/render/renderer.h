/* What meshes, backdrops and overlays share. */
#pragma once

#include "render/programs.h"

#include <moter/gl.h>

struct moter_renderer {
    programs programs;
    GLuint samplers[2][3][3]; /* by nearest, and by moter_wrap along each axis */
    uint32_t largest_texture;
    bool is_software; /* Mesa's llvmpipe */
};

/* Makes the variant current and gives it the view's projection, time and resolution. */
const program *renderer_use(moter_renderer *renderer, program_kind kind, unsigned features,
                            const moter_view *view, moter_error *error);

/* Fails if GL has recorded an error. It stalls some drivers, so it is for uploads, not draws. */
bool gl_check(const char *doing, moter_error *error);

static inline void gl_switch(GLenum capability, bool on)
{
    (on ? glEnable : glDisable)(capability);
}

/* GL takes an offset into a buffer in the guise of a pointer. */
static inline const void *gl_offset(size_t offset)
{
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

/* A mipmapped texture, or 0. */
GLuint texture_upload(const moter_renderer *renderer, const moter_image *image, bool premultiply,
                      moter_error *error);

/* The same with one byte a texel. */
GLuint mask_upload(const uint8_t *mask, uint32_t width, uint32_t height);
