/* Pictures drawn with detail levels, held against those drawn with every triangle. */
#include "app/bench/blob.h"
#include "app/scene.h"
#include "image/image.h"
#include "platform/headless.h"
#include "render/target.h"
#include "support/check.h"
#include "support/sheet.h"

#include <stdlib.h>

constexpr int SIDE = 192;
constexpr int MOMENTS = 12;

/* How far a shade may lie outside what the pixels around it span in the other picture. */
constexpr int SHADE_SLACK = 24;

static int shade_at(const moter_image *image, int x, int y)
{
    return image->pixels[y * SIDE + x].g;
}

/* Counts the pixels whose green no shift by one pixel explains. */
static uint32_t count_strays(const moter_image *one, const moter_image *other)
{
    uint32_t count = 0;
    for (int y = 1; y < SIDE - 1; y++) {
        for (int x = 1; x < SIDE - 1; x++) {
            int low = 255, high = 0;
            for (int i = 0; i < 9; i++) {
                const int near = shade_at(other, x + i % 3 - 1, y + i / 3 - 1);
                low = MIN(low, near);
                high = MAX(high, near);
            }
            const int own = shade_at(one, x, y);
            count += own < low - SHADE_SLACK || own > high + SHADE_SLACK;
        }
    }
    return count;
}

static uint64_t draw(scene *stage, const target *canvas, double time, bool full,
                     const moter_image *image)
{
    moter_draw_counts counts = {};
    stage->style.full_detail = full;
    require(scene_draw(stage, SIDE, SIDE, (scene_moment){time, time}, &counts, nullptr));
    target_read(canvas, image);
    return counts.triangles;
}

/* Goes round the model, and away from it, as the clip plays. */
static void compare_moments(scene *stage, const target *canvas, uint64_t least_saving)
{
    arena memory = {};
    moter_image full, reduced;
    require(image_allocate(&memory, &full, SIDE, SIDE) &&
            image_allocate(&memory, &reduced, SIDE, SIDE));
    for (int moment = 0; moment < MOMENTS; moment++) {
        const double time = moment * 0.093;
        const uint64_t all = draw(stage, canvas, time, true, &full);
        assert_in_range(draw(stage, canvas, time, false, &reduced), 1, all / least_saving);
        assert_in_range(count_strays(&full, &reduced) + count_strays(&reduced, &full), 0,
                        SIDE * SIDE / 1000);
        camera_orbit(&stage->camera, 47, 3);
        camera_zoom(&stage->camera, 1.12f);
    }
    arena_free(&memory);
}

static void compare(moter_model *model, uint32_t instances, uint64_t least_saving)
{
    const options given = {.yaw = 10, .pitch = -10, .instances = instances};
    headless gl;
    scene stage;
    target canvas;
    moter_detail *detail = model ? moter_detail_build(model, nullptr, nullptr) : nullptr;
    require(detail && headless_open(&gl, HEADLESS_CORE, nullptr));
    require(scene_open(&stage, headless_function, &given, nullptr));
    require(target_create(&canvas, SIDE, SIDE, SMOOTHING_MULTISAMPLE, nullptr));
    require(scene_set_model(&stage, model, nullptr, nullptr) &&
            moter_mesh_set_detail(stage.mesh, detail, nullptr));
    compare_moments(&stage, &canvas, least_saving);
    target_free(&canvas);
    scene_close(&stage);
    headless_close(&gl);
    moter_detail_free(detail);
    moter_model_free(model);
}

TEST(a_hinge_looks_the_same)
{
    compare(sheet_create(shape_hinge, 32, 6), 0, 50);
}

TEST(a_flag_looks_the_same)
{
    compare(sheet_create(shape_flag, 48, 8), 0, 4);
}

TEST(a_crowd_of_limbs_looks_the_same)
{
    compare(sheet_create(shape_limb, 32, 8), 9, 4);
}

TEST(a_bumpy_ball_looks_the_same)
{
    compare(blob_create(100000, 0, nullptr), 0, 2);
}

RUN_TESTS(cmocka_unit_test(a_hinge_looks_the_same), cmocka_unit_test(a_flag_looks_the_same),
          cmocka_unit_test(a_crowd_of_limbs_looks_the_same),
          cmocka_unit_test(a_bumpy_ball_looks_the_same))
