/* Bytes that are being written. Once memory runs out, `failed` stays set and writes do nothing,
 * so a writer checks once, at the end. */
#pragma once

#include "base/arena.h"

typedef struct buffer {
    arena *memory;
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} buffer;

/* Adds `size` zero bytes and returns them, or nullptr. The pointer lasts until the next write. */
uint8_t *buffer_extend(buffer *out, size_t size);

void buffer_bytes(buffer *out, const void *bytes, size_t size);
void buffer_string(buffer *out, const char *string);

/* buffer_bytes() for a library that hands out its text in pieces. Returns 0. */
int buffer_callback(const char *piece, size_t size, void *out);

/* Not for "%f" or "%g" in files, since those follow the locale. */
PRINTF_LIKE(2) void buffer_printf(buffer *out, const char *format, ...);

void buffer_integer(buffer *out, uint64_t value);

/* Short decimal text that reads back as exactly this finite value. */
void buffer_float(buffer *out, float value);

/* The same, with a space between each two. */
void buffer_floats(buffer *out, const float *values, size_t count);

/* Little-endian binary values. */
void buffer_u32(buffer *out, uint32_t value);
void buffer_f32(buffer *out, float value);

static inline moter_bytes buffer_contents(const buffer *out)
{
    return (moter_bytes){out->data, out->size};
}
