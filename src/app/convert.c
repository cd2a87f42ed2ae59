#include "app/commands.h"
#include "app/report.h"
#include "base/path.h"
#include "base/vector.h"
#include "formats/formats.h"
#include "platform/heap.h"

#include <moter/save.h>

#include <inttypes.h>

static void print_line(const char *lead, const char *text)
{
    fputs(lead, stdout);
    print_escaped(stdout, text);
}

/* The numbered files of a sequence share one line. */
static void print_files(const moter_save_report *saved)
{
    for (uint32_t first = 0, end = 0; first < saved->file_count; first = end) {
        uint64_t size = 0;
        do {
            size += saved->files[end++].size;
        } while (end < saved->file_count && path_has_extension(saved->files[end].path, ".obj") &&
                 first == 0);
        print_line("wrote ", saved->files[first].path);
        if (end - first > 1) {
            print_line(" to ", saved->files[end - 1].path);
        }
        printf(" (%" PRIu64 " bytes)\n", size);
    }
}

static void print_report(const moter_save_report *saved, const moter_model *model, const char *path)
{
    print_files(saved);
    printf("largest position error: %.3g", saved->position_error);
    moter_action action = {};
    moter_action_play(&action, model, nullptr, 0, 0, nullptr);
    const double size = 2 * box_radius(moter_action_bounds(&action, model));
    if (saved->position_error > 0 && size > 0) {
        printf(" (%.2g%% of the model's size)", 100 * saved->position_error / size);
    }
    putchar('\n');
    for (uint32_t i = 0; i < saved->dropped.count; i++) {
        print_line("dropped: ", saved->dropped.items[i]);
        putchar('\n');
    }
    for (uint32_t i = 0; i < saved->warnings.count; i++) {
        report("%s: warning: %s", path, saved->warnings.items[i]);
    }
}

exit_status run_convert(const options *given)
{
    const char *path = given->operands.items[1];
    const moter_save_options how = {.clip = given->clip,
                                    .one_pose = !isnan(given->time),
                                    .time = isnan(given->time) ? 0 : given->time,
                                    .quantize = given->quantize,
                                    .force = given->force};
    moter_error error;
    if (!check_output_name(path, &error)) {
        report("%s", error.message);
        return EXIT_USAGE;
    }
    heap_keep_freed_memory();
    heap_use_large_pages();
    moter_load_options load = given->load;
    load.undecoded = true;
    moter_model *model = moter_model_load(given->operands.items[0], &load, &error);
    if (model) {
        report_warnings(model);
    }
    moter_save_report saved = {};
    const bool ok = model && moter_model_save(model, path, &how, &saved, &error);
    if (ok) {
        print_report(&saved, model, path);
    } else if (!model && error.status == MOTER_ERROR_FILE &&
               is_obj_pattern(given->operands.items[0])) {
        report("%s; " NAME_THE_FOLDER, error.message);
    } else {
        report("%s", error.message);
    }
    moter_save_report_free(&saved);
    moter_model_free(model);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
