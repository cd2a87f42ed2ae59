#include "support/gltf.h"

#include "base/source.h"
#include "base/vector.h"
#include "model/model.h"

#include <stdlib.h>

static json_t *parse(gltf_fixture *file, const char *fields)
{
    char *text = arena_printf(&file->memory, "{%s}", fields);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    json_error_t problem;
    json_t *object = json_loads(text, 0, &problem);
    if (!object) {
        fail_test("%s in %s", problem.text, text);
    }
    return object;
}

void fixture_set(gltf_fixture *file, const char *fields)
{
    json_object_update_new(file->root, parse(file, fields));
}

gltf_fixture *fixture_open(const char *fields)
{
    gltf_fixture *file = calloc(1, sizeof *file);
    require(file);
    file->binary.memory = &file->memory;
    file->root = parse(file, "'asset': {'version': '2.0'}, 'accessors': [], 'bufferViews': [],"
                             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
                             "'nodes': [{'mesh': 0}]");
    fixture_set(file, fields);
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return file;
}

void fixture_add(gltf_fixture *file, const void *bytes, size_t size, const char *view,
                 const char *accessor)
{
    json_t *views = json_object_get(file->root, "bufferViews");
    json_t *new_view = parse(file, view), *new_accessor = parse(file, accessor);
    json_object_update_missing_new(new_accessor,
                                   json_pack("{s:i}", "bufferView", (int)json_array_size(views)));
    json_object_update_missing_new(new_view,
                                   json_pack("{s:i, s:i, s:i}", "buffer", 0, "byteOffset",
                                             (int)file->binary.size, "byteLength", (int)size));
    json_array_append_new(views, new_view);
    json_array_append_new(json_object_get(file->root, "accessors"), new_accessor);
    buffer_bytes(&file->binary, bytes, size);
    buffer_extend(&file->binary, -size % 4);
}

void fixture_add_floats(gltf_fixture *file, const char *type, const float *values, size_t count)
{
    const size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    fixture_add(file, values, count * sizeof *values, "",
                arena_printf(&file->memory, "'componentType': 5126, 'type': '%s', 'count': %zu",
                             type, count / width));
}

moter_file fixture_json(gltf_fixture *file, const char *uri)
{
    json_object_set_new(
        file->root, "buffers",
        json_pack("[{s:i, s:s*}]", "byteLength", (int)file->binary.size, "uri", uri));
    buffer text = {.memory = &file->memory};
    require(json_dump_callback(file->root, buffer_callback, &text, JSON_INDENT(1)) == 0);
    return (moter_file){"models/file.gltf", buffer_contents(&text)};
}

static void add_chunk(buffer *file, const char *type, moter_bytes bytes)
{
    store_u32(buffer_extend(file, 4), (uint32_t)(bytes.size + 3) / 4 * 4);
    buffer_bytes(file, type, 4);
    buffer_bytes(file, bytes.data, bytes.size);
    buffer_bytes(file, "   ", -bytes.size % 4);
}

moter_file fixture_glb(gltf_fixture *file)
{
    buffer glb = {.memory = &file->memory};
    buffer_bytes(&glb, "glTF\2\0\0\0size", 12);
    add_chunk(&glb, "JSON", fixture_json(file, nullptr).bytes);
    add_chunk(&glb, "BIN", buffer_contents(&file->binary));
    store_u32(glb.data + 8, (uint32_t)glb.size);
    return (moter_file){"models/file.glb", buffer_contents(&glb)};
}

void fixture_close(gltf_fixture *file)
{
    json_decref(file->root);
    arena_free(&file->memory);
    free(file);
}

moter_model *fixture_load(gltf_fixture *file, const moter_load_options *options)
{
    const moter_file glb = fixture_glb(file);
    moter_model *model = must_load(&glb, 1, options);
    fixture_close(file);
    return model;
}

moter_error fixture_refuse(gltf_fixture *file, const moter_load_options *options)
{
    const moter_file glb = fixture_glb(file);
    const moter_error error = must_refuse(&glb, 1, options);
    fixture_close(file);
    return error;
}

moter_vec3 vertex_at(const moter_model *model, uint32_t clip, double time, uint32_t vertex)
{
    const moter_pose pose = moter_clip_pose(&model->clips[clip], time);
    return vec3_lerp(part_positions(model->parts, pose.frame_a)[vertex],
                     part_positions(model->parts, pose.frame_b)[vertex], pose.blend);
}
