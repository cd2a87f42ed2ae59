/* Small glTF documents for tests. Their JSON is written with ' in place of ". */
#pragma once

#include "base/buffer.h"
#include "support/check.h"

#include <jansson.h>

typedef struct gltf_fixture {
    arena memory;
    buffer binary;
    json_t *root;
} gltf_fixture;

/* A document that shows one triangle, (0,0,0) (1,0,0) (0,1,0), which is accessor 0, mesh 0 and
 * node 0. `fields`, the inside of a JSON object, add to that or replace it. */
gltf_fixture *fixture_open(const char *fields);
void fixture_set(gltf_fixture *file, const char *fields);

/* Adds a view of the bytes and an accessor, both of the next index. Each takes extra fields. */
void fixture_add(gltf_fixture *file, const void *bytes, size_t size, const char *view,
                 const char *accessor);

void fixture_add_floats(gltf_fixture *file, const char *type, const float *values, size_t count);
#define ADD_FLOATS(file, type, ...)                              \
    fixture_add_floats(file, type, (const float[]){__VA_ARGS__}, \
                       COUNT_OF(((const float[]){__VA_ARGS__})))

/* These last as long as the file. The JSON's buffer has that URI. */
moter_file fixture_glb(gltf_fixture *file);
moter_file fixture_json(gltf_fixture *file, const char *uri);

void fixture_close(gltf_fixture *file);

/* Each loads the file as a GLB file, and closes it. */
moter_model *fixture_load(gltf_fixture *file, const moter_load_options *options);
moter_error fixture_refuse(gltf_fixture *file, const moter_load_options *options);

/* Where a vertex of the first part is, at a time of the clip. */
moter_vec3 vertex_at(const moter_model *model, uint32_t clip, double time, uint32_t vertex);
