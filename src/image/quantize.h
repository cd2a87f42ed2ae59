/* Choosing one palette for many pictures, and painting with it. */
#pragma once

#include "base/arena.h"
#include "image/palette.h"

/* A pixel with less alpha than this counts as a hole. */
constexpr int LEAST_SOLID_ALPHA = 128;

typedef struct quantizer {
    struct color_cell *cells; /* a grid over red, green and blue */
    moter_color colors[PALETTE_COLORS];
    uint32_t color_count;
} quantizer;

bool quantizer_open(quantizer *palette, arena *memory);

/* Counts the picture's colours, other than its holes. */
void quantizer_study(quantizer *palette, const moter_image *image);

/* Chooses from 1 to `most` colours for what was studied. A flat area keeps its exact colour. */
bool quantizer_choose(quantizer *palette, uint32_t most, moter_error *error);

/* Writes an index a pixel: 0 for a hole, or 1 more than a place in `colors`. The dither depends
 * only on a pixel's place and colour, so what stands still does not flicker. */
void quantizer_paint(quantizer *palette, const moter_image *image, uint8_t *indices);
