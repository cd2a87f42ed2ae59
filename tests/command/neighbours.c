/* What lies around a model must not change what is read or written in ways that no one asked for.
 */
#include "image/image.h"
#include "support/archive_fixture.h"
#include "support/generated.h"
#include "support/md3_fixture.h"
#include "support/quake_fixture.h"

static void write_gun(sandbox *box, const char *path, const char *first, const char *second)
{
    sandbox_write(box, md3_file(&box->memory, path,
                                (md3_fixture){.surfaces = {{"a", {first}}, {"b", {second}}}}));
}

TEST(a_companion_never_hides_the_picture_that_the_input_wears)
{
    sandbox box = sandbox_open();
    write_gun(&box, "gun.md3", "gun.tga", "grip.tga");
    sandbox_write(&box, plain_picture(&box.memory, "gun.png", 3));
    sandbox_write(&box, plain_picture(&box.memory, "grip.png", 5));
    assert_contains(must_run(&box, "moter convert gun.md3 gun.md2").output, "wrote gun_2.tga");
    assert_contains(must_run(&box, "moter info gun.md3").output, "gun.png (3x1)");
    sandbox_close(&box);
}

TEST(a_hidden_surface_stays_hidden_or_is_left_out)
{
    sandbox box = sandbox_open();
    write_gun(&box, "gun.md3", "gun.png", "common/nodraw");
    sandbox_write(&box, plain_picture(&box.memory, "gun.png", 3));
    must_run(&box, "moter convert gun.md3 same.md3");
    moter_model *same = must_open(&box, "same.md3");
    assert_string_equal(same->parts->surfaces[0].materials->name, "gun.png");
    assert_int_equal(same->parts->surfaces[1].materials->color.a, 0);
    moter_model_free(same);
    assert_contains(must_run(&box, "moter convert gun.md3 other.md2").output,
                    "dropped: the surfaces that the skin hides");
    assert_contains(must_run(&box, "moter info other.md2").output, "MD2, 1 triangle,");
    sandbox_close(&box);
}

TEST(a_model_finds_its_game_from_any_working_folder)
{
    sandbox box = sandbox_open();
    write_gun(&box, "game/models/x/gun.md3", "", "");
    const moter_file packed[] = {text_file("models/x/gun_default.skin", "a,skins/s\nb,skins/s"),
                                 plain_picture(&box.memory, "skins/s.png", 3)};
    sandbox_write(&box, pk3_file(&box.memory, "game/skins.pk3", packed, 2));
    assert_contains(must_run(&box, "cd game/models/x && moter info gun.md3").output, "s.png (3x1)");
    sandbox_close(&box);
}

TEST(a_clip_list_beside_the_output_does_not_replace_its_clips)
{
    sandbox box = sandbox_open();
    sandbox_write(
        &box,
        built_file("in.md2", md2_build(&box.memory, (md2_fixture){.frames = "run1|run2|jump1"})));
    sandbox_write(&box, text_file("out.anm", "idle 0 1 10\n"));
    assert_contains(must_run(&box, "moter convert in.md2 out.md2 && moter info out.md2").output,
                    "1  jump");
    sandbox_close(&box);
}

TEST(good_rows_count_after_many_bad_ones)
{
    sandbox box = sandbox_open();
    sandbox_write(&box, built_file("a.md2", md2_build(&box.memory, (md2_fixture){.frames = "|"})));
    assert_contains(
        must_run(&box, "(yes bad | head -n 20; echo good 0 1) >a.anm; moter info a.md2").output,
        "0  good");
    sandbox_close(&box);
}

TEST(a_sequence_keeps_its_own_settings_and_takes_no_other)
{
    sandbox box = sandbox_open();
    moter_model *model = generate_model(1, 2, DRESS_TEXTURE);
    require(moter_model_save(model, sandbox_path(&box, "run.v2/take2%03d.obj"), nullptr, nullptr,
                             nullptr));
    moter_model_free(model);
    assert_contains(must_run(&box, "moter info run.v2").output, "1  fall");
    sandbox_write(&box, text_file("run.moter.json", "{\"scale\": 100}"));
    must_run(&box, "rm run.v2/*.json");
    model = must_open(&box, "run.v2");
    assert_near(model->scale, 1, 0);
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(a_picture_that_many_materials_share_is_unpacked_once)
{
    sandbox box = sandbox_open();
    buffer obj = {.memory = &box.memory}, mtl = {.memory = &box.memory},
           png = {.memory = &box.memory};
    buffer_string(&obj, "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n");
    for (int i = 0; i < 30; i++) {
        buffer_printf(&obj, "usemtl m%d\nf 1 2 3\n", i);
        buffer_printf(&mtl, "newmtl m%d\nmap_Kd atlas.tga\n", i);
    }
    const moter_bytes picture = plain_picture(&box.memory, "", 1).bytes;
    buffer_bytes(&png, picture.data, picture.size);
    buffer_extend(&png, 1 << 20);
    const moter_file files[] = {built_file("a.obj", obj), built_file("a.mtl", mtl),
                                built_file("atlas.png", png)};
    sandbox_write(&box, pak_file(&box.memory, "a.pak", files, 3));
    assert_null(strstr(must_run(&box, "moter info a.pak/a.obj --max-memory 8M").output, "missing"));
    sandbox_close(&box);
}

TEST(a_picture_that_is_cut_off_is_named_as_damaged)
{
    sandbox box = sandbox_open();
    moter_image image;
    buffer tga = {.memory = &box.memory};
    require(image_checker(&box.memory, &image) && tga_encode(&image, &tga));
    sandbox_write(&box, built_file("whole.tga", tga));
    sandbox_write(&box, plain_picture(&box.memory, "whole.png", 900));
    write_gun(&box, "gun.md3", "cut.tga", "torn.png");
    must_run(&box, "head -c 999 whole.tga >cut.tga && head -c 60 whole.png >torn.png");
    assert_contains(must_run(&box, "moter info gun.md3").output, "'torn.png' is damaged");
    assert_contains(must_run(&box, "moter convert gun.md3 a.glb").messages, "'cut.tga' is damaged");
    sandbox_close(&box);
}

TEST(a_loose_model_loads_no_archive_library)
{
    sandbox box = sandbox_open();
    sandbox_write(&box, built_file("a.md2", md2_build(&box.memory, (md2_fixture){})));
    const char *loaded = must_run(&box, "LD_DEBUG=files moter convert a.md2 a.glb").messages;
    assert_contains(loaded, "libjansson");
    assert_null(strstr(loaded, "libzip"));
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(a_loose_model_loads_no_archive_library),
          cmocka_unit_test(a_picture_that_is_cut_off_is_named_as_damaged),
          cmocka_unit_test(a_companion_never_hides_the_picture_that_the_input_wears),
          cmocka_unit_test(a_hidden_surface_stays_hidden_or_is_left_out),
          cmocka_unit_test(a_model_finds_its_game_from_any_working_folder),
          cmocka_unit_test(a_clip_list_beside_the_output_does_not_replace_its_clips),
          cmocka_unit_test(good_rows_count_after_many_bad_ones),
          cmocka_unit_test(a_sequence_keeps_its_own_settings_and_takes_no_other),
          cmocka_unit_test(a_picture_that_many_materials_share_is_unpacked_once))
