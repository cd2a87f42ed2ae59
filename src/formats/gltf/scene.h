/* A glTF document's nodes, meshes, skins and animations, decoded and checked, so that baking
 * needs no JSON and cannot meet a bad index. All of it lives in the scratch arena. */
#pragma once

#include "formats/gltf/document.h"

#include <cglm/types.h>

typedef struct gltf_target {
    const moter_vec3 *positions, *normals; /* differences; either may be nullptr */
} gltf_target;

typedef struct gltf_influence {
    uint32_t joint;
    float weight;
} gltf_influence;

typedef struct gltf_primitive {
    gltf_item item;
    uint32_t vertex_count, triangle_count;
    uint32_t *indices;

    /* The accessors have `element_count` elements, and each vertex picks one of them. */
    uint32_t *picks;
    uint32_t element_count;
    const moter_vec3 *positions, *normals; /* without normals, no two corners share a vertex */
    gltf_target *targets;
    uint32_t target_count;

    /* `influence_count` for each vertex. They add up to 1, and those of weight 0 come last. */
    gltf_influence *influences;
    uint32_t influence_count, highest_joint;
} gltf_primitive;

typedef struct gltf_mesh {
    const char *name;
    gltf_primitive *primitives; /* only those that have triangles */
    uint32_t primitive_count, target_count;
} gltf_mesh;

typedef struct gltf_skin {
    uint32_t *joints;
    uint32_t joint_count;
    const float *inverse_binds; /* or nullptr */
} gltf_skin;

/* A node's state is a run of floats: what animation channels write to. */
constexpr int NODE_TRANSLATION = 0;
constexpr int NODE_ROTATION = 3;
constexpr int NODE_SCALE = 7;
constexpr int NODE_WEIGHTS = 10;

typedef struct gltf_node {
    const char *name;
    uint32_t parent;       /* or GLTF_NONE */
    bool is_shown;         /* whether the default scene has it */
    const gltf_mesh *mesh; /* nullptr unless it is shown */
    const gltf_skin *skin;
    bool has_matrix;
    mat4 matrix;
    size_t state; /* where its floats begin */
} gltf_node;

typedef struct gltf_scene {
    gltf_node *nodes;
    uint32_t *order; /* every node, parents first */
    uint32_t node_count;
    float *rest_state;
    size_t state_size;
    uint32_t most_joints;
} gltf_scene;

typedef enum gltf_interpolation { GLTF_LINEAR, GLTF_STEP, GLTF_CUBIC } gltf_interpolation;

typedef struct gltf_channel {
    size_t state; /* the first of the `width` floats that it drives */
    uint32_t width, property, key_count;
    gltf_interpolation interpolation;
    const float *times, *values;
} gltf_channel;

typedef struct gltf_animation {
    const char *name;
    gltf_channel *channels;
    uint32_t channel_count;
    float duration;
} gltf_animation;

/* What one keyframe shows. */
typedef struct gltf_moment {
    const gltf_animation *animation; /* nullptr for the rest state */
    float time;
} gltf_moment;

/* What one part is baked from. */
typedef struct gltf_plan {
    uint32_t only_node; /* or GLTF_NONE for the whole scene */
    uint32_t frame_count;
    gltf_moment *moments; /* one a keyframe; or nullptr, where keyframe n is morph target n */
} gltf_plan;

/* A primitive as one node shows it: one surface of the part. */
typedef struct gltf_instance {
    uint32_t node, first_vertex;
    const gltf_primitive *primitive;
} gltf_instance;

typedef struct gltf_layout {
    moter_part *part;
    gltf_instance *instances; /* one a surface */
    uint32_t *tag_nodes;      /* one a tag */
} gltf_layout;

bool gltf_read_scene(gltf_document *doc, gltf_scene *scene);
bool gltf_read_mesh(gltf_document *doc, gltf_item item, gltf_mesh *mesh);
bool gltf_read_animation(gltf_document *doc, const gltf_scene *scene, gltf_item item,
                         gltf_animation *animation);

/* Writes the channel's value at `time` to its place in `state`. */
void gltf_sample(const gltf_channel *channel, float time, float *state);

/* Chooses the keyframes of every animation, and adds a clip for each to the model. */
bool gltf_plan_clips(gltf_document *doc, const gltf_scene *scene, gltf_plan *plan);

/* Adds a part that lacks only what changes from keyframe to keyframe. */
bool gltf_lay_out(gltf_document *doc, const gltf_scene *scene, const gltf_plan *plan,
                  gltf_layout *layout);

moter_tag *gltf_add_tag(arena *memory, moter_part *part, const char *name);

/* Gives the instance's surface its materials, and its vertices their UVs and colours. */
bool gltf_paint(gltf_document *doc, moter_part *part, moter_surface *surface,
                const gltf_instance *instance);

/* Lays out a part, and fills in its keyframes. */
moter_part *gltf_bake(gltf_document *doc, const gltf_scene *scene, const gltf_plan *plan);

/* A file that moter wrote has notes that give back its parts, tags and clips exactly. */
bool gltf_has_notes(gltf_document *doc);
bool gltf_read_by_notes(gltf_document *doc, const gltf_scene *scene);
