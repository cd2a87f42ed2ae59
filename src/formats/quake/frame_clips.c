#include "formats/quake/frame_clips.h"

#include "formats/files/game_folder.h"
#include "formats/quake/clip_list.h"
#include "formats/quake/frame_names.h"

#include <stdio.h>
#include <strings.h>

/* More clips than this cannot be what the names were meant to say. */
constexpr int MOST_CLIPS = 1024;
constexpr int NAME_ROOM = 96;

/* Quake 2 plays these frames of a player, whatever they are called. A held weapon has no deaths. */
static const struct {
    const char *name;
    uint32_t frame_count;
} PLAYER_CLIPS[] = {
    {"stand", 40}, {"run", 6},     {"attack", 8},  {"pain1", 4},   {"pain2", 4},
    {"pain3", 4},  {"jump", 6},    {"flip", 12},   {"salute", 11}, {"taunt", 17},
    {"wave", 11},  {"point", 12},  {"crstnd", 19}, {"crwalk", 6},  {"crattak", 9},
    {"crpain", 4}, {"crdeath", 5}, {"death1", 6},  {"death2", 6},  {"death3", 8},
};
constexpr int PLAYER_FRAMES = 198;
constexpr int WEAPON_FRAMES = 173;

typedef struct grouping {
    loader *load;
    const frame_name *names;
    uint32_t frame_count;
    uint32_t first_clip; /* the model's first clip of this part */
} grouping;

static bool is_taken(const grouping *in, const char *name)
{
    const moter_model *model = in->load->model;
    for (uint32_t i = in->first_clip; i < model->clip_count; i++) {
        if (strcasecmp(model->clips[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A name that recurs gets "_2" and so on; after a few, the clip's index. */
static moter_clip *add_clip(const grouping *in, const char *name, uint32_t first, uint32_t count)
{
    char unique[NAME_ROOM + 16];
    const uint32_t index = in->load->model->clip_count;
    snprintf(unique, sizeof unique, index < MOST_CLIPS ? "%s" : "%s_%u", name, index);
    for (uint32_t number = 2; index < MOST_CLIPS && is_taken(in, unique); number++) {
        number = number < 10 ? number : MAX(number, index);
        snprintf(unique, sizeof unique, "%s_%u", name, number);
    }
    return loader_add_clip(in->load, unique, first, count, !clip_name_is_death(name));
}

/* In id's own models the hundreds number the clip: pain201 begins pain2. Others count through. */
static moter_clip *add_run(const grouping *in, uint32_t first, uint32_t count)
{
    const frame_name *start = &in->names[first];
    const int length = (int)MIN(span_length(start->stem), NAME_ROOM - 16);
    const bool counts_on = first > 0 && start[-1].number == start->number - 1;
    char name[NAME_ROOM];
    if (length == 0) {
        snprintf(name, sizeof name, count == in->frame_count ? "all" : "frames");
    } else if (start->number >= 100 && start->number % 100 <= 1 && !counts_on) {
        snprintf(name, sizeof name, "%.*s%d", length, start->stem.begin, start->number / 100);
    } else {
        snprintf(name, sizeof name, "%.*s", length, start->stem.begin);
    }
    return add_clip(in, name, first, count);
}

/* Names are noise if they would cut the frames to crumbs, or if all that stands among unnamed
 * frames is a few crumbs, such as the shapes that an exporter found in the scene. */
static bool names_are_noise(const grouping *in, uint32_t first, uint32_t end)
{
    uint32_t runs = 0, longest_named = 0, unnamed = 0;
    for (uint32_t frame = first, length; frame < end; frame += length) {
        const frame_name *name = &in->names[frame];
        length = frame_names_run(name, end - frame);
        const bool is_named = !span_is_empty(name->stem);
        runs += !name->is_code;
        unnamed += is_named ? 0 : length;
        longest_named = MAX(longest_named, is_named ? length : 0);
    }
    return runs > MOST_CLIPS || (runs >= 8 && 3 * runs > 2 * (end - first)) ||
           (unnamed > 2 && longest_named <= 2);
}

static bool add_runs(const grouping *in, uint32_t first, uint32_t end)
{
    if (first < end && names_are_noise(in, first, end)) {
        return add_clip(in, end - first == in->frame_count ? "all" : "frames", first, end - first);
    }
    for (uint32_t length; first < end; first += length) {
        length = frame_names_run(&in->names[first], end - first);
        if (!add_run(in, first, length)) {
            return false;
        }
    }
    return true;
}

/* Known by where its names change or, if it has none, by its length and its folder. */
static bool is_quake2_player(const grouping *in, const char *path)
{
    if (in->frame_count < WEAPON_FRAMES || strcmp(in->load->model->format, "MD2") != 0) {
        return false;
    }
    uint32_t frame = 0, boundary = 0, matches = 0;
    for (size_t i = 0; i < COUNT_OF(PLAYER_CLIPS); boundary += PLAYER_CLIPS[i++].frame_count) {
        while (frame < MIN(boundary, in->frame_count)) {
            frame += frame_names_run(&in->names[frame], in->frame_count - frame);
        }
        matches += frame == boundary;
    }
    const bool is_nameless = span_is_empty(in->names->stem) && matches == 1;
    return is_nameless ? in->frame_count == PLAYER_FRAMES &&
                             strcasestr(path_in_full(in->load, path), "players/")
                       : matches >= 12 && !names_are_noise(in, 0, in->frame_count);
}

static bool add_player_clips(const grouping *in)
{
    uint32_t first = 0;
    for (size_t i = 0;
         i < COUNT_OF(PLAYER_CLIPS) && first + PLAYER_CLIPS[i].frame_count <= in->frame_count;
         first += PLAYER_CLIPS[i++].frame_count) {
        if (!add_clip(in, PLAYER_CLIPS[i].name, first, PLAYER_CLIPS[i].frame_count)) {
            return false;
        }
    }
    return add_runs(in, first, in->frame_count);
}

static bool add_around_groups(const grouping *in, const moter_clip *groups, uint32_t group_count)
{
    uint32_t first = 0;
    for (const moter_clip *group = groups; group < groups + group_count; group++) {
        moter_clip *clip = add_runs(in, first, group->first_frame)
                               ? add_run(in, group->first_frame, group->frame_count)
                               : nullptr;
        if (!clip) {
            return false;
        }
        const char *name = clip->name;
        *clip = *group;
        clip->name = name;
        first = group->first_frame + group->frame_count;
    }
    return add_runs(in, first, in->frame_count);
}

static bool add_listed(const grouping *in, clip_list list)
{
    for (const listed_clip *row = list.rows; row < list.rows + list.count; row++) {
        char name[NAME_ROOM];
        snprintf(name, sizeof name, "%.*s", (int)span_length(row->name), row->name.begin);
        if (!*name) {
            snprintf(name, sizeof name, "clip%td", row - list.rows);
        }
        moter_clip *clip = add_clip(in, name, row->first_frame, row->frame_count);
        if (!clip) {
            return false;
        }
        clip->rate = row->rate > 0 ? row->rate : clip->rate;
        clip->loop_count = row->loop_count < 0 ? clip->loop_count
                                               : MIN((uint32_t)row->loop_count, row->frame_count);
        clip->reversed = row->reversed;
    }
    return true;
}

bool clips_from_frames(loader *load, const char *path)
{
    moter_model *model = load->model;
    const moter_part *part = &model->parts[model->part_count - 1];
    frame_name *names = ARENA_NEW(&load->scratch, frame_name, part->frame_count);
    grouping in = {load, names, part->frame_count, model->clip_count};
    while (in.first_clip > 0 && model->clips[in.first_clip - 1].parts >> (model->part_count - 1)) {
        in.first_clip--;
    }
    const uint32_t group_count = model->clip_count - in.first_clip;
    const moter_clip *groups =
        arena_copy(&load->scratch, group_count ? model->clips + in.first_clip : nullptr,
                   group_count, sizeof *groups);
    clip_list list;
    if (!names || !groups || !clip_list_read(load, path, part->frame_count, &list)) {
        return false;
    }
    model->clip_count = in.first_clip;
    if (list.count > 0) {
        return add_listed(&in, list);
    }
    frame_names_parse(names, part->frame_names, part->frame_count);
    return is_quake2_player(&in, path) ? add_player_clips(&in)
                                       : add_around_groups(&in, groups, group_count);
}
