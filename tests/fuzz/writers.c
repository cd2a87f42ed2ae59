/* Whatever loads has to be written in every format or refused with a message, and read back. */
#include "support/fuzz.h"
#include "support/sandbox.h"

#include <stdlib.h>

static sandbox box;

static void close_box()
{
    sandbox_close(&box);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const NAMES[] = {"a.glb", "b.md3", "c.md2",
                                        "d.mdl", "e.obj", "f.MESH3DANIMX"};
    static const char *paths[COUNT_OF(NAMES)];
    if (!*box.folder) {
        box = sandbox_open();
        atexit(close_box);
        for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
            paths[i] = sandbox_path(&box, NAMES[i]);
        }
    }
    const moter_load_options small = {.max_memory = 16 << 20, .undecoded = true};
    moter_model *model =
        moter_model_load_memory(&(moter_file){"model", {data, size}}, 1, &small, nullptr);
    const char *path = paths[size % COUNT_OF(NAMES)];
    moter_error error = {};
    if (model &&
        (moter_model_save(model, path, &(moter_save_options){.force = true}, nullptr, &error)
             ? model->parts->triangle_count > 0 && !exercise_path(path, nullptr)
             : !*error.message)) {
        abort();
    }
    moter_model_free(model);
    return 0;
}
