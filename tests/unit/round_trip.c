/* Generated models, sent through every pair of formats. */
#include "base/vector.h"
#include "model/model.h"
#include "support/generated.h"

#include <stdlib.h>

/* The last stands for a sequence of OBJ files. */
static const char *const ENDINGS[] = {".glb", ".gltf", ".md3", ".md2", ".mdl", ".mesh3danimx", "/"};

/* glTF stores differences, which cost a float's last bit. */
constexpr double ROUNDING = 5e-5;

static moter_model *pass_through(sandbox *box, const moter_model *model, const char *stem,
                                 size_t format, double *error)
{
    const char *name = arena_printf(&box->memory, "%s%zu%s", stem, format, ENDINGS[format]);
    moter_save_report report = must_save(box, model, name, nullptr);
    *error = report.position_error;
    moter_save_report_free(&report);
    moter_model *read = must_open(box, name);
    if (read->warnings.count > 0) {
        fail_test("%s: %s", name, read->warnings.items[0]);
    }
    return read;
}

static void assert_same_clips(const moter_model *found, const moter_model *wanted)
{
    assert_int_equal(found->clip_count, wanted->clip_count);
    for (uint32_t i = 0; i < wanted->clip_count; i++) {
        const moter_clip *a = &found->clips[i], *b = &wanted->clips[i];
        assert_string_equal(a->name, b->name);
        assert_int_equal(a->first_frame, b->first_frame);
        assert_int_equal(a->frame_count, b->frame_count);
        assert_int_equal(a->loop_count, b->loop_count);
        assert_int_equal(a->reversed, b->reversed);
        assert_near(a->rate, b->rate, 1e-9);
    }
}

static void assert_same_colors(const moter_model *found, const moter_model *wanted)
{
    for (uint32_t i = 0; i < wanted->parts->triangle_count; i++) {
        const moter_color a = triangle_color(found->parts, i), b = triangle_color(wanted->parts, i);
        if (abs(a.r - b.r) > 12 || abs(a.g - b.g) > 12 || abs(a.b - b.b) > 12) {
            fail_test("%s: triangle %u is %d %d %d, not %d %d %d", found->path, i, a.r, a.g, a.b,
                      b.r, b.g, b.b);
        }
    }
}

/* The 162 normals of MDL and MD2 lie up to 11 degrees from any other direction. */
static void assert_normals_face_forward(const moter_part *part)
{
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i += 3) {
        const uint32_t *corners = part->indices + i, last = part->frame_count - 1;
        const moter_vec3 *at = part_positions(part, last);
        const moter_vec3 face =
            vec3_unit(triangle_normal(at[corners[0]], at[corners[1]], at[corners[2]]));
        assert_near(vec3_dot(face, normal_unpack(part_normals(part, last)[*corners])), 1, 0.06);
    }
}

static void try_every_pair(uint64_t seed, dress kind)
{
    sandbox box = sandbox_open();
    moter_model *original = generate_model(seed, 5, kind);
    for (size_t a = 0; a < COUNT_OF(ENDINGS); a++) {
        double error = 0;
        moter_model *first = pass_through(&box, original, "a", a, &error);
        assert_near(largest_corner_gap(original->parts, first->parts), error, ROUNDING);
        require(error < 0.35);
        for (size_t b = 0; b < COUNT_OF(ENDINGS); b++) {
            moter_model *second =
                pass_through(&box, first, arena_printf(&box.memory, "a%zub", a), b, &error);
            const double gap = largest_corner_gap(first->parts, second->parts);
            assert_near(gap, a == b ? 0 : error, a == b && a > 1 ? 0 : ROUNDING);
            assert_same_clips(second, original);
            assert_same_colors(second, original);
            assert_normals_face_forward(second->parts);
            moter_model_free(second);
        }
        moter_model_free(first);
    }
    moter_model_free(original);
    sandbox_close(&box);
}

TEST(a_textured_model_survives_every_pair_of_formats)
{
    try_every_pair(1, DRESS_TEXTURE);
}

TEST(tiled_textures_survive_every_pair_of_formats)
{
    try_every_pair(2, DRESS_TILES);
}

TEST(several_materials_survive_every_pair_of_formats)
{
    try_every_pair(3, DRESS_MATERIALS);
}

TEST(vertex_colors_survive_every_pair_of_formats)
{
    try_every_pair(4, DRESS_VERTEX_COLORS);
}

TEST(a_chosen_clip_is_all_that_any_format_gets)
{
    sandbox box = sandbox_open();
    moter_model *original = generate_model(5, 3, DRESS_TEXTURE);
    moter_part fall = *original->parts;
    fall.positions = part_positions(&fall, 4);
    fall.frame_count = 3;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        const char *name = arena_printf(&box.memory, "m%zu%s", i, ENDINGS[i]);
        moter_save_report report =
            must_save(&box, original, name, &(moter_save_options){.clip = "fall"});
        moter_model *read = must_open(&box, name);
        assert_int_equal(read->clip_count, 1);
        assert_string_equal(read->clips->name, "fall");
        assert_near(read->clips->rate, 30, 1e-9);
        assert_near(largest_corner_gap(&fall, read->parts), report.position_error, ROUNDING);
        moter_save_report_free(&report);
        moter_model_free(read);
    }
    moter_model_free(original);
    sandbox_close(&box);
}

TEST(a_moment_becomes_one_blended_keyframe_in_any_format)
{
    sandbox box = sandbox_open();
    moter_model *original = generate_model(6, 3, DRESS_TEXTURE);
    moter_vec3 blended[36];
    moter_part_blend(original->parts, (moter_pose){1, 2, 0.25f}, blended, nullptr);
    moter_part pose = *original->parts;
    pose.positions = blended;
    pose.frame_count = 1;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        const char *name = arena_printf(&box.memory, "m%zu%s", i, ENDINGS[i]);
        moter_save_report report =
            must_save(&box, original, name, &(moter_save_options){.one_pose = true, .time = 0.1});
        moter_model *read = must_open(&box, name);
        assert_near(largest_corner_gap(&pose, read->parts), report.position_error, ROUNDING);
        moter_save_report_free(&report);
        moter_model_free(read);
    }
    moter_model_free(original);
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(a_textured_model_survives_every_pair_of_formats),
          cmocka_unit_test(tiled_textures_survive_every_pair_of_formats),
          cmocka_unit_test(several_materials_survive_every_pair_of_formats),
          cmocka_unit_test(vertex_colors_survive_every_pair_of_formats),
          cmocka_unit_test(a_chosen_clip_is_all_that_any_format_gets),
          cmocka_unit_test(a_moment_becomes_one_blended_keyframe_in_any_format))
