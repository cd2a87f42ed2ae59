/* The window's state, shared by the files of this folder. view.c runs the loop. */
#pragma once

#include "app/scene.h"
#include "app/shader_folder.h"
#include "app/view/job.h"
#include "app/view/widgets.h"
#include "audio/audio.h"
#include "platform/watch.h"
#include "platform/window.h"
#include "render/gpu_timer.h"

/* Time is worked out from the last change of speed, never summed, so it cannot drift. */
typedef struct transport {
    double time_at_anchor, anchor, speed;
    bool paused, muted, turning;
    uint32_t lead; /* the part whose clip the timeline shows */
    audio *sound;
    bool has_sought_device;
} transport;

/* The models that were asked for, and the one on show. */
typedef struct shelf {
    arena memory;
    moter_strings paths; /* none stands for the built-in scene */
    uint32_t index;
    char *dropped_texture;
    moter_model *model;
    const char *shown_path; /* its entry in `paths`; anything else means another was asked for */
    bool wants_load, has_shown_any;
    job loading, simplifying;
    watch files;
} shelf;

typedef struct switches {
    bool grid, axes, normals, tags, bounds;
    bool help, counts, hidden_panels;
} switches;

/* Averages, refreshed a few times a second so that they can be read. */
typedef struct frame_meter {
    double rate, cpu_seconds, gpu_seconds;
    double since, cpu_sum;
    uint32_t frames;
    moter_draw_counts counts;
    gpu_timer timer;
} frame_meter;

typedef enum problem_source { PROBLEM_MODEL, PROBLEM_SHADER, PROBLEM_SOURCES } problem_source;

typedef enum drag_kind { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_TIMELINE } drag_kind;

typedef struct viewer {
    const options *given;
    window *window;
    window_shape shape;
    scene stage;
    moter_box framing; /* what the camera is easing toward */
    transport play;
    shelf models;
    shader_folder shaders;
    watch shader_files, background_files;
    switches show;
    widgets ui;
    frame_meter meter;

    double now;
    drag_kind drag;
    float list_scroll[MOTER_MAX_PARTS];    /* in rows */
    bool reveals_clip;                     /* the lists should scroll to the clips that play */
    moter_error problems[PROBLEM_SOURCES]; /* each stays on screen until it is put right */
    char notice[512];
    double notice_until;
    bool needs_drawing, wants_screenshot, wants_to_quit, has_failed;
} viewer;

/* view.c */

/* Shows a line for a few seconds. */
PRINTF_LIKE(2) void viewer_notice(viewer *view, const char *format, ...);

/* The same for a failure, which goes to standard error too. */
void viewer_complain(viewer *view, const char *message);

/* Puts a lasting problem on screen and on standard error. nullptr clears it. */
void viewer_set_problem(viewer *view, problem_source source, const moter_error *problem);

void viewer_update_title(viewer *view);

/* Takes over the camera that the scene has just placed, and leaves room for the panels. */
void viewer_adopt_camera(viewer *view);

/* transport.c */

double transport_time(const viewer *view);
const moter_clip *transport_clip(const viewer *view);

/* How many keyframes into the lead clip the pose stands. */
double transport_position(const viewer *view);

/* Takes up the clips that the scene has just been given, `offset` seconds in. */
void transport_restart(viewer *view, double offset);
void transport_sync_sound(viewer *view);
void transport_play(viewer *view, uint32_t clip);
void transport_seek(viewer *view, double position);
/* From one keyframe to the clip that holds it, at that keyframe. */
void transport_widen_to_clip(viewer *view);

void transport_set_paused(viewer *view, bool paused);
void transport_set_speed(viewer *view, double speed);
void transport_toggle_looping(viewer *view);

/* The index of the clip that a part is playing, or -1 for a bare range. */
int32_t transport_clip_index(const viewer *view, uint32_t part);

/* shelf.c */

/* Replaces the list with the models that the paths stand for, and asks for the first. */
bool shelf_fill(viewer *view, moter_strings paths, moter_error *error);
void shelf_step(viewer *view, int step);
void shelf_set_texture(viewer *view, const char *path);

/* Starts loads, and takes in what the other threads have finished. */
void shelf_update(viewer *view);
void shelf_close(shelf *models);

/* input.c */

event_handler viewer_handle_event;

/* guides.c */

bool guides_draw(viewer *view, const moter_view *eye, moter_error *error);

/* Whether the pixel lies within the outline of the model's box. */
bool guides_model_covers(const viewer *view, moter_vec2 pixel);

/* panels.c, with a file for each of the larger ones */

void panels_draw(viewer *view);
void clip_lists_draw(viewer *view, rect room);
void timeline_draw(viewer *view, rect bar);
void help_draw(viewer *view);
