#include "render/glyphs.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

constexpr int SIDE = 1024;
constexpr int SLOTS = 4096;

struct glyphs {
    stbtt_fontinfo font;
    GLuint texture;
    int shelf_x, shelf_y, shelf_height;
    int count;
    bool has_changed, is_full;
    glyph slots[SLOTS];
    uint8_t texels[SIDE][SIDE];
};

static void start_afresh(glyphs *cache)
{
    memset(cache->slots, 0, sizeof cache->slots);
    cache->texels[0][0] = 255;
    cache->shelf_x = cache->shelf_height = 1;
    cache->shelf_y = cache->count = 0;
    cache->has_changed = true;
    cache->is_full = false;
}

glyphs *glyphs_create(moter_bytes font, moter_error *error)
{
    glyphs *cache = calloc(1, sizeof *cache);
    if (!cache || !stbtt_InitFont(&cache->font, font.data, 0)) {
        free(cache);
        fail(error, MOTER_ERROR_LIMIT, "the font could not be loaded");
        return nullptr;
    }
    glGenTextures(1, &cache->texture);
    glBindTexture(GL_TEXTURE_2D, cache->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, SIDE, SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    start_afresh(cache);
    return cache;
}

void glyphs_free(glyphs *cache)
{
    if (cache) {
        glDeleteTextures(1, &cache->texture);
        free(cache);
    }
}

static bool find_room(glyphs *cache, glyph *shape, int width, int height)
{
    if (cache->shelf_x + width > SIDE) {
        cache->shelf_y += cache->shelf_height;
        cache->shelf_x = cache->shelf_height = 0;
    }
    if (width > SIDE || cache->shelf_y + height > SIDE || cache->count == SLOTS / 2) {
        cache->is_full = true;
        return false;
    }
    shape->x = (int16_t)cache->shelf_x;
    shape->y = (int16_t)cache->shelf_y;
    shape->width = (int16_t)width;
    shape->height = (int16_t)height;
    cache->shelf_x += width;
    cache->shelf_height = MAX(cache->shelf_height, height);
    cache->count++;
    cache->has_changed = true;
    return true;
}

/* The disc has one solid row and column in the middle, which a rounded box stretches. */
static bool paint_disc(glyphs *cache, glyph *shape, int radius)
{
    if (!find_room(cache, shape, 2 * radius + 1, 2 * radius + 1)) {
        return false;
    }
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            const double distance = hypot(fmax(abs(x) - 0.5, 0), fmax(abs(y) - 0.5, 0));
            const double coverage = x && y ? fmin(fmax(radius - distance + 0.5, 0), 1) : 1;
            cache->texels[shape->y + radius + y][shape->x + radius + x] = (uint8_t)(coverage * 255);
        }
    }
    return true;
}

static bool paint_character(glyphs *cache, glyph *shape, int code, float size, float shift)
{
    const float scale = stbtt_ScaleForMappingEmToPixels(&cache->font, size);
    int advance = 0, left = 0, top = 0, right = 0, bottom = 0;
    stbtt_GetCodepointHMetrics(&cache->font, code, &advance, nullptr);
    stbtt_GetCodepointBitmapBoxSubpixel(&cache->font, code, scale, scale, shift, 0, &left, &top,
                                        &right, &bottom);
    shape->advance = (float)advance * scale;
    shape->left = (int16_t)left;
    shape->top = (int16_t)top;
    if (!find_room(cache, shape, right - left, bottom - top)) {
        return false;
    }
    stbtt_MakeCodepointBitmapSubpixel(&cache->font, &cache->texels[shape->y][shape->x],
                                      shape->width, shape->height, SIDE, scale, scale, shift, 0,
                                      code);
    return true;
}

glyph glyphs_get(glyphs *cache, uint32_t code, uint32_t size, uint32_t phase)
{
    glyph shape = {.key = (uint64_t)code << 32 | size << 2 | phase};
    size_t slot = (shape.key * 0x9e3779b97f4a7c15 >> 40) % SLOTS;
    while (cache->slots[slot].key && cache->slots[slot].key != shape.key) {
        slot = (slot + 1) % SLOTS;
    }
    if (cache->slots[slot].key) {
        return cache->slots[slot];
    }
    if (code == GLYPH_DISC
            ? paint_disc(cache, &shape, (int)size)
            : paint_character(cache, &shape, (int)code, (float)size, (float)phase / GLYPH_PHASES)) {
        cache->slots[slot] = shape;
    }
    return shape;
}

void glyphs_bind(glyphs *cache)
{
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, cache->texture);
    if (cache->has_changed) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, cache->shelf_y + cache->shelf_height, GL_RED,
                        GL_UNSIGNED_BYTE, cache->texels);
        cache->has_changed = false;
    }
    if (cache->is_full) {
        start_afresh(cache);
    }
}
