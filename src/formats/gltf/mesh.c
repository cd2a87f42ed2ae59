/* A mesh's primitives, as triangles over just the vertices that they use. */
#include "formats/gltf/scene.h"

#include <math.h>
#include <stdio.h>

constexpr int MODE_TRIANGLES = 4;
constexpr int MODE_STRIP = 5;
constexpr int MODE_FAN = 6;
constexpr int SET_SIZE = 4;
constexpr int MOST_SETS = 64;

/* nullptr if the attribute is absent. */
static const moter_vec3 *read_vectors(gltf_document *doc, gltf_item reference, uint32_t count)
{
    const void *values =
        reference.json ? gltf_read_floats(doc, reference, 3, count).values : nullptr;
    return values;
}

/* Which of the primitive's indices a corner takes. */
static uint32_t corner_place(uint32_t mode, uint32_t triangle, uint32_t corner)
{
    if (mode == MODE_STRIP) {
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    }
    if (mode == MODE_FAN) {
        return corner == 2 ? 0 : triangle + 1 + corner;
    }
    return triangle * 3 + corner;
}

static bool read_triangles(gltf_document *doc, gltf_primitive *primitive, uint32_t mode)
{
    const gltf_item reference = gltf_field(primitive->item, "indices");
    uint32_t count = primitive->element_count;
    uint32_t *listed = reference.json ? gltf_read_indices(doc, reference, &count) : nullptr;
    primitive->triangle_count = mode == MODE_TRIANGLES ? count / 3 : MAX(count, 2) - 2;
    if (doc->failed || !triangles_fit(primitive->triangle_count, doc->load->error)) {
        return false;
    }
    uint32_t *corners = ARENA_NEW(doc->scratch, uint32_t, (size_t)primitive->triangle_count * 3);
    for (uint32_t i = 0; corners && i < primitive->triangle_count * 3; i++) {
        const uint32_t place = corner_place(mode, i / 3, i % 3);
        corners[i] = listed ? listed[place] : place;
        if (corners[i] >= primitive->element_count) {
            return gltf_fail(doc, reference, "a triangle uses vertex %u, but there are only %u",
                             corners[i], primitive->element_count);
        }
    }
    arena_release(doc->scratch, listed);
    primitive->indices = corners;
    return corners;
}

/* glTF shades a primitive without normals flat, so each corner needs a vertex of its own. */
static bool pick_every_corner(gltf_document *doc, gltf_primitive *primitive)
{
    primitive->vertex_count = primitive->triangle_count * 3;
    primitive->picks = primitive->indices;
    primitive->indices = ARENA_NEW(doc->scratch, uint32_t, primitive->vertex_count);
    for (uint32_t i = 0; primitive->indices && i < primitive->vertex_count; i++) {
        primitive->indices[i] = i;
    }
    return primitive->indices;
}

/* Many primitives may share one accessor, and each use a little of it. */
static bool pick_used_elements(gltf_document *doc, gltf_primitive *primitive)
{
    const uint32_t corner_count = primitive->triangle_count * 3;
    uint32_t *vertex_of = ARENA_NEW(doc->scratch, uint32_t, primitive->element_count);
    primitive->picks =
        ARENA_NEW(doc->scratch, uint32_t, MIN(primitive->element_count, corner_count));
    if (!vertex_of || !primitive->picks) {
        return false;
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        vertex_of[primitive->indices[i]] = 1;
    }
    for (uint32_t element = 0; element < primitive->element_count; element++) {
        if (vertex_of[element]) {
            vertex_of[element] = primitive->vertex_count;
            primitive->picks[primitive->vertex_count++] = element;
        }
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        primitive->indices[i] = vertex_of[primitive->indices[i]];
    }
    arena_release(doc->scratch, vertex_of);
    return true;
}

static bool read_targets(gltf_document *doc, gltf_primitive *primitive)
{
    const gltf_item list = gltf_field(primitive->item, "targets");
    primitive->target_count = gltf_length(doc, list);
    primitive->targets = ARENA_NEW(doc->scratch, gltf_target, primitive->target_count);
    for (uint32_t i = 0; primitive->targets && i < primitive->target_count; i++) {
        const gltf_item item = gltf_element(list, i);
        gltf_target *target = &primitive->targets[i];
        target->positions =
            read_vectors(doc, gltf_field(item, "POSITION"), primitive->element_count);
        if (primitive->normals) {
            target->normals =
                read_vectors(doc, gltf_field(item, "NORMAL"), primitive->element_count);
        }
    }
    return primitive->targets && !doc->failed;
}

typedef struct influence_set {
    const float *joints, *weights;
} influence_set;

static uint32_t read_sets(gltf_document *doc, const gltf_primitive *primitive, influence_set *sets)
{
    const gltf_item attributes = gltf_field(primitive->item, "attributes");
    uint32_t count = 0;
    for (; count < MOST_SETS; count++) {
        char joints[24], weights[24];
        snprintf(joints, sizeof joints, "JOINTS_%u", count);
        snprintf(weights, sizeof weights, "WEIGHTS_%u", count);
        if (!gltf_field(attributes, joints).json || !gltf_field(attributes, weights).json) {
            break;
        }
        const uint32_t size = primitive->element_count;
        sets[count] = (influence_set){
            gltf_read_floats(doc, gltf_field(attributes, joints), SET_SIZE, size).values,
            gltf_read_floats(doc, gltf_field(attributes, weights), SET_SIZE, size).values};
    }
    return doc->failed ? 0 : count;
}

/* A vertex that no joint pulls on follows the first. */
static void gather_influences(gltf_primitive *primitive, const influence_set *sets, uint32_t vertex)
{
    gltf_influence *own = primitive->influences + (size_t)vertex * primitive->influence_count;
    uint32_t count = 0;
    float total = 0;
    for (uint32_t i = 0; i < primitive->influence_count; i++) {
        const influence_set *set = &sets[i / SET_SIZE];
        const size_t at = (size_t)primitive->picks[vertex] * SET_SIZE + i % SET_SIZE;
        if (set->weights[at] > 0) {
            const uint32_t joint = (uint32_t)fminf(fabsf(set->joints[at]), 1e9f);
            own[count++] = (gltf_influence){joint, set->weights[at]};
            total += set->weights[at];
            primitive->highest_joint = MAX(primitive->highest_joint, joint);
        }
    }
    own->weight = count ? own->weight / total : 1;
    for (uint32_t i = 1; i < count; i++) {
        own[i].weight /= total;
    }
}

static bool read_influences(gltf_document *doc, gltf_primitive *primitive)
{
    influence_set sets[MOST_SETS] = {};
    primitive->influence_count = read_sets(doc, primitive, sets) * SET_SIZE;
    if (primitive->influence_count == 0) {
        return !doc->failed;
    }
    primitive->influences = ARENA_NEW(doc->scratch, gltf_influence,
                                      (size_t)primitive->vertex_count * primitive->influence_count);
    for (uint32_t i = 0; primitive->influences && i < primitive->vertex_count; i++) {
        gather_influences(primitive, sets, i);
    }
    return primitive->influences;
}

/* Leaves the primitive without triangles if it has none to show. */
static bool read_primitive(gltf_document *doc, gltf_item item, gltf_primitive *primitive)
{
    *primitive = (gltf_primitive){.item = item};
    const gltf_item attributes = gltf_field(item, "attributes");
    const gltf_item position = gltf_field(attributes, "POSITION");
    const uint32_t mode = gltf_integer(doc, gltf_field(item, "mode"), MODE_TRIANGLES);
    if (mode > MODE_FAN) {
        return gltf_fail(doc, item, "there is no primitive mode %u", mode);
    }
    if (mode < MODE_TRIANGLES || !position.json) {
        return loader_warn(doc->load, position.json ? "points and lines are left out"
                                                    : "a primitive without positions is left out");
    }
    const gltf_floats positions = gltf_read_floats(doc, position, 3, 0);
    primitive->positions = (const void *)positions.values;
    primitive->element_count = positions.count;
    if (!positions.values || !read_triangles(doc, primitive, mode)) {
        return false;
    }
    if (primitive->triangle_count == 0) {
        return true;
    }
    const bool is_lit = !doc->load->options.outline;
    if (is_lit) {
        primitive->normals = read_vectors(doc, gltf_field(attributes, "NORMAL"), positions.count);
    }
    return (is_lit && !primitive->normals ? pick_every_corner(doc, primitive)
                                          : pick_used_elements(doc, primitive)) &&
           read_targets(doc, primitive) && read_influences(doc, primitive);
}

bool gltf_read_mesh(gltf_document *doc, gltf_item item, gltf_mesh *mesh)
{
    const gltf_item list = gltf_field(item, "primitives");
    const uint32_t count = gltf_length(doc, list);
    mesh->name = gltf_string(doc, gltf_field(item, "name"), "");
    mesh->primitives = ARENA_NEW(doc->scratch, gltf_primitive, count);
    for (uint32_t i = 0; mesh->primitives && i < count; i++) {
        gltf_primitive *primitive = &mesh->primitives[mesh->primitive_count];
        if (!read_primitive(doc, gltf_element(list, i), primitive)) {
            return false;
        }
        mesh->primitive_count += primitive->triangle_count > 0;
        mesh->target_count = MAX(mesh->target_count, primitive->target_count);
    }
    return mesh->primitives && !doc->failed;
}
