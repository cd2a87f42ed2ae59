/* What the files that write MD3 share. */
#pragma once

#include "formats/quake3/md3.h"
#include "formats/textures/skin_pack.h"

constexpr int MOST_VERTICES = 999;
constexpr int MOST_TRIANGLES = 1999;
constexpr int MOST_SURFACES = 32;
constexpr int MOST_SHADERS = 256;

typedef struct md3_vertex {
    uint32_t index;
    moter_vec2 uv;
} md3_vertex;

typedef struct piece {
    const moter_surface *surface;
    uint32_t first_triangle, triangle_count, first_vertex, vertex_count;
    char name[MD3_NAME_SIZE];
    size_t vertices_at; /* in the file */
} piece;

typedef struct writer {
    saver *save;
    const moter_part *part;
    single_skin skin;
    const char *skin_name; /* nullptr if the surfaces keep their own textures */
    piece *pieces;
    uint32_t piece_count;
    md3_vertex *vertices; /* of every piece in turn */
    uint32_t *indices;    /* into a piece's vertices */
    float *errors;        /* one a keyframe */
} writer;

/* Fills in the pieces, their vertices and their indices. */
bool md3_cut_into_pieces(writer *out);
