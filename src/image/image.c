#include "image/image.h"

#include <moter/model.h>

#include <stdlib.h>
#include <string.h>

bool image_allocate(arena *memory, moter_image *image, uint32_t width, uint32_t height)
{
    if (width > MOTER_MAX_IMAGE_SIDE || height > MOTER_MAX_IMAGE_SIDE) {
        return fail(memory->error, MOTER_ERROR_LIMIT,
                    "a picture of %ux%u passes the limit of %d pixels a side", width, height,
                    MOTER_MAX_IMAGE_SIDE);
    }
    *image = (moter_image){width, height, ARENA_NEW(memory, moter_color, (size_t)width * height)};
    return image->pixels;
}

bool image_checker(arena *memory, moter_image *image)
{
    constexpr int SIDE = 256;
    constexpr int SQUARE = 16;
    if (!image_allocate(memory, image, SIDE, SIDE)) {
        return false;
    }
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint8_t grey = (i / SQUARE ^ i / (SQUARE * SIDE)) & 1 ? 230 : 130;
        image->pixels[i] = (moter_color){grey, grey, grey, 255};
    }
    return true;
}

bool image_is_opaque(const moter_image *image)
{
    uint8_t alpha = 255;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        alpha &= image->pixels[i].a;
    }
    return alpha == 255;
}

bool color_parse(const char *text, moter_color *color)
{
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7] != '\0') {
        return false;
    }
    const unsigned long rgb = strtoul(text + 1, nullptr, 16);
    *color = (moter_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return true;
}
