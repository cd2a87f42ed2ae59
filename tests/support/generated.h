/* Random models for the tests of writing, and what a model looks like whatever its layout. */
#pragma once

#include "support/sandbox.h"

typedef enum dress {
    DRESS_TEXTURE,       /* one picture, with a seam between every two squares */
    DRESS_TILES,         /* the same, with UVs far outside the picture */
    DRESS_MATERIALS,     /* two pictures and a plain colour */
    DRESS_VERTEX_COLORS, /* that vary across some triangles */
    DRESS_COUNT,
} dress;

/* A rippling sheet of `side` by `side` squares, about 100 units across. Its seven keyframes make
 * the clips "walk 2" (4 at 12.5 a second, looping) and "fall" (3 at 30, backwards). Every colour
 * at the middle of a triangle is near one of Quake's palette. */
moter_model *generate_model(uint64_t seed, uint32_t side, dress kind);

/* Each ends the test if it fails. */
moter_save_report must_save(sandbox *box, const moter_model *model, const char *name,
                            const moter_save_options *options);
moter_model *must_open(sandbox *box, const char *name);

/* The farthest that a corner of a triangle of `b` lies from the same corner of `a`. */
double largest_corner_gap(const moter_part *a, const moter_part *b);

/* The colour that the middle of the triangle shows. */
moter_color triangle_color(const moter_part *part, uint32_t triangle);
