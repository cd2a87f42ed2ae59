/* From a clip and a time to a pose. A "step" counts keyframes in playing order. */
#include "model/model.h"

#include <math.h>

/* The position, in units of 1 / rate, at which the step begins. */
static double step_start(const moter_clip *clip, uint32_t step)
{
    if (!clip->holds) {
        return step;
    }
    double position = 0;
    for (uint32_t i = 0; i < step; i++) {
        position += clip->holds[i];
    }
    return position;
}

static uint32_t step_frame(const moter_clip *clip, uint32_t step)
{
    return clip->first_frame + (clip->reversed ? clip->frame_count - 1 - step : step);
}

static double end_position(const moter_clip *clip)
{
    return step_start(clip, clip->loop_count ? clip->frame_count : clip->frame_count - 1);
}

/* The step at `position`, with the share of it that has passed as the fraction. */
static double steps_at(const moter_clip *clip, double position)
{
    uint32_t step = 0;
    for (; clip->holds && step + 1 < clip->frame_count && position >= clip->holds[step]; step++) {
        position -= clip->holds[step];
    }
    return clip->holds ? step + position / clip->holds[step] : position;
}

moter_pose moter_clip_pose(const moter_clip *clip, double time)
{
    if (clip->frame_count == 0) {
        return (moter_pose){0, 0, 0};
    }
    const uint32_t last = clip->frame_count - 1, loop_step = clip->frame_count - clip->loop_count;
    const double end = end_position(clip);
    double position = fmin(fmax(time * clip->rate, 0), 0x1p53);
    if (position >= end) {
        if (!clip->loop_count) {
            return (moter_pose){step_frame(clip, last), step_frame(clip, last), 0};
        }
        const double loop_start = step_start(clip, loop_step);
        position = loop_start + fmod(position - loop_start, end - loop_start);
    }
    const double steps = fmax(steps_at(clip, position), 0);
    const uint32_t step = (uint32_t)fmin(steps, last);
    const uint32_t next = step < last ? step + 1 : clip->loop_count ? loop_step : last;
    return (moter_pose){step_frame(clip, step), step_frame(clip, next), (float)(steps - step)};
}

double moter_clip_duration(const moter_clip *clip)
{
    return clip->frame_count ? end_position(clip) / clip->rate : 0;
}

double clip_time_at(const moter_clip *clip, double steps)
{
    const uint32_t step = (uint32_t)fmin(steps, clip->frame_count - 1);
    const double hold = clip->holds ? clip->holds[step] : 1;
    return (step_start(clip, step) + (steps - step) * hold) / clip->rate;
}
