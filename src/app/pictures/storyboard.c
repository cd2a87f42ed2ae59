#include "app/pictures/storyboard.h"

#include "base/text.h"
#include "image/gif.h"

#include <math.h>

constexpr int MOST_SHOTS = 1000000;
constexpr double TURNTABLE_SECONDS = 4;

static double moving_time(const moter_clip *clip)
{
    return clip->frame_count > 1 ? moter_clip_duration(clip) : 0;
}

/* Of the clips that the parts play together, the longest sets the pace. */
static const moter_clip *leading_clip(const moter_action *action, const moter_model *model)
{
    const moter_clip *leader = &action->tracks[0].clip;
    for (uint32_t part = 1; part < model->part_count; part++) {
        const moter_clip *clip = &action->tracks[part].clip;
        leader = moving_time(clip) > moving_time(leader) ? clip : leader;
    }
    return leader;
}

/* A loop leaves out its end, which is its start again. Any other clip shows both of its ends. */
static bool cut_take(storyboard *board, take *cut, const order *asked, const moter_clip *clip)
{
    const double fps = asked->given.fps > 0 ? asked->given.fps : clip->rate;
    double length = isnan(asked->given.time) ? moving_time(clip) : 0;
    cut->name = *clip->name ? clip->name : "frames";
    cut->loops = clip->loop_count > 0;
    bool shows_end = !cut->loops && length > 0;
    if (asked->given.turntable && board->take_count == 1) {
        length = cut->loops && length > 0 ? length * fmax(round(TURNTABLE_SECONDS / length), 1)
                                          : fmax(length, TURNTABLE_SECONDS);
        shows_end = false;
    }
    const double most = asked->kind == OUTPUT_GIF ? floor(length * GIF_MOST_FPS + 1e-6) : INFINITY;
    const double steps = fmax(fmin(round(length * fps), most), 1);
    if (!((board->shot_count + steps + shows_end) * MAX(asked->given.directions, 1) <=
          MOST_SHOTS)) {
        return fail(board->memory.error, MOTER_ERROR_LIMIT,
                    "this would pass the limit of %d pictures", MOST_SHOTS);
    }
    cut->first_shot = board->shot_count;
    cut->shot_count = (uint32_t)steps + shows_end;
    cut->seconds = length > 0 ? length / steps : 1 / fps;
    board->shot_count += cut->shot_count;
    return true;
}

static bool cut_takes(storyboard *board, const order *asked, const moter_model *model)
{
    const char *choice = asked->given.clip;
    const bool takes_all = choice && span_equals(span_of(choice), "all");
    board->take_count = takes_all ? model->clip_count : 1;
    board->takes = ARENA_NEW(&board->memory, take, board->take_count);
    for (uint32_t i = 0; board->takes && i < board->take_count; i++) {
        take *cut = &board->takes[i];
        if (!moter_action_play(&cut->action, model, takes_all ? nullptr : choice, 0, 0,
                               board->memory.error)) {
            return false;
        }
        const moter_clip *clip = takes_all ? &model->clips[i] : leading_clip(&cut->action, model);
        for (uint32_t part = 0; takes_all && part < model->part_count; part++) {
            if (clip->parts >> part & 1) {
                cut->action.tracks[part].clip = *clip;
            }
        }
        if (!cut_take(board, cut, asked, clip)) {
            return false;
        }
    }
    return board->takes;
}

bool storyboard_plan(storyboard *board, const order *asked, const moter_model *model)
{
    if (!cut_takes(board, asked, model)) {
        return false;
    }
    const options *given = &asked->given;
    const uint32_t directions = MAX(given->directions, 1);
    board->shot_count *= directions;
    board->shots = ARENA_NEW(&board->memory, shot, board->shot_count);
    shot *next = board->shots;
    for (uint32_t direction = 0; next && direction < directions; direction++) {
        double film_time = isnan(given->time) ? 0 : given->time;
        for (const take *cut = board->takes; cut < board->takes + board->take_count; cut++) {
            for (uint32_t i = 0; i < cut->shot_count; i++, next++) {
                const double turn = given->turntable
                                        ? (double)(next - board->shots) / board->shot_count
                                        : (double)direction / directions;
                *next = (shot){cut, isnan(given->time) ? i * cut->seconds : given->time, film_time,
                               (float)(360 * turn)};
                film_time += cut->seconds;
            }
        }
    }
    return next;
}
