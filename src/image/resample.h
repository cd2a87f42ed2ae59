/* Copying a window of a picture at another size. */
#pragma once

#include <moter/model.h>

/* The window is in texture coordinates, and may reach past the picture's edges. */
typedef struct image_window {
    const moter_image *image;
    moter_wrap wrap[2];
    moter_vec2 corner, size;
} image_window;

/* Fills `width` by `height` pixels, in rows `stride` apart, each with the mean of what it covers.
 */
void image_resample(const image_window *from, moter_color *to, uint32_t width, uint32_t height,
                    size_t stride);
