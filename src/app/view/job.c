#include "app/view/job.h"

#include "app/scene.h"
#include "platform/window.h"

static bool note_progress(void *user, float done)
{
    job *work = user;
    work->progress = done;
    return !work->is_cancelled;
}

static void run(void *context)
{
    job *work = context;
    const moter_progress progress = {note_progress, work};
    if (work->subject) {
        const moter_detail_options how = {.exact_only = work->exact_only, .progress = progress};
        work->detail = moter_detail_build(work->subject, &how, &work->error);
    } else {
        work->how.progress = progress;
        work->model = scene_load_model(work->path, &work->how, &work->error);
    }
    work->is_finished = true;
    window_wake();
}

static void start(job *work)
{
    work->started = system_seconds();
    work->worker = work->error.status ? nullptr : thread_start(run, work);
    if (!work->worker) {
        fail(&work->error, MOTER_ERROR_LIMIT, "out of memory");
        work->is_finished = true;
    }
}

void job_load(job *work, const char *path, moter_load_options how)
{
    work->memory.error = &work->error;
    work->path = path ? arena_string(&work->memory, path) : nullptr;
    work->how = how;
    work->how.texture = how.texture ? arena_string(&work->memory, how.texture) : nullptr;
    start(work);
}

void job_simplify(job *work, const moter_model *model, bool exact_only)
{
    work->subject = model;
    work->exact_only = exact_only;
    start(work);
}

void job_stop(job *work)
{
    work->is_cancelled = true;
    thread_join(work->worker);
    moter_model_free(work->model);
    moter_detail_free(work->detail);
    arena_free(&work->memory);
    *work = (job){};
}
