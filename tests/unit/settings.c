#include "support/fuzz.h"
#include "support/quake_fixture.h"
#include "support/sandbox.h"

#include <locale.h>

static const char EVERYTHING[] =
    "{\"version\": 1, \"texture\": \"paint.pcx\", \"scale\": 0.5,\n"
    " \"background\": [\"#203040\", {\"picture\": \"paint.pcx\", \"scroll\": [0.25, -1]}],\n"
    " \"clips\": [{\"name\": \"back\", \"first\": 3, \"last\": 1, \"loop\": 2, \"rate\": 2.5,\n"
    "            \"holds\": [1, 0.5, 2], \"sound\": \"beep.wav\"}]}\n";

typedef struct scene {
    arena memory;
    moter_file files[5];
} scene;

static scene scene_with(const char *json)
{
    scene made = {};
    const md2_fixture model = {.frames = "run1|run2|die1|die2"};
    made.files[0] = built_file("d/a.md2", md2_build(&made.memory, model));
    made.files[1] = text_file("d/a.moter.json", json);
    made.files[2] = picture_file(&made.memory, "d/paint.pcx", 3, 1);
    made.files[3] = text_file("d/beep.wav", "beep");
    made.files[4] = text_file("secret.wav", "secret");
    return made;
}

static moter_model *load_with(const char *json, const moter_load_options *options)
{
    scene made = scene_with(json);
    moter_model *model = must_load(made.files, COUNT_OF(made.files), options);
    arena_free(&made.memory);
    return model;
}

static void expect_error(const char *json, const char *cause)
{
    scene made = scene_with(json);
    const moter_error error = must_refuse(made.files, COUNT_OF(made.files), nullptr);
    assert_contains(error.message, "d/a.moter.json");
    assert_contains(error.message, cause);
    arena_free(&made.memory);
}

static void expect_everything(const char *json)
{
    moter_model *model = load_with(json, nullptr);
    assert_vec3(model->parts->positions[0], 10, 15, 5, 0);
    assert_string_equal(model->parts->surfaces->materials->texture->path, "d/paint.pcx");
    assert_int_equal(model->background->color.g, 0x30);
    assert_near(model->background->layers->scroll[0], 0.25, 0);
    assert_near(model->background->layers->span[1], 0.5, 0);
    assert_int_equal(model->clip_count, 1);
    const moter_clip *clip = model->clips;
    assert_true(clip->reversed && clip->first_frame == 1 && clip->frame_count == 3);
    assert_int_equal(clip->loop_count, 2);
    assert_near(moter_clip_duration(clip), 3.5 / 2.5, 1e-9);
    assert_memory_equal(clip->sound.bytes.data, "beep", 4);
    assert_int_equal(model->warnings.count, 0);
    moter_model_free(model);
}

TEST(every_field_is_applied)
{
    expect_everything(EVERYTHING);
}

TEST(a_byte_order_mark_and_a_comma_locale_change_nothing)
{
    sandbox box = sandbox_open();
    sandbox_use_comma_locale(&box);
    expect_everything(arena_printf(&box.memory, "\xef\xbb\xbf%s\r\n", EVERYTHING));
    setlocale(LC_NUMERIC, "C");
    sandbox_close(&box);
}

TEST(options_outrank_the_file)
{
    moter_model *model = load_with(EVERYTHING, &(moter_load_options){.scale = 2, .rate = 7});
    assert_vec3(model->parts->positions[0], 40, 60, 20, 0);
    assert_near(model->clips->rate, 7, 0);
    moter_model_free(model);
}

TEST(an_entry_with_no_range_amends_its_clip)
{
    moter_model *model =
        load_with("{\"clips\": [{\"name\": \"die\", \"loop\": true},"
                  "{\"name\": \"new\", \"first\": 1.0, \"last\": 2, \"rate\": null}]}",
                  nullptr);
    assert_int_equal(model->clip_count, 3);
    assert_int_equal(model->clips[1].loop_count, 2);
    assert_int_equal(model->clips[2].first_frame, 1);
    assert_near(model->clips[2].rate, 10, 0);
    moter_model_free(model);
}

TEST(a_sound_outside_the_folder_is_not_read)
{
    moter_model *model =
        load_with("{\"clips\": [{\"name\": \"run\", \"sound\": \"../secret.wav\"}]}", nullptr);
    assert_int_equal(model->clips->sound.bytes.size, 0);
    assert_contains(model->warnings.items[model->warnings.count - 1], "no sound file d/secret.wav");
    moter_model_free(model);
}

TEST(errors_name_the_field)
{
    expect_error("{\"scael\": 2}", "unknown field \"scael\"; near names: scale");
    expect_error("{\"scale\": \"2\"}", "\"scale\" must be a number above 0");
    expect_error("{\"scale\": 0}", "\"scale\" must be a number above 0");
    expect_error("{\"version\": 2, \"later\": 1}", "needs a newer moter");
    expect_error("{\"background\": \"#12\"}", "\"background\" must be");
    expect_error("{\"background\": {\"picture\": \"a\", \"span\": [1]}}", "\"span\" must be two");
    expect_error("{\"clips\": [{\"first\": 0}]}", "in clip 0: \"name\" must be given");
    expect_error("{\"clips\": [{\"name\": \"rum\"}]}", "near names: run");
    expect_error("{\"clips\": [{\"name\": \"a\", \"first\": 0.5}]}", "\"first\" must be a whole");
    expect_error("{\"clips\": [{\"name\": \"a\", \"first\": 0, \"last\": 4}]}", "from 0 to 3");
    expect_error("{\"clips\": [{\"name\": \"run\", \"loop\": 3}]}", "\"loop\" must be");
    expect_error("{\"clips\": [{\"name\": \"run\", \"holds\": [1]}]}", "one number for each");
    expect_error("{\"clips\": [{\"name\": \"run\", \"holds\": [1, 0]}]}", "numbers above 0");
    expect_error("[]", "must be an object");
}

TEST(slips_in_the_json_get_a_line_and_a_hint)
{
    expect_error("{\n\"scale\": 2,\n}", ":3: not valid JSON");
    expect_error("{\"scale\": 2,}", "no comma may follow");
    expect_error("{\"clips\": [{},]}", "no comma may follow");
    expect_error("// mine\n{}", "JSON has no comments");
    expect_error("{\"texture\": \"skins\\a.png\"}", "write paths with");
}

TEST(damaged_files_are_refused_or_safe)
{
    scene made = scene_with(EVERYTHING);
    assert_true(count_refused_mutants(made.files, COUNT_OF(made.files), 1, 1, 300) > 100);
    arena_free(&made.memory);
}

RUN_TESTS(cmocka_unit_test(every_field_is_applied),
          cmocka_unit_test(a_byte_order_mark_and_a_comma_locale_change_nothing),
          cmocka_unit_test(options_outrank_the_file),
          cmocka_unit_test(an_entry_with_no_range_amends_its_clip),
          cmocka_unit_test(a_sound_outside_the_folder_is_not_read),
          cmocka_unit_test(errors_name_the_field),
          cmocka_unit_test(slips_in_the_json_get_a_line_and_a_hint),
          cmocka_unit_test(damaged_files_are_refused_or_safe))
