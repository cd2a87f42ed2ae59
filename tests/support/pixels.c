#include "support/pixels.h"

#include "base/arena.h"

#include <stdlib.h>

int color_gap(moter_color a, moter_color b)
{
    return MAX(MAX(abs(a.r - b.r), abs(a.g - b.g)), MAX(abs(a.b - b.b), abs(a.a - b.a)));
}

int picture_gap(const moter_image *a, const moter_image *b)
{
    require(a->width == b->width && a->height == b->height);
    int largest = 0;
    for (size_t i = 0; i < (size_t)a->width * a->height; i++) {
        largest = MAX(largest, color_gap(a->pixels[i], b->pixels[i]));
    }
    return largest;
}

void assert_color_at(const char *file, int line, moter_color found, moter_color wanted,
                     int tolerance)
{
    if (color_gap(found, wanted) > tolerance) {
        fail_test_at(file, line, "(%d, %d, %d, %d) is not within %d of (%d, %d, %d, %d)", found.r,
                     found.g, found.b, found.a, tolerance, wanted.r, wanted.g, wanted.b, wanted.a);
    }
}

rectangle covered_part(const moter_image *image, rectangle area)
{
    rectangle part = {UINT32_MAX, UINT32_MAX, 0, 0};
    for (uint32_t y = 0; y < area.bottom - area.top; y++) {
        for (uint32_t x = 0; x < area.right - area.left; x++) {
            if (pixel_at(image, area.left + x, area.top + y).a > 0) {
                part = (rectangle){MIN(part.left, x), MIN(part.top, y), MAX(part.right, x + 1),
                                   MAX(part.bottom, y + 1)};
            }
        }
    }
    return part;
}
