/* The one check between every reader and everything that trusts a model. */
#include "base/system.h"
#include "base/vector.h"
#include "model/model.h"

#define MALFORMED(...) fail(error, MOTER_ERROR_MALFORMED, __VA_ARGS__)

/* Beyond this, a squared length or an area overflows a float. */
constexpr float LARGEST_COORDINATE = 1e18f;

/* Takes many vertices a step, as lanes that the compiler works through a vector at a time. */
static moter_box measure_frame(const moter_vec3 *positions, uint32_t count)
{
    constexpr int STEP = 16;
    constexpr int LANES = 3 * STEP;
    float low[LANES], high[LANES], zero[LANES] = {};
    for (int lane = 0; lane < LANES; lane++) {
        low[lane] = INFINITY;
        high[lane] = -INFINITY;
    }
    const float *values = (const float *)positions;
    const size_t total = (size_t)count * 3, whole = total - total % LANES;
    for (size_t i = 0; i < whole; i += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            low[lane] = MIN(values[i + lane], low[lane]);
            high[lane] = MAX(values[i + lane], high[lane]);
            zero[lane] += values[i + lane] * 0;
        }
    }
    moter_box box = BOX_EMPTY;
    bool finite = true;
    for (int i = 0; i < LANES; i += 3) {
        box = box_join(box, (moter_box){{low[i], low[i + 1], low[i + 2]},
                                        {high[i], high[i + 1], high[i + 2]}});
        finite &= zero[i] + zero[i + 1] + zero[i + 2] == 0;
    }
    for (size_t i = whole / 3; i < count; i++) {
        box = box_include(box, positions[i]);
        finite &= vec3_is_finite(positions[i]);
    }
    return finite ? box : BOX_EMPTY;
}

static void measure_frames(void *context, size_t begin, size_t end)
{
    const moter_part *part = context;
    for (size_t frame = begin; part->vertex_count > 0 && frame < end; frame++) {
        part->frame_bounds[frame] =
            measure_frame(part_positions(part, (uint32_t)frame), part->vertex_count);
    }
}

static bool is_usable(moter_vec3 v)
{
    return fabsf(v.x) < LARGEST_COORDINATE && fabsf(v.y) < LARGEST_COORDINATE &&
           fabsf(v.z) < LARGEST_COORDINATE;
}

static bool validate_keyframes(arena *memory, moter_part *part, moter_error *error)
{
    if (part->frame_count == 0) {
        return MALFORMED("the model has no keyframes");
    }
    part->frame_bounds = ARENA_NEW(memory, moter_box, part->frame_count);
    if (!part->frame_bounds) {
        return false;
    }
    parallel_for(part->frame_count, 4 * part_frame_grain(part), measure_frames, part);
    for (uint32_t frame = 0; frame < part->frame_count; frame++) {
        if (!is_usable(part->frame_bounds[frame].min) ||
            !is_usable(part->frame_bounds[frame].max)) {
            return MALFORMED("keyframe %u has a position that is not a usable number", frame);
        }
        for (uint32_t i = 0; i < part->tag_count; i++) {
            const moter_placement *place = &part->tags[i].frames[frame];
            if (!is_usable(place->origin) || !is_usable(place->axes[0]) ||
                !is_usable(place->axes[1]) || !is_usable(place->axes[2])) {
                return MALFORMED("in keyframe %u, tag '%s' has a value that is not a usable number",
                                 frame, part->tags[i].name);
            }
        }
    }
    return true;
}

static bool validate_mesh(const moter_part *part, moter_error *error)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
        highest = MAX(highest, part->indices[i]);
    }
    if (part->triangle_count > 0 && highest >= part->vertex_count) {
        return MALFORMED("a triangle uses vertex %u, but there are only %u", highest,
                         part->vertex_count);
    }
    for (uint32_t i = 0; part->uvs && i < part->vertex_count; i++) {
        if (!isfinite(part->uvs[i].x) || !isfinite(part->uvs[i].y)) {
            return MALFORMED("the texture coordinate of vertex %u is not a finite number", i);
        }
    }
    uint64_t covered = 0;
    for (uint32_t i = 0; i < part->surface_count; i++) {
        const moter_surface *surface = &part->surfaces[i];
        if (surface->first_triangle != covered || surface->material_count == 0) {
            return MALFORMED("surface '%s' is out of order or has no material", surface->name);
        }
        covered += surface->triangle_count;
    }
    return covered == part->triangle_count || MALFORMED("the surfaces do not cover the triangles");
}

static bool validate_clip(const moter_model *model, const moter_clip *clip, moter_error *error)
{
    if (clip->frame_count == 0 || clip->loop_count > clip->frame_count || clip->parts == 0 ||
        clip->parts >> model->part_count) {
        return MALFORMED("clip '%s' has no keyframes to play", clip->name);
    }
    const uint64_t last = (uint64_t)clip->first_frame + clip->frame_count - 1;
    for (uint32_t i = 0; i < model->part_count; i++) {
        if (clip->parts >> i & 1 && last >= model->parts[i].frame_count) {
            return MALFORMED("clip '%s' ends at frame %llu, but frames run from 0 to %u",
                             clip->name, (unsigned long long)last, model->parts[i].frame_count - 1);
        }
    }
    bool timed = isnormal(clip->rate) && clip->rate > 0;
    for (uint32_t i = 0; clip->holds && i < clip->frame_count; i++) {
        timed &= isnormal(clip->holds[i]) && clip->holds[i] > 0;
    }
    return timed || MALFORMED("the rate of clip '%s' is not a positive number", clip->name);
}

bool model_validate(moter_model *model, moter_error *error)
{
    if (model->part_count == 0 || model->clip_count == 0) {
        return MALFORMED("the model has no keyframes");
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        moter_part *part = &model->parts[i];
        if (i > 0 &&
            (part->parent >= i || part->parent_tag >= model->parts[part->parent].tag_count)) {
            return MALFORMED("part '%s' rides on a tag that is not there", part->name);
        }
        if (!validate_keyframes(model->memory, part, error) || !validate_mesh(part, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (!validate_clip(model, &model->clips[i], error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < model->texture_count; i++) {
        const moter_texture *texture = model->textures[i];
        if (texture->next && !(texture->seconds >= 1e-6 && texture->seconds < 1e9)) {
            return MALFORMED("texture '%s' shows for an impossible time", texture->path);
        }
    }
    return true;
}
