/* Writing a looping GIF, a frame at a time. Any one thread may call. */
#pragma once

#include "image/quantize.h"

/* Browsers slow down any frame that is shorter than 2 centiseconds. */
constexpr int GIF_MOST_FPS = 50;

/* Fill the first group of fields, and zero the rest. */
typedef struct gif_writer {
    const char *path;
    quantizer *palette; /* having studied the pictures, or a sample of them */
    uint32_t width, height;
    bool has_holes;

    arena memory;
    struct st_gif *encoder;
    uint8_t *indices;
    double seconds; /* so far, as they were asked for and as they were written */
    int64_t centiseconds;
} gif_writer;

bool gif_open(gif_writer *gif, moter_error *error);

/* Each delay is rounded so that the sum stays right. */
bool gif_add(gif_writer *gif, const moter_image *image, double seconds, moter_error *error);

/* Call it even if gif_open() failed. */
bool gif_close(gif_writer *gif, moter_error *error);
