#include "base/vector.h"
#include "model/model.h"
#include "support/check.h"
#include "support/fuzz.h"
#include "support/quake_fixture.h"

/* Places in a fixture with no skins. */
constexpr int VERSION = 4;
constexpr int WIDTH = 8;
constexpr int HEIGHT = 12;
constexpr int VERTICES = 24;
constexpr int UVS = 28;
constexpr int COMMAND_WORDS = 36;
constexpr int FRAMES = 40;
constexpr int END = 64;
constexpr int FIRST_TRIANGLE = 88;
constexpr int COMMAND_BYTES = 56;

static moter_model *load(buffer bytes, bool outline)
{
    const moter_file files[] = {built_file("a.md2", bytes),
                                picture_file(bytes.memory, "a.pcx", 6, 2)};
    moter_model *model = must_load(files, 2, &(moter_load_options){.outline = outline});
    arena_free(bytes.memory);
    return model;
}

static void expect_error(arena *memory, size_t offset, int32_t value, const char *cause)
{
    const buffer bytes = md2_build(memory, (md2_fixture){});
    spoil(bytes, offset, value);
    const moter_file file = built_file("a.md2", bytes);
    const moter_error error = must_refuse(&file, 1, nullptr);
    assert_contains(error.message, "a.md2:byte ");
    assert_contains(error.message, cause);
}

TEST(the_model_stands_upright_and_faces_forward)
{
    arena memory = {};
    moter_model *model = load(md2_build(&memory, (md2_fixture){.frames = "run1|run2"}), false);
    const moter_part *part = model->parts;
    const moter_vec3 *second = part->positions + part->vertex_count;
    assert_vec3(second[2], 22, 34, 11, 0);
    const uint32_t *corners = part->indices;
    assert_vec3(triangle_normal(second[corners[0]], second[corners[1]], second[corners[2]]), 0, 0,
                8, 0);
    assert_vec3(normal_unpack(part->normals[0]), 0, 0, 1, 1e-6);
    assert_string_equal(part->frame_names[1], "run2");
    assert_near(model->clips->rate, 10, 0);
    moter_model_free(model);
}

TEST(a_vertex_is_split_where_its_corners_use_different_texels)
{
    arena memory = {};
    moter_model *model = load(md2_build(&memory, (md2_fixture){}), false);
    const moter_part *part = model->parts;
    assert_int_equal(part->vertex_count, 5);
    assert_near(part->uvs[part->indices[0]].x, 0.5 / 8, 0);
    assert_near(part->uvs[part->indices[3]].x, 4.5 / 8, 0);
    assert_near(part->uvs[part->indices[3]].y, 3.5 / 4, 0);
    moter_model_free(model);
}

TEST(stored_normals_are_kept_only_if_they_fit_the_faces)
{
    constexpr int BACKWARD = 18;
    constexpr int SLANTED = 11;
    constexpr int STRAIGHT_UP = 5;
    constexpr int PAST_THE_TABLE = 200;
    static const struct {
        uint8_t index;
        float forward;
    } CASES[] = {{BACKWARD, 1}, {STRAIGHT_UP, 1}, {PAST_THE_TABLE, 1}, {SLANTED, 0.5257f}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        arena memory = {};
        moter_model *model =
            load(md2_build(&memory, (md2_fixture){.normal = CASES[i].index}), false);
        assert_near(normal_unpack(model->parts->normals[0]).z, CASES[i].forward, 0.002);
        moter_model_free(model);
    }
}

TEST(a_wrong_end_or_absent_commands_do_no_harm)
{
    static const struct {
        int32_t end, words;
        size_t cut;
    } CASES[] = {
        {0, 14, 0}, {99999, 14, 0}, {99999, 56, 0}, {99999, 0, COMMAND_BYTES}, {99999, 14, 4}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        arena memory = {};
        buffer bytes = md2_build(&memory, (md2_fixture){});
        spoil(bytes, END, CASES[i].end);
        spoil(bytes, COMMAND_WORDS, CASES[i].words);
        bytes.size -= CASES[i].cut;
        moter_model *model = load(bytes, true);
        assert_int_equal(model->parts->triangle_count, 2);
        assert_int_equal(model->warnings.count, 0);
        moter_model_free(model);
    }
}

TEST(the_gl_commands_stand_in_for_missing_texture_coordinates)
{
    for (int is_strip = 0; is_strip < 2; is_strip++) {
        arena memory = {};
        const buffer bytes = md2_build(&memory, (md2_fixture){});
        spoil(bytes, UVS, 0);
        spoil(bytes, bytes.size - COMMAND_BYTES, is_strip ? 4 : -4);
        moter_model *model = load(bytes, false);
        const uint32_t wanted[][6] = {{0, 2, 1, 0, 3, 2}, {0, 2, 1, 2, 3, 1}};
        const moter_part *part = model->parts;
        for (size_t i = 0; i < 6; i++) {
            assert_int_equal(part_original_vertex(part, part->indices[i]), wanted[is_strip][i]);
            assert_near(part->uvs[part->indices[i]].x, wanted[is_strip][i] >= 2, 0);
        }
        moter_model_free(model);
    }
}

TEST(an_absurd_skin_size_gives_way_to_the_commands_or_the_picture)
{
    /* The texels reach 4.5, which the commands call 1. The picture is 6 wide. */
    static const struct {
        int32_t stated, command_words;
        double meant;
    } CASES[] = {{-1, 14, 5}, {1, 14, 5},    {30000, 14, 5}, {16, 14, 16},
                 {-1, 0, 6},  {30000, 0, 6}, {64, 0, 64}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        arena memory = {};
        const buffer bytes = md2_build(&memory, (md2_fixture){});
        spoil(bytes, WIDTH, CASES[i].stated);
        spoil(bytes, COMMAND_WORDS, CASES[i].command_words);
        moter_model *model = load(bytes, false);
        assert_near(model->parts->uvs[0].x, 0.5 / CASES[i].meant, 1e-6);
        moter_model_free(model);
    }
}

TEST(only_an_outline_warns_of_the_engines_limits)
{
    for (int outline = 0; outline < 2; outline++) {
        arena memory = {};
        const buffer bytes = md2_build(&memory, (md2_fixture){});
        spoil(bytes, HEIGHT, 512);
        moter_model *model = load(bytes, outline);
        assert_int_equal(model->warnings.count, outline);
        if (outline) {
            assert_contains(model->warnings.items[0], "Quake 2's limit of 480");
        }
        moter_model_free(model);
    }
}

TEST(missing_data_is_refused_with_its_place)
{
    arena memory = {};
    expect_error(&memory, VERSION, 9, "version 9");
    expect_error(&memory, FRAMES, 0, "no keyframes");
    expect_error(&memory, FRAMES, INT32_MAX, "cut off");
    expect_error(&memory, UVS, -1, "negative count");
    expect_error(&memory, VERTICES, 5, "cannot hold 5 vertices");
    expect_error(&memory, FIRST_TRIANGLE, 4, "88: triangle 0 uses vertex 4");
    expect_error(&memory, FIRST_TRIANGLE + 6, 5, "uses texture coordinate 5");
    arena_free(&memory);
}

TEST(a_file_cut_anywhere_is_refused)
{
    arena memory = {};
    moter_file file = built_file("a.md2", md2_build(&memory, (md2_fixture){.skins = "a.pcx"}));
    const size_t whole = file.bytes.size;
    for (file.bytes.size = 4; file.bytes.size < whole - 4; file.bytes.size++) {
        if (file.bytes.size != whole - COMMAND_BYTES) {
            const moter_error error = must_refuse(&file, 1, nullptr);
            assert_contains(error.message, "cut off");
        }
    }
    arena_free(&memory);
}

TEST(damaged_files_are_refused_or_safe)
{
    arena memory = {};
    const md2_fixture spec = {.frames = "run1|run2|die1", .skins = "a/b.pcx|.c"};
    const moter_file file = built_file("a.md2", md2_build(&memory, spec));
    assert_in_range(count_refused_mutants(&file, 1, 0, 1, 400), 50, 399);
    arena_free(&memory);
}

RUN_TESTS(cmocka_unit_test(the_model_stands_upright_and_faces_forward),
          cmocka_unit_test(a_vertex_is_split_where_its_corners_use_different_texels),
          cmocka_unit_test(stored_normals_are_kept_only_if_they_fit_the_faces),
          cmocka_unit_test(a_wrong_end_or_absent_commands_do_no_harm),
          cmocka_unit_test(the_gl_commands_stand_in_for_missing_texture_coordinates),
          cmocka_unit_test(an_absurd_skin_size_gives_way_to_the_commands_or_the_picture),
          cmocka_unit_test(only_an_outline_warns_of_the_engines_limits),
          cmocka_unit_test(missing_data_is_refused_with_its_place),
          cmocka_unit_test(a_file_cut_anywhere_is_refused),
          cmocka_unit_test(damaged_files_are_refused_or_safe))
