/* Stills, thumbnails, usage and the rules about files. */
#include "image/image.h"
#include "support/archive_fixture.h"
#include "support/wedge.h"

#include <stdlib.h>

TEST(a_still_is_centred_fills_the_picture_and_has_no_dark_fringe)
{
    sandbox box = wedge_sandbox();
    buffer red = {.memory = &box.memory};
    require(png_encode(&(moter_image){1, 1, &(moter_color){255, 0, 0, 255}}, &red));
    sandbox_write(&box, (moter_file){"red.png", buffer_contents(&red)});
    must_run(&box, WEDGE "--size 301x100 --unlit --texture red.png --background none -o a.png");
    const moter_image still = sandbox_picture(&box, "a.png");
    assert_int_equal(still.width, 301);
    const rectangle part = covered_part(&still, (rectangle){0, 0, 301, 100});
    assert_near(part.left, 301 - part.right, 3);
    assert_near(part.top, 6, 2);
    assert_near(part.bottom, 94, 2);
    int edge_pixels = 0;
    for (const moter_color *pixel = still.pixels; pixel < still.pixels + 301 * 100; pixel++) {
        edge_pixels += pixel->a > 0 && pixel->a < 255;
        assert_true(pixel->a == 0 || pixel->r >= 253);
    }
    assert_true(edge_pixels > 50);
    sandbox_close(&box);
}

TEST(the_built_in_scene_gives_the_same_bytes_every_time)
{
    sandbox box = sandbox_open();
    const outcome result = must_run(&box, "for name in background b; do moter render --size 96x64 "
                                          "-o $name.png; done && cmp background.png b.png");
    assert_string_equal(result.messages, "");
    const moter_image still = sandbox_picture(&box, "b.png");
    assert_true(pixel_at(&still, 0, 0).b > 2 * pixel_at(&still, 0, 0).r);
    sandbox_close(&box);
}

/* With --shaders, even a dense still is multisampled. */
TEST(a_supersampled_still_shows_what_a_multisampled_one_does)
{
    sandbox box = sandbox_open();
    must_run(&box,
             "moter render --instances 49 --size 320x240 -o super.png && moter shaders own && "
             "moter render --instances 49 --size 320x240 -o multi.png --shaders own");
    const moter_image super = sandbox_picture(&box, "super.png"),
                      multi = sandbox_picture(&box, "multi.png");
    int difference = 0;
    for (size_t i = 0; i < 320 * 240; i++) {
        difference += abs(super.pixels[i].r - multi.pixels[i].r);
    }
    assert_in_range(difference, 1, 3 * 320 * 240);
    sandbox_close(&box);
}

TEST(options_that_do_not_go_together_are_wrong_usage)
{
    static const char *const CASES[][2] = {
        {WEDGE, "needs -o OUT"},
        {WEDGE "-o a.jpg", "must end in"},
        {WEDGE "-o a.png --background '#fff'", "a colour like"},
        {WEDGE "-o a.gif --sheet", "--sheet writes one PNG"},
        {WEDGE "-o a%d.png --sheet", "--sheet writes one PNG"},
        {WEDGE "-o a.png --directions 8", "--directions needs --sheet"},
        {WEDGE "-o a.png --sheet --turntable", "not --turntable"},
        {WEDGE "-o a.png --sheet --instances 4", "not --instances"},
        {WEDGE "-o a.png --sheet --size 2x2", "at least 4x4"},
        {WEDGE "-o a.png --turntable", "--turntable needs"},
        {WEDGE "-o out/ --fps 10", "--fps needs"},
        {WEDGE "-o a.gif --fps 60", "at most 50"},
        {WEDGE "-o a.mp4 --background none", "no transparency"},
        {WEDGE "-o a%d%d.png", "one counter"},
        {WEDGE "-o a%d.gif", "one counter"},
        {WEDGE "w.mesh3danimx -o a.png", "several models need a folder"},
        {"moter render -o out/", "thumbnails need a model"},
    };
    sandbox box = wedge_sandbox();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        must_fail(&box, CASES[i][0], 2, CASES[i][1]);
    }
    assert_string_equal(files_written(&box), "\n");
    sandbox_close(&box);
}

TEST(a_failure_names_its_cause_and_writes_nothing)
{
    sandbox box = wedge_sandbox();
    must_fail(&box, WEDGE "--size 20000x8 -o a.png", 1, "passes the limit of");
    must_fail(&box, WEDGE "--clip swy -o a.gif", 1, "near names: sway");
    must_fail(&box, WEDGE "--fps 1e9 -o a%d.png", 1, "the limit of 1000000 pictures");
    must_fail(&box, WEDGE "-o gone/a.gif", 1, "gone/a.gif: No such file");
    must_fail(&box, "moter render gone.md2 -o a.png", 1, "gone.md2: No such file");
    assert_string_equal(files_written(&box), "\n");
    sandbox_close(&box);
}

TEST(an_input_is_never_replaced_even_by_force)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "-o skin1.png && cp skin1.png kept && ln -s skin1.png link.png");
    must_fail(&box, WEDGE "--texture skin1.png --force -o ./skin1.png", 1, "this is an input");
    must_fail(&box, WEDGE "--texture link.png -o skin%d.png", 1, "skin1.png: this is an input");
    must_fail(&box, WEDGE "--background skin1.png --sheet -o skin1.png", 1, "this is an input");
    must_run(&box, "cmp kept skin1.png");
    assert_string_equal(files_written(&box), "kept skin1.png\n");
    sandbox_close(&box);
}

TEST(thumbnails_mirror_folders_and_archives_and_go_on_past_a_bad_file)
{
    sandbox box = wedge_sandbox();
    const moter_file inner = text_file("progs/w.mesh3danimx", WEDGE_TEXT);
    sandbox_write(&box, pak_file(&box.memory, "in/z.pak", &inner, 1));
    sandbox_write(&box, text_file("in/a/w.mesh3danimx", WEDGE_TEXT));
    sandbox_write(&box, text_file("in/b/bad.md2", "IDP2"));
    sandbox_write(&box, text_file("in/b/w.mesh3danimx", WEDGE_TEXT));
    must_fail(&box, "moter render in -o out/", 1, "in/b/bad.md2");
    assert_int_equal(sandbox_picture(&box, "out/a/w.mesh3danimx.png").width, 256);
    must_run(&box, "moter render w.mesh3danimx --size 256x256 -o one.png && "
                   "cmp one.png out/z.pak/progs/w.mesh3danimx.png && rm -r in one.png");
    assert_string_equal(
        files_written(&box),
        "out/a/w.mesh3danimx.png out/b/w.mesh3danimx.png out/z.pak/progs/w.mesh3danimx.png\n");
    sandbox_close(&box);
}

TEST(several_models_keep_the_folders_that_tell_them_apart_and_stay_inside_out)
{
    sandbox box = wedge_sandbox();
    sandbox_write(&box, text_file("in/a/w.mesh3danimx", WEDGE_TEXT));
    sandbox_write(&box, text_file("in/b/w.mesh3danimx", WEDGE_TEXT));
    must_run(&box, "cd in/a && moter render ./w.mesh3danimx ../b//w.mesh3danimx -o ../../two/ && "
                   "moter render \"$PWD/w.mesh3danimx\" -o ../../one/ && cd ../.. && rm -r in");
    assert_string_equal(files_written(&box),
                        "one/w.mesh3danimx.png two/a/w.mesh3danimx.png two/b/w.mesh3danimx.png\n");
    sandbox_close(&box);
}

RUN_TESTS(
    cmocka_unit_test(a_still_is_centred_fills_the_picture_and_has_no_dark_fringe),
    cmocka_unit_test(the_built_in_scene_gives_the_same_bytes_every_time),
    cmocka_unit_test(a_supersampled_still_shows_what_a_multisampled_one_does),
    cmocka_unit_test(options_that_do_not_go_together_are_wrong_usage),
    cmocka_unit_test(a_failure_names_its_cause_and_writes_nothing),
    cmocka_unit_test(an_input_is_never_replaced_even_by_force),
    cmocka_unit_test(thumbnails_mirror_folders_and_archives_and_go_on_past_a_bad_file),
    cmocka_unit_test(several_models_keep_the_folders_that_tell_them_apart_and_stay_inside_out))
