/* Small MD2, MDL and PCX files. Both models are one square that faces Quake's +X: in frame f its
 * corners are (f, 0, 0), (f, 0, 4), (f, 2, 4) and (f, 2, 0), moved by (10, 20, 30). */
#pragma once

#include "base/buffer.h"

constexpr int FIXTURE_SKIN_WIDTH = 8;
constexpr int FIXTURE_SKIN_HEIGHT = 4;

/* Names are given as one string with a "|" between them. */
typedef struct md2_fixture {
    const char *frames; /* default: one frame */
    const char *skins;  /* default: none */
    uint8_t normal;     /* default: the right one */
} md2_fixture;

/* Returns the bytes writable, so that a test can spoil them. */
buffer md2_build(arena *memory, md2_fixture spec);

typedef struct mdl_fixture {
    const char *frames;
    uint32_t group_first, group_count; /* these frames form a group */
    uint32_t skin_count;               /* texel t of picture p has the index first_color + p + t */
    uint32_t skin_group_count;         /* the pictures of skin 0, if it is a group */
    float times[4];                    /* of either group */
    uint8_t first_color;
    int32_t flags;
} mdl_fixture;

/* Its second triangle faces back, and its first and third vertices lie on the seam. */
buffer mdl_build(arena *memory, mdl_fixture spec);

/* `data` follows the header as it is. One plane gets a palette where index i is (i, 255 - i, 7). */
buffer pcx_build(arena *memory, uint16_t width, uint16_t height, uint8_t planes, uint16_t line_size,
                 moter_bytes data);

/* A one-colour PCX, which is a picture whatever its path says. */
moter_file picture_file(arena *memory, const char *path, uint16_t width, uint16_t height);

static inline moter_file built_file(const char *path, buffer bytes)
{
    return (moter_file){path, buffer_contents(&bytes)};
}

/* Changes a 32-bit field. */
void spoil(buffer file, size_t offset, int32_t value);
