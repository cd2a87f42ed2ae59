#include "app/info.h"

#include "app/commands.h"
#include "app/report.h"
#include "base/vector.h"
#include "formats/search.h"
#include "model/model.h"

#include <moter/play.h>

#include <string.h>

bool earlier_part_has_tag(const moter_model *model, const moter_part *part, const char *name)
{
    for (const moter_part *earlier = model->parts; earlier < part; earlier++) {
        for (uint32_t i = 0; i < earlier->tag_count; i++) {
            if (strcmp(earlier->tags[i].name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* Around every keyframe. A model of several parts stands in too many ways for that, so its box
 * is around what it plays. */
static moter_box whole_bounds(const moter_model *model, const moter_action *action)
{
    if (model->part_count > 1) {
        return moter_action_bounds(action, model);
    }
    moter_box box = model->parts->frame_bounds[0];
    for (uint32_t frame = 1; frame < model->parts->frame_count; frame++) {
        box = box_join(box, model->parts->frame_bounds[frame]);
    }
    return box;
}

static bool summarise(const moter_model *model, const char *clip, summary *facts,
                      moter_error *error)
{
    moter_action action = {};
    if (!moter_action_play(&action, model, clip, 0, 0, error)) {
        return false;
    }
    *facts = (summary){model, model_triangle_count(model),
                       .bounds = clip ? moter_action_bounds(&action, model)
                                      : whole_bounds(model, &action)};
    for (uint32_t i = 0; i < model->part_count; i++) {
        facts->frames = MAX(facts->frames, model->parts[i].frame_count);
    }
    return true;
}

typedef struct listing {
    const options *given;
    moter_load_options how;
    uint32_t described, failed;
} listing;

static void note_failure(listing *run, const char *path, const char *message)
{
    run->failed++;
    report("%s", message);
    if (run->given->json) {
        info_print_json_error(path, message);
    }
}

static void describe(listing *run, const char *path)
{
    moter_error error;
    moter_model *model = moter_model_load(path, &run->how, &error);
    summary facts;
    if (!model || !summarise(model, run->given->clip, &facts, &error)) {
        note_failure(run, path, error.message);
    } else if (!run->given->json) {
        fputs(run->described++ ? "\n" : "", stdout);
        info_print_text(&facts);
    } else if (!info_print_json(&facts)) {
        note_failure(run, path, "out of memory");
    }
    moter_model_free(model);
}

exit_status run_info(const options *given)
{
    disk shared = {};
    const moter_files files = disk_files(&shared);
    listing run = {given, given->load, 0, 0};
    run.how.files = &files;
    run.how.outline = true;
    for (uint32_t i = 0; i < given->operands.count; i++) {
        moter_error error;
        arena memory = {.error = &error};
        moter_strings paths = {};
        if (!model_search(&memory, &shared, given->operands.items[i], &paths)) {
            note_failure(&run, given->operands.items[i], error.message);
        }
        for (uint32_t k = 0; k < paths.count && !ferror(stdout); k++) {
            describe(&run, paths.items[k]);
        }
        arena_free(&memory);
    }
    disk_close(&shared);
    return run.failed ? EXIT_FAILED : EXIT_DONE;
}
