/* `moter view`: the loop. It draws while something moves, and otherwise sleeps. */
#include "app/commands.h"
#include "app/embedded.h"
#include "app/report.h"
#include "app/view/screenshot.h"
#include "base/path.h"
#include "base/utf8.h"
#include "base/vector.h"
#include "image/image.h"

#include <stdlib.h>
#include <string.h>

constexpr double NOTICE_SECONDS = 2.5;
constexpr double METER_SECONDS = 0.5;
constexpr double TURN_DEGREES_A_SECOND = 6; /* the tutorial's 0.1 a frame, at 60 Hz */
constexpr double FRAMING_SECONDS = 0.25;
constexpr float MODEL_SHARE = 0.72f;

/* Most models load within this, and the window then opens with the model in it. */
constexpr double FIRST_PICTURE_PATIENCE = 0.25;

void viewer_notice(viewer *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(view->notice, sizeof view->notice, format, arguments);
    va_end(arguments);
    view->notice_until = view->now + NOTICE_SECONDS;
    view->needs_drawing = true;
}

void viewer_complain(viewer *view, const char *message)
{
    report("%s", message);
    viewer_notice(view, "%s", message);
    view->notice_until += NOTICE_SECONDS;
}

void viewer_set_problem(viewer *view, problem_source source, const moter_error *problem)
{
    moter_error *shown = &view->problems[source];
    if (problem && strcmp(problem->message, shown->message) != 0) {
        report("%s", problem->message);
    }
    *shown = problem ? *problem : (moter_error){};
}

void viewer_update_title(viewer *view)
{
    const moter_model *model = view->stage.model;
    arena scratch = {};
    const char *raw = !model ? "moter"
                             : arena_printf(&scratch, "%s – %s – moter", transport_clip(view)->name,
                                            path_name(model->path));
    const char *title = raw ? utf8_repair(&scratch, raw) : nullptr;
    window_set_title(view->window, title ? title : "moter");
    arena_free(&scratch);
}

void viewer_adopt_camera(viewer *view)
{
    view->stage.camera.fill[0] = view->stage.camera.fill[1] = MODEL_SHARE;
    view->stage.camera.fixed_distance /= MODEL_SHARE;
    view->framing = view->stage.camera.subject;
}

static bool load_shaders(viewer *view, moter_error *error)
{
    const bool ok =
        shader_folder_apply(&view->shaders, view->given->shaders, view->stage.renderer, error);
    watch_set(&view->shader_files, view->shaders.paths);
    viewer_set_problem(view, PROBLEM_SHADER, ok ? nullptr : error);
    view->needs_drawing = true;
    return ok;
}

static void follow_files(viewer *view)
{
    moter_error error;
    if (watch_poll(&view->shader_files, view->now, 0)) {
        load_shaders(view, &error);
    }
    if (watch_poll(&view->background_files, view->now, WATCH_INTERVAL)) {
        view->needs_drawing = true;
        if (!scene_set_background(&view->stage, view->given->backgrounds, &error)) {
            viewer_complain(view, error.message);
        }
    }
    shelf_update(view);
}

/* What changes by itself, other than the clips and the background. */
static void drift(viewer *view, double seconds)
{
    scene *stage = &view->stage;
    if (view->play.turning && !view->play.paused) {
        stage->turn =
            (float)fmod(stage->turn + seconds * view->play.speed * TURN_DEGREES_A_SECOND, 360);
    }
    moter_box *subject = &stage->camera.subject;
    const float gap = vec3_length(vec3_sub(subject->min, view->framing.min)) +
                      vec3_length(vec3_sub(subject->max, view->framing.max));
    if (stage->model && gap > 2e-3f * box_radius(view->framing)) {
        const float share = (float)-expm1(-seconds / FRAMING_SECONDS);
        subject->min = vec3_lerp(subject->min, view->framing.min, share);
        subject->max = vec3_lerp(subject->max, view->framing.max, share);
        view->needs_drawing = true;
    }
    if (view->notice[0] && view->now > view->notice_until) {
        view->notice[0] = '\0';
        view->needs_drawing = true;
    }
}

static void count_frame(frame_meter *meter, double began, bool is_running)
{
    const double now = system_seconds(), gpu_seconds = gpu_timer_collect(&meter->timer);
    meter->cpu_sum += now - began;
    meter->frames++;
    if (!is_running || now - meter->since >= METER_SECONDS || meter->rate == 0) {
        meter->rate = is_running ? meter->frames / (now - meter->since) : meter->rate;
        meter->cpu_seconds = meter->cpu_sum / meter->frames;
        meter->gpu_seconds = gpu_seconds < 0 ? meter->gpu_seconds : gpu_seconds;
        meter->since = now;
        meter->cpu_sum = meter->frames = 0;
    }
}

static void draw_frame(viewer *view)
{
    const uint32_t width = view->shape.width, height = view->shape.height;
    const double time = transport_time(view), began = system_seconds();
    frame_meter *meter = &view->meter;
    moter_error error;
    view->needs_drawing = false;
    meter->counts = (moter_draw_counts){};
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    widgets_begin(&view->ui, width, height, view->shape.scale);

    gpu_timer_begin(&meter->timer);
    bool ok =
        scene_draw(&view->stage, width, height, (scene_moment){time, time}, &meter->counts, &error);
    gpu_timer_end(&meter->timer);
    if (ok && view->stage.model) {
        const moter_view eye = scene_view(&view->stage, width, height, time);
        ok = guides_draw(view, &eye, &error);
    }
    if (view->wants_screenshot) {
        ok = overlay_draw_screen(view->ui.layer, width, height, &error) && ok;
        screenshot_save(view);
        view->wants_screenshot = false;
    }
    if (!ok) {
        viewer_set_problem(view, PROBLEM_SHADER, &error);
    }
    panels_draw(view);
    if (!overlay_draw_screen(view->ui.layer, width, height, &error)) {
        viewer_set_problem(view, PROBLEM_SHADER, &error);
    }
    count_frame(meter, began, !view->play.paused);
    window_present(view->window);
}

static void run_loop(viewer *view)
{
    const double opened = view->now;
    for (double before = opened; !view->wants_to_quit;) {
        view->now = system_seconds();
        follow_files(view);
        if (view->has_failed) {
            return;
        }
        drift(view, view->now - before);
        before = view->now;
        view->shape = window_measure(view->window);

        const bool is_loading = !job_is_idle(&view->models.loading);
        const bool is_early =
            !view->models.has_shown_any && view->now - opened < FIRST_PICTURE_PATIENCE;
        const bool is_playing = !view->play.paused && view->stage.model;
        const bool is_visible = view->shape.width > 0 && view->shape.height > 0 && !is_early;
        const bool draws = is_visible && (view->needs_drawing || is_playing);
        if (draws || (is_visible && is_loading)) {
            draw_frame(view);
        }
        window_wait(draws ? 0 : WATCH_INTERVAL);
    }
}

static bool open_viewer(viewer *view, moter_error *error)
{
    const options *given = view->given;
    arena scratch = {.error = error};
    moter_image icon;
    if (shelf_fill(view, given->operands, error) &&
        image_decode(&scratch, EMBEDDED_ICON->bytes, &icon)) {
        view->window =
            window_open(given->size[0], given->size[1], &icon, viewer_handle_event, view, error);
    }
    arena_free(&scratch);
    if (!view->window) {
        return false;
    }
    shelf_update(view);
    if (!scene_open(&view->stage, window_function, given, error)) {
        return false;
    }
    view->ui.layer = overlay_create(view->stage.renderer, EMBEDDED_FONT->bytes, error);
    watch_set(&view->background_files, given->backgrounds);
    /* A broken shader can be mended while the window is open, but a mistyped folder cannot. */
    view->has_failed = view->ui.layer && given->shaders && !load_shaders(view, error) &&
                       error->status == MOTER_ERROR_FILE;
    view->now = view->play.anchor = view->meter.since = system_seconds();
    return view->ui.layer;
}

static void close_viewer(viewer *view)
{
    audio_close(view->play.sound);
    gpu_timer_free(&view->meter.timer);
    overlay_free(view->ui.layer);
    scene_close(&view->stage);
    shelf_close(&view->models);
    window_close(view->window);
    arena_free(&view->shaders.memory);
    arena_free(&view->shader_files.memory);
    arena_free(&view->background_files.memory);
}

exit_status run_view(const options *given)
{
    viewer view = {.given = given,
                   .ui.scale = 1,
                   .play = {.speed = 1,
                            .paused = !isnan(given->time) || given->is_one_frame,
                            .muted = given->mute,
                            .turning = given->spin}};
    moter_error error;
    const bool opened = open_viewer(&view, &error);
    if (opened) {
        run_loop(&view);
    } else {
        report("%s", error.message);
    }
    close_viewer(&view);
    return opened && !view.has_failed ? EXIT_DONE : EXIT_FAILED;
}
