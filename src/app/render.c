#include "app/commands.h"
#include "app/report.h"
#include "app/scene.h"
#include "app/shader_folder.h"
#include "base/file.h"
#include "image/image.h"
#include "platform/headless.h"
#include "render/target.h"

#include <math.h>

static bool draw_still(const options *given, const moter_model *model, moter_error *error)
{
    const uint32_t width = given->size[0] ? given->size[0] : 1280;
    const uint32_t height = given->size[1] ? given->size[1] : 720;
    const double time = isnan(given->time) ? 0 : given->time;
    headless gl = {0};
    scene stage = {0};
    target canvas = {0};
    shader_folder shaders = {0};
    arena memory = {.error = error};
    buffer png = {.memory = &memory};
    moter_image image;
    bool ok =
        headless_open(&gl, HEADLESS_CORE, error) &&
        scene_open(&stage, headless_function, given, error) &&
        (!given->shaders || shader_folder_apply(&shaders, given->shaders, stage.renderer, error)) &&
        target_create(&canvas, width, height, true, error) &&
        scene_set_model(&stage, model, given->clip, error) &&
        scene_draw(&stage, width, height, (scene_moment){time, time}, NULL, error) &&
        image_allocate(&memory, &image, width, height);
    if (ok) {
        target_read(&canvas, &image);
        ok = gl_check("drawing", error) && png_encode(&image, &png) &&
             file_write_all(&(moter_file){given->output, buffer_contents(&png)}, 1, error);
    }
    arena_free(&memory);
    arena_free(&shaders.memory);
    target_free(&canvas);
    scene_close(&stage);
    headless_close(&gl);
    return ok;
}

exit_status run_render(const options *given)
{
    if (!given->output) {
        report("render needs -o OUT");
        return EXIT_USAGE;
    }
    moter_error error;
    moter_model *model = scene_load_model(given->operands.count ? given->operands.items[0] : NULL,
                                          &given->load, &error);
    if (model) {
        report_warnings(model);
    }
    const bool ok = model && draw_still(given, model, &error);
    if (!ok) {
        report("%s", error.message);
    }
    moter_model_free(model);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
