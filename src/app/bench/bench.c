/* The `bench` command: chooses the models and the methods, and runs each pair. */
#include "app/bench/blob.h"
#include "app/bench/figures.h"
#include "app/commands.h"
#include "app/report.h"
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "image/image.h"
#include "model/background.h"
#include "model/model.h"

constexpr int USUAL_TRIANGLES = 1000000;
constexpr int CROWD_TRIANGLES = 1000;
constexpr int SWEEP_FEWEST_TRIANGLES = 1000;
constexpr int SWEEP_MOST_TRIANGLES = 10000000;
constexpr int SWEEP_MOST_INSTANCES = 100000;

/* A sweep drops a method once a frame takes this long, as the next step is ten times the work. */
constexpr double SWEEP_PATIENCE_MS = 500;

/* The backgrounds come first, so that --save keeps a picture of the model. */
static const method *const METHODS[METHOD_COUNT] = {&METHOD_STRIPS, &METHOD_QUAD, &METHOD_IMMEDIATE,
                                                    &METHOD_CPU,    &METHOD_GPU,  &METHOD_GPU_LOD};

static bool add_method(figures *run, span name, moter_error *error)
{
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        if (!span_equals(name, METHODS[i]->name)) {
            continue;
        }
        for (uint32_t j = 0; j < run->result_count; j++) {
            if (run->results[j].way == METHODS[i]) {
                return fail(error, MOTER_ERROR_ARGUMENT, "--method names %s twice",
                            METHODS[i]->name);
            }
        }
        run->results[run->result_count++].way = METHODS[i];
        return true;
    }
    return fail(
        error, MOTER_ERROR_ARGUMENT,
        "there is no method '%.*s'; there are immediate, cpu, gpu, gpu-lod, strips and quad",
        SPAN_ARGUMENTS(name));
}

static bool choose_methods(const options *given, figures *run, moter_error *error)
{
    if (!given->methods) {
        for (size_t i = 0; i < METHOD_COUNT; i++) {
            if (!given->sweep || !METHODS[i]->is_background) {
                run->results[run->result_count++].way = METHODS[i];
            }
        }
        return true;
    }
    span rest = span_of(given->methods);
    bool ok = true;
    do {
        ok = add_method(run, span_trim(span_take_until(&rest, ',')), error);
    } while (ok && !span_is_empty(rest));
    return ok;
}

static bool check_usage(const options *given, moter_error *error)
{
    const char *path = given->operands.count ? given->operands.items[0] : nullptr;
    const moter_load_options *load = &given->load;
    const char *problem = nullptr;
    if (path && given->triangles) {
        problem = "give a MODEL or --triangles, not both";
    } else if (!path && (load->texture || load->skin || load->attachments.count)) {
        problem = "--texture, --skin and --attach need a MODEL";
    } else if (given->sweep && (given->triangles || given->instances)) {
        problem = "--sweep chooses the triangles and the instances itself";
    } else if (given->save && !path_has_extension(given->save, ".png")) {
        problem = "--save takes a name that ends in .png";
    }
    return !problem || fail(error, MOTER_ERROR_ARGUMENT, "%s", problem);
}

/* Every surface is textured, so that all models cost alike. */
static bool add_checkers(moter_model *model, moter_error *error)
{
    model->memory->error = error;
    moter_texture *checker = ARENA_NEW(model->memory, moter_texture, 1);
    moter_texture **slot =
        checker ? ARENA_APPEND(model->memory, model->textures, model->texture_count) : nullptr;
    if (!slot) {
        return false;
    }
    *checker = (moter_texture){MOTER_TEXTURE_MISSING, "", .index = model->texture_count - 1};
    *slot = checker;
    for (const moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; i < part->surface_count; i++) {
            for (uint32_t skin = 0; skin < part->surfaces[i].material_count; skin++) {
                moter_material *material = &part->surfaces[i].materials[skin];
                material->texture = material->texture ? material->texture : checker;
            }
        }
    }
    return image_checker(model->memory, &checker->image);
}

static bool spares_inputs(const moter_model *model, const char *save, moter_error *error)
{
    arena scratch = {.error = error};
    file_ids inputs = {};
    const bool ok = !save || (file_ids_add(&scratch, &inputs, model->sources) &&
                              output_may_replace(save, inputs, error));
    arena_free(&scratch);
    return ok;
}

/* Loads the model at `path`, or for nullptr makes one of that many triangles. */
static moter_model *open_model(const options *given, const char *path, uint32_t triangles,
                               figures *run, moter_error *error)
{
    report_progress(path ? "loading" : "making the mesh", 0, 1);
    const double start = system_seconds();
    moter_model *model = path ? moter_model_load(path, &given->load, error)
                              : blob_create(triangles, given->load.max_memory, error);
    run->load_ms = 1000 * (system_seconds() - start);
    report_progress_end();
    if (!model || !spares_inputs(model, given->save, error) || !add_checkers(model, error)) {
        moter_model_free(model);
        return nullptr;
    }
    report_warnings(model);
    run->name = path ? path : "A generated mesh";
    run->triangles = model_triangle_count(model);
    return model;
}

/* Both backgrounds show the farthest picture of the built-in scene, moving as the tutorial's. */
static bool time_background(const options *given, const char *save, timing *outcome,
                            moter_error *error)
{
    moter_model *model = scene_load_model(nullptr, &(moter_load_options){}, error);
    if (!model) {
        return false;
    }
    const moter_background single = {
        COLOR_WHITE, {layer_default(model->background->layers[0].texture)}, 1};
    model->background = &single;
    const bool ok = trial_run(given, model, save, outcome, error);
    moter_model_free(model);
    return ok;
}

static bool time_methods(const options *given, const moter_model *model, figures *run,
                         moter_error *error)
{
    options fixed = *given;
    fixed.instances = run->instances;
    fixed.unlit = true;
    fixed.backgrounds = (moter_strings){(const char *[]){"#282828"}, 1};
    bool ok = true;
    for (timing *row = run->results; ok && row < run->results + run->result_count; row++) {
        if (row->median_ms > SWEEP_PATIENCE_MS) {
            row->skipped = "it would take too long";
        }
        ok = row->skipped ||
             (row->way->is_background ? time_background(&fixed, given->save, row, error)
                                      : trial_run(&fixed, model, given->save, row, error));
    }
    return ok;
}

static bool time_model(const options *given, const char *path, uint32_t triangles, figures *run,
                       moter_error *error)
{
    moter_model *model = open_model(given, path, triangles, run, error);
    const bool ok = model && time_methods(given, model, run, error);
    moter_model_free(model);
    return ok && (!given->json || figures_print_json(run, error));
}

static bool sweep_step(const options *given, const char *path, uint32_t triangles, figures *run,
                       bool is_first, moter_error *error)
{
    const bool ok = time_model(given, path, triangles, run, error);
    if (ok && !given->json) {
        figures_print_row(run, is_first);
    }
    fflush(stdout);
    return ok;
}

/* The crowds come first, since only they can fail on a bad MODEL. */
static bool sweep(const options *given, const char *path, figures crowds, moter_error *error)
{
    figures meshes = crowds;
    bool ok = true;
    for (; ok && crowds.instances <= SWEEP_MOST_INSTANCES; crowds.instances *= 10) {
        ok = sweep_step(given, path, CROWD_TRIANGLES, &crowds, crowds.instances == 1, error);
    }
    for (uint32_t count = SWEEP_FEWEST_TRIANGLES * (path ? 1 : 10);
         ok && count <= SWEEP_MOST_TRIANGLES; count *= 10) {
        ok = sweep_step(given, nullptr, count, &meshes, false, error);
    }
    return ok;
}

exit_status run_bench(const options *given)
{
    moter_error error;
    figures run = {.instances = MAX(given->instances, 1)};
    if (!check_usage(given, &error) || !choose_methods(given, &run, &error)) {
        report("%s", error.message);
        return EXIT_USAGE;
    }
    const char *path = given->operands.count ? given->operands.items[0] : nullptr;
    const uint32_t triangles = given->triangles ? given->triangles : USUAL_TRIANGLES;
    if (given->sweep ? !sweep(given, path, run, &error)
                     : !time_model(given, path, triangles, &run, &error)) {
        report("%s", error.message);
        return EXIT_FAILED;
    }
    if (!given->sweep && !given->json) {
        figures_print_table(&run);
    }
    return EXIT_DONE;
}
