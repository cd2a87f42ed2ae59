/* Joining a model's parts into one mesh, for the formats that hold no more. */
#include "base/vector.h"
#include "image/image.h"
#include "model/excerpt.h"

#include <string.h>

typedef struct tag_origin {
    uint32_t part;
    const moter_tag *tag;
} tag_origin;

typedef struct joiner {
    arena *memory;
    const moter_model *whole;
    moter_part *joined;
    uint32_t *places[MOTER_MAX_PARTS]; /* where each part's vertices go: split copies come last */
    tag_origin *tags;
    moter_vec3 *positions, *normals; /* room for any one part */
} joiner;

static bool allocate_joined(joiner *work)
{
    moter_part *joined = work->joined;
    uint64_t vertex_count = 0, tag_count = 0;
    bool has_colors = false;
    for (uint32_t i = 0; i < work->whole->part_count; i++) {
        const moter_part *part = &work->whole->parts[i];
        vertex_count += part->vertex_count;
        tag_count += part->tag_count;
        joined->triangle_count += part->triangle_count;
        joined->split_count += part->split_count;
        has_colors |= part->colors != nullptr;
    }
    if (vertex_count > UINT32_MAX) {
        fail(work->memory->error, MOTER_ERROR_LIMIT, "the parts have too many vertices");
        return false;
    }
    arena *memory = work->memory;
    joined->vertex_count = (uint32_t)vertex_count;
    if (!part_allocate(memory, joined)) {
        return false;
    }
    joined->normals = ARENA_NEW(memory, moter_normal, vertex_count * joined->frame_count);
    joined->uvs = ARENA_NEW(memory, moter_vec2, vertex_count);
    joined->colors = has_colors ? ARENA_NEW(memory, moter_color, vertex_count) : nullptr;
    joined->split_from = ARENA_NEW(memory, uint32_t, joined->split_count);
    joined->frame_bounds = ARENA_NEW(memory, moter_box, joined->frame_count);
    joined->tags = ARENA_NEW(memory, moter_tag, tag_count);
    work->tags = ARENA_NEW(memory, tag_origin, tag_count);
    work->positions = ARENA_NEW(memory, moter_vec3, vertex_count);
    work->normals = ARENA_NEW(memory, moter_vec3, vertex_count);
    return joined->normals && joined->uvs && (joined->colors || !has_colors) &&
           joined->split_from && joined->frame_bounds && joined->tags && work->tags &&
           work->positions && work->normals;
}

static bool join_vertices(joiner *work)
{
    moter_part *joined = work->joined;
    const uint32_t first_copy = joined->vertex_count - joined->split_count;
    uint32_t originals = 0, copies = 0;
    for (uint32_t index = 0; index < work->whole->part_count; index++) {
        const moter_part *part = &work->whole->parts[index];
        uint32_t *places = ARENA_NEW(work->memory, uint32_t, part->vertex_count);
        if (!places) {
            return false;
        }
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            const uint32_t original = part_original_vertex(part, i);
            places[i] = original == i ? originals++ : first_copy + copies++;
            if (original != i) {
                joined->split_from[copies - 1] = places[original];
            }
            joined->uvs[places[i]] = part->uvs[i];
            if (joined->colors) {
                joined->colors[places[i]] = part->colors ? part->colors[i] : COLOR_WHITE;
            }
        }
        work->places[index] = places;
    }
    return true;
}

static bool join_surfaces(const joiner *work, uint32_t index, uint32_t first_triangle)
{
    const moter_part *part = &work->whole->parts[index];
    moter_part *joined = work->joined;
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
        joined->indices[(size_t)first_triangle * 3 + i] = work->places[index][part->indices[i]];
    }
    for (uint32_t i = 0; i < part->surface_count; i++) {
        moter_surface *added = ARENA_APPEND(work->memory, joined->surfaces, joined->surface_count);
        if (!added) {
            return false;
        }
        *added = part->surfaces[i];
        added->first_triangle += first_triangle;
    }
    return true;
}

/* A child repeats the tag that it rides on, and only the parent's counts. */
static bool join_tags(const joiner *work, uint32_t index)
{
    const moter_part *part = &work->whole->parts[index];
    moter_part *joined = work->joined;
    const uint32_t earlier_count = joined->tag_count;
    for (const moter_tag *tag = part->tags; tag < part->tags + part->tag_count; tag++) {
        bool is_known = false;
        for (uint32_t i = 0; i < earlier_count; i++) {
            is_known |= strcmp(joined->tags[i].name, tag->name) == 0;
        }
        if (!is_known) {
            moter_placement *frames = ARENA_NEW(work->memory, moter_placement, joined->frame_count);
            if (!frames) {
                return false;
            }
            work->tags[joined->tag_count] = (tag_origin){index, tag};
            joined->tags[joined->tag_count++] = (moter_tag){tag->name, frames};
        }
    }
    return true;
}

static void join_keyframe(const joiner *work, uint32_t frame, const moter_stance *stance)
{
    const moter_part *joined = work->joined;
    moter_vec3 *positions = part_positions(joined, frame);
    moter_normal *normals = part_normals(joined, frame);
    for (uint32_t index = 0; index < work->whole->part_count; index++) {
        const moter_part *part = &work->whole->parts[index];
        const moter_placement *place = &stance->placements[index];
        moter_part_blend(part, stance->poses[index], work->positions, work->normals);
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            positions[work->places[index][i]] = place_point(place, work->positions[i]);
            normals[work->places[index][i]] = normal_pack(place_direction(place, work->normals[i]));
        }
    }
    joined->frame_bounds[frame] = points_box(positions, joined->vertex_count);
    for (uint32_t i = 0; i < joined->tag_count; i++) {
        const tag_origin from = work->tags[i];
        const moter_placement own = moter_tag_placement(from.tag, stance->poses[from.part]);
        joined->tags[i].frames[frame] = place_within(&stance->placements[from.part], &own);
    }
}

/* `lead` gives the keyframes, and `action` what the parts that it does not move are doing. */
static void join_clip(const joiner *work, const moter_clip *lead, moter_action action,
                      bool others_play, uint32_t first_frame)
{
    double time = 0;
    for (uint32_t step = 0; step < lead->frame_count; step++) {
        const uint32_t shown = lead->reversed ? lead->frame_count - 1 - step : step;
        for (uint32_t part = 0; part < work->whole->part_count; part++) {
            if (lead->parts >> part & 1) {
                action.tracks[part].clip =
                    (moter_clip){.first_frame = lead->first_frame + shown, .frame_count = 1};
            }
        }
        moter_stance stance;
        moter_action_stance(&action, work->whole, others_play ? time : 0, &stance);
        join_keyframe(work, first_frame + step, &stance);
        time += (lead->holds ? (double)lead->holds[step] : 1) / lead->rate;
    }
}

/* The clip that lasts longest, under the names of them all. */
static moter_clip combine_clips(arena *memory, const moter_model *model)
{
    moter_clip lead = *model->clips;
    const char *name = lead.name;
    for (uint32_t i = 1; name && i < model->clip_count; i++) {
        name = arena_printf(memory, "%s+%s", name, model->clips[i].name);
        if (model->clips[i].frame_count > 1 &&
            (lead.frame_count == 1 ||
             moter_clip_duration(&model->clips[i]) > moter_clip_duration(&lead))) {
            lead = model->clips[i];
        }
    }
    lead.name = name;
    return lead;
}

static bool join_parts(joiner *work)
{
    if (!allocate_joined(work) || !join_vertices(work)) {
        return false;
    }
    for (uint32_t i = 0, triangles = 0; i < work->whole->part_count; i++) {
        if (!join_surfaces(work, i, triangles) || !join_tags(work, i)) {
            return false;
        }
        triangles += work->whole->parts[i].triangle_count;
    }
    return true;
}

moter_model *model_flatten(arena *memory, const moter_model *whole, bool as_one_clip)
{
    moter_model *model = arena_copy(memory, whole, 1, sizeof *whole);
    moter_clip *clips = arena_copy(memory, whole->clips, whole->clip_count, sizeof *clips);
    if (!model || !clips) {
        return nullptr;
    }
    if (as_one_clip) {
        *clips = combine_clips(memory, whole);
        model->clip_count = 1;
    }
    uint64_t frame_count = 0;
    for (uint32_t i = 0; i < model->clip_count; i++) {
        frame_count += clips[i].frame_count;
    }
    model->clips = clips;
    model->part_count = 1;
    *model->parts = (moter_part){.name = "", .frame_count = (uint32_t)MIN(frame_count, UINT32_MAX)};
    joiner work = {.memory = memory, .whole = whole, .joined = model->parts};
    if (!clips->name || !join_parts(&work)) {
        return nullptr;
    }
    moter_action defaults = {};
    moter_action_play(&defaults, whole, nullptr, 0, 0, nullptr);
    for (uint32_t i = 0, frame = 0; i < model->clip_count; frame += clips[i++].frame_count) {
        join_clip(&work, &clips[i], defaults, as_one_clip, frame);
        clips[i].first_frame = frame;
        clips[i].reversed = false;
        clips[i].is_default &= clips[i].parts & 1;
        clips[i].parts = 1;
    }
    return model;
}
