/* An OpenGL context that needs no display. */
#pragma once

#include <moter/gl.h>

typedef enum headless_profile { HEADLESS_CORE, HEADLESS_COMPATIBILITY } headless_profile;

/* A zeroed one may be closed. */
typedef struct headless {
    void *display, *context;
} headless;

/* Makes an OpenGL 3.3 context current on this thread. It has no framebuffer of its own. */
bool headless_open(headless *gl, headless_profile profile, moter_error *error);
void headless_close(headless *gl);

moter_gl_loader headless_function;
