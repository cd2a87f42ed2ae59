#include "model/excerpt.h"

#include "base/vector.h"

#include <string.h>

static bool cut_part(arena *memory, moter_part *part, uint32_t first, uint32_t count)
{
    part->frame_count = count;
    part->positions = part_positions(part, first);
    part->normals = part_normals(part, first);
    part->frame_bounds += first;
    part->frame_names = part->frame_names ? part->frame_names + first : nullptr;
    part->tags = arena_copy(memory, part->tags, part->tag_count, sizeof *part->tags);
    for (uint32_t i = 0; part->tags && i < part->tag_count; i++) {
        part->tags[i].frames += first;
    }
    return part->tags;
}

/* Parts that play the same clip share one entry. */
static bool add_clip(arena *memory, moter_model *model, moter_clip clip, uint32_t part)
{
    if (!*clip.name) {
        const uint32_t first = clip.first_frame, last = first + clip.frame_count - 1;
        clip.name = arena_printf(memory, "frames_%u_to_%u", clip.reversed ? last : first,
                                 clip.reversed ? first : last);
    }
    for (uint32_t i = 0; clip.name && i < model->clip_count; i++) {
        moter_clip *known = &model->clips[i];
        if (strcmp(known->name, clip.name) == 0 && known->frame_count == clip.frame_count) {
            known->parts |= (uint8_t)(1u << part);
            return true;
        }
    }
    clip.first_frame = 0;
    clip.parts = (uint8_t)(1u << part);
    clip.is_default = true;
    model->clips[model->clip_count++] = clip;
    return clip.name;
}

static moter_model *copy_without_clips(arena *memory, const moter_model *whole)
{
    moter_model *model = arena_copy(memory, whole, 1, sizeof *whole);
    moter_clip *clips = ARENA_NEW(memory, moter_clip, whole->part_count);
    if (!model || !clips) {
        return nullptr;
    }
    model->clips = clips;
    model->clip_count = 0;
    return model;
}

moter_model *model_cut_to_action(arena *memory, const moter_model *whole,
                                 const moter_action *action)
{
    moter_model *model = copy_without_clips(memory, whole);
    for (uint32_t i = 0; model && i < model->part_count; i++) {
        const moter_clip *clip = &action->tracks[i].clip;
        if (!cut_part(memory, &model->parts[i], clip->first_frame, clip->frame_count) ||
            (clip->parts && !add_clip(memory, model, *clip, i))) {
            return nullptr;
        }
    }
    return model;
}

/* `part` is `whole` cut down to one keyframe, and gets arrays of its own. */
static bool blend_part(arena *memory, moter_part *part, const moter_part *whole, moter_pose pose)
{
    moter_vec3 *normals = ARENA_NEW(memory, moter_vec3, part->vertex_count);
    moter_placement *places = ARENA_NEW(memory, moter_placement, part->tag_count);
    part->positions = ARENA_NEW(memory, moter_vec3, part->vertex_count);
    part->normals = ARENA_NEW(memory, moter_normal, part->vertex_count);
    part->frame_bounds = ARENA_NEW(memory, moter_box, 1);
    if (!normals || !places || !part->positions || !part->normals || !part->frame_bounds) {
        return false;
    }
    moter_part_blend(whole, pose, part->positions, normals);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        part->normals[i] = normal_pack(normals[i]);
    }
    *part->frame_bounds = points_box(part->positions, part->vertex_count);
    for (uint32_t i = 0; i < part->tag_count; i++) {
        places[i] = moter_tag_placement(&whole->tags[i], pose);
        part->tags[i].frames = &places[i];
    }
    return true;
}

moter_model *model_cut_to_pose(arena *memory, const moter_model *whole, const moter_action *action,
                               double time)
{
    moter_model *model = copy_without_clips(memory, whole);
    if (!model) {
        return nullptr;
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        const moter_pose pose = moter_action_pose(action, i, time);
        if (!cut_part(memory, &model->parts[i], pose.frame_a, 1) ||
            (pose.blend > 0 && !blend_part(memory, &model->parts[i], &whole->parts[i], pose))) {
            return nullptr;
        }
    }
    model->clips[model->clip_count++] =
        (moter_clip){.name = "pose",
                     .frame_count = 1,
                     .rate = model->rate,
                     .parts = (uint8_t)((1u << model->part_count) - 1)};
    return model;
}

moter_model *model_cut_to_visible(arena *memory, const moter_model *whole)
{
    const moter_part *all = whole->parts;
    moter_model *model = arena_copy(memory, whole, 1, sizeof *whole);
    moter_surface *surfaces = ARENA_NEW(memory, moter_surface, all->surface_count);
    uint32_t *indices = ARENA_NEW(memory, uint32_t, (uint64_t)all->triangle_count * 3);
    if (!model || !surfaces || !indices) {
        return nullptr;
    }
    moter_part *part = model->parts;
    part->surfaces = surfaces;
    part->indices = indices;
    part->surface_count = part->triangle_count = 0;
    for (uint32_t i = 0; i < all->surface_count; i++) {
        moter_surface surface = all->surfaces[i];
        if (!material_is_hidden(moter_surface_material(&surface, whole->skin))) {
            memcpy(indices + (size_t)part->triangle_count * 3,
                   all->indices + (size_t)surface.first_triangle * 3,
                   surface.triangle_count * sizeof(uint32_t[3]));
            surface.first_triangle = part->triangle_count;
            surfaces[part->surface_count++] = surface;
            part->triangle_count += surface.triangle_count;
        }
    }
    return model;
}
