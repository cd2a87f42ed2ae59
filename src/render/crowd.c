#include "render/crowd.h"

#include "base/vector.h"
#include "model/model.h"
#include "render/matrix.h"

/* The largest error, in pixels. Light shows bumps that are too low to move an outline. */
constexpr float UNLIT_ERROR = 0.5f;
constexpr float LIT_ERROR = 0.3f;

/* A member's phase is its whole blend until it has joined a group. */
typedef struct crowd_entry {
    crowd_key key;
    crowd_member member;
    uint32_t group;
} crowd_entry;

/* A hash table from keys to groups. No key is 0, which marks a free slot. */
typedef struct crowd_slot {
    uint64_t key;
    uint32_t group;
} crowd_slot;

/* What the projection means for spheres in eye space. */
typedef struct lens {
    vec4s planes[6];
    vec4s depth; /* gives clip-space w */
    float pixels_at_unit_depth;
} lens;

static bool reserve(crowd *plan, size_t capacity, moter_error *error)
{
    if (capacity <= plan->capacity) {
        return true;
    }
    if (capacity > INT32_MAX / sizeof(crowd_member)) {
        return fail(error, MOTER_ERROR_LIMIT, "one draw takes at most %zu parts of instances",
                    INT32_MAX / sizeof(crowd_member));
    }
    arena_free(&plan->memory);
    *plan = (crowd){.memory = {.error = error}, .slot_mask = 1};
    while (plan->slot_mask < 2 * capacity) {
        plan->slot_mask = plan->slot_mask * 2 + 1;
    }
    plan->members = ARENA_NEW(&plan->memory, crowd_member, capacity);
    plan->groups = ARENA_NEW(&plan->memory, crowd_group, capacity);
    plan->entries = ARENA_NEW(&plan->memory, crowd_entry, capacity);
    plan->slots = ARENA_NEW(&plan->memory, crowd_slot, plan->slot_mask + 1u);
    plan->capacity = plan->members && plan->groups && plan->entries && plan->slots ? capacity : 0;
    return plan->capacity > 0;
}

static lens lens_of(const moter_view *view)
{
    const float *m = view->projection.m;
    lens result = {.depth = {{m[3], m[7], m[11], m[15]}},
                   .pixels_at_unit_depth = fabsf(m[5]) * (float)view->height / 2};
    glms_frustum_planes(matrix_in(&view->projection), result.planes);
    return result;
}

static float plane_distance(vec4s plane, moter_vec3 point)
{
    return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w;
}

static bool is_in_view(const lens *sight, moter_vec3 centre, float radius)
{
    bool inside = true;
    for (int i = 0; i < 6; i++) {
        inside &= !(plane_distance(sight->planes[i], centre) < -radius);
    }
    return inside;
}

static uint32_t coarsest_level(level_errors levels, float tolerance)
{
    uint32_t level = 0;
    for (uint32_t left = levels.count; left > 1; left -= left / 2) {
        level += levels.items[level + left / 2] <= tolerance ? left / 2 : 0;
    }
    return level;
}

/* A group's `first_member` holds its slot until the groups are laid out. */
static uint32_t group_for(crowd *plan, const crowd_entry *entry)
{
    uint64_t key = 0;
    memcpy(&key, &entry->key, sizeof entry->key);
    key = ~key;
    uint32_t slot = (uint32_t)(key * 0x9e3779b97f4a7c15 >> 36) & plan->slot_mask;
    while (plan->slots[slot].key && plan->slots[slot].key != key) {
        slot = (slot + 1) & plan->slot_mask;
    }
    if (!plan->slots[slot].key) {
        plan->slots[slot] = (crowd_slot){key, plan->group_count};
        plan->groups[plan->group_count++] =
            (crowd_group){entry->key, .blend = entry->member.phase, .first_member = slot};
    }
    return plan->slots[slot].group;
}

static void add_entry(crowd *plan, crowd_key key, const moter_placement *place, float blend)
{
    const moter_vec3 *axes = place->axes, origin = place->origin;
    plan->entries[plan->member_count++] =
        (crowd_entry){key, .member = {{{axes[0].x, axes[1].x, axes[2].x, origin.x},
                                       {axes[0].y, axes[1].y, axes[2].y, origin.y},
                                       {axes[0].z, axes[1].z, axes[2].z, origin.z}},
                                      blend}};
}

/* A loop of its own: within the one that culls, each look-up would wait for all the arithmetic. */
static void form_groups(crowd *plan)
{
    for (crowd_entry *entry = plan->entries; entry < plan->entries + plan->member_count; entry++) {
        entry->group = group_for(plan, entry);
        plan->groups[entry->group].member_count++;
        entry->member.phase -= plan->groups[entry->group].blend;
    }
}

static void lay_out_groups(crowd *plan)
{
    uint32_t end = 0;
    for (crowd_group *group = plan->groups; group < plan->groups + plan->group_count; group++) {
        plan->slots[group->first_member].key = 0;
        end += group->member_count;
        group->first_member = end;
    }
    for (uint32_t i = plan->member_count; i-- > 0;) {
        const crowd_entry *entry = &plan->entries[i];
        plan->members[--plan->groups[entry->group].first_member] = entry->member;
    }
}

static float largest_scale(const moter_placement *place)
{
    const float x = vec3_dot(place->axes[0], place->axes[0]);
    const float y = vec3_dot(place->axes[1], place->axes[1]);
    const float z = vec3_dot(place->axes[2], place->axes[2]);
    return sqrtf(MAX(x, MAX(y, z)));
}

/* How far the box reaches from its centre towards the eye. */
static float half_depth(moter_box box, const moter_placement *place)
{
    const moter_vec3 toward = {fabsf(place->axes[0].z), fabsf(place->axes[1].z),
                               fabsf(place->axes[2].z)};
    return vec3_dot(toward, vec3_sub(box.max, box.min)) / 2;
}

bool crowd_arrange(crowd *plan, const moter_model *model, const level_errors *levels,
                   const moter_view *view, const moter_instance *instances, size_t count,
                   moter_error *error)
{
    if (!reserve(plan, count * model->part_count, error)) {
        return false;
    }
    plan->member_count = plan->group_count = 0;
    const lens sight = lens_of(view);
    const moter_placement camera = matrix_placement(&view->camera);
    const float pixels = view->style.unlit ? UNLIT_ERROR : LIT_ERROR;
    const bool wants_every_triangle = view->style.full_detail || view->style.edges;

    for (const moter_instance *instance = instances; instance < instances + count; instance++) {
        const moter_placement in_world = matrix_placement(&instance->transform);
        const moter_placement in_eye = place_within(&camera, &in_world);
        const float scale = largest_scale(&in_eye);
        moter_stance stance;
        stance_at(instance->action, model, instance->time, view->style.stepped, &stance);

        for (uint32_t i = 0; i < model->part_count; i++) {
            const moter_pose pose = stance.poses[i];
            const moter_box *boxes = model->parts[i].frame_bounds;
            const moter_box box = box_join(boxes[pose.frame_a], boxes[pose.frame_b]);
            const moter_placement place = i ? place_within(&in_eye, &stance.placements[i]) : in_eye;
            const moter_vec3 centre = place_point(&place, box_centre(box));
            const float radius = box_radius(box) * scale;
            if (!is_in_view(&sight, centre, radius)) {
                continue;
            }
            const float nearest = plane_distance(sight.depth, centre) -
                                  half_depth(box, &place) * fabsf(sight.depth.z);
            const float tolerance = pixels * nearest / (sight.pixels_at_unit_depth * scale);
            const uint32_t level = wants_every_triangle ? 0 : coarsest_level(levels[i], tolerance);
            const crowd_key key = {(uint16_t)pose.frame_a, (uint16_t)pose.frame_b, (uint16_t)level,
                                   (uint8_t)i, .mirrored = place_determinant(&place) < 0};
            add_entry(plan, key, &place, pose.blend);
        }
    }
    form_groups(plan);
    lay_out_groups(plan);
    return true;
}
