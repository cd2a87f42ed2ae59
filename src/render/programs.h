/* Shader programs, each compiled when it is first needed, in one variant for each set of features.
 */
#pragma once

#include "base/arena.h"
#include "base/source.h"

#include <glad/gl.h>

typedef enum program_kind {
    PROGRAM_MESH,
    PROGRAM_EDGES,
    PROGRAM_BACKGROUND,
    PROGRAM_OVERLAY,
    PROGRAM_KINDS,
} program_kind;

/* For PROGRAM_BACKGROUND, the bits below this one stand for its layers. */
constexpr int FEATURE_SOLID = 1 << 4;

/* Those of PROGRAM_MESH. */
enum feature {
    FEATURE_LIT = 1 << 0,
    FEATURE_TEXTURED = 1 << 1,
    FEATURE_COLORED = 1 << 2,
    FEATURE_GLOWING = 1 << 3,
    FEATURE_CUTOUT = 1 << 4,
    FEATURE_BLENDED = 1 << 5,
    FEATURE_ADDED = 1 << 6,
    FEATURE_TINTED = 1 << 7,
    FEATURE_SETS = 1 << 8,
};

typedef struct program {
    GLuint name;
    uint64_t source_hash;
    struct {
        GLint projection, blend, color, cutoff, time, resolution, windows;
    } uniforms;
} program;

typedef struct programs {
    program variants[PROGRAM_KINDS][FEATURE_SETS];
    arena memory;
    file_set custom;
} programs;

/* nullptr if the variant does not compile. */
const program *programs_get(programs *all, program_kind kind, unsigned features,
                            moter_error *error);

/* Rebuilds the programs from these sources, all of them or none. */
bool programs_replace(programs *all, file_set custom, moter_error *error);

void programs_free(programs *all);
