/* Decoding and encoding pictures. Any thread may call. */
#pragma once

#include "base/buffer.h"

constexpr moter_color COLOR_WHITE = {255, 255, 255, 255};

/* Gives the image zeroed pixels, unless its size passes the limit. */
bool image_allocate(arena *memory, moter_image *image, uint32_t width, uint32_t height);

/* Reads the size alone from a PNG, JPEG, TGA, BMP, PCX or GIF file. */
bool image_measure(moter_bytes encoded, uint32_t *width, uint32_t *height, moter_error *error);

/* Fills an image that has the size which image_measure() gave. */
bool image_decode_into(moter_bytes encoded, const moter_image *image, moter_error *error);

/* Measures, allocates and decodes. */
bool image_decode(arena *memory, moter_bytes encoded, moter_image *image);

/* The grey checker that stands in for a texture. */
bool image_checker(arena *memory, moter_image *image);

bool image_is_png(moter_bytes encoded);
bool image_is_jpeg(moter_bytes encoded);

/* Whether it is a PNG or JPEG file that ends as one should. */
bool image_looks_whole(moter_bytes encoded);

bool image_is_opaque(const moter_image *image);

/* Reads "#rrggbb". */
bool color_parse(const char *text, moter_color *color);

bool png_encode(const moter_image *image, buffer *out);

/* A picture of a model tends to be named after it, just as its texture is. This leaves a mark in
 * the file, which keeps the one from being taken for the other. */
bool png_encode_drawing(const moter_image *image, buffer *out);
bool png_is_drawing(moter_bytes png);
bool tga_encode(const moter_image *image, buffer *out);
