/* Putting a save's files on the disk, all of them or none. */
#include "base/path.h"
#include "base/system.h"
#include "formats/saver.h"

/* How many keyframes of a sequence are in memory at once. */
constexpr int BATCH_SIZE = 8;

typedef struct batch {
    const saver *save;
    uint32_t first;
    arena memories[BATCH_SIZE];
    buffer texts[BATCH_SIZE];
} batch;

static bool may_write(const saver *save, const pending_file *pending)
{
    const char *path = pending->file.path;
    return output_may_replace(path, save->inputs, save->error) &&
           (!pending->is_companion ||
            companion_may_replace(path, save->options.force, save->error));
}

static void fill_batch(void *context, size_t begin, size_t end)
{
    batch *work = context;
    for (size_t i = begin; i < end; i++) {
        work->texts[i].memory = &work->memories[i];
        work->texts[i].size = 0;
        work->save->write_keyframe(work->save->keyframe_context, work->first + (uint32_t)i,
                                   &work->texts[i]);
    }
}

static bool write_keyframes(saver *save, drafts *pending, uint32_t frame_count)
{
    batch work = {.save = save};
    bool ok = true;
    for (; ok && work.first < frame_count; work.first += BATCH_SIZE) {
        const uint32_t count = MIN(BATCH_SIZE, frame_count - work.first);
        parallel_for(count, 1, fill_batch, &work);
        for (uint32_t i = 0; ok && i < count; i++) {
            const moter_file file = {save->files[work.first + i].file.path,
                                     buffer_contents(&work.texts[i])};
            save->report.files[work.first + i].size = file.bytes.size;
            ok = work.texts[i].failed ? fail(save->error, MOTER_ERROR_LIMIT, "out of memory")
                                      : drafts_write(pending, file);
        }
        ok = ok &&
             (!system_stop_is_waiting() || fail(save->error, MOTER_ERROR_CANCELLED, "cancelled"));
    }
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        arena_free(&work.memories[i]);
    }
    return ok;
}

/* The model comes last, so that whoever watches it finds its companions in place. */
static bool write_drafts(void *context)
{
    saver *save = context;
    const uint32_t frame_count = save->is_sequence ? save->model->parts->frame_count : 0;
    drafts pending = {.memory = {.error = save->error}};
    const char *folder = path_folder(&save->memory, save->path);
    bool ok = folder && drafts_make_folder(&pending, folder);
    for (uint32_t i = save->file_count; ok && i-- > frame_count;) {
        ok = save->files[i].is_in_place || drafts_write(&pending, save->files[i].file);
    }
    return drafts_close(&pending, ok && write_keyframes(save, &pending, frame_count));
}

bool saver_write_files(saver *save)
{
    for (uint32_t i = 0; i < save->file_count; i++) {
        pending_file *pending = &save->files[i];
        pending->is_in_place =
            pending->is_companion && file_holds(pending->file.path, pending->file.bytes);
        if (!pending->is_in_place && !may_write(save, pending)) {
            return false;
        }
    }
    return system_hold_signals(write_drafts, save);
}
