/* A clip as a glTF animation: a key for each keyframe in playing order, and for a loop one more
 * that repeats the keyframe which it goes back to. */
#include "base/source.h"
#include "base/vector.h"
#include "formats/gltf/builder.h"

#include <cglm/cglm.h>

typedef struct key_list {
    uint32_t count;
    uint32_t *frames;
    float *times;
    json_t *animation;
    uint32_t input; /* the accessor of the times, once there is a channel */
} key_list;

static bool list_keys(saver *save, const moter_clip *clip, key_list *keys)
{
    keys->count = clip->frame_count + (clip->loop_count > 0);
    keys->frames = ARENA_NEW(&save->memory, uint32_t, keys->count);
    keys->times = ARENA_NEW(&save->memory, float, keys->count);
    if (!keys->frames || !keys->times) {
        return false;
    }
    double position = 0;
    for (uint32_t key = 0; key < keys->count; key++) {
        const uint32_t step = key < clip->frame_count ? key : key - clip->loop_count;
        keys->frames[key] =
            clip->first_frame + (clip->reversed ? clip->frame_count - 1 - step : step);
        const float earliest = key ? nextafterf(keys->times[key - 1], INFINITY) : 0;
        keys->times[key] = fmaxf((float)fmin(position / clip->rate, FLT_MAX), earliest);
        position += clip->holds ? (double)clip->holds[step] : 1;
    }
    return keys->times[keys->count - 1] < FLT_MAX ||
           fail(save->error, MOTER_ERROR_LIMIT, "%s: clip '%s' lasts too long for glTF", save->path,
                clip->name);
}

static void add_channel(gltf_builder *out, key_list *keys, uint32_t node, const char *path,
                        uint32_t output)
{
    if (!json_object_get(keys->animation, "channels")) {
        const float *times = keys->times;
        const gltf_accessor input = {
            .count = keys->count, .width = 1, .min = times, .max = times + keys->count - 1};
        keys->input = gltf_add_floats(out, VIEW_DATA, times, input);
    }
    const uint32_t sampler = gltf_append(
        out, keys->animation, "samplers",
        json_pack("{s:I, s:I}", "input", (json_int_t)keys->input, "output", (json_int_t)output));
    gltf_append(out, keys->animation, "channels",
                json_pack("{s:I, s:{s:I, s:s}}", "sampler", (json_int_t)sampler, "target", "node",
                          (json_int_t)node, "path", path));
}

/* Each key weighs its keyframe's target, and the steady one if there is such. All the other
 * weights are 0, so they are stored sparsely: one view of places, and after them their values. */
static uint32_t write_weights(gltf_builder *out, const key_list *keys, uint32_t frame_count,
                              uint32_t target_count)
{
    const uint64_t total = (uint64_t)keys->count * target_count;
    if (total >= UINT32_MAX && !out->failed) {
        out->failed = !fail(out->save->error, MOTER_ERROR_LIMIT,
                            "%s: a clip has too many keyframes for glTF", out->save->path);
    }
    const size_t per_key = 1 + target_count - frame_count, count = keys->count * per_key;
    const gltf_view view = gltf_add_view(out, VIEW_DATA, 2 * count, 4);
    for (size_t i = 0; view.bytes && i < count; i++) {
        const uint32_t key = (uint32_t)(i / per_key);
        const uint32_t target = i % per_key ? frame_count : keys->frames[key];
        store_u32(view.bytes + 4 * i, key * target_count + target);
        store_f32(view.bytes + 4 * (count + i), 1);
    }
    const json_int_t index = view.index, length = (json_int_t)count;
    json_t *sparse = json_pack("{s:I, s:{s:I, s:i}, s:{s:I, s:I}}", "count", length, "indices",
                               "bufferView", index, "componentType", GLTF_U32, "values",
                               "bufferView", index, "byteOffset", 4 * length);
    return gltf_add_accessor(
        out, (gltf_accessor){.count = total, .width = 1, .component = GLTF_F32, .sparse = sparse});
}

/* No rotation mirrors, so the node of such a tag turns its Z axis round by its scale. */
static bool is_mirrored(const moter_tag *tag)
{
    return place_determinant(tag->frames) < 0;
}

static void tag_rotation(const moter_tag *tag, uint32_t frame, float *rotation)
{
    mat4 turn = GLM_MAT4_IDENTITY_INIT;
    for (int i = 0; i < 3; i++) {
        const float sign = i == 2 && is_mirrored(tag) ? -1 : 1;
        const moter_vec3 axis = vec3_scale(vec3_unit(tag->frames[frame].axes[i]), sign);
        memcpy(turn[i], &axis, sizeof axis);
    }
    versor quaternion;
    glm_mat4_quat(turn, quaternion);
    glm_quat_normalize(quaternion);
    glm_vec4_clamp(quaternion, -1, 1);
    memcpy(rotation, quaternion, sizeof quaternion);
}

void gltf_place_tag(gltf_builder *out, json_t *node, const moter_tag *tag, uint32_t frame)
{
    float rotation[4];
    tag_rotation(tag, frame, rotation);
    const float *origin = (const float *)&tag->frames[frame].origin;
    gltf_set(out, node, "translation", gltf_json_floats(out, origin, 3));
    gltf_set(out, node, "rotation", gltf_json_floats(out, rotation, 4));
    if (is_mirrored(tag)) {
        gltf_set(out, node, "scale", json_pack("[iii]", 1, 1, -1));
    }
}

static void animate_tag(gltf_builder *out, key_list *keys, const moter_tag *tag, uint32_t node)
{
    moter_vec3 *origins = ARENA_NEW(&out->save->memory, moter_vec3, keys->count);
    versor *rotations = ARENA_NEW(&out->save->memory, versor, keys->count);
    if (!origins || !rotations) {
        out->failed = true;
        return;
    }
    for (uint32_t key = 0; key < keys->count; key++) {
        origins[key] = tag->frames[keys->frames[key]].origin;
        tag_rotation(tag, keys->frames[key], rotations[key]);
        /* Not every program takes the short way round by itself. */
        if (key > 0 && glm_quat_dot(rotations[key - 1], rotations[key]) < 0) {
            glm_vec4_negate(rotations[key]);
        }
    }
    add_channel(out, keys, node, "translation",
                gltf_add_floats(out, VIEW_DATA, (const float *)origins,
                                (gltf_accessor){.count = keys->count, .width = 3}));
    add_channel(out, keys, node, "rotation",
                gltf_add_floats(out, VIEW_DATA, (const float *)rotations,
                                (gltf_accessor){.count = keys->count, .width = 4}));
}

void gltf_write_animation(gltf_builder *out, const moter_clip *clip)
{
    key_list keys = {};
    if (out->failed || !list_keys(out->save, clip, &keys)) {
        out->failed = true;
        return;
    }
    keys.animation = json_pack("{s:o}", "name", gltf_json_text(out, clip->name));
    for (uint32_t i = 0; i < out->save->model->part_count; i++) {
        const moter_part *part = &out->save->model->parts[i];
        const gltf_part_nodes *nodes = &out->parts[i];
        if (!(clip->parts >> i & 1) || part->frame_count == 1) {
            continue;
        }
        if (nodes->target_count > 0) {
            add_channel(out, &keys, nodes->mesh, "weights",
                        write_weights(out, &keys, part->frame_count, nodes->target_count));
        }
        for (uint32_t tag = 0; tag < part->tag_count; tag++) {
            animate_tag(out, &keys, &part->tags[tag], nodes->first_tag + tag);
        }
    }
    if (!json_object_get(keys.animation, "channels")) {
        json_decref(keys.animation);
        return;
    }
    gltf_append(out, out->root, "animations", keys.animation);
    if (clip->loop_count % clip->frame_count) {
        out->failed |= !saver_warn(out->save,
                                   "only the end of clip '%s' repeats: in other programs, loop it "
                                   "from %.3g s",
                                   clip->name, keys.times[clip->frame_count - clip->loop_count]);
    }
}
