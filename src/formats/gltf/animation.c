/* Animation channels, and their values at any time. */
#include "formats/gltf/scene.h"

#include <cglm/cglm.h>

/* In the order of gltf_interpolation. */
static const char *const INTERPOLATIONS[] = {"LINEAR", "STEP", "CUBICSPLINE"};

static const struct {
    const char *path;
    uint32_t property, width;
} PROPERTIES[] = {{"translation", NODE_TRANSLATION, 3},
                  {"rotation", NODE_ROTATION, 4},
                  {"scale", NODE_SCALE, 3},
                  {"weights", NODE_WEIGHTS, 0}};

static bool read_keys(gltf_document *doc, gltf_item sampler, gltf_channel *channel)
{
    const char *name = gltf_string(doc, gltf_field(sampler, "interpolation"), "LINEAR");
    while (strcmp(name, INTERPOLATIONS[channel->interpolation]) != 0) {
        if (channel->interpolation++ == GLTF_CUBIC) {
            return gltf_fail(doc, sampler, "there is no interpolation \"%.20s\"", name);
        }
    }
    const gltf_floats times = gltf_read_floats(doc, gltf_field(sampler, "input"), 1, 0);
    for (uint32_t i = 0; i < times.count; i++) {
        if (!isfinite(times.values[i]) || (i > 0 && times.values[i] < times.values[i - 1])) {
            return gltf_fail(doc, sampler, "key %u is not at a time after the one before it", i);
        }
    }
    channel->times = times.values;
    channel->key_count = times.count;
    return !doc->failed;
}

static bool read_values(gltf_document *doc, gltf_item sampler, gltf_channel *channel)
{
    const uint32_t width = channel->property == NODE_WEIGHTS ? 1 : channel->width;
    const uint64_t per_key = channel->interpolation == GLTF_CUBIC ? 3 : 1;
    const uint64_t count = per_key * channel->key_count * (channel->width / width);
    channel->values = gltf_read_floats(doc, gltf_field(sampler, "output"), width, count).values;
    return channel->values;
}

/* Leaves the channel's width 0 if it drives nothing that shows. */
static bool aim_channel(gltf_document *doc, const gltf_scene *scene, gltf_item target,
                        gltf_channel *channel)
{
    const uint32_t index = gltf_follow(doc, gltf_field(target, "node"), "nodes").index;
    const char *path = gltf_string(doc, gltf_field(target, "path"), "");
    for (size_t i = 0; index != GLTF_NONE && i < COUNT_OF(PROPERTIES); i++) {
        if (strcmp(path, PROPERTIES[i].path) == 0) {
            gltf_node *node = &scene->nodes[index];
            const uint32_t weight_count = node->mesh ? node->mesh->target_count : 0;
            channel->property = PROPERTIES[i].property;
            channel->width = PROPERTIES[i].width ? PROPERTIES[i].width : weight_count;
            channel->state = node->state + channel->property;
            node->has_matrix &= channel->property == NODE_WEIGHTS;
            return true;
        }
    }
    return loader_warn(doc->load, "animation of anything but nodes and morph weights is left out");
}

bool gltf_read_animation(gltf_document *doc, const gltf_scene *scene, gltf_item item,
                         gltf_animation *animation)
{
    const gltf_item channels = gltf_field(item, "channels");
    const uint32_t count = gltf_length(doc, channels);
    const char *name = gltf_string(doc, gltf_field(item, "name"), "");
    animation->name = *name ? name : arena_printf(doc->scratch, "animation_%u", item.index);
    animation->channels = ARENA_NEW(doc->scratch, gltf_channel, count);
    if (!animation->name || !animation->channels) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const gltf_item entry = gltf_element(channels, i);
        const uint32_t index = gltf_integer(doc, gltf_field(entry, "sampler"), GLTF_NONE);
        const gltf_item sampler = gltf_element(gltf_field(item, "samplers"), index);
        if (!sampler.json) {
            return gltf_fail(doc, item, "channel %u has no sampler", i);
        }
        gltf_channel channel = {};
        if (!aim_channel(doc, scene, gltf_field(entry, "target"), &channel) ||
            !read_keys(doc, sampler, &channel)) {
            return false;
        }
        if (channel.key_count == 0) {
            continue;
        }
        animation->duration = MAX(animation->duration, channel.times[channel.key_count - 1]);
        if (channel.width > 0 && read_values(doc, sampler, &channel)) {
            animation->channels[animation->channel_count++] = channel;
        }
    }
    return !doc->failed;
}

/* The last key at or before `time`, or else the first. */
static uint32_t find_key(const gltf_channel *channel, float time)
{
    uint32_t low = 0;
    for (uint32_t high = channel->key_count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static void blend_rotations(const float *keys, float share, float *out)
{
    versor from, to, between;
    memcpy(from, keys, sizeof from);
    memcpy(to, keys + 4, sizeof to);
    glm_quat_normalize(from);
    glm_quat_normalize(to);
    if (glm_quat_dot(from, to) < 0) {
        glm_vec4_negate(to);
    }
    glm_quat_slerp(from, to, share, between);
    memcpy(out, between, sizeof between);
}

/* From a key's value on lie its out-tangent, and then the next key's in-tangent and value. */
static void blend_spline(const float *value, size_t width, float share, float gap, float *out)
{
    const float *out_tangent = value + width, *in_tangent = value + 2 * width;
    const float *next = value + 3 * width;
    for (size_t i = 0; i < width; i++) {
        out[i] = glm_hermite(share, value[i], gap * out_tangent[i], gap * in_tangent[i], next[i]);
    }
}

void gltf_sample(const gltf_channel *channel, float time, float *state)
{
    const size_t width = channel->width, key = find_key(channel, time);
    const bool is_cubic = channel->interpolation == GLTF_CUBIC;
    const float *value = channel->values + (is_cubic ? 3 * key + 1 : key) * width;
    float *out = state + channel->state;
    if (channel->interpolation == GLTF_STEP || key + 1 == channel->key_count ||
        time <= channel->times[key]) {
        memcpy(out, value, width * sizeof *out);
        return;
    }
    const float gap = channel->times[key + 1] - channel->times[key];
    const float share = (time - channel->times[key]) / gap;
    if (is_cubic) {
        blend_spline(value, width, share, gap, out);
    } else if (channel->property == NODE_ROTATION) {
        blend_rotations(value, share, out);
    } else {
        for (size_t i = 0; i < width; i++) {
            out[i] = glm_lerp(value[i], value[width + i], share);
        }
    }
}
