/* The tree of nodes, with the meshes and skins that its visible nodes use. */
#include "formats/gltf/scene.h"

#include <cglm/cglm.h>

static bool link_children(gltf_document *doc, const gltf_scene *scene, gltf_item parent)
{
    const gltf_item children = gltf_field(parent, "children");
    for (uint32_t i = 0; i < gltf_length(doc, children); i++) {
        const gltf_item child = gltf_require(doc, gltf_element(children, i), "nodes");
        if (doc->failed) {
            return false;
        }
        if (scene->nodes[child.index].parent != GLTF_NONE) {
            return gltf_fail(doc, child, "it is listed as a child more than once");
        }
        scene->nodes[child.index].parent = parent.index;
    }
    return !doc->failed;
}

/* Without a scene, every tree is shown. */
static bool mark_shown_roots(gltf_document *doc, const gltf_scene *scene)
{
    gltf_item chosen = gltf_follow(doc, gltf_field(doc->root, "scene"), "scenes");
    chosen = chosen.json ? chosen : gltf_entry(doc, "scenes", 0);
    for (uint32_t i = 0; i < scene->node_count; i++) {
        scene->nodes[i].is_shown = !chosen.json;
    }
    const gltf_item roots = gltf_field(chosen, "nodes");
    for (uint32_t i = 0; i < gltf_length(doc, roots); i++) {
        const gltf_item root = gltf_require(doc, gltf_element(roots, i), "nodes");
        if (doc->failed) {
            return false;
        }
        scene->nodes[root.index].is_shown = true;
    }
    const uint32_t scene_count = gltf_count(doc, "scenes");
    return !doc->failed &&
           (scene_count <= 1 ||
            loader_warn(doc->load, "only the default of %u scenes is read", scene_count));
}

static bool order_nodes(gltf_document *doc, const gltf_scene *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        if (scene->nodes[i].parent == GLTF_NONE) {
            scene->order[count++] = i;
        }
    }
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t parent = scene->order[next];
        const gltf_item children = gltf_field(gltf_entry(doc, "nodes", parent), "children");
        for (uint32_t i = 0; i < gltf_length(doc, children); i++) {
            const uint32_t child = gltf_integer(doc, gltf_element(children, i), 0);
            scene->nodes[child].is_shown |= scene->nodes[parent].is_shown;
            scene->order[count++] = child;
        }
    }
    return count == scene->node_count || gltf_fail(doc, doc->root, "a node is its own ancestor");
}

static bool read_skin(gltf_document *doc, gltf_item item, gltf_skin *skin)
{
    const gltf_item joints = gltf_field(item, "joints");
    skin->joint_count = gltf_length(doc, joints);
    skin->joints = ARENA_NEW(doc->scratch, uint32_t, skin->joint_count);
    if (!skin->joints) {
        return false;
    }
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        skin->joints[i] = gltf_require(doc, gltf_element(joints, i), "nodes").index;
    }
    const gltf_item reference = gltf_field(item, "inverseBindMatrices");
    if (reference.json) {
        const gltf_floats matrices = gltf_read_floats(doc, reference, 16, 0);
        skin->inverse_binds = matrices.values;
        if (matrices.count < skin->joint_count) {
            return gltf_fail(doc, item, "it has %u joints, but only %u inverse bind matrices",
                             skin->joint_count, matrices.count);
        }
    }
    return !doc->failed;
}

static bool attach_mesh(gltf_document *doc, gltf_item item, gltf_node *node, gltf_mesh *meshes,
                        gltf_skin *skins)
{
    const gltf_item mesh = gltf_follow(doc, gltf_field(item, "mesh"), "meshes");
    const gltf_item skin = gltf_follow(doc, gltf_field(item, "skin"), "skins");
    if (!mesh.json || !node->is_shown) {
        return !doc->failed;
    }
    node->mesh = &meshes[mesh.index];
    node->skin = skin.json ? &skins[skin.index] : nullptr;
    return (node->mesh->primitives || gltf_read_mesh(doc, mesh, &meshes[mesh.index])) &&
           (!node->skin || node->skin->joints || read_skin(doc, skin, &skins[skin.index])) &&
           (!gltf_extension(item, "EXT_mesh_gpu_instancing").json ||
            loader_warn(doc->load, "the copies that EXT_mesh_gpu_instancing places are left out"));
}

/* A node with a matrix should not be animated. If it is, it starts from the matrix's factors. */
static void factor_matrix(mat4 matrix, float *state)
{
    vec4 translation, rotation;
    mat4 turn;
    glm_decompose(matrix, translation, turn, state + NODE_SCALE);
    glm_mat4_quat(turn, rotation);
    memcpy(state + NODE_TRANSLATION, translation, sizeof(vec3));
    memcpy(state + NODE_ROTATION, rotation, sizeof rotation);
}

static void read_rest_state(gltf_document *doc, gltf_item item, gltf_node *node, float *state)
{
    static const float IDENTITY[NODE_WEIGHTS] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    memcpy(state, IDENTITY, sizeof IDENTITY);
    float matrix[16];
    node->has_matrix = gltf_numbers(doc, gltf_field(item, "matrix"), matrix, COUNT_OF(matrix));
    if (node->has_matrix) {
        memcpy(node->matrix, matrix, sizeof matrix);
        factor_matrix(node->matrix, state);
    }
    gltf_numbers(doc, gltf_field(item, "translation"), state + NODE_TRANSLATION, 3);
    gltf_numbers(doc, gltf_field(item, "rotation"), state + NODE_ROTATION, 4);
    gltf_numbers(doc, gltf_field(item, "scale"), state + NODE_SCALE, 3);

    gltf_item weights = gltf_field(item, "weights");
    if (!weights.json) {
        weights = gltf_field(gltf_follow(doc, gltf_field(item, "mesh"), "meshes"), "weights");
    }
    for (uint32_t i = 0; node->mesh && i < node->mesh->target_count; i++) {
        state[NODE_WEIGHTS + i] = (float)gltf_number(doc, gltf_element(weights, i), 0);
    }
}

static bool read_nodes(gltf_document *doc, gltf_scene *scene)
{
    gltf_mesh *meshes = ARENA_NEW(doc->scratch, gltf_mesh, gltf_count(doc, "meshes"));
    gltf_skin *skins = ARENA_NEW(doc->scratch, gltf_skin, gltf_count(doc, "skins"));
    if (!meshes || !skins) {
        return false;
    }
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const gltf_item item = gltf_entry(doc, "nodes", i);
        gltf_node *node = &scene->nodes[i];
        if (!attach_mesh(doc, item, node, meshes, skins)) {
            return false;
        }
        node->name = gltf_string(doc, gltf_field(item, "name"), "");
        node->state = scene->state_size;
        scene->state_size += NODE_WEIGHTS + (size_t)(node->mesh ? node->mesh->target_count : 0);
        scene->most_joints = MAX(scene->most_joints, node->skin ? node->skin->joint_count : 0);
    }
    scene->rest_state = ARENA_NEW(doc->scratch, float, scene->state_size);
    for (uint32_t i = 0; scene->rest_state && i < scene->node_count; i++) {
        gltf_node *node = &scene->nodes[i];
        read_rest_state(doc, gltf_entry(doc, "nodes", i), node, scene->rest_state + node->state);
    }
    return scene->rest_state && !doc->failed;
}

bool gltf_read_scene(gltf_document *doc, gltf_scene *scene)
{
    const uint32_t count = gltf_count(doc, "nodes");
    *scene = (gltf_scene){.nodes = ARENA_NEW(doc->scratch, gltf_node, count),
                          .order = ARENA_NEW(doc->scratch, uint32_t, count),
                          .node_count = count};
    if (!scene->nodes || !scene->order) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        scene->nodes[i].parent = GLTF_NONE;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!link_children(doc, scene, gltf_entry(doc, "nodes", i))) {
            return false;
        }
    }
    return mark_shown_roots(doc, scene) && order_nodes(doc, scene) && read_nodes(doc, scene);
}
