#include "app/scene.h"

#include "app/embedded.h"
#include "base/file.h"
#include "base/vector.h"
#include "formats/files/files.h"
#include "image/image.h"
#include "model/background.h"
#include "model/model.h"
#include "platform/heap.h"
#include "render/matrix.h"

#include <glad/gl.h>
#include <stdlib.h>

static const moter_color PLAIN_COLOR = {0x28, 0x28, 0x28, 255};
constexpr float THREE_QUARTER_YAW = 35;
constexpr float THREE_QUARTER_PITCH = 15;

moter_model *scene_load_model(const char *path, const moter_load_options *how, moter_error *error)
{
    if (path) {
        return moter_model_load(path, how, error);
    }
    /* --texture names a file on the disk, so it joins the embedded ones. */
    arena scratch = {.error = error};
    moter_file *files = ARENA_NEW(&scratch, moter_file, EMBEDDED_SCENE_COUNT + 1);
    moter_bytes texture = {};
    moter_model *model = nullptr;
    if (files && (!how->texture || file_map(how->texture, &texture, error))) {
        files[0] = (moter_file){how->texture, texture};
        memcpy(files + 1, EMBEDDED_SCENE, EMBEDDED_SCENE_COUNT * sizeof *files);
        const bool has_texture = how->texture;
        file_set set = {files + !has_texture, EMBEDDED_SCENE_COUNT + has_texture};
        const moter_files embedded = file_set_files(&set);
        moter_load_options chosen = *how;
        chosen.files = &embedded;
        model = moter_model_load("MoTer3D.MESH3DANIMX", &chosen, error);
        file_unmap(texture);
    }
    arena_free(&scratch);
    return model;
}

/* The nth --scroll and --span go with the nth picture. */
static void apply_motion(const options *given, moter_background *background)
{
    for (uint32_t i = 0; i < background->layer_count; i++) {
        if (i < given->scrolls.count) {
            options_parse_pair(given->scrolls.items[i], background->layers[i].scroll);
        }
        if (i < given->spans.count) {
            options_parse_pair(given->spans.items[i], background->layers[i].span);
        }
    }
}

static bool add_choice(arena *scratch, const char *choice, moter_background *background)
{
    if (strcmp(choice, "none") == 0) {
        background->color = (moter_color){};
        return true;
    }
    if (color_parse(choice, &background->color)) {
        return true;
    }
    if (background->layer_count == MOTER_MAX_LAYERS) {
        return fail(scratch->error, MOTER_ERROR_ARGUMENT, "a background has at most four pictures");
    }
    moter_texture *texture = ARENA_NEW(scratch, moter_texture, 1);
    moter_bytes encoded;
    if (!texture || !file_map(choice, &encoded, scratch->error)) {
        return false;
    }
    const bool decoded = image_decode(scratch, encoded, &texture->image);
    file_unmap(encoded);
    background->layers[background->layer_count++] = layer_default(texture);
    return decoded || fail_within(scratch->error, choice);
}

bool scene_set_background(scene *stage, moter_strings choices, moter_error *error)
{
    arena scratch = {.error = error};
    moter_background background = {.color = PLAIN_COLOR};
    moter_backdrop *backdrop = nullptr;
    bool ok = true;
    for (uint32_t i = 0; ok && i < choices.count; i++) {
        ok = add_choice(&scratch, choices.items[i], &background);
    }
    if (ok && background.layer_count > 0) {
        apply_motion(stage->given, &background);
        backdrop = moter_backdrop_create(stage->renderer, &background, error);
        ok = backdrop;
    }
    arena_free(&scratch);
    if (ok) {
        moter_backdrop_free(stage->chosen_backdrop);
        stage->chosen_backdrop = backdrop;
        stage->plain_color = background.color;
        stage->has_chosen_background = choices.count > 0;
    }
    return ok;
}

bool scene_open(scene *stage, moter_gl_loader *loader, const options *given, moter_error *error)
{
    heap_keep_freed_memory();
    *stage = (scene){.given = given,
                     .renderer = moter_renderer_create(loader, error),
                     .instance_count = MAX(given->instances, 1),
                     .camera = camera_framing((moter_box){{0, 0, 0}, {0, 0, 0}}, 0, 0),
                     .style = {.unlit = given->unlit, .full_detail = given->no_lod}};
    if (!stage->renderer) {
        return false;
    }
    stage->instances = calloc(stage->instance_count, sizeof *stage->instances);
    return stage->instances ? scene_set_background(stage, given->backgrounds, error)
                            : fail(error, MOTER_ERROR_LIMIT, "out of memory for %u instances",
                                   stage->instance_count);
}

void scene_close(scene *stage)
{
    moter_mesh_free(stage->mesh);
    moter_backdrop_free(stage->own_backdrop);
    moter_backdrop_free(stage->chosen_backdrop);
    moter_renderer_free(stage->renderer);
    free(stage->instances);
    *stage = (scene){};
}

static bool make_own_backdrop(const scene *stage, const moter_model *model,
                              moter_backdrop **backdrop, moter_error *error)
{
    if (!model->background || stage->has_chosen_background) {
        return true;
    }
    moter_background background = *model->background;
    apply_motion(stage->given, &background);
    *backdrop = moter_backdrop_create(stage->renderer, &background, error);
    return *backdrop;
}

bool scene_set_model(scene *stage, const moter_model *model, const char *clip, moter_error *error)
{
    moter_action action = {};
    moter_mesh *mesh = nullptr;
    moter_backdrop *backdrop = nullptr;
    if (model) {
        if (moter_action_play(&action, model, clip, 0, 0, error)) {
            mesh = moter_mesh_create(stage->renderer, model, error);
        }
        if (!mesh || !make_own_backdrop(stage, model, &backdrop, error)) {
            moter_mesh_free(mesh);
            return false;
        }
    }
    moter_mesh_free(stage->mesh);
    moter_backdrop_free(stage->own_backdrop);
    stage->model = model;
    stage->mesh = mesh;
    stage->own_backdrop = backdrop;
    stage->action = action;
    if (model) {
        stage->style.skin = model->skin;
        scene_reset_camera(stage);
    }
    return true;
}

/* A crowd stands in a square grid whose cells are as wide as keyframe 0's diagonal. */
static moter_box first_keyframe_box(const moter_model *model)
{
    return moter_action_bounds(&(moter_action){.tracks = {{.clip = {.frame_count = 1, .rate = 1}}}},
                               model);
}

static uint32_t grid_side(const scene *stage)
{
    return (uint32_t)ceil(sqrt(stage->instance_count));
}

static void include_in_view(void *eye, const moter_model *model, const moter_stance *stance)
{
    camera_include(eye, model, stance);
}

void scene_reset_camera(scene *stage)
{
    const options *given = stage->given;
    const bool is_crowd = given->instances > 0, orthographic = stage->camera.orthographic;
    const bool is_placed = is_crowd || !isnan(given->yaw) || !isnan(given->pitch);
    const float yaw = !is_placed ? THREE_QUARTER_YAW : isnan(given->yaw) ? 0 : (float)given->yaw;
    const float pitch = !is_placed            ? THREE_QUARTER_PITCH
                        : isnan(given->pitch) ? 0
                                              : (float)given->pitch;
    stage->camera = camera_framing(moter_action_bounds(&stage->action, stage->model), yaw, pitch);
    stage->camera.orthographic = orthographic;
    if (is_crowd) {
        const float radius = box_radius(first_keyframe_box(stage->model));
        const float half = radius * (float)grid_side(stage);
        stage->camera.subject = (moter_box){{-half, -half, -radius}, {half, half, radius}};
        stage->camera.fixed_distance = camera_distance_for(half);
    } else {
        action_visit_keyframes(&stage->action, stage->model, include_in_view, &stage->camera);
    }
}

moter_view scene_view(const scene *stage, uint32_t width, uint32_t height, double time)
{
    moter_view view = {.width = width, .height = height, .time = time, .style = stage->style};
    camera_aim(&stage->camera, &view);
    return view;
}

void scene_place_instances(scene *stage, double clip_time)
{
    const bool is_crowd = stage->given->instances > 0;
    const moter_box box = is_crowd ? first_keyframe_box(stage->model) : stage->camera.subject;
    const vec3s centre = vector_in(box_centre(box));
    mat4s turned = glms_rotate_make(glm_rad(stage->turn), (vec3s){{1, 1, 0}});
    turned = glms_translate(turned, glms_vec3_negate(centre));
    if (!is_crowd) {
        turned = glms_mat4_mul(glms_translate_make(centre), turned);
    }
    const uint32_t side = grid_side(stage);
    const float cell = 2 * box_radius(box), middle = (float)(side - 1) / 2;
    const double lead = moter_action_duration(&stage->action, stage->model) / stage->instance_count;
    for (uint32_t i = 0; i < stage->instance_count; i++) {
        const uint32_t column = i % side, row = i / side;
        moter_instance *instance = &stage->instances[i];
        *instance = (moter_instance){matrix_out(turned), &stage->action, clip_time + lead * i};
        instance->transform.m[12] += ((float)column - middle) * cell;
        instance->transform.m[13] += ((float)row - middle) * cell;
    }
}

bool scene_draw(scene *stage, uint32_t width, uint32_t height, scene_moment moment,
                moter_draw_counts *counts, moter_error *error)
{
    moter_backdrop *backdrop = stage->hides_backdrop          ? nullptr
                               : stage->has_chosen_background ? stage->chosen_backdrop
                                                              : stage->own_backdrop;
    const moter_color plain = stage->plain_color;
    glClearColor((float)plain.r / 255, (float)plain.g / 255, (float)plain.b / 255,
                 (float)plain.a / 255);
    glClear(GL_DEPTH_BUFFER_BIT | (backdrop ? 0 : GL_COLOR_BUFFER_BIT));

    const moter_view view = scene_view(stage, width, height, moment.background_time);
    if (backdrop && !moter_backdrop_draw(backdrop, &view, error)) {
        return false;
    }
    if (!stage->model) {
        return true;
    }
    scene_place_instances(stage, moment.clip_time);
    return moter_mesh_draw(stage->mesh, &view, stage->instances, stage->instance_count, counts,
                           error);
}
