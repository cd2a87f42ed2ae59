/* A part as a glTF mesh. Keyframe 0 is the base, and every keyframe is a morph target of
 * differences from it, so that fading one weight into the next is the keyframes' own blend.
 *
 * Quantised differences have to lie within -1 and 1. Positions are scaled down to fit. Normals
 * cannot be, so one more target, the steady one, always takes the base's normals away, and each
 * keyframe adds its own. */
#include "base/source.h"
#include "base/system.h"
#include "base/vector.h"
#include "formats/gltf/builder.h"
#include "model/model.h"

constexpr float SHORT_ONE = 32767;
constexpr float BYTE_ONE = 127;

typedef struct target_result {
    moter_box bounds;
    float squared_error;
} target_result;

/* One surface, over just the vertices that it uses. */
typedef struct primitive {
    const moter_part *part;
    uint32_t target_count;
    bool quantised;
    float scale; /* a power of two, so that dividing by it loses nothing */

    uint32_t *picks;  /* the part's vertex for each of the primitive's */
    uint32_t *places; /* the reverse, plus 1; or 0 */
    uint32_t count;
    moter_vec3 *positions, *normals; /* the base */

    gltf_view view; /* the one that the targets are going into */
    size_t stride;
    target_result *results;
} primitive;

static void pick_vertices(primitive *mesh, const moter_surface *surface)
{
    for (uint32_t i = 0; i < mesh->count; i++) {
        mesh->places[mesh->picks[i]] = 0;
    }
    const uint32_t *corners = mesh->part->indices + (size_t)surface->first_triangle * 3;
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t i = 0; i < (size_t)surface->triangle_count * 3; i++) {
        mesh->places[corners[i]] = 1;
        lowest = MIN(lowest, corners[i]);
        highest = MAX(highest, corners[i]);
    }
    mesh->count = 0;
    for (uint32_t vertex = lowest; vertex <= highest; vertex++) {
        if (mesh->places[vertex]) {
            mesh->positions[mesh->count] =
                vec3_scale(mesh->part->positions[vertex], 1 / mesh->scale);
            mesh->normals[mesh->count] = vec3_unit(normal_unpack(mesh->part->normals[vertex]));
            mesh->picks[mesh->count] = vertex;
            mesh->places[vertex] = ++mesh->count;
        }
    }
}

static uint32_t write_indices(gltf_builder *out, const primitive *mesh,
                              const moter_surface *surface)
{
    const uint32_t *corners = mesh->part->indices + (size_t)surface->first_triangle * 3;
    const size_t count = (size_t)surface->triangle_count * 3;
    const gltf_component component = mesh->count <= UINT16_MAX ? GLTF_U16 : GLTF_U32;
    const gltf_view view = gltf_add_view(out, VIEW_INDICES, count, gltf_component_size(component));
    for (size_t i = 0; view.bytes && i < count; i++) {
        const uint32_t index = mesh->places[corners[i]] - 1;
        if (component == GLTF_U16) {
            store_u16(view.bytes + 2 * i, (uint16_t)index);
        } else {
            store_u32(view.bytes + 4 * i, index);
        }
    }
    return gltf_add_accessor(
        out, (gltf_accessor){.view = &view, .count = count, .width = 1, .component = component});
}

static uint32_t write_uvs(gltf_builder *out, const primitive *mesh)
{
    const gltf_view view = gltf_add_view(out, VIEW_VERTICES, mesh->count, sizeof(moter_vec2));
    for (size_t i = 0; view.bytes && i < mesh->count; i++) {
        store_f32(view.bytes + 8 * i, mesh->part->uvs[mesh->picks[i]].x);
        store_f32(view.bytes + 8 * i + 4, mesh->part->uvs[mesh->picks[i]].y);
    }
    return gltf_add_accessor(
        out,
        (gltf_accessor){.view = &view, .count = mesh->count, .width = 2, .component = GLTF_F32});
}

/* Eight linear bits would band in the darks. */
static uint32_t write_colors(gltf_builder *out, const primitive *mesh)
{
    const gltf_view view = gltf_add_view(out, VIEW_VERTICES, mesh->count, 4 * sizeof(uint16_t));
    for (size_t i = 0; view.bytes && i < mesh->count; i++) {
        float linear[4];
        gltf_color_to_linear(mesh->part->colors[mesh->picks[i]], linear);
        for (size_t k = 0; k < 4; k++) {
            store_u16(view.bytes + 8 * i + 2 * k, (uint16_t)lrintf(linear[k] * UINT16_MAX));
        }
    }
    return gltf_add_accessor(out, (gltf_accessor){.view = &view,
                                                  .count = mesh->count,
                                                  .width = 4,
                                                  .component = GLTF_U16,
                                                  .normalised = true});
}

static json_t *write_attributes(gltf_builder *out, const primitive *mesh)
{
    const moter_box box = points_box(mesh->positions, mesh->count);
    const gltf_accessor vectors = {.count = mesh->count, .width = 3};
    gltf_accessor bounded = vectors;
    bounded.min = (const float *)&box.min;
    bounded.max = (const float *)&box.max;
    json_t *attributes = json_object();
    const float *positions = (const float *)mesh->positions,
                *normals = (const float *)mesh->normals;
    gltf_set(out, attributes, "POSITION",
             json_integer(gltf_add_floats(out, VIEW_VERTICES, positions, bounded)));
    gltf_set(out, attributes, "NORMAL",
             json_integer(gltf_add_floats(out, VIEW_VERTICES, normals, vectors)));
    gltf_set(out, attributes, "TEXCOORD_0", json_integer(write_uvs(out, mesh)));
    if (mesh->part->colors) {
        gltf_set(out, attributes, "COLOR_0", json_integer(write_colors(out, mesh)));
    }
    return attributes;
}

/* To the nearest whole number, for sizes up to 32767. */
static moter_vec3 vec3_round(moter_vec3 v)
{
    return (moter_vec3){(float)((int32_t)(v.x + 32768.5f) - 32768),
                        (float)((int32_t)(v.y + 32768.5f) - 32768),
                        (float)((int32_t)(v.z + 32768.5f) - 32768)};
}

static void fill_positions(void *context, size_t begin, size_t end)
{
    const primitive mesh = *(const primitive *)context;
    for (size_t target = begin; target < end; target++) {
        const bool is_steady = target == mesh.part->frame_count;
        const moter_vec3 *positions = part_positions(mesh.part, is_steady ? 0 : (uint32_t)target);
        uint8_t *at = mesh.view.bytes + target * mesh.count * mesh.stride;
        target_result result = {BOX_EMPTY, 0};
        for (uint32_t i = 0; i < mesh.count; i++, at += mesh.stride) {
            const moter_vec3 wanted = vec3_scale(positions[mesh.picks[i]], 1 / mesh.scale);
            moter_vec3 stored = vec3_sub(wanted, mesh.positions[i]), difference = stored;
            if (mesh.quantised) {
                stored = vec3_round(vec3_scale(difference, SHORT_ONE));
                difference = vec3_scale(stored, 1 / SHORT_ONE);
                store_u16(at, (uint16_t)(int16_t)stored.x);
                store_u16(at + 2, (uint16_t)(int16_t)stored.y);
                store_u16(at + 4, (uint16_t)(int16_t)stored.z);
            } else {
                store_vec3(at, stored);
            }
            const moter_vec3 miss = vec3_sub(vec3_add(mesh.positions[i], difference), wanted);
            result.squared_error = MAX(result.squared_error, vec3_dot(miss, miss));
            result.bounds = box_include(result.bounds, stored);
        }
        mesh.results[target] = result;
    }
}

static void fill_normals(void *context, size_t begin, size_t end)
{
    const primitive mesh = *(const primitive *)context;
    for (size_t target = begin; target < end; target++) {
        const bool is_steady = target == mesh.part->frame_count;
        const moter_normal *normals = part_normals(mesh.part, is_steady ? 0 : (uint32_t)target);
        uint8_t *at = mesh.view.bytes + target * mesh.count * mesh.stride;
        for (uint32_t i = 0; i < mesh.count; i++, at += mesh.stride) {
            const moter_vec3 normal = normal_unpack(normals[mesh.picks[i]]);
            if (mesh.quantised) {
                const moter_vec3 steps =
                    vec3_round(vec3_scale(normal, is_steady ? -BYTE_ONE : BYTE_ONE));
                at[0] = (uint8_t)(int8_t)steps.x;
                at[1] = (uint8_t)(int8_t)steps.y;
                at[2] = (uint8_t)(int8_t)steps.z;
            } else {
                store_vec3(at, vec3_sub(normal, mesh.normals[i]));
            }
        }
    }
}

/* Fills one view with an attribute of every target, and describes the first target's. */
static gltf_accessor fill_targets(gltf_builder *out, primitive *mesh, gltf_component if_quantised,
                                  parallel_work *fill)
{
    const gltf_component component = mesh->quantised ? if_quantised : GLTF_F32;
    mesh->stride = (3 * (size_t)gltf_component_size(component) + 3) / 4 * 4;
    mesh->view =
        gltf_add_view(out, VIEW_VERTICES, (uint64_t)mesh->target_count * mesh->count, mesh->stride);
    if (mesh->view.bytes) {
        parallel_for(mesh->target_count, 1 + 32768 / MAX(mesh->count, 1), fill, mesh);
    }
    return (gltf_accessor){.view = &mesh->view,
                           .count = mesh->count,
                           .width = 3,
                           .component = component,
                           .normalised = mesh->quantised};
}

static void write_targets(gltf_builder *out, primitive *mesh, json_t *entry)
{
    gltf_accessor accessor = fill_targets(out, mesh, GLTF_I16, fill_positions);
    for (uint32_t i = 0; i < mesh->target_count && !out->failed; i++) {
        const target_result *result = &mesh->results[i];
        const moter_vec3 miss = {sqrtf(result->squared_error) * mesh->scale, 0, 0};
        saver_note_position(out->save, (moter_vec3){0, 0, 0}, miss);
        accessor.offset = (uint64_t)i * mesh->count * mesh->stride;
        accessor.min = (const float *)&result->bounds.min;
        accessor.max = (const float *)&result->bounds.max;
        json_t *target = json_object();
        gltf_set(out, target, "POSITION", json_integer(gltf_add_accessor(out, accessor)));
        gltf_append(out, entry, "targets", target);
    }
    accessor = fill_targets(out, mesh, GLTF_I8, fill_normals);
    for (uint32_t i = 0; i < mesh->target_count && !out->failed; i++) {
        accessor.offset = (uint64_t)i * mesh->count * mesh->stride;
        gltf_set(out, json_array_get(json_object_get(entry, "targets"), i), "NORMAL",
                 json_integer(gltf_add_accessor(out, accessor)));
    }
}

static json_t *write_primitive(gltf_builder *out, primitive *mesh, const moter_surface *surface)
{
    pick_vertices(mesh, surface);
    const moter_material *material = moter_surface_material(surface, out->save->model->skin);
    json_t *entry = json_object();
    gltf_set(out, entry, "attributes", write_attributes(out, mesh));
    gltf_set(out, entry, "indices", json_integer(write_indices(out, mesh, surface)));
    gltf_set(out, entry, "material", json_integer(gltf_write_material(out, material)));
    if (mesh->target_count > 0) {
        write_targets(out, mesh, entry);
    }
    gltf_set(out, entry, "extras", json_pack("{s:o}", "name", gltf_json_text(out, surface->name)));
    return entry;
}

/* The least power of two above every difference from keyframe 0. */
static float choose_scale(const moter_part *part)
{
    float largest = 0;
    for (uint32_t frame = 1; frame < part->frame_count; frame++) {
        const moter_vec3 *positions = part_positions(part, frame);
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            const moter_vec3 moved = vec3_sub(positions[i], part->positions[i]);
            largest = MAX(largest, MAX(fabsf(moved.x), MAX(fabsf(moved.y), fabsf(moved.z))));
        }
    }
    int exponent;
    frexpf(largest, &exponent);
    return ldexpf(1, MAX(exponent, -16));
}

/* Blender and three.js want the names to differ. */
static json_t *name_targets(gltf_builder *out, const primitive *mesh)
{
    json_t *extras = json_object(), *taken = json_object();
    arena *memory = &out->save->memory;
    for (uint32_t i = 0; i < mesh->target_count && !out->failed; i++) {
        const moter_part *part = mesh->part;
        const char *name = i == part->frame_count ? "steady"
                           : part->frame_names    ? part->frame_names[i]
                                                  : "";
        while (name && (!*name || json_object_get(taken, name))) {
            name = arena_printf(memory, "%s_%u", *name ? name : "frame", i);
        }
        gltf_append(out, extras, "targetNames", gltf_json_text(out, name));
        gltf_set(out, taken, name, json_true());
    }
    json_decref(taken);
    return extras;
}

uint32_t gltf_write_mesh(gltf_builder *out, uint32_t index, uint32_t frame, float *scale)
{
    const moter_part *part = &out->save->model->parts[index];
    arena *memory = &out->save->memory;
    const uint32_t target_count = out->parts[index].target_count;
    const bool quantised = target_count > part->frame_count;
    *scale = quantised ? choose_scale(part) : 1;
    primitive mesh = {.part = part,
                      .target_count = target_count,
                      .quantised = quantised,
                      .scale = *scale,
                      .picks = ARENA_NEW(memory, uint32_t, part->vertex_count),
                      .places = ARENA_NEW(memory, uint32_t, part->vertex_count),
                      .positions = ARENA_NEW(memory, moter_vec3, part->vertex_count),
                      .normals = ARENA_NEW(memory, moter_vec3, part->vertex_count),
                      .results = ARENA_NEW(memory, target_result, target_count)};
    if (!mesh.picks || !mesh.places || !mesh.positions || !mesh.normals || !mesh.results) {
        out->failed = true;
        return 0;
    }
    json_t *entry = json_object();
    for (uint32_t i = 0; i < part->surface_count && !out->failed; i++) {
        if (part->surfaces[i].triangle_count > 0) {
            gltf_append(out, entry, "primitives", write_primitive(out, &mesh, &part->surfaces[i]));
        }
    }
    for (uint32_t i = 0; i < target_count; i++) {
        gltf_append(out, entry, "weights", json_integer(i == frame || i == part->frame_count));
    }
    if (target_count > 0) {
        gltf_set(out, entry, "extras", name_targets(out, &mesh));
    }
    return gltf_append(out, out->root, "meshes", entry);
}
