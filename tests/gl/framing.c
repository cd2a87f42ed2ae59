/* The camera, held against every vertex. It needs no context. */
#include "base/vector.h"
#include "render/camera.h"
#include "render/matrix.h"
#include "support/shapes.h"

constexpr int POINTS = 300;

/* Points in a lopsided cloud far from the origin. */
static moter_model *cloud(uint64_t *seed)
{
    moter_model *model = blank_model(1, POINTS, 1);
    const float stretch = random_between(seed, 0.2f, 5);
    for (uint32_t i = 0; i < POINTS; i++) {
        const float x = random_between(seed, 0, 1), y = random_between(seed, 0, x),
                    z = random_between(seed, 0, y);
        model->parts->positions[i] = (moter_vec3){40 + x * stretch, y - 7, 2 * z};
    }
    return completed(model);
}

/* Where the points land, from -1 to 1 in each axis. */
static moter_box projected(const camera *eye, moter_view view, const moter_vec3 *points,
                           size_t count)
{
    camera_aim(eye, &view);
    const mat4s whole = glms_mat4_mul(matrix_in(&view.projection), matrix_in(&view.camera));
    moter_box box = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        const vec4s at = glms_mat4_mulv(whole, glms_vec4(vector_in(points[i]), 1));
        box = box_include(box, (moter_vec3){at.x / at.w, at.y / at.w, at.z / at.w});
    }
    return box;
}

static camera framed_on(const moter_model *model, float yaw, float pitch)
{
    camera eye = camera_framing(model->parts->frame_bounds[0], yaw, pitch);
    camera_include(&eye, model, &(moter_stance){.placements = {PLACEMENT_IDENTITY}});
    return eye;
}

TEST(a_model_fills_the_view_and_is_centred_from_any_side_at_any_shape)
{
    uint64_t seed = 11;
    for (int round = 0; round < 200; round++) {
        moter_model *model = cloud(&seed);
        const float yaw = random_between(&seed, -180, 180), pitch = random_between(&seed, -90, 90);
        camera eye = framed_on(model, yaw, pitch);
        eye.orthographic = round % 2;
        const moter_view view = {.width = 200 + random_below(&seed, 1200), .height = 600};
        const moter_box box = projected(&eye, view, model->parts->positions, POINTS);
        const float reach = MAX(MAX(-box.min.x, box.max.x), MAX(-box.min.y, box.max.y));
        assert_near(reach, 0.74, 0.141);
        assert_near(box_centre(box).x, 0, 0.08);
        assert_near(box_centre(box).y, 0, 0.08);
        assert_true(box.min.z > -1 && box.max.z < 1);
        moter_model_free(model);
    }
}

TEST(a_subject_that_has_grown_is_held_whole)
{
    moter_model *model = cloud(&(uint64_t){5});
    camera eye = framed_on(model, 35, 15);
    eye.subject.max.y += 2 * box_radius(eye.subject);
    moter_vec3 corners[8];
    for (unsigned i = 0; i < 8; i++) {
        corners[i] = box_corner(eye.subject, i);
    }
    const moter_box box = projected(&eye, (moter_view){.width = 800, .height = 600}, corners, 8);
    assert_near(box.min.y, -0.88, 0.001);
    assert_near(box.max.y, 0.88, 0.001);
    moter_model_free(model);
}

TEST(a_single_point_is_in_the_middle)
{
    moter_model *model = completed(blank_model(1, 3, 1));
    const camera eye = framed_on(model, 35, 15);
    const moter_box box =
        projected(&eye, (moter_view){.width = 8, .height = 6}, model->parts->positions, 1);
    assert_near(box.min.x, 0, 1e-6);
    assert_near(box.min.y, 0, 1e-6);
    moter_model_free(model);
}

RUN_TESTS(cmocka_unit_test(a_model_fills_the_view_and_is_centred_from_any_side_at_any_shape),
          cmocka_unit_test(a_subject_that_has_grown_is_held_whole),
          cmocka_unit_test(a_single_point_is_in_the_middle))
