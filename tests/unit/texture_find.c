#include "base/text.h"
#include "image/image.h"
#include "support/quake_fixture.h"
#include "support/sandbox.h"

constexpr int MOST_FILES = 16;

/* The other paths have "|" between them. Each is a picture; one with "big" in it has the size that
 * the model states. */
static moter_model *load(const char *path, const char *skins, const char *others, const char *root)
{
    arena memory = {};
    moter_file files[MOST_FILES] = {
        built_file(path, md2_build(&memory, (md2_fixture){.skins = skins}))};
    size_t count = 1;
    for (span rest = span_of(others); !span_is_empty(rest);) {
        const span word = span_take_until(&rest, '|');
        const char *other = arena_text(&memory, word.begin, span_length(word));
        files[count++] = picture_file(&memory, other, strstr(other, "big") ? FIXTURE_SKIN_WIDTH : 1,
                                      FIXTURE_SKIN_HEIGHT);
    }
    const moter_load_options options = {.roots = {&root, root != nullptr}};
    moter_model *model = must_load(files, count, &options);
    arena_free(&memory);
    return model;
}

/* `wanted` lists the picture of each skin, or "" for a missing one. */
static void expect_in(moter_model *model, const char *wanted)
{
    arena memory = {};
    const char *found = "";
    const moter_surface *surface = model->parts->surfaces;
    for (uint32_t i = 0; i < surface->material_count; i++) {
        const moter_texture *texture = surface->materials[i].texture;
        found = arena_printf(&memory, "%s%s%s", found, i ? "|" : "",
                             texture->origin == MOTER_TEXTURE_FILE ? texture->path : "");
    }
    assert_string_equal(found, wanted);
    arena_free(&memory);
    moter_model_free(model);
}

static void expect(const char *path, const char *skins, const char *others, const char *wanted)
{
    expect_in(load(path, skins, others, nullptr), wanted);
}

TEST(case_slashes_and_extensions_do_not_matter)
{
    expect("d/a.md2", "Paint.pcx", "d/PAINT.PCX", "d/PAINT.PCX");
    expect("d/a.md2", "Maps\\paint.pcx", "d/maps/paint.pcx|d/paint.pcx", "d/maps/paint.pcx");
    expect("d/a.md2", "paint.tga", "d/paint.jpg|d/paint.txt|d/paint.old.tga", "d/paint.jpg");
    expect("d/a.md2", "paint.v2", "d/paint.v2.tga|d/paint.tga", "d/paint.v2.tga");
    expect("d/a.md2", "paint.dds", "d/paint.dds|d/paint.png", "d/paint.png");
}

TEST(the_stated_spelling_comes_first)
{
    expect("a.md2", "paint.pcx", "PAINT.PCX|paint.pcx|paint.tga", "paint.pcx");
}

TEST(a_path_from_the_games_root_comes_before_a_namesake_beside_the_model)
{
    expect("g/models/a/a.md2", "MODELS/b/skin.pcx", "g/models/a/skin.pcx|g/models/B/skin.pcx",
           "g/models/B/skin.pcx");
    expect("g/models/a/a.md2", "baseq2/pics/x.pcx", "g/Pics/x.pcx", "g/Pics/x.pcx");
    expect("q/mod/models/a.md2", "models/x.pcx", "q/baseq2/models/x.pcx", "q/baseq2/models/x.pcx");
}

TEST(a_bare_name_is_sought_above_the_model_only_in_a_game)
{
    expect("g/models/gibs/a.md2", "eye.tga", "g/textures/eye.jpg", "g/textures/eye.jpg");
    expect("g/models/a.md2", "eye.tga", "g/eye.tga", "g/eye.tga");
    expect("home/downloads/a.md2", "eye.tga", "home/eye.tga", "");
}

TEST(an_absolute_path_or_url_counts_as_its_base_name)
{
    expect("d/a.md2", "C:\\me\\x.pcx", "d/x.pcx|me/x.pcx", "d/x.pcx");
    expect("d/a.md2", "http://host/x.pcx", "d/x.pcx", "d/x.pcx");
    expect("/d/a.md2", "/me/x.pcx", "/me/x.pcx", "");
}

TEST(cut_and_dotted_names_are_found_beside_the_model)
{
    const char *cut = "models/monsters/with/a/path/that/fills/its/whole/field/long_pain";
    expect("d/a.md2", "dules/extras/x.pcx", "d/x.pcx", "d/x.pcx");
    expect("d/a.md2", cut, "d/long_painting.tga", "d/long_painting.tga");
    expect("d/a.md2", cut, "d/long_painting.tga|d/long_pain_face.tga", "");
    expect("d/a.md2", ".body", "d/body.png", "d/body.png");
    expect("d/e/a.md2", "../x.pcx", "d/x.pcx", "d/x.pcx");
}

TEST(roots_are_searched)
{
    expect_in(load("d/a.md2", "models/x.pcx", "r/s/models/x.tga", "r/s/"), "r/s/models/x.tga");
    expect_in(load("d/a.md2", "C:/x.pcx", "r/s/x.pcx", "r/s"), "r/s/x.pcx");
}

TEST(one_file_is_one_texture)
{
    moter_model *model = load("a.md2", "x.pcx|old/X.tga", "x.pcx", nullptr);
    assert_int_equal(model->texture_count, 1);
    assert_int_equal(model->skins.count, 2);
    moter_model_free(model);
}

TEST(a_missing_texture_is_a_checker_and_one_warning)
{
    static const char *const CASES[][2] = {{"old/x.pcx", "no texture 'old/x.pcx' in 'd'"},
                                           {nullptr, "names no texture, and no picture in 'd'"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        moter_model *model = load("d/a.md2", CASES[i][0], "d/holiday.jpg|d/cat.jpg", nullptr);
        assert_int_equal(model->warnings.count, 1);
        assert_contains(model->warnings.items[0], CASES[i][1]);
        assert_non_null(model->textures[0]->image.pixels);
        expect_in(model, "");
    }
}

TEST(with_no_name_pictures_named_after_the_model_are_its_skins)
{
    expect("sydney.md2", nullptr, "faerie.md2|faerie2.bmp|sydney.bmp", "sydney.bmp");
    expect("faerie.md2", nullptr, "sydney.md2|faerie2.bmp|sydney.bmp", "faerie2.bmp");
    expect("tris.md2", "gone.pcx", "tris1.png|tris0.png|tris0.bmp|icon0.png",
           "tris0.png|tris1.png");
    expect("a.md2", nullptr, "skin.pcx|big.pcx|small.pcx", "skin.pcx|big.pcx");
}

TEST(a_players_folder_gives_named_skins_and_no_icons)
{
    moter_model *model = load("players/x/tris.md2", nullptr,
                              "players/x/grunt.pcx|players/x/grunt_i.pcx|players/x/red.pcx|"
                              "players/x/red_i.pcx|players/x/weapon.md2|players/x/weapon.pcx|"
                              "players/x/w_big.pcx",
                              nullptr);
    assert_string_equal(model->skins.items[1], "red");
    expect_in(model, "players/x/grunt.pcx|players/x/red.pcx");
}

TEST(other_pictures_are_never_guessed)
{
    expect("car.md2", nullptr, "carpet.png|cart.png|car_normal.png|car.gif|car_icon.png", "");
    expect("car.md2", nullptr, "car2.md3|car2.png|car2_red.png", "");
    expect("car1.md2", nullptr, "car10.png|car11.png", "");
    expect("car.md2", nullptr, "bus.md2|skin.pcx|big.pcx", "");
}

TEST(a_picture_that_moter_drew_is_not_the_models_texture)
{
    arena memory = {};
    buffer png = {.memory = &memory};
    require(png_encode_drawing(&(moter_image){1, 1, (moter_color[]){COLOR_WHITE}}, &png));
    static const char *const CASES[][2] = {{nullptr, ""}, {"a.pcx", ""}, {"a.png", "a.png"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const md2_fixture spec = {.skins = CASES[i][0]};
        const moter_file files[] = {built_file("a.md2", md2_build(&memory, spec)),
                                    built_file("a.png", png)};
        expect_in(must_load(files, COUNT_OF(files), nullptr), CASES[i][1]);
    }
    arena_free(&memory);
}

TEST(outside_the_folder_a_path_leads_only_to_pictures)
{
    expect("d/a.md2", "inside.dat", "d/inside.dat", "d/inside.dat");
    expect("d/a.md2", "../outside.dat", "outside.dat", "");
    expect("d/a.md2", "e/../../outside.dat", "d/e/x|outside.dat", "");
    expect("d/a.md2", "de/outside.dat", "de/outside.dat", "");
}

TEST(a_pipe_is_not_opened)
{
    sandbox box = sandbox_open();
    sandbox_write(&box,
                  built_file("a.md2", md2_build(&box.memory, (md2_fixture){.skins = "x.pcx"})));
    must_run(&box, "mkfifo x.pcx");
    moter_model *model = moter_model_load(sandbox_path(&box, "a.md2"), nullptr, nullptr);
    require(model);
    expect_in(model, "");
    sandbox_close(&box);
}

TEST(the_default_skin_is_one_that_was_found_or_the_usual_one)
{
    moter_model *model = load("a.md2", "old.pcx|new.pcx", "new.png", nullptr);
    assert_int_equal(model->skin, 1);
    expect_in(model, "|new.png");
    expect("tris.md2", nullptr, "blue.pcx|blue_i.pcx|default.pcx", "default.pcx|blue.pcx");
    expect("tris.md2", nullptr, "ctf.pcx|ctf_i.pcx|grunt.pcx|grunt_i.pcx", "grunt.pcx|ctf.pcx");
    expect("a.md2", nullptr, "a_blue.pcx|a_default.pcx|a_masks.pcx", "a_default.pcx|a_blue.pcx");
    expect("tris.md2", "tris0.bmp", "tris0.bmp|tris1.bmp|icon0.bmp", "tris0.bmp|tris1.bmp");
}

TEST(a_folders_layout_may_tell_the_picture)
{
    expect("m/barrel.md2", nullptr, "m/wood.png", "m/wood.png");
    expect("m/barrel.md2", "iron.png", "m/wood.png", "");
    expect("m/barrel.md2", nullptr, "m/wood.png|m/crate.obj", "");
    expect("a_1.md2", nullptr, "a.md2|a.tga", "a.tga");
    expect("a_lod1.md2", nullptr, "a.md2|a.tga", "a.tga");
    expect("ammo/shells/tris.md2", nullptr, "ammo/skin.jpg", "ammo/skin.jpg");
    expect("ammo/shells/box.md2", nullptr, "ammo/skin.jpg", "");
    expect("t/mod/models/a.md2", "fx/x.pcx", "t/base/fx/x.pcx", "t/base/fx/x.pcx");
}

TEST(a_picture_of_an_unsupported_kind_is_named)
{
    static const char *const PICTURES[] = {"g/fx/x.wal", "g/dds/fx/x.dds", "g/models/x.webp"};
    for (size_t i = 0; i < COUNT_OF(PICTURES); i++) {
        moter_model *model = load("g/models/a.md2", "fx/x.tga", PICTURES[i], nullptr);
        assert_contains(model->warnings.items[0], PICTURES[i]);
        expect_in(model, "");
    }
}

RUN_TESTS(cmocka_unit_test(case_slashes_and_extensions_do_not_matter),
          cmocka_unit_test(the_stated_spelling_comes_first),
          cmocka_unit_test(a_path_from_the_games_root_comes_before_a_namesake_beside_the_model),
          cmocka_unit_test(a_bare_name_is_sought_above_the_model_only_in_a_game),
          cmocka_unit_test(an_absolute_path_or_url_counts_as_its_base_name),
          cmocka_unit_test(cut_and_dotted_names_are_found_beside_the_model),
          cmocka_unit_test(roots_are_searched), cmocka_unit_test(one_file_is_one_texture),
          cmocka_unit_test(a_missing_texture_is_a_checker_and_one_warning),
          cmocka_unit_test(with_no_name_pictures_named_after_the_model_are_its_skins),
          cmocka_unit_test(a_players_folder_gives_named_skins_and_no_icons),
          cmocka_unit_test(other_pictures_are_never_guessed),
          cmocka_unit_test(a_picture_that_moter_drew_is_not_the_models_texture),
          cmocka_unit_test(outside_the_folder_a_path_leads_only_to_pictures),
          cmocka_unit_test(a_pipe_is_not_opened),
          cmocka_unit_test(the_default_skin_is_one_that_was_found_or_the_usual_one),
          cmocka_unit_test(a_folders_layout_may_tell_the_picture),
          cmocka_unit_test(a_picture_of_an_unsupported_kind_is_named))
