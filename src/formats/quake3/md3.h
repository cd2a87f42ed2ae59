/* Quake III's MD3: the layout of the file, and the steps of reading one that a player shares. */
#pragma once

#include "formats/loader.h"

constexpr int MD3_VERSION = 15;
constexpr int MD3_NAME_SIZE = 64;
constexpr int MD3_FRAME_NAME_SIZE = 16;
constexpr int MD3_STEPS_PER_UNIT = 64;

constexpr int MD3_HEADER_SIZE = 108;
constexpr int MD3_FRAME_SIZE = 56;
constexpr int MD3_TAG_SIZE = 112;
constexpr int MD3_SURFACE_SIZE = 108;
constexpr int MD3_SHADER_SIZE = 68;
constexpr int MD3_TRIANGLE_SIZE = 12;
constexpr int MD3_UV_SIZE = 8;
constexpr int MD3_VERTEX_SIZE = 8;

/* The shader records of one surface, which are alternatives. */
typedef struct md3_shaders {
    const uint8_t *records;
    uint32_t count;
} md3_shaders;

/* A part that has its shape, and awaits its materials. */
typedef struct md3_part {
    const char *path;
    moter_part *part;
    md3_shaders *shaders; /* one a surface */
} md3_part;

bool md3_read_shape(loader *load, const source *file, md3_part *result);

/* Finds the skins of parts that lie in one folder, and gives every surface a material in each. */
bool md3_dress(loader *load, const md3_part *parts, uint32_t part_count);

/* Adds the clips of animation.cfg to a model whose first parts are the legs and the torso. */
bool read_player_clips(loader *load, source *file);
