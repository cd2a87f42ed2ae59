/* Bringing a picture into Quake's palette. */
#include "base/arena.h"
#include "image/palette.h"

constexpr int CACHE_BITS = 12;

typedef struct channels {
    float r[PALETTE_COLORS], g[PALETTE_COLORS], b[PALETTE_COLORS];
} channels;

/* The eye weighs green most. The index rides in the low bits of its distance, which leaves a plain
 * minimum that the compiler finds a vector at a time. */
static uint8_t nearest_index(const channels *palette, moter_color color, int32_t first, int32_t end)
{
    int32_t best = INT32_MAX;
    for (int32_t i = first; i < end; i++) {
        const float r = palette->r[i] - (float)color.r, g = palette->g[i] - (float)color.g;
        const float b = palette->b[i] - (float)color.b;
        best = MIN(best, (int32_t)(3 * r * r + 4 * g * g + 2 * b * b) << 8 | i);
    }
    return (uint8_t)best;
}

bool quake_palette_match(const moter_image *image, const uint8_t *glow, bool has_holes,
                         uint8_t *indices)
{
    channels palette;
    for (int i = 0; i < PALETTE_COLORS; i++) {
        palette.r[i] = quake_palette[3 * i];
        palette.g[i] = quake_palette[3 * i + 1];
        palette.b[i] = quake_palette[3 * i + 2];
    }
    uint32_t cache[1 << CACHE_BITS] = {}; /* a colour above its index; black is index 0 */
    bool is_exact = true;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const moter_color color = image->pixels[i];
        const uint32_t rgb = (uint32_t)(color.r << 16 | color.g << 8 | color.b);
        uint32_t *known = &cache[rgb * 0x9e3779b1u >> (32 - CACHE_BITS)];
        if (has_holes && color.a < 128) {
            indices[i] = QUAKE_CUTOUT_INDEX;
            continue;
        }
        if (glow && glow[i]) {
            indices[i] =
                nearest_index(&palette, color, QUAKE_FIRST_FULLBRIGHT, PALETTE_COLORS - has_holes);
        } else {
            if (*known >> 8 != rgb) {
                *known = rgb << 8 | nearest_index(&palette, color, 0, QUAKE_FIRST_FULLBRIGHT);
            }
            indices[i] = (uint8_t)*known;
        }
        const moter_color chosen = palette_color(quake_palette, indices[i]);
        is_exact &= chosen.r == color.r && chosen.g == color.g && chosen.b == color.b;
    }
    return is_exact;
}
