/* Pictures whose pixels are indices into 256 colours. */
#pragma once

#include <moter/types.h>

constexpr int PALETTE_COLORS = 256;
constexpr int PALETTE_BYTES = 3 * PALETTE_COLORS;
constexpr int QUAKE_FIRST_FULLBRIGHT = 224; /* from here on, light does not change a colour */
constexpr int QUAKE_CUTOUT_INDEX = 255;     /* a hole, in a model that asks for holes */

/* Red, green and blue for each index, as in a game's gfx/palette.lmp. */
extern const uint8_t quake_palette[PALETTE_BYTES];

static inline moter_color palette_color(const uint8_t palette[PALETTE_BYTES], uint8_t index)
{
    const uint8_t *rgb = palette + 3 * index;
    return (moter_color){rgb[0], rgb[1], rgb[2], 255};
}

/* Gives each pixel its nearest index, and returns whether every colour was there exactly. A pixel
 * becomes fullbright only where `glow`, which may be nullptr, says so. */
bool quake_palette_match(const moter_image *image, const uint8_t *glow, bool has_holes,
                         uint8_t *indices);
