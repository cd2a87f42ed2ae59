#include "app/commands.h"
#include "app/pictures/outputs.h"
#include "app/report.h"
#include "platform/heap.h"
#include "platform/process.h"

static bool write_output(studio *room, const moter_model *model, moter_error *error)
{
    static output_writer *const WRITERS[] = {
        [OUTPUT_SHEET] = write_sheet, [OUTPUT_FRAMES] = write_frames, [OUTPUT_GIF] = write_gif,
        [OUTPUT_MP4] = write_video,   [OUTPUT_WEBM] = write_video,
    };
    const order *asked = room->asked;
    if (asked->kind == OUTPUT_STILL) {
        return studio_write_still(room, model, asked->given.output, error);
    }
    storyboard board = {.memory = {.error = error}};
    drafts files = {.memory = {.error = error}};
    const bool ok = order_list_inputs(asked, model, &board.memory, &board.inputs) &&
                    output_may_replace(asked->given.output, board.inputs, error) &&
                    studio_prepare(room, model, &board, error) &&
                    WRITERS[asked->kind](room, &board, &files, error);
    arena_free(&board.memory);
    scene_set_model(&room->stage, nullptr, nullptr, nullptr);
    return drafts_close(&files, ok && !stop_is_requested());
}

static bool render_model(studio *room, const order *asked)
{
    const moter_strings operands = asked->given.operands;
    moter_error error;
    arrival load;
    arrival_start(&load, operands.count ? operands.items[0] : nullptr, &asked->given.load);
    const bool is_open = studio_open(room, asked, &error);
    moter_model *model = arrival_wait(&load, &error);
    if (model) {
        report_warnings(model);
    }
    const bool ok = model && is_open && write_output(room, model, &error);
    if (!ok && !stop_is_requested()) {
        report("%s", error.message);
    }
    moter_model_free(model);
    return ok;
}

exit_status run_render(const options *given)
{
    order asked;
    moter_error error;
    if (!order_read(&asked, given, &error)) {
        report("%s (see 'moter render --help')", error.message);
        return EXIT_USAGE;
    }
    heap_keep_freed_memory();
    stop_signals_defer();
    studio room = {};
    const bool ok = asked.kind == OUTPUT_THUMBNAILS ? write_thumbnails(&room, &asked)
                                                    : render_model(&room, &asked);
    stop_signals_obey();
    studio_close(&room);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
