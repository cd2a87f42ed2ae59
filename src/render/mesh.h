/* A model on the GPU. mesh.c uploads it, and mesh_draw.c draws it. */
#pragma once

#include "render/crowd.h"
#include "render/renderer.h"

/* The locations in shaders/keyframes.glsl. */
enum attribute {
    ATTRIBUTE_POSITION_A,
    ATTRIBUTE_POSITION_B,
    ATTRIBUTE_NORMAL_A,
    ATTRIBUTE_NORMAL_B,
    ATTRIBUTE_UV,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_TO_EYE,
    ATTRIBUTE_PHASE = ATTRIBUTE_TO_EYE + 3,
};

typedef struct index_run {
    size_t offset; /* in bytes */
    uint32_t triangle_count;
} index_run;

typedef struct mesh_part {
    GLuint vertex_array;
    GLuint vertices; /* every keyframe's positions, then their normals, then UVs and colours */
    GLuint indices;  /* level after level */
    size_t normals_offset;
    index_run *runs; /* [level * surface_count + surface] */
} mesh_part;

/* A model's texture in the forms that its materials need; 0 for the others. */
typedef struct mesh_texture {
    GLuint plain, premultiplied, glow;
} mesh_texture;

struct moter_mesh {
    moter_renderer *renderer;
    const moter_model *model;
    arena memory;
    mesh_part parts[MOTER_MAX_PARTS];
    level_errors levels[MOTER_MAX_PARTS];
    mesh_texture *textures;
    GLuint member_buffer;
    crowd plan;
};

static inline bool material_uses_alpha(const moter_material *material)
{
    return material->alpha == MOTER_ALPHA_MASK || material->alpha == MOTER_ALPHA_BLEND;
}

/* The variant of PROGRAM_MESH that draws the material. */
unsigned material_features(const moter_part *part, const moter_material *material,
                           const moter_texture *texture, moter_style style);

void material_set_uniforms(const moter_material *material, const program *shader);
