/* Which moments of an animation become keyframes. A flipbook keeps its keys, and anything else is
 * sampled at the bake rate. Every clip loops: an end that repeats the start gets no keyframe. */
#include "formats/gltf/scene.h"

#include <math.h>

/* Times are floats, so a step this near to 1, in units of 1 / rate, is meant to be 1. */
constexpr double STEP_TOLERANCE = 0.01;

/* Keys from time 0 to the end of the animation. */
typedef struct timeline {
    const gltf_animation *animation;
    const gltf_channel
        *flipbook; /* whose keys these are; nullptr if they are multiples of 1 / rate */
    uint32_t key_count;
    double rate;
} timeline;

static bool shows_one_target_a_key(const gltf_channel *channel)
{
    for (size_t key = 0; key < channel->key_count; key++) {
        uint32_t active = 0;
        for (size_t i = 0; i < channel->width; i++) {
            const float weight = channel->values[key * channel->width + i];
            active += (uint32_t)(weight != 0);
            if (weight != 0 && (weight != 1 || active > 1)) {
                return false;
            }
        }
        if (key > 0 ? channel->times[key] == channel->times[key - 1] : channel->times[0] < 0) {
            return false;
        }
    }
    return true;
}

/* A flipbook fades from one morph target to the next, with all of its meshes in step. */
static const gltf_channel *find_flipbook(const gltf_animation *animation)
{
    const gltf_channel *first = animation->channels;
    for (const gltf_channel *channel = first; channel < first + animation->channel_count;
         channel++) {
        if (channel->property != NODE_WEIGHTS || channel->interpolation != GLTF_LINEAR ||
            channel->key_count < 2 || channel->key_count != first->key_count ||
            memcmp((const void *)channel->times, (const void *)first->times,
                   first->key_count * sizeof *first->times) != 0 ||
            channel->times[channel->key_count - 1] != animation->duration ||
            !shows_one_target_a_key(channel)) {
            return nullptr;
        }
    }
    return animation->channel_count ? first : nullptr;
}

static double key_time(const timeline *line, uint32_t key)
{
    if (line->flipbook) {
        const uint32_t lead = line->key_count - line->flipbook->key_count;
        return key < lead ? 0 : (double)line->flipbook->times[key - lead];
    }
    return key + 1 == line->key_count ? (double)line->animation->duration : key / line->rate;
}

/* Five digits undo what storing the times as floats did to a rate such as 24 or 29.97. */
static double tidy_rate(double rate)
{
    const double scale = pow(10, 4 - floor(log10(rate)));
    return round(rate * scale) / scale;
}

static timeline make_timeline(const gltf_animation *animation, double bake_rate)
{
    timeline line = {animation, find_flipbook(animation), 0, bake_rate};
    if (line.flipbook) {
        const gltf_channel *keys = line.flipbook;
        line.key_count = keys->key_count + (keys->times[0] > 0);
        line.rate = tidy_rate((keys->key_count - 1) / (double)(animation->duration - *keys->times));
    } else {
        const double steps = ceil((double)animation->duration * bake_rate - STEP_TOLERANCE);
        line.key_count = (uint32_t)fmin(steps, 2 * MOTER_MAX_FRAMES) + 1;
    }
    return line;
}

static bool values_agree(const gltf_channel *channel, const float *a, const float *b)
{
    float size = 0, difference = 0, opposite = 0;
    for (uint32_t i = 0; i < channel->width; i++) {
        size = fmaxf(size, fabsf(a[i]));
        difference = fmaxf(difference, fabsf(a[i] - b[i]));
        opposite = fmaxf(opposite, fabsf(a[i] + b[i]));
    }
    const bool is_rotation = channel->property == NODE_ROTATION;
    return (is_rotation ? fminf(difference, opposite) : difference) <= 1e-4f * size + 1e-6f;
}

/* `states` is room for two of the scene's states. */
static bool ends_as_it_starts(const gltf_animation *animation, size_t state_size, float *states)
{
    float *start = states, *end = states + state_size;
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        const gltf_channel *channel = &animation->channels[i];
        gltf_sample(channel, 0, start);
        gltf_sample(channel, animation->duration, end);
        if (!values_agree(channel, start + channel->state, end + channel->state)) {
            return false;
        }
    }
    return true;
}

static bool set_holds(loader *load, const timeline *line, moter_clip *clip)
{
    float *holds = ARENA_NEW(load->memory, float, clip->frame_count);
    bool even = true;
    for (uint32_t i = 0; holds && i < clip->frame_count; i++) {
        const bool has_next = i + 1 < line->key_count;
        const double hold = has_next ? (key_time(line, i + 1) - key_time(line, i)) * line->rate : 1;
        holds[i] = fabs(hold - 1) <= STEP_TOLERANCE ? 1 : (float)hold;
        even &= holds[i] == 1;
    }
    if (holds && even) {
        arena_release(load->memory, holds);
        return true;
    }
    clip->holds = holds;
    return holds;
}

static bool add_clip(gltf_document *doc, const timeline *line, bool is_closed, gltf_plan *plan)
{
    const uint32_t count = line->key_count - (is_closed && line->key_count > 1);
    if (plan->frame_count + (uint64_t)count > MOTER_MAX_FRAMES) {
        return fail(doc->load->error, MOTER_ERROR_LIMIT,
                    "with animation '%.40s' the model passes the limit of %d keyframes%s",
                    line->animation->name, MOTER_MAX_FRAMES,
                    line->flipbook ? "" : " (a lower --bake-rate makes fewer)");
    }
    moter_clip *clip =
        loader_add_clip(doc->load, line->animation->name, plan->frame_count, count, true);
    if (!clip) {
        return false;
    }
    clip->rate = line->rate;
    clip->parts = (uint8_t)(1u << doc->load->model->part_count); /* the part comes next */
    for (uint32_t key = 0; key < count; key++) {
        gltf_moment *moment = ARENA_APPEND(doc->scratch, plan->moments, plan->frame_count);
        if (!moment) {
            return false;
        }
        *moment = (gltf_moment){line->animation, (float)key_time(line, key)};
    }
    return set_holds(doc->load, line, clip);
}

bool gltf_plan_clips(gltf_document *doc, const gltf_scene *scene, gltf_plan *plan)
{
    const uint32_t count = gltf_count(doc, "animations");
    gltf_animation *animations = ARENA_NEW(doc->scratch, gltf_animation, count);
    float *states = ARENA_NEW(doc->scratch, float, 2 * scene->state_size);
    if (!animations || !states) {
        return false;
    }
    *plan = (gltf_plan){.only_node = GLTF_NONE};
    moter_model *model = doc->load->model;
    model->rate = doc->load->options.bake_rate;
    for (uint32_t i = 0; i < count; i++) {
        gltf_animation *animation = &animations[i];
        if (!gltf_read_animation(doc, scene, gltf_entry(doc, "animations", i), animation)) {
            return false;
        }
        const timeline line = make_timeline(animation, doc->load->options.bake_rate);
        if (!add_clip(doc, &line, ends_as_it_starts(animation, scene->state_size, states), plan)) {
            return false;
        }
        model->rate = i == 0 ? line.rate : model->rate;
    }
    return count > 0 || ARENA_APPEND(doc->scratch, plan->moments, plan->frame_count);
}
