#include "base/vector.h"
#include "image/palette.h"
#include "support/check.h"
#include "support/fuzz.h"
#include "support/quake_fixture.h"

constexpr int FLAG_HOLES = 0x4000;

static moter_model *load(mdl_fixture spec)
{
    arena memory = {};
    buffer bytes = mdl_build(&memory, spec);
    buffer_string(&bytes, "QMEX, and whatever else an editor appends");
    const moter_file file = built_file("a.mdl", bytes);
    moter_model *model = must_load(&file, 1, nullptr);
    arena_free(&memory);
    return model;
}

static const moter_material *skin_of(const moter_model *model, uint32_t skin)
{
    return moter_surface_material(model->parts->surfaces, skin);
}

TEST(the_model_stands_upright_and_faces_forward)
{
    moter_model *model = load((mdl_fixture){.frames = "a1|a2", .skin_count = 1});
    const moter_vec3 *second = model->parts->positions + model->parts->vertex_count;
    const uint32_t *corners = model->parts->indices;
    assert_vec3(second[2], 22, 34, 11, 0);
    assert_vec3(triangle_normal(second[corners[0]], second[corners[1]], second[corners[2]]), 0, 0,
                8, 0);
    assert_int_equal(model->warnings.count, 0);
    moter_model_free(model);
}

TEST(back_faces_use_the_far_half_of_the_skin_at_the_seam)
{
    moter_model *model = load((mdl_fixture){.skin_count = 1});
    const moter_part *part = model->parts;
    const double texels[] = {0, 3, 0, 4, 7, 7};
    assert_int_equal(part->vertex_count, 6);
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        assert_near(part->uvs[part->indices[i]].x, (texels[i] + 0.5) / FIXTURE_SKIN_WIDTH, 0);
    }
    moter_model_free(model);
}

static moter_model *load_group(float first, float second, float third)
{
    return load((mdl_fixture){.frames = "a1|a2|a3|a4|a5|b1",
                              .group_first = 2,
                              .group_count = 3,
                              .skin_count = 1,
                              .times = {first, second, third}});
}

TEST(a_frame_group_is_a_clip_with_its_own_timing)
{
    moter_model *model = load_group(0.1f, 0.5f, 0.6f);
    const moter_clip *group = &model->clips[1];
    assert_int_equal(model->clip_count, 3);
    assert_string_equal(group->name, "a_2");
    assert_near(moter_clip_duration(group), 0.6, 1e-6);
    const moter_pose pose = moter_clip_pose(group, 0.6 + 0.2);
    assert_true(pose.frame_a == 3 && pose.frame_b == 4);
    assert_near(pose.blend, 0.25, 1e-5);
    moter_model_free(model);
}

TEST(even_or_unusable_group_times_give_a_plain_rate)
{
    static const float CASES[][4] = {
        {0.05f, 0.1f, 0.15f, 20}, {0.2f, 0.2f, 0.2f, 5}, {0, 0, 0, 10}, {NAN, -1, INFINITY, 10}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        moter_model *model = load_group(CASES[i][0], CASES[i][1], CASES[i][2]);
        assert_null(model->clips[1].holds);
        assert_near(model->clips[1].rate, CASES[i][3], 0);
        moter_model_free(model);
    }
}

TEST(a_skin_group_is_a_ring_of_textures)
{
    moter_model *model =
        load((mdl_fixture){.skin_count = 2, .skin_group_count = 2, .times = {0.1f, 0.4f}});
    const moter_texture *ring = skin_of(model, 0)->texture;
    assert_int_equal(model->skins.count, 2);
    assert_int_equal(moter_texture_at(ring, 0.05)->image.pixels->r, 0);
    assert_int_equal(moter_texture_at(ring, 0.35)->image.pixels->r, 15);
    assert_int_equal(moter_texture_at(ring, 0.45)->image.pixels->r, 0);
    assert_int_equal(skin_of(model, 1)->texture->image.pixels->r, 31);
    assert_null(ring->glow);
    moter_model_free(model);
}

TEST(colours_from_224_glow)
{
    moter_model *model = load((mdl_fixture){.skin_count = 1, .first_color = 223});
    assert_memory_equal(skin_of(model, 0)->texture->glow, "\0\xff\xff", 3);
    moter_model_free(model);
}

TEST(colour_255_is_a_hole_only_under_the_flag)
{
    moter_model *solid = load((mdl_fixture){.skin_count = 1, .first_color = 255});
    moter_model *holey =
        load((mdl_fixture){.skin_count = 1, .first_color = 255, .flags = FLAG_HOLES});
    assert_int_equal(skin_of(solid, 0)->alpha, MOTER_ALPHA_OPAQUE);
    assert_memory_equal(skin_of(solid, 0)->texture->image.pixels, ((uint8_t[]){159, 91, 83, 255}),
                        4);
    assert_int_equal(skin_of(holey, 0)->alpha, MOTER_ALPHA_MASK);
    assert_memory_equal(skin_of(holey, 0)->texture->image.pixels, "\0\0\0\0\0\0\0\xff", 8);
    moter_model_free(solid);
    moter_model_free(holey);
}

TEST(a_games_own_palette_is_used)
{
    arena memory = {};
    const uint8_t palette[PALETTE_BYTES] = {1, 2, 3};
    const moter_file files[] = {
        built_file("mod/progs/a.mdl", mdl_build(&memory, (mdl_fixture){.skin_count = 1})),
        {"mod/GFX/Palette.lmp", {palette, sizeof palette}},
        {"id1/gfx/palette.lmp", {quake_palette, PALETTE_BYTES}}};
    moter_model *model = must_load(files, COUNT_OF(files), nullptr);
    assert_memory_equal(skin_of(model, 0)->texture->image.pixels, palette, 3);
    moter_model_free(model);
    arena_free(&memory);
}

TEST(a_numbered_picture_beside_the_model_is_that_skin)
{
    arena memory = {};
    for (uint32_t count = 0; count <= 2; count += 2) {
        const mdl_fixture spec = {.skin_count = count};
        const moter_file files[] = {built_file("a.mdl", mdl_build(&memory, spec)),
                                    picture_file(&memory, "a.mdl_0.tga", 2, 2)};
        moter_model *model = must_load(files, COUNT_OF(files), nullptr);
        assert_string_equal(skin_of(model, 0)->texture->path, "a.mdl_0.tga");
        assert_int_equal(model->texture_count, MAX(count, 1));
        moter_model_free(model);
    }
    arena_free(&memory);
}

TEST(other_games_files_are_refused_by_name)
{
    static const char *const CASES[][2] = {
        {"IDST....", "Half-Life"}, {"MDL7....", "GameStudio"}, {"hello", "begin with IDPO"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const moter_file file = text_file("a.mdl", CASES[i][0]);
        const moter_error error = must_refuse(&file, 1, nullptr);
        assert_contains(error.message, CASES[i][1]);
    }
}

static const mdl_fixture WITH_GROUPS = {"a1|a2|b1", 0, 2, 2, 2, {0.1f, 0.2f}, 240, FLAG_HOLES};

TEST(a_file_cut_anywhere_is_refused)
{
    arena memory = {};
    moter_file file = built_file("a.mdl", mdl_build(&memory, WITH_GROUPS));
    while (--file.bytes.size >= 4) {
        const moter_error error = must_refuse(&file, 1, nullptr);
        assert_contains(error.message, "cut off");
    }
    arena_free(&memory);
}

TEST(a_vertex_out_of_range_is_refused)
{
    arena memory = {};
    const buffer bytes = mdl_build(&memory, (mdl_fixture){});
    spoil(bytes, 84 + 4 * 12 + 4, -1);
    const moter_file file = built_file("a.mdl", bytes);
    const moter_error error = must_refuse(&file, 1, nullptr);
    assert_contains(error.message, "a.mdl:byte 136: triangle 0 uses vertex -1");
    arena_free(&memory);
}

TEST(damaged_files_are_refused_or_safe)
{
    arena memory = {};
    const moter_file file = built_file("a.mdl", mdl_build(&memory, WITH_GROUPS));
    assert_in_range(count_refused_mutants(&file, 1, 0, 1, 600), 50, 599);
    arena_free(&memory);
}

TEST(binary_data_does_not_pass_for_text)
{
    static const char BYTES[] = "IDST\n\0\0\0\n1\0"
                                "2\0"
                                "3\0"
                                "4\0"
                                "5\0";
    const moter_file file = {"a.mdl", {(const uint8_t *)BYTES, sizeof BYTES}};
    const moter_error error = must_refuse(&file, 1, nullptr);
    assert_contains(error.message, "Half-Life");
}

RUN_TESTS(cmocka_unit_test(the_model_stands_upright_and_faces_forward),
          cmocka_unit_test(back_faces_use_the_far_half_of_the_skin_at_the_seam),
          cmocka_unit_test(a_frame_group_is_a_clip_with_its_own_timing),
          cmocka_unit_test(even_or_unusable_group_times_give_a_plain_rate),
          cmocka_unit_test(a_skin_group_is_a_ring_of_textures),
          cmocka_unit_test(colours_from_224_glow),
          cmocka_unit_test(colour_255_is_a_hole_only_under_the_flag),
          cmocka_unit_test(a_games_own_palette_is_used),
          cmocka_unit_test(a_numbered_picture_beside_the_model_is_that_skin),
          cmocka_unit_test(other_games_files_are_refused_by_name),
          cmocka_unit_test(a_file_cut_anywhere_is_refused),
          cmocka_unit_test(a_vertex_out_of_range_is_refused),
          cmocka_unit_test(damaged_files_are_refused_or_safe),
          cmocka_unit_test(binary_data_does_not_pass_for_text))
