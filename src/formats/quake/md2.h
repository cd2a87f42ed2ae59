/* The layout of Quake 2's models. */
#pragma once

/* The header is a row of 32-bit values. */
enum {
    MD2_MAGIC,
    MD2_VERSION,
    MD2_SKIN_WIDTH,
    MD2_SKIN_HEIGHT,
    MD2_FRAME_SIZE,
    MD2_SKINS,
    MD2_VERTICES,
    MD2_UVS,
    MD2_TRIANGLES,
    MD2_COMMAND_WORDS,
    MD2_FRAMES,
    MD2_SKINS_AT,
    MD2_UVS_AT,
    MD2_TRIANGLES_AT,
    MD2_FRAMES_AT,
    MD2_COMMANDS_AT,
    MD2_END_AT,
    MD2_HEADER_FIELDS,
};

constexpr int MD2_SKIN_NAME_SIZE = 64;
constexpr int MD2_UV_SIZE = 4;
constexpr int MD2_TRIANGLE_SIZE = 12;
constexpr int MD2_FRAME_NAME_AT = 24;
