/* Questions about pictures. */
#pragma once

#include "support/check.h"

static inline moter_color pixel_at(const moter_image *image, uint32_t x, uint32_t y)
{
    return image->pixels[(size_t)y * image->width + x];
}

/* The largest difference in any one channel. */
int color_gap(moter_color a, moter_color b);
int picture_gap(const moter_image *a, const moter_image *b);

void assert_color_at(const char *file, int line, moter_color found, moter_color wanted,
                     int tolerance);
#define assert_color(found, r, g, b, a, tolerance) \
    assert_color_at(__FILE__, __LINE__, found, (moter_color){r, g, b, a}, tolerance)

typedef struct rectangle {
    uint32_t left, top, right, bottom; /* right and bottom lie just outside */
} rectangle;

/* Around what is not fully transparent in `area`, counted from the area's corner. */
rectangle covered_part(const moter_image *image, rectangle area);
