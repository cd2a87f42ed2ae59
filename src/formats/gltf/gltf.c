#include "formats/gltf/gltf.h"

#include "base/arena.h"

#include <math.h>
#include <string.h>

const uint32_t GLTF_WRAPS[3] = {
    [MOTER_WRAP_REPEAT] = 10497, [MOTER_WRAP_CLAMP] = 33071, [MOTER_WRAP_MIRROR] = 33648};

uint32_t gltf_component_size(uint32_t component)
{
    static const uint32_t SIZES[] = {1, 1, 2, 2, 0, 4, 4};
    return component - GLTF_I8 < COUNT_OF(SIZES) ? SIZES[component - GLTF_I8] : 0;
}

const char *gltf_type_name(uint32_t width)
{
    static const char *const NAMES[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    return width - 1 < COUNT_OF(NAMES) ? NAMES[width - 1] : "MAT4";
}

static uint8_t to_byte(float share)
{
    return (uint8_t)(fminf(fmaxf(share, 0), 1) * 255 + 0.5f);
}

static uint8_t encode_srgb(float linear)
{
    return to_byte(linear <= 0.0031308f ? linear * 12.92f
                                        : 1.055f * powf(linear, 1 / 2.4f) - 0.055f);
}

static float decode_srgb(uint8_t byte)
{
    const double share = byte / 255.0;
    return (float)(share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4));
}

moter_color gltf_color_from_linear(const float *linear)
{
    return (moter_color){encode_srgb(linear[0]), encode_srgb(linear[1]), encode_srgb(linear[2]),
                         to_byte(linear[3])};
}

void gltf_color_to_linear(moter_color color, float *linear)
{
    linear[0] = decode_srgb(color.r);
    linear[1] = decode_srgb(color.g);
    linear[2] = decode_srgb(color.b);
    linear[3] = (float)color.a / 255;
}

static uint32_t mix(uint32_t hash, uint32_t value)
{
    hash = (hash ^ value) * 0x9e3779b1u;
    return hash ^ hash >> 15;
}

static uint32_t hash_text(const char *text)
{
    uint32_t hash = 1;
    while (*text) {
        hash = mix(hash, (unsigned char)*text++);
    }
    return hash;
}

/* Neither the order of an object's fields nor the spelling of a number counts. */
static uint32_t hash_value(json_t *value)
{
    if (json_is_string(value)) {
        return hash_text(json_string_value(value));
    }
    const float number = (float)json_number_value(value) + (float)json_is_true(value);
    uint32_t hash;
    memcpy(&hash, &number, sizeof hash);
    for (size_t i = 0; i < json_array_size(value); i++) {
        hash = mix(hash + 1, hash_value(json_array_get(value, i)));
    }
    const char *key;
    json_t *field;
    json_object_foreach(value, key, field)
    {
        hash += mix(hash_text(key), hash_value(field));
    }
    return hash;
}

uint32_t gltf_fingerprint(json_t *root)
{
    static const char *const FIELDS[] = {"scene",  "scenes",     "nodes",
                                         "meshes", "animations", "accessors"};
    uint32_t hash = 1;
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        hash = mix(hash, hash_value(json_object_get(root, FIELDS[i])));
    }
    return hash;
}
