/* From buffers, through views and accessors, to plain arrays. */
#include "formats/files/neighbours.h"
#include "formats/gltf/document.h"

#include <inttypes.h>

/* Elements as they lie in a buffer, known to be within it. */
typedef struct elements {
    const uint8_t *data; /* nullptr if they are all zero */
    uint32_t count, width, component, stride;
    bool normalised;
} elements;

/* Puts element `from` at place `to` of an array. */
typedef void element_copier(const elements *list, uint32_t from, void *array, uint32_t to);

static bool open_buffer(gltf_document *doc, gltf_item entry, moter_bytes *bytes)
{
    const gltf_item field = gltf_field(entry, "uri");
    const char *uri = gltf_string(doc, field, nullptr);
    if (!uri) {
        *bytes = doc->binary_chunk;
        return (entry.index == 0 && bytes->data) ||
               gltf_fail(doc, entry, "there is neither a \"uri\" nor a binary chunk");
    }
    if (gltf_is_data_uri(uri)) {
        return gltf_decode_data_uri(doc, field, bytes);
    }
    const char *stored = gltf_uri_path(doc, uri);
    const char *path = stored ? neighbour_find(doc->load, doc->file->path, stored) : nullptr;
    if (stored && !path) {
        return fail(doc->load->error, MOTER_ERROR_FILE,
                    "its data is in '%.200s', which was not found", stored);
    }
    source file;
    if (!path || !loader_read(doc->load, path, &file)) {
        return false;
    }
    *bytes = file.bytes;
    return true;
}

bool gltf_view_bytes(gltf_document *doc, gltf_item view, moter_bytes *bytes)
{
    const gltf_item entry = gltf_require(doc, gltf_field(view, "buffer"), "buffers");
    const uint64_t offset = gltf_integer(doc, gltf_field(view, "byteOffset"), 0);
    const uint64_t size = gltf_integer(doc, gltf_field(view, "byteLength"), 0);
    if (doc->failed) {
        return false;
    }
    moter_bytes *whole = &doc->buffers[entry.index];
    if (!whole->data && !open_buffer(doc, entry, whole)) {
        doc->failed = true;
        return false;
    }
    if (offset + size > whole->size) {
        return gltf_fail(doc, view, "it ends at byte %" PRIu64 ", but buffers[%u] has only %zu",
                         offset + size, entry.index, whole->size);
    }
    /* NOLINTNEXTLINE(*.NullPointerArithm): the analyzer lets a failure return true */
    *bytes = (moter_bytes){whole->data + offset, size};
    return true;
}

/* Finds the elements at the view and offset that `owner` gives. */
static bool locate(gltf_document *doc, gltf_item owner, elements *list)
{
    const uint32_t size = gltf_component_size(list->component) * list->width;
    const gltf_item view = gltf_require(doc, gltf_field(owner, "bufferView"), "bufferViews");
    const uint64_t offset = gltf_integer(doc, gltf_field(owner, "byteOffset"), 0);
    const uint32_t stride = gltf_integer(doc, gltf_field(view, "byteStride"), 0);
    list->stride = stride ? stride : size;
    if (list->stride < size) {
        return gltf_fail(doc, owner, "its elements of %u bytes overlap at a stride of %u", size,
                         stride);
    }
    moter_bytes bytes = {};
    if (!gltf_view_bytes(doc, view, &bytes)) {
        return false;
    }
    if (list->count > 0 &&
        offset + (uint64_t)(list->count - 1) * list->stride + size > bytes.size) {
        return gltf_fail(doc, owner,
                         "%u elements from byte %" PRIu64 " do not fit the %zu of bufferViews[%u]",
                         list->count, offset, bytes.size, view.index);
    }
    /* NOLINTNEXTLINE(*.NullPointerArithm): the analyzer lets a failure return true */
    list->data = list->count > 0 ? bytes.data + offset : nullptr;
    return true;
}

static uint32_t load_unsigned(const uint8_t *at, uint32_t component)
{
    return component == GLTF_U8 ? *at : component == GLTF_U16 ? load_u16(at) : load_u32(at);
}

static float load_component(const elements *list, const uint8_t *at)
{
    switch (list->component) {
    case GLTF_I8:
        return list->normalised ? MAX((float)(int8_t)*at / 127, -1.0f) : (float)(int8_t)*at;
    case GLTF_I16:
        return list->normalised ? MAX((float)load_i16(at) / 32767, -1.0f) : (float)load_i16(at);
    case GLTF_U8:
        return (float)*at / (list->normalised ? 255.0f : 1.0f);
    case GLTF_U16:
        return (float)load_u16(at) / (list->normalised ? 65535.0f : 1.0f);
    case GLTF_U32:
        return (float)load_u32(at);
    default:
        return load_f32(at);
    }
}

static void copy_floats(const elements *list, uint32_t from, void *array, uint32_t to)
{
    const uint8_t *at = list->data + (size_t)from * list->stride;
    float *out = (float *)array + (size_t)to * list->width;
    const size_t size = gltf_component_size(list->component);
    for (uint32_t i = 0; i < list->width; i++) {
        out[i] = load_component(list, at + i * size);
    }
}

static void copy_index(const elements *list, uint32_t from, void *array, uint32_t to)
{
    ((uint32_t *)array)[to] =
        load_unsigned(list->data + (size_t)from * list->stride, list->component);
}

static bool is_unsigned(uint32_t component)
{
    return component == GLTF_U8 || component == GLTF_U16 || component == GLTF_U32;
}

static bool apply_sparse(gltf_document *doc, gltf_item sparse, const elements *base,
                         element_copier *copy, void *array)
{
    const gltf_item indices = gltf_field(sparse, "indices");
    elements places = {.count = gltf_integer(doc, gltf_field(sparse, "count"), 0),
                       .width = 1,
                       .component = gltf_integer(doc, gltf_field(indices, "componentType"), 0)};
    elements values = *base;
    values.count = places.count;
    if (!is_unsigned(places.component)) {
        return gltf_fail(doc, sparse, "sparse indices must be unsigned integers");
    }
    if (!locate(doc, indices, &places) || !locate(doc, gltf_field(sparse, "values"), &values)) {
        return false;
    }
    for (uint32_t i = 0; places.data && values.data && i < places.count; i++) {
        uint32_t place;
        copy_index(&places, i, &place, 0);
        if (place >= base->count) {
            return gltf_fail(doc, sparse, "a sparse index is %u, but there are only %u elements",
                             place, base->count);
        }
        copy(&values, i, array, place);
    }
    return true;
}

static void *decode(gltf_document *doc, gltf_item accessor, const elements *list,
                    element_copier *copy)
{
    void *array = ARENA_NEW(doc->scratch, float, (uint64_t)list->count * list->width);
    for (uint32_t i = 0; array && list->data && i < list->count; i++) {
        copy(list, i, array, i);
    }
    const gltf_item sparse = gltf_field(accessor, "sparse");
    doc->failed |= !array || (sparse.json && !apply_sparse(doc, sparse, list, copy, array));
    return doc->failed ? nullptr : array;
}

/* Checks the accessor against what its user expects. */
static bool describe(gltf_document *doc, gltf_item accessor, const char *use, uint32_t width,
                     uint64_t count, elements *list)
{
    const char *type = gltf_string(doc, gltf_field(accessor, "type"), "");
    *list = (elements){.count = gltf_integer(doc, gltf_field(accessor, "count"), 0),
                       .width = width ? width : 3 + (strcmp(type, "VEC4") == 0),
                       .component = gltf_integer(doc, gltf_field(accessor, "componentType"), 0),
                       .normalised = json_is_true(gltf_field(accessor, "normalized").json)};
    if (strcmp(type, gltf_type_name(list->width)) != 0) {
        return gltf_fail(doc, accessor, "its type is \"%.20s\", but \"%s\" needs %s", type, use,
                         gltf_type_name(list->width));
    }
    if (!gltf_component_size(list->component)) {
        return gltf_fail(doc, accessor, "there is no component type %u", list->component);
    }
    if (count && list->count != count) {
        return gltf_fail(doc, accessor, "it has %u elements, but \"%s\" needs %" PRIu64,
                         list->count, use, count);
    }
    if (gltf_field(accessor, "bufferView").json) {
        return locate(doc, accessor, list);
    }
    /* Zeros take no room in the file, so something else has to vouch for how many there are. */
    return (count || list->count <= doc->file->bytes.size ||
            gltf_fail(doc, accessor, "it has %u elements, but no data", list->count)) &&
           !doc->failed;
}

static bool is_float_array(const elements *list)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && list->data && list->component == GLTF_F32 &&
           list->stride == list->width * sizeof(float) &&
           (uintptr_t)list->data % alignof(float) == 0;
}

gltf_floats gltf_read_floats(gltf_document *doc, gltf_item reference, uint32_t width,
                             uint64_t count)
{
    const gltf_item accessor = gltf_require(doc, reference, "accessors");
    elements list;
    if (doc->failed || !describe(doc, accessor, reference.key, width, count, &list)) {
        return (gltf_floats){};
    }
    gltf_floats *known = &doc->accessors[accessor.index];
    if (!known->values) {
        const bool in_place = is_float_array(&list) && !gltf_field(accessor, "sparse").json;
        const void *values = in_place ? list.data : decode(doc, accessor, &list, copy_floats);
        *known = (gltf_floats){values, values ? list.count : 0, list.width};
    }
    return *known;
}

uint32_t *gltf_read_indices(gltf_document *doc, gltf_item reference, uint32_t *count)
{
    const gltf_item accessor = gltf_require(doc, reference, "accessors");
    elements list;
    if (doc->failed || !describe(doc, accessor, reference.key, 1, 0, &list) ||
        !(is_unsigned(list.component) ||
          gltf_fail(doc, accessor, "indices must be unsigned integers"))) {
        return nullptr;
    }
    *count = list.count;
    return decode(doc, accessor, &list, copy_index);
}
