/* A framebuffer to draw into where there is no window. */
#pragma once

#include "render/renderer.h"

/* Either way of smoothing edges takes four samples a pixel. */
typedef enum smoothing {
    SMOOTHING_NONE,
    SMOOTHING_MULTISAMPLE,
    SMOOTHING_SUPERSAMPLE, /* draws at twice the size */
} smoothing;

/* A zeroed one may be freed. */
typedef struct target {
    uint32_t width, height;
    smoothing edges;
    GLuint framebuffers[2]; /* the one drawn into and, if that has samples, the one resolved into */
    GLuint renderbuffers[2];                /* depth, and the colour that is read */
    GLuint samples, resolver, vertex_array; /* a texture, and what averages it */
} target;

/* Leaves the target bound. A size that the driver cannot do is refused with the limit. */
bool target_create(target *canvas, uint32_t width, uint32_t height, smoothing edges,
                   moter_error *error);
void target_free(target *canvas);

/* Fills an image of the target's size, and leaves the target bound. */
void target_read(const target *canvas, const moter_image *image);

/* Fills the image from the bottom left corner of the framebuffer that is bound for reading. */
void framebuffer_read(const moter_image *image);
