/* What a day in the viewer does to the scene, many times over. */
#include "app/scene.h"
#include "gl/rig.h"
#include "support/generated.h"

#include <malloc.h>

constexpr int ROUNDS = 500;
constexpr int WARM_UP_ROUNDS = 20;
constexpr int HIGHEST_NAME = 40 * ROUNDS;

static int count_gl_objects()
{
    int count = 0;
    for (GLuint name = 1; name <= HIGHEST_NAME; name++) {
        count += glIsBuffer(name) + glIsTexture(name) + glIsVertexArray(name) + glIsSampler(name) +
                 glIsProgram(name) + glIsShader(name);
    }
    return count;
}

/* Under a sanitizer this is 0, and its own leak check counts instead. */
static double heap_bytes()
{
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

/* Takes the place of `shown`, and frees it. */
static moter_model *switch_model(scene *stage, moter_model *shown, int round)
{
    moter_model *model = generate_model(round, 3, round % DRESS_COUNT);
    const moter_background sky = {
        .layers = {{model->textures ? model->textures[0] : nullptr, .span = {1, 1}}},
        .layer_count = model->texture_count > 0};
    model->background = arena_copy(model->memory, &sky, 1, sizeof sky);
    moter_detail *detail = moter_detail_build(model, nullptr, &rig.error);
    must(detail && scene_set_model(stage, model, nullptr, &rig.error) &&
         moter_mesh_set_detail(stage->mesh, detail, &rig.error) &&
         scene_draw(stage, 64, 64, (scene_moment){0, 0}, nullptr, &rig.error));
    glFinish();
    moter_detail_free(detail);
    moter_model_free(shown);
    return model;
}

TEST(switching_models_grows_neither_memory_nor_gl_objects)
{
    const options given = {};
    scene stage;
    must(scene_open(&stage, headless_function, &given, &rig.error));
    moter_model *model = nullptr;
    int round = 0;
    while (round < WARM_UP_ROUNDS) {
        model = switch_model(&stage, model, round++);
    }
    const int objects = count_gl_objects();
    const double bytes = heap_bytes();
    while (round < WARM_UP_ROUNDS + ROUNDS) {
        model = switch_model(&stage, model, round++);
    }
    assert_int_equal(count_gl_objects(), objects);
    assert_near(MAX(heap_bytes(), bytes), bytes, 256 * ROUNDS);
    scene_close(&stage);
    moter_model_free(model);
}

TEST(good_and_broken_shaders_leave_no_gl_objects_behind)
{
    int objects = 0;
    for (int round = 0; round < 100; round++) {
        const bool is_good = round % 2 == 0;
        const moter_file shader = text_file(
            "edges.frag",
            arena_printf(&rig.memory,
                         "#version 330 core\nout vec4 color;\nvoid main() { color = vec4(%d)%s }\n",
                         round, is_good ? ";" : ""));
        assert_int_equal(moter_renderer_set_shaders(rig.renderer, &shader, 1, nullptr), is_good);
        glUseProgram(0);
        objects = round == 0 ? count_gl_objects() : objects;
    }
    assert_int_equal(count_gl_objects(), objects);
}

RUN_GL_TESTS(GL_TEST(switching_models_grows_neither_memory_nor_gl_objects),
             GL_TEST(good_and_broken_shaders_leave_no_gl_objects_behind))
