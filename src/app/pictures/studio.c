#include "app/pictures/studio.h"

#include "app/report.h"
#include "base/file.h"
#include "base/vector.h"
#include "image/image.h"
#include "model/excerpt.h"
#include "model/model.h"
#include "platform/process.h"

/* Building detail levels costs about as much as drawing the model this many times in software. */
constexpr int DRAWS_WORTH_DETAIL = 120;

/* A pixel at each side, and a little for rounding. */
constexpr float CELL_MARGIN = 2.1f;

typedef struct delivery {
    picture_consumer *consume;
    void *context;
    uint32_t shot;
    const moter_image *picture;
    bool failed;
    moter_error error;
} delivery;

static bool may_go_on(void *, float)
{
    return !stop_is_requested();
}

static void load_model(void *context)
{
    arrival *load = context;
    load->model = scene_load_model(load->path, &load->how, &load->error);
}

/* Where no thread can be had, the work is done at once. */
static thread *run_aside(void (*run)(void *context), void *context)
{
    thread *worker = thread_start(run, context);
    if (!worker) {
        run(context);
    }
    return worker;
}

void arrival_start(arrival *load, const char *path, const moter_load_options *how)
{
    *load = (arrival){.path = path, .how = *how};
    load->how.progress.report = may_go_on;
    load->worker = run_aside(load_model, load);
}

moter_model *arrival_wait(arrival *load, moter_error *error)
{
    thread_join(load->worker);
    if (!load->model && error) {
        *error = load->error;
    }
    moter_model *model = load->model;
    *load = (arrival){};
    return model;
}

bool studio_open(studio *room, const order *asked, moter_error *error)
{
    const options *given = &asked->given;
    const uint32_t width = given->size[0], height = given->size[1];
    *room = (studio){.asked = asked, .memory = {.error = error}};
    return headless_open(&room->gl, HEADLESS_CORE, error) &&
           scene_open(&room->stage, headless_function, given, error) &&
           (!given->shaders ||
            shader_folder_apply(&room->shaders, given->shaders, room->stage.renderer, error)) &&
           target_create(&room->canvas, width, height, SMOOTHING_MULTISAMPLE, error) &&
           image_allocate(&room->memory, &room->pictures[0], width, height) &&
           image_allocate(&room->memory, &room->pictures[1], width, height);
}

void studio_close(studio *room)
{
    arena_free(&room->memory);
    arena_free(&room->shaders.memory);
    target_free(&room->canvas);
    scene_close(&room->stage);
    headless_close(&room->gl);
}

static bool draw(studio *room, scene_moment moment, const moter_image *picture, moter_error *error)
{
    if (stop_is_requested()) {
        return fail(error, MOTER_ERROR_CANCELLED, "interrupted");
    }
    if (!scene_draw(&room->stage, picture->width, picture->height, moment, nullptr, error)) {
        return false;
    }
    target_read(&room->canvas, picture);
    return gl_check("drawing", error);
}

/* A still is framed on its pose, and only that keyframe is uploaded. With --time it keeps the whole
 * clip's framing, so that a series of stills lines up. */
static bool stage_still(scene *stage, const moter_model *model, arena *scratch)
{
    const options *given = stage->given;
    if (!isnan(given->time) || given->instances) {
        return scene_set_model(stage, model, given->clip, scratch->error);
    }
    moter_action action = {};
    const moter_model *pose = moter_action_play(&action, model, given->clip, 0, 0, scratch->error)
                                  ? model_cut_to_pose(scratch, model, &action, 0)
                                  : nullptr;
    return pose && scene_set_model(stage, pose, nullptr, scratch->error);
}

/* Whether the triangles, and not the pixels, take the time. */
static bool is_dense(const studio *room)
{
    const uint64_t pixels = (uint64_t)room->canvas.width * room->canvas.height;
    return model_triangle_count(room->stage.model) * room->stage.instance_count >=
           MAX(100000, pixels / 4);
}

/* Multisampling saves nothing on triangles that are smaller than pixels, and in software takes
 * twice as long over them. A user's shaders may count on the size of a pixel. */
static bool suit_canvas_to_still(studio *room, moter_error *error)
{
    const target old = room->canvas;
    const smoothing edges = is_dense(room) && !room->asked->given.shaders ? SMOOTHING_SUPERSAMPLE
                                                                          : SMOOTHING_MULTISAMPLE;
    if (edges == old.edges) {
        return true;
    }
    target_free(&room->canvas);
    return target_create(&room->canvas, old.width, old.height, edges, error);
}

bool studio_write_still(studio *room, const moter_model *model, const char *path,
                        moter_error *error)
{
    const double time = isnan(room->asked->given.time) ? 0 : room->asked->given.time;
    arena scratch = {.error = error};
    buffer png = {.memory = &scratch};
    file_ids inputs;
    const bool ok =
        order_list_inputs(room->asked, model, &scratch, &inputs) &&
        output_may_replace(path, inputs, error) && stage_still(&room->stage, model, &scratch) &&
        suit_canvas_to_still(room, error) &&
        draw(room, (scene_moment){time, time}, room->pictures, error) &&
        png_encode_drawing(room->pictures, &png) &&
        file_write_all(&(moter_file){path, buffer_contents(&png)}, 1, FOLDERS_MUST_EXIST, error);
    scene_set_model(&room->stage, nullptr, nullptr, nullptr);
    arena_free(&scratch);
    return ok;
}

/* A game turns a sprite about the model's origin, so a sheet does too, unless that lies outside. */
static moter_box centred_on_origin(moter_box box)
{
    if (box.min.x <= 0 && box.max.x >= 0 && box.min.z <= 0 && box.max.z >= 0) {
        const float x = MAX(-box.min.x, box.max.x), z = MAX(-box.min.z, box.max.z);
        return (moter_box){{-x, box.min.y, -z}, {x, box.max.y, z}};
    }
    return box;
}

/* One place for the camera that holds every vertex of every shot. */
static void frame_shots(studio *room, const storyboard *board)
{
    const bool is_sheet = room->asked->kind == OUTPUT_SHEET;
    const moter_model *model = room->stage.model;
    moter_box box = BOX_EMPTY;
    for (uint32_t i = 0; i < board->take_count; i++) {
        box = box_join(box, moter_action_bounds(&board->takes[i].action, model));
    }
    camera *eye = &room->stage.camera;
    *eye = camera_framing(is_sheet ? centred_on_origin(box) : box, eye->yaw, eye->pitch);
    for (const shot *next = board->shots; next < board->shots + board->shot_count; next++) {
        moter_stance stance;
        moter_action_stance(&next->take->action, model, next->clip_time, &stance);
        eye->yaw = eye->home_yaw + next->turn;
        camera_include(eye, model, &stance);
    }
    eye->yaw = eye->home_yaw;
    if (is_sheet) {
        eye->orthographic = true;
        eye->fill[0] = 1 - CELL_MARGIN / (float)room->canvas.width;
        eye->fill[1] = 1 - CELL_MARGIN / (float)room->canvas.height;
    }
}

/* Counts alone decide, so that the same command always gives the same pictures. */
static bool add_detail_if_it_pays(studio *room, uint32_t shot_count, moter_error *error)
{
    const scene *stage = &room->stage;
    if (stage->style.full_detail || shot_count == 1 ||
        (uint64_t)shot_count * stage->instance_count < DRAWS_WORTH_DETAIL || !is_dense(room)) {
        return true;
    }
    report_progress("simplifying", 0, 1);
    const moter_detail_options how = {.progress = {.report = may_go_on}};
    moter_detail *detail = moter_detail_build(stage->model, &how, error);
    const bool ok = detail && moter_mesh_set_detail(stage->mesh, detail, error);
    moter_detail_free(detail);
    report_progress_end();
    return ok;
}

bool studio_prepare(studio *room, const moter_model *model, storyboard *board, moter_error *error)
{
    const options *given = &room->asked->given;
    if (!storyboard_plan(board, room->asked, model) ||
        !scene_set_model(&room->stage, model, nullptr, error)) {
        return false;
    }
    room->stage.action = board->takes->action;
    scene_reset_camera(&room->stage);
    if (!given->instances && (given->sheet || given->turntable || board->take_count > 1)) {
        frame_shots(room, board);
    }
    return add_detail_if_it_pays(room, board->shot_count, error);
}

static void deliver(void *context)
{
    delivery *job = context;
    job->failed = !job->consume(job->context, job->shot, job->picture, &job->error);
}

bool studio_shoot(studio *room, const storyboard *board, uint32_t count, const char *doing,
                  picture_consumer *consume, void *context, moter_error *error)
{
    delivery job = {.consume = consume, .context = context};
    thread *consumer = nullptr;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const uint32_t index =
            (uint32_t)((uint64_t)i * (board->shot_count - 1) / MAX(count - 1, 1));
        const shot *next = &board->shots[index];
        report_progress(doing, i, count);
        room->stage.action = next->take->action;
        room->stage.camera.yaw = room->stage.camera.home_yaw + next->turn;
        ok = draw(room, (scene_moment){next->clip_time, next->film_time}, &room->pictures[i % 2],
                  error);
        thread_join(consumer);
        ok = ok && !job.failed;
        job.shot = index;
        job.picture = &room->pictures[i % 2];
        consumer = ok ? run_aside(deliver, &job) : nullptr;
    }
    thread_join(consumer);
    report_progress_end();
    if (job.failed) {
        *error = job.error;
    }
    return ok && !job.failed;
}
