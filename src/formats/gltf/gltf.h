/* What the glTF reader and writer agree on. */
#pragma once

#include <moter/model.h>

#include <jansson.h>

constexpr int GLB_HEADER_SIZE = 12;
constexpr int GLB_CHUNK_HEADER_SIZE = 8;
constexpr int GLB_VERSION = 2;
constexpr int GLB_MAGIC = 0x46546c67;
constexpr int GLB_CHUNK_JSON = 0x4e4f534a;
constexpr int GLB_CHUNK_BINARY = 0x004e4942;

typedef enum gltf_component {
    GLTF_I8 = 5120,
    GLTF_U8 = 5121,
    GLTF_I16 = 5122,
    GLTF_U16 = 5123,
    GLTF_U32 = 5125,
    GLTF_F32 = 5126,
} gltf_component;

/* In bytes; 0 for a type that glTF does not have. */
uint32_t gltf_component_size(uint32_t component);

/* "SCALAR", "VEC3" and so on, for elements of that many components. */
const char *gltf_type_name(uint32_t width);

/* The sampler's code for each moter_wrap. */
extern const uint32_t GLTF_WRAPS[3];

/* Factors and vertex colours are linear in glTF. Both of these take r, g, b and a. */
moter_color gltf_color_from_linear(const float *linear);
void gltf_color_to_linear(moter_color color, float *linear);

constexpr int GLTF_PLACEMENT_FLOATS = sizeof(moter_placement) / sizeof(float);

/* A hash of all that decides how the document moves. The writer leaves it among its notes in
 * `extras`, and the reader believes those notes only if no tool has changed the document since. */
uint32_t gltf_fingerprint(json_t *root);
