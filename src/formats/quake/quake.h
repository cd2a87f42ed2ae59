/* What MDL, MD2 and MD3 share. Their front faces run clockwise, which the change of axes does not
 * undo: swap two corners on reading and on writing. */
#pragma once

#include "base/source.h"
#include "base/text.h"

/* Quake has +X forward, +Y left and +Z up. The change is a rotation, so it suits normals too. */
static inline moter_vec3 vec3_from_quake(moter_vec3 v)
{
    return (moter_vec3){v.y, v.z, v.x};
}

static inline moter_vec3 vec3_to_quake(moter_vec3 v)
{
    return (moter_vec3){v.z, v.x, v.y};
}

/* The corner of a file's triangle that stands at this place in ours, and the other way round. */
static inline size_t quake_corner(size_t corner)
{
    return (3 - corner) % 3;
}

static inline moter_vec2 quake_texel_centre(int64_t s, int64_t t, uint32_t width, uint32_t height)
{
    return (moter_vec2){((float)s + 0.5f) / (float)width, ((float)t + 0.5f) / (float)height};
}

constexpr int QUAKE_NORMAL_COUNT = 162;

/* The directions that a vertex of an MDL or MD2 chooses from, in Quake's axes. */
extern const moter_vec3 quake_normals[QUAKE_NORMAL_COUNT];

/* A text field of `size` bytes. It need not hold a NUL, and junk may follow one. */
static inline span quake_text(const uint8_t *field, size_t size)
{
    const uint8_t *nul = memchr(field, 0, size);
    return (span){(const char *)field, (const char *)(nul ? nul : field + size)};
}

static inline char *quake_string(arena *memory, const uint8_t *field, size_t size)
{
    return arena_text(memory, (const char *)field, size);
}

/* Fills a text field, cutting the text to leave the NUL that engines expect. */
void quake_store_text(uint8_t *field, size_t size, const char *text);
