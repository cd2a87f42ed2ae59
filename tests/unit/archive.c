#include "formats/search.h"
#include "support/archive_fixture.h"
#include "support/fuzz.h"
#include "support/md3_fixture.h"
#include "support/quake_fixture.h"
#include "support/sandbox.h"

typedef moter_file packer(arena *memory, const char *path, const moter_file *files, size_t count);
static packer *const PACKERS[] = {pak_file, pk3_file};

static sandbox box;
static moter_error error;

static moter_file crate(const char *path)
{
    return md3_file(&box.memory, path, (md3_fixture){.surfaces = {{"s", {"textures/wood.tga"}}}});
}

static moter_file wood(uint32_t width)
{
    return plain_picture(&box.memory, "textures/wood.png", width);
}

static void write_archive(const char *path, moter_file only)
{
    sandbox_write(&box, (strstr(path, ".pak") ? pak_file : pk3_file)(&box.memory, path, &only, 1));
}

static moter_model *load(const char *path, const moter_load_options *options)
{
    return moter_model_load(sandbox_path(&box, path), options, &error);
}

/* The width of the texture that the model found, or 0. */
static uint32_t wood_of(const char *path, const moter_load_options *options)
{
    moter_model *model = load(path, options);
    if (!model) {
        fail_test("%s", error.message);
    }
    const moter_texture *texture = model->textures[0];
    const uint32_t width = texture->origin == MOTER_TEXTURE_FILE ? texture->image.width : 0;
    moter_model_free(model);
    return width;
}

static const char *models_in(const char *path)
{
    disk files = {};
    moter_strings found = {};
    box.memory.error = &error;
    const char *list =
        model_search(&box.memory, &files, sandbox_path(&box, path), &found) ? "" : error.message;
    for (uint32_t i = 0; i < found.count; i++) {
        list = arena_printf(&box.memory, "%s%s;", list, found.items[i] + strlen(box.folder) + 1);
    }
    disk_close(&files);
    return list;
}

TEST(path_goes_on_inside_in_any_case_with_either_slash)
{
    box = sandbox_open();
    for (size_t i = 0; i < COUNT_OF(PACKERS); i++) {
        const moter_file files[] = {crate("Models\\Crate.MD3"), wood(3)};
        sandbox_write(&box, PACKERS[i](&box.memory, "data.bin", files, 2));
        assert_int_equal(wood_of("data.bin/models/crate.md3", nullptr), 3);
        assert_int_equal(wood_of("data.bin\\MODELS\\crate.md3", nullptr), 3);
        assert_null(load("data.bin/models/barrel.md3", nullptr));
        assert_contains(error.message, "barrel.md3: the archive holds no such file");
        assert_null(load("data.bin", nullptr));
        assert_contains(error.message, "not one model");
    }
    sandbox_close(&box);
}

TEST(textures_come_from_the_last_archive_of_the_game_and_sources_are_real_files)
{
    box = sandbox_open();
    write_archive("game/pak0.pak", crate("models/crate.md3"));
    write_archive("game/pak9.pak", wood(1));
    write_archive("game/pak10.pak", wood(2));
    assert_int_equal(wood_of("game/pak0.pak/models/crate.md3", nullptr), 2);
    write_archive("game/a.pk3", wood(3));
    write_archive("game/Z.pk3", wood(4));
    sandbox_write(&box, text_file("game/zz.pk3", "PK\3\4 and no more"));
    sandbox_write(&box, crate("game/models/loose.md3"));
    assert_int_equal(wood_of("game/models/loose.md3", nullptr), 4);

    moter_model *model = load("game/pak0.pak/models/crate.md3", nullptr);
    require(model && model->sources.count == 2);
    assert_string_equal(model->textures[0]->path,
                        sandbox_path(&box, "game/Z.pk3/textures/wood.png"));
    assert_string_equal(model->sources.items[0], sandbox_path(&box, "game/pak0.pak"));
    assert_string_equal(model->sources.items[1], sandbox_path(&box, "game/Z.pk3"));
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(mod_sees_the_base_game_but_a_stray_model_sees_only_its_roots)
{
    box = sandbox_open();
    write_archive("downloads/other.pk3", wood(6));
    sandbox_write(&box, crate("downloads/crate.md3"));
    assert_int_equal(wood_of("downloads/crate.md3", nullptr), 0);

    write_archive("q3/baseq3/pak0.pk3", wood(5));
    write_archive("q3/mod/mod.pk3", crate("models/crate.md3"));
    assert_int_equal(wood_of("q3/mod/mod.pk3/models/crate.md3", nullptr), 5);

    const char *roots[] = {sandbox_path(&box, "downloads/other.pk3"),
                           sandbox_path(&box, "q3/baseq3")};
    assert_int_equal(wood_of("downloads/crate.md3", &(moter_load_options){.roots = {roots, 1}}), 6);
    assert_int_equal(wood_of("downloads/crate.md3", &(moter_load_options){.roots = {roots + 1, 1}}),
                     5);
    sandbox_close(&box);
}

TEST(player_takes_clips_skins_and_scripts_from_other_archives)
{
    box = sandbox_open();
    moter_file files[PLAYER_FILE_COUNT];
    player_files(&box.memory, files);
    sandbox_write(&box, pk3_file(&box.memory, "a.pk3", files + 4, PLAYER_FILE_COUNT - 4));
    sandbox_write(&box, pk3_file(&box.memory, "b.pk3", files, 4));
    moter_model *model = load("a.pk3/" PLAYER_FOLDER, nullptr);
    require(model && model->part_count == 3);
    assert_true(model->clip_count == 25 && model->warnings.count == 0);
    assert_true(model->parts[1].surfaces->materials->two_sided);
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(one_disk_serves_many_loads_and_archives_without_keeping_their_files)
{
    box = sandbox_open();
    write_archive("a.pk3", wood(7));
    for (int i = 0; i < 100; i++) {
        write_archive(arena_printf(&box.memory, "map%d.pk3", i), crate("crate.md3"));
    }
    disk kept = {};
    const moter_files files = disk_files(&kept);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(wood_of("map0.pk3/crate.md3", &(moter_load_options){.files = &files}), 7);
        assert_int_equal(kept.reads.used, 0);
    }
    assert_int_equal(kept.archive_count, 101);
    disk_close(&kept);
    sandbox_close(&box);
}

TEST(search_lists_models_in_order_and_survives_links)
{
    box = sandbox_open();
    moter_file files[PLAYER_FILE_COUNT];
    player_files(&box.memory, files);
    sandbox_write(&box, pk3_file(&box.memory, "g/b.pk3", files, PLAYER_FILE_COUNT));
    write_archive("g/c.pak", crate("../../escape.md3"));
    sandbox_write(&box, crate("g/a/Z.MD3"));
    sandbox_write(&box, text_file("g/a/._Z.MD3", "left by macOS"));
    sandbox_write(&box, text_file("g/empty/notes.txt", "no model"));
    must_run(&box, "ln -s .. g/a/loop && ln -s a g/again");
    assert_string_equal(models_in("g"), "g/a/Z.MD3;g/b.pk3/models/gun.md3;g/b.pk3/" PLAYER_FOLDER
                                        ";g/c.pak/escape.md3;");
    assert_string_equal(models_in("g/absent"), "g/absent;");
    assert_contains(models_in("g/empty"), "there is no model in it");
    sandbox_close(&box);
}

TEST(cut_archives_say_so)
{
    box = sandbox_open();
    for (size_t i = 0; i < COUNT_OF(PACKERS); i++) {
        const moter_file inside = crate("crate.md3");
        moter_file file = PACKERS[i](&box.memory, "cut.pak", &inside, 1);
        for (int round = 0; round < 2; round++) {
            file.bytes.size = round ? 40 : file.bytes.size - 9;
            sandbox_write(&box, file);
            assert_null(load(round ? "cut.pak" : "cut.pak/crate.md3", nullptr));
            assert_contains(error.message, "the archive is cut off");
        }
    }
    sandbox_close(&box);
}

TEST(limits_hold_before_anything_is_unpacked)
{
    box = sandbox_open();
    const size_t size = 40 << 20;
    const uint8_t *zeros = arena_array(&box.memory, size, 1);
    write_archive("bomb.pk3", (moter_file){"m.md3", {zeros, size}});
    assert_null(load("bomb.pk3/m.md3", nullptr));
    assert_contains(error.message, "unpack to 40 MiB, past the limit");

    const moter_file many[] = {
        md3_file(&box.memory, "m.md3", (md3_fixture){.surfaces = {{"s", {"a.tga", "b.tga"}}}}),
        {"a.tga", {zeros, size / 2}},
        {"b.tga", {zeros, size / 2}}};
    sandbox_write(&box, pk3_file(&box.memory, "many.pk3", many, COUNT_OF(many)));
    assert_null(load("many.pk3/m.md3", nullptr));
    assert_contains(error.message, "b.tga: the archive would unpack to 40 MiB");

    write_archive("big.pk3", (moter_file){"m.md3", {zeros, 2 << 20}});
    assert_null(load("big.pk3/m.md3", &(moter_load_options){.max_memory = 1 << 20}));
    assert_contains(error.message, "memory limit of 1 MiB");
    assert_null(load("big.pk3/m.md3", &(moter_load_options){.max_memory = 500000}));
    assert_contains(error.message, "memory limit of 500000 bytes");
    sandbox_close(&box);
}

static void try_archive(void *refused, moter_bytes mutant)
{
    *(int *)refused += !exercise_archive(mutant);
}

TEST(damaged_archives_load_or_are_refused)
{
    for (size_t i = 0; i < COUNT_OF(PACKERS); i++) {
        const moter_file files[] = {wood(1), crate("models/crate.md3")};
        const moter_bytes whole = PACKERS[i](&box.memory, "", files, 2).bytes;
        int refused = 0;
        assert_true(exercise_archive(whole));
        for_each_mutant(whole, i, 200, try_archive, &refused);
        assert_in_range(refused, 50, 195);
    }
    arena_free(&box.memory);
}

TEST(guessed_skins_replacements_and_clip_lists_may_lie_in_another_archive)
{
    box = sandbox_open();
    write_archive("a.pk3", built_file("progs/a.md2", md2_build(&box.memory, (md2_fixture){})));
    write_archive(
        "b.pk3", built_file("progs/b.mdl", mdl_build(&box.memory, (mdl_fixture){.skin_count = 1})));
    write_archive("c.pk3", plain_picture(&box.memory, "progs/a.png", 3));
    write_archive("d.pk3", plain_picture(&box.memory, "progs/b.mdl_0.png", 5));
    write_archive("e.pk3", text_file("progs/a.md2.framegroups", "0 1 10 1 rest"));
    assert_int_equal(wood_of("a.pk3/progs/a.md2", nullptr), 3);
    assert_int_equal(wood_of("b.pk3/progs/b.mdl", nullptr), 5);
    moter_model *model = load("a.pk3/progs/a.md2", nullptr);
    assert_string_equal(model->clips->name, "rest");
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(a_players_folder_hides_only_its_parts)
{
    box = sandbox_open();
    static const char *const PATHS[] = {"g/p/lower.md3", "g/p/lower_1.md3", "g/p/upper.md3",
                                        "g/p/gun.md3", "g/p/sub/hat.md3"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        sandbox_write(&box, crate(PATHS[i]));
    }
    assert_string_equal(models_in("g"), "g/p;g/p/gun.md3;g/p/sub/hat.md3;");
    assert_string_equal(models_in("g/p"), "g/p;");
    sandbox_close(&box);
}

TEST(an_inner_archive_or_a_useless_root_is_named)
{
    box = sandbox_open();
    const moter_file model = crate("m.md3");
    sandbox_write(&box, model);
    write_archive("m.zip", pk3_file(&box.memory, "m.pk3", &model, 1));
    assert_contains(models_in("m.zip"), "m.pk3: an archive inside an archive");
    assert_null(load("m.zip/m.pk3/m.md3", nullptr));
    assert_contains(error.message, "unpacked first");

    static const char *const CASES[][2] = {{"absent", "such file"}, {"m.md3", "neither a folder"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *root = sandbox_path(&box, CASES[i][0]);
        assert_null(load("m.md3", &(moter_load_options){.roots = {&root, 1}}));
        assert_contains(error.message, "--root");
        assert_contains(error.message, CASES[i][1]);
    }
    sandbox_close(&box);
}

RUN_TESTS(
    cmocka_unit_test(path_goes_on_inside_in_any_case_with_either_slash),
    cmocka_unit_test(textures_come_from_the_last_archive_of_the_game_and_sources_are_real_files),
    cmocka_unit_test(mod_sees_the_base_game_but_a_stray_model_sees_only_its_roots),
    cmocka_unit_test(player_takes_clips_skins_and_scripts_from_other_archives),
    cmocka_unit_test(one_disk_serves_many_loads_and_archives_without_keeping_their_files),
    cmocka_unit_test(search_lists_models_in_order_and_survives_links),
    cmocka_unit_test(cut_archives_say_so),
    cmocka_unit_test(limits_hold_before_anything_is_unpacked),
    cmocka_unit_test(damaged_archives_load_or_are_refused),
    cmocka_unit_test(guessed_skins_replacements_and_clip_lists_may_lie_in_another_archive),
    cmocka_unit_test(a_players_folder_hides_only_its_parts),
    cmocka_unit_test(an_inner_archive_or_a_useless_root_is_named))
