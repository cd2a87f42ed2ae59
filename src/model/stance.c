/* Where things stand in a pose. The blend here is the reference for shaders/mesh.vert. */
#include "base/vector.h"
#include "model/model.h"

void moter_part_blend(const moter_part *part, moter_pose pose, moter_vec3 *positions,
                      moter_vec3 *normals)
{
    const uint32_t count = part->vertex_count;
    if (positions) {
        const moter_vec3 *a = part_positions(part, pose.frame_a);
        const moter_vec3 *b = part_positions(part, pose.frame_b);
        for (uint32_t i = 0; i < count; i++) {
            positions[i] = vec3_lerp(a[i], b[i], pose.blend);
        }
    }
    if (normals) {
        const moter_normal *a = part_normals(part, pose.frame_a);
        const moter_normal *b = part_normals(part, pose.frame_b);
        for (uint32_t i = 0; i < count; i++) {
            normals[i] = vec3_unit(vec3_lerp(normal_unpack(a[i]), normal_unpack(b[i]), pose.blend));
        }
    }
}

/* As in Quake III: each axis is blended and normalised on its own. */
moter_placement moter_tag_placement(const moter_tag *tag, moter_pose pose)
{
    const moter_placement *a = &tag->frames[pose.frame_a], *b = &tag->frames[pose.frame_b];
    moter_placement place = {.origin = vec3_lerp(a->origin, b->origin, pose.blend)};
    for (int axis = 0; axis < 3; axis++) {
        place.axes[axis] = vec3_unit(vec3_lerp(a->axes[axis], b->axes[axis], pose.blend));
    }
    return place;
}

void stance_at(const moter_action *action, const moter_model *model, double time, bool stepped,
               moter_stance *stance)
{
    for (uint32_t i = 0; i < model->part_count; i++) {
        stance->poses[i] = moter_action_pose(action, i, time);
        stance->poses[i].blend = stepped ? 0 : stance->poses[i].blend;
    }
    stance->placements[0] = PLACEMENT_IDENTITY;
    for (uint32_t i = 1; i < model->part_count; i++) {
        const uint32_t parent = model->parts[i].parent;
        const moter_tag *tag = &model->parts[parent].tags[model->parts[i].parent_tag];
        const moter_placement place = moter_tag_placement(tag, stance->poses[parent]);
        stance->placements[i] = place_within(&stance->placements[parent], &place);
    }
}

void moter_action_stance(const moter_action *action, const moter_model *model, double time,
                         moter_stance *stance)
{
    stance_at(action, model, time, false, stance);
}

static void include_stance(void *context, const moter_model *model, const moter_stance *stance)
{
    moter_box *box = context;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const moter_part *part = &model->parts[i];
        const moter_box own = box_join(part->frame_bounds[stance->poses[i].frame_a],
                                       part->frame_bounds[stance->poses[i].frame_b]);
        for (unsigned corner = 0; corner < 8 && part->triangle_count > 0; corner++) {
            *box = box_include(*box, place_point(&stance->placements[i], box_corner(own, corner)));
        }
    }
}

void action_visit_keyframes(const moter_action *action, const moter_model *model,
                            stance_visitor *visit, void *context)
{
    /* Parts may run at different rates, so each one's keyframes are visited in turn. */
    moter_action from_rest = *action;
    for (uint32_t i = 0; i < model->part_count; i++) {
        from_rest.tracks[i].start = 0;
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        const moter_clip *clip = &action->tracks[i].clip;
        double time = 0;
        for (uint32_t step = 0; step < clip->frame_count; step++) {
            moter_stance stance;
            moter_action_stance(&from_rest, model, time, &stance);
            visit(context, model, &stance);
            time += (clip->holds ? (double)clip->holds[step] : 1) / clip->rate;
        }
    }
}

moter_box moter_action_bounds(const moter_action *action, const moter_model *model)
{
    moter_box box = BOX_EMPTY;
    action_visit_keyframes(action, model, include_stance, &box);
    return box.min.x <= box.max.x ? box : (moter_box){{0, 0, 0}, {0, 0, 0}};
}
