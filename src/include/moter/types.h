/* Small values that every part of moter shares. */
#ifndef MOTER_TYPES_H
#define MOTER_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define MOTER_API extern "C" __attribute__((visibility("default")))
#else
#define MOTER_API __attribute__((visibility("default")))
#endif

typedef enum moter_status {
    MOTER_OK,
    MOTER_ERROR_FILE,        /* a file could not be read or written */
    MOTER_ERROR_MALFORMED,   /* a file breaks the rules of its format */
    MOTER_ERROR_UNSUPPORTED, /* a valid file or request that moter cannot serve */
    MOTER_ERROR_LIMIT,       /* too large, or out of memory */
    MOTER_ERROR_ARGUMENT,    /* the caller named something that is not there */
    MOTER_ERROR_CANCELLED,
    MOTER_ERROR_GL,
} moter_status;

/* Filled by a call that fails, and otherwise left alone. Any call accepts NULL in its place.
 * The message reads "FILE:LINE: cause" and may quote a file's bytes: escape it before display. */
typedef struct moter_error {
    moter_status status;
    char message[1024];
} moter_error;

typedef struct moter_bytes {
    const uint8_t *data;
    size_t size;
} moter_bytes;

typedef struct moter_file {
    const char *path;
    moter_bytes bytes;
} moter_file;

/* Told how far long work has come, from 0 to 1. Returning false cancels the work.
 * `report` may be NULL. It may be called from several threads at once. */
typedef struct moter_progress {
    bool (*report)(void *user, float done);
    void *user;
} moter_progress;

typedef struct moter_vec2 {
    float x, y;
} moter_vec2;

/* Space is right-handed: +Y is up and a model faces +Z. */
typedef struct moter_vec3 {
    float x, y, z;
} moter_vec3;

/* Column-major, as OpenGL has it. */
typedef struct moter_mat4 {
    float m[16];
} moter_mat4;

/* clang-format off */
#define MOTER_IDENTITY {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}
/* clang-format on */

typedef struct moter_box {
    moter_vec3 min, max;
} moter_box;

/* sRGB, with alpha not multiplied in. */
typedef struct moter_color {
    uint8_t r, g, b, a;
} moter_color;

/* Rows run from the top, with no padding. */
typedef struct moter_image {
    uint32_t width, height;
    moter_color *pixels;
} moter_image;

#endif
