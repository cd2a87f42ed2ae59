/* Opening, stepping through and reloading models. */
#include "app/report.h"
#include "app/view/viewer.h"
#include "base/path.h"
#include "formats/search.h"
#include "model/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An exporter writes for a while, and often several files. */
constexpr double MODEL_SETTLE_SECONDS = 0.1;

static const char *wanted_path(const shelf *models)
{
    return models->paths.count ? models->paths.items[models->index] : nullptr;
}

static void ask_for_another(shelf *models)
{
    free(models->dropped_texture);
    models->dropped_texture = nullptr;
    models->wants_load = true;
}

bool shelf_fill(viewer *view, moter_strings paths, moter_error *error)
{
    arena memory = {.error = error};
    moter_strings found = {};
    disk files = {};
    bool any_failed = false;
    for (uint32_t i = 0; i < paths.count; i++) {
        if (any_failed) {
            report("%s", error->message);
        }
        any_failed = !model_search(&memory, &files, paths.items[i], &found);
    }
    disk_close(&files);
    if (paths.count > 0 && found.count == 0) {
        arena_free(&memory);
        return false;
    }
    if (any_failed) {
        report("%s", error->message);
    }
    shelf *models = &view->models;
    arena_free(&models->memory);
    models->memory = memory;
    models->paths = found;
    models->index = 0;
    models->shown_path = "";
    ask_for_another(models);
    return true;
}

void shelf_step(viewer *view, int step)
{
    shelf *models = &view->models;
    const int64_t count = models->paths.count;
    if (count < 2) {
        viewer_notice(view, "Open a folder or an archive to step through its models");
        return;
    }
    models->index = (uint32_t)(((int64_t)models->index + count + step) % count);
    ask_for_another(models);
}

void shelf_set_texture(viewer *view, const char *path)
{
    free(view->models.dropped_texture);
    view->models.dropped_texture = strdup(path);
    view->models.wants_load = true;
}

/* A texture that is missing may yet be saved beside the model. */
static void watch_model(shelf *models, const moter_model *model)
{
    arena scratch = {};
    moter_strings paths = {};
    const char *path = wanted_path(models);
    bool misses_texture = false;
    for (uint32_t i = 0; model && i < model->texture_count; i++) {
        misses_texture |= model->textures[i]->origin == MOTER_TEXTURE_MISSING;
    }
    for (uint32_t i = 0; path && model && i < model->sources.count; i++) {
        strings_add(&scratch, &paths, model->sources.items[i]);
    }
    const char *folder = path && (misses_texture || !model) ? path_folder(&scratch, path) : nullptr;
    if (folder) {
        strings_add(&scratch, &paths, folder);
        strings_add(&scratch, &paths, path);
    }
    watch_set(&models->files, paths);
    arena_free(&scratch);
}

/* Clips are matched by name, since an edit may move or renumber them. */
static void resume_clips(viewer *view, const moter_action *before)
{
    scene *stage = &view->stage;
    for (uint32_t part = 0; part < stage->model->part_count; part++) {
        const moter_clip *clip = &before->tracks[part].clip;
        const uint32_t last = clip->first_frame + clip->frame_count - 1;
        char range[32];
        snprintf(range, sizeof range, "%u-%u", clip->reversed ? last : clip->first_frame,
                 clip->reversed ? clip->first_frame : last);
        if (clip->parts) {
            moter_action_play(&stage->action, stage->model, *clip->name ? clip->name : range, 0, 0,
                              nullptr);
        }
    }
    for (uint32_t part = 0; part < stage->model->part_count; part++) {
        stage->action.tracks[part].start = before->tracks[part].start;
    }
    view->play.lead = MIN(view->play.lead, stage->model->part_count - 1);
    transport_sync_sound(view);
}

/* Among several models, --clip and --skin are for those that have them. */
static bool insists(const shelf *models)
{
    return !models->has_shown_any && models->paths.count <= 1;
}

static bool show_model(viewer *view, const moter_model *model, bool is_reload, moter_error *error)
{
    const options *given = view->given;
    const scene before = view->stage;
    const bool has_clip = insists(&view->models) ||
                          moter_action_play(&(moter_action){}, model, given->clip, 0, 0, nullptr);
    if (!scene_set_model(&view->stage, model, has_clip ? given->clip : nullptr, error)) {
        return false;
    }
    if (is_reload) {
        view->stage.camera = before.camera;
        if (before.model->skins.count > 0) {
            model_find_skin(model, before.model->skins.items[before.style.skin],
                            &view->stage.style.skin);
        }
        resume_clips(view, &before.action);
    } else {
        viewer_adopt_camera(view);
        memset(view->list_scroll, 0, sizeof view->list_scroll);
        if (given->load.skin) {
            model_find_skin(model, given->load.skin, &view->stage.style.skin);
        }
        transport_restart(view, view->models.has_shown_any || isnan(given->time) ? 0 : given->time);
        if (given->is_one_frame && has_clip) {
            transport_widen_to_clip(view);
        }
        if (model_triangle_count(model) == 0) {
            viewer_notice(view, "This model has no triangles; A shows its tags");
        }
    }
    return true;
}

static void keep_model(viewer *view, moter_model *model)
{
    shelf *models = &view->models;
    job_stop(&models->simplifying);
    moter_model_free(models->model);
    models->model = model;
    models->shown_path = wanted_path(models);
    models->has_shown_any = true;
    watch_model(models, model);
    viewer_update_title(view);
}

static void finish_load(viewer *view)
{
    shelf *models = &view->models;
    job *work = &models->loading;
    const bool is_reload = models->model && models->shown_path == wanted_path(models);
    if (work->model && show_model(view, work->model, is_reload, &work->error)) {
        keep_model(view, work->model);
        work->model = nullptr;
        report_warnings(models->model);
        viewer_set_problem(view, PROBLEM_MODEL, nullptr);
        job_simplify(&models->simplifying, models->model, view->given->no_lod);
        return;
    }
    viewer_set_problem(view, PROBLEM_MODEL, &work->error);
    view->has_failed = insists(models);
    if (!is_reload) {
        scene_set_model(&view->stage, nullptr, nullptr, nullptr);
        audio_stop(view->play.sound);
        keep_model(view, nullptr);
    }
}

void shelf_update(viewer *view)
{
    shelf *models = &view->models;
    models->wants_load |= watch_poll(&models->files, view->now, MODEL_SETTLE_SECONDS);
    if (models->wants_load) {
        models->loading.is_cancelled = !job_is_idle(&models->loading);
    }
    if (models->loading.is_finished) {
        if (!models->wants_load) {
            finish_load(view);
        }
        job_stop(&models->loading);
        view->needs_drawing = true;
    }
    if (models->wants_load && job_is_idle(&models->loading)) {
        moter_load_options how = view->given->load;
        how.texture = models->dropped_texture ? models->dropped_texture : how.texture;
        how.skin = insists(models) ? how.skin : nullptr;
        job_load(&models->loading, wanted_path(models), how);
        models->wants_load = false;
    }
    job *detail = &models->simplifying;
    if (detail->is_finished) {
        if (!detail->detail ||
            !moter_mesh_set_detail(view->stage.mesh, detail->detail, &detail->error)) {
            viewer_complain(view, detail->error.message);
        }
        job_stop(detail);
        view->needs_drawing = true;
    }
}

void shelf_close(shelf *models)
{
    job_stop(&models->loading);
    job_stop(&models->simplifying);
    moter_model_free(models->model);
    free(models->dropped_texture);
    arena_free(&models->files.memory);
    arena_free(&models->memory);
}
