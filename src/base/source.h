/* A file that is being read: bounded access to its bytes, and errors that say where. */
#pragma once

#include "base/arena.h"

#include <string.h>

typedef struct source {
    const char *path;
    moter_bytes bytes;
    moter_error *error;
} source;

typedef struct file_set {
    const moter_file *items;
    size_t count;
} file_set;

/* "PATH:byte N: cause" */
PRINTF_LIKE(3) bool fail_at_byte(const source *file, uint64_t offset, const char *format, ...);

/* "PATH:LINE: cause", where `at` points into the file's bytes. */
PRINTF_LIKE(3) bool fail_at_text(const source *file, const char *at, const char *format, ...);

/* The `count` records of `size` bytes at `offset`. If the file does not hold them, fails with a
 * message about `what` and returns nullptr. Call it before allocating by a count from a file. */
const uint8_t *source_records(const source *file, int64_t offset, int64_t count, uint64_t size,
                              const char *what);

/* Turns the file's bytes into plain text: a byte order mark goes, and UTF-16 becomes UTF-8. */
bool source_decode_text(source *file, arena *memory);

static inline bool bytes_start_with(moter_bytes bytes, const char *magic)
{
    return bytes.size >= strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}

/* Little-endian values at any alignment. */

static inline uint16_t load_u16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline int16_t load_i16(const uint8_t *at)
{
    return (int16_t)load_u16(at);
}

static inline uint32_t load_u32(const uint8_t *at)
{
    return load_u16(at) | (uint32_t)load_u16(at + 2) << 16;
}

static inline int32_t load_i32(const uint8_t *at)
{
    return (int32_t)load_u32(at);
}

static inline float load_f32(const uint8_t *at)
{
    const uint32_t bits = load_u32(at);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline moter_vec3 load_vec3(const uint8_t *at)
{
    return (moter_vec3){load_f32(at), load_f32(at + 4), load_f32(at + 8)};
}

static inline void store_u16(uint8_t *at, uint16_t value)
{
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
}

static inline void store_u32(uint8_t *at, uint32_t value)
{
    store_u16(at, (uint16_t)value);
    store_u16(at + 2, (uint16_t)(value >> 16));
}

static inline void store_f32(uint8_t *at, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    store_u32(at, bits);
}

static inline void store_vec3(uint8_t *at, moter_vec3 v)
{
    store_f32(at, v.x);
    store_f32(at + 4, v.y);
    store_f32(at + 8, v.z);
}
