/* What every GL test stands on: a context with no display, and a fresh renderer for each test.
 * A test that leaves a GL error behind fails. */
#pragma once

#include "image/image.h"
#include "platform/headless.h"
#include "render/target.h"
#include "support/pixels.h"
#include "support/shapes.h"

#include <stdlib.h>

static struct {
    headless gl;
    moter_renderer *renderer;
    moter_error error;
    target canvas;
    arena memory;
    moter_model *model;
    moter_mesh *mesh;
    moter_action action;
} rig;

#define must(call) ((call) ? (void)0 : fail_test("%s", rig.error.message))

/* Mesa is held to the version that moter promises to need. */
static inline int open_context(void **)
{
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 0);
    must(headless_open(&rig.gl, HEADLESS_CORE, &rig.error));
    return 0;
}

static inline int close_context(void **)
{
    headless_close(&rig.gl);
    return 0;
}

static inline void use_canvas(uint32_t width, uint32_t height, bool multisampled)
{
    target_free(&rig.canvas);
    must(target_create(&rig.canvas, width, height,
                       multisampled ? SMOOTHING_MULTISAMPLE : SMOOTHING_NONE, &rig.error));
}

static inline int set_up(void **)
{
    must(rig.renderer = moter_renderer_create(headless_function, &rig.error));
    use_canvas(64, 64, false);
    return 0;
}

/* Takes the model over, in place of the one before, and plays its first clip. Accepts nullptr. */
static inline void show(moter_model *model)
{
    moter_mesh_free(rig.mesh);
    moter_model_free(rig.model);
    rig.model = model;
    rig.mesh = nullptr;
    if (model) {
        must(rig.mesh = moter_mesh_create(rig.renderer, completed(model), &rig.error));
        rig.action = action_of(model, nullptr);
    }
}

static inline int tear_down(void **)
{
    show(nullptr);
    target_free(&rig.canvas);
    moter_renderer_free(rig.renderer);
    arena_free(&rig.memory);
    must(gl_check("testing", &rig.error));
    return 0;
}

#define GL_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

#define RUN_GL_TESTS(...)                                                  \
    int main()                                                             \
    {                                                                      \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                   \
        return cmocka_run_group_tests(tests, open_context, close_context); \
    }

/* Unlit, looking down -Z with no perspective, and seeing from -1 to 1 along each axis. */
static inline moter_view flat_view()
{
    moter_view view = {MOTER_IDENTITY, MOTER_IDENTITY, rig.canvas.width, rig.canvas.height, 0,
                       {.unlit = true}};
    view.projection.m[10] = -1;
    return view;
}

static inline moter_instance instance_at(float x, float y, float scale, double time)
{
    return (moter_instance){
        {{scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, x, y, 0, 1}}, &rig.action, time};
}

static inline void clear_to(float red, float green, float blue, float alpha)
{
    glClearColor(red, green, blue, alpha);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static inline moter_draw_counts draw(moter_view view, const moter_instance *instances, size_t count)
{
    moter_draw_counts counts = {};
    must(moter_mesh_draw(rig.mesh, &view, instances, count, &counts, &rig.error));
    return counts;
}

static inline moter_image snapshot()
{
    moter_image image;
    require(image_allocate(&rig.memory, &image, rig.canvas.width, rig.canvas.height));
    target_read(&rig.canvas, &image);
    return image;
}

/* Draws the model as it is over what is there, and returns the picture. */
static inline moter_image picture_of_model(moter_view view)
{
    const moter_instance whole = instance_at(0, 0, 1, 0);
    draw(view, &whole, 1);
    return snapshot();
}
