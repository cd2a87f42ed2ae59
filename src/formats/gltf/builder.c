#include "formats/gltf/builder.h"

#include "base/path.h"
#include "base/source.h"
#include "base/utf8.h"

/* Jansson fails only when memory runs out. */
static void expect(gltf_builder *out, bool succeeded)
{
    if (!succeeded && !out->failed) {
        out->failed = !fail(out->save->error, MOTER_ERROR_LIMIT, "out of memory");
    }
}

void gltf_set(gltf_builder *out, json_t *object, const char *key, json_t *value)
{
    if (json_is_array(value) && json_array_size(value) == 0) {
        json_decref(value);
    } else {
        expect(out, json_object_set_new_nocheck(object, key, value) == 0);
    }
}

uint32_t gltf_append(gltf_builder *out, json_t *object, const char *list, json_t *value)
{
    if (!json_object_get(object, list)) {
        json_object_set_new_nocheck(object, list, json_array());
    }
    json_t *items = json_object_get(object, list);
    const uint32_t index = (uint32_t)json_array_size(items);
    expect(out, json_array_append_new(items, value) == 0);
    return index;
}

uint32_t gltf_append_once(gltf_builder *out, const char *list, json_t *value)
{
    const json_t *items = json_object_get(out->root, list);
    for (uint32_t i = 0; i < json_array_size(items); i++) {
        if (json_equal(json_array_get(items, i), value)) {
            json_decref(value);
            return i;
        }
    }
    return gltf_append(out, out->root, list, value);
}

json_t *gltf_json_text(gltf_builder *out, const char *text)
{
    const char *valid = text ? utf8_repair(&out->save->memory, text) : nullptr;
    out->failed |= !valid;
    return json_string(valid);
}

json_t *gltf_json_stem(gltf_builder *out, const char *path)
{
    return gltf_json_text(out, path_with_ending(&out->save->memory, path_name(path), ""));
}

json_t *gltf_json_floats(gltf_builder *out, const float *values, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        const bool is_whole = value > -1e9 && value < 1e9 && value == (double)(json_int_t)value;
        json_t *number = is_whole ? json_integer((json_int_t)value) : json_real(value);
        expect(out, json_array_append_new(list, number) == 0);
    }
    return list;
}

gltf_view gltf_add_view(gltf_builder *out, gltf_view_use use, uint64_t count, size_t stride)
{
    const uint64_t size = count * stride;
    json_t *view = json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset",
                             (json_int_t)out->binary->size, "byteLength", (json_int_t)size);
    if (use == VIEW_VERTICES) {
        gltf_set(out, view, "byteStride", json_integer((json_int_t)stride));
    }
    if (use != VIEW_DATA) {
        gltf_set(out, view, "target", json_integer(use));
    }
    const uint32_t index = gltf_append(out, out->root, "bufferViews", view);
    uint8_t *bytes = out->failed ? nullptr : buffer_extend(out->binary, (size + 3) / 4 * 4);
    out->failed |= !bytes;
    return (gltf_view){index, bytes};
}

uint32_t gltf_add_accessor(gltf_builder *out, gltf_accessor accessor)
{
    json_t *entry = json_object();
    if (accessor.view) {
        gltf_set(out, entry, "bufferView", json_integer(accessor.view->index));
    }
    if (accessor.offset) {
        gltf_set(out, entry, "byteOffset", json_integer((json_int_t)accessor.offset));
    }
    gltf_set(out, entry, "componentType", json_integer(accessor.component));
    gltf_set(out, entry, "count", json_integer((json_int_t)accessor.count));
    gltf_set(out, entry, "type", json_string_nocheck(gltf_type_name(accessor.width)));
    if (accessor.normalised) {
        gltf_set(out, entry, "normalized", json_true());
    }
    if (accessor.min) {
        gltf_set(out, entry, "min", gltf_json_floats(out, accessor.min, accessor.width));
        gltf_set(out, entry, "max", gltf_json_floats(out, accessor.max, accessor.width));
    }
    if (accessor.sparse) {
        gltf_set(out, entry, "sparse", accessor.sparse);
    }
    return gltf_append(out, out->root, "accessors", entry);
}

uint32_t gltf_add_floats(gltf_builder *out, gltf_view_use use, const float *values,
                         gltf_accessor accessor)
{
    const gltf_view view = gltf_add_view(out, use, accessor.count, accessor.width * sizeof(float));
    for (size_t i = 0; view.bytes && i < accessor.count * accessor.width; i++) {
        store_f32(view.bytes + i * sizeof(float), values[i]);
    }
    accessor.view = &view;
    accessor.component = GLTF_F32;
    return gltf_add_accessor(out, accessor);
}
