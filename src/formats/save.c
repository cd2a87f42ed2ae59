#include "base/file.h"
#include "formats/formats.h"

bool moter_model_save(const moter_model *model, const char *path, const moter_save_options *options,
                      moter_error *error)
{
    const format *kind = format_of_path(path);
    if (!kind || !kind->write) {
        return fail(error, MOTER_ERROR_UNSUPPORTED,
                    "%s: moter writes no format with this extension", path);
    }
    for (uint32_t i = 0; i < model->sources.count; i++) {
        if (file_is_same(path, model->sources.items[i])) {
            return fail(error, MOTER_ERROR_ARGUMENT, "%s: this is an input; choose another name",
                        path);
        }
    }
    saver save = {.model = model,
                  .path = path,
                  .options = options ? *options : (moter_save_options){0},
                  .memory = {.error = error},
                  .out = {.memory = &save.memory},
                  .error = error};
    const bool ok = moter_action_play(&save.action, model, save.options.clip, 0, 0, error) &&
                    kind->write(&save) && !save.out.failed &&
                    file_write_all(&(moter_file){path, buffer_contents(&save.out)}, 1, error);
    arena_free(&save.memory);
    return ok;
}
