/* GLSL text: expands #include, and traces a driver's line numbers back to the files. */
#pragma once

#include "base/buffer.h"
#include "base/source.h"

typedef struct line_origin {
    const char *file;
    uint32_t line;
} line_origin;

typedef struct shader_source {
    buffer text;
    line_origin *origins; /* one for each line of `text` */
    uint32_t line_count;
} shader_source;

/* Takes each file from `custom` if it is there, and else the built-in one. `defines` goes after
 * the #version line. The result lives in `memory`. */
bool shader_source_expand(shader_source *shader, arena *memory, file_set custom, const char *name,
                          const char *defines);

/* Fails with the first error in a compiler's log, as "FILE:LINE: message". */
bool shader_source_blame(const shader_source *shader, const char *name, const char *log,
                         moter_error *error);
