/* The clock, the choice of clip, and the sound that follows both. */
#include "app/view/viewer.h"
#include "base/vector.h"
#include "model/model.h"

constexpr double FADE_SECONDS = 0.18;

/* Keeps a moment that is meant to be on a keyframe from rounding into the one before. */
constexpr double NUDGE = 1e-6;

double transport_time(const viewer *view)
{
    const transport *play = &view->play;
    return play->time_at_anchor + (play->paused ? 0 : (view->now - play->anchor) * play->speed);
}

static void drop_anchor(viewer *view)
{
    view->play.time_at_anchor = transport_time(view);
    view->play.anchor = view->now;
}

const moter_clip *transport_clip(const viewer *view)
{
    return &view->stage.action.tracks[view->play.lead].clip;
}

static double time_in_clip(const viewer *view)
{
    return fmax(transport_time(view) - view->stage.action.tracks[view->play.lead].start, 0);
}

double transport_position(const viewer *view)
{
    const moter_clip *clip = transport_clip(view);
    const moter_pose pose = moter_clip_pose(clip, time_in_clip(view));
    const uint32_t offset = pose.frame_a - clip->first_frame;
    return (clip->reversed ? clip->frame_count - 1 - offset : offset) + (double)pose.blend;
}

int32_t transport_clip_index(const viewer *view, uint32_t part)
{
    const moter_model *model = view->stage.model;
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (model->clips[i].name == view->stage.action.tracks[part].clip.name) {
            return (int32_t)i;
        }
    }
    return -1;
}

/* The device is first sought when there is something to hear. */
void transport_sync_sound(viewer *view)
{
    transport *play = &view->play;
    const moter_clip *clip = transport_clip(view);
    if (clip->sound.bytes.size == 0) {
        audio_stop(play->sound);
        return;
    }
    moter_error error;
    if (!play->has_sought_device) {
        play->has_sought_device = true;
        play->sound = audio_open(&error);
        if (!play->sound) {
            viewer_complain(view, error.message);
        }
    }
    audio_set_muted(play->sound, play->muted);
    audio_set_paused(play->sound, play->paused);
    audio_set_speed(play->sound, play->speed);
    if (play->sound &&
        !audio_play(play->sound, clip->sound, clip->loop_count, time_in_clip(view), &error)) {
        viewer_complain(view, error.message);
    }
}

static void set_time_in_clips(viewer *view, double seconds)
{
    for (uint32_t part = 0; part < MOTER_MAX_PARTS; part++) {
        view->stage.action.tracks[part].start = transport_time(view) - seconds;
        view->stage.action.tracks[part].fade = 0;
    }
}

void transport_restart(viewer *view, double offset)
{
    view->play.lead = 0;
    view->reveals_clip = true;
    set_time_in_clips(view, offset);
    transport_sync_sound(view);
}

void transport_play(viewer *view, uint32_t clip)
{
    scene *stage = &view->stage;
    if (clip >= stage->model->clip_count) {
        return;
    }
    const moter_clip *chosen = &stage->model->clips[clip];
    action_start(&stage->action, stage->model, chosen, transport_time(view),
                 view->play.paused ? 0 : FADE_SECONDS * view->play.speed);
    if (!(chosen->parts >> view->play.lead & 1)) {
        view->play.lead = (uint32_t)__builtin_ctz(chosen->parts);
    }
    if (view->given->instances == 0) {
        view->framing = box_join(view->framing, moter_action_bounds(&stage->action, stage->model));
    }
    view->reveals_clip = true;
    transport_sync_sound(view);
    viewer_update_title(view);
}

void transport_seek(viewer *view, double position)
{
    set_time_in_clips(view, clip_time_at(transport_clip(view), position + NUDGE));
}

void transport_widen_to_clip(viewer *view)
{
    const moter_model *model = view->stage.model;
    const uint32_t frame = transport_clip(view)->first_frame;
    for (uint32_t i = 0; model->part_count == 1 && i < model->clip_count; i++) {
        const moter_clip *clip = &model->clips[i];
        const uint32_t offset = frame - clip->first_frame;
        if (offset < clip->frame_count) {
            transport_play(view, i);
            transport_seek(view, clip->reversed ? clip->frame_count - 1 - offset : offset);
            return;
        }
    }
}

void transport_set_paused(viewer *view, bool paused)
{
    drop_anchor(view);
    view->play.paused = paused;
    audio_set_paused(view->play.sound, paused);
    if (!paused && view->stage.model) {
        transport_sync_sound(view); /* the timeline may have moved meanwhile */
    }
}

void transport_set_speed(viewer *view, double speed)
{
    drop_anchor(view);
    view->play.speed = speed;
    audio_set_speed(view->play.sound, speed);
}

void transport_toggle_looping(viewer *view)
{
    const double position = transport_position(view);
    const bool loops = transport_clip(view)->loop_count == 0;
    for (uint32_t part = 0; part < view->stage.model->part_count; part++) {
        moter_clip *clip = &view->stage.action.tracks[part].clip;
        if (clip->name == transport_clip(view)->name) {
            clip->loop_count = loops ? clip->frame_count : 0;
        }
    }
    transport_seek(view, position);
    transport_sync_sound(view);
}
