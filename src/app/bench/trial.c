#include "app/bench/trial.h"

#include "app/report.h"
#include "base/file.h"
#include "base/system.h"
#include "image/image.h"
#include "platform/headless.h"
#include "render/target.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

/* Unless --frames says otherwise, a method is timed for about TIMING_SECONDS. */
constexpr int FEWEST_FRAMES = 3;
constexpr int MOST_FRAMES = 200;
constexpr double TIMING_SECONDS = 1.5;
constexpr double WARM_UP_SECONDS = 0.5;

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double percentile_ms(double *seconds, uint32_t count, double share)
{
    qsort(seconds, count, sizeof *seconds, ascending);
    return 1000 * seconds[MIN((uint32_t)(count * share), count - 1)];
}

static bool time_frame(trial *run, timing *outcome, double time, double *seconds)
{
    outcome->counts = (moter_draw_counts){};
    const double start = system_seconds();
    const bool ok = outcome->way->draw(run, time, &outcome->counts);
    glFinish();
    *seconds = system_seconds() - start;
    return ok;
}

/* Goes by the clock, since an idle GPU needs time to speed up. Returns how many frames to time,
 * or 0 on failure. */
static uint32_t warm_up(trial *run, timing *outcome)
{
    const uint32_t asked = run->stage.given->frames;
    double quickest = INFINITY, total = 0;
    for (uint32_t i = 0; total < WARM_UP_SECONDS && (!asked || i < asked); i++) {
        double seconds = 0;
        if (!time_frame(run, outcome, 0, &seconds)) {
            return 0;
        }
        quickest = fmin(quickest, seconds);
        total += seconds;
    }
    return asked ? asked
                 : (uint32_t)fmax(FEWEST_FRAMES, fmin(TIMING_SECONDS / quickest, MOST_FRAMES));
}

/* However many frames there are, they cover the same stretch of the clip and end together. */
static bool time_frames(trial *run, timing *outcome)
{
    const uint32_t count = warm_up(run, outcome);
    double *seconds = count ? ARENA_NEW(&run->memory, double, (uint64_t)count * 3) : nullptr;
    if (!seconds) {
        return false;
    }
    double *gpu_seconds = seconds + count, *cpu_seconds = gpu_seconds + count;
    const double stretch =
        run->stage.model ? 0.9 * moter_action_duration(&run->stage.action, run->model) : 1;
    GLuint query = 0;
    glGenQueries(1, &query);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        report_progress(outcome->way->name, i, count);
        const clock_t start = clock();
        glBeginQuery(GL_TIME_ELAPSED, query);
        ok = time_frame(run, outcome, stretch * ((i + 1.0) / count), &seconds[i]);
        glEndQuery(GL_TIME_ELAPSED);
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
        cpu_seconds[i] = (double)(clock() - start) / CLOCKS_PER_SEC;
        gpu_seconds[i] = (double)nanoseconds * 1e-9;
    }
    glDeleteQueries(1, &query);
    outcome->median_ms = percentile_ms(seconds, count, 0.5);
    outcome->p99_ms = percentile_ms(seconds, count, 0.99);
    outcome->gpu_ms = percentile_ms(gpu_seconds, count, 0.5);
    outcome->cpu_ms = percentile_ms(cpu_seconds, count, 0.5);
    return ok && gl_check("drawing", run->error);
}

static bool prepare(trial *run, timing *outcome)
{
    report_progress("preparing", 0, 1);
    const double start = system_seconds();
    const bool ok = outcome->way->prepare(run);
    glFinish();
    outcome->prepare_ms = 1000 * (system_seconds() - start);
    return ok && gl_check("preparing to draw", run->error);
}

static bool save_frame(trial *run, const target *canvas, const char *path)
{
    moter_image image;
    buffer png = {.memory = &run->memory};
    if (!image_allocate(&run->memory, &image, BENCH_WIDTH, BENCH_HEIGHT)) {
        return false;
    }
    target_read(canvas, &image);
    return png_encode_drawing(&image, &png) &&
           file_write_all(&(moter_file){path, buffer_contents(&png)}, 1, FOLDERS_MUST_EXIST,
                          run->error);
}

/* A driver may answer a request for the compatibility profile with the core one. */
static bool open_compatibility(headless *gl)
{
    GLint profile = 0;
    if (headless_open(gl, HEADLESS_COMPATIBILITY, nullptr)) {
        ((PFNGLGETINTEGERVPROC)headless_function("glGetIntegerv"))(GL_CONTEXT_PROFILE_MASK,
                                                                   &profile);
    }
    return profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}

bool trial_run(const options *given, const moter_model *model, const char *save, timing *outcome,
               moter_error *error)
{
    headless gl = {};
    if (outcome->way->needs_compatibility && !open_compatibility(&gl)) {
        outcome->skipped = "the driver has no compatibility context";
        headless_close(&gl);
        return true;
    }
    trial run = {.model = model, .memory = {.error = error}, .error = error};
    target canvas = {};
    const bool ok = (gl.context || headless_open(&gl, HEADLESS_CORE, error)) &&
                    scene_open(&run.stage, headless_function, given, error) &&
                    target_create(&canvas, BENCH_WIDTH, BENCH_HEIGHT, SMOOTHING_NONE, error) &&
                    prepare(&run, outcome) && time_frames(&run, outcome) &&
                    (!save || save_frame(&run, &canvas, save));
    if (ok) {
        snprintf(outcome->renderer, sizeof outcome->renderer, "%s", glGetString(GL_RENDERER));
    }
    report_progress_end();
    arena_free(&run.memory);
    target_free(&canvas);
    scene_close(&run.stage);
    headless_close(&gl);
    return ok;
}
