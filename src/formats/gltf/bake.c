/* Baking: each keyframe poses the nodes, then morphs, skins and places every vertex, straight into
 * the part. Keyframes do not depend on each other, so every core takes its share. */
#include "base/system.h"
#include "base/vector.h"
#include "formats/gltf/scene.h"

#include <cglm/cglm.h>

#include <stdatomic.h>

/* Vertices go through in batches, so that what one step leaves for the next stays in the cache.
 * A batch holds whole triangles of a flat-shaded primitive. */
constexpr int BATCH_SIZE = 3 * 128;

/* The ways round in which an instance has been seen. */
constexpr int SEEN_UPRIGHT = 1;
constexpr int SEEN_MIRRORED = 2;

typedef struct bake_job {
    const gltf_scene *scene;
    const gltf_plan *plan;
    gltf_layout layout;
    atomic_uchar *seen; /* one an instance */
    moter_progress progress;
    atomic_size_t frames_done;
    atomic_bool cancelled, out_of_memory;
} bake_job;

/* One thread's working memory. */
typedef struct posed_scene {
    float *state;
    mat4 *worlds, *joints;
    const gltf_skin *skin; /* whose matrices `joints` holds */
    uint32_t *active;      /* the morph targets whose weight is not 0 */
    uint32_t active_count;
} posed_scene;

typedef struct batch {
    const gltf_primitive *primitive;
    uint32_t first, count;
    moter_vec3 positions[BATCH_SIZE], normals[BATCH_SIZE];
} batch;

static void pose_state(const bake_job *job, uint32_t frame, float *state)
{
    const gltf_scene *scene = job->scene;
    const gltf_plan *plan = job->plan;
    memcpy(state, scene->rest_state, scene->state_size * sizeof *state);
    if (plan->moments) {
        const gltf_moment moment = plan->moments[frame];
        for (uint32_t i = 0; moment.animation && i < moment.animation->channel_count; i++) {
            gltf_sample(&moment.animation->channels[i], moment.time, state);
        }
        return;
    }
    const gltf_node *node = &scene->nodes[plan->only_node];
    for (uint32_t i = 0; node->mesh && i < MIN(plan->frame_count, node->mesh->target_count); i++) {
        state[node->state + NODE_WEIGHTS + i] = (float)(i == frame);
    }
}

static void compose(float *state, mat4 local)
{
    versor rotation;
    memcpy(rotation, state + NODE_ROTATION, sizeof rotation);
    glm_quat_normalize(rotation);
    glm_quat_mat4(rotation, local);
    glm_scale(local, state + NODE_SCALE);
    glm_vec3_copy(state + NODE_TRANSLATION, local[3]);
}

static void pose_nodes(const gltf_scene *scene, posed_scene *posed)
{
    for (uint32_t i = 0; i < scene->node_count; i++) {
        gltf_node *node = &scene->nodes[scene->order[i]];
        vec4 *world = posed->worlds[scene->order[i]];
        if (node->has_matrix) {
            glm_mat4_copy(node->matrix, world);
        } else {
            compose(posed->state + node->state, world);
        }
        if (node->parent != GLTF_NONE) {
            glm_mat4_mul(posed->worlds[node->parent], world, world);
        }
    }
    posed->skin = nullptr;
}

static void pose_joints(const gltf_skin *skin, posed_scene *posed)
{
    for (size_t i = 0; skin != posed->skin && i < skin->joint_count; i++) {
        mat4 inverse_bind = GLM_MAT4_IDENTITY_INIT;
        if (skin->inverse_binds) {
            memcpy(inverse_bind, skin->inverse_binds + 16 * i, sizeof inverse_bind);
        }
        glm_mat4_mul(posed->worlds[skin->joints[i]], inverse_bind, posed->joints[i]);
    }
    posed->skin = skin;
}

static moter_placement placement_of(mat4 m)
{
    return (moter_placement){
        {m[3][0], m[3][1], m[3][2]},
        {{m[0][0], m[0][1], m[0][2]}, {m[1][0], m[1][1], m[1][2]}, {m[2][0], m[2][1], m[2][2]}}};
}

/* The inverse transpose, times the determinant. */
static inline moter_placement cofactors(const moter_placement *place)
{
    const moter_vec3 *axes = place->axes;
    return (moter_placement){.axes = {vec3_cross(axes[1], axes[2]), vec3_cross(axes[2], axes[0]),
                                      vec3_cross(axes[0], axes[1])}};
}

static void gather(const batch *work, const moter_vec3 *from, moter_vec3 *to)
{
    const uint32_t *picks = work->primitive->picks + work->first;
    for (uint32_t i = 0; from && i < work->count; i++) {
        to[i] = from[picks[i]];
    }
}

static void add_weighted(const batch *work, const moter_vec3 *from, float weight, moter_vec3 *to)
{
    const uint32_t *picks = work->primitive->picks + work->first;
    for (uint32_t i = 0; from && i < work->count; i++) {
        to[i] = vec3_add(to[i], vec3_scale(from[picks[i]], weight));
    }
}

static void morph(batch *work, const posed_scene *posed, const float *weights)
{
    const gltf_primitive *primitive = work->primitive;
    gather(work, primitive->positions, work->positions);
    gather(work, primitive->normals, work->normals);
    for (uint32_t i = 0; i < posed->active_count; i++) {
        const gltf_target *target = &primitive->targets[posed->active[i]];
        add_weighted(work, target->positions, weights[posed->active[i]], work->positions);
        add_weighted(work, target->normals, weights[posed->active[i]], work->normals);
    }
}

static void move_rigidly(batch *work, const moter_placement *place)
{
    const moter_placement moved = *place, turned = cofactors(place);
    for (uint32_t i = 0; i < work->count; i++) {
        work->positions[i] = place_point(&moved, work->positions[i]);
    }
    for (uint32_t i = 0; work->primitive->normals && i < work->count; i++) {
        work->normals[i] = place_direction(&turned, work->normals[i]);
    }
}

static void move_by_joints(batch *work, mat4 *joints)
{
    const uint32_t most = work->primitive->influence_count;
    const gltf_influence *pulls = work->primitive->influences + (size_t)work->first * most;
    for (uint32_t i = 0; i < work->count; i++, pulls += most) {
        mat4 sum = GLM_MAT4_ZERO_INIT;
        for (uint32_t k = 0; k < most && pulls[k].weight != 0; k++) {
            for (int column = 0; column < 4; column++) {
                glm_vec4_muladds(joints[pulls[k].joint][column], pulls[k].weight, sum[column]);
            }
        }
        const moter_placement place = placement_of(sum);
        work->positions[i] = place_point(&place, work->positions[i]);
        if (work->primitive->normals) {
            const moter_placement turned = cofactors(&place);
            work->normals[i] = place_direction(&turned, work->normals[i]);
        }
    }
}

/* Under a mirror, cofactors and the corners' order both give normals that point inward. */
static void pack_normals(const batch *work, float sign, moter_normal *out)
{
    if (work->primitive->normals) {
        for (uint32_t i = 0; i < work->count; i++) {
            out[i] = normal_pack(vec3_scale(work->normals[i], sign));
        }
        return;
    }
    for (uint32_t i = 0; i + 2 < work->count; i += 3) {
        const moter_vec3 *corners = work->positions + i;
        const moter_vec3 normal = triangle_normal(corners[0], corners[1], corners[2]);
        out[i] = out[i + 1] = out[i + 2] = normal_pack(vec3_scale(normal, sign));
    }
}

static void bake_instance(const bake_job *job, posed_scene *posed, uint32_t frame, uint32_t index)
{
    const gltf_instance *instance = &job->layout.instances[index];
    const gltf_primitive *primitive = instance->primitive;
    const gltf_node *node = &job->scene->nodes[instance->node];
    const float *weights = posed->state + node->state + NODE_WEIGHTS;
    posed->active_count = 0;
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        posed->active[posed->active_count] = i;
        posed->active_count += weights[i] != 0;
    }
    const bool is_skinned = node->skin && primitive->influences;
    if (is_skinned) {
        pose_joints(node->skin, posed);
    }
    const moter_placement place = placement_of(
        is_skinned ? posed->joints[primitive->influences->joint] : posed->worlds[instance->node]);
    const float volume = place_determinant(&place);
    job->seen[index] |= volume < 0 ? SEEN_MIRRORED : volume > 0 ? SEEN_UPRIGHT : 0;

    const moter_part *part = job->layout.part;
    batch work;
    work.primitive = primitive;
    for (work.first = 0; work.first < primitive->vertex_count; work.first += BATCH_SIZE) {
        work.count = MIN(primitive->vertex_count - work.first, BATCH_SIZE);
        morph(&work, posed, weights);
        if (is_skinned) {
            move_by_joints(&work, posed->joints);
        } else {
            move_rigidly(&work, &place);
        }
        const size_t at = instance->first_vertex + work.first;
        memcpy(part_positions(part, frame) + at, work.positions, work.count * sizeof(moter_vec3));
        if (part->normals) {
            pack_normals(&work, volume < 0 ? -1 : 1, part_normals(part, frame) + at);
        }
    }
}

static void bake_frame(bake_job *job, posed_scene *posed, uint32_t frame)
{
    const moter_part *part = job->layout.part;
    pose_state(job, frame, posed->state);
    pose_nodes(job->scene, posed);
    for (uint32_t i = 0; i < part->surface_count; i++) {
        bake_instance(job, posed, frame, i);
    }
    for (uint32_t i = 0; i < part->tag_count; i++) {
        moter_placement place = placement_of(posed->worlds[job->layout.tag_nodes[i]]);
        for (int axis = 0; axis < 3; axis++) {
            place.axes[axis] = vec3_unit(place.axes[axis]);
        }
        part->tags[i].frames[frame] = place;
    }
    const float done = (float)++job->frames_done / (float)part->frame_count;
    if (job->progress.report && !job->progress.report(job->progress.user, done)) {
        job->cancelled = true;
    }
}

static void bake_frames(void *context, size_t begin, size_t end)
{
    bake_job *job = context;
    const gltf_scene *scene = job->scene;
    arena memory = {};
    posed_scene posed = {.state = ARENA_NEW(&memory, float, scene->state_size),
                         .worlds = ARENA_NEW(&memory, mat4, scene->node_count),
                         .joints = ARENA_NEW(&memory, mat4, scene->most_joints),
                         .active = ARENA_NEW(&memory, uint32_t, scene->state_size)};
    if (posed.state && posed.worlds && posed.joints && posed.active) {
        for (size_t frame = begin; frame < end && !job->cancelled; frame++) {
            bake_frame(job, &posed, (uint32_t)frame);
        }
    } else {
        job->out_of_memory = true;
    }
    arena_free(&memory);
}

/* Triangles are the same in every keyframe, so a surface that turns inside out needs both sides. */
static void face_outward(const moter_part *part, const moter_surface *surface, unsigned seen)
{
    uint32_t *corners = part->indices + (size_t)surface->first_triangle * 3;
    for (uint32_t i = 0; seen == SEEN_MIRRORED && i < surface->triangle_count; i++, corners += 3) {
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
    for (uint32_t i = 0; i < surface->material_count; i++) {
        surface->materials[i].two_sided |= seen == (SEEN_UPRIGHT | SEEN_MIRRORED);
    }
}

moter_part *gltf_bake(gltf_document *doc, const gltf_scene *scene, const gltf_plan *plan)
{
    bake_job job = {.scene = scene, .plan = plan, .progress = doc->load->options.progress};
    if (!gltf_lay_out(doc, scene, plan, &job.layout)) {
        return nullptr;
    }
    moter_part *part = job.layout.part;
    job.seen = ARENA_NEW(doc->scratch, atomic_uchar, part->surface_count);
    if (!job.seen) {
        return nullptr;
    }
    parallel_for(part->frame_count, part_frame_grain(part), bake_frames, &job);
    if (job.cancelled || job.out_of_memory) {
        fail(doc->load->error, job.cancelled ? MOTER_ERROR_CANCELLED : MOTER_ERROR_LIMIT,
             job.cancelled ? "cancelled" : "out of memory");
        return nullptr;
    }
    for (uint32_t i = 0; i < part->surface_count; i++) {
        face_outward(part, &part->surfaces[i], job.seen[i]);
    }
    return part;
}
