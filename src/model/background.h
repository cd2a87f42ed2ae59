/* The scrolling background, without GL. */
#pragma once

#include <moter/model.h>

/* The tutorial cuts the screen into this many strips, and the texture into twice as many bands. */
constexpr int STRIP_COUNT = 300;
constexpr int BAND_COUNT = 600;

/* A layer that moves as the tutorial's does: half of the texture in view, 0.1 texture a second. */
moter_layer layer_default(const moter_texture *texture);

/* How far the layer has moved along an axis, from 0 up to 1. Exact at any time. */
double layer_offset(const moter_layer *layer, int axis, double time);

/* The band, counted from the bottom, that the tutorial shows in a strip. */
uint32_t strip_band(uint32_t strip, uint64_t tick);

/* Paints the tutorial's strips with the nearest texels: the reference for shaders/background.frag.
 */
void strips_paint(const moter_image *texture, uint64_t tick, const moter_image *screen);
