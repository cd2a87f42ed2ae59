#include "app/view/bindings.h"

#include <math.h>
#include <string.h>

static void choose_clip(viewer *view, int which)
{
    transport_play(view, (uint32_t)which);
}

/* Stays within the lead part's list, so a player's legs and torso are browsed apart. */
static void step_clip(viewer *view, int which)
{
    const moter_model *model = view->stage.model;
    const uint32_t count = model->clip_count;
    uint32_t index = (uint32_t)MAX(transport_clip_index(view, view->play.lead), -which) + count;
    for (uint32_t tried = 0; tried < count; tried++) {
        index = (index + (which ? 1 : count - 1)) % count;
        if (model->clips[index].parts >> view->play.lead & 1) {
            transport_play(view, index);
            return;
        }
    }
}

static void toggle_pause(viewer *view, int)
{
    transport_set_paused(view, !view->play.paused);
}

static void step_frame(viewer *view, int which)
{
    const double count = transport_clip(view)->frame_count, position = transport_position(view);
    const double next = which ? floor(position + 0.01) + 1 : ceil(position - 0.01) - 1;
    transport_set_paused(view, true);
    transport_seek(view, fmod(next + count, count));
}

static void change_speed(viewer *view, int which)
{
    transport_set_speed(view, fmin(fmax(view->play.speed * (which ? 2 : 0.5), 1.0 / 32), 8));
}

static void toggle_looping(viewer *view, int)
{
    transport_toggle_looping(view);
}

static void toggle_sound(viewer *view, int)
{
    view->play.muted = !view->play.muted;
    audio_set_muted(view->play.sound, view->play.muted);
    viewer_notice(view, "Sound: %s", view->play.muted ? "off" : "on");
}

static void reset_camera(viewer *view, int)
{
    scene_reset_camera(&view->stage);
    view->stage.turn = 0;
    viewer_adopt_camera(view);
}

static void toggle_full_screen(viewer *view, int)
{
    window_toggle_full_screen(view->window);
}

static void next_skin(viewer *view, int)
{
    const moter_strings skins = view->stage.model->skins;
    uint32_t *skin = &view->stage.style.skin;
    if (skins.count < 2) {
        viewer_notice(view, "This model has one skin");
        return;
    }
    *skin = (*skin + 1) % skins.count;
    viewer_notice(view, "Skin %u of %u: %s", *skin + 1, skins.count, skins.items[*skin]);
}

static void step_model(viewer *view, int which)
{
    shelf_step(view, which ? 1 : -1);
}

static void reload(viewer *view, int)
{
    view->models.wants_load = true;
}

static void take_screenshot(viewer *view, int)
{
    view->wants_screenshot = true;
}

static void toggle_help(viewer *view, int)
{
    view->show.help = !view->show.help;
}

static void quit(viewer *view, int)
{
    view->wants_to_quit = true;
}

#define ON(field) .flag = offsetof(viewer, field)
#define OFF(field) ON(field), .is_inverted = true

/* clang-format off */
const binding BINDINGS[] = {
    {"Play", "0-9",          "Choose a clip",           .act = choose_clip, .needs_model = true},
    {nullptr,   "Up / Down",    "Previous or next clip",   .act = step_clip, .needs_model = true, .repeats = true},
    {nullptr,   "Space",        "Pause",                   .act = toggle_pause},
    {nullptr,   "Left / Right", "Step one keyframe",       .act = step_frame, .needs_model = true, .repeats = true},
    {nullptr,   "- / +",        "Slower or faster",        .act = change_speed},
    {nullptr,   "L",            "Loop or play once",       .act = toggle_looping, .needs_model = true},
    {nullptr,   "B",            "Blending",                OFF(stage.style.stepped)},
    {nullptr,   "T",            "Turning",                 ON(play.turning)},
    {nullptr,   "M",            "Mute",                    .act = toggle_sound},

    {"Camera", "Left drag",  "Orbit",                   .act = nullptr},
    {nullptr,   "Middle drag",  "Pan (or right drag)",     .act = nullptr},
    {nullptr,   "Wheel",        "Zoom",                    .act = nullptr},
    {nullptr,   "Enter",        "Reset the camera",        .act = reset_camera, .needs_model = true},
    {nullptr,   "O",            "Orthographic view",       ON(stage.camera.orthographic)},
    {nullptr,   "F",            "Full screen",             .act = toggle_full_screen},

    {"Show", "G",            "Grid",                    ON(show.grid)},
    {nullptr,   "X",            "Axes",                    ON(show.axes)},
    {nullptr,   "E",            "Edges",                   ON(stage.style.edges)},
    {nullptr,   "N",            "Normals",                 ON(show.normals)},
    {nullptr,   "A",            "Tags",                    ON(show.tags)},
    {nullptr,   "V",            "Bounds",                  ON(show.bounds)},
    {nullptr,   "U",            "Lighting",                OFF(stage.style.unlit)},
    {nullptr,   "P",            "Smooth texels",           OFF(stage.style.nearest)},
    {nullptr,   "D",            "Background",              OFF(stage.hides_backdrop)},
    {nullptr,   "I",            "Counts and warnings",     ON(show.counts)},
    {nullptr,   "Tab",          "Panels",                  OFF(show.hidden_panels)},

    {"Files", "S",           "Next skin",               .act = next_skin, .needs_model = true},
    {nullptr,   "Page Up / Page Down", "Previous or next model", .act = step_model, .repeats = true},
    {nullptr,   "R",            "Reload",                  .act = reload},
    {nullptr,   "F12",          "Screenshot",              .act = take_screenshot},
    {nullptr,   "H",            "Help",                    .act = toggle_help},
    {nullptr,   "Esc",          "Quit",                    .act = quit},
};
/* clang-format on */

const size_t BINDING_COUNT = COUNT_OF(BINDINGS);

/* Which of the row's keys this is, or -1. */
static int match(const binding *row, const char *key)
{
    if (strcmp(row->keys, "0-9") == 0) {
        return is_digit(key[0]) ? key[0] - '0' : -1;
    }
    span rest = span_of(row->keys);
    for (int which = 0; !span_is_empty(rest); which++) {
        if (span_equals(span_trim(span_take_until(&rest, '/')), key)) {
            return which;
        }
    }
    return -1;
}

bool binding_is_on(const viewer *view, const binding *row)
{
    return *((const bool *)view + row->flag) != row->is_inverted;
}

void bindings_press(viewer *view, const char *key, bool is_repeat)
{
    for (const binding *row = BINDINGS; row < BINDINGS + BINDING_COUNT; row++) {
        const int which = match(row, key);
        if (which < 0 || (is_repeat && !row->repeats) || (row->needs_model && !view->stage.model)) {
            continue;
        }
        if (row->flag) {
            bool *flag = (bool *)view + row->flag;
            *flag = !*flag;
            viewer_notice(view, "%s: %s", row->meaning, binding_is_on(view, row) ? "on" : "off");
        } else if (row->act) {
            row->act(view, which);
        }
    }
}
