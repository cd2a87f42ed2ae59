/* Choosing clips by name, and fading between them. */
#include "base/number.h"
#include "model/model.h"

#include <math.h>
#include <string.h>

/* A fade never needs more than two keyframes at once: it runs along the blend that was showing to
 * the nearer of its keyframes, and from there to the clip's first. So a fade can interrupt a fade.
 */
static moter_pose fade_pose(moter_pose from, uint32_t target, float progress)
{
    const bool toward_b = from.frame_a != target && (from.frame_b == target || from.blend > 0.5f);
    const uint32_t stop = toward_b ? from.frame_b : from.frame_a;
    const float to_stop = toward_b ? 1 - from.blend : from.blend;
    const float travelled = progress * (to_stop + (float)(stop != target));
    if (travelled < to_stop) {
        from.blend += toward_b ? travelled : -travelled;
        return from;
    }
    return (moter_pose){stop, target, travelled - to_stop};
}

moter_pose moter_action_pose(const moter_action *action, uint32_t part, double time)
{
    const moter_track *track = &action->tracks[part];
    const moter_pose pose = moter_clip_pose(&track->clip, time - track->start);
    if (time >= track->start || track->fade <= 0) {
        return pose;
    }
    return fade_pose(track->from, pose.frame_a,
                     (float)fmax(1 - (track->start - time) / track->fade, 0));
}

double moter_action_duration(const moter_action *action, const moter_model *model)
{
    double longest = 0;
    for (uint32_t part = 0; part < model->part_count; part++) {
        longest = fmax(longest, moter_clip_duration(&action->tracks[part].clip));
    }
    return longest;
}

static const moter_clip *clip_named(const moter_model *model, span name)
{
    const moter_clip *found = nullptr;
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const moter_clip *clip = &model->clips[i];
        if (span_equals(name, clip->name) &&
            (!found || memcmp(name.begin, clip->name, span_length(name)) == 0)) {
            found = clip;
        }
    }
    return found;
}

/* A range moves every part that is long enough to have it. */
static bool make_range(const moter_model *model, int64_t first, int64_t last, moter_clip *clip,
                       moter_error *error)
{
    const int64_t low = MIN(first, last), high = MAX(first, last);
    *clip = (moter_clip){.name = "", .rate = model->rate, .reversed = first > last};
    uint32_t most_frames = 0;
    for (uint32_t part = 0; part < model->part_count; part++) {
        most_frames = MAX(most_frames, model->parts[part].frame_count);
        clip->parts |= (uint8_t)((low >= 0 && high < model->parts[part].frame_count) << part);
    }
    if (!clip->parts) {
        return fail(error, MOTER_ERROR_ARGUMENT,
                    "%s: there is no frame %lld: frames run from 0 to %u", model->path,
                    (long long)(low < 0 ? low : high), most_frames - 1);
    }
    clip->first_frame = (uint32_t)low;
    clip->frame_count = clip->loop_count = (uint32_t)(high - low + 1);
    return true;
}

static bool find_clip(const moter_model *model, span text, moter_clip *clip, moter_error *error)
{
    const moter_clip *named = clip_named(model, text);
    int64_t first = 0, last = 0;
    if (!named && span_to_integer(text, &first) && first >= 0 && first < model->clip_count) {
        named = &model->clips[first];
    }
    if (named) {
        *clip = *named;
        return true;
    }
    span rest = text;
    if (span_to_integer(span_take_until(&rest, '-'), &first) && span_to_integer(rest, &last)) {
        return make_range(model, first, last, clip, error);
    }
    char near[256];
    text_list_near(near, sizeof near, text, &model->clips->name, model->clip_count, sizeof *clip);
    if (*near) {
        return fail(error, MOTER_ERROR_ARGUMENT, "%s: there is no clip '%.*s'; near names: %s",
                    model->path, SPAN_ARGUMENTS(text), near);
    }
    return fail(error, MOTER_ERROR_ARGUMENT,
                "%s: there is no clip '%.*s'; clips run from 0 ('%s') to %u ('%s')", model->path,
                SPAN_ARGUMENTS(text), model->clips->name, model->clip_count - 1,
                model->clips[model->clip_count - 1].name);
}

static void give_to_parts(const moter_clip *clip, moter_clip *chosen)
{
    for (uint32_t part = 0; part < MOTER_MAX_PARTS; part++) {
        if (clip->parts >> part & 1) {
            chosen[part] = *clip;
        }
    }
}

/* Fills `chosen` for each part that the named clips move. */
static bool choose_clips(const moter_model *model, span names, moter_clip *chosen,
                         moter_error *error)
{
    do {
        const bool is_one_name = clip_named(model, names);
        const span name = span_take_until(&names, is_one_name ? '\0' : '+');
        moter_clip clip = {};
        if (!find_clip(model, name, &clip, error)) {
            return false;
        }
        give_to_parts(&clip, chosen);
    } while (!span_is_empty(names));
    return true;
}

static moter_clip default_clip(const moter_model *model, uint32_t part)
{
    const moter_clip *found = nullptr;
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const moter_clip *clip = &model->clips[i];
        if (clip->parts >> part & 1 && (!found || (clip->is_default && !found->is_default))) {
            found = clip;
        }
    }
    const moter_clip still = {.name = "", .frame_count = 1, .rate = model->rate};
    return found ? *found : still;
}

/* Takes a clip for each part, or a zeroed one where the part may carry on. */
static void start_chosen(moter_action *action, const moter_model *model, const moter_clip *chosen,
                         double now, double fade)
{
    uint32_t moved = 0;
    for (uint32_t part = 0; part < model->part_count; part++) {
        moved |= chosen[part].parts;
    }
    for (uint32_t part = 0; part < model->part_count; part++) {
        moter_track *track = &action->tracks[part];
        const bool is_playing = track->clip.frame_count > 0;
        /* A torso cannot go on dying once the legs that died with it are running. */
        if (!chosen[part].parts && moved && is_playing && !(track->clip.parts & moved)) {
            continue;
        }
        const moter_clip clip = chosen[part].parts ? chosen[part] : default_clip(model, part);
        const moter_pose from = moter_action_pose(action, part, now);
        const bool is_there = from.blend == 0 && from.frame_a == moter_clip_pose(&clip, 0).frame_a;
        const double lead = is_playing && !is_there ? fmax(fade, 0) : 0;
        *track = (moter_track){clip, now + lead, lead, from};
    }
}

void action_start(moter_action *action, const moter_model *model, const moter_clip *clip,
                  double now, double fade)
{
    moter_clip chosen[MOTER_MAX_PARTS] = {};
    give_to_parts(clip, chosen);
    start_chosen(action, model, chosen, now, fade);
}

bool moter_action_play(moter_action *action, const moter_model *model, const char *clip, double now,
                       double fade, moter_error *error)
{
    moter_clip chosen[MOTER_MAX_PARTS] = {};
    if (clip && !choose_clips(model, span_of(clip), chosen, error)) {
        return false;
    }
    start_chosen(action, model, chosen, now, fade);
    return true;
}
