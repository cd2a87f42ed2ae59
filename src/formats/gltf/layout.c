/* The part that a scene is baked into: a surface for each primitive of each node, and tags. */
#include "formats/gltf/scene.h"

#include <inttypes.h>
#include <strings.h>

static bool is_planned(const gltf_scene *scene, const gltf_plan *plan, uint32_t node)
{
    return plan->only_node == GLTF_NONE ? scene->nodes[node].is_shown : node == plan->only_node;
}

/* A small file can bake to gigabytes, which is worth more words than the arena has for it. */
static bool keyframes_fit(const loader *load, const gltf_plan *plan, uint64_t vertex_count)
{
    const size_t each = sizeof(moter_vec3) + (load->options.outline ? 0 : sizeof(moter_normal));
    const uint64_t size = plan->frame_count * vertex_count * each;
    return size <= load->options.max_memory || !plan->moments || plan->frame_count == 1 ||
           fail(load->error, MOTER_ERROR_LIMIT,
                "%u keyframes of %" PRIu64 " vertices take %" PRIu64 " MiB, which passes the "
                "memory limit (lower --bake-rate, or raise --max-memory)",
                plan->frame_count, vertex_count, size >> 20);
}

static moter_part *add_part(gltf_document *doc, const gltf_scene *scene, const gltf_plan *plan)
{
    loader *load = doc->load;
    uint64_t vertex_count = 0, triangle_count = 0;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const gltf_mesh *mesh = is_planned(scene, plan, i) ? scene->nodes[i].mesh : nullptr;
        for (uint32_t k = 0; mesh && k < mesh->primitive_count; k++) {
            vertex_count += mesh->primitives[k].vertex_count;
            triangle_count += mesh->primitives[k].triangle_count;
        }
        if (!triangles_fit(triangle_count, load->error)) {
            return nullptr;
        }
    }
    if (!keyframes_fit(load, plan, vertex_count)) {
        return nullptr;
    }
    moter_part *part =
        loader_add_part(load, plan->frame_count, (uint32_t)vertex_count, (uint32_t)triangle_count);
    if (!part || load->options.outline) {
        return part;
    }
    part->normals = ARENA_NEW(load->memory, moter_normal, plan->frame_count * vertex_count);
    part->uvs = ARENA_NEW(load->memory, moter_vec2, vertex_count);
    return part->normals && part->uvs ? part : nullptr;
}

/* A name on the primitive, which glTF itself does not provide for, outranks the node's. */
static const char *surface_name(const gltf_node *node, const gltf_primitive *primitive)
{
    const char *own =
        json_string_value(gltf_field(gltf_field(primitive->item, "extras"), "name").json);
    return own ? own : *node->name ? node->name : node->mesh->name;
}

static bool add_surface(gltf_document *doc, const gltf_node *node, gltf_instance instance,
                        gltf_layout *layout)
{
    const gltf_primitive *primitive = instance.primitive;
    if (node->skin && primitive->influences &&
        primitive->highest_joint >= node->skin->joint_count) {
        return gltf_fail(doc, primitive->item, "a vertex uses joint %u, but its skin has only %u",
                         primitive->highest_joint, node->skin->joint_count);
    }
    moter_part *part = layout->part;
    uint32_t count = part->surface_count;
    gltf_instance *slot = ARENA_APPEND(doc->scratch, layout->instances, count);
    moter_surface *surface =
        part_add_surface(doc->load->memory, part, surface_name(node, primitive),
                         primitive->triangle_count, MAX(doc->load->model->skins.count, 1));
    if (!slot || !surface) {
        return false;
    }
    *slot = instance;
    uint32_t *indices = part->indices + (size_t)surface->first_triangle * 3;
    for (uint32_t i = 0; i < primitive->triangle_count * 3; i++) {
        indices[i] = instance.first_vertex + primitive->indices[i];
    }
    return gltf_paint(doc, part, surface, &instance);
}

static bool add_tag(gltf_document *doc, const char *name, uint32_t node, gltf_layout *layout)
{
    uint32_t count = layout->part->tag_count;
    uint32_t *slot = ARENA_APPEND(doc->scratch, layout->tag_nodes, count);
    if (slot) {
        *slot = node;
    }
    return slot && gltf_add_tag(doc->load->memory, layout->part, name);
}

moter_tag *gltf_add_tag(arena *memory, moter_part *part, const char *name)
{
    const moter_tag tag = {arena_string(memory, name),
                           ARENA_NEW(memory, moter_placement, part->frame_count)};
    moter_tag *slot =
        tag.name && tag.frames ? ARENA_APPEND(memory, part->tags, part->tag_count) : nullptr;
    if (slot) {
        *slot = tag;
    }
    return slot;
}

bool gltf_lay_out(gltf_document *doc, const gltf_scene *scene, const gltf_plan *plan,
                  gltf_layout *layout)
{
    *layout = (gltf_layout){.part = add_part(doc, scene, plan)};
    gltf_instance instance = {};
    for (; layout->part && instance.node < scene->node_count; instance.node++) {
        const gltf_node *node = &scene->nodes[instance.node];
        if (!is_planned(scene, plan, instance.node)) {
            continue;
        }
        /* Quake III's tools take an empty object with such a name for a tag. */
        const bool is_tag = !node->mesh && strncasecmp(node->name, "tag_", strlen("tag_")) == 0;
        if (is_tag && plan->moments && !add_tag(doc, node->name, instance.node, layout)) {
            return false;
        }
        for (uint32_t i = 0; node->mesh && i < node->mesh->primitive_count; i++) {
            instance.primitive = &node->mesh->primitives[i];
            if (!add_surface(doc, node, instance, layout)) {
                return false;
            }
            instance.first_vertex += instance.primitive->vertex_count;
        }
    }
    return layout->part;
}
