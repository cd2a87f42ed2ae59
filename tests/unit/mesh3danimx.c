#include "base/buffer.h"
#include "support/fuzz.h"
#include "support/sandbox.h"

#include <locale.h>

#define HEADER "1 3 3 2 2\n"
#define CLIPS "wave 1 0 1\nrest 0 1 1\n"
#define FACES "1 2 3 1 2 3\n"
#define UVS "0.0 0.0\n1.0 0.0\n0.0 0.75\n"
#define FRAME_0 "0.5 0.25 0.00001\n1.5 0.0 0.0\n0.0 0.0 1.25\n"
#define FRAME_1 "0.5 0.0 0.0\n1.0 -2.5 0.0\n0.0 1.0 1.0\n"
#define BODY FACES UVS FRAME_0 FRAME_1
#define CLEAN HEADER CLIPS BODY

static void expect_clean_model(moter_file file)
{
    moter_model *model = must_load(&file, 1, nullptr);
    const moter_part *part = model->parts;
    assert_string_equal(model->format, "MESH3DANIMX");
    assert_int_equal(part->frame_count, 2);
    assert_int_equal(part->triangle_count, 1);
    assert_vec3(part->positions[part->indices[0]], 0.5f, 0.00001f, -0.25f, 0);
    assert_vec3(part->positions[part->vertex_count + part->indices[1]], 1, 0, 2.5f, 0);
    assert_near(part->uvs[part->indices[2]].y, 0.25, 0);
    assert_int_equal(model->clip_count, 2);
    assert_string_equal(model->clips[1].name, "rest");
    assert_int_equal(model->clips[0].loop_count, 2);
    assert_int_equal(model->clips[1].loop_count, 0);
    assert_near(model->clips[0].rate, 1.5, 0);
    moter_model_free(model);
}

static void expect_clean(const char *text)
{
    expect_clean_model(text_file("m.MESH3DANIMX", text));
}

static const char *replaced(arena *memory, const char *text, const char *old, const char *new)
{
    buffer out = {.memory = memory};
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old)) {
        buffer_bytes(&out, text, (size_t)(at - text));
        buffer_string(&out, new);
    }
    buffer_bytes(&out, text, strlen(text) + 1);
    return (const char *)out.data;
}

static void expect_error(const char *text, const char *place, const char *cause)
{
    const moter_file file = text_file("m.mesh3danimx", text);
    const moter_error error = must_refuse(&file, 1, nullptr);
    assert_contains(error.message, place);
    assert_contains(error.message, cause);
}

TEST(z_up_becomes_y_up_and_t_runs_downward)
{
    expect_clean(CLEAN);
}

TEST(any_white_space_and_number_style_reads_like_the_clean_file)
{
    static const char *const EDITS[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {" ", "\t"},
        {"\n", "\n\n \t\n"},
        {"\n", " "},
        {".", ","},
        {"0.00001", "1e-005"},
        {"0.00001", "1,0E-005"},
        {"0.5 ", "+.5 "},
        {"1.0 1.0\n", "1 1"},
        {"1.0 1.0\n", "1. 1.\r\n\x1a"},
    };
    arena memory = {};
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        expect_clean(replaced(&memory, CLEAN, EDITS[i][0], EDITS[i][1]));
    }
    arena_free(&memory);
}

TEST(titles_above_the_header_are_skipped)
{
    expect_clean("My car\n" CLEAN);
    expect_clean("3ds Max 2015 export\r\n\r\n" CLEAN);
    expect_clean("2017 model\n" CLEAN);
    expect_clean("\n# MoTer\nfaces uvs vertices frames clips\n" CLEAN);
    expect_clean("My car\n1\n3\n3\n2\n2\n" CLIPS BODY);
}

TEST(notepads_encodings_are_read)
{
    expect_clean("\xef\xbb\xbf" CLEAN);
    expect_clean("\xef\xbb\xbfMy car\n" CLEAN);
    uint8_t wide[2 * sizeof CLEAN] = {0xff, 0xfe};
    for (size_t i = 0; i < strlen(CLEAN); i++) {
        wide[2 + 2 * i] = (uint8_t)CLEAN[i];
    }
    expect_clean_model((moter_file){"m.mesh3danimx", {wide, sizeof wide}});
}

TEST(the_extension_does_not_matter)
{
    expect_clean_model(text_file("m.mesh3danimx", CLEAN));
    expect_clean_model(text_file("m.MESH3DANIMX.txt", CLEAN));
    expect_clean_model(text_file("m.txt", "\xef\xbb\xbf" CLEAN));
}

TEST(a_long_clip_name_is_kept_whole)
{
    const moter_file file =
        text_file("m.mesh3danimx", "1 3 3 2 1\nthe_car_becomes_a_flying_machine 0 0 1\n" BODY);
    moter_model *model = must_load(&file, 1, nullptr);
    assert_string_equal(model->clips->name, "the_car_becomes_a_flying_machine");
    moter_model_free(model);
}

TEST(a_locale_with_decimal_commas_changes_nothing)
{
    sandbox box = sandbox_open();
    sandbox_use_comma_locale(&box);
    expect_clean(CLEAN);
    expect_clean(replaced(&box.memory, CLEAN, "0.00001", "1.0000000000000000000e-005"));
    expect_clean(replaced(&box.memory, CLEAN, ".", ","));
    setlocale(LC_NUMERIC, "C");
    sandbox_close(&box);
}

TEST(a_wrong_count_is_reported_where_it_shows)
{
    expect_error("2 3 3 2 2\n" CLIPS BODY, ":5: found '0.0'",
                 "vertex number from 1 to 3 for face 2");
    expect_error("1 3 3 3 2\n" CLIPS BODY, ":13: the file ends", "x of vertex 1 in frame 2");
    expect_error("1 3 3 2 2\n" CLIPS BODY "7 8 9\n", ":14: found '7'", "the end of the file");
    expect_error("1 3 3 2 1\n" CLIPS BODY, ":3: found 'rest'", "for face 1");
    expect_error("1 3 3 2 3\n" CLIPS BODY, ":4: found '2'", "the loop flag of clip 2");
    expect_error("1 3 2000000000 60000 2\n" CLIPS BODY, ":13: the file ends",
                 "2000000000 vertices");
}

TEST(a_slip_in_the_header_is_not_taken_for_a_title)
{
    expect_error("1 3 x 2 2\n" CLIPS BODY, ":1: found 'x'", "count of vertices");
    expect_error("l 3 3 2 0\n" BODY, ":1: found 'l'", "count of faces");
    expect_error("My car\n1 3 3 0 2\n" CLIPS BODY, ":2: found '0'", "count of frames, from 1");
}

TEST(an_index_out_of_range_is_reported)
{
    expect_error(HEADER CLIPS "1 2 4 1 2 3\n" UVS FRAME_0 FRAME_1, ":4: found '4'", "from 1 to 3");
    expect_error(HEADER CLIPS "1 2 3 0 2 3\n" UVS FRAME_0 FRAME_1, ":4: found '0'",
                 "texture coordinate number from 1 to 3");
}

TEST(a_clip_past_the_last_frame_is_reported)
{
    expect_error(HEADER "wave 1 0 2\nrest 0 1 1\n" BODY, ":2: found '2'",
                 "the last frame of clip 0 ('wave'), from 0 to 1");
}

TEST(what_windows_prints_for_no_number_is_reported)
{
    arena memory = {};
    const char *text = replaced(&memory, replaced(&memory, CLEAN, "-2.5", "-1.#IND"), "\n", "\r\n");
    expect_error(text, ":12: found '-1.#IND'", "y of vertex 2 in frame 1");
    expect_error(replaced(&memory, CLEAN, "0.75", "nan"), ":7: found 'nan'",
                 "texture coordinate 3");
    expect_error(replaced(&memory, CLEAN, "1.25", "1e999"), ":10: found '1e999'", "z of vertex 3");
    arena_free(&memory);
}

TEST(a_file_of_many_chunks_keeps_every_value_in_place)
{
    constexpr int FRAMES = 40000;
    arena memory = {};
    buffer text = {.memory = &memory};
    buffer_printf(&text, "1 3 3 %d 0\n" FACES UVS, FRAMES);
    for (int i = 0; i < 3 * FRAMES; i++) {
        buffer_printf(&text, "%d.5 %d %d\n", i, i % 3 == 1, i % 3 == 2);
    }
    const moter_file file = {"m.mesh3danimx", buffer_contents(&text)};
    moter_model *model = must_load(&file, 1, &(moter_load_options){.outline = true});
    for (int i = 0; i < 3 * FRAMES; i++) {
        assert_vec3(model->parts->positions[i], (float)i + 0.5f, i % 3 == 2, -(float)(i % 3 == 1),
                    0);
    }
    moter_model_free(model);
    arena_free(&memory);
}

TEST(damaged_files_are_refused_or_safe)
{
    const moter_file file = text_file("m.mesh3danimx", CLEAN);
    assert_true(count_refused_mutants(&file, 1, 0, 1, 300) > 100);
}

RUN_TESTS(cmocka_unit_test(z_up_becomes_y_up_and_t_runs_downward),
          cmocka_unit_test(any_white_space_and_number_style_reads_like_the_clean_file),
          cmocka_unit_test(titles_above_the_header_are_skipped),
          cmocka_unit_test(notepads_encodings_are_read),
          cmocka_unit_test(the_extension_does_not_matter),
          cmocka_unit_test(a_long_clip_name_is_kept_whole),
          cmocka_unit_test(a_locale_with_decimal_commas_changes_nothing),
          cmocka_unit_test(a_wrong_count_is_reported_where_it_shows),
          cmocka_unit_test(a_slip_in_the_header_is_not_taken_for_a_title),
          cmocka_unit_test(an_index_out_of_range_is_reported),
          cmocka_unit_test(a_clip_past_the_last_frame_is_reported),
          cmocka_unit_test(what_windows_prints_for_no_number_is_reported),
          cmocka_unit_test(a_file_of_many_chunks_keeps_every_value_in_place),
          cmocka_unit_test(damaged_files_are_refused_or_safe))
