#include "model/background.h"

#include <math.h>

moter_layer layer_default(const moter_texture *texture)
{
    return (moter_layer){.texture = texture, .scroll = {0, 0.1}, .span = {1, 0.5}};
}

double layer_offset(const moter_layer *layer, int axis, double time)
{
    const double distance = layer->scroll[axis] * time;
    return distance - floor(distance);
}

uint32_t strip_band(uint32_t strip, uint64_t tick)
{
    return (uint32_t)((strip + tick) % BAND_COUNT);
}

void strips_paint(const moter_image *texture, uint64_t tick, const moter_image *screen)
{
    for (uint32_t y = 0; y < screen->height; y++) {
        const double strips = (y + 0.5) * STRIP_COUNT / screen->height;
        const double bands = strip_band((uint32_t)strips, tick) + strips - floor(strips);
        const size_t texture_row =
            texture->height - 1 - (size_t)(bands * texture->height / BAND_COUNT);
        const moter_color *from = texture->pixels + texture_row * texture->width;
        moter_color *to = screen->pixels + (size_t)(screen->height - 1 - y) * screen->width;
        for (uint32_t x = 0; x < screen->width; x++) {
            to[x] = from[(size_t)((x + 0.5) * texture->width / screen->width)];
        }
    }
}
