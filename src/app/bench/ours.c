/* The methods that draw exactly as the viewer does. */
#include "app/bench/trial.h"
#include "app/report.h"

static bool show_progress(void *, float done)
{
    report_progress("building detail levels", (uint32_t)(100 * done), 100);
    return true;
}

static bool prepare_scene(trial *run, bool exact_only)
{
    if (!scene_set_model(&run->stage, run->model, run->stage.given->clip, run->error)) {
        return false;
    }
    const moter_detail_options how = {exact_only, {.report = show_progress}};
    moter_detail *detail = moter_detail_build(run->model, &how, run->error);
    const bool ok = detail && moter_mesh_set_detail(run->stage.mesh, detail, run->error);
    moter_detail_free(detail);
    return ok;
}

static bool prepare_exact(trial *run)
{
    return prepare_scene(run, true);
}

static bool prepare_levels(trial *run)
{
    return prepare_scene(run, false);
}

static bool draw_scene(trial *run, double time, moter_draw_counts *counts)
{
    return scene_draw(&run->stage, BENCH_WIDTH, BENCH_HEIGHT, (scene_moment){time, time}, counts,
                      run->error);
}

static bool prepare_quad(trial *run)
{
    run->stage.chosen_backdrop =
        moter_backdrop_create(run->stage.renderer, run->model->background, run->error);
    return run->stage.chosen_backdrop;
}

static bool draw_quad(trial *run, double time, moter_draw_counts *counts)
{
    *counts = (moter_draw_counts){.triangles = 2, .draw_calls = 1};
    return draw_scene(run, time, nullptr);
}

const method METHOD_GPU = {"gpu", .prepare = prepare_exact, .draw = draw_scene};
const method METHOD_GPU_LOD = {"gpu-lod", .prepare = prepare_levels, .draw = draw_scene};
const method METHOD_QUAD = {"quad", true, .prepare = prepare_quad, .draw = draw_quad};
