/* Work on another thread, so that the window never waits for it. A zeroed job is idle. */
#pragma once

#include "app/options.h"
#include "base/system.h"

#include <moter/detail.h>

#include <stdatomic.h>

typedef struct job {
    thread *worker;
    atomic_bool is_finished, is_cancelled;
    _Atomic float progress;
    double started;

    arena memory;
    const char *path;
    moter_load_options how;
    const moter_model *subject;
    bool exact_only;

    moter_model *model; /* the results, which the caller takes or job_stop() frees */
    moter_detail *detail;
    moter_error error;
} job;

/* `path` may be nullptr for the built-in scene. The job keeps copies of it and of `how.texture`. */
void job_load(job *work, const char *path, moter_load_options how);
void job_simplify(job *work, const moter_model *model, bool exact_only);

static inline bool job_is_idle(const job *work)
{
    return work->started == 0;
}

/* Cancels the work, waits for it, frees what is left of its results, and makes the job idle. */
void job_stop(job *work);
