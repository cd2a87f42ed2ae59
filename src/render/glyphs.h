/* A texture of glyphs, each rasterised at its exact pixel size when it is first needed. */
#pragma once

#include "render/renderer.h"

/* A pen position is rounded to this share of a pixel. */
constexpr int GLYPH_PHASES = 3;

/* In place of a character: a filled circle whose radius is the size. */
constexpr int GLYPH_DISC = 1;

typedef struct glyph {
    uint64_t key;
    int16_t x, y, width, height; /* in the texture */
    int16_t left, top;           /* from the pen, with y downward */
    float advance;
} glyph;

typedef struct glyphs glyphs;

/* `font` is trusted TrueType data that outlives the result. Texel (0, 0) is solid. */
glyphs *glyphs_create(moter_bytes font, moter_error *error);
void glyphs_free(glyphs *cache);

glyph glyphs_get(glyphs *cache, uint32_t code, uint32_t size, uint32_t phase);

/* Binds the texture. Call it before a draw; what glyphs_get() gave earlier is stale afterwards. */
void glyphs_bind(glyphs *cache);
