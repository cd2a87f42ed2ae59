/* The course of writing glTF: a node for each part and tag, an animation for each clip, and then
 * the container. A part that rides on a tag is a child of that tag's node. */
#include "base/path.h"
#include "base/source.h"
#include "formats/formats.h"
#include "formats/gltf/builder.h"

#include <ctype.h>

/* All that WebGL 2 promises three.js, and all that Filament takes. */
constexpr int PORTABLE_TARGETS = 256;

static json_t *node_at(const gltf_builder *out, uint32_t index)
{
    return json_array_get(json_object_get(out->root, "nodes"), index);
}

/* `parent` is nullptr for the root. */
static uint32_t add_node(gltf_builder *out, json_t *parent, json_t *name)
{
    const uint32_t index = gltf_append(out, out->root, "nodes", json_pack("{s:o}", "name", name));
    if (parent) {
        gltf_append(out, parent, "children", json_integer(index));
    }
    return index;
}

static void attach_mesh(gltf_builder *out, uint32_t index, uint32_t frame)
{
    const moter_part *part = &out->save->model->parts[index];
    gltf_part_nodes *nodes = &out->parts[index];
    const bool quantised = out->save->options.quantize && part->frame_count > 1;
    nodes->target_count = part->frame_count > 1 ? part->frame_count + quantised : 0;
    float scale;
    const uint32_t mesh = gltf_write_mesh(out, index, frame, &scale);
    if (quantised) {
        /* The mesh gets a node of its own, so that its scale does not reach the tags. */
        nodes->mesh = add_node(out, node_at(out, nodes->mesh), json_string("mesh"));
        gltf_set(out, node_at(out, nodes->mesh), "scale",
                 gltf_json_floats(out, (const float[]){scale, scale, scale}, 3));
        gltf_append_once(out, "extensionsUsed", json_string("KHR_mesh_quantization"));
        gltf_append_once(out, "extensionsRequired", json_string("KHR_mesh_quantization"));
    }
    gltf_set(out, node_at(out, nodes->mesh), "mesh", json_integer(mesh));
    if (nodes->target_count > PORTABLE_TARGETS) {
        out->failed |= !saver_warn(out->save,
                                   "%u morph targets are more than the %d that some programs and "
                                   "GPUs allow; --clip writes one clip",
                                   nodes->target_count, PORTABLE_TARGETS);
    }
}

/* With no animation playing, the part stands in `frame`. */
static void write_part(gltf_builder *out, uint32_t index, uint32_t frame)
{
    const moter_part *part = &out->save->model->parts[index];
    gltf_part_nodes *nodes = &out->parts[index];
    json_t *carrier =
        index > 0 ? node_at(out, out->parts[part->parent].first_tag + part->parent_tag) : nullptr;
    nodes->mesh = add_node(out, carrier,
                           *part->name ? gltf_json_text(out, part->name)
                                       : gltf_json_stem(out, out->save->path));
    nodes->first_tag = nodes->mesh + 1;
    for (uint32_t i = 0; i < part->tag_count; i++) {
        const moter_tag *tag = &part->tags[i];
        const uint32_t node =
            add_node(out, node_at(out, nodes->mesh), gltf_json_text(out, tag->name));
        gltf_place_tag(out, node_at(out, node), tag, frame);
    }
    if (part->triangle_count > 0) {
        attach_mesh(out, index, frame);
    }
}

static void write_document(gltf_builder *out)
{
    const moter_model *model = out->save->model;
    moter_action action = {};
    out->failed |= !moter_action_play(&action, model, nullptr, 0, 0, out->save->error);
    for (uint32_t i = 0; i < model->part_count && !out->failed; i++) {
        write_part(out, i, moter_action_pose(&action, i, 0).frame_a);
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        gltf_write_animation(out, &model->clips[i]);
    }
    gltf_write_notes(out);
}

static json_t *companion_uri(gltf_builder *out)
{
    const char *name = saver_add_companion(out->save, ".bin", buffer_contents(out->binary));
    buffer uri = {.memory = &out->save->memory};
    for (const char *c = name; c && *c; c++) {
        const bool is_plain = isascii(*c) && (isalnum(*c) || strchr("-._~", *c));
        buffer_printf(&uri, is_plain ? "%c" : "%%%02X", (unsigned char)*c);
    }
    out->failed |= !name || uri.failed;
    return json_stringn((const char *)uri.data, uri.size);
}

static void describe_buffer(gltf_builder *out, bool is_binary)
{
    if (out->binary->size == 0 || out->failed) {
        return;
    }
    json_t *entry = json_pack("{s:I}", "byteLength", (json_int_t)out->binary->size);
    if (!is_binary) {
        gltf_set(out, entry, "uri", companion_uri(out));
    }
    gltf_append(out, out->root, "buffers", entry);
}

/* `out` holds the binary data, which moves up to make room for all that comes before it. */
static bool wrap_in_glb(saver *save, buffer *json)
{
    buffer_bytes(json, "   ", -json->size % 4);
    const size_t binary_size = save->out.size;
    const size_t json_end = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + json->size;
    const size_t lead = json_end + (binary_size ? GLB_CHUNK_HEADER_SIZE : 0);
    if (lead + binary_size > UINT32_MAX) {
        return fail(save->error, MOTER_ERROR_LIMIT,
                    "%s: a GLB file holds at most 4 GiB; try --quantize or --clip", save->path);
    }
    if (json->failed || !buffer_extend(&save->out, lead)) {
        return false;
    }
    uint8_t *file = save->out.data;
    memmove(file + lead, file, binary_size);
    const uint32_t header[] = {GLB_MAGIC, GLB_VERSION, (uint32_t)save->out.size,
                               (uint32_t)json->size, GLB_CHUNK_JSON};
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        store_u32(file + 4 * i, header[i]);
    }
    memcpy(file + sizeof header, json->data, json->size);
    if (binary_size) {
        store_u32(file + json_end, (uint32_t)binary_size);
        store_u32(file + json_end + 4, GLB_CHUNK_BINARY);
    }
    return true;
}

bool write_gltf(saver *save)
{
    const bool is_binary = path_has_extension(save->path, ".glb");
    buffer other = {.memory = &save->memory};
    buffer *json = is_binary ? &other : &save->out;
    gltf_builder out = {
        .save = save,
        .binary = is_binary ? &save->out : &other,
        .images = ARENA_NEW(&save->memory, uint32_t, 2 * (size_t)save->model->texture_count)};
    if (!out.images ||
        !saver_drop_features(save, FEATURE_OTHER_SKINS | FEATURE_MOVING_TEXTURES | FEATURE_GLOW)) {
        return false;
    }
    out.root = json_pack("{s:{s:s, s:s}, s:i, s:[{s:[i]}]}", "asset", "version", "2.0", "generator",
                         "moter", "scene", 0, "scenes", "nodes", 0);
    write_document(&out);
    describe_buffer(&out, is_binary);
    /* Nine digits give back every float, as the bounds of accessors have to. */
    const size_t style = JSON_REAL_PRECISION(9) | (is_binary ? JSON_COMPACT : JSON_INDENT(1));
    if (!out.failed && json_dump_callback(out.root, buffer_callback, json, style) != 0) {
        out.failed = !fail(save->error, MOTER_ERROR_LIMIT, "out of memory");
    }
    json_decref(out.root);
    return !out.failed && (!is_binary || wrap_in_glb(save, json));
}
