/* A glTF document that is being written. Once anything fails, `failed` stays set and the error
 * stands, so the writer checks once, at the end. A call that is given JSON takes it over. */
#pragma once

#include "formats/gltf/gltf.h"
#include "formats/saver.h"

/* What the document has for one part of the model. */
typedef struct gltf_part_nodes {
    uint32_t mesh, first_tag; /* nodes; the other tags follow the first */
    uint32_t target_count;    /* one a keyframe, and perhaps the steady one; 0 if nothing morphs */
} gltf_part_nodes;

typedef struct gltf_builder {
    saver *save;
    json_t *root;
    buffer *binary;
    uint32_t *images; /* two for each texture, plain and additive: an index plus 1, or 0 */
    gltf_part_nodes parts[MOTER_MAX_PARTS];
    bool failed;
} gltf_builder;

/* builder.c */

/* A list that is empty is left out, since glTF allows none. */
void gltf_set(gltf_builder *out, json_t *object, const char *key, json_t *value);

/* Adds to the object's list of that name, and returns the value's place in it. */
uint32_t gltf_append(gltf_builder *out, json_t *object, const char *list, json_t *value);

/* Adds to a top-level list, unless it has an equal value. */
uint32_t gltf_append_once(gltf_builder *out, const char *list, json_t *value);

json_t *gltf_json_text(gltf_builder *out, const char *text);
json_t *gltf_json_stem(gltf_builder *out, const char *path);
json_t *gltf_json_floats(gltf_builder *out, const float *values, size_t count);

typedef enum gltf_view_use {
    VIEW_DATA = 0,
    VIEW_VERTICES = 34962,
    VIEW_INDICES = 34963,
} gltf_view_use;

typedef struct gltf_view {
    uint32_t index;
    uint8_t *bytes; /* to fill before the next view is added; nullptr after a failure */
} gltf_view;

gltf_view gltf_add_view(gltf_builder *out, gltf_view_use use, uint64_t count, size_t stride);

typedef struct gltf_accessor {
    const gltf_view *view; /* nullptr for zeros */
    uint64_t offset, count;
    uint32_t width;
    gltf_component component;
    bool normalised;
    const float *min, *max; /* or nullptr */
    json_t *sparse;         /* or nullptr */
} gltf_accessor;

uint32_t gltf_add_accessor(gltf_builder *out, gltf_accessor accessor);

/* A view with a copy of the floats, and an accessor for it. */
uint32_t gltf_add_floats(gltf_builder *out, gltf_view_use use, const float *values,
                         gltf_accessor accessor);

/* The other files of the writer */

uint32_t gltf_write_material(gltf_builder *out, const moter_material *material);

/* Adds the mesh of the part at `index`, showing `frame`. Its node has to scale it by `*scale`. */
uint32_t gltf_write_mesh(gltf_builder *out, uint32_t index, uint32_t frame, float *scale);

/* Gives a tag's node its place in one keyframe. */
void gltf_place_tag(gltf_builder *out, json_t *node, const moter_tag *tag, uint32_t frame);

void gltf_write_animation(gltf_builder *out, const moter_clip *clip);

/* Comes last, since the notes vouch for all the rest. */
void gltf_write_notes(gltf_builder *out);
