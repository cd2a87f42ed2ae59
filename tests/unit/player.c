#include "base/vector.h"
#include "formats/files/files.h"
#include "support/fuzz.h"
#include "support/md3_fixture.h"

constexpr int LEGS_RUN = 15;

static arena memory;
static moter_file files[PLAYER_FILE_COUNT];
static file_set set = {files, PLAYER_FILE_COUNT};
static moter_error error;

static moter_model *load_player(moter_load_options options)
{
    const moter_files game = file_set_files(&set);
    options.files = &game;
    return moter_model_load(PLAYER_FOLDER "/", &options, &error);
}

static moter_model *load_with_rows(const char *rows)
{
    player_files(&memory, files);
    files[PLAYER_CLIPS] = text_file(files[PLAYER_CLIPS].path, rows);
    return load_player((moter_load_options){});
}

static moter_model *load_armed(const char *first, const char *second)
{
    const char *requests[] = {first, second};
    player_files(&memory, files);
    return load_player((moter_load_options){
        .attachments = {requests, second ? 2 : 1}, .scale = 2, .texture = "skins/plain.png"});
}

static moter_stance stance_of(const moter_model *model, const char *clip, double time)
{
    moter_action action = {};
    moter_stance stance;
    require(model && moter_action_play(&action, model, clip, 0, 0, nullptr));
    moter_action_stance(&action, model, time, &stance);
    return stance;
}

TEST(parts_ride_on_their_parents_tags_and_rest_by_default)
{
    player_files(&memory, files);
    moter_model *model = load_player((moter_load_options){});
    const moter_stance stance = stance_of(model, nullptr, 0);
    assert_int_equal(model->warnings.count, 0);
    assert_int_equal(stance.poses[0].frame_a, 2 * 22 - 14);
    assert_int_equal(stance.poses[1].frame_a, 2 * 11);
    assert_vec3(stance.placements[2].origin, 0, 20 + 30 + 20 + 22, 0, 1e-4);
    assert_vec3(stance.placements[2].axes[2], 0, 0, -1, 1e-6);
    moter_model_free(model);
}

TEST(skin_that_a_part_lacks_falls_back_to_its_first)
{
    player_files(&memory, files);
    moter_model *model = load_player((moter_load_options){.skin = "red"});
    require(model);
    const char *const wanted[] = {"skins/red.tga", "skins/cloak", "skins/plain"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_string_equal(moter_surface_material(model->parts[i].surfaces, model->skin)->name,
                            wanted[i]);
    }
    moter_model_free(model);
}

TEST(rows_loop_in_part_run_backwards_and_follow_keywords)
{
    const char *keywords = "/* 1 2 */ SEX m headoffset 0 -2 1\nfixedlegs\nscale 1.5\n";
    moter_model *model = load_with_rows(player_rows(&memory, keywords, "30 -4 3 12.5// run"));
    require(model);
    const moter_clip *run = &model->clips[LEGS_RUN];
    assert_string_equal(run->name, "LEGS_RUN");
    assert_true(run->first_frame == 16 && run->frame_count == 4 && run->loop_count == 3);
    assert_true(run->reversed && run->rate == 12.5 && run->parts == 1);
    assert_true(model->clip_count == 25 && model->clips[0].parts == 3);
    assert_int_equal(model->warnings.count, 1);
    assert_contains(model->warnings.items[0], "unknown keyword 'scale'");
    moter_model_free(model);
}

TEST(extra_rows_move_the_torso_and_have_no_legs_offset)
{
    moter_model *model = load_with_rows(
        arena_printf(&memory, "%s20 3 0 0\nthe end", player_rows(&memory, "", "30 2 2 20")));
    require(model && model->clip_count == 26);
    const moter_clip *flag = &model->clips[25];
    assert_true(flag->first_frame == 20 && flag->parts == 2 && flag->rate == 1);
    moter_model_free(model);
}

TEST(row_past_the_last_frame_is_cut_with_a_warning)
{
    moter_model *model = load_with_rows(player_rows(&memory, "", "48 9 9 20"));
    require(model);
    assert_int_equal(model->clips[LEGS_RUN].loop_count, 2);
    assert_contains(model->warnings.items[0], "LEGS_RUN wants frames 34 to 42");
    moter_model_free(model);
}

TEST(missing_or_garbled_rows_are_refused_by_line)
{
    assert_null(load_with_rows("0 2 0 15\n2 2 0\n"));
    assert_contains(error.message, "animation.cfg:2: the file ends before");
    assert_null(load_with_rows(player_rows(&memory, "", "30,2,2,20")));
    assert_contains(error.message, "animation.cfg:16: LEGS_RUN needs a whole number");
}

TEST(attachment_rides_on_the_torso_with_its_own_texture_and_clip)
{
    moter_model *model = load_armed("models/gun.md3@tag_weapon", "MODELS/GUN.md3@tag_flash");
    const moter_stance stance = stance_of(model, "LEGS_RUN+TORSO_STAND", 0.1);
    assert_true(model->part_count == 5 && model->parts[3].parent == 1);
    assert_int_equal(model->parts[4].parent, 3);
    assert_int_equal(stance.poses[3].frame_a, 1);
    assert_vec3(model->parts[3].positions[1], 0, 4, 0, 0);
    assert_int_equal(model->parts[0].surfaces->materials->texture->image.width, 1);
    assert_int_equal(model->parts[3].surfaces->materials->texture->image.width, 2);
    exercise_model(model);
    moter_model_free(model);
}

TEST(attachment_errors_name_the_tags_or_the_file)
{
    assert_null(load_armed("models/gun.md3@hand", nullptr));
    assert_contains(error.message, "tag_weapon, tag_torso, tag_head");
    assert_null(load_armed("sword.md3@tag_weapon", nullptr));
    assert_contains(error.message, "cannot attach sword.md3: no such file");
}

static void load_mutant(void *context, moter_bytes mutant)
{
    const moter_files game = file_set_files(&set);
    ((moter_file *)context)->bytes = mutant;
    const bool loaded = exercise_path(PLAYER_FOLDER, &(moter_load_options){.files = &game});
    assert_true(loaded || context == &files[PLAYER_CLIPS]);
}

TEST(of_damaged_text_files_only_the_clips_can_stop_a_load)
{
    for (size_t damaged = PLAYER_CLIPS; damaged < PLAYER_HEAD; damaged++) {
        player_files(&memory, files);
        for_each_mutant(files[damaged].bytes, damaged, 300, load_mutant, &files[damaged]);
    }
}

TEST(a_missing_texture_names_the_players_own_folder)
{
    player_files(&memory, files);
    files[PLAYER_HEAD] =
        md3_file(&memory, files[PLAYER_HEAD].path, (md3_fixture){.surfaces = {{"new", {"gone"}}}});
    moter_model *model = load_player((moter_load_options){});
    require(model);
    assert_contains(model->warnings.items[model->warnings.count - 1],
                    "'gone' in '" PLAYER_FOLDER "'");
    moter_model_free(model);
}

RUN_TESTS(cmocka_unit_test(parts_ride_on_their_parents_tags_and_rest_by_default),
          cmocka_unit_test(skin_that_a_part_lacks_falls_back_to_its_first),
          cmocka_unit_test(rows_loop_in_part_run_backwards_and_follow_keywords),
          cmocka_unit_test(extra_rows_move_the_torso_and_have_no_legs_offset),
          cmocka_unit_test(row_past_the_last_frame_is_cut_with_a_warning),
          cmocka_unit_test(missing_or_garbled_rows_are_refused_by_line),
          cmocka_unit_test(attachment_rides_on_the_torso_with_its_own_texture_and_clip),
          cmocka_unit_test(attachment_errors_name_the_tags_or_the_file),
          cmocka_unit_test(of_damaged_text_files_only_the_clips_can_stop_a_load),
          cmocka_unit_test(a_missing_texture_names_the_players_own_folder))
